//! `hclmend move-block`.

use super::Refactoring;
use super::blocks::{Renderer, append_blocks, delete_declarations, ensure_not_confidential, render_block};
use super::names::select_by_glob;
use crate::configs::{Address, FileKind, get_shadowed_name, is_override};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::Module;
use crate::syntax::{File, Kind, Node};
use crate::text::Source;
use foldhash::HashSet;

/// Returns the name by which the command line selects `node`: its address, or its type, labels and alias.
fn get_selector(node: Node<'_>) -> String {
    if let Some(address) = Address::of(node) {
        return address.to_string();
    }
    let alias = node.get("alias").filter(|_| node.is_block("provider")).and_then(Node::string);
    Vec::from_iter([node.name()].into_iter().chain(node.labels().map(Node::name)).chain(alias.as_deref())).join(".")
}

/// Returns whether Terraform and OpenTofu each read the file `name` of `module`.
fn get_readers(module: Module<'_>, name: &str) -> [bool; 2] {
    match get_shadowed_name(name) {
        Some(_) => [false, true],
        None => [true, module.directory.file(format!("{}.tofu", name.trim_suffix(".tf"))).is_none()],
    }
}

/// Moves the top-level blocks and locals of `module` that match `patterns` to its file `file_name`.
pub(crate) fn move_blocks(module: Module<'_>, file_name: &str, patterns: &[String]) -> Result<Refactoring, Error> {
    if FileKind::of(file_name) != FileKind::Native
        || is_override(&File::new(Default::default(), Source::new(file_name, "")))
    {
        return Err(Error::new(
            ErrorKind::Usage,
            format!("`{file_name}` must be a .tf or .tofu file that is not hidden or an override file"),
        ));
    }
    if let Some(shadowed) = get_shadowed_name(file_name)
        .filter(|name| module.directory.file(name).is_some() && module.directory.file(file_name).is_none())
    {
        return Err(Error::new(
            ErrorKind::Refused,
            format!("creating `{file_name}` would hide `{shadowed}` from OpenTofu"),
        ));
    }
    let roots = module
        .parse_files_containing([])
        .filter(|root| FileKind::of(root.file.name()).is_module_file() && !is_override(root.file));
    let blocks = roots.flat_map(Node::structures).filter(|block| block.is(Kind::Block));
    let candidates = blocks
        .flat_map(|block| std::iter::once(block).chain(block.attributes().filter(move |_| block.is_block("locals"))));
    let selected = select_by_glob(candidates.map(|node| (get_selector(node), node)).collect(), patterns)?;
    let mut nodes: Vec<Node<'_>> =
        selected.into_iter().map(|(_, node)| node).filter(|node| node.file.name() != file_name).collect();
    let selected: HashSet<Node<'_>> = nodes.iter().copied().collect();
    // A `locals` block moves whole if all of its locals do.
    for node in &mut nodes {
        let block = node.top_level();
        if selected.contains(&block)
            || (block.attributes().next().is_some_and(|first| selected.contains(&first))
                && block.attributes().all(|local| selected.contains(&local)))
        {
            *node = block;
        }
    }
    nodes.dedup();
    let first = *nodes
        .first()
        .ok_or_else(|| Error::new(ErrorKind::Refused, format!("every matching block is already in `{file_name}`")))?;
    if let Some(node) =
        nodes.iter().find(|node| get_readers(module, node.file.name()) != get_readers(module, file_name))
    {
        let message = format!("Terraform and OpenTofu do not both read {} and {file_name} alike", node.file.name());
        return Err(Error::at(ErrorKind::Refused, &node.file.source, node.name_span(), message));
    }
    ensure_not_confidential(&nodes, &module.path.join(file_name))?;
    let renderer = Renderer::default();
    let rendered =
        nodes.chunk_by(|above, below| above.is(Kind::Attribute) && below.is(Kind::Attribute)).map(|run| match run {
            [block] if block.is(Kind::Block) => renderer.render(*block),
            locals => {
                render_block("locals", &[Vec::from_iter(locals.iter().map(|local| renderer.render(*local))).join("\n")])
            }
        });
    let mut refactoring = Refactoring::default();
    append_blocks(module, file_name, &Vec::from_iter(rendered), first.file, &mut refactoring.change);
    delete_declarations(&nodes, None, &mut refactoring.change);
    let is_deleted = |name: &str| refactoring.change.deleted_files().iter().any(|id| id.file_name() == name);
    if let Some(file) = module.files().find(|file| {
        is_deleted(file.name())
            && get_shadowed_name(file.name()).is_some_and(|name| module.directory.file(name).is_some())
    }) {
        return Err(Error::in_file(
            ErrorKind::Refused,
            &file.source.path,
            "deleting this file would make OpenTofu read the .tf file that it shadows",
        ));
    }
    Ok(refactoring)
}
