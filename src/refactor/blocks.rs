//! Shared operations on top-level blocks and locals: render, delete and append.

use crate::change::SourceChange;
use crate::configs::{get_shadowed_name, is_json, is_override};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::Module;
use crate::syntax::{File, Kind, Node, nested};
use crate::text::{BOM, FileId, Span, TextEdit, splice_within};
use crate::vfs;
use foldhash::HashSet;

/// Edits to code that is about to be copied elsewhere, so that they never apply to its present file.
#[derive(Default)]
pub(super) struct Renderer {
    edits: SourceChange,
}

impl Renderer {
    pub(super) fn new(edits: impl IntoIterator<Item = TextEdit>) -> Self {
        let mut edits = SourceChange::from_iter(edits);
        edits.normalize();
        Self { edits }
    }

    /// Returns `span` of `file` as detached code, with the edits inside it applied.
    pub(super) fn render_span(&self, file: &File, span: Span) -> String {
        let edits = self.edits.edits();
        let later = &edits[edits.partition_point(|edit| (&edit.file, edit.span.start) < (&file.id, span.start))..];
        let inside = later.iter().take_while(|edit| edit.file == file.id && edit.span.end <= span.end);
        file.detach(&splice_within(file.text(), span, inside), span.start)
    }

    /// Returns the block or attribute `node` with its comments.
    pub(super) fn render(&self, node: Node<'_>) -> String {
        self.render_span(node.file, node.span_with_comments())
    }
}

/// Returns a block with `header` whose body has the detached `sections`, separated by blank lines.
pub(super) fn render_block(header: &str, sections: &[String]) -> String {
    let sections: Vec<&str> = sections.iter().map(String::as_str).filter(|section| !section.is_empty()).collect();
    if sections.is_empty() {
        return format!("{header} {{}}");
    }
    format!("{header} {{{}\n}}", nested(&format!("\n{}", sections.join("\n\n"))))
}

/// Deletes `nodes`, which are blocks or attributes, with their comments. A `locals` block or a module file that is left
/// empty is deleted too. A block in `replacement` is replaced with the detached code instead.
pub(crate) fn delete_declarations(
    nodes: &[Node<'_>],
    replacement: Option<(Node<'_>, &str)>,
    change: &mut SourceChange,
) {
    let mut deleted: HashSet<Node<'_>> = nodes.iter().copied().collect();
    let parents: HashSet<Node<'_>> = nodes.iter().filter_map(|node| node.parent()).collect();
    for block in parents.into_iter().filter(|parent| parent.is_block("locals")) {
        let spans =
            block.attributes().map(|attribute| deleted.contains(&attribute).then(|| attribute.span_with_comments()));
        let count_comments = |span| block.file.comments_in(span).len();
        if spans.map(|span| span.map(count_comments)).sum::<Option<usize>>()
            == Some(count_comments(block.span_with_comments()))
        {
            block.attributes().for_each(|attribute| _ = deleted.remove(&attribute));
            deleted.insert(block);
        }
    }
    if let Some((block, code)) = replacement {
        deleted.remove(&block);
        let span = block.span_with_comments();
        change.add_edit(block.file.edit(span, block.file.attach(code, span.start)));
    }
    let mut deleted: Vec<Node<'_>> = deleted.into_iter().collect();
    deleted.sort_by_key(|node| (&node.file.id, node.start()));
    let is_adjacent = |above: &Node<'_>, below: &Node<'_>| {
        above.next_sibling() == Some(*below)
            && above.file.text()[above.span_with_comments().end..below.span_with_comments().start].trim().is_empty()
    };
    for run in deleted.chunk_by(is_adjacent) {
        let (file, span) =
            (run[0].file, Span::new(run[0].span_with_comments().start, run[run.len() - 1].span_with_comments().end));
        let is_whole_file =
            file.text()[..span.start].trim_prefix(BOM).trim().is_empty() && file.text()[span.end..].trim().is_empty();
        if is_whole_file && run[0].is(Kind::Block) {
            change.delete_file(file.id.clone());
        } else {
            change.add_edit(run[0].remove_span(span));
        }
    }
}

/// Appends the detached `blocks` to the file `name` of `module`. If it is absent, creates it in the style of `style`.
pub(super) fn append_blocks(
    module: Module<'_>,
    name: &str,
    blocks: &[String],
    style: &File,
    change: &mut SourceChange,
) {
    if blocks.is_empty() {
        return;
    }
    let code = blocks.join("\n\n");
    match module.directory.file(name).and_then(|file| module.snapshot.parse(file)) {
        Some(root) => change.add_edit(
            root.structures().last().map_or_else(|| root.add_section(&code), |last| last.insert_after(&code)),
        ),
        None => change.create_file(FileId::new(&module.path.join(name)), &format!("{code}\n"), style),
    }
}

/// Fails unless `nodes`, which are all that declare `description`, can be moved to another `.tf` file.
pub(super) fn ensure_movable(module: Module<'_>, nodes: &[Node<'_>], description: &str) -> Result<(), Error> {
    for node in nodes {
        let file = node.file;
        let reason = match () {
            () if is_json(file) => "JSON files are not rewritten",
            () if is_override(file) => "an override file configures it",
            () if get_shadowed_name(file.name()).is_some() => "only OpenTofu reads its file",
            () if !file.name().ends_with(".tf") => "it is not in a .tf file",
            () if module.directory.file(format!("{}.tofu", file.name().trim_suffix(".tf"))).is_some() => {
                "a .tofu file shadows its file"
            }
            () => continue,
        };
        return Err(Error::at(
            ErrorKind::Refused,
            &file.source,
            node.name_span(),
            format!("cannot move {description}: {reason}"),
        ));
    }
    Ok(())
}

/// Fails if git ignores the file of one of `nodes` and not `destination`, so that moving them could commit a secret.
pub(super) fn ensure_not_confidential(nodes: &[Node<'_>], destination: &std::path::Path) -> Result<(), Error> {
    let files: HashSet<&FileId> = nodes.iter().map(|node| &node.file.id).collect();
    let ignored: HashSet<&FileId> = files.into_iter().filter(|id| vfs::is_ignored(id.path())).collect();
    match nodes.iter().find(|node| ignored.contains(&node.file.id)) {
        Some(node) if !vfs::is_ignored(destination) => Err(Error::in_file(
            ErrorKind::Refused,
            &node.file.source.path,
            "git ignores this file, and its code would move to a file that can be committed",
        )),
        _ => Ok(()),
    }
}
