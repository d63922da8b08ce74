//! The references that cross the new module's boundary, and the variables and outputs that carry them.

use super::destination::Destination;
use super::selection::Selection;
use crate::configs::{
    Address, AddressKind, RESERVED_VARIABLE_NAMES, Reference, Repetition, StaticContext, find_quoted_references,
    is_evaluated_on_destroy, static_context,
};
use crate::diagnostics::Error;
use crate::eval::Type;
use crate::refactor::Refactoring;
use crate::refactor::blocks::render_block;
use crate::refactor::declared_types::{DeclaredTypes, has_flag, is_string_attribute};
use crate::refactor::names::NameAllocator;
use crate::refactor::relocation::find_module_paths;
use crate::semantic::Module;
use crate::syntax::{Kind, Node, quote};
use crate::text::{Span, TextEdit};
use foldhash::{HashMap, HashSet};

/// A value that crosses the boundary, and the code that reads it.
struct Crossing {
    /// Computes the value on its own side.
    expression: String,
    /// The names to try for the variable or output.
    names: Vec<String>,
    description: String,
    /// The constraint of a variable.
    constraint: String,
    /// The code that the variable or output replaces, and code after it that the value makes redundant.
    head: Span,
    redundant: Option<Span>,
}

pub(super) struct Boundary<'b, 'm> {
    module: Module<'m>,
    destination: &'b Destination<'m>,
    selection: &'b Selection<'m>,
    types: DeclaredTypes<'m>,
    variable_names: Names,
    output_names: Names,
    /// The edits to the code that moves.
    pub(super) inner_edits: Vec<TextEdit>,
    /// Detached blocks for the new module, and the lines of its call.
    pub(super) variables: Vec<String>,
    pub(super) outputs: Vec<String>,
    pub(super) arguments: Vec<String>,
}

#[derive(Default)]
struct Names {
    allocator: NameAllocator,
    by_expression: HashMap<String, String>,
}

impl Names {
    /// Returns the name for `crossing`'s value, and whether it is new.
    fn get_or_allocate(&mut self, crossing: &Crossing, is_declared: impl Fn(&str) -> bool) -> (String, bool) {
        if let Some(name) = self.by_expression.get(&crossing.expression) {
            return (name.clone(), false);
        }
        let name = self.allocator.allocate(&crossing.names, is_declared);
        self.by_expression.insert(crossing.expression.clone(), name.clone());
        (name, true)
    }
}

impl<'b, 'm> Boundary<'b, 'm> {
    pub(super) fn new(module: Module<'m>, destination: &'b Destination<'m>, selection: &'b Selection<'m>) -> Self {
        let (variable_names, output_names, inner_edits, variables, outputs, arguments) = Default::default();
        Self {
            module,
            destination,
            selection,
            types: DeclaredTypes::new(module),
            variable_names,
            output_names,
            inner_edits,
            variables,
            outputs,
            arguments,
        }
    }

    /// Replaces each reference from the moved code to the rest of the module with a variable.
    pub(super) fn route_inputs(&mut self) -> Result<(), Error> {
        let selection = self.selection;
        let files = selection.nodes.chunk_by(|left, right| left.file.id == right.file.id).map(|nodes| nodes[0].file);
        let quoted = files.flat_map(find_quoted_references).filter(|reference| selection.contains(reference.node));
        let references = selection.nodes.iter().flat_map(|node| Reference::within(*node)).chain(quoted);
        let mut references: Vec<Reference<'m>> =
            references.filter(|reference| !selection.contains_address(reference.address)).collect();
        // Variables keep their names, so they are allocated first.
        references.sort_by_key(|reference| reference.address.kind != AddressKind::Variable);
        for reference in references {
            let crossing = match static_context(reference.node) {
                None => self.describe_value(reference)?,
                Some(StaticContext::DependsOn) => self.describe_dependency(reference)?,
                Some(_) => return Err(create_static_reference_error(reference)),
            };
            let flags = self.get_variable_flags(reference)?;
            self.add_variable(reference.node, &crossing, &flags)?;
        }
        for symbol in selection.nodes.iter().flat_map(|node| find_module_paths(*node)) {
            if is_evaluated_on_destroy(symbol.node) {
                return Err(symbol
                    .node
                    .refuse("`path.module` would change, and a destroy provisioner cannot read a variable instead"));
            }
            let crossing = Crossing {
                expression: "path.module".into(),
                names: vec!["source_directory".into()],
                description: quote("The directory of the calling module."),
                constraint: "string".into(),
                head: symbol.span(),
                redundant: None,
            };
            self.add_variable(symbol.node, &crossing, &[])?;
        }
        Ok(())
    }

    fn add_variable(&mut self, node: Node<'m>, crossing: &Crossing, flags: &[&str]) -> Result<(), Error> {
        ensure_visible(node, "var")?;
        let module = self.destination.module;
        let is_declared = |name: &str| {
            RESERVED_VARIABLE_NAMES.contains(&name) || module.is_declared(Address::untyped(AddressKind::Variable, name))
        };
        let (name, is_new) = self.variable_names.get_or_allocate(crossing, is_declared);
        self.inner_edits.extend(crossing.create_edits(node, &format!("var.{name}")));
        if is_new {
            let flags: String = flags.iter().map(|flag| format!("\n{flag} = true")).collect();
            // A line break after a heredoc is part of it, so the description comes first.
            let body = format!("description = {}\ntype = {}{flags}", crossing.description, crossing.constraint);
            self.variables.push(render_block(&format!("variable {}", quote(&name)), &[body]));
            self.arguments.push(format!("{name} = {}", crossing.expression));
        }
        Ok(())
    }

    fn get_variable_flags(&self, reference: Reference<'m>) -> Result<Vec<&'static str>, Error> {
        let Some(declaration) = self.module.declaration(reference.address) else { return Ok(Vec::new()) };
        let is_sensitive = has_flag(&declaration, "sensitive") && reference.address.kind == AddressKind::Variable
            || declaration
                .value()
                .is_some_and(|value| reference.address.kind == AddressKind::Local && self.types.is_sensitive(value));
        let flags = [("sensitive", is_sensitive), ("ephemeral", self.is_ephemeral(reference)?)];
        Ok(flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).collect())
    }

    /// Returns whether the value that crosses for `reference` is ephemeral. A variable or an output is ephemeral as a
    /// whole, so a local that is partly ephemeral is an error.
    fn is_ephemeral(&self, reference: Reference<'m>) -> Result<bool, Error> {
        let module = self.module;
        let reads_ephemeral = |reference: &Reference<'m>| match reference.address.kind {
            AddressKind::Variable => module.declaration(reference.address).is_some_and(|it| has_flag(&it, "ephemeral")),
            AddressKind::Module => module.evaluate(reference.node).is_ok_and(|value| value.deep_marks().is_ephemeral),
            kind => kind == AddressKind::Ephemeral,
        };
        let local = module.declaration(reference.address).filter(|_| reference.address.kind == AddressKind::Local);
        let Some(definition) = local.and_then(|local| local.value()) else { return Ok(reads_ephemeral(&reference)) };
        let value = module.evaluate(definition).ok();
        // The unknown result of a function has the marks of all its arguments, which the real result may lack.
        let is_whole =
            value.as_ref().is_some_and(|value| value.marks().is_ephemeral && value.infer_type().is_primitive());
        let is_alias =
            module.resolve_alias(definition).ok().and_then(Reference::of).is_some_and(|it| reads_ephemeral(&it));
        if is_whole || is_alias {
            return Ok(true);
        }
        let references = module.collect_transitive_references(definition, |address| address.kind == AddressKind::Local);
        if value.is_some_and(|value| value.deep_marks().is_ephemeral) || references.iter().any(reads_ephemeral) {
            return Err(reference
                .node
                .refuse(format!(
                    "only part of `{}` may be ephemeral, which a variable cannot declare",
                    reference.address
                ))
                .help("put the part that the moved code reads in a local of its own"));
        }
        Ok(false)
    }

    /// Updates each reference from the rest of the module, its tests and its callers to the moved code.
    pub(super) fn route_outputs(&mut self, refactoring: &mut Refactoring) -> Result<(), Error> {
        let (module, selection) = (self.module, self.selection);
        let call = format!("module.{}", self.destination.name);
        // What the moved code depends on cannot depend on the whole module.
        let upstream = std::cell::LazyCell::new(|| {
            let mut upstream = HashSet::default();
            for node in selection.nodes.iter().copied().chain(self.destination.call) {
                let references = module.collect_transitive_references(node, |address| {
                    !upstream.contains(&address) && !selection.contains_address(address)
                });
                upstream.extend(references.into_iter().map(|reference| reference.address));
            }
            upstream
        });
        let mut dependents = Vec::new();
        for (address, _) in selection.declarations().filter(|(address, _)| address.kind != AddressKind::Local) {
            for reference in
                module.find_references(address).into_iter().filter(|reference| !selection.contains(reference.node))
            {
                let is_upstream = || {
                    Address::of(reference.node.top_level())
                        .is_some_and(|owner| upstream.contains(&owner) || owner.to_string() == call)
                };
                match reference.address_context() {
                    Some(context) if context.is_state_address() => {}
                    Some(StaticContext::DependsOn) if !is_upstream() => {
                        refactoring.add_edit(reference.node.replace_text(&call))
                    }
                    None | Some(StaticContext::DependsOn) => dependents.push(reference),
                    Some(StaticContext::ImportTo | StaticContext::TestTarget) => {
                        insert_call_prefix(address, reference.name_step, &call, refactoring)?
                    }
                    Some(_) => return Err(create_static_reference_error(reference)),
                }
            }
            for outer in
                module.find_outer_references(address).into_iter().filter(|outer| !outer.context.is_state_address())
            {
                insert_call_prefix(address, outer.name_step, &call, refactoring)?;
            }
        }
        for reference in dependents {
            ensure_visible(reference.node, "module")?;
            let crossing = if reference.address_context().is_some() {
                self.describe_dependency(reference)?
            } else {
                self.describe_value(reference)?
            };
            let child = self.destination.module;
            let (name, is_new) = self
                .output_names
                .get_or_allocate(&crossing, |name| child.is_declared(Address::untyped(AddressKind::Output, name)));
            refactoring.change.extend(crossing.create_edits(reference.node, &format!("{call}.{name}")));
            if is_new {
                let flag = if self.is_ephemeral(reference)? { "\nephemeral = true" } else { "" };
                let body = format!("description = {}\nvalue = {}{flag}", crossing.description, crossing.expression);
                self.outputs.push(render_block(&format!("output {}", quote(&name)), &[body]));
            }
        }
        Ok(())
    }

    /// A `depends_on` entry crosses as a value that nothing reads, so that the call needs no `depends_on`.
    fn describe_dependency(&self, reference: Reference<'m>) -> Result<Crossing, Error> {
        let address = reference.address;
        if matches!(address.kind, AddressKind::Variable | AddressKind::Local) {
            return self.describe_value(reference);
        }
        let output = reference
            .attribute()
            .filter(|step| address.kind == AddressKind::Module && reference.steps().next() == Some(*step));
        let target = format!("{address}{}", output.map_or_default(|step| format!(".{}", step.name())));
        Ok(Crossing {
            expression: format!("[{target}]"),
            names: list_names(address, "dependency"),
            description: quote(&format!("Orders resources after {target}; the value is not read.")),
            constraint: "any".into(),
            head: reference.node.span(),
            redundant: None,
        })
    }

    /// Only the attribute that is read crosses. An instance key stays with the reader, because it may be guarded
    /// there, or depend on the reader's own instance.
    fn describe_value(&self, reference: Reference<'m>) -> Result<Crossing, Error> {
        let address = reference.address;
        let declaration = self
            .module
            .declaration(address)
            .ok_or_else(|| reference.node.refuse(format!("`{address}` is not declared")))?;
        let mut crossing = Crossing {
            expression: address.to_string(),
            names: list_names(address, ""),
            description: quote(&format!("The value of {address}.")),
            constraint: "any".into(),
            head: reference.head().span(),
            redundant: None,
        };
        if address.kind == AddressKind::Variable {
            crossing.description = declaration.get("description").map_or(crossing.description, Node::detached);
            crossing.constraint =
                declaration.get("type").filter(|it| !it.is(Kind::String)).map_or(crossing.constraint, Node::detached);
            return Ok(crossing);
        }
        if address.kind == AddressKind::Local {
            // A constraint must convert nothing, and an exact tuple or object type is not worth reading.
            let is_readable = |ty: &Type| {
                ty.is_primitive() || matches!(ty, Type::List(it) | Type::Set(it) | Type::Map(it) if it.is_primitive())
            };
            let inferred = declaration.value().and_then(|value| self.types.infer_type(value)).filter(is_readable);
            crossing.constraint = inferred.map_or(crossing.constraint, |ty| ty.to_string());
            return Ok(crossing);
        }
        let (repetition, mut steps) = (declaration.repetition(), reference.steps());
        let key = repetition.expression().and_then(|_| steps.next());
        let is_declared_output = |name| {
            self.module
                .resolve_callee(declaration.node())
                .is_some_and(|callee| callee.is_declared(Address::untyped(AddressKind::Output, name)))
        };
        // An attribute that is read dynamically or under a guard may not exist, and an `enabled` block may be null.
        let is_static = address.kind != AddressKind::Module
            && key.is_none_or(|key| !key.is(Kind::Index) || matches!(key.value().kind(), Kind::Number | Kind::String));
        let may_be_null = declaration
            .nodes()
            .iter()
            .flat_map(|block| block.blocks("lifecycle"))
            .any(|it| it.get("enabled").is_some());
        let is_certain = |step: &Node<'m>| {
            is_static || is_string_attribute(reference) || is_declared_output(step.name()) || !is_tried(reference.node)
        };
        let is_map_splat = matches!(repetition, Repetition::ForEach(_)) && key.is_some_and(|key| key.kind().is_splat());
        let Some(attribute) =
            steps.next().filter(|step| step.is(Kind::GetAttr) && !may_be_null && !is_map_splat && is_certain(step))
        else {
            return Ok(crossing);
        };
        let name = attribute.name();
        let plural = if key.is_some() && !name.ends_with('s') { format!("{name}s") } else { name.to_owned() };
        crossing.names = list_names(address, &plural);
        crossing.description = quote(&format!("The {name} of {}{address}.", if key.is_some() { "each " } else { "" }));
        crossing.redundant = Some(attribute.span());
        let (expression, constraint) = match repetition {
            Repetition::One => (format!("{address}.{name}"), "string"),
            Repetition::Count(_) => (format!("{address}[*].{name}"), "list(string)"),
            Repetition::ForEach(_) => {
                (format!("{{ for key, instance in {address} : key => instance.{name} }}"), "map(string)")
            }
        };
        crossing.expression = expression;
        if let Some(splat) = key.filter(|key| key.kind().is_splat()) {
            // The type of the whole sequence is visible to its reader, so no constraint may convert it.
            if attribute.next_sibling().is_none_or(|next| splat.is(Kind::LegacySplat) && next.is(Kind::Index)) {
                crossing.redundant = Some(Span::new(splat.start(), attribute.end()));
            }
        } else if is_string_attribute(reference) && (key.is_none() || !self.has_splat(address, name)) {
            crossing.constraint = constraint.into();
        }
        Ok(crossing)
    }

    fn has_splat(&self, address: Address<'m>, attribute: &str) -> bool {
        let references = self.module.find_module_references(address).into_iter();
        references
            .filter(|it| it.attribute().is_some_and(|step| step.name() == attribute))
            .any(|it| it.steps().any(|step| step.kind().is_splat()))
    }
}

fn is_tried(node: Node<'_>) -> bool {
    node.ancestors().any(|outer| outer.is_call("try") || outer.is_call("can"))
}

impl Crossing {
    fn create_edits(&self, node: Node<'_>, replacement: &str) -> Vec<TextEdit> {
        let removal = self.redundant.map(|span| node.file.edit(span, ""));
        [node.file.edit(self.head, replacement)].into_iter().chain(removal).collect()
    }
}

/// Returns names for `suffix` of `address`, shortest first: `private_subnet_ids` for `aws_subnet.private`.
fn list_names(address: Address<'_>, suffix: &str) -> Vec<String> {
    let join = |parts: &[&str]| Vec::from_iter(parts.iter().copied().filter(|part| !part.is_empty())).join("_");
    let noun = match address.type_name {
        "terraform_data" | "null_resource" => "",
        type_name => type_name.split_once('_').map_or(type_name, |(_, noun)| noun),
    };
    let initials: String = noun.split('_').filter_map(|word| word.chars().next()).collect();
    let is_generic = !noun.is_empty()
        && (matches!(address.name, "this" | "main" | "default" | "current")
            || noun.contains(address.name)
            || address.name == initials);
    let has_last_word =
        noun.rsplit('_').next().is_some_and(|word| address.name.split(['_', '-']).any(|part| part == word));
    let noun = if has_last_word && !is_generic { "" } else { noun };
    let short = join(&[if is_generic { "" } else { address.name }, noun, suffix]);
    vec![
        short,
        join(&[if address.kind.has_type() { address.type_name } else { address.kind.prefix() }, address.name, suffix]),
    ]
}

/// Inserts the address of the call before `address`, which ends at `name_step`.
fn insert_call_prefix(
    address: Address<'_>,
    name_step: Node<'_>,
    call: &str,
    refactoring: &mut Refactoring,
) -> Result<(), Error> {
    let attribute = name_step.ancestors().find(|outer| outer.is(Kind::Attribute));
    if attribute.is_some_and(|attribute| attribute.name() == "expect_failures") {
        return Err(name_step.refuse(format!("`expect_failures` cannot name `{address}` inside a child module")));
    }
    let steps: Vec<Node<'_>> =
        name_step.parent().into_iter().flat_map(Node::children).take_while(|step| *step != name_step).collect();
    let first = steps[steps.len() - if address.kind == AddressKind::Data { 2 } else { 1 }];
    refactoring.add_edit(first.file.edit(Span::at(first.name_span().start), format!("{call}.")));
    // An `import` into a child module takes the provider from the resource.
    let provider = attribute
        .and_then(Node::parent)
        .filter(|block| block.is_block("import"))
        .and_then(|block| block.entry("provider"));
    refactoring.change.extend(provider.map(Node::remove));
    Ok(())
}

fn ensure_visible(node: Node<'_>, name: &str) -> Result<(), Error> {
    if node.rebinds(name) {
        Err(node.refuse(format!("a loop variable named `{name}` hides the new reference; rename it first")))
    } else {
        Ok(())
    }
}

fn create_static_reference_error(reference: Reference<'_>) -> Error {
    let argument = reference.attribute_node().map_or_default(Node::name);
    reference
        .node
        .refuse(format!("`{argument}` cannot refer to `{}` across a module boundary", reference.address))
        .help("extract both, or neither")
}
