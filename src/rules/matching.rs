//! Selects the blocks of a scope, and tests patterns and conditions.

use super::members::is_dynamic;
use super::model::{CaptureConstraint, Matcher, NodePtr, Segment, Selector, Target};
use super::template::Folder;
use crate::diagnostics::NoFixReason;
use crate::semantic::Module;
use crate::syntax::pattern::{self, Capture, Captures, without_parens};
use crate::syntax::{Fragment, Kind, Node};

/// A block, or a file, that a scope selects.
#[derive(Clone)]
pub(super) struct Selection<'a> {
    pub(super) body: Node<'a>,
    /// Why a condition of the scope could not be decided.
    pub(super) undecided: Option<NoFixReason>,
}

/// Where a scope starts.
#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    /// The first selector applies to the children of this file or block.
    Inside(Node<'a>),
    /// The first selector applies to this top-level block.
    At(Node<'a>),
}

/// Returns the blocks that `scope` selects. With `is_outermost`, blocks inside a selected block are omitted.
pub(super) fn select_bodies<'a>(
    scope: &[Selector],
    start: Start<'a>,
    is_outermost: bool,
    module: &Module<'_>,
) -> Vec<Selection<'a>> {
    let (Start::Inside(body) | Start::At(body)) = start;
    let mut selections = vec![Selection { body, undecided: None }];
    for (index, selector) in scope.iter().enumerate() {
        let is_at_block = index == 0 && matches!(start, Start::At(_));
        let mut next = Vec::new();
        for Selection { body, mut undecided } in selections {
            let candidates = || if is_at_block { vec![body] } else { Vec::from_iter(body.structures()) }.into_iter();
            let bodies = match selector {
                Selector::Declaration { block_type, label } => {
                    candidates().filter(|block| block.is_block(block_type) && label.matches(block.label(0))).collect()
                }
                Selector::ModuleSource(pattern) => {
                    let get_source = |call: Node<'a>| call.get("source").filter(|_| call.is_block("module"))?.string();
                    candidates()
                        .filter(|call| get_source(*call).is_some_and(|source| pattern.matches(&source)))
                        .collect()
                }
                Selector::Path(segments) => {
                    let path = if is_at_block { get_header(body) } else { Vec::new() };
                    find_by_path(body, path, segments, is_outermost && index + 1 == scope.len())
                }
                Selector::Condition(condition) => {
                    let verdict = test_condition(condition, &Folder::new(module, body).resolving_locals());
                    undecided = undecided.or(verdict.clone().err());
                    Vec::from_iter((verdict != Ok(false)).then_some(body))
                }
            };
            next.extend(bodies.into_iter().map(|body| Selection { body, undecided: undecided.clone() }));
        }
        selections = next;
    }
    selections
}

/// Returns the value of `condition`, or why it has none.
pub(super) fn test_condition(condition: &NodePtr, folder: &Folder<'_, '_>) -> Result<bool, NoFixReason> {
    let value = folder.fold(condition.node())?;
    value.as_condition().ok_or_else(|| format!("the rule applies only if `{}`, which is not constant", value.code.text))
}

fn get_header(block: Node<'_>) -> Vec<&str> {
    std::iter::once(block.name()).chain(block.labels().map(Node::name)).collect()
}

/// Returns the blocks at or below `start` whose path, after `start_path`, matches `segments`.
fn find_by_path<'a>(
    start: Node<'a>,
    start_path: Vec<&'a str>,
    segments: &[Segment],
    is_outermost: bool,
) -> Vec<Node<'a>> {
    let has_any_depth = segments.iter().any(|segment| matches!(segment, Segment::AnyDepth));
    let (mut found, mut pending) = (Vec::new(), vec![(start, start_path)]);
    while let Some((body, path)) = pending.pop() {
        if !is_dynamic(body) && matches_path(segments, &path) {
            found.push(body);
            if is_outermost || !has_any_depth {
                continue;
            }
        }
        for block in body.children().filter(|child| child.is(Kind::Block)) {
            let own = match block.name() {
                "content" if is_dynamic(body) => vec![body.label(0)],
                _ if is_dynamic(block) => Vec::new(),
                _ => get_header(block),
            };
            let path = [&path[..], &own].concat();
            let is_prefix = path.len() <= segments.len() && matches_path(&segments[..path.len()], &path);
            if has_any_depth || is_prefix {
                pending.push((block, path));
            }
        }
    }
    found.sort_by_key(|body| body.position());
    found
}

fn matches_path(segments: &[Segment], path: &[&str]) -> bool {
    match (segments.split_first(), path.split_first()) {
        (None, _) => path.is_empty(),
        (Some((Segment::AnyDepth, rest)), _) => (0..=path.len()).any(|skipped| matches_path(rest, &path[skipped..])),
        (Some((segment, rest)), Some((word, words))) => segment.matches(word) && matches_path(rest, words),
        (Some(_), None) => false,
    }
}

impl Segment {
    fn matches(&self, word: &str) -> bool {
        match self {
            Self::AnyDepth | Self::Any => true,
            Self::Word(_) | Self::Words(_) => self.words().iter().any(|own| own == word),
            Self::Glob(glob) => glob.is_match(word),
        }
    }

    /// The words that this segment matches; empty for a glob.
    pub(super) fn words(&self) -> &[String] {
        match self {
            Self::Word(word) => std::slice::from_ref(word),
            Self::Words(words) => words,
            _ => &[],
        }
    }
}

impl Matcher {
    pub(super) fn select_bodies<'a>(&self, start: Start<'a>, module: &Module<'_>) -> Vec<Selection<'a>> {
        select_bodies(&self.scope, start, matches!(self.target, Target::Expression), module)
    }

    /// Returns the captures of the pattern in `code`, or `None` if it does not match.
    pub(super) fn match_pattern<'s, 'a>(&'s self, code: Fragment<'a>) -> Option<Captures<'s, 'a>> {
        let Some(pattern) = &self.pattern else { return Some(Captures::default()) };
        pattern::captures(pattern.node(), code)
            .filter(|captures| self.constraints.iter().all(|constraint| constraint.is_satisfied(captures)))
    }
}

impl CaptureConstraint {
    fn is_satisfied(&self, captures: &Captures<'_, '_>) -> bool {
        let text = match captures.get(&self.capture) {
            Some(Capture::One(code)) if code.node.is(Kind::GetAttr) => code.node.name(),
            Some(Capture::One(code)) => without_parens(*code).text(),
            Some(Capture::Run { list, elements }) => elements
                .first()
                .zip(elements.last())
                .map_or_default(|(first, last)| &list.file.text()[first.start()..last.end()]),
            None => return true,
        };
        self.regex.is_match(text) == self.must_match
    }
}
