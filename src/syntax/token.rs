//! A tokenizer for what the tree does not hold: comments, line breaks and brackets.
//!
//! It accepts any text. Deciding what is valid is the parser's job.

use crate::text::{BOM, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    Number,
    /// `(`, `[`, `{`, `${` or `%{`.
    Open,
    Close,
    Equals,
    Comma,
    Colon,
    Question,
    Operator,
    Newline,
    /// Without its line ending.
    LineComment,
    BlockComment,
    Quote,
    QuotedText,
    /// With its line ending.
    HeredocOpen,
    HeredocText,
    HeredocClose,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    start: u32,
    end: u32,
}

impl Token {
    pub(crate) fn start(self) -> usize {
        self.start as usize
    }
    pub(crate) fn end(self) -> usize {
        self.end as usize
    }
    pub(crate) fn span(self) -> Span {
        Span::new(self.start(), self.end())
    }
    pub(crate) fn text(self, source: &str) -> &str {
        &source[self.span().range()]
    }
    pub(crate) fn is_comment(self) -> bool {
        matches!(self.kind, TokenKind::LineComment | TokenKind::BlockComment)
    }

    pub(crate) fn bracket_change(self) -> i32 {
        match self.kind {
            TokenKind::Open => 1,
            TokenKind::Close => -1,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy)]
enum Mode<'t> {
    Braces,
    Quoted,
    /// With no delimiter, a template that runs to the end of the text.
    Heredoc(Option<&'t str>),
}

pub(crate) struct Tokens<'t> {
    text: &'t str,
    offset: usize,
    modes: Vec<Mode<'t>>,
}

pub(crate) fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, offset: if text.starts_with(BOM) { BOM.len() } else { 0 }, modes: Vec::new() }
}

pub(super) fn template_tokens(text: &str) -> Tokens<'_> {
    Tokens { text, offset: 0, modes: vec![Mode::Heredoc(None)] }
}

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | 0x80..)
}

/// `text` from its first token that is not a comment or a line break.
pub(crate) fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        let end = match text.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return text,
        };
        text = text[end.len()..].split_once(end).map_or_default(|(_, rest)| rest);
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let mode = self.modes.last().copied().unwrap_or(Mode::Braces);
        if matches!(mode, Mode::Braces) {
            self.offset += run(self.rest(), |byte| matches!(byte, b' ' | b'\t'));
        }
        let (kind, length) = match (mode, self.rest()) {
            (_, []) => return None,
            (Mode::Braces, _) => self.code(),
            (_, [b'$' | b'%', b'{', after @ ..]) => {
                self.modes.push(Mode::Braces);
                (TokenKind::Open, 2 + usize::from(after.starts_with(b"~")))
            }
            (Mode::Quoted, _) => self.quoted(),
            (Mode::Heredoc(delimiter), _) => self.heredoc(delimiter),
        };
        let start = self.offset;
        self.offset += length;
        Some(Token { kind, start: start as u32, end: self.offset as u32 })
    }
}

impl<'t> Tokens<'t> {
    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    fn code(&mut self) -> (TokenKind, usize) {
        use TokenKind::*;
        let rest = self.rest();
        match rest {
            [b'\n', ..] => (Newline, 1),
            [b'\r', b'\n', ..] => (Newline, 2),
            [b'#', ..] | [b'/', b'/', ..] => {
                let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
                (LineComment, line.trim_suffix(b"\r").len())
            }
            [b'/', b'*', inside @ ..] => {
                memchr::memmem::find(inside, b"*/").map_or((Operator, rest.len()), |end| (BlockComment, end + 4))
            }
            [b'"', ..] => {
                self.modes.push(Mode::Quoted);
                (Quote, 1)
            }
            [b'{', ..] => {
                self.modes.push(Mode::Braces);
                (Open, 1)
            }
            [b'}', ..] | [b'~', b'}', ..] => {
                self.modes.pop();
                (Close, if rest[0] == b'~' { 2 } else { 1 })
            }
            [b'(' | b'[', ..] => (Open, 1),
            [b')' | b']', ..] => (Close, 1),
            [b'<', b'<', ..] => self.heredoc_opening().map_or((Operator, 2), |length| (HeredocOpen, length)),
            [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'=', b'>', ..] | [b':', b':', ..] => (Operator, 2),
            [b'=', ..] => (Equals, 1),
            [b',', ..] => (Comma, 1),
            [b':', ..] => (Colon, 1),
            [b'?', ..] => (Question, 1),
            [b'0'..=b'9', ..] => (Number, measure_number(rest)),
            [first, ..] if *first != b'-' && is_word_byte(*first) => (Word, run(rest, is_word_byte)),
            _ => (Operator, 1),
        }
    }

    fn heredoc_opening(&mut self) -> Option<usize> {
        let rest = self.rest();
        let start = 2 + usize::from(rest.get(2) == Some(&b'-'));
        let end = start + run(&rest[start..], is_word_byte);
        let ending = [&b"\n"[..], b"\r\n"].into_iter().find(|ending| end > start && rest[end..].starts_with(ending))?;
        self.modes.push(Mode::Heredoc(Some(&self.text[self.offset + start..self.offset + end])));
        Some(end + ending.len())
    }

    fn quoted(&mut self) -> (TokenKind, usize) {
        let rest = self.rest();
        if rest[0] == b'"' {
            self.modes.pop();
            return (TokenKind::Quote, 1);
        }
        let mut length = 0;
        loop {
            length += match rest[length..] {
                [] | [b'"', ..] | [b'$' | b'%', b'{', ..] => return (TokenKind::QuotedText, length),
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
                [b'\\', b'"' | b'\\', ..] => 2,
                _ => 1,
            };
        }
    }

    /// The closing delimiter, or text up to the end of its line.
    fn heredoc(&mut self, delimiter: Option<&str>) -> (TokenKind, usize) {
        let rest = self.rest();
        if let Some(delimiter) = delimiter
            && self.text[..self.offset].ends_with('\n')
        {
            let line = &self.text[self.offset..][..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
            // Terraform allows any Unicode white space here. What code may not hold belongs to the token.
            if line.trim() == delimiter {
                self.modes.pop();
                return (TokenKind::HeredocClose, line.trim_end_matches([' ', '\t', '\r']).len());
            }
        }
        let mut length = 0;
        loop {
            length += match rest[length..] {
                [] | [b'$' | b'%', b'{', ..] => return (TokenKind::HeredocText, length),
                [b'\n', ..] => return (TokenKind::HeredocText, length + 1),
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
                _ => 1,
            };
        }
    }
}

fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}

fn measure_number(bytes: &[u8]) -> usize {
    let digits = |from: usize| run(&bytes[from..], |byte| byte.is_ascii_digit());
    let mut length = digits(0);
    if let [b'.', b'0'..=b'9', ..] = bytes[length..] {
        length += 1 + digits(length + 1);
    }
    let dot = usize::from(bytes.get(length) == Some(&b'.'));
    match bytes[length + dot..] {
        [b'e' | b'E', b'0'..=b'9', ..] => length + dot + 1 + digits(length + dot + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => length + dot + 2 + digits(length + dot + 2),
        _ => length,
    }
}
