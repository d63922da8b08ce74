//! Writes groups of files atomically.
//!
//! A session locks its trees and recovers what a killed run left. Each commit then writes a journal
//! outside the work tree, stages and flushes the new contents, and renames them over their targets.

mod interrupt;
mod journal;
mod lock;
mod metadata;
mod recovery;
mod staging;
#[cfg(all(test, unix))]
mod tests;
mod transaction;

pub(crate) use interrupt::was_interrupted;
pub(super) use staging::STAGING_PREFIX;

use crate::diagnostics::{Error, ErrorKind};
use crate::text::Source;
use journal::Journal;
use lock::TreeLock;
use rayon::prelude::*;
use staging::StagingArea;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use transaction::{Rename, Transaction};

#[derive(Clone)]
pub(crate) struct FileChange {
    /// Absolute. Modifying a symlink writes its target; deleting one removes the symlink.
    pub(crate) path: PathBuf,
    /// `None` if the file is created, along with any missing parent directories.
    pub(crate) before: Option<Arc<Source>>,
    /// `None` if the file is deleted.
    pub(crate) after: Option<Arc<Source>>,
}

impl FileChange {
    pub(crate) fn is_effective(&self) -> bool {
        self.before.as_ref().map(|source| &source.text) != self.after.as_ref().map(|source| &source.text)
    }

    pub(crate) fn display_path(&self) -> &Path {
        self.before.as_ref().or(self.after.as_ref()).map_or(&self.path, |source| &source.path)
    }

    pub(crate) fn action(&self) -> &'static str {
        match (&self.before, &self.after) {
            (None, _) => "create",
            (_, None) => "delete",
            _ => "modify",
        }
    }

    fn write_error(&self, cause: &io::Error) -> Error {
        Error::in_file(ErrorKind::Write, self.display_path(), format!("cannot write: {cause}")).help(NOT_APPLIED)
    }
}

const NOT_APPLIED: &str = "no file in this transaction was modified";

/// Exclusive write access to a set of directory trees, held until it is dropped.
pub(crate) struct WriteSession {
    roots: Vec<PathBuf>,
    journal_directories: Vec<PathBuf>,
    has_recovered: bool,
    _lock: TreeLock,
}

impl WriteSession {
    /// Blocks until no other run writes in a tree that overlaps `roots`, then recovers interrupted transactions.
    ///
    /// Call it before reading source files. A second session on the same tree in one process would deadlock.
    pub(crate) fn begin(roots: &[PathBuf]) -> Result<Self, Error> {
        Self::begin_with(roots, journal::list_candidate_directories())
    }

    fn begin_with(roots: &[PathBuf], journal_directories: Vec<PathBuf>) -> Result<Self, Error> {
        let mut roots: Vec<PathBuf> =
            roots.iter().map(|root| root.canonicalize().unwrap_or_else(|_| root.clone())).collect();
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        let lock = TreeLock::acquire(&roots);
        let has_recovered = recovery::recover(&journal_directories, &roots)?;
        Ok(Self { roots, journal_directories, has_recovered, _lock: lock })
    }

    /// Whether [`Self::begin`] completed a transaction that an earlier run had partly applied.
    pub(crate) fn has_recovered(&self) -> bool {
        self.has_recovered
    }

    /// Applies all of `changes` or none.
    pub(crate) fn commit(&self, changes: &[FileChange]) -> Result<(), Error> {
        self.commit_all(&[changes]).remove(0)
    }

    /// Commits each element of `groups` as an independent transaction, with one flush for all of them.
    ///
    /// After a signal, each transaction that has not started fails. No file may be in two groups.
    pub(crate) fn commit_all(&self, groups: &[&[FileChange]]) -> Vec<Result<(), Error>> {
        self.commit_with(groups, &|from, to| std::fs::rename(from, to))
    }

    /// Takes `rename` as a parameter so that tests can inject faults.
    fn commit_with(&self, groups: &[&[FileChange]], rename: Rename<'_>) -> Vec<Result<(), Error>> {
        if groups.iter().all(|changes| changes.is_empty()) {
            return vec![Ok(()); groups.len()];
        }
        let mut staging_area = StagingArea::new(&self.roots);
        let transactions: Vec<Result<Transaction<'_>, Error>> =
            groups.iter().map(|changes| Transaction::plan(changes, &mut staging_area)).collect();
        let records: Vec<_> = transactions.iter().flatten().map(Transaction::records).collect();
        let journal = interrupt::defer_signals().and_then(|()| Journal::create(&self.journal_directories, &records));
        let journal = match journal {
            Ok(journal) => journal,
            Err(error) => return Vec::from_iter(groups.iter().map(|changes| fail_unless_empty(changes, &error))),
        };

        staging_area.create_directories();
        let staged: Vec<Result<Transaction<'_>, Error>> =
            transactions.into_par_iter().map(|transaction| transaction?.stage(&staging_area)).collect();
        let flush_result = staging_area.flush();
        let apply = |transaction: Result<Transaction<'_>, Error>| transaction?.apply(&flush_result, rename);
        let results: Vec<Result<(), Error>> = staged.into_par_iter().map(apply).collect();

        // A failed rollback keeps the journal and the staged files, from which the next run recovers.
        if !results.iter().any(|result| result.as_ref().is_err_and(|error| error.kind == ErrorKind::Recovery)) {
            journal.discard(staging_area.directories());
        }
        results
    }
}

fn fail_unless_empty(changes: &[FileChange], error: &Error) -> Result<(), Error> {
    if changes.is_empty() { Ok(()) } else { Err(error.clone()) }
}
