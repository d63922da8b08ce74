//! What must hold for every module, tried on generated ones. A failure names its seed;
//! `HCLMEND_SEEDS=20000 cargo test --test properties` tries more of them.

mod generate;

use crate::driver::{Mode, Observer, Report, Request, Targets, run};
use crate::engine::Proposal;
use crate::settings::Flags;
use crate::syntax::{File, Kind, Node};
use crate::text::{Source, TextEdit, splice};
use crate::vfs::Vfs;
use std::collections::HashSet;
use std::sync::Mutex;

fn for_each_module(property: impl Fn(&str) -> Result<(), String>) {
    let seeds = std::env::var("HCLMEND_SEEDS").map_or(80, |seeds| seeds.parse().expect("a number of seeds"));
    for seed in 0..seeds {
        let text = generate::module(seed);
        property(&text).unwrap_or_else(|failure| panic!("seed {seed}: {failure}\n--- input\n{text}"));
    }
}

fn ensure(holds: bool, failure: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(failure()) }
}

#[derive(Clone, Copy)]
struct Run<'r> {
    select: &'r str,
    unsafe_fixes: bool,
    no_prefilter: bool,
    observer: &'r dyn Observer,
}

const SAFE: Run<'_> = Run { select: "all", unsafe_fixes: false, no_prefilter: false, observer: &() };
const UNSAFE: Run<'_> = Run { unsafe_fixes: true, ..SAFE };

impl Run<'_> {
    fn report(self, text: &str, mode: Mode) -> Result<Report, String> {
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("main.tf"), text).unwrap();
        let report = run(&Request {
            vfs: Vfs::at(directory.path()).unwrap(),
            targets: Targets { paths: vec![".".into()], ..Targets::default() },
            flags: Flags {
                select: Some(vec![self.select.into()]),
                no_prefilter: self.no_prefilter,
                ..Flags::default()
            },
            mode,
            unsafe_fixes: self.unsafe_fixes,
            complete_fixes: false,
            observer: self.observer,
        })
        .map_err(|error| error.message)?;
        report.errors.first().map(|error| error.message.clone()).map_or(Ok(report), Err)
    }

    fn fix(self, text: &str) -> Result<String, String> {
        let report = self.report(text, Mode::Preview)?;
        Ok(report.changes.first().map_or(text, |change| &change.after.as_ref().unwrap().text).to_owned())
    }
}

fn file(text: &str) -> File {
    File::new(Default::default(), Source::new("main.tf", text))
}

fn root(file: &File) -> Result<Node<'_>, String> {
    file.root().map_err(|error| format!("{}\n--- in\n{}", error.message, file.text()))
}

#[test]
fn the_modules_give_most_codemods_something_to_fix() {
    let fixed: HashSet<_> = (0..100)
        .flat_map(|seed| UNSAFE.report(&generate::module(seed), Mode::Preview).unwrap().fixed.into_keys())
        .collect();
    assert!(fixed.len() >= 17, "only {fixed:?}");
}

#[test]
fn the_output_parses_and_a_second_run_changes_nothing() {
    for_each_module(|text| {
        [SAFE, UNSAFE].into_iter().try_for_each(|run| {
            let once = run.fix(text)?;
            root(&file(&once))?;
            let twice = run.fix(&once)?;
            ensure(twice == once, || format!("not settled\n--- once\n{once}\n--- twice\n{twice}"))
        })
    });
}

#[test]
fn safe_fixes_keep_every_comment() {
    fn comments(file: &File) -> HashSet<&str> {
        file.comments().iter().map(|comment| comment.text(file.text()).trim_end()).collect()
    }
    for_each_module(|text| {
        let (before, after) = (file(text), file(&SAFE.fix(text)?));
        let (old, new) = (comments(&before), comments(&after));
        ensure(old.len() == text.matches('«').count(), || "the tokenizer missed a comment".into())?;
        ensure(old.is_subset(&new), || format!("{:?} are lost\n--- output\n{}", old.difference(&new), after.text()))
    });
}

#[test]
fn the_prefilter_changes_nothing() {
    for_each_module(|text| {
        let outcome = |run: Run<'_>| {
            let findings = run.report(text, Mode::Check)?.diagnostics.into_iter();
            Ok::<_, String>((
                findings.map(|finding| (finding.codemod, finding.span)).collect::<Vec<_>>(),
                run.fix(text)?,
            ))
        };
        let (with, without) = (outcome(UNSAFE)?, outcome(Run { no_prefilter: true, ..UNSAFE })?);
        ensure(with == without, || format!("{with:?}\n{without:?}"))
    });
}

#[test]
fn a_self_lookup_is_all_that_its_fix_changes() {
    let run = Run { select: "self-reference", ..UNSAFE };
    for_each_module(|text| {
        let findings = run.report(text, Mode::Check)?.diagnostics;
        let edits: Vec<TextEdit> = findings
            .iter()
            .flat_map(|finding| &finding.fix)
            .flat_map(|fix| &fix.replacements)
            .map(|replacement| TextEdit {
                file: Default::default(),
                span: replacement.span,
                text: replacement.text.clone(),
            })
            .collect();
        let is_local = edits.iter().zip(&findings).all(|(edit, finding)| edit.span.start == finding.span.start);
        let output = run.fix(text)?;
        ensure(is_local && output == splice(text, &edits), || format!("--- output\n{output}"))
    });
}

/// The text of each top-level block that an edit has touched.
#[derive(Default)]
struct Touched(Mutex<HashSet<String>>);

impl Observer for Touched {
    fn accept(&self, proposal: &Proposal<'_>) -> bool {
        for edit in proposal.fix.change.edits() {
            let blocks = proposal.snapshot.file(&edit.file).unwrap().root().unwrap().children();
            let touched = blocks.filter(|block| block.start() < edit.span.end && edit.span.start < block.end());
            self.0.lock().unwrap().extend(touched.map(|block| block.text().to_owned()));
        }
        true
    }
}

#[test]
fn blocks_that_no_edit_touches_keep_their_bytes_and_their_order() {
    for_each_module(|text| {
        let touched = Touched::default();
        let output = Run { observer: &touched, ..UNSAFE }.fix(text)?;
        let (before, touched, mut rest) = (file(text), touched.0.into_inner().unwrap(), output.as_str());
        for block in root(&before)?.children().filter(|block| !touched.contains(block.text())) {
            rest = rest.split_once(block.text()).ok_or(format!("lost {}\n--- output\n{output}", block.text()))?.1;
        }
        ensure(output.starts_with('\u{feff}') == text.starts_with('\u{feff}'), || "the BOM changed".into())
    });
}

#[test]
fn new_lines_end_as_the_old_ones_do() {
    let endings = |text: &str| -> HashSet<bool> {
        text.match_indices('\n').map(|(offset, _)| text[..offset].ends_with('\r')).collect()
    };
    for_each_module(|text| {
        let output = UNSAFE.fix(text)?;
        ensure(endings(&output).is_subset(&endings(text)), || format!("--- output\n{output:?}"))
    });
}

#[test]
fn a_sort_is_a_permutation() {
    /// Entries that move are indented anew, so white space is left out.
    fn contents(file: &File) -> Result<(Vec<String>, Vec<char>), String> {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let entries = root(file)?.descendants().filter(|node| node.is_block("policy_bucket") || node.is(Kind::Object));
        let mut entries: Vec<String> = entries.map(|entry| squeezed(entry.text())).collect();
        let mut characters: Vec<char> = squeezed(file.text()).chars().collect();
        entries.sort();
        characters.sort();
        Ok((entries, characters))
    }
    for_each_module(|text| {
        let output = Run { select: "sort-policy-buckets", ..UNSAFE }.fix(text)?;
        ensure(contents(&file(text))? == contents(&file(&output))?, || format!("--- output\n{output}"))
    });
}

#[test]
fn a_large_file_is_read_as_its_parts_are() {
    let shape = |root: Node<'_>| -> Vec<(Kind, String, Kind, usize)> {
        let nodes = root.descendants().filter_map(|node| Some((node, node.parent()?)));
        nodes
            .map(|(node, parent)| (node.kind(), node.text().to_owned(), parent.kind(), node.children().count()))
            .collect()
    };
    let parts: Vec<File> =
        (0..450).map(|seed| file(&(generate::module(seed).replace('\u{feff}', "") + "\n"))).collect();
    let whole = file(&parts.iter().map(File::text).collect::<String>());
    assert!(whole.text().len() > 256 * 1024);
    let expected: Vec<_> = parts.iter().flat_map(|part| shape(root(part).unwrap())).collect();
    assert!(shape(root(&whole).unwrap()) == expected);
}
