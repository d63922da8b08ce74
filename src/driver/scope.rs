//! Turns the paths on the command line into directories, each with its settings.

use super::Request;
use super::selection::{Candidate, Selection, TargetDirectory};
use crate::configs::FileKind;
use crate::diagnostics::{Error, ErrorKind};
use crate::settings::{self, Flags, Resolver};
use crate::text::Source;
use crate::vfs::{self, ChangedLines, Entry, Globs, Listing, Repository, Vfs, repository_root, resolve_directory};
use foldhash::HashMap;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Targets {
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) include: Globs,
    pub(crate) exclude: Globs,
    pub(crate) no_ignore: bool,
    /// A git revision. Only findings on lines changed since then are reported.
    pub(crate) since: Option<String>,
    /// Text that replaces the file at its path, which is then the only target.
    pub(crate) stdin: Option<Arc<Source>>,
}

/// The given paths, with symlinks to directories resolved.
#[derive(Default)]
pub(super) struct Locations {
    directories: Vec<PathBuf>,
    /// The names of the given files, by directory.
    files: BTreeMap<PathBuf, HashSet<OsString>>,
    pub(super) repository_roots: Vec<PathBuf>,
    errors: Vec<Error>,
}

impl Locations {
    pub(super) fn resolve(vfs: &Vfs, targets: &Targets) -> Self {
        let mut locations = Self::default();
        let mut add_file = |path: &Path| {
            let directory = path.parent().unwrap_or(path);
            let directory = directory.canonicalize().unwrap_or_else(|_| resolve_directory(directory));
            locations.files.entry(directory).or_default().extend(path.file_name().map(OsString::from));
        };
        targets.stdin.iter().for_each(|source| add_file(&vfs.directory.join(&source.path)));
        for given in &targets.paths {
            let path = vfs.directory.join(given);
            match path.canonicalize() {
                Ok(real) if real.is_dir() => locations.directories.push(real),
                Ok(_) => add_file(&path),
                Err(error) => {
                    locations.errors.push(Error::in_file(ErrorKind::Read, given, format!("cannot read: {error}")))
                }
            }
        }
        locations.directories.sort();
        locations.directories.dedup();
        let mut has_code = HashMap::default();
        let starts = locations.directories.iter().chain(locations.files.keys());
        let mut roots: Vec<PathBuf> =
            starts.map(|start| find_enclosing_repository(vfs, start, &mut has_code)).collect();
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        Self { repository_roots: roots, ..locations }
    }

    fn load_changed_lines(&self, targets: &Targets) -> Result<Option<ChangedLines>, Error> {
        let Some(revision) = &targets.since else { return Ok(None) };
        let directories = Vec::from_iter(self.directories.iter().chain(self.files.keys()).cloned());
        let stdin_path = targets.stdin.as_ref().and_then(|source| {
            let path = directories.first()?.join(source.path.file_name()?);
            Some(path.canonicalize().unwrap_or(path))
        });
        ChangedLines::load(&directories, revision, stdin_path.as_deref()).map(Some)
    }
}

/// Outside git, returns the highest directory up to the current one that has Terraform files or a config.
/// `has_code` caches that test.
fn find_enclosing_repository<'p>(vfs: &Vfs, start: &'p Path, has_code: &mut HashMap<&'p Path, bool>) -> PathBuf {
    let is_code = |entry: &Entry| {
        entry.name == settings::FILE_NAME || FileKind::of(&entry.name.to_string_lossy()).is_module_file()
    };
    let find_highest = || {
        let ancestors = start.ancestors().skip(1).take_while(|ancestor| ancestor.starts_with(&vfs.directory));
        ancestors
            .filter(|path| *has_code.entry(path).or_insert_with(|| vfs::list(path).entries.iter().any(is_code)))
            .last()
    };
    repository_root(start).or_else(find_highest).unwrap_or(start).to_owned()
}

pub(super) struct Scope {
    /// Those with a file to check, in path order.
    pub(super) directories: Vec<TargetDirectory>,
    /// The others that were listed, in path order.
    unselected: Vec<TargetDirectory>,
    pub(super) errors: Vec<Error>,
    pub(super) changed_lines: Option<ChangedLines>,
    walked_roots: Vec<PathBuf>,
    repository_roots: Vec<PathBuf>,
}

impl Scope {
    pub(super) fn discover(vfs: &Vfs, targets: &Targets, flags: &Flags, locations: Locations) -> Result<Self, Error> {
        let mut resolver = Resolver::new(vfs, flags)?;
        let changed_lines = locations.load_changed_lines(targets)?;
        let Locations { directories: roots, files: named, repository_roots, mut errors } = locations;
        let mut candidates: BTreeMap<OsString, Candidate> = BTreeMap::new();
        let create_candidate =
            |listing: Listing, root| (listing.path.clone().into(), Candidate { listing, root, named: HashSet::new() });
        for (index, root) in roots.iter().enumerate() {
            candidates.extend(
                vfs::walk(root, !targets.no_ignore).into_iter().map(|listing| create_candidate(listing, Some(index))),
            );
        }
        let unwalked: Vec<&PathBuf> =
            named.keys().filter(|directory| !candidates.contains_key(directory.as_os_str())).collect();
        candidates.extend(
            unwalked.into_par_iter().map(|directory| create_candidate(vfs::list(directory), None)).collect::<Vec<_>>(),
        );
        for (directory, names) in named {
            candidates.entry(directory.into()).and_modify(|candidate| candidate.named = names);
        }

        let mut candidates: Vec<Candidate> = candidates.into_values().collect();
        if targets.stdin.is_some() {
            candidates.iter_mut().for_each(|candidate| add_unsaved_files(&mut candidate.listing, &candidate.named));
        }
        let selection = Selection { vfs, targets, roots: &roots, repositories: &repository_roots };
        let settings = candidates.iter().map(|candidate| match selection.skips(candidate) {
            true => Ok(resolver.fallback()),
            false => resolver.for_listing(&candidate.listing),
        });
        let settings = settings.collect::<Result<Vec<_>, _>>()?;
        let (listed, listing_errors): (Vec<TargetDirectory>, Vec<Option<Error>>) = candidates
            .into_par_iter()
            .zip(settings)
            .with_min_len(64)
            .map(|(candidate, settings)| selection.select_files(candidate, settings))
            .unzip();
        errors.extend(listing_errors.into_iter().flatten());
        let (directories, unselected) = listed.into_iter().partition(|target| target.selected.contains(&true));
        resolver.check_flags()?;
        Ok(Self { directories, unselected, errors, changed_lines, walked_roots: roots, repository_roots })
    }

    /// Returns the repositories that the paths are in, reusing the walk where it was complete.
    pub(super) fn create_repository(&self) -> Repository {
        let listings: Vec<Arc<Listing>> =
            self.directories.iter().chain(&self.unselected).map(|target| target.listing.clone()).collect();
        let is_exhaustive = !listings.iter().any(|listing| listing.has_skipped_subdirectory);
        let unwalked = self
            .repository_roots
            .iter()
            .filter(|root| !is_exhaustive || self.walked_roots.binary_search(root).is_err());
        Repository::new(unwalked.cloned().collect(), listings)
    }

    /// Returns the index in [`Self::directories`] of `directory`.
    pub(super) fn find_index(&self, directory: &Path) -> Option<usize> {
        search(&self.directories, directory)
    }

    fn find_listed(&self, directory: &Path) -> Option<&TargetDirectory> {
        [&self.directories, &self.unselected]
            .into_iter()
            .find_map(|targets| Some(&targets[search(targets, directory)?]))
    }

    pub(super) fn is_selected(&self, path: &Path) -> bool {
        let target = path.parent().and_then(|directory| self.find_listed(directory));
        target
            .zip(path.file_name())
            .is_some_and(|(target, name)| target.find_entry(name).is_some_and(|index| target.selected[index]))
    }

    /// Whether a fix may create, edit or delete the file at `path`: it is selected, or it is under a given directory
    /// and neither excluded nor ignored.
    pub(super) fn admits_change(&self, request: &Request<'_>, path: &Path) -> bool {
        let Some(target) = path.parent().and_then(|directory| self.find_listed(directory)) else { return false };
        let entry = path.file_name().and_then(|name| target.find_entry(name));
        if entry.is_some_and(|index| target.selected[index]) {
            return true;
        }
        let root = target.root_index.map(|index| &*self.walked_roots[index]);
        let selection = Selection {
            vfs: &request.vfs,
            targets: &request.targets,
            roots: &self.walked_roots,
            repositories: &self.repository_roots,
        };
        let is_reachable = match entry.map(|index| &target.listing.entries[index]) {
            Some(entry) => root.is_some() && !entry.is_ignored && !entry.is_link,
            None => request.targets.stdin.is_none(),
        };
        is_reachable && selection.admits(&target.settings, root, path)
    }

    /// Whether a fix may edit the file at `path`, which Terraform reads only through a symlink.
    pub(super) fn admits_symlink_target(&self, request: &Request<'_>, path: &Path) -> bool {
        path.file_name().is_some_and(|name| !FileKind::of(&name.to_string_lossy()).is_module_file())
            && self.admits_change(request, path)
    }
}

fn search(targets: &[TargetDirectory], directory: &Path) -> Option<usize> {
    targets.binary_search_by(|target| target.listing.path.as_os_str().cmp(directory.as_os_str())).ok()
}

/// A file that is only in an editor's buffer is not in its listing, and its directory may not exist.
fn add_unsaved_files(listing: &mut Listing, names: &HashSet<OsString>) {
    listing.error = None;
    for name in names {
        if let Err(index) = listing.entries.binary_search_by(|entry| entry.name.cmp(name)) {
            listing.entries.insert(index, Entry { name: name.clone(), is_link: false, is_ignored: false });
        }
    }
}
