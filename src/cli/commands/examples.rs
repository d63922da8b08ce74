//! `test`.

use crate::cli::Status;
use crate::cli::args::TestArgs;
use crate::cli::console::Console;
use crate::diagnostics::{Error, ErrorKind};
use crate::driver::run_examples;
use crate::output::{diff, printable, render_error};
use crate::text::{Source, Span};
use crate::vfs::Vfs;

pub(in crate::cli) fn test(vfs: &Vfs, args: &TestArgs, console: &Console) -> Result<Status, Error> {
    let mut report = run_examples(vfs, &args.paths)?;
    if report.results.is_empty() {
        return Err(Error::new(
            ErrorKind::Usage,
            "these codemods have no `example` blocks, so there is nothing to test",
        ));
    }
    let updated_count = if args.update { report.update_expectations()? } else { 0 };
    if let Some(output_directory) = &args.output_dir {
        report.write_outputs(vfs, output_directory)?;
    }
    let format_location = |source: &Source, span: Span| {
        format!("{}:{}", printable(&source.path.to_string_lossy()), source.position(span.start).line)
    };
    let mut text = String::new();
    for result in &report.results {
        let status_label = if result.has_passed() { "ok  " } else { "FAIL" };
        text += &format!("{status_label} {} ({})\n", result.codemod, format_location(&result.source, result.span));
        match (&result.expected, &result.actual) {
            (_, Err(error)) => text += &render_error(error, console.stdout.color),
            (None, _) => text += "`example` needs `after`; run with --update to write it\n",
            (Some(expected), Ok(actual)) => {
                let files = [
                    ("example.tf", &expected.module, &actual.module),
                    ("upgrade_state.tf", &expected.upgrade_state, &actual.upgrade_state),
                ];
                for (name, expected, actual) in files.into_iter().filter(|(_, expected, actual)| expected != actual) {
                    text += "expected (-) and actual (+):\n";
                    text += &diff::render(name.as_ref(), expected, actual, console.stdout.diff_style());
                }
            }
        }
    }
    for rule in &report.uncovered_rules {
        text += &format!(
            "no example matches this rule of {} ({})\n",
            rule.codemod,
            format_location(&rule.source, rule.span)
        );
    }
    let failed_count = report.results.iter().filter(|result| !result.has_passed()).count();
    text += &format!("{} passed, {failed_count} failed", report.results.len() - failed_count);
    for (count, label) in [(updated_count, "updated"), (report.uncovered_rules.len(), "rules without an example")] {
        text += &if count > 0 { format!("; {label}: {count}") } else { String::new() };
    }
    console.stdout.print(&(text + "\n"))?;
    let lacks_coverage = args.require_coverage && !report.uncovered_rules.is_empty();
    Ok(if failed_count == 0 && !lacks_coverage { Status::Clean } else { Status::Findings })
}
