//! Finds each directory's config file, and applies the flags on top of it.

use super::catalog::{Catalog, codemod_files};
use super::file::{Config, read_config_chain, resolve_parent_symlinks};
use super::selection::{is_selected_by_configs, is_selected_by_flags};
use super::{ANY_FILE, FILE_NAME};
use crate::codemods::upgrade::is_upgrade_id;
use crate::diagnostics::{Error, ErrorKind};
use crate::engine::{RuleSet, SUPPRESSION_ID};
use crate::rules::{Codemod, Group};
use crate::vfs::{Listing, Vfs, is_listed};
use foldhash::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct Flags {
    pub(crate) select: Option<Vec<String>>,
    pub(crate) extend_select: Vec<String>,
    pub(crate) ignore: Vec<String>,
    pub(crate) codemods: Vec<PathBuf>,
    pub(crate) config: Option<PathBuf>,
    /// Runs instead of the selected codemods.
    pub(crate) only: Option<Arc<Codemod>>,
    /// Parses every file for every codemod. Tests compare the result with the prefiltered one.
    pub(crate) no_prefilter: bool,
    pub(crate) add_ignores: bool,
}

pub(crate) struct Settings {
    pub(crate) rule_set: Arc<RuleSet>,
    pub(crate) catalog: Catalog,
    /// The `ignore` lists of the flags and the configs, which `upgrade` applies to its own codemods.
    pub(crate) ignored_ids: Vec<String>,
    /// The config file and those that it extends, in increasing precedence.
    configs: Vec<Config>,
}

impl Settings {
    pub(crate) fn has_exclusions(&self) -> bool {
        self.configs.iter().any(|config| !config.exclude.is_empty())
    }

    pub(crate) fn excludes(&self, path: &Path) -> bool {
        self.configs.iter().any(|config| config.exclude.matches_under(&config.directory, path))
    }

    /// Whether `per_path_ignores` turns the codemod `id` off in the file at `path`.
    pub(crate) fn ignores_in_file(&self, id: &str, path: &Path) -> bool {
        self.configs.iter().any(|config| {
            let mut entries = config.per_path_ignores.iter();
            entries
                .any(|(globs, selectors)| self.matches(selectors, id) && globs.matches_under(&config.directory, path))
        })
    }

    /// Whether `extend_safe_fixes` includes the codemod `id`.
    pub(crate) fn promotes_fixes(&self, id: &str) -> bool {
        self.configs.iter().any(|config| self.matches(&config.extend_safe_fixes, id))
    }

    fn matches(&self, selectors: &[String], id: &str) -> bool {
        let group = self.rule_set.find_codemod(id).map(|codemod| codemod.group.name());
        // The id of a codemod in an upgrade pack starts with the pack's name, such as `aws-4`.
        let is_pack_of_id = |name: &str| {
            id.strip_prefix(name).is_some_and(|suffix| suffix.starts_with(['-', '/', '.']))
                && name.matches('-').count() == 1
                && is_upgrade_id(name)
        };
        selectors.iter().any(|name| name == "all" || name == id || Some(&**name) == group || is_pack_of_id(name))
    }
}

pub(crate) struct Resolver<'r> {
    vfs: &'r Vfs,
    flags: &'r Flags,
    /// The built-in codemods and those of `--codemods`.
    catalog: Catalog,
    flagged_files: Vec<PathBuf>,
    /// For directories with no config file, or for all under `--config`.
    fallback: Arc<Settings>,
    by_directory: HashMap<OsString, Arc<Settings>>,
    catalogs: Vec<Arc<Settings>>,
}

impl<'r> Resolver<'r> {
    pub(crate) fn new(vfs: &'r Vfs, flags: &'r Flags) -> Result<Self, Error> {
        let flagged_files =
            flags.codemods.iter().map(|path| codemod_files(vfs, path)).collect::<Result<Vec<_>, _>>()?.concat();
        let mut catalog = Catalog::built_in();
        catalog.load(vfs, &flagged_files)?;
        let mut own_catalog = catalog.clone();
        let path = flags.config.as_ref().map(|path| resolve_parent_symlinks(&vfs.directory.join(path)));
        let configs = path.map_or(Ok(Vec::new()), |path| read_config_chain(vfs, &path, &mut own_catalog))?;
        let fallback = Arc::new(build_settings(flags, &flagged_files, configs, own_catalog));
        Ok(Self {
            vfs,
            flags,
            catalog,
            flagged_files,
            catalogs: vec![fallback.clone()],
            fallback,
            by_directory: HashMap::default(),
        })
    }

    /// The flags alone, for a directory whose config is not to be read.
    pub(crate) fn fallback(&self) -> Arc<Settings> {
        self.fallback.clone()
    }

    pub(crate) fn for_listing(&mut self, listing: &Listing) -> Result<Arc<Settings>, Error> {
        self.resolve(&listing.path, listing.is_repository_root, listing.has(FILE_NAME))
    }

    pub(crate) fn for_directory(&mut self, directory: &Path) -> Result<Arc<Settings>, Error> {
        match self.by_directory.get(directory.as_os_str()) {
            Some(known) => Ok(known.clone()),
            None => self.resolve(directory, directory.join(".git").exists(), is_listed(&directory.join(FILE_NAME))),
        }
    }

    fn resolve(
        &mut self,
        directory: &Path,
        is_repository_root: bool,
        has_config: bool,
    ) -> Result<Arc<Settings>, Error> {
        if self.flags.config.is_some() {
            return Ok(self.fallback.clone());
        }
        let mut found = match directory.parent().filter(|_| !is_repository_root) {
            Some(parent) => self.for_directory(parent)?,
            None => self.fallback.clone(),
        };
        // Excluded code, such as a vendored module, is not re-included by its own config.
        if has_config && !found.excludes(&directory.join(ANY_FILE)) {
            let mut catalog = self.catalog.clone();
            let configs = read_config_chain(self.vfs, &directory.join(FILE_NAME), &mut catalog)?;
            found = Arc::new(build_settings(self.flags, &self.flagged_files, configs, catalog));
            self.catalogs.push(found.clone());
        }
        self.by_directory.insert(directory.into(), found.clone());
        Ok(found)
    }

    /// Checks the ids in the flags. Call it last, since any directory's config may define one.
    pub(crate) fn check_flags(&self) -> Result<(), Error> {
        let flags = self.flags;
        for (flag, selectors) in [
            ("--select", flags.select.as_deref().unwrap_or_default()),
            ("--extend-select", &flags.extend_select),
            ("--ignore", &flags.ignore),
        ] {
            for selector in selectors.iter().filter(|selector| flag != "--ignore" || !is_upgrade_id(selector)) {
                let checks = self.catalogs.iter().map(|settings| {
                    settings
                        .catalog
                        .check_selector(selector, |message| Error::new(ErrorKind::Usage, format!("{flag}: {message}")))
                });
                checks.reduce(Result::or).unwrap_or(Ok(()))?;
            }
        }
        Ok(())
    }
}

fn build_settings(flags: &Flags, flagged_files: &[PathBuf], configs: Vec<Config>, catalog: Catalog) -> Settings {
    let names_user_codemod = catalog
        .codemods
        .iter()
        .any(|codemod| codemod.group == Group::User && flags.select.iter().flatten().any(|id| **id == *codemod.id));
    let is_selected = |(index, codemod): &(usize, &Arc<Codemod>)| {
        is_selected_by_flags(flags, codemod).unwrap_or_else(|| match flags.select {
            Some(_) => catalog.comes_from(*index, flagged_files) && !names_user_codemod,
            None => is_selected_by_configs(&configs, codemod),
        })
    };
    let (selected, unselected) = match &flags.only {
        Some(only) => (vec![(0, only)], Vec::new()),
        None => catalog.codemods.iter().enumerate().partition(is_selected),
    };
    let ignored_ids =
        Vec::from_iter(flags.ignore.iter().chain(configs.iter().flat_map(|config| &config.ignore)).cloned());
    let checks_suppressions = flags.only.is_none() && !ignored_ids.iter().any(|id| id == SUPPRESSION_ID);
    let known_ids =
        checks_suppressions.then(|| catalog.ids().chain([crate::rules::ONE_OFF_ID]).map(Arc::from).collect());
    let attach_options = |(_, codemod): (usize, &Arc<Codemod>)| {
        let options = configs.iter().filter_map(|config| config.options.get(&*codemod.id).cloned()).flatten().collect();
        (codemod.clone(), options)
    };
    let [selected, unselected] = [selected, unselected].map(|list| list.into_iter().map(attach_options).collect());
    let mut rule_set = RuleSet::new(selected, known_ids, !flags.no_prefilter).with_unselected(unselected);
    rule_set.adds_suppressions = flags.add_ignores;
    Settings { rule_set: Arc::new(rule_set), catalog, ignored_ids, configs }
}
