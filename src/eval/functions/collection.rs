//! Functions on collections. Each has the name of the Terraform function that it implements.

use super::string::split_graphemes;
use crate::eval::convert::{convert, convert_to_unified};
use crate::eval::operators::are_equal;
use crate::eval::types::Type;
use crate::eval::unify::unify;
use crate::eval::value::{Entries, MAX_SIZE, Marks, Value, normalize};
use crate::eval::{Failure, Outcome, invalid};
use crate::syntax::Node;
use std::collections::HashSet;

const UNTYPED_NULL: Failure = Failure::Unknown("the result for a null argument depends on the Terraform version");

/// Returns `elements` as a tuple if `original` is a tuple or an object, and as a list otherwise.
fn create_sequence_like(original: &Value, elements: Vec<Value>) -> Outcome {
    match original.ty() {
        Type::Tuple(_) | Type::Object(_) => Ok(Value::tuple(elements)),
        ty => Value::list(elements, &ty.element_type()),
    }
}

pub(super) fn alltrue(arguments: &[Value], _: Node<'_>) -> Outcome {
    Ok(arguments[0].require_known()?.require_sequence()?.iter().all(|it| it.as_bool() == Some(true)).into())
}

pub(super) fn anytrue(arguments: &[Value], _: Node<'_>) -> Outcome {
    let has_true = arguments[0].require_sequence()?.iter().any(|it| it.as_bool() == Some(true));
    if has_true { Ok(true.into()) } else { arguments[0].require_known().map(|_| false.into()) }
}

pub(super) fn chunklist(arguments: &[Value], _: Node<'_>) -> Outcome {
    let elements = arguments[0].require_sequence()?;
    let size = match usize::try_from(arguments[1].require_integer()?) {
        Ok(0) => usize::MAX,
        Ok(size) => size,
        Err(_) => return invalid("the chunk size is negative"),
    };
    let chunks = elements.chunks(size).map(|chunk| Value::list(chunk.to_vec(), &Type::Any));
    Value::list(chunks.collect::<Outcome<_>>()?, arguments[0].ty())
}

pub(super) fn infer_coalesce(arguments: &[Value]) -> Type {
    unify(&arguments.iter().map(Value::ty).collect::<Vec<_>>()).unwrap_or(Type::Unknown)
}

pub(super) fn coalesce(arguments: &[Value], node: Node<'_>) -> Outcome {
    let Some(ty) = unify(&arguments.iter().map(Value::ty).collect::<Vec<_>>()) else {
        return invalid("the arguments have no common type");
    };
    for argument in arguments {
        let argument = convert(argument, &ty, node).or(Err(Failure::Unknown("an argument cannot be converted")))?;
        if argument.is_unknown() {
            return Err(Failure::UNKNOWN_OPERAND);
        }
        if !argument.is_null() && (ty != Type::String || argument.as_str() != Some("")) {
            return Ok(argument);
        }
    }
    invalid("every argument is null or an empty string")
}

pub(super) fn coalescelist(arguments: &[Value], _: Node<'_>) -> Outcome {
    for argument in arguments {
        match argument.ty() {
            Type::List(_) | Type::Tuple(_) => {}
            _ if argument.is_unknown() => break,
            Type::Unknown => return Err(Failure::UNKNOWN_OPERAND),
            _ => return Err(argument.mismatch("a list or a tuple")),
        }
    }
    for argument in arguments.iter().filter(|argument| !argument.is_null()) {
        if !argument.require_list_or_tuple()?.is_empty() {
            return Ok(argument.clone());
        }
    }
    invalid("every argument is null or empty")
}

pub(super) fn compact(arguments: &[Value], _: Node<'_>) -> Outcome {
    let strings = arguments[0].require_known()?.require_sequence()?.iter().filter_map(Value::as_str);
    Ok(Value::string_list(strings.filter(|string| !string.is_empty())))
}

pub(super) fn concat(arguments: &[Value], node: Node<'_>) -> Outcome {
    let join =
        |lists: &[Value]| Ok(lists.iter().map(Value::require_list_or_tuple).collect::<Outcome<Vec<_>>>()?.concat());
    let elements = join(arguments)?;
    let types: Vec<&Type> = arguments.iter().map(Value::ty).collect();
    if !types.iter().all(|ty| matches!(ty, Type::List(_))) || unify(&types).is_none() {
        return Ok(Value::tuple(elements));
    }
    // With unknown element types, the result may be either a list or a tuple.
    if arguments.len() > 1 && !types.iter().all(|ty| ty.is_exact()) {
        return Err(Failure::UNKNOWN_OPERAND);
    }
    let lists = convert_to_unified(arguments, node)?;
    create_sequence_like(&lists[0], join(&lists)?)
}

pub(super) fn contains(arguments: &[Value], _: Node<'_>) -> Outcome {
    if arguments[1].is_null() {
        return Err(UNTYPED_NULL);
    }
    let mut result = Ok(false.into());
    for element in arguments[0].require_sequence()? {
        match are_equal(element, &arguments[1]) {
            Ok(true) => return Ok(true.into()),
            Ok(false) => {}
            Err(failure) => result = Err(failure),
        }
    }
    result
}

pub(super) fn distinct(arguments: &[Value], _: Node<'_>) -> Outcome {
    // The elements have one type, so equal literals mean equal values.
    let mut seen = HashSet::new();
    let elements = arguments[0].require_known()?.require_sequence()?.iter();
    create_sequence_like(&arguments[0], elements.filter(|element| seen.insert(element.to_string())).cloned().collect())
}

pub(super) fn element(arguments: &[Value], _: Node<'_>) -> Outcome {
    let (elements, index) = (arguments[0].require_list_or_tuple()?, arguments[1].require_integer()?);
    match index.checked_rem_euclid(elements.len() as i64) {
        Some(index) => Ok(elements[index as usize].clone()),
        None => invalid("the list is empty"),
    }
}

pub(super) fn flatten(arguments: &[Value], _: Node<'_>) -> Outcome {
    fn append(sequence: &Value, out: &mut Vec<Value>) -> Outcome<Marks> {
        let mut marks = sequence.marks();
        for element in sequence.require_sequence()? {
            if !element.is_null() && (element.ty().is_sequence() || *element.ty() == Type::Unknown) {
                marks = marks | append(element, out)?;
            } else {
                out.push(element.clone());
            }
        }
        Ok(marks)
    }
    let mut elements = Vec::new();
    let marks = append(&arguments[0], &mut elements)?;
    Ok(Value::tuple(elements).with_marks(marks))
}

pub(super) fn index(arguments: &[Value], _: Node<'_>) -> Outcome {
    for (index, element) in arguments[0].require_list_or_tuple()?.iter().enumerate() {
        if are_equal(element, &arguments[1])? {
            return Ok(index.into());
        }
    }
    invalid("the list does not contain the value")
}

pub(super) fn keys(arguments: &[Value], _: Node<'_>) -> Outcome {
    let keys = arguments[0].require_mapping()?.keys().map(|key| &**key);
    let is_map = matches!(arguments[0].ty(), Type::Map(_));
    Ok(if is_map { Value::string_list(keys) } else { Value::tuple(keys.map(Value::from).collect()) })
}

pub(super) fn length(arguments: &[Value], _: Node<'_>) -> Outcome {
    let value = &arguments[0];
    Ok(Value::from(match value.ty() {
        Type::String => split_graphemes(value.require_str()?)?.len(),
        Type::Map(_) | Type::Object(_) => value.require_mapping()?.len(),
        _ => value.require_sequence()?.len(),
    }))
}

pub(super) fn lookup(arguments: &[Value], node: Node<'_>) -> Outcome {
    let (map, key) = (&arguments[0], &arguments[1]);
    let default = match (&arguments[2..], map.ty()) {
        ([], _) => None,
        ([default], Type::Map(element_type)) => Some(convert(default, element_type, node)?),
        ([default], _) => Some(default.clone()),
        _ => return invalid("`lookup` takes two or three arguments"),
    };
    let entries = map.require_mapping()?;
    let result = match key.cause() {
        Some(cause) => Value::choice(cause, &entries.values().cloned().chain(default).collect::<Vec<_>>()),
        None => entries
            .get(key.require_str()?)
            .cloned()
            .or(default)
            .map_or_else(|| invalid("the key is not in the map"), Ok)?,
    };
    Ok(result.with_marks(map.marks() | key.marks()))
}

pub(super) fn merge(arguments: &[Value], _: Node<'_>) -> Outcome {
    let (mut merged, has_null) = (Entries::new(), arguments.iter().any(Value::is_null));
    for argument in arguments {
        if argument.is_null() && matches!(argument.ty(), Type::Any | Type::Map(_)) {
            continue;
        }
        // Terraform checks neither the type of a null nor the arguments after an untyped one consistently.
        merged.extend(
            argument.require_mapping().map_err(|failure| if has_null { UNTYPED_NULL } else { failure })?.clone(),
        );
    }
    if arguments.is_empty() || !arguments.iter().all(|argument| matches!(argument.ty(), Type::Map(_))) {
        return Ok(Value::object(merged));
    }
    if arguments.len() > 1 && !arguments.iter().all(|argument| argument.ty().is_exact()) {
        return Err(Failure::UNKNOWN_OPERAND);
    }
    match Type::find_common(arguments.iter().map(Value::ty)) {
        Type::Map(element_type) => Value::map(merged, &element_type),
        _ => Ok(Value::object(merged)),
    }
}

pub(super) fn one(arguments: &[Value], _: Node<'_>) -> Outcome {
    match (arguments[0].require_sequence()?, arguments[0].ty()) {
        ([], Type::Tuple(_)) => Ok(Value::null(Type::Any)),
        ([], ty) => Ok(Value::null(ty.element_type())),
        ([element], _) => Ok(element.clone()),
        _ => invalid("the collection has more than one element"),
    }
}

pub(super) fn reverse(arguments: &[Value], _: Node<'_>) -> Outcome {
    create_sequence_like(&arguments[0], arguments[0].require_sequence()?.iter().rev().cloned().collect())
}

/// Converts `sets` to one type, and returns the elements of all for which `is_member` holds. It receives whether
/// each of `sets` contains the element.
fn combine_sets(sets: &[Value], node: Node<'_>, is_member: fn(&[bool]) -> bool) -> Outcome {
    let is_untyped_empty = |set: &&Value| set.as_sequence() == Some(&[]) && set.ty().element_type() == Type::Any;
    let types: Vec<Type> =
        sets.iter().filter(|set| !is_untyped_empty(set)).map(|set| set.ty().element_type()).collect();
    let element_type = match unify(&types.iter().collect::<Vec<_>>()) {
        Some(ty) => ty,
        None if types.is_empty() => Type::Any,
        None => return invalid("the sets have no common element type"),
    };
    let (mut elements, mut members) = (Vec::new(), Vec::new());
    for set in sets {
        let converted = convert(set, &Type::set(element_type.clone()), node)?;
        members.push(converted.require_sequence()?.iter().map(Value::to_string).collect::<HashSet<_>>());
        elements.extend_from_slice(converted.require_sequence()?);
    }
    if elements.len().saturating_mul(sets.len()) > MAX_SIZE * 4 {
        return Err(Failure::SIZE_LIMIT);
    }
    elements.retain(|element| {
        let literal = element.to_string();
        is_member(&members.iter().map(|set| set.contains(&literal)).collect::<Vec<_>>())
    });
    Value::set(elements, &element_type)
}

pub(super) fn setintersection(arguments: &[Value], node: Node<'_>) -> Outcome {
    combine_sets(arguments, node, |membership| !membership.contains(&false))
}

pub(super) fn setsubtract(arguments: &[Value], node: Node<'_>) -> Outcome {
    combine_sets(arguments, node, |membership| !membership[1])
}

pub(super) fn setunion(arguments: &[Value], node: Node<'_>) -> Outcome {
    combine_sets(arguments, node, |_| true)
}

pub(super) fn setproduct(arguments: &[Value], node: Node<'_>) -> Outcome {
    let (mut factors, mut types) = (Vec::new(), Vec::new());
    for argument in arguments {
        let elements = convert_to_unified(argument.require_sequence()?, node)?;
        let empty_type = if let Type::Tuple(_) = argument.ty() { Type::Any } else { argument.ty().element_type() };
        types.push(elements.first().map_or(empty_type, |first| first.ty().clone()));
        factors.push(elements);
    }
    let count = factors.iter().map(Vec::len).fold(1, usize::saturating_mul);
    if count.saturating_mul(factors.len()) > MAX_SIZE {
        return Err(Failure::SIZE_LIMIT);
    }
    let (mut rows, mut size) = (Vec::new(), 0);
    for mut combination in 0..count {
        let mut row = Vec::new();
        for factor in factors.iter().rev() {
            row.push(factor[combination % factor.len()].clone());
            combination /= factor.len();
        }
        row.reverse();
        size += rows.push_mut(Value::tuple(row)).size();
        if size > MAX_SIZE {
            return Err(Failure::SIZE_LIMIT);
        }
    }
    let has_set = arguments.iter().any(|argument| matches!(argument.ty(), Type::Set(_)));
    if has_set { Value::set(rows, &Type::tuple(types)) } else { Value::list(rows, &Type::tuple(types)) }
}

pub(super) fn slice(arguments: &[Value], _: Node<'_>) -> Outcome {
    let elements = arguments[0].require_list_or_tuple()?;
    let [start, end] = [arguments[1].require_integer()?, arguments[2].require_integer()?].map(usize::try_from);
    match start.ok().zip(end.ok()).and_then(|(start, end)| elements.get(start..end)) {
        Some(elements) => create_sequence_like(&arguments[0], elements.to_vec()),
        None => invalid("the indexes are out of range"),
    }
}

pub(super) fn values(arguments: &[Value], _: Node<'_>) -> Outcome {
    create_sequence_like(&arguments[0], arguments[0].require_mapping()?.values().cloned().collect())
}

pub(super) fn zipmap(arguments: &[Value], _: Node<'_>) -> Outcome {
    let (keys, values) = (arguments[0].require_sequence()?, arguments[1].require_list_or_tuple()?);
    if keys.len() != values.len() {
        return invalid(format!("there are {} keys and {} values", keys.len(), values.len()));
    }
    let entries = keys.iter().zip(values).map(|(key, value)| Ok((normalize(key.require_str()?), value.clone())));
    let entries = entries.collect::<Outcome<Entries>>()?;
    let result = if let Type::List(ty) = arguments[1].ty() { Value::map(entries, ty)? } else { Value::object(entries) };
    Ok(result.with_marks(arguments[0].deep_marks()))
}
