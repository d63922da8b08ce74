//! Runs the rules of one codemod on a module, and turns their matches into findings.

use super::actions::{Claim, Match, ModuleCache, Rewriter, StateBlocks};
use super::index::RuleIndex;
use super::matching::Start;
use super::model::{Action, Conversion, Destination, ReadRule, Rule, Selector, Target};
use super::readers::{get_affected_names, update_ignore_changes, update_reads};
use super::scratch::sort_disjoint;
use super::{Context, Findings, UpgradeOptions};
use crate::change::{Fix, SourceChange};
use crate::configs::{Address, Constraint, is_override};
use crate::diagnostics::NoFixReason;
use crate::semantic::{Module, Support};
use crate::syntax::{Fragment, Kind, Node};
use crate::text::TextEdit;
use foldhash::{HashMap, HashSet};
use std::sync::Arc;

/// The rules of one `codemod` block.
pub(super) struct RuleList {
    pub(super) rules: Vec<Rule>,
    index: RuleIndex,
    /// `terraform` or a provider's source, and the versions of it that the codemod is for.
    requirements: Vec<(String, Constraint)>,
    options: Arc<UpgradeOptions>,
}

struct PendingFinding<'r, 'm> {
    rule: &'r Rule,
    location: Fragment<'m>,
    /// The top-level block, or the file, that the rule matched in.
    block: Node<'m>,
    fix: Option<Result<Fix, NoFixReason>>,
    claims: Vec<Claim>,
}

impl RuleList {
    pub(super) fn new(rules: Vec<Rule>, requirements: Vec<(String, Constraint)>, options: Arc<UpgradeOptions>) -> Self {
        Self { index: RuleIndex::new(&rules), rules, requirements, options }
    }

    pub(super) fn check<'m>(&self, cx: &Context<'_, 'm>, findings: &mut Findings) {
        let mut pending = Vec::new();
        let rewriter = Rewriter { module: cx.module, options: &self.options, cache: &ModuleCache::default() };
        for &root in &cx.roots {
            for &position in &self.index.unindexed {
                let rule = &self.rules[position];
                if matches!(rule.matcher.scope.first(), Some(Selector::Declaration { .. } | Selector::ModuleSource(_)))
                {
                    root.structures().for_each(|block| self.check_rule(rule, Start::At(block), rewriter, &mut pending));
                } else {
                    self.check_rule(rule, Start::Inside(root), rewriter, &mut pending);
                }
            }
            for block in root.structures() {
                for position in self.index.find_rules(block) {
                    self.check_rule(&self.rules[position], Start::At(block), rewriter, &mut pending);
                }
            }
        }
        if pending.is_empty() {
            return;
        }
        let get_support = |(name, expected): &(String, Constraint)| {
            cx.module.check_with_callers(|module| match name.as_str() {
                "terraform" => module.terraform_support(expected),
                source => module.provider_support(source, expected),
            })
        };
        let version_risk = match self.requirements.iter().map(|it| (get_support(it), &it.0)).min() {
            Some((Support::Absent, _)) => return,
            Some((Support::Partial, name)) => {
                Some(format!("the module allows versions of {name} that this codemod is not for"))
            }
            _ => None,
        };
        resolve_claims(&mut pending);
        separate_from_type_changes(&mut pending);
        for PendingFinding { rule, location, block, fix, .. } in pending {
            let subject = matches!(block.name(), "resource" | "data" | "provider").then(|| block.label(0));
            let finding = findings.at(location, rule.describe(subject));
            let help = rule.settings.help.iter().chain(&rule.settings.url).map(|text| &**text);
            finding.help_text = Some(Vec::from_iter(help).join("\n")).filter(|help| !help.is_empty());
            finding.fix_status = fix.map(|fix| Ok(fix?.with_risks(version_risk.clone())));
        }
    }

    fn check_rule<'r, 'm>(
        &'r self,
        rule: &'r Rule,
        start: Start<'m>,
        rewriter: Rewriter<'_, 'm>,
        pending: &mut Vec<PendingFinding<'r, 'm>>,
    ) {
        let (matches, module) = (rewriter.find_matches(rule, start), rewriter.module);
        if let (Start::At(block), true) = (start, matches.is_empty()) {
            return self.check_reads(rule, block, module, pending);
        }
        // The reads of a path are updated by the first match that changes it; later matches only share the risks.
        let mut risks_by_path = HashMap::default();
        for mut found in matches {
            let fix =
                found.edits.take().map(|edits| self.complete_fix(rule, &found, edits?, module, &mut risks_by_path));
            let block = found.body.top_level();
            pending.push(PendingFinding { rule, location: found.location, block, fix, claims: found.effects.claims });
        }
    }

    /// Adds to `edits` what the match needs outside its own block.
    fn complete_fix<'m>(
        &self,
        rule: &Rule,
        found: &Match<'m>,
        mut edits: Vec<TextEdit>,
        module: &Module<'m>,
        risks_by_path: &mut HashMap<(Node<'m>, Vec<String>), Vec<String>>,
    ) -> Result<Fix, NoFixReason> {
        let (block, mut risks) = (found.body.top_level(), Vec::new());
        let is_plain_replacement = matches!(
            rule.action,
            Action::ReplaceExpression { .. }
                | Action::Update { destination: Destination::Same, conversion: Some(Conversion::Replace(_)) }
        );
        let mut names = get_affected_names(rule, found.location.node);
        names.extend(
            found.effects.claims.iter().filter(|claim| claim.body_offset == Some(0)).map(|claim| claim.name.as_str()),
        );
        if let Some(address) = Address::of(block).filter(|_| !is_plain_replacement && !names.is_empty()) {
            module.ensure_not_overridden(address, &names)?;
        }
        if let Some(address) = Address::of(block).filter(|address| address.kind.has_type()) {
            let unconditional = rule.get_unconditional_reads(&[]);
            let has_declaration_scope = matches!(rule.matcher.scope.first(), Some(Selector::Declaration { .. }));
            let mut seen = HashSet::default();
            let reads = found.effects.reads.iter().chain(unconditional.iter().filter(|_| has_declaration_scope));
            for read in reads.filter(|read| seen.insert(read.path.clone())) {
                let path_risks = risks_by_path
                    .entry((block, read.path.clone()))
                    .or_insert_with(|| self.follow_reads(read, block, address, module, &mut edits));
                risks.extend(path_risks.iter().cloned());
            }
        }
        if !found.effects.new_blocks.is_empty() {
            edits.push(block.insert_after(&found.effects.new_blocks.join("\n\n")));
        }
        let mut change = SourceChange::from_iter(sort_disjoint(edits)?);
        StateBlocks::write(&found.effects.state_blocks, module, block, &mut change)?;
        Ok(Fix::from(change).with_risks(risks).with_risks(found.effects.risks.iter().cloned()))
    }

    /// Adds the edits for `read` to `edits`, and returns the risks.
    fn follow_reads<'m>(
        &self,
        read: &ReadRule,
        block: Node<'m>,
        address: Address<'_>,
        module: &Module<'m>,
        edits: &mut Vec<TextEdit>,
    ) -> Vec<String> {
        let mut risks = Vec::new();
        for declaration in module.declaration_nodes(address) {
            edits.extend(update_ignore_changes(read, declaration, &mut risks));
        }
        if self.has_read_rule(block, &read.path) {
            return risks;
        }
        let (updates, escapes) = update_reads(read, address, module);
        let mut failure = None;
        for update in updates {
            update.edits.map_or_else(|reason| _ = failure.get_or_insert(reason), |update| edits.extend(update));
        }
        let name = read.path.last().map_or_default(String::as_str);
        let escape = escapes
            .first()
            .map(|it| format!("{} passes on an object that holds `{name}`; look for its readers", it.location()));
        risks.extend(failure.or(escape));
        risks
    }

    /// Whether a `read` rule decides how reads of `path` of `block` change.
    fn has_read_rule(&self, block: Node<'_>, path: &[String]) -> bool {
        let mut actions = self.index.find_rules(block).map(|position| &self.rules[position].action);
        actions.any(|action| matches!(action, Action::UpdateReads(read) if read.path == path))
    }

    /// Reports the reads of `block` that `rule` changes, where the rule did not match in the block itself.
    fn check_reads<'r, 'm>(
        &'r self,
        rule: &'r Rule,
        block: Node<'m>,
        module: &Module<'m>,
        pending: &mut Vec<PendingFinding<'r, 'm>>,
    ) {
        let Some(address) = Address::of(block).filter(|_| !is_override(block.file)) else { return };
        let is_explicit = matches!(rule.matcher.target, Target::Read);
        // Only the selectors that apply to the top-level block itself.
        let header = if is_explicit { &rule.matcher.scope[..] } else { &rule.matcher.scope[..1] };
        let reads = match &rule.action {
            Action::UpdateReads(read) => vec![read.clone()],
            _ if matches!(header, [Selector::Declaration { .. }]) => rule.get_unconditional_reads(&[]),
            _ => return,
        };
        if reads.is_empty() {
            return;
        }
        let Some(selection) = super::matching::select_bodies(header, Start::At(block), false, module).pop() else {
            return;
        };
        let mut found = Vec::new();
        for read in &reads {
            let mut risks = Vec::new();
            let edits = if is_explicit { Vec::new() } else { update_ignore_changes(read, block, &mut risks) };
            if !edits.is_empty() {
                found.push((block.blocks("lifecycle").next().unwrap_or(block), Ok(Fix::new(edits).with_risks(risks))));
            }
            if is_explicit || !self.has_read_rule(block, &read.path) {
                let updates = update_reads(read, address, module).0.into_iter();
                found.extend(updates.map(|update| (update.read, update.edits.map(Fix::new))));
            }
        }
        if found.is_empty() || !self.options.admit_match(rule, selection.undecided.is_some(), module.path) {
            return;
        }
        let is_report = matches!(&rule.action, Action::UpdateReads(read) if read.is_report());
        for (node, fix) in found {
            let is_local = module.files().any(|file| std::ptr::eq(file, node.file));
            let location = match node.kind() {
                _ if !is_local => block.into(),
                Kind::GetAttr => Fragment::through(node),
                _ => node.into(),
            };
            let risk = (!rule.settings.is_safe || !rule.settings.unsafe_conditions.is_empty())
                .then_some("the codemod is not marked safe");
            let fix = selection.undecided.clone().map_or(fix, Err).map(|fix| fix.with_risks(risk));
            pending.push(PendingFinding {
                rule,
                location,
                block,
                fix: (!is_report).then_some(fix),
                claims: Vec::new(),
            });
        }
    }
}

/// Makes the fix of `finding` overlap every other fix that locks one of `tokens`, so that they apply in separate iterations.
fn lock_tokens<'a>(finding: &mut PendingFinding<'_, '_>, tokens: impl IntoIterator<Item = Node<'a>>) {
    let Some(Ok(fix)) = &mut finding.fix else { return };
    let edits = fix.change.edits();
    let is_edited = |token: &Node<'_>| {
        let earlier = edits.partition_point(|edit| (&edit.file, edit.span.start) < (&token.file.id, token.end()));
        edits[..earlier].last().is_some_and(|edit| edit.file == token.file.id && token.start() < edit.span.end)
    };
    let locks = Vec::from_iter(
        tokens.into_iter().filter(|token| !is_edited(token)).map(|token| token.replace_text(token.text())),
    );
    fix.change.extend(locks);
    fix.change.normalize();
}

/// Separates fixes that add the same name. A rule that matches an absent name yields to one that supplies it.
fn resolve_claims(pending: &mut Vec<PendingFinding<'_, '_>>) {
    let mut claimants: HashMap<_, Vec<(usize, bool)>> = HashMap::default();
    for (position, finding) in pending.iter().enumerate() {
        for claim in &finding.claims {
            let body = claim.body_offset.map(|offset| (finding.block, offset));
            let entries = claimants.entry((body, claim.name.clone())).or_default();
            if entries.last().is_none_or(|(last, _)| *last != position) {
                entries.push((position, claim.is_repeatable));
            }
        }
    }
    let mut superseded = HashSet::default();
    let mut groups = Vec::from_iter(claimants.into_iter().filter(|(_, entries)| entries.len() > 1));
    groups.sort_by_key(|((_, name), entries)| (entries[0], name.clone()));
    for ((_, name), mut entries) in groups {
        let yields = |position: usize| {
            pending[position].rule.acts_on_absence() && !matches!(pending[position].rule.action, Action::Set(_))
        };
        if !entries.iter().all(|(position, _)| yields(*position)) {
            superseded.extend(entries.extract_if(.., |(position, _)| yields(*position)).map(|(position, _)| position));
        }
        if entries.len() == 1 || entries.iter().all(|(_, is_repeatable)| *is_repeatable) {
            continue;
        }
        let token = pending[entries[0].0].block.only(Kind::Block).and_then(Node::first_child);
        for (index, (position, _)) in entries.into_iter().enumerate() {
            match token {
                Some(token) => lock_tokens(&mut pending[position], [token]),
                None if index > 0 => {
                    pending[position].fix = Some(Err(format!("another fix of this codemod sets `{name}` here")))
                }
                None => {}
            }
        }
    }
    let mut positions = 0..;
    pending.retain(|_| positions.next().is_some_and(|position| !superseded.contains(&position)));
}

/// Keeps a fix that writes a reference out of the iteration in which the type of its target changes.
/// Such fixes do not exclude each other, so any number of them take one iteration.
fn separate_from_type_changes(pending: &mut [PendingFinding<'_, '_>]) {
    let mut type_changes = HashMap::default();
    for (position, finding) in pending.iter().enumerate() {
        if matches!((&finding.rule.action, &finding.fix), (Action::ChangeType { .. }, Some(Ok(_)))) {
            type_changes.insert((finding.block.label(0), finding.block.label(1)), position);
        }
    }
    if type_changes.is_empty() {
        return;
    }
    let mut locks: HashMap<usize, Vec<Node<'_>>> = HashMap::default();
    for (position, finding) in pending.iter().enumerate() {
        let (Some(Ok(fix)), Some(token)) = (&finding.fix, finding.block.only(Kind::Block).and_then(Node::first_child))
        else {
            continue;
        };
        let created = fix.change.created_files().iter().map(|(_, text)| text);
        let texts = fix.change.edits().iter().map(|edit| &edit.text).chain(created);
        for traversal in
            texts.flat_map(|text| text.split(|next: char| !next.is_alphanumeric() && !"_-.".contains(next)))
        {
            let names = Vec::from_iter(traversal.split('.'));
            let changes = names.array_windows().filter_map(|[type_name, name]| type_changes.get(&(*type_name, *name)));
            for &change in changes.filter(|change| **change != position) {
                [change, position].into_iter().for_each(|owner| locks.entry(owner).or_default().push(token));
            }
        }
    }
    for (position, tokens) in locks {
        lock_tokens(&mut pending[position], tokens);
    }
}
