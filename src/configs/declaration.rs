//! A declaration with its override blocks merged.

use super::{Address, Repetition, is_override};
use crate::syntax::{Kind, Node};

/// The arguments of a `module` block that Terraform reserves, and that therefore cannot name a variable.
pub(crate) const RESERVED_VARIABLE_NAMES: [&str; 11] = [
    "source",
    "version",
    "providers",
    "provider",
    "count",
    "for_each",
    "lifecycle",
    "depends_on",
    "locals",
    "_",
    "ignore_nested_deprecations",
];

/// A resource, data source, module call, variable, output or local.
#[derive(Clone)]
pub(crate) struct Declaration<'a> {
    /// Never empty. Those in override files come last, in the order in which Terraform merges them.
    nodes: Vec<Node<'a>>,
}

impl<'a> Declaration<'a> {
    /// `nodes` are all that declare one address, in file name order. Returns `None` if there are none.
    pub(crate) fn new(mut nodes: Vec<Node<'a>>) -> Option<Self> {
        nodes.sort_by_key(|node| is_override(node.file));
        (!nodes.is_empty()).then_some(Self { nodes })
    }

    /// Returns the primary block, or the primary attribute of `locals`.
    pub(crate) fn node(&self) -> Node<'a> {
        self.nodes[0]
    }

    pub(crate) fn nodes(&self) -> &[Node<'a>] {
        &self.nodes
    }

    /// Returns the attribute `name` that is in effect.
    pub(crate) fn attribute(&self, name: &str) -> Option<Node<'a>> {
        self.nodes.iter().rev().find_map(|block| block.entry(name))
    }

    /// Returns the value of [`Self::attribute`].
    pub(crate) fn get(&self, name: &str) -> Option<Node<'a>> {
        self.attribute(name).map(Node::value)
    }

    /// Returns the expression that a local or an output has.
    pub(crate) fn value(&self) -> Option<Node<'a>> {
        self.nodes.last()?.only(Kind::Attribute).map(Node::value).or_else(|| self.get("value"))
    }

    pub(crate) fn repetition(&self) -> Repetition<'a> {
        let repetitions = self.nodes.iter().rev().map(|block| Repetition::of(*block));
        repetitions.into_iter().find(|repetition| repetition.expression().is_some()).unwrap_or(Repetition::One)
    }

    /// Returns a module call's attributes that set the variable `name`, the one in effect last.
    pub(crate) fn find_arguments(&self, name: &str) -> Vec<Node<'a>> {
        self.nodes.iter().flat_map(|block| find_entries(*block, name)).collect()
    }
}

/// Returns the attributes `name` of `block` and of its `_` escaping block.
fn find_entries<'a>(block: Node<'a>, name: &str) -> impl Iterator<Item = Node<'a>> {
    std::iter::once(block).chain(block.blocks("_")).filter_map(move |body| body.entry(name))
}

/// Returns every declaration in the file at `root`.
pub(crate) fn find_declarations(root: Node<'_>) -> impl Iterator<Item = (Address<'_>, Node<'_>)> {
    let candidates = root.structures().flat_map(|block| {
        // A `check` block may declare a data source.
        let nested = block.structures().take_while(move |_| matches!(block.name(), "locals" | "check"));
        std::iter::once(block).chain(nested)
    });
    candidates.filter_map(|node| Some((Address::of(node)?, node)))
}
