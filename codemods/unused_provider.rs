//! Removes the requirement and the configurations of a provider that `template-file` or `null-resource` replaces.

use crate::change::{Fix, SourceChange};
use crate::configs::{Reference, StaticContext, find_declarations, static_context};
use crate::rules::{Context, Findings};
use crate::semantic::Module;
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::{Kind, Node};
use foldhash::HashSet;

/// Whether `text` may have a `required_providers` entry or a `provider` block for `name`.
pub(super) fn may_declare(text: &str, name: &str) -> bool {
    find_word_suffixes(text, "provider").any(|suffix| suffix.trim_prefix('"').starts_with(name))
        || (find_word_suffixes(text, name).any(|suffix| suffix.starts_with('='))
            && find_word_suffixes(text, "required_providers").next().is_some())
}

/// Reports the provider `hashicorp/NAME` if the module declares it and no longer uses it.
/// If `is_archived`, it is reported even though a remote module may use it.
pub(super) fn report_if_unused(cx: &Context<'_, '_>, name: &str, is_archived: bool, findings: &mut Findings) {
    let find_in = |root| find_provider_declarations(root, name);
    let Some(first) = cx.roots.iter().copied().flat_map(find_in).min_by_key(|node| node.is(Kind::Block)) else {
        return;
    };
    let declarations: Vec<Node<'_>> = cx.module.parse_files_containing([name]).flat_map(find_in).collect();
    let is_default_source = |source: Node<'_>| {
        source
            .string()
            .is_some_and(|source| source.to_lowercase().rsplit('/').zip([name, "hashicorp"]).all(|(a, b)| a == b))
    };
    let mut requirements = declarations.iter().filter(|node| node.is(Kind::Attribute)).map(|entry| entry.value());
    if requirements
        .any(|it| it.get("configuration_aliases").is_some() || !it.get("source").is_none_or(is_default_source))
    {
        return;
    }
    let Some(remote_calls) = find_remote_calls_if_unused(cx.module, name) else { return };
    if (!remote_calls.is_empty() && !is_archived) || is_used_externally(cx.module, name) {
        return;
    }
    let mut change = SourceChange::default();
    declarations.into_iter().for_each(|declaration| remove_with_empty_parents(declaration, &mut change));
    let fix = Fix::from(change)
        .with_risk("an object of this provider that is still in the state may need its configuration")
        .with_risks(remote_calls.first().map(|call| format!("the remote module at {} may use it", call.location())));
    findings.at(first, format!("this module no longer uses the {name} provider")).fix(fix);
}

fn find_provider_declarations<'m>(root: Node<'m>, name: &str) -> impl Iterator<Item = Node<'m>> {
    let requirements = root.blocks("terraform").flat_map(|block| block.blocks("required_providers"));
    let configurations = root.blocks("provider").filter(move |block| block.label(0) == name);
    requirements.filter_map(move |block| block.entry(name)).chain(configurations)
}

/// Returns the remote module calls in the tree below `module`, or `None` if a module in that tree uses the provider.
fn find_remote_calls_if_unused<'m>(module: &Module<'m>, name: &str) -> Option<Vec<Node<'m>>> {
    let (mut pending, mut visited, mut remote_calls) = (vec![*module], HashSet::from_iter([module.path]), Vec::new());
    while let Some(module) = pending.pop() {
        if module.parse_files_containing([name]).any(|root| uses_provider(root, name)) {
            return None;
        }
        for call in module.blocks("module") {
            match module.resolve_callee(call) {
                Some(callee) => pending.extend(visited.insert(callee.path).then_some(callee)),
                None => remote_calls.push(call),
            }
        }
    }
    Some(remote_calls)
}

/// An address in a `moved` or `removed` block counts as a use, because the state may still have that object.
fn uses_provider(root: Node<'_>, name: &str) -> bool {
    let has_prefix = |type_name: &str| type_name.split('_').next() == Some(name);
    let is_state_step = |reference: Reference<'_>| {
        reference.is_state_address() && reference.steps().any(|step| has_prefix(step.name()))
    };
    find_declarations(root).any(|(address, _)| has_prefix(address.type_name))
        || Reference::within(root).any(|reference| has_prefix(reference.address.type_name) || is_state_step(reference))
        || has_provider_address(root, name)
}

/// Whether a `provider` or `providers` argument below `node` names the provider.
fn has_provider_address(node: Node<'_>, name: &str) -> bool {
    node.descendants().any(|part| {
        matches!(part.kind(), Kind::Variable | Kind::Keyword | Kind::Name | Kind::String)
            && part.text().trim_matches('"').split('.').next() == Some(name)
            && matches!(static_context(part), Some(StaticContext::Provider | StaticContext::ProviderMap))
    })
}

/// Whether a caller, a test or code that Terragrunt generates refers to the provider.
fn is_used_externally(module: &Module<'_>, name: &str) -> bool {
    let is_configured =
        |root: Node<'_>| root.structures().any(|block| block.name().ends_with("provider") && block.label(0) == name);
    module.module_calls().iter().any(|call| has_provider_address(call.node, name))
        || module
            .find_tests([name])
            .iter()
            .any(|test| is_configured(test.root) || has_provider_address(test.root, name))
        || module.find_generated_mention(&format!("{name}_")).is_some()
}

/// Removes `declaration` and each enclosing block that has nothing else, or the file if that has nothing else.
fn remove_with_empty_parents(declaration: Node<'_>, change: &mut SourceChange) {
    let mut removed = declaration;
    while let Some(parent) = removed.parent().filter(|parent| parent.structures().nth(1).is_none()) {
        if parent.is(Kind::File) && parent.file.comments().is_empty() {
            return change.delete_file(parent.file.id.clone());
        }
        let Some(block) = parent.only(Kind::Block) else { break };
        removed = block;
    }
    // A comment above a top-level block may be the file's header.
    let is_top_level = removed == removed.top_level();
    change.add_edit(if is_top_level { removed.remove() } else { removed.remove_span(removed.span_with_comments()) });
}
