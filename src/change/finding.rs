//! What a codemod reports, and the fix that it offers.

use super::SourceChange;
use crate::text::{FileId, Span, TextEdit};

use crate::diagnostics::{Applicability, NoFixReason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    pub(crate) applicability: Applicability,
    pub(crate) change: SourceChange,
    /// Shown even when the fix is applied.
    pub(crate) warning: Option<String>,
}

impl Fix {
    pub(crate) fn new(edits: impl IntoIterator<Item = TextEdit>) -> Self {
        Self::from(SourceChange::from_iter(edits))
    }

    pub(crate) fn with_risk(mut self, reason: impl Into<String>) -> Self {
        self.add_risk(reason.into());
        self
    }

    pub(crate) fn with_risks<S: Into<String>>(self, reasons: impl IntoIterator<Item = S>) -> Self {
        reasons.into_iter().fold(self, Self::with_risk)
    }

    pub(crate) fn add_risk(&mut self, reason: String) {
        match &mut self.applicability {
            Applicability::Safe => self.applicability = Applicability::Unsafe(reason),
            Applicability::Unsafe(known) if known.contains(&reason) => {}
            Applicability::Unsafe(known) => *known = format!("{known}; {reason}"),
        }
    }

    pub(crate) fn is_safe(&self) -> bool {
        self.applicability == Applicability::Safe
    }
}

impl From<SourceChange> for Fix {
    fn from(mut change: SourceChange) -> Self {
        change.normalize();
        Self { applicability: Applicability::Safe, change, warning: None }
    }
}

impl From<TextEdit> for Fix {
    fn from(edit: TextEdit) -> Self {
        Self::new([edit])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub(crate) codemod: std::sync::Arc<str>,
    pub(crate) file: FileId,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help_text: Option<String>,
    /// `None` for a finding that only reports.
    pub(crate) fix_status: Option<Result<Fix, NoFixReason>>,
}

impl Finding {
    pub(crate) fn help(&mut self, help_text: impl Into<String>) -> &mut Self {
        self.help_text = Some(help_text.into());
        self
    }

    pub(crate) fn fix(&mut self, fix: impl Into<Fix>) -> &mut Self {
        self.try_fix(Ok(fix.into()))
    }

    pub(crate) fn try_fix(&mut self, fix_status: Result<Fix, NoFixReason>) -> &mut Self {
        self.fix_status = Some(fix_status);
        self
    }

    /// Replaces the fix, if there is one, with `reason`.
    pub(crate) fn withhold(&mut self, reason: impl Into<String>) {
        if self.available_fix().is_some() {
            self.fix_status = Some(Err(reason.into()));
        }
    }

    pub(crate) fn available_fix(&self) -> Option<&Fix> {
        self.fix_status.as_ref()?.as_ref().ok()
    }

    pub(crate) fn available_fix_mut(&mut self) -> Option<&mut Fix> {
        self.fix_status.as_mut()?.as_mut().ok()
    }

    /// Returns why the fix is absent or unsafe, then its warning, then the help text.
    pub(crate) fn explanation(&self) -> Option<String> {
        let status = match &self.fix_status {
            Some(Err(reason)) => Some(format!("no fix: {reason}")),
            Some(Ok(Fix { applicability: Applicability::Unsafe(reason), .. })) => {
                Some(format!("the fix is unsafe: {reason}"))
            }
            _ => None,
        };
        let warning =
            self.available_fix().and_then(|fix| fix.warning.as_ref()).map(|warning| format!("warning: {warning}"));
        [status, warning, self.help_text.clone()].into_iter().flatten().reduce(|all, next| format!("{all}\n{next}"))
    }
}
