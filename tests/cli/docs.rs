//! The documentation is true.

use crate::sandbox::Sandbox;

use std::fs;
use std::path::PathBuf;

fn get_project_path(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn extract_code_blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(get_project_path(page)).unwrap();
    text.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn codemod_catalog_is_up_to_date() {
    let list = Sandbox::new(&[]).run(&["list"]).stdout;
    let summary_column = list.find("SUMMARY").unwrap();
    let mut page =
        String::from("# Codemods\n\nGenerated from each codemod's page, which `hclmend explain ID` prints.\n");
    for (group, selection) in [
        ("repair", "On by default."),
        ("modernize", "Opt in with `--select modernize` or `--select all`."),
        ("cleanup", "Opt in with `--select cleanup` or `--select all`."),
    ] {
        page += &format!("\n## `{}`\n\n{selection}\n\n| Id | Does |\n|---|---|\n", group);
        for row in list.lines().filter(|row| row.split_whitespace().nth(1) == Some(group)) {
            let (id, summary) = (row.split(' ').next().unwrap(), &row[summary_column..]);
            page += &format!("| [`{id}`](../codemods/{}/README.md) | {summary} |\n", id.replace('-', "_"));
        }
    }
    if std::env::var_os("HCLMEND_BLESS").is_some() {
        fs::write(get_project_path("docs/codemods.md"), &page).unwrap();
    }
    assert_eq!(
        fs::read_to_string(get_project_path("docs/codemods.md")).unwrap(),
        page,
        "run HCLMEND_BLESS=1 cargo test"
    );
}

#[test]
fn the_readme_shows_a_real_diff() {
    let commands = [("upgrade", "testdata/legacy"), ("fix", "testdata/example")];
    let diff = String::from_iter(commands.map(|(command, directory)| {
        Sandbox::copy_of(directory).run(&[command, "--dry-run"]).assert_exit_code(1).stdout
    }));
    for line in extract_code_blocks("README.md", "diff")[0].lines().filter(|line| line.starts_with(['+', '-'])) {
        assert!(diff.lines().any(|actual| actual == line), "{line} is not in\n{diff}");
    }
}

#[test]
fn the_tutorial_works() {
    let blocks = extract_code_blocks("docs/writing-codemods.md", "hcl");
    let sandbox = Sandbox::new(&[
        ("main.tf", "resource \"aws_eip\" \"a\" {\n  vpc = true\n}\n"),
        ("tools/codemods/aws-5.codemod.hcl", &blocks[0]),
    ]);
    sandbox
        .run(&["check", "--codemods", "tools/codemods", "--select", "eip-domain"])
        .assert_exit_code(1)
        .assert_stdout_contains("aws_eip takes");
    sandbox.write("tools/codemods/aws-5.codemod.hcl", &blocks[1]);
    sandbox.write(".hclmend.hcl", &blocks[2]);
    sandbox.run(&["fix"]).assert_exit_code(0);
    assert!(sandbox.read("main.tf").contains("domain = \"vpc\""));
}

#[test]
fn every_snippet_of_the_format_reference_loads() {
    for snippet in extract_code_blocks("docs/codemod-format.md", "hcl") {
        let text = match snippet.split_whitespace().next() {
            Some("codemod") => snippet,
            Some("attribute") => format!("codemod \"a\" {{\nresource \"a_b\" {{\n{snippet}\n}}\n}}\n"),
            _ => format!("codemod \"a\" {{\n{snippet}\n}}\n"),
        };
        Sandbox::new(&[("a.codemod.hcl", &text)]).run(&["list", "--codemods", "."]).assert_exit_code(0);
    }
}

#[test]
fn the_worked_examples_pass_and_are_those_in_the_tutorial() {
    let (sandbox, blocks) =
        (Sandbox::copy_of("testdata/codemods"), extract_code_blocks("docs/writing-codemods.md", "hcl"));
    sandbox.run(&["test"]).assert_exit_code(0).assert_stdout_contains("4 passed, 0 failed\n");
    sandbox.files().iter().for_each(|(name, text)| assert!(blocks.contains(text), "{name} is not in the tutorial"));
}

#[test]
fn the_configuration_page_works() {
    let blocks = extract_code_blocks("docs/configuration.md", "hcl");
    let codemod = fs::read_to_string(get_project_path("testdata/codemods/tags.codemod.hcl")).unwrap();
    let sandbox = Sandbox::new(&[
        (".hclmend.hcl", &blocks[0]),
        ("main.tf", &blocks[1]),
        ("tools/codemods/tags.codemod.hcl", &codemod),
    ]);
    sandbox.run(&["check"]).assert_exit_code(0);
}

#[test]
fn relative_links_resolve() {
    let pages = ["docs", "."]
        .into_iter()
        .flat_map(|directory| fs::read_dir(get_project_path(directory)).unwrap())
        .map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        for link in
            fs::read_to_string(&page).unwrap().split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(
                link.contains("://") || page.parent().unwrap().join(link).exists(),
                "{} links to {link}",
                page.display()
            );
        }
    }
}
