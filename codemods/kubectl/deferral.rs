//! Why Terraform may defer reading a data source until apply.

use super::{Analyzer, Obstacle};
use crate::change::Finding;
use crate::configs::{Address, AddressKind, Reference};
use crate::syntax::Node;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Deferral<'m> {
    /// A `depends_on` attribute.
    DependsOn(Node<'m>),
    /// A resource or a module call that the data source's arguments read.
    Reference(Address<'m>),
}

pub(super) fn find_depends_on(block: Node<'_>) -> Option<Node<'_>> {
    block.entry("depends_on").filter(|attribute| !attribute.value().is_empty_collection())
}

impl<'m> Analyzer<'m> {
    /// Returns the `depends_on` attributes of the calls that lead to this module.
    pub(super) fn caller_depends_on(&self) -> &[Node<'m>] {
        self.caller_depends_on
            .get_or_init(|| self.transitive_calls().iter().filter_map(|call| find_depends_on(call.node)).collect())
    }

    fn find_own_deferral(&mut self, source: Address<'m>) -> Option<Deferral<'m>> {
        let module = self.module;
        let expand = |address: Address<'m>| {
            let nodes = module.declaration_nodes(address);
            let addresses = || nodes.iter().copied().flat_map(Reference::within).map(|reference| reference.address);
            let depends_on = nodes.iter().copied().filter_map(find_depends_on).map(Deferral::DependsOn);
            let managed =
                addresses().filter(|address| matches!(address.kind, AddressKind::Resource | AddressKind::Module));
            let successors =
                addresses().filter(|address| matches!(address.kind, AddressKind::Local | AddressKind::Data));
            (depends_on.chain(managed.map(Deferral::Reference)).collect(), successors.collect())
        };
        self.deferrals.collect(source, expand).first().copied()
    }

    pub(crate) fn may_defer_read(&mut self, source: Address<'m>) -> bool {
        // Finding callers needs the module graph, so it comes last.
        !self.module.has_root_settings()
            || self.find_own_deferral(source).is_some()
            || !self.transitive_calls().is_empty()
    }

    /// Records on `finding` that `obstacle` prevents a fix for `source`, and what the user can do instead.
    pub(crate) fn explain_obstacle(&mut self, finding: &mut Finding, source: Address<'m>, obstacle: Obstacle) {
        let (reason, advice) = match obstacle {
            Obstacle::NotFiles(reason) => (reason, "save the YAML in the repository and read it with file()"),
            Obstacle::Derived(reason) => {
                (reason, "derive the instances from values that are known at plan time, such as file names")
            }
            Obstacle::Other(reason) => {
                finding.try_fix(Err(reason));
                return;
            }
        };
        let deferral = self
            .find_own_deferral(source)
            .or_else(|| self.caller_depends_on().first().copied().map(Deferral::DependsOn));
        let alternative = match deferral {
            Some(Deferral::DependsOn(attribute)) => {
                format!(
                    "or remove the `depends_on` at {}, or apply what it names first with -target",
                    attribute.location()
                )
            }
            Some(Deferral::Reference(address)) => {
                format!("or apply `{address}` first, with -target or in a separate configuration")
            }
            None => "the plan succeeds as long as no caller makes this module wait for a pending change".into(),
        };
        finding.try_fix(Err(reason)).help(format!("{advice}; {alternative}"));
    }
}
