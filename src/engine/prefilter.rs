//! Finds, in one pass over a file's bytes, the codemods that could match in it.

use crate::rules::Codemod;
use aho_corasick::{AhoCorasick, Input, MatchKind};
use memchr::memmem::Finder;

pub(crate) const SUPPRESSION_MARK: &str = "hclmend:";

/// The longest literal of each trigger is searched for with the others in one pass, if it is long
/// enough for the SIMD search. The rest are looked for only in the files that get that far.
pub(crate) struct Prefilter {
    searcher: AhoCorasick,
    /// For each literal of the searcher, those that it starts with, itself included.
    prefixes: Vec<Vec<usize>>,
    triggers: Vec<Trigger>,
}

const SHORTEST_SEARCHED: usize = 4;

struct Trigger {
    codemod: usize,
    searched: Option<usize>,
    others: Vec<Finder<'static>>,
}

#[derive(Clone, Default)]
pub(crate) struct Triggered {
    /// Positions in the plan, in order.
    pub(crate) codemods: Vec<usize>,
    pub(crate) has_suppressions: bool,
}

impl Prefilter {
    pub(crate) fn new<'c>(codemods: impl Iterator<Item = &'c Codemod>) -> Self {
        let mut literals = vec![SUPPRESSION_MARK];
        let mut triggers = Vec::new();
        for (codemod, all) in
            codemods.enumerate().flat_map(|(position, codemod)| codemod.triggers.iter().map(move |all| (position, all)))
        {
            let longest =
                all.iter().filter(|literal| literal.len() >= SHORTEST_SEARCHED).max_by_key(|literal| literal.len());
            let searched = longest.map(|longest| {
                literals.iter().position(|known| known == longest).unwrap_or_else(|| {
                    literals.push(longest);
                    literals.len() - 1
                })
            });
            let others =
                all.iter().filter(|literal| Some(*literal) != longest).map(|literal| Finder::new(literal).into_owned());
            triggers.push(Trigger { codemod, searched, others: others.collect() });
        }
        let prefixes = literals
            .iter()
            .map(|long| (0..literals.len()).filter(|&short| long.starts_with(literals[short])).collect())
            .collect();
        let searcher = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(&literals)
            .expect("a few literals fit in an automaton");
        Self { searcher, prefixes, triggers }
    }

    pub(crate) fn scan(&self, text: &str) -> Triggered {
        let mut present = vec![false; self.prefixes.len()];
        let mut from = 0;
        // Restarting just after each match's start finds overlapping literals, and keeps the SIMD search.
        while let Some(found) = self.searcher.find(Input::new(text).range(from..)) {
            self.prefixes[found.pattern().as_usize()].iter().for_each(|&literal| present[literal] = true);
            from = found.start() + 1;
        }
        let holds = |trigger: &&Trigger| {
            trigger.searched.is_none_or(|literal| present[literal])
                && trigger.others.iter().all(|other| other.find(text.as_bytes()).is_some())
        };
        let mut codemods: Vec<usize> = self.triggers.iter().filter(holds).map(|trigger| trigger.codemod).collect();
        codemods.dedup();
        Triggered { codemods, has_suppressions: present[0] }
    }
}
