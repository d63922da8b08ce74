//! Which files one module's run checks, and which its fixes may change.

use super::RunContext;
use super::selection::TargetDirectory;
use crate::diagnostics::NoFixReason;
use crate::engine::FilePolicy;
use crate::syntax::File;
use crate::text::FileId;
use foldhash::HashMap;
use std::ops::Range;
use std::path::PathBuf;

/// The listed paths that may not be written, each with a predicate that says why.
pub(super) type FrozenFiles = HashMap<PathBuf, String>;

pub(super) struct TargetPolicy<'p> {
    pub(super) context: RunContext<'p>,
    pub(super) target: &'p TargetDirectory,
    pub(super) frozen: Option<&'p FrozenFiles>,
}

impl FilePolicy for TargetPolicy<'_> {
    /// A file that is not in the listing was created by a fix.
    fn is_checked(&self, file: &FileId) -> bool {
        self.target.find_entry(file.file_name()).is_none_or(|index| self.target.selected[index])
    }

    fn is_disabled(&self, id: &str, file: &FileId) -> bool {
        self.target.settings.ignores_in_file(id, file.path())
    }

    fn promotes_fixes(&self, id: &str) -> bool {
        self.target.settings.promotes_fixes(id)
    }

    fn compute_reported_lines(&self, file: &File) -> Option<Vec<Range<usize>>> {
        let changed_lines = self.context.scope.changed_lines.as_ref()?;
        Some(changed_lines.compute_line_ranges(&self.target.resolve_file(file.id.file_name()), file.text()))
    }

    fn ensure_writable(&self, file: &FileId) -> Result<(), NoFixReason> {
        let RunContext { request, scope, .. } = self.context;
        let display_path = || request.vfs.display_path(file.path());
        if let Some(reason) = self.frozen.and_then(|frozen| frozen.get(file.path())) {
            return Err(format!("{} {reason}", display_path().display()));
        }
        let is_own = file.directory().as_os_str() == self.target.listing.path.as_os_str();
        let is_selected =
            is_own && self.target.find_entry(file.file_name()).is_some_and(|index| self.target.selected[index]);
        if is_selected || scope.admits_change(request, file.path()) {
            return Ok(());
        }
        Err(format!(
            "it must also change {}, which is not among the files to fix; name its directory, and do not exclude or ignore it",
            display_path().display()
        ))
    }
}
