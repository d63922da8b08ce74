//! `hclmend add-count`.

use super::Refactoring;
use super::lookup::{ensure_sources_not_overridden, find_declaration, parse_address};
use super::moves::{ensure_moved_blocks_supported, render_moved_block};
use crate::configs::{Address, AddressKind, Declaration, Reference, StaticContext, Version, is_override};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::{Module, Support};
use crate::syntax::pattern::same_code;
use crate::syntax::{Code, File, Kind, Node, Precedence};
use crate::text::{Span, TextEdit};
use foldhash::HashSet;

/// The first Terraform that has `one()`.
const ONE_FUNCTION: Version = Version(0, 15, 0);

pub(crate) fn add_count(module: Module<'_>, address: &str, condition: &str) -> Result<Refactoring, Error> {
    let address = parse_address(address)?;
    if !matches!(address.kind, AddressKind::Resource | AddressKind::Data | AddressKind::Module) {
        return Err(Error::new(
            ErrorKind::Usage,
            format!("`{address}` is not a resource, a data source or a module call"),
        ));
    }
    let declaration = find_declaration(module, address)?;
    ensure_countable(module, address, &declaration)?;
    ensure_sources_not_overridden(module)?;
    let condition_file = File::expression("CONDITION", condition);
    let condition = condition_file.root().map_err(Error::clone)?.value();
    ensure_valid_condition(module, condition)?;
    let count = Code {
        text: format!("{} ? 1 : 0", Code::of(condition).operand(Precedence::Or)),
        precedence: Precedence::Conditional,
    };

    let mut refactoring = Refactoring::default();
    // Terraform moves a resource to index 0 by itself, but not a module.
    let has_moved_blocks = match ensure_moved_blocks_supported(&module, &mut refactoring) {
        Err(error) if address.kind == AddressKind::Module => return Err(error),
        result => result.is_ok() && address.kind != AddressKind::Data,
    };
    for block in declaration.nodes().iter().filter(|block| !is_override(block.file)) {
        refactoring.add_edit(insert_count(*block, &format!("count = {}", count.line_value())));
        if has_moved_blocks {
            refactoring
                .add_edit(block.insert_after(&render_moved_block(&address.to_string(), &format!("{address}[0]"))));
        }
    }
    // A splat depends on the whole module, which is a cycle if the call depends on a reader of its own outputs.
    let is_mutual = address.kind == AddressKind::Module
        && module
            .collect_transitive_references(declaration.node(), |other| other != address)
            .iter()
            .any(|it| it.address == address);
    let readers = Readers { module, declaration: &declaration, condition, is_mutual };
    for reference in module.find_references(address) {
        match reference.address_context() {
            Some(StaticContext::ReplaceTriggeredBy) if !readers.has_same_condition(reference) => {
                return Err(reference
                    .node
                    .refuse(format!("`replace_triggered_by` fails when `{address}` has no instance"))
                    .help("make this resource conditional first"));
            }
            Some(context) => refactoring.change.extend(update_address(address, reference.name_step, context)?),
            None => refactoring.change.extend(readers.update_read(reference)?),
        }
        if reference.address_context() == Some(StaticContext::ImportTo) {
            refactoring.notes.push(format!(
                "the `import` block at {} fails while the condition is false",
                reference.node.location()
            ));
        }
    }
    for outer in module.find_outer_references(address) {
        refactoring.change.extend(update_address(address, outer.name_step, outer.context)?);
    }
    Ok(refactoring)
}

fn ensure_countable<'m>(module: Module<'m>, address: Address<'_>, declaration: &Declaration<'m>) -> Result<(), Error> {
    let mut lifecycles = declaration.nodes().iter().flat_map(|block| block.blocks("lifecycle"));
    if let Some(existing) =
        declaration.repetition().expression().or_else(|| lifecycles.find_map(|it| it.get("enabled")))
    {
        return Err(existing
            .refuse(format!("`{address}` already has `{}`", existing.parent().map_or_default(Node::name)))
            .help("add the condition to that expression"));
    }
    let block = declaration.node();
    if block != block.top_level() {
        return Err(block.refuse("a data source in a `check` block cannot have `count`"));
    }
    let (mut pending, mut visited) = (Vec::from_iter(module.resolve_callee(block)), HashSet::default());
    while let Some(callee) = pending.pop() {
        if let Some(provider) =
            callee.blocks("provider").find(|provider| provider.structures().any(|it| it.name() != "alias"))
        {
            return Err(provider.refuse(format!(
                "`{address}` cannot have `count`, because this block configures a provider inside it"
            )));
        }
        pending.extend(
            callee.blocks("module").filter_map(|call| callee.resolve_callee(call)).filter(|it| visited.insert(it.path)),
        );
    }
    Ok(())
}

fn ensure_valid_condition(module: Module<'_>, condition: Node<'_>) -> Result<(), Error> {
    for name in condition.all(Kind::Variable).filter(|name| !name.rebinds(name.text())) {
        let reference = name.parent().and_then(Reference::of);
        if reference.is_none() && !matches!(name.text(), "path" | "terraform" | "tofu") {
            return Err(name.error(ErrorKind::Usage, format!("`{}` has no value in `count`", name.text())));
        }
    }
    if let Some(value) =
        crate::eval::evaluate_constant(condition)?.to_text().filter(|value| !matches!(value.as_str(), "true" | "false"))
    {
        return Err(condition.error(ErrorKind::Usage, format!("the condition must be a bool, and is `{value}`")));
    }
    for reference in Reference::within(condition) {
        let declaration = find_declaration(module, reference.address)?;
        let indirect =
            module.collect_transitive_references(declaration.node(), |address| address.kind == AddressKind::Local);
        let indirect = indirect.iter().map(|it| it.address).filter(|_| reference.address.kind == AddressKind::Local);
        if let Some(late) = [reference.address]
            .into_iter()
            .chain(indirect)
            .find(|it| matches!(it.kind, AddressKind::Resource | AddressKind::Ephemeral))
        {
            return Err(reference
                .node
                .refuse(format!("the condition depends on `{late}`, so it may not be known at plan time")));
        }
    }
    Ok(())
}

/// Puts `argument` first in `block`, or after the `source` and `version` of a module call.
fn insert_count(block: Node<'_>, argument: &str) -> TextEdit {
    let source = block
        .structures()
        .filter(|member| block.is_block("module") && matches!(member.name(), "source" | "version"))
        .last();
    match (source, block.structures().next()) {
        _ if !block.is_multiline() => block.add_section(argument),
        (Some(source), _) => source.insert_at_line_end(&format!("\n{argument}")),
        (None, Some(first)) => first.insert_before(argument),
        (None, None) => block.add_section(argument),
    }
}

/// Updates an address that ends at `name_step`, or that continues into the module call there.
fn update_address(
    address: Address<'_>,
    name_step: Node<'_>,
    context: StaticContext,
) -> Result<Option<TextEdit>, Error> {
    let next_step = name_step.next_sibling();
    let is_instance = next_step.is_some_and(|step| !step.is(Kind::GetAttr));
    if context.is_state_address() && (is_instance || (context != StaticContext::MovedTo && next_step.is_some())) {
        return Err(name_step
            .refuse(format!("this block conflicts with the move of `{address}` to index 0"))
            .help("delete the block once it is applied everywhere"));
    }
    let needs_key = !context.is_state_address() && (next_step.is_some() || context == StaticContext::ImportTo);
    Ok(needs_key.then(|| name_step.file.edit(Span::at(name_step.end()), "[0]")))
}

struct Readers<'r, 'm> {
    module: Module<'m>,
    declaration: &'r Declaration<'m>,
    condition: Node<'r>,
    is_mutual: bool,
}

impl<'m> Readers<'_, 'm> {
    /// Whether `reference` is evaluated only when the condition holds.
    fn has_same_condition(&self, reference: Reference<'m>) -> bool {
        let block = reference.node.top_level();
        let count = block.get("count").filter(|count| !count.contains(reference.node));
        self.declaration.nodes().contains(&block)
            || count.and_then(|count| count.unwrapped().conditional()).is_some_and(|[condition, _, otherwise]| {
                same_code(condition, self.condition) && otherwise.number() == Some(0.0)
            })
    }

    /// The edits are insertions, so that those for a reference inside another's index do not overlap.
    fn update_read(&self, reference: Reference<'m>) -> Result<Vec<TextEdit>, Error> {
        let (node, first_step) = (reference.node, reference.steps().next());
        let insert = |offset, text: &str| node.file.edit(Span::at(offset), text);
        let index = insert(reference.name_step.end(), "[0]");
        // A splat of one object was a list of one, and is now a list of zero or one.
        if first_step.is_some_and(|step| step.kind().is_splat()) {
            return Ok(Vec::new());
        }
        if self.has_same_condition(reference) {
            return Ok(vec![index]);
        }
        if self.is_mutual && self.module.files().any(|file| file.id == node.file.id) {
            if let Some(name) = self.condition.all(Kind::Variable).find(|name| node.rebinds(name.text())) {
                return Err(
                    node.refuse(format!("a loop variable here hides `{}`, which the condition reads", name.text()))
                );
            }
            let is_enclosed = node.precedence_needed() == Precedence::Conditional;
            let [opening, closing] = if is_enclosed { ["", ""] } else { ["(", ")"] };
            let condition = Code::of(self.condition).operand(Precedence::Or);
            return Ok(vec![
                insert(node.start(), &format!("{opening}{condition} ? ")),
                index,
                insert(node.end(), &format!(" : null{closing}")),
            ]);
        }
        if self.module.check_terraform_version(ONE_FUNCTION) == Support::Absent {
            return Err(node.refuse(format!(
                "this read needs one(), from Terraform {ONE_FUNCTION}, which `required_version` rules out"
            )));
        }
        let splat = first_step.map(|_| insert(reference.name_step.end(), "[*]"));
        Ok([insert(node.start(), "one(")].into_iter().chain(splat).chain([insert(node.end(), ")")]).collect())
    }
}
