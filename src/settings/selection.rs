//! Decides whether a codemod runs, from the `select` and `ignore` lists of the flags and the configs.

use super::Flags;
use super::file::Config;
use crate::rules::{Codemod, Group};

/// Returns 3 if `selectors` has the codemod's id, 2 for its group, 1 for `all`, and 0 if none matches.
fn get_specificity(selectors: &[String], codemod: &Codemod) -> usize {
    let names = ["all", codemod.group.name(), &codemod.id];
    names.iter().rposition(|name| selectors.iter().any(|selector| selector == name)).map_or(0, |index| index + 1)
}

/// The more specific list decides, and `ignore` wins a tie. Returns `None` if neither matches.
fn resolve_lists(select: &[String], ignore: &[String], codemod: &Codemod) -> Option<bool> {
    let (selected, ignored) = (get_specificity(select, codemod), get_specificity(ignore, codemod));
    (selected + ignored > 0).then_some(selected > ignored)
}

/// Returns `None` if no flag matches `codemod`.
pub(super) fn is_selected_by_flags(flags: &Flags, codemod: &Codemod) -> Option<bool> {
    let select = [flags.select.as_deref().unwrap_or_default(), &flags.extend_select].concat();
    resolve_lists(&select, &flags.ignore, codemod)
}

/// `configs` are in increasing precedence. One with `select` replaces both lists of those before it.
pub(super) fn is_selected_by_configs(configs: &[Config], codemod: &Codemod) -> bool {
    for config in configs.iter().rev() {
        let decision = resolve_lists(config.select.as_deref().unwrap_or_default(), &config.ignore, codemod);
        if decision.is_some() || config.select.is_some() {
            return decision.unwrap_or(codemod.group == Group::User);
        }
    }
    codemod.group.is_default()
}
