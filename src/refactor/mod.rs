//! Refactorings that leave the plan empty. Each is one `SourceChange` across files and modules, or a refusal.

mod add_count;
mod blocks;
mod count_expression;
mod declared_types;
mod extract;
mod for_each;
mod inline;
mod key_source;
mod lookup;
mod move_block;
mod moves;
mod names;
mod outputs;
mod provider_alias;
mod providers;
mod relocation;
mod rename;
mod string_conversion;
mod values;
mod variables;

pub(crate) use add_count::add_count;
pub(crate) use blocks::delete_declarations;
pub(crate) use extract::extract_module;
pub(crate) use for_each::count_to_for_each;
pub(crate) use inline::inline_module;
pub(crate) use move_block::move_blocks;
pub(crate) use rename::rename;
pub(crate) use string_conversion::{as_string, as_string_object};
pub(crate) use values::Values;

use crate::change::SourceChange;
use crate::syntax::Node;
use crate::text::TextEdit;

#[derive(Default)]
pub(crate) struct Refactoring {
    pub(crate) change: SourceChange,
    /// What the user has to check or change manually.
    pub(crate) notes: Vec<String>,
}

impl Refactoring {
    fn add_edit(&mut self, edit: TextEdit) {
        self.change.add_edit(edit);
    }

    fn rename(&mut self, name: Node<'_>, new: &str) {
        self.add_edit(name.rename(new));
    }
}
