//! String functions. Each has the name of the Terraform function that it implements.

use super::check_string_length;
use crate::eval::value::Value;
use crate::eval::{Failure, Outcome};
use crate::syntax::Node;
use std::collections::HashSet;
use unicode_segmentation::UnicodeSegmentation;

/// Splits `text` into the units that Terraform counts. Fails for a cluster of several code points, whose boundaries
/// depend on the Unicode version.
pub(super) fn split_graphemes(text: &str) -> Outcome<Vec<&str>> {
    let graphemes: Vec<&str> = text.graphemes(true).collect();
    if graphemes.iter().any(|grapheme| *grapheme != "\r\n" && grapheme.chars().nth(1).is_some()) {
        return Err(Failure::Unknown("the length of this string depends on the Unicode version"));
    }
    Ok(graphemes)
}

/// Go maps each code point to exactly one, so a special casing such as that of `ß` is not evaluated.
fn map_case<Mapped: ExactSizeIterator<Item = char>>(argument: &Value, map: fn(char) -> Mapped) -> Outcome {
    let text = argument.require_str()?;
    if text.chars().any(|character| map(character).len() != 1) {
        return Err(Failure::Unknown("the case mapping of this string is not evaluated"));
    }
    Ok(Value::from(&*text.chars().flat_map(map).collect::<String>()))
}

pub(super) fn chomp(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_str()?.trim_end_matches(['\r', '\n']).into())
}

pub(super) fn endswith(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_str()?.ends_with(arguments[1].require_str()?).into())
}

pub(super) fn join(arguments: &[Value], _: Node<'_>) -> Outcome {
    let mut parts = Vec::new();
    for list in &arguments[1..] {
        for element in list.require_sequence()? {
            parts.extend([arguments[0].clone(), element.clone()]);
        }
    }
    Value::concatenate(parts.get(1..).unwrap_or_default())
}

pub(super) fn lower(arguments: &[Value], _: Node<'_>) -> Outcome {
    map_case(&arguments[0], char::to_lowercase)
}

pub(super) fn sort(arguments: &[Value], _: Node<'_>) -> Outcome {
    let mut strings = arguments[0].require_sequence()?.iter().map(Value::require_str).collect::<Outcome<Vec<_>>>()?;
    strings.sort_unstable();
    Ok(Value::string_list(strings))
}

pub(super) fn split(arguments: &[Value], _: Node<'_>) -> Outcome {
    let (separator, text) = (arguments[0].require_str()?, arguments[1].require_str()?);
    check_string_length(text.matches(separator).count() * crate::eval::value::BYTES_PER_UNIT)?;
    Ok(Value::string_list(text.split(separator).filter(|part| !(separator.is_empty() && part.is_empty()))))
}

pub(super) fn startswith(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_str()?.starts_with(arguments[1].require_str()?).into())
}

pub(super) fn strcontains(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_str()?.contains(arguments[1].require_str()?).into())
}

pub(super) fn substr(arguments: &[Value], _: Node<'_>) -> Outcome {
    let graphemes = split_graphemes(arguments[0].require_str()?)?;
    let (offset, length) = (arguments[1].require_integer()?, arguments[2].require_integer()?);
    // Terraform reads a length of zero as the rest of the string if the offset is negative.
    let length = if length < 0 || (length == 0 && offset < 0) { usize::MAX } else { length as usize };
    let offset = if offset < 0 { (offset + graphemes.len() as i64).max(0) } else { offset };
    Ok(Value::from(&*graphemes.into_iter().skip(offset as usize).take(length).collect::<String>()))
}

pub(super) fn trim(arguments: &[Value], _: Node<'_>) -> Outcome {
    let trimmed: HashSet<char> = arguments[1].require_str()?.chars().collect();
    Ok(arguments[0].require_str()?.trim_matches(|character| trimmed.contains(&character)).into())
}

pub(super) fn trimprefix(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_str()?.trim_prefix(arguments[1].require_str()?).into())
}

pub(super) fn trimspace(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_str()?.trim().into())
}

pub(super) fn trimsuffix(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_str()?.trim_suffix(arguments[1].require_str()?).into())
}

pub(super) fn upper(arguments: &[Value], _: Node<'_>) -> Outcome {
    map_case(&arguments[0], char::to_uppercase)
}
