//! An expression with what is statically known about its value.

use super::nullability::{Nullability, get_nullability};
use crate::semantic::Module;
use crate::syntax::{Code, File, Kind, Node, Precedence, is_identifier, nested, quote};

/// A generated list or object is written on several lines beyond this width.
const MAX_INLINE_WIDTH: usize = 80;

#[derive(Clone, Debug)]
pub(in crate::rules) struct Term {
    pub(in crate::rules) code: Code,
    pub(in crate::rules) shape: Shape,
}

#[derive(Clone, Debug)]
pub(in crate::rules) enum Shape {
    Null,
    Bool(bool),
    Number(f64),
    String(String),
    List(Vec<Term>),
    Object(Vec<(String, Term)>),
    Opaque(Nullability),
}

impl Term {
    /// Classifies `node`, and keeps its text.
    pub(in crate::rules) fn of(node: Node<'_>, module: &Module<'_>) -> Self {
        let inner = node.unwrapped();
        let classify_item = |item: Node<'_>| Some((item.key()?.into_owned(), Self::of(item.value(), module)));
        let shape = match inner.kind() {
            Kind::Keyword => inner.boolean().map_or(Shape::Null, Shape::Bool),
            Kind::Number if let Some(number) = inner.number() => Shape::Number(number),
            Kind::String if let Some(string) = inner.string() => Shape::String(string.into_owned()),
            Kind::Tuple => Shape::List(inner.children().map(|element| Self::of(element, module)).collect()),
            Kind::Object if let Some(items) = inner.children().map(classify_item).collect() => Shape::Object(items),
            _ => Shape::Opaque(get_nullability(inner, module)),
        };
        Self { code: Code::of(node), shape }
    }

    pub(in crate::rules) fn opaque(code: Code, nullability: Nullability) -> Self {
        Self { code, shape: Shape::Opaque(nullability) }
    }

    pub(in crate::rules) fn null() -> Self {
        Self { code: Code::term("null"), shape: Shape::Null }
    }

    pub(in crate::rules) fn boolean(value: bool) -> Self {
        Self { code: Code::term(value.to_string()), shape: Shape::Bool(value) }
    }

    pub(in crate::rules) fn number(value: f64) -> Self {
        let precedence = if value < 0.0 { Precedence::Unary } else { Precedence::ClosedToSteps };
        Self { code: Code { text: value.to_string(), precedence }, shape: Shape::Number(value) }
    }

    pub(in crate::rules) fn string(value: impl Into<String>) -> Self {
        let value = value.into();
        Self { code: Code { text: quote(&value), precedence: Precedence::Enclosed }, shape: Shape::String(value) }
    }

    pub(in crate::rules) fn list(elements: Vec<Self>) -> Self {
        let texts = Vec::from_iter(elements.iter().map(|element| element.code.operand(Precedence::Conditional)));
        let inline = texts.join(", ");
        let text = if fits_inline(&inline) {
            format!("[{inline}]")
        } else {
            format!("[\n\t{},\n]", nested(&texts.join(",\n")))
        };
        Self { code: Code::term(text), shape: Shape::List(elements) }
    }

    pub(in crate::rules) fn object(items: Vec<(String, Self)>) -> Self {
        let format_item = |(key, value): &(String, Self)| {
            let key = if is_identifier(key) && key != "for" { key.clone() } else { quote(key) };
            format!("{key} = {}", value.code.line_value())
        };
        let texts = Vec::from_iter(items.iter().map(format_item));
        let text = match texts.join(", ") {
            inline if inline.is_empty() => "{}".to_owned(),
            inline if fits_inline(&inline) => format!("{{ {inline} }}"),
            _ => format!("{{\n\t{}\n}}", nested(&texts.join("\n"))),
        };
        Self { code: Code::term(text), shape: Shape::Object(items) }
    }

    /// An unevaluated call of `function`.
    pub(in crate::rules) fn call(function: &str, arguments: &[&Self], nullability: Nullability) -> Self {
        let arguments = Vec::from_iter(arguments.iter().map(|argument| argument.code.operand(Precedence::Conditional)));
        Self::opaque(Code::term(format!("{function}({})", arguments.join(", "))), nullability)
    }

    pub(in crate::rules) fn conditional(condition: Self, when_true: Self, when_false: Self) -> Self {
        if let Some(condition) = condition.as_condition() {
            return if condition { when_true } else { when_false };
        }
        match (&when_true.shape, &when_false.shape) {
            (Shape::Bool(true), Shape::Bool(false)) => return condition,
            (Shape::Bool(false), Shape::Bool(true)) => return condition.negate(),
            _ if when_true.code.text == when_false.code.text => return when_true,
            _ => {}
        }
        let [condition, first, second] =
            [&condition, &when_true, &when_false].map(|term| term.code.operand(Precedence::Or));
        let code = Code { text: format!("{condition} ? {first} : {second}"), precedence: Precedence::Conditional };
        Self::opaque(code, when_true.nullability().max(when_false.nullability()))
    }

    pub(in crate::rules) fn negate(self) -> Self {
        if let Some(value) = self.as_condition() {
            return Self::boolean(!value);
        }
        let code = match self.code.text.strip_prefix('!') {
            Some(operand) if self.code.precedence == Precedence::Unary => {
                Code { text: operand.trim_start().to_owned(), precedence: Precedence::Unary }
            }
            _ => Code { text: format!("!{}", self.code.operand(Precedence::Unary)), precedence: Precedence::Unary },
        };
        Self::opaque(code, Nullability::Never)
    }

    /// Returns `self == other`, or with `is_equal` false, `self != other`.
    pub(in crate::rules) fn compare(&self, other: &Self, is_equal: bool) -> Self {
        if let Some(equal) = self.equals(other) {
            return Self::boolean(equal == is_equal);
        }
        let [left, right] = [self, other].map(|term| term.code.operand(Precedence::Comparison));
        let text = format!("{left} {} {right}", if is_equal { "==" } else { "!=" });
        Self::opaque(Code { text, precedence: Precedence::Equality }, Nullability::Never)
    }

    /// Returns `self && other`, or with `is_conjunction` false, `self || other`.
    pub(in crate::rules) fn combine(self, other: Self, is_conjunction: bool) -> Self {
        let conditions = [self.as_condition(), other.as_condition()];
        match conditions {
            _ if conditions.contains(&Some(!is_conjunction)) => return Self::boolean(!is_conjunction),
            [Some(_), Some(_)] => return Self::boolean(is_conjunction),
            [Some(_), None] => return other,
            [None, Some(_)] => return self,
            [None, None] => {}
        }
        let (operator, precedence) = if is_conjunction { ("&&", Precedence::And) } else { ("||", Precedence::Or) };
        let text = format!("{} {operator} {}", self.code.operand(precedence), other.code.operand(precedence));
        Self::opaque(Code { text, precedence }, Nullability::Never)
    }

    /// Returns `converted`, or `when_null` where `self` is null.
    pub(in crate::rules) fn guard(&self, when_null: Self, converted: Self) -> Self {
        if converted.code.text == self.code.text && when_null.is_null() {
            return self.clone();
        }
        Self::conditional(self.compare(&Self::null(), true), when_null, converted)
    }

    /// The same expression, for use under a guard.
    pub(in crate::rules) fn assume_not_null(&self) -> Self {
        match self.shape {
            Shape::Opaque(_) => Self::opaque(self.code.clone(), Nullability::Never),
            _ => self.clone(),
        }
    }

    pub(in crate::rules) fn nullability(&self) -> Nullability {
        match self.shape {
            Shape::Null => Nullability::Likely,
            Shape::Opaque(nullability) => nullability,
            _ => Nullability::Never,
        }
    }

    pub(in crate::rules) fn is_null(&self) -> bool {
        matches!(self.shape, Shape::Null)
    }

    pub(in crate::rules) fn is_opaque(&self) -> bool {
        matches!(self.shape, Shape::Opaque(_))
    }

    /// The value converted to a string, as a provider converts a primitive argument.
    pub(in crate::rules) fn as_string(&self) -> Option<String> {
        match &self.shape {
            Shape::Bool(value) => Some(value.to_string()),
            Shape::Number(value) => Some(value.to_string()),
            Shape::String(value) => Some(value.clone()),
            _ => None,
        }
    }

    /// The value as a condition. An absent argument is `null`, which counts as false.
    pub(in crate::rules) fn as_condition(&self) -> Option<bool> {
        match self.as_string().as_deref() {
            Some("true" | "1") => Some(true),
            Some("false" | "0") => Some(false),
            _ => self.is_null().then_some(false),
        }
    }

    pub(in crate::rules) fn as_list(&self) -> Option<&[Self]> {
        if let Shape::List(elements) = &self.shape { Some(elements) } else { None }
    }

    /// The keys and values of a literal list or object, in iteration order.
    pub(in crate::rules) fn as_entries(&self) -> Option<Vec<(Self, Self)>> {
        match &self.shape {
            Shape::Null => Some(Vec::new()),
            Shape::List(elements) => {
                Some((0..).map(|index| Self::number(f64::from(index))).zip(elements.clone()).collect())
            }
            Shape::Object(items) => {
                let sorted: std::collections::BTreeMap<_, _> = items.iter().cloned().collect();
                Some(sorted.into_iter().map(|(key, value)| (Self::string(key), value)).collect())
            }
            _ => None,
        }
    }

    /// Returns the element at `key` of a literal list or object, which is `null` if there is none.
    pub(in crate::rules) fn get(&self, key: &str) -> Option<Self> {
        let element = match &self.shape {
            Shape::Null => None,
            Shape::List(elements) => elements.get(key.parse::<usize>().ok()?),
            Shape::Object(items) => items.iter().rfind(|(name, _)| name == key).map(|(_, value)| value),
            _ => return None,
        };
        Some(element.cloned().unwrap_or_else(Self::null))
    }

    /// Whether the code is a JSON or YAML encoding, or a string with literal text.
    fn is_non_empty_string(&self) -> bool {
        let file = File::expression("operand", &self.code.line_value());
        file.root().map(|root| root.value().unwrapped()).is_ok_and(|node| match node.kind() {
            Kind::Template | Kind::Heredoc => {
                node.children().any(|part| part.is(Kind::Text) && !part.text().trim().is_empty())
            }
            _ => node.is_call("jsonencode") || node.is_call("yamlencode"),
        })
    }

    /// Returns whether the values are equal, or `None` if that is unknown.
    pub(in crate::rules) fn equals(&self, other: &Self) -> Option<bool> {
        match (&self.shape, &other.shape) {
            (Shape::Null, Shape::Null) => Some(true),
            (Shape::Null, _) => (other.nullability() == Nullability::Never).then_some(false),
            (_, Shape::Null) => other.equals(self),
            (Shape::Opaque(_), Shape::String(text)) if text.is_empty() && self.is_non_empty_string() => Some(false),
            (Shape::Opaque(_), _) | (_, Shape::Opaque(_)) => None,
            (Shape::List(_), Shape::List(_)) | (Shape::Object(_), Shape::Object(_)) => {
                let (left, right) = (self.as_entries()?, other.as_entries()?);
                let mut is_equal = left.len() == right.len();
                for (left, right) in left.iter().zip(&right) {
                    is_equal = is_equal && left.0.equals(&right.0)? && left.1.equals(&right.1)?;
                }
                Some(is_equal)
            }
            _ => Some(self.as_string().is_some() && self.as_string() == other.as_string()),
        }
    }
}

fn fits_inline(text: &str) -> bool {
    text.len() <= MAX_INLINE_WIDTH && !text.contains('\n')
}
