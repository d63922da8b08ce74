//! `--format short`: `path:line:column: id [*] message`, where `[*]` marks a fixable finding.

use super::{portable, printable};
use crate::diagnostics::{Diagnostic, Error, Location};
use crate::text::Source;

fn format_location(source: &Source, offset: usize) -> String {
    let position = source.position(offset);
    format!("{}:{}:{}", printable(&portable(&source.path)), position.line, position.column)
}

pub(super) fn format_diagnostic(diagnostic: &Diagnostic, unsafe_fixes: bool) -> String {
    let is_fixable = diagnostic.fix.as_ref().is_some_and(|fix| fix.is_safe || unsafe_fixes);
    format!(
        "{}: {} {}{}\n",
        format_location(&diagnostic.source, diagnostic.span.start),
        diagnostic.codemod,
        if is_fixable { "[*] " } else { "" },
        printable(&diagnostic.message)
    )
}

pub(super) fn format_error(severity: &str, error: &Error) -> String {
    let location = match &error.location {
        Location::None => String::new(),
        Location::File(path) => format!("{}: ", printable(&portable(path))),
        Location::Span(source, span) => format!("{}: ", format_location(source, span.start)),
    };
    let help = error.help.as_ref().map_or_default(|help| format!(" ({})", printable(help)));
    format!("{location}{severity}: {}{help} [{}]\n", printable(&error.message), error.kind.code())
}
