//! Actions that rename a block or change its syntax.

use super::Edits;
use crate::diagnostics::NoFixReason;
use crate::rules::dynamic::DynamicBlock;
use crate::rules::members::{
    Member, add_comments, ensure_absent, ensure_no_conflict, format_block, get_content, get_contents, get_name,
    is_dynamic, join_members, remove_members,
};
use crate::rules::template::{Folder, Term, splice_code};
use crate::semantic::Module;
use crate::syntax::{Code, Kind, Node, Precedence, nested};
use crate::text::Span;

pub(super) fn rename_block(block: Node<'_>, new: &str) -> Edits {
    if block.parent().is_some_and(|body| body.entry(new).is_some()) {
        return Err(format!("`{new}` is already set here"));
    }
    let Some(label) = block.labels().next().filter(|_| is_dynamic(block) && block.name() == "dynamic") else {
        return Ok(vec![block.rename(new)]);
    };
    // The label also names the iterator, so its uses follow.
    let variables = || block.all(Kind::Variable).filter(|_| block.get("iterator").is_none());
    if variables().any(|variable| variable.text() == new || (variable.text() == label.name() && variable.rebinds(new)))
    {
        return Ok(vec![label.rename(new), block.add_attribute(&format!("iterator = {}", label.name()))]);
    }
    let uses = variables()
        .filter(|variable| variable.text() == label.name() && variable.binder_of(label.name()) == Some(block));
    Ok(std::iter::once(label).chain(uses).map(|name| name.rename(new)).collect())
}

pub(super) fn convert_to_blocks(attribute: Node<'_>, name: &str) -> Edits {
    let value = attribute.value();
    let objects: Vec<Node<'_>> = if value.is(Kind::Tuple) { value.children().collect() } else { vec![value] };
    if objects.is_empty()
        || !objects.iter().all(|object| object.is(Kind::Object))
        || attribute.parent().is_some_and(|body| body.is(Kind::Block) && !body.is_multiline())
    {
        return Err("expected a literal object or a non-empty literal list of objects, in a multi-line block".into());
    }
    let blocks = objects.into_iter().map(|object| object.render_as_block(name));
    Ok(vec![attribute.replace_text(&blocks.collect::<Result<Vec<_>, NoFixReason>>()?.join("\n\n"))])
}

/// Fails unless `block` has only attributes, and `name` is free to become an attribute beside it.
fn ensure_convertible(block: Node<'_>, name: &str) -> Result<(), NoFixReason> {
    let content = get_content(block);
    if let Some(inner) = content.structures().find(|member| member.is(Kind::Block)) {
        return Err(format!(
            "cannot convert `{}` to an object: it has a nested `{}` block",
            get_name(block),
            get_name(inner)
        ));
    }
    if content.labels().next().is_some() {
        return Err(format!("cannot convert `{}` to an object: it has labels", get_name(block)));
    }
    match block.parent() {
        Some(body) if name != get_name(block) => ensure_absent(body, name),
        Some(body) if body.entry(name).is_some() => Err(format!("`{name}` is already set here")),
        _ => Ok(()),
    }
}

/// Returns the object with the attributes and comments of `content`.
fn get_object(content: Node<'_>) -> Code {
    // `{ for = …` would start a `for` expression.
    let keyword =
        content.attributes().next().filter(|first| first.name() == "for").map(|first| first.rename("\"for\""));
    let header_length = content.brackets().start - content.start();
    Code::term(&splice_code(content, Vec::from_iter(keyword)).text[header_length..])
}

pub(super) fn convert_to_object(block: Node<'_>, name: &str) -> Edits {
    let block_count =
        block.parent().map_or(1, |body| body.structures().filter(|it| get_name(*it) == get_name(block)).count());
    if block_count > 1 {
        return Err(format!(
            "cannot convert `{}` to an object: expected 1 block, found {block_count}",
            get_name(block)
        ));
    }
    ensure_convertible(block, name)?;
    if let Some(dynamic) = DynamicBlock::of(block)? {
        let value = dynamic.to_single(&get_object(dynamic.content))?;
        return Ok(vec![block.replace_text(&Member::attribute(name, &value.code).text)]);
    }
    let keyword = block.attributes().next().filter(|first| first.name() == "for").map(|first| first.rename("\"for\""));
    let header = block.file.edit(Span::new(block.start(), block.brackets().start), format!("{name} = "));
    Ok(std::iter::once(header).chain(keyword).collect())
}

/// Replaces `blocks` with the attribute `name`, which lists their objects, or `element` for each.
pub(super) fn convert_to_list<'a>(
    blocks: &[Node<'a>],
    name: &str,
    element: Option<Node<'_>>,
    folder: &Folder<'a, '_>,
) -> Edits {
    let get_element = |block: Node<'a>| match element {
        Some(template) => Ok(folder.clone().bind_target(block).fold(template)?.code),
        None => ensure_convertible(block, name).map(|()| get_object(get_content(block))),
    };
    if let Some(body) = blocks[0].parent().filter(|_| name != get_name(blocks[0])) {
        ensure_absent(body, name)?;
    }
    // The comments of a single block stay with the attribute, and otherwise move into the list.
    let format_element = |text: String, block: Node<'_>| match blocks {
        [_] => text + ",",
        _ => add_comments(&(text + ","), block),
    };
    let mut operands = Vec::new();
    for run in blocks.chunk_by(|first, second| !is_dynamic(*first) && !is_dynamic(*second)) {
        if let Some(dynamic) = DynamicBlock::of(run[0])? {
            let list = dynamic.to_list(&get_element(run[0])?)?.text;
            operands.push((format_element(list.clone(), run[0]), list));
            continue;
        }
        let mut lines = Vec::new();
        for &block in run {
            lines.push(format_element(get_element(block)?.operand(Precedence::Conditional), block));
        }
        let list = format!("[\n\t{}\n]", nested(&lines.join("\n")));
        operands.push((format!("{list},"), list));
    }
    let value = match &operands[..] {
        [(_, list)] => list.clone(),
        _ => {
            format!("concat(\n\t{}\n)", nested(&Vec::from_iter(operands.into_iter().map(|(line, _)| line)).join("\n")))
        }
    };
    let first = if blocks.len() == 1 { blocks[0].span() } else { blocks[0].span_with_comments() };
    let attribute = blocks[0].file.edit(first, blocks[0].file.attach(&format!("{name} = {value}"), first.start));
    Ok(std::iter::once(attribute).chain(remove_members(&blocks[1..], true)).collect())
}

/// Removes the argument `flag` from each of `blocks`, and keeps the block only where that argument was true.
pub(super) fn apply_enabled_flag(blocks: &[Node<'_>], flag: &str, module: &Module<'_>) -> Edits {
    let (mut edits, mut disabled) = (Vec::new(), Vec::new());
    for &block in blocks {
        let Some(attribute) = get_content(block).entry(flag) else { continue };
        let condition = Term::of(attribute.value(), module);
        match (condition.as_condition(), DynamicBlock::of(block)?) {
            (Some(true), _) => edits.push(attribute.remove()),
            (Some(false), _) => disabled.push(block),
            (None, Some(dynamic)) => {
                edits.extend([dynamic.for_each.replace(&dynamic.filter(&condition.code)?), attribute.remove()]);
            }
            (None, None) => edits.push(block.replace_text(&format_conditional_block(block, attribute, condition)?)),
        }
    }
    edits.extend(remove_members(&disabled, false));
    Ok(edits)
}

/// Returns the static `block`, without `attribute`, as a `dynamic` block that is generated where `condition` holds.
fn format_conditional_block(block: Node<'_>, attribute: Node<'_>, condition: Term) -> Result<String, NoFixReason> {
    let name = block.name();
    if block.rebinds(name) {
        return Err(format!("the iterator of `dynamic \"{name}\"` would hide `{name}`"));
    }
    let for_each = Term::conditional(condition, Term::list(vec![Term::number(1.0)]), Term::list(Vec::new()));
    let body = &splice_code(block, vec![attribute.remove()]).text[block.brackets().start - block.start()..];
    let contents = format!("{}\n\ncontent {body}", Member::attribute("for_each", &for_each.code).text);
    Ok(format_block(&format!("dynamic \"{name}\""), &contents))
}

/// Replaces `block` with its contents. Returns the edits and the members that its parent gains.
pub(super) fn flatten_block(block: Node<'_>) -> Result<(Vec<crate::text::TextEdit>, Vec<Member>), NoFixReason> {
    let (members, text) = match DynamicBlock::of(block)? {
        None => (Vec::from_iter(block.structures().map(Member::of)), get_contents(block)),
        Some(dynamic) => {
            let members = dynamic.content.structures().map(|member| lift_member(member, dynamic));
            let members = members.collect::<Result<Vec<_>, _>>()?;
            let text = join_members(&members);
            (members, text)
        }
    };
    if let Some(body) = block.parent() {
        ensure_no_conflict(body, &members, &[block])?;
    }
    Ok((vec![if text.is_empty() { block.remove() } else { block.replace_text(&text) }], members))
}

/// Returns the equivalent of `member` of `dynamic`'s content, for use outside that block.
pub(super) fn lift_member(member: Node<'_>, dynamic: DynamicBlock<'_>) -> Result<Member, NoFixReason> {
    let lifted = if member.is(Kind::Attribute) {
        Member::attribute(member.name(), &dynamic.to_single(&Code::of(member.value()))?.code)
    } else if is_dynamic(member) {
        return Err(format!("cannot move `dynamic \"{}\"` out of another `dynamic` block", get_name(member)));
    } else {
        Member::dynamic(member.name(), &Code::of(dynamic.for_each), dynamic.iterator, &get_contents(member))
    };
    Ok(lifted.with_comments_of(member))
}
