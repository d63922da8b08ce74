//! Findings and errors with their source lines, rendered by miette.

use super::{is_unprintable, portable, printable, printable_lines};
use crate::diagnostics::{Diagnostic, Error, Location, SuggestedFix};
use crate::text::{Source, Span};
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, Severity, SourceCode,
    SourceSpan, SpanContents,
};
use std::fmt::{self, Display};

/// A generated file can be a single very long line, and a fix can move a whole block.
const MAX_BYTES_AROUND: usize = 160;
const MAX_FIX_LINES: usize = 12;

pub(crate) fn render_diagnostic(diagnostic: &Diagnostic, color: bool, with_fix: bool) -> String {
    let fix = diagnostic.fix.as_ref().filter(|_| with_fix).map(|fix| describe_fix(fix, diagnostic));
    let help = [fix, diagnostic.help.clone()].into_iter().flatten().reduce(|all, next| format!("{all}\n{next}"));
    let snippet = Some(Snippet::new(&diagnostic.source, diagnostic.span));
    Rendered {
        message: format!("{}: {}", diagnostic.codemod, diagnostic.message),
        severity: Severity::Warning,
        help,
        snippet,
    }
    .render(color)
}

pub(crate) fn render_error(error: &Error, color: bool) -> String {
    Rendered::from_error(error, "error", Severity::Error).render(color)
}

pub(crate) fn render_warning(error: &Error, color: bool) -> String {
    Rendered::from_error(error, "warning", Severity::Warning).render(color)
}

fn describe_fix(fix: &SuggestedFix, diagnostic: &Diagnostic) -> String {
    let command = if fix.is_safe { "`hclmend fix`" } else { "`hclmend fix --unsafe-fixes`" };
    let mut covering_edits = fix
        .replacements
        .iter()
        .filter(|edit| edit.source.path == diagnostic.source.path && edit.span.contains(diagnostic.span));
    match (covering_edits.next(), &fix.replacements[..]) {
        (Some(edit), _) | (None, [edit])
            if (1..=MAX_FIX_LINES).contains(&edit.text.trim().lines().count())
                && edit.text.len() < MAX_FIX_LINES * MAX_BYTES_AROUND =>
        {
            let line = &edit.source.text[edit.source.line_start(edit.span.start)..];
            let indentation = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
            let separator = if edit.text.trim().contains('\n') { format!("\n{indentation}") } else { " ".into() };
            format!("{command} writes:{separator}{}", edit.text.trim())
        }
        _ => format!("fixable with {command}; add `--dry-run` to see the diff"),
    }
}

#[derive(Debug)]
struct Rendered {
    message: String,
    severity: Severity,
    help: Option<String>,
    snippet: Option<Snippet>,
}

impl Rendered {
    fn from_error(error: &Error, label: &str, severity: Severity) -> Self {
        let (message, snippet) = match &error.location {
            Location::None => (format!("{label}: {}", error.message), None),
            Location::File(path) => (format!("{label}: {}: {}", portable(path), error.message), None),
            Location::Span(source, span) => (format!("{label}: {}", error.message), Some(Snippet::new(source, *span))),
        };
        Self { message: format!("{message} [{}]", error.kind.code()), severity, help: error.help.clone(), snippet }
    }

    fn render(&self, color: bool) -> String {
        let theme = if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let mut output = String::new();
        let handler =
            GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_wrap_lines(false).with_links(false);
        handler.render_report(&mut output, self).expect("the label lies within the snippet");
        output.trim_start_matches('\n').to_owned() + "\n"
    }
}

impl Display for Rendered {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Rendered {}

impl miette::Diagnostic for Rendered {
    fn severity(&self) -> Option<Severity> {
        Some(self.severity)
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(printable_lines(self.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.snippet.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::new_primary_with_span(None, self.snippet.as_ref()?.highlight))))
    }
}

/// The first line of a span. miette would search a whole file for it, once for each finding.
#[derive(Debug)]
struct Snippet {
    name: String,
    text: String,
    highlight: SourceSpan,
    line: usize,
    column: usize,
}

impl Snippet {
    fn new(source: &Source, span: Span) -> Self {
        let (position, text) = (source.position(span.start), &source.text);
        let boundary =
            |offset: usize| (offset..text.len()).find(|&offset| text.is_char_boundary(offset)).unwrap_or(text.len());
        let start =
            boundary(source.line_start(span.start).max(span.start.saturating_sub(MAX_BYTES_AROUND))).min(span.start);
        let end = boundary(source.line_end(span.start).min(span.start + 2 * MAX_BYTES_AROUND));
        let [before, highlight, after] = [start..span.start, span.start..span.end.min(end), span.end.min(end)..end]
            .map(|part| text[part].replace(is_unprintable, "\u{fffd}"));
        Self {
            name: printable(&portable(&source.path)).into_owned(),
            highlight: (before.len(), highlight.len()).into(),
            text: format!("{before}{highlight}{after}\n"),
            line: position.line - 1,
            column: position.column - 1,
        }
    }
}

impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            (0, self.text.len()).into(),
            self.line,
            self.column,
            1,
        )))
    }
}
