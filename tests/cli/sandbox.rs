//! A temporary repository to run the binary in.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub(crate) struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// Contains an empty `.git` directory, so that no config or `.gitignore` above it applies.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        fs::create_dir(sandbox.path(".git")).unwrap();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    /// A real git repository, with `files` committed on the branch `main`.
    pub(crate) fn new_repository(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new(files);
        sandbox.run_git(&["init", "--initial-branch", "main"]);
        sandbox.commit_all();
        sandbox
    }

    /// A copy of one of this project's directories, such as `testdata/example`.
    pub(crate) fn copy_of(directory: &str) -> Self {
        let sandbox = Self::new(&[]);
        let files = read_files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(directory));
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The text of every file, by its path with forward slashes.
    pub(crate) fn files(&self) -> BTreeMap<String, String> {
        read_files_under(self.0.path())
    }

    /// Runs `program` in the sandbox, isolated from the user's color settings and git configuration.
    pub(crate) fn create_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("GIT_CONFIG_GLOBAL", self.path(".git/global")).env("XDG_CONFIG_HOME", self.path(".git/xdg"));
        for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            command.env_remove(variable);
        }
        command
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = self.create_command(env!("CARGO_BIN_EXE_hclmend"));
        command.args(args);
        command
    }

    /// Returns git's stdout.
    #[track_caller]
    pub(crate) fn run_git(&self, args: &[&str]) -> String {
        let mut command = self.create_command("git");
        command.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(args);
        Run::of(&mut command, "").assert_exit_code(0).stdout
    }

    pub(crate) fn commit_all(&self) {
        self.run_git(&["add", "--all"]);
        self.run_git(&["commit", "--allow-empty", "--message", "test"]);
    }

    /// Runs `check` with the space-separated `args`, and returns `field` of each finding, separated by spaces.
    #[track_caller]
    pub(crate) fn list_finding_fields(&self, field: &str, args: &str) -> String {
        let args: Vec<&str> = ["check", "--format", "json"].into_iter().chain(args.split_whitespace()).collect();
        let report = self.run(&args).json();
        assert_eq!(report["errors"], serde_json::json!([]));
        let values = report["findings"].as_array().unwrap().iter().map(|finding| &finding[field]);
        Vec::from_iter(values.map(|value| value.as_str().map_or_else(|| value.to_string(), String::from))).join(" ")
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        self.pipe(args, "")
    }

    pub(crate) fn pipe(&self, args: &[&str], stdin: &str) -> Run {
        Run::of(&mut self.command(args), stdin)
    }
}

fn read_files_under(root: &Path) -> BTreeMap<String, String> {
    let entries = walkdir::WalkDir::new(root).into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()).map(|entry| {
        let name = entry.path().strip_prefix(root).unwrap().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        (name, fs::read_to_string(entry.path()).unwrap())
    });
    files.collect()
}

/// A finished run. Its assertions chain: `sandbox.run(&["check"]).assert_exit_code(1).assert_stdout_contains("a")`.
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command, stdin: &str) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A run that fails early does not read its input.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        Self::wait_for(child)
    }

    pub(crate) fn wait_for(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn assert_exit_code(self, status: i32) -> Self {
        self.assert_that(|run| run.status == Some(status), &format!("exit status {status}"))
    }

    /// Asserts exit status 2 and an error of `kind`, and that stderr contains `location`.
    #[track_caller]
    pub(crate) fn assert_error(self, kind: &str, location: &str) -> Self {
        self.assert_exit_code(2).assert_stderr_contains(&format!("[{kind}]")).assert_stderr_contains(location)
    }

    /// Asserts that stdout contains `text`.
    #[track_caller]
    pub(crate) fn assert_stdout_contains(self, text: &str) -> Self {
        self.assert_that(|run| run.stdout.contains(text), &format!("{text:?} on stdout"))
    }

    /// Asserts that stderr contains `text`.
    #[track_caller]
    pub(crate) fn assert_stderr_contains(self, text: &str) -> Self {
        self.assert_that(|run| run.stderr.contains(text), &format!("{text:?} on stderr"))
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    fn assert_that(self, predicate: impl FnOnce(&Self) -> bool, description: &str) -> Self {
        let Self { status, stdout, stderr } = &self;
        assert!(predicate(&self), "expected {description}\nstatus: {status:?}\nstdout:\n{stdout}\nstderr:\n{stderr}");
        self
    }
}

/// Has one finding of the default selection, `self-reference` on line 4, with a safe fix.
pub(crate) const BROKEN: &str = r#"resource "aws_instance" "a" {
  count = 2
  provisioner "local-exec" {
    command = aws_instance.a[count.index].id
  }
}
"#;

/// [`BROKEN`] after that fix.
pub(crate) fn fixed_source() -> String {
    BROKEN.replace("aws_instance.a[count.index]", "self")
}
