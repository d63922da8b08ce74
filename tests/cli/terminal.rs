//! Output on a terminal: `fix --interactive`, colored diffs and progress.

use crate::sandbox::{BROKEN, Sandbox};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

const PROMPT: &str = "Apply this fix [y,n,a,q,?]? ";
const END_OF_INPUT: &str = "\x04";
/// Makes a test fail instead of hanging.
const TIMEOUT: Duration = Duration::from_secs(120);

struct Terminal {
    child: Child,
    input: File,
    output_bytes: Receiver<u8>,
}

impl Terminal {
    fn start(mut command: Command, stdin: Option<Stdio>) -> Self {
        let controller = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&controller).and_then(|()| unlockpt(&controller)).unwrap();
        let (name, flags) = (ptsname(&controller, []).unwrap(), OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC);
        let device = || Stdio::from(rustix::fs::open(&name, flags, Mode::empty()).unwrap());
        command.env("TERM", "xterm").stdin(stdin.unwrap_or_else(device)).stdout(device()).stderr(device());
        let child = command.spawn().unwrap();

        let input = File::from(controller);
        let (mut output, (sender, output_bytes)) = (input.try_clone().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut byte = [0];
            while output.read_exact(&mut byte).is_ok() && sender.send(byte[0]).is_ok() {}
        });
        Self { child, input, output_bytes }
    }

    /// Returns the output up to and including `text`.
    fn wait_for(&mut self, text: &str) -> String {
        let mut output = Vec::new();
        while !output.ends_with(text.as_bytes()) {
            let byte = self.output_bytes.recv_timeout(TIMEOUT);
            output.push(byte.unwrap_or_else(|_| panic!("no {text:?} in:\n{}", String::from_utf8_lossy(&output))));
        }
        String::from_utf8(output).unwrap()
    }

    /// Returns the output that precedes the prompt.
    fn answer_prompt(&mut self, keys: &str) -> String {
        let output = self.wait_for(PROMPT);
        self.input.write_all(keys.as_bytes()).unwrap();
        output
    }

    fn wait_for_exit_code(mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn start_interactive_fix(sandbox: &Sandbox) -> Terminal {
    Terminal::start(sandbox.command(&["fix", "--interactive", "--select", "modernize", "--color", "never"]), None)
}

#[test]
fn each_answer_decides_what_is_written() {
    let sandbox = Sandbox::new(&[
        ("a/main.tf", "yes = lookup(m, 1)\n\nno = lookup(m, 2)\n\nall = lookup(m, 3)\n"),
        ("b/main.tf", "unasked = lookup(m, 4)\n\nquit = l.0\n"),
        ("c/main.tf", "after = lookup(m, 5)\n"),
    ]);
    let mut terminal = start_interactive_fix(&sandbox);
    assert!(terminal.answer_prompt("?\n").contains("+yes = m[1]"));
    assert!(terminal.answer_prompt("y\n").contains("n - skip this fix"));
    assert!(terminal.answer_prompt("n\n").contains("+no = m[2]"));
    assert!(terminal.answer_prompt("a\n").contains("+all = m[3]"));
    assert!(terminal.answer_prompt("q\n").contains("+quit = l[0]"));
    assert!(!terminal.wait_for("Fixed 3 findings in 2 files; 3 remaining.").contains(PROMPT));
    assert_eq!(terminal.wait_for_exit_code(), Some(1));
    assert_eq!(sandbox.read("a/main.tf"), "yes = m[1]\n\nno = lookup(m, 2)\n\nall = m[3]\n");
    assert_eq!(sandbox.read("b/main.tf"), "unasked = m[4]\n\nquit = l.0\n");
    assert_eq!(sandbox.read("c/main.tf"), "after = lookup(m, 5)\n");
}

#[test]
fn a_skipped_fix_is_not_offered_again_when_code_inside_it_changes() {
    let sandbox = Sandbox::new(&[("main.tf", "a = lookup(l.0, k)\n")]);
    let mut terminal = start_interactive_fix(&sandbox);
    terminal.answer_prompt("n\n");
    terminal.answer_prompt("y\n");
    assert!(!terminal.wait_for("1 remaining.").contains(PROMPT));
    assert_eq!(sandbox.read("main.tf"), "a = lookup(l[0], k)\n");
}

#[test]
fn the_end_of_input_accepts_nothing() {
    let sandbox = Sandbox::new(&[("main.tf", "a = l.0\nb = l.1\n")]);
    let mut terminal = start_interactive_fix(&sandbox);
    terminal.answer_prompt(END_OF_INPUT);
    terminal.wait_for("Fixed 0 findings in 0 files; 2 remaining.");
    assert_eq!(terminal.wait_for_exit_code(), Some(1));
}

#[test]
fn a_diff_highlights_the_changed_words() {
    let sandbox = Sandbox::new(&[("main.tf", "the_name = a + b + c + old + d\n")]);
    let mut terminal = Terminal::start(sandbox.command(&["rewrite", "--diff", "old", "new"]), None);
    let output = terminal.wait_for("Would fix");
    assert!(output.contains("\x1b[7m\x1b[31mold\x1b[0m") && output.contains("\x1b[7m\x1b[32mnew\x1b[0m"), "{output:?}");
}

#[test]
fn progress_bar_appears_while_a_run_is_blocked() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    // The run waits for its config until the pipe is closed.
    let mut terminal = Terminal::start(sandbox.command(&["check", "--config", "/dev/stdin"]), Some(Stdio::piped()));
    terminal.wait_for(" modules");
    drop(terminal.child.stdin.take());
    let rest = terminal.wait_for("self-reference");
    assert!(rest.rsplit(" modules").next().unwrap().contains("\x1b[2K"), "the bar was not erased: {rest:?}");
    assert_eq!(terminal.wait_for_exit_code(), Some(1));
}
