//! Reads one rule: its target and its action.

use super::expect_not_empty;
use super::placeholders::{check_pattern, check_replacement, check_template};
use super::scopes::{Loader, Scope, check_keys, compile_regex, name_error, read_path};
use crate::diagnostics::Error;
use crate::rules::dynamic::DynamicBlock;
use crate::rules::model::{
    Action, Conversion, Destination, NodePtr, ParentId, PathChange, ReadRule, Rule, Segment, Selector, Split, Target,
    ValueChange,
};
use crate::syntax::{File, Kind, Node, is_identifier};

const DESTINATION_KEYS: [&str; 2] = ["rename", "move_to"];
const CONVERSION_KEYS: [&str; 9] =
    ["replace", "invert", "map", "recase", "wrap", "unwrap", "value", "replace_regex", "id_of"];
/// The actions that go with `rename` and nothing else.
const SYNTAX_KEYS: [&str; 3] = ["to_block", "to_attribute", "to_list"];
const STANDALONE_KEYS: [&str; 10] =
    ["remove", "set", "default", "required", "flatten", "enabled_by", "sort_by", "replace_with", "drop_index", "keep"];

/// Each modifier, with the keys that it may go with.
const MODIFIERS: [(&str, &[&str]); 5] = [
    ("elements", &["map", "recase", "value"]),
    ("element", &["to_list"]),
    ("name_attribute", &["id_of"]),
    ("id_attribute", &["id_of"]),
    ("data_source", &["id_of"]),
];

const ATTRIBUTE_KEYS: &[&str] = &[
    "match",
    "when",
    "rename",
    "move_to",
    "remove",
    "set",
    "default",
    "required",
    "to_block",
    "also_remove",
    "keep_null",
    "elements",
    "name_attribute",
    "id_attribute",
];
const BLOCK_KEYS: &[&str] = &[
    "when",
    "rename",
    "move_to",
    "remove",
    "flatten",
    "enabled_by",
    "to_attribute",
    "to_list",
    "element",
    "required",
    "sort_by",
    "also_remove",
];

impl Loader<'_> {
    pub(super) fn read_rule(&mut self, block: Node<'_>, outer: &Scope) -> Result<Rule, Error> {
        let is_unscoped = outer.selectors.is_empty() && outer.enclosing_rule.is_none();
        if is_unscoped && !matches!(block.name(), "expression" | "attribute" | "block") {
            return Err(name_error(
                block,
                format!("`{}` needs an enclosing scope, such as `resource \"TYPE\"`", block.name()),
            ));
        }
        if block.is_block("add") {
            let action = Action::Add(self.read_body_template(block, None, &["_PROVIDER"])?);
            return Ok(Rule::new(outer.create_matcher(Target::Body), action, outer.settings.clone()));
        }
        let mut rule = match block.name() {
            "expression" => self.read_expression_rule(block, outer)?,
            "attribute" | "block" => self.read_member_rule(block, outer)?,
            "read" => self.read_reader_rule(block, outer)?,
            _ => self.read_body_rule(block, outer)?,
        };
        rule.matcher.is_unscoped = is_unscoped;
        rule.matcher.pattern = block.get("match").map(|pattern| NodePtr::new(self.file, pattern));
        if let Some(condition) = block.get("when") {
            let has_value = matches!(rule.matcher.target, Target::Attribute(_) | Target::Block(_));
            let condition =
                self.read_template(condition, block.get("match"), if has_value { &["_VALUE"] } else { &[] })?;
            match rule.matcher.target {
                Target::Read => rule.matcher.scope.push(Selector::Condition(condition)),
                _ => rule.matcher.condition = Some(condition),
            }
        }
        Ok(rule)
    }

    fn read_template(
        &self,
        template: Node<'_>,
        pattern: Option<Node<'_>>,
        placeholders: &[&str],
    ) -> Result<NodePtr, Error> {
        check_template(template, pattern, placeholders)?;
        Ok(NodePtr::new(self.file, template))
    }

    fn read_optional_template(
        &self,
        block: Node<'_>,
        key: &str,
        placeholders: &[&str],
    ) -> Result<Option<NodePtr>, Error> {
        block.get(key).map(|template| self.read_template(template, None, placeholders)).transpose()
    }

    fn read_body_template(
        &self,
        body: Node<'_>,
        pattern: Option<Node<'_>>,
        placeholders: &[&str],
    ) -> Result<NodePtr, Error> {
        if body.structures().next().is_none() && !body.is_block("data_source") {
            return Err(name_error(body, format!("`{}` cannot be empty", body.name())));
        }
        for block in body.all(Kind::Block).skip(1) {
            let dynamic = DynamicBlock::of(block).map_err(|reason| name_error(block, reason))?;
            if dynamic.is_none() && block.labels().next().is_some() {
                return Err(name_error(block, format!("a `{}` block in a template cannot have labels", block.name())));
            }
        }
        self.read_template(body, pattern, placeholders)
    }

    fn read_replacement(&self, block: Node<'_>, replacement: Node<'_>) -> Result<NodePtr, Error> {
        check_replacement(replacement, block.get("match"))?;
        Ok(NodePtr::new(self.file, replacement))
    }

    fn read_nested_rules(
        &mut self,
        block: Node<'_>,
        scope: &Scope,
        enclosing_rule: &'static str,
        runs_once: bool,
    ) -> Result<Vec<Rule>, Error> {
        let mut inner = Scope { selectors: Vec::new(), enclosing_rule: Some(enclosing_rule), ..scope.clone() };
        inner.settings.runs_once |= runs_once;
        // The enclosing rule has the message of the finding; a nested rule's explains why there is no fix.
        inner.settings.message = None;
        self.read_rules(block, &inner)
    }

    fn read_expression_rule(&self, block: Node<'_>, outer: &Scope) -> Result<Rule, Error> {
        check_keys(block, &["match", "replace", "when"], &[("where", 1)], false)?;
        check_pattern(block.require("match")?)?;
        let action = match block.get("replace") {
            Some(replacement) => Action::ReplaceExpression {
                template: self.read_replacement(block, replacement)?,
                rewrites_nested: false,
            },
            None => Action::Report(None),
        };
        let scope = outer.inherit(self.file, block)?;
        Ok(Rule::new(scope.create_matcher(Target::Expression), action, scope.settings))
    }

    /// Reads `sequence` or `change_type`.
    fn read_body_rule(&mut self, block: Node<'_>, outer: &Scope) -> Result<Rule, Error> {
        let is_sequence = block.is_block("sequence");
        check_keys(block, if is_sequence { &["when"] } else { &["when", "import_id"] }, &[], true)?;
        let scope = outer.inherit(self.file, block)?;
        let action = if is_sequence {
            Action::Keep
        } else if scope.selects_declarations(&["resource", "data"]) {
            Action::ChangeType {
                type_name: read_label(block)?,
                import_id: self.read_optional_template(block, "import_id", &[])?,
            }
        } else {
            return Err(name_error(block, "`change_type` must be directly in a `resource` or `data` scope".into()));
        };
        let nested =
            self.read_nested_rules(block, &scope, if is_sequence { "sequence" } else { "change_type" }, !is_sequence)?;
        Ok(Rule { nested, ..Rule::new(scope.create_matcher(Target::Body), action, scope.settings) })
    }

    fn read_reader_rule(&self, block: Node<'_>, outer: &Scope) -> Result<Rule, Error> {
        check_keys(
            block,
            &["when", "rename", "move_to", "drop_index", "value", "keep", "indexed", "except_in"],
            &[],
            false,
        )?;
        let is_in_type_change =
            outer.enclosing_rule == Some("change_type") && outer.selectors.is_empty() && block.get("when").is_none();
        if !outer.selects_declarations(&["resource", "data", "module"]) && !is_in_type_change {
            let message = "`read` must be directly in a `resource`, `data` or `module` scope, or without `when` in a `change_type`";
            return Err(name_error(block, message.into()));
        }
        let keys = find_action_keys(block)?;
        let label = block.labels().next().unwrap_or(block);
        let path = read_names(label, label.name())?;
        let mut read = ReadRule {
            path_change: PathChange::None,
            value_change: if keys.is_empty() { ValueChange::Unknown } else { ValueChange::None },
            requires_index: read_flag(block, "indexed")?,
            excluded_types: block.get("except_in").map_or(Ok(Vec::new()), read_identifiers)?,
            has_matched: Default::default(),
            path,
        };
        for key in keys {
            let value = key.value();
            match key.name() {
                "rename" => {
                    read.path_change =
                        PathChange::Replace { count: 1, steps: read_new_name(value, &read.path[read.path.len() - 1])? }
                }
                "move_to" => {
                    read.path_change = PathChange::Replace { count: read.path.len(), steps: read_steps(value)? }
                }
                "drop_index" => {
                    read.path_change = PathChange::DropIndex { name: read.path[read.path.len() - 1].clone() }
                }
                "value" => {
                    read.value_change =
                        ValueChange::Template(self.read_template(value, None, &["_VALUE", "_OBJECT"])?)
                }
                _ => {}
            }
        }
        let scope = outer.inherit(self.file, block)?;
        Ok(Rule::new(scope.create_matcher(Target::Read), Action::UpdateReads(read), scope.settings))
    }

    /// Reads `attribute` or `block`.
    fn read_member_rule(&mut self, block: Node<'_>, outer: &Scope) -> Result<Rule, Error> {
        let is_block = block.is_block("block");
        if is_block {
            check_keys(block, BLOCK_KEYS, &[("replace_with", 0), ("split", 1)], true)?;
        } else {
            let blocks = [("where", 1), ("replace_with", 0), ("split", 1), ("data_source", 1)];
            check_keys(block, &[ATTRIBUTE_KEYS, &CONVERSION_KEYS].concat(), &blocks, false)?;
        }
        block.get("match").map(check_pattern).transpose()?;
        let label = block.labels().next().unwrap_or(block);
        let (parents, name) = label.name().rsplit_once('.').unwrap_or(("", label.name()));
        let name = expect_identifier(label, name)?;
        let mut scope = outer.inherit(self.file, block)?;
        if scope.selectors.is_empty() && scope.enclosing_rule.is_none() {
            scope.push_path(vec![Segment::AnyDepth]);
        }
        if label.name().contains('.') {
            scope.push_path(read_path(label, parents)?);
        }
        let action = self.read_member_action(block, parents, &name)?;
        let target = if is_block { Target::Block(name) } else { Target::Attribute(name) };
        let mut rule = Rule::new(scope.create_matcher(target), action, scope.settings.clone());
        rule.split =
            block.blocks("split").next().map(|split| self.read_split(split, &scope)).transpose()?.map(Box::new);
        rule.also_remove = block.get("also_remove").map_or(Ok(Vec::new()), read_identifiers)?;
        rule.keeps_null = block.get("keep_null").map_or(Ok(true), Node::expect_boolean)?;
        rule.nested = self.read_nested_rules(
            block,
            &scope,
            "block",
            rule.consumes_target() || matches!(rule.action, Action::ReplaceWith(_)),
        )?;
        let has_other_parts = !rule.nested.is_empty() || !rule.also_remove.is_empty() || rule.split.is_some();
        match rule.action {
            Action::Report(_) if has_other_parts => rule.action = Action::Keep,
            Action::Require | Action::Sort(_) | Action::Set(_) | Action::Default(_) if has_other_parts => {
                return Err(name_error(
                    block,
                    "this action cannot be used with nested rules, `also_remove` or `split`".into(),
                ));
            }
            Action::Update { destination: Destination::Move { levels_up: 1.., .. }, .. } if has_other_parts => {
                let error = name_error(
                    block,
                    "`move_to` out of a block cannot be used with nested rules, `also_remove` or `split`".into(),
                );
                return Err(error.help("use separate rules in a `sequence`"));
            }
            _ => {}
        }
        Ok(rule)
    }

    fn read_member_action(&self, block: Node<'_>, parents: &str, name: &str) -> Result<Action, Error> {
        let pattern = block.get("match");
        let keys = find_action_keys(block)?;
        let destination = match keys.iter().find(|key| DESTINATION_KEYS.contains(&key.name())) {
            Some(key) if key.name() == "rename" => Destination::Rename(read_new_name(key.value(), name)?),
            Some(key) => read_move(key.value(), parents, name)?,
            None => Destination::Same,
        };
        let Some(key) = keys.iter().find(|key| !DESTINATION_KEYS.contains(&key.name())) else {
            return Ok(if keys.is_empty() {
                Action::Report(None)
            } else {
                Action::Update { destination, conversion: None }
            });
        };
        let new_name =
            if let Destination::Rename(new_name) = &destination { new_name.clone() } else { name.to_owned() };
        let value = key.value();
        Ok(match key.name() {
            "remove" if value.string().is_some_and(|mode| mode == "if_empty") && block.is_block("block") => {
                Action::RemoveIfEmpty
            }
            "remove" => value.expect_boolean().map(|_| Action::Remove)?,
            "set" => Action::Set(self.read_replacement(block, value)?),
            "default" => Action::Default(self.read_template(value, pattern, &["_PROVIDER"])?),
            "required" => Action::Require,
            "flatten" => Action::Flatten,
            "enabled_by" => Action::EnabledBy(expect_identifier(value, &value.expect_string()?)?),
            "sort_by" => {
                Action::Sort(expect_not_empty(value)?.expect_strings()?.into_iter().map(|(key, _)| key).collect())
            }
            "replace_with" => Action::ReplaceWith(self.read_body_template(*key, pattern, &["_VALUE"])?),
            "to_block" => Action::ToBlock { name: new_name },
            "to_attribute" => Action::ToObject { name: new_name },
            "to_list" => {
                Action::ToList { name: new_name, element: self.read_optional_template(block, "element", &["_VALUE"])? }
            }
            _ => Action::Update { destination, conversion: Some(self.read_conversion(block, *key)?) },
        })
    }

    fn read_conversion(&self, block: Node<'_>, key: Node<'_>) -> Result<Conversion, Error> {
        let (value, pattern) = (key.value(), block.get("match"));
        let conversion = match key.name() {
            "replace" => Conversion::Replace(self.read_replacement(block, value)?),
            "invert" => Conversion::Invert,
            "wrap" => Conversion::Wrap,
            "unwrap" => Conversion::Unwrap,
            "value" => Conversion::Template(self.read_template(value, pattern, &["_VALUE"])?),
            "recase" => Conversion::Recase(
                expect_not_empty(value)?.expect_strings()?.into_iter().map(|(text, _)| text).collect(),
            ),
            "map" => {
                let is_constant = |part: Node<'_>| !matches!(part.kind(), Kind::Variable | Kind::Call | Kind::Parens);
                match expect_object(value)?.descendants().find(|part| !is_constant(*part)) {
                    Some(part) => {
                        return Err(part
                            .config_error("the keys and values of `map` must be constants")
                            .help("use `value` for a computed result"));
                    }
                    None => Conversion::Map(NodePtr::new(self.file, value)),
                }
            }
            "replace_regex" => {
                let read_entry = |item: Node<'_>| {
                    let pattern = item.key().ok_or_else(|| item.config_error("expected a string as the key"))?;
                    Ok((compile_regex(item, &pattern)?, item.value().expect_string()?))
                };
                Conversion::ReplaceRegex(
                    expect_object(value)?.children().map(read_entry).collect::<Result<_, Error>>()?,
                )
            }
            _ => {
                let read_name = |key, default: &str| block.get(key).map_or(Ok(default.to_owned()), read_identifier);
                let data_source = block.blocks("data_source").next();
                data_source.map(read_label).transpose()?;
                Conversion::ParentId(Box::new(ParentId {
                    type_names: if value.is(Kind::Tuple) {
                        read_identifiers(value)?
                    } else {
                        vec![read_identifier(value)?]
                    },
                    name_attribute: read_name("name_attribute", "name")?,
                    id_attribute: read_name("id_attribute", "id")?,
                    data_source: data_source
                        .map(|body| self.read_body_template(body, pattern, &["_VALUE"]))
                        .transpose()?,
                }))
            }
        };
        Ok(if read_flag(block, "elements")? { Conversion::Elements(Box::new(conversion)) } else { conversion })
    }

    fn read_split(&mut self, block: Node<'_>, scope: &Scope) -> Result<Split, Error> {
        check_keys(
            block,
            &["import_id", "import_required", "condition", "for_each", "move_reads", "if_exists"],
            &[],
            true,
        )?;
        let pattern = block.parent().and_then(|rule| rule.get("match"));
        let read_template =
            |key, placeholders| block.get(key).map(|it| self.read_template(it, pattern, placeholders)).transpose();
        let if_exists = block.get("if_exists");
        if let Some(value) = if_exists.filter(|value| value.string().is_none_or(|mode| mode != "remove")) {
            return Err(value.config_error("`if_exists` can only be \"remove\""));
        }
        if let Some(repeated) = block.blocks("add").nth(1) {
            return Err(name_error(repeated, "`split` takes 1 `add` block".into()));
        }
        let placeholders: &[&str] =
            if block.get("for_each").is_some() { &["_VALUE", "_PARENT", "_ELEMENT"] } else { &["_VALUE", "_PARENT"] };
        Ok(Split {
            type_name: read_label(block)?,
            arguments: block
                .blocks("add")
                .next()
                .map(|body| self.read_body_template(body, pattern, placeholders))
                .transpose()?,
            import_id: read_template("import_id", placeholders)?,
            is_import_required: block.get("import_required").map_or(Ok(true), Node::expect_boolean)?,
            condition: read_template("condition", &["_VALUE"])?,
            for_each: read_template("for_each", &["_VALUE"])?,
            removes_if_exists: if_exists.is_some(),
            moved_reads: block.get("move_reads").map_or(Ok(Vec::new()), read_identifiers)?,
            nested: self.read_nested_rules(block, &scope.inherit(self.file, block)?, "split", true)?,
        })
    }
}

/// Returns the action keys of the rule `block`, and fails if they cannot be combined.
fn find_action_keys(block: Node<'_>) -> Result<Vec<Node<'_>>, Error> {
    const FLAGS: [&str; 10] = [
        "invert",
        "wrap",
        "unwrap",
        "to_block",
        "to_attribute",
        "to_list",
        "required",
        "flatten",
        "drop_index",
        "keep",
    ];
    let mut keys: Vec<Node<'_>> = Vec::new();
    for key in block.structures() {
        let name = key.name();
        if let Some(first) =
            block.blocks(name).next().filter(|first| *first != key && matches!(name, "split" | "data_source"))
        {
            return Err(name_error(key, format!("`{}` can be used only once in a rule", first.name())));
        }
        if let Some((_, actions)) = MODIFIERS.iter().find(|(modifier, _)| *modifier == name)
            && actions.iter().all(|action| block.get(action).is_none())
        {
            return Err(name_error(key, format!("`{name}` needs `{}`", actions.join("` or `"))));
        }
        let is_action = [&DESTINATION_KEYS[..], &CONVERSION_KEYS, &SYNTAX_KEYS, &STANDALONE_KEYS]
            .iter()
            .any(|keys| keys.contains(&name));
        let is_disabled = if FLAGS.contains(&name) {
            !key.value().expect_boolean()?
        } else {
            name == "remove" && key.value().boolean() == Some(false)
        };
        if !is_action || is_disabled {
            continue;
        }
        let combines = |destination: &str, other: &str| {
            DESTINATION_KEYS.contains(&destination)
                && (CONVERSION_KEYS.contains(&other) || (destination == "rename" && SYNTAX_KEYS.contains(&other)))
        };
        if let Some(other) = keys.iter().find(|other| !combines(other.name(), name) && !combines(name, other.name())) {
            return Err(name_error(key, format!("`{name}` cannot be used with `{}`", other.name())));
        }
        keys.push(key);
    }
    Ok(keys)
}

fn read_flag(block: Node<'_>, key: &str) -> Result<bool, Error> {
    block.get(key).map_or(Ok(false), Node::expect_boolean)
}

fn expect_object(value: Node<'_>) -> Result<Node<'_>, Error> {
    value
        .only(Kind::Object)
        .filter(|object| !object.is_empty_collection())
        .ok_or_else(|| value.config_error("expected a non-empty object"))
}

fn expect_identifier(location: Node<'_>, name: &str) -> Result<String, Error> {
    if is_identifier(name) {
        Ok(name.to_owned())
    } else {
        Err(location.config_error(format!("`{name}` is not a valid name")))
    }
}

fn read_identifier(value: Node<'_>) -> Result<String, Error> {
    expect_identifier(value, &value.expect_string()?)
}

fn read_identifiers(list: Node<'_>) -> Result<Vec<String>, Error> {
    expect_not_empty(list)?.expect_strings()?.iter().map(|(name, node)| expect_identifier(*node, name)).collect()
}

fn read_label(block: Node<'_>) -> Result<String, Error> {
    expect_identifier(block.labels().next().unwrap_or(block), block.label(0))
}

fn read_names(location: Node<'_>, path: &str) -> Result<Vec<String>, Error> {
    path.split('.').map(|name| expect_identifier(location, name)).collect()
}

fn read_new_name(value: Node<'_>, old_name: &str) -> Result<String, Error> {
    let name = read_identifier(value)?;
    if name == old_name { Err(value.config_error("this is the name that it has already")) } else { Ok(name) }
}

/// Reads the steps of a traversal without its first dot, such as `status[0].ingress`.
fn read_steps(value: Node<'_>) -> Result<String, Error> {
    let steps = value.expect_string()?;
    let file = File::expression("move_to", &format!("object.{steps}"));
    let is_traversal =
        file.root().is_ok_and(|root| root.value().is(Kind::Traversal) && root.value().end() == file.text().len());
    if is_traversal {
        Ok(steps)
    } else {
        Err(value.config_error("expected attribute names and indexes, such as \"a[0].b\""))
    }
}

/// Reads `move_to` for the target `name` in the blocks `parents`.
fn read_move(value: Node<'_>, parents: &str, name: &str) -> Result<Destination, Error> {
    let destination = value.expect_string()?;
    let from = Vec::from_iter(parents.split('.').filter(|segment| !segment.is_empty()));
    let to = Vec::from_iter(destination.split('.'));
    let shared = from.iter().zip(&to[..to.len() - 1]).take_while(|(from, to)| from == to).count();
    if from[shared..].contains(&"**") {
        return Err(value.config_error("`move_to` cannot leave `**`, whose depth is unknown"));
    }
    Ok(match (from.len() - shared, read_names(value, &to[shared..].join("."))?) {
        (0, path) if path == [name] => return Err(value.config_error("this is the path that it has already")),
        (0, mut path) if path.len() == 1 => Destination::Rename(path.remove(0)),
        (levels_up, path) => Destination::Move { levels_up, path },
    })
}
