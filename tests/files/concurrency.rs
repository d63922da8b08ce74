//! Other processes that run while hclmend does: an editor, another hclmend, a signal.

use crate::sandbox::{Run, Sandbox};
use crate::{BROKEN, fixed_source};
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const TIMEOUT: Duration = Duration::from_secs(120);

fn spawn(mut command: Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < TIMEOUT, "timed out");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Returns a `fix` process that has read its files and is blocked on its first prompt.
fn pause_fix_at_prompt(sandbox: &Sandbox, path: &str) -> Child {
    let mut child = spawn(sandbox.command(&["fix", "--interactive", path]));
    let (mut output, mut byte) = (Vec::new(), [0]);
    while !output.ends_with(b"?]? ") {
        child.stderr.as_mut().unwrap().read_exact(&mut byte).unwrap();
        output.extend(byte);
    }
    child
}

fn accept_all_fixes(mut child: Child) -> Run {
    child.stdin.take().unwrap().write_all(b"a\n").unwrap();
    Run::wait_for(child)
}

#[test]
fn file_modified_after_it_was_read_is_not_overwritten() {
    let sandbox = Sandbox::new(&[("first/main.tf", BROKEN), ("second/main.tf", BROKEN)]);
    let (fix, edited) = (pause_fix_at_prompt(&sandbox, "."), BROKEN.replace("count = 2", "count = 3"));
    sandbox.write("first/main.tf", &edited);
    accept_all_fixes(fix).assert_error("concurrent-modification", "first/main.tf");
    assert_eq!(Vec::from_iter(sandbox.files().into_values()), [edited, fixed_source(BROKEN)]);
}

#[cfg(target_os = "linux")]
#[test]
fn runs_on_overlapping_trees_are_serialized() {
    // `clone` is a repository of its own, so the lock on `.` and the lock on `clone` are nested.
    for (first_path, second_path) in [("clone", "clone"), (".", "clone"), ("clone", ".")] {
        let sandbox = Sandbox::new(&[("clone/.git/HEAD", ""), ("clone/main.tf", BROKEN)]);
        let first = pause_fix_at_prompt(&sandbox, first_path);
        let second = spawn(sandbox.command(match second_path {
            "." => &["rewrite", "self.id", "self.arn", "."],
            _ => &["rename", "--no-moved", "aws_instance.web", "app", "clone"],
        }));
        let is_waiter = |line: &str| line.contains("->") && line.contains(&format!(" {} ", second.id()));
        wait_until(|| std::fs::read_to_string("/proc/locks").unwrap().lines().any(is_waiter));
        accept_all_fixes(first).assert_exit_code(0);
        Run::wait_for(second).assert_exit_code(0);
        let (old, new) = if second_path == "." { ("self.id", "self.arn") } else { ("\"web\"", "\"app\"") };
        assert_eq!(sandbox.read("clone/main.tf"), fixed_source(BROKEN).replace(old, new));
    }
}

#[test]
fn runs_on_disjoint_trees_and_read_only_runs_do_not_wait() {
    let sandbox =
        Sandbox::new(&[("a/.git/HEAD", ""), ("a/main.tf", BROKEN), ("b/.git/HEAD", ""), ("b/main.tf", BROKEN)]);
    let paused = pause_fix_at_prompt(&sandbox, "a");
    sandbox.run(&["fix", "b"]).assert_exit_code(0);
    sandbox.run(&["fix", "--dry-run", "a"]).assert_exit_code(1);
    accept_all_fixes(paused).assert_exit_code(0);
}

#[test]
fn sigint_after_the_first_write_exits_with_130() {
    // The findings overflow the pipe's buffer, so the process cannot exit before the signal arrives.
    let findings = "# hclmend:ignore no-such-codemod\n".repeat(5_000);
    let sandbox = Sandbox::new(&[("a/main.tf", BROKEN), ("b/main.tf", &findings)]);
    let child = spawn(sandbox.command(&["fix", "--format", "short"]));
    wait_until(|| sandbox.read("a/main.tf") == fixed_source(BROKEN));
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    Run::wait_for(child).assert_exit_code(130);
    assert_eq!(Vec::from_iter(sandbox.files().into_values()), [fixed_source(BROKEN), findings]);
}
