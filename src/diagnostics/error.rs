//! A user-facing error: its kind, location, message and help text.

use crate::text::{Source, Span};
use std::path::PathBuf;
use std::sync::Arc;

/// The cause of an [`Error`]. Scripts and tests match on [`Self::code`], never on the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// A command-line argument is invalid.
    Usage,
    /// A `.hclmend.hcl` or `*.codemod.hcl` file is invalid.
    InvalidConfig,
    Read,
    Encoding,
    Syntax,
    /// Syntax that only Terraform 0.11 accepts.
    LegacySyntax,
    LimitExceeded,
    Write,
    /// A file was modified between the read and the write.
    ConcurrentModification,
    /// An interrupted transaction could not be completed.
    Recovery,
    /// A refactoring's precondition does not hold.
    Refused,
    /// Code that a change depends on could not be analyzed.
    IncompleteAnalysis,
    /// Terraform fails to evaluate an expression.
    InvalidExpression,
    /// A change failed the validation in `apply_change`.
    InvalidChange,
    NoConvergence,
    /// A warning that accompanies an applied fix.
    FixWarning,
    /// A bug in hclmend.
    Internal,
}

impl ErrorKind {
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Usage => "usage",
            Self::InvalidConfig => "invalid-config",
            Self::Read => "read",
            Self::Encoding => "encoding",
            Self::Syntax => "syntax",
            Self::LegacySyntax => "legacy-syntax",
            Self::LimitExceeded => "limit-exceeded",
            Self::Write => "write",
            Self::ConcurrentModification => "concurrent-modification",
            Self::Recovery => "recovery",
            Self::Refused => "refused",
            Self::IncompleteAnalysis => "incomplete-analysis",
            Self::InvalidExpression => "invalid-expression",
            Self::InvalidChange => "invalid-change",
            Self::NoConvergence => "no-convergence",
            Self::FixWarning => "fix-warning",
            Self::Internal => "internal",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Error {
    pub(crate) kind: ErrorKind,
    pub(crate) location: Location,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Location {
    None,
    File(PathBuf),
    Span(Arc<Source>, Span),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, location: Location::None, message: message.into(), help: None }
    }

    pub(crate) fn in_file(kind: ErrorKind, path: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        Self { location: Location::File(path.into()), ..Self::new(kind, message) }
    }

    pub(crate) fn at(kind: ErrorKind, source: &Arc<Source>, span: Span, message: impl Into<String>) -> Self {
        if source.is_translated() {
            return Self::in_file(kind, &source.path, message);
        }
        Self { location: Location::Span(source.clone(), span), ..Self::new(kind, message) }
    }

    /// Returns the message with its `path:line`, for use inside another message.
    pub(crate) fn describe(&self) -> String {
        match &self.location {
            Location::None => self.message.clone(),
            Location::File(path) => format!("{}: {}", path.display(), self.message),
            Location::Span(source, span) => {
                format!("{}:{}: {}", source.path.display(), source.position(span.start).line, self.message)
            }
        }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn with_suggestion<'k>(self, given: &str, known: impl IntoIterator<Item = &'k str>) -> Self {
        Self { help: suggest_name(given, known), ..self }
    }

    pub(crate) fn path(&self) -> Option<&PathBuf> {
        match &self.location {
            Location::None => None,
            Location::File(path) => Some(path),
            Location::Span(source, _) => Some(&source.path),
        }
    }
}

/// Returns help text with the name in `known` that is most similar to `given`, or all of a short list.
pub(crate) fn suggest_name<'k>(given: &str, known: impl IntoIterator<Item = &'k str>) -> Option<String> {
    let known: Vec<&str> = known.into_iter().collect();
    let scored = known.iter().map(|name| (strsim::jaro_winkler(given, name), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0))? {
        (score, nearest) if score > 0.7 => Some(format!("did you mean `{nearest}`?")),
        _ if known.len() <= 30 => Some(format!("expected one of: {}", known.join(", "))),
        _ => None,
    }
}
