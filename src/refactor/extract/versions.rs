//! The new module's version requirements, and the provider configurations that its call passes.

use super::destination::Destination;
use crate::diagnostics::Error;
use crate::refactor::Refactoring;
use crate::refactor::blocks::{append_blocks, render_block};
use crate::refactor::providers::{ProviderRef, find_provider_references, find_requirement, get_provider_source};
use crate::semantic::Module;
use crate::syntax::{File, Kind, Node, nested, quote};
use foldhash::HashSet;
use std::collections::BTreeSet;

/// The provider configurations of `module` that the moved blocks use.
pub(super) struct ProviderUses<'m> {
    module: Module<'m>,
    used: BTreeSet<ProviderRef<'m>>,
}

impl<'m> ProviderUses<'m> {
    pub(super) fn collect(module: Module<'m>, blocks: &[Node<'m>]) -> Result<Self, Error> {
        let mut used = BTreeSet::new();
        for block in blocks {
            if let Some(keyed) =
                find_provider_references(*block).find(|provider| provider.steps().any(|step| step.is(Kind::Index)))
            {
                return Err(
                    keyed.refuse("cannot pass one instance of a provider configuration with `for_each` to the module")
                );
            }
            if !block.is_block("module") {
                used.extend(ProviderRef::of_resource(*block));
            } else if block.get("providers").is_some() {
                used.extend(find_provider_references(*block).map(ProviderRef::parse));
            } else {
                used.extend(find_inherited_providers(module, *block));
            }
        }
        Ok(Self { module, used })
    }

    fn has_aliases(&self) -> bool {
        self.used.iter().any(|provider| provider.alias.is_some())
    }

    /// Returns the `providers` argument, which only aliases need, with the default configurations of `child` too.
    pub(super) fn render_argument(&self, child: Option<Module<'m>>) -> String {
        if !self.has_aliases() {
            return String::new();
        }
        let resources = child.into_iter().flat_map(|child| child.blocks("resource").chain(child.blocks("data")));
        let providers: BTreeSet<_> = resources
            .filter_map(ProviderRef::of_resource)
            .filter(|it| it.alias.is_none())
            .chain(self.used.iter().copied())
            .collect();
        let items: String = providers.iter().map(|provider| format!("\n{provider} = {provider}")).collect();
        format!("providers = {{{}\n}}", nested(&items))
    }

    /// Makes the existing `call` pass each configuration under its own name.
    pub(super) fn extend_call(&self, call: Node<'m>, refactoring: &mut Refactoring) -> Result<(), Error> {
        let Some(map) = call.get("providers") else {
            let argument = self.render_argument(self.module.resolve_callee(call));
            refactoring.change.extend((!argument.is_empty()).then(|| call.add_section(&argument)));
            return Ok(());
        };
        let mut missing = self.used.clone();
        for item in map.children() {
            let key = ProviderRef::parse(item.first_child().unwrap_or(item));
            if missing.remove(&key) && ProviderRef::parse(item.value()) != key {
                return Err(item
                    .refuse(format!("the moved code uses `{key}`, which means another configuration in this module")));
            }
        }
        let items = Vec::from_iter(missing.iter().map(|provider| format!("{provider} = {provider}")));
        refactoring.change.extend(
            (!items.is_empty())
                .then(|| map.add_element(&items.join(if map.is_multiline() { "\n" } else { ", " })))
                .into_iter()
                .flatten(),
        );
        Ok(())
    }

    /// Declares each used provider in the destination, with the source and version that the parent has for it.
    pub(super) fn write_requirements(
        &self,
        destination: &Destination<'m>,
        style: &File,
        refactoring: &mut Refactoring,
    ) -> Result<(), Error> {
        let child = destination.module;
        let mut entries = Vec::new();
        for name in BTreeSet::from_iter(self.used.iter().map(|provider| provider.name)) {
            let aliases = Vec::from_iter(
                self.used.iter().filter(|it| it.name == name && it.alias.is_some()).map(ToString::to_string),
            );
            if let Some(own) = child.blocks("provider").find(|block| block.label(0) == name) {
                return Err(own.refuse(format!(
                    "the module configures `{name}` itself, so the moved code would use another configuration"
                )));
            }
            match find_requirement(child, name) {
                Some(existing) => self.extend_requirement(existing, &aliases, child, refactoring)?,
                None => entries.push(self.render_requirement(name, &aliases)),
            }
        }
        let entries = entries.join("\n");
        if let Some(block) = child.required_providers().next() {
            refactoring.change.extend((!entries.is_empty()).then(|| block.add_attribute(&entries)));
            return Ok(());
        }
        let settings = self.module.blocks("terraform").filter(|_| destination.call.is_none());
        let version = settings
            .filter_map(|block| block.get("required_version"))
            .last()
            .map(|version| format!("required_version = {}", version.text()));
        let requirements = (!entries.is_empty()).then(|| render_block("required_providers", &[entries]));
        let sections = Vec::from_iter(version.into_iter().chain(requirements));
        append_blocks(
            child,
            "versions.tf",
            &Vec::from_iter((!sections.is_empty()).then(|| render_block("terraform", &sections))),
            style,
            &mut refactoring.change,
        );
        Ok(())
    }

    fn render_requirement(&self, name: &str, aliases: &[String]) -> String {
        let requirement = find_requirement(self.module, name).map(Node::value);
        let source = requirement
            .and_then(|it| it.get("source")?.string())
            .map_or_else(|| get_provider_source(self.module, name), String::from);
        let version = requirement.and_then(|it| it.get("version").unwrap_or(it).only(Kind::String));
        let lines = [
            Some(format!("\nsource = {}", quote(&source))),
            version.map(|version| format!("\nversion = {}", version.text())),
            (!aliases.is_empty()).then(|| format!("\nconfiguration_aliases = [{}]", aliases.join(", "))),
        ];
        format!("{name} = {{{}\n}}", nested(&String::from_iter(lines.into_iter().flatten())))
    }

    fn extend_requirement(
        &self,
        entry: Node<'m>,
        aliases: &[String],
        child: Module<'m>,
        refactoring: &mut Refactoring,
    ) -> Result<(), Error> {
        let name = entry.name();
        if get_provider_source(child, name) != get_provider_source(self.module, name) {
            return Err(entry.refuse(format!("`{name}` is another provider in the calling module")));
        }
        let declared =
            Vec::from_iter(find_provider_references(entry).map(|alias| ProviderRef::parse(alias).to_string()));
        let missing =
            Vec::from_iter(aliases.iter().map(String::as_str).filter(|alias| !declared.iter().any(|it| it == alias)))
                .join(", ");
        if missing.is_empty() {
            return Ok(());
        }
        let object = entry
            .value()
            .only(Kind::Object)
            .ok_or_else(|| entry.refuse("write this requirement as an object first, so that it can declare aliases"))?;
        refactoring.change.extend(match object.get("configuration_aliases") {
            Some(list) => list.add_element(&missing),
            None => object.add_element(&format!("configuration_aliases = [{missing}]")),
        });
        Ok(())
    }
}

/// Returns the default configurations of `module` that its `call`, which has no `providers`, may inherit.
fn find_inherited_providers<'m>(module: Module<'m>, call: Node<'m>) -> Vec<ProviderRef<'m>> {
    let (mut used, mut has_unknown_callee) = (HashSet::default(), false);
    let (mut pending, mut visited) = (vec![(module, call)], HashSet::default());
    while let Some((caller, call)) = pending.pop() {
        let Some(callee) = caller.resolve_callee(call) else {
            has_unknown_callee = true;
            continue;
        };
        if visited.insert(callee.path) {
            used.extend(
                callee
                    .blocks("resource")
                    .chain(callee.blocks("data"))
                    .filter_map(ProviderRef::of_resource)
                    .map(|provider| provider.name),
            );
            pending.extend(callee.blocks("module").map(|call| (callee, call)));
        }
    }
    let configured = module.blocks("provider").map(|block| block.label(0));
    let known = configured.chain(module.required_providers().flat_map(Node::attributes).map(Node::name));
    known
        .filter(|name| has_unknown_callee || used.contains(name))
        .map(|name| ProviderRef { name, alias: None })
        .collect()
}
