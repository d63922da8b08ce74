//! Memoized evaluation of the declarations in module instances.
//!
//! The evaluator never recurses into a declaration. It reads a placeholder for one that has no value yet, and the
//! expression is evaluated again afterwards, so the length of a chain of references does not affect the stack.

use super::Module;
use super::callers::Call;
use super::instance::{InstanceKey, MAX_CALL_DEPTH, Origin, expand_repetition};
use crate::configs::{Address, AddressKind, Declaration, FileKind, Reference, Repetition, is_override};
use crate::diagnostics::{Error, ErrorKind};
use crate::eval::{Availability, Cause, Evaluator, Marks, Scope, Symbol, Type, Value, evaluate_constant};
use crate::syntax::{Kind, Node};
use foldhash::HashMap;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// The total work of one resolver, in the evaluator's units. Creating an instance counts as [`INSTANCE_COST`].
const MAX_WORK: usize = 1 << 25;
const INSTANCE_COST: usize = 256;

/// Something that has a value in a module instance.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item<'m> {
    Expression(Node<'m>),
    /// The variable that this block declares.
    Variable(Node<'m>),
    /// The module call that this block declares, with only one output if that is given.
    ModuleCall(Node<'m>, Option<&'m str>),
}

#[derive(Clone)]
pub(super) struct Resolution<'m> {
    pub(super) result: Result<Value, Error>,
    pub(super) dependencies: Dependencies<'m>,
}

/// What a value was computed from, directly or not.
#[derive(Clone, Copy, Default)]
pub(super) struct Dependencies<'m> {
    /// The declaration of a root module's variable that has its default.
    pub(super) root_default: Option<Node<'m>>,
    /// Whether the value depends on another directory, or on a file that could not be analyzed.
    pub(super) is_external: bool,
}

impl Resolution<'_> {
    /// A reference to a declaration that fails is unknown, with the error as its cause.
    pub(super) fn into_value(self) -> Value {
        self.result.unwrap_or_else(Value::from_error)
    }
}

pub(super) struct Instance<'m> {
    pub(super) module: Module<'m>,
    pub(super) origin: Origin<'m>,
    depth: usize,
}

/// The parent instance, the `module` block and the [`InstanceKey::ordinal`].
type ChildKey<'m> = (usize, Node<'m>, Option<usize>);

#[derive(Default)]
pub(super) struct Resolver<'m> {
    instances: RefCell<Vec<Rc<Instance<'m>>>>,
    /// By instance and item. `None` while the item's dependencies are being evaluated.
    resolutions: RefCell<HashMap<(usize, Item<'m>), Option<Resolution<'m>>>>,
    /// The instances that were created to read outputs.
    children: RefCell<HashMap<ChildKey<'m>, usize>>,
    work: Cell<usize>,
}

impl<'m> Resolver<'m> {
    pub(super) fn add_instance(&self, module: Module<'m>, origin: Origin<'m>) -> usize {
        let depth = if let Origin::Call { parent, .. } = origin { self.instance(parent).depth + 1 } else { 0 };
        self.work.update(|work| work + INSTANCE_COST);
        let mut instances = self.instances.borrow_mut();
        instances.push(Rc::new(Instance { module, origin, depth }));
        instances.len() - 1
    }

    pub(super) fn instance(&self, id: usize) -> Rc<Instance<'m>> {
        self.instances.borrow()[id].clone()
    }

    pub(super) fn resolve(&self, id: usize, item: Item<'m>) -> Resolution<'m> {
        let get_resolution = |key| self.resolutions.borrow().get(&key).cloned().flatten();
        let mut stack = vec![(id, item)];
        while let Some(&key) = stack.last() {
            if get_resolution(key).is_some() {
                stack.pop();
                continue;
            }
            self.resolutions.borrow_mut().insert(key, None);
            let attempt = Attempt::new(self, key.0);
            let resolution = attempt.compute(key.1);
            let missing = attempt.missing.into_inner();
            if missing.is_empty() {
                self.resolutions.borrow_mut().insert(key, Some(resolution));
            }
            stack.extend(missing);
        }
        get_resolution((id, item)).expect("an item leaves the stack with its resolution")
    }
}

/// One evaluation of an item. Its result is valid only if no item that it reads is missing.
pub(super) struct Attempt<'r, 'm> {
    resolver: &'r Resolver<'m>,
    id: usize,
    pub(super) instance: Rc<Instance<'m>>,
    missing: RefCell<Vec<(usize, Item<'m>)>>,
    pub(super) dependencies: Cell<Dependencies<'m>>,
}

impl<'r, 'm> Attempt<'r, 'm> {
    fn new(resolver: &'r Resolver<'m>, id: usize) -> Self {
        Self {
            resolver,
            id,
            instance: resolver.instance(id),
            missing: RefCell::default(),
            dependencies: Cell::default(),
        }
    }

    fn compute(&self, item: Item<'m>) -> Resolution<'m> {
        let module = self.instance.module;
        let (Item::Expression(node) | Item::Variable(node) | Item::ModuleCall(node, _)) = item;
        // Without a caller, a local has one value for as long as its directory is unchanged.
        let is_shareable = matches!(self.instance.origin, Origin::Unknown(None)) && is_local_value(node, &module);
        let shared_values = || {
            module
                .directory
                .index(module.dialect)
                .local_values
                .lock()
                .unwrap_or_else(std::sync::PoisonError::into_inner)
        };
        if let Some(result) =
            is_shareable.then(|| shared_values().get(&module.directory.create_pointer(node)).cloned()).flatten()
        {
            return Resolution { result, dependencies: Dependencies::default() };
        }
        let earlier_gap = module.snapshot.take_gap();
        let result = match item {
            _ if self.resolver.work.get() > MAX_WORK => Ok(self.create_limit_value(node)),
            Item::Expression(node) => self.evaluate(node, self.id, None),
            Item::Variable(block) => self.compute_variable(block),
            Item::ModuleCall(block, output) => Ok(self.compute_module_call(block, output)),
        };
        let gap = module.snapshot.take_gap();
        if gap.is_some() {
            self.record_external_dependency();
        }
        earlier_gap.or(gap).into_iter().for_each(|gap| module.snapshot.record_gap(|| gap));
        let dependencies = self.dependencies.get();
        if is_shareable && !dependencies.is_external && self.missing.borrow().is_empty() {
            shared_values().insert(module.directory.create_pointer(node), result.clone());
        }
        Resolution { result, dependencies }
    }

    fn record_external_dependency(&self) {
        self.dependencies.update(|dependencies| Dependencies { is_external: true, ..dependencies });
    }

    fn create_limit_value(&self, node: Node<'m>) -> Value {
        self.record_external_dependency();
        create_undetermined(node, "the configuration exceeds the evaluator's limit on work or call depth")
    }

    /// Evaluates `node` in the instance `id`. `key` gives the values of `count.index` and `each`.
    pub(super) fn evaluate(&self, node: Node<'m>, id: usize, key: Option<&InstanceKey>) -> Result<Value, Error> {
        let scope = InstanceScope { attempt: self, id, instance: self.resolver.instance(id), key };
        let mut evaluator = Evaluator::new(&scope);
        let result = evaluator.evaluate(node);
        self.resolver.work.update(|work| work + evaluator.work());
        result
    }

    /// Returns the value of `item` in the instance `id`, or a placeholder if it has none yet.
    pub(super) fn read(&self, id: usize, item: Item<'m>) -> Value {
        let (Item::Expression(node) | Item::Variable(node) | Item::ModuleCall(node, _)) = item;
        match self.resolver.resolutions.borrow().get(&(id, item)) {
            Some(Some(resolution)) => {
                self.dependencies.update(|own| Dependencies {
                    root_default: own.root_default.or(resolution.dependencies.root_default),
                    is_external: own.is_external || resolution.dependencies.is_external,
                });
                return resolution.clone().into_value();
            }
            // The value in a cycle depends on where the evaluation started.
            Some(None) => self.record_external_dependency(),
            None => self.missing.borrow_mut().push((id, item)),
        }
        create_undetermined(node, "this value depends on itself")
    }

    fn compute_module_call(&self, block: Node<'m>, output: Option<&'m str>) -> Value {
        self.record_external_dependency();
        let module = self.instance.module;
        let call = Call { kind: super::CallKind::Module, caller: module, node: block };
        let (Some(callee), Some(declaration)) = (module.resolve_callee(block), call.declaration()) else {
            let phrase = format!(
                "`module.{}` is not a local module, so its outputs may not be known until apply",
                block.label(0)
            );
            return Value::unknown(&Type::Any, Cause::new(block, phrase, Availability::Apply));
        };
        if declaration.nodes().iter().any(|node| node.blocks("lifecycle").next().is_some()) {
            return create_undetermined(block, "`enabled` may make this module call null");
        }
        if self.instance.depth == MAX_CALL_DEPTH {
            return self.create_limit_value(block);
        }
        let outputs: Vec<Address<'m>> = match output {
            Some(name) => vec![Address::untyped(AddressKind::Output, name)],
            None => callee.blocks("output").filter_map(Address::of).collect(),
        };
        let outputs: Vec<_> =
            outputs.into_iter().filter_map(|address| Some((address.name, callee.declaration(address)?))).collect();
        let read_outputs = |key: InstanceKey| {
            let child =
                *self.resolver.children.borrow_mut().entry((self.id, block, key.ordinal)).or_insert_with(|| {
                    self.resolver.add_instance(callee, Origin::Call { parent: self.id, call, key: Rc::new(key) })
                });
            self.resolver.work.update(|work| work + outputs.len());
            Value::object(
                outputs.iter().map(|(name, output)| ((*name).into(), self.read_output(child, output))).collect(),
            )
        };
        let repetition = declaration.repetition();
        let Some(argument) = repetition.expression() else { return read_outputs(InstanceKey::default()) };
        let value = self.read(self.id, Item::Expression(argument));
        match (expand_repetition(repetition, &value), repetition) {
            _ if !self.missing.borrow().is_empty() => value,
            (Some(keys), Repetition::Count(_)) => Value::tuple(keys.into_iter().map(read_outputs).collect()),
            (Some(keys), _) => {
                let read_entry = |key: InstanceKey| Some((key.key.as_ref()?.as_str()?.into(), read_outputs(key)));
                Value::object(keys.into_iter().filter_map(read_entry).collect())
            }
            (None, _) => {
                let outputs = Value::tuple(vec![read_outputs(InstanceKey::unknown(repetition, &value))]);
                let cause =
                    Cause::new(argument, "the instances of this call are not statically known", Availability::Plan);
                Value::derive_unknown(&Type::Any, &[outputs], value.cause().cloned().unwrap_or(cause))
            }
        }
    }

    fn read_output(&self, child: usize, output: &Declaration<'m>) -> Value {
        let result = require_single(output).and_then(|()| {
            let node = output
                .value()
                .ok_or_else(|| output.node().error(ErrorKind::InvalidExpression, "this output has no value"))?;
            let value = self.read(child, Item::Expression(node));
            output.get("type").map_or(Ok(value.clone()), |ty| value.convert(&Type::parse(ty)?, node))
        });
        result.unwrap_or_else(Value::from_error).with_marks(get_declared_marks(output))
    }
}

pub(super) fn create_undetermined(node: Node<'_>, phrase: impl Into<String>) -> Value {
    Value::unknown(&Type::Any, Cause::new(node, phrase, Availability::Undetermined))
}

fn is_local_value(node: Node<'_>, module: &Module<'_>) -> bool {
    let is_in_directory =
        || module.directory.file(node.file.id.file_name()).is_some_and(|file| std::ptr::eq(&**file, node.file));
    node.parent().and_then(Address::of).is_some_and(|address| address.kind == AddressKind::Local) && is_in_directory()
}

/// Fails if `declaration` has several primary blocks, as it does if a `.tofu` file replaces a `.tf` file.
pub(super) fn require_single(declaration: &Declaration<'_>) -> Result<(), Error> {
    match declaration.nodes().get(1).filter(|node| !is_override(node.file)) {
        Some(node) => Err(node.error(ErrorKind::IncompleteAnalysis, "this name has more than one declaration")),
        None => Ok(()),
    }
}

/// Returns the marks that a variable or an output declares. A flag that cannot be evaluated counts as set.
pub(super) fn get_declared_marks(declaration: &Declaration<'_>) -> Marks {
    Marks {
        is_sensitive: get_flag(declaration, "sensitive").is_some_and(|flag| flag),
        is_ephemeral: get_flag(declaration, "ephemeral").is_some_and(|flag| flag),
    }
}

/// Returns the bool argument `name`, if it is set. It is true unless it is a constant false.
pub(super) fn get_flag(declaration: &Declaration<'_>, name: &str) -> Option<bool> {
    let node = declaration.get(name)?;
    Some(
        !evaluate_constant(node)
            .and_then(|flag| flag.convert(&Type::Bool, node))
            .is_ok_and(|flag| flag.as_bool() == Some(false)),
    )
}

struct InstanceScope<'s, 'm> {
    attempt: &'s Attempt<'s, 'm>,
    id: usize,
    instance: Rc<Instance<'m>>,
    key: Option<&'s InstanceKey>,
}

impl<'m> InstanceScope<'_, 'm> {
    /// Resolves a reference in a Terragrunt, Stacks or test file. Terraform receives such values before it plans.
    fn resolve_external(&self, reference: Reference<'m>) -> Value {
        let (address, file, module) = (reference.address, reference.node.file, self.instance.module);
        let is_stack = FileKind::of(file.name()) == FileKind::Stack;
        let files = module.directory.files_of_kind(|kind| is_stack && kind == FileKind::Stack).chain([file]);
        let mut blocks = files.filter_map(|file| module.snapshot.parse(file)).flat_map(|root| root.blocks("locals"));
        if let Some(value) =
            (address.kind == AddressKind::Local).then(|| blocks.find_map(|block| block.get(address.name))).flatten()
        {
            return self.attempt.read(self.id, Item::Expression(value));
        }
        let availability = if is_stack && address.kind != AddressKind::Variable {
            Availability::Undetermined
        } else {
            Availability::Plan
        };
        Value::unknown(
            &Type::Any,
            Cause::new(reference.node, format!("`{address}` is not statically known"), availability),
        )
    }

    /// Returns `path.module` relative to the root module's directory, if the call path starts at a root module.
    fn find_module_path(&self) -> Option<String> {
        let mut root = self.instance.clone();
        while let Origin::Call { parent, .. } = root.origin {
            root = self.attempt.resolver.instance(parent);
        }
        let Origin::Root(_) = root.origin else { return None };
        let (ascent, common) =
            root.module.path.ancestors().enumerate().find(|(_, path)| self.instance.module.path.starts_with(path))?;
        let descent = self.instance.module.path.strip_prefix(common).ok()?.iter().map(|name| name.to_str());
        let segments: Vec<&str> = std::iter::repeat_n(Some(".."), ascent).chain(descent).collect::<Option<_>>()?;
        Some(if segments.is_empty() { ".".to_owned() } else { segments.join("/") })
    }
}

impl<'m> Scope<'m> for InstanceScope<'_, 'm> {
    fn resolve_reference(&self, reference: Reference<'m>) -> Value {
        let address = reference.address;
        if let Origin::External = self.instance.origin {
            return self.resolve_external(reference);
        }
        if !matches!(address.kind, AddressKind::Variable | AddressKind::Local | AddressKind::Module) {
            return Value::unknown_reference(reference);
        }
        let Some(declaration) = self.instance.module.declaration(address) else {
            return create_undetermined(reference.node, format!("`{address}` is not declared"));
        };
        if let Err(error) = require_single(&declaration) {
            return Value::from_error(error);
        }
        let item = match address.kind {
            AddressKind::Variable => Item::Variable(declaration.node()),
            AddressKind::Module => {
                // Another output may depend on the reader of this one.
                let step = reference.steps().nth(usize::from(declaration.repetition().expression().is_some()));
                Item::ModuleCall(declaration.node(), step.filter(|step| step.is(Kind::GetAttr)).map(Node::name))
            }
            _ => Item::Expression(declaration.value().unwrap_or(declaration.node())),
        };
        self.attempt.read(self.id, item)
    }

    fn resolve_symbol(&self, symbol: Symbol, node: Node<'m>) -> Value {
        let value = match symbol {
            Symbol::CountIndex | Symbol::EachKey => self.key.and_then(|key| key.key.clone()),
            Symbol::EachValue => self.key.and_then(|key| key.value.clone()).or_else(|| {
                let block = node.top_level();
                let declaration = Address::of(block).and_then(|address| self.instance.module.declaration(address));
                let collection = declaration
                    .map_or(block.get("for_each"), |it| it.get("for_each"))
                    .filter(|it| !it.contains(node))?;
                Some(self.attempt.read(self.id, Item::Expression(collection)).create_unknown_element(node))
            }),
            Symbol::PathRoot => self.find_module_path().map(|_| ".".into()),
            Symbol::PathModule => match self.find_module_path() {
                Some(path) => Some(Value::from(&*path)),
                None if matches!(self.instance.origin, Origin::Unknown(None)) => None,
                // The symbol stands for the directory of the module that is being evaluated, not for this one.
                None => Some(Value::unknown(
                    &Type::String,
                    Cause::new(node, "`path.module` depends on the caller", Availability::Plan),
                )),
            },
            Symbol::PathCwd | Symbol::Workspace | Symbol::Applying => None,
        };
        value.unwrap_or_else(|| symbol.to_unknown(node))
    }
}
