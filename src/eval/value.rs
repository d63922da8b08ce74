//! Immutable values that are cheap to clone.

use super::number::Number;
use super::types::{Type, format_key};
use super::unknown::{Cause, Unknown};
use super::{Failure, Outcome, invalid};
use crate::syntax::quote;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::BitOr;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// The largest [`Value::size`]. A larger value is replaced with an unknown one.
pub(super) const MAX_SIZE: usize = 1 << 18;
/// The string length in bytes that counts as one unit of [`Value::size`].
pub(super) const BYTES_PER_UNIT: usize = 8;
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub(crate) is_sensitive: bool,
    pub(crate) is_ephemeral: bool,
}

impl Marks {
    pub(crate) const NONE: Self = Self { is_sensitive: false, is_ephemeral: false };
    pub(crate) const SENSITIVE: Self = Self { is_sensitive: true, ..Self::NONE };
    pub(crate) const EPHEMERAL: Self = Self { is_ephemeral: true, ..Self::NONE };

    pub(super) fn union(marks: impl IntoIterator<Item = Self>) -> Self {
        marks.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            is_sensitive: self.is_sensitive || other.is_sensitive,
            is_ephemeral: self.is_ephemeral || other.is_ephemeral,
        }
    }
}

pub(crate) type Entries = BTreeMap<Arc<str>, Value>;

/// `==` compares types and contents and ignores marks; an unknown value equals only its clones.
/// `Display` prints an HCL literal, with `(unknown)` for each unknown part. It does not redact sensitive values.
#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub(super) data: Data,
    ty: Type,
    marks: Marks,
    nested_marks: Marks,
    size: usize,
    depth: usize,
    /// The cause of the unknown part that is available last.
    cause: Option<Cause>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Data {
    Null,
    Bool(bool),
    Number(Number),
    String(Arc<str>),
    /// A list, a tuple, or a set in iteration order.
    Sequence(Arc<Vec<Value>>),
    /// A map or an object.
    Mapping(Arc<Entries>),
    Unknown(Unknown),
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data && self.ty == other.ty
    }
}

impl Eq for Value {}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::new(Data::Bool(flag), Type::Bool)
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::new(Data::Number(number), Type::Number)
    }
}

impl From<usize> for Value {
    fn from(integer: usize) -> Self {
        Number::from(integer as i64).into()
    }
}

/// Applies Unicode normalization form C, as Terraform does to every string.
impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::new(Data::String(normalize(text)), Type::String)
    }
}

pub(super) fn normalize(text: &str) -> Arc<str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// Constructors.
impl Value {
    pub(super) fn new(data: Data, ty: Type) -> Self {
        let (mut size, mut depth, mut nested_marks, mut cause) = (1, 1, Marks::NONE, None);
        let mut add_child = |child: &Self| {
            size += child.size;
            depth = depth.max(child.depth + 1);
            nested_marks = nested_marks | child.deep_marks();
            cause = Cause::select_latest(cause.iter().chain(&child.cause));
        };
        match &data {
            Data::String(text) => size += text.len() / BYTES_PER_UNIT,
            Data::Sequence(elements) if !elements.is_empty() => elements.iter().for_each(add_child),
            Data::Mapping(entries) if !entries.is_empty() => {
                entries.values().for_each(&mut add_child);
                size += entries.keys().map(|key| key.len() / BYTES_PER_UNIT).sum::<usize>();
            }
            Data::Unknown(unknown) => {
                (size, depth) = ty.measure();
                for part in unknown.parts() {
                    (size, depth) = (size + part.size, depth.max(part.depth + 1));
                }
                cause = Some(unknown.cause().clone());
            }
            _ => (size, depth) = ty.measure(),
        }
        Self { data, ty, marks: Marks::NONE, nested_marks, size, depth, cause }
    }

    pub(crate) fn null(ty: Type) -> Self {
        Self::new(Data::Null, ty)
    }

    pub(crate) fn tuple(elements: Vec<Self>) -> Self {
        let ty = Type::tuple(elements.iter().map(|element| element.ty.clone()));
        Self::new(Data::Sequence(elements.into()), ty)
    }

    pub(crate) fn object(entries: Entries) -> Self {
        let ty = Type::object(entries.iter().map(|(name, value)| (name.clone(), value.ty.clone())));
        Self::new(Data::Mapping(entries.into()), ty)
    }

    pub(crate) fn string_list<'s>(strings: impl IntoIterator<Item = &'s str>) -> Self {
        Self::new(Data::Sequence(Arc::new(strings.into_iter().map(Self::from).collect())), Type::list(Type::String))
    }

    /// Creates a list. `empty_type` is its element type if `elements` is empty.
    pub(super) fn list(mut elements: Vec<Self>, empty_type: &Type) -> Outcome {
        let element_type = assign_element_type(elements.iter_mut().collect(), empty_type)?;
        Ok(Self::new(Data::Sequence(elements.into()), Type::list(element_type)))
    }

    /// Creates a map. `empty_type` is its element type if `entries` is empty.
    pub(super) fn map(mut entries: Entries, empty_type: &Type) -> Outcome {
        let element_type = assign_element_type(entries.values_mut().collect(), empty_type)?;
        Ok(Self::new(Data::Mapping(entries.into()), Type::map(element_type)))
    }
}

/// Returns the one type of `elements`, and gives it to the untyped nulls among them.
fn assign_element_type(elements: Vec<&mut Value>, empty_type: &Type) -> Outcome<Type> {
    if elements.is_empty() {
        return Ok(empty_type.without_optional());
    }
    let ty = elements.iter().map(|element| &element.ty).find(|ty| **ty != Type::Any).cloned().unwrap_or(Type::Any);
    for element in elements {
        if element.ty == Type::Any {
            *element = Value::null(ty.clone()).with_marks(element.marks);
        } else if element.ty != ty {
            let is_certain = ty.is_exact() && element.ty.is_exact();
            return if is_certain { invalid("all elements must have one type") } else { Err(Failure::UNKNOWN_OPERAND) };
        }
    }
    Ok(ty)
}

/// Accessors. Each `as_*` returns `None` for a null, an unknown value, or a value of another type.
impl Value {
    pub(crate) fn ty(&self) -> &Type {
        &self.ty
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    /// Whether the value itself is unknown. A collection with unknown elements is not.
    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self.data, Data::Unknown(_))
    }

    pub(crate) fn is_wholly_known(&self) -> bool {
        self.cause.is_none()
    }

    /// The reason that the value or a part of it is unknown. Of several, it is the one that is available last.
    pub(crate) fn cause(&self) -> Option<&Cause> {
        self.cause.as_ref()
    }

    pub(crate) fn as_bool(&self) -> Option<bool> {
        if let Data::Bool(flag) = self.data { Some(flag) } else { None }
    }

    pub(crate) fn as_number(&self) -> Option<Number> {
        if let Data::Number(number) = self.data { Some(number) } else { None }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        if let Data::String(text) = &self.data { Some(text) } else { None }
    }

    /// The elements of a list, a set or a tuple, in iteration order. They lack the marks of `self`.
    pub(crate) fn as_sequence(&self) -> Option<&[Self]> {
        if let Data::Sequence(elements) = &self.data { Some(elements) } else { None }
    }

    /// The entries of a map or an object. They lack the marks of `self`.
    pub(crate) fn as_mapping(&self) -> Option<&Entries> {
        if let Data::Mapping(entries) = &self.data { Some(entries) } else { None }
    }

    /// Converts a number, or a string of a number, as `count` does.
    pub(crate) fn to_number(&self) -> Option<Number> {
        self.as_number().or_else(|| Number::parse(self.as_str()?).ok())
    }

    /// Converts a string, a number or a bool, as an interpolation does.
    pub(crate) fn to_text(&self) -> Option<String> {
        match &self.data {
            Data::String(text) => Some(text.to_string()),
            Data::Bool(_) | Data::Number(_) => Some(self.to_string()),
            _ => None,
        }
    }

    /// The number of nested values, plus the length of their strings in units of [`BYTES_PER_UNIT`].
    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn exceeds_limits(&self) -> bool {
        self.size > MAX_SIZE || self.depth > MAX_DEPTH
    }
}

/// Accessors for operations, which fail with the result that an unsuitable operand causes.
impl Value {
    pub(super) fn mismatch(&self, expected: &str) -> Failure {
        match self.data {
            Data::Unknown(_) => Failure::UNKNOWN_OPERAND,
            Data::Null => Failure::Invalid(format!("expected {expected}, found null")),
            _ => Failure::Invalid(format!("expected {expected}, found {}", self.ty.name())),
        }
    }

    pub(super) fn require_known(&self) -> Outcome<&Self> {
        if self.is_wholly_known() { Ok(self) } else { Err(Failure::UNKNOWN_OPERAND) }
    }

    pub(super) fn require_bool(&self) -> Outcome<bool> {
        self.as_bool().ok_or_else(|| self.mismatch("a bool"))
    }

    pub(super) fn require_number(&self) -> Outcome<Number> {
        self.as_number().ok_or_else(|| self.mismatch("a number"))
    }

    pub(super) fn require_integer(&self) -> Outcome<i64> {
        self.require_number()?.as_integer().ok_or_else(|| self.mismatch("a 64-bit integer"))
    }

    pub(super) fn require_str(&self) -> Outcome<&str> {
        self.as_str().ok_or_else(|| self.mismatch("a string"))
    }

    pub(super) fn require_sequence(&self) -> Outcome<&[Self]> {
        self.as_sequence().ok_or_else(|| self.mismatch("a list, a set or a tuple"))
    }

    pub(super) fn require_list_or_tuple(&self) -> Outcome<&[Self]> {
        self.as_sequence()
            .filter(|_| !matches!(self.ty, Type::Set(_)))
            .ok_or_else(|| self.mismatch("a list or a tuple"))
    }

    pub(super) fn require_mapping(&self) -> Outcome<&Entries> {
        self.as_mapping().ok_or_else(|| self.mismatch("a map or an object"))
    }
}

/// Marks.
impl Value {
    /// The marks of the value itself, which decide whether `for_each` accepts it.
    pub(crate) fn marks(&self) -> Marks {
        self.marks
    }

    /// The marks of the value and of everything nested in it.
    pub(crate) fn deep_marks(&self) -> Marks {
        self.marks | self.nested_marks
    }

    pub(super) fn nested_marks(&self) -> Marks {
        self.nested_marks
    }

    pub(crate) fn with_marks(self, marks: Marks) -> Self {
        Self { marks: self.marks | marks, ..self }
    }

    /// Records that the elements of an unknown value may have `marks`.
    pub(super) fn with_nested_marks(self, marks: Marks) -> Self {
        if self.ty.is_primitive() { self } else { Self { nested_marks: self.nested_marks | marks, ..self } }
    }

    pub(super) fn replace_marks(self, marks: Marks) -> Self {
        Self { marks, ..self }
    }

    pub(super) fn unmark_deep(&self) -> Self {
        let data = match &self.data {
            Data::Sequence(elements) if self.nested_marks != Marks::NONE => {
                Data::Sequence(Arc::new(elements.iter().map(Self::unmark_deep).collect()))
            }
            Data::Mapping(entries) if self.nested_marks != Marks::NONE => {
                Data::Mapping(Arc::new(entries.iter().map(|(key, value)| (key.clone(), value.unmark_deep())).collect()))
            }
            data => data.clone(),
        };
        Self { data, marks: Marks::NONE, nested_marks: Marks::NONE, ..self.clone() }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.data {
            Data::Null => out.write_str("null"),
            Data::Bool(flag) => write!(out, "{flag}"),
            Data::Number(number) => write!(out, "{number}"),
            Data::String(text) => out.write_str(&quote(text)),
            Data::Sequence(elements) => {
                write!(out, "[{}]", elements.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Data::Mapping(entries) if entries.is_empty() => out.write_str("{}"),
            Data::Mapping(entries) => {
                let items: Vec<_> =
                    entries.iter().map(|(key, value)| format!("{} = {value}", format_key(key))).collect();
                write!(out, "{{ {} }}", items.join(", "))
            }
            Data::Unknown(_) => out.write_str("(unknown)"),
        }
    }
}
