//! The one search for references to an address.

use super::Module;
use super::index::Lookup;
use crate::configs::{Address, AddressKind, Reference, StaticContext, find_quoted_references};
use crate::syntax::{Kind, Node};
use std::path::Path;

/// An address that a calling module spells through its calls, as in `module.a.module.b.TYPE.NAME`.
/// It is in an `import`, `moved` or `removed` block, or in a test.
#[derive(Clone, Copy)]
pub(crate) struct OuterReference<'m> {
    /// The step that holds the last name.
    pub(crate) name_step: Node<'m>,
    pub(crate) context: StaticContext,
}

impl<'m> Module<'m> {
    /// Returns the references to `address` in the module's own files: the ones that take part in a plan.
    /// Quoted references, and those in override, query and JSON files, are included.
    pub(crate) fn find_module_references(&self, address: Address<'_>) -> Vec<Reference<'m>> {
        let references = self.look_up(Lookup::References, address).into_iter().filter_map(Reference::of);
        references.filter(|reference| reference.address == address).collect()
    }

    /// Returns the references in the module's own files, to any address.
    pub(crate) fn all_references(&self) -> impl Iterator<Item = Reference<'m>> + use<'m> {
        self.parse_files_containing([])
            .flat_map(|root| Reference::within(root).chain(find_quoted_references(root.file)))
    }

    /// Returns every reference to `address`: those of [`Self::find_module_references`], and those in tests.
    ///
    /// In a test, `var.NAME` may be the test's own variable, so those references are left to the caller.
    pub(crate) fn find_references(&self, address: Address<'_>) -> Vec<Reference<'m>> {
        let mut references = self.find_module_references(address);
        if address.kind != AddressKind::Variable {
            let scopes =
                self.find_tests([address.qualifier(), address.name]).into_iter().flat_map(|test| test.module_scopes());
            references.extend(scopes.flat_map(Reference::within).filter(|reference| reference.address == address));
        }
        references
    }

    /// Returns where the modules that call this one, directly or not, spell `address`.
    pub(crate) fn find_outer_references(&self, address: Address<'_>) -> Vec<OuterReference<'m>> {
        let mut found = Vec::new();
        self.collect_outer_references(
            &address.to_string().split('.').collect::<Vec<_>>(),
            &mut vec![self.path],
            &mut found,
        );
        found
    }

    /// Returns where the modules that call this one, directly or not, spell the address of such a call.
    pub(crate) fn find_outer_call_references(&self) -> Vec<OuterReference<'m>> {
        let mut found = Vec::new();
        self.collect_outer_references(&[], &mut vec![self.path], &mut found);
        found
    }

    fn collect_outer_references(
        &self,
        suffix: &[&str],
        call_stack: &mut Vec<&'m Path>,
        found: &mut Vec<OuterReference<'m>>,
    ) {
        for call in self.module_calls() {
            if call_stack.contains(&call.caller.path) {
                continue;
            }
            let words = [&["module", call.node.label(0)], suffix].concat();
            for reference in call.caller.find_references(Address::untyped(AddressKind::Module, call.node.label(0))) {
                let Some(context) = reference.address_context().filter(|context| *context != StaticContext::DependsOn)
                else {
                    continue;
                };
                let names =
                    reference.node.children().filter(|step| matches!(step.kind(), Kind::Variable | Kind::GetAttr));
                let names: Vec<Node<'m>> = names.take(words.len()).collect();
                if names.iter().map(|step| step.name()).eq(words.iter().copied()) {
                    found.push(OuterReference { name_step: names[words.len() - 1], context });
                }
            }
            call_stack.push(call.caller.path);
            call.caller.collect_outer_references(&words, call_stack, found);
            call_stack.pop();
        }
    }
}
