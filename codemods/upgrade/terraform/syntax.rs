//! `legacy-syntax`: repairs the files that only Terraform 0.11 can parse.

use crate::change::Fix;
use crate::configs::is_json;
use crate::rules::{Context, Findings};
use crate::syntax::legacy::Repair;

pub(super) fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    for file in cx.module.files().filter(|file| !is_json(file) && file.root().is_err()) {
        // The parse error names what has no repair.
        let Some(repair) = Repair::new(file.text()).filter(|repair| repair.unsupported.is_none()) else { continue };
        let risk = repair.discards_value.then_some("it deletes one of two arguments that have the same name");
        let fix = Fix::new(repair.edits.iter().map(|edit| file.edit(edit.span, &edit.text))).with_risks(risk);
        findings.at_span(file, repair.edits[0].span, "this file has syntax that only Terraform 0.11 accepts").fix(fix);
    }
}
