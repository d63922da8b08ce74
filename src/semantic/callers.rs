//! What calls a module: `module` blocks, Stacks components and Terragrunt units.

use super::call_table::CallOrigin;
use super::{Module, terragrunt};
use crate::configs::{Address, AddressKind, Declaration, RESERVED_VARIABLE_NAMES};
use crate::diagnostics::ErrorKind;
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::{Kind, Node};
use foldhash::HashSet;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CallKind {
    Module,
    Component,
    TerragruntUnit,
}

#[derive(Clone, Copy)]
pub(crate) struct Call<'m> {
    pub(crate) kind: CallKind,
    /// The directory that has the call.
    pub(crate) caller: Module<'m>,
    /// The `module` or `component` block, or the root of `terragrunt.hcl`.
    pub(crate) node: Node<'m>,
}

impl<'m> Call<'m> {
    fn new(caller: Module<'m>, node: Node<'m>) -> Self {
        let kind = match node.name() {
            "module" => CallKind::Module,
            "component" => CallKind::Component,
            _ => CallKind::TerragruntUnit,
        };
        Self { kind, caller, node }
    }

    /// Returns the `module` block with its overrides; `None` for another kind of call.
    pub(crate) fn declaration(&self) -> Option<Declaration<'m>> {
        self.caller.declaration(Address::of(self.node)?)
    }

    /// Returns the attributes or object items that set the variable `name`, the one in effect last.
    /// Fails with an expression that may set it and is not an object literal.
    pub(crate) fn find_arguments(&self, name: &str) -> Result<Vec<Node<'m>>, Node<'m>> {
        let mut bodies = match self.kind {
            CallKind::Module => return Ok(self.declaration().map_or_default(|call| call.find_arguments(name))),
            CallKind::Component => vec![self.node],
            CallKind::TerragruntUnit => terragrunt::Unit::load(self.caller).map_or_default(|unit| unit.files),
        };
        bodies.retain(|body| body.get("inputs").is_some());
        let mut pending: Vec<Node<'m>> = bodies.iter().filter_map(|body| body.get("inputs")).collect();
        while let Some(inputs) = pending.pop().map(Node::unwrapped) {
            if inputs.is_call("merge") {
                pending.extend(inputs.operands());
            } else if !inputs.is(Kind::Object) || inputs.children().any(|item| item.key().is_none()) {
                return Err(inputs);
            } else if let Some(item) = inputs.entry(name) {
                return Ok(vec![item]);
            }
        }
        Ok(Vec::new())
    }

    /// Whether the arguments of this call, whose source is unknown, fit the variables of `callee`.
    fn fits(&self, callee: &Module<'m>) -> bool {
        let is_variable = |name: &str| callee.is_declared(Address::untyped(AddressKind::Variable, name));
        let inputs =
            self.node.get("inputs").into_iter().flat_map(|inputs| inputs.all(Kind::Item)).filter_map(Node::key);
        match self.kind {
            CallKind::Module => self
                .node
                .attributes()
                .map(Node::name)
                .all(|name| RESERVED_VARIABLE_NAMES.contains(&name) || is_variable(name)),
            _ => { inputs }.any(|name| is_variable(&name)),
        }
    }
}

impl<'m> Module<'m> {
    /// Returns the `module` blocks in the repository that call this module directly.
    pub(crate) fn module_calls(&self) -> Vec<Call<'m>> {
        self.find_calls(CallOrigin::ModuleFiles)
    }

    /// Returns every direct call of this module: [`Self::module_calls`], Stacks components and Terragrunt units.
    pub(crate) fn callers(&self) -> Vec<Call<'m>> {
        [CallOrigin::ModuleFiles, CallOrigin::ExternalFiles]
            .into_iter()
            .flat_map(|origin| self.find_calls(origin))
            .collect()
    }

    fn find_calls(&self, origin: CallOrigin) -> Vec<Call<'m>> {
        let mut calls = Vec::new();
        for path in self.snapshot.find_caller_candidates(self.path, origin) {
            if origin == CallOrigin::ModuleFiles && path == self.path {
                continue;
            }
            let caller = self.open(path);
            let table = caller.call_table(origin);
            let create_call = |pointer| Call::new(caller, caller.directory.resolve_pointer(pointer));
            let resolved = table.by_callee.get(self.path).map_or_default(Vec::as_slice);
            // An override block may repeat the source.
            let mut names = HashSet::default();
            calls.extend(resolved.iter().copied().map(create_call).filter(|call| names.insert(call.node.label(0))));
            table.errors.get(self.path).into_iter().for_each(|error| self.snapshot.record_gap(|| error.clone()));
            let unresolved =
                table.unresolved.iter().filter(|call| call.may_call(self.path) && !resolved.contains(&call.node));
            if let Some(call) = unresolved.map(|call| create_call(call.node)).find(|call| call.fits(self)) {
                let message = "cannot evaluate the `source` of this call, which may be the changed module";
                self.snapshot.record_gap(|| {
                    call.node.get("source").unwrap_or(call.node).error(ErrorKind::IncompleteAnalysis, message)
                });
            }
        }
        calls
    }

    /// Returns every `module` block that leads to this module, directly or through other modules.
    pub(crate) fn transitive_calls(&self) -> Vec<Call<'m>> {
        let (mut calls, mut visited) = (self.module_calls(), HashSet::from_iter([self.path]));
        let mut next_index = 0;
        while let Some(caller) = calls.get(next_index).map(|call| call.caller) {
            if visited.insert(caller.path) {
                calls.extend(caller.module_calls());
            }
            next_index += 1;
        }
        calls
    }

    pub(crate) fn is_called(&self) -> bool {
        !self.module_calls().is_empty()
    }

    /// Whether this module has what only a root module needs: a provider configuration, a backend or a lock file.
    pub(crate) fn has_root_settings(&self) -> bool {
        let has_block = |name: &str, top_level_name: &str| {
            let opens_block =
                |suffix: &str| suffix.starts_with(|next: char| next == '"' || next == '{' || next.is_alphabetic());
            let files = self.files().filter(|file| find_word_suffixes(file.text(), name).any(opens_block));
            let mut blocks = files.filter_map(|file| file.root().ok()).flat_map(|root| root.blocks(top_level_name));
            blocks.any(|block| name == top_level_name || block.blocks(name).next().is_some())
        };
        *self.directory.index(self.dialect).has_root_settings.get_or_init(|| {
            self.directory.file(".terraform.lock.hcl").is_some()
                || has_block("provider", "provider")
                || has_block("backend", "terraform")
                || has_block("cloud", "terraform")
        })
    }

    /// Returns the directories in which Terraform may be run to reach this module.
    pub(crate) fn working_directories(&self) -> Vec<&'m Path> {
        let mut callers: Vec<Self> = self.transitive_calls().into_iter().map(|call| call.caller).collect();
        callers.sort_by_key(|caller| caller.path);
        callers.dedup_by_key(|caller| caller.path);
        let roots: Vec<&Path> = callers.iter().filter(|caller| !caller.is_called()).map(|caller| caller.path).collect();
        if roots.is_empty() { vec![self.path] } else { roots }
    }
}
