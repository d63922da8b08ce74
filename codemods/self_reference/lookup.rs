//! Parses the expressions with which a resource selects its own current instance.

use crate::configs::{Address, Reference, Repetition, is_override, is_symbol};
use crate::semantic::Module;
use crate::syntax::{Fragment, Kind, Node};

pub(crate) struct Resource<'a> {
    pub(crate) address: Address<'a>,
    pub(crate) repetition: Repetition<'a>,
    module: Module<'a>,
}

impl<'a> Resource<'a> {
    pub(crate) fn new(block: Node<'a>, address: Address<'a>, module: &Module<'a>) -> Self {
        let repetition = match Repetition::of(block) {
            Repetition::One if is_override(block.file) => {
                module.declaration(address).map_or(Repetition::One, |declaration| declaration.repetition())
            }
            own => own,
        };
        Self { address, repetition, module: *module }
    }

    /// Returns `None` unless `key` selects the current instance. `is_list_key` is for keys into a splat's result.
    fn classify_key(&self, key: Node<'_>, is_list_key: bool) -> Option<Equivalence> {
        let number = if key.is(Kind::LegacyIndex) { key.name().parse().ok() } else { key.number() };
        let is_first = number == Some(0.0);
        match self.repetition {
            Repetition::Count(_) if is_symbol(key, "count", "index") => Some(Equivalence::Always),
            Repetition::Count(_) if is_first && self.repetition.at_most_one(&self.module) => {
                Some(Equivalence::ByRepetition)
            }
            Repetition::ForEach(_) if is_list_key => None,
            Repetition::ForEach(_) if is_symbol(key, "each", "key") => Some(Equivalence::Always),
            // The keys of a set are its values.
            Repetition::ForEach(set) if is_symbol(key, "each", "value") && set.unwrapped().is_call("toset") => {
                Some(Equivalence::ByRepetition)
            }
            Repetition::One if is_first && is_list_key => Some(Equivalence::ByRepetition),
            Repetition::One if is_first || is_symbol(key, "count", "index") => Some(Equivalence::Invalid),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Equivalence {
    /// The lookup is the current instance for any number of instances.
    Always,
    /// The lookup is the current instance because of the resource's `count` or `for_each`, or lack of one.
    ByRepetition,
    /// The lookup is an error in Terraform.
    Invalid,
}

pub(crate) struct SelfLookup<'a> {
    /// The code that has the value of `self` followed by `path`.
    pub(crate) location: Fragment<'a>,
    pub(crate) path: Vec<Node<'a>>,
    pub(crate) equivalence: Equivalence,
}

impl<'a> SelfLookup<'a> {
    pub(crate) fn parse(reference: Reference<'a>, resource: &Resource<'a>) -> Option<Self> {
        let steps: Vec<Node<'a>> = reference.steps().collect();
        let whole = |equivalence| Self { location: reference.head(), path: Vec::new(), equivalence };
        let Some((first, rest)) = steps.split_first() else {
            return match resource.repetition {
                Repetition::One => Some(whole(Equivalence::ByRepetition)),
                _ => Self::from_collection(reference.node, &[], resource, false),
            };
        };
        match (first.kind(), resource.repetition) {
            (Kind::GetAttr, Repetition::One) => Some(whole(Equivalence::ByRepetition)),
            (Kind::GetAttr, Repetition::Count(_)) => Some(whole(Equivalence::Invalid)),
            // With `for_each`, `R.a` is the instance whose key is "a".
            (Kind::GetAttr, Repetition::ForEach(_)) => None,
            (Kind::Index | Kind::LegacyIndex, _) => Self::from_index(*first, &[], resource, false),
            // Every later step, an index included, applies to each instance.
            (Kind::Splat, _) => Self::from_collection(reference.node, rest, resource, true),
            _ => {
                let (path, after) = rest.split_at(
                    rest.iter().take_while(|step| matches!(step.kind(), Kind::GetAttr | Kind::LegacyIndex)).count(),
                );
                match after.first() {
                    // A bracket after a legacy splat selects an instance, not an element.
                    Some(step) => Self::from_index(step.only(Kind::Index)?, path, resource, true),
                    None => Self::from_collection(reference.node, path, resource, true),
                }
            }
        }
    }

    fn from_index(step: Node<'a>, path: &[Node<'a>], resource: &Resource<'a>, is_list_key: bool) -> Option<Self> {
        Some(Self {
            location: Fragment::through(step),
            path: path.to_vec(),
            equivalence: resource.classify_key(step.value(), is_list_key)?,
        })
    }

    /// `element(instances, key)` or `(instances)[key]`.
    fn from_collection(
        instances: Node<'a>,
        path: &[Node<'a>],
        resource: &Resource<'a>,
        is_list_key: bool,
    ) -> Option<Self> {
        let instances = instances.wrapper();
        let outer = instances.parent()?;
        if let Some([list, key]) = outer.call("element") {
            return Some(Self {
                location: outer.into(),
                path: path.to_vec(),
                equivalence: resource.classify_key(key, true).filter(|_| list == instances)?,
            });
        }
        Self::from_index(
            outer.steps().next().filter(|step| matches!(step.kind(), Kind::Index | Kind::LegacyIndex))?,
            path,
            resource,
            is_list_key,
        )
    }
}
