//! Functions that change a value's type or marks. Each has the name of the Terraform function that it implements.

use crate::eval::convert::convert;
use crate::eval::number::Number;
use crate::eval::types::Type;
use crate::eval::value::{Marks, Value, normalize};
use crate::eval::{Failure, Outcome};
use crate::syntax::Node;

pub(super) fn tobool(arguments: &[Value], node: Node<'_>) -> Outcome {
    convert(&arguments[0], &Type::Bool, node)
}

pub(super) fn tolist(arguments: &[Value], node: Node<'_>) -> Outcome {
    convert(&arguments[0], &Type::list(Type::Any), node)
}

pub(super) fn tomap(arguments: &[Value], node: Node<'_>) -> Outcome {
    convert(&arguments[0], &Type::map(Type::Any), node)
}

pub(super) fn tonumber(arguments: &[Value], node: Node<'_>) -> Outcome {
    convert(&arguments[0], &Type::Number, node)
}

pub(super) fn toset(arguments: &[Value], node: Node<'_>) -> Outcome {
    convert(&arguments[0], &Type::set(Type::Any), node)
}

pub(super) fn tostring(arguments: &[Value], node: Node<'_>) -> Outcome {
    convert(&arguments[0], &Type::String, node)
}

pub(super) fn sensitive(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].clone().with_marks(Marks::SENSITIVE))
}

pub(super) fn nonsensitive(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].clone().replace_marks(Marks { is_sensitive: false, ..arguments[0].marks() }))
}

pub(super) fn jsondecode(arguments: &[Value], _: Node<'_>) -> Outcome {
    // serde_json rejects some documents that Go accepts, so a failure is not an error.
    let json = serde_json::from_str(arguments[0].require_str()?);
    convert_json(&json.or(Err(Failure::Unknown("the argument of `jsondecode` could not be parsed")))?)
}

fn convert_json(json: &serde_json::Value) -> Outcome {
    use serde_json::Value as Json;
    Ok(match json {
        Json::Null => Value::null(Type::Any),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            Number::from(number.as_i64().ok_or(Failure::Unknown("only integers are decoded from JSON"))?).into()
        }
        Json::String(text) => text.as_str().into(),
        Json::Array(elements) => Value::tuple(elements.iter().map(convert_json).collect::<Outcome<_>>()?),
        Json::Object(entries) => {
            let entries = entries.iter().map(|(key, value)| Ok((normalize(key), convert_json(value)?)));
            Value::object(entries.collect::<Outcome<_>>()?)
        }
    })
}
