//! Renders a run's results, one file for each format. Nothing here prints.

pub(crate) mod diff;
mod github;
mod human;
mod json;
mod repository_path;
mod sarif;
mod short;
pub(crate) mod summary;
pub(crate) mod upgrade_summary;

pub(crate) use human::{render_diagnostic, render_error, render_warning};
pub(crate) use json::write_refactoring;

use crate::driver::Report;
use rayon::prelude::*;
use repository_path::RepositoryPaths;
use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// The source line, the cause and the fix
    #[default]
    Human,
    /// One line for each finding: `path:line:column: id message`, with `[*]` if it is fixable
    Short,
    /// One object, with the edits of each fix
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// GitHub Actions annotations
    Github,
}

pub(crate) struct RenderOptions<'d> {
    pub(crate) color: bool,
    /// Whether a finding with an unsafe fix counts as fixable.
    pub(crate) unsafe_fixes: bool,
    /// The base of the report's relative paths.
    pub(crate) current_directory: &'d Path,
}

impl Format {
    /// Whether the output contains the errors too, and the edits of each fix.
    pub(crate) fn is_document(self) -> bool {
        matches!(self, Self::Json | Self::Sarif)
    }

    pub(crate) fn write_findings(
        self,
        report: &Report,
        options: &RenderOptions<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let &RenderOptions { color, unsafe_fixes, current_directory } = options;
        match self {
            Self::Human => {
                write_each(&report.diagnostics, out, |diagnostic| render_diagnostic(diagnostic, color, true))
            }
            Self::Short => {
                write_each(&report.diagnostics, out, |diagnostic| short::format_diagnostic(diagnostic, unsafe_fixes))
            }
            Self::Json => json::write(report, out),
            Self::Sarif => sarif::write(report, &RepositoryPaths::new(current_directory, report), out),
            Self::Github => github::write(report, &RepositoryPaths::new(current_directory, report), out),
        }
    }

    /// Writes the errors and warnings as text, for stderr.
    pub(crate) fn write_errors(self, report: &Report, color: bool, out: &mut dyn Write) -> io::Result<()> {
        let is_human = self == Self::Human;
        write_each(&report.warnings, out, |warning| {
            if is_human { render_warning(warning, color) } else { short::format_error("warning", warning) }
        })?;
        write_each(&report.errors, out, |error| {
            if is_human { render_error(error, color) } else { short::format_error("error", error) }
        })
    }
}

/// Renders in parallel and writes in order, holding only a batch in memory.
fn write_each<T: Sync>(
    items: &[T],
    out: &mut dyn Write,
    render: impl Fn(&T) -> String + Sync + Send,
) -> io::Result<()> {
    const BATCH_SIZE: usize = 4096;
    items.chunks(BATCH_SIZE).try_for_each(|batch| {
        batch
            .par_iter()
            .with_min_len(32)
            .map(&render)
            .collect::<Vec<_>>()
            .iter()
            .try_for_each(|text| out.write_all(text.as_bytes()))
    })
}

fn is_unprintable(character: char) -> bool {
    // Bidirectional controls reorder the surrounding text, and U+2028 and U+2029 break the line.
    (character.is_control() && character != '\t')
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes control characters, so that `text` is one line with no terminal escape sequence.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.chars()
        .map(
            |character| {
                if is_unprintable(character) { character.escape_default().to_string() } else { character.into() }
            },
        )
        .collect::<String>()
        .into()
}

/// Like [`printable`], but keeps line breaks.
pub(crate) fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// A path with forward slashes on every system.
fn portable(path: &Path) -> Cow<'_, str> {
    if cfg!(windows) { path.to_string_lossy().replace('\\', "/").into() } else { path.to_string_lossy() }
}

pub(crate) fn counted(count: usize, singular: &str, plural: &str) -> String {
    format!("{count} {}", if count == 1 { singular } else { plural })
}
