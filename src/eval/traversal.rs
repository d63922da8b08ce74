//! Names, attribute access, indexing and splats.

use super::convert::convert;
use super::evaluator::{Evaluation, Evaluator, create_limit_value, resolve_outcome};
use super::scope::Symbol;
use super::types::Type;
use super::unknown::{Availability, Cause, MAX_ALTERNATIVES};
use super::value::Value;
use super::{Failure, Outcome, invalid};
use crate::configs::Reference;
use crate::syntax::{Kind, Node};

/// Bounds the recursion over nested splats.
const MAX_SPLATS: usize = 16;

impl<'a> Evaluator<'_, 'a> {
    /// Evaluates a traversal or a bare name.
    pub(super) fn evaluate_traversal(&mut self, node: Node<'a>) -> Evaluation {
        let root = node.first_child().unwrap_or(node);
        let steps: Vec<Node<'a>> = node.steps().collect();
        if !self.add_work(steps.len()) || steps.iter().filter(|step| step.kind().is_splat()).count() > MAX_SPLATS {
            return Ok(create_limit_value(node));
        }
        let (value, step_count) =
            if root.is(Kind::Variable) { self.resolve_name(node, root) } else { (self.evaluate(root)?, 0) };
        self.apply_steps(value, &steps[step_count..])
    }

    /// Returns the value of the name that `node` starts with, and the number of steps that belong to the name.
    fn resolve_name(&mut self, node: Node<'a>, root: Node<'a>) -> (Value, usize) {
        let name = root.text();
        if let Some((_, value)) = self.bindings.iter().rfind(|(bound, _)| *bound == name) {
            return (value.clone(), 0);
        }
        if let Some(binder) = root.binder_of(name) {
            return (self.resolve_outer_binding(binder, root), 0);
        }
        let attribute = node.steps().next().filter(|step| step.is(Kind::GetAttr)).map_or_default(Node::name);
        if let Some(symbol) = Symbol::from_names(name, attribute) {
            return (self.scope.resolve_symbol(symbol, node), 1);
        }
        if let Some(reference) = Reference::of(node) {
            return (self.scope.resolve_reference(reference), node.steps().count() - reference.steps().count());
        }
        let availability = if name == "self" { Availability::Apply } else { Availability::Undetermined };
        (Value::unknown(&Type::Unknown, Cause::new(node, format!("`{name}` is not a constant"), availability)), 0)
    }

    fn apply_steps(&mut self, mut value: Value, mut steps: &[Node<'a>]) -> Evaluation {
        while let [step, rest @ ..] = steps {
            steps = rest;
            let key = match step.kind() {
                Kind::Splat => return self.apply_splat(&value, *step, rest),
                Kind::LegacySplat => {
                    let is_inner = |step: &&Node<'_>| matches!(step.kind(), Kind::GetAttr | Kind::LegacyIndex);
                    let inner;
                    (inner, steps) = rest.split_at(rest.iter().take_while(is_inner).count());
                    value = self.apply_splat(&value, *step, inner)?;
                    continue;
                }
                Kind::Index => self.evaluate(step.value())?,
                Kind::LegacyIndex => Value::from(step.name().parse().unwrap_or(u32::MAX as usize)),
                _ => Value::from(step.name()),
            };
            // Only an unknown key makes the work depend on the size of the collection.
            let cost = if key.is_unknown() || value.is_unknown() { value.size() } else { 1 };
            value = self.apply(*step, &[value, key], cost, &|_| Type::Unknown, &|operands| {
                let (collection, key) = (&operands[0], &operands[1]);
                if step.is(Kind::GetAttr) && collection.ty().is_sequence() {
                    return invalid(format!("a {} has no attributes", collection.ty().name()));
                }
                Ok(get_element(collection, key, *step)?.with_marks(collection.marks() | key.marks()))
            })?;
        }
        Ok(value)
    }

    /// Applies `steps` to each element of `source`.
    fn apply_splat(&mut self, source: &Value, splat: Node<'a>, steps: &[Node<'a>]) -> Evaluation {
        let is_list = matches!(source.ty(), Type::List(_) | Type::Set(_));
        let outcome = match source.as_sequence() {
            _ if source.is_null() && source.ty().is_sequence() => Err(source.mismatch("a sequence")),
            _ if source.is_null() && *source.ty() != Type::Unknown => Ok(Value::tuple(Vec::new())),
            None if source.is_unknown() && is_list => {
                let element = self.apply_steps(source.create_unknown_element(splat), steps)?;
                let operands = [source.clone(), Value::tuple(vec![element.clone()])];
                return resolve_outcome(Err(Failure::UNKNOWN_OPERAND), splat, &operands, || {
                    Type::list(element.ty().clone())
                });
            }
            None if source.is_null() || source.is_unknown() => {
                let element = self.apply_steps(source.create_unknown_element(splat).erase_type(), steps);
                let operands: Vec<Value> = [source.clone()].into_iter().chain(element).collect();
                return resolve_outcome(Err(Failure::UNKNOWN_OPERAND), splat, &operands, || Type::Unknown);
            }
            Some([]) if is_list => {
                Value::list(Vec::new(), self.apply_steps(source.create_unknown_element(splat), steps)?.ty())
            }
            elements => {
                let elements = elements.unwrap_or(std::slice::from_ref(source));
                if !self.add_work(elements.len()) {
                    return Ok(create_limit_value(splat).with_marks(source.deep_marks()));
                }
                let results = elements.iter().map(|element| self.apply_steps(element.clone(), steps));
                let results = results.collect::<Result<Vec<_>, _>>()?;
                if is_list { Value::list(results, &Type::Any) } else { Ok(Value::tuple(results)) }
            }
        };
        Ok(resolve_outcome(outcome, splat, std::slice::from_ref(source), || Type::Unknown)?.with_marks(source.marks()))
    }
}

impl Value {
    /// Returns an unknown value that stands for any element of this collection, which `node` iterates over.
    pub(crate) fn create_unknown_element(&self, node: Node<'_>) -> Self {
        let cause = Cause::new(node, "the value differs between the elements of this collection", Availability::Plan);
        Self::derive_unknown(&self.ty().element_type(), std::slice::from_ref(self), cause)
    }
}

/// Returns `collection[key]`, without the marks of either.
pub(super) fn get_element(collection: &Value, key: &Value, node: Node<'_>) -> Outcome {
    let key_type = match collection.ty() {
        _ if collection.is_null() => return Err(collection.mismatch("a collection")),
        _ if key.is_null() => return Err(key.mismatch("a key")),
        Type::List(_) | Type::Tuple(_) => Type::Number,
        Type::Map(_) | Type::Object(_) => Type::String,
        Type::Unknown => return Err(Failure::UNKNOWN_OPERAND),
        ty => return invalid(format!("a {} cannot be indexed", ty.name())),
    };
    let key = convert(key, &key_type, node)?;
    let index = key.as_number().and_then(|number| usize::try_from(number.as_integer()?).ok());
    let element = match (collection.cause().filter(|_| collection.is_unknown()), key.cause()) {
        (Some(cause), _) | (None, Some(cause)) if collection.is_unknown() || collection.ty().children().count() > 0 => {
            let ty = match (collection.ty(), key.as_str()) {
                (Type::Object(object), Some(name)) => object.attributes.get(name).cloned(),
                (Type::Tuple(types), _) if !key.is_unknown() => index.and_then(|index| types.get(index)).cloned(),
                (ty, _) => Some(ty.element_type()),
            };
            let values = collection.as_mapping().into_iter().flat_map(|entries| entries.values());
            let elements: Vec<Value> = values
                .chain(collection.as_sequence().unwrap_or_default())
                .take(MAX_ALTERNATIVES + 1)
                .cloned()
                .collect();
            match elements.len() {
                1..=MAX_ALTERNATIVES => Some(Value::choice(cause, &elements)),
                _ => ty.map(|ty| Value::derive_unknown(&ty, &[collection.clone(), key.clone()], cause.clone())),
            }
        }
        _ if let Some(name) = key.as_str() => collection.require_mapping()?.get(name).cloned(),
        _ => index.and_then(|index| collection.as_sequence()?.get(index)).cloned(),
    };
    element.map_or_else(|| invalid(format!("the {} has no element with this key", collection.ty().name())), Ok)
}
