//! End-to-end tests of file discovery, reading and writing. They pass with or without root privileges.

#[cfg(unix)]
mod concurrency;
#[cfg(unix)]
mod faults;
mod forms;
mod ignored_files;
mod limits;
#[cfg(unix)]
mod metadata;
mod patch;
#[expect(dead_code, reason = "shared with tests/cli, which uses the rest")]
#[path = "../cli/sandbox.rs"]
mod sandbox;
#[cfg(unix)]
mod symlinks;
mod walk;

/// A resource with a safe fix, and the result.
const BROKEN: &str = r#"resource "aws_instance" "web" {
  count = 2
  provisioner "local-exec" {
    command = aws_instance.web[count.index].id
  }
}
"#;

fn fixed_source(text: &str) -> String {
    text.replace("aws_instance.web[count.index]", "self")
}

/// A module in which one fix changes three files.
const SPANNING: [(&str, &str); 3] = [
    ("a.tf", "output \"a\" {\n  value = null_resource.step.id\n}\n"),
    ("main.tf", "terraform {\n  required_version = \">= 1.9\"\n}\n\nresource \"null_resource\" \"step\" {}\n"),
    ("z.tf", "output \"z\" {\n  value = null_resource.step.id\n}\n"),
];
const FIX_SPANNING: &[&str] = &["fix", "--select", "null-resource,self-reference", "--unsafe-fixes"];

/// Runs the binary under the shell's `ulimit` with this option.
#[cfg(unix)]
fn run_with_ulimit(sandbox: &sandbox::Sandbox, limit: &str, args: &[&str]) -> sandbox::Run {
    let mut shell = sandbox.create_command("sh");
    shell.args(["-c", &format!("ulimit {limit} && exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_hclmend")]);
    sandbox::Run::of(shell.args(args), "")
}
