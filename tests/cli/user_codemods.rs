//! Loading `*.codemod.hcl`, and `hclmend test`. What each action writes is in `tests/cases/rules`.

use crate::sandbox::{BROKEN, Sandbox};

const F_TO_G: &str = "expression {\nmatch = f(_X)\nreplace = g(_X)\n}";

/// `body` starts on line 2.
fn format_codemod(id: &str, body: &str) -> String {
    format!("codemod \"{id}\" {{\n{body}\n}}\n")
}

#[test]
fn loaded_codemods_are_selected_by_default() {
    let sandbox = Sandbox::new(&[
        ("tools/a.codemod.hcl", &format_codemod("a", F_TO_G)),
        ("tools/more/b.codemod.hcl", &format_codemod("b", "attribute \"y\" {}")),
        ("main.tf", &format!("{BROKEN}x = f(1)\ny = f(2) # hclmend:ignore a\n")),
    ]);
    for (args, ids) in [
        ("", "self-reference a b"),
        ("--codemods tools/a.codemod.hcl", "self-reference a b"),
        ("--select user", "a b"),
        ("--select b", "b"),
        ("--ignore a", "self-reference b"),
    ] {
        assert_eq!(sandbox.list_finding_fields("codemod", &format!("--codemods tools {args}")), ids, "{args}");
    }
    sandbox
        .run(&["list", "--codemods", "tools"])
        .assert_exit_code(0)
        .assert_stdout_contains("user       on       `y` needs a manual change");
}

#[test]
fn the_walk_rewrites_neither_codemod_files_nor_the_config() {
    let body = format!("files = [\"*.hcl\"]\n{F_TO_G}\nattribute \"codemods\" {{ remove = true }}");
    let sandbox = Sandbox::new(&[
        ("a.codemod.hcl", &format_codemod("a", &body)),
        (".hclmend.hcl", "codemods = [\".\"]\n"),
        ("build.pkr.hcl", "x = f(1)\n"),
        ("main.tf", "x = f(1)\n"),
    ]);
    let mut files = sandbox.files();
    sandbox.run(&["fix", "--unsafe-fixes"]).assert_exit_code(0);
    files.insert("build.pkr.hcl".into(), "x = g(1)\n".into());
    assert_eq!(sandbox.files(), files);
}

#[test]
fn condition_ignores_parentheses() {
    let body = format!("{F_TO_G}\nwhere \"_X\" {{ not_regex = \"^var\" }}");
    let sandbox =
        Sandbox::new(&[("a.codemod.hcl", &format_codemod("a", &body)), ("main.tf", "x = [f((var.a)), f(b)]\n")]);
    assert_eq!(sandbox.list_finding_fields("codemod", "--codemods ."), "a");
}

#[test]
fn codemod_that_does_not_converge_is_named_and_writes_nothing() {
    for replacement in ["f([_X, _X])", "f(_X).a", "f([_X])", "g(_X)\n}\nexpression {\nmatch = g(_X)\nreplace = f(_X)"] {
        let body = format!("expression {{\nmatch = f(_X)\nreplace = {replacement}\n}}");
        let sandbox = Sandbox::new(&[("a.codemod.hcl", &format_codemod("endless", &body)), ("main.tf", "x = f(1)\n")]);
        sandbox
            .run(&["fix", "--unsafe-fixes", "--codemods", "."])
            .assert_exit_code(2)
            .assert_stderr_contains("`endless`");
        assert_eq!(sandbox.read("main.tf"), "x = f(1)\n");
    }
}

#[test]
fn invalid_codemod_is_reported_with_its_location_and_nothing_is_written() {
    let with_target = |line: &str| format_codemod("a", &format!("{line}\n{F_TO_G}"));
    let in_resource = |rule: &str| format_codemod("a", &format!("resource \"a_b\" {{\n{rule}\n}}"));
    for (text, position) in [
        (with_target("mesage = \"m\""), "2:1"),
        (with_target("message = \" \""), "2:11"),
        (with_target("safety = true"), "2:10"),
        (with_target("requires = { aws = \"new\" }"), "2:20"),
        (with_target("files = [\"[\"]"), "2:10"),
        (with_target("files = []"), "2:9"),
        (with_target("where \"_X\" { regex = \"(\" }"), "2:22"),
        (with_target("where \"_Y\" { regex = \"a\" }"), "2:7"),
        (with_target("example { after = \"a = 1\" }"), "2:1"),
        (with_target("attribute \"a\" { replace = _X }"), "2:27"),
        (with_target("attribute \"a\" { rename = \"b c\" }"), "2:26"),
        (with_target("attribute \"a\" { rename = \"a\" }"), "2:26"),
        (with_target("attribute \"a\" { set = 1 }"), "2:17"),
        (with_target("attribute \"a\" {\nremove = true\nreplace = 1\n}"), "4:1"),
        (with_target("block \"a\" { sort_by = [] }"), "2:23"),
        (with_target("in \"a..b\" {}"), "2:4"),
        (with_target("in \"resource.aws_eip\" {\nblock \"a\" {}\n}"), "2:4"),
        (with_target("resource {}"), "2:1"),
        (with_target("group { when = true }"), "2:9"),
        (with_target("add { a = 1 }"), "2:1"),
        (in_resource("data \"b\" {}"), "3:1"),
        (in_resource("attribute \"a\" { value = _VALU }"), "3:25"),
        (in_resource("attribute \"a\" { when = present() }"), "3:24"),
        (in_resource("attribute \"a\" { when = matches(_VALUE, \"(\") }"), "3:40"),
        (in_resource("attribute \"a\" { map = { a = var.b } }"), "3:29"),
        (in_resource("attribute \"a\" { elements = true }"), "3:17"),
        (in_resource("attribute \"a\" {\ninvert = true\nwrap = true\n}"), "5:1"),
        (in_resource("attribute \"**.a\" { move_to = \"b\" }"), "3:30"),
        (in_resource("attribute \"a.b\" { move_to = \"a.b\" }"), "3:29"),
        (in_resource("read \"a\" { move_to = \"b + 1\" }"), "3:22"),
        (in_resource("in \"a\" {\nread \"b\" {}\n}"), "4:1"),
        (in_resource("in \"a\" {\nchange_type \"b\" {}\n}"), "4:1"),
        (in_resource("add {\ndynamic \"a\" {}\n}"), "4:1"),
        (format_codemod("a", ""), "1:9"),
        (format_codemod("a b", F_TO_G), "1:9"),
        (format_codemod("a", F_TO_G).repeat(2), "7:9"),
        (format_codemod("self-reference", F_TO_G), "1:9"),
        (format_codemod("rewrite", F_TO_G), "1:9"),
    ] {
        let sandbox = Sandbox::new(&[("a.codemod.hcl", &text), ("main.tf", BROKEN)]);
        sandbox
            .run(&["fix", "--format", "short", "--codemods", "."])
            .assert_error("invalid-config", &format!("a.codemod.hcl:{position}:"));
        assert_eq!(sandbox.read("main.tf"), BROKEN);
    }
}

#[test]
fn test_shows_a_mismatch_as_a_diff() {
    let test = |example: &str| {
        Sandbox::new(&[("a.codemod.hcl", &format_codemod("a", &format!("{F_TO_G}\n{example}")))]).run(&["test"])
    };
    test("example {\nbefore = \"x = f(1)\"\nafter = \"x = g(1)\"\n}")
        .assert_exit_code(0)
        .assert_stdout_contains("1 passed, 0 failed");
    test("example {\nbefore = \"x = f(1)\"\nafter = \"x = h(1)\"\n}")
        .assert_exit_code(1)
        .assert_stdout_contains("FAIL a (a.codemod.hcl:6)")
        .assert_stdout_contains("-x = h(1)\n+x = g(1)\n");
    test("example { unchanged = \"x = f(1)\" }").assert_exit_code(1).assert_stdout_contains("+x = g(1)");
    test("example { unchanged = \"x = (\" }").assert_exit_code(1).assert_stdout_contains("[syntax]");
    test("").assert_error("usage", "`example`");
}

#[test]
fn test_update_writes_expectations_that_then_pass() {
    let examples =
        "example {\nbefore = \"x = \\\"$${f(1)}s\\\"\"\n}\nexample {\nbefore = \"y = f(2)\"\nafter = \"\"\n}";
    let sandbox = Sandbox::new(&[("a.codemod.hcl", &format_codemod("team/a", &format!("{F_TO_G}\n{examples}")))]);
    sandbox.run(&["test"]).assert_exit_code(1).assert_stdout_contains("0 passed, 2 failed");
    sandbox.run(&["test", "--update"]).assert_exit_code(0).assert_stdout_contains("updated: 2");
    sandbox.run(&["test", "--output-dir", "out"]).assert_exit_code(0).assert_stdout_contains("2 passed, 0 failed\n");
    assert_eq!(sandbox.read("out/team-a-1/main.tf"), "x = \"${g(1)}s\"\n");
    assert_eq!(sandbox.read("out/team-a-2/main.tf"), "y = g(2)\n");
}

#[test]
fn test_lists_rules_that_no_example_matches() {
    let rules = "block \"a\" {\nattribute \"b\" { remove = true }\nattribute \"c\" { remove = true }\n}";
    let example = "example {\nbefore = \"a { b = 1 }\"\nafter = \"a {}\"\n}";
    let sandbox = Sandbox::new(&[("a.codemod.hcl", &format_codemod("a", &format!("{rules}\n{example}")))]);
    sandbox
        .run(&["test"])
        .assert_exit_code(0)
        .assert_stdout_contains("(a.codemod.hcl:4)\n1 passed, 0 failed; rules without an example: 1");
    sandbox.run(&["test", "--require-coverage"]).assert_exit_code(1);
}

#[test]
fn the_built_in_definitions_pass_their_own_examples() {
    Sandbox::new(&[])
        .run(&["test", concat!(env!("CARGO_MANIFEST_DIR"), "/codemods")])
        .assert_exit_code(0)
        .assert_stdout_contains(" 0 failed");
}
