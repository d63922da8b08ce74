//! Type conversion of values.

use super::number::Number;
use super::types::{ObjectType, Type};
use super::unify::{is_convertible, resolve_element_type, unify};
use super::unknown::{Availability, Cause};
use super::value::{Data, Entries, Value};
use super::{Failure, Outcome, invalid};
use crate::syntax::Node;

/// Converts `value` to the constraint `target`. `node` is the location of an unknown value that this creates.
pub(super) fn convert(value: &Value, target: &Type, node: Node<'_>) -> Outcome {
    if !is_convertible(value.ty(), target) {
        return invalid(format!("cannot convert {} to {target}", value.ty().name()));
    }
    convert_unchecked(value, target, node)
}

/// Converts each of `values` to their unified type.
pub(super) fn convert_to_unified(values: &[Value], node: Node<'_>) -> Outcome<Vec<Value>> {
    if values.is_empty() {
        return Ok(Vec::new());
    }
    let Some(unified) = unify(&values.iter().map(Value::ty).collect::<Vec<_>>()) else {
        return invalid("the values have no common type");
    };
    values.iter().map(|value| convert(value, &unified, node)).collect()
}

fn convert_unchecked(value: &Value, target: &Type, node: Node<'_>) -> Outcome {
    if *target == Type::Any || (value.ty() == target && target.is_exact()) {
        return Ok(value.clone());
    }
    let converted = match (&value.data, target) {
        (Data::Null, _) => Value::null(substitute_any(value.ty(), target)),
        (Data::Unknown(unknown), _) => convert_unknown(value, unknown.cause(), target, node),
        (_, Type::Unknown) => {
            let phrase = "this value is converted to the type of a value that is not statically known";
            Value::derive_unknown(target, std::slice::from_ref(value), Cause::new(node, phrase, Availability::Plan))
        }
        (Data::Bool(_) | Data::Number(_), Type::String) => Value::from(&*value.to_string()),
        (Data::String(text), Type::Number) => Number::parse(text)?.into(),
        (Data::String(text), Type::Bool) if matches!(&**text, "true" | "1") => true.into(),
        (Data::String(text), Type::Bool) if matches!(&**text, "false" | "0") => false.into(),
        (Data::Sequence(elements), Type::Tuple(types)) => {
            let converted = elements.iter().zip(types.iter()).map(|(element, ty)| convert_unchecked(element, ty, node));
            Value::tuple(converted.collect::<Outcome<_>>()?)
        }
        (Data::Sequence(elements), Type::List(element_type)) => {
            let (mut elements, element_type) = convert_elements(value, elements.iter(), element_type, node)?;
            if matches!(value.ty(), Type::Tuple(_)) {
                elements = convert_to_unified(&elements, node)?;
            }
            Value::list(elements, &element_type)?
        }
        (Data::Sequence(elements), Type::Set(element_type)) => {
            let (elements, element_type) = convert_elements(value, elements.iter(), element_type, node)?;
            Value::set(elements, &element_type)?
        }
        (Data::Mapping(entries), Type::Map(element_type)) => {
            let (mut elements, element_type) = convert_elements(value, entries.values(), element_type, node)?;
            if !matches!(element_type, Type::Any | Type::Tuple(_)) {
                elements = convert_to_unified(&elements, node)?;
            }
            Value::map(entries.keys().cloned().zip(elements).collect(), &element_type)?
        }
        (Data::Mapping(entries), Type::Object(object)) => convert_to_object(entries, object, node)?,
        _ => return invalid(format!("cannot convert this {} to {target}", value.ty().name())),
    };
    Ok(converted.with_marks(value.marks()))
}

fn convert_unknown(value: &Value, cause: &Cause, target: &Type, node: Node<'_>) -> Value {
    let ty = substitute_any(value.ty(), target);
    if let Some(selector) = value.selector()
        && let Ok(converted) =
            value.possible_values().iter().map(|it| convert(it, target, node)).collect::<Outcome<Vec<_>>>()
    {
        return Value::choice(selector, &converted);
    }
    if ty == *value.ty() && ty.is_primitive() {
        return value.clone();
    }
    let converted = Value::unknown(&ty, cause.clone()).with_nested_marks(value.nested_marks());
    // The marks of a set's elements move to the set.
    if matches!(ty, Type::Set(_)) { converted.with_marks(value.nested_marks()) } else { converted }
}

/// Converts the `elements` of `collection` to the constraint `element_type`. Also returns the resolved constraint.
fn convert_elements<'v>(
    collection: &Value,
    elements: impl ExactSizeIterator<Item = &'v Value>,
    element_type: &Type,
    node: Node<'_>,
) -> Outcome<(Vec<Value>, Type)> {
    let element_type = match collection.ty() {
        Type::Tuple(_) | Type::Object(_) => {
            resolve_element_type(collection.ty(), element_type).ok_or(Failure::UNKNOWN_OPERAND)?
        }
        source if elements.len() == 0 && *element_type == Type::Any => source.element_type(),
        _ => element_type.clone(),
    };
    let converted = elements.map(|element| convert_unchecked(element, &element_type, node));
    Ok((converted.collect::<Outcome<_>>()?, element_type))
}

fn convert_to_object(entries: &Entries, object: &ObjectType, node: Node<'_>) -> Outcome {
    let mut converted = Entries::new();
    for (name, ty) in &object.attributes {
        let attribute = match entries.get(name) {
            Some(value) => convert(value, ty, node)?,
            None if object.optional.contains_key(name) => Value::null(ty.without_optional()),
            None => return invalid(format!("the attribute `{name}` is required")),
        };
        converted.insert(name.clone(), attribute);
    }
    Ok(Value::object(converted))
}

/// Returns `target` with each `any` replaced by the corresponding part of `source`.
fn substitute_any(source: &Type, target: &Type) -> Type {
    match (source, target) {
        (Type::Any, _) => target.without_optional(),
        (Type::Unknown, _) => target.to_unknown_instance(),
        (_, Type::Any) => source.clone(),
        (Type::Tuple(source), Type::Tuple(target)) => {
            Type::tuple(source.iter().zip(target.iter()).map(|(source, target)| substitute_any(source, target)))
        }
        (Type::Object(source), Type::Object(target)) => Type::object(target.attributes.iter().map(|(name, target)| {
            (name.clone(), substitute_any(source.attributes.get(name).unwrap_or(&Type::Any), target))
        })),
        _ => {
            let element = unify(&source.children().collect::<Vec<_>>()).unwrap_or(Type::Any);
            target.map_children(|target| substitute_any(&element, target))
        }
    }
}
