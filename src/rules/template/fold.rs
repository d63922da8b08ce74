//! Partial evaluation of a template: substitutes its placeholders and folds what is constant.

use super::functions::{fold_constant, fold_partial_call};
use super::nullability::Nullability;
use super::splice_code;
use super::term::{Shape, Term};
use crate::configs::{AddressKind, Reference};
use crate::diagnostics::NoFixReason;
use crate::rules::dynamic::DynamicBlock;
use crate::rules::members::{find_blocks, get_content, get_name, get_owner};
use crate::semantic::Module;
use crate::syntax::pattern::{Capture, Captures, placeholder};
use crate::syntax::{Code, Kind, Node, Precedence, quote};
use std::rc::Rc;

/// A condition follows this many locals, which also ends a cycle.
const MAX_LOCAL_DEPTH: usize = 16;

type Folded = Result<Term, NoFixReason>;

/// Returns the value at a path of attribute names.
type Resolver<'a> = Rc<dyn Fn(&[&str]) -> Folded + 'a>;

#[derive(Clone)]
pub(in crate::rules) enum Binding<'a> {
    Value(Term),
    /// A block, whose arguments are read as attributes.
    Body(Node<'a>),
    Resolver(Resolver<'a>),
}

#[derive(Clone)]
pub(in crate::rules) struct Folder<'a, 'm> {
    pub(in crate::rules) module: &'a Module<'m>,
    /// The block in which the result will stand.
    location: Node<'a>,
    bindings: Vec<(String, Binding<'a>)>,
    resolves_locals: bool,
}

impl<'a, 'm> Folder<'a, 'm> {
    /// Binds `_BLOCK` to `body`, and `_RESOURCE` to its top-level block.
    pub(in crate::rules) fn new(module: &'a Module<'m>, body: Node<'a>) -> Self {
        let holder = body.parent().filter(|_| body.is_block(crate::rules::actions::SPLIT_CONTAINER)).unwrap_or(body);
        Self { module, location: body, bindings: Vec::new(), resolves_locals: false }
            .bind("_BLOCK", Binding::Body(holder))
            .bind("_RESOURCE", Binding::Body(body.top_level()))
    }

    pub(in crate::rules) fn bind(mut self, name: &str, binding: Binding<'a>) -> Self {
        self.bindings.push((name.to_owned(), binding));
        self
    }

    pub(in crate::rules) fn bind_value(&self, name: &str, value: Term) -> Self {
        self.clone().bind(name, Binding::Value(value))
    }

    /// Binds `_VALUE` to the value of the attribute `target`, or to the block `target`.
    pub(in crate::rules) fn bind_target(self, target: Node<'a>) -> Self {
        let binding = match target.kind() {
            Kind::Attribute => Binding::Value(self.classify(target.value())),
            _ => Binding::Body(get_content(target)),
        };
        self.bind("_VALUE", binding)
    }

    /// Binds the placeholders of `pattern` to `captures`.
    pub(in crate::rules) fn bind_captures(mut self, pattern: Option<Node<'_>>, captures: &Captures<'_, '_>) -> Self {
        for name in pattern.into_iter().flat_map(Node::descendants).filter_map(placeholder) {
            let Some(Capture::One(code)) = captures.get(name) else { continue };
            let value = match code.node.kind() {
                Kind::Name | Kind::GetAttr | Kind::Binding => Term::string(code.node.name()),
                _ if code.is_whole() => self.classify(code.node),
                _ => Term::opaque(Code::of(*code), Nullability::Possible),
            };
            self = self.bind(name, Binding::Value(value));
        }
        self
    }

    /// Makes later bindings see through locals, as a condition does.
    pub(in crate::rules) fn resolving_locals(self) -> Self {
        Self { resolves_locals: true, ..self }
    }

    fn classify(&self, node: Node<'_>) -> Term {
        self.classify_at_depth(node, 0)
    }

    fn classify_at_depth(&self, node: Node<'_>, depth: usize) -> Term {
        let local = Reference::of(node.unwrapped())
            .filter(|local| self.resolves_locals && depth < MAX_LOCAL_DEPTH && local.address.kind == AddressKind::Local)
            .filter(|local| self.module.ensure_not_overridden(local.address, &[]).is_ok());
        let resolved = local.and_then(|local| {
            let value = self.classify_at_depth(self.module.declaration(local.address)?.value()?, depth + 1);
            local.steps().try_fold(value, |value, step| value.get(&self.get_constant_key(step).ok()??))
        });
        resolved.filter(|value| !value.is_opaque()).unwrap_or_else(|| Term::of(node, self.module))
    }

    fn get_binding(&self, name: &str) -> Option<&Binding<'a>> {
        self.bindings.iter().rfind(|(bound, _)| bound == name).map(|(_, binding)| binding)
    }

    /// Binds a loop variable that stays in the result. Fails if it would hide one of the user's.
    pub(super) fn bind_loop_variable(&self, name: &str) -> Result<Self, NoFixReason> {
        if self.location.rebinds(name) {
            return Err(format!("the replacement's loop variable would hide `{name}`"));
        }
        Ok(self.bind_value(name, Term::opaque(Code::term(name), Nullability::Never)))
    }

    pub(in crate::rules) fn fold(&self, template: Node<'_>) -> Folded {
        match template.kind() {
            Kind::Parens => self.fold(template.value()),
            Kind::Variable => match self.get_binding(template.text()) {
                Some(Binding::Value(value)) => Ok(value.clone()),
                Some(_) => {
                    Err(format!("`{}` is a block here; the rule must read one of its arguments", template.text()))
                }
                None if template.text() == "_INDEX" => self.get_block_index(),
                None => Ok(Term::opaque(Code::of(template), Nullability::Possible)),
            },
            Kind::Traversal => self.fold_traversal(template),
            Kind::Conditional if let Some([condition, when_true, when_false]) = template.conditional() => {
                let condition = self.fold(condition)?;
                match condition.as_condition() {
                    Some(value) => self.fold(if value { when_true } else { when_false }),
                    None => Ok(Term::conditional(condition, self.fold(when_true)?, self.fold(when_false)?)),
                }
            }
            Kind::Unary if template.text().starts_with('!') => Ok(self.fold(template.value())?.negate()),
            Kind::Binary => self.fold_binary(template),
            Kind::Template
                if template.children().all(|part| matches!(part.kind(), Kind::Text | Kind::Interpolation)) =>
            {
                self.fold_string(template)
            }
            Kind::Call => self.fold_call(template),
            Kind::For => self.fold_for(template),
            Kind::Tuple => {
                let elements = template.children().map(|element| self.fold(element)).collect::<Result<Vec<_>, _>>()?;
                let edits = template.children().zip(&elements).map(|(slot, element)| slot.replace(&element.code));
                Ok(Term { code: splice_code(template, edits.collect()), shape: Shape::List(elements) })
            }
            Kind::Object if template.children().all(|item| item.key().is_some()) => {
                let (mut items, mut edits) = (Vec::new(), Vec::new());
                for item in template.children() {
                    let value = self.fold(item.value())?;
                    edits.push(item.value().replace(&value.code));
                    items.push((item.key().unwrap_or_default().into_owned(), value));
                }
                Ok(Term { code: splice_code(template, edits), shape: Shape::Object(items) })
            }
            Kind::Keyword | Kind::Number | Kind::String => Ok(Term::of(template, self.module)),
            _ => self.substitute_operands(template, Nullability::Never),
        }
    }

    /// Returns the position of `_BLOCK` among the blocks of its name, from 1. A `dynamic` block adds its key.
    fn get_block_index(&self) -> Folded {
        let block = get_owner(self.location);
        let siblings = block.parent().map_or_default(|parent| find_blocks(parent, get_name(block)));
        let index = siblings.partition_point(|sibling| sibling.start() < block.start()) + 1;
        let Some(dynamic) = DynamicBlock::of(block)? else { return Ok(Term::number(index as f64)) };
        let text = format!("\"{index}-${{{}.key}}\"", dynamic.iterator);
        Ok(Term::opaque(Code { text, precedence: Precedence::Enclosed }, Nullability::Never))
    }

    /// Writes `template` out, with the outermost expressions below it folded.
    fn substitute_operands(&self, template: Node<'_>, nullability: Nullability) -> Folded {
        let (mut edits, mut folded_to) = (Vec::new(), 0);
        for operand in template.descendants().skip(1).filter(|node| node.kind().is_expression()) {
            if operand.start() >= folded_to {
                edits.push(operand.replace(&self.fold(operand)?.code));
                folded_to = operand.end();
            }
        }
        Ok(Term::opaque(splice_code(template, edits), nullability))
    }

    fn get_constant_key(&self, step: Node<'_>) -> Result<Option<String>, NoFixReason> {
        Ok(match step.kind() {
            Kind::GetAttr | Kind::LegacyIndex => Some(step.name().to_owned()),
            Kind::Index => self.fold(step.value())?.as_string(),
            _ => None,
        })
    }

    fn fold_traversal(&self, traversal: Node<'_>) -> Folded {
        let root = traversal.first_child().unwrap_or(traversal);
        let names = Vec::from_iter(traversal.steps().take_while(|step| step.is(Kind::GetAttr)).map(Node::name));
        let (mut value, consumed) = match self.get_binding(root.text()) {
            Some(Binding::Body(body)) if !names.is_empty() => (self.read_argument(*body, &names)?, names.len()),
            Some(Binding::Resolver(resolve)) if !names.is_empty() => (resolve(&names)?, names.len()),
            _ => (self.fold(root)?, 0),
        };
        let mut is_in_splat = false;
        for step in traversal.steps().skip(consumed) {
            if let Some(element) = self.get_constant_key(step)?.and_then(|key| value.get(&key)) {
                value = element;
                continue;
            }
            let text = match step.kind() {
                Kind::Index => format!("[{}]", self.fold(step.value())?.code.operand(Precedence::Conditional)),
                _ => step.text().to_owned(),
            };
            let base = if is_in_splat { value.code.text } else { value.code.operand(Precedence::Term) };
            is_in_splat |= step.kind().is_splat();
            let precedence = if is_in_splat { Precedence::ClosedToSteps } else { Precedence::Term };
            value = Term::opaque(Code { text: base + &text, precedence }, Nullability::Possible);
        }
        Ok(value)
    }

    /// Returns the argument at `path` in `body`: `null` if it is absent, and `true` for a block.
    pub(in crate::rules) fn read_argument(&self, body: Node<'_>, path: &[&str]) -> Folded {
        let Some((name, rest)) = path.split_first() else { return Ok(Term::boolean(true)) };
        if let Some(value) = body.get(name) {
            let get_attribute = |value: Term, name: &&str| {
                let text = format!("{}.{name}", value.code.operand(Precedence::Term));
                value.get(name).unwrap_or_else(|| Term::opaque(Code::term(text), Nullability::Possible))
            };
            return Ok(rest.iter().fold(self.classify(value), get_attribute));
        }
        match find_blocks(body, name)[..] {
            [] => Ok(Term::null()),
            [block] => {
                let value = self.read_argument(get_content(block), rest)?;
                match DynamicBlock::of(block)? {
                    Some(dynamic) if !value.is_null() => dynamic.to_single(&value.code),
                    _ => Ok(value),
                }
            }
            ref blocks => Err(format!("expected at most 1 `{name}` block, found {}", blocks.len())),
        }
    }

    fn fold_binary(&self, template: Node<'_>) -> Folded {
        let operator = template.child(1).map_or_default(Node::text);
        let left = self.fold(template.first_child().unwrap_or(template))?;
        if matches!((operator, left.as_condition()), ("&&", Some(false)) | ("||", Some(true))) {
            return Ok(Term::boolean(operator == "||"));
        }
        let right = self.fold(template.value())?;
        Ok(match operator {
            "&&" | "||" => left.combine(right, operator == "&&"),
            "==" | "!=" => left.compare(&right, operator == "=="),
            _ if left.is_null() || right.is_null() => Term::null(),
            _ => {
                let edits = template.operands().zip([left, right]).map(|(slot, term)| slot.replace(&term.code));
                fold_constant(splice_code(template, edits.collect()), Nullability::Never)
            }
        })
    }

    /// A string with an absent argument in it is `null`.
    fn fold_string(&self, template: Node<'_>) -> Folded {
        if template.unwrapped() != template {
            return self.fold(template.unwrapped());
        }
        // `literal` is the constant text since the last interpolation in `source`.
        let (mut source, mut literal) = (String::new(), String::new());
        let escape = |literal: &str| quote(literal).strip_circumfix("\"", "\"").unwrap_or_default().to_owned();
        for part in template.children() {
            let value = match part.quoted_text() {
                Some(text) => Term::string(text),
                None => self.fold(part.value())?,
            };
            if value.is_null() {
                return Ok(value);
            }
            if let Some(text) = value.as_string() {
                literal += &text;
                continue;
            }
            // `$` directly before `${` would escape it.
            let kept = literal.trim_end_matches(['$', '%']).len();
            source += &escape(&literal[..kept]);
            if kept < literal.len() {
                source += &format!("${{{}}}", quote(&literal[kept..]));
            }
            literal.clear();
            let inlined = value.code.text.strip_circumfix("\"", "\"").filter(|inner| {
                value.code.precedence == Precedence::Enclosed && !inner.ends_with(['$', '%']) && !inner.contains('~')
            });
            source +=
                &inlined.map_or_else(|| format!("${{{}}}", value.code.operand(Precedence::Conditional)), String::from);
        }
        if source.is_empty() {
            return Ok(Term::string(literal));
        }
        let text = format!("\"{source}{}\"", escape(&literal));
        Ok(Term::opaque(Code { text, precedence: Precedence::Enclosed }, Nullability::Never))
    }

    fn fold_call(&self, call: Node<'_>) -> Folded {
        let function = call.name();
        if let Some([argument]) = call.call("present").or(call.call("absent")) {
            return Ok(Term::boolean(self.is_present(argument)? == (function == "present")));
        }
        let arguments = call.operands().map(|argument| self.fold(argument)).collect::<Result<Vec<_>, _>>()?;
        if let ("matches", [text, pattern]) = (function, &arguments[..]) {
            let regex = pattern.as_string().and_then(|pattern| regex::Regex::new(&pattern).ok());
            let regex = regex.ok_or("the second argument of `matches` is not a valid regex")?;
            return Ok(match text.as_string() {
                Some(text) => Term::boolean(regex.is_match(&text)),
                None if text.is_null() => Term::boolean(false),
                None => {
                    Term::call("can", &[&Term::call("regex", &[pattern, text], Nullability::Never)], Nullability::Never)
                }
            });
        }
        if let Some(result) = fold_partial_call(function, &arguments).filter(|_| !call.has_ellipsis()) {
            return Ok(result);
        }
        let edits = call.operands().zip(&arguments).map(|(slot, argument)| slot.replace(&argument.code));
        let nullability =
            if matches!(function, "one" | "try" | "lookup") { Nullability::Possible } else { Nullability::Never };
        let code = splice_code(call, edits.collect());
        // A literal would lose the type that these give, or be unreadable.
        let is_kept = matches!(function, "tolist" | "toset" | "tomap" | "jsonencode" | "yamlencode" | "base64encode");
        Ok(if is_kept { Term::opaque(code, nullability) } else { fold_constant(code, nullability) })
    }

    fn is_present(&self, argument: Node<'_>) -> Result<bool, NoFixReason> {
        fn has_path(body: Node<'_>, path: &[&str]) -> bool {
            let Some((name, rest)) = path.split_first() else { return true };
            match body.get(name).map(Node::unwrapped) {
                Some(value) if value.is(Kind::Object) => has_path(value, rest),
                Some(value) => value.text() != "null",
                None => find_blocks(body, name).into_iter().any(|block| has_path(get_content(block), rest)),
            }
        }
        let root = argument.only(Kind::Traversal).and_then(Node::first_child).unwrap_or(argument);
        match self.get_binding(root.text()) {
            Some(Binding::Body(body)) => Ok(has_path(*body, &Vec::from_iter(argument.steps().map(Node::name)))),
            _ => Ok(!self.fold(argument)?.is_null()),
        }
    }

    fn fold_for(&self, template: Node<'_>) -> Folded {
        let variables = Vec::from_iter(template.children().filter(|child| child.is(Kind::Binding)).map(Node::text));
        let collection = template.operands().next().unwrap_or(template);
        let folded_collection = self.fold(collection)?;
        if let Some(entries) = folded_collection.as_entries().filter(|_| !template.has_ellipsis())
            && let Some(unrolled) = self.unroll_for(template, &variables, entries)?
        {
            return Ok(unrolled);
        }
        let inner = variables.iter().try_fold(self.clone(), |folder, name| folder.bind_loop_variable(name))?;
        let filter = template.children().find(|child| child.is(Kind::Filter)).map(Node::value);
        let mut edits = vec![collection.replace(&folded_collection.code)];
        for slot in template.operands().skip(1).chain(filter) {
            edits.push(slot.replace(&inner.fold(slot)?.code));
        }
        Ok(Term::opaque(splice_code(template, edits), Nullability::Never))
    }

    /// Returns `None` if a filter or a key is not constant.
    fn unroll_for(
        &self,
        template: Node<'_>,
        variables: &[&str],
        entries: Vec<(Term, Term)>,
    ) -> Result<Option<Term>, NoFixReason> {
        let filter = template.children().find(|child| child.is(Kind::Filter)).map(Node::value);
        let results = Vec::from_iter(template.operands().skip(1));
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for (key, value) in entries {
            let pairs = variables.iter().rev().zip([value, key]);
            let inner = pairs.fold(self.clone(), |folder, (name, value)| folder.bind(name, Binding::Value(value)));
            match filter.map(|filter| inner.fold(filter)).transpose()?.map_or(Some(true), |term| term.as_condition()) {
                Some(true) => {}
                Some(false) => continue,
                None => return Ok(None),
            }
            if let [key, _] = results[..] {
                let Some(key) = inner.fold(key)?.as_string() else { return Ok(None) };
                keys.push(key);
            }
            values.push(inner.fold(results[results.len() - 1])?);
        }
        Ok(Some(if results.len() == 2 {
            Term::object(keys.into_iter().zip(values).collect())
        } else {
            Term::list(values)
        }))
    }
}
