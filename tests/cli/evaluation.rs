//! Module instances and the evaluator's limits, observed through `count-to-for-each`.

use crate::sandbox::Sandbox;

/// Returns a module whose count is the length of the last of `length` locals, each `step` applied to the one before.
fn create_chain(length: usize, step: &str) -> Sandbox {
    let locals =
        (1..=length).map(|index| format!("  l{index} = {}\n", step.replace('@', &format!("local.l{}", index - 1))));
    let locals: String = locals.collect();
    let module = format!(
        "locals {{\n  l0 = [\"a\"]\n{locals}}}\nresource \"a_b\" \"c\" {{ count = length(local.l{length}) }}\n"
    );
    Sandbox::new_repository(&[("main.tf", &module)])
}

#[test]
fn a_long_chain_of_locals_is_evaluated() {
    let sandbox = create_chain(5000, "distinct(concat(@, @))");
    sandbox.run(&["count-to-for-each", "a_b.c"]).assert_exit_code(0);
    assert!(sandbox.read("main.tf").contains("a_b.c[\"a\"]"));
}

#[test]
fn a_list_that_doubles_in_each_local_is_unknown() {
    let run = create_chain(60, "concat(@, @)").run(&["count-to-for-each", "a_b.c", "--confirm"]);
    run.assert_error("refused", "main.tf");
}

#[test]
fn locals_that_form_a_cycle_are_unknown() {
    let module = "locals {\n  a = concat(local.b)\n  b = concat(local.a)\n}\nresource \"a_b\" \"c\" { count = length(local.a) }\n";
    let run = Sandbox::new_repository(&[("main.tf", module)]).run(&["count-to-for-each", "a_b.c", "--confirm"]);
    run.assert_error("refused", "main.tf");
}

#[test]
fn instances_past_the_limit_are_unknown() {
    let call = |source: &str| format!("module \"next\" {{\n  source = \"{source}\"\n  count = 1000\n}}\n");
    let sandbox = Sandbox::new_repository(&[
        ("main.tf", &call("./first")),
        ("first/main.tf", &call("../second")),
        (
            "second/main.tf",
            "variable \"names\" { default = [\"a\"] }\nresource \"a_b\" \"c\" { count = length(var.names) }\n",
        ),
    ]);
    sandbox.run(&["count-to-for-each", "a_b.c", "second", "--confirm"]).assert_error("refused", "second");
    sandbox.run(&["count-to-for-each", "a_b.c", "second", "--values", "a"]).assert_exit_code(0);
}

#[test]
fn a_tracked_caller_in_an_ignored_directory_gives_the_keys() {
    let sandbox = Sandbox::new_repository(&[
        ("build/main.tf", "module \"network\" {\n  source = \"../network\"\n  zones = [\"x\"]\n}\n"),
        (
            "network/main.tf",
            "variable \"zones\" { default = [\"a\"] }\nresource \"a_b\" \"c\" { count = length(var.zones) }\n",
        ),
    ]);
    sandbox.write(".gitignore", "build/\n");
    sandbox.run(&["count-to-for-each", "a_b.c", "network", "--confirm"]).assert_exit_code(0);
    assert!(sandbox.read("network/main.tf").contains("a_b.c[\"x\"]"));
}
