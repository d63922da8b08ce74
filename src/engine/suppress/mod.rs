//! Suppression comments: applying them to findings, reporting invalid and unused ones, and writing new ones.

mod directive;
mod insert;
mod unknown;
mod unused;

use super::ModuleChecker;
use super::prefilter::SUPPRESSION_MARK;
use crate::change::{Finding, Fix};
use crate::rules::Findings;
use crate::semantic::Module;
use crate::syntax::{File, Node};
use crate::text::{FileId, Span};
use foldhash::HashMap;
use std::sync::Arc;

/// The id of findings about invalid suppression comments.
pub(crate) const SUPPRESSION_ID: &str = "unknown-suppression";

pub(crate) const SUPPRESSION_HELP: &str =
    "A `hclmend:ignore` comment names no known codemod, so it suppresses nothing. `hclmend list` shows the ids.";

pub(super) const UNUSED_SUPPRESSION_ID: &str = "unused-suppression";

/// For each id, the sorted, disjoint spans of one file in which it is suppressed.
struct Suppressions<'f>(HashMap<&'f str, Vec<Span>>);

impl<'f> Suppressions<'f> {
    fn new(root: Node<'f>) -> Self {
        let mut spans_by_id: HashMap<&str, Vec<Span>> = HashMap::default();
        for (directive, span) in directive::compute_coverage(root) {
            directive.ids.into_iter().for_each(|id| spans_by_id.entry(id).or_default().push(span));
        }
        for spans in spans_by_id.values_mut() {
            spans.sort();
            spans.dedup_by(|next, kept| {
                let overlaps = next.start < kept.end;
                kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
                overlaps
            });
        }
        Self(spans_by_id)
    }

    fn covers(&self, id: &str, offset: usize) -> bool {
        self.0.get(id).is_some_and(|spans| {
            spans.get(spans.partition_point(|span| span.end <= offset)).is_some_and(|span| span.start <= offset)
        })
    }

    /// Returns the ids in this file that are not in `known_ids` and are within two edits of `id`.
    fn find_typos(&self, id: &str, known_ids: &[Arc<str>]) -> Vec<&'f str> {
        let is_typo = |written_id: &&str| {
            strsim::damerau_levenshtein(written_id, id) <= 2 && known_ids.iter().all(|known| **known != **written_id)
        };
        self.0.keys().copied().filter(is_typo).collect()
    }
}

impl ModuleChecker<'_> {
    /// Adds the findings about the comments in `files`, and removes the findings that those comments suppress.
    pub(super) fn apply_suppressions(&self, module: Module<'_>, files: &[&File], findings: &mut Vec<Finding>) {
        if files.is_empty() {
            return;
        }
        let known_ids = self.rule_set.known_ids.as_deref();
        if let Some(known_ids) = known_ids {
            let mut unknown = Findings::new(SUPPRESSION_ID.into());
            files.iter().for_each(|file| unknown::report_unknown(file, known_ids, &mut unknown));
            findings.append(&mut unknown.list);
        }
        if self.rule_set.reports_unused_suppressions() {
            findings.extend(unused::find_unused(self.rule_set, module, files, findings));
        }
        if findings.is_empty() {
            return;
        }
        let by_file: HashMap<&FileId, Suppressions<'_>> =
            files.iter().filter_map(|file| Some((&file.id, Suppressions::new(file.root().ok()?)))).collect();
        let is_covered = |id: &str, file: &FileId, offset| by_file.get(file).is_some_and(|it| it.covers(id, offset));
        findings.retain(|finding| !is_covered(&finding.codemod, &finding.file, finding.span.start));
        let mut typos_by_codemod = HashMap::default();
        for finding in findings {
            if let Some((suppressions, known_ids)) = by_file.get(&finding.file).zip(known_ids)
                && typos_by_codemod
                    .entry((finding.file.clone(), finding.codemod.clone()))
                    .or_insert_with(|| suppressions.find_typos(&finding.codemod, known_ids))
                    .iter()
                    .any(|typo| suppressions.covers(typo, finding.span.start))
            {
                finding.withhold(
                    "a suppression comment here has an id that is similar to this codemod's; correct the id first",
                );
            }
            let edits = finding.available_fix().map_or_default(|fix| fix.change.edits());
            if edits.iter().any(|edit| is_covered(&finding.codemod, &edit.file, edit.span.start)) {
                finding.withhold("it would change code in which this codemod is suppressed");
            }
        }
    }
}

/// Replaces the fix of `finding`, which is in `file`, with one that adds a suppression comment.
pub(super) fn replace_fix_with_suppression(file: &File, finding: &mut Finding) {
    if [SUPPRESSION_ID, UNUSED_SUPPRESSION_ID].contains(&&*finding.codemod) {
        return finding.withhold("`--add-ignores` does not change or suppress other suppression comments");
    }
    let edit = file.root().ok().and_then(|root| insert::create_edit(root, finding.span.start, &finding.codemod));
    finding.try_fix(edit.map(Fix::from).ok_or_else(|| "no suppression comment can be placed here".into()));
}
