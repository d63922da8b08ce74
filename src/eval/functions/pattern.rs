//! Functions with regular expressions, for the syntax on which Go and the `regex` crate agree.

use super::check_string_length;
use crate::eval::types::Type;
use crate::eval::value::{Value, normalize};
use crate::eval::{Failure, Outcome, invalid};
use crate::syntax::Node;
use regex::{Captures, Regex, RegexBuilder};
use std::sync::LazyLock;

const UNSUPPORTED: Failure = Failure::Unknown("this regular expression is not evaluated");
/// Iterating over all matches takes quadratic time in the worst case.
const MAX_TEXT_BYTES: usize = 4096;
const MAX_COMPILED_BYTES: usize = 1 << 20;

/// Matches a pattern that consists of escapes, simple classes, groups, literals and single repetition operators.
static PORTABLE_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let escape = r"\\[dDsSwWnrt!-/:;=?@\[-`{-~]";
    let class = format!(r"\[\^?(?:{escape}|\[:[a-z]+:\]|[^\\\[\]&~])+\]");
    let repetition = r"(?:[*+?]|\{[0-9]{1,2}(?:,[0-9]{0,2})?\})\??";
    let atom = format!(r"{escape}|{class}|[^\\\[\](){{}}*+?|^$]|\)");
    let opening = r"\((?:\?:|\?i\)|\?P<[A-Za-z][A-Za-z0-9_]*>)?";
    Regex::new(&format!(r"^(?:(?:{atom})(?:{repetition})?|{opening}|\\[bB]|[|^$])*$")).expect("the pattern is valid")
});

/// Compiles `pattern` for matching against `text`. Go's classes are ASCII-only, so both must be ASCII.
fn compile(pattern: &str, text: &str) -> Outcome<Regex> {
    let is_portable = pattern.is_ascii() && !pattern.contains("--") && PORTABLE_PATTERN.is_match(pattern);
    if !is_portable || !text.is_ascii() || text.contains('\x0b') || text.len() > MAX_TEXT_BYTES {
        return Err(UNSUPPORTED);
    }
    RegexBuilder::new(pattern).size_limit(MAX_COMPILED_BYTES).build().or(Err(UNSUPPORTED))
}

/// Returns the type of a match: a string without groups, a tuple of unnamed groups, or an object of named groups.
fn infer_match_type(regex: &Regex) -> Outcome<Type> {
    let (group_count, names) = (regex.captures_len() - 1, regex.capture_names().flatten().collect::<Vec<_>>());
    match names.len() {
        _ if group_count == 0 => Ok(Type::String),
        0 => Ok(Type::tuple(vec![Type::String; group_count])),
        count if count == group_count => Ok(Type::object(names.into_iter().map(|name| (name.into(), Type::String)))),
        _ => invalid("the pattern has both named and unnamed groups"),
    }
}

fn convert_match(captures: &Captures<'_>, ty: &Type) -> Value {
    let convert_group =
        |group: Option<regex::Match<'_>>| group.map_or(Value::null(Type::String), |it| it.as_str().into());
    match ty {
        Type::Tuple(_) => Value::tuple(captures.iter().skip(1).map(convert_group).collect()),
        Type::Object(object) => Value::object(
            object.attributes.keys().map(|name| (normalize(name), convert_group(captures.name(name)))).collect(),
        ),
        _ => captures[0].into(),
    }
}

pub(super) fn regex(arguments: &[Value], _: Node<'_>) -> Outcome {
    let text = arguments[1].require_str()?;
    let regex = compile(arguments[0].require_str()?, text)?;
    let ty = infer_match_type(&regex)?;
    regex
        .captures(text)
        .map_or_else(|| invalid("the pattern does not match"), |captures| Ok(convert_match(&captures, &ty)))
}

pub(super) fn regexall(arguments: &[Value], _: Node<'_>) -> Outcome {
    let text = arguments[1].require_str()?;
    let regex = compile(arguments[0].require_str()?, text)?;
    let ty = infer_match_type(&regex)?;
    Value::list(regex.captures_iter(text).map(|captures| convert_match(&captures, &ty)).collect(), &ty)
}

pub(super) fn replace(arguments: &[Value], _: Node<'_>) -> Outcome {
    let (text, search, replacement) =
        (arguments[0].require_str()?, arguments[1].require_str()?, arguments[2].require_str()?);
    let Some(pattern) = search.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) else {
        check_string_length(text.matches(search).count().saturating_mul(replacement.len()))?;
        return Ok(Value::from(&*text.replace(search, replacement)));
    };
    static PORTABLE_REPLACEMENT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:[^$]*|(?:[ -#%-~]|\$[1-9A-Za-z$]|\$\{[1-9A-Za-z][0-9A-Za-z_]*\})*)$")
            .expect("the pattern is valid")
    });
    if !PORTABLE_REPLACEMENT.is_match(replacement) {
        return Err(UNSUPPORTED);
    }
    check_string_length((text.len() + 1).saturating_mul(replacement.len()))?;
    Ok(Value::from(&*compile(pattern, text)?.replace_all(text, replacement)))
}
