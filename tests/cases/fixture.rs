//! A temporary repository that holds a case's files.

use crate::case::Tree;
use std::fs;
use std::process::{Command, Output};

pub(crate) struct Fixture {
    repository: tempfile::TempDir,
    state_directory: tempfile::TempDir,
}

impl Fixture {
    pub(crate) fn create(tree: &Tree) -> Self {
        let repository = tempfile::tempdir().unwrap();
        fs::create_dir(repository.path().join(".git")).unwrap();
        for (path, text) in tree {
            fs::create_dir_all(repository.path().join(path).parent().unwrap()).unwrap();
            fs::write(repository.path().join(path), text).unwrap();
        }
        Self { repository, state_directory: tempfile::tempdir().unwrap() }
    }

    /// Returns every file outside `.git`, so that a created or deleted file is a difference.
    pub(crate) fn read_tree(&self) -> Tree {
        let root = self.repository.path();
        let entries = walkdir::WalkDir::new(root).into_iter().filter_entry(|entry| entry.file_name() != ".git");
        let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()).map(|entry| {
            let path = entry.path().strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
            (path, fs::read_to_string(entry.path()).unwrap())
        });
        files.collect()
    }

    pub(crate) fn run<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hclmend"));
        command.args(arguments).env("NO_COLOR", "1").env("XDG_STATE_HOME", self.state_directory.path());
        command.current_dir(self.repository.path()).output().unwrap()
    }
}
