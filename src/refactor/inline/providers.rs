//! The provider configurations and requirements of an inlined module.

use super::scope::InlinedScope;
use crate::diagnostics::Error;
use crate::refactor::Refactoring;
use crate::refactor::blocks::render_block;
use crate::refactor::providers::{ProviderRef, find_provider_references, find_requirement, get_provider_source};
use crate::syntax::{Kind, Node, nested};
use crate::text::TextEdit;
use std::collections::BTreeMap;

/// Returns the edits that make `blocks` use the configurations that the call passed, and adds the callee's provider
/// requirements to the caller.
pub(super) fn translate_providers<'m>(
    scope: &InlinedScope<'m>,
    blocks: &[Node<'m>],
    refactoring: &mut Refactoring,
) -> Result<Vec<TextEdit>, Error> {
    let items = scope.call.get("providers").into_iter().flat_map(Node::children);
    let mut passed: BTreeMap<ProviderRef<'m>, Node<'m>> =
        items.filter_map(|item| Some((ProviderRef::parse(item.first_child()?), item.value()))).collect();
    passed
        .retain(|inner, outer| *inner != ProviderRef::parse(*outer) || outer.steps().any(|step| step.is(Kind::Index)));
    let mut edits = Vec::new();
    for block in blocks {
        for reference in find_provider_references(*block) {
            edits.extend(passed.get(&ProviderRef::parse(reference)).map(|outer| reference.replace_text(outer.text())));
        }
        let resources = std::iter::once(*block).chain(block.blocks("data").filter(|_| block.is_block("check")));
        for resource in resources.filter(|it| it.labels().count() == 2 && it.get("provider").is_none()) {
            let outer = ProviderRef::of_resource(resource).and_then(|provider| passed.get(&provider));
            edits.extend(
                outer
                    .into_iter()
                    .flat_map(|outer| super::add_argument(resource, &format!("provider = {}", outer.text()))),
            );
        }
        if block.is_block("module")
            && block.get("providers").is_none()
            && let Some(provider) = passed.keys().find(|it| it.alias.is_none())
        {
            return Err(block
                .refuse(format!("this call inherits the `{provider}` that the inlined call passes"))
                .help("give it a `providers` argument first"));
        }
    }
    copy_requirements(scope, blocks, &passed, refactoring).map(|()| edits)
}

fn copy_requirements<'m>(
    scope: &InlinedScope<'m>,
    blocks: &[Node<'m>],
    passed: &BTreeMap<ProviderRef<'m>, Node<'m>>,
    refactoring: &mut Refactoring,
) -> Result<(), Error> {
    let (caller, callee) = (scope.caller, scope.callee);
    let resources = blocks.iter().copied().filter(|block| block.labels().count() == 2);
    for (block, provider) in resources.filter_map(|block| Some((block, ProviderRef::of_resource(block)?))) {
        let name = provider.name;
        let is_in_use = || {
            find_requirement(caller, name).is_some()
                || caller.blocks("provider").any(|it| it.label(0) == name)
                || caller.blocks("resource").filter_map(ProviderRef::of_resource).any(|it| it.name == name)
        };
        if !passed.contains_key(&provider)
            && get_provider_source(caller, name) != get_provider_source(callee, name)
            && is_in_use()
        {
            return Err(block.refuse(format!("`{name}` is another provider in the calling module")));
        }
    }
    let mut entries = Vec::new();
    for entry in callee.required_providers().flat_map(Node::attributes) {
        let is_renamed = passed
            .iter()
            .any(|(inner, outer)| inner.name == entry.name() && ProviderRef::parse(*outer).name != inner.name);
        let version = entry.value().get("version").or(entry.value().only(Kind::String));
        match find_requirement(caller, entry.name())
            .map(|own| own.value().get("version").or(own.value().only(Kind::String)))
        {
            Some(own)
                if let Some(version) = version
                    && own.map(Node::text) != Some(version.text()) =>
            {
                refactoring.notes.push(format!(
                    "the constraint {} on `{}` at {} is not copied",
                    version.text(),
                    entry.name(),
                    entry.location()
                ));
            }
            None if !is_renamed => {
                let source = entry.value().get("source").map(|source| format!("\nsource = {}", source.text()));
                let lines: String = source
                    .into_iter()
                    .chain(version.map(|version| format!("\nversion = {}", version.text())))
                    .collect();
                let is_implied = version.is_none()
                    && get_provider_source(caller, entry.name()) == get_provider_source(callee, entry.name());
                entries.extend((!is_implied).then(|| format!("{} = {{{}\n}}", entry.name(), nested(&lines))));
            }
            _ => {}
        }
    }
    if entries.is_empty() {
        return Ok(());
    }
    let entries = entries.join("\n");
    refactoring.add_edit(match caller.required_providers().next() {
        Some(block) => block.add_attribute(&entries),
        None => scope.call.insert_before(&render_block("terraform", &[render_block("required_providers", &[entries])])),
    });
    Ok(())
}
