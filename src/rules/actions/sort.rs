//! The `sort_by` action.

use super::Edits;
use crate::eval::{Number, evaluate_constant};
use crate::syntax::{Node, Reordering};

/// Numbers, quoted or not, sort before text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Number(Number),
    Text(String),
}

fn evaluate_key(expression: Node<'_>) -> Option<SortKey> {
    let value = evaluate_constant(expression).ok()?;
    value.to_number().map(SortKey::Number).or_else(|| value.to_text().map(SortKey::Text))
}

/// Returns the first misplaced block and the edits that sort `blocks` by the attributes `by`; `None` if they are sorted.
pub(super) fn sort_blocks<'a>(blocks: &[Node<'a>], by: &[String]) -> Option<(Node<'a>, Edits)> {
    let get_keys = |block: Node<'a>| by.iter().map(|name| evaluate_key(block.get(name)?)).collect::<Option<Vec<_>>>();
    let entries = Vec::from_iter(blocks.iter().map(|&block| (block, get_keys(block))));
    let reordering = Reordering::of(&entries)?;
    Some((reordering.disturbed[0], reordering.edits()))
}
