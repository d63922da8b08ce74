//! A safe `modernize` fix keeps each value and its type.

mod expressions;
mod null_resource;

use crate::harness::{Engine, Sandbox, seeded};
use serde_json::Value;

on_both_engines!(generated_expressions_keep_their_values, lookups_in_named_objects_keep_their_values);

#[test]
fn legacy_generated_expressions_keep_their_values() {
    generated_expressions_keep_their_values(Engine::Legacy);
}

#[test]
fn legacy_lookups_in_named_objects_keep_their_values() {
    lookups_in_named_objects_keep_their_values(Engine::Legacy);
}

/// Each output of a run from an empty state.
fn evaluate(sandbox: &Sandbox) -> Value {
    let outputs = sandbox.apply().outputs();
    std::fs::remove_file(sandbox.path("terraform.tfstate")).unwrap();
    outputs
}

fn run_modernize(sandbox: &Sandbox) {
    let run = sandbox.hclmend(&["fix", "--select", "modernize"]);
    assert!(matches!(run.status, Some(0 | 1)), "{run}");
}

fn generated_expressions_keep_their_values(engine: Engine) {
    const COUNT: usize = 600;
    let (sandbox, mut rng) = (Sandbox::new(engine), seeded());
    sandbox.write("locals.tf", expressions::LOCALS);
    let sources: Vec<String> = (0..COUNT)
        .map(|number| {
            // An output that is null is left out, so the value goes in a tuple.
            let code = expressions::generate(&mut rng, engine);
            let source = format!("output \"e{number}\" {{\n  value = try([{code}], \"error\")\n}}\n");
            sandbox.write(&format!("e{number}.tf"), &source);
            source
        })
        .collect();

    let before = evaluate(&sandbox);
    run_modernize(&sandbox);
    let after = evaluate(&sandbox);

    let (mut compared, mut differences) = (0, String::new());
    for (number, old) in sources.iter().enumerate() {
        let (name, new) = (format!("e{number}"), sandbox.read(&format!("e{number}.tf")));
        if before[&name]["value"].is_array() && new != *old {
            compared += 1;
            if before[&name] != after[&name] {
                differences += &format!("{old}{}\n{new}{}\n\n", before[&name], after[&name]);
            }
        }
    }
    assert!(differences.is_empty(), "{differences}");
    assert!(compared > COUNT * 2 / 3, "only {compared} of {COUNT} evaluated and were rewritten");
}

/// Terraform reads a literal index after one of these names as an instance key, where `lookup()` read an attribute.
fn lookups_in_named_objects_keep_their_values(engine: Engine) {
    let mut configuration = String::from(
        r#"
module "m" { source = "./m" }
data "terraform_remote_state" "d" {
  backend = "local"
  config  = { path = "other.json" }
}
locals { key = "out" }
"#,
    );
    let mut lookups = vec![
        r#"lookup(module.m, "out")"#,
        r#"lookup(module.m, local.key)"#,
        r#"lookup(module.m, "${"out"}")"#,
        r#"lookup(module.m.tags, "a")"#,
        r#"lookup(data.terraform_remote_state.d, "backend")"#,
        r#"lookup("${data.terraform_remote_state.d}", "backend")"#,
        r#"lookup(data.terraform_remote_state.d.config, "path")"#,
    ];
    if engine != Engine::Legacy {
        configuration += r#"
resource "terraform_data" "x" { input = "in" }
resource "terraform_data" "keyed" {
  for_each = { a = 1 }
  input    = each.value
}
resource "terraform_data" "counted" {
  count = 2
  input = { names = ["n${count.index}"] }
}
resource "terraform_data" "optional" {
  count = local.key == "out" ? 1 : 0
  input = { name = "o" }
}
"#;
        lookups.extend([
            r#"length(lookup(terraform_data.x, "id"))"#,
            r#"lookup(terraform_data.x, "${local.key}put")"#,
            r#"lookup(terraform_data.keyed, "a").output"#,
            r#"lookup(terraform_data.keyed["a"], "output")"#,
            r#""${terraform_data.x}".*.output"#,
            "terraform_data.x.*.output[0]",
            "[for i in range(2) : terraform_data.counted.*.output.names.0[i]]",
            r#"[for i in range(2) : terraform_data.counted.*.output[i]["names"][0]]"#,
            r#"terraform_data.optional.*.output[0]["name"]"#,
        ]);
    }
    for (number, lookup) in lookups.iter().enumerate() {
        configuration += &format!("output \"e{number}\" {{ value = {lookup} }}\n");
    }
    let sandbox = Sandbox::new(engine);
    sandbox.write("main.tf", &configuration);
    sandbox.write("m/main.tf", "output \"out\" { value = 1 }\noutput \"tags\" { value = { a = true } }\n");
    sandbox.write("other.json", r#"{ "version": 4, "terraform_version": "0.12.31", "serial": 1, "lineage": "l" }"#);

    let before = evaluate(sandbox.init());
    run_modernize(&sandbox);
    assert!(sandbox.read("main.tf").contains(r#"module.m.tags["a"]"#));
    assert_eq!(before, evaluate(&sandbox), "{}", sandbox.read("main.tf"));
}

#[test]
fn legacy_quoted_types_convert_identically() {
    let cases = [
        ("string", "1"),
        ("list", "[1, 2]"),
        ("list", r#"[1, "a", true]"#),
        ("list", "[]"),
        ("list", "[{ a = 1 }, { a = \"b\" }]"),
        ("map", "{ a = 1 }"),
        ("map", r#"{ a = [1], b = ["x", "y"] }"#),
        ("map", "{}"),
    ];
    let each = cases.iter().enumerate().map(|(number, (kind, default))| {
        format!(
            "variable \"v{number}\" {{\n  type    = \"{kind}\"\n  default = {default}\n}}\n\
             output \"v{number}\" {{ value = var.v{number} }}\n"
        )
    });
    let sandbox = Sandbox::new(Engine::Legacy);
    let before = evaluate(sandbox.write("main.tf", each.collect::<String>()));
    run_modernize(&sandbox);
    assert!(!sandbox.read("main.tf").contains("type    = \""));
    assert_eq!(before, evaluate(&sandbox));
}
