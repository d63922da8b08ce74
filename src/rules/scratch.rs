//! A private copy of one block, for a fix whose steps depend on each other.

use crate::change::Fix;
use crate::diagnostics::NoFixReason;
use crate::syntax::{File, Kind, Node};
use crate::text::{Source, Span, TextEdit, splice};
use similar::{Algorithm, DiffTag, capture_diff_slices};

pub(super) struct Scratch<'a> {
    original: Node<'a>,
    file: File,
}

impl<'a> Scratch<'a> {
    /// Copies `original`, which is a block or a whole file.
    pub(super) fn new(original: Node<'a>) -> Self {
        let file = original.file;
        let text = if original.is(Kind::File) {
            file.text().to_owned()
        } else {
            // The first block gives the copy the file's indentation unit and line ending.
            let (newline, indentation) = (file.newline_at(original.start()), file.indentation_at(original.start()));
            let unit = file.indent_unit();
            format!("style {{{newline}{unit}a = 0{newline}}}{newline}{indentation}{}{newline}", original.text())
        };
        Self { original, file: create_file(original, text) }
    }

    fn get_copy(&self) -> Result<Node<'_>, NoFixReason> {
        let root = self.file.root().map_err(|error| format!("the result would be invalid: {}", error.message))?;
        Ok(if self.original.is(Kind::File) { root } else { root.value() })
    }

    /// Returns the copy of `node`. Every edit so far must have been inside `node` or after it.
    pub(super) fn get(&self, node: Node<'a>) -> Result<Node<'_>, NoFixReason> {
        let copy = self.get_copy()?;
        Ok(copy.at_position(copy.position() + node.position() - self.original.position()))
    }

    /// Applies `edits` to the copy. Fails if they overlap.
    pub(super) fn apply(&mut self, edits: Vec<TextEdit>) -> Result<(), NoFixReason> {
        if !edits.is_empty() {
            self.file = create_file(self.original, splice(self.file.text(), &sort_disjoint(edits)?));
        }
        Ok(())
    }

    /// Returns the edits that turn the original into the copy. Members that are unchanged are not part of any edit.
    pub(super) fn get_edits(&self) -> Result<Vec<TextEdit>, NoFixReason> {
        let (old, new) = (split_at_members(self.original), split_at_members(self.get_copy()?));
        let get_offset = |index: usize| {
            old.get(index).map_or(self.original.end(), |chunk| Span::of(chunk, self.original.file.text()).start)
        };
        let operations = capture_diff_slices(Algorithm::Patience, &old, &new);
        let hunks = operations.split(|operation| operation.tag() == DiffTag::Equal);
        let edits = hunks.filter_map(|hunk| {
            let (first, last) = (hunk.first()?, hunk.last()?);
            let span = Span::new(get_offset(first.old_range().start), get_offset(last.old_range().end));
            Some(self.original.file.edit(span, new[first.new_range().start..last.new_range().end].concat()))
        });
        Ok(edits.collect())
    }
}

fn create_file(original: Node<'_>, text: String) -> File {
    File::new(original.file.id.clone(), Source::new(&original.file.source.path, text))
}

/// Splits the text of `body` into its members and the text between them, so that no token is cut.
fn split_at_members(body: Node<'_>) -> Vec<&str> {
    let cuts = body.structures().flat_map(|member| [member.start(), member.end()]);
    let cuts = Vec::from_iter(std::iter::once(body.start()).chain(cuts).chain([body.end()]));
    cuts.array_windows().map(|[start, end]| &body.file.text()[*start..*end]).collect()
}

/// Sorts `edits` and merges overlapping removals. Fails if other edits overlap.
pub(super) fn sort_disjoint(edits: Vec<TextEdit>) -> Result<Vec<TextEdit>, NoFixReason> {
    let edits = Fix::new(edits).change.edits().to_vec();
    if edits.array_windows().any(|[first, second]| first.file == second.file && first.span.end > second.span.start) {
        return Err("two edits of this rule overlap".into());
    }
    Ok(edits)
}
