//! What each name of the inlined module becomes in its caller.

use super::conversion::Converter;
use crate::configs::{Address, AddressKind, Declaration, Reference, StaticContext, static_context};
use crate::diagnostics::Error;
use crate::refactor::declared_types::has_flag;
use crate::refactor::names::NameAllocator;
use crate::refactor::relocation::{compute_relative_source, find_module_paths};
use crate::semantic::Module;
use crate::syntax::{Code, File, Kind, Node, quote};
use crate::text::{Span, TextEdit};
use foldhash::HashMap;

pub(super) struct InlinedScope<'m> {
    pub(super) caller: Module<'m>,
    pub(super) call: Node<'m>,
    pub(super) callee: Module<'m>,
    new_names: HashMap<Address<'m>, String>,
    local_names: NameAllocator,
    /// The lines of the `locals` block that holds variables and outputs.
    pub(super) new_locals: Vec<String>,
}

impl<'m> InlinedScope<'m> {
    /// A declaration keeps its name unless the caller uses it; then the call's name is its prefix.
    pub(super) fn new(caller: Module<'m>, call: Node<'m>, callee: Module<'m>) -> Self {
        let mut scope = Self {
            caller,
            call,
            callee,
            new_names: HashMap::default(),
            local_names: NameAllocator::default(),
            new_locals: Vec::new(),
        };
        let mut allocators: HashMap<(AddressKind, &str), NameAllocator> = HashMap::default();
        for (address, _) in callee
            .all_declarations()
            .filter(|(address, _)| !matches!(address.kind, AddressKind::Variable | AddressKind::Output))
        {
            // A `moved` or `removed` block reserves an address, unless it is the move that put this object in the call.
            let is_own_move = |reference: &Reference<'m>| {
                let target = reference
                    .node
                    .top_level()
                    .get("to")
                    .map(|target| target.text().split_whitespace().collect::<String>());
                target.is_some_and(|target| target == format!("module.{}.{address}", call.label(0)))
            };
            let is_used = |name: &str| {
                let (candidate, is_same) = (Address { name, ..address }, name == address.name);
                let references = caller.find_module_references(candidate);
                caller.is_declared(candidate)
                    || (!is_same && callee.is_declared(candidate))
                    || !(references.is_empty() || (is_same && references.iter().any(is_own_move)))
            };
            let allocator = match address.kind {
                AddressKind::Local => &mut scope.local_names,
                kind => allocators.entry((kind, address.type_name)).or_default(),
            };
            let name =
                allocator.allocate(&[address.name.to_owned(), format!("{}_{}", call.label(0), address.name)], is_used);
            scope.new_names.insert(address, name);
        }
        scope
    }

    pub(super) fn get_new_address(&self, old: Address<'m>) -> String {
        Address { name: self.new_names.get(&old).map_or(old.name, String::as_str), ..old }.to_string()
    }

    /// Declares a local for `value`, named after the variable or output `name`, and returns the reference to it.
    pub(super) fn add_local(&mut self, name: &str, value: &Code) -> String {
        let caller = self.caller;
        let candidates = [name.to_owned(), format!("{}_{name}", self.call.label(0))];
        let name = self
            .local_names
            .allocate(&candidates, |name| caller.is_declared(Address::untyped(AddressKind::Local, name)));
        let text = if value.text.starts_with("<<") && value.ends_in_heredoc() {
            value.text.clone()
        } else {
            value.line_value()
        };
        self.new_locals.push(format!("{name} = {text}"));
        format!("local.{name}")
    }

    /// Returns the edits that make the callee's code refer to the same values in the caller.
    pub(super) fn translate_references(&mut self, notes: &mut Vec<String>) -> Result<Vec<TextEdit>, Error> {
        let (callee, mut edits) = (self.callee, Vec::new());
        for (address, node) in callee.all_declarations().filter(|(address, _)| address.kind != AddressKind::Output) {
            let references = callee.find_module_references(address).into_iter();
            let references = Vec::from_iter(
                references.filter(|it| !it.is_state_address() && !it.node.top_level().is_block("variable")),
            );
            if address.kind == AddressKind::Variable {
                edits.extend(self.translate_variable(node, &references, notes)?);
            } else if let Some(name) = self.new_names.get(&address).filter(|name| *name != address.name) {
                let names = references
                    .iter()
                    .map(|reference| reference.name_step)
                    .chain([node.labels().last().unwrap_or(node)]);
                edits.extend(names.map(|old| old.rename(name)));
            }
        }
        let relative_path = compute_relative_source(self.caller.path, callee.path);
        for symbol in callee.parse_files_containing(["path"]).flat_map(find_module_paths) {
            edits.push(self.translate_module_path(symbol.node, relative_path.trim_prefix("./").trim_suffix('/'))?);
        }
        Ok(edits)
    }

    fn translate_variable(
        &mut self,
        block: Node<'m>,
        references: &[Reference<'m>],
        notes: &mut Vec<String>,
    ) -> Result<Vec<TextEdit>, Error> {
        let name = block.label(0);
        let Some(variable) = self.callee.declaration(Address::untyped(AddressKind::Variable, name)) else {
            return Ok(Vec::new());
        };
        if block.blocks("validation").next().is_some() {
            notes.push(format!("the validation of `var.{name}` at {} is not copied", block.location()));
        }
        if references.is_empty() {
            return Ok(Vec::new());
        }
        if let Some(early) = references.iter().find(|it| static_context(it.node) == Some(StaticContext::EarlyEvaluated))
        {
            return Err(early.node.refuse(format!("cannot inline `var.{name}`, which is read during `init`")));
        }
        self.ensure_ephemerality_is_unobserved(&variable)?;
        let argument = self
            .caller
            .declaration(Address::untyped(AddressKind::Module, self.call.label(0)))
            .and_then(|call| call.find_arguments(name).pop());
        let converter = Converter::new(self.caller);
        let mut value = converter.convert_argument(&variable, argument.map(Node::value), notes)?;
        if has_flag(&variable, "sensitive")
            && !argument.is_some_and(|argument| converter.types.is_sensitive(argument.value()))
        {
            value = Code::term(format!("sensitive({})", value.operand(crate::syntax::Precedence::Conditional)));
        }
        self.substitute(name, &value, &Vec::from_iter(references.iter().map(|reference| reference.name_step)))
    }

    /// No function makes a value ephemeral, so inlining drops that flag from a variable or an output.
    pub(super) fn ensure_ephemerality_is_unobserved(&self, declaration: &Declaration<'m>) -> Result<(), Error> {
        const FUNCTION: &str = "ephemeralasnull";
        if !has_flag(declaration, "ephemeral") {
            return Ok(());
        }
        for module in [self.callee, self.caller] {
            let mut calls = module.parse_files_containing([FUNCTION]).flat_map(|root| root.all(Kind::Call));
            if let Some(call) = calls.find(|call| call.is_call(FUNCTION)) {
                return Err(call.refuse(format!(
                    "the result of {FUNCTION}() may change, because inlining drops `ephemeral = true` at {}",
                    declaration.node().location()
                )));
            }
        }
        Ok(())
    }

    /// Replaces each traversal prefix that ends at one of `last_steps` with `value`, or with a new local for it.
    pub(super) fn substitute(
        &mut self,
        name: &str,
        value: &Code,
        last_steps: &[Node<'m>],
    ) -> Result<Vec<TextEdit>, Error> {
        let parsed = File::expression("", &value.line_value());
        let parsed = parsed.root().map_err(Error::clone)?.value();
        let reference = Reference::of(parsed).filter(|it| it.steps().all(|step| step.first_child().is_none()));
        let is_alias = reference.is_some_and(|it| {
            matches!(it.address.kind, AddressKind::Variable | AddressKind::Local) && it.steps().next().is_none()
        });
        let is_literal =
            matches!(parsed.kind(), Kind::Keyword | Kind::Number) || (parsed.is(Kind::String) && last_steps.len() == 1);
        let root_name = parsed.first_child().map_or_default(Node::text);
        let fits = |step: &Node<'m>| {
            let is_whole_value = step.next_sibling().is_none() && static_context(*step).is_none();
            // Steps after a resource's attribute would become static, and an error in a guarded read must stay one.
            let is_plain = || {
                reference.is_some()
                    && step
                        .parent()
                        .is_some_and(|read| !read.ancestors().any(|it| it.is_call("try") || it.is_call("can")))
            };
            !step.rebinds(root_name)
                && (is_alias
                    || (is_whole_value
                        && (is_plain()
                            || (is_literal
                                && !step.ancestors().any(|it| {
                                    matches!(it.kind(), Kind::Interpolation | Kind::Index)
                                        || it.is_call("templatestring")
                                })))))
        };
        let replacement =
            if last_steps.iter().all(fits) { value.clone() } else { Code::term(self.add_local(name, value)) };
        let edits = last_steps.iter().filter_map(|step| Some((step, step.parent()?))).map(|(step, read)| {
            match step.next_sibling() {
                _ if replacement.text.starts_with("local.") && step.rebinds("local") => {
                    Err(read.refuse("a loop variable named `local` hides the new reference; rename it first"))
                }
                None => Ok(read.replace(&replacement)),
                Some(_) => Ok(read.file.edit(Span::new(read.start(), step.end()), &replacement.text)),
            }
        });
        edits.collect()
    }

    /// In a child of the root module, `path.module` has no leading `./`, and Terraform resolves its `..` segments.
    fn translate_module_path(&self, symbol: Node<'m>, relative_path: &str) -> Result<TextEdit, Error> {
        let literal = quote(relative_path);
        let joined = format!("${{path.module}}/{}", &literal[1..literal.len() - 1]);
        let template = symbol
            .parent()
            .filter(|it| it.is(Kind::Interpolation) && it.text() == "${path.module}")
            .and_then(Node::parent)
            .filter(|it| it.is(Kind::Template));
        let operand = template.unwrap_or(symbol);
        let is_only_opened = operand.parent().is_some_and(|call| {
            call.child(1) == Some(operand)
                && call.is(Kind::Call)
                && (call.name().starts_with("file") || matches!(call.name(), "templatefile" | "abspath"))
        });
        match template.and(symbol.parent()) {
            Some(interpolation) if is_only_opened => Ok(interpolation.replace_text(&joined)),
            _ if is_only_opened => Ok(symbol.replace(&Code::term(format!("\"{joined}\"")))),
            _ if relative_path.starts_with("..") && self.caller.is_called() => {
                let level_count = relative_path.split('/').take_while(|segment| *segment == "..").count();
                // dirname() resolves `..` only if the caller's own `path.module` ends with that many names.
                let is_deep_enough = |root: &&std::path::Path| {
                    compute_relative_source(root, self.caller.path)
                        .split('/')
                        .filter(|it| !matches!(*it, "" | "." | ".."))
                        .count()
                        >= level_count
                };
                if self.caller.has_root_settings() || !self.caller.working_directories().iter().all(is_deep_enough) {
                    return Err(symbol.refuse(
                        "the value of `path.module` would change, because the inlined module is not below its caller",
                    ));
                }
                let ancestor = format!("{}path.module{}", "dirname(".repeat(level_count), ")".repeat(level_count));
                let rest = literal[1..literal.len() - 1].split('/').skip(level_count).map(|name| format!("/{name}"));
                Ok(symbol.replace(&Code::term(format!(
                    "trimprefix(\"${{{ancestor}}}{}\", \"./\")",
                    String::from_iter(rest)
                ))))
            }
            _ => Ok(symbol.replace(&Code::term(format!("trimprefix(\"{joined}\", \"./\")")))),
        }
    }

    /// Returns the edits that depend on the type of the top-level `block`.
    pub(super) fn translate_block(&self, block: Node<'m>) -> Vec<TextEdit> {
        let call_name = self.call.label(0);
        match block.name() {
            // The module's history still applies to a state that has not seen it.
            "moved" | "removed" => {
                let addresses = ["from", "to"].into_iter().filter_map(|name| block.get(name));
                addresses
                    .map(|address| block.file.edit(Span::at(address.start()), format!("module.{call_name}.")))
                    .collect()
            }
            "check" if self.caller.blocks("check").any(|other| other.label(0) == block.label(0)) => {
                block.labels().map(|label| label.rename(&format!("{call_name}_{}", label.name()))).collect()
            }
            "resource" | "data" | "ephemeral" | "module" => {
                let entries = self.call.get("depends_on").into_iter().flat_map(Node::children).map(Node::detached);
                match (Vec::from_iter(entries).join(", "), block.get("depends_on")) {
                    (entries, _) if entries.is_empty() => Vec::new(),
                    (entries, Some(list)) => list.add_element(&entries),
                    (entries, None) => super::add_argument(block, &format!("depends_on = [{entries}]")),
                }
            }
            _ => Vec::new(),
        }
    }
}
