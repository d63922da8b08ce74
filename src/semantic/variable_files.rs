//! The `.tfvars` files that may set a module's variables.

use super::{CallKind, Module};
use crate::configs::FileKind;
use crate::syntax::File;
use crate::vfs::{self, Listing};
use foldhash::HashSet;
use std::path::Path;

#[derive(Clone, Copy)]
pub(crate) struct VariableFile<'m> {
    pub(crate) file: &'m File,
    /// Whether it is in a directory that Terraform runs in, as opposed to a subdirectory.
    pub(crate) is_in_working_directory: bool,
}

impl VariableFile<'_> {
    /// Whether Terraform loads it without `-var-file`.
    pub(crate) fn is_automatic(self) -> bool {
        let name = self.file.name().trim_suffix(".json");
        self.is_in_working_directory && (name == "terraform.tfvars" || name.ends_with(".auto.tfvars"))
    }
}

pub(super) fn has_file_of_kind(listing: &Listing, accepts: impl Fn(FileKind) -> bool) -> bool {
    listing.entries.iter().any(|entry| accepts(FileKind::of(&entry.name.to_string_lossy())))
}

impl<'m> Module<'m> {
    /// Returns the variable files in this module's directory, in its subdirectories that are not other modules, and
    /// beside the Terragrunt units that run it. Files that git ignores are included: they often hold secrets.
    pub(crate) fn variable_files(&self) -> Vec<VariableFile<'m>> {
        let mut files: Vec<_> = self.list_variable_files(self.path, true).collect();
        for unit in self
            .callers()
            .into_iter()
            .filter(|call| call.kind == CallKind::TerragruntUnit && call.caller.path != self.path)
        {
            files.extend(self.list_variable_files(unit.caller.path, true));
        }
        let mut other_modules = HashSet::default();
        let listings = vfs::walk(self.path, false);
        for listing in listings.iter().filter(|listing| listing.path != self.path) {
            if has_file_of_kind(listing, |kind| kind.is_module_file() || kind == FileKind::TerragruntUnit)
                || listing.path.parent().is_some_and(|parent| other_modules.contains(parent))
            {
                other_modules.insert(listing.path.as_path());
            } else if has_file_of_kind(listing, |kind| kind == FileKind::Variables) {
                files.extend(self.list_variable_files(&listing.path, false));
            }
        }
        files
    }

    /// Returns the repository's variable files that are outside every module, so that their module is unknown.
    pub(crate) fn unowned_variable_files(&self) -> Vec<VariableFile<'m>> {
        let listings = self.snapshot.workspace().repository().listings();
        let owners = listings.iter().filter(|listing| {
            has_file_of_kind(listing, |kind| kind.is_module_file() || kind == FileKind::TerragruntUnit)
        });
        let owners: HashSet<&Path> = owners.map(|listing| listing.path.as_path()).collect();
        let unowned = listings.iter().filter(|listing| {
            has_file_of_kind(listing, |kind| kind == FileKind::Variables)
                && !listing.path.ancestors().any(|ancestor| owners.contains(ancestor))
        });
        unowned.flat_map(|listing| self.list_variable_files(&listing.path, false)).collect()
    }

    /// Returns the variable files directly in the directory at `path`.
    pub(crate) fn list_variable_files(
        &self,
        path: &Path,
        is_in_working_directory: bool,
    ) -> impl Iterator<Item = VariableFile<'m>> + use<'m> {
        let files = self.snapshot.directory(path).files_of_kind(|kind| kind == FileKind::Variables);
        files.map(move |file| VariableFile { file, is_in_working_directory })
    }
}
