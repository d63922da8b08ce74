//! Sorts sibling blocks or list elements. They move with their comments;
//! everything between them stays where it is.

use super::node::Node;
use super::token::Token;
use crate::diagnostics::NoFixReason;
use crate::text::{Span, TextEdit, splice_within};

/// A run of entries that is out of order.
pub(crate) struct Reordering<'a> {
    /// The entries from the first that moves to the last, in their present order.
    pub(crate) disturbed: Vec<Node<'a>>,
    /// The same entries, sorted.
    pub(crate) sorted: Vec<Node<'a>>,
}

impl<'a> Reordering<'a> {
    /// Sorts stably. An entry with no key does not move, and nothing moves across it or a heading.
    pub(crate) fn of<K: Ord>(entries: &[(Node<'a>, Option<K>)]) -> Option<Self> {
        let together = |above: &(Node<'a>, Option<K>), below: &(Node<'a>, Option<K>)| {
            let between = above.0.file.comments_in(Span::new(above.0.span_with_comments().end, below.0.start()));
            let is_heading = |comment: &Token| {
                above.0.file.starts_line(comment.start()) && is_banner(comment.text(above.0.file.text()))
            };
            above.1.is_some() && below.1.is_some() && !between.iter().any(is_heading)
        };
        let mut sorted: Vec<_> = Vec::new();
        for section in entries.chunk_by(together) {
            let start = sorted.len();
            sorted.extend(section);
            sorted[start..].sort_by_key(|entry: &&(Node<'a>, Option<K>)| &entry.1);
        }
        let moves = |position: &usize| sorted[*position].0 != entries[*position].0;
        let range = (0..entries.len()).find(moves)?..=(0..entries.len()).rfind(moves)?;
        Some(Self {
            disturbed: entries[range.clone()].iter().map(|entry| entry.0).collect(),
            sorted: sorted[range].iter().map(|entry| entry.0).collect(),
        })
    }

    pub(crate) fn edits(&self) -> Result<Vec<TextEdit>, NoFixReason> {
        let mut edits = Vec::new();
        for (old, new) in self.disturbed.iter().zip(&self.sorted).filter(|(old, new)| old != new) {
            let (file, location, entry) = (old.file, Extent::of(*old), Extent::of(*new));
            let text = |span: Span| &file.text()[span.range()];
            let needs_own_line = entry.body.start < new.start() && !file.starts_line(location.body.start);
            if needs_own_line || (!text(entry.trailing).is_empty() && !file.ends_line(location.trailing.end)) {
                return Err(
                    "a comment cannot move with its entry, because entries share a line; put each on its own".into()
                );
            }
            let body = if !file.starts_line(location.body.start) && !file.starts_line(entry.body.start) {
                // In `}, {` only the closing line's indentation belongs to the position.
                let closing = find_closing_indentation(*new).zip(find_closing_indentation(*old));
                let edits = Vec::from_iter(closing.map(|(own, expected)| file.edit(own, text(expected))));
                splice_within(file.text(), entry.body, &edits)
            } else if file.indentation_at(location.body.start) == file.indentation_at(entry.body.start) {
                text(entry.body).to_owned()
            } else {
                file.attach(&file.detached(entry.body), location.body.start)
            };
            let comma = text(Span::new(location.body.end, location.trailing.start));
            edits.push(
                file.edit(Span::new(location.body.start, location.trailing.end), body + comma + text(entry.trailing)),
            );
        }
        Ok(edits)
    }
}

/// The space before an entry's closing brace, if that starts its line.
fn find_closing_indentation(entry: Node<'_>) -> Option<Span> {
    let brace = entry.text().ends_with('}').then(|| entry.end() - 1)?;
    entry.file.starts_line(brace).then(|| Span::new(entry.file.source.line_start(brace), brace))
}

/// What moves with an entry. A comma between the two parts belongs to the position.
struct Extent {
    body: Span,
    trailing: Span,
}

impl Extent {
    fn of(entry: Node<'_>) -> Self {
        let (file, above) = (entry.file, entry.comments_above());
        let rules: Vec<usize> = (0..above.len()).filter(|&line| is_banner(above[line].text(file.text()))).collect();
        // A heading between two rules ends at the second; under or over a single rule, it is the whole comment.
        let own = match rules[..] {
            [] => above,
            [_] => &[],
            [.., last] => &above[last + 1..],
        };
        let start = own.first().map_or(entry.start(), |comment| comment.start());
        let comma = entry.comma_after().filter(|&comma| comma < file.source.line_end(entry.end()));
        let (end, after) =
            comma.map_or((entry.end(), entry.end()), |comma| (file.past_comments(entry.end()), comma + 1));
        let trailing_end = Some(file.past_comments(after)).filter(|&end| file.ends_line(end)).unwrap_or(after);
        Self { body: Span::new(start, end), trailing: Span::new(after, trailing_end) }
    }
}

/// Whether a line of the comment starts or ends with a rule such as `###` or `----`.
fn is_banner(comment: &str) -> bool {
    fn is_separator_line(mut characters: impl Iterator<Item = char>) -> bool {
        characters.next().is_some_and(|first| "#-=*_~/+─━═—".contains(first) && characters.take(2).eq([first; 2]))
    }
    comment.lines().map(str::trim).any(|line| {
        is_separator_line(line.chars())
            || is_separator_line(line.trim_start_matches(['#', '/', ' ', '\t']).chars())
            || is_separator_line(line.trim_end_matches("*/").trim_end().chars().rev())
    })
}
