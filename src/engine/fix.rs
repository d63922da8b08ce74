//! The fix loop: applies fixes and checks again until none is left.

use super::apply::Applied;
use super::conflicts::Claims;
use super::{Applier, Candidates, ModuleChecker, UNMODIFIED_CLAUSE, Validation};
use crate::change::{Finding, Fix, SourceChange};
use crate::diagnostics::{Error, ErrorKind, NoFixReason};
use crate::semantic::{Overlay, Snapshot};
use crate::syntax::File;
use crate::text::{FileId, Span};
use crate::vfs::FileChange;
use foldhash::{HashMap, HashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

/// Expressions nest at most 64 levels deep, and each iteration fixes at least one level.
const MAX_ITERATIONS: usize = 128;

/// Past this many iterations, a result that does not parse is attributed to a codemod that feeds itself.
const TYPICAL_MAX_ITERATIONS: usize = 8;

/// Bounds the search for the invalid fixes of one iteration. Each attempt reparses the changed files.
const MAX_BISECTION_ATTEMPTS: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct FixOptions<'o> {
    pub(crate) applies_unsafe_fixes: bool,
    /// Whether a fix may change files in other directories, which is sound only while no other module is being fixed.
    pub(crate) allows_cross_module_fixes: bool,
    pub(crate) accept: &'o dyn Fn(&Proposal<'_>) -> bool,
}

/// A fix that is about to be applied.
pub(crate) struct Proposal<'p> {
    pub(crate) snapshot: &'p Snapshot<'p>,
    pub(crate) finding: &'p Finding,
    pub(crate) fix: &'p Fix,
}

impl Proposal<'_> {
    /// Returns each file that the fix would change, before and after.
    pub(crate) fn preview(&self) -> Vec<FileChange> {
        let applied = Applier::new(Validation::SyntaxOnly).apply_change(self.snapshot, self.fix.change.clone());
        applied.map_or_default(|applied| applied.overlay.to_file_changes())
    }
}

pub(crate) enum FixResult {
    Done(Fixed),
    /// A fix changes another directory, and the options do not allow that. The overlay must be discarded.
    NeedsCrossModuleFixes,
}

#[derive(Default)]
pub(crate) struct Fixed {
    /// The findings of the first iteration, which refer to the original text.
    pub(crate) initial: Vec<Finding>,
    /// The findings in the final text; `None` after a codemod whose output is not checked again.
    pub(crate) remaining: Option<Vec<Finding>>,
    /// The indexes in `initial` of those that the first iteration fixed.
    fixed_first: HashSet<usize>,
    /// The codemod and the file of each finding that was fixed.
    pub(crate) applied: Vec<(Arc<str>, FileId)>,
    pub(crate) warnings: Vec<Error>,
}

impl Fixed {
    /// Returns the findings of `initial` that the fixes did not resolve.
    pub(crate) fn find_unresolved_initial(&self) -> Vec<&Finding> {
        let unfixed = self
            .initial
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.fixed_first.contains(index))
            .map(|(_, finding)| finding);
        match &self.remaining {
            Some(remaining) => Self::select_remaining(unfixed, remaining),
            None => unfixed.collect(),
        }
    }

    /// Returns as many of `initial` for each codemod, file and applicability as `remaining` has.
    pub(crate) fn select_remaining<'f>(
        initial: impl Iterator<Item = &'f Finding>,
        remaining: &[Finding],
    ) -> Vec<&'f Finding> {
        let get_key = |finding: &Finding| {
            (finding.codemod.clone(), finding.file.clone(), finding.available_fix().map(Fix::is_safe))
        };
        let mut counts: HashMap<_, usize> = HashMap::default();
        remaining.iter().for_each(|finding| *counts.entry(get_key(finding)).or_default() += 1);
        initial
            .filter(|finding| {
                counts.get_mut(&get_key(finding)).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
            })
            .collect()
    }
}

/// Identifies a finding among those of one iteration.
type FindingKey = (Arc<str>, FileId, Span);

fn get_key(finding: &Finding) -> FindingKey {
    (finding.codemod.clone(), finding.file.clone(), finding.span)
}

impl ModuleChecker<'_> {
    /// Fixes the module as `base` and `overlay` have it, and adds the changes to `overlay`.
    pub(crate) fn fix(
        &self,
        base: &Snapshot<'_>,
        overlay: &mut Overlay,
        mut candidates: Candidates,
        options: FixOptions<'_>,
    ) -> Result<FixResult, Error> {
        let mut findings = self.check(&base.with_overlay(overlay), &candidates)?;
        let (mut fixed, mut applier) = (Fixed::default(), Applier::new(self.validation));
        let (mut skipped, mut convergence) = (HashSet::default(), Convergence::default());
        loop {
            let snapshot = base.with_overlay(overlay);
            let Some(chosen) = self.choose_fixes(&snapshot, &findings, options, &mut skipped) else {
                return Ok(FixResult::NeedsCrossModuleFixes);
            };
            if chosen.is_empty() {
                break;
            }
            let ids = list_codemods(chosen.iter().map(|&index| &findings[index]));
            let create_divergence_error = |iteration_count: usize| {
                let message = format!("{ids} did not converge after {iteration_count} iterations; {UNMODIFIED_CLAUSE}");
                self.create_error(base, ErrorKind::NoConvergence, message)
                    .help("make sure that a replacement does not match its own pattern, or undo another codemod's fix")
            };
            let (applied, valid) = match apply_valid_fixes(&mut applier, &snapshot, &mut findings, &chosen) {
                Ok(Some(result)) => result,
                Ok(None) => continue,
                // A replacement that wraps its own match ends at the nesting limit.
                Err(_) if convergence.states.len() > TYPICAL_MAX_ITERATIONS => {
                    return Err(create_divergence_error(convergence.states.len()));
                }
                Err(error) => {
                    let message = format!("cannot apply {ids}: {}; {UNMODIFIED_CLAUSE}", error.message);
                    return Err(
                        Error { message, ..error }.help("if that is a built-in codemod, please report this bug")
                    );
                }
            };
            for finding in valid.iter().map(|&index| &findings[index]) {
                fixed.applied.push((finding.codemod.clone(), finding.file.clone()));
                let warning =
                    finding.available_fix().and_then(|fix| fix.warning.as_ref()).zip(snapshot.file(&finding.file));
                fixed.warnings.extend(
                    warning
                        .map(|(warning, file)| Error::at(ErrorKind::FixWarning, &file.source, finding.span, warning)),
                );
            }
            let is_final = valid.iter().all(|&index| {
                self.rule_set.find_codemod(&findings[index].codemod).is_some_and(|codemod| codemod.runs_once)
            });
            if convergence.states.is_empty() {
                (fixed.initial, fixed.fixed_first) = (std::mem::take(&mut findings), valid.into_iter().collect());
            }
            if !convergence.record(&applied.overlay) {
                return Err(create_divergence_error(convergence.states.len()));
            }
            skipped = skipped.into_iter().map(|key| map_key(key, &applied)).collect();
            for (id, _, file) in applied.overlay.changed_files().filter(|(id, ..)| id.directory() == self.path) {
                self.scan_file(id, file, &mut candidates);
            }
            overlay.merge(applied.overlay);
            if is_final {
                return Ok(FixResult::Done(fixed));
            }
            findings = self.check(&base.with_overlay(overlay), &candidates)?;
        }
        if convergence.states.is_empty() {
            fixed.initial = findings.clone();
        }
        Ok(FixResult::Done(Fixed { remaining: Some(findings), ..fixed }))
    }

    /// Withholds the fixes that `apply_change` would refuse, among those of the codemods that `is_included` accepts.
    pub(crate) fn validate_fixes(
        &self,
        snapshot: &Snapshot<'_>,
        findings: &mut [Finding],
        is_included: fn(&crate::rules::Codemod) -> bool,
    ) {
        let mut claims = Claims::default();
        let mut chosen = Vec::new();
        for (index, finding) in findings.iter().enumerate() {
            let is_validated = self.rule_set.find_codemod(&finding.codemod).is_some_and(|codemod| is_included(codemod));
            if let Some(fix) = finding.available_fix().filter(|fix| is_validated && !claims.conflicts_with(&fix.change))
            {
                claims.add(&fix.change);
                chosen.push(index);
            }
        }
        if !chosen.is_empty() {
            // A result that does not parse is reported by `fix`.
            _ = apply_valid_fixes(&mut Applier::new(self.validation), snapshot, findings, &chosen);
        }
    }

    /// Returns the indexes of fixes that do not conflict; the others are found again in the next iteration.
    /// Returns `None` if a fix changes another directory and `options` do not allow that.
    fn choose_fixes(
        &self,
        snapshot: &Snapshot<'_>,
        findings: &[Finding],
        options: FixOptions<'_>,
        skipped: &mut HashSet<FindingKey>,
    ) -> Option<Vec<usize>> {
        let is_isolated =
            |finding: &Finding| self.rule_set.find_codemod(&finding.codemod).is_some_and(|codemod| codemod.is_isolated);
        let (mut claims, mut chosen) = (Claims::default(), Vec::<usize>::new());
        for (index, finding) in findings.iter().enumerate() {
            let Some(fix) = finding.available_fix().filter(|fix| options.applies_unsafe_fixes || fix.is_safe()) else {
                continue;
            };
            let must_wait = chosen
                .first()
                .map(|&first| &findings[first])
                .is_some_and(|first| first.codemod != finding.codemod && (is_isolated(first) || is_isolated(finding)));
            if must_wait
                || (!skipped.is_empty() && skipped.contains(&get_key(finding)))
                || claims.conflicts_with(&fix.change)
            {
                continue;
            }
            if !options.allows_cross_module_fixes
                && fix.change.files().any(|file| file.directory().as_os_str() != self.path.as_os_str())
            {
                return None;
            }
            if (options.accept)(&Proposal { snapshot, finding, fix }) {
                claims.add(&fix.change);
                chosen.push(index);
            } else {
                skipped.insert(get_key(finding));
            }
        }
        Some(chosen)
    }
}

fn map_key((codemod, file, span): FindingKey, applied: &Applied) -> FindingKey {
    let span = applied.offset_maps.get(&file).into_iter().flatten().fold(span, |span, map| map.map_span(span));
    (codemod, file, span)
}

/// Applies as many of the `chosen` fixes as pass validation, and withholds the others, which it finds by bisection.
/// Returns the result with the indexes of the applied fixes, or `None` if there are none.
fn apply_valid_fixes(
    applier: &mut Applier,
    snapshot: &Snapshot<'_>,
    findings: &mut [Finding],
    chosen: &[usize],
) -> Result<Option<(Applied, Vec<usize>)>, Error> {
    let (mut result, mut valid) = (None, Vec::new());
    let (mut pending, mut attempt_count, mut reason) = (vec![chosen], 0, NoFixReason::new());
    while let Some(group) = pending.pop() {
        attempt_count += 1;
        if attempt_count <= MAX_BISECTION_ATTEMPTS {
            let mut change = SourceChange::default();
            let fixes = valid.iter().chain(group).filter_map(|&index| findings[index].available_fix());
            fixes.for_each(|fix| change.merge(fix.change.clone()));
            match applier.apply_change(snapshot, change) {
                Ok(applied) => {
                    valid.extend_from_slice(group);
                    result = Some(applied);
                    continue;
                }
                Err(error) if error.kind == ErrorKind::InvalidChange => return Err(error),
                Err(error) => reason = error.describe(),
            }
            if group.len() > 1 {
                let (first_half, second_half) = group.split_at(group.len() / 2);
                pending.extend([second_half, first_half]);
                continue;
            }
        }
        group.iter().for_each(|&index| findings[index].withhold(&reason));
    }
    Ok(result.map(|applied| (applied, valid)))
}

/// Detects a fix loop that will not end: a repeated state, too many iterations, or unbounded growth.
#[derive(Default)]
struct Convergence {
    hasher: RandomState,
    states: HashSet<u64>,
    /// For each changed file, its original size, its current size and the hash of its current text.
    files: BTreeMap<FileId, (usize, usize, u64)>,
}

impl Convergence {
    /// Records the result of an iteration, and returns whether the loop may continue.
    fn record(&mut self, overlay: &Overlay) -> bool {
        for (id, old, new) in overlay.changed_files() {
            let [old, new] = [old, new].map(|file| file.map_or_default(File::text));
            let original_size = self.files.get(id).map_or(old.len(), |(size, ..)| *size);
            self.files.insert(id.clone(), (original_size, new.len(), self.hasher.hash_one(new)));
        }
        let (original_size, size) = self.files.values().fold((0, 0), |(old, new), file| (old + file.0, new + file.1));
        self.states.insert(self.hasher.hash_one(&self.files))
            && self.states.len() <= MAX_ITERATIONS
            && size <= original_size * 16 + 256 * 1024
    }
}

fn list_codemods<'f>(findings: impl Iterator<Item = &'f Finding>) -> String {
    let ids: BTreeSet<&str> = findings.map(|finding| &*finding.codemod).collect();
    let noun = if ids.len() == 1 { "codemod" } else { "codemods" };
    format!("{noun} `{}`", Vec::from_iter(ids).join("` and `"))
}
