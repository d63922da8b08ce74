//! The lines that differ from a git revision's merge base with `HEAD`, for `--since`.

use super::git::{Repository, create_git_command, decode_path, repository_root};
use crate::diagnostics::{Error, ErrorKind};
use crate::text::BOM;
use foldhash::HashMap;
use similar::{Algorithm, DiffTag};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The files and lines changed since a revision, including uncommitted and untracked changes.
pub(crate) struct ChangedLines {
    /// By repository root.
    baselines: BTreeMap<PathBuf, Baseline>,
}

struct Baseline {
    repository: Arc<Repository>,
    merge_base: String,
    /// By absolute path in the work tree.
    changed_files: HashMap<PathBuf, BaseFile>,
}

/// A changed file as it is in the merge base.
struct BaseFile {
    /// Relative to the repository root. It differs from the current path if the file was renamed.
    path: PathBuf,
    text: OnceLock<String>,
}

impl ChangedLines {
    /// Resolves `revision` in the repository of each of `paths`, which are absolute.
    ///
    /// The file at `stdin_path` is compared even if git finds it unchanged on disk.
    pub(crate) fn load(paths: &[PathBuf], revision: &str, stdin_path: Option<&Path>) -> Result<Self, Error> {
        let mut baselines = BTreeMap::new();
        for path in paths {
            let root = repository_root(path).ok_or_else(|| {
                Error::new(ErrorKind::Usage, format!("--since: {} is not in a git repository", path.display()))
            })?;
            if !baselines.contains_key(root) {
                baselines.insert(root.to_owned(), Baseline::load(root, revision, stdin_path)?);
            }
        }
        Ok(Self { baselines })
    }

    fn find_baseline(&self, path: &Path) -> Option<&Baseline> {
        path.ancestors().find_map(|ancestor| self.baselines.get(ancestor))
    }

    /// Whether the file at the canonical `path` may have a changed line.
    pub(crate) fn contains_file(&self, path: &Path) -> bool {
        self.find_baseline(path).is_none_or(|baseline| {
            baseline.changed_files.contains_key(path) || baseline.repository.tracks(path) != Some(true)
        })
    }

    /// Returns the sorted ranges of zero-based line indices in `text`, the contents of the canonical `path`, that changed.
    pub(crate) fn compute_line_ranges(&self, path: &Path, text: &str) -> Vec<Range<usize>> {
        if !self.contains_file(path) {
            return Vec::new();
        }
        let base_text = self.find_baseline(path).map_or_default(|baseline| baseline.read_base_text(path));
        // `lines` drops the line endings, which git may convert on checkout.
        let [old, new] = [base_text, text].map(|text| Vec::from_iter(text.trim_prefix(BOM).lines()));
        let operations = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
        let changes = operations.iter().filter(|operation| operation.tag() != DiffTag::Equal);
        changes.map(|operation| operation.new_range()).filter(|range| !range.is_empty()).collect()
    }
}

impl Baseline {
    fn load(root: &Path, revision: &str, stdin_path: Option<&Path>) -> Result<Self, Error> {
        let merge_base = find_merge_base(root, revision)?;
        let output =
            run_git(root, ["diff", "--name-status", "-z", "--find-renames", "--ignore-submodules", &merge_base, "--"])?;
        let mut changed_files = HashMap::default();
        let mut add_file = |path: PathBuf, base_path| {
            changed_files.entry(path).or_insert(BaseFile { path: base_path, text: OnceLock::new() });
        };
        // Each record is a status and a path. A rename has a second, new path.
        let mut fields = output.split(|&byte| byte == 0);
        while let Some((status, base_path)) = fields.next().zip(fields.next()) {
            let path = if status.starts_with(b"R") { fields.next().unwrap_or(base_path) } else { base_path };
            add_file(root.join(decode_path(path)), decode_path(base_path));
        }
        if let Some(path) = stdin_path {
            add_file(path.into(), path.trim_prefix(root).into());
        }
        Ok(Self { repository: Repository::open(root), merge_base, changed_files })
    }

    /// Returns an empty text for a file that the merge base does not have, so that all of its lines are changed.
    fn read_base_text(&self, path: &Path) -> &str {
        let Some(file) = self.changed_files.get(path) else { return "" };
        file.text.get_or_init(|| {
            let object = OsString::from_iter([self.merge_base.as_ref(), OsStr::new(":"), file.path.as_os_str()]);
            let bytes = run_git(&self.repository.root, ["cat-file".as_ref(), "--filters".as_ref(), &*object]);
            String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
        })
    }
}

fn find_merge_base(root: &Path, revision: &str) -> Result<String, Error> {
    let read_line = |output: Vec<u8>| String::from_utf8_lossy(&output).trim().to_owned();
    let is_shallow = read_line(run_git(root, ["rev-parse", "--is-shallow-repository"])?) == "true";
    let create_error = |message: String| {
        let error = Error::new(ErrorKind::Usage, format!("--since: {message} in {}", root.display()));
        let refspec = match revision.split(['~', '^']).next().and_then(|name| name.strip_prefix("origin/")) {
            Some(branch) => format!("+refs/heads/{branch}:refs/remotes/origin/{branch}"),
            None => "'+refs/heads/*:refs/remotes/origin/*'".into(),
        };
        error.help(match is_shallow {
            true => format!(
                "this is a shallow clone; run `git fetch --unshallow origin {refspec}`, or set `fetch-depth: 0` on actions/checkout"
            ),
            false => format!("check the name, or run `git fetch origin {refspec}`"),
        })
    };
    let commit = run_git(root, ["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
        .map_err(|_| create_error(format!("unknown revision `{revision}`")))?;
    let merge_base = run_git(root, ["merge-base", "HEAD", &read_line(commit)]);
    merge_base.map(read_line).map_err(|_| create_error(format!("`{revision}` and `HEAD` have no merge base")))
}

/// Returns git's stdout, or an error with its stderr.
fn run_git(root: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Vec<u8>, Error> {
    let mut command = create_git_command(root);
    // A partial clone fetches the blobs of the merge base on demand.
    command.env_remove("GIT_NO_LAZY_FETCH").env("GIT_OPTIONAL_LOCKS", "0").args(arguments);
    let cause = match command.output() {
        Ok(output) if output.status.success() => return Ok(output.stdout),
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Error::new(ErrorKind::Usage, format!("--since: cannot run git in {}", root.display())).help(cause))
}
