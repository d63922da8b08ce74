//! Writes the suppression comment for one finding, for `check --add-ignores`.

use super::SUPPRESSION_MARK;
use super::directive::parse_comment;
use crate::syntax::token::Token;
use crate::syntax::{File, Kind, Node};
use crate::text::{Span, TextEdit};

/// Returns the edit that suppresses `id` at `offset`: at the end of that line if possible, or else on a line above.
pub(super) fn create_edit(root: Node<'_>, offset: usize, id: &str) -> Option<TextEdit> {
    let file = root.file;
    let line_end = file.source.line_end(offset);
    let code_end = file.text()[..line_end].trim_end().len();
    let last_comment = find_comment_before(file, line_end);
    if is_in_template(root, line_end) || last_comment.is_some_and(|comment| comment.end() > line_end) {
        return insert_line_above(root, offset, id);
    }
    let trailing_comment = last_comment.filter(|comment| comment.start() > offset && comment.end() >= code_end);
    let mut directives = trailing_comment.into_iter().flat_map(|comment| parse_comment(file, comment));
    Some(match directives.find(|directive| directive.verb == "ignore" && !directive.ids.is_empty()) {
        Some(directive) => file.edit(Span::at(directive.ids_span.end), format!(",{id}")),
        None => file.edit(Span::at(code_end), format!(" # {SUPPRESSION_MARK}ignore {id}")),
    })
}

fn insert_line_above(root: Node<'_>, offset: usize, id: &str) -> Option<TextEdit> {
    let (file, source) = (root.file, &root.file.source);
    let innermost = root.last_started_by(offset);
    let node = std::iter::once(innermost).chain(innermost.ancestors()).find(|node| {
        *node != root
            && node.end() > offset
            && file.starts_line(node.start())
            && !is_in_template(root, source.line_start(node.start()))
    })?;
    // Another tool's annotation applies to the next line, so the new line goes above adjacent comments.
    let mut line_start = source.line_start(node.start());
    while let Some(comment) = find_comment_before(file, line_start)
        && source.next_line(comment.end()) == line_start
        && file.starts_line(comment.start())
        && file.text()[comment.end()..line_start].trim().is_empty()
    {
        line_start = source.line_start(comment.start());
    }
    let (indentation, newline) = (file.indentation_at(node.start()), file.newline_at(line_start));
    Some(file.edit(Span::at(line_start), format!("{indentation}# {SUPPRESSION_MARK}ignore {id}{newline}")))
}

/// Returns the last comment that starts before `offset`.
fn find_comment_before(file: &File, offset: usize) -> Option<Token> {
    let comments = file.comments();
    comments[..comments.partition_point(|comment| comment.start() < offset)].last().copied()
}

/// Whether text inserted at `offset` would be part of a quoted template or a heredoc, or follow a heredoc's delimiter.
fn is_in_template(root: Node<'_>, offset: usize) -> bool {
    let innermost = root.last_started_by(offset.saturating_sub(1));
    std::iter::once(innermost).chain(innermost.ancestors()).any(|node| match node.kind() {
        Kind::Template | Kind::String => offset < node.end(),
        Kind::Heredoc => offset <= root.file.source.line_end(node.end()),
        _ => false,
    })
}
