//! Where `terraform fmt` puts a space between two tokens of a line.

use super::token::{Token, TokenKind};

/// What a token is, as far as the spaces around it go.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    LineStart,
    LineEnd,
    Word,
    /// The `in` after a loop variable.
    In,
    Number,
    Dot,
    Ellipsis,
    Namespace,
    Comma,
    /// `!`, or a `-` that negates.
    Prefix,
    /// The first byte of `&&` or `||`.
    HalfOperator,
    /// Something after which a `-` negates.
    Operator,
    OpenParen,
    OpenSquare,
    OpenBrace,
    CloseBrace,
    /// `)` or `]`.
    Close,
    /// `${` or `%{`.
    OpenSequence,
    CloseSequence,
    OpenString,
    Text,
    CloseString,
    Other,
}

/// Is given every token of a text, in order.
pub(super) struct Spacing {
    previous: Role,
    /// The braces, sequences and quotes that are open.
    open: Vec<Role>,
}

impl Spacing {
    pub(crate) fn new() -> Self {
        Self { previous: Role::LineStart, open: Vec::new() }
    }

    /// Whether one space, and not none, comes before `token`.
    pub(crate) fn wants_space_before(&mut self, token: Token, text: &str) -> bool {
        use Role::*;
        let (left, right) = (self.previous, self.role(token, text.as_bytes()));
        self.previous = if right == LineEnd { LineStart } else { right };
        match (left, right) {
            (Word | In, OpenParen) => false,
            (Dot | Namespace | HalfOperator | OpenString | Text, _) => false,
            (_, LineEnd | Dot | Ellipsis | Namespace | Comma | Text | CloseString) => false,
            (Comma | In, _) => true,
            (Word | Number | Close | CloseBrace | CloseSequence, OpenSquare) => false,
            (Prefix, _) | (OpenBrace, CloseBrace) | (CloseSequence, OpenSequence) => false,
            (OpenBrace, _) | (_, CloseBrace) | (OpenSequence, OpenBrace) | (CloseBrace, CloseSequence) => true,
            (OpenParen | OpenSquare | OpenSequence, _) | (_, Close | CloseSequence) => false,
            _ => true,
        }
    }

    fn role(&mut self, token: Token, text: &[u8]) -> Role {
        use Role::*;
        let role = match (token.kind, &text[token.span().range()]) {
            (TokenKind::Newline, _) => LineEnd,
            (TokenKind::Word, b"in") if self.previous == Word => In,
            (TokenKind::Word, _) => Word,
            (TokenKind::Number, _) => Number,
            (TokenKind::Comma, _) => Comma,
            (TokenKind::Open, b"(") => OpenParen,
            (TokenKind::Open, b"[") => OpenSquare,
            (TokenKind::Open, b"{") => OpenBrace,
            (TokenKind::Open, _) => OpenSequence,
            (TokenKind::Close, b")" | b"]") => Close,
            (TokenKind::Close, _) if self.open.pop() == Some(OpenSequence) => CloseSequence,
            (TokenKind::Close, _) => CloseBrace,
            (TokenKind::Quote, _) if self.open.pop_if(|open| *open == OpenString).is_some() => CloseString,
            (TokenKind::Quote | TokenKind::HeredocOpen, _) => OpenString,
            (TokenKind::QuotedText | TokenKind::HeredocText, _) => Text,
            (TokenKind::HeredocClose, _) => CloseString,
            (TokenKind::Operator, b".") if text[..token.end()].ends_with(b"...") => Ellipsis,
            (TokenKind::Operator, b".") => Dot,
            (TokenKind::Operator, b"::") => Namespace,
            (TokenKind::Operator, b"!") => Prefix,
            (TokenKind::Operator, b"-") if self.negates() => Prefix,
            (TokenKind::Operator, b"&" | b"|") if self.previous != HalfOperator => HalfOperator,
            (TokenKind::Operator, b"=>") | (TokenKind::LineComment | TokenKind::BlockComment, _) => Other,
            (TokenKind::Operator | TokenKind::Equals | TokenKind::Colon | TokenKind::Question, _) => Operator,
        };
        if matches!(role, OpenBrace | OpenSequence) || (role == OpenString && token.kind == TokenKind::Quote) {
            self.open.push(role);
        }
        role
    }

    fn negates(&self) -> bool {
        use Role::*;
        matches!(self.previous, LineStart | OpenParen | OpenSquare | OpenBrace | Comma | Operator | Prefix)
    }
}
