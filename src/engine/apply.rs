//! `apply_change`: the one path from a `SourceChange` to new file contents.

use super::validate::validate_semantics;
use crate::change::SourceChange;
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::{Overlay, Snapshot};
use crate::syntax::File;
use crate::syntax::layout::Conventions;
use crate::syntax::token::tokens;
use crate::text::{FileId, OffsetMap, Source, Span, TextEdit};
use foldhash::HashMap;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Validation {
    /// For a codemod's example, which is a fragment that need not declare what it refers to.
    SyntaxOnly,
    /// For fixes. One that loses a comment is marked unsafe before it gets here.
    Semantics,
    /// For refactorings.
    SemanticsAndComments,
}

/// The result of a change.
pub(crate) struct Applied {
    pub(crate) overlay: Overlay,
    /// For each edited file, the maps that take an old offset to its new one, in order.
    pub(super) offset_maps: HashMap<FileId, Vec<OffsetMap>>,
}

/// Applies a series of changes. It remembers each file's original layout conventions.
pub(crate) struct Applier {
    validation: Validation,
    conventions: HashMap<FileId, Conventions>,
}

impl Applier {
    pub(crate) fn new(validation: Validation) -> Self {
        Self { validation, conventions: HashMap::default() }
    }

    /// Returns the overlay on `snapshot` that holds the result of `change`.
    ///
    /// Fails with `InvalidChange` if the edits overlap or the result does not parse, with `Refused` if the result is
    /// not a valid configuration, and with the error of any gap that prevents that check.
    pub(crate) fn apply_change(&mut self, snapshot: &Snapshot<'_>, mut change: SourceChange) -> Result<Applied, Error> {
        /// Below this many files, handing the work to other threads costs more than it saves.
        const MIN_FILES_PER_TASK: usize = 16;
        change.normalize();
        let vfs = snapshot.workspace().vfs();
        let get_existing = |id: &FileId| match snapshot.file(id) {
            Some(file) if file.source.is_translated() => Err(create_json_error(file)),
            Some(file) => Ok(&**file),
            None => {
                Err(Error::in_file(ErrorKind::InvalidChange, vfs.display_path(id.path()), "this file does not exist"))
            }
        };
        let edited = change
            .edits_by_file()
            .map(|(id, edits)| Ok((get_existing(id)?, edits)))
            .collect::<Result<Vec<_>, Error>>()?;
        let results: Vec<_> = edited
            .par_iter()
            .with_min_len(MIN_FILES_PER_TASK)
            .map(|&(old, edits)| {
                let conventions = self.conventions.get(&old.id).cloned().unwrap_or_else(|| Conventions::of(old));
                edit_file(old, edits, &conventions).map(|(new, offset_maps)| (new, offset_maps, conventions))
            })
            .collect();
        let (mut files, mut offset_maps) = (BTreeMap::new(), HashMap::default());
        for result in results {
            let (new, maps, conventions) = result?;
            self.conventions.insert(new.id.clone(), conventions);
            offset_maps.insert(new.id.clone(), maps);
            files.insert(new.id.clone(), Some(new));
        }
        for (id, text) in change.created_files() {
            let path = vfs.display_path(id.path());
            if snapshot.file(id).is_some() || files.contains_key(id) {
                return Err(Error::in_file(ErrorKind::Refused, path, "cannot create this file, because it exists"));
            }
            files.insert(id.clone(), Some(parse_result(id, Source::new(path, text))?));
        }
        for id in change.deleted_files() {
            files.insert(get_existing(id)?.id.clone(), None);
        }
        if self.validation == Validation::SemanticsAndComments
            && let Some((file, span)) = find_lost_comment(snapshot, &change)
        {
            return Err(Error::at(
                ErrorKind::Refused,
                &file.source,
                span,
                "this comment is inside code that would be replaced",
            )
            .help("move the comment out of the expression first"));
        }
        let overlay = Overlay::from_files(snapshot, files);
        if self.validation != Validation::SyntaxOnly {
            validate_semantics(snapshot, &overlay)?;
        }
        Ok(Applied { overlay, offset_maps })
    }
}

pub(super) fn create_json_error(file: &File) -> Error {
    Error::in_file(ErrorKind::Refused, &file.source.path, "this file must change too, and JSON files are not rewritten")
        .help("convert it to native syntax, or make the change manually")
}

fn edit_file(old: &File, edits: &[TextEdit], conventions: &Conventions) -> Result<(Arc<File>, Vec<OffsetMap>), Error> {
    if let Some([_, overlapping]) = edits.array_windows().find(|[left, right]| right.span.start < left.span.end) {
        return Err(Error::at(ErrorKind::InvalidChange, &old.source, overlapping.span, "two edits overlap here"));
    }
    let mut offset_maps = vec![OffsetMap::new(edits)];
    let text = conventions.apply_edits(old, edits, |edits| offset_maps.push(OffsetMap::new(edits)));
    Ok((parse_result(&old.id, Source::new(&old.source.path, text))?, offset_maps))
}

fn parse_result(id: &FileId, source: Arc<Source>) -> Result<Arc<File>, Error> {
    let file = File::new(id.clone(), source);
    if let Err(error) = file.root() {
        let message = format!("the result does not parse ({})", error.message);
        return Err(Error::in_file(ErrorKind::InvalidChange, &file.source.path, message));
    }
    Ok(Arc::new(file))
}

/// Returns a comment that `change` removes and does not write anywhere else.
pub(super) fn find_lost_comment<'s>(snapshot: &Snapshot<'s>, change: &SourceChange) -> Option<(&'s File, Span)> {
    let mut removed = Vec::new();
    for (id, edits) in change.edits_by_file() {
        let file = &**snapshot.file(id)?;
        removed.extend(edits.iter().flat_map(|edit| file.comments_in(edit.span)).map(|comment| (file, *comment)));
    }
    for file in change.deleted_files().iter().filter_map(|id| snapshot.file(id)) {
        removed.extend(file.comments().iter().map(|comment| (&**file, *comment)));
    }
    removed.first()?;
    // A block comment that moves to another file may get that file's line endings.
    let normalize = |comment: &str| comment.trim_end().replace('\r', "");
    let mut written: HashMap<String, usize> = HashMap::default();
    for text in change.edits().iter().map(|edit| &edit.text).chain(change.created_files().iter().map(|(_, text)| text))
    {
        tokens(text)
            .filter(|token| token.is_comment())
            .for_each(|comment| *written.entry(normalize(comment.text(text))).or_default() += 1);
    }
    let lost = removed.into_iter().find(|(file, comment)| {
        written
            .get_mut(&normalize(comment.text(file.text())))
            .filter(|count| **count > 0)
            .map(|count| *count -= 1)
            .is_none()
    });
    lost.map(|(file, comment)| (file, comment.span()))
}
