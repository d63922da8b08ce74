//! A whole refactoring command: open the module, compute the change, validate it and write it.

use super::{redact, symlinks};
use crate::configs::FileKind;
use crate::diagnostics::{Error, ErrorKind};
use crate::engine::{Applier, Validation};
use crate::refactor::Refactoring;
use crate::semantic::{Module, Workspace};
use crate::vfs::{self, FileChange, Repository, Vfs, WriteSession, repository_root};
use foldhash::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Refactored {
    pub(crate) changes: Vec<FileChange>,
    pub(crate) notes: Vec<String>,
}

pub(crate) struct RefactorRequest<'r> {
    pub(crate) vfs: &'r Vfs,
    /// The module that declares the addresses.
    pub(crate) directory: &'r Path,
    pub(crate) writes: bool,
}

impl RefactorRequest<'_> {
    pub(crate) fn run(
        &self,
        refactor: impl FnOnce(Module<'_>) -> Result<Refactoring, Error>,
    ) -> Result<Refactored, Error> {
        let path = self.vfs.directory.join(self.directory).canonicalize();
        let path =
            path.map_err(|error| Error::in_file(ErrorKind::Read, self.directory, format!("cannot read: {error}")))?;
        let mut roots = vec![self.find_repository_root(&path)];
        let session = self.writes.then(|| WriteSession::begin(&roots)).transpose()?;
        if vfs::is_ignored(&path) {
            roots.push(path.clone());
        }
        let workspace = Workspace::new(Arc::new(self.vfs.clone()), Repository::new(roots, Vec::new()));
        let mut refactored = match self.compute_changes(&workspace, &path, refactor) {
            Ok(refactored) => refactored,
            Err(_) if session.as_ref().is_some_and(WriteSession::has_recovered) => {
                let note = "completed the changes of an earlier run that was killed; nothing else was done";
                return Ok(Refactored { notes: vec![note.into()], ..Refactored::default() });
            }
            Err(error) => {
                let mut errors = [error];
                redact::redact_errors(self.vfs, &mut errors, |_| false);
                let [error] = errors;
                return Err(error);
            }
        };
        match session {
            Some(session) => session.commit(&refactored.changes)?,
            None => refactored.notes.extend(redact::withhold_ignored_changes(&mut refactored.changes, &path)),
        }
        Ok(refactored)
    }

    fn compute_changes(
        &self,
        workspace: &Workspace,
        path: &Path,
        refactor: impl FnOnce(Module<'_>) -> Result<Refactoring, Error>,
    ) -> Result<Refactored, Error> {
        let snapshot = workspace.snapshot();
        let module = snapshot.module(path);
        if module.files().next().is_none() {
            return Err(Error::in_file(
                ErrorKind::Usage,
                self.directory,
                "this is not a directory with .tf or .tofu files",
            ));
        }
        module.parse_files_containing([]).for_each(drop);
        let explain_gap = |gap: Error| {
            let help =
                gap.help.clone().unwrap_or_else(|| "not every reference can be found until this is resolved".into());
            gap.help(help)
        };
        snapshot.take_gap().map_or(Ok(()), |gap| Err(explain_gap(gap)))?;
        let result = refactor(module);
        snapshot.take_gap().map_or(Ok(()), |gap| Err(explain_gap(gap)))?;
        let Refactoring { change, notes } = result?;
        let changes =
            Applier::new(Validation::SemanticsAndComments).apply_change(&snapshot, change)?.overlay.to_file_changes();
        ensure_not_shared(workspace, &changes)?;
        Ok(Refactored { changes, notes })
    }

    /// Outside git, the repository is the current directory, or the highest module above `path`.
    fn find_repository_root(&self, path: &Path) -> PathBuf {
        let is_module = |directory: &Path| {
            vfs::list(directory)
                .entries
                .iter()
                .any(|entry| FileKind::of(&entry.name.to_string_lossy()).is_module_file())
        };
        let find_highest = || {
            path.ancestors()
                .filter(|ancestor| {
                    ancestor.parent().is_some() && (*ancestor == self.vfs.directory || is_module(ancestor))
                })
                .last()
        };
        repository_root(path).or_else(find_highest).unwrap_or(path).to_owned()
    }
}

/// A change to a file that is shared through a symlink would affect a module that was not refactored.
fn ensure_not_shared(workspace: &Workspace, changes: &[FileChange]) -> Result<(), Error> {
    let changed: HashSet<&Path> = changes.iter().map(|change| &*change.path).collect();
    let own = changed
        .iter()
        .filter(|path| path.is_symlink())
        .filter_map(|path| Some((path.to_path_buf(), path.canonicalize().ok()?)));
    let mut symlinks = symlinks::list_symlinks(workspace.repository()).chain(own);
    let Some((symlink, target)) =
        symlinks.find(|(symlink, target)| changed.contains(&**symlink) || changed.contains(&**target))
    else {
        return Ok(());
    };
    let message = format!(
        "this is a symlink to {}, so a change to it may affect other modules",
        workspace.vfs().display_path(&target).display()
    );
    Err(Error::in_file(ErrorKind::Refused, workspace.vfs().display_path(&symlink), message)
        .help("replace the symlink with a copy first"))
}
