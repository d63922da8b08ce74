//! Reads scopes, and the keys that rules inherit from them.

use super::placeholders::{check_bound, check_template, list_captured_names};
use crate::diagnostics::{Error, ErrorKind};
use crate::rules::model::{Action, CaptureConstraint, Matcher, NodePtr, Rule, Segment, Selector, Settings, Target};
use crate::syntax::{File, Kind, Node};
use crate::text::Span;
use regex::Regex;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

const INHERITED_KEYS: [&str; 8] =
    ["message", "help", "url", "safety", "unsafe_when", "only_when_older", "only_from", "only_constants"];

/// The scopes that select top-level blocks. They take any number of labels.
const DECLARATION_SCOPES: [&str; 4] = ["resource", "data", "provider", "module"];

/// The other blocks that may stand wherever rules do, with their label counts.
const RULE_BLOCKS: [(&str, usize); 10] = [
    ("in", 1),
    ("group", 0),
    ("where", 1),
    ("expression", 0),
    ("attribute", 1),
    ("block", 1),
    ("sequence", 0),
    ("add", 0),
    ("read", 1),
    ("change_type", 1),
];

pub(super) struct Loader<'f> {
    pub(super) file: &'f Arc<File>,
    pub(super) coverage: Vec<(Span, Arc<AtomicBool>)>,
}

/// What the enclosing blocks give a rule.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub(super) selectors: Vec<Selector>,
    pub(super) constraints: Vec<CaptureConstraint>,
    pub(super) settings: Settings,
    /// The block type of the enclosing rule, if the rule is nested.
    pub(super) enclosing_rule: Option<&'static str>,
}

/// Fails if `block` has anything but the inherited keys, `attributes`, `blocks`, and with `has_rules`, scopes and rules.
pub(super) fn check_keys(
    block: Node<'_>,
    attributes: &[&str],
    blocks: &[(&str, usize)],
    has_rules: bool,
) -> Result<(), Error> {
    let mut blocks = blocks.to_vec();
    if has_rules {
        blocks.extend(RULE_BLOCKS);
        blocks.extend(DECLARATION_SCOPES.map(|name| (name, crate::syntax::schema::ONE_OR_MORE_LABELS)));
    }
    block.allow_only(&[attributes, &INHERITED_KEYS].concat(), &blocks)
}

impl Scope {
    /// Returns this scope with the inherited keys and the `where` blocks of `block`.
    pub(super) fn inherit(&self, file: &Arc<File>, block: Node<'_>) -> Result<Self, Error> {
        let mut scope = self.clone();
        let settings = &mut scope.settings;
        for attribute in block.attributes() {
            let value = attribute.value();
            match attribute.name() {
                "message" => settings.message = Some(read_message(value, "message")?.into()),
                "help" => settings.help = Some(value.expect_string()?.into()),
                "url" => settings.url = Some(value.expect_string()?.into()),
                "only_when_older" => settings.only_when_older = Some(value.expect_boolean()?),
                "only_constants" => settings.only_constants = value.expect_boolean()?,
                "only_from" => {
                    let major = value
                        .text()
                        .parse()
                        .map_err(|_| value.config_error("`only_from` is a major version, such as 4"))?;
                    settings.only_from = Some(major);
                }
                "unsafe_when" => {
                    check_template(value, None, &[])?;
                    settings.unsafe_conditions.push(NodePtr::new(file, value));
                }
                "safety" => {
                    let safety = value.string().filter(|safety| safety == "safe" || safety == "unsafe");
                    settings.is_safe =
                        safety.ok_or_else(|| value.config_error("`safety` is \"safe\" or \"unsafe\""))? == "safe";
                }
                _ => {}
            }
        }
        scope.constraints.extend(read_constraints(block)?);
        Ok(scope)
    }

    pub(super) fn push_path(&mut self, segments: Vec<Segment>) {
        match self.selectors.last_mut() {
            _ if segments.is_empty() => {}
            Some(Selector::Path(path)) => path.extend(segments),
            _ => self.selectors.push(Selector::Path(segments)),
        }
    }

    /// Whether the scope selects top-level blocks of one of `block_types`, and nothing inside them.
    pub(super) fn selects_declarations(&self, block_types: &[&str]) -> bool {
        let Some((first, rest)) = self.selectors.split_first() else { return false };
        let block_type = match first {
            Selector::Declaration { block_type, .. } => block_type,
            Selector::ModuleSource(_) => "module",
            _ => return false,
        };
        block_types.contains(&block_type) && rest.iter().all(|selector| matches!(selector, Selector::Condition(_)))
    }

    pub(super) fn create_matcher(&self, target: Target) -> Matcher {
        Matcher {
            scope: self.selectors.clone(),
            is_unscoped: false,
            target,
            pattern: None,
            constraints: self.constraints.clone(),
            condition: None,
        }
    }
}

impl Loader<'_> {
    /// Returns the rules in `parent` and in the scopes below it, in source order.
    pub(super) fn read_rules(&mut self, parent: Node<'_>, scope: &Scope) -> Result<Vec<Rule>, Error> {
        let mut rules = Vec::new();
        for block in parent.children().filter(|child| child.is(Kind::Block)) {
            match block.name() {
                "in" | "group" | "resource" | "data" | "provider" | "module" => {
                    rules.extend(self.read_scope(block, scope)?)
                }
                name if name != "where" && RULE_BLOCKS.iter().any(|(own, _)| *own == name) => {
                    // The `add` block of a `split` is not a rule.
                    if !(name == "add" && parent.is_block("split")) {
                        if let [Selector::Path(path), ..] = &scope.selectors[..]
                            && scope.enclosing_rule.is_none()
                        {
                            check_scope_path(block, path)?;
                        } else if scope.selectors.is_empty() && scope.enclosing_rule.is_none() {
                            check_scope_path(block, &[])?;
                        }
                        let rule = self.read_rule(block, scope)?;
                        rules.push(self.register_rule(block, rule));
                    }
                }
                _ => {}
            }
        }
        Ok(rules)
    }

    fn register_rule(&mut self, location: Node<'_>, rule: Rule) -> Rule {
        self.coverage.push((location.name_span(), rule.has_matched.clone()));
        rule
    }

    fn read_scope(&mut self, block: Node<'_>, outer: &Scope) -> Result<Vec<Rule>, Error> {
        check_keys(block, &["when", "report"], &[], true)?;
        let mut scope = outer.inherit(self.file, block)?;
        match DECLARATION_SCOPES.into_iter().find(|name| block.is_block(name)) {
            Some(name) if !scope.selectors.is_empty() || scope.enclosing_rule.is_some() => {
                return Err(name_error(
                    block,
                    format!("`{name}` selects top-level blocks, so it cannot be inside another scope or a rule"),
                ));
            }
            Some("module") => scope.selectors.push(Selector::ModuleSource(read_labels(block)?)),
            Some(block_type) => scope.selectors.push(Selector::Declaration { block_type, label: read_labels(block)? }),
            None if block.is_block("in") => {
                scope.push_path(read_path(block.labels().next().unwrap_or(block), block.label(0))?)
            }
            None => {}
        }
        let is_unscoped = scope.selectors.is_empty() && scope.enclosing_rule.is_none();
        if let Some(key) = block.attributes().find(|key| matches!(key.name(), "when" | "report") && is_unscoped) {
            return Err(name_error(key, format!("`{}` needs an enclosing scope that selects blocks", key.name())));
        }
        if let Some(condition) = block.get("when") {
            check_template(condition, None, &[])?;
            scope.selectors.push(Selector::Condition(NodePtr::new(self.file, condition)));
        }
        let mut rules = Vec::new();
        if let Some(report) = block.entry("report") {
            let action = Action::Report(Some(read_message(report.value(), "report")?));
            rules.push(
                self.register_rule(
                    report,
                    Rule::new(scope.create_matcher(Target::Body), action, scope.settings.clone()),
                ),
            );
        }
        rules.extend(self.read_rules(block, &scope)?);
        Ok(rules)
    }
}

/// Returns an error at the name of the attribute or block `member`.
pub(super) fn name_error(member: Node<'_>, message: String) -> Error {
    Error::at(ErrorKind::InvalidConfig, &member.file.source, member.name_span(), message)
}

fn read_message(value: Node<'_>, key: &str) -> Result<String, Error> {
    let message = value.expect_string()?.trim().to_owned();
    if message.is_empty() { Err(value.config_error(format!("`{key}` cannot be empty"))) } else { Ok(message) }
}

fn is_glob(text: &str) -> bool {
    text.contains(['*', '?', '[', '{'])
}

fn compile_glob(location: Node<'_>, glob: &str) -> Result<Segment, Error> {
    let compiled = globset::Glob::new(glob)
        .map_err(|error| location.config_error(format!("invalid glob `{glob}`: {}", error.kind())))?;
    Ok(Segment::Glob(compiled.compile_matcher()))
}

/// Returns the segment that matches any label of `block`.
fn read_labels(block: Node<'_>) -> Result<Segment, Error> {
    let mut labels = Vec::from_iter(block.labels().map(|label| label.name().to_owned()));
    labels.sort();
    labels.dedup();
    match &labels[..] {
        _ if !labels.iter().any(|label| is_glob(label)) => Ok(Segment::Words(labels.into())),
        [glob] => compile_glob(block.labels().next().unwrap_or(block), glob),
        _ => compile_glob(block.labels().next().unwrap_or(block), &format!("{{{}}}", labels.join(","))),
    }
}

pub(super) fn read_path(label: Node<'_>, path: &str) -> Result<Vec<Segment>, Error> {
    let segments = path.split('.').map(|segment| match segment {
        "" => Err(label.config_error("a scope is block types and labels with single dots between them")),
        "**" => Ok(Segment::AnyDepth),
        "*" => Ok(Segment::Any),
        word if !is_glob(word) => Ok(Segment::Word(word.to_owned())),
        glob => compile_glob(label, glob),
    });
    segments.collect()
}

pub(super) fn compile_regex(location: Node<'_>, pattern: &str) -> Result<Regex, Error> {
    Regex::new(pattern).map_err(|error| {
        let error = error.to_string();
        location.config_error(format!(
            "invalid regex: {}",
            error.lines().last().unwrap_or_default().trim_start_matches("error: ")
        ))
    })
}

/// Refuses a target that could never match in Terraform, or would set an attribute outside any block.
fn check_scope_path(target: Node<'_>, scope: &[Segment]) -> Result<(), Error> {
    if target.top_level().get("files").is_some() || scope.iter().any(|segment| matches!(segment, Segment::AnyDepth)) {
        return Ok(());
    }
    match (scope.first(), target.entry("set")) {
        (None, Some(set)) if target.get("match").is_none() => Err(set
            .config_error("`set` needs to know which blocks to add the attribute to")
            .help("put it inside a scope such as `in \"resource.aws_s3_bucket.*\"`")),
        (Some(Segment::Word(kind)), _) => {
            let label = target.parent().and_then(|scope| scope.labels().next()).unwrap_or(target);
            let labels = match kind.as_str() {
                "resource" | "data" | "ephemeral" => ".TYPE.*",
                "module" | "variable" | "output" | "provider" | "check" => ".*",
                "terraform" | "locals" | "moved" | "removed" | "import" | "action" => "",
                _ => {
                    return Err(label
                        .config_error(format!(
                            "Terraform has no `{kind}` block at the top of a file, so this scope matches nothing"
                        ))
                        .help(format!(
                            "write `resource.{kind}.*` for a resource type, or `**.{kind}` for a nested block"
                        )));
                }
            };
            if scope.len() > labels.matches('.').count() {
                return Ok(());
            }
            Err(label
                .config_error("this scope lacks a label, so it matches nothing")
                .help(format!("write `{kind}{labels}`")))
        }
        _ => Ok(()),
    }
}

fn read_constraints(parent: Node<'_>) -> Result<Vec<CaptureConstraint>, Error> {
    let mut constraints = Vec::new();
    for block in parent.blocks("where") {
        block.allow_only(&["regex", "not_regex"], &[])?;
        let label = block.labels().next().unwrap_or(block);
        let mut patterns = parent.descendants().filter(|node| node.is_attribute("match")).map(Node::value);
        let first = patterns.next();
        check_bound(
            label.name(),
            label,
            patterns.find(|pattern| list_captured_names(Some(*pattern)).contains(&label.name())).or(first),
        )?;
        block.get("not_regex").map_or_else(|| block.require("regex"), Ok)?;
        for attribute in block.attributes() {
            let value = attribute.value();
            let regex = compile_regex(value, &value.expect_string()?)?;
            constraints.push(CaptureConstraint {
                capture: label.name().to_owned(),
                regex,
                must_match: attribute.name() == "regex",
            });
        }
    }
    Ok(constraints)
}
