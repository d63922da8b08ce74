//! The `split` action: moves an argument or blocks into a new resource.

use super::imports::SplitImport;
use super::{Edits, Effects, Rewriter, TargetLocator, remove_siblings};
use crate::configs::{Address, AddressKind, Reference, Repetition, is_symbol};
use crate::diagnostics::NoFixReason;
use crate::rules::dynamic::DynamicBlock;
use crate::rules::members::{
    Member, format_block, get_content, get_contents, get_path, is_dynamic, join_members, remove_members,
};
use crate::rules::model::{Action, Rule, Split};
use crate::rules::readers::is_ignored;
use crate::rules::scratch::Scratch;
use crate::rules::template::{Folder, Nullability, Term, render_body, replace_prefix, replace_symbols, rewrite_code};
use crate::syntax::{Code, File, Fragment, Kind, Node, Precedence};
use crate::text::TextEdit;

/// The block that holds the targets in the scratch copy while the rule's action shapes them.
pub(in crate::rules) const SPLIT_CONTAINER: &str = "hclmend_split";

/// The `count` or `for_each` of a generated block.
pub(super) enum InstanceSet {
    One,
    Count(Code),
    ForEach(Code),
}

impl InstanceSet {
    pub(super) fn of(block: Node<'_>) -> Self {
        match Repetition::of(block) {
            Repetition::One => Self::One,
            Repetition::Count(count) => Self::Count(Code::of(count)),
            Repetition::ForEach(collection) => Self::ForEach(Code::of(collection)),
        }
    }

    /// The step that selects the current instance from within a block with the same instances.
    pub(super) fn get_index_step(&self) -> &'static str {
        match self {
            Self::One => "",
            Self::Count(_) => "[count.index]",
            Self::ForEach(_) => "[each.key]",
        }
    }

    /// Returns the instances for which `condition` holds. A `count` becomes a `for_each` if it uses `count.index`.
    fn filter(self, condition: &Term, parent: Node<'_>) -> Result<Self, NoFixReason> {
        if condition.as_condition() == Some(true) {
            return Ok(self);
        }
        let [key, value] = ["key", "value"].map(|name| Code::term(parent.unused_name(name)));
        let symbols = [("count", "index", &key), ("each", "key", &key), ("each", "value", &value)];
        let filter = rewrite_code(&condition.code, |root| Ok(replace_symbols(root, &symbols)))?.text;
        let (key, value) = (key.text, value.text);
        let when_present = |count| Term::conditional(condition.clone(), count, Term::number(0.0)).code;
        Ok(match self {
            Self::One => Self::Count(when_present(Term::number(1.0))),
            Self::Count(count) if filter == condition.code.text => {
                Self::Count(when_present(Term::opaque(count, Nullability::Never)))
            }
            Self::Count(count) => Self::ForEach(Code::term(format!(
                "{{ for {key} in range({}) : {key} => {key} if {filter} }}",
                count.text
            ))),
            Self::ForEach(collection) => {
                let collection = collection.operand(Precedence::Or);
                Self::ForEach(Code::term(format!(
                    "{{ for {key}, {value} in {collection} : {key} => {value} if {filter} }}"
                )))
            }
        })
    }
}

/// Returns a block that declares `address` with `instances`, the `provider` of `parent`, and `contents`.
pub(super) fn format_declaration(
    address: Address<'_>,
    instances: &InstanceSet,
    parent: Node<'_>,
    contents: &str,
) -> String {
    let repetition = match instances {
        InstanceSet::One => None,
        InstanceSet::Count(count) => Some(Member::attribute("count", count)),
        InstanceSet::ForEach(collection) => Some(Member::attribute("for_each", collection)),
    };
    let provider = parent.get("provider").map(|provider| Member::attribute("provider", &Code::of(provider)));
    let meta_arguments = join_members(&Vec::from_iter(repetition.into_iter().chain(provider)));
    let sections =
        Vec::from_iter([meta_arguments.as_str(), contents].into_iter().filter(|section| !section.is_empty()));
    format_block(
        &format!("{} \"{}\" \"{}\"", address.kind.block(), address.type_name, address.name),
        &sections.join("\n\n"),
    )
}

impl Rewriter<'_, '_> {
    pub(super) fn split_resource(
        self,
        rule: &Rule,
        split: &Split,
        body: Node<'_>,
        targets: &[Node<'_>],
        effects: &mut Effects,
    ) -> Edits {
        let parent = body.top_level();
        let address = Address::of(parent).filter(|address| address.kind == AddressKind::Resource);
        let address = address.ok_or("`split` applies only to a resource")?;
        self.module.ensure_not_overridden(address, &["count", "for_each", "provider"])?;
        if body.ancestors().any(is_dynamic) {
            return Err(format!("cannot split `{}` out of a `dynamic` block", rule.target_name()));
        }
        let (mut scratch, mut read_edits) = (Scratch::new(parent), Vec::new());
        let copies = TargetLocator::new(rule, body, targets).find_targets(&scratch)?;
        let presence = self.get_presence(rule, split, body, targets)?;
        let existing = self.find_existing_resource(split, address);
        if presence.as_condition() == Some(false) || (existing.is_some() && split.removes_if_exists) {
            scratch.apply(remove_members(&copies, false))?;
        } else {
            scratch.apply(remove_members(&copies, true))?;
            if let Some(other) = existing.filter(|_| split.for_each.is_none()) {
                return Err(format!("`{other}` already configures `{address}`; merge the two"));
            }
            if is_ignored(parent, &[get_path(body), vec![rule.target_name().to_owned()]].concat()) {
                return Err(format!("`ignore_changes` covers `{}`, so its real value may differ", rule.target_name()));
            }
            effects.risks.extend(find_computed_operand(&presence).map(|operand| {
                format!("the number of new instances depends on `{operand}`, which may be unknown at plan time")
            }));
            let folder = self.create_folder(rule, body, targets[0]);
            let instance = format!("{address}{}", InstanceSet::of(parent).get_index_step());
            let folder = folder.bind_value("_PARENT", Term::opaque(Code::term(instance), Nullability::Never));
            let instances = InstanceSet::of(parent).filter(&presence, parent)?;
            for (name, folder) in self.name_new_resources(split, address, &folder)? {
                let new_address = Address { type_name: &split.type_name, name: &name, ..address };
                let contents = self.shape_contents(rule, split, (body, targets), (&folder, &instances), effects)?;
                effects.new_blocks.push(format_declaration(new_address, &instances, parent, &contents));
                effects.claim_declaration(new_address.to_string());
                read_edits = self.move_reads(split, address, new_address, &presence, effects);
                let import =
                    SplitImport { parent, new_address, instances: &instances, presence: &presence, folder, split };
                self.import_split_resource(&import, rule.target_name(), effects)?;
            }
        }
        scratch.apply(remove_siblings(rule, scratch.get(body)?))?;
        Ok([scratch.get_edits()?, read_edits].concat())
    }

    /// Returns the edits that make reads of `split.moved_reads` refer to `new_address` instead of `parent`.
    fn move_reads(
        self,
        split: &Split,
        parent: Address<'_>,
        new_address: Address<'_>,
        presence: &Term,
        effects: &mut Effects,
    ) -> Vec<TextEdit> {
        let is_single = self.module.declaration(parent).is_some_and(|it| matches!(it.repetition(), Repetition::One));
        let mut edits = Vec::new();
        for name in &split.moved_reads {
            for read in self.module.find_attribute_reads(parent, &[name]).reads {
                let reference =
                    read.parent().and_then(Reference::of).filter(|it| it.address == parent && split.for_each.is_none());
                let edit = reference.and_then(|reference| match presence.as_condition() {
                    Some(true) => Some(read.file.edit(reference.head().span(), new_address.to_string())),
                    _ if is_single => Some(replace_prefix(
                        Fragment::through(read),
                        &Code::term(format!("one({new_address}[*].{name})")),
                    )),
                    _ => None,
                });
                if edit.is_none() {
                    effects.risks.push(format!("{} reads `{name}`, which `{new_address}` now has", read.location()));
                }
                edits.extend(edit);
            }
        }
        edits
    }

    /// Returns the condition under which an instance of the parent has the target.
    fn get_presence(
        self,
        rule: &Rule,
        split: &Split,
        body: Node<'_>,
        targets: &[Node<'_>],
    ) -> Result<Term, NoFixReason> {
        let mut presence = Term::boolean(false);
        for &target in targets {
            let dynamic = DynamicBlock::of(target)?;
            let mut condition = match dynamic {
                Some(dynamic) => dynamic.get_presence(),
                None if target.is(Kind::Attribute) && rule.keeps_null => {
                    Term::of(target.value(), self.module).compare(&Term::null(), false)
                }
                None => Term::boolean(true),
            };
            if let Some(template) = &split.condition {
                let own = self.create_folder(rule, body, target).fold(template.node())?;
                condition = match dynamic {
                    Some(dynamic) if own.is_opaque() => {
                        let results = Term::opaque(dynamic.to_list(&own.code)?, Nullability::Never);
                        Term::call("anytrue", &[&results], Nullability::Never)
                    }
                    _ => condition.combine(own, true),
                };
            }
            presence = presence.combine(condition, false);
        }
        Ok(presence)
    }

    /// Returns a resource of the new type that already configures `address`.
    fn find_existing_resource(self, split: &Split, address: Address<'_>) -> Option<String> {
        // The arguments that link the new resource to its parent are those of `add` that read `_PARENT`.
        let arguments = split.arguments.iter().flat_map(|arguments| arguments.node().attributes());
        let links =
            Vec::from_iter(arguments.filter(|argument| argument.free_uses("_PARENT").next().is_some()).map(Node::name));
        let references = self.module.find_module_references(address).into_iter();
        let existing = references
            .filter(|reference| reference.node.top_level_member().is_some_and(|it| links.contains(&it.name())));
        let mut existing = existing.filter_map(|reference| Address::of(reference.node.top_level()));
        existing
            .find(|other| other.kind == AddressKind::Resource && other.type_name == split.type_name)
            .map(|other| other.to_string())
    }

    /// Returns the name of each new resource, with `_ELEMENT` bound for it.
    fn name_new_resources<'a, 'm>(
        self,
        split: &Split,
        parent: Address<'_>,
        folder: &Folder<'a, 'm>,
    ) -> Result<Vec<(String, Folder<'a, 'm>)>, NoFixReason> {
        let get_name = |name: &str| self.module.fresh_name(Address { type_name: &split.type_name, name, ..parent });
        let Some(template) = &split.for_each else { return Ok(vec![(get_name(parent.name), folder.clone())]) };
        let collection = folder.fold(template.node())?;
        let elements =
            collection.as_list().ok_or_else(|| format!("expected a literal list, found `{}`", collection.code.text))?;
        let named = elements.iter().enumerate().map(|(index, element)| {
            let name = if elements.len() == 1 { parent.name.to_owned() } else { format!("{}_{index}", parent.name) };
            (get_name(&name), folder.bind_value("_ELEMENT", element.clone()))
        });
        Ok(named.collect())
    }

    /// Returns the body of the new resource: the `add` block, then the targets after the rule's nested rules and action.
    fn shape_contents(
        self,
        rule: &Rule,
        split: &Split,
        (body, targets): (Node<'_>, &[Node<'_>]),
        (folder, instances): (&Folder<'_, '_>, &InstanceSet),
        outer_effects: &mut Effects,
    ) -> Result<String, NoFixReason> {
        let (mut scratch, mut effects) = (Scratch::new(body.top_level()), Effects::default());
        let moved =
            Vec::from_iter(targets.iter().filter(|_| split.for_each.is_none()).map(|target| Member::of(*target)));
        scratch.apply(vec![scratch.get(body)?.add_section(&format_block(SPLIT_CONTAINER, &join_members(&moved)))])?;
        if !moved.is_empty() {
            // The new resource exists only if the block does, so a flattened block need not be `dynamic`.
            if let [target] = find_moved(&scratch, body)?[..]
                && matches!(rule.action, Action::Flatten)
                && let Some(dynamic) = DynamicBlock::of(target)?
            {
                scratch.apply(dynamic.inline_first_element()?)?;
                let target = find_moved(&scratch, body)?[0];
                scratch.apply(vec![
                    target.replace_text(&format_block(rule.target_name(), &get_contents(get_content(target)))),
                ])?;
            }
            self.run_nested_rules(
                &rule.nested,
                &mut scratch,
                |scratch| Ok(find_moved(scratch, body)?.into_iter().map(get_content).collect()),
                &mut effects,
            )?;
            let edits =
                self.apply_action(rule, find_container(&scratch, body)?, &find_moved(&scratch, body)?, &mut effects)?;
            scratch.apply(edits)?;
        }
        let arguments = split.arguments.iter().map(|arguments| render_body(arguments.node(), folder, None)).next();
        let arguments = join_members(&arguments.transpose()?.unwrap_or_default());
        let container = find_container(&scratch, body)?;
        let separator =
            if container.structures().next().is_some_and(|first| first.is(Kind::Block)) { "\n\n" } else { "\n" };
        let contents = [arguments, get_contents(container)].join(separator);
        scratch.apply(vec![container.replace_text(&format_block(SPLIT_CONTAINER, contents.trim()))])?;
        self.run_nested_rules(
            &split.nested,
            &mut scratch,
            |scratch| Ok(vec![find_container(scratch, body)?]),
            &mut effects,
        )?;
        if matches!((Repetition::of(body.top_level()), instances), (Repetition::Count(_), InstanceSet::ForEach(_))) {
            let uses =
                find_container(&scratch, body)?.all(Kind::Traversal).filter(|it| is_symbol(*it, "count", "index"));
            scratch.apply(uses.map(|index| index.replace_text("each.value")).collect())?;
        }
        // The parent's readers and names are not affected by what happens inside the new resource.
        outer_effects.risks.extend(effects.risks);
        outer_effects.new_blocks.extend(effects.new_blocks);
        Ok(get_contents(find_container(&scratch, body)?))
    }
}

/// Returns a resource, data source or module call that `condition` reads.
fn find_computed_operand(condition: &Term) -> Option<String> {
    let file = File::expression("condition", &condition.code.line_value());
    let mut addresses = Reference::within(file.root().ok()?).map(|reference| reference.address);
    addresses
        .find(|address| address.kind.has_type() || address.kind == AddressKind::Module)
        .map(|address| address.to_string())
}

fn find_container<'s, 'a>(scratch: &'s Scratch<'a>, body: Node<'a>) -> Result<Node<'s>, NoFixReason> {
    Ok(scratch.get(body)?.value())
}

fn find_moved<'s, 'a>(scratch: &'s Scratch<'a>, body: Node<'a>) -> Result<Vec<Node<'s>>, NoFixReason> {
    Ok(find_container(scratch, body)?.structures().collect())
}
