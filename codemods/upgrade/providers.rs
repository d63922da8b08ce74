//! Which provider a block belongs to, and its schema in the version that the module is upgraded to.

use super::schema::{Index, Member};
use super::{Component, Versions};
use crate::semantic::Module;
use crate::syntax::{Kind, Node};
use std::collections::HashMap;

/// The `source` of each local provider name that a module declares.
pub(super) struct ProviderSources<'m>(HashMap<&'m str, String>);

impl<'m> ProviderSources<'m> {
    pub(super) fn of(module: &Module<'m>) -> Self {
        let entries = module.required_providers().flat_map(Node::attributes);
        Self(
            entries
                .filter_map(|entry| Some((entry.name(), entry.value().get("source")?.string()?.to_lowercase())))
                .collect(),
        )
    }

    pub(super) fn has_source(&self, local_name: &str) -> bool {
        self.0.contains_key(local_name)
    }

    /// Returns NAME if `local_name` stands for `hashicorp/NAME`, as one with no source does.
    pub(super) fn resolve<'a>(&'a self, local_name: &'a str) -> Option<&'a str> {
        let Some(source) = self.0.get(local_name) else { return Some(local_name) };
        let mut segments = source.rsplit('/');
        let name = segments.next()?;
        segments.next().is_none_or(|namespace| matches!(namespace, "hashicorp" | "opentofu" | "-")).then_some(name)
    }
}

/// Returns the local name of the provider of a `provider`, `resource`, `data` or `ephemeral` block.
pub(super) fn get_local_name(block: Node<'_>) -> Option<&str> {
    match block.name() {
        "provider" => Some(block.label(0)),
        "resource" | "data" | "ephemeral" => match block.get("provider") {
            Some(provider) => provider.text().trim_matches('"').split(['.', '[']).next(),
            None => block.label(0).split('_').next(),
        },
        _ => None,
    }
}

/// Returns the block type that `structure` generates if it is a `dynamic` block, and otherwise its name.
pub(super) fn get_member_name(structure: Node<'_>) -> &str {
    if structure.is_block("dynamic") { structure.label(0) } else { structure.name() }
}

/// Returns the blocks that hold the arguments of the nested block `block`: itself, or the `content` of a `dynamic` block.
pub(super) fn find_body(block: Node<'_>) -> Option<Node<'_>> {
    if block.is_block("dynamic") { block.blocks("content").next() } else { block.only(Kind::Block) }
}

/// Whether Terraform, not the provider, defines `structure`, which is directly in a top-level block.
pub(super) fn is_meta_argument(structure: Node<'_>) -> bool {
    let name = structure.name();
    match structure.parent().map_or_default(Node::name) {
        "provider" => matches!(name, "alias" | "version" | "for_each" | "_"),
        "resource" if matches!(name, "provisioner" | "connection") => true,
        "resource" | "data" => matches!(name, "count" | "for_each" | "provider" | "depends_on" | "lifecycle" | "_"),
        _ => false,
    }
}

/// A provider's index, with the major version that applies to a module.
#[derive(Clone, Copy)]
pub(super) struct ProviderSchema {
    pub(super) index: &'static Index,
    pub(super) major: u32,
    /// Whether the index describes exactly this provider. `google-beta` has more members than its index.
    pub(super) is_exact: bool,
}

impl ProviderSchema {
    /// Returns the member that has the block's type as a child, and that child's name.
    pub(super) fn locate_type<'a>(self, block: Node<'a>) -> Option<(Member, &'a str)> {
        let root = self.index.root();
        if block.name() == "provider" {
            return Some((root, "provider"));
        }
        Some((root.find_child(block.name(), self.major)?, block.label(0)))
    }
}

/// The schemas of one module's blocks.
pub(super) struct Schemas<'a, 'm> {
    pub(super) module: Module<'m>,
    pub(super) versions: &'a Versions,
    sources: ProviderSources<'m>,
}

impl<'a, 'm> Schemas<'a, 'm> {
    pub(super) fn new(module: Module<'m>, versions: &'a Versions) -> Self {
        Self { module, versions, sources: ProviderSources::of(&module) }
    }

    pub(super) fn find_provider(&self, block: Node<'_>) -> Option<ProviderSchema> {
        let name = self.sources.resolve(get_local_name(block)?)?;
        let component = Component::from_provider(name);
        let index = Index::load(component.map_or(name, |component| component.name()))?;
        let target = component.and_then(|component| self.versions.get_target(component, self.module.path));
        let start = || Some(self.versions.get_start(component?, self.module.path).highest?.0);
        let major = index.clamp_major(target.or_else(start).unwrap_or(u32::MAX));
        Some(ProviderSchema { index, major, is_exact: index.name == name })
    }

    /// Returns the schema of the top-level block `block`, even if its type has been removed, and the major version.
    pub(super) fn find_type(&self, block: Node<'_>) -> Option<(Member, u32)> {
        let provider = self.find_provider(block)?;
        let (parent, name) = provider.locate_type(block)?;
        Some((parent.find_child_or_removed(name, provider.major)?, provider.major))
    }

    /// Calls `visit` with each attribute and nested block of the top-level `block` that the provider defines,
    /// the schema of the enclosing body, and the major version.
    pub(super) fn visit_members(&self, block: Node<'m>, mut visit: impl FnMut(Node<'m>, Member, u32)) {
        let Some((schema, major)) = self.find_type(block) else { return };
        let mut pending = vec![(block, schema)];
        while let Some((body, schema)) = pending.pop() {
            for structure in body.structures().filter(|structure| body != block || !is_meta_argument(*structure)) {
                visit(structure, schema, major);
                let member = schema.find_child_or_removed(get_member_name(structure), major);
                pending.extend(find_body(structure).zip(member.filter(|member| member.has_children())));
            }
        }
    }
}
