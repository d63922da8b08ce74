//! The instance keys that `count-to-for-each` writes into `moved` blocks, checked against every module instance.

use super::key_source::{CollectionKind, KeySource};
use crate::diagnostics::{Error, ErrorKind};
use crate::eval::{Availability, Cause, Marks, Value};
use crate::semantic::ModuleInstance;
use crate::syntax::{File, Kind, Node, quote};
use std::collections::HashSet;

const VALUES_HELP: &str = "pass the keys in the order of the instances, as in --values a,b,c";

/// What the user states about the keys that were applied.
pub(crate) enum Values {
    Unconfirmed,
    /// The values that the source gives were applied.
    Confirmed,
    Given(Vec<String>),
}

impl Values {
    /// Parses `a,b`, or an HCL list for keys that contain a comma or surrounding spaces.
    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        if !text.trim_start().starts_with('[') {
            return Ok(Self::Given(text.split(',').map(|key| normalize_key(key.trim())).collect()));
        }
        let file = File::expression("--values", text);
        let strings = file.root().map_err(Error::clone)?.value().expect_strings()?;
        Ok(Self::Given(strings.into_iter().map(|(key, _)| normalize_key(&key)).collect()))
    }
}

fn normalize_key(key: &str) -> String {
    Value::from(key).to_text().unwrap_or_default()
}

pub(super) fn render_literal(keys: &[String]) -> String {
    format!("[{}]", keys.iter().map(|key| quote(key)).collect::<Vec<_>>().join(", "))
}

/// The collection's value in one module instance.
pub(super) struct Observation<'m> {
    instance: ModuleInstance<'m>,
    pub(super) value: Value,
    /// The root module's variable whose default the value depends on.
    default: Option<Node<'m>>,
    /// Whether the block may have instances in a lasting state.
    has_state: bool,
}

impl<'m> Observation<'m> {
    /// `count` is the block's count, and `collection` the argument of its `length`.
    pub(super) fn new(instance: ModuleInstance<'m>, count: Node<'m>, collection: Node<'m>) -> Result<Self, Error> {
        // The collection may be invalid for inputs with which the count does not use it.
        let count_value = instance.evaluate(count).unwrap_or_else(Value::from_error);
        ensure_unmarked(count_value.marks(), count)?;
        let is_zero = count_value.to_number().is_some_and(|number| number.as_integer() == Some(0));
        let has_state = !instance.is_test() && !(is_zero && instance.find_replaceable_default(count).is_none());
        let (value, default) = (
            instance.evaluate(collection).unwrap_or_else(Value::from_error),
            instance.find_replaceable_default(collection),
        );
        Ok(Self { instance, value, default, has_state })
    }

    /// Returns a refusal at the call, the default or the variable file that the value comes from.
    fn refuse(&self, collection: Node<'m>, message: String) -> Error {
        match (self.instance.call_node().or(self.default), self.instance.variable_file()) {
            (Some(block), _) if block.is(Kind::Block) => {
                Error::at(ErrorKind::Refused, &block.file.source, block.name_span(), message)
            }
            (Some(root), _) => Error::in_file(ErrorKind::Refused, &root.file.source.path, message),
            (None, Some(variables)) => Error::in_file(ErrorKind::Refused, &variables.file.source.path, message),
            (None, None) => collection.refuse(message),
        }
    }
}

/// `count` accepts a sensitive value, and `for_each` does not.
fn ensure_unmarked(marks: Marks, node: Node<'_>) -> Result<(), Error> {
    let mark = match marks {
        Marks::NONE => return Ok(()),
        Marks::EPHEMERAL => "ephemeral",
        _ => "sensitive",
    };
    Err(node.refuse(format!("this depends on a value that is {mark}, which `for_each` does not accept")))
}

/// `count` needs only the length at plan time, and `for_each` needs the keys.
fn ensure_known_at_plan(value: &Value) -> Result<(), Error> {
    let Some(cause) = value.cause().filter(|cause| cause.availability() == Availability::Apply) else { return Ok(()) };
    let message = format!("`for_each` needs its keys at plan time, but {}", cause.error().message);
    let error = Error { kind: ErrorKind::Refused, message, ..cause.error().clone() };
    Err(error.help("use a map with constant keys, or a list of objects and --key"))
}

/// The keys for one possible value of the collection. A key that is not statically known is `None`.
#[derive(Clone, PartialEq)]
struct KeyList(Vec<Option<String>>);

impl KeyList {
    fn to_known(&self) -> Option<Vec<String>> {
        self.0.iter().cloned().collect()
    }

    /// Whether moving each index to the entry of `keys` can be right for this list.
    fn is_prefix_of(&self, keys: &[String]) -> bool {
        self.0.len() <= keys.len()
            && self.0.iter().zip(keys).all(|(own, key)| own.as_ref().is_none_or(|own| own == key))
    }

    fn render(&self) -> String {
        let keys = self.0.iter().map(|key| key.as_deref().map_or("(unknown)".into(), quote));
        format!("[{}]", keys.collect::<Vec<_>>().join(", "))
    }
}

/// The keys in one module instance.
struct InstanceKeys<'o, 'm> {
    observation: &'o Observation<'m>,
    /// One for each possible value of the collection whose length is known.
    lists: Vec<KeyList>,
    /// The reason that the keys are not all known.
    cause: Option<Cause>,
}

pub(super) struct Keys {
    pub(super) keys: Vec<String>,
    /// Whether each index has the same key for every caller.
    pub(super) is_constant: bool,
}

impl<'m> KeySource<'m> {
    /// Returns the key for each index. `general` is the collection's value for any caller.
    pub(super) fn determine_keys(
        &self,
        general: &Value,
        observations: &[Observation<'m>],
        values: &Values,
        notes: &mut Vec<String>,
    ) -> Result<Keys, Error> {
        let (lists, cause) = self.read_keys(general)?;
        let constant =
            find_longest(&lists).filter(|keys| cause.is_none() && lists.iter().all(|list| list.is_prefix_of(keys)));
        let mut instances = Vec::new();
        for observation in observations {
            let (lists, cause) = self.read_keys(&observation.value)?;
            instances.extend(observation.has_state.then_some(InstanceKeys { observation, lists, cause }));
        }
        let keys = match (constant, values) {
            (Some(keys), Values::Given(given)) if self.order_given_keys(given)? != keys => {
                return Err(self
                    .node
                    .refuse(format!("the keys are always {}, which differs from --values", render_literal(&keys))));
            }
            (Some(keys), _) => return Ok(Keys { keys, is_constant: true }),
            (None, Values::Given(given)) => self.order_given_keys(given)?,
            (None, Values::Confirmed) => self.find_source_keys(&instances)?,
            (None, Values::Unconfirmed) => {
                let found = self.find_source_keys(&instances)?;
                let help = format!(
                    "the source gives {}: pass --confirm if that was applied, or {VALUES_HELP}",
                    render_literal(&found)
                );
                return Err(self.node.refuse("the keys depend on the values that were applied").help(help));
            }
        };
        self.check_instances(&keys, &instances, matches!(values, Values::Given(_)), notes)?;
        notes.push(format!(
            "the moves are correct for each state that was applied with the keys {}; check the plan of every workspace",
            render_literal(&keys)
        ));
        Ok(Keys { keys, is_constant: false })
    }

    /// Returns the keys for each possible value of `collection`, and the cause of one that is unknown.
    fn read_keys(&self, collection: &Value) -> Result<(Vec<KeyList>, Option<Cause>), Error> {
        let (mut lists, mut cause) = (Vec::new(), None);
        ensure_unmarked(collection.marks(), self.node)?;
        for value in collection.possible_values() {
            let keys: Vec<Value> = match value.iterate() {
                Some(entries) if self.kind == CollectionKind::Map => entries.into_iter().map(|(key, _)| key).collect(),
                Some(entries) => {
                    entries.iter().map(|(_, element)| self.select_key(element)).collect::<Result<_, _>>()?
                }
                None if value.is_null() => Vec::new(),
                None => {
                    let are_elements_keys = self.attribute.is_none() && self.kind != CollectionKind::Map;
                    ensure_unmarked(if are_elements_keys { value.deep_marks() } else { value.marks() }, self.node)?;
                    ensure_known_at_plan(value)?;
                    cause = cause.or(value.cause().cloned());
                    continue;
                }
            };
            for key in &keys {
                ensure_unmarked(key.marks(), self.node)?;
                ensure_known_at_plan(key)?;
                cause = cause.or(key.cause().cloned());
            }
            let list = KeyList(keys.iter().map(Value::to_text).collect());
            self.ensure_distinct(list.0.iter().flatten())?;
            lists.push(list);
        }
        Ok((lists, cause))
    }

    fn select_key(&self, element: &Value) -> Result<Value, Error> {
        let key = match &self.attribute {
            Some(name) if !element.is_unknown() => element.as_mapping().and_then(|entries| entries.get(name.as_str())),
            _ => Some(element),
        };
        let key = key.filter(|key| !key.is_null()).map(|key| key.clone().with_marks(element.marks()));
        key.ok_or_else(|| self.node.refuse("an element's key is null or missing"))
    }

    fn ensure_distinct<'k>(&self, keys: impl IntoIterator<Item = &'k String>) -> Result<(), Error> {
        let mut seen = HashSet::new();
        match keys.into_iter().find(|key| !seen.insert(*key)) {
            Some(key) => {
                Err(self.node.refuse(format!("{} occurs twice, so two instances would have one key", quote(key))))
            }
            None => Ok(()),
        }
    }

    /// Returns the keys of `--values` in the order of the instances.
    fn order_given_keys(&self, given: &[String]) -> Result<Vec<String>, Error> {
        self.ensure_distinct(given)?;
        let mut keys = given.to_vec();
        if self.is_sorted() && self.uses_toset() {
            keys.sort();
        }
        Ok(keys)
    }

    /// Returns the longest list of keys that the source gives, if it gives one for every instance.
    fn find_source_keys(&self, instances: &[InstanceKeys<'_, 'm>]) -> Result<Vec<String>, Error> {
        let enabled = instances.iter().filter(|it| !it.observation.instance.is_disabled());
        for InstanceKeys { observation, cause, .. } in enabled.clone() {
            if let Some(cause) = cause {
                let message = format!("the keys are not statically known: {}", cause.error().message);
                return Err(Error { kind: ErrorKind::Refused, message, ..cause.error().clone() }.help(VALUES_HELP));
            }
            if let Some(default) = observation.default.filter(|_| observation.instance.has_assumed_root()) {
                let message =
                    "the keys depend on this default, but the module is not a root module and has no known caller";
                return Err(
                    Error::at(ErrorKind::Refused, &default.file.source, default.name_span(), message).help(VALUES_HELP)
                );
            }
        }
        let longest = find_longest(enabled.flat_map(|instance| &instance.lists)).filter(|keys| !keys.is_empty());
        longest.ok_or_else(|| {
            self.node
                .refuse("the source gives this no elements, so the keys of existing instances are not known")
                .help(VALUES_HELP)
        })
    }

    /// Fails unless the keys of each instance are a prefix of `keys`. Adds a note for one that cannot be checked.
    fn check_instances(
        &self,
        keys: &[String],
        instances: &[InstanceKeys<'_, 'm>],
        is_given: bool,
        notes: &mut Vec<String>,
    ) -> Result<(), Error> {
        // `--values` replaces a default only if it cannot describe another call, or another instance of the call.
        let has_one_call = instances
            .array_windows()
            .all(|[left, right]| left.observation.instance.call_node() == right.observation.instance.call_node());
        let defaults: Vec<_> =
            instances.iter().filter(|it| it.observation.default.is_some()).map(|it| &it.lists).collect();
        let replaces_default = is_given && has_one_call && defaults.array_windows().all(|[left, right]| left == right);
        let mut noted = HashSet::new();
        for InstanceKeys { observation, lists, cause } in instances {
            let note = match (lists.iter().find(|list| !list.is_prefix_of(keys)), observation.default) {
                (Some(list), Some(default)) if replaces_default => {
                    format!(
                        "with the default of `var.{}` the keys are {}: a state that has those is not moved correctly",
                        default.label(0),
                        list.render()
                    )
                }
                (Some(list), _) if observation.instance.is_disabled() => {
                    let location = observation.instance.call_node().unwrap_or(self.node).location();
                    format!(
                        "the call at {location} has no instances; if it was applied with any, its keys {} are not moved correctly",
                        list.render()
                    )
                }
                (Some(list), _) => {
                    let message = format!(
                        "here the keys are {}, so moving the instances to {} would replace them",
                        list.render(),
                        render_literal(keys)
                    );
                    return Err(observation
                        .refuse(self.node, message)
                        .help("one set of `moved` blocks applies to every call and every workspace"));
                }
                (None, _) if cause.is_some() && instances.len() > 1 => {
                    let location = observation.instance.call_node().unwrap_or(self.node).location();
                    format!(
                        "not checked: the keys at {location} are not statically known, and must be a prefix of {}",
                        render_literal(keys)
                    )
                }
                (None, _) => continue,
            };
            notes.extend(noted.insert(note.clone()).then_some(note));
        }
        Ok(())
    }
}

fn find_longest<'l>(lists: impl IntoIterator<Item = &'l KeyList>) -> Option<Vec<String>> {
    lists.into_iter().filter_map(KeyList::to_known).max_by_key(Vec::len)
}
