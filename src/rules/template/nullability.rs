//! Whether an expression can be null.

use crate::configs::{AddressKind, Reference, is_symbol};
use crate::semantic::Module;
use crate::syntax::pattern::same_code;
use crate::syntax::{Kind, Node};

/// Locals are followed this deep, which also ends a cycle.
const MAX_LOCAL_DEPTH: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::rules) enum Nullability {
    Never,
    /// Nothing rules `null` out.
    Possible,
    /// The code itself has a `null` that reaches the expression, such as a variable's default.
    Likely,
}

pub(in crate::rules) fn get_nullability(expression: Node<'_>, module: &Module<'_>) -> Nullability {
    analyze_expression(expression, module, 0)
}

fn analyze_expression(expression: Node<'_>, module: &Module<'_>, depth: usize) -> Nullability {
    let node = expression.unwrapped();
    let analyze = |operand: Node<'_>| analyze_expression(operand, module, depth);
    match node.kind() {
        Kind::Keyword if node.text() == "null" => Nullability::Likely,
        Kind::Conditional if let Some([condition, when_true, when_false]) = node.conditional() => {
            let analyze_branch = |branch: Node<'_>, operator: &str| {
                if compares_with_null(condition, branch, operator) { Nullability::Never } else { analyze(branch) }
            };
            analyze_branch(when_true, "!=").max(analyze_branch(when_false, "=="))
        }
        Kind::Call => match node.name() {
            "try" | "tobool" | "tolist" | "tomap" | "tonumber" | "toset" | "tostring" | "sensitive"
            | "nonsensitive" => node.operands().map(analyze).max().unwrap_or(Nullability::Possible),
            "lookup" => node.operands().nth(2).map_or(Nullability::Possible, analyze).max(Nullability::Possible),
            "element" => node.operands().next().map_or(Nullability::Possible, |list| match Reference::of(list) {
                Some(reference) if reference.address.kind.has_type() => Nullability::Never,
                _ => Nullability::Possible,
            }),
            "one" => Nullability::Likely,
            "jsondecode" | "yamldecode" => Nullability::Possible,
            _ => Nullability::Never,
        },
        Kind::Traversal if let Some(reference) = Reference::of(node) => analyze_reference(reference, module, depth),
        Kind::Traversal if is_symbol(node, "each", "key") || is_symbol(node, "count", "index") => Nullability::Never,
        Kind::Traversal | Kind::Variable => Nullability::Possible,
        _ => Nullability::Never,
    }
}

/// Whether `condition` is `operand OPERATOR null`.
fn compares_with_null(condition: Node<'_>, operand: Node<'_>, operator: &str) -> bool {
    let parts = Vec::from_iter(condition.unwrapped().only(Kind::Binary).into_iter().flat_map(Node::children));
    matches!(parts[..], [left, middle, right] if middle.text() == operator && right.text() == "null" && same_code(left, operand))
}

fn analyze_reference(reference: Reference<'_>, module: &Module<'_>, depth: usize) -> Nullability {
    // Providers return empty values, not null, for the attributes that other resources read.
    if reference.address.kind.has_type() {
        return Nullability::Never;
    }
    if reference.steps().next().is_some() || module.ensure_not_overridden(reference.address, &[]).is_err() {
        return Nullability::Possible;
    }
    match (reference.address.kind, module.declaration(reference.address)) {
        (AddressKind::Local, Some(local)) if depth < MAX_LOCAL_DEPTH => {
            analyze_expression(local.node().value(), module, depth + 1)
        }
        (AddressKind::Variable, Some(variable)) if variable.get("nullable").and_then(Node::boolean) == Some(false) => {
            Nullability::Never
        }
        (AddressKind::Variable, Some(variable))
            if variable.get("default").is_some_and(|value| value.text() == "null") =>
        {
            Nullability::Likely
        }
        _ => Nullability::Possible,
    }
}
