//! Each command's output and exit status.

use crate::sandbox::{BROKEN, Run, Sandbox, fixed_source};

#[test]
fn check_is_read_only_and_fix_resolves_all_findings() {
    let sandbox = Sandbox::copy_of("testdata/example");
    let before = sandbox.files();
    sandbox
        .run(&["check"])
        .assert_exit_code(1)
        .assert_stdout_contains("self-reference")
        .assert_stderr_contains("`hclmend fix` fixes");
    sandbox
        .run(&["fix", "--dry-run"])
        .assert_exit_code(1)
        .assert_stdout_contains("--- a/main.tf")
        .assert_stderr_contains("Would fix");
    assert_eq!(sandbox.files(), before);
    sandbox.run(&["fix"]).assert_exit_code(0).assert_stderr_contains("0 remaining");
    assert_ne!(sandbox.read("main.tf"), before["main.tf"]);
    assert_eq!(
        sandbox.run(&["check", "--format", "json"]).assert_exit_code(0).json()["findings"],
        serde_json::json!([])
    );
}

#[test]
fn exit_non_zero_on_fix_fails_only_the_run_that_changes_a_file() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    sandbox.run(&["fix", "--exit-non-zero-on-fix"]).assert_exit_code(1);
    assert_eq!(sandbox.read("main.tf"), fixed_source());
    sandbox
        .run(&["fix", "--exit-non-zero-on-fix"])
        .assert_exit_code(0)
        .assert_stderr_contains("Nothing to do in 1 file.");
}

#[test]
fn unsafe_fix_requires_its_flag_and_the_summary_counts_each_kind() {
    let text = "a = lookup(m, \"a\")\nb = lookup(m, /* why */ \"b\")\n# hclmend:ignore lookup-to-indx\n";
    let sandbox = Sandbox::new(&[("main.tf", text)]);
    sandbox
        .run(&["fix", "--select", "lookup-to-index"])
        .assert_exit_code(1)
        .assert_stdout_contains("comment")
        .assert_stdout_contains("did you mean `lookup-to-index`?")
        .assert_stderr_contains("lookup-to-index      1 fixed, 1 fixable with --unsafe-fixes")
        .assert_stderr_contains("unknown-suppression  1 with no fix")
        .assert_stderr_contains("`hclmend fix --unsafe-fixes`");
    sandbox
        .run(&["fix", "--select", "lookup-to-index", "--ignore", "unknown-suppression", "--unsafe-fixes"])
        .assert_exit_code(0);
    assert!(sandbox.read("main.tf").starts_with("a = m[\"a\"]\nb = m[\"b\"]\n"));
}

#[test]
fn error_in_one_module_does_not_stop_the_others() {
    let sandbox = Sandbox::new(&[("bad/main.tf", &format!("{BROKEN}x = [\n")), ("good/main.tf", BROKEN)]);
    sandbox
        .run(&["fix", ".", "missing"])
        .assert_error("syntax", "bad/main.tf")
        .assert_error("read", "missing")
        .assert_stderr_contains("2 errors.");
    assert_eq!(sandbox.read("good/main.tf"), fixed_source());
}

#[test]
fn fix_that_edits_an_unselected_file_is_not_applied() {
    let sandbox = Sandbox::new(&[
        ("providers.tf", "provider \"aws\" {\n  version = \"~> 5.0\"\n}\n"),
        ("versions.tf", "terraform {\n  required_providers {\n    aws = { source = \"hashicorp/aws\" }\n  }\n}\n"),
    ]);
    let before = sandbox.files();
    sandbox
        .run(&["fix", "--select", "provider-version", "providers.tf"])
        .assert_exit_code(1)
        .assert_stdout_contains("versions.tf");
    assert_eq!(sandbox.files(), before);
    sandbox.run(&["fix", "--select", "provider-version", "providers.tf", "versions.tf"]).assert_exit_code(0);
    assert!(sandbox.read("versions.tf").contains("~> 5.0"));
}

#[test]
fn quiet_and_jobs_do_not_change_the_findings() {
    let sandbox = Sandbox::copy_of("testdata/example");
    let quiet = sandbox.run(&["check", "--quiet", "--jobs", "1"]).assert_exit_code(1);
    assert_eq!(quiet.stderr, "");
    assert_eq!(quiet.stdout, sandbox.run(&["check", "--jobs", "8"]).stdout);
}

#[test]
fn color_flag_overrides_the_environment() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    let is_colored = |args: &str, variables: &[&str]| {
        let mut command = sandbox.command(&args.split(' ').collect::<Vec<_>>());
        Run::of(command.envs(variables.iter().map(|name| (name, "1"))), "").assert_exit_code(1).stdout.contains('\x1b')
    };
    assert!(!is_colored("check", &[]));
    assert!(is_colored("check", &["CLICOLOR_FORCE"]));
    assert!(!is_colored("check", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!is_colored("check --color never", &["CLICOLOR_FORCE"]));
    assert!(!is_colored("fix --diff", &["CLICOLOR_FORCE"]), "a piped diff stays a patch");
    assert!(is_colored("fix --diff --color always", &["NO_COLOR"]));
}

#[test]
fn usage_error_suggests_a_name_and_writes_nothing() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    for (args, expected) in [
        (&["fixx"][..], "'fix'"),
        (&["fix", "--dryrun"], "'--dry-run'"),
        (&["fix", "--format", "sariff"], "'sarif'"),
        (&["fix", "--jobs", "0"], "--jobs"),
        (&["check", "--interactive"], "--interactive"),
    ] {
        sandbox.run(args).assert_exit_code(2).assert_stderr_contains(expected);
    }
    for (args, kind, expected) in [
        (&["fix", "--select", "self-refrence"][..], "usage", "`self-reference`"),
        (&["fix", "--extend-select", "modernise"], "usage", "`modernize`"),
        (&["fix", "--ignore", "al"], "usage", "`all`"),
        (&["fix", "--exclude", "[a"], "usage", "`[a`"),
        (&["fix", "--exclude", ""], "usage", "--exclude"),
        (&["fix", "--include", "!main.tf"], "usage", "`!main.tf`"),
        (&["fix", "--config", "absent.hcl"], "read", "absent.hcl"),
        (&["fix", "--codemods", "."], "invalid-config", "*.codemod.hcl"),
        (&["explain", "fileset-cont"], "usage", "`fileset-count`"),
    ] {
        sandbox.run(args).assert_error(kind, expected);
    }
    assert_eq!(sandbox.read("main.tf"), BROKEN);
}

#[test]
fn every_listed_codemod_has_a_page() {
    let sandbox = Sandbox::new(&[]);
    let list = sandbox.run(&["list"]).assert_exit_code(0).stdout;
    let rows: Vec<Vec<&str>> = list.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
    let directories = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/codemods")).unwrap();
    assert_eq!(rows.len(), directories.filter(|entry| entry.as_ref().unwrap().path().join("cases").is_dir()).count());
    for row in rows {
        assert!(matches!(row[1..3], ["repair", "on"] | ["modernize" | "cleanup", "off"]), "{row:?}");
        sandbox
            .run(&["explain", row[0]])
            .assert_exit_code(0)
            .assert_stdout_contains(&format!("# {}\n", row[0]))
            .assert_stdout_contains("## After");
    }
}

#[test]
fn help_completions_and_the_manual_cover_the_commands() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run(&["--version"]).assert_exit_code(0).assert_stdout_contains(env!("CARGO_PKG_VERSION"));
    sandbox
        .run(&["--help"])
        .assert_exit_code(0)
        .assert_stdout_contains("Examples:")
        .assert_stdout_contains("Exit status");
    let manual = sandbox.run(&["man"]).assert_exit_code(0).assert_stdout_contains(".TH hclmend 1").stdout;
    for command in ["check", "fix", "explain", "rewrite", "test", "completions"] {
        sandbox.run(&[command, "--help"]).assert_exit_code(0).assert_stdout_contains(&format!("  hclmend {command} "));
        assert!(manual.contains(&format!(".SH \"HCLMEND {}\"", command.to_uppercase())), "{command}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        sandbox
            .run(&["completions", shell])
            .assert_exit_code(0)
            .assert_stdout_contains("rewrite")
            .assert_stdout_contains("unsafe-fixes");
    }
}

#[test]
fn broken_pipe_is_not_an_error() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    for (args, status) in [(&["check", "-q"][..], 1), (&["completions", "bash"], 0), (&["man"], 0)] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = sandbox.command(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()), "{args:?}");
    }
}
