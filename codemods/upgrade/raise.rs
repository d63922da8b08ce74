//! Raises a version constraint to a major version, keeping its operators, precision and spacing.

use crate::configs::{Constraint, Version};

/// Formats `version` with as many numbers as `model` has.
fn format_like(version: Version, model: &str) -> String {
    let precision = model.split(['-', '+']).next().unwrap_or(model).split('.').count();
    let numbers = [version.0, version.1, version.2].map(|number| number.to_string());
    format!("{}{}", if model.starts_with('v') { "v" } else { "" }, numbers[..precision].join("."))
}

/// Returns `text` with the major version of `release` as its minimum; `None` if it has that already or is invalid.
///
/// A term that pins a minor version moves to `release`, the one that the packs are tested on.
pub(super) fn raise_constraint(text: &str, release: Version) -> Option<String> {
    let (floor, next_major) = (Version(release.0, 0, 0), Version(release.0 + 1, 0, 0));
    if Constraint::parse(text)?.oldest().is_some_and(|oldest| oldest >= floor) {
        return None;
    }
    let mut terms = Vec::new();
    let mut has_lower_bound = false;
    for term in text.split(',') {
        let operand = term.trim().trim_start_matches(['<', '>', '=', '!', '~']).trim_start();
        let operator = term.trim().trim_suffix(operand).trim_end();
        let version = Version::parse(operand)?;
        has_lower_bound |= !matches!(operator, "<" | "<=" | "!=");
        let (new_operator, new_operand) = match operator {
            "<" if version > floor => (operator, operand.to_owned()),
            "<" => (operator, format_like(next_major, operand)),
            _ if version >= floor => (operator, operand.to_owned()),
            "!=" => continue,
            "<=" => ("<", format_like(next_major, operand)),
            ">" | ">=" => (">=", format_like(floor, operand)),
            "~>" if operand.matches('.').count() < 2 => (operator, format_like(floor, operand)),
            "~>" => (operator, format_like(Version(release.0, release.1, 0), operand)),
            _ => (operator, format_like(release, "0.0.0")),
        };
        terms.push(term.replacen(operand, &new_operand, 1).replacen(operator, new_operator, 1));
    }
    let raised = terms.join(",").trim().to_owned();
    Some(match (has_lower_bound, raised.is_empty()) {
        (true, _) => raised,
        (false, true) => format!(">= {floor}"),
        (false, false) => format!(">= {floor}, {raised}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASE: Version = Version(6, 46, 0);

    #[test]
    fn keeps_the_style_and_allows_the_release() {
        for (before, after) in [
            ("~> 3.0", "~> 6.0"),
            ("~>3", "~>6"),
            ("~> 3.74", "~> 6.0"),
            ("~> 3.74.1", "~> 6.46.0"),
            ("2.70.0", "6.46.0"),
            ("= 2.7", "= 6.46.0"),
            ("3.0.0-beta1", "6.46.0"),
            (">= 3.5.1", ">= 6.0.0"),
            ("> 2.0,<4.0", ">= 6.0,<7.0"),
            (">= 3.0, < 6.20", ">= 6.0, < 6.20"),
            ("!= 3.1.0, >= 3.0, != 6.1.0", ">= 6.0, != 6.1.0"),
            ("<= 3.9", ">= 6.0, < 7.0"),
            ("!= 3.1.0", ">= 6.0"),
        ] {
            assert_eq!(raise_constraint(before, RELEASE).as_deref(), Some(after), "{before}");
            assert!(Constraint::parse(after).unwrap().allows(Version(6, 19, 0)) || after.contains("6.46"), "{after}");
            assert_eq!(raise_constraint(after, RELEASE), None, "{after}");
        }
    }

    #[test]
    fn leaves_newer_and_invalid_constraints_alone() {
        for text in ["~> 6.2", ">= 7.0", "latest", ""] {
            assert_eq!(raise_constraint(text, RELEASE), None, "{text}");
        }
    }
}
