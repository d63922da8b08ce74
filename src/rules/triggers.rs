//! The literals that a file must hold for a target to match in it.

use super::index::get_index_key;
use super::model::{Rule, Segment, Selector};
use crate::syntax::pattern::{is_run, placeholder};
use crate::syntax::{Kind, Node, prescan};

/// Longer literals are rarer, and more of them would only slow the search.
const MAX_LITERALS: usize = 3;

/// What else the text must show, where a pattern's literals are in most files.
pub(super) enum Prescan {
    Any,
    Call { function: String, arguments: usize },
    OnlyInterpolation,
}

impl Prescan {
    pub(crate) fn may_match(&self, text: &str) -> bool {
        match self {
            Self::Any => true,
            Self::Call { function, arguments } => prescan::may_call(text, function, *arguments),
            Self::OnlyInterpolation => prescan::may_only_interpolate(text),
        }
    }
}

impl Rule {
    pub(super) fn get_prescan(&self) -> Prescan {
        let Some(pattern) = self.matcher.pattern.as_ref().map(|pattern| pattern.node()) else { return Prescan::Any };
        match pattern.kind() {
            Kind::Call if !pattern.children().any(is_run) && !pattern.name().contains(':') => {
                Prescan::Call { function: pattern.name().to_owned(), arguments: pattern.operands().count() }
            }
            Kind::Template if pattern.children().map(Node::kind).eq([Kind::Interpolation]) => {
                Prescan::OnlyInterpolation
            }
            _ => Prescan::Any,
        }
    }

    /// Returns alternative sets of literals. The rule can match only in a file that has all of one set.
    pub(super) fn get_triggers(&self) -> Vec<Vec<String>> {
        match (self.matcher.scope.first(), get_index_key(self)) {
            // The rule may update reads of a block that does not have the target.
            (Some(Selector::Declaration { .. }), Some((_, labels))) => {
                labels.iter().map(|label| vec![label.clone()]).collect()
            }
            (Some(Selector::Declaration { block_type, .. }), None) => vec![vec![(*block_type).to_owned()]],
            (Some(Selector::ModuleSource(_)), _) => vec![vec!["module".to_owned()]],
            _ => vec![self.get_literals()],
        }
    }

    fn get_literals(&self) -> Vec<String> {
        let pattern = self.matcher.pattern.iter().flat_map(|pattern| pattern.node().descendants());
        let mut literals: Vec<&str> = pattern.filter_map(get_literal).collect();
        if !self.target_name().is_empty() && (!self.acts_on_absence() || self.matcher.pattern.is_some()) {
            literals.push(self.target_name());
        }
        let segments =
            self.matcher.scope.iter().flat_map(|it| if let Selector::Path(path) = it { &path[..] } else { &[] });
        let mut scope = Vec::from_iter(
            segments.filter_map(|it| if let Segment::Word(word) = it { Some(word.as_str()) } else { None }),
        );
        // The first word of a scope is a block type, and those are in most files.
        if !literals.is_empty() && !scope.is_empty() {
            scope.remove(0);
        }
        literals.append(&mut scope);
        literals.sort_by_key(|literal| (std::cmp::Reverse(literal.len()), *literal));
        literals.dedup();
        literals.into_iter().take(MAX_LITERALS).map(String::from).collect()
    }
}

fn get_literal(node: Node<'_>) -> Option<&str> {
    let is_key = node.parent().is_some_and(|parent| parent.is(Kind::Item) && parent.first_child() == Some(node));
    let literal = match node.kind() {
        _ if placeholder(node).is_some() => None,
        Kind::Name | Kind::Variable | Kind::GetAttr => node.name().rsplit("::").next(),
        Kind::Keyword | Kind::Number | Kind::Operator | Kind::Text => Some(node.text()),
        // A key may be written bare, and an escape in more than one way.
        Kind::String if !node.text().contains('\\') => {
            Some(if is_key { node.text().trim_matches('"') } else { node.text() })
        }
        Kind::Template if node.first_child()?.is(Kind::Interpolation) => Some("\"${"),
        Kind::Interpolation if node.next_sibling().is_none() && node.parent()?.is(Kind::Template) => Some("}\""),
        _ => None,
    };
    literal.filter(|literal| !literal.is_empty())
}
