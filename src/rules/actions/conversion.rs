//! Converts an attribute's value, whether it is a literal or any other expression.

use super::parent_id::find_parent_id;
use super::{Effects, ModuleCache};
use crate::configs::{AddressKind, Reference};
use crate::diagnostics::NoFixReason;
use crate::eval::Value;
use crate::rules::model::Conversion;
use crate::rules::template::{Folder, Nullability, Shape, Term, splice_code};
use crate::syntax::pattern::captures;
use crate::syntax::{Code, File, Kind, Node, Precedence, nested, quote};
use regex::Regex;

/// The constants of an expression are collected through this many nodes, which also ends a cycle of locals.
const MAX_VISITED_NODES: usize = 256;

#[derive(Clone)]
pub(super) struct Converter<'a, 'm> {
    pub(super) folder: Folder<'a, 'm>,
    pub(super) cache: &'a ModuleCache<'m>,
    pub(super) attribute: Node<'a>,
    pub(super) keeps_null: bool,
    /// The attribute keeps its name, so the rule may see current code and its own output.
    pub(super) is_in_place: bool,
    pub(super) only_constants: bool,
}

type Converted = Result<Option<Term>, NoFixReason>;

impl Converter<'_, '_> {
    /// Returns the converted `expression`, or `None` if it needs no change.
    pub(super) fn convert(&self, conversion: &Conversion, expression: Node<'_>, effects: &mut Effects) -> Converted {
        let (node, value) = (expression.unwrapped(), Term::of(expression, self.folder.module));
        if let Conversion::ReplaceRegex(replacements) = conversion {
            return Ok(replace_in_strings(expression, replacements));
        }
        if (value.is_null() && self.keeps_null) || (value.is_opaque() && self.is_own_output(conversion, node)?) {
            return Ok(None);
        }
        match conversion {
            _ if node.is(Kind::Conditional) && self.keeps_null => {
                return self.convert_operands(conversion, node, node.operands().skip(1), effects);
            }
            Conversion::Elements(inner) if node.is(Kind::Tuple) => {
                return self.convert_operands(inner, node, node.operands(), effects);
            }
            Conversion::ParentId(parent) => return find_parent_id(parent, node, self, effects).map(Some),
            _ => {}
        }
        if self.is_in_place && value.is_opaque() && is_value_table(conversion) {
            match self.may_have_old_value(conversion, node)? {
                Some(true) => {}
                Some(false) => return Ok(None),
                None if self.only_constants => return Ok(None),
                None => effects.needs_older_version = true,
            }
        }
        self.convert_guarded(conversion, &value).map(Some)
    }

    /// Converts `operands` of `node` one by one.
    fn convert_operands<'n>(
        &self,
        conversion: &Conversion,
        node: Node<'n>,
        operands: impl Iterator<Item = Node<'n>>,
        effects: &mut Effects,
    ) -> Converted {
        let (mut edits, mut removed) = (Vec::new(), Vec::new());
        for operand in operands {
            // A list's elements are not null, and one that is converted to null is dropped.
            let keeps_null = self.keeps_null && !node.is(Kind::Tuple);
            match (Self { keeps_null, ..self.clone() }).convert(conversion, operand, effects)? {
                Some(converted) if converted.is_null() && node.is(Kind::Tuple) => removed.push(operand),
                Some(converted) if converted.code.text != operand.detached() => {
                    edits.push(operand.replace(&converted.code))
                }
                _ => {}
            }
        }
        edits.extend(node.remove_elements(|element| removed.contains(&element)));
        let edits = crate::rules::scratch::sort_disjoint(edits)?;
        Ok((!edits.is_empty()).then(|| Term::opaque(splice_code(node, edits), Nullability::Possible)))
    }

    fn convert_guarded(&self, conversion: &Conversion, value: &Term) -> Result<Term, NoFixReason> {
        let needs_guard = self.keeps_null
            && match conversion {
                Conversion::Map(table) => table.node().children().count() > 1 || !is_string_table(table.node()),
                Conversion::Template(template) => template.node().free_uses("_VALUE").next().is_some(),
                _ => true,
            };
        if !needs_guard {
            return self.convert_term(conversion, value);
        }
        Ok(value.guard(Term::null(), self.convert_term(conversion, &value.assume_not_null())?))
    }

    fn convert_term(&self, conversion: &Conversion, value: &Term) -> Result<Term, NoFixReason> {
        let is_constant = value.as_string().is_some();
        Ok(match conversion {
            Conversion::Invert if is_constant && value.as_condition().is_none() => {
                return Err(format!("expected a boolean, found {}", value.code.text));
            }
            Conversion::Invert => value.clone().negate(),
            Conversion::Wrap => Term::list(vec![value.clone()]),
            Conversion::Unwrap => match value.as_list() {
                Some([]) => Term::null(),
                Some([only]) => only.clone(),
                Some(elements) => {
                    return Err(format!("expected a list of at most 1 element, found {}", elements.len()));
                }
                None => Term::call("one", &[value], Nullability::Possible),
            },
            Conversion::Map(table) => self.map_value(table.node(), value),
            Conversion::Recase(spellings) => match value.as_string() {
                Some(text) => spellings
                    .iter()
                    .find(|spelling| spelling.eq_ignore_ascii_case(&text) && **spelling != text)
                    .map_or_else(|| value.clone(), Term::string),
                None if !value.is_opaque() => value.clone(),
                None => {
                    let table = spellings.iter().map(|spelling| (spelling.to_lowercase(), Term::string(spelling)));
                    let key = Term::call("lower", &[value], Nullability::Never);
                    Term::call("lookup", &[&Term::object(table.collect()), &key, value], Nullability::Never)
                }
            },
            Conversion::Template(template) => self.folder.bind_value("_VALUE", value.clone()).fold(template.node())?,
            Conversion::Elements(inner) => {
                let variable = self.attribute.top_level().unused_name("item");
                let element = self.convert_term(inner, &Term::opaque(Code::term(&variable), Nullability::Never))?;
                let clause =
                    format!("for {variable} in {} : {}", value.code.operand(Precedence::Or), element.code.text);
                let text =
                    if clause.contains('\n') { format!("[\n\t{}\n]", nested(&clause)) } else { format!("[{clause}]") };
                Term::opaque(Code::term(text), Nullability::Never)
            }
            Conversion::Replace(_) | Conversion::ReplaceRegex(_) | Conversion::ParentId(_) => value.clone(),
        })
    }

    fn map_value(&self, table: Node<'_>, value: &Term) -> Term {
        let get_entry = |item: Node<'_>| (get_table_key(item), Term::of(item.value(), self.folder.module));
        let entries = Vec::from_iter(table.children().map(get_entry));
        let find_entry = |key: &str| entries.iter().find(|(own, _)| own == key).map(|(_, mapped)| mapped.clone());
        if entries.iter().all(|(key, _)| key == "true" || key == "false") {
            let [when_true, when_false] =
                [true, false].map(|flag| find_entry(&flag.to_string()).unwrap_or_else(|| Term::boolean(flag)));
            if value.is_opaque() || value.as_condition().is_some() {
                return Term::conditional(value.clone(), when_true, when_false);
            }
        }
        match (&value.shape, &entries[..]) {
            (Shape::Opaque(_), [(key, mapped)]) if is_string_table(table) => {
                Term::conditional(value.compare(&Term::string(key), true), mapped.clone(), value.clone())
            }
            (Shape::Opaque(_), _) => {
                Term::call("lookup", &[&Term::object(entries.clone()), value, value], Nullability::Possible)
            }
            _ => value.as_string().and_then(|key| find_entry(&key)).unwrap_or_else(|| value.clone()),
        }
    }

    /// Returns whether `node` is what `conversion` writes for some expression.
    fn is_own_output(&self, conversion: &Conversion, node: Node<'_>) -> Result<bool, NoFixReason> {
        if !self.is_in_place || matches!(conversion, Conversion::ParentId(_)) || node.is(Kind::Traversal) {
            return Ok(false);
        }
        let mut patterns = Vec::new();
        for nullability in [Nullability::Never, Nullability::Possible] {
            patterns
                .push(self.convert_guarded(conversion, &Term::opaque(Code::term("_INPUT"), nullability))?.code.text);
        }
        // The variable of an element-wise conversion is chosen to be unused, so it differs on each run.
        let variable = self.attribute.top_level().unused_name("item");
        let matches_pattern = |pattern: &String| {
            let file = File::expression("pattern", pattern);
            let Ok(root) = file.root() else { return false };
            let names = root.descendants().filter(|name| matches!(name.kind(), Kind::Variable | Kind::Binding));
            let edits = names.filter(|name| name.text() == variable).map(|name| name.rename("_ITEM"));
            let generalized = File::expression("pattern", &splice_code(root.value(), edits.collect()).text);
            generalized.root().is_ok_and(|root| captures(root.value(), node.into()).is_some())
        };
        Ok(patterns.iter().any(matches_pattern))
    }

    /// Returns whether a constant that reaches `node` needs `conversion`, or `None` if not all values are visible.
    fn may_have_old_value(&self, conversion: &Conversion, node: Node<'_>) -> Result<Option<bool>, NoFixReason> {
        let module = self.folder.module;
        let conversion = if let Conversion::Elements(inner) = conversion { inner } else { conversion };
        let mut is_known_everywhere = !self.cache.get_instances(module).is_empty();
        for instance in self.cache.get_instances(module) {
            let value = instance.evaluate_detached(node).0.ok().filter(Value::is_wholly_known);
            is_known_everywhere &= value.is_some() && !instance.has_assumed_root();
            let elements = value.iter().flat_map(|value| value.as_sequence().unwrap_or(std::slice::from_ref(value)));
            for constant in elements.filter_map(Value::to_text).map(Term::string) {
                if self.convert_term(conversion, &constant)?.equals(&constant) != Some(true) {
                    return Ok(Some(true));
                }
            }
        }
        let (mut pending, mut is_complete) = (vec![node], true);
        for _ in 0..MAX_VISITED_NODES {
            let Some(node) = pending.pop().map(Node::unwrapped) else {
                return Ok((is_complete || is_known_everywhere).then_some(false));
            };
            let reference = Reference::of(node);
            let declaration =
                reference.filter(|it| it.steps().next().is_none()).and_then(|it| module.declaration(it.address));
            match (node.kind(), reference.map(|reference| reference.address.kind), declaration) {
                (Kind::Keyword | Kind::Number | Kind::String, ..) => {
                    let constant = Term::of(node, module);
                    if !constant.is_null() && self.convert_term(conversion, &constant)?.code.text != constant.code.text
                    {
                        return Ok(Some(true));
                    }
                }
                (Kind::Conditional, ..) => pending.extend(node.operands().skip(1)),
                (Kind::Tuple, ..) => pending.extend(node.operands()),
                (Kind::Call, ..) if matches!(node.name(), "concat" | "coalesce" | "distinct" | "tolist" | "toset") => {
                    pending.extend(node.operands());
                }
                (_, Some(AddressKind::Local), Some(local)) => pending.extend(local.value()),
                (_, Some(AddressKind::Variable), Some(variable)) if let Some(default) = variable.get("default") => {
                    is_complete &= default.text() != "null" && !default.is_empty_collection();
                    pending.push(default);
                }
                // The provider returns values in their current form.
                (_, Some(kind), _) if kind.has_type() => {}
                _ => is_complete = false,
            }
        }
        Ok(None)
    }
}

fn is_value_table(conversion: &Conversion) -> bool {
    match conversion {
        Conversion::Elements(inner) => is_value_table(inner),
        _ => matches!(conversion, Conversion::Map(_) | Conversion::Recase(_)),
    }
}

fn get_table_key(item: Node<'_>) -> String {
    item.key().map_or_else(|| item.first_child().map_or_default(Node::text).to_owned(), String::from)
}

/// Whether `==` can test the keys of `table`: it does not convert a boolean or a number to a string.
fn is_string_table(table: Node<'_>) -> bool {
    table.children().map(get_table_key).all(|key| key.parse::<f64>().is_err() && key.parse::<bool>().is_err())
}

fn replace_in_strings(expression: Node<'_>, replacements: &[(Regex, String)]) -> Option<Term> {
    let replace_all = |text: &str| {
        replacements.iter().fold(text.to_owned(), |text, (regex, new)| regex.replace_all(&text, new).into_owned())
    };
    let mut edits = Vec::new();
    for node in expression.descendants() {
        let is_quoted = node
            .ancestors()
            .find(|outer| matches!(outer.kind(), Kind::Template | Kind::Heredoc))
            .is_some_and(|outer| outer.is(Kind::Template));
        let Some(old) = node.string().or_else(|| node.quoted_text().filter(|_| is_quoted)) else { continue };
        let new = replace_all(&old);
        if new != old {
            let quoted = quote(&new);
            edits.push(
                node.file.edit(node.span(), if node.is(Kind::String) { &quoted } else { &quoted[1..quoted.len() - 1] }),
            );
        }
    }
    (!edits.is_empty()).then(|| Term::opaque(splice_code(expression, edits), Nullability::Possible))
}
