//! Converts code between indentation levels and line endings.
//!
//! New code is written *detached*: with `\n` between lines and one leading tab for each level below
//! its first line. [`File::attach`] gives it a file's own style. Heredocs and block comments are
//! content, so their lines are never touched.

use super::file::File;
use super::node::{Kind, Node};
use super::token::{TokenKind, tokens};
use crate::text::Span;

/// Detached `code`, one level deeper from its second line on.
pub(crate) fn nested(code: &str) -> String {
    reindent(code, "\n", |indentation| format!("\t{indentation}"))
}

pub(super) fn reindent(code: &str, newline: &str, indent: impl Fn(&str) -> String) -> String {
    if !code.contains('\n') {
        return code.to_owned();
    }
    let (mut moved, mut copied_to) = (String::with_capacity(code.len() + 16), 0);
    for line_break in tokens(code).filter(|token| token.kind == TokenKind::Newline) {
        let line = &code[line_break.end()..];
        let indentation = leading_space(line);
        moved.push_str(&code[copied_to..line_break.start()]);
        moved.push_str(newline);
        if !line[indentation.len()..].starts_with(['\r', '\n']) {
            moved.push_str(&indent(indentation));
        }
        copied_to = line_break.end() + indentation.len();
    }
    moved + &code[copied_to..]
}

pub(super) fn leading_space(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

impl File {
    /// The indentation of the line that holds `offset`.
    pub(crate) fn indentation_at(&self, offset: usize) -> &str {
        leading_space(&self.text()[self.source.line_start(offset)..])
    }

    /// The ending of the line that holds `offset`, or of the one before an unterminated last line.
    pub(crate) fn newline_at(&self, offset: usize) -> &'static str {
        let through = &self.text()[..self.source.next_line(offset)];
        let ended = &through[..through.rfind('\n').unwrap_or(0)];
        if ended.ends_with('\r') { "\r\n" } else { "\n" }
    }

    /// One level of indentation, as the first indented line of a block has it.
    pub(crate) fn indent_unit(&self) -> &str {
        self.indent_unit.get_or_init(|| {
            let blocks = self.root().into_iter().flat_map(|root| root.children()).filter(|node| node.is(Kind::Block));
            // A line that starts inside a comment says nothing about indentation.
            let indentation =
                |node: Node<'_>| self.starts_line(node.start()).then(|| self.indentation_at(node.start()));
            let mut steps = blocks.filter_map(|block| {
                let inner = block.structures().find_map(indentation)?;
                inner.strip_prefix(indentation(block)?).filter(|step| !step.is_empty())
            });
            steps.next().unwrap_or("  ").to_owned()
        })
    }

    /// Detached `code`, laid out to continue the line that holds `offset`.
    pub(crate) fn attach(&self, code: &str, offset: usize) -> String {
        if !code.contains('\n') {
            return code.to_owned();
        }
        let base = self.indentation_at(offset);
        reindent(code, self.newline_at(offset), |levels| format!("{base}{}", levels.replace('\t', self.indent_unit())))
    }

    /// Returns detached `code` as the text of a new file with this file's indentation and line ending.
    pub(crate) fn attach_as_file(&self, code: &str) -> String {
        reindent(code, self.newline_at(0), |levels| levels.replace('\t', self.indent_unit()))
    }

    /// Detaches `code`, which starts on the line that holds `offset`.
    pub(crate) fn detach(&self, code: &str, offset: usize) -> String {
        reindent(code, "\n", |indentation| {
            let base = self.indentation_at(offset);
            let shared = indentation.bytes().zip(base.bytes()).take_while(|(own, base)| own == base).count();
            indentation[shared..].replace(self.indent_unit(), "\t")
        })
    }

    pub(crate) fn detached(&self, span: Span) -> String {
        self.detach(&self.text()[span.range()], span.start)
    }
}

impl Node<'_> {
    pub(crate) fn detached(self) -> String {
        self.file.detached(self.span())
    }
}
