//! The codemods that ids can name: the built-in ones, and those loaded from files.

use crate::diagnostics::{Error, ErrorKind};
use crate::engine::SUPPRESSION_ID;
use crate::rules;
use crate::rules::{Codemod, Group};
use crate::vfs::{Vfs, read_source, walk};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const GROUPS: [&str; 5] = ["repair", "modernize", "cleanup", "user", "all"];

#[derive(Clone, Default)]
pub(crate) struct Catalog {
    pub(crate) codemods: Vec<Arc<Codemod>>,
    /// The file that each codemod came from, parallel to `codemods`.
    origins: Vec<Option<PathBuf>>,
}

/// The file at `path`, or the `*.codemod.hcl` files under it.
pub(crate) fn codemod_files(vfs: &Vfs, path: &Path) -> Result<Vec<PathBuf>, Error> {
    let canonical_path = vfs.directory.join(path).canonicalize().map_err(|error| {
        Error::in_file(ErrorKind::InvalidConfig, vfs.display_path(path), format!("cannot read: {error}"))
    })?;
    if !canonical_path.is_dir() {
        return Ok(vec![canonical_path]);
    }
    let listings = walk(&canonical_path, false);
    let files = listings.iter().flat_map(|listing| listing.entries.iter().map(|entry| listing.path.join(&entry.name)));
    let found: Vec<PathBuf> = files.filter(|file| file.to_string_lossy().ends_with(rules::SUFFIX)).collect();
    if found.is_empty() {
        Err(Error::in_file(
            ErrorKind::InvalidConfig,
            path,
            format!("there is no *{} file in this directory", rules::SUFFIX),
        ))
    } else {
        Ok(found)
    }
}

impl Catalog {
    pub(crate) fn built_in() -> Self {
        let codemods: Vec<Arc<Codemod>> = crate::codemods::all().into_iter().map(Arc::new).collect();
        Self { origins: vec![None; codemods.len()], codemods }
    }

    /// Adds the codemods in `files`, each file once.
    pub(crate) fn load(&mut self, vfs: &Vfs, files: &[PathBuf]) -> Result<(), Error> {
        for path in files {
            if self.origins.iter().flatten().any(|known| known == path) {
                continue;
            }
            for loaded in rules::load(read_source(path, &vfs.display_path(path))?)? {
                self.add(vfs, path, loaded)?;
            }
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, vfs: &Vfs, origin: &Path, loaded: rules::Loaded) -> Result<Arc<Codemod>, Error> {
        let id = &*loaded.codemod.id;
        let taken = self.codemods.iter().position(|known| *known.id == *id).map(|index| &self.origins[index]);
        let owner = match taken {
            Some(Some(path)) => Some(format!("a codemod in {}", vfs.display_path(path).display())),
            Some(None) => Some("a built-in codemod".into()),
            None => (GROUPS.contains(&id) || [SUPPRESSION_ID, rules::ONE_OFF_ID].contains(&id))
                .then(|| "hclmend itself".into()),
        };
        if let Some(owner) = owner {
            return Err(Error::at(
                ErrorKind::InvalidConfig,
                &loaded.source,
                loaded.span,
                format!("duplicate id: `{id}` is taken by {owner}"),
            ));
        }
        let codemod = Arc::new(loaded.codemod);
        self.codemods.push(codemod.clone());
        self.origins.push(Some(origin.to_owned()));
        Ok(codemod)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.codemods.iter().map(|codemod| &*codemod.id)
    }

    /// `error` creates the error for an unknown id from its message.
    pub(crate) fn get(&self, id: &str, error: impl Fn(String) -> Error) -> Result<&Arc<Codemod>, Error> {
        self.codemods
            .iter()
            .find(|codemod| *codemod.id == *id)
            .ok_or_else(|| error(format!("unknown codemod `{id}`")).with_suggestion(id, self.ids()))
    }

    pub(super) fn check_selector(&self, selector: &str, error: impl Fn(String) -> Error) -> Result<(), Error> {
        let known = || self.ids().chain(GROUPS).chain([SUPPRESSION_ID]);
        if known().any(|known| known == selector) {
            Ok(())
        } else {
            Err(error(format!("unknown codemod or group `{selector}`")).with_suggestion(selector, known()))
        }
    }

    pub(super) fn comes_from(&self, index: usize, files: &[PathBuf]) -> bool {
        self.codemods[index].group == Group::User
            && self.origins[index].as_ref().is_some_and(|origin| files.contains(origin))
    }
}
