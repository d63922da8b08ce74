//! When a provisioner runs.

use crate::syntax::Node;

/// Terraform 0.11 code has the keyword in quotes.
pub(crate) fn runs_on_destroy(provisioner: Node<'_>) -> bool {
    provisioner.get("when").is_some_and(|when| when.text().trim_matches('"') == "destroy")
}

/// Such code may read only `self` and its own instance's key.
pub(crate) fn is_evaluated_on_destroy(location: Node<'_>) -> bool {
    location.top_level_member().is_some_and(|part| {
        (part.is_block("provisioner") && runs_on_destroy(part))
            || (part.is_block("connection") && location.top_level().blocks("provisioner").any(runs_on_destroy))
    })
}
