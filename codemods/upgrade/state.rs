//! Reads the output of `terraform state pull`. A state holds secrets, so no error quotes its content.

use crate::diagnostics::{Error, ErrorKind};
use crate::rules::{StateInstance, StateLookup};
use crate::syntax::quote;
use crate::syntax::token::{TokenKind, tokens};
use crate::text::BOM;
use serde_json::{Map, Value};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub(crate) struct State {
    path: PathBuf,
    /// The instances of each managed resource, by its address without instance keys.
    instances: HashMap<String, Vec<StateInstance>>,
    /// The root module that the state belongs to, once [`Self::bind_to_root`] has found it.
    root_directory: Option<PathBuf>,
}

impl State {
    /// Parses format version 3 (Terraform 0.11) or 4. `path` is for error messages.
    pub(crate) fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let create_error = |message: String| {
            Error::in_file(ErrorKind::Usage, path, message)
                .help("--state takes the output of `terraform state pull`, as UTF-8")
        };
        let document: Value = serde_json::from_slice(bytes.trim_prefix(BOM.as_bytes())).map_err(|error| {
            create_error(format!("the state file is not JSON: line {}, column {}", error.line(), error.column()))
        })?;
        let mut state = Self { path: path.to_owned(), instances: HashMap::new(), root_directory: None };
        let is_valid = match document["version"].as_u64() {
            Some(3) => state.add_version_3(&document),
            Some(4) => state.add_version_4(&document),
            _ => None,
        };
        is_valid
            .map(|()| state)
            .ok_or_else(|| create_error("the file is not a Terraform state of format version 3 or 4".into()))
    }

    fn add_version_4(&mut self, document: &Value) -> Option<()> {
        for resource in document["resources"].as_array()?.iter().filter(|resource| resource["mode"] == "managed") {
            let module_prefix = resource["module"].as_str().map_or_default(|module| format!("{module}."));
            let address = format!("{}.{}", resource["type"].as_str()?, resource["name"].as_str()?);
            for instance in resource["instances"].as_array()?.iter().filter(|instance| instance["deposed"].is_null()) {
                let key = match &instance["index_key"] {
                    Value::Null => String::new(),
                    Value::String(key) => format!("[{}]", quote(key)),
                    index => format!("[{}]", index.as_u64()?),
                };
                let flat_attributes = instance["attributes_flat"].as_object().map(unflatten_attributes);
                let attributes = flat_attributes.unwrap_or_else(|| instance["attributes"].clone());
                self.add_instance(&address, StateInstance { module_prefix: module_prefix.clone(), key, attributes });
            }
        }
        Some(())
    }

    fn add_version_3(&mut self, document: &Value) -> Option<()> {
        for module in document["modules"].as_array()? {
            let names = module["path"].as_array()?.iter().skip(1);
            let module_prefix: String =
                names.map(|name| Some(format!("module.{}.", name.as_str()?))).collect::<Option<_>>()?;
            for (name, resource) in
                module["resources"].as_object()?.iter().filter(|(name, _)| !name.starts_with("data."))
            {
                let Some(flat_attributes) = resource["primary"]["attributes"].as_object() else { continue };
                let (address, key) = match name.rsplit_once('.') {
                    Some((address, index)) if address.contains('.') => {
                        (address, format!("[{}]", index.parse::<u64>().ok()?))
                    }
                    _ => (name.as_str(), String::new()),
                };
                let attributes = unflatten_attributes(flat_attributes);
                self.add_instance(address, StateInstance { module_prefix: module_prefix.clone(), key, attributes });
            }
        }
        Some(())
    }

    fn add_instance(&mut self, address: &str, instance: StateInstance) {
        let address = remove_instance_keys(&instance.module_prefix) + address;
        self.instances.entry(address).or_default().push(instance);
    }

    /// Finds the root module that declares the most of the state's top-level addresses, and at least half of them.
    /// Each of `roots` comes with the addresses that it declares, has moved or has removed.
    pub(crate) fn bind_to_root(
        &mut self,
        roots: impl IntoIterator<Item = (PathBuf, HashSet<String>)>,
        display_path: impl Fn(&Path) -> PathBuf,
    ) -> Result<(), Error> {
        let top_level: HashSet<&str> = self
            .instances
            .keys()
            .map(|address| address.match_indices('.').nth(1).map_or(address.as_str(), |(end, _)| &address[..end]))
            .collect();
        let count_matches =
            |declared: &HashSet<String>| declared.iter().filter(|address| top_level.contains(address.as_str())).count();
        let mut scores: Vec<(usize, PathBuf)> =
            roots.into_iter().map(|(root, declared)| (count_matches(&declared), root)).collect();
        scores.retain(|(score, _)| *score > 0 && score * 2 >= top_level.len());
        scores.sort_by(|left, right| right.0.cmp(&left.0).then_with(|| left.1.cmp(&right.1)));
        let create_error = |message: String| Error::in_file(ErrorKind::Usage, &self.path, message);
        match &scores[..] {
            [] => Err(create_error("the state matches no root module under the given paths".into())
                .help("a root module must declare at least half of the state's top-level resources and module calls")),
            [(best, first), (runner_up, second), ..] if best == runner_up => Err(create_error(format!(
                "the state matches both {} and {}",
                display_path(first).display(),
                display_path(second).display()
            ))
            .help("give one root module as PATH, together with the directories of the modules that it calls")),
            [(_, root), ..] => {
                self.root_directory = Some(root.clone());
                Ok(())
            }
        }
    }
}

impl StateLookup for State {
    fn find_instances(&self, root_directory: &Path, address: &str) -> Option<Vec<StateInstance>> {
        (self.root_directory.as_deref() == Some(root_directory))
            .then(|| self.instances.get(address).cloned().unwrap_or_default())
    }
}

/// Turns `module.a["x"].` into `module.a.`.
fn remove_instance_keys(module_prefix: &str) -> String {
    let mut depth = 0;
    let outside_brackets = tokens(module_prefix).filter(|token| {
        depth += token.bracket_change();
        depth == 0 && token.kind != TokenKind::Close
    });
    outside_brackets.map(|token| token.text(module_prefix)).collect()
}

/// Converts 0.11's flat attributes. Nested blocks are expanded one level deep, as far as `metadata.0.name`.
fn unflatten_attributes(flat_attributes: &Map<String, Value>) -> Value {
    let mut attributes = Map::new();
    for (path, value) in flat_attributes {
        match path.split('.').collect::<Vec<_>>()[..] {
            [name] => drop(attributes.insert(name.into(), value.clone())),
            [block, "0", name] => {
                let blocks = attributes.entry(block).or_insert_with(|| serde_json::json!([{}]));
                if let Some(first) = blocks.get_mut(0).and_then(Value::as_object_mut) {
                    first.insert(name.into(), value.clone());
                }
            }
            _ => {}
        }
    }
    Value::Object(attributes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn parse_state(document: &Value) -> State {
        State::parse(document.to_string().as_bytes(), "state.json".as_ref()).unwrap()
    }

    fn create_root(directory: &str, addresses: &[&str]) -> (PathBuf, HashSet<String>) {
        (directory.into(), addresses.iter().map(|address| (*address).to_owned()).collect())
    }

    fn list_ids(state: &State, address: &str) -> Vec<String> {
        let instances = state.find_instances("prod".as_ref(), address).unwrap();
        instances
            .iter()
            .map(|instance| format!("{}{} {}", instance.module_prefix, instance.key, instance.attributes["id"]))
            .collect()
    }

    fn create_version_4() -> State {
        parse_state(&json!({ "version": 4, "resources": [
            { "mode": "data", "type": "t", "name": "d", "instances": [{ "attributes": { "id": "0" } }] },
            { "mode": "managed", "type": "t", "name": "a", "instances": [
                { "index_key": 0, "attributes": { "id": "1" } },
                { "index_key": 0, "deposed": "00", "attributes": { "id": "2" } },
            ] },
            { "module": "module.m[\"x].y\"]", "mode": "managed", "type": "t", "name": "b", "instances": [
                { "index_key": "${k}", "attributes": { "id": "3" } },
            ] },
        ] }))
    }

    #[test]
    fn reads_version_4() {
        let mut state = create_version_4();
        state
            .bind_to_root([create_root("dev", &["t.a"]), create_root("prod", &["t.a", "module.m"])], Path::to_owned)
            .unwrap();
        assert_eq!(list_ids(&state, "t.a"), [r#"[0] "1""#]);
        assert_eq!(list_ids(&state, "module.m.t.b"), [r#"module.m["x].y"].["$${k}"] "3""#]);
        assert!(state.find_instances("dev".as_ref(), "t.a").is_none());
    }

    #[test]
    fn reads_version_3() {
        let resources = json!({ "t.a.1": { "primary": { "attributes": { "id": "1", "metadata.0.name": "n" } } } });
        let mut state =
            parse_state(&json!({ "version": 3, "modules": [{ "path": ["root", "m"], "resources": resources }] }));
        state.bind_to_root([create_root("prod", &["module.m"])], Path::to_owned).unwrap();
        assert_eq!(list_ids(&state, "module.m.t.a"), [r#"module.m.[1] "1""#]);
        assert_eq!(state.instances["module.m.t.a"][0].attributes["metadata"][0]["name"], "n");
    }

    #[test]
    fn rejects_no_match_and_an_ambiguous_match() {
        assert!(create_version_4().bind_to_root([create_root("prod", &["t.other"])], Path::to_owned).is_err());
        assert!(
            create_version_4()
                .bind_to_root([create_root("dev", &["t.a"]), create_root("prod", &["t.a"])], Path::to_owned)
                .is_err()
        );
    }

    #[test]
    fn errors_do_not_quote_the_content() {
        for text in ["hunter2", r#"{"version": "hunter2"}"#, r#"{"version": 4, "resources": "hunter2"}"#] {
            let error = State::parse(text.as_bytes(), "state.json".as_ref()).err().unwrap();
            assert_eq!(error.kind, ErrorKind::Usage);
            assert!(!format!("{error:?}").contains("hunter2"));
        }
    }
}
