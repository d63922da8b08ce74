//! Every directory of the repositories that a command runs in, listed on first use.

use super::{Listing, normalize, walk_repository};
use foldhash::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub(crate) struct Repository {
    /// The directories that remain to be walked.
    unwalked_roots: Vec<PathBuf>,
    walked: Vec<Arc<Listing>>,
    all: OnceLock<(Vec<Arc<Listing>>, bool)>,
}

impl Repository {
    /// `walked` are the listings that the caller already has.
    pub(crate) fn new(unwalked_roots: Vec<PathBuf>, walked: Vec<Arc<Listing>>) -> Self {
        Self { unwalked_roots, walked, all: OnceLock::new() }
    }

    fn load(&self) -> &(Vec<Arc<Listing>>, bool) {
        self.all.get_or_init(|| {
            let walk = || self.unwalked_roots.iter().flat_map(|root| walk_repository(root)).map(Arc::new).collect();
            let rest: Vec<Arc<Listing>> = if self.unwalked_roots.is_empty() { Vec::new() } else { run_isolated(walk) };
            let mut seen = HashSet::default();
            let listings: Vec<_> = self
                .walked
                .iter()
                .chain(&rest)
                .filter(|listing| seen.insert(listing.path.as_os_str()))
                .cloned()
                .collect();
            let has_symlinked_directories = listings.iter().any(|listing| listing.has_linked_directory);
            (listings, has_symlinked_directories)
        })
    }

    pub(crate) fn listings(&self) -> &[Arc<Listing>] {
        &self.load().0
    }

    /// Like [`resolve_directory`], without a system call where the repository has no symlinked directory.
    pub(crate) fn resolve_directory(&self, path: &Path) -> PathBuf {
        if self.load().1 { resolve_directory(path) } else { normalize(path) }
    }
}

/// Resolves `.` and `..` lexically, as Terraform does for a module source, and then symlinks if `path` exists.
pub(crate) fn resolve_directory(path: &Path) -> PathBuf {
    let normalized = normalize(path);
    normalized.canonicalize().unwrap_or(normalized)
}

/// Runs `task`, which may use rayon, on threads of its own.
///
/// A rayon worker that waits for parallel work runs other tasks meanwhile. Inside a `OnceLock` initializer, one of
/// those could wait for the same lock and deadlock.
pub(crate) fn run_isolated<T: Send>(task: impl FnOnce() -> T + Send) -> T {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).stack_size(STACK_BYTES);
    let pool = builder.build().expect("the system can start threads");
    std::thread::scope(|scope| scope.spawn(|| pool.install(task)).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Parsing 64 levels of nesting takes about 1 MiB, and several times that in a debug build.
pub(crate) const STACK_BYTES: usize = 32 * 1024 * 1024;
