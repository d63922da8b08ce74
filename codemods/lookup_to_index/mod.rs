use crate::change::Fix;
use crate::configs::{Reference, Version};
use crate::diagnostics::NoFixReason;
use crate::eval::{Availability, Type, evaluate_constant};
use crate::rules::{Codemod, Context, Findings, Group};
use crate::semantic::{Module, ModuleInstance, StaticRole, get_static_role, is_guarded};
use crate::syntax::prescan::may_call;
use crate::syntax::{Code, Kind, Node, Precedence, is_identifier, quote};
use std::cell::OnceCell;

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Modernize, page, check)
        .with_trigger_literals(&["lookup"])
        .with_prescan(|text| may_call(text, "lookup", 2))
        .since(Version(0, 12, 0))
}

fn check<'m>(cx: &Context<'_, 'm>, findings: &mut Findings) {
    let instances = OnceCell::new();
    for call in cx.all(Kind::Call) {
        let Some([map, key]) = call.call("lookup") else { continue };
        let is_in_try = call.ancestors().any(|outer| outer.is_call("try") || outer.is_call("can"));
        let is_checked = || {
            key.unwrapped().is(Kind::String) && get_key_role(map.unwrapped(), cx.module) == Ok(StaticRole::Attribute)
        };
        let risks = [
            (is_guarded(call) && is_checked())
                .then_some("Terraform validates a static attribute even in a branch that is not taken"),
            (!key.is(Kind::String) && is_sensitive(key, cx.module, &instances)).then_some(
                "the key is sensitive, and an index into an object does not mark the result as lookup() does",
            ),
            (is_in_try && may_index_list(map, key, cx.module))
                .then_some("lookup() fails on a list, and an index does not"),
        ];
        let fix = create_index(call, [map, key], is_in_try, cx.module).map(|code| Fix::from(call.replace(&code)));
        findings
            .at(call, "lookup() without a default is an index")
            .try_fix(fix.map(|fix| fix.with_risks(risks.into_iter().flatten())));
    }
}

/// Whether `key` is sensitive by its own declarations, or in any instance of the module.
fn is_sensitive<'m>(key: Node<'m>, module: &Module<'m>, instances: &OnceCell<Vec<ModuleInstance<'m>>>) -> bool {
    if Reference::within(key).next().is_none() {
        return evaluate_constant(key).is_ok_and(|value| value.deep_marks().is_sensitive);
    }
    let Ok(value) = module.evaluate(key) else { return false };
    let depends_on_caller = !value.is_wholly_known() && value.availability() != Availability::Plan;
    let is_sensitive_in =
        |instance: &ModuleInstance<'m>| instance.evaluate(key).is_ok_and(|it| it.deep_marks().is_sensitive);
    value.deep_marks().is_sensitive
        || (depends_on_caller && instances.get_or_init(|| find_known_instances(module)).iter().any(is_sensitive_in))
}

/// Returns the instances that the known callers give `module`. A call that cannot be resolved is treated like one in
/// another repository, and does not withhold the fix.
fn find_known_instances<'m>(module: &Module<'m>) -> Vec<ModuleInstance<'m>> {
    let earlier_gap = module.snapshot.take_gap();
    let instances = module.instances();
    module.snapshot.take_gap();
    earlier_gap.into_iter().for_each(|gap| module.snapshot.record_gap(|| gap));
    instances
}

fn may_index_list<'m>(map: Node<'m>, key: Node<'m>, module: &Module<'m>) -> bool {
    let is_word = key.unwrapped().is(Kind::String) && key.number().is_none();
    !is_word && !module.evaluate(map).is_ok_and(|map| matches!(map.infer_type(), Type::Map(_) | Type::Object(_)))
}

fn create_index<'m>(
    call: Node<'m>,
    [map, key]: [Node<'m>; 2],
    is_in_try: bool,
    module: &Module<'m>,
) -> Result<Code, NoFixReason> {
    let literal = key.unwrapped();
    let is_constant = matches!(literal.kind(), Kind::String | Kind::Number | Kind::Keyword);
    let role = if is_constant { get_key_role(map.unwrapped(), module)? } else { StaticRole::Unchecked };
    let name = literal.string().filter(|name| is_identifier(name));
    // `terraform fmt` drops the word from `[true]`.
    let index = literal
        .boolean()
        .map_or_else(|| Code::of(key).operand(Precedence::Conditional), |flag| quote(&flag.to_string()));
    let step = match name {
        Some(name) if matches!(role, StaticRole::Output | StaticRole::Attribute) => format!(".{name}"),
        _ => format!("[{index}]"),
    };
    if is_in_try && matches!(role, StaticRole::Output | StaticRole::Attribute) {
        return Err(format!("Terraform validates `{step}` before try() or can() could catch its absence"));
    }
    let outer = call
        .wrapper()
        .parent()
        .filter(|outer| outer.is(Kind::Traversal) && matches!(role, StaticRole::Instance | StaticRole::Attribute));
    let is_quoted = |step: &Node<'_>| step.first_child().is_some_and(|key| key.unwrapped().is(Kind::String));
    if let Some(later) = outer.and_then(|outer| outer.steps().find(|step| is_in_try || is_quoted(step))) {
        return Err(format!(
            "without the call, Terraform would validate `{}` statically, and may reject it",
            later.text()
        ));
    }
    Ok(Code::term(Code::of(map).operand(Precedence::Term) + &step))
}

fn get_key_role<'m>(map: Node<'m>, module: &Module<'m>) -> Result<StaticRole, NoFixReason> {
    let root = map.only(Kind::Traversal).and_then(Node::first_child).unwrap_or(map);
    let Some([inner, _]) = root.call("lookup") else { return get_static_role(map, module) };
    // An inner call is about to become part of the traversal.
    let is_checked = get_key_role(inner.unwrapped(), module)
        .is_ok_and(|role| matches!(role, StaticRole::Instance | StaticRole::Attribute));
    Ok(if is_checked { StaticRole::Attribute } else { StaticRole::Unchecked })
}
