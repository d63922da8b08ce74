//! The function calls that a template folds.

use super::nullability::Nullability;
use super::term::{Shape, Term};
use crate::eval::{Marks, Value, evaluate_constant};
use crate::syntax::{Code, File};

/// Folds the calls whose arguments need not be wholly constant. Returns `None` for any other.
pub(super) fn fold_partial_call(function: &str, arguments: &[Term]) -> Option<Term> {
    match (function, arguments) {
        ("coalesce", _) => fold_coalesce(arguments),
        ("compact", [list]) => {
            let mut kept = Vec::new();
            for element in list.as_list()?.iter().filter(|element| !element.is_null()) {
                kept.extend((!element.as_string()?.is_empty()).then(|| element.clone()));
            }
            Some(Term::list(kept))
        }
        ("concat", _) => {
            let is_empty = |list: &&Term| list.is_null() || list.as_list().is_some_and(<[Term]>::is_empty);
            let lists = Vec::from_iter(arguments.iter().filter(|list| !is_empty(list)));
            Some(match (&lists[..], lists.iter().map(|list| list.as_list()).collect::<Option<Vec<_>>>()) {
                ([only], _) => (*only).clone(),
                (_, Some(literals)) => Term::list(literals.concat()),
                _ => Term::call(function, &lists, Nullability::Never),
            })
        }
        ("contains", [list, value]) => {
            let results = Vec::from_iter(list.as_entries()?.iter().map(|(_, element)| element.equals(value)));
            let is_found = results.contains(&Some(true));
            (is_found || !results.contains(&None)).then(|| Term::boolean(is_found))
        }
        ("length", [collection]) => Some(Term::number(collection.as_entries()?.len() as f64)),
        ("lookup", [object, key, fallback]) => {
            let value = object.get(&key.as_string()?)?;
            Some(if value.is_null() { fallback.clone() } else { value })
        }
        ("one", [list]) if list.as_entries()?.len() <= 1 => list.get("0"),
        // An absent argument stays absent.
        ("lower" | "upper" | "title" | "replace" | "trimprefix" | "trimsuffix", [first, ..])
        | ("tostring" | "tonumber" | "tobool" | "startswith" | "endswith", [first, ..])
        | ("split" | "join", [_, first])
        | ("jsondecode", [first])
            if first.is_null() =>
        {
            Some(Term::null())
        }
        _ => None,
    }
}

fn fold_coalesce(arguments: &[Term]) -> Option<Term> {
    let is_skipped = |argument: &&Term| argument.is_null() || argument.as_string().is_some_and(|text| text.is_empty());
    let mut candidates = Vec::from_iter(arguments.iter().filter(|argument| !is_skipped(argument)));
    let first_known = candidates.iter().position(|candidate| !matches!(candidate.shape, Shape::Opaque(_)));
    candidates.truncate(first_known.map_or(candidates.len(), |index| index + 1));
    Some(match candidates[..] {
        [] => Term::null(),
        [only] => only.clone(),
        _ => Term::call("coalesce", &candidates, Nullability::Never),
    })
}

/// Returns the value of `code` if it is constant, and otherwise `code` itself.
pub(super) fn fold_constant(code: Code, nullability: Nullability) -> Term {
    let file = File::expression("template", &code.line_value());
    let value = file.root().ok().and_then(|root| evaluate_constant(root.value()).ok());
    let value = value.filter(|value| value.is_wholly_known() && value.deep_marks() == Marks::NONE);
    value.as_ref().and_then(convert_value).unwrap_or_else(|| Term::opaque(code, nullability))
}

fn convert_value(value: &Value) -> Option<Term> {
    Some(match (value.as_sequence(), value.as_mapping()) {
        _ if value.is_null() => Term::null(),
        (Some(elements), _) => Term::list(elements.iter().map(convert_value).collect::<Option<_>>()?),
        (_, Some(entries)) => Term::object(
            entries.iter().map(|(key, value)| Some((key.to_string(), convert_value(value)?))).collect::<Option<_>>()?,
        ),
        _ if let Some(flag) = value.as_bool() => Term::boolean(flag),
        _ if let Some(text) = value.as_str() => Term::string(text),
        _ => Term::number(value.to_text()?.parse().ok()?),
    })
}
