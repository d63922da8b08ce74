//! The hidden `evaluate` command, through which tests/real compares the evaluator with Terraform.

use crate::cli::Status;
use crate::cli::console::Console;
use crate::diagnostics::Error;
use crate::driver::RefactorRequest;
use crate::eval::{Type, Value};
use crate::refactor::Refactoring;
use crate::syntax::Node;
use crate::vfs::Vfs;
use serde_json::{Map, Value as Json, json};
use std::path::Path;

/// Prints a JSON object with the result of each local value in the first instance of the module in `directory`.
pub(crate) fn print_locals(vfs: &Vfs, directory: &Path, console: &Console) -> Result<Status, Error> {
    let mut results = Map::new();
    RefactorRequest { vfs, directory, writes: false }.run(|module| {
        let instance = &module.instances()[0];
        for local in module.blocks("locals").flat_map(Node::attributes) {
            results.insert(local.name().to_owned(), describe_result(instance.evaluate(local.value())));
        }
        Ok(Refactoring::default())
    })?;
    console.stdout.write(|out| writeln!(out, "{}", Json::Object(results))).map(|()| Status::Clean)
}

fn describe_result(result: Result<Value, Error>) -> Json {
    match result {
        Err(error) => json!({ "error": error.message }),
        Ok(value) => json!({
            "value": describe_value(&value),
            "type": describe_type(value.ty()),
            "cause": value.cause().map(|cause| [cause.error().kind.code(), &cause.error().message]),
            "sensitive": value.marks().is_sensitive,
            "contains_sensitive": value.deep_marks().is_sensitive,
        }),
    }
}

/// An unknown value is an object with a `(prefix)`, and with the `(possible)` values if there are any.
fn describe_value(value: &Value) -> Json {
    if let Some(elements) = value.as_sequence() {
        return elements.iter().map(describe_value).collect();
    }
    if let Some(entries) = value.as_mapping() {
        return entries.iter().map(|(key, value)| (key.to_string(), describe_value(value))).collect();
    }
    if value.is_unknown() {
        let possible: Vec<Json> =
            value.possible_values().iter().filter(|it| *it != value).map(describe_value).collect();
        return json!({ "(prefix)": value.known_prefix(), "(possible)": possible });
    }
    value.as_str().map_or_else(|| value.to_string().parse().expect("a null, a bool or a number is JSON"), Json::from)
}

/// Uses the format of `terraform output -json`, with null for an unknown type.
fn describe_type(ty: &Type) -> Json {
    match ty {
        Type::Unknown => Json::Null,
        Type::Any => "dynamic".into(),
        Type::List(element) | Type::Set(element) | Type::Map(element) => json!([ty.name(), describe_type(element)]),
        Type::Tuple(elements) => json!(["tuple", elements.iter().map(describe_type).collect::<Json>()]),
        Type::Object(object) => {
            let attributes = object.attributes.iter().map(|(name, ty)| (name.to_string(), describe_type(ty)));
            json!(["object", attributes.collect::<Json>()])
        }
        _ => ty.name().into(),
    }
}
