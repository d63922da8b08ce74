//! Follows an object through expressions, locals and outputs to the reads of one of its attributes.

use super::{CallKind, Module};
use crate::configs::{Address, AddressKind, FileKind, Reference, StaticContext, static_context};
use crate::syntax::{Kind, Node};
use foldhash::HashSet;

/// One step from a value to the attribute of interest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PathStep<'p> {
    Attribute(&'p str),
    /// Any element of a list, a set or a map.
    Element,
    /// A nested block is a list or a single object, depending on the provider's schema.
    OptionalElement,
}

#[derive(Default)]
pub(crate) struct AttributeReads<'m> {
    /// Each is the step `.name`, or the string or the bare key that holds the name.
    pub(crate) reads: Vec<Node<'m>>,
    /// Expressions from which the attribute may be read in a way that cannot be followed or safely rewritten.
    pub(crate) escapes: Vec<Node<'m>>,
}

impl AttributeReads<'_> {
    pub(super) fn merge(&mut self, other: Self) {
        self.reads.extend(other.reads);
        self.escapes.extend(other.escapes);
    }
}

impl<'m> Module<'m> {
    /// Returns the reads of the attribute at `path` of the resource, data source or module call `address`.
    /// `path` has the names of any nested blocks first.
    pub(crate) fn find_attribute_reads<'p>(&self, address: Address<'_>, path: &[&'p str]) -> AttributeReads<'m>
    where
        'm: 'p,
    {
        let mut steps: Vec<_> =
            path.iter().rev().flat_map(|name| [PathStep::Attribute(name), PathStep::OptionalElement]).collect();
        steps.pop();
        let mut tracer = Tracer::default();
        tracer.add_instances(*self, address, &Value { path: steps, is_mixed: false });
        tracer.run()
    }

    /// Returns the reads of this module's output `name` in its callers, its tests and Terragrunt dependencies.
    pub(crate) fn find_output_reads(&self, name: &'m str) -> AttributeReads<'m> {
        let mut tracer = Tracer::default();
        tracer.add_output(*self, &Value { path: vec![PathStep::Attribute(name)], is_mixed: false });
        let mut reads = tracer.run();
        self.collect_dependency_reads(name, &mut reads);
        reads
    }

    /// Returns the reads of `path` from the values that end at `starts`, each a step or an expression.
    pub(crate) fn trace_reads<'p>(
        &self,
        starts: impl Iterator<Item = Node<'m>>,
        path: &[PathStep<'p>],
    ) -> AttributeReads<'m>
    where
        'm: 'p,
    {
        let mut tracer = Tracer::default();
        let value = Value { path: path.iter().copied().rev().collect(), is_mixed: false };
        starts.for_each(|start| tracer.add(*self, start, value.clone()));
        tracer.run()
    }
}

/// What is known of a value that contains the attribute.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Value<'p> {
    /// The steps to the attribute, the next one last.
    path: Vec<PathStep<'p>>,
    /// Whether the value may also come from another object, whose attribute of that name must stay as it is.
    is_mixed: bool,
}

impl<'p> Value<'p> {
    fn wrap(&self, step: PathStep<'p>) -> Self {
        Self { path: [&self.path[..], &[step]].concat(), ..*self }
    }

    fn is_collection(&self) -> bool {
        matches!(self.path.last(), Some(PathStep::Element | PathStep::OptionalElement))
    }

    fn to_element(&self) -> Self {
        Self { path: self.path[..self.path.len() - usize::from(self.is_collection())].to_vec(), ..*self }
    }

    /// Returns this value once it is combined with each of `others`.
    fn mix<'m>(&self, mut others: impl Iterator<Item = Node<'m>>) -> Self {
        let is_empty =
            |node: Node<'_>| node.is_empty_collection() || matches!(node.kind(), Kind::Keyword | Kind::String);
        Self { is_mixed: self.is_mixed || !others.all(is_empty), ..self.clone() }
    }
}

#[derive(Default)]
struct Tracer<'m, 'p> {
    pending: Vec<(Module<'m>, Node<'m>, Value<'p>)>,
    visited: HashSet<(Node<'m>, Value<'p>)>,
    result: AttributeReads<'m>,
}

impl<'m: 'p, 'p> Tracer<'m, 'p> {
    fn run(mut self) -> AttributeReads<'m> {
        while let Some((module, end, value)) = self.pending.pop() {
            self.follow_steps(module, end, value);
        }
        for nodes in [&mut self.result.reads, &mut self.result.escapes] {
            nodes.sort_by_key(|node| (&node.file.id, node.start()));
            nodes.dedup();
        }
        self.result
    }

    /// `end` is an expression that has `value`, or the last step of the traversal prefix that has it.
    fn add(&mut self, module: Module<'m>, end: Node<'m>, value: Value<'p>) {
        /// Locals that form a cycle could wrap the value without end.
        const MAX_DEPTH: usize = 24;
        if value.path.len() > MAX_DEPTH {
            self.result.escapes.push(end);
        } else if self.visited.insert((end, value.clone())) {
            self.pending.push((module, end, value));
        }
    }

    /// Each instance of `address` has `instance` as its value.
    fn add_instances(&mut self, module: Module<'m>, address: Address<'_>, instance: &Value<'p>) {
        let declaration = module.declaration(address);
        let is_repeated =
            declaration.as_ref().is_some_and(|declaration| declaration.repetition().expression().is_some());
        let value = if is_repeated { instance.wrap(PathStep::Element) } else { instance.clone() };
        for reference in module.find_references(address) {
            let reads_value = match reference.address_context() {
                Some(StaticContext::DependsOn | StaticContext::ReplaceTriggeredBy) => reference.attribute().is_some(),
                context => context.is_none(),
            };
            if reads_value {
                self.add(module, reference.name_step, value.clone());
            }
        }
        let blocks = declaration.iter().flat_map(|declaration| declaration.nodes()).filter(|_| address.kind.has_type());
        for block in blocks {
            block.free_uses("self").for_each(|variable| self.add(module, variable, instance.clone()));
            // An action refers to the resource that triggers it as `caller`, and may have other callers.
            for action in Reference::within(*block)
                .filter(|reference| reference.address_context() == Some(StaticContext::Actions))
            {
                let triggers = module.find_module_references(action.address);
                let value = Value {
                    is_mixed: instance.is_mixed || triggers.iter().any(|it| !block.contains(it.node)),
                    ..instance.clone()
                };
                for variable in
                    module.declaration_nodes(action.address).into_iter().flat_map(|action| action.free_uses("caller"))
                {
                    self.add(module, variable, value.clone());
                }
            }
        }
    }

    /// The object of `module`'s outputs is `outputs`. Returns whether the module has a caller.
    fn add_output(&mut self, module: Module<'m>, outputs: &Value<'p>) -> bool {
        let calls = module.callers();
        for call in &calls {
            match (call.kind, Address::of(call.node)) {
                (CallKind::Module, Some(address)) => self.add_instances(call.caller, address, outputs),
                (CallKind::Component, _) => {
                    let value = if call.node.get("for_each").is_some() {
                        outputs.wrap(PathStep::Element)
                    } else {
                        outputs.clone()
                    };
                    let files = call.caller.directory.files_of_kind(|kind| kind == FileKind::Stack);
                    let roots = files.filter_map(|file| module.snapshot.parse(file));
                    self.add_block_reads(call.caller, roots, call.node, &value);
                }
                _ => {}
            }
        }
        for test in module.find_tests(["run"]) {
            test.runs.iter().for_each(|run| self.add_block_reads(module, std::iter::once(test.root), *run, outputs));
        }
        calls.iter().any(|call| call.kind == CallKind::Module)
    }

    /// Adds each `component.NAME` or `run.NAME` in `roots` that refers to `block`.
    fn add_block_reads(
        &mut self,
        module: Module<'m>,
        roots: impl Iterator<Item = Node<'m>>,
        block: Node<'m>,
        value: &Value<'p>,
    ) {
        for reference in roots.flat_map(Reference::within) {
            let is_address = ["depends_on", "from"]
                .iter()
                .any(|name| reference.attribute_node().is_some_and(|it| it.name() == *name));
            if (reference.address.type_name, reference.address.name) == (block.name(), block.label(0)) && !is_address {
                self.add(module, reference.name_step, value.clone());
            }
        }
    }

    fn follow_steps(&mut self, module: Module<'m>, end: Node<'m>, mut value: Value<'p>) {
        let end = if end.kind().is_expression() { end.wrapper() } else { end };
        let Some(traversal) = end.parent().and_then(|parent| parent.only(Kind::Traversal)) else {
            return self.follow_use(module, end, &value);
        };
        let (mut splat_count, mut is_in_legacy_splat) = (0, false);
        for step in std::iter::successors(end.next_sibling(), |step| step.next_sibling()) {
            if is_in_legacy_splat && matches!(step.kind(), Kind::Index | Kind::Splat) {
                (value, is_in_legacy_splat) = (value.wrap(PathStep::Element), false);
            }
            if step.kind().is_splat() {
                splat_count += usize::from(step.is(Kind::Splat));
                is_in_legacy_splat = step.is(Kind::LegacySplat);
                value = value.to_element();
                continue;
            }
            let key = if step.is(Kind::Index) { step.value().unwrapped() } else { step };
            let Some(selected) = self.select(value, key) else { return };
            value = selected;
        }
        let value =
            (0..splat_count + usize::from(is_in_legacy_splat)).fold(value, |value, _| value.wrap(PathStep::Element));
        self.add(module, traversal, value);
    }

    /// Returns the part of `value` that `key` selects, if the attribute is still below it.
    fn select(&mut self, mut value: Value<'p>, key: Node<'m>) -> Option<Value<'p>> {
        let name = if key.is(Kind::GetAttr) {
            Some(key.name().into())
        } else {
            key.string().filter(|_| key.number().is_none())
        };
        match (value.path.pop()?, name) {
            (PathStep::Element, _) | (PathStep::OptionalElement, None) => Some(value),
            (PathStep::OptionalElement, Some(_)) => self.select(value, key),
            (PathStep::Attribute(expected), Some(name)) if name != expected => None,
            (PathStep::Attribute(_), Some(_)) if !value.path.is_empty() => Some(value),
            (PathStep::Attribute(_), Some(_)) if !value.is_mixed => {
                self.result.reads.push(key);
                None
            }
            (PathStep::Attribute(_), None) if !value.path.is_empty() => Some(Value { is_mixed: true, ..value }),
            _ => {
                self.result.escapes.push(key);
                None
            }
        }
    }

    /// `operand` is a whole operand of its parent, and has `value`.
    fn follow_use(&mut self, module: Module<'m>, operand: Node<'m>, value: &Value<'p>) {
        let Some(user) = operand.parent() else { return };
        let others = || user.operands().filter(|other| *other != operand);
        let is_first = user.operands().next() == Some(operand);
        match user.kind() {
            Kind::Binary => {}
            Kind::Conditional if is_first => {}
            Kind::Conditional => self.add(module, user, value.mix(others().skip(1))),
            Kind::Tuple if static_context(user).is_some() => {}
            Kind::Tuple => self.add(module, user, value.mix(others()).wrap(PathStep::Element)),
            Kind::Item
                if let Some(object) = user.parent()
                    && operand == user.value() =>
            {
                match user.first_child().and_then(|key| key.only(Kind::Name)) {
                    Some(key) => self.add(module, object, value.wrap(PathStep::Attribute(key.text()))),
                    None => self.add(
                        module,
                        object,
                        value.mix(object.children().filter(|item| *item != user)).wrap(PathStep::Element),
                    ),
                }
            }
            Kind::For | Kind::ForDirective if is_first && value.is_collection() => {
                let name = user.children().filter(|child| child.is(Kind::Binding)).last().map_or_default(Node::text);
                let uses = user
                    .all(Kind::Variable)
                    .filter(|variable| variable.text() == name && variable.binder_of(name) == Some(user));
                uses.for_each(|variable| self.add(module, variable, value.to_element()));
            }
            Kind::For if !is_first && user.operands().last() == Some(operand) => {
                let group = if user.has_ellipsis() { value.wrap(PathStep::Element) } else { value.clone() };
                self.add(module, user, group.wrap(PathStep::Element));
            }
            Kind::Call => self.follow_call(module, user, operand, value),
            Kind::Attribute => self.follow_argument(module, user, value),
            _ => self.result.escapes.push(operand),
        }
    }

    fn follow_call(&mut self, module: Module<'m>, call: Node<'m>, operand: Node<'m>, value: &Value<'p>) {
        let others = || call.operands().filter(|other| *other != operand);
        let is_first = call.operands().next() == Some(operand);
        match (call.name(), value.is_collection()) {
            _ if call.has_ellipsis() => self.result.escapes.push(operand),
            ("length" | "can", _) | ("keys", true) => {}
            ("try" | "coalesce" | "sensitive" | "nonsensitive" | "merge", _)
            | ("concat" | "coalescelist" | "values" | "tolist" | "toset" | "tomap" | "distinct" | "reverse", true) => {
                self.add(module, call, value.mix(others()));
            }
            ("slice", true) => self.add(module, call, value.clone()),
            ("one" | "element", true) => self.add(module, call, value.to_element()),
            // flatten() leaves a map as it is, and this model does not tell maps from lists.
            ("flatten", true) if !value.to_element().is_collection() => self.add(module, call, value.clone()),
            ("lookup", _) if is_first && let Some(key) = call.child(2) => {
                if let Some(selected) = self.select(value.clone(), key.unwrapped()) {
                    self.add(module, call, selected.mix(others().skip(1)));
                }
            }
            _ => self.result.escapes.push(operand),
        }
    }

    fn follow_argument(&mut self, module: Module<'m>, argument: Node<'m>, value: &Value<'p>) {
        let Some(block) = argument.parent().filter(|_| FileKind::of(argument.file.name()).is_module_file()) else {
            return self.result.escapes.push(argument.value());
        };
        match (Address::of(argument), block.name(), argument.name()) {
            (Some(local), ..) => {
                let value = Value {
                    is_mixed: value.is_mixed || module.ensure_not_overridden(local, &[]).is_err(),
                    ..value.clone()
                };
                module
                    .find_references(local)
                    .into_iter()
                    .for_each(|read| self.add(module, read.name_step, value.clone()));
            }
            (_, _, "for_each") if value.is_collection() => {
                let iterator = block.get("iterator").map_or(block.label(0), Node::text);
                let (name, binder) = if block.name() == "dynamic" { (iterator, Some(block)) } else { ("each", None) };
                let uses = block
                    .all(Kind::Variable)
                    .filter(|variable| variable.text() == name && variable.binder_of(name) == binder);
                uses.for_each(|variable| {
                    self.add(module, variable, value.to_element().wrap(PathStep::Attribute("value")))
                });
            }
            (_, "output", "value") => {
                let output = Address::untyped(AddressKind::Output, block.label(0));
                module
                    .find_references(output)
                    .into_iter()
                    .for_each(|read| self.add(module, read.name_step, value.clone()));
                // A root module's output is stored in the state with all of its attributes.
                if !self.add_output(module, &value.wrap(PathStep::Attribute(output.name))) {
                    self.result.escapes.push(argument.value());
                }
            }
            _ => self.result.escapes.push(argument.value()),
        }
    }
}
