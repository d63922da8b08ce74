//! Infers the kind of value that an expression has, from literals, declarations and provider schemas.

use crate::codemods::upgrade::providers::Schemas;
use crate::codemods::upgrade::schema::Shape;
use crate::configs::{Address, AddressKind, Reference};
use crate::syntax::{Kind, Node};

/// Bounds the work for one expression, whatever the locals and modules that it refers to.
const MAX_VISITED_EXPRESSIONS: usize = 200;

const LIST_FUNCTIONS: &[&str] = &[
    "chunklist",
    "cidrsubnets",
    "coalescelist",
    "compact",
    "concat",
    "distinct",
    "fileset",
    "flatten",
    "formatlist",
    "keys",
    "list",
    "matchkeys",
    "range",
    "setintersection",
    "setproduct",
    "setsubtract",
    "setunion",
    "slice",
    "sort",
    "split",
    "tolist",
    "toset",
    "values",
];
const MAP_FUNCTIONS: &[&str] = &["map", "merge", "tomap", "transpose", "zipmap"];
const NUMBER_FUNCTIONS: &[&str] =
    &["abs", "ceil", "floor", "index", "length", "log", "max", "min", "pow", "signum", "tonumber"];
const BOOL_FUNCTIONS: &[&str] = &["can", "contains", "fileexists", "tobool"];
/// In 0.11 these return only strings. Now the result has the type of the operands or of their elements.
const SELECTION_FUNCTIONS: &[&str] = &["coalesce", "element", "lookup"];
const STRING_FUNCTIONS: &[&str] = &[
    "base64decode",
    "base64encode",
    "base64gzip",
    "base64sha256",
    "basename",
    "chomp",
    "cidrhost",
    "cidrnetmask",
    "cidrsubnet",
    "dirname",
    "file",
    "format",
    "indent",
    "join",
    "jsonencode",
    "lower",
    "md5",
    "pathexpand",
    "replace",
    "sha1",
    "sha256",
    "substr",
    "templatefile",
    "timestamp",
    "title",
    "tostring",
    "trimspace",
    "upper",
    "urlencode",
    "uuid",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueKind {
    Bool,
    Number,
    String,
    /// A bool, a number or a string.
    Primitive,
    /// A list, a set or a tuple.
    List,
    Map,
    Unknown,
}

use ValueKind::*;

impl ValueKind {
    fn is_primitive(self) -> bool {
        matches!(self, Bool | Number | String | Primitive)
    }

    /// Returns the kind of a value that may be either of the two.
    fn join(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            _ if self.is_primitive() && other.is_primitive() => Primitive,
            _ => Unknown,
        }
    }
}

pub(super) fn infer_kind<'m>(expression: Node<'m>, schemas: &Schemas<'_, 'm>) -> ValueKind {
    Inference { remaining_visits: MAX_VISITED_EXPRESSIONS }.infer(expression, schemas)
}

struct Inference {
    remaining_visits: usize,
}

impl Inference {
    fn infer<'m>(&mut self, expression: Node<'m>, schemas: &Schemas<'_, 'm>) -> ValueKind {
        let Some(remaining_visits) = self.remaining_visits.checked_sub(1) else { return Unknown };
        self.remaining_visits = remaining_visits;
        let node = expression.unwrapped();
        match node.kind() {
            Kind::Keyword if node.text() != "null" => Bool,
            Kind::Number => Number,
            Kind::String | Kind::Template | Kind::Heredoc => String,
            Kind::Tuple => List,
            Kind::Object => Map,
            Kind::For => {
                if node.text().starts_with('[') {
                    List
                } else {
                    Map
                }
            }
            Kind::Unary => {
                if node.text().starts_with('!') {
                    Bool
                } else {
                    Number
                }
            }
            Kind::Binary => {
                if is_arithmetic(node) {
                    Number
                } else {
                    Bool
                }
            }
            // Both results are converted to one type, so either one shows whether that is a collection.
            Kind::Conditional if let Some([_, first, second]) = node.conditional() => {
                match (self.infer(first, schemas), self.infer(second, schemas)) {
                    (Unknown, kind) | (kind, Unknown) => {
                        if kind.is_primitive() {
                            Primitive
                        } else {
                            kind
                        }
                    }
                    (first, second) => first.join(second),
                }
            }
            Kind::Call => {
                let tables = [
                    (LIST_FUNCTIONS, List),
                    (MAP_FUNCTIONS, Map),
                    (NUMBER_FUNCTIONS, Number),
                    (BOOL_FUNCTIONS, Bool),
                    (STRING_FUNCTIONS, String),
                    (SELECTION_FUNCTIONS, Primitive),
                ];
                tables.into_iter().find(|(names, _)| names.contains(&node.name())).map_or(Unknown, |(_, kind)| kind)
            }
            Kind::Traversal => self.infer_traversal(node, schemas),
            _ => Unknown,
        }
    }

    fn infer_traversal<'m>(&mut self, traversal: Node<'m>, schemas: &Schemas<'_, 'm>) -> ValueKind {
        // A bracket ends a legacy splat, and selects one of its results.
        let after_splat = || traversal.steps().skip_while(|step| !step.is(Kind::LegacySplat));
        if traversal.steps().any(|step| step.is(Kind::Splat))
            || (after_splat().next().is_some() && !after_splat().any(|step| step.is(Kind::Index)))
        {
            return List;
        }
        if traversal.text().starts_with("count.") || traversal.text().starts_with("path.") {
            return Primitive;
        }
        let Some(reference) = Reference::of(traversal) else { return Unknown };
        let Some(declaration) = schemas.module.declaration(reference.address) else { return Unknown };
        let kind = match reference.address.kind {
            AddressKind::Resource | AddressKind::Data => {
                return infer_attribute(reference, declaration.node(), schemas);
            }
            AddressKind::Variable if reference.steps().next().is_some() => {
                return self.infer_element(reference, declaration.get("default"), schemas);
            }
            AddressKind::Variable => self.infer_variable(reference.address, schemas),
            AddressKind::Local => declaration.value().map_or(Unknown, |value| self.infer(value, schemas)),
            AddressKind::Module if let [step] = reference.steps().collect::<Vec<_>>()[..] => {
                let callee = schemas.module.resolve_callee(declaration.node());
                let value = callee
                    .and_then(|callee| callee.declaration(Address::untyped(AddressKind::Output, step.name()))?.value());
                return callee
                    .zip(value)
                    .map_or(Unknown, |(callee, value)| self.infer(value, &Schemas::new(callee, schemas.versions)));
            }
            _ => Unknown,
        };
        if reference.steps().next().is_none() { kind } else { Unknown }
    }

    /// Infers `var.NAME[KEY]` from the first element of the variable's `default`.
    fn infer_element<'m>(
        &mut self,
        reference: Reference<'m>,
        default: Option<Node<'m>>,
        schemas: &Schemas<'_, 'm>,
    ) -> ValueKind {
        let first =
            default.filter(|default| matches!(default.kind(), Kind::Tuple | Kind::Object)).and_then(Node::first_child);
        let Some(first) = first.filter(|_| reference.steps().count() == 1) else { return Unknown };
        let kind = self.infer(if first.is(Kind::Item) { first.value() } else { first }, schemas);
        if kind.is_primitive() {
            Primitive
        } else if first.is(Kind::Item) {
            Unknown
        } else {
            kind
        }
    }

    fn infer_variable(&mut self, address: Address<'_>, schemas: &Schemas<'_, '_>) -> ValueKind {
        let Some(declaration) = schemas.module.declaration(address) else { return Unknown };
        let default = declaration.get("default").or_else(|| declaration.node().blocks("default").next());
        let declared_type =
            declaration.get("type").and_then(|constraint| constraint.text().trim_matches('"').split('(').next());
        match declared_type {
            Some("list" | "set" | "tuple") => return List,
            Some("map" | "object") => return Map,
            Some("number") => return Number,
            Some("bool") => return Bool,
            // In 0.11, `true` in a string variable was "1".
            Some("string") if default.is_some_and(|default| default.is(Kind::Keyword) && default.text() != "null") => {
                return Bool;
            }
            Some("string") => return String,
            _ => {}
        }
        let mut kinds = Vec::from_iter(
            default.map(|default| if default.is(Kind::Block) { Map } else { self.infer(default, schemas) }),
        );
        if !matches!(kinds[..], [List | Map]) {
            for call in schemas.module.module_calls().into_iter().take(self.remaining_visits) {
                let argument = call.node.get(address.name);
                kinds.extend(
                    argument.map(|argument| self.infer(argument, &Schemas::new(call.caller, schemas.versions))),
                );
            }
        }
        kinds.retain(|kind| *kind != Unknown);
        // In 0.11, a variable with no type and no default is a string.
        kinds.into_iter().reduce(ValueKind::join).unwrap_or(if declared_type.is_none() { Primitive } else { Unknown })
    }
}

fn infer_attribute(reference: Reference<'_>, block: Node<'_>, schemas: &Schemas<'_, '_>) -> ValueKind {
    let steps: Vec<Node<'_>> = reference.steps().skip_while(|step| !step.is(Kind::GetAttr)).collect();
    let Some((mut member, major)) = schemas.find_type(block) else {
        // Every provider has these as strings.
        return if matches!(steps[..], [step, ..] if matches!(step.name(), "id" | "rendered")) {
            String
        } else {
            Unknown
        };
    };
    for step in steps.iter().filter(|step| step.is(Kind::GetAttr)) {
        if member.has_primitive_elements() {
            return Primitive;
        }
        let Some(child) = member.find_child_or_removed(step.name(), major) else { return Unknown };
        member = child;
    }
    let is_indexed = steps.last().is_none_or(|step| !step.is(Kind::GetAttr));
    match member.shape() {
        Shape::Primitive => Primitive,
        _ if is_indexed => {
            if member.has_primitive_elements() && !reference.steps().any(|step| step.kind().is_splat()) {
                Primitive
            } else {
                Unknown
            }
        }
        Shape::List | Shape::Set => List,
        Shape::Map | Shape::Object => Map,
        Shape::Dynamic => Unknown,
    }
}

pub(super) fn get_operator(binary: Node<'_>) -> &str {
    binary.only(Kind::Binary).and_then(|binary| binary.child(1)).map_or_default(Node::text)
}

pub(super) fn is_arithmetic(node: Node<'_>) -> bool {
    matches!(get_operator(node), "+" | "-" | "*" | "/" | "%")
}
