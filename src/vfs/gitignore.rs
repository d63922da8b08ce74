//! Git's ignore rules: the global ignore file, `info/exclude` and each directory's `.gitignore`.

use super::git::{Repository, read_regular_file, repository_root};
use foldhash::HashMap;
use gix_ignore::glob::{Pattern, pattern::Case, wildmatch::Mode};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

pub(super) const FILE_NAME: &str = ".gitignore";

/// The rules that apply to the entries of one directory.
#[derive(Clone, Default)]
pub(super) struct IgnoreRules {
    /// In increasing precedence.
    files: Vec<Arc<IgnoreFile>>,
    case: Case,
}

struct IgnoreFile {
    base_directory: PathBuf,
    patterns: Vec<Pattern>,
}

impl IgnoreRules {
    /// The rules that apply before the `.gitignore` of the repository's root is read.
    pub(super) fn for_repository(repository: &Repository) -> Self {
        let config = repository.ignore_config();
        let case = if config.ignores_case { Case::Fold } else { Case::Sensitive };
        let mut rules = Self { files: Vec::new(), case };
        for path in &config.exclude_files {
            rules.add_file(path, &repository.root);
        }
        rules
    }

    /// Adds the `.gitignore` of `directory`. Like git, this does not follow one that is a symlink.
    pub(super) fn add_directory(&mut self, directory: &Path) {
        let path = directory.join(FILE_NAME);
        if !path.is_symlink() {
            self.add_file(&path, directory);
        }
    }

    fn add_file(&mut self, path: &Path, base_directory: &Path) {
        let contents = read_regular_file(path).unwrap_or_default();
        let patterns: Vec<Pattern> = gix_ignore::parse(&contents, false).map(|(pattern, ..)| pattern).collect();
        if !patterns.is_empty() {
            self.files.push(Arc::new(IgnoreFile { base_directory: base_directory.into(), patterns }));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Whether the last pattern that matches `path` excludes it. The ancestors of `path` are not tested.
    pub(super) fn excludes(&self, path: &Path, is_directory: bool) -> bool {
        let path = path.as_os_str().as_encoded_bytes();
        #[cfg(windows)]
        let path: Vec<u8> = path.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect();
        for file in self.files.iter().rev() {
            let relative_path = path[file.base_directory.as_os_str().len()..].trim_prefix(b"/");
            let name_start = memchr::memrchr(b'/', relative_path).map(|index| index + 1);
            let is_match = |pattern: &&Pattern| {
                let mode = Mode::NO_MATCH_SLASH_LITERAL;
                pattern.matches_repo_relative_path(
                    relative_path.into(),
                    name_start,
                    Some(is_directory),
                    self.case,
                    mode,
                )
            };
            if let Some(pattern) = file.patterns.iter().rfind(is_match) {
                return !pattern.is_negative();
            }
        }
        false
    }
}

/// Whether git ignores the file at the absolute `path`: it or an ancestor is excluded, and it is untracked.
///
/// Outside a repository, the `.gitignore` files from the current directory down apply.
pub(crate) fn is_ignored(path: &Path) -> bool {
    let path = super::normalize(path);
    let Some(directory) = path.parent() else { return false };
    let status = get_directory_status(directory);
    (status.is_excluded || status.rules.excludes(&path, false))
        && status.repository.is_none_or(|repository| repository.tracks(&path) != Some(true))
}

#[derive(Clone, Default)]
struct DirectoryStatus {
    repository: Option<Arc<Repository>>,
    rules: IgnoreRules,
    /// The directory or one of its ancestors is excluded.
    is_excluded: bool,
}

fn get_directory_status(directory: &Path) -> DirectoryStatus {
    static STATUSES: LazyLock<Mutex<HashMap<PathBuf, DirectoryStatus>>> = LazyLock::new(Mutex::default);
    if let Some(status) = STATUSES.lock().unwrap().get(directory) {
        return status.clone();
    }
    let is_below_current = |parent: &Path| std::env::current_dir().is_ok_and(|current| parent.starts_with(current));
    let root = repository_root(directory);
    let mut status = DirectoryStatus::default();
    if root == Some(directory) {
        let repository = Repository::open(directory);
        status.rules = IgnoreRules::for_repository(&repository);
        status.repository = Some(repository);
    } else if let Some(parent) = directory.parent()
        && (root.is_some() || is_below_current(parent))
    {
        status = get_directory_status(parent);
        status.is_excluded |= status.rules.excludes(directory, true);
    }
    status.rules.add_directory(directory);
    STATUSES.lock().unwrap().insert(directory.into(), status.clone());
    status
}
