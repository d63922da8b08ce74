//! Reads `*.codemod.hcl`.

mod actions;
mod placeholders;
mod scopes;

use super::check::RuleList;
use super::model::{Action, Matcher, NodePtr, Rule, Settings, Target};
use super::{Codemod, Group, UpgradeOptions};
use crate::configs::Constraint;
use crate::diagnostics::Error;
use crate::syntax::{File, Kind, Node};
use crate::text::{FileId, Source, Span};
use placeholders::{check_pattern, check_replacement};
use scopes::{Loader, Scope, check_keys};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) const SUFFIX: &str = ".codemod.hcl";

/// The id of what `hclmend rewrite` finds.
pub(crate) const ONE_OFF_ID: &str = "rewrite";

pub(crate) struct Loaded {
    pub(crate) codemod: Codemod,
    pub(crate) source: Arc<Source>,
    /// Where its id is written.
    pub(crate) span: Span,
    pub(crate) examples: Vec<Example>,
    /// The location of each rule, nested ones included, and whether it has matched.
    pub(crate) coverage: Vec<(Span, Arc<AtomicBool>)>,
}

pub(crate) struct Example {
    /// The `example` block.
    pub(crate) span: Span,
    pub(crate) before: String,
    /// `None` until `hclmend test --update` writes it.
    pub(crate) after: Option<String>,
    /// The expected blocks of `upgrade_state.tf`; `None` runs the example with `--no-moved`.
    pub(crate) upgrade_state: Option<String>,
}

pub(crate) fn load(source: Arc<Source>) -> Result<Vec<Loaded>, Error> {
    load_with_options(source, &Arc::default())
}

/// Loads the codemods in `source`, whose rules run with `options`.
pub(crate) fn load_with_options(source: Arc<Source>, options: &Arc<UpgradeOptions>) -> Result<Vec<Loaded>, Error> {
    let file = Arc::new(File::new(FileId::default(), source));
    let root = file.strict_root()?;
    root.allow_only(&[], &[("codemod", 1)])?;
    root.blocks("codemod").map(|block| read_codemod(&file, block, options)).collect()
}

/// A codemod that ships with hclmend and is written in HCL.
pub(crate) fn built_in(definition: &'static str, page: &'static str) -> Codemod {
    let mut loaded = load(Source::new("built-in", definition)).expect("a built-in codemod loads");
    let codemod = Codemod { group: Group::Modernize, page: page.into(), ..loaded.remove(0).codemod };
    codemod.since(crate::configs::Version(0, 12, 0))
}

/// The codemod for `hclmend rewrite`.
pub(crate) fn one_off(pattern: &str, replacement: &str) -> Result<Codemod, Error> {
    let parse = |name, text| {
        let file = Arc::new(File::expression(name, text));
        let root = file
            .root()
            .map_err(|error| error.clone().help("write plain HCL, with `_NAME` to capture an expression"))?;
        Ok(NodePtr::new(&file, root.value()))
    };
    let (pattern, replace) = (parse("PATTERN", pattern)?, parse("REPLACEMENT", replacement)?);
    check_pattern(pattern.node())?;
    check_replacement(replace.node(), Some(pattern.node()))?;
    let matcher = Matcher {
        scope: Vec::new(),
        is_unscoped: true,
        target: Target::Expression,
        pattern: Some(pattern),
        constraints: Vec::new(),
        condition: None,
    };
    let action = Action::ReplaceExpression { template: replace, rewrites_nested: true };
    let rule = Rule::new(matcher, action, Settings { is_safe: true, ..Settings::default() });
    let rules = RuleList::new(vec![rule], Vec::new(), Arc::default());
    Ok(Codemod { runs_once: true, ..create_codemod(rules, format!("# {ONE_OFF_ID}")) })
}

fn create_codemod(list: RuleList, page: String) -> Codemod {
    let mut triggers = Vec::from_iter(list.rules.iter().flat_map(Rule::get_triggers));
    triggers.sort();
    triggers.dedup();
    let prescans = Vec::from_iter(list.rules.iter().map(Rule::get_prescan));
    // Another codemod's fix could copy a reference in the iteration in which its type changes.
    let is_isolated = list.rules.iter().any(|rule| matches!(rule.action, Action::ChangeType { .. }));
    let codemod = Codemod::new(Group::User, page, move |cx, findings| list.check(cx, findings));
    Codemod {
        triggers,
        is_isolated,
        ..codemod.with_prescan(move |text| prescans.iter().any(|prescan| prescan.may_match(text)))
    }
}

fn read_codemod(file: &Arc<File>, block: Node<'_>, options: &Arc<UpgradeOptions>) -> Result<Loaded, Error> {
    check_keys(block, &["requires", "files"], &[("example", 0)], true)?;
    let label = block.labels().next().unwrap_or(block);
    let id = label.name();
    if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte)) {
        return Err(label.config_error("an id is made of letters, digits, `-`, `_`, `.` and `/`"));
    }
    let mut loader = Loader { file, coverage: Vec::new() };
    let scope = Scope::default().inherit(file, block)?;
    let rules = loader.read_rules(block, &scope)?;
    let Some(first_rule) = rules.first() else {
        return Err(label.config_error("this codemod has no rule, such as `expression`, `attribute` or `block`"));
    };
    let summary = scope.settings.message.as_deref().map_or_else(
        || if rules.len() == 1 { first_rule.describe(None) } else { format!("{} rules", rules.len()) },
        String::from,
    );
    let page = format!(
        "# {id}\n\n{summary}\n\n{}Defined in {}:\n\n```hcl\n{}\n```\n",
        scope.settings.help.as_ref().map_or_default(|help| format!("{help}\n\n")),
        file.source.path.display(),
        block.text()
    );
    let requirements = block.get("requires").map_or(Ok(Vec::new()), read_requirements)?;
    let files = block.get("files").map(|list| expect_not_empty(list)?.expect_globs()).transpose()?;
    Ok(Loaded {
        codemod: Codemod { files, ..create_codemod(RuleList::new(rules, requirements, options.clone()), page) },
        source: file.source.clone(),
        span: label.span(),
        examples: block.blocks("example").map(read_example).collect::<Result<_, _>>()?,
        coverage: loader.coverage,
    })
}

fn expect_not_empty(list: Node<'_>) -> Result<Node<'_>, Error> {
    if list.is_empty_collection() { Err(list.config_error("this list cannot be empty")) } else { Ok(list) }
}

fn read_requirements(object: Node<'_>) -> Result<Vec<(String, Constraint)>, Error> {
    let shape = "`requires` looks like { \"hashicorp/aws\" = \">= 5.0\", terraform = \">= 1.4\" }";
    let items = object.only(Kind::Object).ok_or_else(|| object.config_error(shape))?.children();
    let requirements = items.map(|item| {
        let constraint = Constraint::parse(&item.value().expect_string()?)
            .ok_or_else(|| item.value().config_error("this is not a version constraint"))?;
        Ok((item.key().ok_or_else(|| item.config_error(shape))?.into_owned(), constraint))
    });
    requirements.collect()
}

fn read_example(block: Node<'_>) -> Result<Example, Error> {
    let is_unchanged = block.get("unchanged").is_some();
    block.allow_only(
        if is_unchanged { &["unchanged"] } else { &["before", "after", "upgrade_state", "unchanged"] },
        &[],
    )?;
    let read_text = |key| block.get(key).map(Node::expect_string).transpose();
    let before = block.require(if is_unchanged { "unchanged" } else { "before" })?.expect_string()?;
    let after = if is_unchanged { Some(before.clone()) } else { read_text("after")? };
    Ok(Example { span: block.span(), before, after, upgrade_state: read_text("upgrade_state")? })
}
