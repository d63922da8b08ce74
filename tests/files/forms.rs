//! Line endings, encodings and file kinds, and the kinds of input that have broken other rewriters.

use crate::sandbox::Sandbox;
use crate::{BROKEN, fixed_source};

#[track_caller]
fn run_fix(text: &str, flags: &[&str]) -> String {
    let sandbox = Sandbox::new(&[("main.tf", text)]);
    let run = sandbox.run(&[&["fix"], flags].concat());
    assert!(matches!(run.status, Some(0 | 1)), "{}", run.stderr);
    sandbox.read("main.tf")
}

#[test]
fn only_the_fix_changes_in_any_form_of_file() {
    for text in [
        format!("\u{feff}{BROKEN}"),
        BROKEN.replace('\n', "\r\n"),
        BROKEN.replacen('\n', "\r\n", 3),
        BROKEN.replace("  ", "\t"),
        BROKEN.replace('\n', "  \n"),
        BROKEN.trim_end().to_owned(),
        format!("{BROKEN}locals {{ tail = var.tail }}"),
        format!("{BROKEN}# the end"),
        format!("# größe 日本 🎉\n{BROKEN}locals {{ größe = \"ü\" }}\n"),
        BROKEN.replace("\"aws_instance\" \"web\"", "aws_instance web"),
        BROKEN.replace("{\n    command", "{ command").replace("id\n  }", "id }"),
        BROKEN.replace("count = 2", "count = 1 + var.spare// one more"),
    ] {
        assert_ne!(text, fixed_source(&text));
        assert_eq!(run_fix(&text, &[]), fixed_source(&text));
    }
}

#[test]
fn an_object_key_stays_an_expression() {
    let keys = "{ (aws_instance.web[count.index].id) = 1, \"${aws_instance.web[count.index].arn}\" = 2 }";
    let text = BROKEN.replace("aws_instance.web[count.index].id", keys);
    assert_eq!(run_fix(&text, &[]), fixed_source(&text));
    assert!(run_fix(&text, &["--select", "all"]).contains("{ (self.id) = 1, (self.arn) = 2 }"));
}

#[test]
fn an_interpolation_over_several_lines_gets_parentheses() {
    let text = "locals {\n  size = \"${var.big\n    ? 8\n  : 1}\"\n}\n";
    assert_eq!(run_fix(text, &["--select", "all"]), "locals {\n  size = (\n    var.big\n    ? 8\n    : 1\n  )\n}\n");
}

#[test]
fn fix_that_would_drop_a_comment_is_unsafe() {
    let lookup = "element(\n      aws_instance.web.*.id, # all\n      count.index\n    )";
    let text = BROKEN.replace("aws_instance.web[count.index].id", lookup);
    let sandbox = Sandbox::new(&[("main.tf", &text)]);
    sandbox.run(&["fix"]).assert_exit_code(1).assert_stdout_contains("--unsafe-fixes");
    assert_eq!(sandbox.read("main.tf"), text);
}

#[test]
fn a_comment_moves_with_its_entry_and_the_comma_stays_before_it() {
    let list = |first: &str, second: &str| {
        format!(
            "resource \"intersight_server_profile\" \"p\" {{\n  policy_bucket = [\n    \
             {{ moid = var.{first}, object_type = \"{first}.Policy\" }}, # {first}\n    \
             {{ moid = var.{second}, object_type = \"{second}.Policy\" }}  # {second}\n  ]\n}}\n"
        )
    };
    assert_eq!(run_fix(&list("ntp", "kvm"), &[]), list("kvm", "ntp"));
}

#[test]
fn added_lines_take_the_files_ending_and_indentation() {
    let text = "resource \"vra_deployment\" \"d\" {\r\n\tcatalog_item_version = 2 # pinned\r\n}";
    let guard = "\r\n\r\n\tlifecycle {\r\n\t\tignore_changes = [catalog_item_version]\r\n\t}\r\n}";
    assert_eq!(run_fix(text, &["--unsafe-fixes"]), text.replace("\r\n}", guard));
}

#[test]
fn downloaded_modules_are_skipped() {
    let copies = [".terraform/modules/vpc/main.tf", "live/.terragrunt-cache/x/main.tf"];
    let sandbox = Sandbox::new(&copies.map(|name| (name, BROKEN)));
    sandbox.run(&["fix", "--no-ignore"]).assert_exit_code(0);
    assert_eq!(copies.map(|name| sandbox.read(name)), [BROKEN; 2]);
}

#[test]
fn paths_may_contain_spaces_and_non_ascii_characters() {
    let name = "my modules/größe 1.tf";
    let sandbox = Sandbox::new(&[(name, BROKEN)]);
    sandbox.run(&["fix", name]).assert_exit_code(0);
    assert_eq!(sandbox.read(name), fixed_source(BROKEN));
}

#[test]
fn a_tofu_file_and_the_file_it_shadows_are_both_fixed() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN), ("main.tofu", BROKEN), ("job.hcl", BROKEN)]);
    sandbox.run(&["fix"]).assert_exit_code(0);
    assert_eq!(["main.tf", "main.tofu"].map(|name| sandbox.read(name)), [fixed_source(BROKEN), fixed_source(BROKEN)]);
    assert_eq!(sandbox.read("job.hcl"), BROKEN);
}

#[test]
fn fix_that_would_break_an_override_or_json_file_is_not_applied() {
    for sibling in [
        ("main_override.tf", "resource \"null_resource\" \"step\" {\n  count = 2\n}\n"),
        ("more.tf.json", r#"{"output": {"id": {"value": "${null_resource.step.id}"}}}"#),
    ] {
        let sandbox = Sandbox::new(&[crate::SPANNING[1], sibling]);
        let before = sandbox.files();
        sandbox.run(crate::FIX_SPANNING).assert_exit_code(1).assert_stdout_contains("no fix");
        assert_eq!(sandbox.files(), before);
    }
}

#[test]
fn invalid_file_is_reported_and_other_modules_are_fixed() {
    let utf16: Vec<u8> = "\u{feff}a = 1\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, kind, location) in [
        ([BROKEN.as_bytes(), b"# caf\xe9\n"].concat(), "encoding", "main.tf:7:6"),
        (utf16, "encoding", "main.tf:1:1"),
        ([BROKEN, "<<<<<<< HEAD\n"].concat().into_bytes(), "syntax", "main.tf:7:1"),
    ] {
        let sandbox = Sandbox::new(&[("bad/main.tf", ""), ("good/main.tf", BROKEN)]);
        std::fs::write(sandbox.path("bad/main.tf"), &bytes).unwrap();
        sandbox.run(&["fix", "--format", "short"]).assert_error(kind, location);
        assert_eq!(std::fs::read(sandbox.path("bad/main.tf")).unwrap(), bytes);
        assert_eq!(sandbox.read("good/main.tf"), fixed_source(BROKEN));
    }
}

#[test]
fn the_output_is_the_same_for_any_number_of_jobs() {
    let outcome = |jobs: &str| {
        let sandbox = Sandbox::copy_of("testdata/example");
        for number in 0..40 {
            let tail = if number % 7 == 0 { "}" } else { "" };
            sandbox.write(&format!("m{}/m{number}/main.tf", number % 3), &format!("{BROKEN}{tail}"));
        }
        let runs = [&["check"][..], &["check", "--format", "json"], &["fix", "--dry-run"], &["fix"]]
            .map(|args| sandbox.run(&[args, &["--jobs", jobs]].concat()).assert_exit_code(2));
        (runs.map(|run| (run.stdout, run.stderr)), sandbox.files())
    };
    let serial = outcome("1");
    assert_eq!(serial, outcome("2"));
    assert_eq!(serial, outcome("16"));
}
