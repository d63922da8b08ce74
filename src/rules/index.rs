//! Finds the rules for a top-level block by its type, without visiting the others.

use super::model::{Rule, Selector};
use crate::syntax::Node;
use foldhash::HashMap;

/// Holds indexes into a list of rules, in order.
#[derive(Default)]
pub(super) struct RuleIndex {
    /// By the first label, with the block type.
    by_label: HashMap<String, Vec<(String, usize)>>,
    /// The rules whose scope starts with a glob, or that have none.
    pub(super) unindexed: Vec<usize>,
}

impl RuleIndex {
    pub(super) fn new(rules: &[Rule]) -> Self {
        let mut index = Self::default();
        for (position, rule) in rules.iter().enumerate() {
            let Some((block_type, labels)) = get_index_key(rule) else {
                index.unindexed.push(position);
                continue;
            };
            for label in labels {
                index.by_label.entry(label.clone()).or_default().push((block_type.to_owned(), position));
            }
        }
        index
    }

    /// Returns the indexed rules whose scope starts with the type and first label of `block`.
    pub(super) fn find_rules(&self, block: Node<'_>) -> impl Iterator<Item = usize> {
        let entries = self.by_label.get(block.label(0)).map_or_default(Vec::as_slice);
        entries.iter().filter(move |(block_type, _)| block.is_block(block_type)).map(|(_, position)| *position)
    }
}

/// Returns the block type and the first labels that `rule` is limited to.
pub(super) fn get_index_key(rule: &Rule) -> Option<(&str, &[String])> {
    let (block_type, label) = match rule.matcher.scope.first()? {
        Selector::Declaration { block_type, label } => (*block_type, label),
        Selector::Path(segments) if let [first, label, ..] = &segments[..] => {
            let block_type = first.words().first()?.as_str();
            (matches!(block_type, "resource" | "data" | "ephemeral" | "provider").then_some(block_type)?, label)
        }
        _ => return None,
    };
    (!label.words().is_empty()).then(|| (block_type, label.words()))
}
