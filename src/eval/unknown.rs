//! Unknown values: their cause, and what is known about them.

use super::types::Type;
use super::value::{Data, MAX_SIZE, Marks, Value};
use super::{Failure, Outcome};
use crate::diagnostics::{Error, ErrorKind};
use crate::syntax::Node;
use std::sync::Arc;

/// The largest number of possible values that an unknown value records.
pub(super) const MAX_ALTERNATIVES: usize = 16;

/// The latest phase in which Terraform determines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Availability {
    /// During the plan: a root module's variable, the content of a file, or the result of a pure function.
    Plan,
    /// Not determined by the analysis: a data source, or an unknown caller's argument.
    Undetermined,
    /// Possibly not until apply: a resource's attribute, a remote module's output, or `timestamp()`.
    Apply,
}

/// The origin of an unknown value.
#[derive(Clone, Debug)]
pub(crate) struct Cause {
    error: Arc<Error>,
    availability: Availability,
}

impl Cause {
    /// `phrase` is a clause such as "`var.region` has no default".
    pub(crate) fn new(node: Node<'_>, phrase: impl Into<String>, availability: Availability) -> Self {
        Self::from_error(node.error(ErrorKind::IncompleteAnalysis, phrase), availability)
    }

    pub(crate) fn from_error(error: Error, availability: Availability) -> Self {
        Self { error: Arc::new(error), availability }
    }

    /// The location and the phrase.
    pub(crate) fn error(&self) -> &Error {
        &self.error
    }

    pub(crate) fn availability(&self) -> Availability {
        self.availability
    }

    /// Returns the first of the `causes` with the latest availability.
    pub(super) fn select_latest<'c>(causes: impl IntoIterator<Item = &'c Self>) -> Option<Self> {
        causes.into_iter().min_by_key(|cause| std::cmp::Reverse(cause.availability)).cloned()
    }
}

/// `path.module`, `path.root` or `path.cwd`, where the scope gives it no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PathSymbol {
    /// `module`, `root` or `cwd`.
    pub(crate) name: &'static str,
    /// Whether `abspath` has been applied to it.
    pub(crate) is_absolute: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Unknown(Arc<(Cause, Refinement)>);

#[derive(Debug)]
enum Refinement {
    None,
    /// The value is one of `alternatives`, none of which is itself a choice. `selector` decides which.
    Choice {
        selector: Cause,
        alternatives: Vec<Value>,
    },
    /// A string that consists of these known and unknown strings.
    Concatenation(Vec<Value>),
    Path(PathSymbol),
}

impl PartialEq for Unknown {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Unknown {}

impl Unknown {
    pub(super) fn cause(&self) -> &Cause {
        &self.0.0
    }

    /// The values that the refinement holds.
    pub(super) fn parts(&self) -> &[Value] {
        match &self.0.1 {
            Refinement::Choice { alternatives: parts, .. } | Refinement::Concatenation(parts) => parts,
            Refinement::None | Refinement::Path(_) => &[],
        }
    }
}

/// Constructors.
impl Value {
    fn refined(ty: Type, cause: Cause, refinement: Refinement) -> Self {
        Self::new(Data::Unknown(Unknown(Arc::new((cause, refinement)))), ty)
    }

    /// Creates an unknown value that conforms to the constraint `ty`.
    pub(crate) fn unknown(ty: &Type, cause: Cause) -> Self {
        Self::refined(ty.to_unknown_instance(), cause, Refinement::None)
    }

    /// Creates the unknown value that stands for an expression whose evaluation fails with `error`.
    pub(crate) fn from_error(error: Error) -> Self {
        Self::unknown(&Type::Unknown, Cause::from_error(error, Availability::Undetermined))
    }

    pub(super) fn unknown_path(symbol: PathSymbol, cause: Cause) -> Self {
        Self::refined(Type::String, cause, Refinement::Path(symbol))
    }

    /// Creates the unknown result of an operation on `operands`, with their marks. Its cause is that of an operand,
    /// unless `cause` is available later.
    pub(crate) fn derive_unknown(ty: &Type, operands: &[Self], cause: Cause) -> Self {
        let cause = Cause::select_latest(operands.iter().filter_map(Self::cause).chain([&cause])).unwrap_or(cause);
        Self::unknown(ty, cause)
            .with_marks(Marks::union(operands.iter().map(Self::deep_marks)))
            .with_nested_marks(Marks::union(operands.iter().map(Self::nested_marks)))
    }

    /// Returns an unknown value of unknown type with the cause and the marks of this one, if this one is unknown.
    pub(super) fn erase_type(&self) -> Self {
        let Data::Unknown(unknown) = &self.data else { return self.clone() };
        Self::unknown(&Type::Unknown, unknown.cause().clone())
            .with_marks(self.marks())
            .with_nested_marks(self.nested_marks())
    }

    /// Creates a value that is one of `candidates`, where the unknown value `selector` decides which.
    pub(crate) fn choice(selector: &Cause, candidates: &[Self]) -> Self {
        let selectors = candidates.iter().filter_map(Self::selector);
        let selector = Cause::select_latest([selector].into_iter().chain(selectors)).unwrap_or(selector.clone());
        let cause = Cause::select_latest([&selector].into_iter().chain(candidates.iter().filter_map(Self::cause)));
        let cause = cause.unwrap_or(selector.clone());
        let mut alternatives: Vec<Self> = Vec::new();
        for alternative in candidates.iter().flat_map(Self::possible_values) {
            // Equality ignores marks, so only unmarked alternatives are duplicates.
            if alternative.deep_marks() != Marks::NONE || !alternatives.contains(alternative) {
                alternatives.push(alternative.clone());
            }
            if alternatives.len() > MAX_ALTERNATIVES {
                break;
            }
        }
        if let [only] = &alternatives[..]
            && only.is_wholly_known()
            && cause.availability == Availability::Plan
        {
            return only.clone().with_marks(Marks::union(candidates.iter().map(Self::marks)));
        }
        let is_recorded = (1..=MAX_ALTERNATIVES).contains(&alternatives.len());
        let refinement = if is_recorded { Refinement::Choice { selector, alternatives } } else { Refinement::None };
        Self::refined(Type::find_common(candidates.iter().map(Self::ty)).to_unknown_instance(), cause, refinement)
            .with_marks(Marks::union(candidates.iter().map(Self::marks)))
            .with_nested_marks(Marks::union(candidates.iter().map(Self::nested_marks)))
    }

    /// Concatenates `strings`, each of which is a known or an unknown string.
    pub(super) fn concatenate(strings: &[Self]) -> Outcome {
        if strings.iter().map(|string| string.size() - 1).sum::<usize>() > MAX_SIZE {
            return Err(Failure::SIZE_LIMIT);
        }
        let (mut parts, mut text) = (Vec::new(), String::new());
        for part in strings.iter().flat_map(Self::string_parts) {
            if part.is_unknown() {
                parts.extend((!text.is_empty()).then(|| Self::from(&*std::mem::take(&mut text))));
                parts.push(part.clone());
            } else {
                text += part.require_str()?;
            }
        }
        let result = match Cause::select_latest(parts.iter().filter_map(Self::cause)) {
            None => Self::from(&*text),
            Some(cause) => {
                parts.extend((!text.is_empty()).then(|| Self::from(&*text)));
                Self::refined(Type::String, cause, Refinement::Concatenation(parts))
            }
        };
        Ok(result.with_marks(Marks::union(strings.iter().map(Self::marks))))
    }
}

/// What is known about a value that may be unknown.
impl Value {
    fn refinement(&self) -> &Refinement {
        if let Data::Unknown(unknown) = &self.data { &unknown.0.1 } else { &Refinement::None }
    }

    /// The cause of a choice between [`Self::possible_values`], if the value is one.
    pub(super) fn selector(&self) -> Option<&Cause> {
        if let Refinement::Choice { selector, .. } = self.refinement() { Some(selector) } else { None }
    }

    /// Every value that this one can have, such as the results of a conditional whose condition is unknown.
    /// Each may itself be unknown. Any other value is its only possible value.
    pub(crate) fn possible_values(&self) -> &[Self] {
        match self.refinement() {
            Refinement::Choice { alternatives, .. } => alternatives,
            _ => std::slice::from_ref(self),
        }
    }

    /// The known and unknown strings whose concatenation is this string. Any other value is its only part.
    pub(crate) fn string_parts(&self) -> &[Self] {
        match self.refinement() {
            Refinement::Concatenation(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// The text that this string starts with, before normalization, whatever its unknown parts are.
    pub(crate) fn known_prefix(&self) -> &str {
        match self.refinement() {
            Refinement::Concatenation(parts) => parts[0].known_prefix(),
            Refinement::Choice { alternatives, .. } => {
                alternatives.iter().map(Self::known_prefix).reduce(find_common_prefix).unwrap_or_default()
            }
            _ => self.as_str().unwrap_or_default(),
        }
    }

    pub(crate) fn as_path_symbol(&self) -> Option<PathSymbol> {
        if let Refinement::Path(symbol) = self.refinement() { Some(*symbol) } else { None }
    }

    /// The phase in which Terraform has determined the whole value.
    pub(crate) fn availability(&self) -> Availability {
        self.cause().map_or(Availability::Plan, Cause::availability)
    }

    /// Returns the type of every possible value that is not a `null`, `[]` or `{}` literal.
    pub(crate) fn infer_type(&self) -> Type {
        let is_typed = |ty: &&Type| ty.is_primitive() || **ty == Type::Unknown || ty.children().next().is_some();
        match self.ty() {
            Type::Unknown => Type::find_common(self.possible_values().iter().map(Self::ty).filter(is_typed)),
            ty => ty.clone(),
        }
    }
}

fn find_common_prefix<'s>(left: &'s str, right: &'s str) -> &'s str {
    let common = left.chars().zip(right.chars()).take_while(|(left, right)| left == right);
    &left[..common.map(|(character, _)| character.len_utf8()).sum()]
}
