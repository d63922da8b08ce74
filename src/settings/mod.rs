//! Which codemods run on a directory, from the flags and the nearest `.hclmend.hcl`.

mod catalog;
mod file;
mod resolve;
mod selection;

pub(crate) use catalog::{Catalog, codemod_files};
pub(crate) use resolve::{Flags, Resolver, Settings};

pub(crate) const FILE_NAME: &str = ".hclmend.hcl";

/// A glob that matches this name in a directory is considered to match all of its Terraform files.
pub(crate) const ANY_FILE: &str = "any file.tf";
