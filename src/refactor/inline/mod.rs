//! `hclmend inline-module`.

mod conversion;
mod providers;
mod readers;
mod scope;

use super::Refactoring;
use super::blocks::{Renderer, delete_declarations, ensure_movable, ensure_not_confidential, render_block};
use super::lookup::{ensure_sources_not_overridden, find_declaration, parse_address};
use super::moves::ensure_moved_blocks_supported;
use super::relocation::{MoveHistory, relocate_source};
use crate::configs::{Address, AddressKind};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::Module;
use crate::syntax::Node;
use crate::text::Span;
use scope::InlinedScope;

/// Replaces the call `address` in `module` with a copy of the called module's declarations.
pub(crate) fn inline_module(module: Module<'_>, address: &str) -> Result<Refactoring, Error> {
    let address = parse_address(address)?;
    if address.kind != AddressKind::Module {
        return Err(
            Error::new(ErrorKind::Usage, format!("`{address}` is not a module call")).help("write it as module.NAME")
        );
    }
    let declaration = find_declaration(module, address)?;
    ensure_movable(module, declaration.nodes(), &format!("`{address}`"))?;
    ensure_sources_not_overridden(module)?;
    let call = declaration.node();
    if let Some(repetition) = declaration.repetition().expression().or_else(|| call.blocks("lifecycle").next()) {
        return Err(repetition.refuse(format!("cannot inline `{address}`, which may have any number of instances")));
    }
    let callee = module.resolve_callee(call).filter(|callee| callee.path != module.path);
    let callee = callee.ok_or_else(|| {
        call.get("source").unwrap_or(call).refuse(format!("the source of `{address}` is not a local module"))
    })?;
    let blocks = list_blocks(callee)?;
    ensure_not_confidential(&blocks, call.file.id.path())?;

    let mut refactoring = Refactoring::default();
    let mut scope = InlinedScope::new(module, call, callee);
    let mut edits = scope.translate_references(&mut refactoring.notes)?;
    edits.extend(providers::translate_providers(&scope, &blocks, &mut refactoring)?);
    let (mut history, mut moved_blocks) = (MoveHistory::new(module), Vec::new());
    for &block in &blocks {
        edits.extend(scope.translate_block(block));
        let Some(old) = Address::of(block) else { continue };
        if old.kind == AddressKind::Module {
            edits.extend(relocate_source(block, [callee.path, module.path], &mut refactoring.notes)?);
        }
        if matches!(old.kind, AddressKind::Resource | AddressKind::Module) {
            moved_blocks.push(history.record_move(
                &format!("{address}.{old}"),
                &scope.get_new_address(old),
                &mut refactoring,
            )?);
        }
    }
    if !moved_blocks.is_empty() {
        ensure_moved_blocks_supported(&module, &mut refactoring)?;
    }
    let renderer = Renderer::new(edits);
    readers::update_readers(&mut scope, &renderer, &blocks, &mut refactoring)?;

    let locals = (!scope.new_locals.is_empty()).then(|| render_block("locals", &[scope.new_locals.join("\n")]));
    let code = locals.into_iter().chain(blocks.iter().map(|block| renderer.render(*block))).chain(moved_blocks);
    let code = collect_loose_comments(call, Vec::from_iter(code).join("\n\n"));
    let deleted = [&[call][..], &history.reversed].concat();
    delete_declarations(&deleted, (!code.is_empty()).then_some((call, &code)), &mut refactoring.change);
    refactoring.notes.push(format!(
        "run `terraform init`; {} is not deleted",
        module.snapshot.workspace().vfs().display_path(callee.path).display()
    ));
    Ok(refactoring)
}

/// Returns the top-level blocks of `callee` that are copied.
fn list_blocks(callee: Module<'_>) -> Result<Vec<Node<'_>>, Error> {
    let mut blocks = Vec::new();
    for block in callee.parse_files_containing([]).flat_map(Node::structures) {
        ensure_movable(callee, &[block], "this block")?;
        match block.name() {
            "variable" | "output" | "terraform" => {}
            "provider" if block.structures().all(|member| member.name() == "alias") => {}
            "resource" | "data" | "ephemeral" | "action" | "module" | "locals" | "check" | "moved" | "removed" => {
                blocks.push(block)
            }
            name => {
                return Err(Error::at(
                    ErrorKind::Refused,
                    &block.file.source,
                    block.name_span(),
                    format!("cannot inline a module that has a `{name}` block"),
                ));
            }
        }
    }
    Ok(blocks)
}

/// Returns `code` after the comments of `call` that it does not contain.
fn collect_loose_comments(call: Node<'_>, code: String) -> String {
    let (file, span): (_, Span) = (call.file, call.span_with_comments());
    let is_copied = |comment: Span| {
        call.attributes().any(|argument| argument.value().span().contains(comment))
            && code.contains(&file.text()[comment.range()])
    };
    let comments = file.comments_in(span).iter().filter(|comment| !is_copied(comment.span()));
    let comments: String = comments.map(|comment| format!("{}\n", comment.text(file.text()))).collect();
    (comments + &code).trim_end().to_owned()
}

/// Returns the edits that add `argument` to the end of `block`. They are insertions, so that they do not overlap the
/// edits inside a one-line block.
fn add_argument(block: Node<'_>, argument: &str) -> Vec<crate::text::TextEdit> {
    let (file, inside) = (block.file, block.inside());
    let Some(only) = block.structures().next().filter(|_| !block.is_multiline()) else {
        return vec![block.add_section(argument)];
    };
    let attach = |code: &str| file.attach(code, block.start());
    let last_line = attach(&format!("\n\n\t{argument}"));
    vec![
        file.edit(Span::new(inside.start, only.start()), attach("\n\t.").trim_suffix('.')),
        file.edit(Span::new(only.end(), inside.end), last_line + file.newline_at(block.start())),
    ]
}
