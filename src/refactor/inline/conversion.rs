//! Spells out what a variable did to its argument: the type conversion, and the default that replaces null.

use crate::configs::{AddressKind, Declaration, Reference, Version};
use crate::diagnostics::Error;
use crate::eval::{Type, Value};
use crate::refactor::declared_types::DeclaredTypes;
use crate::semantic::{Module, Support};
use crate::syntax::pattern::same_code;
use crate::syntax::{Code, File, Kind, Node, Precedence};

/// The first Terraform that has `convert()`.
const CONVERT_FUNCTION: Version = Version(1, 15, 0);

pub(super) struct Converter<'m> {
    module: Module<'m>,
    pub(super) types: DeclaredTypes<'m>,
}

impl<'m> Converter<'m> {
    /// `module` is where the converted expressions are evaluated.
    pub(super) fn new(module: Module<'m>) -> Self {
        Self { module, types: DeclaredTypes::new(module) }
    }

    /// Returns the code for the value that `variable` has when the call passes `argument`, or passes nothing.
    pub(super) fn convert_argument(
        &self,
        variable: &Declaration<'m>,
        argument: Option<Node<'m>>,
        notes: &mut Vec<String>,
    ) -> Result<Code, Error> {
        let (constraint, default) = (variable.get("type"), variable.get("default"));
        let value = argument
            .or(default)
            .ok_or_else(|| variable.node().refuse("the call does not set this required variable"))?;
        let replaces_null = variable.get("nullable").is_some_and(|flag| flag.boolean() == Some(false));
        let Some(default) = default.filter(|_| replaces_null && argument.is_some()) else {
            return self.convert(value, constraint, notes);
        };
        let is_non_nullable = self
            .types
            .resolve_variable(value)
            .is_some_and(|it| it.get("nullable").is_some_and(|flag| flag.boolean() == Some(false)));
        match self.types.evaluate(value).filter(|value| !value.is_unknown()) {
            Some(known) => self.convert(if known.is_null() { default } else { value }, constraint, notes),
            None if is_non_nullable || matches!(value.kind(), Kind::For | Kind::Heredoc) => {
                self.convert(value, constraint, notes)
            }
            None => {
                self.ensure_uniform_sensitivity(value)?;
                let branches = [self.convert(default, constraint, notes)?, self.convert(value, constraint, notes)?];
                let [default, converted] = branches.map(|branch| branch.operand(Precedence::Or));
                let is_null = format!("{} == null", Code::of(value).operand(Precedence::Comparison));
                // A conditional would unify the types of its branches, which a constraint with `any` does not.
                Ok(
                    match constraint
                        .and_then(|constraint| Type::parse(constraint).ok())
                        .filter(|ty| !ty.to_string().contains("any"))
                    {
                        Some(_) => Code {
                            text: format!("{is_null} ? {default} : {converted}"),
                            precedence: Precedence::Conditional,
                        },
                        None => Code::term(format!("[{converted}, {default}][{is_null} ? 1 : 0]")),
                    },
                )
            }
        }
    }

    /// Returns the simplest code that equals `value` converted to `constraint`, in type as well as in value.
    pub(super) fn convert(
        &self,
        value: Node<'m>,
        constraint: Option<Node<'m>>,
        notes: &mut Vec<String>,
    ) -> Result<Code, Error> {
        let Some(constraint) = constraint else { return Ok(Code::of(value)) };
        let ty = Type::parse(constraint)?;
        let has_same_constraint = self
            .types
            .resolve_variable(value)
            .and_then(|it| it.get("type"))
            .is_some_and(|other| same_code(other, constraint));
        if ty == Type::Any || has_same_constraint || self.types.infer_type(value).as_ref() == Some(&ty) {
            return Ok(Code::of(value));
        }
        let operand = Code::of(value).operand(Precedence::Conditional);
        let simple = get_function_name(&ty).map(|function| Code::term(format!("{function}({operand})")));
        let expected = self.types.evaluate(value).and_then(|value| value.convert(&ty, constraint).ok());
        let is_exact = |code: &Code| {
            let file = File::expression("", &code.text);
            let actual = file.root().ok().and_then(|root| self.types.evaluate(root.value()));
            let types = [&actual, &expected].map(|value| value.as_ref().map(Value::infer_type).filter(Type::is_exact));
            ty.is_primitive() || (types[0].is_some() && types[0] == types[1])
        };
        let is_open = matches!(&ty, Type::List(it) | Type::Set(it) | Type::Map(it) if **it == Type::Any);
        let unconverted = Some(Code::of(value))
            .filter(|code| !ty.is_primitive() && !constraint.text().contains("optional") && is_exact(code));
        if let Some(code) = unconverted.or_else(|| simple.filter(|code| is_open || is_exact(code))) {
            return Ok(code);
        }
        self.ensure_uniform_sensitivity(value)?;
        if self.module.check_terraform_version(CONVERT_FUNCTION) == Support::Full && !self.module.uses_opentofu() {
            let note = format!("the result calls convert(), which needs Terraform {CONVERT_FUNCTION}");
            notes.extend((!notes.contains(&note)).then_some(note));
            return Ok(Code::term(format!("convert({operand}, {})", constraint.detached())));
        }
        convert_portably(&Code::of(value), &ty).ok_or_else(|| {
            value
                .refuse(format!("converting this to {} needs convert(), from Terraform {CONVERT_FUNCTION}", ty.name()))
                .help("raise `required_version`, or pass a variable of the same type")
        })
    }

    /// A variable keeps each element's sensitivity, but `convert()` and `== null` spread it to the whole result.
    fn ensure_uniform_sensitivity(&self, value: Node<'m>) -> Result<(), Error> {
        let instances = self.module.instances();
        let values = instances.iter().map(|instance| instance.evaluate(value)).chain([self.module.evaluate(value)]);
        let is_mixed = values.flatten().any(|value| value.deep_marks().is_sensitive && !value.marks().is_sensitive);
        // Only the provider's schema says which attributes are sensitive.
        let may_be_sensitive = |reference: &Reference<'m>| {
            matches!(reference.address.kind, AddressKind::Resource | AddressKind::Data)
                && reference.address.type_name != "terraform_data"
                && !reference.attribute().is_some_and(|step| matches!(step.name(), "id" | "arn" | "name"))
        };
        let is_single_read = self.module.resolve_alias(value).is_ok_and(|value| Reference::of(value).is_some());
        let references = self.module.collect_transitive_references(value, |address| address.kind == AddressKind::Local);
        if is_mixed || (!is_single_read && references.iter().any(may_be_sensitive)) {
            return Err(value
                .refuse(
                    "an element of this argument may be sensitive, and converting it would make all of it sensitive",
                )
                .help("remove the variable's `type` and `nullable`, and pass a value that needs no conversion"));
        }
        Ok(())
    }
}

fn get_function_name(ty: &Type) -> Option<&'static str> {
    Some(match ty {
        Type::Bool => "tobool",
        Type::Number => "tonumber",
        Type::String => "tostring",
        Type::List(_) => "tolist",
        Type::Set(_) => "toset",
        Type::Map(_) => "tomap",
        _ => return None,
    })
}

/// Converts to a collection of primitives without `convert()`. A conditional unifies its branches, which gives null and
/// an empty collection the element type of the untaken branch.
fn convert_portably(value: &Code, ty: &Type) -> Option<Code> {
    let (Type::List(element) | Type::Set(element) | Type::Map(element)) = ty else { return None };
    let example = match **element {
        Type::String => "\"\"",
        Type::Number => "0",
        Type::Bool => "false",
        _ => return None,
    };
    let (function, element_function, value) =
        (get_function_name(ty)?, get_function_name(element)?, value.operand(Precedence::Comparison));
    let (example, converted) = match ty {
        Type::Map(_) => (
            format!("{{ key = {example} }}"),
            format!("{{ for key, element in {value} : key => {element_function}(element) }}"),
        ),
        _ => (format!("[{example}]"), format!("[for element in {value} : {element_function}(element)]")),
    };
    let text = format!("{value} == null ? null : {function}(true ? {converted} : {function}({example}))");
    Some(Code { text, precedence: Precedence::Conditional })
}
