//! The repositories that a command runs in, and one task's view of them.

use super::module_graph::ModuleGraph;
use super::{Directory, Module, Overlay};
use crate::configs::Dialect;
use crate::diagnostics::Error;
use crate::syntax::{File, Node};
use crate::text::FileId;
use crate::vfs::{self, Listing, Repository, Vfs};
use std::cell::RefCell;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

/// The files on disk. It is shared between threads, and caches each directory that a module asks about.
pub(crate) struct Workspace {
    vfs: Arc<Vfs>,
    repository: Repository,
    directories: elsa::sync::FrozenMap<OsString, Box<Directory>>,
    pub(super) graph: ModuleGraph,
}

impl Workspace {
    pub(crate) fn new(vfs: Arc<Vfs>, repository: Repository) -> Self {
        Self { vfs, repository, directories: Default::default(), graph: ModuleGraph::default() }
    }

    pub(crate) fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    pub(crate) fn repository(&self) -> &Repository {
        &self.repository
    }

    /// Reads the module files of `listing` into a directory that the caller owns, and records its calls, so that
    /// the module graph need not read them again.
    pub(crate) fn load_directory(&self, listing: &Listing) -> Directory {
        let directory = self.create_directory(listing);
        self.graph.record_hints(&directory);
        directory
    }

    pub(super) fn create_directory(&self, listing: &Listing) -> Directory {
        Directory::new(self.vfs.clone(), listing)
    }

    fn get_directory(&self, path: &Path) -> &Directory {
        self.directories
            .get(path.as_os_str())
            .unwrap_or_else(|| self.directories.insert(path.into(), Box::new(self.create_directory(&vfs::list(path)))))
    }

    pub(crate) fn snapshot(&self) -> Snapshot<'_> {
        Snapshot { workspace: self, overlays: Vec::new(), gap: RefCell::default(), is_resolving_sources: false }
    }
}

/// The workspace with zero or more overlays. It belongs to one thread.
pub(crate) struct Snapshot<'s> {
    workspace: &'s Workspace,
    /// The last one wins.
    overlays: Vec<&'s Overlay>,
    /// The first code that a query needed and could not analyze.
    gap: RefCell<Option<Error>>,
    /// Set while the module graph is being built, when no query may use it.
    pub(super) is_resolving_sources: bool,
}

impl<'s> Snapshot<'s> {
    /// Returns a snapshot with the same files and no recorded gap.
    pub(crate) fn fork(&self) -> Self {
        Self {
            overlays: self.overlays.clone(),
            is_resolving_sources: self.is_resolving_sources,
            ..self.workspace.snapshot()
        }
    }

    pub(crate) fn with_overlay(&self, overlay: &'s Overlay) -> Self {
        let mut snapshot = self.fork();
        snapshot.overlays.push(overlay);
        snapshot
    }

    pub(crate) fn workspace(&self) -> &'s Workspace {
        self.workspace
    }

    pub(super) fn overlays(&self) -> &[&'s Overlay] {
        &self.overlays
    }

    /// `path` is absolute, with symlinks resolved. A directory that does not exist has no files.
    pub(crate) fn directory(&self, path: &Path) -> &'s Directory {
        let overlaid = self.overlays.iter().rev().find_map(|overlay| overlay.directory(path));
        overlaid.unwrap_or_else(|| self.workspace.get_directory(path))
    }

    pub(crate) fn file(&self, id: &FileId) -> Option<&'s Arc<File>> {
        self.directory(id.directory()).file(id.file_name())
    }

    pub(crate) fn module(&self, path: &Path) -> Module<'_> {
        Module::new(self, self.directory(path), Dialect::Both)
    }

    pub(crate) fn record_gap(&self, error: impl FnOnce() -> Error) {
        self.gap.borrow_mut().get_or_insert_with(error);
    }

    /// Returns the root of `file`, or records a gap if it cannot be read or parsed.
    pub(crate) fn parse<'f>(&self, file: &'f File) -> Option<Node<'f>> {
        file.root().inspect_err(|error| self.record_gap(|| (*error).clone())).ok()
    }

    /// Returns and clears the recorded gap. Results of earlier queries may be incomplete if there is one.
    pub(crate) fn take_gap(&self) -> Option<Error> {
        self.gap.take()
    }
}
