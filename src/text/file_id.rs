//! The identity of a file across the workspace.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

/// A file's absolute path, with symlinks resolved in its directory but not in its name.
///
/// Ids are ordered by path, so that output does not depend on thread scheduling. The default id
/// belongs to text that is not a file, such as a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FileId(Option<Arc<OsStr>>);

impl FileId {
    pub(crate) fn new(path: &Path) -> Self {
        Self(Some(path.as_os_str().into()))
    }

    pub(crate) fn path(&self) -> &Path {
        Path::new(self.0.as_deref().unwrap_or_default())
    }

    pub(crate) fn directory(&self) -> &Path {
        self.path().parent().unwrap_or(self.path())
    }

    pub(crate) fn file_name(&self) -> &OsStr {
        self.path().file_name().unwrap_or_default()
    }
}

impl Ord for FileId {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Some(left), Some(right)) if Arc::ptr_eq(left, right) => Ordering::Equal,
            (left, right) => left.cmp(right),
        }
    }
}

impl PartialOrd for FileId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
