//! Splits 0.11 text into tokens, and repairs what is inside a token: strings, heredocs and numbers.
//!
//! The tokenizer for current syntax cannot be used, since it finds other ends for these strings and heredocs.

use super::{Construct, Repair};
use crate::syntax::token::{is_word_byte, skip_trivia};
use crate::text::{BOM, Span};

const MAX_INTERPOLATION_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// An identifier, which may contain dots.
    Name,
    String,
    /// A number or a heredoc.
    Literal,
    Punctuation(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Delimiter {
    Quote,
    /// `\"`, which Terraform 0.6 required inside an interpolation.
    EscapedQuote,
    /// A heredoc whose content ends at this offset.
    Offset(usize),
}

struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    repair: &'a mut Repair,
}

/// Returns `None` if `text` has a token that 0.11 rejects.
pub(super) fn tokenize(text: &str, repair: &mut Repair) -> Option<Vec<Token>> {
    let mut lexer = Lexer { text, offset: if text.starts_with(BOM) { BOM.len() } else { 0 }, repair };
    let mut tokens = Vec::new();
    loop {
        let start = text.len() - skip_trivia(&text[lexer.offset..]).len();
        lexer.offset = start;
        let kind = match *lexer.rest() {
            [] => return Some(tokens),
            [byte @ (b'{' | b'}' | b'[' | b']' | b'=' | b','), ..] => {
                lexer.offset += 1;
                TokenKind::Punctuation(byte)
            }
            [b'"', ..] => {
                lexer.offset += 1;
                lexer.scan_template(Delimiter::Quote, 0)?;
                TokenKind::String
            }
            [b'<', b'<', ..] => lexer.scan_heredoc().map(|()| TokenKind::Literal)?,
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => lexer.scan_number().map(|()| TokenKind::Literal)?,
            [byte, ..] if is_word_byte(byte) => {
                lexer.take_while(|byte| is_word_byte(byte) || byte == b'.');
                TokenKind::Name
            }
            _ => return None,
        };
        tokens.push(Token { kind, span: Span::new(start, lexer.offset) });
    }
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    fn take_while(&mut self, predicate: impl Fn(u8) -> bool) -> &'a str {
        let start = self.offset;
        self.offset += self.rest().iter().take_while(|byte| predicate(**byte)).count();
        &self.text[start..self.offset]
    }

    /// Replaces the next `length` bytes with `text`, and advances past them.
    fn replace_next(&mut self, length: usize, text: impl Into<String>, construct: Construct) {
        self.repair.add_edit(Span::new(self.offset, self.offset + length), text, construct);
        self.offset += length;
    }

    fn scan_number(&mut self) -> Option<()> {
        let number = self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'-'));
        let magnitude = number.trim_prefix('-');
        let Some(digits) = magnitude.strip_prefix("0x").or(magnitude.strip_prefix("0X")) else {
            return number.parse::<f64>().ok().map(drop);
        };
        let value = u64::from_str_radix(digits, 16).ok()?;
        self.repair.add_edit(Span::of(magnitude, self.text), value.to_string(), Construct::Hexadecimal);
        Some(())
    }

    /// In 0.11, a heredoc ends at the first line that ends with its delimiter, whatever precedes that.
    fn scan_heredoc(&mut self) -> Option<()> {
        let start = self.offset;
        self.offset += if self.rest().starts_with(b"<<-") { 3 } else { 2 };
        let delimiter = self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let newline = self.text[self.offset..].split_inclusive('\n').next()?;
        if delimiter.is_empty() || !matches!(newline, "\n" | "\r\n") {
            return None;
        }
        self.offset += newline.len();
        let last_line = self.text[self.offset..].lines().find_map(|line| line.strip_suffix(delimiter))?;
        let content_end = Span::of(last_line, self.text).end;
        self.scan_template(Delimiter::Offset(content_end), 0)?;
        self.offset = content_end + delimiter.len();
        if !last_line.trim().is_empty() {
            // The value had no final newline.
            self.repair.add_edit(Span::at(start), "chomp(", Construct::HeredocDelimiter);
            let closing = format!("{newline}{delimiter}{newline})");
            self.repair.add_edit(Span::new(content_end, self.offset), closing, Construct::HeredocDelimiter);
        }
        Some(())
    }

    /// Scans literal text and interpolations, through `delimiter`. `depth` counts the enclosing interpolations.
    fn scan_template(&mut self, delimiter: Delimiter, depth: usize) -> Option<()> {
        loop {
            match (self.rest(), delimiter) {
                (_, Delimiter::Offset(end)) if self.offset >= end => return (self.offset == end).then_some(()),
                ([], _) => return None,
                ([b'$', b'$', ..], _) => self.offset += 2,
                ([b'$', b'{', ..], _) => {
                    self.offset += 2;
                    self.scan_interpolation(depth + 1)?;
                }
                ([b'%', b'%', b'{', ..], _) => self.offset += 3,
                ([b'%', b'{', content @ ..], _) if is_directive(content) => return None,
                ([b'%', b'{', ..], _) => self.replace_next(2, "%%{", Construct::PercentBrace),
                (_, Delimiter::Offset(_)) => self.offset += 1,
                ([b'"', ..], Delimiter::Quote) => {
                    self.offset += 1;
                    return Some(());
                }
                ([b'\\', b'"', ..], Delimiter::EscapedQuote) => {
                    self.replace_next(2, "\"", Construct::EscapedQuote);
                    return Some(());
                }
                ([b'\\', b'\\', b'\\', escaped @ (b'"' | b'\\'), ..], Delimiter::EscapedQuote) => {
                    self.replace_next(4, format!("\\{}", char::from(*escaped)), Construct::EscapedQuote);
                }
                ([b'\\', b'\\', b'n', ..], Delimiter::EscapedQuote) => {
                    self.replace_next(3, "\\n", Construct::EscapedQuote);
                }
                ([b'\\', ..], _) => self.scan_escape_sequence()?,
                ([b'\n', ..] | [b'\r', b'\n', ..], _) if depth == 0 => return None,
                ([b'\n', ..], _) => self.replace_next(1, "\\n", Construct::MultilineString),
                ([b'\r', b'\n', ..], _) => self.replace_next(2, "\\n", Construct::MultilineString),
                _ => self.offset += 1,
            }
        }
    }

    /// 0.11 has Go's escape sequences, of which current syntax keeps a subset.
    fn scan_escape_sequence(&mut self) -> Option<()> {
        let parse_digits = |start: usize, radix: u32| {
            let digits = self.text.get(self.offset + start..self.offset + 4)?;
            u8::from_str_radix(digits, radix).ok().filter(u8::is_ascii)
        };
        let (length, code) = match self.rest().get(1)? {
            b'n' | b'r' | b't' | b'"' | b'\\' | b'u' | b'U' => {
                self.offset += 2;
                return Some(());
            }
            b'a' => (2, 7),
            b'b' => (2, 8),
            b'v' => (2, 11),
            b'f' => (2, 12),
            b'x' => (4, parse_digits(2, 16)?),
            _ => (4, parse_digits(1, 8)?),
        };
        self.replace_next(length, format!("\\u{code:04x}"), Construct::EscapeSequence);
        Some(())
    }

    /// Scans from after `${` through the closing `}`.
    fn scan_interpolation(&mut self, depth: usize) -> Option<()> {
        if depth > MAX_INTERPOLATION_DEPTH {
            return None;
        }
        loop {
            match *self.rest() {
                [] | [b'{', ..] => return None,
                [b'}', ..] => {
                    self.offset += 1;
                    return Some(());
                }
                [b'"', ..] => {
                    self.offset += 1;
                    self.scan_template(Delimiter::Quote, depth)?;
                }
                [b'\\', b'"', ..] => {
                    self.replace_next(2, "\"", Construct::EscapedQuote);
                    self.scan_template(Delimiter::EscapedQuote, depth)?;
                }
                [byte, ..] if byte.is_ascii_alphabetic() || byte == b'_' => self.scan_traversal(),
                _ => self.offset += 1,
            }
        }
    }

    /// Turns the steps that current syntax cannot read after a dot into indexes.
    fn scan_traversal(&mut self) {
        let traversal = self.take_while(|byte| is_word_byte(byte) || matches!(byte, b'.' | b'*'));
        let address_length = if traversal.starts_with("data.") || traversal.starts_with("module.") { 3 } else { 2 };
        let (mut follows_index, mut follows_splat) = (false, false);
        for (position, step) in traversal.split('.').enumerate() {
            let suffix = step.trim_start_matches(|character: char| character.is_ascii_digit());
            let is_index = suffix.is_empty() && !step.is_empty();
            let is_digit_name = suffix.len() < step.len() && suffix.contains(char::is_alphabetic);
            if is_digit_name || (is_index && follows_index) {
                let span = Span::of(step, self.text);
                let with_dot = Span::new(span.start - 1, span.end);
                match (is_digit_name, position < address_length || follows_splat) {
                    (true, true) => self.repair.mark_unsupported(span, Construct::DigitName),
                    (false, true) => self.repair.mark_unsupported(span, Construct::ConsecutiveIndexes),
                    (true, false) => self.repair.add_edit(with_dot, format!("[\"{step}\"]"), Construct::DigitName),
                    (false, false) => {
                        self.repair.add_edit(with_dot, format!("[{step}]"), Construct::ConsecutiveIndexes)
                    }
                }
            }
            follows_index = is_index;
            follows_splat |= step == "*";
        }
    }
}

/// Whether `content`, the text after `%{`, is a template directive, which proves that the file is newer than 0.11.
fn is_directive(content: &[u8]) -> bool {
    let keyword = content.split(|byte| !is_word_byte(*byte)).next().unwrap_or_default();
    content.starts_with(b"~")
        || content.starts_with(b" ")
        || matches!(keyword, b"if" | b"else" | b"endif" | b"for" | b"endfor")
}
