//! The syntax that wraps a data source's attribute in a `count` or a `for_each`.

use super::{Analyzer, Read, find_computed_source};
use crate::syntax::{Kind, Node};

pub(crate) enum Shape<'a> {
    Read(Read<'a>),
    /// `[]` or `{}`.
    Empty,
    Conditional(Node<'a>, Box<[Shape<'a>; 2]>),
    Try(Vec<Shape<'a>>),
    Concat(Vec<Shape<'a>>),
    Set(Box<Shape<'a>>),
}

/// Locals may form a cycle, or double in size at each step.
const MAX_PARTS: usize = 64;

impl<'a> Shape<'a> {
    /// Returns `None` if `node` has any other syntax, or reads no data source.
    pub(crate) fn of(node: Node<'a>, analyzer: &mut Analyzer<'a>) -> Option<Self> {
        Parser { analyzer, part_count: 0 }.parse(node).filter(|shape| !shape.reads().is_empty())
    }

    pub(crate) fn reads(&self) -> Vec<&Read<'a>> {
        match self {
            Self::Read(read) => vec![read],
            Self::Empty => Vec::new(),
            Self::Conditional(_, branches) => branches.iter().flat_map(Self::reads).collect(),
            Self::Try(parts) | Self::Concat(parts) => parts.iter().flat_map(Self::reads).collect(),
            Self::Set(inner) => inner.reads(),
        }
    }
}

struct Parser<'p, 'a> {
    analyzer: &'p mut Analyzer<'a>,
    part_count: usize,
}

impl<'a> Parser<'_, 'a> {
    fn parse(&mut self, node: Node<'a>) -> Option<Shape<'a>> {
        self.part_count += 1;
        let node = self.analyzer.module.resolve_alias(node).ok().filter(|_| self.part_count <= MAX_PARTS)?;
        if let Some([condition, yes, no]) = node.conditional() {
            let is_known = self.analyzer.find_computed_reads(condition, false).is_empty();
            return is_known.then_some(Shape::Conditional(condition, Box::new([self.parse(yes)?, self.parse(no)?])));
        }
        let mut parse_operands = || node.operands().map(|operand| self.parse(operand)).collect::<Option<Vec<_>>>();
        match node.kind() {
            _ if node.is_empty_collection() => Some(Shape::Empty),
            Kind::Call if node.is_call("try") => parse_operands().map(Shape::Try),
            Kind::Call if node.is_call("concat") => parse_operands().map(Shape::Concat),
            Kind::Call if node.is_call("tolist") || node.is_call("tomap") => parse_operands()?.pop(),
            Kind::Call if node.is_call("toset") => parse_operands()?
                .pop()
                .map(|inner| if let Shape::Empty = inner { inner } else { Shape::Set(Box::new(inner)) }),
            _ => Read::of(node).filter(|_| find_computed_source(node).is_some()).map(Shape::Read),
        }
    }
}
