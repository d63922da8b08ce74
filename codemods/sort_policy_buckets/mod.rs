mod positional_reads;

use crate::change::Fix;
use crate::configs::{Address, Constraint, Reference, Version};
use crate::diagnostics::NoFixReason;
use crate::rules::{Codemod, Context, Findings, Group, OptionType};
use crate::semantic::{Module, Support};
use crate::syntax::{Kind, Node, Reordering};
use positional_reads::find_positional_read;

const BUCKET: &str = "policy_bucket";
const PROVIDER: &str = "CiscoDevNet/intersight";

/// The first provider version that ignores the order of `policy_bucket`.
const IGNORES_ORDER: Version = Version(1, 0, 57);

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Repair, page, check)
        .with_trigger_literals(&[BUCKET])
        .with_options(&[("order", OptionType::Strings)])
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    let order: Vec<String> = cx.option("order").iter().map(|object_type| to_snake_case(object_type)).collect();
    let rank = |name: String| (order.iter().position(|first| *first == name).unwrap_or(order.len()), name);
    let old_provider = std::cell::LazyCell::new(|| find_old_provider_constraint(cx.module));
    for resource in cx.blocks("resource").filter(|resource| resource.label(0).starts_with("intersight_")) {
        let Some(address) = Address::of(resource) else { continue };
        let blocks = resource
            .children()
            .filter(|block| block.is_block(BUCKET) || (block.is_block("dynamic") && block.label(0) == BUCKET));
        let lists = resource.get(BUCKET).into_iter().filter_map(|list| list.unwrapped().only(Kind::Tuple));
        for entries in std::iter::once(blocks.collect::<Vec<_>>()).chain(lists.map(|list| list.children().collect())) {
            let keyed: Vec<_> = entries.into_iter().map(|entry| (entry, get_policy_type(entry).map(rank))).collect();
            let Some(reordering) = Reordering::of(&keyed) else { continue };
            let finding = findings.at(
                reordering.disturbed[0],
                format!("the `policy_bucket` entries of `{address}` are not in order of object type"),
            );
            let fix = create_fix(&reordering, address, cx.module);
            match &*old_provider {
                Some(location) => finding
                    .try_fix(fix.map(|fix| fix.with_risk(format!("{location} requires an Intersight provider older than {IGNORES_ORDER}, where reordering an applied profile causes a permanent diff"))))
                    .help(format!("upgrade the provider to {IGNORES_ORDER} or later first")),
                None => finding.try_fix(fix),
            };
        }
    }
}

fn create_fix(reordering: &Reordering<'_>, address: Address<'_>, module: &Module<'_>) -> Result<Fix, NoFixReason> {
    module.ensure_not_overridden(address, &[BUCKET])?;
    let omits = |entry: &Node<'_>, name| get_arguments(*entry).get(name).is_none_or(|value| value.text() == "null");
    let is_partial = reordering.disturbed.iter().any(|entry| omits(entry, "moid") || omits(entry, "object_type"));
    let positional_read = find_positional_read(reordering.disturbed[0].top_level(), address, module);
    let risks = [
        is_partial
            .then(|| "an entry that omits `moid` or `object_type` may inherit it from the state by position".into()),
        positional_read.map(|read| format!("{} may read an entry by its position", read.location())),
    ];
    Ok(Fix::new(reordering.edits()?).with_risks(risks.into_iter().flatten()))
}

/// Describes the module, this one or a caller, whose constraint excludes [`IGNORES_ORDER`].
fn find_old_provider_constraint(module: &Module<'_>) -> Option<String> {
    let excludes_fixed_version = |module: &Module<'_>| {
        module.provider_support(PROVIDER, &Constraint::at_least(IGNORES_ORDER)) == Support::Absent
    };
    if excludes_fixed_version(module) {
        return Some("this module".to_owned());
    }
    let call = module.transitive_calls().into_iter().find(|call| excludes_fixed_version(&call.caller))?;
    Some(format!("the caller in {}", call.node.file.source.path.display()))
}

fn get_arguments(entry: Node<'_>) -> Node<'_> {
    if entry.is_block("dynamic") { entry.blocks("content").next().unwrap_or(entry) } else { entry }
}

/// Returns the type as the provider names its resource, without `intersight_`.
fn get_policy_type(entry: Node<'_>) -> Option<String> {
    let infer_from_reference = |value: Node<'_>, attribute: &str| {
        let reference = Reference::of(value.unwrapped())?;
        // Any other attribute in the path selects a different object.
        let mut attributes =
            reference.steps().filter(|step| step.is(Kind::GetAttr)).map(Node::name).filter(|name| *name != "results");
        let is_own = attributes.next().is_some_and(|name| name == attribute || (attribute, name) == ("moid", "id"))
            && attributes.next().is_none();
        reference.address.type_name.strip_prefix("intersight_").filter(|_| is_own).map(String::from)
    };
    match get_arguments(entry).get("object_type").filter(|value| value.text() != "null") {
        Some(value) => value
            .unwrapped()
            .string()
            .filter(|name| !name.is_empty())
            .map(|name| to_snake_case(&name))
            .or_else(|| infer_from_reference(value, "object_type")),
        None => infer_from_reference(get_arguments(entry).get("moid")?, "moid"),
    }
}

/// `boot.PrecisionPolicy` becomes `boot_precision_policy`.
fn to_snake_case(object_type: &str) -> String {
    let mut name = String::new();
    for character in object_type.trim_start_matches("intersight_").chars() {
        if (character == '.' || character.is_uppercase()) && !name.is_empty() && !name.ends_with('_') {
            name.push('_');
        }
        name.extend(character.to_lowercase().filter(|letter| *letter != '.'));
    }
    name
}
