//! The declarations that move: those that the patterns match, and the locals that only they use.

use super::destination::Destination;
use crate::configs::{Address, AddressKind, Reference};
use crate::diagnostics::{Error, ErrorKind};
use crate::refactor::blocks::ensure_movable;
use crate::refactor::names::select_by_glob;
use crate::semantic::Module;
use crate::syntax::Node;
use foldhash::{HashMap, HashSet};

pub(super) struct Selection<'m> {
    /// Blocks and attributes of `locals`, in source order.
    pub(super) nodes: Vec<Node<'m>>,
    addresses: HashSet<Address<'m>>,
}

impl<'m> Selection<'m> {
    pub(super) fn new(module: Module<'m>, patterns: &[String], destination: &Destination<'m>) -> Result<Self, Error> {
        let is_candidate = |(address, node): &(Address<'m>, Node<'m>)| {
            matches!(address.kind, AddressKind::Resource | AddressKind::Data | AddressKind::Module)
                && *node == node.top_level()
                && Some(*node) != destination.call
        };
        let candidates = module
            .all_declarations()
            .filter(is_candidate)
            .map(|(address, node)| (address.to_string(), (address, node)));
        let (addresses, mut nodes): (HashSet<_>, Vec<_>) =
            select_by_glob(candidates.collect(), patterns)?.into_iter().map(|(_, it)| it).unzip();
        for &node in &nodes {
            let Some(address) = Address::of(node) else { continue };
            ensure_movable(module, &[node], &format!("`{address}`"))?;
            if let Some(existing) = destination.module.declaration(address).map(|existing| existing.node()) {
                return Err(Error::at(
                    ErrorKind::Refused,
                    &existing.file.source,
                    existing.name_span(),
                    format!("the module already declares `{address}`"),
                )
                .help("rename one of the two first"));
            }
        }
        let mut selection = Self { nodes: Vec::new(), addresses };
        // For each local that the selected code reads, how many of its references are outside that code.
        let mut outside_counts: HashMap<Address<'m>, usize> = HashMap::default();
        while let Some(node) = nodes.pop() {
            selection.nodes.push(node);
            for local in Reference::within(node)
                .map(|reference| reference.address)
                .filter(|address| address.kind == AddressKind::Local)
            {
                let count = outside_counts.entry(local).or_insert_with(|| module.find_references(local).len());
                *count = count.saturating_sub(1);
                let Some(declaration) =
                    module.declaration(local).filter(|_| *count == 0 && !destination.module.is_declared(local))
                else {
                    continue;
                };
                if ensure_movable(module, declaration.nodes(), "").is_ok() && selection.addresses.insert(local) {
                    nodes.push(declaration.node());
                }
            }
        }
        selection.nodes.sort_by_key(|node| (&node.file.id, node.start()));
        Ok(selection)
    }

    pub(super) fn declarations(&self) -> impl Iterator<Item = (Address<'m>, Node<'m>)> {
        self.nodes.iter().filter_map(|node| Some((Address::of(*node)?, *node)))
    }

    pub(super) fn contains_address(&self, address: Address<'m>) -> bool {
        self.addresses.contains(&address)
    }

    /// Whether `node` is part of the code that moves.
    pub(super) fn contains(&self, node: Node<'m>) -> bool {
        let earlier = &self.nodes
            [..self.nodes.partition_point(|own| (&own.file.id, own.start()) <= (&node.file.id, node.start()))];
        earlier.last().is_some_and(|own| own.contains(node))
    }
}
