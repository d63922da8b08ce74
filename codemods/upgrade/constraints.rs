//! The `version-constraint` codemod, which raises each constraint to the target version.

use super::raise::raise_constraint;
use super::schema::Index;
use super::versions::{find_constraints, get_constraint_text};
use super::{Component, Versions};
use crate::change::Fix;
use crate::configs::{Constraint, Version};
use crate::rules::{Context, Findings};
use crate::syntax::quote;

/// The first release of each provider that has the plugin protocol of Terraform 0.12 and later.
const FIRST_COMPATIBLE_RELEASES: [(&str, Version); 8] = [
    ("archive", Version(1, 2, 0)),
    ("external", Version(1, 1, 0)),
    ("http", Version(1, 1, 0)),
    ("local", Version(1, 2, 0)),
    ("null", Version(2, 1, 0)),
    ("random", Version(2, 1, 0)),
    ("template", Version(2, 1, 0)),
    ("tls", Version(2, 0, 0)),
];

pub(super) fn check(cx: &Context<'_, '_>, versions: &Versions, findings: &mut Findings) {
    if versions.get_target(Component::Terraform, cx.module.path).is_some() {
        check_utility_providers(cx, findings);
    }
    for component in Component::ALL {
        let Some(major) = versions.get_target(component, cx.module.path) else { continue };
        for constraint in find_constraints(cx.module, component) {
            let Some(text) = get_constraint_text(constraint).filter(|text| Constraint::parse(text).is_some()) else {
                if constraint.string().is_none_or(|text| !text.is_empty()) {
                    findings.at(
                        constraint,
                        format!("this is not a constant version constraint; set it to allow {component} {major}"),
                    );
                }
                continue;
            };
            if let Some(raised) = raise_constraint(&text, component.get_release(major)) {
                findings
                    .at(constraint, format!("this constraint allows versions of {component} below {major}"))
                    .fix(constraint.replace_text(&quote(&raised)));
            }
        }
    }
}

/// Raises the constraints that allow only releases which current Terraform cannot run.
fn check_utility_providers(cx: &Context<'_, '_>, findings: &mut Findings) {
    for (name, first_compatible) in FIRST_COMPATIBLE_RELEASES {
        for constraint in cx.module.find_provider_constraints(&format!("hashicorp/{name}")) {
            if let Some(text) = get_constraint_text(constraint)
                && Constraint::parse(&text)
                    .and_then(|allowed| allowed.newest())
                    .is_some_and(|newest| newest < first_compatible)
                && let Some(raised) =
                    Index::load(name).and_then(|index| raise_constraint(&text, index.newest_release()))
            {
                let fix = Fix::from(constraint.replace_text(&quote(&raised)))
                    .with_risk(format!("no pack covers the changes in the {name} provider"));
                findings
                    .at(
                        constraint,
                        format!("releases of the {name} provider below {first_compatible} run only on Terraform 0.11"),
                    )
                    .fix(fix);
            }
        }
    }
}
