//! Restores the layout of `terraform fmt` after an edit, in code that had it: the indentation, the spaces between
//! tokens, and the columns of `=` and of trailing comments.

use super::file::File;
use super::spacing::Spacing;
use super::token::{Token, TokenKind, tokens};
use crate::text::{BOM, FileId, Span, TextEdit, splice, splice_within};
use unicode_segmentation::UnicodeSegmentation;

/// The conventions that a file or a section follows throughout. Only those are restored after an edit.
#[derive(Clone, Debug)]
pub(crate) struct Conventions {
    indent_unit: Option<String>,
    is_spaced: bool,
    is_aligned: bool,
}

/// A span of edited text, with the conventions that it had before the edit.
type Region = (Span, Conventions);

impl Conventions {
    pub(crate) fn of(file: &File) -> Self {
        Self::detect(file.text(), file.indent_unit())
    }

    fn detect(text: &str, unit: &str) -> Self {
        let (lines, spaces) = scan_lines(text);
        let is_aligned = align_columns(text, &lines).is_empty();
        let is_indented = is_aligned && indent_lines(text, &lines, unit).is_empty();
        Self {
            is_aligned,
            is_spaced: is_indented && spaces.is_empty(),
            indent_unit: is_indented.then(|| unit.to_owned()),
        }
    }

    /// Returns `text` with the conventions restored. `observe` receives each round of edits.
    pub(crate) fn restore(&self, text: String, observe: impl FnMut(&[TextEdit])) -> String {
        restore_regions(vec![(Span::new(0, text.len()), self.clone())], text, observe)
    }

    /// Returns the text of `file` after `edits`, with its layout restored. `self` holds the conventions of the whole
    /// file; if it lacks any, each edited top-level block keeps its own. `observe` receives each round of layout edits.
    pub(crate) fn apply_edits(&self, file: &File, edits: &[TextEdit], observe: impl FnMut(&[TextEdit])) -> String {
        let text = splice(file.text(), edits);
        if self.is_spaced {
            self.restore(text, observe)
        } else {
            restore_regions(find_edited_regions(file, edits), text, observe)
        }
    }

    /// Returns false if each of `edits` is within one line, with no `=` or comment after it.
    pub(crate) fn may_be_disturbed(file: &File, edits: &[TextEdit]) -> bool {
        edits.iter().any(|edit| {
            let after = &file.text()[edit.span.end..];
            let moves_column =
                after.bytes().take(400).take_while(|byte| *byte != b'\n').any(|byte| b"=#/".contains(&byte));
            moves_column || edit.text.contains('\n') || file.text()[edit.span.range()].contains('\n')
        })
    }

    /// Returns one fix's `edits` to `file` with the realignment that they cause, for tools that apply them.
    pub(crate) fn complete(&self, file: &File, edits: &[TextEdit]) -> Vec<TextEdit> {
        /// Each fix formats its whole block again, so larger blocks would take quadratic time.
        const MAX_WINDOW_BYTES: usize = 16 * 1024;
        let (Some(first), Some(last), Ok(root)) = (edits.first(), edits.last(), file.root()) else {
            return edits.to_vec();
        };
        let [from, to] = [first.span.start, last.span.end].map(|offset| root.last_started_by(offset).top_level());
        let window = Span::new(
            file.source.line_start(from.start()).min(first.span.start),
            file.source.next_line(to.end()).max(last.span.end),
        );
        if window.range().len() > MAX_WINDOW_BYTES {
            return edits.to_vec();
        }
        let spliced = splice_within(file.text(), window, edits);
        let conventions =
            if self.is_spaced { self.clone() } else { Self::detect(&file.text()[window.range()], file.indent_unit()) };
        let restored = conventions.restore(spliced.clone(), |_| {});
        if restored == spliced { edits.to_vec() } else { vec![compute_minimal_edit(file, window, &restored)] }
    }
}

/// Returns the offsets at which the sections of `text` start, and then its length. A section is a multi-line top-level
/// block or a run of top-level lines, with the blank lines after it.
fn find_section_boundaries(text: &str) -> Vec<usize> {
    let (mut boundaries, mut depth) = (vec![0], 0);
    for [above, line] in scan_lines(text).0.array_windows() {
        depth += above.opens;
        if depth == 0 && line.first_token.is_some() && (above.first_token.is_none() || above.opens < 0) {
            boundaries.push(line.start);
        }
    }
    boundaries.push(text.len());
    boundaries
}

/// Returns the sections of `file` that `edits` change, as spans of the edited text.
fn find_edited_regions(file: &File, edits: &[TextEdit]) -> Vec<Region> {
    let boundaries = find_section_boundaries(file.text());
    let find_section = |offset: usize| {
        let next = boundaries.partition_point(|&boundary| boundary <= offset).min(boundaries.len() - 1);
        Span::new(boundaries[next - 1], boundaries[next])
    };
    let (mut regions, mut growth, mut edits) = (Vec::new(), 0, edits.iter().peekable());
    while let Some(first) = edits.peek() {
        let mut old = find_section(first.span.start);
        let start = old.start.saturating_add_signed(growth);
        while let Some(edit) = edits.next_if(|edit| find_section(edit.span.start).start < old.end.max(1)) {
            old.end = old.end.max(find_section(edit.span.end.saturating_sub(1)).end);
            growth += measure_growth(edit);
        }
        let conventions = Conventions::detect(&file.text()[old.range()], file.indent_unit());
        regions.push((Span::new(start, old.end.saturating_add_signed(growth)), conventions));
    }
    regions
}

fn measure_growth(edit: &TextEdit) -> isize {
    edit.text.len() as isize - edit.span.range().len() as isize
}

/// Restores the spaces and the indentation in `regions` of `text`, and then the columns.
fn restore_regions(regions: Vec<Region>, mut text: String, mut observe: impl FnMut(&[TextEdit])) -> String {
    let offset_by = |start: usize| {
        move |edit: TextEdit| TextEdit { span: Span::new(start + edit.span.start, start + edit.span.end), ..edit }
    };
    let (mut gaps, mut columns, mut growth) = (Vec::new(), Vec::new(), 0);
    for (span, conventions) in regions.iter().filter(|(_, conventions)| conventions.is_aligned) {
        let code = &text[span.range()];
        let (lines, spaces) = scan_lines(code);
        let mut own_gaps = if conventions.is_spaced { spaces } else { Vec::new() };
        own_gaps.extend(conventions.indent_unit.iter().flat_map(|unit| indent_lines(code, &lines, unit)));
        own_gaps.sort();
        let own_columns = if own_gaps.is_empty() {
            align_columns(code, &lines)
        } else {
            let code = splice(code, &own_gaps);
            align_columns(&code, &scan_lines(&code).0)
        };
        columns.extend(own_columns.into_iter().map(offset_by(span.start.saturating_add_signed(growth))));
        growth += own_gaps.iter().map(measure_growth).sum::<isize>();
        gaps.extend(own_gaps.into_iter().map(offset_by(span.start)));
    }
    for edits in [gaps, columns].iter().filter(|edits| !edits.is_empty()) {
        observe(edits);
        text = splice(&text, edits);
    }
    text
}

/// Returns the smallest single edit that turns `window` of `file` into `new`.
fn compute_minimal_edit(file: &File, window: Span, new: &str) -> TextEdit {
    fn measure_common_prefix(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(old, _)| old.len_utf8()).sum()
    }
    let old = &file.text()[window.range()];
    let head = measure_common_prefix(old.chars(), new.chars());
    let tail = measure_common_prefix(old[head..].chars().rev(), new[head..].chars().rev());
    file.edit(Span::new(window.start + head, window.end - tail), &new[head..new.len() - tail])
}

/// A line of code. A heredoc or a block comment does not end one.
#[derive(Default)]
struct Line {
    start: usize,
    first_token: Option<usize>,
    /// How many more brackets the line opens than it closes, up to a heredoc.
    opens: i32,
    /// The space before the first `=`.
    equals: Option<Span>,
    opens_after_equals: i32,
    /// The space before a trailing comment.
    comment: Option<Span>,
}

/// Returns the lines of `text`, and the edits that correct the spaces between tokens.
fn scan_lines(text: &str) -> (Vec<Line>, Vec<TextEdit>) {
    let (mut lines, mut spaces, mut spacing) = (Vec::with_capacity(text.len() / 24), Vec::new(), Spacing::new());
    let mut line = Line { start: if text.starts_with(BOM) { BOM.len() } else { 0 }, ..Line::default() };
    let (mut previous, mut past_heredoc) = (None::<Token>, false);
    for token in tokens(text) {
        let space = previous.map(|previous| Span::new(previous.end(), token.start()));
        let expected = usize::from(spacing.wants_space_before(token, text));
        let is_trailing = token.kind == TokenKind::LineComment || (token.is_comment() && token.end() == text.len());
        let is_column = is_trailing || (token.kind == TokenKind::Equals && line.equals.is_none());
        // Spaces after a heredoc's delimiter are part of it.
        let is_kept = is_column || previous.is_some_and(|previous| previous.kind == TokenKind::HeredocClose);
        if let Some(space) = space.filter(|space| !is_kept && space.range().len() != expected) {
            spaces.extend(respace(text, space, " ", expected));
        }
        match token.kind {
            TokenKind::Newline => {
                let ended = std::mem::replace(&mut line, Line { start: token.end(), ..Line::default() });
                // Consecutive blank lines are equivalent to one.
                if ended.first_token.is_some() || lines.last().is_some_and(|above: &Line| above.first_token.is_some()) {
                    lines.push(ended);
                }
                (previous, past_heredoc) = (None, false);
                continue;
            }
            TokenKind::Equals if line.equals.is_none() => (line.equals, line.opens_after_equals) = (space, 0),
            _ if is_trailing => line.comment = space,
            TokenKind::HeredocOpen => past_heredoc = true,
            _ => {}
        }
        line.first_token.get_or_insert(token.start());
        line.opens += if past_heredoc { 0 } else { token.bracket_change() };
        line.opens_after_equals += token.bracket_change();
        previous = Some(token);
    }
    lines.push(line);
    (lines, spaces)
}

fn respace(text: &str, space: Span, unit: &str, count: usize) -> Option<TextEdit> {
    let current = &text[space.range()];
    let is_correct = current.len() == unit.len() * count && current.trim_start_matches(unit).is_empty();
    (!is_correct).then(|| TextEdit { file: FileId::default(), span: space, text: unit.repeat(count) })
}

/// A line that opens brackets indents those after it by one level, however many it opens.
fn indent_lines(text: &str, lines: &[Line], unit: &str) -> Vec<TextEdit> {
    let (mut edits, mut levels) = (Vec::new(), Vec::<i32>::new());
    for line in lines {
        let mut to_close = -line.opens;
        while to_close > 0
            && let Some(open) = levels.pop()
        {
            if open > to_close {
                levels.push(open - to_close);
            }
            to_close -= open;
        }
        edits
            .extend(line.first_token.and_then(|first| respace(text, Span::new(line.start, first), unit, levels.len())));
        if line.opens > 0 {
            levels.push(line.opens);
        }
    }
    edits
}

/// Adjacent lines share a column for `=`, unless the value continues on the next line, and one for comments.
fn align_columns(text: &str, lines: &[Line]) -> Vec<TextEdit> {
    let width = |line: &Line, end: usize| {
        let cell = &text[line.start..end];
        if cell.is_ascii() { cell.len() } else { cell.graphemes(true).count() }
    };
    let mut edits = Vec::new();
    let mut growth = vec![0isize; lines.len()];
    let shares_equals = |line: &Line| line.equals.is_some() && line.opens_after_equals == 0;
    let mut position = 0;
    for run in lines.chunk_by(|above, below| shares_equals(above) && shares_equals(below)) {
        let column = run.iter().filter_map(|line| Some(width(line, line.equals?.start))).max().unwrap_or(0);
        for line in run {
            if let Some(space) = line.equals {
                let expected = column + 1 - width(line, space.start);
                growth[position] = expected as isize - space.range().len() as isize;
                edits.extend(respace(text, space, " ", expected));
            }
            position += 1;
        }
    }
    let commented: Vec<_> = lines
        .iter()
        .zip(growth)
        .map(|(line, growth)| line.comment.map(|space| (space, width(line, space.start).saturating_add_signed(growth))))
        .collect();
    for run in commented.split(Option::is_none) {
        let column = run.iter().flatten().map(|(_, width)| *width).max().unwrap_or(0);
        edits.extend(run.iter().flatten().filter_map(|(space, width)| respace(text, *space, " ", column + 1 - width)));
    }
    edits.sort();
    edits
}
