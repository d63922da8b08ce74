//! Byte ranges and text edits.

use std::ops::Range;

use super::FileId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }
    pub(crate) fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }
    /// Returns the span of `slice`, which must be a subslice of `text`.
    pub(crate) fn of(slice: &str, text: &str) -> Self {
        let range = text.substr_range(slice).expect("the slice is part of the text");
        Self::new(range.start, range.end)
    }
    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }
    pub(crate) fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TextEdit {
    pub(crate) file: FileId,
    pub(crate) span: Span,
    pub(crate) text: String,
}

/// Returns the `window` of `text` with `edits` applied. `edits` must be sorted and disjoint.
pub(crate) fn splice_within<'e>(text: &str, window: Span, edits: impl IntoIterator<Item = &'e TextEdit>) -> String {
    let mut spliced = String::with_capacity(window.end - window.start);
    let mut copied_to = window.start;
    for edit in edits {
        spliced.push_str(&text[copied_to..edit.span.start]);
        spliced.push_str(&edit.text);
        copied_to = edit.span.end;
    }
    spliced.push_str(&text[copied_to..window.end]);
    spliced
}

pub(crate) fn splice<'e>(text: &str, edits: impl IntoIterator<Item = &'e TextEdit>) -> String {
    splice_within(text, Span::new(0, text.len()), edits)
}

/// Maps offsets in a text to offsets in the result of editing it.
#[derive(Default)]
pub(crate) struct OffsetMap {
    /// For each edit, its end and the total growth of the text up to that end.
    growth: Vec<(usize, isize)>,
}

impl OffsetMap {
    /// `edits` must be sorted and disjoint.
    pub(crate) fn new(edits: &[TextEdit]) -> Self {
        let growth = edits.iter().scan(0, |total, edit| {
            *total += edit.text.len() as isize - edit.span.range().len() as isize;
            Some((edit.span.end, *total))
        });
        Self { growth: growth.collect() }
    }

    pub(crate) fn map_span(&self, span: Span) -> Span {
        let map = |offset: usize| {
            let earlier = &self.growth[..self.growth.partition_point(|(end, _)| *end <= offset)];
            offset.saturating_add_signed(earlier.last().map_or(0, |(_, growth)| *growth))
        };
        Span::new(map(span.start), map(span.end))
    }
}
