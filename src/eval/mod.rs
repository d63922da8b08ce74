//! Terraform's values, types and functions, and an evaluator for expressions.
//!
//! An evaluation has one of three results:
//!
//! - A known value, which equals Terraform's whenever Terraform evaluates the expression without an error.
//! - A value that is unknown in whole or in part, with its [`Cause`]. Anything that is not implemented exactly, or
//!   that exceeds a limit, is unknown.
//! - An error, only if Terraform reports one for every value of the unknown operands.
//!
//! [`Marks`] are over-approximated: a value that Terraform marks is always marked here.

mod constraint;
mod convert;
mod evaluator;
mod for_expression;
mod functions;
mod number;
mod operators;
mod scope;
mod set;
mod template;
#[cfg(test)]
mod tests;
mod traversal;
mod types;
mod unify;
mod unknown;
mod value;

pub(crate) use evaluator::{Evaluator, evaluate, evaluate_constant};
pub(crate) use number::Number;
pub(crate) use scope::{Scope, Symbol};
pub(crate) use template::TemplateLiterals;
pub(crate) use types::Type;
pub(crate) use unknown::{Availability, Cause, PathSymbol};
pub(crate) use value::{Marks, Value};

/// Terraform's limit on the length of the result of `range`.
pub(crate) const MAX_RANGE_LENGTH: usize = 1024;

/// The reason that an operation on values has no result.
#[derive(Debug)]
enum Failure {
    /// Terraform reports an error, with this message.
    Invalid(String),
    /// The result is unknown. The phrase is the cause, unless an operand is unknown.
    Unknown(&'static str),
}

impl Failure {
    const UNKNOWN_OPERAND: Self = Self::Unknown("the type of an operand is not statically known");
    const SIZE_LIMIT: Self = Self::Unknown("the value exceeds the evaluator's size limit");
}

type Outcome<T = Value> = Result<T, Failure>;

fn invalid<T>(message: impl Into<String>) -> Outcome<T> {
    Err(Failure::Invalid(message.into()))
}
