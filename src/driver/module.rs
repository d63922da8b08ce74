//! One directory's part of a run.

use super::policy::{FrozenFiles, TargetPolicy};
use super::selection::TargetDirectory;
use super::{Mode, RunContext, Stages};
use crate::diagnostics::{Diagnostic, Error};
use crate::engine::{Candidates, FixOptions, FixResult, Fixed, ModuleChecker, RuleSet, Validation, create_diagnostics};
use crate::semantic::{Directory, Overlay, Snapshot};
use crate::syntax::File;
use crate::text::{FileId, Source};
use crate::vfs::FileChange;
use foldhash::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) errors: Vec<Error>,
    pub(super) warnings: Vec<Error>,
    /// Each path is as it is listed, until symlinks are resolved.
    pub(super) changes: Vec<FileChange>,
    /// The codemod and the file of each finding that was fixed.
    pub(super) applied: Vec<(Arc<str>, FileId)>,
    pub(super) files_checked: usize,
    pub(super) stages: Vec<Arc<RuleSet>>,
    /// Whether the module has a fix that changes another directory, and so has not been fixed yet.
    pub(super) is_deferred: bool,
    /// What to report if the changes cannot be written.
    unfixed: Vec<Diagnostic>,
}

impl Outcome {
    pub(super) fn discard_changes(&mut self, error: Option<Error>) {
        if !self.applied.is_empty() || !self.changes.is_empty() {
            self.diagnostics = std::mem::take(&mut self.unfixed);
        }
        self.changes.clear();
        self.applied.clear();
        self.warnings.clear();
        self.errors.extend(error);
    }

    /// Adds the result of running the same module again, on top of this one's changes.
    pub(super) fn merge_rerun(&mut self, mut rerun: Self) {
        self.applied.append(&mut rerun.applied);
        self.warnings.append(&mut rerun.warnings);
        if self.unfixed.is_empty() {
            self.unfixed = rerun.unfixed;
        }
        (self.diagnostics, self.errors, self.stages) = (rerun.diagnostics, rerun.errors, rerun.stages);
    }
}

/// A directory after the prefilter.
pub(super) enum Loaded {
    /// No codemod can match, so its files were dropped. Holds their read errors.
    Skipped(Vec<Error>),
    Triggered(Arc<Directory>, Candidates),
}

#[derive(Clone, Copy)]
pub(super) struct ModuleRun<'r> {
    context: RunContext<'r>,
    target: &'r TargetDirectory,
    pub(super) mode: Mode,
    pub(super) frozen: Option<&'r FrozenFiles>,
    /// Whether the stages have run already, so that only their findings are collected.
    pub(super) skips_fixes: bool,
}

impl<'r> ModuleRun<'r> {
    pub(super) fn new(context: RunContext<'r>, target: &'r TargetDirectory) -> Self {
        Self { context, target, mode: context.request.mode, frozen: None, skips_fixes: false }
    }

    pub(super) fn with_frozen(self, frozen: &'r FrozenFiles) -> Self {
        Self { frozen: Some(frozen), ..self }
    }

    fn create_policy(&self) -> TargetPolicy<'r> {
        TargetPolicy { context: self.context, target: self.target, frozen: self.frozen }
    }

    fn create_checker<'c>(&'c self, rule_set: &'c RuleSet, policy: &'c TargetPolicy<'c>) -> ModuleChecker<'c> {
        let (path, path_in_repository) = (&self.target.listing.path, &self.target.path_in_repository);
        ModuleChecker { rule_set, path, path_in_repository, policy, validation: Validation::Semantics }
    }

    fn read_directory(&self) -> Directory {
        let RunContext { request, workspace, .. } = self.context;
        let mut directory = workspace.load_directory(&self.target.listing);
        if let Some(stdin) = &request.targets.stdin {
            let files = self.target.selected_names().map(|name| {
                let id = FileId::new(&directory.path().join(name));
                let file = File::new(id.clone(), Source::new(request.vfs.display_path(id.path()), &stdin.text));
                (id, Some(Arc::new(file)))
            });
            directory = directory.with_files(files);
        }
        self.target.selected_names().for_each(|name| _ = directory.file(name));
        directory
    }

    pub(super) fn load(&self) -> Loaded {
        if let Some(changed_lines) = &self.context.scope.changed_lines
            && !self.target.selected_names().any(|name| changed_lines.contains_file(&self.target.resolve_file(name)))
        {
            return Loaded::Skipped(Vec::new());
        }
        let (directory, policy) = (self.read_directory(), self.create_policy());
        if self.context.stage_planner.is_some() {
            return Loaded::Triggered(Arc::new(directory), Candidates::default());
        }
        let checker = self.create_checker(&self.target.settings.rule_set, &policy);
        let candidates = checker.scan(&directory);
        if candidates.is_empty() {
            return Loaded::Skipped(checker.collect_file_errors(&directory));
        }
        Loaded::Triggered(Arc::new(directory), candidates)
    }

    /// Checks or fixes the module independently of the others.
    pub(super) fn process(&self, loaded: Loaded) -> Outcome {
        let outcome = match loaded {
            Loaded::Skipped(errors) => Outcome { errors, ..Outcome::default() },
            Loaded::Triggered(directory, candidates) => {
                let original = Overlay::from_directory(directory);
                let snapshot = self.context.workspace.snapshot().with_overlay(&original);
                let (outcome, overlay) = self.run(&snapshot, None, Some(candidates));
                let mut changes = overlay.to_file_changes();
                // Files without a fixed finding are written first: while the others are old, a new run finds the rest.
                let with_finding: HashSet<_> = outcome.applied.iter().map(|(_, file)| file.path()).collect();
                changes.sort_by_key(|change| with_finding.contains(&*change.path));
                Outcome { changes, ..outcome }
            }
        };
        Outcome { files_checked: self.target.selected_names().count(), ..outcome }
    }

    /// Fixes the module on top of `earlier`, the changes of other modules. Its fixes may change any directory.
    pub(super) fn process_on_top_of(&self, earlier: &Overlay) -> (Outcome, Overlay) {
        let original = Overlay::from_directory(Arc::new(self.read_directory()));
        self.run(&self.context.workspace.snapshot().with_overlay(&original), Some(earlier), None)
    }

    fn run(
        &self,
        on_disk: &Snapshot<'_>,
        earlier: Option<&Overlay>,
        candidates: Option<Candidates>,
    ) -> (Outcome, Overlay) {
        let (policy, settings) = (self.create_policy(), &self.target.settings);
        let checker = self.create_checker(&settings.rule_set, &policy);
        let base = earlier.map_or_else(|| on_disk.fork(), |earlier| on_disk.with_overlay(earlier));
        let mut overlay = Overlay::default();
        let result = catch_unwind(AssertUnwindSafe(|| match self.context.stage_planner {
            Some(plan) => self.run_stages(
                checker,
                plan(on_disk.module(checker.path), settings),
                &base,
                &mut overlay,
                earlier.is_some(),
            ),
            None => {
                let outcome = self.run_rule_set(checker, on_disk, earlier.map(|_| &base), &mut overlay, candidates)?;
                Ok(Outcome { stages: vec![settings.rule_set.clone()], ..outcome })
            }
        }));
        let mut outcome = match result.unwrap_or_else(|_| Err(checker.create_panic_error(on_disk, "hclmend"))) {
            Ok(outcome) if !outcome.is_deferred => outcome,
            failed => {
                overlay = Overlay::default();
                failed.unwrap_or_else(|error| Outcome { errors: vec![error], ..Outcome::default() })
            }
        };
        outcome.errors.extend(checker.collect_file_errors(base.with_overlay(&overlay).directory(checker.path)));
        (outcome, overlay)
    }

    /// Returns `None` if the module has to be deferred.
    fn fix(
        &self,
        checker: ModuleChecker<'_>,
        base: &Snapshot<'_>,
        overlay: &mut Overlay,
        candidates: Candidates,
        allows_cross_module_fixes: bool,
    ) -> Result<Option<Fixed>, Error> {
        let request = self.context.request;
        let accept = |proposal: &crate::engine::Proposal<'_>| request.observer.accept(proposal);
        let options =
            FixOptions { applies_unsafe_fixes: request.unsafe_fixes, allows_cross_module_fixes, accept: &accept };
        Ok(match checker.fix(base, overlay, candidates, options)? {
            FixResult::Done(fixed) => Some(fixed),
            FixResult::NeedsCrossModuleFixes => None,
        })
    }

    /// Loads the selected files of the module as `snapshot` has it, and runs the prefilter on them.
    fn scan(&self, checker: ModuleChecker<'_>, snapshot: &Snapshot<'_>) -> Candidates {
        let module = snapshot.module(checker.path);
        module.files().for_each(drop);
        self.target.selected_names().for_each(|name| _ = module.directory.file(name));
        checker.scan(module.directory)
    }

    /// `changed` is the workspace with other modules' changes, if the module is fixed on top of those.
    fn run_rule_set(
        &self,
        checker: ModuleChecker<'_>,
        on_disk: &Snapshot<'_>,
        changed: Option<&Snapshot<'_>>,
        overlay: &mut Overlay,
        candidates: Option<Candidates>,
    ) -> Result<Outcome, Error> {
        let request = self.context.request;
        let base = changed.unwrap_or(on_disk);
        let candidates = candidates.unwrap_or_else(|| self.scan(checker, base));
        if self.mode == Mode::Check {
            let mut findings = checker.check(base, &candidates)?;
            // A built-in codemod establishes the conditions of `apply_change` itself, which saves reparsing.
            checker.validate_fixes(base, &mut findings, |codemod| codemod.group == crate::rules::Group::User);
            return Ok(Outcome {
                diagnostics: create_diagnostics(base, &findings, request.complete_fixes),
                ..Outcome::default()
            });
        }
        let Some(fixed) = self.fix(checker, base, overlay, candidates, changed.is_some())? else {
            return Ok(Outcome { is_deferred: true, ..Outcome::default() });
        };
        let findings_on_disk = changed.map(|_| checker.check(on_disk, &self.scan(checker, on_disk))).transpose()?;
        // After a dry run the files on disk are the old ones, so that is what positions must refer to.
        let is_dry_run = self.mode == Mode::Preview && request.targets.stdin.is_none();
        let diagnostics = match (&fixed.remaining, &findings_on_disk) {
            (Some(remaining), _) if !is_dry_run => {
                create_diagnostics(&base.with_overlay(overlay), remaining, request.complete_fixes)
            }
            (Some(remaining), Some(initial)) => {
                create_diagnostics(on_disk, Fixed::select_remaining(initial.iter(), remaining), request.complete_fixes)
            }
            _ => create_diagnostics(base, fixed.find_unresolved_initial(), request.complete_fixes),
        };
        let unfixed = findings_on_disk.as_ref().unwrap_or(&fixed.initial);
        let may_be_discarded = self.mode == Mode::Write && !fixed.applied.is_empty();
        let unfixed =
            if may_be_discarded { create_diagnostics(on_disk, unfixed, request.complete_fixes) } else { Vec::new() };
        Ok(Outcome { diagnostics, unfixed, applied: fixed.applied, warnings: fixed.warnings, ..Outcome::default() })
    }

    fn run_stages(
        &self,
        checker: ModuleChecker<'_>,
        stages: Stages,
        base: &Snapshot<'_>,
        overlay: &mut Overlay,
        allows_cross_module_fixes: bool,
    ) -> Result<Outcome, Error> {
        let mut outcome = Outcome::default();
        // For each stage, its remaining findings and the number of fixes that had been applied when it found them.
        let mut results = Vec::new();
        for rule_set in stages.applied.iter().filter(|_| !self.skips_fixes && self.mode != Mode::Check) {
            let checker = ModuleChecker { rule_set, ..checker };
            let candidates = self.scan(checker, &base.with_overlay(overlay));
            let Some(mut fixed) = self.fix(checker, base, overlay, candidates, allows_cross_module_fixes)? else {
                return Ok(Outcome { is_deferred: true, ..Outcome::default() });
            };
            outcome.applied.append(&mut fixed.applied);
            outcome.warnings.append(&mut fixed.warnings);
            results.push((rule_set, fixed.remaining, outcome.applied.len()));
        }
        let (snapshot, mut results) = (base.with_overlay(overlay), results.into_iter().peekable());
        for rule_set in &stages.reported {
            let checker = ModuleChecker { rule_set, ..checker };
            let findings = match results.next_if(|(applied, ..)| Arc::ptr_eq(applied, rule_set)) {
                Some((_, Some(remaining), applied_count))
                    if remaining.is_empty() || applied_count == outcome.applied.len() =>
                {
                    remaining
                }
                _ => {
                    let mut findings = checker.check(&snapshot, &self.scan(checker, &snapshot))?;
                    checker.validate_fixes(&snapshot, &mut findings, |_| true);
                    findings
                }
            };
            outcome.diagnostics.extend(create_diagnostics(&snapshot, &findings, self.context.request.complete_fixes));
        }
        Ok(Outcome { stages: stages.reported, ..outcome })
    }
}
