//! Groups 0.11 tokens into items. In that grammar a block and an object are one thing, and line breaks mean nothing.

use super::lexer::{Token, TokenKind};
use crate::text::Span;

const MAX_NESTING_DEPTH: usize = 64;

/// An argument, a block or an object's entry.
pub(super) struct Item {
    pub(super) key: Token,
    pub(super) labels: Vec<Span>,
    pub(super) equals: Option<Span>,
    pub(super) value: Value,
    pub(super) comma: Option<Span>,
}

pub(super) struct Value {
    pub(super) span: Span,
    pub(super) content: Content,
}

pub(super) enum Content {
    Scalar,
    List(Vec<Value>),
    Object(Vec<Item>),
}

impl Item {
    /// The key without its quotes.
    pub(super) fn name<'t>(&self, text: &'t str) -> &'t str {
        let key = &text[self.key.span.range()];
        if self.key.kind == TokenKind::String { &key[1..key.len() - 1] } else { key }
    }

    /// The end offset, including the comma.
    pub(super) fn end(&self) -> usize {
        self.comma.unwrap_or(self.value.span).end
    }
}

struct Cursor<'a> {
    text: &'a str,
    tokens: &'a [Token],
}

/// Returns the top-level items, or `None` if `tokens` do not follow the 0.11 grammar.
pub(super) fn group_items(text: &str, tokens: &[Token]) -> Option<Vec<Item>> {
    let mut cursor = Cursor { text, tokens };
    let items = cursor.take_items(0)?;
    cursor.tokens.is_empty().then_some(items)
}

impl Cursor<'_> {
    fn take_if(&mut self, predicate: impl Fn(TokenKind) -> bool) -> Option<Token> {
        let token = *self.tokens.first().filter(|token| predicate(token.kind))?;
        self.tokens = &self.tokens[1..];
        Some(token)
    }

    fn take_punctuation(&mut self, byte: u8) -> Option<Span> {
        self.take_if(|kind| kind == TokenKind::Punctuation(byte)).map(|token| token.span)
    }

    fn take_key(&mut self) -> Option<Token> {
        self.take_if(|kind| matches!(kind, TokenKind::Name | TokenKind::String))
    }

    fn take_items(&mut self, depth: usize) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        while let Some(key) = self.take_key() {
            let labels: Vec<Span> = std::iter::from_fn(|| self.take_key()).map(|label| label.span).collect();
            let equals = if labels.is_empty() { self.take_punctuation(b'=') } else { None };
            let value = self.take_value(depth)?;
            if equals.is_none() && !matches!(value.content, Content::Object(_)) {
                return None;
            }
            items.push(Item { key, labels, equals, value, comma: self.take_punctuation(b',') });
        }
        Some(items)
    }

    fn take_value(&mut self, depth: usize) -> Option<Value> {
        let first = self.take_if(|_| depth <= MAX_NESTING_DEPTH)?;
        let (content, last) = match first.kind {
            TokenKind::Punctuation(b'{') => {
                (Content::Object(self.take_items(depth + 1)?), self.take_punctuation(b'}')?)
            }
            TokenKind::Punctuation(b'[') => {
                (Content::List(self.take_elements(depth + 1)?), self.take_punctuation(b']')?)
            }
            TokenKind::String | TokenKind::Literal => (Content::Scalar, first.span),
            TokenKind::Name if matches!(&self.text[first.span.range()], "true" | "false") => {
                (Content::Scalar, first.span)
            }
            _ => return None,
        };
        Some(Value { span: Span::new(first.span.start, last.end), content })
    }

    fn take_elements(&mut self, depth: usize) -> Option<Vec<Value>> {
        let mut elements = Vec::new();
        while self.tokens.first()?.kind != TokenKind::Punctuation(b']') {
            elements.push(self.take_value(depth)?);
            if self.take_punctuation(b',').is_none() {
                break;
            }
        }
        Some(elements)
    }
}
