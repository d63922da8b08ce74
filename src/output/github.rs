//! `--format github`: workflow commands that GitHub Actions shows as annotations.
//!
//! GitHub shows 10 annotations of each level for a step, and its log has only their messages. Each
//! message therefore starts with the location.

use super::repository_path::RepositoryPaths;
use super::{printable, write_each};
use crate::diagnostics::{Error, Location};
use crate::driver::Report;
use crate::text::{Source, Span};
use std::io::{self, Write};

#[derive(Default)]
struct AnnotationLocation {
    /// With a trailing comma.
    properties: String,
    message_prefix: String,
}

pub(super) fn write(report: &Report, paths: &RepositoryPaths<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_each(&report.diagnostics, out, |diagnostic| {
        let location = locate_span(&diagnostic.source, diagnostic.span, paths);
        let message = format!("{} {}", diagnostic.codemod, diagnostic.message);
        let title = format!("hclmend ({})", diagnostic.codemod);
        format_command("warning", &location, &title, &message, diagnostic.help.as_deref())
    })?;
    write_each(&report.errors, out, |error| format_error(error, paths))
}

fn format_error(error: &Error, paths: &RepositoryPaths<'_>) -> String {
    let location = match &error.location {
        Location::None => AnnotationLocation::default(),
        Location::File(path) => {
            let path = paths.resolve(path);
            AnnotationLocation { properties: format!("file={},", escape_property(&path)), message_prefix: path + ": " }
        }
        Location::Span(source, span) => locate_span(source, *span, paths),
    };
    format_command("error", &location, "hclmend", &error.message, error.help.as_deref())
}

fn format_command(
    level: &str,
    location: &AnnotationLocation,
    title: &str,
    message: &str,
    help: Option<&str>,
) -> String {
    let help = help.map_or_default(|help| format!("\n{help}"));
    let data = escape_data(&format!("{}{message}{help}", location.message_prefix));
    format!("::{level} {}title={}::{data}\n", location.properties, escape_property(title))
}

fn locate_span(source: &Source, span: Span, paths: &RepositoryPaths<'_>) -> AnnotationLocation {
    let [start, end] = [span.start, span.end].map(|offset| source.position(offset));
    let (path, line, column) = (paths.resolve(&source.path), start.line, start.column);
    // GitHub accepts an end column only within one line.
    let end_column = if line == end.line { format!("endColumn={},", end.column) } else { String::new() };
    AnnotationLocation {
        properties: format!(
            "file={},line={line},col={column},endLine={},{end_column}",
            escape_property(&path),
            end.line
        ),
        message_prefix: format!("{path}:{line}:{column}: "),
    }
}

fn escape_data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
