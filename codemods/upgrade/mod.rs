//! The codemods of `hclmend upgrade`: the terraform pack, the provider packs and the checks against the schema index.

mod component;
mod constraints;
mod leftovers;
mod packs;
mod providers;
mod raise;
mod schema;
mod state;
mod terraform;
mod versions;

pub(crate) use component::Component;
pub(crate) use packs::{Packs, Phase, Stage, is_upgrade_id};
pub(crate) use state::State;
pub(crate) use versions::{ModuleEvidence, SyntaxAge, VersionArguments, VersionRange, Versions};

use crate::rules::{Codemod, Context, Findings, Group};

pub(crate) const TARGET_SCHEMA_ID: &str = "target-schema";

/// The id and the summary of each codemod that is written in Rust.
const SUMMARIES: [(&str, &str); 10] = [
    ("legacy-syntax", "Repair syntax that only Terraform 0.11 can parse."),
    ("version-constraint", "Raise a version constraint to the target version."),
    ("legacy-literal", "Keep the value that Terraform 0.11 gave to `$$`, octal numbers and integer division."),
    ("list-in-brackets", "Flatten a list inside brackets, as Terraform 0.11 did."),
    ("block-or-argument", "Write a map as an argument, and a nested block as a block."),
    ("legacy-reference", "Add missing instance indexes and `.outputs`, and replace `.count`."),
    ("implicit-conversion", "Write out conversions between bools, numbers and strings."),
    ("provider-source", "Declare the source of each provider."),
    ("invalid-configuration", "Report what current Terraform rejects whatever the provider."),
    (TARGET_SCHEMA_ID, "Report what the schema of the target provider version rejects."),
];

/// The packs and the schema index. A debug build reads them from the source tree.
#[derive(rust_embed::Embed)]
#[folder = "codemods/upgrade"]
#[include = "*.codemod.hcl"]
#[include = "*.txt.gz"]
struct Assets;

fn create_codemod(id: &str, check: impl Fn(&Context<'_, '_>, &mut Findings) + Send + Sync + 'static) -> Codemod {
    let (_, summary) = SUMMARIES.iter().find(|(known, _)| *known == id).expect("every id has a summary");
    Codemod::new(Group::Modernize, format!("# {id}\n\n{summary}\n"), check)
}
