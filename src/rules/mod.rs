//! The codemod interface, and codemods written in HCL: `*.codemod.hcl` and the patterns of `hclmend rewrite`.
//!
//! `load` validates a file and builds the rules of `model`. `check` selects the rules for each block through
//! `index`, `actions` computes their edits, and `readers` updates the code that reads what they change.

mod actions;
mod check;
mod codemod;
mod constraints;
mod dynamic;
mod index;
mod load;
mod matching;
mod members;
mod messages;
mod model;
mod readers;
mod scratch;
mod template;
mod triggers;
mod upgrade_options;

pub(crate) use actions::STATE_FILE_NAME;
pub(crate) use codemod::{Codemod, Context, Findings, Group, OptionType, Options};
pub(crate) use load::{Example, Loaded, ONE_OFF_ID, SUFFIX, built_in, load, load_with_options, one_off};
pub(crate) use upgrade_options::{StartingVersion, StateInstance, StateLookup, UpgradeOptions};
