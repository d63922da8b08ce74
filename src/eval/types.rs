//! The types of values, and type constraints.

use super::value::Value;
use crate::syntax::{is_identifier, quote};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// `Display` prints a type constraint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// Terraform's dynamic pseudo-type: the constraint `any`, and the type of a `null` literal.
    Any,
    /// A type that Terraform determines and that static analysis cannot. It is printed as `any`.
    Unknown,
    Bool,
    Number,
    String,
    List(Arc<Type>),
    Set(Arc<Type>),
    Map(Arc<Type>),
    Tuple(Arc<Vec<Type>>),
    Object(Arc<ObjectType>),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ObjectType {
    pub(crate) attributes: BTreeMap<Arc<str>, Type>,
    /// The attributes that a constraint declares with `optional()`, each with its default.
    pub(super) optional: BTreeMap<Arc<str>, Option<Value>>,
}

impl Type {
    pub(crate) fn list(element: Self) -> Self {
        Self::List(element.into())
    }

    pub(crate) fn set(element: Self) -> Self {
        Self::Set(element.into())
    }

    pub(crate) fn map(element: Self) -> Self {
        Self::Map(element.into())
    }

    pub(crate) fn tuple(elements: impl IntoIterator<Item = Self>) -> Self {
        Self::Tuple(Arc::new(elements.into_iter().collect()))
    }

    pub(crate) fn object(attributes: impl IntoIterator<Item = (Arc<str>, Self)>) -> Self {
        Self::Object(Arc::new(ObjectType { attributes: attributes.into_iter().collect(), optional: BTreeMap::new() }))
    }

    pub(crate) fn is_primitive(&self) -> bool {
        matches!(self, Self::Bool | Self::Number | Self::String)
    }

    pub(crate) fn is_sequence(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Tuple(_))
    }

    pub(crate) fn is_mapping(&self) -> bool {
        matches!(self, Self::Map(_) | Self::Object(_))
    }

    /// Whether no part of this type is [`Self::Unknown`].
    pub(crate) fn is_exact(&self) -> bool {
        *self != Self::Unknown && self.children().all(Self::is_exact)
    }

    /// The element type of a collection, or each element or attribute type of a tuple or an object.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> + Clone {
        let (elements, attributes) = match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => (std::slice::from_ref(&**element), None),
            Self::Tuple(elements) => (&elements[..], None),
            Self::Object(object) => (&[][..], Some(object.attributes.values())),
            _ => (&[][..], None),
        };
        elements.iter().chain(attributes.into_iter().flatten())
    }

    /// The type that every element or attribute has, or `Unknown` if they differ.
    pub(crate) fn element_type(&self) -> Self {
        Self::find_common(self.children())
    }

    /// Returns the type that all of `types` equal, or `Unknown`.
    pub(super) fn find_common<'t>(types: impl IntoIterator<Item = &'t Self>) -> Self {
        let mut types = types.into_iter();
        types.next().filter(|first| types.all(|other| other == *first)).cloned().unwrap_or(Self::Unknown)
    }

    /// Returns a type of the same kind with `transform` applied to each child, and no optional attributes.
    pub(super) fn map_children(&self, transform: impl Fn(&Self) -> Self) -> Self {
        match self {
            Self::List(element) => Self::list(transform(element)),
            Self::Set(element) => Self::set(transform(element)),
            Self::Map(element) => Self::map(transform(element)),
            Self::Tuple(elements) => Self::tuple(elements.iter().map(transform)),
            Self::Object(object) => {
                Self::object(object.attributes.iter().map(|(name, ty)| (name.clone(), transform(ty))))
            }
            _ => self.clone(),
        }
    }

    pub(super) fn without_optional(&self) -> Self {
        self.map_children(Self::without_optional)
    }

    /// Returns the type of an unknown value that conforms to this constraint.
    pub(super) fn to_unknown_instance(&self) -> Self {
        if *self == Self::Any { Self::Unknown } else { self.map_children(Self::to_unknown_instance) }
    }

    /// Returns the node count and the depth of this type.
    pub(super) fn measure(&self) -> (usize, usize) {
        self.children().map(Self::measure).fold((1, 1), |(size, depth), child| (size + child.0, depth.max(child.1 + 1)))
    }

    /// The name of the kind of type, for a message.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Any | Self::Unknown => "any",
            Self::Bool => "bool",
            Self::Number => "number",
            Self::String => "string",
            Self::List(_) => "list",
            Self::Set(_) => "set",
            Self::Map(_) => "map",
            Self::Tuple(_) => "tuple",
            Self::Object(_) => "object",
        }
    }
}

/// Returns `name` as the key of an object constructor. A bare `for` would start a `for` expression.
pub(super) fn format_key(name: &str) -> String {
    if is_identifier(name) && name != "for" { name.to_owned() } else { quote(name) }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => write!(out, "{}({element})", self.name()),
            Self::Tuple(elements) => {
                write!(out, "tuple([{}])", elements.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Object(object) if object.attributes.is_empty() => out.write_str("object({})"),
            // A constraint cannot declare an attribute whose name needs quotes.
            Self::Object(object) if object.attributes.keys().any(|name| format_key(name) != **name) => {
                out.write_str("any")
            }
            Self::Object(object) => {
                let attributes = object.attributes.iter().map(|(name, ty)| match object.optional.get(name) {
                    None => format!("{name} = {ty}"),
                    Some(None) => format!("{name} = optional({ty})"),
                    Some(Some(default)) => format!("{name} = optional({ty}, {default})"),
                });
                write!(out, "object({{ {} }})", attributes.collect::<Vec<_>>().join(", "))
            }
            _ => out.write_str(self.name()),
        }
    }
}
