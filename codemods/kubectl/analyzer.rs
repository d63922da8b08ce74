//! The memoized queries of one check of one module.

use super::deferral::Deferral;
use super::files::FileCache;
use super::locals::LocalNames;
use super::{Inputs, Obstacle, Read, find_computed_source, follow_local, is_source};
use crate::configs::{Address, AddressKind, Reference};
use crate::diagnostics::NoFixReason;
use crate::eval::Value;
use crate::semantic::{Call, Module, ModuleInstance, TransitiveSearch};
use crate::syntax::{Kind, Node};
use foldhash::HashMap;
use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

/// The most data sources, or reads of them, that one search returns.
const MAX_READS: usize = 32;

/// An expression that reads a computed attribute of `source`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ComputedRead<'m> {
    pub(crate) node: Node<'m>,
    pub(crate) source: Address<'m>,
    /// Whether the expression is all or part of the map whose keys are needed, so that its values may be unknown.
    pub(crate) is_map_result: bool,
}

pub(crate) struct Analyzer<'m> {
    pub(crate) module: Module<'m>,
    instances: OnceCell<Vec<ModuleInstance<'m>>>,
    transitive_calls: OnceCell<Vec<Call<'m>>>,
    working_directories: OnceCell<Vec<&'m Path>>,
    pub(super) caller_depends_on: OnceCell<Vec<Node<'m>>>,
    pub(super) mocks: OnceCell<HashMap<Option<(&'m str, &'m str)>, Node<'m>>>,
    pub(super) caller_writer: Option<Option<Node<'m>>>,
    pub(super) inputs: HashMap<Address<'m>, Result<Rc<Inputs<'m>>, Obstacle>>,
    pub(super) files: FileCache,
    pub(super) local_names: LocalNames<'m>,
    pub(super) deferrals: TransitiveSearch<Address<'m>, Deferral<'m>>,
    pub(super) writers: TransitiveSearch<Node<'m>, Node<'m>>,
    pub(super) stream_sources: TransitiveSearch<Node<'m>, Node<'m>>,
    computed_reads: TransitiveSearch<(Node<'m>, bool), ComputedRead<'m>>,
    sources: TransitiveSearch<Node<'m>, Address<'m>>,
    origins: TransitiveSearch<Node<'m>, Address<'m>>,
}

impl<'m> Analyzer<'m> {
    pub(crate) fn new(module: Module<'m>) -> Self {
        Self {
            module,
            instances: OnceCell::new(),
            transitive_calls: OnceCell::new(),
            working_directories: OnceCell::new(),
            caller_depends_on: OnceCell::new(),
            mocks: OnceCell::new(),
            caller_writer: None,
            inputs: HashMap::default(),
            files: FileCache::default(),
            local_names: LocalNames::default(),
            deferrals: TransitiveSearch::new(1),
            writers: TransitiveSearch::new(1),
            stream_sources: TransitiveSearch::new(1),
            computed_reads: TransitiveSearch::new(MAX_READS),
            sources: TransitiveSearch::new(MAX_READS),
            origins: TransitiveSearch::new(1),
        }
    }

    pub(super) fn instances(&self) -> &[ModuleInstance<'m>] {
        self.instances.get_or_init(|| self.module.instances())
    }

    pub(super) fn transitive_calls(&self) -> &[Call<'m>] {
        self.transitive_calls.get_or_init(|| self.module.transitive_calls())
    }

    pub(super) fn working_directories(&self) -> &[&'m Path] {
        self.working_directories.get_or_init(|| self.module.working_directories())
    }

    /// Returns the value of `node` if it is the same for every caller, or else its value in each module instance.
    pub(super) fn evaluate_in_instances(&self, node: Node<'m>) -> Result<Vec<Value>, NoFixReason> {
        let value = self.module.evaluate(node).map_err(|error| error.describe())?;
        if value.is_wholly_known() {
            return Ok(vec![value]);
        }
        Ok(self.instances().iter().map(|instance| instance.evaluate(node).unwrap_or(value.clone())).collect())
    }

    /// Returns the computed reads that `expression` depends on. With `needs_only_keys`, a map's values are skipped.
    pub(crate) fn find_computed_reads(&mut self, expression: Node<'m>, needs_only_keys: bool) -> Vec<ComputedRead<'m>> {
        let module = self.module;
        let expand = |(node, is_map_result): (Node<'m>, bool)| {
            if let Some(source) = find_computed_source(node) {
                return (vec![ComputedRead { node, source, is_map_result }], Vec::new());
            }
            let mut successors = if is_map_result {
                find_key_operands(node)
            } else {
                Vec::from_iter(node.children().map(|child| (child, false)))
            };
            successors.extend(follow_local(node, &module).map(|(value, is_exact)| (value, is_map_result && is_exact)));
            (Vec::new(), successors)
        };
        self.computed_reads.collect((expression, needs_only_keys), expand).to_vec()
    }

    /// Returns the kubectl data sources that `node` refers to, directly or through locals.
    pub(crate) fn find_sources(&mut self, node: Node<'m>) -> Vec<Address<'m>> {
        let module = self.module;
        self.sources.collect(node, |node| expand_locals(node, &module, is_source)).to_vec()
    }

    /// Returns a resource, data source or module call that `node` refers to, directly or through locals.
    pub(super) fn find_origin(&mut self, node: Node<'m>) -> Option<Address<'m>> {
        let (module, is_origin) =
            (self.module, |address: Address<'m>| address.kind.has_type() || address.kind == AddressKind::Module);
        self.origins.collect(node, |node| expand_locals(node, &module, is_origin)).first().copied()
    }
}

/// Returns the addresses in `node` that `accept` accepts, and the declarations of the locals that it refers to.
fn expand_locals<'m>(
    node: Node<'m>,
    module: &Module<'m>,
    accept: impl Fn(Address<'m>) -> bool,
) -> (Vec<Address<'m>>, Vec<Node<'m>>) {
    let addresses = || Reference::within(node).map(|reference| reference.address);
    let locals = addresses().filter(|address| address.kind == AddressKind::Local);
    (
        addresses().filter(|address| accept(*address)).collect(),
        locals.flat_map(|local| module.declaration_nodes(local)).collect(),
    )
}

/// Returns the parts of `map` that decide its keys, each with whether only its own keys do.
fn find_key_operands(map: Node<'_>) -> Vec<(Node<'_>, bool)> {
    match map.kind() {
        _ if map.unwrapped() != map => vec![(map.unwrapped(), true)],
        Kind::Conditional => map.operands().enumerate().map(|(index, operand)| (operand, index > 0)).collect(),
        Kind::Call if map.is_call("merge") || map.is_call("tomap") => {
            map.operands().map(|operand| (operand, true)).collect()
        }
        // The result of try() is unknown if any value in it is, so a fix must replace the whole call.
        Kind::Call if map.is_call("try") => {
            map.operands().map(|operand| (operand, Read::of(operand.unwrapped()).is_some())).collect()
        }
        Kind::Object => map.children().filter_map(Node::first_child).map(|key| (key, false)).collect(),
        Kind::For if map.text().starts_with('{') => {
            let value = map.operands().nth(2);
            map.children().filter(|child| Some(*child) != value).map(|child| (child, false)).collect()
        }
        _ => map.children().map(|child| (child, false)).collect(),
    }
}
