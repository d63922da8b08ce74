//! A dry run's diff, applied by another tool, gives what `fix` writes.

use crate::BROKEN;
use crate::sandbox::{Run, Sandbox};
use std::process::{Command, Stdio};

fn create_edge_case_repository() -> Sandbox {
    let ends_in_fix = "locals { first = var.ids.0 }";
    let sandbox = Sandbox::copy_of("testdata/example");
    for (name, text) in [
        ("crlf/main.tf", BROKEN.replace('\n', "\r\n")),
        ("mixed/main.tf", BROKEN.replacen('\n', "\r\n", 3)),
        ("bom/main.tf", format!("\u{feff}{ends_in_fix}\n")),
        ("unended/context.tf", BROKEN.trim_end().to_owned()),
        ("unended/changed.tf", ends_in_fix.to_owned()),
        ("lone cr/main.tf", BROKEN.replace("count = 2", "count = 2 /* a\rb \u{c} \u{2028} */")),
        ("two words/and more.tf", BROKEN.to_owned()),
        ("größe/日本.tf", BROKEN.to_owned()),
    ] {
        sandbox.write(name, &text);
    }
    sandbox
}

fn assert_patch_applies(program: &str, args: &[&str]) {
    let (written, patched) = (create_edge_case_repository(), create_edge_case_repository());
    let before = patched.files();
    let diff = patched.run(&["fix", "--select", "all", "--dry-run"]).assert_exit_code(1).stdout;
    assert_eq!(patched.files(), before);
    written.run(&["fix", "--select", "all"]);

    let mut tool = Command::new(program);
    // Git must not use a repository above the temporary directory, or convert line endings.
    tool.env("GIT_DIR", patched.path(".git")).env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", "/dev/null");
    Run::of(tool.args(args).current_dir(patched.path("")), &diff).assert_exit_code(0);
    assert_eq!(patched.files(), written.files());
    assert_eq!(before.iter().filter(|(name, text)| patched.read(name) != **text).count(), 11);
}

#[test]
fn git_applies_the_diff() {
    assert_patch_applies("git", &["apply"]);
}

#[cfg(unix)]
#[test]
fn patch_applies_the_diff() {
    assert_patch_applies("patch", &["-p1"]);
}

#[test]
fn broken_pipe_prints_no_error() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    for args in [&["check"][..], &["check", "--format", "json"], &["fix", "--dry-run"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(args).arg("--quiet").stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(1), ""));
    }
}
