use crate::rules::{Codemod, Group};

/// `engine/suppress/unused.rs` reports the findings, because it needs those of every other codemod.
pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Cleanup, page, |_, _| {})
}
