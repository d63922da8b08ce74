//! The evaluator against Terraform, on generated expressions and variable declarations.
//!
//! Every known part of a value must equal Terraform's, with the same type. An error must be an error in Terraform, and
//! a sensitive value must be marked. An unknown value is always allowed; `--nocapture` shows their share.

mod generate;

use crate::harness::{Engine, Sandbox, seeded};
use generate::{Constraint, HIDDEN_VARIABLES, generate_expression};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fmt::Write;

const EXPRESSION_COUNT: usize = 3000;
const ARGUMENT_COUNT: usize = 100;
const VARIABLE_COUNT: usize = 500;

#[test]
fn expressions_agree_with_terraform() {
    let mut rng = seeded();
    let expressions: Vec<String> = (0..EXPRESSION_COUNT).map(|_| generate_expression(&mut rng)).collect();
    let sandbox = Sandbox::new(Engine::Terraform);
    let (mut declarations, mut values) = (String::new(), String::new());
    for (name, body, value) in HIDDEN_VARIABLES {
        writeln!(declarations, "variable \"{name}\" {{\n  {body}\n}}").unwrap();
        writeln!(values, "{name} = {value}").unwrap();
    }
    let actual = evaluate_with_hclmend(&sandbox, &declarations, &expressions);
    sandbox.write("terraform.tfvars", values);
    compare_results(&expressions, &actual, &evaluate_with_terraform(&sandbox, &declarations, &expressions));
}

#[test]
fn module_arguments_agree_with_terraform() {
    let mut rng = seeded();
    let (mut child, mut calls, mut sources, mut references) =
        (String::new(), [String::new(), String::new()], Vec::new(), Vec::new());
    for index in 0..ARGUMENT_COUNT {
        let constraint = Constraint::generate(&mut rng, index % 3);
        // Without `any`, every generated value converts.
        let ty = constraint.to_source().replace("any", "string");
        let [default, first, second] = [(); 3].map(|()| constraint.generate_value(&mut rng, false));
        let (is_nullable, is_sensitive) = (default == "null" || rng.bool(), rng.usize(..4) == 0);
        let declaration = format!(
            "variable \"v{index}\" {{\ntype = {ty}\ndefault = {default}\nnullable = {is_nullable}\nsensitive = {is_sensitive}\n}}\n\
             output \"o{index}\" {{\nvalue = var.v{index}\nsensitive = {is_sensitive}\n}}\n"
        );
        let argument = format!("v{index} = [{first}, {second}][each.value]\n");
        calls[index % 2] += &argument;
        for instance in ["first[\"a\"]", "first.b", "second[\"c\"]"] {
            references.push(format!("module.{instance}.o{index}"));
            sources.push(format!("{declaration}{argument}module.{instance}"));
        }
        child += &declaration;
    }
    let [first, second] = calls;
    let declarations = format!(
        "module \"first\" {{\nsource = \"./child\"\nfor_each = {{ a = 0, b = 1 }}\n{first}}}\n\
         module \"second\" {{\nsource = \"./child\"\nfor_each = {{ c = 1 }}\n{second}}}\n"
    );
    let sandbox = Sandbox::new(Engine::Terraform);
    let actual = evaluate_with_hclmend(sandbox.write("child/main.tf", child), &declarations, &references);
    compare_results(
        &sources,
        &actual,
        &evaluate_with_terraform(sandbox.write("main.tf", &declarations).init(), &declarations, &references),
    );
}

#[test]
fn variables_agree_with_terraform() {
    let mut rng = seeded();
    let mut declarations = Vec::new();
    for index in 0..VARIABLE_COUNT {
        let constraint = Constraint::generate(&mut rng, index % 4);
        let (ty, default) = (constraint.to_source(), constraint.generate_value(&mut rng, true));
        declarations.push(format!("variable \"v{index}\" {{\n  type = {ty}\n  default = {default}\n}}\n"));
    }
    let mut references: Vec<String> = (0..VARIABLE_COUNT).map(|index| format!("var.v{index}")).collect();
    let sandbox = Sandbox::new(Engine::Terraform);
    let mut actual = evaluate_with_hclmend(&sandbox, &declarations.concat(), &references);

    // One invalid default fails a whole run, so those are removed first. Terraform checks a default when it loads the
    // module, and again when it plans, where the second conversion of an `any` inside a collection can fail.
    for command in ["validate", "plan"] {
        let invalid = find_invalid_variables(sandbox.write("main.tf", declarations.concat()), command);
        for &index in invalid.iter().rev() {
            let (declaration, _, result) = (declarations.remove(index), references.remove(index), actual.remove(index));
            assert!(command == "plan" || result["cause"][0] == "invalid-expression", "{declaration}{result}");
        }
    }
    compare_results(&declarations, &actual, &evaluate_with_terraform(&sandbox, &declarations.concat(), &references));
}

/// Returns the index of each declaration, of four lines, for which `command` reports an error.
fn find_invalid_variables(sandbox: &Sandbox, command: &str) -> BTreeSet<usize> {
    let stderr = sandbox.run(&[command]).stderr;
    let lines = stderr.split("on main.tf line ").skip(1).map(|rest| rest.split([',', ':']).next().unwrap());
    lines.map(|line| (line.parse::<usize>().unwrap() - 1) / 4).collect()
}

fn evaluate_with_hclmend(sandbox: &Sandbox, declarations: &str, expressions: &[String]) -> Vec<Value> {
    let locals: String = expressions
        .iter()
        .enumerate()
        .map(|(index, text)| format!("e{index} = {text}\ncan{index} = can({text})\n"))
        .collect();
    sandbox.write("main.tf", format!("{declarations}locals {{\n{locals}}}\n"));
    let mut results = sandbox.hclmend(&["evaluate", "."]).succeeds().json();
    let take_result = |index| {
        let mut result = results[format!("e{index}")].take();
        result["can"] = results[format!("can{index}")]["value"].take();
        result
    };
    (0..expressions.len()).map(take_result).collect()
}

/// Returns the `value`, the `type` and the sensitivity of each expression, or `None` if it fails.
fn evaluate_with_terraform(sandbox: &Sandbox, declarations: &str, expressions: &[String]) -> Vec<Option<Value>> {
    // One local and one output hold all results, because the time for Terraform's graph is quadratic.
    let results: String = expressions.iter().map(|text| format!("try([{text}], []),\n")).collect();
    let output =
        "[for result in local.results : [for v in result : [v, issensitive(v), issensitive(jsonencode([v]))]]]";
    let output = format!("output \"results\" {{\n  value = {output}\n  sensitive = true\n}}\n");
    sandbox.write("main.tf", format!("{declarations}locals {{\n  results = [\n{results}]\n}}\n{output}"));
    let output = sandbox.apply().outputs()["results"].take();
    let describe = |index: usize| {
        let result = output["value"][index].get(0)?;
        let ty = &output["type"][1][index][1][0][1][0];
        Some(
            serde_json::json!({ "value": result[0], "type": ty, "sensitive": result[1], "contains_sensitive": result[2] }),
        )
    };
    (0..expressions.len()).map(describe).collect()
}

fn compare_results(sources: &[String], actual: &[Value], expected: &[Option<Value>]) {
    let (mut mismatches, mut valid_count, mut unknown_count) = (Vec::new(), 0, 0);
    let (mut constant_count, mut unknown_constant_count) = (0, 0);
    for ((source, actual), expected) in sources.iter().zip(actual).zip(expected) {
        let (is_error, is_unknown) =
            (actual.get("error").is_some() || actual["cause"][0] == "invalid-expression", !actual["cause"].is_null());
        let is_constant = !HIDDEN_VARIABLES.iter().any(|(name, ..)| source.contains(&format!("var.{name}")));
        let agrees = match expected {
            // A known result does not promise that Terraform succeeds, but a known `can` does.
            None => actual["can"] != true,
            Some(expected) => {
                (valid_count, unknown_count) = (valid_count + 1, unknown_count + usize::from(is_unknown));
                constant_count += usize::from(is_constant);
                unknown_constant_count += usize::from(is_constant && is_unknown);
                !is_error
                    && actual["can"] != false
                    && matches_value(&actual["value"], &expected["value"])
                    && matches_type(&actual["type"], &expected["type"])
                    && ["sensitive", "contains_sensitive"]
                        .iter()
                        .all(|key| actual[key] == true || expected[key] == false)
            }
        };
        if !agrees {
            mismatches.push(format!(
                "{source}\n  hclmend:   {actual}\n  terraform: {}",
                expected.clone().unwrap_or_default()
            ));
        }
    }
    println!(
        "{} generated, {valid_count} valid, {unknown_count} unknown; with no hidden variable: {constant_count} valid, \
         {unknown_constant_count} unknown",
        sources.len()
    );
    mismatches.sort_by_key(String::len);
    assert!(mismatches.is_empty(), "{} mismatches:\n{}", mismatches.len(), mismatches.join("\n"));
    assert!(unknown_constant_count * 5 < constant_count, "too few known values were compared");
}

fn matches_value(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(unknown), _) if let Some(prefix) = unknown.get("(prefix)").and_then(Value::as_str) => {
            let possible = unknown["(possible)"].as_array().unwrap();
            expected.as_str().unwrap_or_default().starts_with(prefix)
                && (possible.is_empty() || possible.iter().any(|value| matches_value(value, expected)))
        }
        _ => matches_children(actual, expected, matches_value),
    }
}

fn matches_type(actual: &Value, expected: &Value) -> bool {
    actual.is_null() || matches_children(actual, expected, matches_type)
}

fn matches_children(actual: &Value, expected: &Value, matches: fn(&Value, &Value) -> bool) -> bool {
    match (actual, expected) {
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(left, right)| matches(left, right))
        }
        (Value::Object(actual), Value::Object(expected)) => {
            actual.len() == expected.len()
                && actual.iter().all(|(key, left)| expected.get(key).is_some_and(|right| matches(left, right)))
        }
        _ => actual == expected,
    }
}
