//! The `change_type` action: moves the references and the state to the new type.

use super::{Edits, Effects, Rewriter, STATE_FILE_NAME};
use crate::configs::{Address, AddressKind, StaticContext};
use crate::syntax::Node;

impl Rewriter<'_, '_> {
    /// Returns the edits to the references of `block`, whose type becomes `type_name`, and adds its state blocks.
    pub(super) fn migrate_address(
        self,
        block: Node<'_>,
        type_name: &str,
        import_id: Option<Node<'_>>,
        effects: &mut Effects,
    ) -> Edits {
        let old = Address::of(block).filter(|address| address.kind.has_type());
        let old = old.ok_or("`change_type` applies only to a resource or a data source")?;
        let new = Address { type_name, ..old };
        if self.module.is_declared(new) {
            return Err(format!("`{new}` is already declared"));
        }
        self.module.ensure_not_overridden(old, &[])?;
        effects.claim_declaration(new.to_string());
        let own = self
            .module
            .find_references(old)
            .into_iter()
            .map(|reference| (reference.name_step, reference.address_context()));
        let outer = self
            .module
            .find_outer_references(old)
            .into_iter()
            .map(|reference| (reference.name_step, Some(reference.context)));
        let (mut edits, mut importing_roots) = (Vec::new(), Vec::new());
        for (name_step, context) in own.chain(outer) {
            match context {
                Some(StaticContext::ImportTo) if name_step.file.name() == STATE_FILE_NAME => {
                    importing_roots.push(name_step.file.id.directory());
                }
                Some(context) if context.is_state_address() || context == StaticContext::ImportTo => {
                    let (block_type, location) = (name_step.top_level().name(), name_step.location());
                    return Err(format!(
                        "the `{block_type}` block at {location} names `{old}`; apply and delete it first"
                    ));
                }
                _ => {}
            }
            let mut steps = name_step.parent().into_iter().flat_map(Node::children);
            edits.extend(steps.find(|step| step.next_sibling() == Some(name_step)).map(|step| step.rename(type_name)));
        }
        if old.kind == AddressKind::Resource {
            self.import_retyped_resource(block, new, import_id, &importing_roots, effects)?;
        }
        Ok(edits)
    }
}
