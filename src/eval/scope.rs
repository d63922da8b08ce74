//! The interface through which the evaluator reads names.

use super::types::Type;
use super::unknown::{Availability, Cause, PathSymbol};
use super::value::{Marks, Value};
use crate::configs::{AddressKind, Reference};
use crate::syntax::Node;

/// A name that Terraform defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    CountIndex,
    EachKey,
    EachValue,
    PathModule,
    PathRoot,
    PathCwd,
    Workspace,
    Applying,
}

impl Symbol {
    pub(super) fn from_names(root: &str, attribute: &str) -> Option<Self> {
        Some(match (root, attribute) {
            ("count", "index") => Self::CountIndex,
            ("each", "key") => Self::EachKey,
            ("each", "value") => Self::EachValue,
            ("path", "module") => Self::PathModule,
            ("path", "root") => Self::PathRoot,
            ("path", "cwd") => Self::PathCwd,
            ("terraform" | "tofu", "workspace") => Self::Workspace,
            ("terraform" | "tofu", "applying") => Self::Applying,
            _ => return None,
        })
    }

    /// Returns the unknown value of this symbol at `node`.
    pub(crate) fn to_unknown(self, node: Node<'_>) -> Value {
        let cause = |phrase: &str| Cause::new(node, phrase, Availability::Plan);
        let path = |name| {
            let phrase = format!("`path.{name}` depends on the working directory");
            Value::unknown_path(PathSymbol { name, is_absolute: false }, cause(&phrase))
        };
        match self {
            Self::CountIndex => Value::unknown(&Type::Number, cause("`count.index` differs between instances")),
            Self::EachKey => Value::unknown(&Type::String, cause("`each.key` differs between instances")),
            Self::EachValue => {
                let cause = Cause::new(node, "`each.value` differs between instances", Availability::Undetermined);
                Value::unknown(&Type::Unknown, cause)
            }
            Self::PathModule => path("module"),
            Self::PathRoot => path("root"),
            Self::PathCwd => path("cwd"),
            Self::Workspace => Value::unknown(&Type::String, cause("the workspace is selected at run time")),
            Self::Applying => Value::unknown(&Type::Bool, cause("`terraform.applying` differs between plan and apply"))
                .with_marks(super::Marks::EPHEMERAL),
        }
    }
}

/// A scope cannot fail, because `try` does not catch an error in a referenced declaration. For such a declaration it
/// returns an unknown value whose cause is the error.
pub(crate) trait Scope<'a> {
    /// Returns the value of `reference.address`. The evaluator applies the steps that follow the address.
    fn resolve_reference(&self, reference: Reference<'a>) -> Value {
        Value::unknown_reference(reference)
    }

    /// Returns the value of `symbol`, which the expression `node` reads.
    fn resolve_symbol(&self, symbol: Symbol, node: Node<'a>) -> Value {
        symbol.to_unknown(node)
    }

    /// Returns the result of `call` if it is a function that this scope defines, such as one of Terragrunt's.
    fn call_function(&self, _call: Node<'a>, _arguments: &[Value]) -> Option<Value> {
        None
    }
}

/// A scope in which every name is unknown.
pub(super) struct EmptyScope;

impl Scope<'_> for EmptyScope {}

impl Value {
    /// Returns the value of `reference.address` for a scope that does not evaluate its declaration.
    pub(crate) fn unknown_reference(reference: Reference<'_>) -> Self {
        let address = reference.address;
        let (predicate, availability) = match address.kind {
            AddressKind::Resource | AddressKind::Ephemeral => ("may not be known until apply", Availability::Apply),
            AddressKind::Data => ("is read from a provider", Availability::Undetermined),
            _ => ("is not a constant", Availability::Undetermined),
        };
        let value =
            Self::unknown(&Type::Unknown, Cause::new(reference.node, format!("`{address}` {predicate}"), availability));
        value.with_marks(if address.kind == AddressKind::Ephemeral { Marks::EPHEMERAL } else { Marks::NONE })
    }
}
