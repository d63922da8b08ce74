//! The collection from which `count-to-for-each` derives instance keys, and the expressions that read them.

use crate::configs::Reference;
use crate::diagnostics::Error;
use crate::eval::{Type, Value};
use crate::semantic::Module;
use crate::syntax::pattern::same_code;
use crate::syntax::{Code, Fragment, Kind, Node, Precedence, is_identifier, quote};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CollectionKind {
    /// A list or a tuple.
    List,
    Set,
    /// A map or an object. Its keys are the instance keys.
    Map,
}

pub(super) struct KeySource<'m> {
    module: Module<'m>,
    /// The argument of `length`.
    pub(super) node: Node<'m>,
    pub(super) kind: CollectionKind,
    /// The attribute of each element that is its key; `None` if the element itself is.
    pub(super) attribute: Option<String>,
    /// Whether a key may be a number or a bool, which `each.key` converts to a string.
    pub(super) has_converted_keys: bool,
    /// Whether the elements have one type for every caller, so that a conditional does not convert them.
    pub(super) is_homogeneous: bool,
}

impl<'m> KeySource<'m> {
    /// `values` are those of `node`: first for any caller, then in each module instance. `block` has the count.
    pub(super) fn new(
        module: Module<'m>,
        block: Node<'m>,
        node: Node<'m>,
        values: &[&Value],
        attribute: Option<&str>,
    ) -> Result<Self, Error> {
        let is_homogeneous = match values.first().map(|value| value.ty()) {
            Some(Type::List(_) | Type::Set(_)) => true,
            ty => ty.is_some_and(|ty| ty.element_type().is_exact()),
        };
        let attribute = attribute.map(String::from);
        let mut source =
            Self { module, node, kind: CollectionKind::List, attribute, has_converted_keys: false, is_homogeneous };
        let possible_values = values.iter().flat_map(|value| value.possible_values());
        let types: Vec<&Type> =
            possible_values.map(Value::ty).filter(|ty| !matches!(ty, Type::Any | Type::Unknown)).collect();
        source.kind = source.infer_kind(block, &types)?;
        if source.kind == CollectionKind::Map {
            return match source.attribute {
                Some(_) => {
                    Err(node.refuse("--key is for a list of objects, and this is a map, which has its own keys"))
                }
                None => Ok(source),
            };
        }
        let element_types: Vec<&Type> =
            types.iter().flat_map(|ty| ty.children()).filter(|ty| **ty != Type::Any).collect();
        let Some(attribute) = &source.attribute else {
            if element_types.iter().any(|ty| ty.is_sequence() || ty.is_mapping()) || source.has_element_access(block) {
                let help = format!(
                    "pass --key with an attribute that identifies each element{}",
                    list_attributes(&element_types)
                );
                return Err(node
                    .refuse("the elements of this collection are not strings, so they cannot be keys")
                    .help(help));
            }
            source.has_converted_keys = element_types.iter().any(|ty| matches!(ty, Type::Number | Type::Bool));
            return Ok(source);
        };
        source.has_converted_keys = !values.first().is_some_and(|value| value.ty().is_sequence());
        for ty in &element_types {
            let key_type = match ty {
                Type::Object(object) => object.attributes.get(attribute.as_str()),
                Type::Map(element) => Some(&**element),
                _ => matches!(ty, Type::Unknown).then_some(*ty),
            };
            let Some(key_type) = key_type.filter(|ty| !ty.is_sequence() && !ty.is_mapping()) else {
                let message = format!(
                    "an element has no string or number attribute `{attribute}`{}",
                    list_attributes(&element_types)
                );
                return Err(node.refuse(message));
            };
            source.has_converted_keys |= *key_type != Type::String;
        }
        Ok(source)
    }

    fn infer_kind(&self, block: Node<'m>, types: &[&Type]) -> Result<CollectionKind, Error> {
        let is_map_argument = |call: Node<'m>| {
            matches!(call.name(), "keys" | "values" | "lookup")
                && call.operands().next().is_some_and(|map| self.is_collection(map.unwrapped().into()))
        };
        let is_map = types.iter().any(|ty| ty.is_mapping()) || block.all(Kind::Call).any(is_map_argument);
        match types.iter().find(|ty| ty.is_primitive() || (is_map && ty.is_sequence())) {
            Some(ty) => Err(self.node.refuse(format!(
                "expected a {}, but this can be a {}",
                if is_map { "map" } else { "collection" },
                ty.name()
            ))),
            None if is_map => Ok(CollectionKind::Map),
            None if types.iter().any(|ty| matches!(ty, Type::Set(_))) => Ok(CollectionKind::Set),
            None => Ok(CollectionKind::List),
        }
    }

    /// Whether the module reads an attribute or an element of one of the collection's elements.
    fn has_element_access(&self, block: Node<'m>) -> bool {
        let references = Reference::of(self.node).map_or_default(|it| self.module.find_module_references(it.address));
        let scopes = references.into_iter().filter_map(|reference| reference.node.wrapper().parent()).chain([block]);
        scopes.flat_map(Node::descendants).filter_map(|node| self.match_element(node)).any(|element| {
            let outer = element.node.wrapper();
            let is_first_operand = |parent: &Node<'m>| parent.operands().next() == Some(outer);
            !element.is_whole()
                || outer.parent().filter(is_first_operand).is_some_and(|parent| {
                    parent.is(Kind::Traversal) || matches!(parent.name(), "lookup" | "merge" | "keys" | "values")
                })
        })
    }

    /// Whether `code` is the collection, or an alias of it.
    pub(super) fn is_collection(&self, code: Fragment<'m>) -> bool {
        let resolve = |node| self.module.resolve_alias(node).ok();
        let is_alias =
            || resolve(code.node).zip(resolve(self.node)).is_some_and(|(left, right)| same_code(left, right));
        (same_code(code, self.node) || (code.is_whole() && is_alias())) && !has_rebound_name(code.node)
    }

    /// Whether `code` is a call of `function` whose only argument is the collection.
    fn is_call_on_collection(&self, code: Fragment<'m>, function: &str) -> bool {
        code.is_whole()
            && code.node.call(function).is_some_and(|[argument]| self.is_collection(argument.unwrapped().into()))
    }

    /// If `node` is an index step or a call of `element` on the collection's elements in their order, returns the
    /// expression that it ends.
    pub(super) fn match_element(&self, node: Node<'m>) -> Option<Fragment<'m>> {
        let (list, element) = split_element_access(node)?;
        let is_ordered = match self.kind {
            CollectionKind::List => self.is_collection(list),
            CollectionKind::Set => self.is_call_on_collection(list, "tolist"),
            CollectionKind::Map => self.is_call_on_collection(list, "keys"),
        };
        is_ordered.then_some(element)
    }

    /// If `node` selects from a splat such as `COLLECTION[*].a.b`, returns the expression that it ends and `.a.b`.
    pub(super) fn match_splat_element(&self, node: Node<'m>) -> Option<(Fragment<'m>, String)> {
        let (list, element) = split_element_access(node).filter(|_| !self.uses_toset())?;
        let parts: Vec<Node<'m>> = list.children().collect();
        let splat_index = parts.iter().position(|part| part.kind().is_splat())?;
        let steps = &parts[splat_index + 1..];
        let is_match = self.is_collection(Fragment::through(parts[splat_index - 1]))
            && steps.iter().all(|step| step.is(Kind::GetAttr));
        is_match.then(|| (element, steps.iter().map(|step| format!(".{}", step.name())).collect()))
    }

    /// If `node` selects from `values(MAP)` and the instance keys are those of `MAP`, returns the expression that it
    /// ends and `MAP`.
    pub(super) fn match_map_value(&self, node: Node<'m>) -> Option<(Fragment<'m>, Node<'m>)> {
        let (list, element) = split_element_access(node)?;
        let [map] = list.node.call("values")?;
        let keyed = if self.kind == CollectionKind::Map { self.node } else { self.node.call::<1>("keys")?[0] };
        (self.uses_toset() && same_code(map, keyed) && !has_rebound_name(map)).then_some((element, map))
    }

    /// The code for the current element, inside the converted block.
    pub(super) fn render_each(&self) -> Code {
        Code::term(if self.uses_toset() { "each.key" } else { "each.value" })
    }

    /// Whether `for_each` is a set of strings, as opposed to a map from key to element.
    pub(super) fn uses_toset(&self) -> bool {
        self.attribute.is_none() && !self.has_converted_keys
    }

    /// The step from an element to its key.
    pub(super) fn render_key_step(&self) -> String {
        match &self.attribute {
            Some(name) if is_identifier(name) => format!(".{name}"),
            Some(name) => format!("[{}]", quote(name)),
            None => String::new(),
        }
    }

    /// The code for the elements, in the order of the former indexes. A step may follow it.
    pub(super) fn render_elements(&self) -> String {
        let code = Code::of(self.node);
        match self.kind {
            CollectionKind::List => code.operand(Precedence::Term),
            CollectionKind::Set => format!("tolist({})", code.operand(Precedence::Conditional)),
            CollectionKind::Map => format!("keys({})", code.operand(Precedence::Conditional)),
        }
    }

    /// The code for the keys, in the order of the former indexes.
    pub(super) fn render_keys(&self) -> String {
        let splat = if self.attribute.is_some() { "[*]" } else { "" };
        format!("{}{splat}{}", self.render_elements(), self.render_key_step())
    }

    /// Whether Terraform sorts the elements, whatever their order in the source is.
    pub(super) fn is_sorted(&self) -> bool {
        let definition = self.module.resolve_alias(self.node).unwrap_or(self.node);
        self.kind != CollectionKind::List || definition.is_call("sort") || definition.is_call("keys")
    }
}

/// Whether `node` uses a name that an enclosing `for` or `dynamic` block binds.
fn has_rebound_name(node: Node<'_>) -> bool {
    node.all(Kind::Variable).any(|name| name.binder_of(name.text()).is_some_and(|binder| !node.contains(binder)))
}

/// If `node` is an index step or a call of `element`, returns the list and the expression that selects its element.
fn split_element_access(node: Node<'_>) -> Option<(Fragment<'_>, Fragment<'_>)> {
    if let Some([list, _]) = node.call("element") {
        return Some((list.unwrapped().into(), node.into()));
    }
    Some((get_indexed(node)?, Fragment::through(node)))
}

/// If `step` is an index step that does not follow a splat, returns the expression that it indexes.
pub(super) fn get_indexed(step: Node<'_>) -> Option<Fragment<'_>> {
    let earlier = step.only(Kind::Index)?.parent()?.children().take_while(|earlier| *earlier != step);
    earlier.clone().last().filter(|_| !earlier.clone().any(|it| it.is(Kind::Splat))).map(Fragment::through)
}

/// Returns a suffix for a message with the primitive attributes of the first object in `element_types`.
fn list_attributes(element_types: &[&Type]) -> String {
    let object = element_types.iter().find_map(|ty| if let Type::Object(object) = ty { Some(object) } else { None });
    let attributes = object.into_iter().flat_map(|object| &object.attributes).filter(|(_, ty)| ty.is_primitive());
    let names: Vec<&str> = attributes.map(|(name, _)| &**name).collect();
    if names.is_empty() { String::new() } else { format!("; the candidates are {}", names.join(", ")) }
}
