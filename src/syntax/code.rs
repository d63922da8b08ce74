//! A generated expression, and the parentheses that its position in the tree requires.

use super::fragment::Fragment;
use super::node::{Kind, Node};
use super::token::{TokenKind, is_word_byte, tokens};
use crate::text::TextEdit;
use std::fmt::Write;

/// Operator precedence, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Conditional,
    Or,
    And,
    Equality,
    Comparison,
    Sum,
    Product,
    Unary,
    /// A step written after it would be applied to each element, or read as part of a number.
    ClosedToSteps,
    /// As a bare object key it would be taken for a name, or be ambiguous.
    Term,
    /// Fits anywhere: a string, or something in parentheses.
    Enclosed,
}

/// Detached text (see `indent.rs`) that is one expression.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub(crate) text: String,
    pub(crate) precedence: Precedence,
}

impl Code {
    /// A name, a call, a collection, or a traversal with no splat.
    pub(crate) fn term(text: impl Into<String>) -> Self {
        Self { text: text.into(), precedence: Precedence::Term }
    }

    pub(crate) fn of<'a>(code: impl Into<Fragment<'a>>) -> Self {
        let code = code.into();
        Self { text: code.node.file.detached(code.span()), precedence: code.precedence() }
    }

    /// Returns the text, in parentheses if its precedence is below `needed`.
    pub(crate) fn operand(&self, needed: Precedence) -> String {
        self.parenthesize(needed, false)
    }

    /// The text, fit to be the value of an attribute or an object's item.
    pub(crate) fn line_value(&self) -> String {
        self.parenthesize(Precedence::Conditional, true)
    }

    /// The text, fit to be an object's key.
    pub(crate) fn key(&self) -> String {
        self.parenthesize(Precedence::Enclosed, true)
    }

    fn parenthesize(&self, needed: Precedence, line_breaks_end_it: bool) -> String {
        let after_heredoc = if self.ends_in_heredoc() { "\n" } else { "" };
        if line_breaks_end_it && self.has_bare_line_break() {
            return format!("(\n\t{}\n)", super::nested(&self.text));
        }
        let breaks = line_breaks_end_it && !after_heredoc.is_empty();
        if self.precedence < needed || breaks {
            format!("({}{after_heredoc})", self.text)
        } else {
            format!("{}{after_heredoc}", self.text)
        }
    }

    /// This expression with `steps` after it.
    pub(crate) fn then<'a>(self, steps: impl IntoIterator<Item = Node<'a>>) -> Self {
        let mut steps = steps.into_iter().peekable();
        if steps.peek().is_none() {
            return self;
        }
        let mut code = Self::term(self.operand(Precedence::Term));
        for step in steps {
            if step.is(Kind::LegacyIndex) && code.ends_in_legacy_index() {
                let _ = write!(code.text, "[{}]", step.name());
            } else {
                code.text += &step.detached();
            }
            if step.kind().is_splat() {
                code.precedence = Precedence::ClosedToSteps;
            }
        }
        code
    }

    /// Returns the text, parenthesized as needed to replace `location`.
    pub(crate) fn in_place_of(&self, location: Node<'_>) -> String {
        let runs_together =
            self.ends_in_legacy_index() && location.next_sibling().is_some_and(|next| next.is(Kind::LegacyIndex));
        // `[for]` would start a `for` expression.
        let reads_as_keyword = tokens(&self.text).next().is_some_and(|first| first.text(&self.text) == "for");
        let needed = if runs_together || (reads_as_keyword && location.ancestors().any(|outer| outer.is(Kind::Tuple))) {
            Precedence::Enclosed
        } else {
            location.precedence_needed()
        };
        let line_breaks_end_it =
            location.ancestors().find_map(|outer| outer.kind().ends_children_at_line_breaks()).unwrap_or(true);
        let (before, after) = (&location.file.text()[..location.start()], &location.file.text()[location.end()..]);
        let heredoc_fits = after.starts_with(['\r', '\n'])
            && self.ends_in_heredoc()
            && self.precedence >= needed
            && !self.has_bare_line_break();
        let mut text = if heredoc_fits { self.text.clone() } else { self.parenthesize(needed, line_breaks_end_it) };
        // `"${a}"-1` must not become the one name `a-1`.
        let touch = |left: &str, right: &str| {
            left.bytes().next_back().is_some_and(|byte| byte != b'-' && is_word_byte(byte))
                && right.bytes().next().is_some_and(is_word_byte)
        };
        if touch(before, &text) {
            text.insert(0, ' ');
        }
        if touch(&text, after) {
            text.push(' ');
        }
        text
    }

    /// If so, another cannot follow: `.0.1` would read as a number.
    fn ends_in_legacy_index(&self) -> bool {
        self.text.trim_end_matches(|digit: char| digit.is_ascii_digit()).ends_with('.')
    }

    pub(crate) fn ends_in_heredoc(&self) -> bool {
        self.text.contains("<<") && tokens(&self.text).last().is_some_and(|token| token.kind == TokenKind::HeredocClose)
    }

    fn has_bare_line_break(&self) -> bool {
        let mut depth = 0;
        self.text.contains('\n')
            && tokens(&self.text).any(|token| {
                depth += token.bracket_change();
                depth == 0 && token.kind == TokenKind::Newline
            })
    }
}

impl Node<'_> {
    /// Replaces this expression with `code`.
    pub(crate) fn replace(self, code: &Code) -> TextEdit {
        self.replace_text(&code.in_place_of(self))
    }

    pub(crate) fn precedence(self) -> Precedence {
        match self.kind() {
            Kind::Conditional => Precedence::Conditional,
            Kind::Binary => match self.child(1).map_or_default(Node::text) {
                "||" => Precedence::Or,
                "&&" => Precedence::And,
                "==" | "!=" => Precedence::Equality,
                "+" | "-" => Precedence::Sum,
                "*" | "/" | "%" => Precedence::Product,
                _ => Precedence::Comparison,
            },
            Kind::Unary => Precedence::Unary,
            Kind::Number if self.text().starts_with('-') => Precedence::Unary,
            Kind::Number | Kind::Heredoc => Precedence::ClosedToSteps,
            Kind::Traversal if self.steps().any(|step| step.kind().is_splat()) => Precedence::ClosedToSteps,
            Kind::String | Kind::Template | Kind::Parens => Precedence::Enclosed,
            _ => Precedence::Term,
        }
    }

    /// Returns the lowest precedence that can replace this expression without parentheses.
    pub(crate) fn precedence_needed(self) -> Precedence {
        use Precedence::*;
        let Some(parent) = self.parent() else { return Conditional };
        let is_first = parent.first_child() == Some(self);
        match parent.kind() {
            Kind::Binary if is_first => parent.precedence(),
            Kind::Binary => [And, Equality, Comparison, Sum, Product, Unary]
                .into_iter()
                .find(|next| *next > parent.precedence())
                .unwrap_or(Unary),
            Kind::Unary => Unary,
            Kind::Conditional if is_first => Or,
            Kind::Traversal => Term,
            Kind::Item if is_first => Enclosed,
            _ => Conditional,
        }
    }
}

pub(crate) fn is_identifier(text: &str) -> bool {
    hcl_edit::Ident::try_new(text).is_ok()
}

/// `text` as a quoted string that interpolates nothing.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' | '\r' | '\t' => quoted.extend(character.escape_default()),
            '$' | '%' if characters.peek() == Some(&'{') => quoted.extend([character, character]),
            _ if character.is_control() => drop(write!(quoted, "\\u{:04x}", u32::from(character))),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Returns the bare `template` as a quoted template with the same value.
pub(crate) fn quote_template(template: &str) -> String {
    let (mut quoted, mut copied_to, mut depth) = (String::from('"'), 0, 0);
    for token in super::token::template_tokens(template) {
        depth += token.bracket_change();
        if depth == 0 && token.kind == TokenKind::HeredocText {
            let literal = quote(&token.text(template).replace("$${", "${").replace("%%{", "%{"));
            quoted.extend([&template[copied_to..token.start()], &literal[1..literal.len() - 1]]);
            copied_to = token.end();
        }
    }
    quoted + &template[copied_to..] + "\""
}
