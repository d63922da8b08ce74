//! Fixes that change more than one directory. Modules that have one are fixed one at a time, after all the others.

use super::module::{ModuleRun, Outcome};
use super::{RunContext, symlinks};
use crate::semantic::Overlay;
use crate::syntax::File;
use crate::text::FileId;
use crate::vfs::FileChange;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

/// Bounds how often one module is fixed again because another module's fix changed it.
const MAX_RUNS_PER_MODULE: usize = 16;

/// Fixes the deferred modules, and returns the indexes of the outcomes that must be written as one transaction.
pub(super) fn fix_deferred_modules(context: RunContext<'_>, outcomes: &mut [Outcome]) -> BTreeSet<usize> {
    let mut unfixed: BTreeSet<usize> = (0..outcomes.len()).filter(|&index| outcomes[index].is_deferred).collect();
    let Some(&first_index) = unfixed.first() else { return unfixed };
    let frozen = symlinks::freeze_shared_files(context);
    let files = outcomes.iter().flat_map(|outcome| &outcome.changes).map(|change| {
        let id = FileId::new(&change.path);
        (id.clone(), change.after.clone().map(|source| Arc::new(File::new(id, source))))
    });
    let mut overlay = Overlay::from_files(&context.workspace.snapshot(), files.collect());
    let (mut joint, mut stale, mut run_counts) = (unfixed.clone(), BTreeSet::new(), vec![0; outcomes.len()]);
    let mut changes: Vec<FileChange> = Vec::new();
    while let Some((index, is_rerun)) =
        unfixed.pop_first().map(|index| (index, false)).or_else(|| Some((stale.pop_first()?, true)))
    {
        stale.remove(&index);
        run_counts[index] += 1;
        let mut run = ModuleRun::new(context, &context.scope.directories[index]).with_frozen(&frozen);
        // A stage may invert a value in place, so it must not run twice.
        run.skips_fixes = is_rerun;
        let (outcome, module_overlay) = run.process_on_top_of(&overlay);
        for change in module_overlay.to_file_changes() {
            let changed_index = change.path.parent().and_then(|directory| context.scope.find_index(directory));
            joint.extend(changed_index);
            stale
                .extend(changed_index.filter(|&changed| changed != index && run_counts[changed] < MAX_RUNS_PER_MODULE));
            changes.push(change);
        }
        overlay.merge(module_overlay);
        outcomes[index].merge_rerun(outcome);
    }
    let mut combined: BTreeMap<PathBuf, FileChange> = BTreeMap::new();
    let earlier_changes: Vec<FileChange> =
        joint.iter().flat_map(|&index| std::mem::take(&mut outcomes[index].changes)).collect();
    for change in earlier_changes.into_iter().chain(changes) {
        combined
            .entry(change.path.clone())
            .and_modify(|earlier| earlier.after = change.after.clone())
            .or_insert(change);
    }
    outcomes[first_index].changes = combined.into_values().filter(FileChange::is_effective).collect();
    joint
}
