use super::unused_provider;
use crate::change::Fix;
use crate::configs::{Address, Version, static_context};
use crate::diagnostics::NoFixReason;
use crate::refactor::{as_string, as_string_object};
use crate::rules::{Codemod, Context, Findings, Group};
use crate::semantic::Module;
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::{Code, Kind, Node, Precedence};
use crate::text::{Span, TextEdit};

const PROVIDER: &str = "null";
const OLD_TYPE: &str = "null_resource";
const NEW_TYPE: &str = "terraform_data";
const OLD_ARGUMENT: &str = "triggers";
const NEW_ARGUMENT: &str = "triggers_replace";

/// The first Terraform that can move a resource to another type.
const MOVES_ACROSS_TYPES: Version = Version(1, 9, 0);

pub(crate) fn codemod(page: &'static str) -> Codemod {
    let codemod = Codemod::new(Group::Modernize, page, check)
        .with_trigger_literals(&[OLD_TYPE])
        .with_trigger_literals(&[PROVIDER, "provider"])
        .with_prescan(|text| {
            find_word_suffixes(text, OLD_TYPE).next().is_some() || unused_provider::may_declare(text, PROVIDER)
        })
        .isolated();
    Codemod { since_opentofu: Some(Version(1, 10, 0)), ..codemod.since(MOVES_ACROSS_TYPES) }
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    for block in cx.resources(OLD_TYPE) {
        let Some(address) = Address::of(block) else { continue };
        findings
            .at(block, "`terraform_data` replaces `null_resource` and needs no provider")
            .try_fix(create_fix(block, address, cx.module));
    }
    unused_provider::report_if_unused(cx, PROVIDER, false, findings);
}

fn create_fix<'m>(block: Node<'m>, old: Address<'m>, module: &Module<'m>) -> Result<Fix, NoFixReason> {
    let new = Address { type_name: NEW_TYPE, ..old };
    module.ensure_not_overridden(old, &[])?;

    if module.is_declared(new) || !module.find_module_references(new).is_empty() {
        return Err(format!("`{new}` is already declared or referenced"));
    }
    if block.entry("provider").is_some() {
        return Err("it names a provider configuration".into());
    }
    if block.blocks(OLD_ARGUMENT).next().is_some() {
        return Err(format!("`{OLD_ARGUMENT}` is written as a block, as in Terraform 0.11; put an `=` after it first"));
    }
    let triggers = block.entry(OLD_ARGUMENT);
    let mut edits = vec![
        block.labels().next().unwrap_or(block).rename(NEW_TYPE),
        block.insert_after(&format!("moved {{\n\tfrom = {old}\n\tto   = {new}\n}}")),
    ];
    if let Some(triggers) = triggers {
        edits.push(triggers.rename(NEW_ARGUMENT));
        edits.extend(convert_to_moved_type(triggers.value()));
    }
    let ignored = block.blocks("lifecycle").filter_map(|lifecycle| lifecycle.get("ignore_changes"));
    edits.extend(
        ignored
            .flat_map(|list| list.descendants())
            .filter(|name| {
                matches!(name.kind(), Kind::Variable | Kind::String)
                    && name.text().trim_matches('"') == OLD_ARGUMENT
                    && name.parent().is_some_and(|outer| !outer.is(Kind::Index))
            })
            .map(|name| name.replace_text(NEW_ARGUMENT)),
    );
    let found = module.find_attribute_reads(old, &[OLD_ARGUMENT]);
    if let Some(escape) = found.escapes.first() {
        return Err(format!(
            "{} uses the whole object, so not every read of `{OLD_ARGUMENT}` can be found",
            escape.location()
        ));
    }
    for read in found.reads {
        edits.push(read.rename_key(NEW_ARGUMENT));
        if static_context(read).is_none() {
            edits.extend(convert_read_to_map(read)?);
        }
    }
    // An earlier move into the old address stays, and chains with the new one.
    let own = module.find_references(old).into_iter().filter(|reference| !reference.is_state_address());
    let outer = module.find_outer_references(old).into_iter().filter(|outer| !outer.context.is_state_address());
    for name_step in own.map(|reference| reference.name_step).chain(outer.map(|outer| outer.name_step)) {
        let earlier_steps =
            name_step.parent().into_iter().flat_map(Node::children).take_while(|step| *step != name_step);
        edits.extend(earlier_steps.last().map(|type_step| type_step.rename(NEW_TYPE)));
        let block = name_step.ancestors().find(|outer| outer.is_block("override_resource"));
        if let Some(values) = block
            .and_then(|block| block.get("values"))
            .filter(|values| !values.is(Kind::Object) || values.entry(OLD_ARGUMENT).is_some())
        {
            return Err(format!("{} overrides `{OLD_ARGUMENT}`", values.location()));
        }
    }
    Ok(Fix::new(edits).with_risk(
        "it moves the resource in the state, and the null provider must stay installed until that is applied",
    ))
}

/// The move turns the state's map of strings into an object of strings. Any other type would plan a replacement.
fn convert_to_moved_type(triggers: Node<'_>) -> Vec<TextEdit> {
    match triggers.unwrapped() {
        object if object.is(Kind::Object) => object.children().filter_map(|item| as_string(item.value())).collect(),
        null if null.text() == "null" => Vec::new(),
        map => {
            let object = as_string_object(map);
            // A `for` fails on null, which a variable or a function may yield.
            let may_be_null = !(map.is(Kind::For)
                || (map.is(Kind::Call) && matches!(map.name(), "merge" | "zipmap" | "map"))
                || map.call("tomap").is_some_and(|[inner]| inner.is(Kind::Object)));
            let text = format!("{} == null ? null : {}", Code::of(map).operand(Precedence::Comparison), object.text);
            // Parentheses stay, with any comment in them.
            let location = if triggers.is(Kind::Parens) { map } else { triggers };
            vec![location.replace(&if may_be_null {
                Code { text, precedence: Precedence::Conditional }
            } else {
                object
            })]
        }
    }
}

/// A read of all the triggers must still yield a map, or its consumer would plan a change.
fn convert_read_to_map(key: Node<'_>) -> Result<Vec<TextEdit>, NoFixReason> {
    let step = key.wrapper().parent().and_then(|step| step.only(Kind::Index)).unwrap_or(key);
    let Some(read) = step.parent().and_then(|read| read.only(Kind::Traversal)) else {
        return Err(format!("{} reads `{OLD_ARGUMENT}` through a function", key.location()));
    };
    let splat = read.steps().take_while(|earlier| *earlier != step).find(|earlier| earlier.kind().is_splat());
    // After `.*`, an index selects an instance and not a trigger.
    let selects_instance =
        |next: Node<'_>| next.is(Kind::Index) && splat.is_some_and(|splat| splat.is(Kind::LegacySplat));
    if !step.next_sibling().is_none_or(selects_instance) {
        return Ok(Vec::new());
    }
    let (opening, closing) = match splat.is_some() {
        true => ("[for triggers in ", " : tomap(triggers)]"),
        false => ("tomap(", ")"),
    };
    Ok(vec![read.file.edit(Span::at(read.start()), opening), read.file.edit(Span::at(step.end()), closing)])
}
