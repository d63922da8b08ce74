use crate::change::Fix;
use crate::configs::{Address, Version};
use crate::diagnostics::NoFixReason;
use crate::rules::{Codemod, Context, Findings, Group, OptionType};
use crate::syntax::{Kind, Node};
use crate::text::TextEdit;

const VERSION: &str = "catalog_item_version";

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Repair, page, check)
        .with_trigger_literals(&[VERSION])
        .since(Version(0, 12, 0))
        .with_options(&[("guard", OptionType::OneOf(&["ignore_changes", "prevent_destroy"]))])
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    for deployment in cx.resources("vra_deployment") {
        let (Some(address), Some(version)) = (Address::of(deployment), deployment.entry(VERSION)) else { continue };
        if version.value().text() == "null"
            || cx
                .module
                .declaration_nodes(address)
                .into_iter()
                .flat_map(|block| block.blocks("lifecycle"))
                .any(is_guard)
        {
            continue;
        }
        let (edits, risk) = if cx.option("guard") == ["prevent_destroy"] {
            (Ok(prevent_destroy(deployment)), "a later version change, or a destroy, then fails to plan")
        } else {
            (ignore_version(deployment), "a later version change then has no effect")
        };
        findings
            .at(version, format!("changing `{VERSION}` replaces `{address}`, which destroys its machines"))
            .help("guard it with `ignore_changes` or `prevent_destroy`")
            .try_fix(
                cx.module
                    .ensure_not_overridden(address, &["lifecycle", VERSION])
                    .and(edits)
                    .map(|edits| Fix::new(edits).with_risk(risk)),
            );
    }
}

fn is_guard(lifecycle: Node<'_>) -> bool {
    let is_one_of = |node: Node<'_>, expected: &[&str]| expected.contains(&node.text().trim_matches('"'));
    lifecycle.get("prevent_destroy").is_some_and(|flag| flag.boolean() != Some(false))
        || lifecycle.get("ignore_changes").is_some_and(|ignored| {
            is_one_of(ignored, &["all"]) || ignored.children().any(|entry| is_one_of(entry, &[VERSION, "*"]))
        })
}

fn add_to_lifecycle(deployment: Node<'_>, attribute: &str) -> Vec<TextEdit> {
    vec![match deployment.blocks("lifecycle").next() {
        Some(lifecycle) => lifecycle.add_attribute(attribute),
        None => deployment.add_section(&format!("lifecycle {{\n\t{attribute}\n}}")),
    }]
}

fn ignore_version(deployment: Node<'_>) -> Result<Vec<TextEdit>, NoFixReason> {
    match deployment.blocks("lifecycle").find_map(|lifecycle| lifecycle.get("ignore_changes")) {
        Some(list) => Ok(list.only(Kind::Tuple).ok_or("`ignore_changes` is not a list")?.add_element(VERSION)),
        None => Ok(add_to_lifecycle(deployment, &format!("ignore_changes = [{VERSION}]"))),
    }
}

fn prevent_destroy(deployment: Node<'_>) -> Vec<TextEdit> {
    match deployment.blocks("lifecycle").find_map(|lifecycle| lifecycle.get("prevent_destroy")) {
        Some(flag) => vec![flag.replace_text("true")],
        None => add_to_lifecycle(deployment, "prevent_destroy = true"),
    }
}
