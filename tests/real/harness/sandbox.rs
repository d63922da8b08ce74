//! A root module in a temporary folder, with hclmend and one engine to run on it.

use super::output::Output;
use super::plan::Plan;
use super::tools::{self, Engine};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub(crate) struct Sandbox {
    engine: Engine,
    /// Holds the root module, and beside it whatever hclmend should not walk.
    home: TempDir,
}

impl Sandbox {
    pub(crate) fn new(engine: Engine) -> Self {
        let sandbox = Self { engine, home: TempDir::new().unwrap() };
        // Marks the repository's root, where hclmend stops looking for a config and for callers.
        fs::create_dir_all(sandbox.path(".git")).unwrap();
        sandbox
    }

    /// The absolute path of something in the root module's folder.
    pub(crate) fn path(&self, relative: &str) -> PathBuf {
        self.home.path().join("root").join(relative)
    }

    pub(crate) fn write(&self, relative: &str, text: impl AsRef<str>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.as_ref()).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    pub(crate) fn create_hclmend_command(&self) -> std::process::Command {
        let mut command = tools::isolated(Path::new(env!("CARGO_BIN_EXE_hclmend")));
        command.current_dir(self.path("")).env("XDG_STATE_HOME", self.home.path().join("state"));
        command
    }

    pub(crate) fn hclmend(&self, arguments: &[&str]) -> Output {
        Output::of(self.create_hclmend_command().args(arguments))
    }

    /// Runs the engine with any arguments. `TF_DATA_DIR` is absolute, and so is `path.module` in a module that is
    /// installed there.
    pub(crate) fn run(&self, arguments: &[&str]) -> Output {
        let mut command = self.engine.command();
        command.args(arguments).current_dir(self.path(""));
        command.env("HOME", self.home.path()).env("TF_DATA_DIR", self.home.path().join("data"));
        command.envs([("CHECKPOINT_DISABLE", "1"), ("TF_CLI_CONFIG_FILE", "/dev/null"), ("TF_IN_AUTOMATION", "1")]);
        Output::of(command.envs([("TF_INPUT", "0"), ("TF_CLI_ARGS", "-no-color")]))
    }

    /// Needed only with modules or providers. The providers are `kubectl` and `null`.
    #[track_caller]
    pub(crate) fn init(&self) -> &Self {
        self.run(&["init", &format!("-plugin-dir={}", self.engine.find_plugin_directory().display())]).succeeds();
        self
    }

    /// Selects the providers in `plugin_directory`, which is relative to the tools, whatever the lock file names.
    #[track_caller]
    pub(crate) fn init_with_plugins(&self, plugin_directory: &str) -> &Self {
        let argument = format!("-plugin-dir={}", tools::find_installed(plugin_directory).display());
        self.run(&["init", "-upgrade", &argument]).succeeds();
        self
    }

    #[track_caller]
    pub(crate) fn plan(&self) -> Plan {
        let saved = self.home.path().join("plan").display().to_string();
        self.run(&["plan", "-out", &saved]).succeeds();
        Plan(self.run(&["show", "-json", &saved]).succeeds().json())
    }

    #[track_caller]
    pub(crate) fn apply(&self) -> &Self {
        self.run(&["apply", "-auto-approve"]).succeeds();
        self
    }

    /// After an apply, an object with the `value` and the `type` of each output.
    #[track_caller]
    pub(crate) fn outputs(&self) -> Value {
        self.run(&["output", "-json"]).succeeds().json()
    }
}
