pub(super) mod lookup;

use crate::change::Fix;
use crate::configs::{Address, Reference, Repetition, is_json, is_override};
use crate::diagnostics::NoFixReason;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::semantic::render_static_steps;
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::{Code, Kind, Node, is_identifier};
use crate::text::TextEdit;
use lookup::{Equivalence, Resource, SelfLookup};

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Repair, page, check)
        .with_trigger_literals(&["provisioner"])
        .with_trigger_literals(&["connection"])
        .with_trigger_literals(&["postcondition"])
        .with_prescan(may_have_self_scope)
}

/// `connection` is a common word, but not before a brace.
fn may_have_self_scope(text: &str) -> bool {
    find_word_suffixes(text, "provisioner").any(|after| !after.starts_with(['=', '.', ',']))
        || ["connection", "postcondition"]
            .iter()
            .any(|word| find_word_suffixes(text, word).any(|after| after.starts_with('{')))
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    // Searching for an override would also parse the other files that mention the resource, which may be invalid.
    let may_be_overridden = cx.module.files().any(|file| is_override(file) || is_json(file));
    for block in cx.top_level() {
        let Some(address) = Address::of(block).filter(|address| address.kind.has_type()) else { continue };
        let mut references = find_self_scopes(block)
            .flat_map(Reference::within)
            .filter(|reference| reference.address == address)
            .peekable();
        if references.peek().is_none() {
            continue;
        }
        let resource = Resource::new(block, address, cx.module);
        for lookup in references.filter_map(|reference| SelfLookup::parse(reference, &resource)) {
            findings
                .at(lookup.location, format!("`{address}` references itself; use `self`"))
                .help(match (lookup.equivalence, resource.repetition) {
                    (Equivalence::Always, _) => {
                        "with two or more instances, Terraform fails on this with `Error: Cycle`"
                    }
                    (_, Repetition::One) => "this fails in a destroy provisioner, and if the resource has a `count`",
                    _ => "`self` is always the instance that is being provisioned",
                })
                .try_fix(create_fix(&lookup, &resource, may_be_overridden, cx));
        }
    }
}

fn create_fix(
    lookup: &SelfLookup<'_>,
    resource: &Resource<'_>,
    may_be_overridden: bool,
    cx: &Context<'_, '_>,
) -> Result<Fix, NoFixReason> {
    if lookup.location.node.rebinds("self") {
        return Err("`self` is a loop variable here; rename that first".into());
    }
    if may_be_overridden && lookup.equivalence != Equivalence::Always {
        cx.module.ensure_not_overridden(resource.address, Repetition::ARGUMENTS)?;
    }
    Ok(Fix::from(replace_with_self(lookup)?).with_risks(
        (lookup.equivalence == Equivalence::Invalid)
            .then_some("this lookup is invalid, so it may have been meant for another instance"),
    ))
}

/// After `self` the whole traversal is static, so a quoted key that Terraform would reject becomes an attribute.
fn replace_with_self(SelfLookup { location, path, .. }: &SelfLookup<'_>) -> Result<TextEdit, NoFixReason> {
    // The lookup may be the root of an outer traversal, as in `element(R, i)["name"]`.
    let outer = location.node.parent().filter(|outer| outer.is(Kind::Traversal));
    let later_steps = location.later_steps().chain(outer.into_iter().flat_map(Node::steps));
    let steps: Vec<Node<'_>> = path.iter().copied().chain(later_steps).collect();
    let get_quoted_key = |step: &Node<'_>| step.only(Kind::Index)?.value().unwrapped().string().map(String::from);
    if let Some(key) = steps.first().and_then(get_quoted_key).filter(|key| !is_identifier(key)) {
        return Err(format!("{} is not the name of an attribute", crate::syntax::quote(&key)));
    }
    let code = render_static_steps(Code::term("self"), steps.iter().copied());
    if code.text == Code::term("self").then(steps.iter().copied()).text {
        return Ok(location.replace(Code::term("self").then(path.iter().copied())));
    }
    Ok(outer.unwrap_or(location.node).replace(&code))
}

fn find_self_scopes(resource: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let postconditions = resource.blocks("lifecycle").flat_map(|lifecycle| lifecycle.blocks("postcondition"));
    // In a data source, `connection` is an ordinary block of the provider's.
    let provisioning = resource.children().filter(move |part| {
        resource.name() == "resource" && (part.is_block("connection") || part.is_block("provisioner"))
    });
    provisioning.chain(postconditions)
}
