use super::self_reference::lookup::{Resource, SelfLookup};
use crate::change::Fix;
use crate::configs::{Address, AddressKind, Reference, Repetition, Version, runs_on_destroy};
use crate::diagnostics::NoFixReason;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::semantic::{Module, Support};
use crate::syntax::{Kind, Node, nested};
use crate::text::{Span, TextEdit, splice_within};
use std::collections::HashSet;

const TERRAFORM_DATA: Version = Version(1, 4, 0);

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Repair, page, check)
        .with_trigger_literals(&["provisioner", "count"])
        .with_trigger_literals(&["provisioner", "for_each"])
        .isolated()
        .since(Version(0, 12, 0))
}

fn check<'m>(cx: &Context<'_, 'm>, findings: &mut Findings) {
    let mut new_names = HashSet::new();
    for block in cx.blocks("resource").filter(|block| block.blocks("provisioner").next().is_some()) {
        let Some(address) = Address::of(block).filter(|_| Repetition::of(block).expression().is_some()) else {
            continue;
        };
        let resource = std::cell::LazyCell::new(|| Resource::new(block, address, cx.module));
        let dependent_locals = std::cell::LazyCell::new(|| find_dependent_locals(address, cx.module));
        // A single instance may depend on itself, but a local depends on the whole resource.
        let reads_all = |part: Node<'m>| {
            Reference::within(part).any(|reference| match reference.address.kind {
                AddressKind::Local => dependent_locals.contains(&reference.address),
                _ => {
                    reference.address == address
                        && reads_every_instance(reference, &resource)
                        && !resource.repetition.at_most_one(cx.module)
                }
            })
        };
        let provisioning = block.children().filter(|part| part.is_block("connection") || part.is_block("provisioner"));
        let causes: Vec<Node<'_>> = provisioning.filter(|part| reads_all(*part)).collect();
        let Some(&cause) = causes.first() else { continue };
        findings
            .at(cause, format!("this {} depends on every instance of `{address}`, including its own, so the plan fails with `Error: Cycle`", cause.name()))
            .help("provision from a separate resource, which can depend on all of the instances")
            .try_fix(hoist_provisioners(block, address, &causes, cx.module, &mut new_names));
    }
}

/// Returns the locals that refer to `address`, directly or through other locals.
fn find_dependent_locals<'m>(address: Address<'m>, module: &Module<'m>) -> HashSet<Address<'m>> {
    let (mut locals, mut pending) = (HashSet::new(), vec![address]);
    while let Some(address) = pending.pop() {
        let readers =
            module.find_module_references(address).into_iter().filter_map(|it| Address::of(it.attribute_node()?));
        pending.extend(readers.filter(|local| locals.insert(*local)));
    }
    locals
}

/// Terraform narrows a reference to one instance only when its key is a literal.
fn reads_every_instance<'m>(reference: Reference<'m>, resource: &Resource<'m>) -> bool {
    let is_literal = |step: Node<'_>| {
        matches!(step.kind(), Kind::GetAttr | Kind::LegacyIndex)
            || (step.is(Kind::Index) && matches!(step.value().kind(), Kind::Number | Kind::String))
    };
    !reference.steps().next().is_some_and(is_literal) && SelfLookup::parse(reference, resource).is_none()
}

fn hoist_provisioners<'m>(
    block: Node<'m>,
    address: Address<'m>,
    causes: &[Node<'m>],
    module: &Module<'m>,
    new_names: &mut HashSet<String>,
) -> Result<Fix, NoFixReason> {
    module.ensure_not_overridden(address, &["count", "for_each", "connection", "provisioner"])?;
    let connection = block.blocks("connection").next();
    let connection_is_cause = connection.is_some_and(|connection| causes.contains(&connection));
    if block
        .blocks("provisioner")
        .any(|provisioner| runs_on_destroy(provisioner) && (connection_is_cause || causes.contains(&provisioner)))
    {
        return Err("a destroy provisioner may read only `self`, and cannot move; keep what it needs in an argument of the resource".into());
    }
    let create_provisioners = block.blocks("provisioner").filter(|provisioner| !runs_on_destroy(*provisioner));
    let moved: Vec<Node<'m>> =
        create_provisioners.skip_while(|provisioner| !connection_is_cause && !causes.contains(provisioner)).collect();

    let (repeat, instance) = match Repetition::of(block) {
        Repetition::ForEach(keys) => (format!("for_each = {}", keys.detached()), format!("{address}[each.key]")),
        counted => {
            (format!("count = {}", counted.expression().unwrap_or(block).detached()), format!("{address}[count.index]"))
        }
    };
    let (type_name, trigger) = match module.check_terraform_version(TERRAFORM_DATA) {
        Support::Full => ("terraform_data", format!("triggers_replace = [{instance}.id]")),
        _ => ("null_resource", format!("triggers = {{\n\tid = {instance}.id\n}}")),
    };
    let candidates =
        [format!("{}_provisioner", address.name), format!("{}_{}_provisioner", address.type_name, address.name)];
    let name = candidates
        .iter()
        .map(|name| module.fresh_name(Address { type_name, name, ..address }))
        .find(|name| new_names.insert(name.clone()))
        .unwrap_or_default();
    let mut body = format!("\n{repeat}\n\n{trigger}");
    for part in connection.iter().chain(&moved) {
        body += &format!("\n\n{}", replace_self(*part, &instance)?);
    }
    // Suppression comments apply to the new block too.
    let above = block.comments_above().iter().map(|comment| comment.text(block.file.text()));
    let directives: String = above.filter(|text| text.contains("hclmend:")).map(|text| format!("{text}\n")).collect();
    let added = block.insert_after(&format!("{directives}resource \"{type_name}\" \"{name}\" {{{}\n}}", nested(&body)));
    let removed: Vec<Node<'m>> = block
        .children()
        .filter(|part| moved.contains(part) || (connection_is_cause && Some(*part) == connection))
        .collect();
    let removals = removed.chunk_by(|above, below| above.next_sibling() == Some(*below)).map(|run| {
        run[0].remove_span(Span::new(run[0].span_with_comments().start, run[run.len() - 1].span_with_comments().end))
    });
    Ok(Fix::new(removals.chain([added])).with_risk(format!(
        "the provisioners run again on existing instances, and the dependents of `{address}` no longer wait for them"
    )))
}

/// Returns the detached text of `part` and its comments, with `instance` substituted for `self`.
fn replace_self(part: Node<'_>, instance: &str) -> Result<String, NoFixReason> {
    let is_shadowed = |variable: Node<'_>| instance.split(['.', '[']).any(|name| variable.rebinds(name));
    let edits = part.free_uses("self").map(|variable| {
        if is_shadowed(variable) {
            Err("a loop variable shadows a name in the replacement for `self`")
        } else {
            Ok(variable.replace_text(instance))
        }
    });
    let (edits, span) = (edits.collect::<Result<Vec<TextEdit>, _>>()?, part.span_with_comments());
    Ok(part.file.detach(&splice_within(part.file.text(), span, &edits), span.start))
}
