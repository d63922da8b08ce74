//! `hclmend extract-module`.

mod boundary;
mod destination;
mod selection;
mod versions;

use super::Refactoring;
use super::blocks::{Renderer, append_blocks, delete_declarations, ensure_not_confidential, render_block};
use super::lookup::ensure_sources_not_overridden;
use super::moves::ensure_moved_blocks_supported;
use super::relocation::{MoveHistory, compute_relative_source, relocate_source};
use crate::configs::AddressKind;
use crate::diagnostics::Error;
use crate::semantic::Module;
use crate::syntax::{Kind, quote};
use boundary::Boundary;
use destination::Destination;
use selection::Selection;
use versions::ProviderUses;

/// Moves the declarations of `module` that match `patterns` into the child module that `module.NAME` calls.
pub(crate) fn extract_module(
    module: Module<'_>,
    name: &str,
    patterns: &[String],
    source: Option<&str>,
) -> Result<Refactoring, Error> {
    let destination = Destination::resolve(module, name, source)?;
    let selection = Selection::new(module, patterns, &destination)?;
    ensure_not_confidential(&selection.nodes, &destination.module.path.join("main.tf"))?;
    ensure_sources_not_overridden(module)?;
    let mut refactoring = Refactoring::default();
    let mut boundary = Boundary::new(module, &destination, &selection);
    boundary.route_inputs()?;
    boundary.route_outputs(&mut refactoring)?;
    let mut inner_edits = std::mem::take(&mut boundary.inner_edits);
    let (mut history, mut moved_blocks) = (MoveHistory::new(module), Vec::new());
    for (address, block) in selection.declarations() {
        if address.kind == AddressKind::Module {
            inner_edits.extend(relocate_source(block, [module.path, destination.module.path], &mut refactoring.notes)?);
        }
        if matches!(address.kind, AddressKind::Resource | AddressKind::Module) {
            moved_blocks.push(history.record_move(
                &address.to_string(),
                &format!("module.{name}.{address}"),
                &mut refactoring,
            )?);
        }
    }
    if !moved_blocks.is_empty() {
        ensure_moved_blocks_supported(&module, &mut refactoring)?;
    }

    let (locals, blocks): (Vec<_>, Vec<_>) = selection.nodes.iter().copied().partition(|node| node.is(Kind::Attribute));
    let (renderer, style) = (Renderer::new(inner_edits), blocks[0].file);
    let locals = Vec::from_iter(locals.iter().map(|local| renderer.render(*local))).join("\n");
    let locals = (!locals.is_empty()).then(|| render_block("locals", &[locals]));
    let main = Vec::from_iter(locals.into_iter().chain(blocks.iter().map(|block| renderer.render(*block))));
    let providers = ProviderUses::collect(module, &blocks)?;
    for (file_name, blocks) in
        [("main.tf", &main), ("variables.tf", &boundary.variables), ("outputs.tf", &boundary.outputs)]
    {
        append_blocks(destination.module, file_name, blocks, style, &mut refactoring.change);
    }
    providers.write_requirements(&destination, style, &mut refactoring)?;

    let arguments = boundary.arguments.join("\n");
    let replacement = match destination.call {
        Some(call) => {
            providers.extend_call(call, &mut refactoring)?;
            refactoring.change.extend((!arguments.is_empty()).then(|| call.add_section(&arguments)));
            refactoring
                .change
                .extend((!moved_blocks.is_empty()).then(|| call.insert_after(&moved_blocks.join("\n\n"))));
            None
        }
        None => {
            let source = format!("source = {}", quote(&compute_relative_source(module.path, destination.module.path)));
            let call =
                render_block(&format!("module {}", quote(name)), &[source, providers.render_argument(None), arguments]);
            Some(Vec::from_iter([call].into_iter().chain(moved_blocks)).join("\n\n"))
        }
    };
    let deleted = [&selection.nodes[..], &history.reversed].concat();
    delete_declarations(&deleted, replacement.as_deref().map(|code| (blocks[0], code)), &mut refactoring.change);
    refactoring.notes.push("run `terraform init` to install the module".into());
    Ok(refactoring)
}
