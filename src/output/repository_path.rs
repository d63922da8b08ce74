//! Paths for consumers that resolve them from the repository root: GitHub annotations and code scanning.

use super::portable;
use crate::driver::Report;
use crate::vfs::{normalize, repository_root};
use std::path::{Path, PathBuf};

pub(super) struct RepositoryPaths<'d> {
    current_directory: &'d Path,
    root: Option<PathBuf>,
}

impl<'d> RepositoryPaths<'d> {
    /// The root is that of `current_directory`. Outside git, it is that of the findings, if they have a single one.
    pub(super) fn new(current_directory: &'d Path, report: &Report) -> Self {
        let find_root_of_findings = || {
            let paths = report.diagnostics.iter().map(|diagnostic| &diagnostic.source.path);
            let mut paths = paths.map(|path| normalize(&current_directory.join(path)));
            let root = repository_root(&paths.next()?)?.to_owned();
            paths.all(|path| path.starts_with(&root)).then_some(root)
        };
        let root = repository_root(current_directory).map(Path::to_owned).or_else(find_root_of_findings);
        Self { current_directory, root }
    }

    /// Returns `display_path` relative to the root, or unchanged if it is outside the root.
    pub(super) fn resolve(&self, display_path: &Path) -> String {
        let path = normalize(&self.current_directory.join(display_path));
        portable(self.root.as_ref().and_then(|root| path.strip_prefix(root).ok()).unwrap_or(display_path)).into_owned()
    }
}
