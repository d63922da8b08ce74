//! A case is a txtar archive: a description, and then files that each start with `-- name --`.
//!
//! | Part | Holds |
//! |---|---|
//! | the description | what the case shows; a line `select: ID,ID` replaces the codemod's own id; for `run:`, see `commands.rs` |
//! | `findings` | what `check` reports |
//! | `safe/PATH` | the file after `fix`, where that changes it |
//! | `unsafe/PATH` | the file after `fix --unsafe-fixes`, where that is different again |
//! | `(deleted)` as the text of either | the fix deletes the file |
//! | anything else | the tree before |

use std::collections::BTreeMap;
use std::fmt;

pub(crate) type Tree = BTreeMap<String, String>;

const DELETED: &str = "(deleted)\n";

fn apply_changes(tree: &Tree, changes: Tree) -> Tree {
    let mut tree: Tree = tree.clone().into_iter().chain(changes).collect();
    tree.retain(|_, text| text != DELETED);
    tree
}

pub(crate) struct Case {
    description: String,
    pub(crate) before: Tree,
    pub(crate) findings: String,
    pub(crate) after_safe: Tree,
    pub(crate) after_unsafe: Tree,
}

impl Case {
    pub(crate) fn parse(archive: &str) -> Self {
        let mut parts = vec![(String::new(), String::new())];
        for line in archive.split_inclusive('\n') {
            match line.strip_circumfix("-- ", " --\n") {
                Some(name) => parts.push((name.to_owned(), String::new())),
                None => parts.last_mut().unwrap().1 += line,
            }
        }
        let mut before: Tree = parts.into_iter().collect();
        let (description, findings) = (before.remove("").unwrap(), before.remove("findings").unwrap_or_default());
        let [safe, risky] = ["safe/", "unsafe/"].map(|prefix| {
            let found: Tree = before
                .iter()
                .filter_map(|(name, text)| Some((name.strip_prefix(prefix)?.to_owned(), text.clone())))
                .collect();
            before.retain(|name, _| !name.starts_with(prefix));
            found
        });
        let after_safe = apply_changes(&before, safe);
        Self { description, findings, after_unsafe: apply_changes(&after_safe, risky), after_safe, before }
    }

    pub(crate) fn commands(&self) -> impl Iterator<Item = &str> {
        self.description.lines().filter_map(|line| line.strip_prefix("run: "))
    }

    pub(crate) fn select(&self) -> Option<String> {
        self.description.lines().find_map(|line| line.strip_prefix("select: ")).map(String::from)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = |prefix: &str, tree: &Tree, base: &Tree| {
            let changed = tree.iter().filter(|(path, text)| base.get(*path) != Some(text));
            let deleted = base.keys().filter(|path| !tree.contains_key(*path)).map(|path| (path, DELETED));
            let parts = changed.map(|(path, text)| (path, text.as_str())).chain(deleted);
            parts.map(|(path, text)| format!("-- {prefix}{path} --\n{text}")).collect::<String>()
        };
        let before = files("", &self.before, &Tree::new());
        let (safe, risky) =
            (files("safe/", &self.after_safe, &self.before), files("unsafe/", &self.after_unsafe, &self.after_safe));
        write!(out, "{}{before}-- findings --\n{}{safe}{risky}", self.description, self.findings)
    }
}
