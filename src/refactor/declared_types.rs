//! The type that an expression has for every caller, from its module's type constraints.

use crate::configs::{AddressKind, Declaration, Reference};
use crate::eval::{Availability, Cause, Scope, Type, Value, evaluate};
use crate::semantic::Module;
use crate::syntax::{Kind, Node};
use foldhash::HashMap;
use std::cell::{Cell, RefCell};

/// A scope in which each variable is an unknown value of its declared type.
pub(super) struct DeclaredTypes<'m> {
    module: Module<'m>,
    locals: RefCell<HashMap<String, Value>>,
    depth: Cell<usize>,
}

impl<'m> DeclaredTypes<'m> {
    pub(super) fn new(module: Module<'m>) -> Self {
        Self { module, locals: RefCell::default(), depth: Cell::new(0) }
    }

    pub(super) fn evaluate(&self, expression: Node<'_>) -> Option<Value> {
        evaluate(expression, self).ok()
    }

    /// Returns the type of `expression` if it is known exactly.
    pub(super) fn infer_type(&self, expression: Node<'_>) -> Option<Type> {
        if is_string_identifier(expression.unwrapped()) {
            return Some(Type::String);
        }
        Some(self.evaluate(expression)?.infer_type()).filter(|ty| ty.is_exact() && *ty != Type::Any)
    }

    /// Returns the declaration of the variable that `expression` is an alias of.
    pub(super) fn resolve_variable(&self, expression: Node<'m>) -> Option<Declaration<'m>> {
        let reference = Reference::of(self.module.resolve_alias(expression).ok()?)?;
        self.module
            .declaration(reference.address)
            .filter(|_| reference.address.kind == AddressKind::Variable && reference.steps().next().is_none())
    }

    /// Whether the whole value of `expression` is certain to be sensitive.
    pub(super) fn is_sensitive(&self, expression: Node<'m>) -> bool {
        let Ok(value) = self.module.resolve_alias(expression) else { return false };
        let is_sensitive = |part| self.resolve_variable(part).is_some_and(|variable| has_flag(&variable, "sensitive"));
        match value.kind() {
            Kind::Template | Kind::Heredoc => {
                value.children().filter(|part| part.is(Kind::Interpolation)).any(|part| is_sensitive(part.value()))
            }
            _ => value.is_call("sensitive") || is_sensitive(value),
        }
    }
}

pub(super) fn has_flag(declaration: &Declaration<'_>, name: &str) -> bool {
    declaration.get(name).is_some_and(|flag| flag.boolean() == Some(true))
}

/// Whether `expression` reads `id` or `arn` from a resource of a provider that types those as strings throughout.
pub(super) fn is_string_identifier(expression: Node<'_>) -> bool {
    Reference::of(expression).is_some_and(|reference| {
        reference.attribute() == Some(expression.value())
            && !reference.steps().any(|step| step.kind().is_splat())
            && is_string_attribute(reference)
    })
}

pub(super) fn is_string_attribute(reference: Reference<'_>) -> bool {
    let provider = reference.address.type_name.split('_').next().unwrap_or_default();
    matches!(provider, "aws" | "azurerm" | "google" | "null" | "terraform")
        && reference.attribute().is_some_and(|step| matches!(step.name(), "id" | "arn"))
}

impl<'a> Scope<'a> for DeclaredTypes<'_> {
    fn resolve_reference(&self, reference: Reference<'a>) -> Value {
        const MAX_DEPTH: usize = 16;
        let (address, unknown) = (reference.address, Value::unknown_reference(reference));
        let Some(declaration) = self.module.declaration(address) else { return unknown };
        match (address.kind, declaration.value()) {
            (AddressKind::Variable, _) => {
                match declaration.get("type").and_then(|constraint| Type::parse(constraint).ok()) {
                    Some(ty) => Value::unknown(
                        &ty,
                        Cause::new(reference.node, "the value depends on the caller", Availability::Undetermined),
                    ),
                    None => unknown,
                }
            }
            (AddressKind::Local, Some(definition)) if self.depth.get() < MAX_DEPTH => {
                if let Some(value) = self.locals.borrow().get(address.name) {
                    return value.clone();
                }
                self.locals.borrow_mut().insert(address.name.into(), unknown.clone());
                self.depth.update(|depth| depth + 1);
                let value = self.evaluate(definition).unwrap_or(unknown);
                self.depth.update(|depth| depth - 1);
                self.locals.borrow_mut().insert(address.name.into(), value.clone());
                value
            }
            _ => unknown,
        }
    }
}
