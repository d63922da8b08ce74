//! Allocates names that are not declared, and selects declarations by glob.

use crate::diagnostics::{Error, ErrorKind};
use foldhash::HashMap;

/// The names that one refactoring has given out in one namespace.
#[derive(Default)]
pub(super) struct NameAllocator {
    /// For each name, the next numeric suffix to try.
    next_suffixes: HashMap<String, usize>,
}

impl NameAllocator {
    /// Returns the first of `candidates` that is available, or else the last one with a numeric suffix.
    pub(super) fn allocate(&mut self, candidates: &[String], is_declared: impl Fn(&str) -> bool) -> String {
        let mut name =
            candidates.iter().find(|name| !self.next_suffixes.contains_key(*name) && !is_declared(name)).cloned();
        let base = &candidates[candidates.len() - 1];
        while name.is_none() {
            let suffix = self.next_suffixes.entry(base.clone()).or_insert(2);
            let numbered = format!("{base}_{suffix}");
            *suffix += 1;
            name = Some(numbered).filter(|name| !self.next_suffixes.contains_key(name) && !is_declared(name));
        }
        let name = name.unwrap_or_default();
        self.next_suffixes.insert(name.clone(), 2);
        name
    }
}

/// Returns the `items` whose name matches one of the globs in `patterns`, in their order.
/// Fails if a pattern matches none.
pub(super) fn select_by_glob<T>(items: Vec<(String, T)>, patterns: &[String]) -> Result<Vec<(String, T)>, Error> {
    let mut builder = globset::GlobSet::builder();
    for pattern in patterns {
        let glob = globset::Glob::new(pattern.trim_prefix("resource."));
        builder.add(
            glob.map_err(|error| Error::new(ErrorKind::Usage, format!("invalid glob `{pattern}`: {}", error.kind())))?,
        );
    }
    let globs = builder.build().map_err(|error| Error::new(ErrorKind::Usage, error.to_string()))?;
    let mut has_matched = vec![false; patterns.len()];
    let (selected, others): (Vec<_>, Vec<_>) = items
        .into_iter()
        .partition(|(name, _)| globs.matches(name).into_iter().map(|index| has_matched[index] = true).count() > 0);
    match has_matched.iter().position(|has_matched| !has_matched).map(|index| &patterns[index]) {
        Some(pattern) => Err(Error::new(
            ErrorKind::Refused,
            format!("nothing that this command can move matches `{pattern}` in this module"),
        )
        .with_suggestion(pattern, others.iter().map(|(name, _)| name.as_str()))),
        None => Ok(selected),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn candidates_are_tried_in_order_and_then_numbered() {
        let mut names = NameAllocator::default();
        let candidates = ["id".to_owned(), "vpc_id".to_owned()];
        let allocated: Vec<String> = (0..4).map(|_| names.allocate(&candidates, |name| name == "vpc_id_2")).collect();
        assert_eq!(allocated, ["id", "vpc_id", "vpc_id_3", "vpc_id_4"]);
    }
}
