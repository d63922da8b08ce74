//! In-memory versions of files, layered over the disk.

use super::call_table::CallHints;
use super::{Directory, Snapshot};
use crate::syntax::File;
use crate::text::FileId;
use crate::vfs::FileChange;
use foldhash::HashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Overlay {
    directories: HashMap<OsString, Arc<Directory>>,
    /// The version of each changed file below this overlay; `None` for a file that it creates.
    originals: BTreeMap<FileId, Option<Arc<File>>>,
    /// The directories whose module calls differ from those in the module graph.
    changed_callers: BTreeSet<PathBuf>,
}

impl Overlay {
    /// Returns an overlay with no changes, which keeps `directory` out of the workspace's cache.
    pub(crate) fn from_directory(directory: Arc<Directory>) -> Self {
        Self { directories: HashMap::from_iter([(directory.path().into(), directory)]), ..Self::default() }
    }

    /// Returns the overlay on `base` in which each of `files` has the given content, or is deleted.
    pub(crate) fn from_files(base: &Snapshot<'_>, files: BTreeMap<FileId, Option<Arc<File>>>) -> Self {
        let mut overlay = Self::default();
        let mut by_directory: BTreeMap<PathBuf, Vec<_>> = BTreeMap::new();
        for (id, file) in files {
            let original = base.file(&id).cloned();
            let [old, new] = [&original, &file].map(|file| CallHints::of(file.as_deref()));
            if old != new {
                overlay.changed_callers.insert(id.directory().to_owned());
            }
            overlay.originals.insert(id.clone(), original);
            by_directory.entry(id.directory().to_owned()).or_default().push((id, file));
        }
        for (path, files) in by_directory {
            let directory = base.directory(&path).with_files(files);
            overlay.directories.insert(path.into(), Arc::new(directory));
        }
        overlay
    }

    /// Adds the changes of `upper`, which was created on top of this overlay.
    pub(crate) fn merge(&mut self, upper: Self) {
        self.directories.extend(upper.directories);
        self.changed_callers.extend(upper.changed_callers);
        for (id, original) in upper.originals {
            self.originals.entry(id).or_insert(original);
        }
    }

    pub(super) fn directory(&self, path: &Path) -> Option<&Directory> {
        self.directories.get(path.as_os_str()).map(AsRef::as_ref)
    }

    pub(super) fn changed_callers(&self) -> impl Iterator<Item = &Path> {
        self.changed_callers.iter().map(PathBuf::as_path)
    }

    /// Returns each changed file's id with its old and its new version.
    pub(crate) fn changed_files(&self) -> impl Iterator<Item = (&FileId, Option<&File>, Option<&File>)> {
        self.originals.iter().map(|(id, original)| {
            let current = self.directory(id.directory()).and_then(|directory| directory.file(id.file_name()));
            (id, original.as_deref(), current.map(AsRef::as_ref))
        })
    }

    /// Returns what has to be written to disk, in path order.
    pub(crate) fn to_file_changes(&self) -> Vec<FileChange> {
        let changed = self.changed_files().filter(|(_, old, new)| old.map(File::text) != new.map(File::text));
        let get_source = |file: &File| file.source.clone();
        changed
            .map(|(id, old, new)| FileChange {
                path: id.path().to_owned(),
                before: old.map(get_source),
                after: new.map(get_source),
            })
            .collect()
    }
}
