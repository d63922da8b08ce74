//! The contexts in which Terraform accepts only some expressions, most because it does not evaluate them.

use crate::configs::{Address, AddressKind, FileKind, Reference, StaticContext, is_evaluated_on_destroy, is_symbol};
use crate::diagnostics::NoFixReason;
use crate::syntax::{Code, File, Kind, Node, Precedence};
use crate::text::splice_within;

/// The `from` of a `moved` or `removed` block names what is in the state, not in the code.
pub(super) fn is_state_address(node: Node<'_>) -> bool {
    let attribute = node.ancestors().find(|outer| outer.is(Kind::Attribute));
    let context = attribute.and_then(|attribute| StaticContext::of_argument(attribute.parent()?, attribute.name()));
    matches!(context, Some(StaticContext::MovedFrom | StaticContext::RemovedFrom))
}

/// Fails if Terraform would reject `code` in place of the expression `node`.
pub(super) fn check_replacement_context(node: Node<'_>, code: &Code) -> Result<(), NoFixReason> {
    crate::semantic::check_static_traversal(node, code)?;
    let Some(argument) = node.ancestors().find(|outer| outer.is(Kind::Attribute)) else { return Ok(()) };
    if let Some(local) = Address::of(argument).filter(|local| code.text.contains(local.name))
        && File::expression("", &code.line_value())
            .root()
            .is_ok_and(|new| Reference::within(new).any(|used| used.address == local))
    {
        return Err(format!("this is the definition of `{local}`, which cannot use itself"));
    }
    let Some(constraint) = argument.parent().and_then(|body| ExpressionConstraint::of(body, argument.name())) else {
        return Ok(());
    };
    let is_entry = |part: &Node<'_>| {
        part.parent().is_some_and(|outer| matches!(outer.kind(), Kind::Attribute | Kind::Tuple | Kind::Item))
    };
    // A change to a key is checked with the reference that it is in.
    let old = std::iter::once(node)
        .chain(node.ancestors())
        .find(is_entry)
        .filter(|_| constraint.takes_references())
        .unwrap_or(node);
    let text = splice_within(node.file.text(), old.span(), &[node.replace(code)]);
    let is_whole = old.parent() == Some(argument);
    let is_accepted =
        constraint.count_code_violations(&Code { text, precedence: Precedence::Conditional }, node, is_whole)
            <= constraint.count_violations(old, node, is_whole);
    is_accepted.ok_or_else(|| constraint.describe_violation(argument.name()))
}

/// The same for the value of a new attribute `name` in `body`.
pub(super) fn check_new_attribute(body: Node<'_>, name: &str, code: &Code) -> Result<(), NoFixReason> {
    let violated = ExpressionConstraint::of(body, name)
        .filter(|constraint| constraint.count_code_violations(code, body, true) > 0);
    violated.map_or(Ok(()), |constraint| Err(constraint.describe_violation(name)))
}

#[derive(Clone, Copy, PartialEq)]
enum ExpressionConstraint {
    Constant,
    /// No name but those of its own instance.
    OwnValues,
    /// One reference, with constant keys.
    Address,
    /// A list of those.
    Addresses,
    /// A list of resources, with constant keys or those of its own instance.
    Resources,
    /// One reference, with any key.
    Target,
    /// An object of those.
    Targets,
}

impl ExpressionConstraint {
    fn of(body: Node<'_>, name: &str) -> Option<Self> {
        if !body.is(Kind::Block) || FileKind::of(body.file.name()) != FileKind::Native {
            return None;
        }
        Some(match StaticContext::of_argument(body, name) {
            Some(StaticContext::Constant | StaticContext::EarlyEvaluated) => Self::Constant,
            Some(StaticContext::MovedTo) => Self::Address,
            Some(StaticContext::DependsOn | StaticContext::AttributePaths) => Self::Addresses,
            Some(StaticContext::ReplaceTriggeredBy) => Self::Resources,
            Some(StaticContext::Provider | StaticContext::ImportTo) => Self::Target,
            Some(StaticContext::ProviderMap) => Self::Targets,
            None if is_evaluated_on_destroy(body) => Self::OwnValues,
            _ => return None,
        })
    }

    fn takes_references(self) -> bool {
        !matches!(self, Self::Constant | Self::OwnValues)
    }

    fn describe_violation(self, name: &str) -> NoFixReason {
        match self {
            Self::Constant => format!("`{name}` takes only a constant here, and the replacement is not one"),
            Self::OwnValues => format!("`{name}` is read on destroy, when it may use only `self` and its own key"),
            Self::Resources => format!("`{name}` takes only references to resources, and the replacement is not one"),
            _ => format!("`{name}` takes only plain references, and the replacement is not one"),
        }
    }

    fn count_code_violations(self, code: &Code, location: Node<'_>, is_whole: bool) -> usize {
        File::expression("", &code.line_value())
            .root()
            .map_or(1, |root| self.count_violations(root.value(), location, is_whole))
    }

    /// Returns how many parts of `code` Terraform would reject at `location`. The original code may already have some.
    fn count_violations(self, code: Node<'_>, location: Node<'_>, is_whole: bool) -> usize {
        let names =
            code.all(Kind::Variable).filter(|name| !name.rebinds(name.text()) && !location.rebinds(name.text()));
        let is_own = |name: Node<'_>| {
            matches!(name.text(), "self" | "count" | "path" | "terraform" | "tofu")
                || (name.text() == "each" && name.next_sibling().is_some_and(|step| step.name() == "key"))
        };
        match self {
            Self::Constant => names.count() + code.all(Kind::Call).count(),
            Self::OwnValues => names.filter(|name| !is_own(*name)).count(),
            Self::Addresses | Self::Resources if is_whole => match code.kind() {
                Kind::Tuple => code.children().map(|entry| self.count_violations(entry, location, false)).sum(),
                _ => usize::from(code.text() != "all"),
            },
            Self::Targets if is_whole => code
                .only(Kind::Object)
                .map_or(1, |all| all.children().map(|item| self.count_violations(item.value(), location, false)).sum()),
            // Terraform 0.11 code has references in quotes.
            _ if let Some(quoted) = code.string() => self.count_code_violations(&Code::term(quoted), location, false),
            _ => usize::from(!self.is_reference(code)),
        }
    }

    fn is_reference(self, code: Node<'_>) -> bool {
        let takes_key = |key: Node<'_>| {
            matches!(key.kind(), Kind::String | Kind::Number)
                || matches!(self, Self::Target | Self::Targets)
                || (self == Self::Resources && (is_symbol(key, "count", "index") || is_symbol(key, "each", "key")))
        };
        code.only(Kind::Traversal).and_then(Node::first_child).unwrap_or(code).is(Kind::Variable)
            && code.steps().all(|step| !step.kind().is_splat() && step.first_child().is_none_or(takes_key))
            && (self != Self::Resources
                || Reference::of(code).is_some_and(|found| found.address.kind == AddressKind::Resource))
    }
}
