//! `--format json`. Scripts depend on these fields.

use super::{is_unprintable, portable};
use crate::diagnostics::{Diagnostic, Error, Location, SuggestedFix};
use crate::driver::Report;
use crate::vfs::FileChange;
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::io::{self, Write};

/// An array whose elements are converted while they are written, to bound memory.
pub(super) struct LazyArray<'r, T, F>(pub(super) &'r [T], pub(super) F);

impl<'r, T, U: Serialize, F: Fn(&'r T) -> U> Serialize for LazyArray<'r, T, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(&self.1))
    }
}

pub(super) fn write_document(document: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = io::BufWriter::with_capacity(1 << 16, ControlEscaper(out));
    serde_json::to_writer_pretty(&mut writer, document)?;
    writer.write_all(b"\n")?;
    writer.flush()
}

/// Escapes DEL, C1 and bidirectional controls, which serde_json writes as they are.
///
/// They occur only inside strings, and neither serde_json nor `BufWriter` splits a character between writes.
struct ControlEscaper<'w>(&'w mut dyn Write);

impl Write for ControlEscaper<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut start = 0;
        if !bytes.is_ascii() || bytes.contains(&0x7f) {
            let text = str::from_utf8(bytes).map_err(io::Error::other)?;
            for (index, character) in text.char_indices().filter(|&(_, it)| it > '~' && is_unprintable(it)) {
                self.0.write_all(&bytes[start..index])?;
                write!(self.0, "\\u{:04x}", u32::from(character))?;
                start = index + character.len_utf8();
            }
        }
        self.0.write_all(&bytes[start..]).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[derive(Serialize)]
struct Document<'r, F> {
    findings: F,
    changes: Vec<ChangeRecord<'r>>,
    errors: Vec<ErrorRecord<'r>>,
    warnings: Vec<ErrorRecord<'r>>,
}

#[derive(Serialize)]
struct RefactoringDocument<'r> {
    changes: Vec<ChangeRecord<'r>>,
    notes: &'r [String],
    errors: Vec<ErrorRecord<'r>>,
}

#[derive(Serialize)]
struct ChangeRecord<'r> {
    path: Cow<'r, str>,
    action: &'static str,
}

#[derive(Serialize)]
struct Finding<'r> {
    codemod: &'r str,
    path: Cow<'r, str>,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    message: &'r str,
    help: &'r str,
    fix: Option<Fix<'r>>,
}

#[derive(Serialize)]
struct Fix<'r> {
    safety: &'static str,
    edits: Vec<TextEdit<'r>>,
}

#[derive(Serialize)]
struct TextEdit<'r> {
    path: Cow<'r, str>,
    start: usize,
    end: usize,
    text: &'r str,
}

#[derive(Serialize)]
struct ErrorRecord<'r> {
    kind: &'static str,
    path: Option<Cow<'r, str>>,
    line: Option<usize>,
    column: Option<usize>,
    message: &'r str,
    help: Option<&'r str>,
}

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let document = Document {
        findings: LazyArray(&report.diagnostics, convert_diagnostic),
        changes: report.changes.iter().map(convert_change).collect(),
        errors: report.errors.iter().map(convert_error).collect(),
        warnings: report.warnings.iter().map(convert_error).collect(),
    };
    write_document(&document, out)
}

pub(crate) fn write_refactoring(
    changes: &[FileChange],
    notes: &[String],
    error: Option<&Error>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (changes, errors) = (changes.iter().map(convert_change).collect(), Vec::from_iter(error.map(convert_error)));
    write_document(&RefactoringDocument { changes, notes, errors }, out)
}

fn convert_change(change: &FileChange) -> ChangeRecord<'_> {
    ChangeRecord { path: portable(change.display_path()), action: change.action() }
}

fn convert_diagnostic(diagnostic: &Diagnostic) -> Finding<'_> {
    let [start, end] = [diagnostic.span.start, diagnostic.span.end].map(|offset| diagnostic.source.position(offset));
    Finding {
        codemod: &diagnostic.codemod,
        path: portable(&diagnostic.source.path),
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
        message: &diagnostic.message,
        help: diagnostic.help.as_deref().unwrap_or(if diagnostic.fix.is_some() {
            "fixable with `hclmend fix`"
        } else {
            ""
        }),
        fix: diagnostic.fix.as_ref().map(convert_fix),
    }
}

fn convert_fix(fix: &SuggestedFix) -> Fix<'_> {
    let edits = fix.replacements.iter().map(|edit| TextEdit {
        path: portable(&edit.source.path),
        start: edit.span.start,
        end: edit.span.end,
        text: &edit.text,
    });
    Fix { safety: if fix.is_safe { "safe" } else { "unsafe" }, edits: edits.collect() }
}

fn convert_error(error: &Error) -> ErrorRecord<'_> {
    let position =
        if let Location::Span(source, span) = &error.location { Some(source.position(span.start)) } else { None };
    ErrorRecord {
        kind: error.kind.code(),
        path: error.path().map(|path| portable(path)),
        line: position.map(|position| position.line),
        column: position.map(|position| position.column),
        message: &error.message,
        help: error.help.as_deref(),
    }
}
