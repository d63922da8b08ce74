//! The record of the transactions in progress, from which the next run recovers after a kill.
//!
//! Journals are kept in a directory that only this user can access, never in a work tree, so a
//! repository's contents cannot forge one. They contain paths and checksums, but no file contents.

use super::staging;
use crate::diagnostics::{Error, ErrorKind};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const EXTENSION: &str = "journal-v1";

/// One file of a transaction.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    #[serde(with = "lossless_path")]
    pub(super) target: PathBuf,
    #[serde(with = "lossless_path")]
    pub(super) staging_directory: PathBuf,
    /// Unique among the records that share `staging_directory`.
    pub(super) index: usize,
    /// How many ancestors of `target` the transaction creates.
    pub(super) created_directory_count: usize,
    /// `None` for a created file.
    pub(super) before_checksum: Option<u64>,
    /// `None` for a deleted file.
    pub(super) after_checksum: Option<u64>,
}

impl Record {
    pub(super) fn staged_path(&self) -> PathBuf {
        self.staging_directory.join(format!("{}.new", self.index))
    }

    pub(super) fn backup_path(&self) -> PathBuf {
        self.staging_directory.join(format!("{}.old", self.index))
    }
}

pub(super) fn compute_checksum(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// A journal file, locked so that no other run recovers from it while its owner is running.
pub(super) struct Journal {
    path: PathBuf,
    _lock: File,
}

impl Journal {
    /// Writes `transactions` in the first of `directories` that accepts the file.
    pub(super) fn create(directories: &[PathBuf], transactions: &[&[Record]]) -> Result<Self, Error> {
        let mut failures = Vec::new();
        for directory in directories {
            let path = directory.join(format!("{:016x}.{EXTENSION}", fastrand::u64(..)));
            match write_journal(directory, &path, transactions) {
                Ok(file) => return Ok(Self { path, _lock: file }),
                Err(error) => failures.push(format!("{}: {error}", directory.display())),
            }
            drop(fs::remove_file(path));
        }
        let message = format!("cannot write the transaction journal: {}", failures.join("; "));
        Err(Error::new(ErrorKind::Write, message).help("set TMPDIR to a writable directory"))
    }

    /// Returns the journal at `path` and its transactions, if it has a target below `roots` and its run has ended.
    pub(super) fn open_abandoned(path: PathBuf, roots: &[PathBuf]) -> Option<(Self, Vec<Vec<Record>>)> {
        // A journal that does not parse is incomplete, so nothing was staged for it.
        let transactions: Vec<Vec<Record>> = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
        if !transactions.iter().flatten().any(|record| staging::find_root(roots, &record.target).is_some()) {
            return None;
        }
        let file = File::options().write(true).open(&path).ok()?;
        file.lock().ok()?;
        // The previous holder of the lock removes the journal when it finishes.
        path.exists().then_some((Self { path, _lock: file }, transactions))
    }

    /// Removes `staging_directories` and then the journal. After a failure, the next run retries.
    pub(super) fn discard<'d>(self, staging_directories: impl IntoIterator<Item = &'d Path>) {
        if staging_directories.into_iter().try_for_each(staging::remove_directory).is_ok() {
            drop(fs::remove_file(&self.path));
        }
    }
}

fn write_journal(directory: &Path, path: &Path, transactions: &[&[Record]]) -> io::Result<File> {
    match staging::create_private_directory(directory) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
        _ if !is_private(directory) => return Err(io::Error::other("the directory is accessible to another user")),
        _ => {}
    }
    let mut file = File::create_new(path)?;
    #[cfg(unix)]
    file.lock()?;
    file.write_all(&serde_json::to_vec(transactions)?)?;
    file.sync_data()?;
    Ok(file)
}

pub(super) fn list_journals(directories: &[PathBuf]) -> Vec<PathBuf> {
    let entries = directories.iter().filter(|directory| is_private(directory)).flat_map(fs::read_dir).flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION)).collect()
}

/// In order of preference: `/var/tmp` survives a reboot, and `/dev/shm` is writable in a read-only container.
#[cfg(unix)]
pub(super) fn list_candidate_directories() -> Vec<PathBuf> {
    let name = format!("hclmend-{}", rustix::process::geteuid().as_raw());
    ["/var/tmp".into(), std::env::temp_dir(), "/dev/shm".into()].map(|parent| parent.join(&name)).into()
}

#[cfg(not(unix))]
pub(super) fn list_candidate_directories() -> Vec<PathBuf> {
    vec![std::env::temp_dir().join("hclmend")]
}

#[cfg(unix)]
fn is_private(directory: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    directory.symlink_metadata().is_ok_and(|metadata| {
        metadata.is_dir() && metadata.uid() == rustix::process::geteuid().as_raw() && metadata.mode() & 0o077 == 0
    })
}

/// On Windows, each user has a private temporary directory.
#[cfg(not(unix))]
fn is_private(directory: &Path) -> bool {
    directory.is_dir()
}

/// Serde's own implementation for `Path` fails on a name that is not UTF-8.
mod lossless_path {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Encoded {
        Utf8(PathBuf),
        Native(OsString),
    }

    pub(super) fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        match path.to_str() {
            Some(text) => text.serialize(serializer),
            None => path.as_os_str().serialize(serializer),
        }
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
        Ok(match Encoded::deserialize(deserializer)? {
            Encoded::Utf8(path) => path,
            Encoded::Native(path) => path.into(),
        })
    }
}
