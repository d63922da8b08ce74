//! Terragrunt units: the module that each runs, the code that it generates, and its reads of other units' outputs.

use super::call_table::resolve_source;
use super::source_scope::{SourceValue, evaluate_path};
use super::variable_files::has_file_of_kind;
use super::{AttributeReads, CallKind, Module, PathStep};
use crate::configs::{FileKind, Reference};
use crate::diagnostics::ErrorKind;
use crate::syntax::{Kind, Node};
use crate::text::FileId;
use crate::vfs::normalize;
use foldhash::HashSet;
use std::path::Path;

/// To Terragrunt, any source without a scheme or a host is a path.
pub(super) fn is_path(source: &str) -> bool {
    !source.is_empty() && (!source.contains([':', '?']) || Path::new(source).is_absolute())
}

pub(super) struct Unit<'m> {
    directory: Module<'m>,
    /// The roots of the included files, then that of `terragrunt.hcl`. A later file overrides an earlier one.
    pub(super) files: Vec<Node<'m>>,
}

impl<'m> Unit<'m> {
    /// Returns `None` if `directory` has no `terragrunt.hcl` that parses. Records a gap for an unknown include.
    pub(super) fn load(directory: Module<'m>) -> Option<Self> {
        let snapshot = directory.snapshot;
        let root = directory.directory.files_of_kind(|kind| kind == FileKind::TerragruntUnit).next()?.root().ok()?;
        let mut files = Vec::new();
        for path in root.blocks("include").filter_map(|include| include.get("path")) {
            let included =
                evaluate_path(directory, path).value.map(|path| FileId::new(&normalize(&directory.path.join(path))));
            match included.and_then(|id| snapshot.file(&id)) {
                Some(file) => files.extend(snapshot.parse(file)),
                None => snapshot.record_gap(|| {
                    path.error(ErrorKind::IncompleteAnalysis, "cannot find the file that this unit includes")
                }),
            }
        }
        files.push(root);
        Some(Self { directory, files })
    }

    pub(super) fn root(&self) -> Node<'m> {
        self.files[self.files.len() - 1]
    }

    fn blocks(&self, name: &'static str) -> impl Iterator<Item = Node<'m>> {
        self.files.iter().flat_map(move |root| root.blocks(name))
    }

    /// A unit with no `terraform.source` runs the module in its own directory.
    pub(super) fn evaluate_source(&self) -> SourceValue {
        match self.blocks("terraform").filter_map(|block| block.get("source")).last() {
            Some(source) => evaluate_path(self.directory, source),
            None => SourceValue { value: Some(".".into()), known_parts: None },
        }
    }
}

impl<'m> Module<'m> {
    fn find_units(&self) -> impl Iterator<Item = Unit<'m>> + use<'m> {
        let calls = self.callers().into_iter().filter(|call| call.kind == CallKind::TerragruntUnit);
        calls.filter_map(|call| Unit::load(call.caller))
    }

    /// Returns code that a Terragrunt unit adds to this module: the `contents` of its `generate` blocks, and the
    /// roots of the module files beside it.
    pub(crate) fn find_generated_code(&self) -> Vec<Node<'m>> {
        let mut code = Vec::new();
        for unit in self.find_units() {
            code.extend(unit.blocks("generate").filter_map(|block| block.get("contents")));
            code.extend(unit.files.iter().filter_map(|root| root.get("generate")));
            if unit.directory.path != self.path {
                code.extend(unit.directory.parse_files_containing([]));
            }
        }
        code
    }

    /// Returns the part of [`Self::find_generated_code`] that contains `word`. That code is a string, and is not parsed.
    pub(crate) fn find_generated_mention(&self, word: &str) -> Option<Node<'m>> {
        self.find_generated_code().into_iter().find(|code| code.text().contains(word))
    }

    /// Adds the reads of this module's output `name` through Terragrunt `dependency` blocks, and its mock values.
    pub(super) fn collect_dependency_reads(&self, name: &'m str, reads: &mut AttributeReads<'m>) {
        let unit_paths: HashSet<&Path> = self.find_units().map(|unit| unit.directory.path).collect();
        if unit_paths.is_empty() {
            return;
        }
        let listings = self.snapshot.workspace().repository().listings().iter();
        let listings = listings.filter(|listing| has_file_of_kind(listing, |kind| kind == FileKind::TerragruntUnit));
        // An included file may resolve a dependency to this module for one unit, and to another module for the next.
        let mut other_reads = AttributeReads::default();
        for listing in listings {
            // A unit that does not read this module must not leave a gap.
            let gap = self.snapshot.take_gap();
            let unit = Unit::load(self.open(&listing.path));
            self.snapshot.take_gap();
            gap.into_iter().for_each(|gap| self.snapshot.record_gap(|| gap));
            let Some(unit) = unit else { continue };
            for dependency in unit.blocks("dependency") {
                let Some(config_path) = dependency.get("config_path") else { continue };
                let found = unit.find_output_reads(dependency, name);
                match evaluate_path(unit.directory, config_path).value {
                    Some(path)
                        if unit_paths.contains(&*resolve_source(&listing.path, path.trim_suffix("terragrunt.hcl"))) =>
                    {
                        reads.merge(found)
                    }
                    Some(_) => other_reads.merge(found),
                    None => reads.escapes.extend(found.reads),
                }
            }
        }
        reads.escapes.extend(other_reads.reads.into_iter().filter(|read| reads.reads.contains(read)));
    }
}

impl<'m> Unit<'m> {
    fn find_output_reads(&self, dependency: Node<'m>, name: &'m str) -> AttributeReads<'m> {
        let references = self.files.iter().flat_map(|root| Reference::within(*root));
        let own =
            references.filter(|it| (it.address.type_name, it.address.name) == ("dependency", dependency.label(0)));
        let path = [PathStep::Attribute("outputs"), PathStep::Attribute(name)];
        let mut reads = self.directory.trace_reads(own.map(|reference| reference.name_step), &path);
        match dependency.get("mock_outputs") {
            Some(mocks) if mocks.is(Kind::Object) => reads.reads.extend(mocks.entry(name).and_then(Node::first_child)),
            mocks => reads.escapes.extend(mocks),
        }
        reads
    }
}
