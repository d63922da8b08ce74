//! Functions on slash-separated paths. Each has the name of the Terraform function that it implements.

use crate::eval::unknown::PathSymbol;
use crate::eval::value::Value;
use crate::eval::{Failure, Outcome};
use crate::syntax::Node;

fn require_portable_path(argument: &Value) -> Outcome<&str> {
    let path = argument.require_str()?;
    if path.contains('\\') {
        Err(Failure::Unknown("the meaning of a backslash depends on the platform"))
    } else {
        Ok(path)
    }
}

/// Removes `.`, `..` and repeated slashes lexically, as Go's `path.Clean` does.
fn clean(path: &str) -> String {
    let (is_absolute, mut segments) = (path.starts_with('/'), Vec::new());
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." if segments.pop_if(|last| *last != "..").is_some() || is_absolute => {}
            _ => segments.push(segment),
        }
    }
    match is_absolute {
        true => format!("/{}", segments.join("/")),
        false if segments.is_empty() => ".".to_owned(),
        false => segments.join("/"),
    }
}

/// The second argument is the working directory, which the evaluator adds.
pub(super) fn abspath(arguments: &[Value], _: Node<'_>) -> Outcome {
    if let Some((symbol, cause)) = arguments[0].as_path_symbol().zip(arguments[0].cause()) {
        return Ok(Value::unknown_path(PathSymbol { is_absolute: true, ..symbol }, cause.clone()));
    }
    let path = require_portable_path(&arguments[0])?;
    let base = if path.starts_with('/') { "" } else { require_portable_path(&arguments[1])? };
    Ok(Value::from(&*clean(&format!("{base}/{path}"))))
}

pub(super) fn basename(arguments: &[Value], _: Node<'_>) -> Outcome {
    let path = require_portable_path(&arguments[0])?;
    Ok(path.rsplit('/').find(|segment| !segment.is_empty()).unwrap_or(if path.is_empty() { "." } else { "/" }).into())
}

pub(super) fn dirname(arguments: &[Value], _: Node<'_>) -> Outcome {
    let path = require_portable_path(&arguments[0])?;
    Ok(Value::from(&*clean(&path[..path.rfind('/').map_or(0, |slash| slash + 1)])))
}
