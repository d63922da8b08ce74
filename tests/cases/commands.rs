//! Cases with `run: ARGUMENTS` lines, which run in order. `findings` holds the errors and notes on stderr,
//! and for `upgrade` also stdout.
//!
//! Single quotes enclose an argument that contains spaces.

use crate::assert_same_tree;
use crate::case::{Case, Tree};
use crate::fixture::Fixture;

fn split_arguments(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// Returns the transcript and the final tree.
pub(crate) fn run_commands(case: &Case, before: &Tree) -> (String, Tree) {
    let (fixture, mut transcript) = (Fixture::create(before), String::new());
    for line in case.commands() {
        let run = |flag| fixture.run(split_arguments(line).into_iter().chain([flag]));
        let initial_tree = fixture.read_tree();
        let preview = run("--dry-run");
        assert_same_tree(&initial_tree, &fixture.read_tree(), "a dry run");
        let output = run("--quiet");
        let is_refused = output.status.code() == Some(2);
        assert_eq!(preview.status.code(), Some(if is_refused { 2 } else { 1 }), "the dry run of {line}");
        assert_eq!(is_refused, initial_tree == fixture.read_tree(), "{line} writes unless it is refused");
        let stderr = String::from_utf8(output.stderr).unwrap().replace('\\', "/");
        let messages = stderr
            .lines()
            .map(|line| line.trim_start_matches([' ', '×']))
            .filter(|line| ["error", "help", "note", "warning"].iter().any(|prefix| line.starts_with(prefix)));
        transcript += &messages.fold(format!("$ {line}\n"), |all, message| all + message + "\n");
        if line.starts_with("upgrade") {
            transcript += &String::from_utf8(output.stdout).unwrap().replace('\\', "/");
            let upgraded_tree = fixture.read_tree();
            run("--quiet");
            assert_same_tree(&upgraded_tree, &fixture.read_tree(), "a second run");
        }
    }
    (transcript, fixture.read_tree())
}
