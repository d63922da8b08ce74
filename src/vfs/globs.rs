//! Path patterns, as `--include`, `--exclude`, `exclude` and `files` take them.

use globset::{GlobBuilder, GlobSet};
use std::path::Path;

/// A pattern with no `/` matches a name at any depth. One that matches a directory matches everything in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Globs(GlobSet);

impl Globs {
    /// On failure, returns the index of the invalid pattern and an error message.
    pub(crate) fn new<S: AsRef<str>>(patterns: &[S]) -> Result<Self, (usize, String)> {
        let mut set = GlobSet::builder();
        for (index, pattern) in patterns.iter().map(AsRef::as_ref).enumerate() {
            let trimmed = pattern.trim_end_matches('/');
            if trimmed.is_empty() || pattern.starts_with('!') {
                return Err((index, format!("invalid glob `{pattern}`: it cannot be empty, or negated with `!`")));
            }
            if trimmed.split('/').any(|segment| segment == "..") {
                return Err((index, format!("invalid glob `{pattern}`: one with `..` would match nothing")));
            }
            let anchored = if trimmed.contains('/') {
                trimmed.trim_start_matches("./").trim_start_matches('/').to_owned()
            } else {
                format!("**/{trimmed}")
            };
            let glob = GlobBuilder::new(&anchored).literal_separator(true).build();
            set.add(glob.map_err(|error| (index, format!("invalid glob `{pattern}`: {}", error.kind())))?);
        }
        set.build().map(Self).map_err(|error| (0, error.to_string()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn matches(&self, relative: &Path) -> bool {
        relative.ancestors().any(|path| !path.is_empty() && self.0.is_match(path))
    }

    pub(crate) fn matches_under(&self, base: &Path, path: &Path) -> bool {
        !self.is_empty() && path.strip_prefix(base).is_ok_and(|relative| self.matches(relative))
    }
}
