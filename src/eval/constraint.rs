//! Type constraint expressions, and the defaults of their optional attributes.

use super::convert::{convert, convert_to_unified};
use super::evaluator::{evaluate_constant, resolve_outcome};
use super::types::{ObjectType, Type};
use super::value::{Data, Entries, Value, normalize};
use super::{Failure, Outcome};
use crate::diagnostics::{Error, ErrorKind};
use crate::syntax::{Kind, Node};
use std::collections::BTreeMap;
use std::sync::Arc;

impl Type {
    /// Parses the `type` argument of a variable, including the forms of Terraform 0.11.
    pub(crate) fn parse(node: Node<'_>) -> Result<Self, Error> {
        match node.text().trim_matches('"') {
            "string" => Ok(Self::String),
            "list" => Ok(Self::list(Self::Any)),
            "map" => Ok(Self::map(Self::Any)),
            _ => parse_constraint(node),
        }
    }

    fn has_defaults(&self) -> bool {
        matches!(self, Self::Object(object) if object.optional.values().any(Option::is_some))
            || self.children().any(Self::has_defaults)
    }
}

fn parse_constraint(node: Node<'_>) -> Result<Type, Error> {
    let node = node.unwrapped();
    let arguments: Vec<Node<'_>> = node.operands().collect();
    Ok(match (node.kind(), node.name(), &arguments[..]) {
        (Kind::Variable, "any", _) => Type::Any,
        (Kind::Variable, "bool", _) => Type::Bool,
        (Kind::Variable, "number", _) => Type::Number,
        (Kind::Variable, "string", _) => Type::String,
        (Kind::Call, "list", &[element]) => Type::list(parse_constraint(element)?),
        (Kind::Call, "set", &[element]) => Type::set(parse_constraint(element)?),
        (Kind::Call, "map", &[element]) => Type::map(parse_constraint(element)?),
        (Kind::Call, "tuple", &[elements]) if elements.is(Kind::Tuple) => {
            Type::tuple(elements.children().map(parse_constraint).collect::<Result<Vec<_>, _>>()?)
        }
        (Kind::Call, "object", &[attributes]) if attributes.is(Kind::Object) => parse_object(attributes)?,
        _ => return Err(node.error(ErrorKind::InvalidExpression, "expected a type constraint")),
    })
}

fn parse_object(object: Node<'_>) -> Result<Type, Error> {
    let (mut attributes, mut optional) = (BTreeMap::new(), BTreeMap::new());
    for item in object.children() {
        let key = item.first_child().filter(|key| matches!(key.kind(), Kind::Name | Kind::Keyword));
        let key = key.ok_or_else(|| item.error(ErrorKind::InvalidExpression, "expected an attribute name"))?;
        let (name, constraint) = (normalize(key.text()), item.value());
        let ty = if let Some([inner]) = constraint.call("optional") {
            optional.insert(name.clone(), None);
            parse_constraint(inner)?
        } else if let Some([inner, default]) = constraint.call("optional") {
            let (ty, value) = (parse_constraint(inner)?, evaluate_constant(default)?);
            let converted = resolve_outcome(convert(&value, &ty, default), default, &[value], || ty.clone())?;
            optional.insert(name.clone(), Some(converted));
            ty
        } else {
            parse_constraint(constraint)?
        };
        attributes.insert(name, ty);
    }
    Ok(Type::Object(Arc::new(ObjectType { attributes, optional })))
}

impl Value {
    /// Converts this value as a variable of type `constraint` does, with the defaults of optional attributes.
    /// `node` is the location of an error.
    pub(crate) fn convert(&self, constraint: &Type, node: Node<'_>) -> Result<Self, Error> {
        let outcome = apply_defaults(self, constraint, node).and_then(|value| convert(&value, constraint, node));
        resolve_outcome(outcome, node, std::slice::from_ref(self), || constraint.clone())
    }
}

fn apply_defaults(value: &Value, constraint: &Type, node: Node<'_>) -> Outcome {
    if !constraint.has_defaults() {
        return Ok(value.clone());
    }
    let result = match &value.data {
        Data::Sequence(elements) => {
            let mut applied = Vec::new();
            for (index, element) in elements.iter().enumerate() {
                let child = constraint.children().nth(if let Type::Tuple(_) = constraint { index } else { 0 });
                applied.push(apply_defaults(element, child.unwrap_or(&Type::Any), node)?);
            }
            Value::tuple(applied)
        }
        Data::Mapping(entries) => Value::object(apply_attribute_defaults(entries, constraint, node)?),
        _ if let Some(selector) = value.selector() => {
            let applied = value.possible_values().iter().map(|it| apply_defaults(it, constraint, node));
            Value::choice(selector, &applied.collect::<Outcome<Vec<_>>>()?)
        }
        // The defaults can add attributes, so the type of an unknown value no longer holds.
        Data::Unknown(_) => return Ok(value.erase_type()),
        _ => return Ok(value.clone()),
    };
    if result.exceeds_limits() {
        return Err(Failure::SIZE_LIMIT);
    }
    let restored = match restore_collection(&result, value.ty(), node) {
        Err(Failure::Invalid(_)) => result,
        restored => restored?,
    };
    Ok(restored.with_marks(value.marks()))
}

fn apply_attribute_defaults(entries: &Entries, constraint: &Type, node: Node<'_>) -> Outcome<Entries> {
    let mut applied = entries.clone();
    let Type::Object(object) = constraint else {
        for value in applied.values_mut() {
            *value = apply_defaults(value, &constraint.element_type(), node)?;
        }
        return Ok(applied);
    };
    for (name, ty) in &object.attributes {
        let value = match (entries.get(name), object.optional.get(name).and_then(Option::as_ref)) {
            (Some(value), Some(default)) if let Some(cause) = value.cause().filter(|_| value.is_unknown()) => {
                // The value may be null, so it may be replaced.
                Value::derive_unknown(&Type::Unknown, &[value.clone(), default.clone()], cause.clone())
            }
            (Some(value), Some(default)) if value.is_null() => default.clone(),
            (Some(value), _) | (None, Some(value)) => value.clone(),
            (None, None) => continue,
        };
        applied.insert(name.clone(), apply_defaults(&value, ty, node)?);
    }
    Ok(applied)
}

/// Converts the tuple or object `value` back to the kind of collection that `original` is.
fn restore_collection(value: &Value, original: &Type, node: Node<'_>) -> Outcome {
    match (&value.data, original) {
        (Data::Sequence(elements), Type::List(empty)) => Value::list(convert_to_unified(elements, node)?, empty),
        (Data::Sequence(elements), Type::Set(empty)) => Value::set(convert_to_unified(elements, node)?, empty),
        (Data::Mapping(entries), Type::Map(empty)) => {
            let elements = convert_to_unified(&entries.values().cloned().collect::<Vec<_>>(), node)?;
            Value::map(entries.keys().cloned().zip(elements).collect(), empty)
        }
        _ => Ok(value.clone()),
    }
}
