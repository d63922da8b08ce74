//! Applies one rule to one block.

mod attribute;
mod block;
mod change_type;
mod conversion;
mod expression;
mod imports;
mod insertion;
mod parent_id;
mod provider;
mod sort;
mod split;

pub(crate) use imports::STATE_FILE_NAME;
pub(super) use imports::StateBlocks;
pub(super) use split::SPLIT_CONTAINER;

use super::UpgradeOptions;
use super::matching::{Selection, Start, test_condition};
use super::members::{Member, find_blocks, get_content, get_name, get_path, has_member, remove_members};
use super::model::{Action, Destination, NodePtr, ReadRule, Rule, Target};
use super::scratch::Scratch;
use super::template::Folder;
use crate::diagnostics::NoFixReason;
use crate::semantic::{Module, ModuleInstance};
use crate::syntax::{Fragment, Kind, Node};
use crate::text::TextEdit;
use std::cell::OnceCell;
use std::sync::atomic::Ordering;

/// An empty list means that the code needs no change, so the rule does not match.
type Edits = Result<Vec<TextEdit>, NoFixReason>;

pub(super) struct Match<'a> {
    pub(super) location: Fragment<'a>,
    /// The block or file that the rule was applied to.
    pub(super) body: Node<'a>,
    /// `None` for a rule that only reports.
    pub(super) edits: Option<Edits>,
    pub(super) effects: Effects,
}

/// What a fix needs besides the edits in its top-level block.
#[derive(Default)]
pub(super) struct Effects {
    pub(super) risks: Vec<String>,
    pub(super) claims: Vec<Claim>,
    pub(super) reads: Vec<ReadRule>,
    /// Top-level blocks to write below the matched one, as detached text.
    pub(super) new_blocks: Vec<String>,
    pub(super) state_blocks: Vec<StateBlocks>,
    /// The match may be current code, so it counts only if the starting version is older.
    needs_older_version: bool,
}

/// A name that a fix adds. Fixes with the same claim cannot be applied in one iteration.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Claim {
    /// The position of the body relative to its top-level block; `None` for a declaration of the module.
    pub(super) body_offset: Option<usize>,
    pub(super) name: String,
    /// Any number of fixes may add a block of this name.
    pub(super) is_repeatable: bool,
}

impl Effects {
    fn claim(&mut self, body: Node<'_>, name: &str, is_repeatable: bool) {
        let body_offset = Some(body.position() - body.top_level().position());
        self.claims.push(Claim { body_offset, name: name.to_owned(), is_repeatable });
    }

    fn claim_members(&mut self, body: Node<'_>, members: &[Member]) {
        members.iter().for_each(|member| self.claim(body, &member.name, member.is_block));
    }

    fn claim_declaration(&mut self, address: String) {
        self.claims.push(Claim { body_offset: None, name: address, is_repeatable: false });
    }

    fn merge(&mut self, other: Self) {
        self.risks.extend(other.risks);
        self.claims.extend(other.claims);
        self.reads.extend(other.reads);
        self.new_blocks.extend(other.new_blocks);
        self.state_blocks.extend(other.state_blocks);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rewriter<'r, 'm> {
    pub(super) module: &'r Module<'m>,
    pub(super) options: &'r UpgradeOptions,
    pub(super) cache: &'r ModuleCache<'m>,
}

/// What many matches in one module need to know, computed once.
#[derive(Default)]
pub(super) struct ModuleCache<'m> {
    call_paths: OnceCell<Result<Vec<imports::CallPath<'m>>, NoFixReason>>,
    parents: parent_id::ParentIndex<'m>,
    provider_blocks: OnceCell<Vec<Node<'m>>>,
    instances: OnceCell<Vec<ModuleInstance<'m>>>,
}

impl<'m> ModuleCache<'m> {
    /// Returns the instances of `module` that have a state. They may be incomplete, and no gap is recorded for that.
    fn get_instances(&self, module: &Module<'m>) -> &[ModuleInstance<'m>] {
        self.instances.get_or_init(|| {
            let earlier_gap = module.snapshot.take_gap();
            let mut instances = module.instances();
            module.snapshot.take_gap();
            earlier_gap.into_iter().for_each(|gap| module.snapshot.record_gap(|| gap));
            instances.retain(|instance| !instance.is_test() && !instance.is_disabled());
            instances
        })
    }
}

impl<'r, 'm> Rewriter<'r, 'm> {
    /// Returns the matches of `rule` in the blocks that its scope selects from `start`.
    pub(super) fn find_matches<'a>(self, rule: &Rule, start: Start<'a>) -> Vec<Match<'a>> {
        let mut matches = Vec::new();
        for selection in rule.matcher.select_bodies(start, self.module) {
            matches.extend(self.match_body(rule, &selection));
        }
        matches.retain(|found| self.options.admit_match(rule, found.effects.needs_older_version, self.module.path));
        for found in &mut matches {
            rule.has_matched.store(true, Ordering::Relaxed);
            if !rule.settings.is_safe {
                found.effects.risks.push("the codemod is not marked safe".into());
            } else if rule.settings.unsafe_conditions.iter().any(|condition| {
                test_condition(condition, &Folder::new(self.module, found.body).resolving_locals()) != Ok(false)
            }) {
                found.effects.risks.push("the codemod's `unsafe_when` condition is true or not constant".into());
            }
        }
        matches
    }

    fn match_body<'a>(self, rule: &Rule, selection: &Selection<'a>) -> Vec<Match<'a>> {
        let body = selection.body;
        let mut undecided = selection.undecided.clone();
        let mut candidates = find_candidates(rule, body);
        candidates.retain(|&target| {
            let verdict = self.test_target(rule, body, target);
            undecided = undecided.take().or(verdict.clone().err());
            verdict != Ok(false)
        });
        let mut matches = Vec::new();
        let create_match = |location: Fragment<'a>, edits| Match { location, body, edits, effects: Effects::default() };
        match &rule.action {
            _ if candidates.is_empty() => {}
            _ if matches!(rule.matcher.target, Target::Expression) => {
                matches.extend(
                    rule.find_expressions(body).into_iter().map(|(location, edits)| create_match(location, edits)),
                );
            }
            Action::Report(_) | Action::Require => {
                matches.extend(candidates.iter().map(|&target| create_match(target.into(), None)));
                if matches!(rule.action, Action::Require) {
                    matches[0].effects.claim(body, rule.target_name(), false);
                }
            }
            Action::Sort(keys) => {
                matches.extend(
                    sort::sort_blocks(&candidates, keys).map(|(first, edits)| create_match(first.into(), Some(edits))),
                );
            }
            _ => {
                for targets in candidates.chunks(if rule.is_collective() { candidates.len() } else { 1 }) {
                    let mut effects = Effects::default();
                    let edits = self.rewrite_targets(rule, body, targets, &mut effects);
                    if !edits.as_ref().is_ok_and(Vec::is_empty) {
                        effects.reads.extend(rule.get_implied_reads(&get_path(body)));
                        matches.push(Match { location: targets[0].into(), body, edits: Some(edits), effects });
                    }
                }
            }
        }
        for found in matches.iter_mut().filter(|_| undecided.is_some()) {
            found.edits = undecided.clone().map(Err).filter(|_| found.edits.is_some());
            found.effects.needs_older_version |= !rule.consumes_target() && !rule.settings.runs_once;
        }
        matches
    }

    /// Returns whether the rule's pattern and condition hold for `target`, or why that is undecided.
    fn test_target(self, rule: &Rule, body: Node<'_>, target: Node<'_>) -> Result<bool, NoFixReason> {
        if matches!(rule.matcher.target, Target::Attribute(_))
            && rule.matcher.pattern.is_some()
            && !(target.is(Kind::Attribute) && rule.matcher.match_pattern(target.value().into()).is_some())
        {
            return Ok(false);
        }
        let Some(condition) = &rule.matcher.condition else { return Ok(true) };
        test_condition(condition, &bind_match(Folder::new(self.module, body).resolving_locals(), rule, body, target))
    }

    fn create_folder<'a>(self, rule: &Rule, body: Node<'a>, target: Node<'a>) -> Folder<'a, 'm>
    where
        'r: 'a,
    {
        bind_match(Folder::new(self.module, body), rule, body, target)
    }

    /// Returns the edits of every part of `rule`: its nested rules, its action, `also_remove` and `split`.
    fn rewrite_targets(self, rule: &Rule, body: Node<'_>, targets: &[Node<'_>], effects: &mut Effects) -> Edits {
        if let Some(split) = &rule.split {
            return self.split_resource(rule, split, body, targets, effects);
        }
        if rule.nested.is_empty() && rule.also_remove.is_empty() {
            return self.apply_action(rule, body, targets, effects);
        }
        let mut scratch = Scratch::new(body.top_level());
        let locator = TargetLocator::new(rule, body, targets);
        self.run_nested_rules(&rule.nested, &mut scratch, |scratch| locator.find_contents(scratch), effects)?;
        let edits = self.apply_action(rule, scratch.get(body)?, &locator.find_targets(&scratch)?, effects)?;
        scratch.apply(edits)?;
        let only_removes = matches!(rule.action, Action::Keep) && rule.nested.is_empty();
        if only_removes || !scratch.get_edits()?.is_empty() {
            scratch.apply(remove_siblings(rule, scratch.get(body)?))?;
        }
        let mut edits = scratch.get_edits()?;
        if let Action::ChangeType { type_name, import_id } = &rule.action {
            edits.extend(self.migrate_address(body, type_name, import_id.as_ref().map(NodePtr::node), effects)?);
        }
        Ok(edits)
    }

    /// Runs each of `rules` once on the blocks that `find_bodies` returns.
    fn run_nested_rules<'a>(
        self,
        rules: &[Rule],
        scratch: &mut Scratch<'a>,
        find_bodies: impl for<'s> Fn(&'s Scratch<'a>) -> Result<Vec<Node<'s>>, NoFixReason>,
        effects: &mut Effects,
    ) -> Result<(), NoFixReason> {
        for rule in rules {
            if let Action::UpdateReads(read) = &rule.action {
                effects.reads.insert(0, read.clone());
                continue;
            }
            let mut edits = Vec::new();
            for found in find_bodies(scratch)?.into_iter().flat_map(|body| self.find_matches(rule, Start::Inside(body)))
            {
                let description = || rule.describe(None);
                edits.extend(
                    found.edits.ok_or_else(description)?.map_err(|reason| format!("{}: {reason}", description()))?,
                );
                effects.merge(found.effects);
            }
            scratch.apply(edits)?;
        }
        Ok(())
    }

    fn apply_action(self, rule: &Rule, body: Node<'_>, targets: &[Node<'_>], effects: &mut Effects) -> Edits {
        let target = targets[0];
        let folder = self.create_folder(rule, body, target);
        if let Some(name) = rule.new_name() {
            let is_block = matches!(rule.action, Action::ToBlock { .. })
                || (matches!(rule.action, Action::Update { .. }) && target.is(Kind::Block));
            effects.claim(body, name, is_block);
        }
        let map_targets = |get_edits: &mut dyn FnMut(Node<'_>) -> Edits| -> Edits {
            Ok(targets.iter().map(|target| get_edits(*target)).collect::<Result<Vec<_>, _>>()?.concat())
        };
        match &rule.action {
            Action::Remove => Ok(remove_members(targets, false)),
            Action::RemoveIfEmpty => {
                let empty = targets.iter().filter(|block| get_content(**block).structures().next().is_none());
                Ok(remove_members(&Vec::from_iter(empty.copied()), false))
            }
            Action::Update { destination, conversion } if target.is(Kind::Attribute) => {
                self.update_attribute(rule, target, destination, conversion.as_ref(), effects)
            }
            Action::Update { destination: Destination::Rename(name), .. } => {
                map_targets(&mut |target| block::rename_block(target, name))
            }
            Action::Update { destination: Destination::Move { levels_up, path }, .. } => {
                insertion::move_blocks(targets, *levels_up, path, effects)
            }
            Action::Set(template) => attribute::set_attribute(rule, body, template.node(), effects),
            Action::Default(template) => {
                let value = self.bind_provider(folder, body).fold(template.node())?;
                attribute::pin_default(rule, body, &value, self.module, effects)
            }
            Action::ToBlock { name } => {
                rule.new_name().iter().try_for_each(|name| super::members::ensure_absent(body, name))?;
                block::convert_to_blocks(target, name)
            }
            Action::ToObject { name } => block::convert_to_object(target, name),
            Action::ToList { name, element } => {
                block::convert_to_list(targets, name, element.as_ref().map(NodePtr::node), &folder)
            }
            Action::EnabledBy(flag) => block::apply_enabled_flag(targets, flag, self.module),
            Action::Flatten if targets.len() > 1 => {
                Err(format!("cannot flatten `{}`: expected 1 block, found {}", rule.target_name(), targets.len()))
            }
            Action::Flatten => {
                let (edits, members) = block::flatten_block(target)?;
                effects.claim_members(body, &members);
                Ok(edits)
            }
            Action::ReplaceWith(template) => self.replace_targets(rule, body, targets, template.node(), effects),
            Action::Add(template) => {
                insertion::add_missing_members(body, template.node(), &self.bind_provider(folder, body), effects)
            }
            Action::ChangeType { type_name, import_id } => {
                let mut edits = Vec::from_iter(body.labels().next().map(|label| label.rename(type_name)));
                if rule.nested.is_empty() {
                    edits.extend(self.migrate_address(
                        body,
                        type_name,
                        import_id.as_ref().map(NodePtr::node),
                        effects,
                    )?);
                }
                Ok(edits)
            }
            Action::Keep
            | Action::Update { .. }
            | Action::Report(_)
            | Action::Require
            | Action::ReplaceExpression { .. }
            | Action::Sort(_)
            | Action::UpdateReads(_) => Ok(Vec::new()),
        }
    }
}

/// Binds `_VALUE` and the captures of the rule's pattern. `target` is `body` where the attribute is absent.
fn bind_match<'a, 'm>(folder: Folder<'a, 'm>, rule: &Rule, body: Node<'a>, target: Node<'a>) -> Folder<'a, 'm> {
    if target == body {
        return folder.bind_value("_VALUE", super::template::Term::null());
    }
    let pattern = rule.matcher.pattern.as_ref().map(NodePtr::node);
    let captures = rule.matcher.match_pattern(target.value().into()).unwrap_or_default();
    folder.bind_target(target).bind_captures(pattern, &captures)
}

/// Returns the nodes in `body` that `rule` may act on. `body` itself stands for an absent target.
fn find_candidates<'a>(rule: &Rule, body: Node<'a>) -> Vec<Node<'a>> {
    let name = rule.target_name();
    // An override file completes another block, so what it lacks is not absent.
    if rule.acts_on_absence() && !matches!(rule.action, Action::Set(_)) && crate::configs::is_override(body.file) {
        return Vec::new();
    }
    match (&rule.matcher.target, &rule.action) {
        (Target::Expression | Target::Body, _) => vec![body],
        (Target::Read, _) => Vec::new(),
        // A local's name is its author's choice, so only a scope that names `locals` means it.
        _ if body.is_block("locals") && !rule.matcher.ends_in_word() => Vec::new(),
        (_, Action::Require) => Vec::from_iter((!has_member(body, name)).then_some(body)),
        (Target::Attribute(_), _) if let Some(attribute) = body.entry(name) => vec![attribute],
        // With no scope, it is created only at the top of the file.
        (_, Action::Set(_)) => Vec::from_iter((body.is(Kind::File) == rule.matcher.is_unscoped).then_some(body)),
        (_, Action::Default(_)) => Vec::from_iter((!has_member(body, name)).then_some(body)),
        (Target::Attribute(_), _) => Vec::new(),
        (Target::Block(_), _) => find_blocks(body, name),
    }
}

fn remove_siblings(rule: &Rule, body: Node<'_>) -> Vec<TextEdit> {
    let is_listed = |member: &Node<'_>| rule.also_remove.iter().any(|name| name == get_name(*member));
    remove_members(&Vec::from_iter(body.structures().filter(is_listed)), false)
}

/// Finds a rule's targets in a scratch copy, where edits have changed their positions.
struct TargetLocator<'a> {
    body: Node<'a>,
    /// The target's name and the indexes among the members of that name; `None` if the target is `body`.
    members: Option<(String, Vec<usize>)>,
}

impl<'a> TargetLocator<'a> {
    fn new(rule: &Rule, body: Node<'a>, targets: &[Node<'_>]) -> Self {
        let positions = Vec::from_iter(targets.iter().map(|target| target.position()));
        let members = body.structures().filter(|member| get_name(*member) == rule.target_name());
        let indexes = members.enumerate().filter(|(_, member)| positions.binary_search(&member.position()).is_ok());
        let indexes = Vec::from_iter(indexes.map(|(index, _)| index));
        Self { body, members: (!indexes.is_empty()).then(|| (rule.target_name().to_owned(), indexes)) }
    }

    fn find_targets<'s>(&self, scratch: &'s Scratch<'a>) -> Result<Vec<Node<'s>>, NoFixReason> {
        let body = scratch.get(self.body)?;
        let Some((name, indexes)) = &self.members else { return Ok(vec![body]) };
        let members = Vec::from_iter(body.structures().filter(|member| get_name(*member) == name));
        Ok(indexes.iter().map(|index| members[*index]).collect())
    }

    fn find_contents<'s>(&self, scratch: &'s Scratch<'a>) -> Result<Vec<Node<'s>>, NoFixReason> {
        Ok(self.find_targets(scratch)?.into_iter().map(get_content).collect())
    }
}
