//! A file that several modules share through symlinks is written once, and only if they all need the same text.

use super::module::{ModuleRun, Outcome};
use super::policy::FrozenFiles;
use super::selection::TargetDirectory;
use super::{Mode, RunContext};
use crate::configs::FileKind;
use crate::diagnostics::Error;
use crate::settings::Resolver;
use crate::text::Source;
use crate::vfs::{self, Repository};
use foldhash::{HashMap, HashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Returns each symlink to a file in `repository`, with its target.
pub(super) fn list_symlinks(repository: &Repository) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    let symlinks = repository.listings().iter().flat_map(|listing| {
        listing.entries.iter().filter(|entry| entry.is_link).map(|entry| listing.path.join(&entry.name))
    });
    symlinks.filter_map(|symlink| symlink.canonicalize().ok().map(|target| (symlink, target)))
}

/// Returns every symlink and every target of one, none of which a cross-module fix may change.
pub(super) fn freeze_shared_files(context: RunContext<'_>) -> FrozenFiles {
    let paths = list_symlinks(context.workspace.repository()).flat_map(<[PathBuf; 2]>::from);
    paths
        .map(|path| (path, "is shared through a symlink, and this module has a fix that spans modules".to_owned()))
        .collect()
}

/// Returns, for each target of a symlink, the paths under which modules list it.
fn collect_aliases(context: RunContext<'_>) -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let is_used = |path: &Path| {
        context.scope.is_selected(path)
            || path.file_name().is_some_and(|name| FileKind::of(&name.to_string_lossy()) == FileKind::Native)
    };
    let mut aliases: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for (symlink, target) in list_symlinks(context.workspace.repository()).filter(|(symlink, _)| is_used(symlink)) {
        aliases
            .entry(target)
            .or_insert_with_key(|target| Vec::from_iter(is_used(target).then(|| target.clone())))
            .push(symlink);
    }
    aliases
}

/// The new text of each changed file of one module; `None` for a file that is deleted.
type NewTexts = HashMap<PathBuf, Option<Arc<Source>>>;

fn collect_new_texts(outcome: &Outcome) -> NewTexts {
    outcome.changes.iter().map(|change| (change.path.clone(), change.after.clone())).collect()
}

/// Makes `outcomes` agree on each shared file, and returns the indexes of those that must be written together.
pub(super) fn reconcile(context: RunContext<'_>, outcomes: &mut [Outcome]) -> Result<BTreeSet<usize>, Error> {
    let (RunContext { request, scope, .. }, aliases) = (context, collect_aliases(context));
    if aliases.is_empty() {
        return Ok(BTreeSet::new());
    }
    let find_index = |path: &PathBuf| scope.find_index(path.parent()?).filter(|_| scope.is_selected(path));
    let mut resolver = Resolver::new(&request.vfs, &request.flags)?;
    let mut frozen = FrozenFiles::default();
    let preview = |target: &TargetDirectory, frozen: &FrozenFiles| {
        let mut run = ModuleRun::new(context, target).with_frozen(frozen);
        run.mode = Mode::Preview;
        collect_new_texts(&run.process(run.load()))
    };
    // A check must offer only the fixes that `fix` would apply, so it previews them.
    let get_new_texts = |index: usize, outcome: &Outcome, frozen: &FrozenFiles| match request.mode {
        Mode::Check => preview(&scope.directories[index], frozen),
        _ => collect_new_texts(outcome),
    };
    let sharing: BTreeSet<usize> = aliases.values().flatten().filter_map(find_index).collect();
    let mut new_texts: HashMap<usize, NewTexts> =
        sharing.iter().map(|&index| (index, get_new_texts(index, &outcomes[index], &frozen))).collect();
    loop {
        let mut newly_frozen = Vec::new();
        for (target, paths) in aliases.iter().filter(|(_, paths)| !frozen.contains_key(&paths[0])) {
            let Some(expected) = paths.iter().find_map(|path| new_texts[&find_index(path)?].get(path)) else {
                continue;
            };
            let is_expected = |texts: &NewTexts, path| {
                texts
                    .get(path)
                    .and_then(Option::as_ref)
                    .zip(expected.as_ref())
                    .is_some_and(|(own, expected)| own.text == expected.text)
            };
            let is_given = request.targets.stdin.is_some()
                || scope.is_selected(target)
                || scope.admits_symlink_target(request, target);
            let mut conflict = (!is_given).then(|| {
                format!(
                    "is a symlink to {}, which is not among the files to fix",
                    request.vfs.display_path(target).display()
                )
            });
            for path in paths {
                let agrees = match find_index(path) {
                    _ if conflict.is_some() => break,
                    Some(index) => is_expected(&new_texts[&index], path),
                    None => is_expected(&preview(&select_only(path, &mut resolver)?, &frozen), path),
                };
                conflict = (!agrees)
                    .then(|| "is shared through symlinks by modules that need different changes to it".to_owned());
            }
            newly_frozen
                .extend(conflict.iter().flat_map(|reason| paths.iter().map(|path| (path.clone(), reason.clone()))));
        }
        if newly_frozen.is_empty() {
            return Ok(deduplicate_changes(context, &aliases, outcomes));
        }
        let affected: BTreeSet<usize> = newly_frozen.iter().filter_map(|(path, _)| find_index(path)).collect();
        frozen.extend(newly_frozen);
        for index in affected {
            let run = ModuleRun::new(context, &scope.directories[index]).with_frozen(&frozen);
            outcomes[index] = run.process(run.load());
            new_texts.insert(index, get_new_texts(index, &outcomes[index], &frozen));
        }
    }
}

/// Returns the directory that lists `path`, with only that file selected.
fn select_only(path: &Path, resolver: &mut Resolver<'_>) -> Result<TargetDirectory, Error> {
    let listing = vfs::list(path.parent().unwrap_or(path));
    let selected = listing.entries.iter().map(|entry| Some(entry.name.as_os_str()) == path.file_name()).collect();
    Ok(TargetDirectory {
        settings: resolver.for_listing(&listing)?,
        selected,
        root_index: None,
        path_in_repository: listing.path.clone(),
        listing: Arc::new(listing),
    })
}

/// Leaves one change for each shared file, under the target's path. Returns the indexes of the outcomes that had one.
fn deduplicate_changes(
    context: RunContext<'_>,
    aliases: &BTreeMap<PathBuf, Vec<PathBuf>>,
    outcomes: &mut [Outcome],
) -> BTreeSet<usize> {
    let targets: HashMap<&Path, &PathBuf> =
        aliases.iter().flat_map(|(target, paths)| paths.iter().map(move |path| (&**path, target))).collect();
    let (mut written, mut sharing) = (HashSet::default(), BTreeSet::new());
    for (index, outcome) in outcomes.iter_mut().enumerate() {
        let mut duplicates = HashSet::default();
        outcome.changes.retain_mut(|change| {
            let Some(&target) = targets.get(&*change.path) else { return true };
            sharing.insert(index);
            if !written.insert(target) {
                return !duplicates.insert(change.path.clone());
            }
            change.path.clone_from(target);
            change.before =
                change.before.take().map(|before| Source::new(context.request.vfs.display_path(target), &before.text));
            true
        });
        outcome.applied.retain(|(_, file)| !duplicates.contains(file.path()));
    }
    sharing
}
