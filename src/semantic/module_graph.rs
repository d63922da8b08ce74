//! The reverse index from a module to the directories that may call or test it. Each part is built on first use.

use super::call_table::{CallHints, CallOrigin};
use super::variable_files::has_file_of_kind;
use super::{Directory, Snapshot, Workspace};
use crate::configs::FileKind;
use crate::diagnostics::{Error, ErrorKind};
use crate::text::FileId;
use crate::vfs::{Listing, run_isolated};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

#[derive(Default)]
pub(super) struct ModuleGraph {
    /// For directories that were read before the graph was needed.
    hints: Mutex<HashMap<OsString, CallHints>>,
    /// One for each [`CallOrigin`].
    callers: [OnceLock<CallerIndex>; 2],
    /// By module: each test file with its working directory.
    tests: OnceLock<HashMap<OsString, Vec<(FileId, PathBuf)>>>,
}

#[derive(Default)]
struct CallerIndex {
    by_callee: HashMap<OsString, Vec<PathBuf>>,
    /// The directories with a call whose source could not be evaluated.
    with_unresolved_calls: Vec<PathBuf>,
    /// A directory that could not be listed, and may hold any caller.
    listing_error: Option<Error>,
}

impl ModuleGraph {
    pub(super) fn record_hints(&self, directory: &Directory) {
        let hints = CallHints::of(directory.files_of_kind(FileKind::is_module_file));
        self.hints.lock().unwrap_or_else(PoisonError::into_inner).insert(directory.path().into(), hints);
    }
}

impl<'s> Snapshot<'s> {
    /// Returns every directory that may call the module at `callee` from files of `origin`, in path order.
    pub(super) fn find_caller_candidates(&self, callee: &Path, origin: CallOrigin) -> Vec<&'s Path> {
        if self.is_resolving_sources {
            return Vec::new();
        }
        let workspace = self.workspace();
        let index =
            workspace.graph.callers[origin as usize].get_or_init(|| run_isolated(|| index_callers(workspace, origin)));
        index.listing_error.iter().for_each(|error| self.record_gap(|| error.clone()));
        let indexed = index.by_callee.get(callee.as_os_str()).into_iter().flatten().chain(&index.with_unresolved_calls);
        let changed = self.overlays().iter().flat_map(|overlay| overlay.changed_callers());
        let mut candidates: Vec<&Path> = indexed.map(PathBuf::as_path).chain(changed).collect();
        candidates.sort_unstable_by_key(|path| path.as_os_str());
        candidates.dedup();
        candidates
    }

    /// Returns every test file that may run the module at `path`, with its working directory.
    pub(super) fn find_test_candidates(&self, path: &Path) -> &'s [(FileId, PathBuf)] {
        let workspace = self.workspace();
        workspace.graph.tests.get_or_init(|| index_tests(workspace)).get(path.as_os_str()).map_or_default(Vec::as_slice)
    }
}

fn index_callers(workspace: &Workspace, origin: CallOrigin) -> CallerIndex {
    let repository = workspace.repository();
    let recorded = workspace.graph.hints.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let find_callees = |listing: &Listing| -> (Vec<PathBuf>, bool) {
        let hints = match (origin, recorded.get(listing.path.as_os_str())) {
            (CallOrigin::ModuleFiles, Some(hints)) => hints.clone(),
            (CallOrigin::ModuleFiles, None) => {
                CallHints::of(workspace.create_directory(listing).files_of_kind(FileKind::is_module_file))
            }
            (CallOrigin::ExternalFiles, _) => CallHints {
                local_sources: Vec::new(),
                needs_evaluation: has_file_of_kind(listing, |kind| {
                    matches!(kind, FileKind::Stack | FileKind::TerragruntUnit)
                }),
            },
        };
        let mut callees: Vec<PathBuf> =
            hints.local_sources.iter().map(|source| repository.resolve_directory(&listing.path.join(source))).collect();
        if !hints.needs_evaluation {
            return (callees, false);
        }
        let snapshot = workspace.snapshot();
        let table = snapshot.module(&listing.path).call_table(origin);
        callees.extend(table.by_callee.keys().cloned());
        (callees, !table.unresolved.is_empty())
    };
    let edges: Vec<_> =
        repository.listings().par_iter().with_min_len(32).map(|listing| find_callees(listing)).collect();
    let mut index = CallerIndex::default();
    for (listing, (callees, has_unresolved_calls)) in repository.listings().iter().zip(edges) {
        callees
            .into_iter()
            .for_each(|callee| index.by_callee.entry(callee.into()).or_default().push(listing.path.clone()));
        index.with_unresolved_calls.extend(has_unresolved_calls.then(|| listing.path.clone()));
        if let Some(error) = listing.error.as_ref().filter(|_| listing.path.is_dir()) {
            let message = format!("cannot list this directory, which may contain a caller: {error}");
            index.listing_error =
                Some(Error::in_file(ErrorKind::Read, workspace.vfs().display_path(&listing.path), message));
        }
    }
    index
}

/// A test belongs to the nearest module at or above its directory; a `tests` directory is never that module.
fn index_tests(workspace: &Workspace) -> HashMap<OsString, Vec<(FileId, PathBuf)>> {
    let repository = workspace.repository();
    let modules = repository.listings().iter().filter(|listing| has_file_of_kind(listing, FileKind::is_module_file));
    let modules: HashSet<&Path> =
        modules.map(|listing| listing.path.as_path()).filter(|path| !path.ends_with("tests")).collect();
    let mut index: HashMap<OsString, Vec<_>> = HashMap::default();
    for listing in
        repository.listings().iter().filter(|listing| has_file_of_kind(listing, |kind| kind == FileKind::Test))
    {
        let working_directory = listing.path.ancestors().find(|path| modules.contains(path)).unwrap_or(&listing.path);
        for file in workspace.create_directory(listing).files_of_kind(|kind| kind == FileKind::Test) {
            let sources = CallHints::of([file]).local_sources.into_iter();
            let mut tested: HashSet<PathBuf> =
                sources.map(|source| repository.resolve_directory(&working_directory.join(source))).collect();
            tested.insert(working_directory.to_owned());
            for module in tested {
                index.entry(module.into()).or_default().push((file.id.clone(), working_directory.to_owned()));
            }
        }
    }
    index
}
