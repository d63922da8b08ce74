//! The `count` expressions that `count-to-for-each` converts: the length of one collection, or else zero.

use crate::diagnostics::Error;
use crate::semantic::Module;
use crate::syntax::{Code, Kind, Node, Precedence};
use crate::text::{TextEdit, splice_within};

/// Locals may form a cycle.
const MAX_DEPTH: usize = 16;

pub(super) struct CountExpression<'m> {
    /// The expression as it is written, which may be a reference to a local.
    node: Node<'m>,
    /// The expression that `node` is an alias of.
    definition: Node<'m>,
    form: Form<'m>,
}

enum Form<'m> {
    Length,
    /// A conditional whose other result is the literal `zero`.
    Conditional {
        zero: Node<'m>,
        inner: Box<CountExpression<'m>>,
    },
    /// A product with `factor`, which is 0 or 1.
    Product {
        factor: Node<'m>,
        inner: Box<CountExpression<'m>>,
    },
}

impl<'m> CountExpression<'m> {
    pub(super) fn parse(node: Node<'m>, module: Module<'m>) -> Result<Self, Error> {
        Self::parse_nested(node, module, 0)?.ok_or_else(|| {
            node.refuse("this count is not the length of one collection, so its instances have no keys")
                .help("write it as `length(LIST)` or `CONDITION ? length(LIST) : 0`")
        })
    }

    fn parse_nested(node: Node<'m>, module: Module<'m>, depth: usize) -> Result<Option<Self>, Error> {
        let definition = module.resolve_alias(node).map_err(|reason| node.refuse(reason))?;
        let parse_inner = |inner| Ok::<_, Error>(Self::parse_nested(inner, module, depth + 1)?.map(Box::new));
        let operands: Vec<Node<'m>> = definition.operands().collect();
        let is_product =
            definition.is(Kind::Binary) && definition.child(1).is_some_and(|operator| operator.text() == "*");
        let form = match operands[..] {
            _ if depth == MAX_DEPTH => None,
            [_] if definition.is_call("length") => Some(Form::Length),
            [_, inner, zero] | [_, zero, inner] if definition.is(Kind::Conditional) && zero.number() == Some(0.0) => {
                parse_inner(inner)?.map(|inner| Form::Conditional { zero, inner })
            }
            [inner, factor] | [factor, inner] if is_product && module.is_zero_or_one(factor) => {
                parse_inner(inner)?.map(|inner| Form::Product { factor, inner })
            }
            _ => None,
        };
        Ok(form.map(|form| Self { node, definition, form }))
    }

    /// The argument of `length`.
    pub(super) fn collection(&self) -> Node<'m> {
        match &self.form {
            Form::Length => self.definition.value().unwrapped(),
            Form::Conditional { inner, .. } | Form::Product { inner, .. } => inner.collection(),
        }
    }

    /// Whether the count can be zero for a collection that is not empty, or that is null.
    pub(super) fn is_conditional(&self) -> bool {
        !matches!(self.form, Form::Length)
    }

    /// Returns the edit that makes this expression a `for_each`. `convert_length` gives the code that replaces the
    /// call of `length`, and `empty` replaces zero.
    pub(super) fn convert(&self, convert_length: &dyn Fn(Node<'m>) -> Code, empty: &str) -> TextEdit {
        // A local that holds the count may have other readers, so its definition is copied.
        let target = if self.node.contains(self.definition) { self.definition } else { self.node };
        let code = self.render(convert_length, empty);
        let is_quoted_object = self.node.is(Kind::Template) && code.text.ends_with('}');
        if is_quoted_object { self.node } else { target }.replace(&code)
    }

    fn render(&self, convert_length: &dyn Fn(Node<'m>) -> Code, empty: &str) -> Code {
        match &self.form {
            Form::Length => convert_length(self.definition),
            Form::Conditional { zero, inner } => {
                splice_code(self.definition, vec![zero.replace_text(empty), inner.convert(convert_length, empty)])
            }
            Form::Product { factor, inner } => {
                let (factor, inner) = (Code::of(*factor), inner.render(convert_length, empty));
                let text =
                    format!("{} > 0 ? {} : {empty}", factor.operand(Precedence::Sum), inner.operand(Precedence::Or));
                Code { text, precedence: Precedence::Conditional }
            }
        }
    }
}

/// Returns the code of `node` with `edits` applied.
pub(super) fn splice_code(node: Node<'_>, mut edits: Vec<TextEdit>) -> Code {
    edits.sort_by_key(|edit| edit.span);
    let text = node.file.detach(&splice_within(node.file.text(), node.span(), &edits), node.start());
    Code { text, precedence: node.precedence() }
}
