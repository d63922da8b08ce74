//! Which names a `for` or a `dynamic` block has rebound.

use super::node::{Kind, Node};

impl<'a> Node<'a> {
    /// Whether `name`, written here, would mean a loop variable.
    pub(crate) fn rebinds(self, name: &str) -> bool {
        self.binder_of(name).is_some()
    }

    /// The `for` or `dynamic` block that gives `name` its meaning here.
    pub(crate) fn binder_of(self, name: &str) -> Option<Node<'a>> {
        let path = std::iter::once(self).chain(self.ancestors());
        path.zip(self.ancestors()).find(|(inner, outer)| outer.binds_for(*inner, name)).map(|(_, outer)| outer)
    }

    fn binds_for(self, child: Node<'a>, name: &str) -> bool {
        match self.kind() {
            Kind::For | Kind::ForDirective => {
                let is_collection = self.operands().next() == Some(child);
                !is_collection && self.children().any(|binding| binding.is(Kind::Binding) && binding.text() == name)
            }
            Kind::Block if self.name() == "dynamic" => {
                let iterator = self.get("iterator").map_or(self.label(0), |iterator| iterator.text().trim_matches('"'));
                iterator == name && !child.is_attribute("for_each")
            }
            _ => false,
        }
    }

    /// The uses of `name` at or below this node that no loop has rebound.
    pub(crate) fn free_uses(self, name: &str) -> impl Iterator<Item = Node<'a>> {
        self.all(Kind::Variable).filter(move |variable| variable.text() == name && !variable.rebinds(name))
    }

    /// `expected`, or a variation of it that hides no name used at or below this node.
    pub(crate) fn unused_name(self, expected: &str) -> String {
        let mut name = expected.to_owned();
        while self
            .descendants()
            .any(|node| matches!(node.kind(), Kind::Variable | Kind::Binding) && node.text() == name)
        {
            name.push('_');
        }
        name
    }
}
