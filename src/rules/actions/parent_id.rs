//! The `id_of` conversion: replaces a parent's name with its ID.

use super::Effects;
use super::conversion::Converter;
use super::split::{InstanceSet, format_declaration};
use crate::configs::{Address, AddressKind, Reference, Repetition};
use crate::diagnostics::NoFixReason;
use crate::rules::members::join_members;
use crate::rules::model::ParentId;
use crate::rules::template::{Nullability, Term, render_body, splice_code};
use crate::semantic::Module;
use crate::syntax::pattern::same_code;
use crate::syntax::{Code, Kind, Node};
use foldhash::HashMap;
use std::cell::{OnceCell, RefCell};

/// Locals are followed this deep, which also ends a cycle.
const MAX_LOCAL_DEPTH: usize = 16;

/// The declarations of a module by type and name attribute, and then by the text of that attribute's value.
#[derive(Default)]
pub(super) struct ParentIndex<'m> {
    declarations: RefCell<HashMap<(String, String), DeclarationsByName<'m>>>,
    /// The data sources that set nothing but `provider`.
    shared_data_sources: OnceCell<Vec<Node<'m>>>,
}

type DeclarationsByName<'m> = HashMap<&'m str, Vec<Node<'m>>>;

impl<'m> ParentIndex<'m> {
    fn find_declarations(
        &self,
        module: &Module<'m>,
        type_name: &str,
        attribute: &str,
        name: Node<'_>,
    ) -> Vec<Node<'m>> {
        let mut index = self.declarations.borrow_mut();
        let by_name = index.entry((type_name.to_owned(), attribute.to_owned())).or_insert_with(|| {
            let mut by_name = DeclarationsByName::default();
            for block in module.parse_files_containing([type_name]).flat_map(Node::structures) {
                if let Some(value) =
                    block.get(attribute).filter(|_| Address::of(block).is_some_and(|it| it.type_name == type_name))
                {
                    by_name.entry(value.unwrapped().text()).or_default().push(block);
                }
            }
            by_name
        });
        by_name.get(name.text()).cloned().unwrap_or_default()
    }

    /// Returns a data source of `type_name` that has no arguments and the same `provider` as `child`.
    fn find_shared_data_source(&self, module: &Module<'m>, type_name: &str, child: Node<'_>) -> Option<Address<'m>> {
        let is_shared = |block: &Node<'_>| block.structures().all(|member| member.is_attribute("provider"));
        let blocks = self.shared_data_sources.get_or_init(|| module.blocks("data").filter(is_shared).collect());
        let provider = child.get("provider").map(Node::text);
        (blocks.iter())
            .filter(|block| block.label(0) == type_name && block.get("provider").map(Node::text) == provider)
            .filter_map(|block| Address::of(*block))
            .find(|address| module.ensure_not_overridden(*address, &[]).is_ok())
    }
}

/// Returns the ID of the object whose name is the expression `name`.
pub(super) fn find_parent_id(
    parent: &ParentId,
    name: Node<'_>,
    converter: &Converter<'_, '_>,
    effects: &mut Effects,
) -> Result<Term, NoFixReason> {
    let (module, child) = (converter.folder.module, converter.attribute.top_level());
    let code = match replace_name_read(parent, name, module, 0)
        .or_else(|| find_declaration_id(parent, name, child, converter))
    {
        Some(code) => code,
        None => add_data_source(parent, name, converter, effects)?,
    };
    Ok(Term::opaque(code, Nullability::Never))
}

/// Returns `expression` with its read of the parent's name changed to a read of the ID.
fn replace_name_read(parent: &ParentId, expression: Node<'_>, module: &Module<'_>, depth: usize) -> Option<Code> {
    let node = expression.unwrapped();
    let replace_operand =
        |operand: Node<'_>| Some(operand.replace(&replace_name_read(parent, operand, module, depth)?));
    match node.kind() {
        Kind::Call if matches!(node.name(), "element" | "one") => {
            return Some(splice_code(node, vec![replace_operand(node.operands().next()?)?]));
        }
        Kind::Call if node.name() == "join" => return Some(splice_code(node, vec![replace_operand(node.value())?])),
        Kind::Call if matches!(node.name(), "try" | "concat" | "coalesce" | "coalescelist") => {
            return Some(splice_code(node, node.operands().map(replace_operand).collect::<Option<_>>()?));
        }
        Kind::Conditional => {
            return Some(splice_code(node, node.operands().skip(1).map(replace_operand).collect::<Option<_>>()?));
        }
        _ => {}
    }
    let reference = Reference::of(node)?;
    if reference.address.kind == AddressKind::Local && reference.steps().next().is_none() && depth < MAX_LOCAL_DEPTH {
        module.ensure_not_overridden(reference.address, &[]).ok()?;
        return replace_name_read(parent, module.declaration(reference.address)?.value()?, module, depth + 1);
    }
    let step = reference.attribute().filter(|step| step.name() == parent.name_attribute)?;
    let is_parent = parent.type_names.iter().any(|type_name| type_name == reference.address.type_name);
    is_parent.then(|| splice_code(node, vec![step.rename(&parent.id_attribute)]))
}

/// Returns the ID of the only declaration in `module` that has the expression `name` as its name.
fn find_declaration_id(
    parent: &ParentId,
    name: Node<'_>,
    child: Node<'_>,
    converter: &Converter<'_, '_>,
) -> Option<Code> {
    let mut found = Vec::new();
    for type_name in &parent.type_names {
        found.extend(converter.cache.parents.find_declarations(
            converter.folder.module,
            type_name,
            &parent.name_attribute,
            name,
        ));
    }
    found.retain(|block| Address::of(*block) != Address::of(child));
    let [block] = found[..] else { return None };
    let address = Address::of(block)?;
    let key = match (Repetition::of(block), Repetition::of(child)) {
        (Repetition::One, _) => "",
        (Repetition::Count(own), Repetition::Count(other)) if same_code(own, other) => "[count.index]",
        (Repetition::ForEach(own), Repetition::ForEach(other)) if same_code(own, other) => "[each.key]",
        _ => return None,
    };
    // Another provider configuration may have another object of the same name.
    let [own_provider, child_provider] = [block, child].map(|block| block.get("provider").map(Node::text));
    (own_provider == child_provider).then(|| Code::term(format!("{address}{key}.{}", parent.id_attribute)))
}

fn add_data_source(
    parent: &ParentId,
    name: Node<'_>,
    converter: &Converter<'_, '_>,
    effects: &mut Effects,
) -> Result<Code, NoFixReason> {
    let (module, child) = (converter.folder.module, converter.attribute.top_level());
    let not_found = || {
        let types = parent.type_names.join(" or ");
        format!("`{}` is not the `{}` of a {types} in this module", name.text(), parent.name_attribute)
    };
    let template = parent.data_source.as_ref().ok_or_else(not_found)?.node();
    let is_in_loop = converter.attribute.ancestors().any(|outer| outer.is_block("dynamic"));
    // One branch of a conditional would be looked up even where the other applies.
    if is_in_loop
        || name != converter.attribute.value().unwrapped()
        || !Address::of(child).is_some_and(|it| it.kind.has_type())
    {
        return Err(not_found());
    }
    // Without arguments, the data source is the same for every resource and instance of one provider configuration.
    let is_shared = template.structures().next().is_none();
    let type_name = template.label(0);
    if is_shared && let Some(address) = converter.cache.parents.find_shared_data_source(module, type_name, child) {
        effects.risks.push(format!("it reads `{address}`, so that object must exist at plan time"));
        return Ok(Code::term(format!("{address}.{}", parent.id_attribute)));
    }
    let preferred =
        Address { kind: AddressKind::Data, type_name, name: if is_shared { "current" } else { child.label(1) } };
    let fresh_name = module.fresh_name(preferred);
    let address = Address { name: &fresh_name, ..preferred };
    let instances = if is_shared { InstanceSet::One } else { InstanceSet::of(child) };
    let arguments = join_members(&render_body(template, &converter.folder, None)?);
    effects.new_blocks.push(format_declaration(address, &instances, child, &arguments));
    effects.claim_declaration(address.to_string());
    effects.risks.push(format!("it adds `{address}`, so that object must exist at plan time"));
    Ok(Code::term(format!("{address}{}.{}", instances.get_index_step(), parent.id_attribute)))
}
