//! A file's text, and the conversion of byte offsets to lines and columns.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

pub(crate) const BOM: &str = "\u{feff}";

const CHUNK_BYTES: usize = 512;

#[derive(Debug)]
pub(crate) struct Source {
    /// The path as it is shown to the user.
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    /// Whether `text` was translated from the file, so that its spans do not refer to the file on disk.
    is_translated: bool,
    line_starts: OnceLock<Vec<usize>>,
    /// The number of characters before each multiple of [`CHUNK_BYTES`], for columns on a long line.
    character_counts: OnceLock<Vec<usize>>,
}

/// Both count from 1; the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Source {
    pub(crate) fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        Self::create(path.into(), text.into(), false)
    }

    pub(crate) fn from_translation(path: impl Into<PathBuf>, text: String) -> Arc<Self> {
        Self::create(path.into(), text, true)
    }

    fn create(path: PathBuf, text: String, is_translated: bool) -> Arc<Self> {
        Arc::new(Self { path, text, is_translated, line_starts: OnceLock::new(), character_counts: OnceLock::new() })
    }

    pub(crate) fn is_translated(&self) -> bool {
        self.is_translated
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let first = if self.text.starts_with(BOM) { BOM.len() } else { 0 };
            let later = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|newline| newline + 1);
            std::iter::once(first).chain(later).collect()
        })
    }

    pub(crate) fn line_index(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset).saturating_sub(1)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let start = self.line_start(offset).min(offset);
        let character_count = if offset - start <= CHUNK_BYTES {
            self.text[start..offset].chars().count()
        } else {
            self.count_characters_before(offset) - self.count_characters_before(start)
        };
        Position { line: self.line_index(offset) + 1, column: character_count + 1 }
    }

    fn count_characters_before(&self, offset: usize) -> usize {
        let count_in =
            |start: usize, end: usize| (start..end).filter(|&index| self.text.is_char_boundary(index)).count();
        let counts = self.character_counts.get_or_init(|| {
            let ends = (CHUNK_BYTES..=self.text.len()).step_by(CHUNK_BYTES);
            let totals = ends.scan(0, |total, end| {
                *total += count_in(end - CHUNK_BYTES, end);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        counts[offset / CHUNK_BYTES] + count_in(offset - offset % CHUNK_BYTES, offset)
    }

    /// The start of the line that holds `offset`, after a byte order mark.
    pub(crate) fn line_start(&self, offset: usize) -> usize {
        self.line_starts()[self.line_index(offset)]
    }

    /// The start of the line after the one that holds `offset`, or the end of the text.
    pub(crate) fn next_line(&self, offset: usize) -> usize {
        self.line_starts().get(self.line_index(offset) + 1).copied().unwrap_or(self.text.len())
    }

    /// The end of the line that holds `offset`, before its line ending.
    pub(crate) fn line_end(&self, offset: usize) -> usize {
        let through = &self.text[..self.next_line(offset)];
        let end = through[offset..].strip_suffix('\n').map(|line| line.trim_suffix('\r'));
        end.map_or(through.len(), |line| offset + line.len())
    }
}

#[cfg(test)]
mod tests {
    use super::Source;

    #[test]
    fn columns_on_a_long_line_count_characters() {
        let line = "aé日😀".repeat(300);
        let source = Source::new("main.tf", format!("é\n{line}"));
        for (index, (offset, _)) in line.char_indices().enumerate() {
            assert_eq!(source.position("é\n".len() + offset).column, index + 1);
        }
    }
}
