//! One atomic change: text edits in any file, created files and deleted files.

use crate::syntax::File;
use crate::syntax::layout::Conventions;
use crate::text::{FileId, TextEdit};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SourceChange {
    edits: Vec<TextEdit>,
    created_files: Vec<(FileId, String)>,
    deleted_files: Vec<FileId>,
}

impl SourceChange {
    /// Insertions at one offset are applied in the order in which they were added.
    pub(crate) fn add_edit(&mut self, edit: TextEdit) {
        self.edits.push(edit);
    }

    /// Creates `file` from the detached `code`, with the indentation, line ending and layout of `style`.
    pub(crate) fn create_file(&mut self, file: FileId, code: &str, style: &File) {
        self.created_files.push((file, Conventions::of(style).restore(style.attach_as_file(code), |_| {})));
    }

    pub(crate) fn delete_file(&mut self, file: FileId) {
        self.deleted_files.push(file);
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.edits.extend(other.edits);
        self.created_files.extend(other.created_files);
        self.deleted_files.extend(other.deleted_files);
    }

    /// Sorts the edits by file and offset, drops repeated replacements and joins overlapping deletions.
    pub(crate) fn normalize(&mut self) {
        self.edits.sort_by(|left, right| (&left.file, left.span).cmp(&(&right.file, right.span)));
        self.edits.dedup_by(|next, kept| {
            // Two removals may both include the blank line between them.
            let is_redundant = next.file == kept.file
                && next.span.start < kept.span.end
                && next.text == kept.text
                && (next.text.is_empty() || next.span == kept.span);
            if is_redundant {
                kept.span.end = kept.span.end.max(next.span.end);
            }
            is_redundant
        });
    }

    pub(crate) fn edits(&self) -> &[TextEdit] {
        &self.edits
    }

    /// Returns the edits of each file. The change must be normalized.
    pub(crate) fn edits_by_file(&self) -> impl Iterator<Item = (&FileId, &[TextEdit])> {
        self.edits.chunk_by(|left, right| left.file == right.file).map(|edits| (&edits[0].file, edits))
    }

    pub(crate) fn created_files(&self) -> &[(FileId, String)] {
        &self.created_files
    }

    pub(crate) fn deleted_files(&self) -> &[FileId] {
        &self.deleted_files
    }

    /// Returns each file that is edited, created or deleted.
    pub(crate) fn files(&self) -> impl Iterator<Item = &FileId> {
        let created = self.created_files.iter().map(|(file, _)| file);
        self.edits_by_file().map(|(file, _)| file).chain(created).chain(&self.deleted_files)
    }
}

impl Extend<TextEdit> for SourceChange {
    fn extend<I: IntoIterator<Item = TextEdit>>(&mut self, edits: I) {
        self.edits.extend(edits);
    }
}

impl FromIterator<TextEdit> for SourceChange {
    fn from_iter<I: IntoIterator<Item = TextEdit>>(edits: I) -> Self {
        Self { edits: edits.into_iter().collect(), ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Span, splice};

    fn apply_edits(text: &str, edits: &[(usize, usize, &str)]) -> String {
        let create_edit = |&(start, end, text): &(usize, usize, &str)| TextEdit {
            file: FileId::default(),
            span: Span::new(start, end),
            text: text.into(),
        };
        let mut change: SourceChange = edits.iter().map(create_edit).collect();
        change.normalize();
        splice(text, change.edits())
    }

    #[test]
    fn insertions_at_one_offset_keep_their_order() {
        assert_eq!(apply_edits("ab", &[(1, 1, "z"), (0, 1, "A"), (1, 1, "y"), (1, 1, "y")]), "Azyyb");
    }

    #[test]
    fn overlapping_deletions_and_repeated_replacements_merge() {
        assert_eq!(apply_edits("abcdef", &[(1, 3, ""), (0, 2, ""), (4, 5, "E"), (4, 5, "E")]), "dEf");
    }
}
