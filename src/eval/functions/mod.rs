//! Function calls: argument conversion, marks, and the functions that evaluate their own arguments.

mod collection;
mod conversion;
mod format;
mod number;
mod path;
mod pattern;
mod string;
mod table;

use super::convert::convert;
use super::evaluator::{Evaluation, Evaluator, resolve_outcome, sum_sizes};
use super::scope::Symbol;
use super::types::Type;
use super::unknown::{Availability, Cause};
use super::value::{Marks, Value};
use super::{Failure, Outcome, invalid};
use crate::diagnostics::{Error, ErrorKind};
use crate::syntax::Node;

/// The work of compiling a regular expression.
const PATTERN_COST: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Parameter {
    /// Any value but null.
    Any,
    /// Any value, including null.
    Nullable,
    String,
    Number,
    AnyList,
    BoolList,
    StringList,
    AnySet,
}

impl Parameter {
    fn convert(self, argument: &Value, node: Node<'_>) -> Outcome {
        let ty = match self {
            Self::Nullable => return Ok(argument.clone()),
            _ if argument.is_null() => return invalid("an argument is null"),
            Self::Any => Type::Any,
            Self::String => Type::String,
            Self::Number => Type::Number,
            Self::AnyList => Type::list(Type::Any),
            Self::BoolList => Type::list(Type::Bool),
            Self::StringList => Type::list(Type::String),
            Self::AnySet => Type::set(Type::Any),
        };
        convert(argument, &ty, node)
    }
}

/// How the marks of the arguments reach the result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MarkPropagation {
    /// The result has every mark that is anywhere in an argument.
    Deep,
    /// The result has the marks of the arguments themselves, and elements keep their own.
    Shallow,
    /// The implementation applies the marks.
    Manual,
}

/// The arguments have been converted to the parameter types, and may be unknown. The node is the call.
type Implementation = fn(&[Value], Node<'_>) -> Outcome;

struct Function {
    parameters: &'static [Parameter],
    variadic: Option<Parameter>,
    marks: MarkPropagation,
    /// Returns the type of an unknown result, given the unconverted arguments.
    infer_type: fn(&[Value]) -> Type,
    implementation: Implementation,
}

impl Function {
    fn call(&self, arguments: &[Value], node: Node<'_>) -> Outcome {
        let mut converted = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let parameter = self.parameters.get(index).copied().or(self.variadic).unwrap_or(Parameter::Any);
            converted.push(parameter.convert(argument, node)?);
        }
        let marks = match self.marks {
            MarkPropagation::Deep => Marks::union(converted.iter().map(Value::deep_marks)),
            MarkPropagation::Shallow => Marks::union(converted.iter().map(Value::marks)),
            MarkPropagation::Manual => Marks::NONE,
        };
        if self.marks == MarkPropagation::Deep && marks != Marks::NONE {
            converted = converted.iter().map(Value::unmark_deep).collect();
        }
        Ok((self.implementation)(&converted, node)?.with_marks(marks))
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn evaluate_call(&mut self, node: Node<'a>) -> Evaluation {
        let name = node.name().trim_prefix("core::");
        match (name, &node.operands().collect::<Vec<_>>()[..]) {
            ("try" | "can" | "convert", _) if node.has_ellipsis() => {
                return Ok(create_unevaluated_result(node, "", &[]));
            }
            ("try", candidates) => return self.evaluate_try(node, candidates),
            ("can", &[candidate]) => return Ok(self.evaluate_can(candidate)),
            ("convert", &[value, constraint]) => return self.evaluate(value)?.convert(&Type::parse(constraint)?, node),
            _ => {}
        }
        let mut arguments = self.evaluate_operands(node)?;
        if node.has_ellipsis()
            && let Some(last) = arguments.pop()
        {
            match last.require_sequence() {
                Ok(elements) => arguments.extend(elements.iter().map(|it| it.clone().with_marks(last.marks()))),
                Err(failure) => {
                    arguments.push(last);
                    return resolve_outcome(Err(failure), node, &arguments, || Type::Unknown);
                }
            }
        }
        let Some(function) = table::find_function(name) else {
            let result = self.scope.call_function(node, &arguments);
            return Ok(result.unwrap_or_else(|| create_unevaluated_result(node, name, &arguments)));
        };
        if name == "abspath" {
            arguments.push(self.scope.resolve_symbol(Symbol::PathCwd, node));
        }
        let expected = function.parameters.len();
        if arguments.len() < expected || (arguments.len() > expected && function.variadic.is_none()) {
            return Err(node.error(ErrorKind::InvalidExpression, format!("wrong number of arguments for `{name}`")));
        }
        let cost = match name {
            "length" | "element" | "lookup"
                if arguments[0].ty().children().next().is_some() && arguments.iter().all(|it| !it.is_unknown()) =>
            {
                sum_sizes(&arguments[1..])
            }
            "regex" | "regexall" | "replace" => PATTERN_COST + sum_sizes(&arguments),
            _ => sum_sizes(&arguments),
        };
        let result =
            self.apply(node, &arguments, cost, &function.infer_type, &|arguments| function.call(arguments, node))?;
        self.add_work(if matches!(name, "element" | "lookup") { 0 } else { result.size() });
        Ok(result)
    }

    /// Evaluates `node`. Also returns the cause of an unknown value that may make it fail in Terraform.
    pub(super) fn evaluate_fallible(&mut self, node: Node<'a>) -> Result<(Value, Option<Cause>), Error> {
        let outer = self.possible_failure.take();
        let result = self.evaluate(node);
        let inner = std::mem::replace(&mut self.possible_failure, outer);
        Ok((result?, inner))
    }

    fn evaluate_try(&mut self, node: Node<'a>, candidates: &[Node<'a>]) -> Evaluation {
        let (mut results, mut causes) = (Vec::new(), Vec::new());
        for &candidate in candidates {
            let Ok((value, possible_failure)) = self.evaluate_fallible(candidate) else { continue };
            results.push(value);
            let Some(cause) = possible_failure else { break };
            causes.push(cause);
        }
        match Cause::select_latest(&causes) {
            Some(cause) => {
                self.record_possible_failure(Some(&cause));
                Ok(Value::choice(&cause, &results))
            }
            None => {
                results.pop().ok_or_else(|| node.error(ErrorKind::InvalidExpression, "every argument of `try` fails"))
            }
        }
    }

    fn evaluate_can(&mut self, candidate: Node<'a>) -> Value {
        match self.evaluate_fallible(candidate) {
            Ok((_, Some(cause))) => Value::unknown(&Type::Bool, cause),
            result => result.is_ok().into(),
        }
    }
}

/// Returns the result of the function `name`, which has no implementation.
fn create_unevaluated_result(node: Node<'_>, name: &str, arguments: &[Value]) -> Value {
    let (ty, availability) = table::describe_unevaluated(name);
    let phrase = match availability {
        Availability::Apply => format!("the result of `{}` is not known until apply", node.name()),
        _ => format!("`{}` is not evaluated statically", node.name()),
    };
    Value::derive_unknown(&ty, arguments, Cause::new(node, phrase, availability))
}

/// Fails if a result of `byte_count` bytes would exceed the size limit.
fn check_string_length(byte_count: usize) -> Outcome<()> {
    if byte_count / super::value::BYTES_PER_UNIT > super::value::MAX_SIZE { Err(Failure::SIZE_LIMIT) } else { Ok(()) }
}
