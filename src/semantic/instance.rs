//! Module instances. A module has one set of values for each call path, call instance and variable file.

use super::resolver::{Item, Resolver};
use super::{Call, CallKind, Module, VariableFile};
use crate::configs::{Address, AddressKind, Reference, Repetition};
use crate::diagnostics::{Error, ErrorKind};
use crate::eval::{Availability, Cause, Scope, Symbol, Value, evaluate};
use crate::syntax::Node;
use foldhash::HashMap;
use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

/// The most instances of one module, and of one call. One instance with unknown values stands for any further ones.
const MAX_INSTANCES: usize = 4096;
/// The longest call path. It also ends the evaluation of modules that call each other.
pub(super) const MAX_CALL_DEPTH: usize = 64;

/// A cheap handle. Instances that were returned together share their memoized values.
#[derive(Clone)]
pub(crate) struct ModuleInstance<'m> {
    resolver: Rc<Resolver<'m>>,
    id: usize,
}

/// What gives a module instance's variables their values.
#[derive(Clone)]
pub(super) enum Origin<'m> {
    /// Nothing is known about the variables but their declarations. The cause is set if the analysis was cut short.
    Unknown(Option<Cause>),
    /// Terraform runs in the module's directory, directly or through a Terragrunt unit.
    Root(Rc<RootInputs<'m>>),
    /// A `module` block or a Stacks component in the instance `parent`.
    Call { parent: usize, call: Call<'m>, key: Rc<InstanceKey> },
    /// A Terragrunt, Stacks or test file, which has only its own locals.
    External,
}

#[derive(Default)]
pub(super) struct RootInputs<'m> {
    /// The variable files that Terraform loads, by increasing precedence.
    pub(super) files: Vec<VariableFile<'m>>,
    /// Every file that `-var-file` may name.
    pub(super) named_files: Rc<[VariableFile<'m>]>,
    pub(super) unit: Option<Call<'m>>,
    /// A test's `run` block.
    pub(super) run: Option<Node<'m>>,
    /// The [`Origin::External`] instance that evaluates the expressions of `unit` or `run`.
    pub(super) external: usize,
    /// Whether nothing shows that Terraform runs here, except that no caller is known.
    pub(super) is_assumed: bool,
}

/// The values of `count.index`, `each.key` and `each.value` in one instance of a block. They may be unknown.
#[derive(Clone, Default)]
pub(super) struct InstanceKey {
    /// `count.index` or `each.key`.
    pub(super) key: Option<Value>,
    pub(super) value: Option<Value>,
    /// Whether the block has no instances, and this one stands for any that it has with other inputs.
    pub(super) is_placeholder: bool,
    /// The index among the block's instances, if they are known.
    pub(super) ordinal: Option<usize>,
}

/// Returns the instances of a block whose `count` or `for_each` is `value`, or `None` if they are not known.
pub(super) fn expand_repetition(repetition: Repetition<'_>, value: &Value) -> Option<Vec<InstanceKey>> {
    let entries: Vec<(Value, Option<Value>)> = match repetition {
        Repetition::One => return Some(vec![InstanceKey::default()]),
        Repetition::Count(_) => {
            let count =
                usize::try_from(value.to_number()?.as_integer()?).ok().filter(|count| *count <= MAX_INSTANCES)?;
            (0..count).map(|index| (index.into(), None)).collect()
        }
        Repetition::ForEach(_) => {
            let entries = value.iterate().filter(|entries| entries.len() <= MAX_INSTANCES)?;
            entries
                .into_iter()
                .map(|(key, value)| key.as_str().is_some().then_some((key, Some(value))))
                .collect::<Option<_>>()?
        }
    };
    let keys = entries.into_iter().enumerate();
    Some(
        keys.map(|(ordinal, (key, value))| InstanceKey {
            key: Some(key),
            value,
            is_placeholder: false,
            ordinal: Some(ordinal),
        })
        .collect(),
    )
}

impl InstanceKey {
    /// Returns a key that stands for any instance of a block whose `count` or `for_each` is `value`.
    pub(super) fn unknown(repetition: Repetition<'_>, value: &Value) -> Self {
        match repetition {
            Repetition::One => Self::default(),
            Repetition::Count(node) => Self { key: Some(Symbol::CountIndex.to_unknown(node)), ..Self::default() },
            Repetition::ForEach(node) => {
                let element = value.create_unknown_element(node);
                Self { key: Some(Symbol::EachKey.to_unknown(node)), value: Some(element), ..Self::default() }
            }
        }
    }
}

impl<'m> ModuleInstance<'m> {
    /// Evaluates the expression `node` of this instance's module. `count.index`, `each` and the variables of an
    /// enclosing `for` or `dynamic` block are unknown.
    pub(crate) fn evaluate(&self, node: Node<'m>) -> Result<Value, Error> {
        self.resolver.resolve(self.id, Item::Expression(node)).result
    }

    /// Returns the declaration of a root module's variable whose default `node` reads, directly or not.
    /// A flag or the environment may replace that default.
    pub(crate) fn find_replaceable_default(&self, node: Node<'m>) -> Option<Node<'m>> {
        self.resolver.resolve(self.id, Item::Expression(node)).dependencies.root_default
    }

    /// Evaluates `node`, which need not be in a file of the module, with this instance's variables and locals.
    /// Also returns what [`Self::find_replaceable_default`] does.
    pub(crate) fn evaluate_detached(&self, node: Node<'_>) -> (Result<Value, Error>, Option<Node<'m>>) {
        let scope = DetachedScope { instance: self, root_default: Cell::new(None) };
        (evaluate(node, &scope), scope.root_default.get())
    }

    /// Returns the directory of the root module, and the `module` blocks from there, each with its instance key.
    pub(crate) fn get_call_path(&self) -> (&'m Path, Vec<(Node<'m>, Option<Value>)>) {
        let (mut root, mut calls) = (self.resolver.instance(self.id).module.path, Vec::new());
        for origin in self.origins() {
            if let Origin::Call { call, key, .. } = origin {
                root = call.caller.path;
                calls.insert(0, (call.node, key.key.clone()));
            }
        }
        (root, calls)
    }

    fn origins(&self) -> impl Iterator<Item = Origin<'m>> {
        let get_origin = |id| self.resolver.instance(id).origin.clone();
        std::iter::successors(Some(get_origin(self.id)), move |origin| match origin {
            Origin::Call { parent, .. } => Some(get_origin(*parent)),
            _ => None,
        })
    }

    fn root_inputs(&self) -> Option<Rc<RootInputs<'m>>> {
        self.origins().find_map(|origin| if let Origin::Root(inputs) = origin { Some(inputs) } else { None })
    }

    /// Whether `terraform test` creates this instance, so that it has no lasting state.
    pub(crate) fn is_test(&self) -> bool {
        self.root_inputs().is_some_and(|inputs| inputs.run.is_some())
    }

    /// Whether a call on the path to this instance has no instances, with the values that the source gives.
    pub(crate) fn is_disabled(&self) -> bool {
        self.origins().any(|origin| matches!(origin, Origin::Call { key, .. } if key.is_placeholder))
    }

    /// Whether the call path starts at a module that has no known caller and nothing that marks it as a root.
    /// It may be called from another repository, with any values.
    pub(crate) fn has_assumed_root(&self) -> bool {
        self.root_inputs().is_some_and(|inputs| inputs.is_assumed)
    }

    /// Returns the block, Terragrunt unit or test run that calls this instance; `None` for a root module.
    pub(crate) fn call_node(&self) -> Option<Node<'m>> {
        match self.origins().next()? {
            Origin::Call { call, .. } => Some(call.node),
            Origin::Root(inputs) => inputs.run.or(inputs.unit.map(|unit| unit.node)),
            _ => None,
        }
    }

    /// Returns the variable file with the highest precedence that this instance's root module is run with.
    pub(crate) fn variable_file(&self) -> Option<VariableFile<'m>> {
        self.root_inputs()?.files.last().copied()
    }
}

struct DetachedScope<'s, 'm> {
    instance: &'s ModuleInstance<'m>,
    root_default: Cell<Option<Node<'m>>>,
}

impl<'a> Scope<'a> for DetachedScope<'_, '_> {
    fn resolve_reference(&self, reference: Reference<'a>) -> Value {
        let ModuleInstance { resolver, id } = self.instance;
        let declaration = resolver.instance(*id).module.declaration(reference.address);
        let item = match (reference.address.kind, declaration) {
            (AddressKind::Variable, Some(variable)) => Item::Variable(variable.node()),
            (AddressKind::Local, Some(local)) if let Some(value) = local.value() => Item::Expression(value),
            _ => return Value::unknown_reference(reference),
        };
        let resolution = resolver.resolve(*id, item);
        self.root_default.update(|known| known.or(resolution.dependencies.root_default));
        resolution.into_value()
    }
}

impl<'m> Module<'m> {
    /// Evaluates the expression `node` for every possible caller: each variable is unknown, with its declared type and
    /// marks, and `path.module` is a symbol. This does not search for callers.
    pub(crate) fn evaluate(&self, node: Node<'m>) -> Result<Value, Error> {
        let resolver = Resolver::default();
        let id = resolver.add_instance(*self, Origin::Unknown(None));
        resolver.resolve(id, Item::Expression(node)).result
    }

    /// Returns every instance that the repository gives this module. There is at least one.
    pub(crate) fn instances(&self) -> Vec<ModuleInstance<'m>> {
        let resolver = Rc::new(Resolver::default());
        let ids = InstanceFinder { resolver: &resolver, found: HashMap::default(), depth: 0 }.find_instances(*self);
        ids.iter().map(|&id| ModuleInstance { resolver: resolver.clone(), id }).collect()
    }

    /// Whether anything shows that Terraform runs in this directory.
    fn has_root_evidence(&self) -> bool {
        let has_entry = |name: &str| self.path.join(name).exists();
        self.has_root_settings() || ["terraform.tfstate", "terraform.tfstate.d", ".git"].into_iter().any(has_entry)
    }
}

struct InstanceFinder<'f, 'm> {
    resolver: &'f Resolver<'m>,
    /// `None` while a module's callers are being searched.
    found: HashMap<&'m Path, Option<Rc<[usize]>>>,
    depth: usize,
}

impl<'m> InstanceFinder<'_, 'm> {
    fn find_instances(&mut self, module: Module<'m>) -> Rc<[usize]> {
        match self.found.get(module.path) {
            Some(Some(ids)) => return ids.clone(),
            Some(None) => return [self.add_unknown(module, "modules call each other")].into(),
            None if self.depth == MAX_CALL_DEPTH => {
                return [self.add_unknown(module, "the call path is too long")].into();
            }
            None => self.found.insert(module.path, None),
        };
        self.depth += 1;
        let (mut ids, calls) = (Vec::new(), module.callers());
        self.add_roots(module, &calls, &mut ids);
        for &call in &calls {
            self.add_call_instances(module, call, &mut ids);
        }
        self.depth -= 1;
        if ids.len() > MAX_INSTANCES {
            ids.truncate(MAX_INSTANCES);
            ids.push(self.add_unknown(module, &format!("the module has more than {MAX_INSTANCES} instances")));
        }
        let ids: Rc<[usize]> = ids.into();
        self.found.insert(module.path, Some(ids.clone()));
        ids
    }

    fn add_unknown(&self, module: Module<'m>, phrase: &str) -> usize {
        let path = module.snapshot.workspace().vfs().display_path(module.path);
        let cause =
            Cause::from_error(Error::in_file(ErrorKind::IncompleteAnalysis, path, phrase), Availability::Undetermined);
        self.resolver.add_instance(module, Origin::Unknown(Some(cause)))
    }

    fn add_call_instances(&mut self, module: Module<'m>, call: Call<'m>, ids: &mut Vec<usize>) {
        let parents = match call.kind {
            CallKind::Module => self.find_instances(call.caller),
            CallKind::Component => [self.resolver.add_instance(call.caller, Origin::External)].into(),
            CallKind::TerragruntUnit => return,
        };
        let repetition = call.declaration().map_or(Repetition::of(call.node), |declaration| declaration.repetition());
        for &parent in parents.iter() {
            if ids.len() > MAX_INSTANCES {
                return;
            }
            let value =
                repetition.expression().map(|node| self.resolver.resolve(parent, Item::Expression(node)).into_value());
            let value = value.unwrap_or(true.into());
            let keys = match expand_repetition(repetition, &value) {
                Some(keys) if !keys.is_empty() => keys,
                keys => {
                    vec![InstanceKey { is_placeholder: keys.is_some(), ..InstanceKey::unknown(repetition, &value) }]
                }
            };
            ids.extend(
                keys.into_iter()
                    .map(|key| self.resolver.add_instance(module, Origin::Call { parent, call, key: Rc::new(key) })),
            );
        }
    }

    /// Adds the instances in which `module` is the root: for its own variable files, its Terragrunt units and its tests.
    fn add_roots(&self, module: Module<'m>, calls: &[Call<'m>], ids: &mut Vec<usize>) {
        let mut files_by_directory: HashMap<&Path, Vec<VariableFile<'m>>> = HashMap::default();
        for file in module.variable_files() {
            let directory = if file.is_in_working_directory { file.file.id.directory() } else { module.path };
            files_by_directory.entry(directory).or_default().push(file);
        }
        let own_files = files_by_directory.remove(module.path).unwrap_or_default();
        let mut units = calls.iter().filter(|call| call.kind == CallKind::TerragruntUnit).peekable();
        let is_root = !own_files.is_empty() || module.has_root_evidence();
        // A published module is at the top of its repository, and its examples call it.
        let is_called_root = !own_files.is_empty() || module.has_root_settings();
        if units.peek().is_none() && (calls.is_empty() || is_called_root) {
            self.add_root(module, &own_files, || RootInputs { is_assumed: !is_root, ..RootInputs::default() }, ids);
        }
        for &unit in units {
            let files =
                [&own_files[..], files_by_directory.get(unit.caller.path).map_or_default(Vec::as_slice)].concat();
            let external = self.resolver.add_instance(unit.caller, Origin::External);
            self.add_root(module, &files, || RootInputs { unit: Some(unit), external, ..RootInputs::default() }, ids);
        }
        let external = self.resolver.add_instance(module, Origin::External);
        for test in module.find_tests([]) {
            let files = sort_automatic_files(
                module.open(test.working_directory).list_variable_files(test.working_directory, true),
            );
            for run in test.runs {
                let inputs = RootInputs { files: files.clone(), run: Some(run), external, ..RootInputs::default() };
                ids.push(self.resolver.add_instance(module, Origin::Root(Rc::new(inputs))));
            }
        }
    }

    /// Adds an instance for the automatically loaded `files`, and one for each other file that sets a variable.
    fn add_root(
        &self,
        module: Module<'m>,
        files: &[VariableFile<'m>],
        create_inputs: impl Fn() -> RootInputs<'m>,
        ids: &mut Vec<usize>,
    ) {
        let automatic = sort_automatic_files(files.iter().copied());
        let find_declarations = |file: &VariableFile<'m>| {
            let assignments = module.snapshot.parse(file.file).into_iter().flat_map(Node::attributes);
            assignments
                .filter_map(|it| module.declaration(Address::untyped(AddressKind::Variable, it.name())))
                .collect::<Vec<_>>()
        };
        let named_files: Rc<[_]> =
            files.iter().copied().filter(|file| !file.is_automatic() && !find_declarations(file).is_empty()).collect();
        let is_set_automatically = |name: &str| {
            automatic.iter().any(|file| module.snapshot.parse(file.file).is_some_and(|root| root.entry(name).is_some()))
        };
        let needs_named_file = create_inputs().unit.is_none()
            && named_files
                .iter()
                .flat_map(find_declarations)
                .any(|it| it.get("default").is_none() && !is_set_automatically(it.node().label(0)));
        for named in (!needs_named_file).then_some(None).into_iter().chain(named_files.iter().copied().map(Some)) {
            let files = automatic.iter().copied().chain(named).collect();
            let inputs = RootInputs { files, named_files: named_files.clone(), ..create_inputs() };
            ids.push(self.resolver.add_instance(module, Origin::Root(Rc::new(inputs))));
        }
    }
}

/// Returns those of `files` that Terraform loads without a flag, by increasing precedence.
fn sort_automatic_files<'m>(files: impl Iterator<Item = VariableFile<'m>>) -> Vec<VariableFile<'m>> {
    let mut automatic: Vec<_> = files.filter(|file| file.is_automatic()).collect();
    automatic.sort_by_key(|file| (file.file.name().contains(".auto."), file.file.name()));
    automatic
}
