//! One version of a directory's files, each read on first use.

use super::call_table::CallTable;
use super::index::ModuleIndex;
use crate::configs::{Dialect, FileKind, get_shadowed_name, translate_json};
use crate::diagnostics::Error;
use crate::syntax::{File, Node};
use crate::text::{FileId, Source};
use crate::vfs::{Listing, Vfs};
use foldhash::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Immutable: a change produces a new `Directory`, which shares the unchanged files and their syntax trees.
pub(crate) struct Directory {
    path: PathBuf,
    vfs: Arc<Vfs>,
    /// Sorted by name.
    entries: Vec<Entry>,
    /// One for each [`Dialect`].
    indexes: [OnceLock<Box<ModuleIndex>>; 3],
    /// The calls in module files, and those in Stacks and Terragrunt files.
    pub(super) call_tables: [OnceLock<Box<CallTable>>; 2],
}

#[derive(Clone)]
struct Entry {
    name: OsString,
    kind: FileKind,
    file: OnceLock<Arc<File>>,
}

impl Entry {
    fn new(name: &OsStr) -> Self {
        Self { name: name.to_owned(), kind: FileKind::of(&name.to_string_lossy()), file: OnceLock::new() }
    }
}

/// A node of a [`Directory`], stored without a lifetime.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NodePtr {
    file_index: u32,
    is_in_variant: bool,
    node_index: u32,
}

impl Directory {
    pub(super) fn new(vfs: Arc<Vfs>, listing: &Listing) -> Self {
        Self::with_entries(
            vfs,
            listing.path.clone(),
            listing.entries.iter().map(|entry| Entry::new(&entry.name)).collect(),
        )
    }

    fn with_entries(vfs: Arc<Vfs>, path: PathBuf, entries: Vec<Entry>) -> Self {
        Self { path, vfs, entries, indexes: Default::default(), call_tables: Default::default() }
    }

    /// Returns a copy in which each of `files` has the given content, or is deleted if that is `None`.
    pub(crate) fn with_files(&self, files: impl IntoIterator<Item = (FileId, Option<Arc<File>>)>) -> Self {
        let mut entries = self.entries.clone();
        for (id, file) in files {
            let entry = file.map(|file| Entry { file: file.into(), ..Entry::new(id.file_name()) });
            match (entries.binary_search_by(|entry| entry.name.as_os_str().cmp(id.file_name())), entry) {
                (Ok(index), Some(entry)) => entries[index] = entry,
                (Ok(index), None) => drop(entries.remove(index)),
                (Err(index), Some(entry)) => entries.insert(index, entry),
                (Err(_), None) => {}
            }
        }
        Self::with_entries(self.vfs.clone(), self.path.clone(), entries)
    }

    /// Absolute, with symlinks resolved.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn file(&self, name: impl AsRef<OsStr>) -> Option<&Arc<File>> {
        Some(self.file_at(self.find_index(name.as_ref())?))
    }

    fn find_index(&self, name: &OsStr) -> Option<usize> {
        self.entries.binary_search_by(|entry| entry.name.as_os_str().cmp(name)).ok()
    }

    pub(crate) fn files_of_kind(&self, accepts: impl Fn(FileKind) -> bool) -> impl Iterator<Item = &File> {
        let indexes = (0..self.entries.len()).filter(move |&index| accepts(self.entries[index].kind));
        indexes.map(|index| &**self.file_at(index))
    }

    /// Returns the files that have been read so far.
    pub(crate) fn loaded_files(&self) -> impl Iterator<Item = &File> {
        self.entries.iter().filter_map(|entry| entry.file.get()).map(AsRef::as_ref)
    }

    pub(super) fn file_at(&self, index: usize) -> &Arc<File> {
        let entry = &self.entries[index];
        entry.file.get_or_init(|| {
            let id = FileId::new(&self.path.join(&entry.name));
            let is_json = entry.kind != FileKind::Other && entry.name.as_encoded_bytes().ends_with(b".json");
            let source = self.vfs.read(id.path());
            let source =
                source.and_then(|source| if is_json { translate_json(&source, entry.kind) } else { Ok(source) });
            let create_unreadable =
                |error: Error| File::unreadable(id.clone(), Source::new(self.vfs.display_path(id.path()), ""), error);
            Arc::new(source.map_or_else(create_unreadable, |source| File::new(id.clone(), source)))
        })
    }

    fn collect_shadowed_names(&self) -> HashSet<String> {
        let modules = self.entries.iter().filter(|entry| entry.kind.is_module_file());
        modules.filter_map(|entry| get_shadowed_name(entry.name.to_str()?)).collect()
    }

    /// Returns the ways in which this directory is a module: two if a `.tofu` file shadows a `.tf` file.
    pub(crate) fn dialects(&self) -> &'static [Dialect] {
        if self.index(Dialect::Both).has_shadowed_files {
            &[Dialect::Terraform, Dialect::OpenTofu]
        } else {
            &[Dialect::Both]
        }
    }

    pub(super) fn index(&self, dialect: Dialect) -> &ModuleIndex {
        self.indexes[dialect as usize].get_or_init(|| {
            let shadowed = self.collect_shadowed_names();
            let is_read = |entry: &Entry| {
                let name = entry.name.to_string_lossy();
                (entry.kind.is_module_file() || entry.kind == FileKind::Query)
                    && match dialect {
                        Dialect::Terraform => get_shadowed_name(&name).is_none(),
                        Dialect::OpenTofu => !shadowed.contains(&*name),
                        Dialect::Both => true,
                    }
            };
            let files = (0..self.entries.len()).filter(|&index| is_read(&self.entries[index])).collect();
            Box::new(ModuleIndex::new(files, shadowed.iter().any(|name| self.find_index(name.as_ref()).is_some())))
        })
    }

    /// `node` must be in a file of this directory.
    pub(super) fn create_pointer(&self, node: Node<'_>) -> NodePtr {
        let index = self.find_index(node.file.id.file_name()).expect("the node is in this directory");
        NodePtr {
            file_index: index as u32,
            is_in_variant: !std::ptr::eq(node.file, &**self.file_at(index)),
            node_index: node.position() as u32,
        }
    }

    pub(super) fn resolve_pointer(&self, pointer: NodePtr) -> Node<'_> {
        let file = &**self.file_at(pointer.file_index as usize);
        let file = if pointer.is_in_variant { file.get_or_create_variant(|| None).unwrap_or(file) } else { file };
        file.root().expect("a pointer is created from a parsed file").at_position(pointer.node_index as usize)
    }
}
