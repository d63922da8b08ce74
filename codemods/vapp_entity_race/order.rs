//! A topological order of some declarations and of all that they depend on.

use crate::configs::{Address, Reference};
use crate::semantic::Module;
use foldhash::{HashMap, HashSet};
use std::collections::hash_map::Entry;

#[derive(Default)]
pub(super) struct DependencyOrder<'m> {
    /// Each declaration follows its dependencies.
    pub(super) sorted: Vec<Address<'m>>,
    indexes: HashMap<Address<'m>, usize>,
    dependencies: HashMap<Address<'m>, Vec<Address<'m>>>,
}

impl<'m> DependencyOrder<'m> {
    /// Keeps the order of `starts` where their dependencies allow it.
    pub(super) fn new(starts: impl Iterator<Item = Address<'m>>, module: &Module<'m>) -> Self {
        let mut order = Self::default();
        let mut stack: Vec<_> = starts.map(|address| (address, false)).collect();
        stack.reverse();
        while let Some((address, is_expanded)) = stack.pop() {
            if is_expanded {
                order.indexes.insert(address, order.sorted.len());
                order.sorted.push(address);
            } else if let Entry::Vacant(entry) = order.dependencies.entry(address) {
                let references = module.declaration_nodes(address).into_iter().flat_map(Reference::within);
                let dependencies: Vec<_> = references.map(|reference| reference.address).collect();
                stack.push((address, true));
                stack.extend(dependencies.iter().rev().map(|dependency| (*dependency, false)));
                entry.insert(dependencies);
            }
        }
        order
    }

    /// Whether `later` depends on `earlier`, directly or not. Only the declarations between them are visited.
    pub(super) fn depends_on(&self, later: Address<'m>, earlier: Address<'m>) -> bool {
        self.collect_dependencies(later, self.indexes[&earlier]).contains(&earlier)
    }

    /// Returns `address`, its transitive dependencies and its transitive dependents.
    pub(super) fn find_ordered_with(&self, address: Address<'m>) -> HashSet<Address<'m>> {
        let mut ordered = HashSet::from_iter([address]);
        for later in &self.sorted[self.indexes[&address]..] {
            if self.dependencies[later].iter().any(|dependency| ordered.contains(dependency)) {
                ordered.insert(*later);
            }
        }
        ordered.extend(self.collect_dependencies(address, 0));
        ordered
    }

    /// Returns the transitive dependencies of `start` whose index is at least `min_index`.
    fn collect_dependencies(&self, start: Address<'m>, min_index: usize) -> HashSet<Address<'m>> {
        let (mut visited, mut pending) = (HashSet::default(), vec![start]);
        while let Some(address) = pending.pop() {
            let dependencies = self.dependencies[&address].iter().copied();
            pending.extend(dependencies.filter(|it| self.indexes[it] >= min_index && visited.insert(*it)));
        }
        visited
    }
}
