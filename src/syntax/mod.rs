//! HCL, with no knowledge of Terraform: reading it, and building edits to it.

mod build;
mod code;
mod comments;
mod file;
mod fragment;
mod indent;
pub(crate) mod layout;
pub(crate) mod legacy;
mod lower;
mod mask;
mod message;
mod node;
mod parse;
pub(crate) mod pattern;
pub(crate) mod prescan;
mod reorder;
pub(crate) mod schema;
mod scope;
mod spacing;
#[cfg(test)]
mod tests;
pub(crate) mod token;

pub(crate) use code::{Code, Precedence, is_identifier, quote, quote_template};
pub(crate) use file::File;
pub(crate) use fragment::Fragment;
pub(crate) use indent::nested;
pub(crate) use node::{Kind, Node};
pub(crate) use parse::Grammar;
pub(crate) use reorder::Reordering;
