//! `hclmend upgrade`: runs each phase on every module in memory, and writes the result as one transaction.

use super::scope::{Locations, Scope};
use super::{Mode, Report, Request, RunContext, Stages, fix_modules};
use crate::codemods::upgrade::{
    Component, ModuleEvidence, Packs, Phase, Stage, State, SyntaxAge, TARGET_SCHEMA_ID, VersionArguments, VersionRange,
    Versions,
};
use crate::configs::{Address, AddressKind, Reference, find_declarations};
use crate::diagnostics::{Diagnostic, Error, ErrorKind};
use crate::engine::{RuleSet, UNMODIFIED_CLAUSE};
use crate::rules::Options;
use crate::semantic::{Module, Workspace};
use crate::settings::Settings;
use crate::vfs::{self, FileChange, WriteSession};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) struct UpgradeRequest {
    pub(crate) versions: VersionArguments,
    pub(crate) state: Option<State>,
    pub(crate) no_moved: bool,
}

/// Each upgraded component, its target major version, and its starting versions if any is known.
pub(crate) type UpgradedVersions = Vec<(Component, u32, Option<VersionRange>)>;

/// An error here means that nothing was written.
pub(crate) fn run_upgrade(
    request: &Request<'_>,
    mut upgrade: UpgradeRequest,
) -> Result<(Report, UpgradedVersions), Error> {
    let locations = Locations::resolve(&request.vfs, &request.targets);
    let session =
        (request.mode == Mode::Write).then(|| WriteSession::begin(&locations.repository_roots)).transpose()?;
    let scope = Scope::discover(&request.vfs, &request.targets, &request.flags, locations)?;
    let mut run =
        UpgradeRun { request, scope: &scope, report: Report::new(&scope, session.as_ref()), changes: BTreeMap::new() };
    let selected: Vec<PathBuf> = scope.directories.iter().map(|target| target.listing.path.clone()).collect();

    let original = run.create_workspace();
    let syntax_ages =
        selected.par_iter().map(|path| (path.as_path(), SyntaxAge::of(&original.snapshot().module(path)))).collect();
    drop(original);
    let syntax_stage =
        Vec::from_iter(upgrade.versions.includes(Component::Terraform).then(Stage::create_syntax_repair));
    run.run_phase(Phase::Syntax, &Vec::from_iter(&syntax_stage), None)?;

    let repaired = run.create_workspace();
    let evidence = collect_evidence(&repaired, &selected, &syntax_ages);
    let versions =
        Arc::new(Versions::resolve(&upgrade.versions, &selected, &evidence, |path| run.get_display_path(path))?);
    if let Some(state) = &mut upgrade.state {
        let roots = selected.iter().filter(|path| evidence[*path].callers().is_empty());
        let roots = roots.map(|path| (path.clone(), collect_state_addresses(&repaired.snapshot().module(path))));
        state.bind_to_root(roots, |path| run.get_display_path(path))?;
    }
    drop(repaired);

    let packs = Packs::load(&versions, upgrade.state, upgrade.no_moved)?;
    let stages: Vec<&Stage> = syntax_stage.iter().chain(&packs.stages).collect();
    for phase in [Phase::Constraints, Phase::Language, Phase::Providers] {
        run.run_phase(phase, &stages, Some(&versions))?;
    }
    let mut report = run.finish(session.as_ref());
    let skipped = packs.collect_skipped_components();
    if !skipped.is_empty() {
        let flags = skipped.iter().map(|component| match component {
            Component::Terraform => "--from terraform=0.11".to_owned(),
            _ => format!("--from {component}=MAJOR"),
        });
        let message = format!(
            "the starting version is unknown, so rules that would also match current code were skipped; to run them, pass {}",
            Vec::from_iter(flags).join(" ")
        );
        report.warnings.push(Error::new(ErrorKind::IncompleteAnalysis, message));
    }
    Ok((report, versions.targets().collect()))
}

/// Returns the evidence of the `selected` modules and of their transitive callers.
fn collect_evidence(
    workspace: &Workspace,
    selected: &[PathBuf],
    syntax_ages: &HashMap<&Path, SyntaxAge>,
) -> HashMap<PathBuf, ModuleEvidence> {
    let collect = |path: PathBuf| {
        let snapshot = workspace.snapshot();
        let module = snapshot.module(&path);
        let syntax_age = syntax_ages.get(&*path).copied().unwrap_or_else(|| SyntaxAge::of(&module));
        (path.clone(), ModuleEvidence::collect(&module, syntax_age))
    };
    let mut evidence: HashMap<PathBuf, ModuleEvidence> = HashMap::new();
    let mut pending: HashSet<PathBuf> = selected.iter().cloned().collect();
    while !pending.is_empty() {
        let collected: Vec<_> = pending.into_par_iter().map(collect).collect();
        pending = collected.iter().flat_map(|(_, module)| module.callers()).cloned().collect();
        evidence.extend(collected);
        pending.retain(|path| !evidence.contains_key(path));
    }
    evidence
}

/// Returns the addresses of the resources and module calls that `module` declares, has moved or has removed.
fn collect_state_addresses(module: &Module<'_>) -> HashSet<String> {
    let roots = || module.parse_files_containing([]);
    let former = roots()
        .flat_map(Reference::within)
        .filter(|reference| reference.is_state_address())
        .map(|reference| reference.address);
    let addresses = roots().flat_map(find_declarations).map(|(address, _)| address).chain(former);
    let has_state = |address: &Address<'_>| matches!(address.kind, AddressKind::Resource | AddressKind::Module);
    addresses.filter(has_state).map(|address| address.to_string()).collect()
}

struct UpgradeRun<'r> {
    request: &'r Request<'r>,
    scope: &'r Scope,
    report: Report,
    /// The combined changes of the phases so far.
    changes: BTreeMap<PathBuf, FileChange>,
}

impl UpgradeRun<'_> {
    fn get_display_path(&self, directory: &Path) -> PathBuf {
        Some(self.request.vfs.display_path(directory)).filter(|path| !path.is_empty()).unwrap_or(".".into())
    }

    /// Returns the workspace as the phases so far have left it. Only the last phase creates or deletes files.
    fn create_workspace(&self) -> Workspace {
        let texts = self.changes.iter().filter_map(|(path, change)| Some((path.clone(), change.after.clone()?)));
        Workspace::new(Arc::new(self.request.vfs.with_unwritten_files(texts.collect())), self.scope.create_repository())
    }

    /// Applies the fixes of those `stages` that are in `phase`. The last phase also collects the findings of all of them.
    fn run_phase(&mut self, phase: Phase, stages: &[&Stage], versions: Option<&Versions>) -> Result<(), Error> {
        let is_last = phase == Phase::Providers;
        let stages: Vec<&Stage> = stages.iter().copied().filter(|stage| is_last || stage.phase == phase).collect();
        let rule_sets_by_ignored_ids = Mutex::new(HashMap::new());
        let plan = |module: Module<'_>, settings: &Settings| {
            let mut cache = rule_sets_by_ignored_ids.lock().unwrap_or_else(PoisonError::into_inner);
            let rule_sets: &Vec<Arc<RuleSet>> = cache.entry(settings.ignored_ids.clone()).or_insert_with(|| {
                stages
                    .iter()
                    .map(|stage| create_rule_set(stage, &settings.ignored_ids, !self.request.flags.no_prefilter))
                    .collect()
            });
            let mut planned = Stages { applied: Vec::new(), reported: Vec::new() };
            for (stage, rule_set) in stages.iter().zip(rule_sets) {
                if stage
                    .component
                    .zip(versions)
                    .is_none_or(|(component, versions)| versions.get_target(component, module.path).is_some())
                {
                    planned.applied.extend((stage.phase == phase).then(|| rule_set.clone()));
                    planned.reported.extend(is_last.then(|| rule_set.clone()));
                }
            }
            planned
        };
        let workspace = self.create_workspace();
        let context =
            RunContext { request: self.request, scope: self.scope, workspace: &workspace, stage_planner: Some(&plan) };
        for mut outcome in fix_modules(context)?.0 {
            for change in outcome.changes.drain(..) {
                self.changes
                    .entry(change.path.clone())
                    .and_modify(|earlier| earlier.after = change.after.clone())
                    .or_insert(change);
            }
            if !is_last {
                // The last phase reports the files that cannot be read or parsed, at their final positions.
                outcome.errors.retain(|error| {
                    matches!(error.kind, ErrorKind::NoConvergence | ErrorKind::InvalidChange | ErrorKind::Internal)
                });
                outcome.files_checked = 0;
            }
            for error in &mut outcome.errors {
                error.message = error.message.replace(UNMODIFIED_CLAUSE, "the module was upgraded only in part");
            }
            self.report.add_outcome(outcome);
        }
        Ok(())
    }

    fn finish(self, session: Option<&WriteSession>) -> Report {
        let Self { request, scope, mut report, changes } = self;
        report.changes = changes.into_values().filter(FileChange::is_effective).collect();
        if let Some(Err(error)) = session.and_then(|session| session.commit_all(&[&report.changes]).pop()) {
            report = Report { errors: report.errors, files_checked: report.files_checked, ..Report::default() };
            report.errors.extend((!vfs::was_interrupted()).then_some(error));
        }
        // A rule's finding has better advice than the index's finding at the same position.
        let is_generic = |diagnostic: &Diagnostic| *diagnostic.codemod == *TARGET_SCHEMA_ID;
        let get_position = |diagnostic: &Diagnostic| (diagnostic.source.path.clone(), diagnostic.span.start);
        let explained: HashSet<_> =
            report.diagnostics.iter().filter(|diagnostic| !is_generic(diagnostic)).map(get_position).collect();
        report
            .diagnostics
            .retain(|diagnostic| !is_generic(diagnostic) || !explained.contains(&get_position(diagnostic)));
        report.finish(request, scope);
        report
    }
}

fn create_rule_set(stage: &Stage, ignored_ids: &[String], use_prefilter: bool) -> Arc<RuleSet> {
    let is_ignored = |name: &str| ignored_ids.iter().any(|id| id == name);
    let codemods = stage.codemods.iter().filter(|codemod| !is_ignored(&codemod.id) && !is_ignored(&stage.pack_name));
    let codemods: Vec<_> = codemods.map(|codemod| (codemod.clone(), Options::default())).collect();
    // A codemod with no trigger literals runs on every file.
    let use_prefilter = use_prefilter && codemods.iter().all(|(codemod, _)| !codemod.triggers.is_empty());
    Arc::new(RuleSet::new(codemods, None, use_prefilter))
}
