//! Runs codemods over one module in memory, and validates and applies every change.

mod apply;
mod check;
mod conflicts;
mod diagnostic;
mod filter;
mod fix;
mod leftovers;
mod prefilter;
mod suppress;
mod validate;

pub(crate) use apply::{Applier, Validation};
pub(crate) use check::Candidates;
pub(crate) use diagnostic::create_diagnostics;
pub(crate) use fix::{FixOptions, FixResult, Fixed, Proposal};
pub(crate) use suppress::{SUPPRESSION_HELP, SUPPRESSION_ID};

use crate::diagnostics::{Error, ErrorKind, NoFixReason};
use crate::rules::{Codemod, Options};
use crate::semantic::Snapshot;
use crate::syntax::File;
use crate::text::FileId;
use foldhash::HashMap;
use prefilter::Prefilter;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// Ends the message of an error that discards a module's fixes.
pub(crate) const UNMODIFIED_CLAUSE: &str = "no files in this module were modified";

/// The codemods to run.
pub(crate) struct RuleSet {
    pub(crate) codemods: Vec<(Arc<Codemod>, Options)>,
    indexes_by_id: HashMap<Arc<str>, usize>,
    /// The ids that a suppression comment may name; `None` leaves those comments unchecked.
    known_ids: Option<Vec<Arc<str>>>,
    prefilter: Option<Prefilter>,
    /// Run only to decide whether a suppression comment that names one is unused.
    unselected_codemods: Vec<(Arc<Codemod>, Options)>,
    /// Whether each fix is replaced with a suppression comment.
    pub(crate) adds_suppressions: bool,
}

impl RuleSet {
    pub(crate) fn new(
        codemods: Vec<(Arc<Codemod>, Options)>,
        known_ids: Option<Vec<Arc<str>>>,
        use_prefilter: bool,
    ) -> Self {
        let prefilter = use_prefilter.then(|| Prefilter::new(codemods.iter().map(|(codemod, _)| codemod.as_ref())));
        let indexes_by_id =
            codemods.iter().enumerate().map(|(index, (codemod, _))| (codemod.id.clone(), index)).collect();
        Self {
            codemods,
            indexes_by_id,
            known_ids,
            prefilter,
            unselected_codemods: Vec::new(),
            adds_suppressions: false,
        }
    }

    pub(crate) fn with_unselected(self, unselected_codemods: Vec<(Arc<Codemod>, Options)>) -> Self {
        Self { unselected_codemods, ..self }
    }

    /// Returns the selected codemods, then the unselected ones.
    fn all_codemods(&self) -> impl Iterator<Item = &(Arc<Codemod>, Options)> {
        self.codemods.iter().chain(&self.unselected_codemods)
    }

    /// `index` is an index in [`Self::all_codemods`].
    fn get_codemod(&self, index: usize) -> &(Arc<Codemod>, Options) {
        self.codemods.get(index).unwrap_or_else(|| &self.unselected_codemods[index - self.codemods.len()])
    }

    fn reports_unused_suppressions(&self) -> bool {
        self.indexes_by_id.contains_key(suppress::UNUSED_SUPPRESSION_ID)
    }

    pub(crate) fn find_codemod(&self, id: &str) -> Option<&Arc<Codemod>> {
        self.indexes_by_id.get(id).map(|&index| &self.codemods[index].0)
    }
}

/// Which files a run reports on, and which it may change.
pub(crate) trait FilePolicy: Sync {
    /// `file` is in the module that is being checked.
    fn is_checked(&self, file: &FileId) -> bool;
    /// `file` may be in any directory, and need not exist.
    fn ensure_writable(&self, file: &FileId) -> Result<(), NoFixReason>;
    /// Whether the config turns the codemod `id` off in `file`.
    fn is_disabled(&self, _id: &str, _file: &FileId) -> bool {
        false
    }
    /// Whether the config makes the unsafe fixes of the codemod `id` safe.
    fn promotes_fixes(&self, _id: &str) -> bool {
        false
    }
    /// Returns the sorted, zero-based line ranges of `file` whose findings are reported, or `None` for all lines.
    fn compute_reported_lines(&self, _file: &File) -> Option<Vec<Range<usize>>> {
        None
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ModuleChecker<'c> {
    pub(crate) rule_set: &'c RuleSet,
    /// The module's directory.
    pub(crate) path: &'c Path,
    /// `path` relative to the repository's root, which `files` globs are matched against.
    pub(crate) path_in_repository: &'c Path,
    pub(crate) policy: &'c dyn FilePolicy,
    pub(crate) validation: Validation,
}

impl ModuleChecker<'_> {
    /// Returns the error for a panic in `component`.
    pub(crate) fn create_panic_error(&self, snapshot: &Snapshot<'_>, component: &str) -> Error {
        self.create_error(snapshot, ErrorKind::Internal, format!("`{component}` panicked; {UNMODIFIED_CLAUSE}"))
            .help("this is a bug in hclmend: please report it, with the module if you can")
    }

    fn create_error(&self, snapshot: &Snapshot<'_>, kind: ErrorKind, message: String) -> Error {
        let path = snapshot.workspace().vfs().display_path(self.path);
        Error::in_file(kind, if path.is_empty() { ".".into() } else { path }, message)
    }
}
