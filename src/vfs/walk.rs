//! Lists directories in parallel, applying git's ignore rules. Symlinks to directories are not followed.

use super::git::{Repository, repository_root};
use super::gitignore::{self, IgnoreRules};
use super::write::STAGING_PREFIX;
use rayon::prelude::*;
use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

const SKIPPED_DIRECTORIES: [&str; 3] = [".git", ".terraform", ".terragrunt-cache"];

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) name: OsString,
    pub(crate) is_link: bool,
    /// An ignored file is still part of its module, as `override.tf` often is.
    pub(crate) is_ignored: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    /// Absolute, with symlinks resolved.
    pub(crate) path: PathBuf,
    /// Regular files and symlinks to them, sorted by name.
    pub(crate) entries: Vec<Entry>,
    pub(crate) has_linked_directory: bool,
    pub(crate) is_repository_root: bool,
    /// Whether the walk left out an ignored subdirectory or a submodule, which [`walk_repository`] may list.
    pub(crate) has_skipped_subdirectory: bool,
    pub(crate) error: Option<String>,
}

impl Listing {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.entries.binary_search_by(|entry| entry.name.as_os_str().cmp(name.as_ref())).is_ok()
    }
}

/// Whether `name` is an editor's lock, auto-save or backup file, or an AppleDouble file.
pub(crate) fn is_editor_file(name: impl AsRef<OsStr>) -> bool {
    matches!(name.as_ref().as_encoded_bytes(), [b'.', b'#' | b'_', ..] | [b'#', .., b'#'] | [.., b'~'])
}

/// Terraform loads a variable file with this suffix even if it is hidden.
fn is_auto_variable_file(name: &OsStr) -> bool {
    name.as_encoded_bytes().trim_suffix(b".json").ends_with(b".auto.tfvars")
}

/// Whether a [`Listing`] would contain `path`: a regular file or a dangling symlink, but never a FIFO or a device.
pub(crate) fn is_listed(path: &Path) -> bool {
    path.metadata().map_or_else(|_| path.is_symlink(), |metadata| metadata.is_file())
}

pub(crate) fn list(directory: &Path) -> Listing {
    list_with_subdirectories(directory).0
}

fn list_with_subdirectories(directory: &Path) -> (Listing, Vec<PathBuf>) {
    let (mut listing, mut subdirectories) = (Listing { path: directory.to_owned(), ..Listing::default() }, Vec::new());
    for entry in WalkDir::new(directory).min_depth(1).max_depth(1) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                // A subdirectory's error is reported when that subdirectory is listed.
                if error.path().is_none_or(|path| path == directory) {
                    listing.error = Some(error.io_error().map_or_else(|| error.to_string(), ToString::to_string));
                }
                continue;
            }
        };
        let (name, file_type) = (entry.file_name(), entry.file_type());
        listing.is_repository_root |= name == ".git";
        if file_type.is_dir() {
            if !SKIPPED_DIRECTORIES.iter().any(|skipped| name == *skipped)
                && !name.as_encoded_bytes().starts_with(STAGING_PREFIX.as_bytes())
            {
                subdirectories.push(entry.into_path());
            }
            continue;
        }
        let is_link = file_type.is_symlink();
        let target = is_link.then(|| entry.path().metadata().ok()).flatten();
        listing.has_linked_directory |= target.as_ref().is_some_and(|target| target.is_dir());
        let is_listed = if target.as_ref().map_or(file_type.is_file(), |target| target.is_file()) {
            !is_editor_file(name) || is_auto_variable_file(name)
        } else {
            // A dangling symlink is listed, so that reading it reports the error.
            is_link && target.is_none() && !is_editor_file(name)
        };
        if is_listed {
            listing.entries.push(Entry { name: name.to_owned(), is_link, is_ignored: false });
        }
    }
    listing.entries.sort_by(|left, right| left.name.cmp(&right.name));
    subdirectories.sort_by(|left, right| left.as_os_str().cmp(right.as_os_str()));
    (listing, subdirectories)
}

/// Lists every directory at or below `root`, parents first.
///
/// Submodules and linked worktrees inside another repository are skipped. Independent clones are entered.
pub(crate) fn walk(root: &Path, use_gitignore: bool) -> Vec<Listing> {
    Walker::above(root, use_gitignore, false).visit(root)
}

/// Like [`walk`], but also lists submodules, linked worktrees, and ignored directories that contain tracked files.
pub(crate) fn walk_repository(root: &Path) -> Vec<Listing> {
    Walker::above(root, true, true).visit(root)
}

/// The state that a directory inherits from its parent.
#[derive(Clone)]
struct Walker {
    use_gitignore: bool,
    is_exhaustive: bool,
    repository: Option<Arc<Repository>>,
    rules: IgnoreRules,
    /// The directory or one of its ancestors is excluded, so all of its untracked entries are ignored.
    is_excluded: bool,
}

impl Walker {
    fn above(root: &Path, use_gitignore: bool, is_exhaustive: bool) -> Self {
        let rules = IgnoreRules::default();
        let mut walker = Self { use_gitignore, is_exhaustive, repository: None, rules, is_excluded: false };
        if let Some(repository_root) = repository_root(root).filter(|repository_root| *repository_root != root) {
            walker.enter_repository(repository_root);
            let ancestors = root.ancestors().skip(1).take_while(|ancestor| ancestor.starts_with(repository_root));
            if use_gitignore {
                Vec::from_iter(ancestors).into_iter().rev().for_each(|ancestor| walker.rules.add_directory(ancestor));
            }
        }
        walker
    }

    fn enter_repository(&mut self, root: &Path) {
        let repository = Repository::open(root);
        if self.use_gitignore {
            self.rules = IgnoreRules::for_repository(&repository);
        }
        (self.repository, self.is_excluded) = (Some(repository), false);
    }

    fn visit(&self, directory: &Path) -> Vec<Listing> {
        let (listing, subdirectories) = list_with_subdirectories(directory);
        self.descend(listing, &subdirectories)
    }

    fn descend(&self, mut listing: Listing, subdirectories: &[PathBuf]) -> Vec<Listing> {
        let mut walker = Cow::Borrowed(self);
        if listing.is_repository_root {
            walker.to_mut().enter_repository(&listing.path);
        }
        if self.use_gitignore && listing.has(gitignore::FILE_NAME) {
            walker.to_mut().rules.add_directory(&listing.path);
        }
        if !walker.rules.is_empty() {
            for entry in &mut listing.entries {
                let path = listing.path.join(&entry.name);
                entry.is_ignored = match walker.is_excluded {
                    true => walker.tracks(&path) != Some(true),
                    false => walker.rules.excludes(&path, false),
                };
            }
        }
        let descendants: Vec<Vec<Listing>> = subdirectories.par_iter().map(|path| walker.visit_child(path)).collect();
        listing.has_skipped_subdirectory = descendants.iter().any(Vec::is_empty);
        std::iter::once(listing).chain(descendants.into_iter().flatten()).collect()
    }

    fn visit_child(&self, directory: &Path) -> Vec<Listing> {
        if self.is_excluded || self.rules.excludes(directory, true) {
            if !self.is_exhaustive || self.tracks(directory) == Some(false) {
                return Vec::new();
            }
            return Self { is_excluded: true, ..self.clone() }.visit(directory);
        }
        let (listing, subdirectories) = list_with_subdirectories(directory);
        // A submodule that was added from an existing clone has a `.git` directory, so the index is checked too.
        let is_submodule_or_worktree = || directory.join(".git").is_file() || self.tracks(directory) == Some(true);
        if listing.is_repository_root && !self.is_exhaustive && self.repository.is_some() && is_submodule_or_worktree()
        {
            return Vec::new();
        }
        self.descend(listing, &subdirectories)
    }

    /// Returns `None` if the index cannot be read.
    fn tracks(&self, path: &Path) -> Option<bool> {
        self.repository.as_ref().map_or(Some(false), |repository| repository.tracks(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vfs::{git::create_git_command, is_ignored};

    /// Returns a repository in which `generated/` and `*.tfvars` are excluded, and each `tracked.*` is in the index.
    fn create_repository() -> (tempfile::TempDir, PathBuf) {
        let directory = tempfile::tempdir().unwrap();
        let root = directory.path().canonicalize().unwrap();
        let names = "generated/a/tracked.tf generated/a/other.tf generated/b/other.tf generated-too/main.tf \
            tracked.tfvars other.tfvars submodule/main.tf submodule/other.tfvars submodule/.git";
        for path in names.split(' ').map(|name| root.join(name)) {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        std::fs::write(root.join(".gitignore"), "generated/\n*.tfvars\n").unwrap();
        std::fs::write(root.join("submodule/.gitignore"), "!*\n").unwrap();
        for arguments in [&["init"][..], &["add", "--force", "generated/a/tracked.tf", "tracked.tfvars"]] {
            assert!(create_git_command(&root).args(arguments).output().unwrap().status.success());
        }
        (directory, root)
    }

    #[test]
    fn walk_repository_adds_tracked_directories_and_submodules() {
        let (_directory, root) = create_repository();
        let join = |names: &[&str]| Vec::from_iter(names.iter().map(|name| root.join(name)));
        let get_paths = |listings: Vec<Listing>| Vec::from_iter(listings.into_iter().map(|listing| listing.path));
        assert_eq!(get_paths(walk(&root, true)), join(&["", "generated-too"]));
        assert_eq!(
            get_paths(walk_repository(&root)),
            join(&["", "generated", "generated/a", "generated-too", "submodule"])
        );
    }

    #[test]
    fn file_is_ignored_if_it_is_excluded_and_untracked() {
        let (_directory, root) = create_repository();
        for name in ["generated/a/other.tf", "generated/b/other.tf", "other.tfvars"] {
            assert!(is_ignored(&root.join(name)), "{name}");
        }
        for name in ["generated/a/tracked.tf", "generated-too/main.tf", "tracked.tfvars", "submodule/other.tfvars"] {
            assert!(!is_ignored(&root.join(name)), "{name}");
        }
    }
}
