//! What a git repository's configuration and index say about its work tree.

use foldhash::HashMap;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

/// The nearest directory at or above `directory` that contains `.git`.
pub(crate) fn repository_root(directory: &Path) -> Option<&Path> {
    directory.ancestors().find(|ancestor| ancestor.join(".git").exists())
}

pub(super) struct Repository {
    pub(super) root: PathBuf,
    git_directory: PathBuf,
    config: OnceLock<IgnoreConfig>,
    /// `None` if the index exists and cannot be read.
    tracked_paths: OnceLock<Option<BTreeSet<PathBuf>>>,
}

pub(super) struct IgnoreConfig {
    /// The global ignore file, then `info/exclude`.
    pub(super) exclude_files: Vec<PathBuf>,
    pub(super) ignores_case: bool,
}

impl Repository {
    /// Instances are cached by `root`, so each git query runs at most once in a process.
    pub(super) fn open(root: &Path) -> Arc<Self> {
        static REPOSITORIES: LazyLock<Mutex<HashMap<PathBuf, Arc<Repository>>>> = LazyLock::new(Mutex::default);
        let create = || {
            // In a submodule or a linked worktree, `.git` is a file that contains the directory's path.
            let git_directory = read_path_file(root, ".git", "gitdir: ").unwrap_or_else(|| root.join(".git"));
            Arc::new(Self { root: root.into(), git_directory, config: OnceLock::new(), tracked_paths: OnceLock::new() })
        };
        REPOSITORIES.lock().unwrap().entry(root.into()).or_insert_with(create).clone()
    }

    /// Returns the stdout of a read-only git command, or `None` if git is not installed or the command fails.
    fn query(&self, arguments: &[&str]) -> Option<Vec<u8>> {
        let mut command = create_git_command(&self.root);
        let output = command.arg("--git-dir").arg(&self.git_directory).args(arguments).output().ok()?;
        output.status.success().then_some(output.stdout)
    }

    pub(super) fn ignore_config(&self) -> &IgnoreConfig {
        self.config.get_or_init(|| {
            let config_home = std::env::var_os("XDG_CONFIG_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
            let config_home = config_home.or_else(|| Some(std::env::home_dir()?.join(".config")));
            let mut global_file = config_home.map(|directory| directory.join("git/ignore"));
            let mut ignores_case = false;
            let output = self.query(&["config", "-z", "--path", "--get-regexp", r"^core\.(excludesfile|ignorecase)$"]);
            for record in output.unwrap_or_default().split(|&byte| byte == 0) {
                if let Some(path) = record.strip_prefix(b"core.excludesfile\n") {
                    global_file = Some(self.root.join(decode_path(path)));
                } else if let Some(value) = record.strip_prefix(b"core.ignorecase\n") {
                    ignores_case = matches!(&value.to_ascii_lowercase()[..], b"true" | b"yes" | b"on" | b"1");
                }
            }
            let common_directory = read_path_file(&self.git_directory, "commondir", "");
            let info_exclude = common_directory.as_ref().unwrap_or(&self.git_directory).join("info/exclude");
            IgnoreConfig { exclude_files: global_file.into_iter().chain([info_exclude]).collect(), ignores_case }
        })
    }

    /// Whether the index contains `path` or a path below it. Returns `None` if the index cannot be read.
    pub(super) fn tracks(&self, path: &Path) -> Option<bool> {
        let tracked_paths = self.tracked_paths.get_or_init(|| {
            if !self.git_directory.join("index").exists() {
                return Some(BTreeSet::new());
            }
            let output = self.query(&["ls-files", "-z", "--sparse"])?;
            Some(output.split(|&byte| byte == 0).filter(|path| !path.is_empty()).map(decode_path).collect())
        });
        let relative_path = path.trim_prefix(&self.root);
        let mut successors =
            tracked_paths.as_ref()?.range::<Path, _>((Bound::Included(relative_path), Bound::Unbounded));
        Some(successors.next().is_some_and(|successor| successor.starts_with(relative_path)))
    }
}

/// Returns a git command that runs in `directory`, starts no file system monitor and fetches nothing.
pub(super) fn create_git_command(directory: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(directory).args(["-c", "core.fsmonitor=false"]).env("GIT_NO_LAZY_FETCH", "1");
    // A hook inherits these for its own repository, which may not be the one in `directory`.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"] {
        command.env_remove(variable);
    }
    command
}

/// Returns `None` for a missing file, and for a FIFO or a device, whose read could block.
pub(super) fn read_regular_file(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| std::fs::read(path).ok())?
}

/// Reads the file `name` in `directory`, which contains `prefix` and a path that is relative to `directory`.
fn read_path_file(directory: &Path, name: &str, prefix: &str) -> Option<PathBuf> {
    let contents = read_regular_file(&directory.join(name))?;
    Some(directory.join(decode_path(contents.strip_prefix(prefix.as_bytes())?.trim_ascii_end())))
}

pub(super) fn decode_path(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    let path: OsString = std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec());
    #[cfg(not(unix))]
    let path: OsString = String::from_utf8_lossy(bytes).into_owned().into();
    path.into()
}
