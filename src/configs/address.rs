//! The address of a declaration within its module.

use crate::syntax::{Kind, Node};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum AddressKind {
    Resource,
    Data,
    Ephemeral,
    Module,
    Local,
    Variable,
    Output,
    Action,
    /// A `list` block of a query file.
    List,
}

/// Each kind with the block that declares it and the word that a reference to it starts with.
const KINDS: [(AddressKind, &str, &str); 9] = [
    (AddressKind::Resource, "resource", "resource"),
    (AddressKind::Data, "data", "data"),
    (AddressKind::Ephemeral, "ephemeral", "ephemeral"),
    (AddressKind::Module, "module", "module"),
    (AddressKind::Local, "locals", "local"),
    (AddressKind::Variable, "variable", "var"),
    (AddressKind::Output, "output", "output"),
    (AddressKind::Action, "action", "action"),
    (AddressKind::List, "list", "list"),
];

/// Names that Terraform provides, which are not resource types.
const BUILT_IN: [&str; 8] = ["count", "each", "self", "caller", "symbols", "path", "terraform", "tofu"];

impl AddressKind {
    pub(crate) fn block(self) -> &'static str {
        KINDS[self as usize].1
    }
    pub(crate) fn prefix(self) -> &'static str {
        KINDS[self as usize].2
    }
    pub(crate) fn has_type(self) -> bool {
        matches!(self, Self::Resource | Self::Data | Self::Ephemeral | Self::Action | Self::List)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Address<'a> {
    pub(crate) kind: AddressKind,
    /// Empty for kinds that have no type.
    pub(crate) type_name: &'a str,
    pub(crate) name: &'a str,
}

impl<'a> Address<'a> {
    pub(crate) fn untyped(kind: AddressKind, name: &'a str) -> Self {
        Self { kind, type_name: "", name }
    }

    /// The address that a block, or an attribute of `locals`, declares.
    pub(crate) fn of(declaration: Node<'a>) -> Option<Self> {
        if declaration.is(Kind::Attribute) {
            return declaration
                .parent()?
                .is_block("locals")
                .then(|| Self::untyped(AddressKind::Local, declaration.name()));
        }
        let (kind, ..) = KINDS.into_iter().find(|(_, block, _)| declaration.is_block(block))?;
        let mut labels = declaration.labels().map(Node::name);
        let type_name = if kind.has_type() { labels.next()? } else { "" };
        Some(Self { kind, type_name, name: labels.next()? })
    }

    /// The address that `words` start with, and how many of them it takes.
    pub(super) fn from_words(mut words: impl Iterator<Item = &'a str>) -> Option<(Self, usize)> {
        let first = words.next().filter(|first| !BUILT_IN.contains(first))?;
        Some(match KINDS.into_iter().find(|(.., prefix)| *prefix == first) {
            Some((kind, ..)) if kind.has_type() => (Self { kind, type_name: words.next()?, name: words.next()? }, 3),
            Some((kind, ..)) => (Self::untyped(kind, words.next()?), 2),
            None => (Self { kind: AddressKind::Resource, type_name: first, name: words.next()? }, 2),
        })
    }

    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        Self::from_words(text.split('.'))
            .filter(|(_, words)| *words == text.split('.').count())
            .map(|(address, _)| address)
    }

    /// Returns the word that every reference to this address contains, besides its name.
    pub(crate) fn qualifier(self) -> &'a str {
        if self.kind.has_type() { self.type_name } else { self.kind.prefix() }
    }
}

impl fmt::Display for Address<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            AddressKind::Resource => write!(out, "{}.{}", self.type_name, self.name),
            kind if kind.has_type() => write!(out, "{}.{}.{}", kind.prefix(), self.type_name, self.name),
            kind => write!(out, "{}.{}", kind.prefix(), self.name),
        }
    }
}
