//! `format` and `formatlist`, with the verbs `%s`, `%d` and `%v`.

use super::string::split_graphemes;
use crate::eval::convert::convert;
use crate::eval::types::Type;
use crate::eval::value::{MAX_SIZE, Value};
use crate::eval::{Failure, Outcome, invalid};
use crate::syntax::Node;
use regex::Regex;
use std::sync::LazyLock;

const UNSUPPORTED: Failure = Failure::Unknown("this format specification is not evaluated");

/// The groups are the flag, the width, the argument index and the verb.
static SPECIFICATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^%([-0]?)([1-9][0-9]?)?(?:\[([1-9][0-9]?)\])?([sdv])").expect("the pattern is valid")
});

pub(super) fn format(arguments: &[Value], node: Node<'_>) -> Outcome {
    let (mut rest, values) = (arguments[0].require_str()?, &arguments[1..]);
    if values.iter().any(Value::is_null) {
        return Err(Failure::Unknown("formatting a null is not evaluated"));
    }
    let (mut parts, mut next_index, mut used_count) = (Vec::new(), 0, 0);
    while let Some(start) = rest.find('%') {
        if rest[start..].starts_with("%%") {
            parts.push(Value::from(&rest[..=start]));
            rest = &rest[start + 2..];
            continue;
        }
        parts.push(Value::from(&rest[..start]));
        let captures = SPECIFICATION.captures(&rest[start..]).ok_or(UNSUPPORTED)?;
        let parse_group = |group| captures.get(group).and_then(|digits| digits.as_str().parse::<usize>().ok());
        let index = parse_group(3).map_or(next_index, |position| position - 1);
        let Some(value) = values.get(index) else { return invalid("the format has more verbs than arguments") };
        let text = format_value(value, &captures[4], node)?;
        parts.push(match parse_group(2) {
            Some(width) => pad(text.require_str()?, &captures[1], width)?,
            None => text,
        });
        (next_index, used_count) = (index + 1, used_count.max(index + 1));
        rest = &rest[start + captures[0].len()..];
    }
    if used_count < values.len() {
        return invalid("the format has fewer verbs than arguments");
    }
    parts.push(rest.into());
    Value::concatenate(&parts)
}

fn format_value(value: &Value, verb: &str, node: Node<'_>) -> Outcome {
    match verb {
        "d" => {
            let number = convert(value, &Type::Number, node)?;
            number.as_number().map_or(Ok(0), |number| number.as_integer().ok_or(UNSUPPORTED))?;
            convert(&number, &Type::String, node)
        }
        // `%v` prints a collection as JSON, and a large or small number with an exponent.
        "v" if *value.ty() != Type::String
            && !value
                .require_number()
                .is_ok_and(|it| it.as_integer().is_some_and(|it| it.unsigned_abs() < 100_000)) =>
        {
            Err(UNSUPPORTED)
        }
        _ => convert(value, &Type::String, node),
    }
}

fn pad(text: &str, flag: &str, width: usize) -> Outcome {
    let missing = width.saturating_sub(split_graphemes(text)?.len());
    Ok(Value::from(&*match flag {
        "0" if text.starts_with('-') => return Err(UNSUPPORTED),
        "0" => "0".repeat(missing) + text,
        "-" => text.to_owned() + &" ".repeat(missing),
        _ => " ".repeat(missing) + text,
    }))
}

pub(super) fn formatlist(arguments: &[Value], node: Node<'_>) -> Outcome {
    if arguments.iter().any(|argument| argument.is_null() || (argument.is_unknown() && !argument.ty().is_primitive())) {
        return Err(Failure::UNKNOWN_OPERAND);
    }
    let mut lengths = arguments.iter().filter_map(Value::as_sequence).map(<[Value]>::len);
    let length = lengths.next().unwrap_or(1);
    if lengths.any(|other| other != length) {
        return invalid("the lists have different lengths");
    }
    let (mut results, mut size) = (Vec::new(), 0);
    for index in 0..length {
        let row: Vec<Value> =
            arguments.iter().map(|it| it.as_sequence().map_or(it, |list| &list[index]).clone()).collect();
        size += results.push_mut(format(&row, node)?).size() + row.len() + row[0].size();
        if size > MAX_SIZE {
            return Err(Failure::SIZE_LIMIT);
        }
    }
    Value::list(results, &Type::String)
}
