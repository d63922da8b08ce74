//! Cheap tests on unparsed text that decide what to parse. A parse costs twenty times as much.
//!
//! They do not always distinguish code from strings and comments, so they have false positives but no false negatives.

use super::token::{Token, TokenKind, is_word_byte, skip_trivia, tokens};

/// Returns the code after each whole-word occurrence of `word` in `text`.
pub(crate) fn find_word_suffixes<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = &'t str> {
    let locations = memchr::memmem::find_iter(text.as_bytes(), word).filter(move |&start| {
        let (before, after) = (text[..start].bytes().next_back(), text[start + word.len()..].bytes().next());
        !before.is_some_and(|byte| byte.is_ascii_alphabetic() || byte == b'_') && !after.is_some_and(is_word_byte)
    });
    locations.map(move |start| skip_trivia(&text[start + word.len()..]))
}

/// The tokens from the bracket that `code` starts with to its partner, each with its depth, which is
/// 1 directly inside. `None` if there are too many.
pub(crate) fn bracketed(code: &str) -> Option<Vec<(Token, i32)>> {
    take_until_closed(tokens(code))
}

fn take_until_closed(tokens: impl Iterator<Item = Token>) -> Option<Vec<(Token, i32)>> {
    const MAX_TOKENS: usize = 1024;
    let (mut inside, mut depth) = (Vec::new(), 0);
    for token in tokens.take(MAX_TOKENS) {
        depth += token.bracket_change();
        inside.push((token, depth));
        if depth <= 0 {
            return Some(inside);
        }
    }
    None
}

/// Whether `text` may call `function` with exactly that many arguments.
pub(crate) fn may_call(text: &str, function: &str, arguments: usize) -> bool {
    find_word_suffixes(text, function).filter(|after| after.starts_with('(')).any(|call| {
        let Some(inside) = bracketed(call) else { return true };
        let commas = inside.iter().filter(|(token, depth)| *depth == 1 && token.kind == TokenKind::Comma);
        let separators = commas.filter(|(comma, _)| !skip_trivia(&call[comma.end()..]).starts_with(')')).count();
        separators + usize::from(!skip_trivia(&call[1..]).starts_with(')')) == arguments
    })
}

/// Whether `text` may hold a quoted string that is one interpolation and nothing else.
pub(crate) fn may_only_interpolate(text: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), "\"${").map(|quote| &text[quote..]).any(|string| {
        take_until_closed(tokens(string).skip(1))
            .is_none_or(|inside| inside.last().is_some_and(|(close, _)| string[close.end()..].starts_with('"')))
    })
}

/// Whether `text` has a step whose first byte after the dot is one that `starts_step`.
pub(crate) fn has_step(text: &str, starts_step: fn(u8) -> bool) -> bool {
    let is_step = |dot: usize| {
        let after = &text[dot + 1..];
        // A full stop in prose is followed by a space, but it is rare for a step's dot to be.
        let is_spaced =
            after.starts_with([' ', '\t', '\r', '\n', '#']) || after.starts_with("/*") || after.starts_with("//");
        if is_spaced {
            !is_in_comment_text(text, dot) && skip_trivia(after).bytes().next().is_some_and(starts_step)
        } else {
            after.bytes().next().is_some_and(starts_step)
        }
    };
    let is_in_number = |dot: usize| {
        let mut word = text.as_bytes()[..dot].iter().rev().take(64).take_while(|byte| is_word_byte(**byte)).peekable();
        text.as_bytes().get(dot + 1).is_some_and(u8::is_ascii_digit)
            && word.peek().is_some()
            && word.all(u8::is_ascii_digit)
    };
    let Some(last) = memchr::memrchr_iter(b'.', text.as_bytes()).find(|&dot| is_step(dot) && !is_in_number(dot)) else {
        return false;
    };
    let mut dots = tokens(text)
        .take_while(|token| token.start() <= last)
        .filter(|token| token.kind == TokenKind::Operator && token.text(text) == ".");
    dots.any(|dot| skip_trivia(&text[dot.end()..]).bytes().next().is_some_and(starts_step))
}

/// Whether the line of `offset` looks like part of a comment.
fn is_in_comment_text(text: &str, offset: usize) -> bool {
    const LONGEST_LINE: usize = 200;
    let before = &text.as_bytes()[offset.saturating_sub(LONGEST_LINE)..offset];
    let line = memchr::memrchr(b'\n', before).map(|newline| before[newline + 1..].trim_ascii_start());
    line.is_some_and(|line| {
        line.starts_with(b"#")
            || line.starts_with(b"//")
            || (line.starts_with(b"* ")
                && text[..offset].ends_with(char::is_alphabetic)
                && text[offset..].starts_with(".\n *"))
    })
}
