//! Keeps the contents of files that git ignores, which often hold secrets, out of diffs and error snippets.

use crate::diagnostics::{Error, Location};
use crate::vfs::{self, FileChange, Vfs};
use std::path::Path;

/// Removes the source snippet from each error in an ignored file that `is_selected` does not accept.
pub(super) fn redact_errors(vfs: &Vfs, errors: &mut [Error], is_selected: impl Fn(&Path) -> bool) {
    for error in errors {
        let Location::Span(source, span) = &error.location else { continue };
        let path = vfs.directory.join(&source.path);
        if !is_selected(&path) && vfs::is_ignored(&path) {
            error.message = format!("line {}: {}", source.position(span.start).line, error.message);
            error.location = Location::File(source.path.clone());
        }
    }
}

/// Removes the changes to ignored files from a preview, and returns a note for each.
///
/// If the module at `module_path` is itself in an ignored directory, the user named it, so only its variable files
/// are withheld.
pub(super) fn withhold_ignored_changes(changes: &mut Vec<FileChange>, module_path: &Path) -> Vec<String> {
    let is_module_ignored = std::cell::LazyCell::new(|| vfs::is_ignored(module_path));
    let is_confidential = |change: &mut FileChange| {
        let is_variable_file = change.path.to_string_lossy().contains(".tfvars");
        change.before.is_some() && vfs::is_ignored(&change.path) && (is_variable_file || !*is_module_ignored)
    };
    let withheld = changes.extract_if(.., is_confidential);
    withheld
        .map(|change| {
            format!("{} would change too; git ignores it, so it is not in the diff", change.display_path().display())
        })
        .collect()
}
