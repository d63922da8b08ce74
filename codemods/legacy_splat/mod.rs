use crate::change::Fix;
use crate::configs::{AddressKind, Reference, Repetition, Version};
use crate::diagnostics::NoFixReason;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::semantic::{Module, is_guarded, render_static_steps};
use crate::syntax::prescan::has_step;
use crate::syntax::{Code, Kind, Node};
use crate::text::{Span, TextEdit, splice_within};

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Modernize, page, check)
        .with_trigger_literals(&["*"])
        .with_prescan(|text| has_step(text, |first| first == b'*'))
        .since(Version(0, 12, 0))
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    for splat in cx.all(Kind::LegacySplat) {
        let edit = rewrite_splat(splat, false, cx.module);
        findings.at(splat, "`.*` is the legacy form of `[*]`").try_fix(edit.map(Fix::from));
    }
}

/// Returns the steps that the legacy `splat` applies to each element.
fn find_element_steps(splat: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(splat.next_sibling(), |step| step.next_sibling())
        .take_while(|step| matches!(step.kind(), Kind::GetAttr | Kind::LegacyIndex))
}

/// Rewrites `splat` as an index or as `[*]`. With `includes_indexes`, the legacy indexes in its scope change too.
pub(super) fn rewrite_splat(
    splat: Node<'_>,
    includes_indexes: bool,
    module: &Module<'_>,
) -> Result<TextEdit, NoFixReason> {
    if let Some(edit) = select_instance(splat, module) {
        return Ok(edit);
    }
    let (file, traversal) = (splat.file, splat.parent().unwrap_or(splat));
    let last = find_element_steps(splat).last().unwrap_or(splat);
    let indexes = find_element_steps(splat)
        .filter(|step| includes_indexes && step.is(Kind::LegacyIndex))
        .map(|index| index.replace_text(&format!("[{}]", index.name())));
    let mut edits: Vec<TextEdit> = std::iter::once(splat.replace_text("[*]")).chain(indexes).collect();
    match last.next_sibling() {
        None => {}
        Some(next) if next.is(Kind::LegacySplat) => {
            return Err("Terraform rejects a `.*` directly inside another".into());
        }
        Some(_) if traversal.steps().take_while(|step| *step != splat).any(|step| step.is(Kind::Splat)) => {
            return Err("inside another splat, only a `for` expression can end this one before the next index".into());
        }
        // A bracket ends the scope of `.*`. Only parentheses end that of `[*]`.
        Some(_) => {
            edits.insert(0, file.edit(Span::at(traversal.start()), "("));
            edits.push(file.edit(Span::at(last.end()), ")"));
        }
    }
    Ok(file.edit(traversal.span(), splice_within(file.text(), traversal.span(), &edits)))
}

/// Rewrites `R.*.a[key]` as `R[key].a`. Returns `None` unless R has `count` and the two are equivalent.
fn select_instance(splat: Node<'_>, module: &Module<'_>) -> Option<TextEdit> {
    let traversal = splat.parent().filter(|traversal| traversal.file.comments_in(traversal.span()).is_empty())?;
    let reference = Reference::of(traversal).filter(|reference| reference.steps().next() == Some(splat))?;
    let path: Vec<Node<'_>> = find_element_steps(splat).collect();
    let index = path.last().unwrap_or(&splat).next_sibling()?.only(Kind::Index)?;
    let (address, key) = (reference.address, index.value().unwrapped());
    // A nested path may be missing in another instance, which makes only the splat fail.
    let may_catch_error = path.len() > 1 && traversal.ancestors().any(|outer| matches!(outer.name(), "try" | "can"));
    if may_catch_error
        || reference.address_context().is_some()
        || !(address.kind.has_type() || address.kind == AddressKind::Module)
    {
        return None;
    }
    let repetition = module.declaration(address)?.repetition();
    let Repetition::Count(_) = repetition else { return None };
    let instance = Code::term(reference.head().text()).then([index]);
    let later_steps = std::iter::successors(index.next_sibling(), |step| step.next_sibling());
    let steps = path.iter().copied().chain(later_steps);
    if !matches!(key.kind(), Kind::Number | Kind::String | Kind::Keyword) {
        return Some(traversal.replace(&instance.then(steps)));
    }
    // A constant key limits the dependency to one instance or output, and Terraform validates the steps after it.
    let keeps_dependencies = address.kind.has_type() && key.text() == "0" && repetition.at_most_one(module);
    let is_valid_path = !is_guarded(traversal) || (steps.clone().map(Node::name).eq(["id"]));
    (keeps_dependencies && is_valid_path).then(|| traversal.replace(&render_static_steps(instance, steps)))
}
