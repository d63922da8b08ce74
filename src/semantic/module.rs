//! A module and its declarations.

use super::index::{Lookup, create_word_filter};
use super::{Directory, Snapshot};
use crate::configs::{Address, AddressKind, Declaration, Dialect, Reference, find_declarations, is_json, is_override};
use crate::diagnostics::NoFixReason;
use crate::syntax::{File, Kind, Node};
use std::path::Path;

/// A cheap handle to one directory of a [`Snapshot`], as one tool reads it.
#[derive(Clone, Copy)]
pub(crate) struct Module<'m> {
    pub(crate) path: &'m Path,
    pub(crate) snapshot: &'m Snapshot<'m>,
    pub(crate) directory: &'m Directory,
    pub(super) dialect: Dialect,
}

impl<'m> Module<'m> {
    pub(crate) fn new(snapshot: &'m Snapshot<'m>, directory: &'m Directory, dialect: Dialect) -> Self {
        Self { path: directory.path(), snapshot, directory, dialect }
    }

    /// Returns the module at `path`, as the same tool reads it.
    pub(crate) fn open(&self, path: &Path) -> Self {
        Self::new(self.snapshot, self.snapshot.directory(path), self.dialect)
    }

    /// Returns this module once for each tool that reads it differently.
    pub(crate) fn split_by_dialect(&self) -> Vec<Self> {
        match self.dialect {
            Dialect::Both => self.directory.dialects().iter().map(|&dialect| Self { dialect, ..*self }).collect(),
            _ => vec![*self],
        }
    }

    /// Returns the `.tf`, `.tofu` and query files. Those in JSON syntax are translated.
    pub(crate) fn files(&self) -> impl Iterator<Item = &'m File> + use<'m> {
        let directory = self.directory;
        directory.index(self.dialect).files.iter().map(move |&index| &**directory.file_at(index))
    }

    /// Whether `file`, which is in this module's directory, is a module file that only the other tool reads.
    pub(crate) fn excludes(&self, file: &File) -> bool {
        self.dialect != Dialect::Both
            && crate::configs::FileKind::of(file.name()).is_module_file()
            && self.files().all(|own| own.id != file.id)
    }

    /// Returns the root of each file that contains all of `words`.
    pub(crate) fn parse_files_containing<'w, const N: usize>(
        &self,
        words: [&'w str; N],
    ) -> impl Iterator<Item = Node<'m>> + use<'m, 'w, N> {
        let (snapshot, may_match) = (self.snapshot, create_word_filter(words));
        self.files().filter(move |file| may_match(file)).filter_map(move |file| snapshot.parse(file))
    }

    /// Returns the top-level blocks of type `name`, those in override files included.
    pub(crate) fn blocks<'w>(&self, name: &'w str) -> impl Iterator<Item = Node<'m>> + use<'m, 'w> {
        self.parse_files_containing([name]).flat_map(move |root| root.blocks(name))
    }

    pub(super) fn look_up(&self, lookup: Lookup, address: Address<'_>) -> Vec<Node<'m>> {
        let (nodes, failed_file) = self.directory.index(self.dialect).look_up(self.directory, lookup, address);
        failed_file.into_iter().for_each(|file| _ = self.snapshot.parse(file));
        nodes
    }

    /// Returns every block, or attribute of `locals`, that declares `address`, those in override files included.
    pub(crate) fn declaration_nodes(&self, address: Address<'_>) -> Vec<Node<'m>> {
        let mut nodes = self.look_up(Lookup::Declarations, address);
        nodes.retain(|node| Address::of(*node) == Some(address));
        nodes
    }

    pub(crate) fn declaration(&self, address: Address<'_>) -> Option<Declaration<'m>> {
        Declaration::new(self.declaration_nodes(address))
    }

    /// Returns every declaring node in the module, with its address.
    pub(crate) fn all_declarations(&self) -> impl Iterator<Item = (Address<'m>, Node<'m>)> + use<'m> {
        self.parse_files_containing([]).flat_map(find_declarations)
    }

    pub(crate) fn is_declared(&self, address: Address<'_>) -> bool {
        !self.declaration_nodes(address).is_empty()
    }

    /// Returns the name of `preferred`, with a numeric suffix if the module declares that address.
    pub(crate) fn fresh_name(&self, preferred: Address<'_>) -> String {
        let numbered = (2..).map(|number| format!("{}_{number}", preferred.name));
        let mut names = std::iter::once(preferred.name.to_owned()).chain(numbered);
        names
            .find(|name| !self.is_declared(Address { name, ..preferred }))
            .expect("there are more numbers than declarations")
    }

    /// Fails if an override file or a JSON file sets any of the arguments `names` for `address`.
    /// If `names` is empty, any such declaration fails.
    pub(crate) fn ensure_not_overridden(&self, address: Address<'_>, names: &[&str]) -> Result<(), NoFixReason> {
        let is_named = |member: Node<'_>| {
            names.contains(&if member.is_block("dynamic") { member.label(0) } else { member.name() })
        };
        let mut others =
            self.declaration_nodes(address).into_iter().filter(|node| is_override(node.file) || is_json(node.file));
        match others.find(|node| names.is_empty() || node.structures().any(is_named)) {
            Some(node) => Err(format!("{} also configures `{address}`; change both files manually", node.file.name())),
            None => Ok(()),
        }
    }

    /// Returns the expression that `node` is an alias of: wrappers are removed, and references to locals and to
    /// the items of their object literals are followed. This finds syntax; `eval` computes values.
    pub(crate) fn resolve_alias(&self, node: Node<'m>) -> Result<Node<'m>, NoFixReason> {
        /// Locals may form a cycle.
        const MAX_HOPS: usize = 32;
        let mut node = node.unwrapped();
        for _ in 0..MAX_HOPS {
            let Some(local) = Reference::of(node).filter(|local| local.address.kind == AddressKind::Local) else {
                break;
            };
            self.ensure_not_overridden(local.address, &[])?;
            let definition = self.declaration(local.address).and_then(|declaration| declaration.value());
            let Some(value) = definition.and_then(|value| local.steps().try_fold(value, select_item)) else { break };
            node = value.unwrapped();
        }
        Ok(node)
    }
}

fn select_item<'m>(object: Node<'m>, step: Node<'m>) -> Option<Node<'m>> {
    let object =
        object.unwrapped().only(Kind::Object).filter(|object| object.children().all(|item| item.key().is_some()))?;
    if step.is(Kind::GetAttr) { object.get(step.name()) } else { object.get(&step.first_child()?.string()?) }
}
