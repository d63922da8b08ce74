//! The transitive references of an expression or a block.

use super::module::Module;
use crate::configs::{Address, Reference};
use crate::syntax::Node;
use std::collections::HashSet;
use std::hash::Hash;

impl<'m> Module<'m> {
    /// The references in `node`, and in the declarations of those that `follow` accepts, and so on.
    pub(crate) fn collect_transitive_references(
        &self,
        node: Node<'m>,
        follow: impl Fn(Address<'m>) -> bool,
    ) -> Vec<Reference<'m>> {
        let (mut found, mut pending, mut followed) = (Vec::new(), vec![node], HashSet::new());
        while let Some(node) = pending.pop() {
            for reference in Reference::within(node) {
                if follow(reference.address) && followed.insert(reference.address) {
                    pending.extend(self.declaration_nodes(reference.address));
                }
                found.push(reference);
            }
        }
        found
    }
}

/// Collects items from the vertices that a start vertex reaches. Results are memoized, so any number of searches in
/// one graph take linear time in total. Every search must use the same `expand` function.
pub(crate) struct TransitiveSearch<V, T> {
    max_item_count: usize,
    /// Incomplete while a vertex is on the stack, which only a cycle can observe.
    items: foldhash::HashMap<V, Vec<T>>,
}

impl<V: Copy + Eq + Hash, T: Copy + PartialEq> TransitiveSearch<V, T> {
    /// A search returns at most `max_item_count` distinct items.
    pub(crate) fn new(max_item_count: usize) -> Self {
        Self { max_item_count, items: Default::default() }
    }

    /// Returns the items of `start` and of all that it reaches. `expand` returns a vertex's own items and its successors.
    pub(crate) fn collect(&mut self, start: V, mut expand: impl FnMut(V) -> (Vec<T>, Vec<V>)) -> &[T] {
        let mut stack: Vec<(V, Option<Vec<V>>)> = vec![(start, None)];
        while let Some((vertex, successors)) = stack.pop() {
            if let Some(successors) = successors {
                let mut items = Vec::new();
                for item in std::iter::once(&vertex).chain(&successors).flat_map(|source| &self.items[source]) {
                    if items.len() < self.max_item_count && !items.contains(item) {
                        items.push(*item);
                    }
                }
                self.items.insert(vertex, items);
            } else if !self.items.contains_key(&vertex) {
                let (own_items, mut successors) = expand(vertex);
                if own_items.len() >= self.max_item_count {
                    successors.clear();
                }
                self.items.insert(vertex, own_items);
                stack.push((vertex, Some(successors.clone())));
                stack.extend(successors.into_iter().map(|successor| (successor, None)));
            }
        }
        &self.items[&start]
    }
}

#[cfg(test)]
mod tests {
    use super::TransitiveSearch;

    #[test]
    fn each_vertex_is_expanded_once() {
        let (mut search, mut expansion_count) = (TransitiveSearch::new(2), 0);
        for start in (0..100_000).step_by(1000) {
            let items = search.collect(start, |vertex: usize| {
                expansion_count += 1;
                if vertex == 100_000 { (vec!['a', 'a', 'b', 'c'], vec![]) } else { (vec![], vec![vertex + 1, vertex]) }
            });
            assert_eq!(items, ['a', 'b']);
        }
        assert_eq!(expansion_count, 100_001);
    }
}
