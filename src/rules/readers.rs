//! Updates the code that reads an attribute which a rule renames, moves, reshapes or removes.

use super::members::get_name;
use super::model::{Action, Conversion, Destination, PathChange, ReadRule, Rule, Selector, Target, ValueChange};
use super::template::{Folder, Nullability, Term};
use crate::configs::Address;
use crate::diagnostics::NoFixReason;
use crate::semantic::Module;
use crate::syntax::pattern::{Capture, captures, without_parens};
use crate::syntax::{Code, Fragment, Kind, Node, Precedence};
use crate::text::{Span, TextEdit};

/// Stands for the object of a read while a template is folded around it.
const OBJECT_MARKER: &str = "hclmend_object";

impl Rule {
    /// Returns how this rule's own action changes reads, when it applies in the nested block at `body_path`.
    pub(super) fn get_implied_reads(&self, body_path: &[String]) -> Vec<ReadRule> {
        let create_rule = |name: &str, (path_change, value_change)| ReadRule {
            path: [body_path, &[name.to_owned()]].concat(),
            path_change,
            value_change,
            requires_index: false,
            excluded_types: Vec::new(),
            has_matched: self.has_matched.clone(),
        };
        let own = self.get_read_change().map(|change| create_rule(self.target_name(), change));
        let siblings =
            self.also_remove.iter().map(|name| create_rule(name, (PathChange::Remove, ValueChange::Unknown)));
        own.into_iter().chain(siblings).collect()
    }

    fn get_read_change(&self) -> Option<(PathChange, ValueChange)> {
        let rename = |name: &str| PathChange::Replace { count: 1, steps: name.to_owned() };
        Some(match &self.action {
            _ if self
                .split
                .as_ref()
                .is_some_and(|split| split.moved_reads.iter().any(|it| it == self.target_name())) =>
            {
                return None;
            }
            _ if self.split.is_some() => (PathChange::Remove, ValueChange::Unknown),
            Action::Update { destination, conversion } => {
                let path_change = match destination {
                    Destination::Same => return None,
                    Destination::Rename(name) => rename(name),
                    Destination::Move { levels_up, path } => {
                        PathChange::Replace { count: levels_up + 1, steps: path.join("[0].") }
                    }
                };
                let value_change = match conversion {
                    None | Some(Conversion::Recase(_)) => ValueChange::None,
                    Some(Conversion::Invert) => ValueChange::Invert,
                    Some(Conversion::Wrap) => ValueChange::Wrap,
                    Some(Conversion::Unwrap) => ValueChange::Unwrap,
                    Some(_) => ValueChange::Unknown,
                };
                (path_change, value_change)
            }
            Action::ToBlock { name } => (rename(name), ValueChange::Unknown),
            Action::ToObject { name } => (PathChange::DropIndex { name: name.clone() }, ValueChange::None),
            Action::ToList { name, element: Some(_) } => (rename(name), ValueChange::Unknown),
            Action::ToList { .. } => (rename(self.new_name()?), ValueChange::None),
            Action::Flatten => (PathChange::Flatten, ValueChange::None),
            Action::Remove | Action::ReplaceWith(_) if self.consumes_target() => {
                (PathChange::Remove, ValueChange::Unknown)
            }
            _ => return None,
        })
    }

    /// Returns the changes to reads that hold whether or not a block sets the target. `start_path` is where the scope starts.
    pub(super) fn get_unconditional_reads(&self, start_path: &[String]) -> Vec<ReadRule> {
        let mut path = start_path.to_vec();
        for selector in &self.matcher.scope {
            match selector {
                Selector::Path(segments) if segments.iter().all(|segment| segment.words().len() == 1) => {
                    path.extend(segments.iter().map(|segment| segment.words()[0].clone()));
                }
                Selector::Declaration { .. } => {}
                _ => return Vec::new(),
            }
        }
        if self.matcher.pattern.is_some() || self.matcher.condition.is_some() || self.split.is_some() {
            return Vec::new();
        }
        let mut reads = self.get_implied_reads(&path);
        reads.retain(|read| !matches!(read.value_change, ValueChange::Unknown));
        if let Target::Block(name) = &self.matcher.target {
            path.push(name.clone());
        }
        reads.extend(self.nested.iter().flat_map(|rule| rule.get_unconditional_reads(&path)));
        reads
    }
}

/// One read of an attribute, and the edits that update it.
pub(super) struct ReadUpdate<'m> {
    pub(super) read: Node<'m>,
    pub(super) edits: Result<Vec<TextEdit>, NoFixReason>,
}

/// Returns the update of each read of `rule.path` of `address`, and the expressions where reads could not be followed.
pub(super) fn update_reads<'m>(
    rule: &ReadRule,
    address: Address<'_>,
    module: &Module<'m>,
) -> (Vec<ReadUpdate<'m>>, Vec<Node<'m>>) {
    let found = module.find_attribute_reads(address, &Vec::from_iter(rule.path.iter().map(String::as_str)));
    let mut updates = Vec::new();
    let is_excluded = |read: Node<'_>| {
        Address::of(read.top_level()).is_some_and(|reader| rule.excluded_types.iter().any(|it| it == reader.type_name))
    };
    for read in
        found.reads.into_iter().filter(|read| (!rule.requires_index || is_indexed(*read)) && !is_excluded(*read))
    {
        let edits = update_read(rule, read, module);
        if matches!((&rule.path_change, &rule.value_change), (PathChange::None, ValueChange::None)) {
            // `keep` has no edits, and is covered by any read.
            rule.has_matched.store(true, std::sync::atomic::Ordering::Relaxed);
        }
        if !edits.as_ref().is_ok_and(Vec::is_empty) {
            rule.has_matched.store(true, std::sync::atomic::Ordering::Relaxed);
            updates.push(ReadUpdate { read, edits });
        }
    }
    (updates, found.escapes)
}

fn get_previous_steps(step: Node<'_>) -> Vec<Node<'_>> {
    let siblings = step.parent().into_iter().flat_map(Node::children);
    siblings.take_while(|sibling| *sibling != step).collect()
}

/// Whether `step` is in the scope of a `.*`, which a bracket would end.
fn is_in_legacy_splat(step: Node<'_>) -> bool {
    let last_boundary = get_previous_steps(step).into_iter().rfind(|it| it.kind().is_splat() || it.is(Kind::Index));
    last_boundary.is_some_and(|boundary| boundary.is(Kind::LegacySplat))
}

/// Returns the step after `step` that indexes its value.
fn get_index_step(step: Node<'_>) -> Option<Node<'_>> {
    step.next_sibling().filter(|next| next.is(Kind::LegacyIndex) || (next.is(Kind::Index) && !is_in_legacy_splat(step)))
}

/// Whether `read` is used in a way that a list allows and a set does not.
fn is_indexed(read: Node<'_>) -> bool {
    let argument = read.parent().filter(|_| read.next_sibling().is_none()).map(Node::wrapper);
    let needs_list =
        argument.and_then(Node::parent).filter(|call| call.is(Kind::Call)).is_some_and(|call| match call.name() {
            "element" | "index" | "slice" => call.operands().next() == argument,
            name => name == "concat",
        });
    needs_list || get_index_step(read).is_some()
}

/// `read` is the step `.name`, or the key that holds the name.
fn update_read(rule: &ReadRule, read: Node<'_>, module: &Module<'_>) -> Result<Vec<TextEdit>, NoFixReason> {
    let name = rule.path.last().map_or_default(String::as_str);
    let unsupported = || format!("{} reads `{name}`", read.location());
    if !read.is(Kind::GetAttr) {
        return match (&rule.path_change, &rule.value_change) {
            (PathChange::None, ValueChange::None) => Ok(Vec::new()),
            (PathChange::Replace { count: 1, steps }, ValueChange::None) if !steps.contains('.') => {
                Ok(vec![read.replace_text(&read.text().replace(name, steps))])
            }
            _ => Err(unsupported()),
        };
    }
    let adapt = |steps: &str| if is_in_legacy_splat(read) { steps.replace("[0]", ".0") } else { steps.to_owned() };
    let (span, steps) = match &rule.path_change {
        PathChange::None => (read.span(), read.text().to_owned()),
        PathChange::Replace { count, steps } => {
            let mut names = get_previous_steps(read).into_iter().chain([read]).filter(|step| step.is(Kind::GetAttr));
            let first = names.nth_back(count - 1).filter(|first| first.name() == rule.path[rule.path.len() - count]);
            let first = first.ok_or_else(unsupported)?;
            let has_splat =
                get_previous_steps(read).iter().any(|it| it.start() > first.start() && it.kind().is_splat());
            (!has_splat).ok_or_else(unsupported)?;
            (Span::new(first.start(), read.end()), format!(".{}", adapt(steps)))
        }
        PathChange::DropIndex { name: new_name } => return drop_index(read, new_name).ok_or_else(unsupported),
        PathChange::Flatten => {
            let index =
                get_index_step(read).filter(|index| index.next_sibling().is_some_and(|it| it.is(Kind::GetAttr)));
            return Ok(vec![read.file.edit(Span::new(read.start(), index.ok_or_else(unsupported)?.end()), "")]);
        }
        PathChange::Remove => return Err(unsupported()),
    };
    let value = Term::opaque(Code::term(format!("{OBJECT_MARKER}{steps}")), Nullability::Never);
    let replacement = match &rule.value_change {
        ValueChange::None if rule.path_change == PathChange::None => return Ok(Vec::new()),
        ValueChange::None => return Ok(vec![read.file.edit(span, steps)]),
        ValueChange::Wrap => return Ok(vec![read.file.edit(span, steps + &adapt("[0]"))]),
        ValueChange::Unknown => return Err(unsupported()),
        ValueChange::Invert => value.negate(),
        ValueChange::Unwrap => Term::list(vec![value]),
        ValueChange::Template(template) if is_template_output(template.node(), read) => return Ok(Vec::new()),
        ValueChange::Template(template) => {
            let object = Term::opaque(Code::term(OBJECT_MARKER), Nullability::Never);
            Folder::new(module, read).bind_value("_VALUE", value).bind_value("_OBJECT", object).fold(template.node())?
        }
    };
    replace_read(read, span, replacement.code).ok_or_else(unsupported)
}

/// Replaces the traversal through `read` with `code`, in which the marker stands for the text before `span`.
fn replace_read(read: Node<'_>, span: Span, code: Code) -> Option<Vec<TextEdit>> {
    let (traversal, file) = (read.parent()?, read.file);
    let is_steps_only = code.precedence == Precedence::Term && code.text.starts_with(OBJECT_MARKER);
    let previous = get_previous_steps(read);
    let object = &file.text()[traversal.start()..span.start];
    let marker_count = code.text.matches(OBJECT_MARKER).count();
    if is_steps_only && marker_count == 1 && !is_in_legacy_splat(read) {
        return Some(vec![file.edit(span, &code.text[OBJECT_MARKER.len()..])]);
    }
    if let Some(splat) = previous.iter().find(|step| step.kind().is_splat()) {
        // Each element is converted, which only a `for` expression can do.
        let has_one_splat = previous.iter().filter(|step| step.kind().is_splat()).count() == 1;
        let is_element_read = splat.is(Kind::Splat) || is_in_legacy_splat(read);
        (has_one_splat && is_element_read && read.next_sibling().is_none() && splat.end() <= span.start)
            .then_some(())?;
        let variable = traversal.unused_name("item");
        let element = code.text.replace(OBJECT_MARKER, &format!("{variable}{}", &file.text()[splat.end()..span.start]));
        let start = file.edit(Span::at(traversal.start()), format!("[for {variable} in "));
        let is_repeated = splat.start() > traversal.start();
        return is_repeated
            .then(|| vec![start, file.edit(Span::new(splat.start(), span.end), format!("[*] : {element}]"))]);
    }
    let text = if read.next_sibling().is_some() { code.operand(Precedence::Term) } else { code.in_place_of(traversal) };
    // The object is left out of the edits where possible, since a type change edits it too.
    Some(match text.split_once(OBJECT_MARKER).filter(|_| marker_count == 1) {
        Some((before, after)) => vec![file.edit(Span::at(traversal.start()), before), file.edit(span, after)],
        None => vec![file.edit(Span::new(traversal.start(), span.end), text.replace(OBJECT_MARKER, object))],
    })
}

/// Whether `read` already stands in what `template` writes around `_VALUE`.
fn is_template_output(template: Node<'_>, read: Node<'_>) -> bool {
    // Steps are compared one by one, since a read inside a splat is not an expression of its own.
    if template.is(Kind::Traversal) && template.first_child().is_some_and(|root| root.text() == "_VALUE") {
        let mut later = std::iter::successors(read.next_sibling(), |step| step.next_sibling());
        return template.steps().all(|expected| match (later.next(), expected.kind()) {
            (Some(step), Kind::GetAttr) => step.text() == expected.text(),
            (step, _) => step.is_some_and(|step| !step.is(Kind::GetAttr)),
        });
    }
    let enclosing =
        read.ancestors().take_while(|outer| !outer.is(Kind::Attribute)).filter(|outer| outer.kind().is_expression());
    let mut candidates = enclosing.flat_map(|outer| Fragment::from(outer).prefixes().chain([outer.into()]));
    let is_read = |capture: Option<&Capture<'_>>| match capture {
        Some(Capture::One(code)) => without_parens(*code).span() == Fragment::through(read).span(),
        _ => false,
    };
    candidates.any(|candidate| captures(template, candidate).is_some_and(|found| is_read(found.get("_VALUE"))))
}

/// Returns the edits for a read of a list of one object that became the object `new_name`; `None` if it has no equivalent.
fn drop_index(read: Node<'_>, new_name: &str) -> Option<Vec<TextEdit>> {
    let traversal = read.parent()?;
    let rename = (new_name != read.name()).then(|| read.rename(new_name));
    let call = traversal.parent().filter(|_| read.next_sibling().is_none()).filter(|call| {
        call.is_call("one")
            || (call.call("element").is_some_and(|[list, index]| list == traversal && index.number() == Some(0.0)))
    });
    let edits = match (get_index_step(read), call) {
        // Any other key selects an attribute of the object.
        (Some(index), _) if index.name() == "0" || index.value().number() == Some(0.0) => vec![index.replace_text("")],
        (None, Some(call)) if !traversal.steps().any(|step| step.kind().is_splat()) => {
            let [opening, closing] =
                [Span::new(call.start(), traversal.start()), Span::new(traversal.end(), call.end())];
            vec![call.file.edit(opening, ""), call.file.edit(closing, "")]
        }
        // A splat makes a list of one from an object, and a read with no index may be current code.
        _ => Vec::new(),
    };
    Some(rename.into_iter().chain(edits).collect())
}

fn get_ignore_lists(block: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    block.blocks("lifecycle").filter_map(|lifecycle| lifecycle.get("ignore_changes"))
}

/// Returns the names in an entry of `ignore_changes`, if they start with `path`. Terraform 0.11 code has it in quotes.
fn match_ignored_path<'a>(entry: Node<'a>, path: &[String]) -> Option<Vec<&'a str>> {
    let is_name = |word: &&str| word.starts_with(|first: char| !first.is_ascii_digit());
    let names = Vec::from_iter(entry.text().split(['.', '[', ']', '"']).filter(is_name));
    names.get(..path.len()).is_some_and(|prefix| prefix == path).then_some(names)
}

/// Whether the `ignore_changes` of `block` covers all or part of `path`.
pub(super) fn is_ignored(block: Node<'_>, path: &[String]) -> bool {
    get_ignore_lists(block)
        .any(|list| list.text() == "all" || list.children().any(|entry| match_ignored_path(entry, path).is_some()))
}

/// Returns the edits to the `ignore_changes` of `block`, and adds to `risks` what they cannot preserve.
pub(super) fn update_ignore_changes(rule: &ReadRule, block: Node<'_>, risks: &mut Vec<String>) -> Vec<TextEdit> {
    let (mut edits, last) = (Vec::new(), rule.path.len() - 1);
    for list in get_ignore_lists(block).filter(|list| list.is(Kind::Tuple)) {
        let mut removed = Vec::new();
        for (entry, names) in list.children().filter_map(|entry| Some((entry, match_ignored_path(entry, &rule.path)?)))
        {
            let get_span = |index: usize| Span::of(names[index], entry.file.text());
            let next = (names.len() > last + 1).then(|| get_span(last + 1));
            let is_deeper = !matches!(&entry.file.text()[get_span(last).end..entry.end()], "" | "\"");
            let mut replace = |start, end, text: &str| edits.push(entry.file.edit(Span::new(start, end), text));
            let is_preserved = match (&rule.path_change, next) {
                (PathChange::None, _) => true,
                (PathChange::Replace { count, steps }, _) => {
                    replace(get_span(last + 1 - count).start, get_span(last).end, steps);
                    !(is_deeper && matches!(rule.value_change, ValueChange::Unknown))
                }
                (PathChange::DropIndex { name }, Some(next)) if entry.file.text()[..next.start].ends_with('.') => {
                    replace(get_span(last).start, next.start - 1, name);
                    true
                }
                (PathChange::DropIndex { name }, _) => {
                    replace(get_span(last).start, get_span(last).end, name);
                    !is_deeper
                }
                (PathChange::Flatten, Some(next)) => {
                    replace(get_span(last).start, next.start, "");
                    true
                }
                (PathChange::Flatten | PathChange::Remove, _) => {
                    removed.push(entry);
                    false
                }
            };
            if !is_preserved {
                risks.push(format!("`ignore_changes` lists `{}`", rule.path[last]));
            }
        }
        edits.extend(list.remove_elements(|entry| removed.contains(&entry)));
    }
    edits.retain(|edit| block.file.text()[edit.span.range()] != edit.text);
    edits
}

/// Returns the names of the top-level members that a fix at `location` changes, for the check of override files.
pub(super) fn get_affected_names<'a>(rule: &'a Rule, location: Node<'a>) -> Vec<&'a str> {
    match location.top_level_member().map(get_name) {
        Some(outer) if outer != rule.target_name() => vec![outer],
        _ => [rule.target_name()].into_iter().chain(rule.new_name()).filter(|name| !name.is_empty()).collect(),
    }
}
