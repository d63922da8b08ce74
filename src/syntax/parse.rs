//! Text to tree: hcl-edit on the text as it is, and on a masked copy when that will not do.

use super::lower::Lowering;
use super::mask::{BLOCK_IN_OBJECT, mask};
use super::node::{Kind, NodeData};
use super::token::{TokenKind, tokens};
use crate::text::Span;
use hcl_edit::parser;
use std::sync::{Mutex, PoisonError};

/// A text this long could hold an object large enough for hcl-edit's quadratic time to show.
const ALWAYS_MASKED_BYTES: usize = 48 * 1024;

/// hcl-edit's tree can take over 100 times the text, so a body is parsed in pieces of about this size.
const CHUNK_BYTES: usize = 128 * 1024;

/// One huge block cannot be cut. Pieces this long are parsed one at a time.
const PARSED_ALONE_BYTES: usize = 1024 * 1024;

/// Bounds the memory that one piece takes. An object with 200,000 keys has 800,000 tokens.
const MAX_STRUCTURE_TOKENS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grammar {
    Body,
    Expression,
    Template,
}

#[derive(Clone, Debug)]
pub(super) struct SyntaxError {
    pub(crate) offset: usize,
    pub(crate) message: String,
}

impl SyntaxError {
    pub(crate) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into() }
    }
}

pub(super) fn parse(text: &str, grammar: Grammar) -> Result<Vec<NodeData>, SyntaxError> {
    if grammar != Grammar::Body || text.len() <= CHUNK_BYTES {
        return parse_whole(text, grammar);
    }
    let mut nodes = vec![NodeData { kind: Kind::File, start: 0, end: text.len() as u32, parent: 0, next: 0 }];
    for chunk in split_into_chunks(text)? {
        let parsed = parse_whole(&text[chunk.range()], grammar)
            .map_err(|error| SyntaxError { offset: chunk.start + error.offset, ..error })?;
        let (offset, earlier) = (chunk.start as u32, nodes.len() as u32 - 1);
        nodes.extend(parsed[1..].iter().map(|node| NodeData {
            kind: node.kind,
            start: node.start + offset,
            end: node.end + offset,
            parent: if node.parent == 0 { 0 } else { node.parent + earlier },
            next: node.next + earlier,
        }));
    }
    nodes[0].next = nodes.len() as u32;
    nodes.shrink_to_fit();
    Ok(nodes)
}

/// Cuts a body between its top-level attributes and blocks.
fn split_into_chunks(text: &str) -> Result<Vec<Span>, SyntaxError> {
    let (mut cuts, mut depth) = (vec![0], 0);
    let (mut structure_start, mut structure_tokens) = (0, 0);
    for token in tokens(text) {
        depth += token.bracket_change();
        structure_tokens += 1;
        if depth <= 0 && token.kind == TokenKind::Newline {
            (structure_start, structure_tokens) = (token.end(), 0);
            if cuts.last().is_some_and(|cut| token.end() - cut >= CHUNK_BYTES) {
                cuts.push(token.end());
            }
        } else if structure_tokens > MAX_STRUCTURE_TOKENS {
            let message =
                format!("this block or attribute is over the limit of {MAX_STRUCTURE_TOKENS} tokens; split it");
            return Err(SyntaxError::new(structure_start, message));
        }
    }
    cuts.push(text.len());
    Ok(cuts.array_windows().map(|&[start, end]| Span::new(start, end)).collect())
}

fn parse_whole(text: &str, grammar: Grammar) -> Result<Vec<NodeData>, SyntaxError> {
    static LARGE_PARSE: Mutex<()> = Mutex::new(());
    let _alone = (text.len() > PARSED_ALONE_BYTES).then(|| LARGE_PARSE.lock().unwrap_or_else(PoisonError::into_inner));

    let plain_error = match (text.len() <= ALWAYS_MASKED_BYTES).then(|| read(text, text, grammar)) {
        Some(Ok(nodes)) => return Ok(nodes),
        failed => failed.and_then(Result::err),
    };
    let (masked, mask_error) = mask(text, grammar);
    let error = match (read(text, &masked, grammar), mask_error) {
        (Ok(nodes), None) => return Ok(nodes),
        // A stray quote throws the mask off, but it notices only lines later.
        (Err(first), Some(later)) if text.as_bytes()[first.offset.min(later.offset)..later.offset].contains(&b'\n') => {
            first
        }
        (_, Some(error)) | (Err(error), None) => error,
    };
    // If both fail at one offset, the unmasked error describes the user's own text.
    Err(plain_error.filter(|plain| plain.offset == error.offset && error.message != BLOCK_IN_OBJECT).unwrap_or(error))
}

fn read(text: &str, parser_input: &str, grammar: Grammar) -> Result<Vec<NodeData>, SyntaxError> {
    let refused = |error: parser::Error| SyntaxError::new(error.location().offset(), error.message());
    let lowering = Lowering::new(text);
    match grammar {
        Grammar::Body => lowering.of_body(&parser::parse_body(parser_input).map_err(refused)?),
        Grammar::Expression => lowering.of_expression(&parser::parse_expr(parser_input).map_err(refused)?),
        Grammar::Template => lowering.of_template(&parser::parse_template(parser_input).map_err(refused)?),
    }
}
