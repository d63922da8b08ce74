//! What a finished program printed.

use serde_json::Value;
use std::fmt;
use std::process::Command;

#[must_use = "check how it ended"]
pub(crate) struct Output {
    command: String,
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Output {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("could not start {command:?}: {error}"));
        let words = std::iter::once(command.get_program()).chain(command.get_args());
        Self {
            command: words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "),
            status: output.status.code(),
            stdout: String::from_utf8_lossy_owned(output.stdout),
            stderr: String::from_utf8_lossy_owned(output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn assert_exit_code(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{self}");
        self
    }

    #[track_caller]
    pub(crate) fn succeeds(&self) -> &Self {
        self.assert_exit_code(0)
    }

    /// Asserts that it failed, and that its errors mention `text`.
    #[track_caller]
    pub(crate) fn fails_with(&self, text: &str) -> &Self {
        assert!(self.status != Some(0) && self.stderr.contains(text), "expected a failure with `{text}`: {self}");
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self}"))
    }
}

impl fmt::Display for Output {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "`{}` ended with {:?}\n{}\n{}", self.command, self.status, self.stderr, self.stdout)
    }
}
