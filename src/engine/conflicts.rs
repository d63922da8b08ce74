//! Which fixes can be applied in one iteration.

use crate::change::SourceChange;
use crate::text::{FileId, TextEdit};
use foldhash::{HashMap, HashSet};
use std::collections::BTreeMap;

/// The parts of files that the fixes chosen so far change.
#[derive(Default)]
pub(super) struct Claims<'c>(HashMap<&'c FileId, FileClaims<'c>>);

#[derive(Default)]
struct FileClaims<'c> {
    is_created_or_deleted: bool,
    /// The end of each replaced range, by its start.
    ranges: BTreeMap<usize, usize>,
    /// The keys of the lines that are inserted at each offset.
    insertions: BTreeMap<usize, HashSet<&'c str>>,
}

/// Returns what `edit` defines, if it only inserts whole lines or a list element. Insertions at one offset merge unless
/// their keys are equal, because two `lifecycle` blocks, or two attributes of one name, are invalid.
fn get_insertion_key(edit: &TextEdit) -> Option<&str> {
    let text = &edit.text;
    if !edit.span.range().is_empty()
        || !(text.starts_with(['\r', '\n']) || text.starts_with(", ") || text.ends_with('\n'))
    {
        return None;
    }
    let code = crate::syntax::token::skip_trivia(text);
    Some(match code.split(['=', '{']).next()?.trim() {
        "moved" | "import" | "removed" => text,
        // Two `locals` blocks conflict if their first locals have one name.
        "locals" => crate::syntax::token::skip_trivia(code.split_once(['=', '{'])?.1).split('=').next()?.trim(),
        header => header,
    })
}

impl<'c> Claims<'c> {
    pub(super) fn conflicts_with(&self, change: &SourceChange) -> bool {
        let mut whole_files = change.created_files().iter().map(|(file, _)| file).chain(change.deleted_files());
        whole_files.any(|file| self.0.contains_key(file))
            || change.edits_by_file().any(|(file, edits)| {
                self.0.get(file).is_some_and(|claims| edits.iter().any(|edit| claims.conflicts_with(edit)))
            })
    }

    pub(super) fn add(&mut self, change: &'c SourceChange) {
        for file in change.created_files().iter().map(|(file, _)| file).chain(change.deleted_files()) {
            self.0.entry(file).or_default().is_created_or_deleted = true;
        }
        for edit in change.edits() {
            let claims = self.0.entry(&edit.file).or_default();
            match get_insertion_key(edit) {
                Some(key) => _ = claims.insertions.entry(edit.span.start).or_default().insert(key),
                None => _ = claims.ranges.insert(edit.span.start, edit.span.end),
            }
        }
    }
}

impl FileClaims<'_> {
    fn conflicts_with(&self, edit: &TextEdit) -> bool {
        let mut insertions = self.insertions.range(edit.span.start..=edit.span.end);
        self.is_created_or_deleted
            || self.ranges.range(..=edit.span.end).next_back().is_some_and(|(_, end)| *end >= edit.span.start)
            || insertions.any(|(_, keys)| get_insertion_key(edit).is_none_or(|key| keys.contains(key)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Span;

    fn has_conflict(first: (usize, usize, &str), second: (usize, usize, &str)) -> bool {
        let [first, second] = [first, second].map(|(start, end, text)| {
            SourceChange::from_iter([TextEdit {
                file: FileId::default(),
                span: Span::new(start, end),
                text: text.into(),
            }])
        });
        let mut claims = Claims::default();
        claims.add(&first);
        claims.conflicts_with(&second)
    }

    #[test]
    fn insertions_merge_unless_they_define_one_name() {
        assert!(!has_conflict((5, 5, "\na = 1"), (5, 5, "\nb = 1")));
        assert!(!has_conflict((5, 5, "\nmoved {\na\n}"), (5, 5, "\nmoved {\nb\n}")));
        assert!(has_conflict((5, 5, "\nlifecycle {\na\n}"), (5, 5, "\n# note\nlifecycle {\nb\n}")));
        assert!(has_conflict((5, 5, "\nlocals {\na = 1\n}"), (5, 5, "\nlocals {\n# note\na = 1\n}")));
        assert!(!has_conflict((5, 5, "\nlocals {\na = 1\n}"), (5, 5, "\nlocals {\nb = 1\n}")));
        assert!(has_conflict((5, 5, "a"), (5, 5, "b")));
    }

    #[test]
    fn adjacent_edits_conflict() {
        assert!(has_conflict((0, 5, "x"), (5, 5, "\na = 1")));
        assert!(has_conflict((5, 5, "\na = 1"), (0, 5, "x")));
        assert!(!has_conflict((0, 4, "x"), (5, 6, "y")));
    }
}
