//! Generates docs/upgrade-coverage.md from the packs.

use hcl_edit::structure::{Block, Body};
use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

const INTRODUCTION: &str = "# Upgrade coverage

Generated from the packs by `HCLMEND_BLESS=1 cargo test --test cli upgrade_coverage`. [Upgrading](upgrading.md) describes the command.

Every rule matches in an example. `.ci/real` validates each example's output on the provider's current release, after the later packs have run on it;
a block that a rule only reports is exempt. Whatever no rule covers is still reported if the target version's schema rejects it.

## terraform

Written in Rust; [its codemods](upgrading.md#the-terraform-pack) have cases in `tests/cases/upgrade`.
Tested by applying one module with Terraform 0.11.14, upgrading it, and comparing its outputs on Terraform 1.15.
";

/// Each provider, and the tests in `tests/real/upgrade` that go beyond validation.
const PROVIDERS: [(&str, &str); 5] = [
    (
        "aws",
        "Validated. A fixture is also applied with 2.30 against moto, an AWS mock; after the safe fixes, its plan has only imports.",
    ),
    (
        "azurerm",
        "Validated only. No plan was run, so the safety of a fix rests on the guides and the provider's source.",
    ),
    (
        "google",
        "Validated only. No plan was run, so the safety of a fix rests on the guides and the provider's source.",
    ),
    (
        "helm",
        "Validated. Fixtures are also planned with 1.3 and 2.17, and have the same planned values after the upgrade.",
    ),
    (
        "kubernetes",
        "Validated. Fixtures are also applied with 1.13 and 2.38 to a real API server; after the upgrade, their plans have only imports and forgets.",
    ),
];

#[derive(Default)]
struct PackSummary {
    ids: BTreeSet<String>,
    types: BTreeSet<String>,
    rule_count: usize,
    example_count: usize,
}

impl PackSummary {
    /// Adds the scopes and top-level rules in `body`. Rules that are nested in another count as part of it.
    fn add_body(&mut self, body: &Body) {
        for block in body.blocks() {
            match block.ident.as_str() {
                "example" => self.example_count += 1,
                "where" => {}
                "codemod" | "resource" | "data" | "provider" | "module" | "in" | "group" => self.add_scope(block),
                _ => self.rule_count += 1,
            }
        }
    }

    fn add_scope(&mut self, scope: &Block) {
        let labels = scope.labels.iter().map(|label| label.as_str().to_owned());
        match scope.ident.as_str() {
            "codemod" => self.ids.extend(labels),
            "resource" => self.types.extend(labels),
            "data" => self.types.extend(labels.map(|label| format!("data.{label}"))),
            _ => {}
        }
        self.rule_count += usize::from(scope.body.has_attribute("report"));
        self.add_body(&scope.body);
    }
}

fn list_directory(directory: &Path) -> BTreeSet<PathBuf> {
    fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn summarize_pack(directory: &Path) -> PackSummary {
    let mut summary = PackSummary::default();
    for path in list_directory(directory).iter().filter(|path| path.to_string_lossy().ends_with(".codemod.hcl")) {
        summary.add_body(&fs::read_to_string(path).unwrap().parse().unwrap());
    }
    summary
}

/// Returns the releases that the schema index of `provider` was generated from.
fn read_indexed_releases(upgrade_directory: &Path, provider: &str) -> String {
    let index = fs::File::open(upgrade_directory.join(format!("schemas/{provider}.txt.gz"))).unwrap();
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(index)).unwrap();
    text.lines().next().unwrap().replace(' ', ", ")
}

#[test]
fn upgrade_coverage_page_is_up_to_date() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let upgrade_directory = project.join("codemods/upgrade");
    let mut page = INTRODUCTION.to_owned();
    for (provider, tests) in PROVIDERS {
        let releases = read_indexed_releases(&upgrade_directory, provider);
        writeln!(page, "\n## {provider}\n\n{tests}\nSchemas: {releases}.\n").unwrap();
        page += "| Pack | Rules | Types with a rule | Examples | Codemod ids |\n|---|--:|--:|--:|---|\n";
        for directory in list_directory(&upgrade_directory.join(provider)).iter().filter(|path| path.is_dir()) {
            let name = format!("{provider}-{}", directory.file_name().unwrap().display());
            let PackSummary { ids, types, rule_count, example_count } = summarize_pack(directory);
            assert!(ids.iter().all(|id| id.starts_with(&name)), "each of {ids:?} must start with `{name}`");
            let ids = Vec::from_iter(ids).join("`, `");
            writeln!(page, "| `{name}` | {rule_count} | {} | {example_count} | `{ids}` |", types.len()).unwrap();
        }
    }
    let path = project.join("docs/upgrade-coverage.md");
    if std::env::var_os("HCLMEND_BLESS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), page, "run HCLMEND_BLESS=1 cargo test --test cli upgrade_coverage");
}
