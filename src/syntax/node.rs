//! The syntax tree: a cheap handle that knows its text, its children and its parent.

use super::file::File;
use super::token::is_word_byte;
use crate::diagnostics::{Error, ErrorKind};
use crate::text::Span;
use std::borrow::Cow;

/// Each variant lists its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Attributes and blocks; or one expression; or template elements.
    File,
    /// `Name`, `Label`s, then attributes and blocks.
    Block,
    /// `Name`, value.
    Attribute,
    /// An object's key (a `Name` when bare) and value.
    Item,
    Name,
    Label,
    /// A name that a `for` binds.
    Binding,
    Operator,
    /// The `...` after a last argument or a grouped value. It has no width.
    Ellipsis,
    /// The condition of a `for`.
    Filter,

    /// `null`, `true` or `false`.
    Keyword,
    Number,
    /// A quoted string with nothing to interpolate.
    String,
    /// Template elements, in quotes.
    Template,
    /// Template elements.
    Heredoc,
    Tuple,
    /// `Item`s.
    Object,
    Parens,
    Variable,
    /// Condition, then the two results.
    Conditional,
    /// `Operator`, operand.
    Unary,
    /// Left, `Operator`, right.
    Binary,
    /// `Name`, arguments, perhaps `Ellipsis`.
    Call,
    /// An expression, then steps.
    Traversal,
    /// `Binding`s, collection, key if it makes an object, value, perhaps `Ellipsis` and `Filter`.
    For,

    /// The step `.name`.
    GetAttr,
    /// The step `[key]`.
    Index,
    /// The step `.0`.
    LegacyIndex,
    /// The step `[*]`. It applies every later step to each element.
    Splat,
    /// The step `.*`. It applies later steps to each element only up to the first bracket.
    LegacySplat,

    Text,
    Interpolation,
    /// Condition, then one or two `Branch`es.
    IfDirective,
    /// `Binding`s, collection, `Branch`.
    ForDirective,
    /// Template elements.
    Branch,
}

impl Kind {
    pub(crate) fn is_expression(self) -> bool {
        (Self::Keyword as u8..=Self::For as u8).contains(&(self as u8))
    }

    pub(crate) fn is_splat(self) -> bool {
        matches!(self, Self::Splat | Self::LegacySplat)
    }

    /// `None` where that is up to the enclosing node.
    pub(super) fn ends_children_at_line_breaks(self) -> Option<bool> {
        use Kind::*;
        match self {
            File | Attribute | Item => Some(true),
            Tuple | Parens | Call | For | Index | Interpolation | IfDirective | ForDirective => Some(false),
            _ => None,
        }
    }
}

/// Nodes are stored parents first, so a subtree is a run of the list.
#[derive(Clone, Copy, Debug)]
pub(super) struct NodeData {
    pub(crate) kind: Kind,
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) parent: u32,
    /// The first node after this one's descendants.
    pub(crate) next: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(crate) file: &'a File,
    nodes: &'a [NodeData],
    index: u32,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.file, other.file)
    }
}

impl Eq for Node<'_> {}

impl std::hash::Hash for Node<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (std::ptr::from_ref(self.file), self.index).hash(state)
    }
}

/// Navigation.
impl<'a> Node<'a> {
    pub(super) fn root(file: &'a File, nodes: &'a [NodeData]) -> Self {
        Self { file, nodes, index: 0 }
    }

    fn data(self) -> NodeData {
        self.nodes[self.index as usize]
    }
    fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    /// Returns this node's index in its file, for [`Self::at_position`].
    pub(crate) fn position(self) -> usize {
        self.index as usize
    }
    pub(crate) fn at_position(self, position: usize) -> Self {
        self.at(position as u32)
    }

    pub(crate) fn kind(self) -> Kind {
        self.data().kind
    }
    pub(crate) fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }
    pub(crate) fn only(self, kind: Kind) -> Option<Self> {
        self.is(kind).then_some(self)
    }
    pub(crate) fn start(self) -> usize {
        self.data().start as usize
    }
    pub(crate) fn end(self) -> usize {
        self.data().end as usize
    }
    pub(crate) fn span(self) -> Span {
        Span::new(self.start(), self.end())
    }
    pub(crate) fn text(self) -> &'a str {
        &self.file.text()[self.span().range()]
    }

    pub(crate) fn parent(self) -> Option<Self> {
        (self.index != 0).then(|| self.at(self.data().parent))
    }

    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub(crate) fn first_child(self) -> Option<Self> {
        (self.index + 1 < self.data().next).then(|| self.at(self.index + 1))
    }

    pub(crate) fn next_sibling(self) -> Option<Self> {
        let next = self.data().next;
        (next < self.parent()?.data().next).then(|| self.at(next))
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(self.first_child(), |node| node.next_sibling())
    }

    pub(crate) fn child(self, position: usize) -> Option<Self> {
        self.children().nth(position)
    }

    /// This node and all below it, in source order.
    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.data().next).map(move |index| self.at(index))
    }

    pub(crate) fn all(self, kind: Kind) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |node| node.is(kind))
    }

    pub(crate) fn contains(self, inner: Self) -> bool {
        if std::ptr::eq(self.file, inner.file) {
            return (self.index..self.data().next).contains(&inner.index);
        }
        // `inner` may be in a variant of this file.
        self.file.id == inner.file.id && !self.file.id.path().is_empty() && self.span().contains(inner.span())
    }

    /// The attribute or block at the top of the file that this node is in.
    pub(crate) fn top_level(self) -> Self {
        self.ancestors().filter(|node| node.index != 0).last().unwrap_or(self)
    }

    /// The attribute or block, directly in its top-level block, that is or holds this node.
    pub(crate) fn top_level_member(self) -> Option<Self> {
        let top = self.top_level();
        std::iter::once(self).chain(self.ancestors()).find(|part| part.parent() == Some(top))
    }

    /// The last node below this one to start at or before `offset`; this one if there is none.
    pub(crate) fn last_started_by(self, offset: usize) -> Self {
        let later = &self.nodes[self.index as usize + 1..self.data().next as usize];
        self.at(self.index + later.partition_point(|node| node.start as usize <= offset) as u32)
    }

    /// `path:line`, for a message.
    pub(crate) fn location(self) -> String {
        if self.file.source.is_translated() {
            return self.file.source.path.display().to_string();
        }
        format!("{}:{}", self.file.source.path.display(), self.file.source.position(self.start()).line)
    }

    pub(crate) fn error(self, kind: ErrorKind, message: impl Into<String>) -> Error {
        Error::at(kind, &self.file.source, self.span(), message)
    }

    /// Returns an error at this node of a config or codemod file.
    pub(crate) fn config_error(self, message: impl Into<String>) -> Error {
        self.error(ErrorKind::InvalidConfig, message)
    }

    /// Returns the refusal of a refactoring, located at this node.
    pub(crate) fn refuse(self, message: impl Into<String>) -> Error {
        self.error(ErrorKind::Refused, message)
    }
}

/// Blocks, attributes and objects.
impl<'a> Node<'a> {
    /// A block's type, an attribute's or a function's name, or the word or digits of a step.
    pub(crate) fn name(self) -> &'a str {
        match self.kind() {
            Kind::Block | Kind::Attribute | Kind::Call => self.at(self.index + 1).text(),
            Kind::GetAttr | Kind::LegacyIndex => {
                let text = self.text();
                &text[text.bytes().rposition(|byte| !is_word_byte(byte)).map_or(0, |dot| dot + 1)..]
            }
            Kind::Label => self.text().trim_matches('"'),
            Kind::Name | Kind::Variable | Kind::Binding => self.text(),
            _ => "",
        }
    }

    /// Returns the span of [`Self::name`].
    pub(crate) fn name_span(self) -> Span {
        Span::of(self.name(), self.file.text())
    }

    pub(crate) fn labels(self) -> impl Iterator<Item = Self> {
        self.children().skip(1).take_while(|child| child.is(Kind::Label))
    }

    /// Empty when there is no such label.
    pub(crate) fn label(self, position: usize) -> &'a str {
        self.labels().nth(position).map_or_default(Self::name)
    }

    pub(crate) fn is_block(self, name: &str) -> bool {
        self.is(Kind::Block) && self.name() == name
    }

    pub(crate) fn is_attribute(self, name: &str) -> bool {
        self.is(Kind::Attribute) && self.name() == name
    }

    pub(crate) fn structures(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| matches!(child.kind(), Kind::Attribute | Kind::Block))
    }

    pub(crate) fn blocks(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.is_block(name))
    }

    pub(crate) fn attributes(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is(Kind::Attribute))
    }

    /// A block's attribute, or an object's item.
    pub(crate) fn entry(self, name: &str) -> Option<Self> {
        self.children().filter(|child| child.key().is_some_and(|key| key == name)).last()
    }

    /// The value of a block's attribute or an object's item.
    pub(crate) fn get(self, name: &str) -> Option<Self> {
        self.entry(name).map(Self::value)
    }

    /// An attribute's name, or an item's key when that is a constant.
    pub(crate) fn key(self) -> Option<Cow<'a, str>> {
        let key = self.first_child().filter(|_| matches!(self.kind(), Kind::Attribute | Kind::Item))?;
        if key.is(Kind::Name) { Some(key.text().into()) } else { key.string() }
    }

    /// The last child: the value of an attribute or an item, or what is inside brackets.
    pub(crate) fn value(self) -> Self {
        self.children().last().unwrap_or(self)
    }
}

/// Expressions.
impl<'a> Node<'a> {
    /// The children that are expressions, such as a call's arguments.
    pub(crate) fn operands(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|child| child.kind().is_expression())
    }

    pub(crate) fn has_ellipsis(self) -> bool {
        self.children().any(|child| child.is(Kind::Ellipsis))
    }

    pub(crate) fn is_call(self, function: &str) -> bool {
        self.is(Kind::Call) && self.name() == function && !self.has_ellipsis()
    }

    /// The arguments, if this is a call of `function` with exactly that many.
    pub(crate) fn call<const N: usize>(self, function: &str) -> Option<[Self; N]> {
        self.is_call(function).then(|| self.operands().collect::<Vec<_>>().try_into().ok())?
    }

    /// The condition and the two results.
    pub(crate) fn conditional(self) -> Option<[Self; 3]> {
        self.only(Kind::Conditional)?.children().collect::<Vec<_>>().try_into().ok()
    }

    /// A traversal's steps.
    pub(crate) fn steps(self) -> impl Iterator<Item = Self> + Clone {
        self.children().skip(1).take_while(move |_| self.is(Kind::Traversal))
    }

    /// What is directly inside `(…)` or `"${…}"`, neither of which changes a value.
    fn wrapped(self) -> Option<Self> {
        let inner = self.first_child().filter(|inner| inner.next_sibling().is_none())?;
        match self.kind() {
            Kind::Parens => Some(inner),
            Kind::Template => inner.only(Kind::Interpolation)?.first_child(),
            _ => None,
        }
    }

    pub(crate) fn unwrapped(self) -> Self {
        self.wrapped().map_or(self, Self::unwrapped)
    }

    /// The outermost expression that unwraps to this one.
    pub(crate) fn wrapper(self) -> Self {
        let outer = self.ancestors().find(|outer| !outer.is(Kind::Interpolation));
        outer.filter(|outer| outer.wrapped() == Some(self)).map_or(self, Self::wrapper)
    }

    /// Whether this is the argument of `length()`, which reads nothing inside it.
    pub(crate) fn is_length_argument(self) -> bool {
        self.wrapper().parent().is_some_and(|call| call.is_call("length"))
    }

    /// The value of a quoted string with nothing to interpolate.
    pub(crate) fn string(self) -> Option<Cow<'a, str>> {
        let text = self.only(Kind::String)?.text();
        unescape(&text[1..text.len() - 1])
    }

    /// The value of a piece of literal text in a quoted template.
    pub(crate) fn quoted_text(self) -> Option<Cow<'a, str>> {
        unescape(self.only(Kind::Text)?.text())
    }

    /// A number, also when it is quoted as Terraform 0.11 code has it.
    pub(crate) fn number(self) -> Option<f64> {
        let node = self.unwrapped();
        let digits = if node.is(Kind::Number) { node.text().replace(' ', "").into() } else { node.string()? };
        digits.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// `true` or `false`, quoted or not.
    pub(crate) fn boolean(self) -> Option<bool> {
        self.unwrapped().text().trim_matches('"').parse().ok()
    }

    /// Whether this is `[]` or `{}`.
    pub(crate) fn is_empty_collection(self) -> bool {
        matches!(self.kind(), Kind::Tuple | Kind::Object) && self.first_child().is_none()
    }
}

fn unescape(quoted: &str) -> Option<Cow<'_, str>> {
    if !quoted.contains(['\\', '{']) {
        return Some(quoted.into());
    }
    Some(hcl_edit::parser::parse_expr(&format!("\"{quoted}\"")).ok()?.as_str()?.to_owned().into())
}
