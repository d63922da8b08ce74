//! Serializes runs whose directory trees overlap.
//!
//! A run takes an exclusive advisory lock on each root and a shared one on each ancestor, in path
//! order. Locking the directories themselves needs no lock file, and works across users and containers.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

/// With more directories than this, their common ancestor is locked, to stay below the file descriptor limit.
const MAX_LOCKED_DIRECTORIES: usize = 128;

pub(super) struct TreeLock {
    _files: Vec<File>,
}

impl TreeLock {
    /// `roots` are canonical, and none contains another.
    ///
    /// A file system that cannot lock a directory is skipped: each file is still compared before it is replaced.
    pub(super) fn acquire(roots: &[PathBuf]) -> Self {
        if cfg!(windows) {
            // Windows cannot lock a directory, so one lock file serializes all of the user's runs.
            let file = File::create(std::env::temp_dir().join("hclmend.lock"));
            return Self { _files: Vec::from_iter(file.ok().filter(|file| file.lock().is_ok())) };
        }
        let mut is_exclusive = map_lock_modes(roots.iter().map(PathBuf::as_path));
        if is_exclusive.len() > MAX_LOCKED_DIRECTORIES {
            let ancestor = roots[0].ancestors().find(|ancestor| roots.iter().all(|root| root.starts_with(ancestor)));
            is_exclusive = map_lock_modes(ancestor);
        }
        let lock = |(directory, is_exclusive): (&Path, bool)| {
            let file = File::open(directory).ok()?;
            if is_exclusive { file.lock() } else { file.lock_shared() }.ok().map(|()| file)
        };
        Self { _files: is_exclusive.into_iter().filter_map(lock).collect() }
    }
}

fn map_lock_modes<'r>(roots: impl IntoIterator<Item = &'r Path>) -> BTreeMap<&'r Path, bool> {
    roots.into_iter().flat_map(|root| root.ancestors().map(move |directory| (directory, directory == root))).collect()
}
