//! The model of the kubectl provider's data sources that `fileset-count` and `fileset-for-each` share.

mod analyzer;
mod deferral;
mod documents;
mod files;
mod inputs;
mod locals;
mod path;
mod risks;
mod shape;
pub(crate) mod stream;
pub(crate) mod template;

pub(crate) use analyzer::{Analyzer, ComputedRead};
pub(crate) use inputs::{Inputs, Obstacle};
pub(crate) use locals::{FixBuilder, LocalSpec};
pub(crate) use shape::Shape;

use crate::configs::{Address, AddressKind, Reference, Version};
use crate::semantic::Module;
use crate::syntax::{Code, Fragment, Kind, Node};
use foldhash::HashSet;
use std::collections::BTreeMap;

pub(crate) const PATH_DOCUMENTS: &str = "kubectl_path_documents";
pub(crate) const FILE_DOCUMENTS: &str = "kubectl_file_documents";
pub(crate) const FILENAME_LIST: &str = "kubectl_filename_list";
pub(crate) const KUSTOMIZE_DOCUMENTS: &str = "kubectl_kustomize_documents";
pub(crate) const TYPES: [&str; 4] = [PATH_DOCUMENTS, FILE_DOCUMENTS, FILENAME_LIST, KUSTOMIZE_DOCUMENTS];

/// `can()` is the newest function that the fixes call.
pub(crate) const SINCE: Version = Version(0, 12, 20);

pub(crate) fn is_source(address: Address<'_>) -> bool {
    address.kind == AddressKind::Data && TYPES.contains(&address.type_name)
}

/// Returns the data source, if `node` reads one of its attributes that are unknown until the provider reads it.
pub(crate) fn find_computed_source(node: Node<'_>) -> Option<Address<'_>> {
    let is_computed = |step: Node<'_>| matches!(step.name(), "documents" | "manifests" | "matches" | "basenames");
    if let Some(reference) = Reference::of(node) {
        return (is_source(reference.address) && is_computed(reference.attribute()?)).then_some(reference.address);
    }
    node.steps().find(|step| step.is(Kind::GetAttr)).filter(|step| is_computed(*step))?;
    find_iterated_source(node)
}

/// Returns the data source from which a loop or a function selects the root of `traversal`, as in
/// `[for one in D : one.documents]` and `values(D)[*].documents`.
fn find_iterated_source(traversal: Node<'_>) -> Option<Address<'_>> {
    let root = traversal.first_child()?;
    let instances = if root.is(Kind::Variable) { root.binder_of(root.text())?.operands().next()? } else { root };
    Reference::within(instances)
        .find(|reference| is_source(reference.address) && reference.attribute().is_none())
        .map(|reference| reference.address)
}

/// Returns the data source whose `pattern` or `content` is read below `node`, and the code for that instance.
pub(crate) fn find_argument_read(node: Node<'_>) -> Option<(Address<'_>, &str)> {
    node.all(Kind::Traversal).find_map(|traversal| {
        let step = traversal.steps().last().filter(|step| matches!(step.name(), "pattern" | "content"))?;
        let address = Read::of(traversal).map(|read| read.address).or_else(|| find_iterated_source(traversal))?;
        Some((address, traversal.file.text()[traversal.start()..step.start()].trim_end()))
    })
}

/// A read of one attribute of one instance of a data source.
#[derive(Clone, Copy)]
pub(crate) struct Read<'a> {
    pub(crate) address: Address<'a>,
    /// The step that selects the instance.
    pub(crate) key: Option<Node<'a>>,
    pub(crate) attribute: &'a str,
    /// The traversal up to and including the attribute.
    pub(crate) code: Fragment<'a>,
}

impl<'a> Read<'a> {
    /// The traversal `node` may have more steps after the attribute.
    pub(crate) fn from_prefix(node: Node<'a>) -> Option<Self> {
        let reference = Reference::of(node).filter(|reference| is_source(reference.address))?;
        let attribute = reference.attribute()?;
        let key = reference.steps().next().filter(|step| *step != attribute);
        key.is_none_or(|key| matches!(key.kind(), Kind::Index | Kind::LegacyIndex)).then(|| Self {
            address: reference.address,
            key,
            attribute: attribute.name(),
            code: Fragment::through(attribute),
        })
    }

    pub(crate) fn of(node: Node<'a>) -> Option<Self> {
        Self::from_prefix(node).filter(|read| read.code.is_whole())
    }

    /// Returns the code that selects this read's instance from the local `name`.
    pub(crate) fn index_local(&self, name: &str) -> Code {
        let key = match self.key {
            Some(key) if key.is(Kind::LegacyIndex) => format!("[{}]", key.name()),
            key => key.map_or_default(Node::detached),
        };
        Code::term(format!("local.{name}{key}"))
    }
}

/// Returns each resource, data source and module call whose meta-argument `name` reads a kubectl data source, directly
/// or through locals, with its address and that argument's value.
pub(crate) fn find_repeated_blocks<'m>(module: &Module<'m>, name: &str) -> Vec<(Node<'m>, Address<'m>, Node<'m>)> {
    let find_references = |type_name: &'static str| {
        let references = module.parse_files_containing([type_name]).flat_map(Reference::within);
        references.filter(move |reference| reference.address.type_name == type_name && is_source(reference.address))
    };
    let mut pending: Vec<Reference<'m>> = TYPES.into_iter().flat_map(find_references).collect();
    let (mut visited, mut arguments) = (HashSet::default(), BTreeMap::new());
    while let Some(reference) = pending.pop() {
        let Some(attribute) = reference.attribute_node() else { continue };
        match Address::of(attribute) {
            Some(local) if visited.insert(local) => pending.extend(module.find_module_references(local)),
            None if attribute.name() == name => {
                _ = arguments.insert((&attribute.file.id, attribute.start()), attribute)
            }
            _ => {}
        }
    }
    let blocks = arguments.into_values().filter_map(|argument| {
        let block = argument.parent().filter(|block| *block == argument.top_level())?;
        Some((block, Address::of(block)?, argument.value()))
    });
    blocks.collect()
}

/// If `node` refers to a local, returns the part of that local's expression that it reads, and whether that is exact.
pub(crate) fn follow_local<'m>(node: Node<'m>, module: &Module<'m>) -> Option<(Node<'m>, bool)> {
    let local = Reference::of(node).filter(|reference| reference.address.kind == AddressKind::Local)?;
    match module.resolve_alias(node) {
        Ok(value) if value != node => Some((value, true)),
        _ => Some((module.declaration(local.address)?.value()?, false)),
    }
}

/// Visits the nodes of `expression` and of the locals that it reads, except those in `visited`.
/// `visit` returns whether to descend into a node.
pub(crate) fn walk_expression<'m>(
    expression: Node<'m>,
    module: &Module<'m>,
    visited: &mut HashSet<Node<'m>>,
    mut visit: impl FnMut(Node<'m>) -> bool,
) {
    let mut pending = vec![expression];
    while let Some(node) = pending.pop() {
        if visited.insert(node) && visit(node) {
            pending.extend(node.children().chain(follow_local(node, module).map(|(value, _)| value)));
        }
    }
}
