//! What hclmend reports: errors, and findings with the applicability of their fixes.

mod diagnostic;
mod error;

pub(crate) use diagnostic::{Applicability, Diagnostic, NoFixReason, Replacement, SuggestedFix};
pub(crate) use error::{Error, ErrorKind, Location, suggest_name};
