//! Translates JSON syntax to native syntax, so that one set of queries reads both. The result is never written.

use super::{FileKind, StaticContext};
use crate::diagnostics::{Error, ErrorKind};
use crate::syntax::{File, is_identifier, quote, quote_template};
use crate::text::{BOM, Source};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use std::fmt::{self, Write};
use std::sync::Arc;

#[derive(serde::Deserialize)]
#[serde(untagged)]
enum Json {
    String(String),
    Array(Vec<Json>),
    Object(Members),
    Scalar(serde_json::Value),
}

/// An object's members in source order. Terraform allows a repeated key for a repeated block.
struct Members(Vec<(String, Json)>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

impl Json {
    /// Returns this object, or each object of this array.
    fn objects(&self) -> Vec<&Members> {
        match self {
            Self::Object(members) => vec![members],
            Self::Array(elements) => elements.iter().flat_map(Self::objects).collect(),
            _ => Vec::new(),
        }
    }
}

/// How a JSON string is interpreted.
#[derive(Clone, Copy, PartialEq)]
enum StringMode {
    Literal,
    Template,
    Expression,
}

pub(crate) fn translate_json(source: &Source, kind: FileKind) -> Result<Arc<Source>, Error> {
    let json: Json = serde_json::from_str(source.text.trim_prefix(BOM))
        .map_err(|error| Error::in_file(ErrorKind::Syntax, &source.path, format!("invalid JSON: {error}")))?;
    let mut translator = Translator { kind, text: String::new() };
    json.objects().into_iter().for_each(|members| translator.write_body(members, &[]));
    Ok(Source::from_translation(&source.path, translator.text))
}

struct Translator {
    kind: FileKind,
    text: String,
}

impl Translator {
    /// Returns the number of labels if `name` is a block type inside the blocks in `path`.
    ///
    /// Only a provider's schema tells its nested blocks from attributes, so those become object attributes.
    fn count_labels(&self, path: &[&str], name: &str) -> Option<usize> {
        match (path, name) {
            _ if self.kind == FileKind::Variables => None,
            ([.., "locals" | "variables" | "required_providers" | "_"], _) | ([], "inputs") => None,
            ([_], "_") => Some(0),
            (["module"], _) => None,
            ([], "resource" | "data" | "ephemeral" | "action" | "list") | (["check"], "data") => Some(2),
            ([], "variable" | "output" | "module" | "provider" | "check" | "component" | "dependency")
            | ([], "run" | "mock_provider" | "mock_resource" | "mock_data" | "generate")
            | (["terraform"], "backend")
            | (["resource" | "removed"], "provisioner")
            | ([_, ..], "dynamic") => Some(1),
            ([], _)
            | (["terraform"], "required_providers" | "cloud")
            | (["run"], "module" | "variables" | "plan_options")
            | (["run" | "mock_provider"], "override_resource" | "override_data" | "override_module")
            | (["run" | "check"], "assert")
            | (["variable"], "validation")
            | ([_], "lifecycle")
            | (["resource"] | [_, "provisioner"], "connection")
            | (["output"] | [_, "lifecycle"], "precondition" | "postcondition" | "action_trigger")
            | ([.., "dynamic"], "content") => Some(0),
            _ => None,
        }
    }

    fn write_body(&mut self, members: &Members, path: &[&str]) {
        for (name, value) in members.0.iter().filter(|(name, _)| is_identifier(name)) {
            if let Some(label_count) = self.count_labels(path, name) {
                self.write_blocks(name.clone(), label_count, value, &[path, &[name]].concat());
                continue;
            }
            let context = path.first().and_then(|top| StaticContext::look_up(top, path[1..].last().copied(), name));
            let mode = match context {
                _ if self.kind == FileKind::Variables => StringMode::Literal,
                Some(StaticContext::Constant) => StringMode::Literal,
                None | Some(StaticContext::EarlyEvaluated) => StringMode::Template,
                Some(_) => StringMode::Expression,
            };
            let _ = write!(self.text, "{name} = ");
            self.write_value(value, mode);
            self.text.push('\n');
        }
    }

    fn write_blocks(&mut self, header: String, label_count: usize, value: &Json, path: &[&str]) {
        for members in value.objects() {
            if label_count == 0 {
                let _ = writeln!(self.text, "{header} {{");
                self.write_body(members, path);
                self.text.push_str("}\n");
                continue;
            }
            for (label, nested) in &members.0 {
                self.write_blocks(format!("{header} {}", quote(label)), label_count - 1, nested, path);
            }
        }
    }

    fn write_value(&mut self, value: &Json, mode: StringMode) {
        match value {
            Json::Scalar(scalar) => _ = write!(self.text, "{scalar}"),
            Json::String(string) => self.write_string(string, mode),
            Json::Array(elements) => {
                self.text.push('[');
                for element in elements {
                    self.write_value(element, mode);
                    self.text.push(',');
                }
                self.text.push(']');
            }
            Json::Object(members) => {
                self.text.push('{');
                for (key, member) in &members.0 {
                    self.write_string(key, mode);
                    self.text.push('=');
                    self.write_value(member, mode);
                    self.text.push(',');
                }
                self.text.push('}');
            }
        }
    }

    fn write_string(&mut self, string: &str, mode: StringMode) {
        self.text += &match mode {
            StringMode::Literal => quote(string),
            StringMode::Expression if let Ok(root) = File::expression("", string).root() => root.value().text().into(),
            _ => quote_template(string),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translate(json: &str) -> String {
        translate_json(&Source::new("a.tf.json", json), FileKind::Json).unwrap().text.clone()
    }

    #[test]
    fn strings_follow_their_static_context() {
        let json = r#"{"//": "comment", "variable": {"v": {"type": "list(string)", "default": ["${x}"]}},
            "output": [{"o": {"value": "\"${f(\"a\")}\n$${x}", "depends_on": ["a.b"]}}]}"#;
        let expected = "variable \"v\" {\ntype = list(string)\ndefault = [\"$${x}\",]\n}\n\
            output \"o\" {\nvalue = \"\\\"${f(\"a\")}\\n$${x}\"\ndepends_on = [a.b,]\n}\n";
        assert_eq!(translate(json), expected);
    }

    #[test]
    fn a_repeated_key_gives_two_blocks() {
        assert_eq!(
            translate(r#"{"locals": {"a": 1}, "locals": {"b": null}}"#),
            "locals {\na = 1\n}\nlocals {\nb = null\n}\n"
        );
    }
}
