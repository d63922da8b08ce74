//! The output of every pack's examples validates on the provider's current release.
//!
//! A provider takes seconds to start, so all examples of one provider are child modules of one root.

use crate::harness::{Engine, Sandbox};
use regex::Regex;
use serde_json::Value;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

fn find_names(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|captures| captures[1].to_owned()).collect()
}

/// Declares the variables that each example only reads, and writes a root that passes an unknown value to every variable.
fn write_root_module(sandbox: &Sandbox) {
    let mut root = String::from("variable \"unknown\" {}\n");
    for (index, entry) in fs::read_dir(sandbox.path("examples")).unwrap().enumerate() {
        let directory = format!("examples/{}", entry.unwrap().file_name().display());
        let text = sandbox.read(&format!("{directory}/main.tf"));
        let (read, declared) =
            (find_names(r"\bvar\.([\w-]+)", &text), find_names(r#"(?m)^variable "([\w-]+)""#, &text));
        let declarations: String =
            read.difference(&declared).map(|name| format!("variable \"{name}\" {{}}\n")).collect();
        sandbox.write(&format!("{directory}/variables.tf"), declarations);
        let arguments: String = read.union(&declared).map(|name| format!("  {name} = var.unknown\n")).collect();
        writeln!(root, "module \"m{index}\" {{\n  source = \"./{directory}\"\n{arguments}}}").unwrap();
    }
    assert!(root.contains("module"), "the packs have no example");
    sandbox.write("main.tf", root);
}

/// Returns `path` with the line on which the top-level block around `line` starts.
fn locate_top_level_block(sandbox: &Sandbox, path: &Value, line: &Value) -> Option<(String, usize)> {
    let (path, line) = (path.as_str()?, line.as_u64()? as usize);
    let is_header = |line: &&str| line.starts_with(char::is_alphabetic) && line.contains('{');
    let text = sandbox.read(path);
    Some((path.to_owned(), text.lines().take(line).enumerate().filter(|(_, line)| is_header(line)).last()?.0))
}

fn assert_examples_validate(provider: &str) {
    let sandbox = Sandbox::new(Engine::Providers);
    let packs = format!("{}/codemods/upgrade/{provider}", env!("CARGO_MANIFEST_DIR"));
    sandbox.hclmend(&["test", &packs, "--require-coverage", "--output-dir", "examples"]).succeeds();
    write_root_module(&sandbox);
    // An example shows one pack, and its output is the input of the later ones.
    let report = sandbox.hclmend(&["upgrade", "examples", "--unsafe-fixes", "--no-moved", "--format", "json"]).json();
    assert_eq!(report["errors"], Value::Array(Vec::new()));
    // Where a pack's rule has no fix to offer, the block is expected to stay invalid.
    let reported_blocks: BTreeSet<_> = (report["findings"].as_array().unwrap().iter())
        .filter(|finding| !matches!(finding["codemod"].as_str(), Some("target-schema" | "invalid-configuration")))
        .filter_map(|finding| locate_top_level_block(&sandbox, &finding["path"], &finding["line"]))
        .collect();

    let result = sandbox.init().run(&["validate", "-json"]).json();
    let mut failures = String::new();
    for error in result["diagnostics"].as_array().unwrap().iter().filter(|diagnostic| diagnostic["severity"] == "error")
    {
        let (path, line) = (&error["range"]["filename"], &error["range"]["start"]["line"]);
        if locate_top_level_block(&sandbox, path, line).is_none_or(|block| !reported_blocks.contains(&block)) {
            writeln!(
                failures,
                "{path}:{line}: {} in {}: {}",
                error["summary"], error["snippet"]["context"], error["detail"]
            )
            .unwrap();
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn aws_examples_validate() {
    assert_examples_validate("aws");
}

#[test]
fn azurerm_examples_validate() {
    assert_examples_validate("azurerm");
}

#[test]
fn google_examples_validate() {
    assert_examples_validate("google");
}

#[test]
fn helm_examples_validate() {
    assert_examples_validate("helm");
}

#[test]
fn kubernetes_examples_validate() {
    assert_examples_validate("kubernetes");
}
