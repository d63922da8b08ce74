//! Turns the repetition of a `dynamic` block into an expression.

use super::members::is_dynamic;
use super::template::{Nullability, Term, rewrite_code};
use crate::diagnostics::NoFixReason;
use crate::syntax::{Code, Fragment, Kind, Node, Precedence, nested};
use crate::text::TextEdit;

/// Lines of a generated `for` expression are split beyond this width.
const MAX_INLINE_WIDTH: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct DynamicBlock<'a> {
    pub(super) for_each: Node<'a>,
    pub(super) iterator: &'a str,
    pub(super) content: Node<'a>,
}

impl<'a> DynamicBlock<'a> {
    /// Returns `None` for a static block, and fails for a `dynamic` block that is incomplete or has labels.
    pub(super) fn of(block: Node<'a>) -> Result<Option<Self>, NoFixReason> {
        if !is_dynamic(block) {
            return Ok(None);
        }
        let (Some(for_each), Some(content), None) =
            (block.get("for_each"), block.blocks("content").next(), block.get("labels"))
        else {
            return Err(format!(
                "expected `dynamic \"{}\"` to have `for_each`, `content` and no `labels`",
                block.label(0)
            ));
        };
        let iterator = block.get("iterator").map_or(block.label(0), |iterator| iterator.text().trim_matches('"'));
        Ok(Some(Self { for_each, iterator, content }))
    }

    /// Returns the condition and the element of a `for_each` such as `CONDITION ? [ELEMENT] : []`.
    fn get_optional_element(self) -> Option<(Term, Node<'a>)> {
        let [condition, when_true, when_false] = self.for_each.unwrapped().conditional()?;
        let get_element = |list: Node<'a>| list.only(Kind::Tuple)?.first_child().filter(|_| list.child(1).is_none());
        let condition = Term::opaque(Code::of(condition), Nullability::Never);
        if when_false.is_empty_collection() {
            Some((condition, get_element(when_true)?))
        } else {
            Some((condition.negate(), get_element(when_false).filter(|_| when_true.is_empty_collection())?))
        }
    }

    /// Returns the condition under which the block generates at least one block.
    pub(super) fn get_presence(self) -> Term {
        if let Some((condition, _)) = self.get_optional_element() {
            return condition;
        }
        let text = format!("length({}) > 0", Code::of(self.for_each).operand(Precedence::Conditional));
        Term::opaque(Code { text, precedence: Precedence::Comparison }, Nullability::Never)
    }

    /// Returns the edits that make `content` the first generated block, which must exist.
    pub(super) fn inline_first_element(self) -> Result<Vec<TextEdit>, NoFixReason> {
        let collection = Code::of(self.for_each).operand(Precedence::Conditional);
        let (key, value) = match self.get_optional_element() {
            Some((_, element)) => (Code::term("0"), Code::of(element)),
            None => (
                Code::term(format!("one([for key, value in {collection} : key])")),
                Code::term(format!("one([for value in {collection} : value])")),
            ),
        };
        let owner = self.content.parent();
        let uses = self.content.all(Kind::Variable);
        let uses = uses.filter(|name| name.text() == self.iterator && name.binder_of(self.iterator) == owner);
        uses.map(|name| replace_iterator(name, &key, &value)).collect()
    }

    fn substitute(self, code: &Code, key: &Code, value: &Code) -> Result<Code, NoFixReason> {
        rewrite_code(code, |root| {
            root.free_uses(self.iterator).map(|name| replace_iterator(name, key, value)).collect()
        })
    }

    /// Returns the list of `element`, which may use the iterator, for each generated block.
    pub(super) fn to_list(self, element: &Code) -> Result<Code, NoFixReason> {
        let key = self.content.unused_name(&format!("{}_key", self.iterator));
        let element = self.substitute(element, &Code::term(&key), &Code::term(self.iterator))?;
        let variables =
            if element.text.contains(&key) { format!("{key}, {}", self.iterator) } else { self.iterator.into() };
        let collection = Code::of(self.for_each).operand(Precedence::Or);
        let clause = format!("for {variables} in {collection} : {}", element.operand(Precedence::Conditional));
        let is_inline = !clause.contains('\n') && clause.len() <= MAX_INLINE_WIDTH;
        Ok(Code::term(if is_inline { format!("[{clause}]") } else { format!("[\n\t{}\n]", nested(&clause)) }))
    }

    /// Returns `for_each` without the elements for which `condition`, which may use the iterator, is false.
    pub(super) fn filter(self, condition: &Code) -> Result<Code, NoFixReason> {
        let (key, value) = (self.content.unused_name(&format!("{}_key", self.iterator)), self.iterator);
        let condition =
            self.substitute(condition, &Code::term(&key), &Code::term(value))?.operand(Precedence::Conditional);
        let collection = Code::of(self.for_each).operand(Precedence::Or);
        let reads_value = |name: Node<'_>| name.next_sibling().is_some_and(|step| step.name() == "value");
        let needs_keys = self.content.all(Kind::Variable).any(|name| name.text() == value && !reads_value(name));
        Ok(Code::term(if needs_keys {
            format!("{{ for {key}, {value} in {collection} : {key} => {value} if {condition} }}")
        } else {
            format!("[for {value} in {collection} : {value} if {condition}]")
        }))
    }

    /// Returns `element` for the only generated block, which is `null` if there is none.
    pub(super) fn to_single(self, element: &Code) -> Result<Term, NoFixReason> {
        if let Some((condition, only_element)) = self.get_optional_element() {
            let element = self.substitute(element, &Code::term("0"), &Code::of(only_element))?;
            return Ok(Term::conditional(condition, Term::opaque(element, Nullability::Possible), Term::null()));
        }
        Ok(Term::opaque(Code::term(format!("one({})", self.to_list(element)?.text)), Nullability::Likely))
    }
}

/// Replaces `ITERATOR.key` or `ITERATOR.value` at `name`, and keeps the steps after it.
fn replace_iterator(name: Node<'_>, key: &Code, value: &Code) -> Result<TextEdit, NoFixReason> {
    let step = name.next_sibling().filter(|_| name.parent().is_some_and(|parent| parent.is(Kind::Traversal)));
    let field = step.map(|step| step.first_child().and_then(Node::string).unwrap_or(step.name().into()));
    match (step, field.as_deref()) {
        (Some(step), Some("key")) => Ok(super::template::replace_prefix(Fragment::through(step), key)),
        (Some(step), Some("value")) => Ok(super::template::replace_prefix(Fragment::through(step), value)),
        _ => Err(format!("the iterator `{}` is used without `.key` or `.value`", name.text())),
    }
}
