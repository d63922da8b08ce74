//! The closing summary: by codemod, how many findings were fixed, are fixable, or have no fix.

use super::counted;
use crate::driver::{Mode, Report};
use std::collections::BTreeMap;
use std::fmt::Write;

#[derive(Clone, Copy, Default)]
struct Counts {
    fixed: usize,
    fixable: usize,
    unsafe_only: usize,
    unfixable: usize,
}

impl Counts {
    fn describe(self, mode: Mode) -> String {
        let fixed = if mode == Mode::Preview { "to fix" } else { "fixed" };
        let parts = [
            (self.fixed, fixed),
            (self.fixable, "fixable"),
            (self.unsafe_only, "fixable with --unsafe-fixes"),
            (self.unfixable, "with no fix"),
        ];
        parts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, label)| format!("{count} {label}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// `command` is the subcommand that applies the remaining fixes.
pub(crate) fn render(report: &Report, mode: Mode, unsafe_fixes: bool, command: &str) -> String {
    let mut counts_by_id: BTreeMap<&str, Counts> =
        report.fixed.iter().map(|(id, &fixed)| (&**id, Counts { fixed, ..Counts::default() })).collect();
    for diagnostic in &report.diagnostics {
        let counts = counts_by_id.entry(&diagnostic.codemod).or_default();
        match &diagnostic.fix {
            Some(fix) if fix.is_safe || unsafe_fixes => counts.fixable += 1,
            Some(_) => counts.unsafe_only += 1,
            None => counts.unfixable += 1,
        }
    }
    let total = |count: fn(&Counts) -> usize| counts_by_id.values().map(count).sum::<usize>();
    let width = counts_by_id.keys().map(|id| id.len()).max().unwrap_or(0);
    let mut text: String =
        counts_by_id.iter().map(|(id, counts)| format!("  {id:width$}  {}\n", counts.describe(mode))).collect();
    let (checked, changed) =
        (counted(report.files_checked, "file", "files"), counted(report.changes.len(), "file", "files"));
    let (fixed, remaining) = (counted(total(|counts| counts.fixed), "finding", "findings"), report.diagnostics.len());
    let _ = match mode {
        _ if counts_by_id.is_empty() && report.errors.is_empty() => writeln!(text, "Nothing to do in {checked}."),
        Mode::Check => writeln!(text, "{} in {checked} checked.", counted(remaining, "finding", "findings")),
        Mode::Preview => writeln!(text, "Would fix {fixed} in {changed}; {remaining} would remain."),
        Mode::Write => writeln!(text, "Fixed {fixed} in {changed}; {remaining} remaining."),
    };
    if let (Mode::Check, fixable @ 1..) = (mode, total(|counts| counts.fixable)) {
        let _ = writeln!(
            text,
            "`hclmend fix{}` fixes {fixable}; add `--dry-run` to see the diff first.",
            if unsafe_fixes { " --unsafe-fixes" } else { "" }
        );
    }
    if let unsafe_only @ 1.. = total(|counts| counts.unsafe_only) {
        let _ = writeln!(
            text,
            "{} available; apply with `hclmend {} --unsafe-fixes`.",
            counted(unsafe_only, "unsafe fix", "unsafe fixes"),
            if counts_by_id.contains_key(crate::rules::ONE_OFF_ID) { "rewrite" } else { command }
        );
    }
    if !report.errors.is_empty() {
        let _ = writeln!(text, "{}.", counted(report.errors.len(), "error", "errors"));
    }
    text
}

/// The summary of `check --add-ignores`.
pub(crate) fn render_suppressions(report: &Report, mode: Mode) -> String {
    let width = report.fixed.keys().map(|id| id.len()).max().unwrap_or(0);
    let rows: String = report.fixed.iter().map(|(id, count)| format!("  {id:width$}  {count}\n")).collect();
    format!(
        "{rows}{} {} to {}; {} remaining.\n",
        if mode == Mode::Preview { "Would add" } else { "Added" },
        counted(report.fixed.values().sum(), "suppression", "suppressions"),
        counted(report.changes.len(), "file", "files"),
        counted(report.diagnostics.len(), "finding", "findings"),
    )
}
