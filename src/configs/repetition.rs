//! How many instances a block has.

use crate::syntax::Node;

#[derive(Clone, Copy)]
pub(crate) enum Repetition<'a> {
    One,
    Count(Node<'a>),
    ForEach(Node<'a>),
}

impl<'a> Repetition<'a> {
    /// The arguments that decide it.
    pub(crate) const ARGUMENTS: &'static [&'static str] = &["count", "for_each"];

    pub(crate) fn of(block: Node<'a>) -> Self {
        block.get("count").map(Self::Count).or_else(|| block.get("for_each").map(Self::ForEach)).unwrap_or(Self::One)
    }

    pub(crate) fn expression(self) -> Option<Node<'a>> {
        match self {
            Self::One => None,
            Self::Count(expression) | Self::ForEach(expression) => Some(expression),
        }
    }
}
