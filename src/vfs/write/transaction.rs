//! One all-or-nothing group of file changes: stage, verify the originals, rename, and roll back on failure.

use super::journal::Record;
use super::staging::StagingArea;
use super::{FileChange, NOT_APPLIED, metadata, was_interrupted};
use crate::diagnostics::{Error, ErrorKind};
use std::path::Path;
use std::{fs, io};

pub(super) type Rename<'f> = &'f (dyn Fn(&Path, &Path) -> io::Result<()> + Sync);

pub(super) struct Transaction<'c> {
    /// Creations come first and deletions last, so that moved code is never absent from the tree.
    changes: Vec<&'c FileChange>,
    /// Parallel to `changes`.
    records: Vec<Record>,
}

impl<'c> Transaction<'c> {
    pub(super) fn plan(changes: &'c [FileChange], staging_area: &mut StagingArea<'_>) -> Result<Self, Error> {
        let mut changes = Vec::from_iter(changes.iter().filter(|it| it.before.is_some() || it.after.is_some()));
        changes.sort_by_key(|change| (change.before.is_some(), change.after.is_none()));
        let allocate =
            |change: &&FileChange| staging_area.allocate_record(change).map_err(|it| change.write_error(&it));
        let records = changes.iter().map(allocate).collect::<Result<_, _>>()?;
        Ok(Self { changes, records })
    }

    pub(super) fn records(&self) -> &[Record] {
        &self.records
    }

    fn entries(&self) -> impl Iterator<Item = (&'c FileChange, &Record)> {
        self.changes.iter().copied().zip(&self.records)
    }

    pub(super) fn stage(self, staging_area: &StagingArea<'_>) -> Result<Self, Error> {
        for (change, record) in self.entries() {
            let result = check_not_interrupted().and_then(|()| stage_file(change, record, staging_area));
            if let Err(error) = result {
                verify_original(change, record)?;
                return Err(change.write_error(&error));
            }
        }
        Ok(self)
    }

    /// Returns an error of kind [`ErrorKind::Recovery`] only if the transaction is left partly applied.
    pub(super) fn apply(self, flush_result: &io::Result<()>, rename: Rename<'_>) -> Result<(), Error> {
        for (change, record) in self.entries() {
            flush_result.as_ref().map_err(|error| change.write_error(error))?;
            verify_original(change, record)?;
            check_not_interrupted().map_err(|error| change.write_error(&error))?;
        }
        for (index, (change, record)) in self.entries().enumerate() {
            // A single replacement is atomic by itself, so it needs no backup.
            let result = match change.before.is_some() && change.after.is_some() && self.records.len() == 1 {
                true => rename(&record.staged_path(), &record.target),
                false => apply_record(record, rename),
            };
            if let Err(error) = result {
                remove_created_directories(record);
                return Err(self.roll_back(index, change.write_error(&error), rename));
            }
        }
        Ok(())
    }

    fn roll_back(&self, applied_count: usize, error: Error, rename: Rename<'_>) -> Error {
        for index in (0..applied_count).rev() {
            if let Err(cause) = revert_record(&self.records[index], rename) {
                let path = self.changes[index].display_path().display();
                let help = format!("{path} could not be rolled back ({cause}); run the command again to recover");
                return Error { kind: ErrorKind::Recovery, ..error.help(help) };
            }
        }
        error
    }
}

fn check_not_interrupted() -> io::Result<()> {
    if was_interrupted() { Err(io::Error::other("interrupted by a signal")) } else { Ok(()) }
}

fn stage_file(change: &FileChange, record: &Record, staging_area: &StagingArea<'_>) -> io::Result<()> {
    let is_flush_deferred = staging_area.check_created(record)?;
    let Some(after) = &change.after else {
        return if record.target.is_symlink() { Ok(()) } else { metadata::open_writable(&record.target).map(drop) };
    };
    let original_path = change.before.as_ref().map(|_| record.target.as_path());
    let file = metadata::create_file(&record.staged_path(), &after.text, original_path)?;
    // A network file system may report a full disk only at the flush.
    if is_flush_deferred { Ok(()) } else { file.sync_data() }
}

/// Checks that the target still has the contents from which `change` was computed.
fn verify_original(change: &FileChange, record: &Record) -> Result<(), Error> {
    let message = match &change.before {
        None if record.target.symlink_metadata().is_ok() => "cannot create the file: it already exists",
        None => return Ok(()),
        Some(_) if !record.target.is_file() => "cannot write: the file was deleted after it was read",
        Some(before) => match fs::read(&record.target).map_err(|error| change.write_error(&error))? {
            bytes if bytes == before.text.as_bytes() => return Ok(()),
            _ => "cannot write: the file was modified after it was read",
        },
    };
    Err(Error::in_file(ErrorKind::ConcurrentModification, change.display_path(), message).help(NOT_APPLIED))
}

pub(super) fn apply_record(record: &Record, rename: Rename<'_>) -> io::Result<()> {
    match (record.before_checksum, record.after_checksum) {
        (_, None) => return rename(&record.target, &record.backup_path()),
        (None, _) => record.target.parent().map_or(Ok(()), fs::create_dir_all)?,
        _ => create_backup(record)?,
    }
    rename(&record.staged_path(), &record.target)
}

fn create_backup(record: &Record) -> io::Result<()> {
    let backup_path = record.backup_path();
    // A killed run may have left one, which could be a hard link to the target.
    match fs::hard_link(&record.target, &backup_path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            fs::remove_file(&backup_path).and_then(|()| create_backup(record))
        }
        // FAT and some shared-directory mounts have no hard links.
        Err(_) => {
            metadata::create_file(&backup_path, &fs::read_to_string(&record.target)?, Some(&record.target))?.sync_data()
        }
        Ok(()) => Ok(()),
    }
}

pub(super) fn revert_record(record: &Record, rename: Rename<'_>) -> io::Result<()> {
    if record.before_checksum.is_some() {
        return rename(&record.backup_path(), &record.target);
    }
    rename(&record.target, &record.staged_path())?;
    remove_created_directories(record);
    Ok(())
}

/// A directory that is not empty is kept.
pub(super) fn remove_created_directories(record: &Record) {
    for directory in record.target.ancestors().skip(1).take(record.created_directory_count) {
        drop(fs::remove_dir(directory));
    }
}
