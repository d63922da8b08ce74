mod order;

use crate::change::Fix;
use crate::configs::{Address, AddressKind, Repetition, Version};
use crate::diagnostics::NoFixReason;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::semantic::Module;
use crate::syntax::{Kind, Node};
use order::DependencyOrder;
use std::cell::LazyCell;
use std::collections::BTreeMap;

const ENTITY: &str = "vsphere_vapp_entity";
const CAUSE: &str = "each creation rewrites the container's whole entity list, so parallel ones overwrite each other and a second apply is needed";
const SERIAL_APPLY: &str = "run `terraform apply -parallelism=1` when these are created or changed";

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Repair, page, check).with_trigger_literals(&[ENTITY]).since(Version(0, 12, 0))
}

struct Entity<'a> {
    block: Node<'a>,
    address: Address<'a>,
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    let blocks = cx.module.parse_files_containing([ENTITY]).flat_map(|root| root.blocks("resource"));
    let addresses = blocks.filter(|block| block.label(0) == ENTITY).filter_map(Address::of);
    let order = DependencyOrder::new(addresses, cx.module);
    for entities in group_by_container(&order, cx.module).into_values() {
        let (single, repeated): (Vec<_>, Vec<_>) =
            entities.into_iter().partition(|entity| Repetition::of(entity.block).at_most_one(cx.module));
        for entity in &repeated {
            findings
                .at(entity.block, format!("the instances of `{}` share a container: {CAUSE}", entity.address))
                .try_fix(Err("the instances of one resource cannot be ordered in HCL".into()))
                .help(SERIAL_APPLY);
        }
        let ordered_with: Vec<_> =
            repeated.iter().map(|entity| LazyCell::new(|| order.find_ordered_with(entity.address))).collect();
        for (index, entity) in single.iter().enumerate() {
            let describe_race = |other: &Entity<'_>| {
                format!(
                    "`{}` and `{}` share a container with no order between them: {CAUSE}",
                    entity.address, other.address
                )
            };
            if let Some(previous) =
                single[..index].last().filter(|previous| !order.depends_on(entity.address, previous.address))
            {
                findings.at(entity.block, describe_race(previous)).try_fix(add_dependency(entity, previous, cx.module));
            } else if let Some(index) = ordered_with.iter().position(|ordered| !ordered.contains(&entity.address)) {
                findings
                    .at(entity.block, describe_race(&repeated[index]))
                    .try_fix(Err(format!("the instances of `{}` would still race", repeated[index].address)))
                    .help(SERIAL_APPLY);
            }
        }
    }
}

/// Returns each container's entities in topological order, so that chaining them creates no cycle.
fn group_by_container<'m>(order: &DependencyOrder<'m>, module: &Module<'m>) -> BTreeMap<String, Vec<Entity<'m>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &address in
        order.sorted.iter().filter(|address| address.kind == AddressKind::Resource && address.type_name == ENTITY)
    {
        let Some(block) = module.declaration(address).map(|declaration| declaration.node()) else { continue };
        if let Some(container) = find_container(block, module) {
            groups.entry(container).or_default().push(Entity { block, address });
        }
    }
    groups
}

/// Returns the code of the `container_id` of `entity`; `None` if it may differ between instances.
fn find_container<'m>(entity: Node<'m>, module: &Module<'m>) -> Option<String> {
    let id = module.resolve_alias(entity.get("container_id")?).ok()?;
    ["count", "each"]
        .iter()
        .all(|name| id.free_uses(name).next().is_none())
        .then(|| id.text().split_whitespace().collect())
}

fn add_dependency(entity: &Entity<'_>, previous: &Entity<'_>, module: &Module<'_>) -> Result<Fix, NoFixReason> {
    [entity, previous].iter().try_for_each(|entity| module.ensure_not_overridden(entity.address, &[]))?;
    let edits = match entity.block.get("depends_on") {
        Some(list) => {
            list.only(Kind::Tuple).ok_or("`depends_on` is not a list")?.add_element(&previous.address.to_string())
        }
        None => vec![entity.block.add_section(&format!("depends_on = [{}]", previous.address))],
    };
    Ok(Fix::new(edits).with_risk("it changes the order in which the entities are created and destroyed"))
}
