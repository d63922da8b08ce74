//! Runs every `codemods/*/cases/*.txtar` and `tests/cases/*/*.txtar`, and the example on each codemod's page.
//!
//! `HCLMEND_BLESS=1 cargo test --test cases` rewrites the expected parts; read the diff.

mod case;
mod commands;
mod fixture;

use case::{Case, Tree};
use fixture::Fixture;
use libtest_mimic::{Arguments, Trial};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut trials = Vec::new();
    let list = String::from_utf8(Fixture::create(&Tree::new()).run(["list"]).stdout).unwrap();
    for id in list.lines().skip(1).map(|row| row.split(' ').next().unwrap().to_owned()) {
        let directory = root.join("codemods").join(id.replace('-', "_"));
        let cases = find_cases(&directory.join("cases"));
        assert!(!cases.is_empty(), "{id} has no cases");
        trials.extend(cases.into_iter().map(|path| create_trial(root, path, Some(id.clone()))));
        trials.push(Trial::test(format!("{id}::page"), move || {
            check_page(&id, &fs::read_to_string(directory.join("README.md"))?);
            Ok(())
        }));
    }
    assert!(!trials.is_empty(), "`list` printed no codemod");
    trials.extend(find_cases(&root.join("tests/cases")).into_iter().map(|path| create_trial(root, path, None)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn find_cases(directory: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(directory).into_iter().map(|entry| entry.unwrap().into_path());
    entries.filter(|path| path.extension().is_some_and(|extension| extension == "txtar")).collect()
}

fn create_trial(root: &Path, path: PathBuf, codemod: Option<String>) -> Trial {
    Trial::test(path.strip_prefix(root).unwrap().display().to_string(), move || {
        let mut case = Case::parse(&fs::read_to_string(&path)?);
        let select = case.select().or(codemod);
        let observe = |case: &Case, before: &Tree, no_prefilter| match case.commands().next() {
            Some(_) => {
                let (findings, after) = commands::run_commands(case, before);
                Observed { findings, after_safe: after.clone(), after_unsafe: after }
            }
            None => Observed::of(before, select.as_deref(), no_prefilter),
        };
        let actual = observe(&case, &case.before, false);
        if std::env::var_os("HCLMEND_BLESS").is_some() {
            (case.findings, case.after_safe, case.after_unsafe) =
                (actual.findings.clone(), actual.after_safe.clone(), actual.after_unsafe.clone());
            fs::write(&path, case.to_string())?;
        }
        assert_same(&case.findings, &actual.findings, "the findings");
        assert_same_tree(&case.after_safe, &actual.after_safe, "the safe fixes");
        assert_same_tree(&case.after_unsafe, &actual.after_unsafe, "all the fixes");
        assert!(
            !path.to_string_lossy().contains("unchanged") || actual.after_unsafe == case.before,
            "this case must not change"
        );

        let unfiltered = observe(&case, &case.before, true);
        assert_same(&actual.findings, &unfiltered.findings, "the findings with the prefilter off");
        assert_same_tree(&actual.after_unsafe, &unfiltered.after_unsafe, "the fixes with the prefilter off");
        for (name, resave) in RESAVED {
            // A created file has no original whose byte order mark or final newline it could keep.
            let resaved = |tree: &Tree| -> Tree {
                let is_resaved = |path: &String| is_hcl(path) && (name == "CRLF" || case.before.contains_key(path));
                tree.iter()
                    .map(|(path, text)| (path.clone(), if is_resaved(path) { resave(text) } else { text.clone() }))
                    .collect()
            };
            let variant = observe(&case, &resaved(&case.before), false);
            assert_same_tree(&resaved(&actual.after_safe), &variant.after_safe, &format!("the safe fixes with {name}"));
            assert_same_tree(
                &resaved(&actual.after_unsafe),
                &variant.after_unsafe,
                &format!("all the fixes with {name}"),
            );
        }
        Ok(())
    })
}

type Resave = fn(&str) -> String;

/// Ways to save a file that must make no difference to its fixes.
const RESAVED: [(&str, Resave); 3] = [
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("a BOM", |text| format!("\u{feff}{text}")),
    ("no final newline", |text| if text.ends_with("}\n") { text.trim_end().into() } else { text.into() }),
];

fn is_hcl(path: &str) -> bool {
    [".tf", ".tofu", ".hcl", ".tfvars"].iter().any(|suffix| path.ends_with(suffix))
}

struct Observed {
    findings: String,
    after_safe: Tree,
    after_unsafe: Tree,
}

impl Observed {
    fn of(before: &Tree, select: Option<&str>, no_prefilter: bool) -> Self {
        let run = |fixture: &Fixture, arguments: &[&str]| {
            let selection = select.into_iter().flat_map(|ids| ["--select", ids]);
            let flags = selection.chain(no_prefilter.then_some("--no-prefilter")).chain(["--format", "json"]);
            fixture.run(arguments.iter().copied().chain(flags))
        };
        let fix = |arguments: &[&str]| {
            let fixture = Fixture::create(before);
            parse_report(&run(&fixture, arguments).stdout);
            let patch = run(&fixture, &[arguments, &["--dry-run"]].concat()).stdout;
            assert!(patch.is_empty(), "a second run changes:\n{}", String::from_utf8_lossy(&patch));
            fixture.read_tree()
        };
        Self {
            findings: describe_report(&parse_report(&run(&Fixture::create(before), &["check"]).stdout)),
            after_safe: fix(&["fix"]),
            after_unsafe: fix(&["fix", "--unsafe-fixes"]),
        }
    }
}

/// Parses `--format json` output. Errors in the case's own files are expected; any other error fails the case.
fn parse_report(stdout: &[u8]) -> Value {
    let report: Value = serde_json::from_slice(stdout).unwrap();
    for error in report["errors"].as_array().unwrap() {
        assert!(matches!(error["kind"].as_str(), Some("syntax" | "legacy-syntax")), "{error}");
    }
    report
}

fn describe_report(report: &Value) -> String {
    let get = |record: &Value, key: &str| record[key].as_str().unwrap().to_owned();
    let findings = report["findings"].as_array().unwrap().iter().map(|finding| {
        let [path, codemod, message, help] = ["path", "codemod", "message", "help"].map(|key| get(finding, key));
        let reason = help
            .lines()
            .next()
            .filter(|line| ["no fix", "the fix is", "warning"].iter().any(|prefix| line.starts_with(prefix)));
        let status = reason.unwrap_or(if finding["fix"].is_null() { "reported" } else { "safe" });
        format!("{path}:{}: {codemod}: {status}\n  {message}\n", finding["line"])
    });
    let errors = report["errors"].as_array().unwrap().iter();
    let errors = errors.map(|error| format!("{}: error: {}\n", get(error, "path"), get(error, "message")));
    findings.chain(errors).collect::<String>().replace('\\', "/")
}

fn check_page(id: &str, page: &str) {
    let code_under = |heading: &str| {
        let section = page.split_once(heading).unwrap_or_else(|| panic!("the page has no {heading}")).1;
        BTreeMap::from([(
            "main.tf".to_owned(),
            section.split("```hcl\n").nth(1).unwrap().split("```").next().unwrap().to_owned(),
        )])
    };
    assert_same_tree(
        &code_under("## After"),
        &Observed::of(&code_under("## Before"), Some(id), false).after_unsafe,
        "the page's example",
    );
}

fn assert_same_tree(expected: &Tree, actual: &Tree, what: &str) {
    for path in expected.keys().chain(actual.keys()).collect::<BTreeSet<_>>() {
        let [expected, actual] = [expected, actual].map(|tree| tree.get(path).map_or("(absent)\n", String::as_str));
        assert_same(expected, actual, &format!("{what} in {path}"));
    }
}

fn assert_same(expected: &str, actual: &str, what: &str) {
    assert!(
        expected == actual,
        "{what}, expected (-) and actual (+):\n{}",
        similar::TextDiff::from_lines(expected, actual).unified_diff()
    );
}
