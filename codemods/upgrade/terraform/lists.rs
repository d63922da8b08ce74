//! `list-in-brackets`: 0.11 flattened `["${var.ids}"]`, which is now a list of lists.

use super::types::{ValueKind, infer_kind};
use crate::change::Fix;
use crate::codemods::upgrade::providers::Schemas;
use crate::configs::{Address, AddressKind, static_context};
use crate::rules::{Context, Findings};
use crate::syntax::{Code, Kind, Node};
use crate::text::Span;
use std::collections::HashSet;

pub(super) fn check<'m>(cx: &Context<'_, 'm>, schemas: &Schemas<'_, 'm>, findings: &mut Findings) {
    let is_legacy = schemas.versions.is_written_for_0_11(cx.module.path);
    for block in cx.top_level() {
        let flat_lists = find_flat_list_arguments(block, schemas);
        for list in block.all(Kind::Tuple).filter(|list| is_literal_position(*list) && static_context(*list).is_none())
        {
            let must_be_flat = flat_lists.contains(&list);
            if !must_be_flat && !is_legacy {
                continue;
            }
            let is_interpolated =
                |element: Node<'_>| is_legacy && element.is(Kind::Template) && element.unwrapped() != element;
            let candidates = list.children().filter(|element| must_be_flat || is_interpolated(*element));
            let kinds: Vec<_> =
                candidates.map(|element| (infer_kind(element, schemas), is_interpolated(element))).collect();
            if kinds.iter().any(|(kind, _)| *kind == ValueKind::List) {
                findings
                    .at(list, "Terraform 0.11 flattened a list inside brackets; now it is nested")
                    .fix(unwrap_or_flatten(list));
            } else if kinds.contains(&(ValueKind::Unknown, true)) {
                findings.at(list, "an element may be a list, which Terraform 0.11 flattened").fix(flatten(list));
            }
        }
    }
}

/// Whether `list` is outside any call, operator or interpolation, which is where 0.11 could have brackets.
fn is_literal_position(list: Node<'_>) -> bool {
    list.ancestors()
        .find(|outer| !matches!(outer.kind(), Kind::Item | Kind::Object | Kind::Tuple))
        .is_some_and(|outer| outer.is(Kind::Attribute))
}

/// Returns the values of those arguments in `block` whose elements must be primitive.
fn find_flat_list_arguments<'m>(block: Node<'m>, schemas: &Schemas<'_, 'm>) -> HashSet<Node<'m>> {
    let mut values = HashSet::new();
    schemas.visit_members(block, |structure, schema, major| {
        let member = schema.find_child_or_removed(structure.name(), major);
        if structure.is(Kind::Attribute)
            && member.is_some_and(|member| member.is_sequence() && member.has_primitive_elements())
        {
            values.insert(structure.value());
        }
    });
    let mut list_arguments =
        block.attributes().filter(|argument| block.name() == "module" && argument.value().is(Kind::Tuple)).peekable();
    if let Some(callee) = list_arguments.peek().and_then(|_| schemas.module.resolve_callee(block)) {
        let has_primitive_elements = |argument: &Node<'m>| {
            let variable = callee.declaration(Address::untyped(AddressKind::Variable, argument.name()));
            let element_type = variable
                .and_then(|variable| variable.get("type"))
                .and_then(|constraint| constraint.call("list").or(constraint.call("set")));
            element_type.is_some_and(|[element_type]| matches!(element_type.text(), "string" | "number" | "bool"))
        };
        values.extend(list_arguments.filter(has_primitive_elements).map(Node::value));
    }
    values
}

fn unwrap_or_flatten(list: Node<'_>) -> Fix {
    match list.children().collect::<Vec<_>>()[..] {
        [element] if list.file.comments_in(list.span()).is_empty() => list.replace(&Code::of(element)).into(),
        _ => flatten(list),
    }
}

fn flatten(list: Node<'_>) -> Fix {
    Fix::new([
        list.file.edit(Span::new(list.start(), list.start() + 1), "flatten(["),
        list.file.edit(Span::new(list.end() - 1, list.end()), "])"),
    ])
}
