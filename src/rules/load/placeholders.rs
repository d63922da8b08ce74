//! Checks the placeholders of a pattern and of what uses its captures.

use crate::diagnostics::Error;
use crate::syntax::pattern::{is_run, placeholder};
use crate::syntax::{Kind, Node};

pub(super) fn list_captured_names(pattern: Option<Node<'_>>) -> Vec<&str> {
    pattern
        .into_iter()
        .flat_map(Node::descendants)
        .filter_map(placeholder)
        .filter(|name| !name.trim_matches('_').is_empty())
        .collect()
}

pub(super) fn check_pattern(pattern: Node<'_>) -> Result<(), Error> {
    check_runs(pattern)?;
    check_underscores(pattern)?;
    let is_repeated = |item: &Node<'_>| {
        let key = item.key().filter(|_| item.first_child().and_then(placeholder).is_none());
        key.zip(item.parent()).is_some_and(|(key, object)| object.entry(&key) != Some(*item))
    };
    if let Some(item) = pattern.all(Kind::Item).find(is_repeated) {
        return Err(item.config_error("this key is in the object twice"));
    }
    let second_run =
        pattern.descendants().filter_map(|list| list.children().filter(|child| is_run(*child)).nth(1)).next();
    second_run.map_or(Ok(()), |run| Err(run.config_error("a list can have only one `__` capture")))
}

pub(super) fn check_replacement(replacement: Node<'_>, pattern: Option<Node<'_>>) -> Result<(), Error> {
    check_runs(replacement)?;
    check_underscores(replacement)?;
    let mut used = replacement.descendants().filter_map(|node| Some((placeholder(node)?, node)));
    // `_` is also what people call a loop variable that they do not use.
    used.try_for_each(
        |(name, node)| if name == "_" && node.is(Kind::Binding) { Ok(()) } else { check_bound(name, node, pattern) },
    )
}

/// Checks a template, which may use `_BLOCK`, `_RESOURCE`, `_INDEX`, `placeholders` and the captures of `pattern`.
pub(super) fn check_template(
    template: Node<'_>,
    pattern: Option<Node<'_>>,
    placeholders: &[&str],
) -> Result<(), Error> {
    check_underscores(template)?;
    let available = [&["_BLOCK", "_RESOURCE", "_INDEX"], placeholders, &list_captured_names(pattern)].concat();
    for (name, node) in template.descendants().filter_map(|node| Some((placeholder(node)?, node))) {
        if name == "_" && node.is(Kind::Binding) {
            continue;
        }
        if is_run(node) || !node.is(Kind::Variable) {
            return Err(
                node.config_error(format!("only `replace` can use `{name}` here; a template takes single expressions"))
            );
        }
        if !available.contains(&name) {
            let error =
                node.config_error(format!("`{name}` is not available here; expected one of {}", available.join(", ")));
            return Err(error.with_suggestion(name, available));
        }
    }
    for call in template.all(Kind::Call).filter(|call| matches!(call.name(), "present" | "absent" | "matches")) {
        match (call.name(), &Vec::from_iter(call.operands())[..]) {
            ("matches", [_, pattern]) => _ = super::scopes::compile_regex(*pattern, &pattern.expect_string()?)?,
            ("matches", _) => return Err(call.config_error("`matches` takes a value and a regex")),
            (_, [_]) if !call.has_ellipsis() => {}
            (name, _) => return Err(call.config_error(format!("`{name}` takes 1 argument, such as `_BLOCK.name`"))),
        }
    }
    Ok(())
}

pub(super) fn check_bound(name: &str, location: Node<'_>, pattern: Option<Node<'_>>) -> Result<(), Error> {
    let bound = list_captured_names(pattern);
    if bound.contains(&name) {
        Ok(())
    } else {
        Err(location.config_error(format!("`{name}` is not captured by the pattern")).with_suggestion(name, bound))
    }
}

/// Refuses names that were meant as captures, which would otherwise be taken literally.
fn check_underscores(code: Node<'_>) -> Result<(), Error> {
    for node in code.descendants().filter(|node| node.name().starts_with('_') && placeholder(*node).is_none()) {
        let name = node.name();
        if node.is(Kind::Call) {
            return Err(node.config_error("a function's name cannot be captured"));
        }
        if node.is(Kind::Variable) && !node.rebinds(name) {
            let help = format!("write `{}`", name.to_uppercase().replace('-', "_"));
            return Err(node.config_error("a capture's name is in capitals").help(help));
        }
    }
    Ok(())
}

fn check_runs(code: Node<'_>) -> Result<(), Error> {
    let in_list = |run: Node<'_>| {
        run != code
            && run.is(Kind::Variable)
            && run.parent().is_some_and(|list| matches!(list.kind(), Kind::Tuple | Kind::Call))
    };
    match code.descendants().find(|node| is_run(*node) && !in_list(*node)) {
        Some(run) => Err(run.config_error(format!(
            "`{}` stands for several values, so it belongs directly in a list or a call",
            run.name()
        ))),
        None => Ok(()),
    }
}
