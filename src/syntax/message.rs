//! Translates hcl-edit's error messages, which list grammar productions, into Terraform's terms.

use super::token::{Token, TokenKind, tokens};
use crate::diagnostics::ErrorKind;
use crate::text::Source;
use std::collections::HashMap;

/// What the parser expected, by the start of its message.
const EXPECTATIONS: &[(&str, &str)] = &[
    ("invalid expression", "an expression"),
    ("invalid structure", "`=`, a block label or `{`"),
    ("invalid block body; expected `}`", "an argument, a block or `}`"),
    ("invalid block body", "a newline or a single argument after `{`"),
    ("invalid attribute; expected `=`", "`=`"),
    ("invalid attribute", "an argument name"),
    ("invalid object item", "`,`, a newline or `}` after the object's value"),
    ("invalid object value assignment", "`=` or `:` after the object's key"),
    ("invalid traversal operator", "an attribute name, an index or `*` after `.`"),
    ("invalid escape sequence", r#"`n`, `r`, `t`, `"`, `\`, `u` or `U` after `\`"#),
    ("invalid unicode 4", r"a code point of 4 hexadecimal digits after `\u`"),
    ("invalid unicode 8", r"a code point of 8 hexadecimal digits after `\U`"),
];

/// Returns the kind and the message of the syntax error at `offset`. It never quotes a value, which could be a secret.
pub(super) fn describe_error(source: &Source, offset: usize, parser_message: &str) -> (ErrorKind, String) {
    if let Some((_, limit)) = parser_message.split_once("at most ") {
        return (ErrorKind::LimitExceeded, format!("the limit of {limit} is exceeded"));
    }
    if parser_message.contains("over the limit") {
        return (ErrorKind::LimitExceeded, parser_message.into());
    }
    (ErrorKind::Syntax, describe_syntax_error(source, offset, parser_message))
}

fn describe_syntax_error(source: &Source, offset: usize, parser_message: &str) -> String {
    let line = &source.text[source.line_start(offset)..];
    if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker)) {
        return "the file has an unresolved merge conflict".into();
    }
    if parser_message.contains("redefined attribute") {
        return match find_first_definition(&source.text, offset) {
            Some(name) => format!(
                "argument `{}` is set twice; it was first set on line {}",
                name.text(&source.text),
                source.position(name.start()).line
            ),
            None => "an argument is set twice".into(),
        };
    }
    if !["invalid ", "expected ", "unexpected token"].iter().any(|prefix| parser_message.starts_with(prefix)) {
        // This message is hclmend's own.
        return parser_message.into();
    }
    if let Some(opener) = find_unclosed_delimiter(&source.text)
        && (source.text[offset..].trim().is_empty()
            || (opener.kind == TokenKind::HeredocOpen && opener.end() <= offset))
    {
        let line = source.position(opener.start()).line;
        return format!("the `{}` on line {line} is not closed", opener.text(&source.text).trim_end());
    }
    let found = describe_token(&source.text[offset..]);
    let expectation = EXPECTATIONS.iter().find(|(prefix, _)| parser_message.starts_with(prefix));
    // Other messages start with the missing delimiter, as in "expected `)` or expression".
    let find_delimiter = || {
        let list = parser_message.strip_prefix("expected ")?;
        Some(&list[..list.strip_prefix('`')?.find('`')? + 2])
    };
    match expectation.map(|(_, expected)| *expected).or_else(find_delimiter).filter(|expected| !expected.contains('\n'))
    {
        Some(expected) => format!("expected {expected}, found {found}"),
        None => format!("found {found}, which is not valid here"),
    }
}

fn describe_token(rest: &str) -> String {
    match rest.chars().next() {
        None => "the end of the input".into(),
        Some('\n' | '\r') => "the end of the line".into(),
        Some(' ' | '\t') => describe_token(rest.trim_start_matches([' ', '\t'])),
        Some('"') => "a string".into(),
        Some('0'..='9') => "a number".into(),
        Some(character) if character.is_alphabetic() || character == '_' => "a name".into(),
        Some(character) if character.is_ascii_graphic() => format!("`{character}`"),
        Some(character) => format!("the character U+{:04X}", u32::from(character)),
    }
}

/// Returns the name token of the earlier argument that the one at `offset` repeats.
fn find_first_definition(text: &str, offset: usize) -> Option<Token> {
    let mut scopes: Vec<HashMap<&str, Token>> = vec![HashMap::new()];
    let mut previous: Option<Token> = None;
    for token in tokens(text).filter(|token| !token.is_comment()) {
        match (token.kind, previous) {
            (TokenKind::Open, _) => scopes.push(HashMap::new()),
            (TokenKind::Close, _) => drop(scopes.pop()),
            (TokenKind::Equals, Some(name)) => {
                let first = *scopes.last_mut()?.entry(name.text(text)).or_insert(name);
                if token.end() >= offset && first.start() < name.start() {
                    return Some(first);
                }
            }
            _ => {}
        }
        previous = Some(token);
    }
    None
}

fn find_unclosed_delimiter(text: &str) -> Option<Token> {
    let mut openers: Vec<Token> = Vec::new();
    for token in tokens(text) {
        match token.kind {
            TokenKind::Quote if openers.last().is_some_and(|last| last.kind == TokenKind::Quote) => drop(openers.pop()),
            TokenKind::Open | TokenKind::HeredocOpen | TokenKind::Quote => openers.push(token),
            TokenKind::Close | TokenKind::HeredocClose => drop(openers.pop()),
            _ => {}
        }
    }
    openers.pop()
}
