//! `unknown-suppression`: a comment with an invalid verb, no id, or an id that is not a codemod's.

use super::SUPPRESSION_ID;
use super::directive::{Directive, VERBS, parse_directives};
use crate::codemods::upgrade::is_upgrade_id;
use crate::diagnostics::suggest_name;
use crate::rules::Findings;
use crate::syntax::File;
use std::sync::Arc;

pub(super) fn report_unknown(file: &File, known_ids: &[Arc<str>], findings: &mut Findings) {
    for Directive { comment, verb, ids, .. } in parse_directives(file) {
        let mut report =
            |message: String, help: Option<String>| findings.at_span(file, comment.span(), message).help_text = help;
        if !VERBS.contains(&verb) {
            report(format!("`hclmend:{verb}` is not a directive"), suggest_name(verb, VERBS));
            continue;
        }
        if ids.is_empty() {
            report(
                "this comment names no codemod, so it suppresses nothing".into(),
                Some(format!("write `hclmend:{verb} ID`")),
            );
        }
        for id in ids
            .into_iter()
            .filter(|id| *id != SUPPRESSION_ID && !is_upgrade_id(id) && !known_ids.iter().any(|known| **known == **id))
        {
            report(
                format!("`{id}` is not a codemod, so this comment does not suppress it"),
                suggest_name(id, known_ids.iter().map(AsRef::as_ref)),
            );
        }
    }
}
