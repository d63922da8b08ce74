//! Copies the shape of hcl-edit's tree into a flat list of spans, with parents.
//!
//! It also refuses what hcl-edit reads and Terraform does not, or reads differently.

use super::node::{Kind, NodeData};
use super::parse::SyntaxError;
use super::token::{TokenKind, tokens};
use hcl_edit::expr::{Expression, ForExpr, FuncCall, ObjectKey, Traversal, TraversalOperator};
use hcl_edit::structure::{Body, Structure};
use hcl_edit::template::{Directive, Element, Template};
use std::ops::Range;

type Lowered = Result<Vec<NodeData>, SyntaxError>;

pub(super) struct Lowering<'t> {
    text: &'t str,
    nodes: Vec<NodeData>,
    parent: u32,
    error: Option<SyntaxError>,
}

fn span_of(item: &impl hcl_edit::Span) -> Range<usize> {
    item.span().expect("the parser gives this a span")
}

impl<'t> Lowering<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        Self { text, nodes: Vec::with_capacity(text.len() / 12), parent: 0, error: None }
    }

    pub(crate) fn of_body(self, body: &Body) -> Lowered {
        self.root(|this| this.body(body))
    }

    pub(crate) fn of_expression(self, expression: &Expression) -> Lowered {
        self.root(|this| this.expression(expression))
    }

    pub(crate) fn of_template(self, template: &Template) -> Lowered {
        self.root(|this| this.elements(template))
    }

    fn root(mut self, children: impl FnOnce(&mut Self)) -> Lowered {
        self.node(Kind::File, 0..self.text.len(), children);
        self.error.map_or(Ok(self.nodes), Err)
    }

    fn node(&mut self, kind: Kind, span: Range<usize>, children: impl FnOnce(&mut Self)) {
        let index = self.nodes.len();
        self.leaf(kind, span);
        let outer = std::mem::replace(&mut self.parent, index as u32);
        children(self);
        self.parent = outer;
        self.nodes[index].next = self.nodes.len() as u32;
    }

    fn leaf(&mut self, kind: Kind, span: Range<usize>) {
        let next = self.nodes.len() as u32 + 1;
        self.nodes.push(NodeData { kind, start: span.start as u32, end: span.end as u32, parent: self.parent, next });
    }

    fn refuse(&mut self, offset: usize, message: &str) {
        self.error.get_or_insert_with(|| SyntaxError::new(offset, message));
    }

    fn single_line(&mut self, span: Range<usize>) {
        if let Some(newline) = self.text[span.clone()].find('\n') {
            self.refuse(span.start + newline, "a quoted string cannot span lines");
        }
    }

    fn body(&mut self, body: &Body) {
        for structure in body {
            match structure {
                Structure::Attribute(attribute) => {
                    let name = span_of(&attribute.key);
                    self.node(Kind::Attribute, name.start..span_of(&attribute.value).end, |this| {
                        this.leaf(Kind::Name, name);
                        this.expression(&attribute.value);
                    });
                }
                Structure::Block(block) => self.node(Kind::Block, span_of(block), |this| {
                    this.leaf(Kind::Name, span_of(&block.ident));
                    block.labels.iter().for_each(|label| this.leaf(Kind::Label, span_of(label)));
                    this.body(&block.body);
                }),
            }
        }
    }

    fn expression(&mut self, expression: &Expression) {
        let span = span_of(expression);
        let first_byte = self.text.as_bytes()[span.start];
        match expression {
            Expression::Null(_) | Expression::Bool(_) => self.leaf(Kind::Keyword, span),
            Expression::Number(_) => self.number(span),
            Expression::Variable(_) => self.leaf(Kind::Variable, span),
            Expression::String(_) if first_byte == b'<' => self.heredoc(span, []),
            Expression::StringTemplate(masked) if first_byte == b'<' => self.heredoc(span, masked.iter()),
            Expression::String(_) => {
                self.single_line(span.clone());
                self.leaf(Kind::String, span);
            }
            Expression::StringTemplate(template) => {
                template.iter().filter(|element| element.is_literal()).for_each(|text| self.single_line(span_of(text)));
                self.node(Kind::Template, span, |this| this.elements(template));
            }
            Expression::HeredocTemplate(heredoc) => {
                // hcl-edit misses the end of an empty heredoc, and one with unusual white space beside it.
                let mut inner_lines = self.text[span.clone()].lines().rev().skip(1);
                if inner_lines.any(|line| line.trim() == heredoc.delimiter.as_str()) {
                    self.refuse(span.start, "this heredoc was read past its end");
                }
                self.heredoc(span, &heredoc.template);
            }
            Expression::Array(masked_object) if first_byte == b'{' => self.node(Kind::Object, span, |this| {
                let mut parts = masked_object.iter();
                while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
                    this.item(span_of(key), Some(key).filter(|key| !key.is_variable()), value);
                }
            }),
            Expression::Array(array) => {
                self.node(Kind::Tuple, span, |this| array.iter().for_each(|element| this.expression(element)))
            }
            Expression::Object(object) => self.node(Kind::Object, span, |this| {
                object.iter().for_each(|(key, value)| this.item(span_of(key), ObjectKey::as_expr(key), value.expr()));
            }),
            Expression::Parenthesis(parens) => self.node(Kind::Parens, span, |this| this.expression(parens.inner())),
            Expression::Conditional(conditional) => self.node(Kind::Conditional, span, |this| {
                for part in [&conditional.cond_expr, &conditional.true_expr, &conditional.false_expr] {
                    this.expression(part);
                }
            }),
            Expression::UnaryOp(unary) => self.node(Kind::Unary, span, |this| {
                this.leaf(Kind::Operator, span_of(&unary.operator));
                this.expression(&unary.expr);
            }),
            Expression::BinaryOp(binary) => self.node(Kind::Binary, span, |this| {
                this.expression(&binary.lhs_expr);
                this.leaf(Kind::Operator, span_of(&binary.operator));
                this.expression(&binary.rhs_expr);
            }),
            Expression::FuncCall(call) => self.node(Kind::Call, span.clone(), |this| this.call(span.start, call)),
            Expression::Traversal(traversal) => self.node(Kind::Traversal, span, |this| this.traversal(traversal)),
            Expression::ForExpr(for_expr) => self.node(Kind::For, span, |this| this.for_expression(for_expr)),
        }
    }

    /// hcl-edit reads `1.e3` as the attribute `e3` of `1`.
    fn number(&mut self, span: Range<usize>) {
        if self.text[span.end..].starts_with('.')
            && tokens(&self.text[span.start..])
                .find(|token| token.kind == TokenKind::Number)
                .is_some_and(|number| number.end() > span.len())
        {
            self.refuse(span.end, "invalid number");
        }
        self.leaf(Kind::Number, span);
    }

    /// Its text is whatever lies between the other elements, because a masked one's literals cover its delimiters.
    fn heredoc<'e>(&mut self, span: Range<usize>, elements: impl IntoIterator<Item = &'e Element>) {
        if !self.text[span.end..].trim_start_matches([' ', '\t', '\r']).starts_with('\n') {
            self.refuse(span.end, "a heredoc ends with its delimiter alone on a line, and a line break");
        }
        let whole = &self.text[span.clone()];
        let [mut from, end] =
            [whole.find('\n'), whole.rfind('\n')].map(|newline| span.start + newline.unwrap_or(0) + 1);
        let text = |this: &mut Self, between: Range<usize>| {
            if !between.is_empty() {
                this.leaf(Kind::Text, between);
            }
        };
        self.node(Kind::Heredoc, span, |this| {
            for element in elements.into_iter().filter(|element| !element.is_literal()) {
                text(this, from..span_of(element).start);
                this.elements([element]);
                from = span_of(element).end;
            }
            text(this, from..end);
        });
    }

    fn item(&mut self, key_span: Range<usize>, key: Option<&Expression>, value: &Expression) {
        self.node(Kind::Item, key_span.start..span_of(value).end, |this| {
            match key {
                Some(key) => this.expression(key),
                None => this.leaf(Kind::Name, key_span),
            }
            this.expression(value);
        });
    }

    fn call(&mut self, start: usize, call: &FuncCall) {
        self.leaf(Kind::Name, start..span_of(&call.name.name).end);
        call.args.iter().for_each(|argument| self.expression(argument));
        if call.args.expand_final()
            && let Some(last) = call.args.iter().last()
        {
            self.ellipsis_after(last);
        }
    }

    fn ellipsis_after(&mut self, expression: &Expression) {
        let end = span_of(expression).end;
        self.leaf(Kind::Ellipsis, end..end);
    }

    fn traversal(&mut self, traversal: &Traversal) {
        self.expression(&traversal.expr);
        let (mut previous_end, mut after_legacy_index) = (span_of(&traversal.expr).end, false);
        for step in &traversal.operators {
            let span = span_of(step);
            let is_legacy_index = matches!(step.value(), TraversalOperator::LegacyIndex(_));
            if is_legacy_index && after_legacy_index && span.start == previous_end {
                self.refuse(span.start, "two legacy indexes in a row read as one number; write `[0][1]`");
            }
            (previous_end, after_legacy_index) = (span.end, is_legacy_index);
            match step.value() {
                TraversalOperator::GetAttr(_) => self.leaf(Kind::GetAttr, span),
                TraversalOperator::LegacyIndex(_) => self.leaf(Kind::LegacyIndex, span),
                TraversalOperator::AttrSplat(_) => self.leaf(Kind::LegacySplat, span),
                TraversalOperator::FullSplat(_) => self.leaf(Kind::Splat, span),
                TraversalOperator::Index(index) => self.node(Kind::Index, span, |this| this.expression(index)),
            }
        }
    }

    fn for_expression(&mut self, for_expr: &ForExpr) {
        let intro = &for_expr.intro;
        intro.key_var.iter().chain([&intro.value_var]).for_each(|name| self.leaf(Kind::Binding, span_of(name)));
        self.expression(&intro.collection_expr);
        for_expr.key_expr.iter().chain([&for_expr.value_expr]).for_each(|part| self.expression(part));
        if for_expr.grouping {
            self.ellipsis_after(&for_expr.value_expr);
        }
        if let Some(filter) = &for_expr.cond {
            self.node(Kind::Filter, span_of(&filter.expr), |this| this.expression(&filter.expr));
        }
    }

    fn elements<'e>(&mut self, elements: impl IntoIterator<Item = &'e Element>) {
        for element in elements {
            let span = span_of(element);
            match element {
                Element::Literal(_) => self.leaf(Kind::Text, span),
                Element::Interpolation(inner) => {
                    self.node(Kind::Interpolation, span, |this| this.expression(&inner.expr))
                }
                Element::Directive(directive) => self.directive(span, directive),
            }
        }
    }

    fn directive(&mut self, span: Range<usize>, directive: &Directive) {
        let branch = |this: &mut Self, template: &Template| {
            this.node(Kind::Branch, span_of(template), |this| this.elements(template))
        };
        match directive {
            Directive::If(choice) => self.node(Kind::IfDirective, span, |this| {
                this.expression(&choice.if_expr.cond_expr);
                branch(this, &choice.if_expr.template);
                choice.else_expr.iter().for_each(|otherwise| branch(this, &otherwise.template));
            }),
            Directive::For(repeat) => self.node(Kind::ForDirective, span, |this| {
                let intro = &repeat.for_expr;
                intro.key_var.iter().chain([&intro.value_var]).for_each(|name| this.leaf(Kind::Binding, span_of(name)));
                this.expression(&intro.collection_expr);
                branch(this, &intro.template);
            }),
        }
    }
}
