//! Evaluates the paths that the module graph is built from: module sources, and Terragrunt's.
//!
//! Module instances depend on that graph, so this scope sees only one directory's locals and variable values.

use super::Module;
use crate::configs::{AddressKind, FileKind, Reference};
use crate::eval::{Scope, Symbol, Value, evaluate, evaluate_constant};
use crate::syntax::Node;
use crate::vfs::repository_root;
use foldhash::HashMap;
use std::cell::{Cell, RefCell};
use std::path::Path;

pub(super) struct SourceValue {
    /// The value when every variable has its default, or its value from an automatically loaded file.
    pub(super) value: Option<String>,
    /// The known prefix and suffix, if the value is unknown or depends on a variable. A source with a query
    /// string is remote, and has none.
    pub(super) known_parts: Option<(String, String)>,
}

/// Evaluates `source`, which is in a file of `module`, or in a file that its Terragrunt unit includes.
pub(super) fn evaluate_path<'m>(module: Module<'m>, source: Node<'m>) -> SourceValue {
    if let Some(literal) = source.string() {
        return SourceValue { value: Some(literal.into()), known_parts: None };
    }
    let evaluate_with = |reads_variables| evaluate(source, &SourceScope::new(module, reads_variables)).ok();
    let general = evaluate_with(false);
    if let Some(value) = general.as_ref().and_then(Value::as_str) {
        return SourceValue { value: Some(value.into()), known_parts: None };
    }
    let get_parts = |value: &Value| {
        let suffix = value.string_parts().last().and_then(Value::as_str).unwrap_or_default();
        (value.known_prefix().to_owned(), suffix.to_owned())
    };
    let has_query =
        |value: &Value| value.string_parts().iter().filter_map(Value::as_str).any(|part| part.contains('?'));
    SourceValue {
        value: evaluate_with(true).as_ref().and_then(Value::as_str).map(String::from),
        known_parts: (!general.as_ref().is_some_and(has_query)).then(|| general.as_ref().map_or_default(get_parts)),
    }
}

struct SourceScope<'m> {
    module: Module<'m>,
    reads_variables: bool,
    /// By definition. An entry is unknown while it is being evaluated, which ends a cycle.
    locals: RefCell<HashMap<Node<'m>, Value>>,
    depth: Cell<usize>,
}

impl<'m> SourceScope<'m> {
    fn new(module: Module<'m>, reads_variables: bool) -> Self {
        Self { module, reads_variables, locals: RefCell::default(), depth: Cell::new(0) }
    }

    fn evaluate_local(&self, reference: Reference<'m>) -> Option<Value> {
        const MAX_DEPTH: usize = 16;
        let (file, name) = (reference.node.file, reference.address.name);
        let definition = match FileKind::of(file.name()).is_module_file() {
            true => self.module.declaration(reference.address)?.value()?,
            false => file.root().ok()?.blocks("locals").find_map(|locals| locals.get(name))?,
        };
        if let Some(value) = self.locals.borrow().get(&definition) {
            return Some(value.clone());
        }
        if self.depth.get() == MAX_DEPTH {
            return None;
        }
        self.locals.borrow_mut().insert(definition, Value::unknown_reference(reference));
        self.depth.update(|depth| depth + 1);
        let value = evaluate(definition, self).ok();
        self.depth.update(|depth| depth - 1);
        self.locals.borrow_mut().extend(value.clone().map(|value| (definition, value)));
        value
    }

    fn evaluate_variable(&self, reference: Reference<'m>) -> Option<Value> {
        let files = self.module.list_variable_files(self.module.path, true).filter(|file| file.is_automatic());
        let assignments = files.filter_map(|variables| variables.file.root().ok()?.get(reference.address.name));
        let assigned = assignments.max_by_key(|value| (value.file.name().contains(".auto."), value.file.name()));
        evaluate_constant(assigned.or_else(|| self.module.declaration(reference.address)?.get("default"))?).ok()
    }

    /// Returns the directory of the included file that `call` is in, or else of the one that its file includes.
    fn find_include_directory(&self, call: Node<'m>) -> Option<std::path::PathBuf> {
        if call.file.id.directory() != self.module.path {
            return Some(call.file.id.directory().to_owned());
        }
        let path = call.file.root().ok()?.blocks("include").next()?.get("path").filter(|path| !path.contains(call))?;
        let path = crate::vfs::normalize(&self.module.path.join(evaluate(path, &EmptyLocals(self)).ok()?.as_str()?));
        Some(path.parent()?.to_owned())
    }
}

/// Has Terragrunt's functions and no locals, so that an include's path cannot depend on itself.
struct EmptyLocals<'s, 'm>(&'s SourceScope<'m>);

impl<'m> Scope<'m> for EmptyLocals<'_, 'm> {
    fn call_function(&self, call: Node<'m>, arguments: &[Value]) -> Option<Value> {
        self.0.call_function(call, arguments)
    }
}

impl<'m> Scope<'m> for SourceScope<'m> {
    fn resolve_reference(&self, reference: Reference<'m>) -> Value {
        let value = match reference.address.kind {
            AddressKind::Local => self.evaluate_local(reference),
            AddressKind::Variable if self.reads_variables => self.evaluate_variable(reference),
            _ => None,
        };
        value.unwrap_or_else(|| Value::unknown_reference(reference))
    }

    fn resolve_symbol(&self, symbol: Symbol, node: Node<'m>) -> Value {
        if symbol == Symbol::PathModule { Value::from(".") } else { symbol.to_unknown(node) }
    }

    fn call_function(&self, call: Node<'m>, arguments: &[Value]) -> Option<Value> {
        let unit = self.module.path;
        let to_parent =
            |ancestor: &Path| Some(vec![".."; unit.strip_prefix(ancestor).ok()?.components().count()].join("/"));
        let path = match call.name() {
            "get_terragrunt_dir" | "get_original_terragrunt_dir" => unit.to_owned(),
            "get_repo_root" => repository_root(unit)?.to_owned(),
            "get_path_from_repo_root" => unit.strip_prefix(repository_root(unit)?).ok()?.to_owned(),
            "get_path_to_repo_root" => to_parent(repository_root(unit)?)?.into(),
            "get_parent_terragrunt_dir" => self.find_include_directory(call)?,
            "path_relative_to_include" => unit.strip_prefix(self.find_include_directory(call)?).ok()?.to_owned(),
            "path_relative_from_include" => to_parent(&self.find_include_directory(call)?)?.into(),
            "find_in_parent_folders" => {
                let name = arguments.first().map_or(Some("terragrunt.hcl"), Value::as_str)?;
                unit.ancestors().skip(1).map(|directory| directory.join(name)).find(|path| path.exists())?
            }
            _ => return None,
        };
        Some(Value::from(if path.is_empty() { "." } else { path.to_str()? }))
    }
}
