//! Bounds on the number of instances of a block.

use super::Module;
use crate::configs::Repetition;
use crate::diagnostics::Error;
use crate::eval::{Value, evaluate_constant};
use crate::syntax::Node;

impl<'a> Repetition<'a> {
    /// Whether there is never more than one instance, and its index is 0.
    pub(crate) fn at_most_one(self, module: &Module<'a>) -> bool {
        match self {
            Self::One => true,
            Self::Count(count) => module.is_zero_or_one(count),
            Self::ForEach(_) => false,
        }
    }
}

impl<'m> Module<'m> {
    /// Whether the expression `node` is 0 or 1 for every caller.
    pub(crate) fn is_zero_or_one(&self, node: Node<'m>) -> bool {
        let is_bit = |value: &Value| matches!(value.to_number().and_then(|number| number.as_integer()), Some(0 | 1));
        let holds = |result: Result<Value, Error>| result.is_ok_and(|value| value.possible_values().iter().all(is_bit));
        // The usual `CONDITION ? 1 : 0` needs no other file to be parsed.
        holds(evaluate_constant(node)) || holds(self.evaluate(node))
    }
}
