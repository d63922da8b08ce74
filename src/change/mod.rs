//! Changes to the workspace, and the findings that offer them as fixes.

mod finding;
mod source_change;

pub(crate) use finding::{Finding, Fix};
pub(crate) use source_change::SourceChange;
