//! A finding as the output formats receive it: it owns its source text.

use crate::text::{Source, Span};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Applicability {
    /// A configuration that planned before has the same plan, and no comment is lost.
    Safe,
    /// Holds the reason.
    Unsafe(String),
}

/// Why a finding has no fix, as a clause that follows "no fix: ".
pub(crate) type NoFixReason = String;

#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub(crate) codemod: Arc<str>,
    pub(crate) source: Arc<Source>,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) fix: Option<SuggestedFix>,
}

#[derive(Clone, Debug)]
pub(crate) struct SuggestedFix {
    pub(crate) is_safe: bool,
    pub(crate) replacements: Vec<Replacement>,
}

#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub(crate) source: Arc<Source>,
    pub(crate) span: Span,
    pub(crate) text: String,
}
