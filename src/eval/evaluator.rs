//! Evaluation of an expression tree, within limits on work and depth.

use super::convert::convert;
use super::number::Number;
use super::scope::{EmptyScope, Scope};
use super::types::Type;
use super::unknown::{Availability, Cause, MAX_ALTERNATIVES};
use super::value::{Entries, Marks, Value, normalize};
use super::{Failure, Outcome};
use crate::diagnostics::{Error, ErrorKind};
use crate::syntax::{Kind, Node};

/// The work that one evaluator may do: one unit for each node, plus the size of each value that it traverses.
const MAX_WORK: usize = 1 << 21;
/// Bounds the recursion, which a chain of binary operators makes deeper than the parser's nesting limit.
const MAX_DEPTH: usize = 128;

pub(super) type Evaluation = Result<Value, Error>;

/// Evaluates the expression `node`, reading names from `scope`.
pub(crate) fn evaluate<'a>(node: Node<'a>, scope: &dyn Scope<'a>) -> Result<Value, Error> {
    Evaluator::new(scope).evaluate(node)
}

/// Evaluates the expression `node`. Every name in it is unknown.
pub(crate) fn evaluate_constant(node: Node<'_>) -> Result<Value, Error> {
    evaluate(node, &EmptyScope)
}

pub(crate) struct Evaluator<'s, 'a> {
    pub(super) scope: &'s dyn Scope<'a>,
    /// The variables of enclosing `for` expressions, innermost last.
    pub(super) bindings: Vec<(&'a str, Value)>,
    /// The cause of an unknown intermediate result. Terraform may fail where that value is used, which `try` catches.
    pub(super) possible_failure: Option<Cause>,
    work: usize,
    depth: usize,
}

impl<'s, 'a> Evaluator<'s, 'a> {
    pub(crate) fn new(scope: &'s dyn Scope<'a>) -> Self {
        Self { scope, bindings: Vec::new(), possible_failure: None, work: 0, depth: 0 }
    }

    /// Binds the bare name `name`.
    #[cfg(test)]
    pub(super) fn with_variable(mut self, name: &'a str, value: Value) -> Self {
        self.bindings.push((name, value));
        self
    }

    /// The work that has been done, in the units of [`MAX_WORK`].
    pub(crate) fn work(&self) -> usize {
        self.work
    }

    /// Evaluates an expression, or the root of a file that was parsed as a template or as an expression.
    pub(crate) fn evaluate(&mut self, node: Node<'a>) -> Result<Value, Error> {
        self.depth += 1;
        let result = match self.add_work(1) && self.depth <= MAX_DEPTH {
            true => self.evaluate_node(node),
            false => Ok(create_limit_value(node)),
        };
        self.depth -= 1;
        let mut value = result?;
        if value.exceeds_limits() {
            value = resolve_outcome(Err(Failure::SIZE_LIMIT), node, &[value], || Type::Unknown)?;
        }
        self.record_possible_failure(value.cause());
        Ok(value)
    }

    pub(super) fn record_possible_failure(&mut self, cause: Option<&Cause>) {
        if cause.is_some() {
            self.possible_failure = Cause::select_latest(self.possible_failure.iter().chain(cause));
        }
    }

    /// Adds `amount` to the work done. Returns whether the total is within the limit.
    pub(super) fn add_work(&mut self, amount: usize) -> bool {
        self.work += amount;
        self.work <= MAX_WORK
    }

    fn evaluate_node(&mut self, node: Node<'a>) -> Evaluation {
        match node.kind() {
            Kind::Keyword => Ok(node.boolean().map_or(Value::null(Type::Any), Value::from)),
            Kind::Number => {
                // A negative literal may have white space or comments after its sign.
                let digits = node.text().rsplit(|c: char| c.is_whitespace() || c == '/').next().unwrap_or_default();
                let sign = if digits.len() < node.text().len() { "-" } else { "" };
                let outcome = Number::parse(&format!("{sign}{digits}")).map(Value::from);
                resolve_outcome(outcome, node, &[], || Type::Number)
            }
            Kind::String | Kind::Template | Kind::Heredoc => self.evaluate_template(node),
            Kind::File if node.first_child().is_some_and(|child| child.kind().is_expression()) => {
                self.evaluate(node.value())
            }
            Kind::File if node.structures().next().is_none() => self.evaluate_template(node),
            Kind::Tuple => Ok(Value::tuple(self.evaluate_operands(node)?)),
            Kind::Object => self.evaluate_object(node),
            Kind::Parens => self.evaluate(node.value()),
            Kind::Variable | Kind::Traversal => self.evaluate_traversal(node),
            Kind::Conditional => self.evaluate_conditional(node),
            Kind::Unary => self.evaluate_unary(node),
            Kind::Binary => self.evaluate_binary(node),
            Kind::Call => self.evaluate_call(node),
            Kind::For => self.evaluate_for(node),
            _ => Err(node.error(ErrorKind::InvalidExpression, "expected an expression")),
        }
    }

    pub(super) fn evaluate_operands(&mut self, node: Node<'a>) -> Result<Vec<Value>, Error> {
        node.operands().map(|operand| self.evaluate(operand)).collect()
    }

    /// Evaluates `node` and converts it to the primitive type `ty`. A null is an error.
    pub(super) fn evaluate_as(&mut self, node: Node<'a>, ty: &Type) -> Evaluation {
        let value = self.evaluate(node)?;
        let outcome = if value.is_null() { Err(value.mismatch(ty.name())) } else { convert(&value, ty, node) };
        let converted = resolve_outcome(outcome, node, &[value], || ty.clone())?;
        self.record_possible_failure(converted.cause());
        Ok(converted)
    }

    fn evaluate_object(&mut self, node: Node<'a>) -> Evaluation {
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for item in node.children() {
            let key = item.first_child().unwrap_or(item);
            keys.push(match key.kind() {
                Kind::Name | Kind::Keyword => Value::from(key.text()),
                _ => self.evaluate_as(key, &Type::String)?,
            });
            values.push(self.evaluate(item.value())?);
        }
        let marks = Marks::union(keys.iter().map(Value::marks));
        if let Some(cause) = keys.iter().find_map(Value::cause) {
            return Ok(Value::derive_unknown(
                &Type::Unknown,
                &[Value::tuple([&keys[..], &values].concat())],
                cause.clone(),
            ));
        }
        let entries: Entries = keys.iter().filter_map(Value::as_str).map(normalize).zip(values).collect();
        Ok(Value::object(entries).with_marks(marks))
    }

    /// Applies `operation` to `operands`, or to each combination of their possible values if there are few.
    /// `infer_type` gives the type of an unknown result, and `cost` is the work of one application.
    pub(super) fn apply(
        &mut self,
        node: Node<'a>,
        operands: &[Value],
        cost: usize,
        infer_type: &dyn Fn(&[Value]) -> Type,
        operation: &dyn Fn(&[Value]) -> Outcome,
    ) -> Evaluation {
        let mut apply_once = |operands: &[Value]| match self.add_work(cost) {
            true => resolve_outcome(operation(operands), node, operands, || infer_type(operands)),
            false => Ok(create_limit_value(node).with_marks(Marks::union(operands.iter().map(Value::deep_marks)))),
        };
        let count = operands.iter().map(|operand| operand.possible_values().len()).fold(1, usize::saturating_mul);
        let selector = Cause::select_latest(operands.iter().filter_map(Value::selector));
        let Some(selector) = selector.filter(|_| count <= MAX_ALTERNATIVES) else {
            return apply_once(operands);
        };
        let mut results = Vec::new();
        for mut combination in 0..count {
            let mut selected = Vec::new();
            for operand in operands {
                let alternatives = operand.possible_values();
                selected.push(alternatives[combination % alternatives.len()].clone().with_marks(operand.marks()));
                combination /= alternatives.len();
            }
            results.push(apply_once(&selected));
        }
        let values: Vec<Value> = results.iter().flatten().cloned().collect();
        self.record_possible_failure(Some(&selector));
        if values.is_empty() { results.swap_remove(0) } else { Ok(Value::choice(&selector, &values)) }
    }
}

pub(super) fn create_limit_value(node: Node<'_>) -> Value {
    let phrase = "the expression exceeds the evaluator's limit on work or depth";
    Value::unknown(&Type::Unknown, Cause::new(node, phrase, Availability::Undetermined))
}

/// Locates a failure of an operation on `operands` at `node`, as an error or as an unknown value of type `ty`.
pub(super) fn resolve_outcome(
    outcome: Outcome,
    node: Node<'_>,
    operands: &[Value],
    ty: impl FnOnce() -> Type,
) -> Evaluation {
    match outcome {
        Ok(value) if !value.exceeds_limits() => Ok(value),
        Ok(_) => resolve_outcome(Err(Failure::SIZE_LIMIT), node, operands, ty),
        Err(Failure::Invalid(message)) => Err(node.error(ErrorKind::InvalidExpression, message)),
        Err(Failure::Unknown(phrase)) => {
            Ok(Value::derive_unknown(&ty(), operands, Cause::new(node, phrase, Availability::Plan)))
        }
    }
}

/// Returns the work of traversing all of `values`.
pub(super) fn sum_sizes(values: &[Value]) -> usize {
    values.iter().map(Value::size).sum()
}
