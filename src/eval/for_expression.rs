//! `for` expressions, and the iteration that they share with `for` directives.

use super::evaluator::{Evaluation, Evaluator, create_limit_value, resolve_outcome};
use super::types::Type;
use super::unknown::{Availability, Cause};
use super::value::{Marks, Value, normalize};
use super::{Failure, invalid};
use crate::diagnostics::Error;
use crate::syntax::{Kind, Node};
use std::collections::BTreeMap;

impl Value {
    /// Returns the keys and values over which `for` iterates, or `None` if this is not a known collection.
    /// They lack the marks of `self`.
    pub(crate) fn iterate(&self) -> Option<Vec<(Self, Self)>> {
        if let Some(entries) = self.as_mapping() {
            return Some(entries.iter().map(|(key, value)| (Self::from(&**key), value.clone())).collect());
        }
        let is_set = matches!(self.ty(), Type::Set(_));
        let elements = self.as_sequence()?.iter().enumerate();
        Some(
            elements.map(|(index, value)| (if is_set { value.clone() } else { index.into() }, value.clone())).collect(),
        )
    }

    /// Returns an unknown key and value that stand for any iteration of `node` over this collection.
    fn create_unknown_iteration(&self, node: Node<'_>) -> (Self, Self) {
        let value = self.create_unknown_element(node);
        let key_type = match self.ty() {
            Type::List(_) | Type::Tuple(_) => Type::Number,
            Type::Map(_) | Type::Object(_) => Type::String,
            _ => return (value.clone(), value),
        };
        let cause = self.cause().filter(|_| self.is_unknown()).cloned();
        let cause = cause.unwrap_or_else(|| Cause::new(node, "the key differs between iterations", Availability::Plan));
        (Self::unknown(&key_type, cause).with_marks(self.marks()), value)
    }
}

impl<'a> Evaluator<'_, 'a> {
    /// Returns the value of `name`, which the `for` or `dynamic` block `binder` binds outside the evaluated expression.
    pub(super) fn resolve_outer_binding(&mut self, binder: Node<'a>, name: Node<'a>) -> Value {
        let collection = if binder.is(Kind::Block) { binder.get("for_each") } else { binder.operands().next() };
        let collection = self.evaluate(collection.unwrap_or(binder)).unwrap_or_else(Value::from_error);
        let (key, value) = collection.create_unknown_iteration(binder);
        if binder.is(Kind::Block) {
            return Value::object([("key".into(), key), ("value".into(), value)].into());
        }
        let value_binding = binder.children().filter(|child| child.is(Kind::Binding)).last();
        if value_binding.is_some_and(|binding| binding.text() == name.text()) { value } else { key }
    }

    /// Calls `body` with the variables of `node` bound to each element of `collection`. If `collection` is unknown, it
    /// is called once with unknown values and its error is ignored. Returns `false` if the work limit is exceeded.
    pub(super) fn for_each_element(
        &mut self,
        node: Node<'a>,
        collection: &Value,
        body: &mut dyn FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let iterations = match collection.iterate() {
            Some(iterations) => iterations,
            None if collection.is_unknown() => vec![collection.create_unknown_iteration(node)],
            None => {
                return resolve_outcome(Err(collection.mismatch("a collection")), node, &[], || Type::Any)
                    .map(|_| true);
            }
        };
        if !self.add_work(iterations.len()) {
            return Ok(false);
        }
        for iteration in iterations {
            let result = self.with_iteration(node, iteration, body);
            if !collection.is_unknown() {
                result?;
            }
            if !self.add_work(0) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn with_iteration<T>(
        &mut self,
        node: Node<'a>,
        (key, value): (Value, Value),
        body: &mut dyn FnMut(&mut Self) -> T,
    ) -> T {
        let outer_count = self.bindings.len();
        let names: Vec<&str> = node.children().take_while(|child| child.is(Kind::Binding)).map(Node::text).collect();
        let skipped = 2 - names.len();
        self.bindings.extend(names.into_iter().zip([key, value].into_iter().skip(skipped)));
        let result = body(self);
        self.bindings.truncate(outer_count);
        result
    }

    pub(super) fn evaluate_for(&mut self, node: Node<'a>) -> Evaluation {
        let operands: Vec<Node<'a>> = node.operands().collect();
        let (key_node, value_node) = ((operands.len() == 3).then(|| operands[1]), operands[operands.len() - 1]);
        let filter = node.value().only(Kind::Filter).map(Node::value);
        let collection = self.evaluate(operands[0])?;
        // The conditions and the keys, which together with the collection decide the shape of the result.
        let (mut conditions, mut keys, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let mut evaluate_entry = |this: &mut Self| -> Result<(), Error> {
            let key = key_node.map(|key| this.evaluate_as(key, &Type::String)).transpose()?;
            values.push(this.evaluate(value_node)?);
            keys.extend(key);
            Ok(())
        };
        let mut iteration_count = 0;
        let is_complete = self.for_each_element(node, &collection, &mut |this| {
            iteration_count += 1;
            let Some(filter) = filter else { return evaluate_entry(this) };
            let condition = this.evaluate_as(filter, &Type::Bool)?;
            let is_included = condition.as_bool();
            conditions.push(condition);
            match is_included {
                Some(false) => Ok(()),
                Some(true) => evaluate_entry(this),
                None => evaluate_entry(this).or(Ok(())),
            }
        })?;
        if !is_complete {
            return Ok(create_limit_value(node).with_marks(collection.deep_marks()));
        }
        // Terraform checks the condition once with untyped values, even if the collection is empty.
        if let Some(filter) = filter.filter(|_| iteration_count == 0) {
            let element = collection.create_unknown_element(node).erase_type();
            self.with_iteration(node, (element.clone(), element), &mut |this| this.evaluate_as(filter, &Type::Bool))?;
        }
        let marks = collection.marks() | Marks::union(conditions.iter().chain(&keys).map(Value::marks));
        let outcome = if collection.is_unknown() || conditions.iter().chain(&keys).any(Value::is_unknown) {
            Err(Failure::UNKNOWN_OPERAND)
        } else if key_node.is_none() {
            return Ok(Value::tuple(values).with_marks(marks));
        } else {
            create_object(&keys, &values, node.has_ellipsis())
        };
        let parts = [
            conditions,
            keys,
            vec![Value::tuple(values)],
            collection.is_unknown().then_some(collection).into_iter().collect(),
        ];
        Ok(resolve_outcome(outcome, node, &parts.concat(), || Type::Unknown)?.with_marks(marks))
    }
}

fn create_object(keys: &[Value], values: &[Value], is_grouped: bool) -> super::Outcome {
    let mut groups: BTreeMap<_, Vec<Value>> = BTreeMap::new();
    for (key, value) in keys.iter().zip(values) {
        let group = groups.entry(normalize(key.require_str()?)).or_default();
        if !is_grouped && !group.is_empty() {
            return invalid("two elements produce the same object key");
        }
        group.push(value.clone());
    }
    let finish_group = |mut group: Vec<Value>| if is_grouped { Value::tuple(group) } else { group.swap_remove(0) };
    Ok(Value::object(groups.into_iter().map(|(key, group)| (key, finish_group(group))).collect()))
}
