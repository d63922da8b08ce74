//! Parses `# hclmend:ignore ID[,ID] [reason]` and `# hclmend:ignore-file ID[,ID]`, and computes what they cover.

use super::SUPPRESSION_MARK;
use crate::syntax::token::{Token, skip_trivia};
use crate::syntax::{File, Kind, Node};
use crate::text::Span;

pub(super) const VERBS: [&str; 2] = ["ignore", "ignore-file"];

pub(super) struct Directive<'f> {
    pub(super) comment: Token,
    /// The offset of `hclmend:`.
    pub(super) start: usize,
    pub(super) verb: &'f str,
    pub(super) ids: Vec<&'f str>,
    /// From the start of the first id to the end of the last.
    pub(super) ids_span: Span,
}

pub(super) fn parse_directives(file: &File) -> impl Iterator<Item = Directive<'_>> {
    file.comments().iter().flat_map(|&comment| parse_comment(file, comment))
}

/// A directive may follow other text in the comment, after another comment marker.
pub(super) fn parse_comment(file: &File, comment: Token) -> impl Iterator<Item = Directive<'_>> {
    let text = comment.text(file.text());
    let starts = text.match_indices(SUPPRESSION_MARK).map(|(start, _)| start);
    starts.filter(|&start| text[..start].trim_end().ends_with(['#', '/', '*'])).filter_map(move |start| {
        Directive::parse(comment, comment.start() + start, text[start..].trim_end_matches("*/"))
    })
}

impl<'f> Directive<'f> {
    /// `text` starts with the mark, at the offset `start`.
    fn parse(comment: Token, start: usize, text: &'f str) -> Option<Self> {
        let get_offset = |suffix: &str| start + text.len() - suffix.len();
        let body = &text[SUPPRESSION_MARK.len()..];
        let words = body.trim_start();
        let (verb, mut rest) = words.split_at(words.find(char::is_whitespace).unwrap_or(words.len()));
        let (mut ids, mut ids_span) = (Vec::new(), Span::at(get_offset(rest.trim_start())));
        loop {
            rest = rest.trim_start();
            let (id, after) = rest.split_at(
                rest.find(|next: char| next.is_whitespace() || matches!(next, ',' | ':' | ';')).unwrap_or(rest.len()),
            );
            if !id.is_empty() {
                ids.push(id);
                ids_span.end = get_offset(after);
            }
            let Some(remaining_ids) = after.trim_start().strip_prefix(',') else { break };
            rest = remaining_ids;
        }
        // Prose such as "hclmend: keep this sorted" is not a directive.
        let is_prose = verb.is_empty() || (words.len() < body.len() && !VERBS.contains(&verb));
        (!is_prose).then_some(Self { comment, start, verb, ids, ids_span })
    }
}

/// Returns each valid directive of `root`'s file, with the span in which it suppresses findings.
pub(super) fn compute_coverage(root: Node<'_>) -> Vec<(Directive<'_>, Span)> {
    let (mut coverage, mut next_code_offset, text) = (Vec::new(), 0, root.file.text());
    for directive in parse_directives(root.file) {
        // Consecutive comments are skipped once, which keeps the time linear.
        if next_code_offset <= directive.comment.end() {
            next_code_offset = text.len() - skip_trivia(&text[directive.comment.end()..]).len();
        }
        let span = match directive.verb {
            "ignore-file" => root.span(),
            "ignore" => compute_covered_span(directive.comment, next_code_offset, root),
            _ => continue,
        };
        coverage.push((directive, span));
    }
    coverage
}

fn compute_covered_span(comment: Token, next_code_offset: usize, root: Node<'_>) -> Span {
    let (file, source) = (root.file, &root.file.source);
    if !file.starts_line(comment.start()) {
        let line = Span::new(source.line_start(comment.start()), comment.end());
        // After the last line of a multi-line value, the comment covers the whole attribute.
        let attribute = root
            .last_started_by(comment.start())
            .ancestors()
            .find(|node| node.is(Kind::Attribute))
            .filter(|attribute| line.range().contains(&attribute.end()));
        return Span::new(attribute.map_or(line.start, |attribute| attribute.start().min(line.start)), line.end);
    }
    let innermost = root.last_started_by(next_code_offset);
    let outermost = std::iter::once(innermost)
        .chain(innermost.ancestors())
        .take_while(|node| node.start() == next_code_offset && *node != root)
        .last();
    Span::new(comment.end(), outermost.map_or(next_code_offset, Node::end).max(source.line_end(next_code_offset)))
}
