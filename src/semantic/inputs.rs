//! The value of an input variable in a module instance: its source, conversion, default and marks.

use super::instance::{Origin, RootInputs};
use super::resolver::{Attempt, Dependencies, Item, get_declared_marks, get_flag};
use super::terragrunt::Unit;
use super::{Call, VariableFile};
use crate::configs::{Address, Declaration, Repetition};
use crate::diagnostics::{Error, ErrorKind};
use crate::eval::{Availability, Cause, Type, Value, evaluate_constant};
use crate::syntax::{Kind, Node};

/// A value for a variable, before conversion, and its location.
type Input<'m> = Option<(Value, Node<'m>)>;

fn create_unknown_input<'m>(node: Node<'m>, phrase: impl Into<String>, availability: Availability) -> Input<'m> {
    Some((Value::unknown(&Type::Any, Cause::new(node, phrase, availability)), node))
}

impl<'m> Attempt<'_, 'm> {
    /// `block` is the variable's primary declaration.
    pub(super) fn compute_variable(&self, block: Node<'m>) -> Result<Value, Error> {
        let declaration = Address::of(block).and_then(|address| self.instance.module.declaration(address));
        let declaration = declaration.expect("the block was found by its address");
        let ty = declaration.get("type").map_or(Ok(Type::Any), Type::parse)?;
        // Terraform converts a default when it loads the module, and again as the variable's value.
        let default =
            declaration.get("default").map(|node| evaluate_constant(node)?.convert(&ty, node)?.convert(&ty, node));
        let name = block.label(0);
        let value = match (self.find_input(&declaration, &ty)?, &default) {
            (Some((value, node)), _) => value.convert(&ty, node)?,
            (None, Some(default)) => default.clone()?,
            (None, None) => {
                return Err(block.error(ErrorKind::InvalidExpression, format!("a call does not set `var.{name}`")));
            }
        };
        let value = match default.filter(|_| get_flag(&declaration, "nullable") == Some(false)) {
            Some(default) => replace_null(&value, &default?, &ty),
            None => value,
        };
        Ok(value.with_marks(get_declared_marks(&declaration)))
    }

    /// Returns `None` if the variable has its default.
    fn find_input(&self, declaration: &Declaration<'m>, ty: &Type) -> Result<Input<'m>, Error> {
        let block = declaration.node();
        let name = block.label(0);
        match &self.instance.origin {
            Origin::Unknown(Some(cause)) => Ok(Some((Value::unknown(&Type::Any, cause.clone()), block))),
            Origin::Unknown(None) | Origin::External => Ok(create_unknown_input(
                block,
                format!("`var.{name}` depends on the caller"),
                Availability::Undetermined,
            )),
            Origin::Call { parent, call, key } => {
                // The keys depend on what the call's `count` or `for_each` depends on.
                let repetition = call.declaration().map_or(Repetition::of(call.node), |call| call.repetition());
                let reads_key = |node: Node<'m>| node.free_uses("each").chain(node.free_uses("count")).next().is_some();
                self.evaluate_argument(call, name, Availability::Undetermined, |node| {
                    repetition
                        .expression()
                        .filter(|_| reads_key(node))
                        .map(|it| self.read(*parent, Item::Expression(it)));
                    self.evaluate(node, *parent, Some(key))
                })
            }
            Origin::Root(inputs) => self.find_root_input(inputs, declaration, ty),
        }
    }

    fn evaluate_argument(
        &self,
        call: &Call<'m>,
        name: &str,
        availability: Availability,
        evaluate: impl Fn(Node<'m>) -> Result<Value, Error>,
    ) -> Result<Input<'m>, Error> {
        match call.find_arguments(name) {
            Ok(arguments) => {
                arguments.last().map(|argument| Ok((evaluate(argument.value())?, argument.value()))).transpose()
            }
            Err(inputs) => Ok(create_unknown_input(inputs, format!("these inputs may set `{name}`"), availability)),
        }
    }

    fn find_root_input(
        &self,
        inputs: &RootInputs<'m>,
        declaration: &Declaration<'m>,
        ty: &Type,
    ) -> Result<Input<'m>, Error> {
        let block = declaration.node();
        let name = block.label(0);
        let find_assignment = |file: &VariableFile<'m>| self.instance.module.snapshot.parse(file.file)?.get(name);
        let test_bodies = inputs.run.into_iter().flat_map(|run| [Some(run), run.parent()]).flatten();
        if let Some(node) =
            test_bodies.flat_map(|body| body.blocks("variables")).find_map(|variables| variables.get(name))
        {
            return Ok(Some((self.evaluate(node, inputs.external, None)?, node)));
        }
        let unit = inputs.unit.and_then(|call| Some((call, Unit::load(call.caller)?)));
        if let Some(node) = unit.as_ref().and_then(|(_, unit)| find_variable_flags(unit)) {
            return Ok(create_unknown_input(node, "these arguments may set any variable", Availability::Plan));
        }
        if let Some(node) = inputs.files.iter().rev().find_map(find_assignment) {
            return Ok(Some((evaluate_constant(node)?, node)));
        }
        if let Some((call, unit)) = &unit
            && let Some((value, node)) = self
                .evaluate_argument(call, name, Availability::Plan, |node| self.evaluate(node, inputs.external, None))?
        {
            // Terragrunt passes an input in an environment variable, which Terraform parses only for a complex type.
            let is_parsed = declaration.get("type").is_some() && !ty.is_primitive();
            let is_unchanged = if *value.ty() == Type::String {
                !is_parsed
            } else {
                is_parsed || (ty.is_primitive() && value.ty().is_primitive())
            };
            let merges = unit.root().blocks("include").any(|include| include.get("merge_strategy").is_some());
            return Ok(match is_unchanged && !merges && !value.is_null() {
                true => Some((value, node)),
                false => create_unknown_input(
                    node,
                    "the value that Terragrunt passes for this input is not evaluated",
                    Availability::Plan,
                ),
            });
        }
        self.dependencies.update(|dependencies| Dependencies { root_default: Some(block), ..dependencies });
        if declaration.get("default").is_some() {
            return Ok(None);
        }
        // Several `-var-file` flags may be given together, such as one for an environment and one for secrets.
        let assignments = inputs.named_files.iter().filter_map(find_assignment);
        let candidates =
            assignments.map(|node| evaluate_constant(node)?.convert(ty, node)).collect::<Result<Vec<_>, _>>()?;
        let cause = Cause::new(block, format!("`var.{name}` is set when Terraform is run"), Availability::Plan);
        Ok(Some((Value::choice(&cause, &candidates), block)))
    }
}

/// Returns a Terragrunt `extra_arguments` block that may pass variables or variable files.
fn find_variable_flags<'m>(unit: &Unit<'m>) -> Option<Node<'m>> {
    let mut blocks =
        unit.files.iter().flat_map(|root| root.blocks("terraform")).flat_map(|block| block.blocks("extra_arguments"));
    blocks.find(|block| {
        let is_other_flag = |flag: Node<'_>| flag.string().is_some_and(|flag| !flag.contains("-var"));
        let has_only_other_flags = |flags: Node<'_>| flags.is(Kind::Tuple) && flags.children().all(is_other_flag);
        block.attributes().any(|attribute| match attribute.name() {
            "commands" => false,
            "arguments" => !has_only_other_flags(attribute.value()),
            _ => true,
        })
    })
}

/// Returns the value of a variable with `nullable = false` that is given `value`.
fn replace_null(value: &Value, default: &Value, constraint: &Type) -> Value {
    match value.cause().filter(|_| value.is_unknown()) {
        None if value.is_null() => default.clone(),
        Some(cause) if value.possible_values() != std::slice::from_ref(value) => {
            let replaced: Vec<Value> =
                value.possible_values().iter().map(|it| replace_null(it, default, constraint)).collect();
            Value::choice(cause, &replaced).with_marks(value.marks())
        }
        // A concatenation is never null.
        Some(cause) if value.string_parts().len() == 1 => {
            Value::derive_unknown(constraint, std::slice::from_ref(value), cause.clone())
        }
        _ => value.clone(),
    }
}
