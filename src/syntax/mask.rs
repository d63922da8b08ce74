//! Works around the differences between hcl-edit and Terraform.
//!
//! The parser receives a copy of the text, of the same length, without the constructs that it
//! refuses or misreads. Spans in the copy are spans in the original, which is all that we keep.
//!
//! An object is masked as a tuple of its keys and values. That admits duplicate keys, and takes
//! linear time where hcl-edit's objects take quadratic. A heredoc is masked as a quoted string, so
//! that an empty one swallows no code and the line break after it is free to become a comma.

use super::parse::{Grammar, SyntaxError};
use super::token::{Token, TokenKind, skip_trivia, template_tokens, tokens};
use crate::text::BOM;

pub(super) const BLOCK_IN_OBJECT: &str = "an object cannot hold a block; expected `=`";

enum Frame {
    Body {
        in_attribute: bool,
    },
    Object(Item),
    /// Brackets within which a line break is plain white space.
    Free,
}

#[derive(Default)]
struct Item {
    in_value: bool,
    has_content: bool,
    open_conditionals: usize,
}

/// The masked text, and the first error that masking met. The text after that error is as it was.
pub(super) fn mask(text: &str, grammar: Grammar) -> (String, Option<SyntaxError>) {
    let mut masked = text.as_bytes().to_vec();
    let error = mask_into(&mut masked, text, grammar).err();
    (String::from_utf8(masked).expect("only whole characters are masked"), error)
}

fn mask_into(masked: &mut [u8], text: &str, grammar: Grammar) -> Result<(), SyntaxError> {
    if text.starts_with(BOM) {
        masked[..BOM.len()].fill(b' ');
    }
    let mut frames = vec![Frame::Body { in_attribute: grammar != Grammar::Body }];
    let (mut previous, mut heredocs) = (None::<Token>, Vec::new());
    for token in if grammar == Grammar::Template { template_tokens(text) } else { tokens(text) } {
        let bytes = &mut masked[token.span().range()];
        match frames.last_mut() {
            _ if token.is_comment() => bytes.fill(b' '),
            Some(Frame::Object(Item { in_value: false, .. }))
                if bytes == b"{" && previous.is_some_and(|previous| previous.kind == TokenKind::Word) =>
            {
                return Err(SyntaxError::new(token.start(), BLOCK_IN_OBJECT));
            }
            Some(Frame::Object(item)) => item.mask(token, bytes)?,
            Some(Frame::Free) if token.kind == TokenKind::Newline => bytes.fill(b' '),
            Some(Frame::Body { in_attribute }) if matches!(token.kind, TokenKind::Equals | TokenKind::Newline) => {
                *in_attribute = token.kind == TokenKind::Equals;
            }
            _ => {}
        }
        match token.kind {
            TokenKind::Open => {
                let frame = create_frame(text, token, frames.last());
                if matches!(frame, Frame::Object(_)) {
                    bytes[0] = b'[';
                }
                frames.push(frame);
            }
            TokenKind::Close => drop(frames.pop()),
            // `1.e3`, `1e999` and `x.01`. Two legacy indexes in a row stay as they are.
            TokenKind::Number if !(text[..token.start()].ends_with('.') && bytes.contains(&b'.')) => bytes.fill(b'1'),
            TokenKind::HeredocOpen => heredocs.push(token),
            TokenKind::HeredocText => bytes.fill(b'.'),
            TokenKind::HeredocClose => {
                let opening = heredocs.pop().expect("only an open heredoc closes");
                bytes.fill(b'.');
                masked[opening.span().range()].fill(b'.');
                (masked[opening.start()], masked[token.end() - 1]) = (b'"', b'"');
            }
            _ => {}
        }
        previous = Some(token);
    }
    Ok(())
}

fn create_frame(text: &str, opening: Token, outer: Option<&Frame>) -> Frame {
    if opening.text(text) != "{" {
        return Frame::Free;
    }
    if let Some(Frame::Body { in_attribute: false }) = outer {
        return Frame::Body { in_attribute: false };
    }
    let inside = skip_trivia(&text[opening.end()..]);
    let is_for = inside.starts_with("for") && tokens(inside).next().is_some_and(|word| word.end() == 3);
    if is_for { Frame::Free } else { Frame::Object(Item::default()) }
}

impl Item {
    fn mask(&mut self, token: Token, bytes: &mut [u8]) -> Result<(), SyntaxError> {
        use TokenKind::*;
        let (is_empty, is_whole) = (!self.in_value && !self.has_content, self.in_value && self.has_content);
        match token.kind {
            Question => self.open_conditionals += 1,
            Colon if self.open_conditionals > 0 => self.open_conditionals -= 1,
            Equals | Colon if !self.in_value && self.has_content => {
                bytes[0] = b',';
                *self = Self { in_value: true, ..Self::default() };
            }
            Newline if is_empty => bytes.fill(b' '),
            Newline | Comma if is_whole => {
                bytes.fill(b' ');
                bytes[0] = b',';
                *self = Self::default();
            }
            Close if bytes == b"}" && (is_empty || is_whole) => bytes[0] = b']',
            Equals | Colon | Newline | Comma | Close => {
                return Err(SyntaxError::new(
                    token.start(),
                    "invalid object item; expected `key = value`, then a comma or a new line",
                ));
            }
            _ => self.has_content = true,
        }
        Ok(())
    }
}
