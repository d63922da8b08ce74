//! One pass of every selected codemod, and the rules that hold for all of their fixes.

use super::ModuleChecker;
use super::apply::{create_json_error, find_lost_comment};
use super::prefilter::{SUPPRESSION_MARK, Triggered};
use super::suppress::{UNUSED_SUPPRESSION_ID, replace_fix_with_suppression};
use crate::change::Finding;
use crate::configs::{FileKind, Version, is_json};
use crate::diagnostics::{Applicability, Error, NoFixReason};
use crate::rules::{Codemod, Context, Findings};
use crate::semantic::{Directory, Module, Snapshot, Support};
use crate::syntax::File;
use crate::text::FileId;
use foldhash::HashSet;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A module with this many bytes to parse is parsed on several threads.
const PARALLEL_PARSE_BYTES: usize = 256 * 1024;

/// The files of a module in which the prefilter found a trigger or a suppression comment.
#[derive(Clone, Default)]
pub(crate) struct Candidates(BTreeMap<FileId, Triggered>);

impl Candidates {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl ModuleChecker<'_> {
    /// Runs the prefilter on the loaded files of `directory`.
    pub(crate) fn scan(&self, directory: &Directory) -> Candidates {
        let mut candidates = Candidates::default();
        directory.loaded_files().for_each(|file| self.scan_file(&file.id, Some(file), &mut candidates));
        candidates
    }

    /// Updates `candidates` for the current version of the file `id`, which is `None` if it was deleted.
    pub(super) fn scan_file(&self, id: &FileId, file: Option<&File>, candidates: &mut Candidates) {
        candidates.0.remove(id);
        let Some(file) = file.filter(|file| !is_json(file)) else { return };
        let mut triggered = match &self.rule_set.prefilter {
            Some(prefilter) => prefilter.scan(file.text()),
            None => Triggered {
                codemods: (0..self.rule_set.codemods.len()).collect(),
                has_suppressions: file.text().contains(SUPPRESSION_MARK),
            },
        };
        if triggered.codemods.is_empty() && !triggered.has_suppressions {
            return;
        }
        let (is_checked, kind) = (self.policy.is_checked(id), FileKind::of(file.name()));
        triggered.has_suppressions &= is_checked;
        let checks_unused = triggered.has_suppressions && self.rule_set.reports_unused_suppressions();
        if checks_unused {
            let unselected = self.rule_set.all_codemods().enumerate().skip(self.rule_set.codemods.len());
            let named = unselected.filter(|(_, (codemod, _))| file.text().contains(&*codemod.id));
            triggered.codemods.extend(named.map(|(index, _)| index));
        }
        triggered.codemods.retain(|&index| {
            let codemod = &self.rule_set.get_codemod(index).0;
            let applies = match &codemod.files {
                Some(globs) => globs.matches(&self.path_in_repository.join(file.name())),
                None => kind == FileKind::Native,
            };
            applies
                && (codemod.spans_module
                    || (is_checked && (checks_unused || !self.policy.is_disabled(&codemod.id, id))))
                && (self.rule_set.prefilter.is_none()
                    || checks_unused
                    || codemod.prescan.as_ref().is_none_or(|prescan| prescan(file.text())))
        });
        if !triggered.codemods.is_empty() || triggered.has_suppressions {
            candidates.0.insert(id.clone(), triggered);
        }
    }

    /// Returns the findings by file and offset, outermost first.
    pub(crate) fn check(&self, snapshot: &Snapshot<'_>, candidates: &Candidates) -> Result<Vec<Finding>, Error> {
        let module = snapshot.module(self.path);
        let files = candidates
            .0
            .iter()
            .filter_map(|(id, triggered)| Some((&**module.directory.file(id.file_name())?, triggered)));
        let files: Vec<(&File, &Triggered)> = files.collect();
        self.parse_ahead(&files);
        let mut findings = match module.split_by_dialect()[..] {
            [first, second] => merge_dialect_findings(
                [first, second],
                [self.run_codemods(first, &files)?, self.run_codemods(second, &files)?],
            ),
            _ => self.run_codemods(module, &files)?,
        };
        let marked_files = files.iter().filter(|(_, triggered)| triggered.has_suppressions).map(|(file, _)| *file);
        self.apply_suppressions(module, &Vec::from_iter(marked_files), &mut findings);
        self.filter_findings(snapshot, &mut findings);
        findings.iter_mut().for_each(|finding| self.classify_fix(snapshot, finding));
        findings.sort_by(|left, right| {
            (&left.file, left.span.start, right.span.end).cmp(&(&right.file, right.span.start, left.span.end))
        });
        Ok(findings)
    }

    /// Returns the errors of the checked files that could not be read, or that were needed and did not parse.
    pub(crate) fn collect_file_errors(&self, directory: &Directory) -> Vec<Error> {
        let failed =
            directory.loaded_files().filter(|file| file.known_error().is_some() && self.policy.is_checked(&file.id));
        failed.filter_map(|file| file.known_error().cloned()).collect()
    }

    fn parse_ahead(&self, files: &[(&File, &Triggered)]) {
        let needed =
            files.iter().filter(|(file, triggered)| !triggered.codemods.is_empty() && self.policy.is_checked(&file.id));
        let needed: Vec<&File> = needed.map(|(file, _)| *file).collect();
        if needed.iter().map(|file| file.text().len()).sum::<usize>() > PARALLEL_PARSE_BYTES {
            needed.par_iter().for_each(|file| _ = file.root());
        } else {
            needed.iter().for_each(|file| _ = file.root());
        }
    }

    fn run_codemods(&self, module: Module<'_>, files: &[(&File, &Triggered)]) -> Result<Vec<Finding>, Error> {
        let mut files_by_codemod: BTreeMap<usize, Vec<&File>> = BTreeMap::new();
        for (file, triggered) in files.iter().filter(|(file, _)| !module.excludes(file)) {
            triggered.codemods.iter().for_each(|&index| files_by_codemod.entry(index).or_default().push(file));
        }
        let mut all_findings = Vec::new();
        for (index, files) in files_by_codemod {
            let (codemod, options) = self.rule_set.get_codemod(index);
            let roots = files.iter().filter(|_| !codemod.spans_module).filter_map(|file| file.root().ok()).collect();
            let mut findings = Findings::new(codemod.id.clone());
            // A gap that one codemod recorded must not withhold the next codemod's fixes.
            module.snapshot.take_gap();
            catch_unwind(AssertUnwindSafe(|| {
                (codemod.check)(&Context { module: &module, roots, options }, &mut findings)
            }))
            .map_err(|_| self.create_panic_error(module.snapshot, &codemod.id))?;
            findings
                .list
                .retain(|finding| finding.file.directory() == self.path && self.policy.is_checked(&finding.file));
            if findings.list.iter().any(|finding| finding.available_fix().is_some())
                && let Err(reason) = check_module_preconditions(codemod, &module, &mut findings.list)
            {
                findings.list.iter_mut().for_each(|finding| finding.withhold(&reason));
            }
            all_findings.append(&mut findings.list);
        }
        Ok(all_findings)
    }

    /// Marks the fix unsafe if it loses a comment, and withholds it if it changes a file that may not be written.
    fn classify_fix(&self, snapshot: &Snapshot<'_>, finding: &mut Finding) {
        if self.rule_set.adds_suppressions
            && let Some(file) = snapshot.file(&finding.file)
        {
            replace_fix_with_suppression(file, finding);
        }
        let Some(Ok(fix)) = &mut finding.fix_status else { return };
        fix.change.normalize();
        if *finding.codemod != *UNUSED_SUPPRESSION_ID && find_lost_comment(snapshot, &fix.change).is_some() {
            fix.add_risk("it drops a comment".into());
        }
        if !fix.is_safe() && self.policy.promotes_fixes(&finding.codemod) {
            fix.applicability = Applicability::Safe;
        }
        let ensure_writable = |id: &FileId| match snapshot.file(id).filter(|file| is_json(file)) {
            Some(file) => Err(create_json_error(file).describe()),
            None if self.policy.is_disabled(&finding.codemod, id) => {
                let path = snapshot.workspace().vfs().display_path(id.path());
                Err(format!("it must also change {}, where `per_path_ignores` turns this codemod off", path.display()))
            }
            None => self.policy.ensure_writable(id),
        };
        let result = fix.change.files().try_for_each(ensure_writable);
        result.unwrap_or_else(|reason| finding.withhold(reason));
    }
}

/// A file that both tools read is changed only if both need the same change to it.
fn merge_dialect_findings(modules: [Module<'_>; 2], findings: [Vec<Finding>; 2]) -> Vec<Finding> {
    let [first, second] = modules.map(|module| module.files().map(|file| &file.id).collect::<HashSet<_>>());
    let mut by_location: BTreeMap<_, Vec<Finding>> = BTreeMap::new();
    for finding in findings.into_iter().flatten() {
        let key = (finding.file.clone(), finding.span, finding.codemod.clone(), finding.message.clone());
        by_location.entry(key).or_default().push(finding);
    }
    let merged = by_location.into_values().map(|mut versions| {
        let mut finding = versions.remove(0);
        let changes_shared_file = finding
            .available_fix()
            .is_some_and(|fix| fix.change.files().any(|file| first.contains(file) && second.contains(file)));
        if changes_shared_file && versions.first().is_none_or(|other| other.fix_status != finding.fix_status) {
            finding.withhold(
                "a .tofu file shadows a .tf file here, and Terraform and OpenTofu would need different changes",
            );
        }
        finding
    });
    merged.collect()
}

/// Fails if the module's Terraform is too old for `codemod`'s fixes, or if the codemod's analysis has a gap.
fn check_module_preconditions(
    codemod: &Codemod,
    module: &Module<'_>,
    findings: &mut [Finding],
) -> Result<(), NoFixReason> {
    let (tool, since) = match codemod.since_opentofu.filter(|_| module.uses_opentofu()) {
        Some(since) => ("OpenTofu", Some(since)),
        None => ("Terraform", codemod.since),
    };
    if let Some(since) = since {
        match module.check_terraform_version(since) {
            Support::Absent => {
                return Err(format!(
                    "it needs {tool} {since}, which `required_version` rules out, here or in a caller"
                ));
            }
            Support::Partial if since > Version::WIDELY_AVAILABLE => {
                let fixes = findings.iter_mut().filter_map(Finding::available_fix_mut);
                fixes.for_each(|fix| {
                    fix.add_risk(format!("it needs {tool} {since}, and `required_version` allows older"))
                });
            }
            _ => {}
        }
        if let Some(file) = module.files().find(|file| file.is_known_legacy()) {
            return Err(format!("it needs {tool} {since}, and {} is written for 0.11", file.name()));
        }
    }
    module
        .snapshot
        .take_gap()
        .map_or(Ok(()), |gap| Err(format!("it depends on code that could not be analyzed: {}", gap.describe())))
}
