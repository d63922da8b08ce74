//! Sets, in the order in which Terraform iterates over them.

use super::number::Number;
use super::types::Type;
use super::value::{Data, Marks, Value};
use super::{Failure, Outcome};
use std::collections::BTreeMap;
use std::sync::Arc;

const UNKNOWN_ORDER: Failure = Failure::Unknown("the iteration order of this set is not evaluated");

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Bool(bool),
    Number(Number),
    String(Arc<str>),
    Serialized(String),
    Null,
}

impl Value {
    /// Creates a set. `empty_type` is its element type if `elements` is empty. The elements' marks move to the set.
    pub(super) fn set(elements: Vec<Self>, empty_type: &Type) -> Outcome {
        let list = Self::list(elements, empty_type)?;
        let (ty, marks) = (Type::set(list.ty().element_type()), list.deep_marks());
        // An unknown element may equal any other, so neither the length nor the order is known.
        if let Some(cause) = list.cause() {
            return Ok(Self::unknown(&ty, cause.clone()).with_marks(marks));
        }
        let mut sorted = BTreeMap::new();
        for element in list.require_sequence()? {
            let key = match &element.data {
                Data::Null => SortKey::Null,
                Data::Bool(flag) => SortKey::Bool(*flag),
                Data::Number(number) => SortKey::Number(*number),
                Data::String(text) => SortKey::String(text.clone()),
                _ => {
                    let mut serialized = String::new();
                    serialize(element, &mut serialized)?;
                    SortKey::Serialized(serialized)
                }
            };
            sorted.insert(key, if marks == Marks::NONE { element.clone() } else { element.unmark_deep() });
        }
        Ok(Self::new(Data::Sequence(Arc::new(sorted.into_values().collect())), ty).with_marks(marks))
    }
}

/// Appends the text by which Terraform sorts set elements that are not primitive.
fn serialize(value: &Value, out: &mut String) -> Outcome<()> {
    match &value.data {
        Data::Null => out.push('~'),
        Data::Bool(flag) => out.push(if *flag { 'T' } else { 'F' }),
        Data::Number(number) => {
            // Terraform rounds to 10 significant digits here, and uses an exponent for small numbers.
            let text = number.to_string();
            if text.len() > 10 || text.contains("0.0000") {
                return Err(UNKNOWN_ORDER);
            }
            *out += &text;
        }
        Data::String(text) => serialize_string(text, out)?,
        Data::Sequence(elements) => {
            let is_tuple = matches!(value.ty(), Type::Tuple(_));
            out.push(if is_tuple { '<' } else { '[' });
            for element in elements.iter() {
                serialize(element, out)?;
                out.push(';');
            }
            out.push(if is_tuple { '>' } else { ']' });
        }
        Data::Mapping(entries) => {
            let is_object = matches!(value.ty(), Type::Object(_));
            out.push(if is_object { '<' } else { '{' });
            for (key, element) in entries.iter() {
                if !is_object {
                    serialize_string(key, out)?;
                    out.push(':');
                }
                serialize(element, out)?;
                out.push(';');
            }
            out.push(if is_object { '>' } else { '}' });
        }
        Data::Unknown(_) => return Err(Failure::UNKNOWN_OPERAND),
    }
    Ok(())
}

/// Appends `text` as Go's `%q` prints it.
fn serialize_string(text: &str, out: &mut String) -> Outcome<()> {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => out.extend(character.escape_default()),
            _ if matches!(character, ' '..='~') || character.is_alphanumeric() => out.push(character),
            _ => return Err(UNKNOWN_ORDER),
        }
    }
    out.push('"');
    Ok(())
}
