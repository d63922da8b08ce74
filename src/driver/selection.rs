//! Which files of a directory are to be checked.

use super::Targets;
use crate::configs::FileKind;
use crate::diagnostics::{Error, ErrorKind};
use crate::rules;
use crate::settings::{self, Settings};
use crate::vfs::{Entry, Globs, Listing, Vfs};
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A directory, and why it is in scope.
pub(crate) struct Candidate {
    pub(crate) listing: Listing,
    /// The given directory that it was found under.
    pub(crate) root: Option<usize>,
    pub(crate) named: HashSet<OsString>,
}

#[derive(Clone)]
pub(crate) struct TargetDirectory {
    pub(crate) listing: Arc<Listing>,
    pub(crate) settings: Arc<Settings>,
    /// For each entry of the listing, whether it is to be checked.
    pub(crate) selected: Vec<bool>,
    /// The index of the given directory that it was found under.
    pub(crate) root_index: Option<usize>,
    pub(crate) path_in_repository: PathBuf,
}

impl TargetDirectory {
    pub(super) fn find_entry(&self, name: &OsStr) -> Option<usize> {
        self.listing.entries.binary_search_by(|entry| entry.name.as_os_str().cmp(name)).ok()
    }

    /// Returns the canonical path of the file `name`.
    pub(super) fn resolve_file(&self, name: &OsStr) -> PathBuf {
        let path = self.listing.path.join(name);
        let is_symlink = self.find_entry(name).is_some_and(|index| self.listing.entries[index].is_link);
        if is_symlink { path.canonicalize().unwrap_or(path) } else { path }
    }

    pub(super) fn selected_names(&self) -> impl Iterator<Item = &OsStr> {
        self.listing
            .entries
            .iter()
            .zip(&self.selected)
            .filter(|(_, is_selected)| **is_selected)
            .map(|(entry, _)| &*entry.name)
    }
}

pub(crate) struct Selection<'s> {
    pub(crate) vfs: &'s Vfs,
    pub(crate) targets: &'s Targets,
    /// The given directories.
    pub(crate) roots: &'s [PathBuf],
    pub(crate) repositories: &'s [PathBuf],
}

impl Selection<'_> {
    /// Flags' globs start from the current directory and from the given one, or else from the file's own.
    fn matches(&self, globs: &Globs, root: Option<&Path>, path: &Path) -> bool {
        let own = || path.parent().filter(|_| !globs.is_empty() && !path.starts_with(&self.vfs.directory));
        let mut bases = std::iter::once(self.vfs.directory.as_path()).chain(root.or_else(own));
        bases.any(|base| globs.matches_under(base, path))
    }

    fn root_of(&self, candidate: &Candidate) -> Option<&Path> {
        candidate.root.map(|position| self.roots[position].as_path())
    }

    /// Whether `--exclude` leaves out every file of this directory.
    pub(crate) fn skips(&self, candidate: &Candidate) -> bool {
        let exclude = &self.targets.exclude;
        !exclude.is_empty()
            && self.matches(exclude, self.root_of(candidate), &candidate.listing.path.join(settings::ANY_FILE))
    }

    /// Whether the flags and the config let the file at `path` through.
    pub(crate) fn admits(&self, settings: &Settings, root: Option<&Path>, path: &Path) -> bool {
        let Targets { include, exclude, .. } = self.targets;
        !settings.excludes(path)
            && !self.matches(exclude, root, path)
            && (include.is_empty() || self.matches(include, root, path))
    }

    /// Also returns the error of a directory that could not be listed.
    pub(crate) fn select_files(
        &self,
        candidate: Candidate,
        settings: Arc<Settings>,
    ) -> (TargetDirectory, Option<Error>) {
        let (root, Candidate { listing, named, root: root_index }) = (self.root_of(&candidate), candidate);
        let has_filter =
            settings.has_exclusions() || !self.targets.exclude.is_empty() || !self.targets.include.is_empty();
        let admits = |name: &OsStr| !has_filter || self.admits(&settings, root, &listing.path.join(name));
        let below = self.repositories.iter().find_map(|repository| listing.path.strip_prefix(repository).ok());
        let path_in_repository = below.unwrap_or(&listing.path).to_owned();
        let is_selected = |entry: &Entry| {
            ((root.is_some() && !entry.is_ignored) || named.contains(&entry.name))
                && is_for_codemods(&entry.name.to_string_lossy(), &path_in_repository, &settings)
                && admits(&entry.name)
        };
        let selected = listing.entries.iter().map(is_selected).collect();
        let error = listing.error.as_ref().filter(|_| admits(settings::ANY_FILE.as_ref()));
        let error = error.map(|error| {
            Error::in_file(ErrorKind::Read, self.vfs.display_path(&listing.path), format!("cannot list: {error}"))
        });
        (TargetDirectory { listing: Arc::new(listing), settings, selected, root_index, path_in_repository }, error)
    }
}

fn is_for_codemods(name: &str, directory: &Path, settings: &Settings) -> bool {
    let is_ours = || name.ends_with(rules::SUFFIX) || name == settings::FILE_NAME;
    match FileKind::of(name) {
        FileKind::Native => true,
        FileKind::Json => false,
        _ => {
            settings
                .rule_set
                .codemods
                .iter()
                .filter_map(|(codemod, _)| codemod.files.as_ref())
                .any(|globs| globs.matches(&directory.join(name)))
                && !is_ours()
        }
    }
}
