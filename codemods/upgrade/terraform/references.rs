//! `legacy-reference`: forms of reference that 0.11 resolved differently.

use crate::change::Fix;
use crate::codemods::upgrade::providers::Schemas;
use crate::configs::{Address, AddressKind, Reference, Repetition, is_symbol};
use crate::rules::{Context, Findings};
use crate::syntax::{Code, Fragment, Kind, Node};
use crate::text::Span;

const REMOTE_STATE_ATTRIBUTES: [&str; 5] = ["backend", "config", "defaults", "outputs", "workspace"];

pub(super) fn check<'m>(cx: &Context<'_, 'm>, _: &Schemas<'_, 'm>, findings: &mut Findings) {
    for traversal in cx.all(Kind::Traversal) {
        if is_symbol(traversal, "terraform", "env") {
            findings
                .at(traversal, "`terraform.env` is now `terraform.workspace`")
                .fix(traversal.replace_text("terraform.workspace"));
        } else if is_symbol(traversal, "count", "index") {
            check_count_index(traversal, cx, findings);
        } else if let Some(reference) = Reference::of(traversal)
            && matches!(reference.address.kind, AddressKind::Resource | AddressKind::Data)
            && reference.address_context().is_none()
            && let Some(declaration) = cx.module.declaration(reference.address)
        {
            check_resource_reference(reference, declaration.repetition(), findings);
        }
    }
    for block in cx.blocks("data").filter(|block| block.label(0) == "terraform_remote_state") {
        if let Some(environment) = block.entry("environment") {
            let fix = if block.entry("workspace").is_none() {
                Ok(environment.rename("workspace").into())
            } else {
                Err("`workspace` is also set".into())
            };
            findings.at(environment, "`environment` is now `workspace`").try_fix(fix);
        }
    }
}

fn check_count_index<'m>(traversal: Node<'m>, cx: &Context<'_, 'm>, findings: &mut Findings) {
    let block = traversal.top_level();
    let declaration = Address::of(block).and_then(|address| cx.module.declaration(address));
    if matches!(block.name(), "resource" | "data")
        && declaration.is_some_and(|declaration| matches!(declaration.repetition(), Repetition::One))
    {
        findings
            .at(traversal, "`count.index` needs `count`; without it, Terraform 0.11 gave 0")
            .fix(traversal.replace(&Code::term("0")));
    }
}

fn check_resource_reference(reference: Reference<'_>, repetition: Repetition<'_>, findings: &mut Findings) {
    let (address, file) = (reference.address, reference.node.file);
    let Some(first) = reference.steps().next() else { return };
    let is_first_index =
        (first.is(Kind::LegacyIndex) && first.name() == "0") || (first.is(Kind::Index) && first.value().text() == "0");
    match repetition {
        Repetition::Count(_) | Repetition::One if first.is(Kind::GetAttr) && first.name() == "count" => {
            let count = if repetition.expression().is_some() { format!("length({address})") } else { "1".into() };
            let read = Fragment::through(first);
            findings.at(read, "a resource no longer has a `count` attribute").fix(read.replace(Code::term(count)));
        }
        Repetition::Count(count) if first.is(Kind::GetAttr) => {
            // 0.11 omitted an output whose resource had no instance.
            let is_optional_output =
                count.number().is_none() && reference.steps().count() == 1 && is_output_value(reference.node);
            let edit = match is_optional_output {
                true => reference.node.replace_text(&format!("one({address}[*].{})", first.name())),
                false => file.edit(Span::at(first.start()), "[0]"),
            };
            let risk = count
                .number()
                .filter(|count| *count > 1.0)
                .map(|count| format!("the resource has {count} instances, and this reads the first"));
            findings
                .at(reference.node, format!("`{address}` has `count`, so a reference to an attribute needs an index"))
                .fix(Fix::from(edit).with_risks(risk));
        }
        Repetition::One if is_first_index => {
            findings
                .at(reference.node, format!("`{address}` has no `count`, so it takes no index"))
                .fix(file.edit(first.span(), ""));
        }
        _ if address.type_name == "terraform_remote_state"
            && let Some(output) =
                reference.attribute().filter(|step| !REMOTE_STATE_ATTRIBUTES.contains(&step.name()))
            && (output != first || repetition.expression().is_none()) =>
        {
            findings
                .at(reference.node, "the outputs of a remote state are now under `.outputs`")
                .fix(file.edit(Span::at(output.start()), ".outputs"));
        }
        _ => {}
    }
}

fn is_output_value(expression: Node<'_>) -> bool {
    let block = expression.top_level();
    block.is_block("output") && block.get("value") == Some(expression.wrapper())
}
