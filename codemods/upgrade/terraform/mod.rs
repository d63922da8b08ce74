//! The `terraform` pack: what keeps old code from being valid Terraform 1, besides the `modernize` codemods.

mod blocks;
mod conversions;
mod invalid;
mod lists;
mod literals;
mod provider_sources;
mod references;
mod syntax;
mod types;

use super::providers::Schemas;
use super::{Component, Versions, create_codemod};
use crate::rules::{Codemod, Context, Findings};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

type Check = for<'m> fn(&Context<'_, 'm>, &Schemas<'_, 'm>, &mut Findings);

pub(super) fn create_syntax_codemod() -> Codemod {
    create_codemod("legacy-syntax", syntax::check)
}

fn create_language_codemod(
    id: &str,
    versions: &Arc<Versions>,
    check: impl for<'m> Fn(&Context<'_, 'm>, &Schemas<'_, 'm>, &mut Findings) + Send + Sync + 'static,
) -> Codemod {
    let versions = versions.clone();
    create_codemod(id, move |cx, findings| {
        check(cx, &Schemas::new(*cx.module, &versions), findings);
        for finding in &mut findings.list {
            let advice = finding.help_text.take().map_or_default(|advice| advice + "\n");
            finding.help(format!("{advice}see {}", Component::Terraform.get_guide_url(1)));
        }
    })
}

/// Returns the stages that run before `modernize`. `was_skipped` is set if a rule matches where the starting version is unknown.
pub(super) fn create_language_stages(versions: &Arc<Versions>, was_skipped: Arc<AtomicBool>) -> [Vec<Codemod>; 2] {
    let create = |id, check: Check| create_language_codemod(id, versions, check);
    let literals = create_language_codemod("legacy-literal", versions, move |cx, schemas, findings| {
        if !schemas.versions.is_written_for_0_11(cx.module.path) {
            return;
        }
        literals::check(cx, findings);
        if schemas.versions.ran_on_0_11(cx.module.path).is_none() {
            was_skipped.fetch_or(!findings.list.is_empty(), Ordering::Relaxed);
            findings.list.clear();
        }
    });
    [
        // These need the `"${…}"` around each expression, which `modernize` removes.
        vec![literals, create("list-in-brackets", lists::check)],
        vec![
            create("block-or-argument", blocks::check),
            create("legacy-reference", references::check),
            create("implicit-conversion", conversions::check),
        ],
    ]
}

/// Returns the codemods that run after the provider packs.
pub(super) fn create_final_stage(versions: &Arc<Versions>) -> Vec<Codemod> {
    vec![
        create_language_codemod("provider-source", versions, provider_sources::check),
        create_language_codemod("invalid-configuration", versions, invalid::check),
    ]
}
