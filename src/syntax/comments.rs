//! Which comments belong to which code.

use super::file::File;
use super::node::Node;
use super::token::Token;
use crate::text::Span;

impl File {
    pub(crate) fn comments_in(&self, span: Span) -> &[Token] {
        if !self.text()[span.range()].contains(['#', '/']) {
            return &[];
        }
        let comments = self.comments();
        let from = &comments[comments.partition_point(|comment| comment.start() < span.start)..];
        &from[..from.partition_point(|comment| comment.start() < span.end)]
    }

    /// Whether only indentation comes before `offset` on its line.
    pub(crate) fn starts_line(&self, offset: usize) -> bool {
        self.text()[self.source.line_start(offset)..offset].trim_start().is_empty()
    }

    /// The end of the comments that follow `offset` on its line; `offset` when there are none.
    pub(crate) fn past_comments(&self, mut offset: usize) -> usize {
        loop {
            let next = self.text().len() - self.text()[offset..].trim_start_matches([' ', '\t']).len();
            let may_be_comment = self.text()[next..].starts_with(['#', '/']);
            match may_be_comment.then(|| self.comments_in(Span::new(next, next + 1))) {
                Some([comment]) => offset = comment.end(),
                _ => return offset,
            }
        }
    }

    /// Whether only white space comes after `offset` on its line.
    pub(crate) fn ends_line(&self, offset: usize) -> bool {
        self.text()[offset..self.source.line_end(offset)].trim_start().is_empty()
    }
}

impl<'a> Node<'a> {
    /// The comments on lines of their own directly above this node.
    pub(crate) fn comments_above(self) -> &'a [Token] {
        let (file, comments) = (self.file, self.file.comments());
        let end = comments.partition_point(|comment| comment.start() < self.start());
        let (mut first, mut below) = (end, self.start());
        while first > 0 {
            let comment = comments[first - 1];
            let gap = &file.text()[comment.end()..below];
            if !gap.trim_start().is_empty() || gap.matches('\n').count() > 1 || !file.starts_line(comment.start()) {
                break;
            }
            (first, below) = (first - 1, comment.start());
        }
        &comments[first..end]
    }

    /// This node with the comments directly above it and after it on its line.
    pub(crate) fn span_with_comments(self) -> Span {
        let start = self.comments_above().first().map_or(self.start(), |comment| comment.start());
        Span::new(start, self.file.past_comments(self.end()))
    }

    /// The comments after this node on its line, with the space before them.
    pub(crate) fn trailing_comment(self) -> &'a str {
        &self.file.text()[self.end()..self.file.past_comments(self.end())]
    }
}
