//! The provider configurations that blocks use.

use crate::configs::{StaticContext, static_context};
use crate::semantic::Module;
use crate::syntax::{Kind, Node};
use std::fmt;

/// A provider's local name, with the alias of one of its configurations.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ProviderRef<'a> {
    pub(super) name: &'a str,
    pub(super) alias: Option<&'a str>,
}

impl<'a> ProviderRef<'a> {
    /// Parses `aws`, `aws.west` or `aws.west[key]`, with or without quotes.
    pub(super) fn parse(node: Node<'a>) -> Self {
        let mut words = node.text().trim_matches('"').split('[').next().unwrap_or_default().split('.').map(str::trim);
        Self { name: words.next().unwrap_or_default(), alias: words.next() }
    }

    /// Returns the configuration that the resource or data source `block` uses; `None` for the built-in provider.
    pub(super) fn of_resource(block: Node<'a>) -> Option<Self> {
        let implied = || Self { name: block.label(0).split('_').next().unwrap_or_default(), alias: None };
        Some(block.get("provider").map_or_else(implied, Self::parse)).filter(|provider| provider.name != "terraform")
    }
}

impl fmt::Display for ProviderRef<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)?;
        self.alias.map_or(Ok(()), |alias| write!(out, ".{alias}"))
    }
}

/// Returns the expressions in `code` that name a provider configuration of their own module.
/// The keys of a `providers` map name those of the called module.
pub(super) fn find_provider_references(code: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    code.descendants().filter(|node| {
        let is_value = node.parent().is_some_and(|parent| match parent.kind() {
            Kind::Attribute | Kind::Item => parent.value() == *node,
            kind => kind == Kind::Tuple,
        });
        is_value
            && matches!(node.kind(), Kind::Variable | Kind::Keyword | Kind::Traversal | Kind::String)
            && matches!(static_context(*node), Some(StaticContext::Provider | StaticContext::ProviderMap))
    })
}

/// Returns the entry for `name` in the `required_providers` of `module`.
pub(super) fn find_requirement<'m>(module: Module<'m>, name: &str) -> Option<Node<'m>> {
    module.required_providers().filter_map(|block| block.entry(name)).last()
}

/// Returns the source of the provider `name` in `module`, in lower case and without a registry host.
pub(super) fn get_provider_source(module: Module<'_>, name: &str) -> String {
    let source =
        find_requirement(module, name).and_then(|entry| entry.value().get("source")?.string()).unwrap_or(name.into());
    let mut parts = source.rsplit('/');
    let [provider_type, namespace] = [parts.next().unwrap_or_default(), parts.next().unwrap_or("hashicorp")];
    format!("{namespace}/{provider_type}").to_lowercase()
}
