//! Lexical path operations.

use std::path::{Component, Path, PathBuf};

/// Resolves `.` and `..` lexically, as Terraform does.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normalized.pop()),
            other => normalized.push(other),
        }
    }
    normalized
}
