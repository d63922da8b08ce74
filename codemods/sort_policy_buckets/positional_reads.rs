//! Finds code whose result depends on the order of a resource's `policy_bucket` list.

use super::BUCKET;
use crate::configs::{Address, AddressKind};
use crate::semantic::{AttributeReads, Module};
use crate::syntax::{Kind, Node};
use foldhash::HashSet;

/// Functions whose result does not depend on the order of a list argument.
const ORDER_INDEPENDENT: [&str; 9] =
    ["length", "toset", "sort", "contains", "setunion", "setintersection", "setsubtract", "alltrue", "anytrue"];

/// Returns an expression that may select an entry of `resource`, whose address is `address`, by its position.
pub(super) fn find_positional_read<'m>(
    resource: Node<'m>,
    address: Address<'m>,
    module: &Module<'m>,
) -> Option<Node<'m>> {
    let mut ignored =
        resource.blocks("lifecycle").filter_map(|block| block.get("ignore_changes")).flat_map(Node::children);
    if let Some(path) =
        ignored.find(|path| path.text().trim_prefix('"').starts_with(BUCKET) && path.text().contains(['[', '.']))
    {
        return Some(path);
    }
    let mut search = Search::default();
    search.add_reads(module.find_attribute_reads(address, &[BUCKET]));
    while let Some(list) = search.pending.pop() {
        search.follow(list, &module.open(list.file.id.directory()));
    }
    search.found
}

#[derive(Default)]
struct Search<'m> {
    /// Expressions, and last steps of traversal prefixes, whose values keep the order of the entries.
    pending: Vec<Node<'m>>,
    visited: HashSet<Node<'m>>,
    found: Option<Node<'m>>,
}

impl<'m> Search<'m> {
    fn add(&mut self, list: Node<'m>) {
        if self.visited.insert(list) {
            self.pending.push(list);
        }
    }

    fn add_reads(&mut self, reads: AttributeReads<'m>) {
        for key in reads.reads {
            // A quoted key is in an index step or in a call of lookup().
            self.add(if key.is(Kind::String) { key.wrapper().parent().unwrap_or(key) } else { key });
        }
        let is_output = |node: &Node<'m>| {
            node.parent().is_some_and(|it| it.is_attribute("value") && it.top_level().is_block("output"))
        };
        self.found = self.found.or(reads.escapes.into_iter().find(|escape| !is_output(escape)));
    }

    fn follow(&mut self, list: Node<'m>, module: &Module<'m>) {
        let list = if list.kind().is_expression() { list.wrapper() } else { list };
        let Some(user) = list.parent() else { return };
        let is_collection = user.operands().next() == Some(list);
        match user.kind() {
            Kind::Traversal => {
                let mut steps = std::iter::successors(list.next_sibling(), |step| step.next_sibling());
                match steps.find(|step| matches!(step.kind(), Kind::Index | Kind::LegacyIndex)) {
                    Some(index) => self.found = self.found.or(Some(index)),
                    None => self.add(user),
                }
            }
            Kind::Call if ORDER_INDEPENDENT.contains(&user.name()) => {}
            Kind::Call
                if matches!(
                    user.name(),
                    "try" | "tolist" | "concat" | "flatten" | "compact" | "distinct" | "coalesce" | "values"
                ) =>
            {
                self.add(user)
            }
            Kind::For if is_collection && user.children().filter(|child| child.is(Kind::Binding)).count() == 1 => {
                if user.text().starts_with('[') || user.has_ellipsis() {
                    self.add(user);
                }
            }
            Kind::For if !is_collection => self.add(user),
            Kind::Conditional | Kind::Tuple | Kind::Item | Kind::Object => self.add(user),
            Kind::Attribute if let Some(local) = Address::of(user) => {
                module.find_references(local).into_iter().for_each(|reference| self.add(reference.name_step));
            }
            Kind::Attribute
                if let Some(output) = Address::of(user.top_level()).filter(|it| it.kind == AddressKind::Output) =>
            {
                self.add_reads(module.find_output_reads(output.name));
            }
            _ => self.found = self.found.or(Some(list)),
        }
    }
}
