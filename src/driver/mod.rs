//! A whole command: find the modules, run the engine on each, and write the results.

mod cross_module;
mod examples;
mod module;
mod policy;
#[cfg(test)]
mod properties;
mod redact;
mod refactor;
mod scope;
mod selection;
mod symlinks;
#[cfg(test)]
mod tests;
mod upgrade;

pub(crate) use examples::run_examples;
pub(crate) use refactor::{RefactorRequest, Refactored};
pub(crate) use scope::Targets;
pub(crate) use upgrade::{UpgradeRequest, UpgradedVersions, run_upgrade};

use crate::diagnostics::{Diagnostic, Error, ErrorKind};
use crate::engine::{Proposal, RuleSet};
use crate::rules::Codemod;
use crate::semantic::{Module, Workspace};
use crate::settings::{Flags, Settings};
use crate::vfs::{self, FileChange, Vfs, WriteSession};
use module::{ModuleRun, Outcome};
use rayon::prelude::*;
use scope::{Locations, Scope};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Check,
    /// Computes the changes and does not write them.
    Preview,
    Write,
}

/// Receives a run's progress, and accepts or skips each fix.
pub(crate) trait Observer: Sync {
    fn begin(&self, _module_count: usize) {}
    fn finish_module(&self) {}
    /// If so, modules are fixed one at a time, in order.
    fn is_interactive(&self) -> bool {
        false
    }
    fn accept(&self, _proposal: &Proposal<'_>) -> bool {
        true
    }
}

impl Observer for () {}

/// The rule sets of one module.
struct Stages {
    /// Each runs to a fixed point, in order.
    applied: Vec<Arc<RuleSet>>,
    /// Their findings in the final text are reported.
    reported: Vec<Arc<RuleSet>>,
}

type StagePlanner<'p> = dyn Fn(Module<'_>, &Settings) -> Stages + Sync + 'p;

pub(crate) struct Request<'r> {
    pub(crate) vfs: Vfs,
    pub(crate) targets: Targets,
    pub(crate) flags: Flags,
    pub(crate) mode: Mode,
    pub(crate) unsafe_fixes: bool,
    /// Whether reported fixes include their realignment, for tools that apply them.
    pub(crate) complete_fixes: bool,
    pub(crate) observer: &'r dyn Observer,
}

#[derive(Default)]
pub(crate) struct Report {
    /// The findings that remain, by path and offset.
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) errors: Vec<Error>,
    pub(crate) warnings: Vec<Error>,
    pub(crate) changes: Vec<FileChange>,
    /// How many fixes of each codemod were applied.
    pub(crate) fixed: BTreeMap<Arc<str>, usize>,
    pub(crate) files_checked: usize,
    /// Each codemod that has a diagnostic.
    pub(crate) pages: BTreeMap<Arc<str>, Arc<Codemod>>,
}

/// What every module of one run shares.
#[derive(Clone, Copy)]
struct RunContext<'c> {
    request: &'c Request<'c>,
    scope: &'c Scope,
    workspace: &'c Workspace,
    /// Replaces the one rule set of each directory's settings. Findings then refer to the final text, also in a preview.
    stage_planner: Option<&'c StagePlanner<'c>>,
}

/// An error here means that nothing was checked or written.
pub(crate) fn run(request: &Request<'_>) -> Result<Report, Error> {
    let locations = Locations::resolve(&request.vfs, &request.targets);
    let session =
        (request.mode == Mode::Write).then(|| WriteSession::begin(&locations.repository_roots)).transpose()?;
    let scope = Scope::discover(&request.vfs, &request.targets, &request.flags, locations)?;
    let workspace = Workspace::new(Arc::new(request.vfs.clone()), scope.create_repository());
    let context = RunContext { request, scope: &scope, workspace: &workspace, stage_planner: None };
    let mut report = Report::new(&scope, session.as_ref());
    let (mut outcomes, joint) = fix_modules(context)?;
    if let Some(session) = &session {
        write_outcomes(session, &mut outcomes, &joint);
    }
    outcomes.into_iter().for_each(|outcome| report.add_outcome(outcome));
    report.finish(request, &scope);
    // The process is about to end, and freeing every cached syntax tree is slow.
    std::mem::forget(workspace);
    Ok(report)
}

/// Checks or fixes every module in memory. Also returns the indexes of the outcomes that must be written together.
fn fix_modules(context: RunContext<'_>) -> Result<(Vec<Outcome>, BTreeSet<usize>), Error> {
    let RunContext { request, scope, .. } = context;
    request.observer.begin(scope.directories.len());

    // Every directory is read and prefiltered before any codemod runs, so that the module graph need not read it again.
    let runs: Vec<ModuleRun<'_>> = scope.directories.iter().map(|target| ModuleRun::new(context, target)).collect();
    let loaded: Vec<_> = runs.par_iter().with_max_len(16).map(ModuleRun::load).collect();
    let process = |(run, loaded): (&ModuleRun<'_>, _)| {
        let outcome = run.process(loaded);
        request.observer.finish_module();
        outcome
    };
    let mut outcomes: Vec<Outcome> = if request.observer.is_interactive() {
        runs.iter().zip(loaded).map(process).collect()
    } else {
        // A few modules take most of the time, so no thread may be left with a long range of them.
        runs.par_iter().zip(loaded).with_max_len(4).map(process).collect()
    };

    let has_fix = |outcome: &Outcome| match request.mode {
        Mode::Check => outcome.diagnostics.iter().any(|diagnostic| diagnostic.fix.is_some()),
        _ => !outcome.changes.is_empty(),
    };
    let mut joint =
        if outcomes.iter().any(has_fix) { symlinks::reconcile(context, &mut outcomes)? } else { BTreeSet::new() };
    joint.extend(cross_module::fix_deferred_modules(context, &mut outcomes));
    Ok((outcomes, joint))
}

/// Each module is one transaction, except that those at the indexes in `joint` are one together.
fn write_outcomes(session: &WriteSession, outcomes: &mut [Outcome], joint: &BTreeSet<usize>) {
    let joint_changes: Vec<FileChange> = joint.iter().flat_map(|&index| outcomes[index].changes.clone()).collect();
    let groups = outcomes
        .iter()
        .enumerate()
        .map(|(index, outcome)| if joint.contains(&index) { &[][..] } else { &outcome.changes });
    let results = session.commit_all(&Vec::from_iter(groups.chain([&joint_changes[..]])));
    for (index, outcome) in outcomes.iter_mut().enumerate() {
        if let Err(error) = &results[if joint.contains(&index) { results.len() - 1 } else { index }] {
            outcome.discard_changes((!vfs::was_interrupted()).then(|| error.clone()));
        }
    }
}

impl Report {
    fn new(scope: &Scope, session: Option<&WriteSession>) -> Self {
        let recovery = session.filter(|session| session.has_recovered());
        let warning = recovery
            .map(|_| Error::new(ErrorKind::Recovery, "completed the changes of an earlier run that was killed"));
        Self { errors: scope.errors.clone(), warnings: Vec::from_iter(warning), ..Self::default() }
    }

    fn finish(&mut self, request: &Request<'_>, scope: &Scope) {
        self.sort();
        redact::redact_errors(&request.vfs, &mut self.errors, |path| scope.is_selected(path));
    }

    fn add_outcome(&mut self, mut outcome: Outcome) {
        for diagnostic in &outcome.diagnostics {
            if !self.pages.contains_key(&diagnostic.codemod)
                && let Some(codemod) =
                    outcome.stages.iter().find_map(|rule_set| rule_set.find_codemod(&diagnostic.codemod))
            {
                self.pages.insert(codemod.id.clone(), codemod.clone());
            }
        }
        self.diagnostics.append(&mut outcome.diagnostics);
        self.errors.append(&mut outcome.errors);
        self.warnings.append(&mut outcome.warnings);
        self.changes.append(&mut outcome.changes);
        outcome.applied.into_iter().for_each(|(codemod, _)| *self.fixed.entry(codemod).or_default() += 1);
        self.files_checked += outcome.files_checked;
    }

    fn sort(&mut self) {
        let order = |left: &Path, right: &Path| left.as_os_str().cmp(right.as_os_str());
        self.diagnostics.sort_by(|left, right| {
            order(&left.source.path, &right.source.path).then(left.span.start.cmp(&right.span.start))
        });
        self.changes.sort_by(|left, right| order(left.display_path(), right.display_path()));
        self.errors.sort_by_cached_key(|error| error.path().map(|path| path.as_os_str().to_owned()));
        self.errors.dedup_by(|next, kept| next.path() == kept.path() && next.message == kept.message);
    }
}
