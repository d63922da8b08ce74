//! Source text, byte ranges and edits. This layer has no knowledge of HCL.

mod edit;
mod file_id;
mod source;

pub(crate) use edit::{OffsetMap, Span, TextEdit, splice, splice_within};
pub(crate) use file_id::FileId;
pub(crate) use source::{BOM, Source};
