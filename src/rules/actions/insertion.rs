//! Actions that add attributes and blocks: `add`, `move_to` and `replace_with`.

use super::{Edits, Effects, Rewriter, block};
use crate::diagnostics::NoFixReason;
use crate::rules::dynamic::DynamicBlock;
use crate::rules::members::{
    Member, ensure_no_conflict, find_blocks, get_content, get_name, get_owner, has_member, is_dynamic, join_members,
    remove_members,
};
use crate::rules::model::Rule;
use crate::rules::scratch::Scratch;
use crate::rules::template::{Folder, Nullability, Term, render_body};
use crate::syntax::{Code, Kind, Node};
use crate::text::TextEdit;

/// Adds `members` to `body`: attributes after its leading attributes, and blocks at its end but before `lifecycle`.
fn insert_members(body: Node<'_>, mut members: Vec<Member>) -> Vec<TextEdit> {
    members.sort_by_key(|member| member.is_block);
    let text = join_members(&members);
    Vec::from_iter(members.first().map(|first| match body.structures().last() {
        _ if !first.is_block => body.add_attribute(&text),
        Some(last) if last.is_block("lifecycle") && body.is_multiline() => last.insert_before(&text),
        _ => body.add_section(&text),
    }))
}

pub(super) fn add_missing_members(
    body: Node<'_>,
    template: Node<'_>,
    folder: &Folder<'_, '_>,
    effects: &mut Effects,
) -> Edits {
    if template.structures().all(|member| has_member(body, get_name(member))) {
        return Ok(Vec::new());
    }
    let mut members = render_body(template, folder, None)?;
    members.retain(|member| !has_member(body, &member.name));
    members.iter().for_each(|member| effects.claim(body, &member.name, false));
    Ok(insert_members(body, members))
}

/// Returns the body `levels_up` blocks above `member`'s own, and the `dynamic` blocks between them, innermost first.
fn ascend(member: Node<'_>, levels_up: usize) -> Result<(Node<'_>, Vec<DynamicBlock<'_>>), NoFixReason> {
    let (mut body, mut dynamics) = (member.parent().unwrap_or(member), Vec::new());
    for _ in 0..levels_up {
        let owner = get_owner(body);
        dynamics.extend(DynamicBlock::of(owner)?);
        body = owner.parent().unwrap_or(owner);
    }
    Ok((body, dynamics))
}

pub(super) fn move_attribute(
    attribute: Node<'_>,
    mut value: Term,
    levels_up: usize,
    path: &[String],
    effects: &mut Effects,
) -> Edits {
    let (anchor, dynamics) = ascend(attribute, levels_up)?;
    let (name, parents) = path.split_last().ok_or("`move_to` is empty")?;
    if value.is_null() {
        return Ok(vec![attribute.remove()]);
    }
    for dynamic in dynamics {
        value = dynamic.to_single(&value.code)?;
    }
    if let Some(parent) = parents.first().filter(|parent| !has_member(anchor, parent))
        && value.nullability() == Nullability::Likely
    {
        effects.risks.push(format!("the new `{parent}` block also exists where `{name}` is null"));
    }
    let member = Member::attribute(name, &value.code).with_comments_of(attribute);
    relocate_members(&[attribute], anchor, parents, vec![member], effects)
}

pub(super) fn move_blocks(blocks: &[Node<'_>], levels_up: usize, path: &[String], effects: &mut Effects) -> Edits {
    let (anchor, dynamics) = ascend(blocks[0], levels_up)?;
    let (name, parents) = path.split_last().ok_or("`move_to` is empty")?;
    let mut members = Vec::new();
    for &original in blocks {
        let mut scratch = Scratch::new(original);
        if name != get_name(original) {
            scratch.apply(block::rename_block(scratch.get(original)?, name)?)?;
        }
        let renamed = scratch.get(original)?;
        let member = match dynamics[..] {
            [] => Member::of(renamed),
            [dynamic] => block::lift_member(renamed, dynamic)?,
            _ => return Err(format!("cannot move `{}` out of nested `dynamic` blocks", get_name(original))),
        };
        members.push(member.with_comments_of(original));
    }
    relocate_members(blocks, anchor, parents, members, effects)
}

/// Removes `originals`, and adds `members` in the blocks `parents` below `anchor`, which are created if missing.
fn relocate_members(
    originals: &[Node<'_>],
    anchor: Node<'_>,
    parents: &[String],
    mut members: Vec<Member>,
    effects: &mut Effects,
) -> Edits {
    let (body, missing) = find_innermost_block(anchor, parents)?;
    for parent in missing.iter().rev() {
        members = vec![Member::block(parent, &join_members(&members))];
    }
    ensure_no_conflict(body, &members, originals)?;
    members.iter().for_each(|member| effects.claim(body, &member.name, member.is_block && missing.is_empty()));
    let mut scratch = Scratch::new(anchor);
    let copies = originals.iter().map(|original| scratch.get(*original)).collect::<Result<Vec<_>, _>>()?;
    scratch.apply(remove_members(&copies, true))?;
    scratch.apply(insert_members(find_innermost_block(scratch.get(anchor)?, parents)?.0, members))?;
    scratch.get_edits()
}

/// Follows `path` from `body` as far as the blocks exist. Returns the last block and the rest of `path`.
fn find_innermost_block<'a, 'p>(
    mut body: Node<'a>,
    path: &'p [String],
) -> Result<(Node<'a>, &'p [String]), NoFixReason> {
    for (index, name) in path.iter().enumerate() {
        match find_blocks(body, name)[..] {
            [] => return Ok((body, &path[index..])),
            [block] if !is_dynamic(block) => body = block,
            _ => return Err(format!("expected at most 1 `{name}` block to move into, and not a `dynamic` one")),
        }
    }
    Ok((body, &[]))
}

impl Rewriter<'_, '_> {
    /// The `replace_with` action.
    pub(super) fn replace_targets(
        self,
        rule: &Rule,
        body: Node<'_>,
        targets: &[Node<'_>],
        template: Node<'_>,
        effects: &mut Effects,
    ) -> Edits {
        let (mut edits, mut added) = (Vec::new(), Vec::<Member>::new());
        for &target in targets {
            let members = self.render_replacement_members(rule, body, target, template)?;
            ensure_no_conflict(body, &members, targets)?;
            if let Some(repeated) =
                members.iter().find(|it| !it.is_block && added.iter().any(|other| other.name == it.name))
            {
                return Err(format!("more than one `{}` block would set `{}`", rule.target_name(), repeated.name));
            }
            effects.claim_members(body, &members);
            let is_last_attribute = target.next_sibling().is_none_or(|next| next.is(Kind::Block));
            let has_blocks = members.iter().any(|member| member.is_block);
            let is_inline = body.is(Kind::Block) && !body.is_multiline();
            if target.is(Kind::Attribute) && ((has_blocks && !is_last_attribute) || is_inline) && !members.is_empty() {
                let mut members = members;
                members[0] = members[0].clone().with_comments_of(target);
                return relocate_members(&[target], body, &[], members, &mut Effects::default());
            }
            // A block is set off from the attribute above it.
            let line_above = target.file.text()[..target.file.source.line_start(target.start())].lines().next_back();
            let follows_attribute = target.is(Kind::Attribute)
                && target.comments_above().is_empty()
                && line_above.is_some_and(|line| !line.trim().is_empty() && !line.trim_end().ends_with('{'));
            let edit = match members.first() {
                None => target.remove(),
                Some(first) if first.is_block && follows_attribute => {
                    let start = target.file.source.line_start(target.start());
                    edits.push(target.file.edit(crate::text::Span::at(start), target.file.newline_at(start)));
                    target.replace_text(&join_members(&members))
                }
                Some(_) => target.replace_text(&join_members(&members)),
            };
            edits.push(edit);
            added.extend(members.into_iter().filter(|member| !member.is_block));
        }
        Ok(edits)
    }

    fn render_replacement_members(
        self,
        rule: &Rule,
        body: Node<'_>,
        target: Node<'_>,
        template: Node<'_>,
    ) -> Result<Vec<Member>, NoFixReason> {
        let folder = self.create_folder(rule, body, target);
        if target.is(Kind::Attribute) {
            let value = Term::of(target.value(), self.module);
            return match rule.keeps_null {
                true if value.is_null() => Ok(Vec::new()),
                true => render_body(template, &folder.bind_value("_VALUE", value.assume_not_null()), Some(&value)),
                false => render_body(template, &folder, None),
            };
        }
        let condition = rule.matcher.condition.as_ref().map(|condition| condition.node());
        let uses = std::iter::once(template).chain(condition).flat_map(|code| code.free_uses("_VALUE"));
        let read_names = Vec::from_iter(uses.filter_map(Node::next_sibling).map(Node::name));
        if let Some(unread) = get_content(target).structures().find(|member| !read_names.contains(&get_name(*member))) {
            return Err(format!("the rule has no replacement for `{}.{}`", rule.target_name(), get_name(unread)));
        }
        let members = render_body(template, &folder, None)?;
        let Some(dynamic) = DynamicBlock::of(target)? else { return Ok(members) };
        // The members use the iterator, so they are lifted out of a copy of the `dynamic` block.
        let repeated =
            Member::dynamic(rule.target_name(), &Code::of(dynamic.for_each), dynamic.iterator, &join_members(&members));
        let mut scratch = Scratch::new(target);
        scratch.apply(vec![scratch.get(target)?.replace_text(&repeated.text)])?;
        Ok(block::flatten_block(scratch.get(target)?)?.1)
    }
}
