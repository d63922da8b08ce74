//! `hclmend test`: runs the examples in `*.codemod.hcl` files.

use crate::diagnostics::{Error, ErrorKind, NoFixReason};
use crate::engine::{FilePolicy, FixOptions, ModuleChecker, RuleSet, Validation};
use crate::rules::{self, Codemod, Example, Options, UpgradeOptions};
use crate::semantic::{Overlay, Workspace};
use crate::settings::{Catalog, codemod_files};
use crate::syntax::{File, Node};
use crate::text::{FileId, Source, Span, splice};
use crate::vfs::{FileChange, Repository, Vfs, WriteSession, read_source};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

pub(crate) struct ExampleResult {
    pub(crate) codemod: Arc<str>,
    /// The absolute path of the codemod file.
    path: PathBuf,
    pub(crate) source: Arc<Source>,
    /// The `example` block.
    pub(crate) span: Span,
    /// `None` if the example has no `after`.
    pub(crate) expected: Option<ExampleOutput>,
    pub(crate) actual: Result<ExampleOutput, Error>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct ExampleOutput {
    pub(crate) module: String,
    /// The blocks of `upgrade_state.tf`.
    pub(crate) upgrade_state: String,
}

impl ExampleResult {
    pub(crate) fn has_passed(&self) -> bool {
        self.actual.as_ref().is_ok_and(|actual| Some(actual) == self.expected.as_ref())
    }
}

/// A rule that matched in no example.
pub(crate) struct UncoveredRule {
    pub(crate) codemod: Arc<str>,
    pub(crate) source: Arc<Source>,
    pub(crate) span: Span,
}

#[derive(Default)]
pub(crate) struct ExampleReport {
    pub(crate) results: Vec<ExampleResult>,
    pub(crate) uncovered_rules: Vec<UncoveredRule>,
}

pub(crate) fn run_examples(vfs: &Vfs, paths: &[PathBuf]) -> Result<ExampleReport, Error> {
    let mut files = paths.iter().map(|path| codemod_files(vfs, path)).collect::<Result<Vec<_>, _>>()?.concat();
    files.sort();
    files.dedup();
    // With no built-in ids in it, their own definitions can be tested too.
    let (mut catalog, mut report) = (Catalog::default(), ExampleReport::default());
    let no_moved = Arc::new(UpgradeOptions { no_moved: true, ..UpgradeOptions::default() });
    for path in files {
        let source = read_source(&path, &vfs.display_path(&path))?;
        let pairs = rules::load_with_options(source.clone(), &no_moved)?.into_iter().zip(rules::load(source.clone())?);
        for (mut without_state, mut with_state) in pairs {
            // An example has no path for `files` to match.
            (without_state.codemod.files, with_state.codemod.files) = (None, None);
            let (examples, coverage) = (take(&mut without_state.examples), take(&mut without_state.coverage));
            let codemods = [catalog.add(vfs, &path, without_state)?, Arc::new(with_state.codemod)];
            for Example { span, before, after, upgrade_state } in examples {
                let codemod = &codemods[usize::from(upgrade_state.is_some())];
                let upgrade_state = normalize_lines(&upgrade_state.unwrap_or_default());
                report.results.push(ExampleResult {
                    codemod: codemod.id.clone(),
                    path: path.clone(),
                    source: source.clone(),
                    span,
                    expected: after.map(|after| ExampleOutput { module: normalize_lines(&after), upgrade_state }),
                    actual: fix_text(vfs, codemod, &normalize_lines(&before)),
                });
            }
            for ((span, first), (_, second)) in coverage.into_iter().zip(with_state.coverage) {
                if !first.load(Ordering::Relaxed) && !second.load(Ordering::Relaxed) {
                    report.uncovered_rules.push(UncoveredRule {
                        codemod: codemods[0].id.clone(),
                        source: source.clone(),
                        span,
                    });
                }
            }
        }
    }
    Ok(report)
}

impl ExampleReport {
    /// Writes the actual output of each failed example to its codemod file, as its expectation. Returns their count.
    pub(crate) fn update_expectations(&mut self) -> Result<usize, Error> {
        let (mut changes, mut updated_count) = (Vec::new(), 0);
        for results in self.results.chunk_by_mut(|first, second| first.path == second.path) {
            let (path, source) = (results[0].path.clone(), results[0].source.clone());
            let file = File::new(FileId::default(), source.clone());
            let (root, mut edits) = (file.root().map_err(Error::clone)?, Vec::new());
            for result in results.iter_mut().filter(|result| !result.has_passed()) {
                let block =
                    root.last_started_by(result.span.start).parent().filter(|block| block.get("before").is_some());
                let (Some(block), Ok(actual)) = (block, &result.actual) else { continue };
                for (key, text) in [("after", &actual.module), ("upgrade_state", &actual.upgrade_state)] {
                    let attribute = format_heredoc(key, text, block);
                    match block.entry(key) {
                        Some(old) => edits.push(old.replace_text(&attribute)),
                        None if key == "after" => edits.push(block.add_section(&attribute)),
                        None => {}
                    }
                }
                result.expected = Some(actual.clone());
                updated_count += 1;
            }
            if !edits.is_empty() {
                edits.sort_by_key(|edit| edit.span);
                let after = Source::new(&source.path, splice(file.text(), &edits));
                changes.push(FileChange { path, before: Some(source), after: Some(after) });
            }
        }
        commit_changes(&changes).map(|()| updated_count)
    }

    /// Writes the actual output of each example to `output_directory/ID-N/main.tf`.
    pub(crate) fn write_outputs(&self, vfs: &Vfs, output_directory: &Path) -> Result<(), Error> {
        let output_directory = std::path::absolute(output_directory)
            .map_err(|error| Error::new(ErrorKind::Usage, format!("invalid --output-dir: {error}")))?;
        let mut changes = Vec::new();
        for results in self.results.chunk_by(|first, second| first.codemod == second.codemod) {
            for (number, result) in (1..).zip(results) {
                let Ok(actual) = &result.actual else { continue };
                let path =
                    output_directory.join(format!("{}-{number}", result.codemod.replace('/', "-"))).join("main.tf");
                let display_path = vfs.display_path(&path);
                let before = read_source(&path, &display_path).ok();
                changes.push(FileChange { path, before, after: Some(Source::new(display_path, &actual.module)) });
            }
        }
        commit_changes(&changes)
    }
}

fn commit_changes(changes: &[FileChange]) -> Result<(), Error> {
    if changes.is_empty() {
        return Ok(());
    }
    let existing_parents =
        changes.iter().filter_map(|change| change.path.ancestors().skip(1).find_map(|it| it.canonicalize().ok()));
    WriteSession::begin(&Vec::from_iter(existing_parents))?.commit(changes)
}

/// Returns the attribute `key` of `example`, with `text` as an indented heredoc.
fn format_heredoc(key: &str, text: &str, example: Node<'_>) -> String {
    let (file, start) = (example.file, example.start());
    let (unit, newline) = (file.indent_unit(), file.newline_at(start));
    let indentation = format!("{}{unit}", file.indentation_at(start));
    let mut delimiter = String::from("HCL");
    while text.lines().any(|line| line.trim() == delimiter) {
        delimiter.push('_');
    }
    let format_line =
        |line: &str| if line.is_empty() { newline.to_owned() } else { format!("{indentation}{unit}{line}{newline}") };
    let lines = String::from_iter(text.replace("${", "$${").replace("%{", "%%{").lines().map(format_line));
    format!("{key} = <<-{delimiter}{newline}{lines}{indentation}{delimiter}")
}

/// Whether an example is a string or a heredoc, and its file's line ending, make no difference.
fn normalize_lines(text: &str) -> String {
    text.trim_end().lines().map(|line| format!("{line}\n")).collect()
}

/// Checks and writes every file.
struct AllFiles;

impl FilePolicy for AllFiles {
    fn is_checked(&self, _file: &FileId) -> bool {
        true
    }

    fn ensure_writable(&self, _file: &FileId) -> Result<(), NoFixReason> {
        Ok(())
    }
}

/// Returns `text` after every fix of `codemod`, in a module that exists only in memory.
fn fix_text(vfs: &Vfs, codemod: &Arc<Codemod>, text: &str) -> Result<ExampleOutput, Error> {
    let id = FileId::new(&vfs.directory.join(".hclmend-example/example.tf"));
    let file = File::new(id.clone(), Source::new("example.tf", text));
    file.root().map_err(Error::clone)?;
    let workspace = Workspace::new(Arc::new(vfs.clone()), Repository::default());
    let original = Overlay::from_files(&workspace.snapshot(), [(id.clone(), Some(Arc::new(file)))].into());
    let (base, mut overlay) = (workspace.snapshot().with_overlay(&original), Overlay::default());
    let checker = ModuleChecker {
        rule_set: &RuleSet::new(vec![(codemod.clone(), Options::new())], None, true),
        path: id.directory(),
        path_in_repository: Path::new(""),
        policy: &AllFiles,
        validation: Validation::SyntaxOnly,
    };
    let options = FixOptions { applies_unsafe_fixes: true, allows_cross_module_fixes: true, accept: &|_| true };
    checker.fix(&base, &mut overlay, checker.scan(base.directory(checker.path)), options)?;
    let result = base.with_overlay(&overlay);
    let read_text = |id: &FileId| result.file(id).map_or_default(|file| file.text());
    let state_text = read_text(&FileId::new(&checker.path.join(rules::STATE_FILE_NAME)));
    let state_blocks = state_text.split_once("\n\n").map_or_default(|(_header, blocks)| blocks);
    Ok(ExampleOutput { module: normalize_lines(read_text(&id)), upgrade_state: normalize_lines(state_blocks) })
}
