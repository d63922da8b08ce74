//! `--format sarif`: SARIF 2.1.0.

use super::json::{LazyArray, write_document};
use super::repository_path::RepositoryPaths;
use crate::diagnostics::{Diagnostic, Error, Location, SuggestedFix};
use crate::driver::Report;
use crate::engine::{SUPPRESSION_HELP, SUPPRESSION_ID};
use crate::text::{Source, Span};
use serde::Serialize;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::Path;

#[derive(Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<R>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<R> {
    tool: Value,
    column_kind: &'static str,
    invocations: Value,
    results: R,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifResult<'r> {
    rule_id: &'r str,
    level: &'static str,
    message: Text,
    locations: [SarifLocation; 1],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fixes: Vec<Fix>,
}

#[derive(Serialize)]
struct Text {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifLocation {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Artifact,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<Region>,
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
    start_column: usize,
    end_line: usize,
    end_column: usize,
    byte_offset: usize,
    byte_length: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fix {
    description: Text,
    artifact_changes: Vec<ArtifactChange>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ArtifactChange {
    artifact_location: Artifact,
    replacements: Vec<Replacement>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Replacement {
    deleted_region: Region,
    inserted_content: Text,
}

pub(super) fn write(report: &Report, paths: &RepositoryPaths<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut rules: Vec<Value> =
        report.pages.values().map(|codemod| create_rule(&codemod.id, codemod.summary(), &codemod.page)).collect();
    if report.diagnostics.iter().any(|diagnostic| *diagnostic.codemod == *SUPPRESSION_ID) {
        rules.push(create_rule(SUPPRESSION_ID, SUPPRESSION_HELP, SUPPRESSION_HELP));
    }
    let notifications: Vec<Value> = report.errors.iter().map(|error| convert_error(error, paths)).collect();
    let invocation =
        json!({ "executionSuccessful": report.errors.is_empty(), "toolExecutionNotifications": notifications });
    let run = Run {
        tool: json!({ "driver": { "name": "hclmend", "version": env!("CARGO_PKG_VERSION"), "rules": rules } }),
        column_kind: "unicodeCodePoints",
        invocations: json!([invocation]),
        results: LazyArray(&report.diagnostics, |diagnostic| convert_diagnostic(diagnostic, paths)),
    };
    write_document(&Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, out)
}

/// In a message string, `{0}` is a placeholder, so a literal brace is doubled (SARIF 2.1.0, section 3.11.5).
fn create_message(text: &str) -> Text {
    Text { text: text.replace('{', "{{").replace('}', "}}") }
}

/// `page` is not escaped: it is a document with HCL examples, not a message that takes arguments.
fn create_rule(id: &str, summary: &str, page: &str) -> Value {
    let (summary, help) = (create_message(summary), json!({ "text": page, "markdown": page }));
    json!({ "id": id, "shortDescription": summary, "fullDescription": summary, "help": help })
}

fn convert_diagnostic<'r>(diagnostic: &'r Diagnostic, paths: &RepositoryPaths<'_>) -> SarifResult<'r> {
    let help = diagnostic.help.as_ref().map_or_default(|help| format!("\n{help}"));
    let region = create_region(&diagnostic.source, diagnostic.span);
    SarifResult {
        rule_id: &diagnostic.codemod,
        level: "warning",
        message: create_message(&format!("{}{help}", diagnostic.message)),
        locations: [create_location(&paths.resolve(&diagnostic.source.path), Some(region))],
        fixes: diagnostic.fix.iter().filter_map(|fix| convert_fix(fix, paths)).collect(),
    }
}

/// Returns `None` for a fix with no replacement, because SARIF requires at least one.
fn convert_fix(fix: &SuggestedFix, paths: &RepositoryPaths<'_>) -> Option<Fix> {
    let changes =
        fix.replacements.chunk_by(|left, right| left.source.path == right.source.path).map(|edits| ArtifactChange {
            artifact_location: create_artifact(&paths.resolve(&edits[0].source.path)),
            replacements: edits
                .iter()
                .map(|edit| Replacement {
                    deleted_region: create_region(&edit.source, edit.span),
                    inserted_content: Text { text: edit.text.clone() },
                })
                .collect(),
        });
    let description = create_message(if fix.is_safe { "safe fix" } else { "unsafe fix" });
    (!fix.replacements.is_empty()).then(|| Fix { description, artifact_changes: changes.collect() })
}

fn convert_error(error: &Error, paths: &RepositoryPaths<'_>) -> Value {
    let region =
        if let Location::Span(source, span) = &error.location { Some(create_region(source, *span)) } else { None };
    let locations = Vec::from_iter(error.path().map(|path| create_location(&paths.resolve(path), region)));
    json!({ "level": "error", "message": create_message(&error.message), "locations": locations })
}

fn create_location(path: &str, region: Option<Region>) -> SarifLocation {
    SarifLocation { physical_location: PhysicalLocation { artifact_location: create_artifact(path), region } }
}

fn create_region(source: &Source, span: Span) -> Region {
    let [start, end] = [span.start, span.end].map(|offset| source.position(offset));
    Region {
        start_line: start.line,
        start_column: start.column,
        end_line: end.line,
        end_column: end.column,
        byte_offset: span.start,
        byte_length: span.range().len(),
    }
}

fn create_artifact(path: &str) -> Artifact {
    let mut uri = String::from(if Path::new(path).is_absolute() { "file:///" } else { "" });
    for byte in path.trim_start_matches('/').bytes() {
        match byte {
            b'/' | b'-' | b'.' | b'_' | b'~' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => uri.push(char::from(byte)),
            _ => uri += &format!("%{byte:02X}"),
        }
    }
    Artifact { uri }
}
