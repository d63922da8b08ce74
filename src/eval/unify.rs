//! Which types convert to which, and the type that several convert to.

use super::types::{ObjectType, Type};

/// Bounds the quadratic search among types of different kinds.
const MAX_CANDIDATES: usize = 32;

/// Whether a conversion from `source` to `target` may exist. It can still fail for a particular value.
pub(super) fn is_convertible(source: &Type, target: &Type) -> bool {
    match (source, target) {
        (Type::Any | Type::Unknown, _) | (_, Type::Any | Type::Unknown) => true,
        (Type::Bool | Type::Number, Type::String) | (Type::String, Type::Bool | Type::Number) => true,
        (Type::List(source) | Type::Set(source), Type::List(target) | Type::Set(target))
        | (Type::Map(source), Type::Map(target)) => is_convertible(source, target),
        (Type::Tuple(_), Type::List(element) | Type::Set(element)) | (Type::Object(_), Type::Map(element)) => {
            resolve_element_type(source, element)
                .is_some_and(|element| source.children().all(|child| is_convertible(child, &element)))
        }
        (Type::Tuple(source), Type::Tuple(target)) => {
            source.len() == target.len() && source.iter().zip(target.iter()).all(|(from, to)| is_convertible(from, to))
        }
        (Type::Object(source), Type::Object(target)) => target.attributes.iter().all(|(name, to)| {
            source.attributes.get(name).map_or(target.optional.contains_key(name), |from| is_convertible(from, to))
        }),
        (Type::Map(element), Type::Object(target)) => {
            target.attributes.iter().all(|(name, to)| target.optional.contains_key(name) || is_convertible(element, to))
        }
        _ => source == target,
    }
}

/// Returns the element type of the collection that the tuple or object type `source` converts to, given the
/// constraint `element`.
pub(super) fn resolve_element_type(source: &Type, element: &Type) -> Option<Type> {
    let children: Vec<&Type> = source.children().collect();
    if *element != Type::Any || children.is_empty() {
        return Some(element.clone());
    }
    let unified = unify(&children)?;
    let is_mixed_tuple = matches!(source, Type::Tuple(_)) && children.iter().any(|child| **child != Type::Any);
    (unified != Type::Any || !is_mixed_tuple).then_some(unified)
}

/// Returns the type that Terraform converts all of `types` to, or `None` if there is none.
pub(super) fn unify(types: &[&Type]) -> Option<Type> {
    let first = *types.first()?;
    if types.iter().all(|ty| *ty == first) {
        return Some(first.clone());
    }
    let concrete: Vec<&Type> = types.iter().copied().filter(|ty| !matches!(ty, Type::Any | Type::Unknown)).collect();
    if concrete.contains(&&Type::String) && concrete.iter().all(|ty| ty.is_primitive()) {
        return Some(Type::String);
    }
    if types.contains(&&Type::Unknown) {
        return Some(Type::Unknown);
    }
    let (kind, has_any) = (concrete[0], concrete.len() < types.len());
    if !kind.is_primitive() && concrete.iter().all(|ty| ty.name() == kind.name()) {
        return if has_any { Some(Type::Any) } else { unify_same_kind(types) };
    }
    let is_list_or_tuple = |ty: &&Type| matches!(ty, Type::List(_) | Type::Tuple(_));
    if !has_any
        && (types.iter().all(is_list_or_tuple) || types.iter().all(|ty| ty.is_mapping()))
        && let Some(unified) = unify_with_collections(types)
    {
        return Some(unified);
    }
    if types.iter().any(|ty| matches!(ty, Type::Object(_))) && types.iter().any(|ty| matches!(ty, Type::Tuple(_))) {
        return None;
    }
    select_preferred(&concrete).or(has_any.then_some(Type::Any))
}

fn unify_same_kind(types: &[&Type]) -> Option<Type> {
    let unified = match types[0] {
        Type::Tuple(first) if types.iter().all(|ty| matches!(ty, Type::Tuple(other) if other.len() == first.len())) => {
            Type::tuple(unify_pairwise(types)?)
        }
        Type::Object(first)
            if types.iter().all(|ty| matches!(ty, Type::Object(other) if has_same_names(first, other))) =>
        {
            Type::object(first.attributes.keys().cloned().zip(unify_pairwise(types)?))
        }
        _ => return unify_as_collection(types),
    };
    if types.iter().all(|ty| is_convertible(ty, &unified)) { Some(unified) } else { unify_as_collection(types) }
}

fn has_same_names(left: &ObjectType, right: &ObjectType) -> bool {
    left.attributes.keys().eq(right.attributes.keys())
}

/// Unifies the children of `types` that have the same index.
fn unify_pairwise(types: &[&Type]) -> Option<Vec<Type>> {
    let mut rows: Vec<_> = types.iter().map(|ty| ty.children()).collect();
    types[0].children().map(|_| unify(&rows.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>())).collect()
}

/// Unifies `types`, which are of one kind, as a collection of all their children.
fn unify_as_collection(types: &[&Type]) -> Option<Type> {
    let element = unify(&types.iter().flat_map(|ty| ty.children()).collect::<Vec<_>>())?;
    let unified = match types.first()? {
        Type::Set(_) => Type::set(element),
        Type::Map(_) | Type::Object(_) => Type::map(element),
        _ => Type::list(element),
    };
    types.iter().all(|ty| is_convertible(ty, &unified)).then_some(unified)
}

/// Unifies lists with tuples, or maps with objects.
fn unify_with_collections(types: &[&Type]) -> Option<Type> {
    let (structural, mut collections): (Vec<&Type>, Vec<&Type>) =
        types.iter().partition(|ty| matches!(ty, Type::Tuple(_) | Type::Object(_)));
    let converted = unify_as_collection(&structural)?;
    collections.push(&converted);
    unify(&collections)
}

/// Returns the one of `types` that the others convert to. A list is preferred to a set, and a map to an object.
fn select_preferred(types: &[&Type]) -> Option<Type> {
    let mut distinct: Vec<&Type> = Vec::new();
    for ty in types {
        if !distinct.contains(ty) {
            distinct.push(ty);
        }
        if distinct.len() > MAX_CANDIDATES {
            return Some(Type::Unknown);
        }
    }
    let mut candidates = distinct.clone();
    candidates.retain(|candidate| distinct.iter().all(|ty| is_convertible(ty, candidate)));
    let is_preferred = |ty: &&Type| matches!(ty, Type::List(_) | Type::Map(_));
    if candidates.iter().any(is_preferred) {
        candidates.retain(is_preferred);
    }
    match candidates[..] {
        [] => None,
        // Whether the conversions exist depends on the unknown parts, unless the other types have no children.
        [only] if distinct.iter().all(|ty| ty.is_exact() || *ty == only) => {
            let is_certain = only.is_exact() || distinct.iter().all(|ty| *ty == only || ty.children().next().is_none());
            Some(if is_certain { only.clone() } else { Type::Unknown })
        }
        _ => Some(Type::Unknown),
    }
}
