//! `--stdin-filename`, as editors use it.

use crate::sandbox::{BROKEN, Sandbox, fixed_source};

#[test]
fn fix_prints_the_result_and_writes_no_file() {
    let sandbox = Sandbox::new(&[("main.tf", "# saved earlier\n")]);
    let before = sandbox.files();
    for name in ["main.tf", "not/saved/yet.tf"] {
        assert_eq!(
            sandbox.pipe(&["fix", "--stdin-filename", name, "-"], BROKEN).assert_exit_code(0).stdout,
            fixed_source()
        );
        sandbox
            .pipe(&["fix", "--diff", "--stdin-filename", name, "-"], BROKEN)
            .assert_exit_code(1)
            .assert_stdout_contains("+    command = self");
        let check = ["check", "--format", "short", "--stdin-filename", name, "-"];
        sandbox
            .pipe(&check, BROKEN)
            .assert_exit_code(1)
            .assert_stdout_contains(&format!("{name}:4:15: self-reference"));
    }
    assert_eq!(sandbox.files(), before);
}

#[test]
fn input_is_printed_unchanged_when_it_cannot_be_fixed() {
    let sandbox = Sandbox::new(&[(".hclmend.hcl", "exclude = [\"vendor\"]\n"), ("bad/.hclmend.hcl", "what = 1\n")]);
    let unparsable = format!("{BROKEN}x = [");
    for (name, text, status) in [
        ("main.tf", "\u{feff}a = 1\r\nb = 2", 0),
        ("main.tf", "", 0),
        ("vendor/main.tf", BROKEN, 0),
        ("job.nomad.hcl", BROKEN, 0),
        ("main.tf", &unparsable, 2),
        ("bad/main.tf", BROKEN, 2),
    ] {
        assert_eq!(sandbox.pipe(&["fix", "--stdin-filename", name, "-"], text).assert_exit_code(status).stdout, text);
    }
}

#[test]
fn siblings_are_read_from_disk_and_findings_go_to_stderr() {
    let sandbox = Sandbox::new(&[("versions.tf", "terraform {\n  required_version = \"~> 0.11.0\"\n}\n")]);
    let args = ["fix", "--select", "lookup-to-index", "--stdin-filename", "main.tf", "-"];
    let run =
        sandbox.pipe(&args, "a = lookup(m, k)\n").assert_exit_code(1).assert_stderr_contains("`required_version`");
    assert_eq!(run.stdout, "a = lookup(m, k)\n");
}

#[test]
fn dash_and_stdin_filename_require_each_other() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    sandbox.run(&["fix", "-"]).assert_error("usage", "--stdin-filename");
    sandbox.run(&["fix", "--stdin-filename", "a.tf", "main.tf"]).assert_error("usage", "`-`");
    sandbox
        .run(&["fix", "--stdin-filename", "a.tf", "--interactive", "-"])
        .assert_exit_code(2)
        .assert_stderr_contains("--interactive");
}

#[test]
fn invalid_utf8_is_printed_unchanged() {
    let (sandbox, bytes) = (Sandbox::new(&[]), b"# caf\xe9\n");
    std::fs::write(sandbox.path("input"), bytes).unwrap();
    let mut command = sandbox.command(&["fix", "--stdin-filename", "main.tf", "-"]);
    let output = command.stdin(std::fs::File::open(sandbox.path("input")).unwrap()).output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &bytes[..]));
}
