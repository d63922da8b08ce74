//! `unused-suppression`: an id in a suppression comment that covers no finding and no edit of that codemod.

use super::directive::{Directive, compute_coverage};
use super::{SUPPRESSION_ID, UNUSED_SUPPRESSION_ID};
use crate::change::{Finding, Fix};
use crate::engine::RuleSet;
use crate::rules::Findings;
use crate::semantic::Module;
use crate::syntax::File;
use crate::syntax::token::TokenKind;
use crate::text::{FileId, Span, TextEdit};
use foldhash::HashMap;
use std::collections::BTreeSet;

/// `findings` must include those of each unselected codemod that a comment in `files` names.
pub(super) fn find_unused(
    rule_set: &RuleSet,
    module: Module<'_>,
    files: &[&File],
    findings: &[Finding],
) -> Vec<Finding> {
    let mut used_offsets: HashMap<(&FileId, &str), BTreeSet<usize>> = HashMap::default();
    for finding in findings {
        let edits = finding.available_fix().map_or_default(|fix| fix.change.edits());
        for (file, span) in edits.iter().map(|edit| (&edit.file, edit.span)).chain([(&finding.file, finding.span)]) {
            used_offsets.entry((file, &finding.codemod)).or_default().insert(span.start);
        }
    }
    let is_checked = |id: &str| {
        (id == SUPPRESSION_ID && rule_set.known_ids.is_some())
            || rule_set.all_codemods().any(|(codemod, _)| *codemod.id == *id)
    };
    let mut unused = Findings::new(UNUSED_SUPPRESSION_ID.into());
    for root in files.iter().filter_map(|file| file.root().ok()) {
        for (directive, span) in compute_coverage(root) {
            let is_used = |id: &str| {
                used_offsets
                    .get(&(&root.file.id, id))
                    .is_some_and(|offsets| offsets.range(span.range()).next().is_some())
            };
            let (unused_ids, kept_ids): (Vec<&str>, Vec<&str>) =
                directive.ids.iter().partition(|id| is_checked(id) && !is_used(id));
            if unused_ids.is_empty() || directive.ids.contains(&UNUSED_SUPPRESSION_ID) {
                continue;
            }
            let edit = match kept_ids.is_empty() {
                true => remove_directive(root.file, &directive),
                false => root.file.edit(directive.ids_span, kept_ids.join(",")),
            };
            let message = format!("this comment suppresses no finding of `{}`", unused_ids.join("` or `"));
            unused.at_span(root.file, Span::new(directive.start, directive.ids_span.end), message).fix(Fix::from(edit));
        }
    }
    // A codemod may have missed a finding that depends on the file.
    if let Some(error) = module.directory.loaded_files().find_map(File::known_error) {
        let reason = format!("it depends on code that could not be analyzed: {}", error.describe());
        unused.list.iter_mut().for_each(|finding| finding.withhold(&reason));
    }
    unused.list
}

/// Removes the directive and its reason. Text that follows another comment marker is kept.
fn remove_directive(file: &File, directive: &Directive<'_>) -> TextEdit {
    let (text, source, comment) = (file.text(), &file.source, directive.comment);
    let closer_length = if comment.kind == TokenKind::BlockComment { "*/".len() } else { 0 };
    let content_end = (comment.end() - closer_length).max(directive.ids_span.end);
    let reason = &text[directive.ids_span.end..content_end.min(source.line_end(directive.start))];
    let next_marker = [" # ", " // ", " #hclmend:"].iter().filter_map(|marker| reason.find(marker)).min();
    let end = directive.ids_span.end + next_marker.unwrap_or(reason.len());
    let prefix = text[comment.start()..directive.start].trim_end().trim_end_matches(['#', '/', '*']).trim_end();

    if !prefix.is_empty() && prefix != "/*" {
        let closer_space = if closer_length > 0 && end == content_end { " " } else { "" };
        return file.edit(Span::new(comment.start() + prefix.len(), end), closer_space);
    }
    if !text[end..content_end].trim().is_empty() {
        let remainder = text[end..].trim_start_matches(' ').trim_start_matches(['#', '/']).trim_start_matches(' ');
        return file.edit(Span::new(directive.start, text.len() - remainder.len()), "");
    }
    let is_last_on_line = text[comment.end()..source.line_end(comment.end())].trim().is_empty();
    let span = match (file.starts_line(comment.start()), is_last_on_line) {
        (true, true) => return file.edit(find_line_span(file, comment.span()), ""),
        (false, true) => Span::new(text[..comment.start()].trim_end().len(), comment.end()),
        (_, false) => Span::new(comment.start(), text.len() - text[comment.end()..].trim_start_matches(' ').len()),
    };
    file.edit(span, "")
}

/// Returns the lines of `span`, and the blank line after them if it would be left first in the file or after another.
fn find_line_span(file: &File, span: Span) -> Span {
    let (text, source) = (file.text(), &file.source);
    let (start, end) = (source.line_start(span.start), source.next_line(span.end));
    let is_blank = |offset| text[source.line_start(offset)..source.next_line(offset)].trim().is_empty();
    let follows_blank_line = start == source.line_start(0) || is_blank(start - 1);
    Span::new(start, if follows_blank_line && is_blank(end) { source.next_line(end) } else { end })
}
