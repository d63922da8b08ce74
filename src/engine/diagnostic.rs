//! Converts findings to diagnostics, which own their source text.

use crate::change::{Finding, Fix};
use crate::diagnostics::{Diagnostic, Replacement, SuggestedFix};
use crate::semantic::Snapshot;
use crate::syntax::File;
use crate::syntax::layout::Conventions;
use crate::text::{FileId, Source, Span};
use foldhash::HashMap;

/// With `includes_realignment`, each fix includes the realignment that applying it alone would cause.
pub(crate) fn create_diagnostics<'f>(
    snapshot: &Snapshot<'_>,
    findings: impl IntoIterator<Item = &'f Finding>,
    includes_realignment: bool,
) -> Vec<Diagnostic> {
    let get_file = |id: &FileId| -> &File { snapshot.file(id).expect("a finding refers to files of its snapshot") };
    let mut conventions: HashMap<&FileId, Conventions> = HashMap::default();
    let mut convert_fix = |fix: &'f Fix| {
        let mut replacements = Vec::new();
        for (id, edits) in fix.change.edits_by_file() {
            let file = get_file(id);
            let edits = if includes_realignment && Conventions::may_be_disturbed(file, edits) {
                conventions.entry(id).or_insert_with(|| Conventions::of(file)).complete(file, edits)
            } else {
                edits.to_vec()
            };
            replacements.extend(edits.into_iter().map(|edit| Replacement {
                source: file.source.clone(),
                span: edit.span,
                text: edit.text,
            }));
        }
        for (id, text) in fix.change.created_files() {
            let source = Source::new(snapshot.workspace().vfs().display_path(id.path()), "");
            replacements.push(Replacement { source, span: Span::at(0), text: text.clone() });
        }
        for file in fix.change.deleted_files().iter().map(get_file) {
            replacements.push(Replacement {
                source: file.source.clone(),
                span: Span::new(0, file.text().len()),
                text: String::new(),
            });
        }
        SuggestedFix { is_safe: fix.is_safe(), replacements }
    };
    let diagnostics = findings.into_iter().map(|finding| Diagnostic {
        codemod: finding.codemod.clone(),
        source: get_file(&finding.file).source.clone(),
        span: finding.span,
        message: finding.message.clone(),
        help: finding.explanation(),
        fix: finding.available_fix().map(&mut convert_fix),
    });
    diagnostics.collect()
}
