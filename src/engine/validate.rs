//! The semantic checks of `apply_change`: references, cycles and removed addresses.

use super::leftovers::ensure_no_leftovers;
use crate::configs::{Address, AddressKind, FileKind, Reference};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::{Module, Overlay, Snapshot, find_new_cycle};
use crate::syntax::{File, Kind, Node};
use foldhash::HashSet;
use std::collections::BTreeMap;
use std::path::Path;

/// The top-level blocks of one module that a change removes or modifies, and those that it adds or produces.
#[derive(Default)]
struct BlockDiff<'a> {
    old: Vec<Node<'a>>,
    new: Vec<Node<'a>>,
    /// Whether a changed file did not parse before, so that `old` is incomplete.
    was_unparsed: bool,
}

impl<'a> BlockDiff<'a> {
    fn add_file(&mut self, old: Option<&'a File>, new: Option<&'a File>) {
        self.was_unparsed |= old.is_some_and(|file| file.root().is_err());
        let [old, new] = [old, new]
            .map(|file| Vec::from_iter(file.and_then(|file| file.root().ok()).into_iter().flat_map(Node::structures)));
        let [old_texts, new_texts] =
            [&old, &new].map(|blocks| blocks.iter().map(|block| block.text()).collect::<HashSet<_>>());
        self.old.extend(old.iter().filter(|block| !new_texts.contains(block.text())));
        self.new.extend(new.iter().filter(|block| !old_texts.contains(block.text())));
    }
}

pub(super) fn validate_semantics(snapshot: &Snapshot<'_>, overlay: &Overlay) -> Result<(), Error> {
    let mut diffs: BTreeMap<&Path, BlockDiff<'_>> = BTreeMap::new();
    for (id, old, new) in overlay.changed_files() {
        let kind = FileKind::of(&id.file_name().to_string_lossy());
        if kind.is_module_file() || kind == FileKind::Query {
            diffs.entry(id.directory()).or_default().add_file(old, new);
        }
    }
    let (before, after) = (snapshot.fork(), snapshot.with_overlay(overlay));
    for (path, diff) in diffs.iter().filter(|(_, diff)| !diff.was_unparsed) {
        let (old_module, new_module) = (before.module(path), after.module(path));
        let removed = diff.old.iter().flat_map(|block| list_declarations(*block)).map(|(address, _)| address);
        let kept: HashSet<Address<'_>> =
            diff.new.iter().flat_map(|block| list_declarations(*block)).map(|(address, _)| address).collect();
        let removed: Vec<Address<'_>> =
            removed.filter(|address| !kept.contains(address) && !new_module.is_declared(*address)).collect();
        if new_module.files().next().is_none()
            && let Some(block) = diff.old.first()
        {
            return Err(block.refuse("the result would be a module with no files, which git cannot store"));
        }
        ensure_no_leftovers(new_module, &removed)?;
        ensure_validations_read_their_variable(diff)?;
        let new_references = find_new_references(diff);
        ensure_resolved(old_module, new_module, diff, &new_references)?;
        ensure_acyclic(old_module, new_module, &new_references)?;
    }
    after.take_gap().map_or(Ok(()), Err)
}

fn list_declarations(block: Node<'_>) -> impl Iterator<Item = (Address<'_>, Node<'_>)> {
    let nested = block.structures().take_while(move |_| matches!(block.name(), "locals" | "check"));
    std::iter::once(block).chain(nested).filter_map(|node| Some((Address::of(node)?, node)))
}

/// Returns the declaration that contains `reference`.
fn get_owner(reference: Reference<'_>) -> Option<Address<'_>> {
    reference
        .node
        .ancestors()
        .find_map(|outer| Address::of(outer).filter(|_| outer.is(Kind::Attribute) || outer == outer.top_level()))
}

/// Returns the output that `reference` selects from a module call with constant steps.
fn get_output_name(reference: Reference<'_>) -> Option<&str> {
    let is_computed = |step: Node<'_>| {
        step.kind().is_splat()
            || step.first_child().is_some_and(|key| !matches!(key.kind(), Kind::String | Kind::Number))
    };
    let mut steps = reference.steps().take(2).take_while(|step| !is_computed(*step));
    let is_value = reference.address.kind == AddressKind::Module && reference.address_context().is_none();
    steps.find(|step| is_value && step.is(Kind::GetAttr)).map(Node::name)
}

/// Returns the references that add an edge to the module's dependency graph.
fn find_new_references<'a>(diff: &BlockDiff<'a>) -> Vec<Reference<'a>> {
    let get_edge = |reference: Reference<'a>| (get_owner(reference), reference.address, get_output_name(reference));
    let mut edges: HashSet<_> = diff.old.iter().flat_map(|block| Reference::within(*block)).map(get_edge).collect();
    let references = diff.new.iter().flat_map(|block| Reference::within(*block));
    references.filter(|reference| edges.insert(get_edge(*reference)) && !reference.is_state_address()).collect()
}

fn ensure_resolved<'m>(
    before: Module<'m>,
    after: Module<'m>,
    diff: &BlockDiff<'m>,
    references: &[Reference<'m>],
) -> Result<(), Error> {
    let is_resolved = |module: Module<'m>, reference: Reference<'m>| {
        let Some(declaration) = module.declaration(reference.address) else { return false };
        let output = get_output_name(reference).filter(|_| {
            reference.steps().next().is_some_and(|step| !step.is(Kind::GetAttr))
                || declaration.repetition().expression().is_none()
        });
        let Some(output) = output else { return true };
        module
            .resolve_callee(declaration.node())
            .is_none_or(|callee| callee.is_declared(Address::untyped(AddressKind::Output, output)))
    };
    let is_new = |reference: &&Reference<'m>| {
        !is_resolved(after, **reference)
            && (before.is_declared(reference.address) || before.find_module_references(reference.address).is_empty())
    };
    let Some(unresolved) = references.iter().find(is_new) else { return Ok(()) };
    // Code that already had unresolved references is a fragment, or is completed by generated files.
    let mut old_references = diff.old.iter().flat_map(|block| Reference::within(*block));
    if old_references.any(|reference| !reference.is_state_address() && !is_resolved(before, reference)) {
        return Ok(());
    }
    let output = get_output_name(*unresolved).map_or_default(|name| format!(".{name}"));
    Err(unresolved
        .node
        .refuse(format!("the result would refer to `{}{output}`, which is not declared", unresolved.address)))
}

/// Terraform requires each `validation` condition to refer to its own variable.
fn ensure_validations_read_their_variable(diff: &BlockDiff<'_>) -> Result<(), Error> {
    fn find_invalid<'a>(blocks: &[Node<'a>]) -> Option<Node<'a>> {
        blocks.iter().filter(|block| block.is_block("variable")).find_map(|block| {
            let mut conditions = block.blocks("validation").filter_map(|validation| validation.get("condition"));
            conditions.find(|condition| {
                Reference::within(*condition).all(|reference| Some(reference.address) != Address::of(*block))
            })
        })
    }
    match find_invalid(&diff.new).filter(|_| find_invalid(&diff.old).is_none()) {
        Some(condition) => Err(condition.refuse("a `validation` condition must refer to its own variable")),
        None => Ok(()),
    }
}

fn ensure_acyclic<'m>(before: Module<'m>, after: Module<'m>, references: &[Reference<'m>]) -> Result<(), Error> {
    let owners: Vec<Address<'m>> = references.iter().copied().filter_map(get_owner).collect();
    if owners.is_empty() {
        return Ok(());
    }
    let mut cycle = find_new_cycle(before, after, &owners).map(|address| (after, address));
    if cycle.is_none() && after.files().any(|file| file.text().contains("output")) {
        // An output that gains a dependency on a variable may close a cycle in a caller. A caller that cannot be
        // analyzed is not a reason to refuse: this change does not touch the module's interface.
        let gap = after.snapshot.take_gap();
        cycle = after.transitive_calls().into_iter().find_map(|call| {
            Some((call.caller, find_new_cycle(before.open(call.caller.path), call.caller, &[Address::of(call.node)?])?))
        });
        after.snapshot.take_gap();
        gap.into_iter().for_each(|gap| after.snapshot.record_gap(|| gap));
    }
    let Some((module, address)) = cycle else { return Ok(()) };
    let message = format!("the result would have a dependency cycle through `{address}`");
    Err(match module.declaration(address).map(|declaration| declaration.node()) {
        Some(node) => Error::at(ErrorKind::Refused, &node.file.source, node.name_span(), message),
        None => Error::new(ErrorKind::Refused, message),
    })
}
