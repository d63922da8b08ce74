//! A module's declarations and references by address. A file is parsed only if it contains the words of a lookup.

use super::directory::{Directory, NodePtr};
use crate::configs::{Address, AddressKind, Reference, find_declarations, find_quoted_references};
use crate::diagnostics::Error;
use crate::eval::Value;
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::{File, Node};
use foldhash::{HashMap, HashSet, fast::FixedState};
use memchr::memmem::Finder;
use std::hash::BuildHasher;
use std::sync::{Mutex, OnceLock, PoisonError};

/// Each search reads every file that is not indexed yet, so past this many, indexing all of them is cheaper.
const MAX_SEARCHES: usize = 256;

pub(super) struct ModuleIndex {
    /// The indexes, in the directory, of the module's files.
    pub(super) files: Vec<usize>,
    pub(super) has_shadowed_files: bool,
    pub(super) has_root_settings: OnceLock<bool>,
    /// The `terraform` blocks that require a version or a provider, and the index of a file that may have more.
    pub(super) settings: OnceLock<(Vec<NodePtr>, Option<usize>)>,
    /// The value of each local that does not depend on a caller or on another directory, by its expression.
    pub(super) local_values: Mutex<HashMap<NodePtr, Result<Value, Error>>>,
    tables: [Mutex<Table>; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lookup {
    Declarations,
    References,
}

#[derive(Default)]
struct Table {
    /// By the hash of the address; the caller verifies each node.
    nodes: HashMap<u64, Vec<NodePtr>>,
    unindexed_files: Vec<usize>,
    failed_files: Vec<usize>,
    searched: HashSet<u64>,
}

fn hash_address(address: Address<'_>) -> u64 {
    FixedState::default().hash_one(address)
}

/// Returns a predicate that is false only for a file that cannot contain all of `words`.
pub(super) fn create_word_filter<const N: usize>(words: [&str; N]) -> impl Fn(&File) -> bool {
    let finders = words.map(Finder::new);
    move |file| {
        let is_unreadable = file.text().is_empty() && file.known_error().is_some();
        is_unreadable || finders.iter().all(|finder| finder.find(file.text().as_bytes()).is_some())
    }
}

impl ModuleIndex {
    pub(super) fn new(files: Vec<usize>, has_shadowed_files: bool) -> Self {
        let create_table = || Mutex::new(Table { unindexed_files: files.clone(), ..Table::default() });
        Self {
            tables: [create_table(), create_table()],
            files,
            has_shadowed_files,
            has_root_settings: OnceLock::new(),
            local_values: Mutex::default(),
            settings: OnceLock::new(),
        }
    }

    /// Returns the candidate nodes for `address` in source order, and a file that may hold more but does not parse.
    pub(super) fn look_up<'d>(
        &self,
        directory: &'d Directory,
        lookup: Lookup,
        address: Address<'_>,
    ) -> (Vec<Node<'d>>, Option<&'d File>) {
        let key = hash_address(address);
        let may_match = std::cell::LazyCell::new(|| {
            let is_untyped_declaration = lookup == Lookup::Declarations && !address.kind.has_type();
            let contains_words = create_word_filter([
                address.name,
                if is_untyped_declaration { address.kind.block() } else { address.qualifier() },
            ]);
            // A local is read in more files than it is assigned in.
            let needs_assignment = is_untyped_declaration && address.kind == AddressKind::Local;
            move |file: &File| {
                contains_words(file)
                    && (!needs_assignment
                        || file.text().is_empty()
                        || find_word_suffixes(file.text(), address.name).any(|suffix| suffix.starts_with('=')))
            }
        });
        let mut table = self.tables[lookup as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if !table.unindexed_files.is_empty() && table.searched.insert(key) {
            let indexes_all = table.searched.len() > MAX_SEARCHES;
            let is_needed = |index: &mut usize| indexes_all || may_match(directory.file_at(*index));
            for index in table.unindexed_files.extract_if(.., is_needed).collect::<Vec<_>>() {
                table.add_file(directory, index, lookup);
            }
        }
        let failed = table.failed_files.iter().map(|&index| &**directory.file_at(index)).find(|file| may_match(file));
        let mut pointers = table.nodes.get(&key).cloned().unwrap_or_default();
        pointers.sort_unstable();
        (pointers.into_iter().map(|pointer| directory.resolve_pointer(pointer)).collect(), failed)
    }
}

impl Table {
    fn add_file(&mut self, directory: &Directory, index: usize, lookup: Lookup) {
        let file = directory.file_at(index);
        let Ok(root) = file.root() else { return self.failed_files.push(index) };
        let mut add =
            |address, node| self.nodes.entry(hash_address(address)).or_default().push(directory.create_pointer(node));
        match lookup {
            Lookup::Declarations => find_declarations(root).for_each(|(address, node)| add(address, node)),
            Lookup::References => Reference::within(root)
                .chain(find_quoted_references(file))
                .for_each(|reference| add(reference.address, reference.node)),
        }
    }
}
