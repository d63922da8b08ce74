//! `fix --interactive`, modeled on `git add -p`.

use super::console::{Console, Stream};
use crate::driver::Observer;
use crate::engine::Proposal;
use crate::output::{diff, render_diagnostic};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

const HELP: &str = "\
y - apply this fix
n - skip this fix
a - apply this fix, and every later one of this codemod
q - skip the rest; the fixes accepted so far are written
";

pub(crate) struct Prompt {
    stream: Stream,
    answers: Mutex<Answers>,
}

#[derive(Default)]
struct Answers {
    accepted_codemods: HashSet<Arc<str>>,
    /// By canonical path and edits, so that a file with several symlinks prompts once.
    by_fix: HashMap<(PathBuf, Vec<String>), bool>,
    has_quit: bool,
}

impl Prompt {
    pub(crate) fn new(console: &Console) -> Self {
        Self { stream: console.stderr, answers: Mutex::default() }
    }

    fn prompt_for_fix(&self, proposal: &Proposal<'_>, answers: &mut Answers) -> bool {
        if answers.accepted_codemods.contains(&proposal.finding.codemod) || answers.has_quit {
            return !answers.has_quit;
        }
        let diagnostic = &crate::engine::create_diagnostics(proposal.snapshot, [proposal.finding], false)[0];
        let mut diffs = Vec::new();
        diff::write(&proposal.preview(), self.stream.diff_style(), &mut diffs).expect("writing to memory succeeds");
        let diffs = String::from_utf8_lossy(&diffs);
        let mut context = format!("\n{}{diffs}", render_diagnostic(diagnostic, self.stream.color, false));
        loop {
            match self.read_answer(&context).as_str() {
                "y" | "yes" => return true,
                "n" | "no" => return false,
                "a" | "all" => return answers.accepted_codemods.insert(proposal.finding.codemod.clone()),
                "q" | "quit" => {
                    answers.has_quit = true;
                    return false;
                }
                _ => context = HELP.into(),
            }
        }
    }

    /// Prints `context` and the prompt. Returns `q` if stderr is closed or stdin has ended.
    fn read_answer(&self, context: &str) -> String {
        let mut line = String::new();
        let is_answered = self.stream.print(&format!("{context}Apply this fix [y,n,a,q,?]? ")).is_ok()
            && std::io::stdin().read_line(&mut line).is_ok_and(|length| length > 0);
        if is_answered { line.trim().to_lowercase() } else { "q".into() }
    }
}

impl Observer for Prompt {
    fn is_interactive(&self) -> bool {
        true
    }

    fn accept(&self, proposal: &Proposal<'_>) -> bool {
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let path = proposal.finding.file.path();
        let changes = proposal.fix.change.edits().iter().map(|edit| format!("{:?}{}", edit.span, edit.text));
        let key = (path.canonicalize().unwrap_or_else(|_| path.to_owned()), changes.collect());
        let answer = answers.by_fix.get(&key).copied().unwrap_or_else(|| self.prompt_for_fix(proposal, &mut answers));
        answers.by_fix.insert(key, answer);
        answer
    }
}
