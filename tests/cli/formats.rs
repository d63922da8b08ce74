//! `--format`.

use crate::sandbox::{BROKEN, Run, Sandbox};
use serde_json::{Value, json};

/// A file's path, a range of its bytes, and their new text.
type Edit = (String, usize, usize, String);

fn create_edit(path: &Value, start: &Value, length: u64, text: &Value) -> Edit {
    let start = start.as_u64().unwrap() as usize;
    (path.as_str().unwrap().into(), start, start + length as usize, text.as_str().unwrap().into())
}

fn iterate_array<'v>(value: &'v Value, pointer: &str) -> impl Iterator<Item = &'v Value> + use<'v> {
    value.pointer(pointer).unwrap().as_array().unwrap().iter()
}

fn collect_json_edits(report: &Value) -> Vec<Edit> {
    let edits = iterate_array(report, "/findings").flat_map(|finding| iterate_array(finding, "/fix/edits"));
    let length = |edit: &Value| edit["end"].as_u64().unwrap() - edit["start"].as_u64().unwrap();
    edits.map(|edit| create_edit(&edit["path"], &edit["start"], length(edit), &edit["text"])).collect()
}

fn collect_sarif_edits(log: &Value) -> Vec<Edit> {
    let changes =
        iterate_array(log, "/runs/0/results").flat_map(|result| iterate_array(result, "/fixes/0/artifactChanges"));
    let edits = changes.flat_map(|change| {
        iterate_array(change, "/replacements").map(|edit| {
            let (path, region) = (&change["artifactLocation"]["uri"], &edit["deletedRegion"]);
            create_edit(
                path,
                &region["byteOffset"],
                region["byteLength"].as_u64().unwrap(),
                &edit["insertedContent"]["text"],
            )
        })
    });
    edits.collect()
}

#[test]
fn applying_the_reported_edits_gives_what_fix_writes() {
    let encodings: [fn(&str) -> String; 2] =
        [str::to_owned, |text| format!("\u{feff}# é🌍\n{text}").replace('\n', "\r\n")];
    for encode in encodings {
        let sandbox = Sandbox::copy_of("testdata/example");
        for (name, text) in sandbox.files().iter().filter(|(name, _)| name.ends_with(".tf")) {
            sandbox.write(name, &encode(text));
        }
        let mut edits = collect_json_edits(&sandbox.run(&["check", "--format", "json"]).assert_exit_code(1).json());
        assert_eq!(
            edits,
            collect_sarif_edits(&sandbox.run(&["check", "--format", "sarif"]).assert_exit_code(1).json())
        );

        let mut files = sandbox.files();
        edits.sort();
        for (path, start, end, text) in edits.into_iter().rev() {
            files.get_mut(&path).unwrap().replace_range(start..end, &text);
        }
        sandbox.run(&["fix"]).assert_exit_code(0);
        assert_eq!(files, sandbox.files());
    }
}

/// A finding with a fix after a wide character, one with no fix, and an error.
fn create_mixed_fixture() -> Sandbox {
    Sandbox::new(&[("a.tf", "a = [\"🌍\", b.0]\n# hclmend:ignore legacy-indx\n"), ("b/b.tf", "a = b.0\nb = ]\n")])
}

#[test]
fn json_has_the_fields_that_scripts_rely_on() {
    let report = create_mixed_fixture()
        .run(&["check", "--select", "legacy-index", "--format", "json"])
        .assert_exit_code(2)
        .json();
    for (pointer, expected) in [
        ("/findings/0/codemod", json!("legacy-index")),
        ("/findings/0/path", json!("a.tf")),
        ("/findings/0/line", json!(1)),
        ("/findings/0/fix/safety", json!("safe")),
        ("/findings/1/codemod", json!("unknown-suppression")),
        ("/findings/1/column", json!(1)),
        ("/findings/1/message", json!("`legacy-indx` is not a codemod, so this comment does not suppress it")),
        ("/findings/1/help", json!("did you mean `legacy-index`?")),
        ("/findings/1/fix", Value::Null),
        ("/errors/0/kind", json!("syntax")),
        ("/errors/0/path", json!("b/b.tf")),
        ("/errors/0/line", json!(2)),
    ] {
        assert_eq!(report.pointer(pointer), Some(&expected), "{pointer}");
    }
}

#[test]
fn sarif_has_help_for_each_rule_and_reports_errors() {
    let log = create_mixed_fixture()
        .run(&["check", "--select", "legacy-index", "--format", "sarif"])
        .assert_exit_code(2)
        .json();
    let rules: Vec<_> = iterate_array(&log, "/runs/0/tool/driver/rules").collect();
    assert!(rules.iter().all(|rule| rule["help"]["markdown"].as_str().is_some_and(|help| !help.is_empty())));
    assert!(
        rules.iter().map(|rule| &rule["id"]).eq(iterate_array(&log, "/runs/0/results").map(|result| &result["ruleId"]))
    );
    assert_eq!(rules.len(), 2);
    assert_eq!(log["runs"][0]["invocations"][0]["executionSuccessful"], false);
    assert_eq!(iterate_array(&log, "/runs/0/invocations/0/toolExecutionNotifications").count(), 1);
}

#[test]
fn json_is_valid_after_a_usage_error_and_in_a_dry_run() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    let refused = sandbox.run(&["check", "--format", "json", "--select", "nothing"]).assert_exit_code(2).json();
    assert_eq!(refused["errors"][0]["kind"], "usage");
    let document = sandbox
        .run(&["fix", "--diff", "--format", "json"])
        .assert_exit_code(1)
        .assert_stdout_contains("--- a/main.tf")
        .stderr;
    assert_eq!(serde_json::from_str::<Value>(&document).unwrap()["findings"], json!([]));
}

#[test]
#[cfg(unix)] // Windows has no such file names.
fn every_format_escapes_paths_and_messages() {
    let (path, message) = ("a,b: 5%\n\"é\".tf", "50%\r\n::error::\u{1b}[2J");
    let codemod = "codemod \"t\" {\n  message = \"50%\\r\\n::error::\\u001b[2J\"\n  expression { match = f(_) }\n}\n";
    let sandbox = Sandbox::new(&[(path, "a = [\"🌍\", f(1)] # \u{1b}[2J\n"), ("t.codemod.hcl", codemod)]);
    let run = |format| sandbox.run(&["check", "--codemods", ".", "--format", format]).assert_exit_code(1);

    assert_eq!(run("short").stdout, "a,b: 5%\\n\"é\".tf:1:11: t 50%\\r\\n::error::\\u{1b}[2J\n");
    assert_eq!(
        run("github").stdout,
        "::warning file=a%2Cb%3A 5%25%0A\"é\".tf,line=1,col=11,endLine=1,endColumn=15,title=hclmend (t)\
         ::a,b: 5%25%0A\"é\".tf:1:11: t 50%25%0D%0A::error::\\u{1b}[2J\n"
    );
    let human = run("human").stdout;
    assert!(!human.contains(['\u{1b}', '\r']) && !human.contains("\n::"), "{human}");

    let finding = &run("json").json()["findings"][0];
    assert_eq!([&finding["path"], &finding["message"]], [path, message]);
    let result = &run("sarif").json()["runs"][0]["results"][0];
    let location = &result["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%2Cb%3A%205%25%0A%22%C3%A9%22.tf");
    assert_eq!(location["region"]["startColumn"], 11);
    assert_eq!(result["message"]["text"], message);
}

#[test]
fn short_format_marks_findings_that_are_fixable_with_the_same_flags() {
    let text = "a = lookup(m, 1)\nb = lookup(m, /* why */ 2)\n# hclmend:ignore no-such-id\n";
    let sandbox = Sandbox::new(&[("main.tf", text)]);
    for (flag, expected) in [("--quiet", [true, false, false]), ("--unsafe-fixes", [true, true, false])] {
        let stdout = sandbox.run(&["check", "--select", "lookup-to-index", "--format", "short", flag]).stdout;
        assert_eq!(Vec::from_iter(stdout.lines().map(|line| line.split(' ').nth(2) == Some("[*]"))), expected);
    }
}

#[test]
fn annotation_and_sarif_paths_are_relative_to_the_repository_root() {
    let sandbox = Sandbox::new(&[("infra/a/main.tf", BROKEN), ("infra/b/main.tf", &format!("{BROKEN}]"))]);
    let outside = tempfile::tempdir().unwrap();
    let absolute_path = sandbox.path("infra").to_string_lossy().into_owned();
    for (directory, path) in
        [(sandbox.path("infra"), "."), (sandbox.path("infra/b"), ".."), (outside.path().into(), &absolute_path)]
    {
        let run = |format| Run::of(sandbox.command(&["check", "--format", format, path]).current_dir(&directory), "");
        run("github")
            .assert_stdout_contains("::warning file=infra/a/main.tf,line=4,")
            .assert_stdout_contains("::infra/a/main.tf:4:15: self-reference ")
            .assert_stdout_contains("::error file=infra/b/main.tf,line=7,");
        let log = run("sarif").json();
        for pointer in ["locations/0/physicalLocation", "fixes/0/artifactChanges/0"] {
            let uri = log.pointer(&format!("/runs/0/results/0/{pointer}/artifactLocation/uri"));
            assert_eq!(uri, Some(&json!("infra/a/main.tf")));
        }
    }
}

#[test]
fn documents_escape_controls_and_sarif_messages_escape_braces() {
    let message = "{0} \u{9b}2J \u{202e} \u{200f} \u{7f} é";
    let codemod = format!("codemod \"t\" {{\n  message = \"{message}\"\n  expression {{ match = f(_) }}\n}}\n");
    let sandbox = Sandbox::new(&[("main.tf", "a = f(1)\n"), ("t.codemod.hcl", &codemod)]);
    for (format, pointer, expected) in [
        ("json", "/findings/0/message", message.to_owned()),
        ("sarif", "/runs/0/results/0/message/text", message.replace("{0}", "{{0}}")),
    ] {
        let run = sandbox.run(&["check", "--codemods", ".", "--format", format]);
        assert!(!run.stdout.contains(['\u{9b}', '\u{202e}', '\u{200f}', '\u{7f}']), "{}", run.stdout);
        assert_eq!(run.json().pointer(pointer), Some(&json!(expected)));
    }
}

#[test]
fn refactoring_reports_its_changes_or_its_error_as_json() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    let arguments = ["rename", "--format", "json", "aws_instance.a", "b"];
    let expected = json!([{ "path": "main.tf", "action": "modify" }]);
    let dry_run =
        sandbox.run(&[&arguments[..], &["--dry-run"]].concat()).assert_exit_code(1).assert_stdout_contains("+++");
    assert_eq!(serde_json::from_str::<Value>(&dry_run.stderr).unwrap()["changes"], expected);
    assert_eq!(sandbox.run(&arguments).assert_exit_code(0).json()["changes"], expected);
    let refusal = sandbox.run(&arguments).assert_exit_code(2).json();
    assert_eq!((&refusal["errors"][0]["kind"], &refusal["changes"]), (&json!("refused"), &json!([])));
}

#[test]
fn syntax_errors_use_terraform_terms() {
    for (text, expected) in [
        ("a = 1\nb {\n  a = 2\n}\nc = { a = 3 }\na = 4\n", "`a` is set twice; it was first set on line 1"),
        ("a = 1\nb {\n  x = 1\n  a = 2\n  a = 3\n}\n", "`a` is set twice; it was first set on line 4"),
        ("b {\n  c {\n}\n", "the `{` on line 1 is not closed"),
        ("a = <<EOT\ntext\n", "line 1"),
        ("a = \n", "expected an expression, found the end of the line"),
        ("a = \u{201c}x\u{201d}\n", "found the character U+201C"),
        ("a = f(1 2)\n", "expected `)`, found a number"),
        ("=======\n", "merge conflict"),
    ] {
        let sandbox = Sandbox::new(&[("main.tf", text)]);
        sandbox.run(&["check", "--no-prefilter"]).assert_error("syntax", "main.tf").assert_stderr_contains(expected);
    }
}
