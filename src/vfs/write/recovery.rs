//! Completes or rolls back the transactions of a run that was killed, and removes its staging directories.

use super::journal::{Journal, Record, compute_checksum, list_journals};
use super::transaction::{apply_record, remove_created_directories, revert_record};
use crate::diagnostics::{Error, ErrorKind};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The state of one file of an interrupted transaction.
#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The target has the old contents, and the change can still be applied.
    Pending,
    /// The target has the new contents.
    Applied,
    /// The change was applied, and the user then edited the target.
    AppliedAndEdited,
    /// The change cannot be applied: the target was edited or reverted, or the staged file is missing.
    Conflict,
}

/// Returns whether a partly applied transaction was completed.
///
/// A transaction that can be neither completed nor rolled back is reported once, as an error.
pub(super) fn recover(journal_directories: &[PathBuf], roots: &[PathBuf]) -> Result<bool, Error> {
    let mut has_completed = false;
    for path in list_journals(journal_directories) {
        let Some((journal, transactions)) = Journal::open_abandoned(path, roots) else { continue };
        let mut conflicts = Vec::new();
        for records in &transactions {
            let outcome = recover_transaction(records).map_err(|error| {
                let message = format!("cannot recover an interrupted transaction: {error}");
                Error::in_file(ErrorKind::Recovery, &records[0].target, message)
            })?;
            match outcome {
                Outcome::Completed => has_completed = true,
                Outcome::Unchanged => {}
                Outcome::Inconsistent => conflicts.push(records),
            }
        }
        // The staging directories of an inconsistent transaction may hold the only copy of its code.
        let kept: BTreeSet<&Path> = conflicts.iter().copied().flatten().map(get_staging_directory).collect();
        let all: BTreeSet<&Path> = transactions.iter().flatten().map(get_staging_directory).collect();
        journal.discard(all.difference(&kept).copied());
        if !conflicts.is_empty() {
            return Err(describe_conflict(conflicts.iter().copied().flatten(), &kept));
        }
    }
    Ok(has_completed)
}

fn get_staging_directory(record: &Record) -> &Path {
    &record.staging_directory
}

enum Outcome {
    Completed,
    /// The transaction was already complete, had not started, or has now been rolled back.
    Unchanged,
    Inconsistent,
}

fn recover_transaction(records: &[Record]) -> io::Result<Outcome> {
    let rename = &|from: &Path, to: &Path| fs::rename(from, to);
    let states = records.iter().map(get_state).collect::<io::Result<Vec<State>>>()?;
    let select = |expected| records.iter().zip(&states).filter(move |pair| *pair.1 == expected).map(|pair| pair.0);
    let is_applied = |state: &State| matches!(state, State::Applied | State::AppliedAndEdited);
    // Records are applied in order, so the transaction had completed if the last one was applied.
    if states.last().is_none_or(is_applied) {
        return Ok(Outcome::Unchanged);
    }
    if states.iter().any(is_applied) && !states.contains(&State::Conflict) {
        select(State::Pending).try_for_each(|record| apply_record(record, rename))?;
        return Ok(Outcome::Completed);
    }
    if states.contains(&State::AppliedAndEdited) {
        return Ok(Outcome::Inconsistent);
    }
    select(State::Applied).rev().try_for_each(|record| revert_record(record, rename))?;
    records.iter().filter(|record| record.staging_directory.exists()).for_each(remove_created_directories);
    Ok(Outcome::Unchanged)
}

fn get_state(record: &Record) -> io::Result<State> {
    let (staged, current) = (read_checksum(&record.staged_path())?, read_checksum(&record.target)?);
    let was_renamed = match record.before_checksum {
        Some(_) => staged.is_none() && record.backup_path().symlink_metadata().is_ok(),
        None => staged.is_none() && current.is_some() && record.staging_directory.exists(),
    };
    Ok(if current == record.before_checksum {
        let is_staged = staged == record.after_checksum && !was_renamed && record.staging_directory.exists();
        if is_staged { State::Pending } else { State::Conflict }
    } else if !was_renamed {
        State::Conflict
    } else if current == record.after_checksum {
        State::Applied
    } else {
        State::AppliedAndEdited
    })
}

/// Returns `None` if `path` is not a regular file.
fn read_checksum(path: &Path) -> io::Result<Option<u64>> {
    path.is_file().then(|| fs::read(path).map(|bytes| compute_checksum(&bytes))).transpose()
}

fn describe_conflict<'r>(records: impl Iterator<Item = &'r Record>, staging_directories: &BTreeSet<&Path>) -> Error {
    let join = |paths: Vec<&Path>| Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(", ");
    let targets = join(records.map(|record| record.target.as_path()).collect());
    let message = format!("an interrupted transaction is partly applied, and its files were edited since: {targets}");
    Error::new(ErrorKind::Recovery, message).help(format!(
        "review these files, then run the command again; their old and new contents are kept in {}",
        join(staging_directories.iter().copied().collect())
    ))
}
