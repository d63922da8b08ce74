//! `moved` blocks: writing them, and keeping the chains that are there valid.

use super::Refactoring;
use crate::configs::StaticContext::{MovedFrom, MovedTo, RemovedFrom};
use crate::configs::{Address, AddressKind, Reference, Version, is_override};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::{Module, Support, is_local_source};
use crate::syntax::Node;

const MOVED_BLOCKS: Version = Version(1, 1, 0);

pub(super) fn render_moved_block(from: &str, to: &str) -> String {
    format!("moved {{\n\tfrom = {from}\n\tto   = {to}\n}}")
}

/// Refuses a module whose Terraform has no `moved`.
pub(super) fn ensure_moved_blocks_supported(module: &Module<'_>, refactoring: &mut Refactoring) -> Result<(), Error> {
    match module.check_terraform_version(MOVED_BLOCKS) {
        Support::Absent => {
            return Err(Error::new(
                ErrorKind::Refused,
                format!(
                    "`moved` blocks need Terraform {MOVED_BLOCKS}, which `required_version` rules out, here or in a caller"
                ),
            ));
        }
        Support::Partial => refactoring.notes.push(format!(
            "`moved` blocks need Terraform {MOVED_BLOCKS}, and `required_version` allows older: raise it"
        )),
        Support::Full => {}
    }
    Ok(())
}

/// A `moved` block tells where an object was. A `removed` block is matched after the moves, so it is a use.
pub(super) fn is_in_moved_block(reference: Reference<'_>) -> bool {
    matches!(reference.address_context(), Some(MovedFrom | MovedTo))
}

/// A move of a whole resource or module call.
#[derive(Clone, Copy)]
struct Move<'p> {
    block: Node<'p>,
    from: Reference<'p>,
    to: Reference<'p>,
}

fn find_whole_moves<'p>(module: &Module<'p>) -> Vec<Move<'p>> {
    let end = |block: Node<'p>, name| Reference::of(block.get(name)?).filter(|end| end.steps().next().is_none());
    module
        .blocks("moved")
        .filter_map(|block| Some(Move { block, from: end(block, "from")?, to: end(block, "to")? }))
        .collect()
}

/// The chain that leads from `new` to `old`, which this rename would close into a cycle; or nothing.
fn find_move_chain<'p>(moves: &[Move<'p>], [old, new]: [Address<'_>; 2]) -> Vec<Move<'p>> {
    let leaving = |address: Address<'_>| moves.iter().copied().find(|step| step.from.address == address);
    let mut chain: Vec<_> =
        std::iter::successors(leaving(new), |step| leaving(step.to.address)).take(moves.len()).collect();
    chain.truncate(chain.iter().position(|step| step.to.address == old).map_or(0, |last| last + 1));
    chain
}

fn is_whole(moves: &[Move<'_>], reference: Reference<'_>) -> bool {
    moves.iter().any(|whole| whole.block.contains(reference.node))
}

/// Records the rename of `old` to `new` in `moved` blocks, and keeps the existing chains valid.
pub(super) fn update_moved_blocks<'p>(
    module: Module<'p>,
    declarations: &[Node<'p>],
    [old, new]: [Address<'_>; 2],
    writes_moved_block: bool,
    refactoring: &mut Refactoring,
) -> Result<(), Error> {
    let writes_moved_block = writes_moved_block && old.kind != AddressKind::Data;
    let moves = find_whole_moves(&module);
    let chain = find_move_chain(&moves, [old, new]);
    let back = chain.first().copied();
    ensure_vacant(module, new, &moves, back)?;
    for outer in module
        .find_outer_references(old)
        .into_iter()
        .filter(|outer| !writes_moved_block || !matches!(outer.context, MovedFrom | MovedTo))
    {
        refactoring.rename(outer.name_step, new.name);
    }
    if old.kind == AddressKind::Module {
        refactoring.notes.push("run `terraform init`, which installs a module under its name".into());
        let mut sources = declarations.iter().filter_map(|call| call.get("source")?.string());
        if sources.any(|source| !is_local_source(&source)) {
            refactoring.notes.push(
                "its `path.module` holds that name, so the plan changes any argument that it sets from it".into(),
            );
        }
    }
    // Terraform allows one move into an address, so `new` is taken out of the chain before it ends it.
    if let Some(back) = back.filter(|back| writes_moved_block || back.to.address != old) {
        let own = moves.iter().filter(|earlier| earlier.to.address == new).map(|earlier| earlier.to.name_step);
        let outer = module.find_outer_references(new).into_iter().filter(|outer| outer.context == MovedTo);
        for name in own.chain(outer.map(|outer| outer.name_step).filter(|name| name.next_sibling().is_none())) {
            refactoring.rename(name, back.to.address.name);
        }
    }
    if !writes_moved_block {
        module
            .find_module_references(old)
            .into_iter()
            .filter(|reference| is_in_moved_block(*reference))
            .filter(|reference| !back.is_some_and(|back| back.block.contains(reference.node)))
            .for_each(|reference| refactoring.rename(reference.name_step, new.name));
        back.into_iter().for_each(|back| refactoring.add_edit(back.block.remove()));
        return Ok(());
    }
    ensure_moved_blocks_supported(&module, refactoring)
        .map_err(|error| error.help("pass --no-moved, and run `terraform state mv` yourself"))?;
    // An object that is still at `new` no longer passes the later names, so moves of their parts come to it.
    for part in chain.iter().flat_map(|step| module.find_module_references(step.to.address)) {
        if is_in_moved_block(part) && !is_whole(&moves, part) {
            refactoring.rename(part.name_step, new.name);
        }
    }
    match back {
        Some(back) => [(back.from, old), (back.to, new)]
            .into_iter()
            .for_each(|(end, address)| refactoring.add_edit(end.node.replace_text(&address.to_string()))),
        // There are two when a `.tofu` file shadows a `.tf` file, and each tool reads one.
        None => declarations.iter().filter(|declaration| !is_override(declaration.file)).for_each(|declaration| {
            refactoring.add_edit(declaration.insert_after(&render_moved_block(&old.to_string(), &new.to_string())))
        }),
    }
    Ok(())
}

/// A state may still hold another object at `new` if a block moves or removes one from there.
fn ensure_vacant(
    module: Module<'_>,
    new: Address<'_>,
    moves: &[Move<'_>],
    back: Option<Move<'_>>,
) -> Result<(), Error> {
    let is_own_past = |reference: &Reference<'_>| {
        let is_own = |back: Move<'_>| {
            back.block.contains(reference.node)
                || reference.address_context() == Some(MovedTo)
                || !is_whole(moves, *reference)
        };
        is_in_moved_block(*reference) && back.is_some_and(is_own)
    };
    let mut history = module.find_module_references(new).into_iter().filter(|reference| reference.is_state_address());
    let outer = module
        .find_outer_references(new)
        .into_iter()
        .find(|outer| matches!(outer.context, MovedFrom | RemovedFrom))
        .map(|outer| outer.name_step);
    match history.find(|reference| !is_own_past(reference)).map(|reference| reference.node).or(outer) {
        Some(location) => Err(location
            .refuse(format!("`{new}` is not available: this block shows that the state may hold another object there"))
            .help("pick another name, or delete the block once it is applied everywhere")),
        None => Ok(()),
    }
}
