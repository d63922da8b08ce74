//! Temporary directories for new contents and backups, on the same mount as their targets.
//!
//! A staging directory is `.hclmend-staging-TOKEN/.git`, with mode 0700. Git cannot add a path that has a
//! `.git` component, and Terraform does not load subdirectories, so what a kill leaves is inert and private.

use super::FileChange;
use super::journal::{Record, compute_checksum};
use foldhash::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub(in crate::vfs) const STAGING_PREFIX: &str = ".hclmend-staging-";

/// From this many files on, one `syncfs` replaces an `fdatasync` for each. It also flushes unrelated files.
const SYNCFS_THRESHOLD: usize = 100;

/// Files in further staging directories are flushed one by one, to stay below the file descriptor limit.
const MAX_OPEN_DIRECTORIES: usize = 64;

/// The staging directories of one commit.
pub(super) struct StagingArea<'r> {
    roots: &'r [PathBuf],
    name: String,
    record_count: usize,
    /// By the parent directory of a change's path.
    parents: HashMap<PathBuf, Parent>,
    /// Existing files share one staging directory for each root and mount, because `mkdir` is slow.
    shared_directories: HashMap<(&'r Path, MountId), PathBuf>,
    /// Each staging directory, with the result of creating it. The handle is for `syncfs`.
    directories: HashMap<PathBuf, io::Result<Option<File>>>,
}

/// A target's parent directory, which may not exist yet.
struct Parent {
    canonical_path: PathBuf,
    missing_directory_count: usize,
    /// Inside the nearest existing ancestor, so that a created file inherits its group and default ACL.
    local_staging_directory: PathBuf,
    shared_staging_directory: PathBuf,
}

type MountId = [u64; 3];

impl<'r> StagingArea<'r> {
    pub(super) fn new(roots: &'r [PathBuf]) -> Self {
        Self {
            roots,
            name: format!("{STAGING_PREFIX}{:016x}", fastrand::u64(..)),
            record_count: 0,
            parents: HashMap::default(),
            shared_directories: HashMap::default(),
            directories: HashMap::default(),
        }
    }

    /// Resolves the target of `change` and assigns its staging paths, without modifying the file system.
    pub(super) fn allocate_record(&mut self, change: &FileChange) -> io::Result<Record> {
        let is_modified_symlink = change.before.is_some() && change.after.is_some() && change.path.is_symlink();
        let path = if is_modified_symlink { change.path.canonicalize()? } else { change.path.clone() };
        let (directory, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidFilename)?;
        if !self.parents.contains_key(directory) {
            let parent = self.resolve_parent(directory)?;
            self.parents.insert(directory.into(), parent);
        }
        let parent = &self.parents[directory];
        let staging_directory = match change.before {
            Some(_) => &parent.shared_staging_directory,
            None => &parent.local_staging_directory,
        };
        if let Entry::Vacant(entry) = self.directories.entry(staging_directory.clone()) {
            entry.insert(Ok(None));
        }
        self.record_count += 1;
        Ok(Record {
            target: parent.canonical_path.join(name),
            staging_directory: staging_directory.clone(),
            index: self.record_count,
            created_directory_count: parent.missing_directory_count,
            before_checksum: change.before.as_ref().map(|source| compute_checksum(source.text.as_bytes())),
            after_checksum: change.after.as_ref().map(|source| compute_checksum(source.text.as_bytes())),
        })
    }

    fn resolve_parent(&mut self, directory: &Path) -> io::Result<Parent> {
        let mut ancestors = directory.ancestors().enumerate();
        let (missing_directory_count, ancestor) =
            ancestors.find(|(_, ancestor)| ancestor.symlink_metadata().is_ok()).ok_or(io::ErrorKind::NotFound)?;
        let existing_directory = ancestor.canonicalize()?;
        let canonical_path = crate::vfs::normalize(&existing_directory.join(directory.trim_prefix(ancestor)));
        let root = find_root(self.roots, &canonical_path)
            .ok_or_else(|| io::Error::other(format!("{} is outside the repository", canonical_path.display())))?;
        #[cfg(unix)]
        rustix::fs::access(&existing_directory, rustix::fs::Access::WRITE_OK)?;
        let local_staging_directory = existing_directory.join(&self.name).join(".git");
        let shared_staging_directory = match get_mount_id(&existing_directory) {
            Some(id) => self.shared_directories.entry((root, id)).or_insert(local_staging_directory.clone()).clone(),
            None => local_staging_directory.clone(),
        };
        Ok(Parent { canonical_path, missing_directory_count, local_staging_directory, shared_staging_directory })
    }

    pub(super) fn directories(&self) -> impl Iterator<Item = &Path> {
        self.directories.keys().map(PathBuf::as_path)
    }

    /// A failure is reported by [`Self::check_created`], to the transactions that it affects.
    pub(super) fn create_directories(&mut self) {
        let defers_flush = cfg!(target_os = "linux") && self.record_count >= SYNCFS_THRESHOLD;
        for (index, (directory, result)) in self.directories.iter_mut().enumerate() {
            *result = create_private_directory(directory.parent().unwrap_or(directory))
                .and_then(|()| create_private_directory(directory))
                .and_then(|()| {
                    (defers_flush && index < MAX_OPEN_DIRECTORIES).then(|| File::open(directory)).transpose()
                });
        }
    }

    /// Returns whether [`Self::flush`] covers the files in the staging directory of `record`.
    pub(super) fn check_created(&self, record: &Record) -> io::Result<bool> {
        match &self.directories[&record.staging_directory] {
            Ok(handle) => Ok(handle.is_some()),
            Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
        }
    }

    pub(super) fn flush(&self) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        self.directories.values().flatten().flatten().try_for_each(rustix::fs::syncfs)?;
        Ok(())
    }
}

/// `roots` are sorted, and none contains another.
pub(super) fn find_root<'r>(roots: &'r [PathBuf], path: &Path) -> Option<&'r Path> {
    let root = roots[..roots.partition_point(|root| root.as_path() <= path)].last()?;
    path.starts_with(root).then_some(root)
}

/// A rename fails across bind mounts, which share a device, and across subvolumes, which share a mount.
#[cfg(target_os = "linux")]
fn get_mount_id(directory: &Path) -> Option<MountId> {
    use rustix::fs::{AtFlags, CWD, StatxFlags, statx};
    let status = statx(CWD, directory, AtFlags::empty(), StatxFlags::MNT_ID).ok()?;
    let id = [status.stx_mnt_id, status.stx_dev_major.into(), status.stx_dev_minor.into()];
    (status.stx_mask & StatxFlags::MNT_ID.bits() != 0).then_some(id)
}

#[cfg(not(target_os = "linux"))]
fn get_mount_id(_directory: &Path) -> Option<MountId> {
    None
}

pub(super) fn create_private_directory(path: &Path) -> io::Result<()> {
    let builder = &mut fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    builder.create(path)
}

pub(super) fn remove_directory(staging_directory: &Path) -> io::Result<()> {
    match fs::remove_dir_all(staging_directory.parent().unwrap_or(staging_directory)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
