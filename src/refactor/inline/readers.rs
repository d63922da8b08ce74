//! The caller's references to an inlined module: reads of its outputs, dependencies on it, and addresses inside it.

use super::conversion::Converter;
use super::scope::InlinedScope;
use crate::configs::{Address, AddressKind, StaticContext};
use crate::diagnostics::Error;
use crate::refactor::Refactoring;
use crate::refactor::blocks::Renderer;
use crate::refactor::declared_types::has_flag;
use crate::syntax::{Code, Kind, Node, Precedence, nested};
use crate::text::{Span, TextEdit};
use std::collections::BTreeMap;

pub(super) fn update_readers<'m>(
    scope: &mut InlinedScope<'m>,
    renderer: &Renderer,
    blocks: &[Node<'m>],
    refactoring: &mut Refactoring,
) -> Result<(), Error> {
    let (caller, address) = (scope.caller, Address::untyped(AddressKind::Module, scope.call.label(0)));
    let (mut output_reads, mut whole_reads) = (BTreeMap::<&str, Vec<Node<'m>>>::new(), Vec::new());
    for reference in caller.find_references(address).into_iter().filter(|reference| !reference.is_state_address()) {
        if scope.call.contains(reference.node) {
            return Err(reference.node.refuse(format!("cannot inline `{address}`, which reads its own output")));
        }
        match (reference.address_context(), reference.steps().next().filter(|step| step.is(Kind::GetAttr))) {
            (None | Some(StaticContext::DependsOn), Some(step))
                if scope.callee.is_declared(Address::untyped(AddressKind::Output, step.name())) =>
            {
                output_reads.entry(step.name()).or_default().push(step);
            }
            (None, _) => whole_reads.push(reference.name_step),
            (Some(StaticContext::DependsOn), _) => {
                refactoring.change.extend(expand_dependency(scope, reference.node, blocks))
            }
            (Some(_), _) => refactoring.add_edit(remove_call_prefix(scope, reference.name_step)?),
        }
    }
    for outer in caller.find_outer_references(address).into_iter().filter(|outer| !outer.context.is_state_address()) {
        refactoring.add_edit(remove_call_prefix(scope, outer.name_step)?);
    }
    if !whole_reads.is_empty() {
        let names = scope.callee.blocks("output").map(|output| output.label(0));
        let items = names.map(|name| {
            Ok(format!(
                "\n{} = {}",
                crate::syntax::quote(name),
                render_output(scope, renderer, name, &mut refactoring.notes)?.line_value()
            ))
        });
        let object = Code::term(format!("{{{}\n}}", nested(&items.collect::<Result<String, Error>>()?)));
        refactoring.change.extend(scope.substitute(address.name, &object, &whole_reads)?);
    }
    for (name, steps) in output_reads {
        let value = render_output(scope, renderer, name, &mut refactoring.notes)?;
        refactoring.change.extend(scope.substitute(name, &value, &steps)?);
    }
    Ok(())
}

/// Returns the code for the value of the output `name`, in the caller.
fn render_output<'m>(
    scope: &InlinedScope<'m>,
    renderer: &Renderer,
    name: &str,
    notes: &mut Vec<String>,
) -> Result<Code, Error> {
    let output = scope.callee.declaration(Address::untyped(AddressKind::Output, name)).expect("the output is declared");
    scope.ensure_ephemerality_is_unobserved(&output)?;
    let value = output.value().ok_or_else(|| output.node().refuse("this output has no `value`"))?;
    if output.node().blocks("precondition").next().is_some() {
        notes.push(format!("the precondition of `output.{name}` at {} is not copied", output.node().location()));
    }
    if let Some(constraint) = output.get("type").filter(|_| {
        Converter::new(scope.callee)
            .convert(value, output.get("type"), notes)
            .is_ok_and(|code| code.text != value.detached())
    }) {
        return Err(constraint.refuse("cannot inline an output whose `type` converts its value"));
    }
    let mut code = Code { text: renderer.render_span(value.file, value.span()), precedence: value.precedence() };
    if let Some(dependencies) = output.get("depends_on").filter(|list| !list.is_empty_collection()) {
        // A local has no `depends_on`, so it refers to the same objects and discards them.
        code = Code::term(format!(
            "[{}, {}][0]",
            code.operand(Precedence::Conditional),
            renderer.render_span(value.file, dependencies.span())
        ));
    }
    if has_flag(&output, "sensitive") {
        code = Code::term(format!("sensitive({})", code.operand(Precedence::Conditional)));
    }
    Ok(code)
}

/// Replaces the `depends_on` entry for the whole module with an entry for each of its `blocks`.
fn expand_dependency<'m>(scope: &InlinedScope<'m>, entry: Node<'m>, blocks: &[Node<'m>]) -> Vec<TextEdit> {
    let addresses = blocks
        .iter()
        .filter_map(|block| Address::of(*block))
        .filter(|it| matches!(it.kind, AddressKind::Resource | AddressKind::Data | AddressKind::Module));
    let addresses: Vec<String> = addresses.map(|address| scope.get_new_address(address)).collect();
    let Some(list) = entry.parent() else { return Vec::new() };
    if addresses.is_empty() {
        return list.remove_elements(|element| element == entry);
    }
    // The entry may be in the variant of its file that has spaces instead of quotes.
    let original = scope.caller.snapshot.file(&entry.file.id).map_or_default(|file| file.text());
    let separator = match () {
        () if original[..entry.start()].ends_with('"') => "\", \"",
        () if entry.file.starts_line(entry.start()) => ",\n",
        () => ", ",
    };
    vec![entry.replace_text(&addresses.join(separator))]
}

/// Turns `module.NAME.ADDRESS`, where `name_step` holds NAME, into the new address.
fn remove_call_prefix<'m>(scope: &InlinedScope<'m>, name_step: Node<'m>) -> Result<TextEdit, Error> {
    let steps = std::iter::successors(name_step.next_sibling(), |step| step.next_sibling())
        .take_while(|step| step.is(Kind::GetAttr));
    let steps: Vec<Node<'m>> = steps.collect();
    let length = if steps.first().is_some_and(|step| step.name() == "data") { 3 } else { 2 };
    let text = Vec::from_iter(steps.iter().take(length).map(|step| step.name())).join(".");
    let old = Address::parse(&text).and_then(|address| Address::of(scope.callee.declaration(address)?.node()));
    let old = old.ok_or_else(|| {
        name_step.refuse("this refers to the module as a whole, which has no address once it is inlined")
    })?;
    let keyword = name_step
        .parent()
        .into_iter()
        .flat_map(Node::children)
        .take_while(|step| *step != name_step)
        .last()
        .unwrap_or(name_step);
    Ok(name_step.file.edit(Span::new(keyword.name_span().start, steps[length - 1].end()), scope.get_new_address(old)))
}
