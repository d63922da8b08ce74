//! The `target-schema` codemod, which reports what the target version's schema rejects.

use super::providers::{ProviderSchema, Schemas, find_body, get_member_name, is_meta_argument};
use super::schema::{Member, Shape};
use super::{Component, Versions};
use crate::configs::{Address, AddressKind, Constraint, Reference, Version, is_override};
use crate::diagnostics::suggest_name;
use crate::rules::{Context, Findings};
use crate::semantic::Support;
use crate::syntax::{Fragment, Kind, Node};
use std::collections::{HashMap, HashSet};

pub(super) fn check(cx: &Context<'_, '_>, versions: &Versions, findings: &mut Findings) {
    let schemas = Schemas::new(*cx.module, versions);
    let mut checked_providers = HashMap::new();
    let mut find_provider = |block| {
        let provider = schemas.find_provider(block).filter(|provider| provider.is_exact)?;
        checked_providers
            .entry(&provider.index.name)
            .or_insert_with(|| is_checked(provider, &schemas))
            .then_some(provider)
    };
    for block in cx.top_level() {
        if let Some(provider) = find_provider(block) {
            Checker { schemas: &schemas, provider, findings }.check_block(block);
        }
    }
    for reference in cx.all(Kind::Traversal).filter_map(Reference::of) {
        if !matches!(reference.address.kind, AddressKind::Resource | AddressKind::Data) || reference.is_state_address()
        {
            continue;
        }
        if let Some(declaration) = cx.module.declaration(reference.address)
            && let Some(provider) = find_provider(declaration.node())
        {
            let steps = reference.steps().skip_while(|step| !step.is(Kind::GetAttr));
            Checker { schemas: &schemas, provider, findings }.check_read(declaration.node(), steps);
        }
    }
}

/// A provider with no pack is checked along with Terraform, if the module accepts its indexed release.
fn is_checked(provider: ProviderSchema, schemas: &Schemas<'_, '_>) -> bool {
    let is_upgraded = |component| schemas.versions.get_target(component, schemas.module.path).is_some();
    if let Some(component) = Component::from_provider(&provider.index.name) {
        return is_upgraded(component);
    }
    let (source, current) =
        (format!("hashicorp/{}", provider.index.name), Constraint::at_least(Version(provider.major, 0, 0)));
    is_upgraded(Component::Terraform) && schemas.module.provider_support(&source, &current) != Support::Absent
}

struct Checker<'a, 'm> {
    schemas: &'a Schemas<'a, 'm>,
    provider: ProviderSchema,
    findings: &'a mut Findings,
}

impl<'m> Checker<'_, 'm> {
    /// Whether the module uses a release that is newer than the index, and so may have members that it lacks.
    fn is_index_outdated(&self) -> bool {
        let component = Component::from_provider(&self.provider.index.name);
        let start =
            component.map_or_default(|component| self.schemas.versions.get_start(component, self.schemas.module.path));
        start.lowest > self.provider.index.release(self.provider.major)
    }

    fn report(&mut self, location: impl Into<Fragment<'m>>, message: String, changed_in: u32, advice: Option<String>) {
        let name = &self.provider.index.name;
        let url = match Component::from_provider(name) {
            Some(component) => component.get_guide_url(
                changed_in
                    .clamp(*component.pack_majors().start(), self.provider.major.max(*component.pack_majors().start())),
            ),
            None => format!("https://registry.terraform.io/providers/hashicorp/{name}/latest/docs"),
        };
        self.findings.at(location, message).help(advice.map_or_default(|advice| format!("{advice}\n")) + "see " + &url);
    }

    /// Returns the child `name` of `parent`, or reports at `location` that the target version lacks it.
    fn require_child(
        &mut self,
        parent: Member,
        name: &str,
        location: impl Into<Fragment<'m>>,
        subject: &str,
    ) -> Option<Member> {
        let (component, major) = (&self.provider.index.name, self.provider.major);
        if let Some(child) = parent.find_child(name, major) {
            return Some(child);
        }
        match parent.find_child_or_removed(name, major) {
            Some(removed) => {
                let removed_in = removed.last_major + 1;
                self.report(location, format!("{subject} was removed in {component} {removed_in}"), removed_in, None);
            }
            None if self.is_index_outdated() => {}
            None => {
                let similar = suggest_name(name, parent.children(major).map(|child| child.name));
                let release = self.provider.index.release(major);
                self.report(location, format!("{subject} does not exist in {component} {release}"), major, similar);
            }
        }
        None
    }

    fn check_block(&mut self, block: Node<'m>) {
        let Some((parent, type_name)) = self.provider.locate_type(block) else { return };
        let subject =
            format!("the {} `{type_name}`", if block.name() == "data" { "data source" } else { "resource type" });
        let Some(schema) = self.require_child(parent, type_name, block, &subject) else { return };
        // Another block may supply a required argument.
        let is_partial = is_override(block.file)
            || Address::of(block).is_some_and(|address| self.schemas.module.declaration_nodes(address).len() > 1)
            || (block.name() == "provider"
                && block.structures().all(is_meta_argument)
                && self.schemas.module.is_called());
        self.check_body(block, schema, block.label(0), is_partial);
        for variable in block.free_uses("self") {
            self.check_read(block, std::iter::successors(variable.next_sibling(), |step| step.next_sibling()));
        }
        let ignored =
            block.blocks("lifecycle").filter_map(|lifecycle| lifecycle.get("ignore_changes")?.only(Kind::Tuple));
        for name in
            ignored.flat_map(Node::children).filter_map(|path| path.descendants().find(|node| node.is(Kind::Variable)))
        {
            self.require_child(schema, name.text(), name, &format!("`{type_name}.{}`", name.text()));
        }
    }

    fn check_body(&mut self, body: Node<'m>, schema: Member, path: &str, is_partial: bool) {
        let (component, major) = (&self.provider.index.name, self.provider.major);
        let is_top_level = body == body.top_level();
        let (mut present_names, mut static_blocks) = (HashSet::new(), HashSet::new());
        for structure in body.structures().filter(|structure| !is_top_level || !is_meta_argument(*structure)) {
            let name = get_member_name(structure);
            present_names.insert(name);
            let member_path = format!("{path}.{name}");
            let Some(member) = self.require_child(schema, name, structure, &format!("`{member_path}`")) else {
                continue;
            };
            let is_block = structure.is(Kind::Block);
            let is_repeated = structure.is_block(name) && !static_blocks.insert(name);
            let problem = match is_block {
                _ if member.is_computed_only() => "is read-only",
                true if !member.accepts_block() => "is an argument, not a block,",
                false if !member.accepts_attribute() => "is a block, not an argument,",
                true if is_repeated && member.is_single_block() => "takes at most one block",
                false if is_literal_mismatch(structure.value(), member) => "takes a value of another type",
                _ => "",
            };
            if !problem.is_empty() {
                self.report(
                    structure,
                    format!("`{member_path}` {problem} in {component} {major}"),
                    member.first_major,
                    None,
                );
            } else if let Some(nested_body) = find_body(structure) {
                self.check_body(nested_body, member, &member_path, false);
            }
        }
        for member in schema.children(major).filter(|member| member.is_required() && !is_partial) {
            if !present_names.contains(member.name) && body.blocks("_").next().is_none() {
                self.report(
                    body,
                    format!("`{path}.{}` is required in {component} {major}", member.name),
                    member.first_major,
                    None,
                );
            }
        }
    }

    /// Checks `steps`, which follow one instance of the resource or data source `block`.
    fn check_read(&mut self, block: Node<'m>, steps: impl Iterator<Item = Node<'m>>) {
        let (component, major) = (&self.provider.index.name, self.provider.major);
        let found = self.provider.locate_type(block).and_then(|(parent, name)| parent.find_child(name, major));
        let Some(mut member) = found else { return };
        let mut path = block.label(0).to_owned();
        // Whether the value so far is a collection of `member`'s elements, as opposed to one element.
        let mut is_collection = false;
        let mut steps = steps.peekable();
        let traversal = steps.peek().and_then(|step| step.parent());
        let legacy_splat = traversal.and_then(|traversal| traversal.steps().find(|step| step.is(Kind::LegacySplat)));
        for step in steps {
            let is_numeric_index =
                step.is(Kind::LegacyIndex) || (step.is(Kind::Index) && step.value().is(Kind::Number));
            let problem = match (step.kind(), is_collection) {
                // After `.*`, a bracket applies to the list of results.
                (Kind::Index, _) if legacy_splat.is_some_and(|splat| splat.start() < step.start()) => return,
                (Kind::GetAttr, false) if member.has_children() => {
                    path = format!("{path}.{}", step.name());
                    let Some(child) =
                        self.require_child(member, step.name(), Fragment::through(step), &format!("`{path}`"))
                    else {
                        return;
                    };
                    (member, is_collection) = (child, child.is_sequence() || child.shape() == Shape::Map);
                    continue;
                }
                (Kind::GetAttr, true) if member.is_sequence() => "is a list or a set, which has no attributes,",
                (Kind::Index | Kind::LegacyIndex, true) if member.shape() == Shape::Set => {
                    "is a set, which has no index,"
                }
                (_, true) => {
                    is_collection = false;
                    continue;
                }
                (_, false) if is_numeric_index && matches!(member.shape(), Shape::Object | Shape::Primitive) => {
                    "is not a list"
                }
                _ => return,
            };
            return self.report(
                Fragment::through(step),
                format!("`{path}` {problem} in {component} {major}"),
                member.first_major,
                None,
            );
        }
    }
}

/// Whether `value` is a literal that cannot be converted to the type of `member`.
fn is_literal_mismatch(value: Node<'_>, member: Member) -> bool {
    let value = value.unwrapped();
    let is_primitive = matches!(value.kind(), Kind::String | Kind::Template | Kind::Heredoc | Kind::Number)
        || value.boolean().is_some();
    match member.shape() {
        Shape::Primitive => matches!(value.kind(), Kind::Tuple | Kind::Object),
        Shape::List | Shape::Set => is_primitive || value.is(Kind::Object),
        Shape::Map | Shape::Object => is_primitive || value.is(Kind::Tuple),
        Shape::Dynamic => false,
    }
}
