//! Static and dynamic traversals.
//!
//! Terraform validates the constant steps of a reference against the provider's schema before it evaluates anything,
//! even inside `try()` or an untaken branch. There a missing attribute is an error, and so is `["name"]` after an
//! instance or a nested block. After a call, parentheses or a computed key, the same steps are only evaluated.

use super::Module;
use crate::configs::{AddressKind, Reference, Repetition};
use crate::diagnostics::NoFixReason;
use crate::syntax::{Code, File, Kind, Node, is_identifier};

/// What a constant step after an expression would select.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StaticRole {
    /// Terraform does not validate it.
    Unchecked,
    Instance,
    Output,
    Attribute,
}

fn is_constant_step(step: Node<'_>) -> bool {
    match step.kind() {
        Kind::GetAttr | Kind::LegacyIndex => true,
        Kind::Index => matches!(step.value().unwrapped().kind(), Kind::String | Kind::Number | Kind::Keyword),
        _ => false,
    }
}

fn get_string_key(step: Node<'_>) -> Option<std::borrow::Cow<'_, str>> {
    step.only(Kind::Index)?.value().unwrapped().string()
}

pub(crate) fn get_static_role(expression: Node<'_>, module: &Module<'_>) -> Result<StaticRole, NoFixReason> {
    let Some(reference) = Reference::of(expression) else {
        let root = expression.only(Kind::Traversal).and_then(Node::first_child).unwrap_or(expression);
        let is_self = root.text() == "self" && !root.rebinds("self");
        return Ok(if is_self { StaticRole::Attribute } else { StaticRole::Unchecked });
    };
    let address = reference.address;
    let role = match address.kind {
        AddressKind::Module if reference.attribute().is_none() => StaticRole::Output,
        kind if kind.has_type() => StaticRole::Attribute,
        _ => return Ok(StaticRole::Unchecked),
    };
    if reference.steps().next().is_some() {
        return Ok(role);
    }
    module.ensure_not_overridden(address, Repetition::ARGUMENTS)?;
    let declaration = module.declaration(address).ok_or_else(|| {
        format!("`{address}` is not declared in this module, so the key may name an attribute or an instance")
    })?;
    Ok(declaration.repetition().expression().map_or(role, |_| StaticRole::Instance))
}

/// Whether an evaluation error in `node` may be discarded, so that it may read an attribute that does not exist.
pub(crate) fn is_guarded(node: Node<'_>) -> bool {
    std::iter::once(node).chain(node.ancestors()).zip(node.ancestors()).any(|(inner, outer)| match outer.kind() {
        Kind::Call => matches!(outer.name(), "try" | "can"),
        Kind::Conditional | Kind::IfDirective => outer.first_child() != Some(inner),
        Kind::Binary => outer.child(1).is_some_and(|operator| matches!(operator.text(), "&&" | "||")),
        Kind::For => outer.value().is(Kind::Filter) && outer.operands().next() != Some(inner),
        _ => false,
    })
}

/// Returns the text of `steps` for use after a resource instance. Each `["name"]` that Terraform would validate
/// becomes `.name`, which reads an attribute, a nested block and a map alike.
pub(crate) fn render_static_steps<'a>(mut code: Code, steps: impl IntoIterator<Item = Node<'a>>) -> Code {
    /// Names that providers give to maps and never to blocks, so that a quoted key after one can keep its form.
    const MAP_ATTRIBUTES: [&str; 7] =
        ["tags", "tags_all", "labels", "annotations", "triggers", "triggers_replace", "keepers"];
    let mut steps = steps.into_iter().peekable();
    let mut follows_map = false;
    while let Some(step) = steps.next_if(|step| is_constant_step(*step)) {
        let name = get_string_key(step).filter(|key| !follows_map && is_identifier(key));
        follows_map = MAP_ATTRIBUTES.contains(&name.as_deref().unwrap_or(step.name()));
        code = match name {
            Some(name) => Code::term(format!("{}.{name}", code.text)),
            None => code.then([step]),
        };
    }
    code.then(steps)
}

/// Fails if replacing the expression `node` with `code` makes the steps after it static, and Terraform may reject them.
pub(crate) fn check_static_traversal(node: Node<'_>, code: &Code) -> Result<(), NoFixReason> {
    let Some(first_step) = node
        .next_sibling()
        .filter(|step| is_constant_step(*step) && node.parent().is_some_and(|it| it.is(Kind::Traversal)))
    else {
        return Ok(());
    };
    let replacement = File::expression("", &code.text);
    let Ok(replacement) = replacement.root().map(Node::value) else { return Ok(()) };
    let is_resource = match Reference::of(replacement) {
        Some(reference) => reference.address.kind.has_type() && !node.rebinds(reference.address.type_name),
        None => replacement
            .descendants()
            .find(|part| part.is(Kind::Variable))
            .is_some_and(|root| root.text() == "self" && root.start() == 0),
    };
    if !is_resource || !replacement.steps().all(is_constant_step) {
        return Ok(());
    }
    let mut steps =
        std::iter::successors(Some(first_step), |step| step.next_sibling()).take_while(|step| is_constant_step(*step));
    match steps.find(|step| is_guarded(node) || get_string_key(*step).is_some()) {
        Some(step) => {
            Err(format!("Terraform would validate `{}` against the provider's schema, and may reject it", step.text()))
        }
        None => Ok(()),
    }
}
