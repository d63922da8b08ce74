//! Unary, binary and conditional operators.

use super::convert::convert;
use super::evaluator::{Evaluation, Evaluator, create_limit_value, resolve_outcome, sum_sizes};
use super::types::Type;
use super::unify::unify;
use super::unknown::{Availability, Cause};
use super::value::{Marks, Value};
use super::{Failure, Outcome};
use crate::configs::Reference;
use crate::diagnostics::{Error, ErrorKind};
use crate::syntax::{Kind, Node};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn evaluate_unary(&mut self, node: Node<'a>) -> Evaluation {
        let ty = if node.text().starts_with('!') { Type::Bool } else { Type::Number };
        let operand = self.evaluate_as(node.value(), &ty)?;
        self.apply(node, &[operand], 1, &|_| ty.clone(), &|operands| {
            let result = match ty {
                Type::Bool => Value::from(!operands[0].require_bool()?),
                _ => operands[0].require_number()?.negate()?.into(),
            };
            Ok(result.with_marks(operands[0].marks()))
        })
    }

    pub(super) fn evaluate_binary(&mut self, node: Node<'a>) -> Evaluation {
        let operator = node.child(1).map_or_default(Node::text);
        let (operands, ty) = match operator {
            "&&" | "||" => return self.evaluate_logical(node, operator == "||"),
            "==" | "!=" => (self.evaluate_operands(node)?, Type::Bool),
            _ => {
                let operands = node.operands().map(|operand| self.evaluate_as(operand, &Type::Number));
                let ty = if operator.starts_with(['<', '>']) { Type::Bool } else { Type::Number };
                (operands.collect::<Result<_, _>>()?, ty)
            }
        };
        let cost = operands.iter().map(Value::size).min().unwrap_or_default();
        self.apply(node, &operands, cost, &|_| ty.clone(), &|operands| {
            let result = apply_binary(operator, &operands[0], &operands[1])?;
            Ok(result.with_marks(operands[0].deep_marks() | operands[1].deep_marks()))
        })
    }

    /// An operand that equals `decisive` is the result, even if the other is unknown or fails.
    fn evaluate_logical(&mut self, node: Node<'a>, decisive: bool) -> Evaluation {
        let (mut operands, mut error) = (Vec::new(), None);
        for operand in node.operands() {
            match self.evaluate(operand) {
                Ok(value) => {
                    operands
                        .push(resolve_outcome(convert(&value, &Type::Bool, operand), operand, &[value], || Type::Bool)?)
                }
                Err(failure) => error = error.or(Some((operand, failure))),
            }
        }
        let marks = Marks::union(operands.iter().map(Value::marks));
        let is_decided = operands.iter().any(|operand| operand.as_bool() == Some(decisive));
        let outcome = match error {
            Some((_, error)) if operands.is_empty() => return Err(error),
            // A failed operand of another kind has a partial result, which Terraform goes on to use.
            Some((operand, _)) if !fails_without_type(operand) => Err(Failure::Unknown("an operand is invalid")),
            _ if is_decided => Ok(Value::from(decisive).with_marks(marks)),
            _ if operands.iter().any(|operand| operand.as_bool().is_none()) => {
                Err(Failure::Unknown("an operand is null"))
            }
            Some((_, error)) => return Err(error),
            None => Ok(Value::from(!decisive).with_marks(marks)),
        };
        resolve_outcome(outcome, node, &operands, || Type::Bool)
    }

    pub(super) fn evaluate_conditional(&mut self, node: Node<'a>) -> Evaluation {
        let [condition, branches @ ..] = node.conditional().expect("a conditional has three children");
        let condition = self.evaluate_as(condition, &Type::Bool)?;
        let mut failures = Vec::new();
        let results = branches.map(|branch| {
            let (result, possible_failure) = match self.evaluate_fallible(branch) {
                Ok((value, possible_failure)) => (Ok(value), possible_failure),
                Err(error) => (Err(error), None),
            };
            self.record_possible_failure(possible_failure.as_ref());
            failures.push(possible_failure.filter(|_| can_lose_type(branch)));
            result
        });
        let values: Vec<Value> = results.iter().flatten().cloned().collect();
        if !self.add_work(sum_sizes(&values)) {
            return Ok(create_limit_value(node));
        }
        let [true_type, false_type] = [0, 1].map(|index| match &results[index] {
            Ok(value) => value.ty().clone(),
            Err(_) => infer_failed_type(branches[index]),
        });
        if !true_type.is_exact() || !false_type.is_exact() {
            self.record_possible_failure(Some(&Cause::new(
                node,
                "the results may have inconsistent types",
                Availability::Plan,
            )));
        }
        // A marked null is not recognized as untyped, so Terraform does not convert either result.
        let is_marked_null = |value: &Value| *value.ty() == Type::Any && value.marks() != Marks::NONE;
        let ty = match (&true_type, &false_type) {
            _ if values.iter().any(is_marked_null) => Some(Type::Any),
            (Type::Any, ty) | (ty, Type::Any) => Some(ty.clone()),
            _ => unify(&[&true_type, &false_type]),
        };
        let Some(ty) = ty.or(failures.iter().any(Option::is_some).then_some(Type::Any)) else {
            let message = format!("the results have inconsistent types: {true_type} and {false_type}");
            return Err(node.error(ErrorKind::InvalidExpression, message));
        };
        let converted = [0, 1].map(|index| {
            let value = results[index].clone()?;
            let converted =
                resolve_outcome(convert(&value, &ty, node), node, std::slice::from_ref(&value), || ty.clone())?;
            // If the other result fails, it has no type, and this one is not converted.
            let failure = failures[1 - index].as_ref().filter(|_| converted.ty() != value.ty() && ty != Type::Unknown);
            Ok(failure.map_or(converted.clone(), |cause| Value::choice(cause, &[converted, value])))
        });
        Ok(select_branch(&condition, converted)?.with_marks(Marks::union(values.iter().map(Value::marks))))
    }
}

/// Whether `node` has an operation that gives an untyped placeholder if it fails.
fn can_lose_type(node: Node<'_>) -> bool {
    let node = node.unwrapped();
    match node.kind() {
        Kind::Template | Kind::Heredoc | Kind::Unary | Kind::Binary | Kind::Variable => false,
        Kind::Traversal => Reference::of(node).is_none_or(|reference| reference.steps().next().is_some()),
        _ => true,
    }
}

/// Returns the first of `results` if `condition` is true, the second if it is false, and a choice if it is unknown.
pub(super) fn select_branch(condition: &Value, results: [Result<Value, Error>; 2]) -> Evaluation {
    let result = match (condition.cause(), results) {
        (None, [result, _]) if condition.as_bool() == Some(true) => result?,
        (None, [_, result]) => result?,
        (Some(_), [Err(error), Err(_)]) => return Err(error),
        (Some(cause), results) => Value::choice(cause, &results.into_iter().flatten().collect::<Vec<_>>()),
    };
    Ok(result.with_marks(condition.marks()))
}

/// Whether Terraform's placeholder for the result of `node` is wholly unknown if `node` fails.
fn fails_without_type(node: Node<'_>) -> bool {
    let node = node.unwrapped();
    let is_primitive_operation = node.is(Kind::Unary) || node.is(Kind::Binary);
    infer_failed_type(node) == Type::Any || (is_primitive_operation && infer_failed_type(node) == Type::Bool)
}

/// Returns the type of Terraform's placeholder for the result of `node`, which fails. It takes part in unification.
fn infer_failed_type(node: Node<'_>) -> Type {
    let node = node.unwrapped();
    let is_simple_step = |step: Node<'_>| {
        let is_simple_key =
            |key: Node<'_>| !matches!(key.kind(), Kind::Template | Kind::Binary | Kind::Unary | Kind::Conditional);
        !step.kind().is_splat() && step.descendants().all(is_simple_key)
    };
    let has_simple_root = || node.first_child().is_some_and(|root| matches!(root.kind(), Kind::Variable | Kind::Call));
    match node.kind() {
        Kind::Call => Type::Any,
        Kind::Traversal if has_simple_root() && node.steps().all(is_simple_step) => Type::Any,
        Kind::Template | Kind::Heredoc => Type::String,
        Kind::Unary | Kind::Binary => {
            match node.children().find(|child| child.is(Kind::Operator)).map_or_default(Node::text) {
                "+" | "-" | "*" | "/" | "%" => Type::Number,
                _ => Type::Bool,
            }
        }
        _ => Type::Unknown,
    }
}

fn apply_binary(operator: &str, left: &Value, right: &Value) -> Outcome {
    if let "==" | "!=" = operator {
        return Ok((are_equal(left, right)? == (operator == "==")).into());
    }
    let (left, right) = (left.require_number()?, right.require_number()?);
    Ok(match operator {
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "+" => left.add(right)?.into(),
        "-" => left.subtract(right)?.into(),
        "*" => left.multiply(right)?.into(),
        "/" => left.divide(right)?.into(),
        _ => left.remainder(right)?.into(),
    })
}

/// Terraform's `==`: all nulls are equal, and other values of different types are not.
pub(super) fn are_equal(left: &Value, right: &Value) -> Outcome<bool> {
    if left.is_unknown() || right.is_unknown() {
        return Err(Failure::UNKNOWN_OPERAND);
    }
    if left.is_null() || right.is_null() {
        return Ok(left.is_null() && right.is_null());
    }
    if left.ty().name() != right.ty().name() {
        return Ok(false);
    }
    let is_comparable = |value: &Value| value.is_wholly_known() && value.ty().is_exact();
    if is_comparable(left) && is_comparable(right) { Ok(left == right) } else { Err(Failure::UNKNOWN_OPERAND) }
}
