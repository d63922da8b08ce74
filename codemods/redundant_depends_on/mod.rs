use crate::change::Fix;
use crate::configs::{Address, AddressKind, Reference, Version};
use crate::rules::{Codemod, Context, Findings, Group};
use crate::syntax::prescan::{bracketed, find_word_suffixes};
use crate::syntax::token::{TokenKind, skip_trivia};
use crate::syntax::{Kind, Node};
use std::collections::HashSet;

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Modernize, page, check)
        .with_trigger_literals(&["depends_on", "resource"])
        .with_prescan(may_have_redundant_entry)
        .since(Version(0, 12, 0))
}

/// Whether a resource that a `depends_on` names is also referred to outside those lists.
fn may_have_redundant_entry(text: &str) -> bool {
    /// Each entry costs one search of the file.
    const MAX_ENTRIES: usize = 32;
    let mut entries: Vec<[&str; 2]> = Vec::new();
    for list in find_word_suffixes(text, "depends_on").filter_map(|after| after.strip_prefix('=')).map(skip_trivia) {
        let Some(inside) = bracketed(list).filter(|_| entries.len() < MAX_ENTRIES) else { return true };
        let parts = inside.split(|(token, _)| token.kind == TokenKind::Comma);
        entries.extend(parts.filter_map(|part| {
            let mut words = part
                .iter()
                .filter(|(token, _)| token.kind == TokenKind::Word)
                .map(|(word, _)| word.text(list))
                .skip_while(|word| *word == "resource");
            Some([words.next().filter(|first| !["module", "data"].contains(first))?, words.next()?])
        }));
    }
    entries.iter().any(|entry @ [type_name, name]| {
        let uses = find_word_suffixes(text, type_name)
            .filter_map(|after| skip_trivia(after.strip_prefix('.')?).strip_prefix(name))
            .filter(|rest| !rest.starts_with(['_', '-']));
        uses.count() > entries.iter().filter(|other| *other == entry).count()
    })
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    for resource in cx.blocks("resource") {
        let (Some(address), Some(attribute)) = (Address::of(resource), resource.entry("depends_on")) else { continue };
        let Some(list) = attribute.value().only(Kind::Tuple) else { continue };
        let arguments = resource.structures().filter(|part| *part != attribute && !part.is_block("lifecycle"));
        let dependencies: HashSet<_> = arguments.flat_map(Reference::within).map(get_dependency).collect();
        let is_redundant = |entry: Node<'_>| {
            Reference::of(entry).is_some_and(|entry| {
                entry.address.kind == AddressKind::Resource
                    && (dependencies.contains(&(entry.address, None)) || dependencies.contains(&get_dependency(entry)))
            })
        };
        let redundant: Vec<Node<'_>> = list.children().filter(|entry| is_redundant(*entry)).collect();
        let Some(&first) = redundant.first() else { continue };
        let edits = if redundant.len() == list.children().count() {
            vec![attribute.remove()]
        } else {
            list.remove_elements(is_redundant)
        };
        let names: Vec<String> = redundant.iter().map(|entry| format!("`{}`", entry.text())).collect();
        let fix = Fix::new(edits).with_risk("if the reference is removed later, the dependency is removed with it");
        findings
            .at(first, format!("`{address}` already refers to {}, and so depends on it", names.join(" and ")))
            .try_fix(cx.module.ensure_not_overridden(address, &[]).map(|()| fix));
    }
}

/// A reference with a literal key depends on that instance alone.
fn get_dependency(reference: Reference<'_>) -> (Address<'_>, Option<&str>) {
    let key = reference.steps().next().and_then(|step| match step.kind() {
        Kind::LegacyIndex => Some(step.name()),
        Kind::Index if matches!(step.value().kind(), Kind::Number | Kind::String) => Some(step.value().text()),
        _ => None,
    });
    (reference.address, key)
}
