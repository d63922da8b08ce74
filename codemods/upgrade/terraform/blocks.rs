//! `block-or-argument`: 0.11 accepted `name { … }` and `name = { … }` interchangeably.

use crate::change::Fix;
use crate::codemods::upgrade::providers::{Schemas, get_local_name, is_meta_argument};
use crate::codemods::upgrade::schema::{Member, Shape};
use crate::diagnostics::NoFixReason;
use crate::rules::{Context, Findings};
use crate::syntax::{Code, Kind, Node, Precedence, nested};
use crate::text::{Span, TextEdit, splice_within};
use std::collections::{BTreeMap, HashSet};

/// Names that are maps in nearly every provider.
const COMMON_MAP_NAMES: [&str; 6] = ["annotations", "labels", "tags", "triggers", "value_specs", "vars"];

pub(super) fn check<'m>(cx: &Context<'_, 'm>, schemas: &Schemas<'_, 'm>, findings: &mut Findings) {
    for top_level in cx.top_level() {
        // Keyed by the parent's position and the name, so that repeated blocks are converted together.
        let mut maps: BTreeMap<(usize, &str), (Vec<Node<'m>>, Shape)> = BTreeMap::new();
        let mut add_map = |block: Node<'m>, shape: Shape| {
            let key = (block.parent().map_or_default(Node::position), block.name());
            maps.entry(key).or_insert((Vec::new(), shape)).0.push(block);
        };
        find_builtin_maps(top_level).into_iter().for_each(|block| add_map(block, Shape::Map));
        find_builtin_blocks(top_level).for_each(|attribute| report_attribute(attribute, None, false, findings));
        schemas.visit_members(top_level, |structure, schema, major| {
            let Some(member) = schema.find_child_or_removed(structure.name(), major) else { return };
            let versions = schema.find_versions(structure.name());
            // Where the provider changed the syntax, its own pack converts it.
            if structure.is(Kind::Block) {
                let is_collection = member.shape() == Shape::Map || member.is_sequence();
                if is_collection
                    && member.accepts_attribute()
                    && versions.iter().all(|version| !version.accepts_block())
                {
                    add_map(structure, member.shape());
                }
            } else if member.accepts_block()
                && versions.iter().all(|version| version.accepts_block())
                && !is_valid_attribute(structure, member, major)
            {
                let was_list =
                    !member.accepts_attribute() && versions.iter().any(|version| version.accepts_attribute());
                report_attribute(structure, Some((member, major)), was_list, findings);
            }
        });
        for (blocks, shape) in maps.into_values() {
            findings
                .at(blocks[0], format!("`{}` is an argument and needs `=`", blocks[0].name()))
                .try_fix(convert_to_attribute(&blocks, shape));
        }
        if schemas.versions.is_written_for_0_11(cx.module.path)
            && get_local_name(top_level).is_some()
            && schemas.find_type(top_level).is_none()
        {
            for block in top_level.structures().filter(|block| COMMON_MAP_NAMES.iter().any(|name| block.is_block(name)))
            {
                let blocks: Vec<_> = top_level.blocks(block.name()).take(2).collect();
                let fix = convert_to_attribute(&blocks, Shape::Map)
                    .map(|fix| fix.with_risk("the schema of this provider is not indexed"));
                findings.at(block, format!("`{}` is probably an argument and needs `=`", block.name())).try_fix(fix);
            }
        }
    }
}

/// Returns the blocks in `top_level` that Terraform itself defines as arguments.
fn find_builtin_maps(top_level: Node<'_>) -> Vec<Node<'_>> {
    let find_named = |body, names: &'static [&'static str]| {
        Node::structures(body).filter(move |block| names.contains(&block.name()))
    };
    let mut blocks: Vec<Node<'_>> = match (top_level.name(), top_level.label(0)) {
        ("locals", _) => top_level.structures().collect(),
        ("module", _) => {
            top_level.structures().filter(|block| !matches!(block.name(), "_" | "lifecycle" | "dynamic")).collect()
        }
        ("variable", _) => find_named(top_level, &["default"]).collect(),
        ("output", _) => find_named(top_level, &["value"]).collect(),
        ("data", "terraform_remote_state") => find_named(top_level, &["config", "defaults"]).collect(),
        _ => Vec::new(),
    };
    blocks.extend(top_level.blocks("provisioner").flat_map(|provisioner| find_named(provisioner, &["environment"])));
    blocks.retain(|block| block.is(Kind::Block));
    blocks
}

/// Returns the attributes in `top_level` that Terraform itself defines as blocks.
fn find_builtin_blocks(top_level: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let own = top_level
        .attributes()
        .filter(|attribute| is_meta_argument(*attribute) && matches!(attribute.name(), "lifecycle" | "connection"));
    own.chain(top_level.blocks("provisioner").filter_map(|provisioner| provisioner.entry("connection")))
}

/// A list of objects that may also be written as blocks is valid only if each object has every attribute.
fn is_valid_attribute(attribute: Node<'_>, member: Member, major: u32) -> bool {
    let value = attribute.value();
    let is_incomplete = |object: Node<'_>| {
        object.is(Kind::Object)
            && object.children().all(|item| item.key().is_some())
            && member.children(major).any(|child| object.entry(child.name).is_none())
    };
    member.accepts_attribute()
        && !value.is(Kind::Object)
        && !(value.is(Kind::Tuple) && value.children().any(is_incomplete))
}

/// `was_list` is whether an earlier provider version accepted a list. An empty one deleted the existing entries, which
/// the absence of blocks may not do.
fn report_attribute(attribute: Node<'_>, schema: Option<(Member, u32)>, was_list: bool, findings: &mut Findings) {
    const RISK: &str =
        "an empty list deleted the existing entries, and the provider may keep them when there is no block";
    let value = attribute.value();
    let fix = match value.kind() {
        Kind::Tuple if was_list && value.children().next().is_none() => Err(RISK.into()),
        Kind::Tuple | Kind::Object => convert_to_blocks(attribute, schema),
        _ => convert_to_blocks(attribute, schema).map(|fix| if was_list { fix.with_risk(RISK) } else { fix }),
    };
    findings
        .at(attribute, format!("`{}` is a block type and cannot be assigned this value", attribute.name()))
        .try_fix(fix);
}

/// Returns the edits that turn the content of `block` into an object.
fn convert_content(block: Node<'_>) -> Result<Vec<TextEdit>, NoFixReason> {
    let mut edits = Vec::new();
    for body in block.all(Kind::Block) {
        let mut names = HashSet::new();
        if body.labels().next().is_some() || !body.structures().all(|structure| names.insert(structure.name())) {
            return Err(format!("`{}` has a label or a repeated key", body.name()));
        }
        edits.extend((body != block).then(|| body.file.edit(Span::at(body.name_span().end), " =")));
        // `{ for = …` would start a `for` expression.
        edits.extend(
            body.structures().next().filter(|first| first.name() == "for").map(|first| first.rename("\"for\"")),
        );
    }
    edits.sort_by_key(|edit| edit.span);
    Ok(edits)
}

fn convert_to_attribute(blocks: &[Node<'_>], shape: Shape) -> Result<Fix, NoFixReason> {
    let (first, name) = (blocks[0], blocks[0].name());
    if first.parent().is_some_and(|body| body.entry(name).is_some()) {
        return Err(format!("`{name}` is also set as an argument; merge the two"));
    }
    if blocks.len() == 1 && shape == Shape::Map {
        let header = first.file.edit(Span::new(first.start(), first.brackets().start), format!("{name} = "));
        return Ok(Fix::new(convert_content(first)?.into_iter().chain([header])));
    }
    let mut objects = String::new();
    for block in blocks {
        let object = splice_within(block.file.text(), block.brackets(), &convert_content(*block)?);
        objects += &format!("\n{},", block.file.detach(&object, block.start()));
    }
    // 0.11 merged repeated blocks into one map.
    let (open, close) = if shape == Shape::Map { ("merge(", ")") } else { ("[", "]") };
    let replacement = first.replace_text(&format!("{name} = {open}{}\n{close}", nested(&objects)));
    Ok(Fix::new(blocks[1..].iter().map(|block| block.remove()).chain([replacement])))
}

fn convert_to_blocks(attribute: Node<'_>, schema: Option<(Member, u32)>) -> Result<Fix, NoFixReason> {
    let (name, value) = (attribute.name(), attribute.value());
    let elements: Vec<Node<'_>> = if value.is(Kind::Tuple) { value.children().collect() } else { vec![value] };
    if elements.is_empty() {
        return Ok(attribute.remove().into());
    }
    let mut blocks = Vec::new();
    for element in elements {
        let comments = element.comments_above().iter().filter(|_| element != value);
        let comments: String = comments.map(|comment| format!("{}\n", comment.text(element.file.text()))).collect();
        blocks.push(
            comments
                + &match schema {
                    _ if element.is(Kind::Object) => element.render_as_block(name)?,
                    Some((member, major)) => {
                        let collection = Code::of(element.unwrapped()).operand(Precedence::Conditional);
                        // The value may be one object or a list of them.
                        render_dynamic_block(member, major, &format!("flatten([{collection}])"), 0)?
                    }
                    None => return Err("the value is not an object literal".into()),
                },
        );
    }
    let blocks = blocks.join("\n\n");
    Ok(match attribute.parent().filter(|body| !body.is_multiline()) {
        Some(body) => body
            .file
            .edit(body.inside(), body.file.attach(&(nested(&format!("\n{blocks}")) + "\n"), body.start()))
            .into(),
        None => attribute.replace_text(&blocks).into(),
    })
}

/// Renders a `dynamic` block that copies every argument of `member` from the elements of `collection`.
fn render_dynamic_block(member: Member, major: u32, collection: &str, depth: usize) -> Result<String, NoFixReason> {
    const MAX_DEPTH: usize = 2;
    if depth > MAX_DEPTH {
        return Err("the value is not a literal, and the block type is deeply nested; write a `dynamic` block".into());
    }
    let (name, mut attributes, mut blocks) = (member.name, String::new(), String::new());
    for child in member.children(major.min(member.last_major)).filter(|child| !child.is_computed_only()) {
        let read = format!("{name}.value.{}", child.name);
        if child.accepts_block() {
            blocks += &format!(
                "\n\n{}",
                render_dynamic_block(child, major, &format!("flatten([try({read}, [])])"), depth + 1)?
            );
        } else {
            attributes += &format!(
                "\n{} = {}",
                child.name,
                if child.is_required() { read } else { format!("try({read}, null)") }
            );
        }
    }
    let content = format!("\n{}", (attributes + &blocks).trim_start());
    let body = format!("\nfor_each = {collection}\n\ncontent {{{}\n}}", nested(&content));
    Ok(format!("dynamic \"{name}\" {{{}\n}}", nested(&body)))
}
