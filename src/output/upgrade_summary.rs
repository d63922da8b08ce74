//! The closing summary of `hclmend upgrade`: the versions, the counts and the next commands.

use super::summary;
use crate::codemods::upgrade::{Component, VersionRange};
use crate::driver::{Mode, Report, UpgradedVersions};
use std::fmt::Write;

/// Returns the lowest major version in `range`, which for Terraform below 1 includes the minor version.
fn format_start(component: Component, range: VersionRange) -> String {
    match (component, range.lowest.0, range.highest) {
        (Component::Terraform, 0, Some(highest)) if highest.0 == 0 && highest.1 <= 11 => "0.11".into(),
        (Component::Terraform, 0, _) => format!("0.{}", range.lowest.1.max(11)),
        (_, major, _) => major.max(component.pack_majors().start() - 1).to_string(),
    }
}

pub(crate) fn render(report: &Report, versions: &UpgradedVersions, mode: Mode, unsafe_fixes: bool) -> String {
    let mut text = String::new();
    let mut from_flags = String::new();
    for &(component, target, range) in versions {
        let _ = match range.map(|range| format_start(component, range)) {
            Some(start) if start == target.to_string() => writeln!(text, "{component}: already {target}"),
            Some(start) => {
                let _ = write!(from_flags, " --from {component}={start}");
                writeln!(text, "{component}: {start} to {target}")
            }
            None => writeln!(text, "{component}: to {target}, from an unknown version"),
        };
    }
    // Once the constraints are raised, only `--from` can name the starting version.
    let command = format!("upgrade{}", if mode == Mode::Write { &from_flags } else { "" });
    text += &summary::render(report, mode, unsafe_fixes, &command);
    if mode == Mode::Write && !report.changes.is_empty() {
        text += "Next, in each root module:\n  terraform init -upgrade\n  terraform plan\n";
        if report.changes.iter().any(|change| change.path.ends_with("upgrade_state.tf")) {
            text += "Delete upgrade_state.tf once every workspace has applied it.\n";
        }
    }
    text
}
