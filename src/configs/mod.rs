//! Terraform's configuration language: file kinds, addresses, declarations, static contexts and versions.

mod address;
mod declaration;
mod file_kind;
mod json;
mod provisioner;
mod reference;
mod repetition;
mod static_context;
mod version;

pub(crate) use address::{Address, AddressKind};
pub(crate) use declaration::{Declaration, RESERVED_VARIABLE_NAMES, find_declarations};
pub(crate) use file_kind::{Dialect, FileKind, get_shadowed_name, is_json, is_override};
pub(crate) use json::translate_json;
pub(crate) use provisioner::{is_evaluated_on_destroy, runs_on_destroy};
pub(crate) use reference::{Reference, find_quoted_references, is_symbol};
pub(crate) use repetition::Repetition;
pub(crate) use static_context::{StaticContext, is_type_constraint, static_context};
pub(crate) use version::{Constraint, Version};
