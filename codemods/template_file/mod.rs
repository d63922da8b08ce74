mod inline;

use super::unused_provider;
use crate::change::Fix;
use crate::configs::{Address, AddressKind, FileKind, Reference, Repetition, Version, is_symbol};
use crate::diagnostics::NoFixReason;
use crate::eval::{Value, evaluate_constant};
use crate::refactor::as_string_object;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::semantic::{AttributeReads, Module, ModuleInstance};
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::token::tokens;
use crate::syntax::{Code, File, Fragment, Kind, Node, Precedence, is_identifier, nested};
use crate::text::{Span, TextEdit, splice_within};
use foldhash::HashSet;
use std::cell::OnceCell;

const PROVIDER: &str = "template";
const TYPE: &str = "template_file";

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Modernize, page, check)
        .with_trigger_literals(&[TYPE])
        .with_trigger_literals(&[PROVIDER, "provider"])
        .with_prescan(|text| {
            find_word_suffixes(text, TYPE).next().is_some() || unused_provider::may_declare(text, PROVIDER)
        })
        .isolated()
        .since(Version(0, 12, 2))
}

type Instances<'m> = OnceCell<Vec<ModuleInstance<'m>>>;

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    let instances = OnceCell::new();
    for block in cx.blocks("data").filter(|block| block.label(0) == TYPE) {
        let Some(address) = Address::of(block) else { continue };
        findings
            .at(block, "the template provider is archived; templatefile() replaces it")
            .try_fix(create_fix(block, address, cx.module, &instances));
    }
    unused_provider::report_if_unused(cx, PROVIDER, true, findings);
}

fn create_fix<'m>(
    block: Node<'m>,
    address: Address<'m>,
    module: &Module<'m>,
    instances: &Instances<'m>,
) -> Result<Fix, NoFixReason> {
    module.ensure_not_overridden(address, &[])?;

    if let Some(other) =
        block.structures().find(|part| !matches!(part.name(), "template" | "vars" | "count" | "for_each"))
    {
        return Err(format!("a function call cannot have `{}`", other.name()));
    }
    let template = block.get("template").ok_or("there is no `template` argument")?;
    let call = match template.unwrapped().call("file") {
        Some([path]) => render_call(path, block, module, instances)?,
        None => inline::render_template(template, block)?,
    };
    let value = match Repetition::of(block) {
        Repetition::One => call,
        Repetition::Count(count) => {
            let index = block.unused_name("index");
            format!(
                "[\n\tfor {index} in range({}) : {}\n]",
                nested(&Code::of(count).operand(Precedence::Conditional)),
                nested(&substitute_symbols(&call, &[("count", "index", &index)])?)
            )
        }
        Repetition::ForEach(map) => {
            let [key, value] = ["each_key", "each_value"].map(|name| block.unused_name(name));
            let call = substitute_symbols(&call, &[("each", "key", &key), ("each", "value", &value)])?;
            format!(
                "{{\n\tfor {key}, {value} in {} : {key} => {}\n}}",
                nested(&Code::of(map).operand(Precedence::Or)),
                nested(&call)
            )
        }
    };
    let local = module.fresh_name(Address::untyped(AddressKind::Local, &format!("{}_rendered", address.name)));
    let definition = format!("{}\n{local} = {value}", collect_other_comments(block, &value));
    let mut edits = rewrite_references(address, &local, block, module)?;
    edits.push(block.replace_text(&format!("locals {{{}\n}}", nested(&definition))));
    Ok(Fix::new(edits).with_risk("templatefile() has Terraform's functions, not the provider's, and renders at plan what may have been rendered during apply"))
}

/// Returns the call of `templatefile()` that renders the file at `path` with the `vars` of `block`.
fn render_call<'m>(
    path: Node<'m>,
    block: Node<'m>,
    module: &Module<'m>,
    instances: &Instances<'m>,
) -> Result<String, NoFixReason> {
    let variables = match block.structures().filter(|part| part.name() == "vars").collect::<Vec<_>>()[..] {
        [] => "{}".into(),
        [vars] if vars.is(Kind::Attribute) => {
            let map = vars.value().unwrapped();
            let values = if map.is(Kind::Object) { Vec::new() } else { evaluate_in_instances(map, module, instances) };
            ensure_valid_names(values.iter().filter_map(Value::as_mapping).flat_map(|entries| entries.keys()))?;
            // A caller in another repository may rely on the default.
            let default = Reference::of(map)
                .and_then(|variable| evaluate_constant(module.declaration(variable.address)?.get("default")?).ok());
            let guard = values
                .iter()
                .chain(&default)
                .any(Value::is_null)
                .then(|| format!("{} == null ? {{}} : ", Code::of(map).operand(Precedence::Comparison)));
            guard.unwrap_or_default() + &as_string_object(map).text
        }
        [vars] if vars.structures().all(|part| part.is(Kind::Attribute)) => as_string_object(vars).text,
        _ => return Err("`vars` is not one map of strings".into()),
    };
    ensure_valid_names(
        block.get("vars").into_iter().flat_map(|vars| vars.unwrapped().children()).filter_map(Node::key),
    )?;
    Ok(format!("templatefile({}, {variables})", Code::of(path).operand(Precedence::Conditional)))
}

/// Returns every value that `node` may have in the instances of `module`.
fn evaluate_in_instances<'m>(node: Node<'m>, module: &Module<'m>, instances: &Instances<'m>) -> Vec<Value> {
    let values =
        instances.get_or_init(|| module.instances()).iter().filter_map(|instance| instance.evaluate(node).ok());
    values.flat_map(|value| value.possible_values().to_vec()).collect()
}

fn ensure_valid_names(mut names: impl Iterator<Item = impl AsRef<str>>) -> Result<(), NoFixReason> {
    match names.find(|name| !is_identifier(name.as_ref())) {
        Some(name) => Err(format!(
            "templatefile() rejects the variable name {:?}, which no template can read; remove it",
            name.as_ref()
        )),
        None => Ok(()),
    }
}

/// Returns the comments of `block` that are not in `kept`, each on a line of its own.
fn collect_other_comments(block: Node<'_>, kept: &str) -> String {
    let mut kept: Vec<&str> = tokens(kept).filter(|token| token.is_comment()).map(|token| token.text(kept)).collect();
    let comments = block.file.comments_in(block.span()).iter().map(|comment| comment.text(block.file.text()));
    let others = comments.filter(|comment| kept.extract_if(.., |other| other == comment).next().is_none());
    others.map(|comment| format!("\n{comment}")).collect()
}

/// Returns `code` with loop variables substituted for symbols such as `count.index`.
fn substitute_symbols(code: &str, names: &[(&str, &str, &str)]) -> Result<String, NoFixReason> {
    let file = File::expression("", code);
    let root = file.root().map_err(|error| error.message.clone())?;
    let mut edits = Vec::new();
    for variable in root.free_uses(names[0].0) {
        let symbol =
            Fragment::through(variable.next_sibling().filter(|step| step.is(Kind::GetAttr)).unwrap_or(variable));
        let (.., name) = names
            .iter()
            .find(|(root, attribute, _)| is_symbol(symbol, root, attribute))
            .ok_or(format!("`{}` is used as a whole", variable.text()))?;
        edits.push(file.edit(symbol.span(), *name));
    }
    Ok(splice_within(file.text(), root.span(), &edits))
}

/// Returns the edits that make each reader of `address`, which `block` declares, read the local named `local`.
fn rewrite_references<'m>(
    address: Address<'m>,
    local: &str,
    block: Node<'m>,
    module: &Module<'m>,
) -> Result<Vec<TextEdit>, NoFixReason> {
    let describe = |node: Node<'_>| format!("{} uses `{address}` other than for `rendered`", node.location());
    let AttributeReads { reads, escapes } = module.find_attribute_reads(address, &["rendered"]);
    let other_reads = ["id", "template", "vars", "filename"]
        .into_iter()
        .flat_map(|name| module.find_attribute_reads(address, &[name]).reads);
    let is_in_caller =
        |read: &Node<'_>| read.file.id.directory() != module.path && FileKind::of(read.file.name()).is_module_file();
    let unsupported = reads.iter().copied().filter(|read| !read.is(Kind::GetAttr) || is_in_caller(read));
    if let Some(node) = escapes.into_iter().chain(other_reads).chain(unsupported).next() {
        return Err(describe(node));
    }
    let is_repeated = Repetition::of(block).expression().is_some();
    let reading_blocks: HashSet<Node<'m>> = reads.iter().map(|read| read.top_level()).collect();
    let (mut edits, mut redundant_splats) = (Vec::new(), HashSet::default());
    for reference in module.find_references(address) {
        let top_level = reference.node.top_level();
        let is_exported = top_level.is_block("output") && !reading_blocks.contains(&top_level);
        if is_exported || reference.address_context().is_some() || top_level == block || reference.node.rebinds("local")
        {
            return Err(describe(reference.node));
        }
        edits.push(reference.node.file.edit(reference.head().span(), format!("local.{local}")));
        match reference.steps().next().filter(|_| is_repeated) {
            Some(step) if step.name() == "rendered" => {
                return Err(format!("{} reads `{address}` without an instance key", step.location()));
            }
            // The local is already the list that the splat would produce.
            Some(splat)
                if let Some(read) = splat.next_sibling().filter(|step| step.name() == "rendered")
                    && (splat.is(Kind::LegacySplat) || (splat.is(Kind::Splat) && read.next_sibling().is_none())) =>
            {
                redundant_splats.insert(read);
                // The parentheses that ended the splat are redundant without it.
                let span = Span::new(reference.node.start().saturating_sub(1), read.end() + 1);
                if let Some(parentheses) = reference.node.parent().filter(|it| it.is(Kind::Parens) && it.span() == span)
                {
                    edits.pop();
                    edits.push(parentheses.replace(&Code::term(format!("local.{local}"))));
                } else {
                    edits.push(read.file.edit(Span::new(splat.start(), read.end()), ""));
                }
            }
            _ => {}
        }
    }
    edits.extend(
        reads.iter().filter(|read| !redundant_splats.contains(*read)).map(|read| read.file.edit(read.span(), "")),
    );
    Ok(edits)
}
