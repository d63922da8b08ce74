//! The tests that run a module.

use super::index::create_word_filter;
use super::{Module, is_local_source};
use crate::syntax::Node;
use crate::vfs::resolve_directory;
use std::path::{Path, PathBuf};

/// A test file or a mock file, as far as it concerns one module.
pub(crate) struct Test<'m> {
    pub(crate) root: Node<'m>,
    /// The directory that `terraform test` runs in.
    pub(crate) working_directory: &'m Path,
    /// The `run` blocks that apply the module.
    pub(crate) runs: Vec<Node<'m>>,
}

impl<'m> Test<'m> {
    /// Returns the top-level blocks in which an address refers to the module.
    pub(crate) fn module_scopes(self) -> impl Iterator<Item = Node<'m>> {
        self.root.structures().filter(|block| !block.is_block("run")).chain(self.runs)
    }

    /// Returns the directory of the module that `run` applies; `None` if its source is not local.
    pub(crate) fn resolve_run(&self, run: Node<'_>) -> Option<PathBuf> {
        let Some(source) = run.blocks("module").find_map(|module| module.get("source")) else {
            return Some(self.working_directory.to_owned());
        };
        let source = source.string().filter(|source| is_local_source(source))?;
        Some(resolve_directory(&self.working_directory.join(source.replace('\\', "/"))))
    }
}

impl<'m> Module<'m> {
    /// Returns the tests of this module whose text contains all of `words`.
    pub(crate) fn find_tests<const N: usize>(&self, words: [&str; N]) -> Vec<Test<'m>> {
        let may_match = create_word_filter(words);
        let mut tests = Vec::new();
        for (id, working_directory) in self.snapshot.find_test_candidates(self.path) {
            let file = self.snapshot.file(id).filter(|file| may_match(file));
            let Some(root) = file.and_then(|file| self.snapshot.parse(file)) else { continue };
            let mut test = Test { root, working_directory, runs: Vec::new() };
            test.runs = root.blocks("run").filter(|run| test.resolve_run(*run).as_deref() == Some(self.path)).collect();
            if !test.runs.is_empty() || (working_directory == self.path && root.blocks("run").next().is_none()) {
                tests.push(test);
            }
        }
        tests
    }
}
