//! An expression, which may be only the first few steps of a traversal: `var.a` in `var.a.b[0]`.

use super::code::{Code, Precedence};
use super::node::{Kind, Node};
use crate::text::{Span, TextEdit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fragment<'a> {
    pub(crate) node: Node<'a>,
    /// The last step taken, when that is not the traversal's last.
    cut: Option<Node<'a>>,
}

impl<'a> From<Node<'a>> for Fragment<'a> {
    fn from(node: Node<'a>) -> Self {
        Self { node, cut: None }
    }
}

impl<'a> Fragment<'a> {
    /// A traversal up to and including `last`, which is one of its steps or its first expression.
    pub(crate) fn through(last: Node<'a>) -> Self {
        match last.parent() {
            Some(node) if !last.kind().is_expression() => Self { node, cut: last.next_sibling().map(|_| last) },
            _ => last.into(),
        }
    }

    pub(crate) fn span(self) -> Span {
        Span::new(self.node.start(), self.cut.unwrap_or(self.node).end())
    }

    pub(crate) fn text(self) -> &'a str {
        &self.node.file.text()[self.span().range()]
    }

    pub(crate) fn is_whole(self) -> bool {
        self.cut.is_none()
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let end = self.span().end;
        self.node.children().take_while(move |child| child.end() <= end)
    }

    /// The steps that follow this fragment in its traversal.
    pub(crate) fn later_steps(self) -> impl Iterator<Item = Node<'a>> + Clone {
        std::iter::successors(self.cut.and_then(Node::next_sibling), |step| step.next_sibling())
    }

    pub(crate) fn precedence(self) -> Precedence {
        match self.cut {
            Some(_) if !self.children().any(|step| step.kind().is_splat()) => Precedence::Term,
            _ => self.node.precedence(),
        }
    }

    /// The shorter traversals that this one starts with and that have a value of their own,
    /// shortest first. `a[*].b` in `a[*].b.c` has none, since `.c` is taken from each element.
    pub(crate) fn prefixes(self) -> impl Iterator<Item = Self> {
        let (mut in_splat, mut in_legacy_splat) = (false, false);
        let steps = self.children().skip(1).take_while(move |_| self.node.is(Kind::Traversal));
        steps.clone().zip(steps.skip(1)).filter_map(move |(step, next)| {
            in_splat |= step.is(Kind::Splat);
            in_legacy_splat =
                (in_legacy_splat || step.is(Kind::LegacySplat)) && !matches!(next.kind(), Kind::Index | Kind::Splat);
            (!in_splat && !in_legacy_splat).then(|| Self::through(step))
        })
    }

    /// Puts `code` where this fragment is. The edit covers the whole traversal.
    pub(crate) fn replace(self, code: Code) -> TextEdit {
        self.node.replace(&self.followed(code))
    }

    /// `code`, with the steps that follow this fragment.
    pub(crate) fn followed(self, code: Code) -> Code {
        let tail = Span::new(self.span().end, self.node.end());
        let later = self.later_steps();
        if later.clone().map(|step| step.text().len()).sum::<usize>() == tail.range().len() {
            return code.then(later);
        }
        // Comments and line breaks between the steps stay.
        let text = code.operand(Precedence::Term) + &self.node.file.detached(tail);
        Code { text, precedence: self.node.precedence().min(Precedence::Term) }
    }
}
