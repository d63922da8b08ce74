//! `hclmend count-to-for-each`.

use super::count_expression::{CountExpression, splice_code};
use super::key_source::{CollectionKind, KeySource, get_indexed};
use super::lookup::{find_declaration, parse_address};
use super::values::{Keys, Observation, Values, render_literal};
use super::{Refactoring, moves};
use crate::configs::StaticContext::{ImportTo, MovedFrom};
use crate::configs::{Address, AddressKind, Reference, is_evaluated_on_destroy, is_symbol};
use crate::diagnostics::{Error, ErrorKind};
use crate::eval::{MAX_RANGE_LENGTH, Value};
use crate::semantic::Module;
use crate::syntax::pattern::same_code;
use crate::syntax::{Code, Kind, Node, Precedence, quote};
use crate::text::Span;
use std::collections::HashSet;

struct Conversion<'m> {
    module: Module<'m>,
    block: Node<'m>,
    address: Address<'m>,
    count: CountExpression<'m>,
    source: KeySource<'m>,
    keys: Keys,
    /// For a module call, the declarations that its arguments depend on.
    dependencies: HashSet<Address<'m>>,
    /// Whether the new code calls `range` with the number of instances.
    uses_range: bool,
    refactoring: Refactoring,
}

/// Converts the block `address` to `for_each`. `key` is the attribute that identifies each element of a list of objects.
pub(crate) fn count_to_for_each(
    module: Module<'_>,
    address: &str,
    values: &Values,
    key: Option<&str>,
) -> Result<Refactoring, Error> {
    let (block, attribute) = find_counted_block(module, parse_address(address)?)?;
    let address = Address::of(block).expect("the block was found by its address");
    let count = CountExpression::parse(attribute.value(), module)?;
    let collection = count.collection();
    let general = module.evaluate(collection).unwrap_or_else(Value::from_error);
    let observations =
        module.instances().into_iter().map(|instance| Observation::new(instance, attribute.value(), collection));
    let observations = observations.collect::<Result<Vec<_>, _>>()?;
    let known_values: Vec<&Value> = [&general].into_iter().chain(observations.iter().map(|it| &it.value)).collect();
    let source = KeySource::new(module, block, collection, &known_values, key)?;
    let mut refactoring = Refactoring::default();
    let keys = source.determine_keys(&general, &observations, values, &mut refactoring.notes)?;

    let mut dependencies = HashSet::new();
    if address.kind == AddressKind::Module {
        dependencies.extend(module.collect_transitive_references(block, |_| true).iter().map(|it| it.address));
    }
    let mut conversion =
        Conversion { module, block, address, count, source, keys, dependencies, uses_range: false, refactoring };
    conversion.convert_count(attribute);
    for name in block.free_uses("count") {
        conversion.convert_index(name)?;
    }
    for reference in module.find_references(address) {
        conversion.convert_reference(reference)?;
    }
    for outer in module.find_outer_references(address).into_iter().filter(|outer| !outer.context.is_state_address()) {
        if let Some(step) = outer.name_step.next_sibling() {
            conversion.convert_address_key(step, outer.context == ImportTo)?;
        }
    }
    if conversion.uses_range && conversion.keys.keys.len() > MAX_RANGE_LENGTH {
        return Err(
            attribute.refuse(format!("this conversion needs `range`, which allows only {MAX_RANGE_LENGTH} instances"))
        );
    }
    conversion.add_moves()?;
    let mut seen = HashSet::new();
    conversion.refactoring.notes.retain(|note| seen.insert(note.clone()));
    Ok(conversion.refactoring)
}

/// Returns the block that declares `address`, and its `count` attribute.
fn find_counted_block<'m>(module: Module<'m>, address: Address<'_>) -> Result<(Node<'m>, Node<'m>), Error> {
    if !matches!(address.kind, AddressKind::Resource | AddressKind::Module) {
        return Err(Error::new(ErrorKind::Refused, format!("`{address}` is not a resource or a module call")));
    }
    let declaration = find_declaration(module, address)?;
    if let Some(other) = declaration.nodes().get(1) {
        let message = format!("this file also declares `{address}`; merge the two first");
        return Err(Error::in_file(ErrorKind::Refused, &other.file.source.path, message));
    }
    let block = declaration.node();
    let count = block.entry("count").ok_or_else(|| {
        Error::at(ErrorKind::Refused, &block.file.source, block.name_span(), format!("`{address}` has no `count`"))
    })?;
    Ok((block, count))
}

fn get_constant_index(step: Node<'_>) -> Option<usize> {
    let number =
        if step.is(Kind::LegacyIndex) { step.name().parse().ok() } else { step.only(Kind::Index)?.value().number() };
    number.filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as usize)
}

impl<'m> Conversion<'m> {
    fn convert_count(&mut self, attribute: Node<'m>) {
        let (source, step) = (&self.source, self.source.render_key_step());
        let edit = if source.uses_toset() {
            let convert_length = |length: Node<'m>| match source.kind {
                CollectionKind::Map => Code::term(format!("toset({})", source.render_elements())),
                _ => splice_code(length, vec![length.rename("toset")]),
            };
            self.count.convert(&convert_length, "toset([])")
        } else if self.count.is_conditional() && !source.is_homogeneous {
            // A conditional would convert the elements to one type, or fail to.
            self.uses_range = true;
            let (index, elements) = (self.block.unused_name("i"), source.render_elements());
            let count = Code::of(attribute.value().unwrapped()).operand(Precedence::Conditional);
            let entry = format!("{elements}[{index}]{step} => {elements}[{index}]");
            attribute.value().replace(&Code::term(format!("{{ for {index} in range({count}) : {entry} }}")))
        } else {
            let (item, collection) = (source.node.unused_name("item"), Code::of(source.node).operand(Precedence::Or));
            self.count
                .convert(&|_| Code::term(format!("{{ for {item} in {collection} : {item}{step} => {item} }}")), "{}")
        };
        // The longer name takes the place of padding, so that an aligned `=` stays in its column.
        let name = attribute.name_span();
        let padding =
            attribute.file.text()[name.end..].bytes().take_while(|byte| *byte == b' ').count().saturating_sub(1);
        let end = name.end + padding.min("for_each".len() - "count".len());
        self.refactoring.add_edit(attribute.file.edit(Span::new(name.start, end), "for_each"));
        self.refactoring.add_edit(edit);
    }

    /// Whether the collection's expression has the same meaning at `location`. If not, a note records the copy of the
    /// keys that is written there instead.
    fn check_collection_visible(&mut self, location: Node<'m>) -> bool {
        let (top_level, collection) = (location.top_level(), self.source.node);
        let is_shadowed =
            collection.all(Kind::Variable).any(|name| !name.rebinds(name.text()) && location.rebinds(name.text()));
        let is_in_module = self.module.files().any(|file| file.id == location.file.id);
        let is_in_test_scope = location.ancestors().any(|outer| outer.is_block("assert"));
        let needs_constant = top_level.is_block("variable")
            || (top_level.is_block("import") && location.ancestors().any(|outer| outer.is_attribute("to")))
            || is_evaluated_on_destroy(location);
        let is_visible =
            (is_in_module || is_in_test_scope) && !is_shadowed && !needs_constant && !collection.is(Kind::Tuple);
        if !is_visible {
            let note = format!(
                "{} has a copy of the keys, because it cannot refer to the collection; update it when they change",
                location.location()
            );
            self.refactoring.notes.push(note);
        }
        is_visible
    }

    /// Returns the keys in their former order, as they can be written at `location`.
    fn render_keys_at(&mut self, location: Node<'m>) -> String {
        if self.check_collection_visible(location) {
            self.source.render_keys()
        } else {
            render_literal(&self.keys.keys)
        }
    }

    /// Returns the elements in their former order, and the step from one to its key, as they can be written at `location`.
    fn render_elements_at(&mut self, location: Node<'m>) -> (String, String) {
        match self.check_collection_visible(location) {
            true => (self.source.render_elements(), self.source.render_key_step()),
            false => (render_literal(&self.keys.keys), String::new()),
        }
    }

    /// Replaces `span` of the file that `node` is in with the detached `code`.
    fn replace_span(&mut self, node: Node<'m>, span: Span, code: &str) {
        self.refactoring.add_edit(node.file.edit(span, node.file.attach(code, span.start)));
    }

    /// Converts one `count.index`, whose first word is `name`.
    fn convert_index(&mut self, name: Node<'m>) -> Result<(), Error> {
        let index = name.parent().filter(|index| is_symbol(*index, "count", "index"));
        let index = index.ok_or_else(|| name.refuse("`count` is used here other than as `count.index`"))?;
        if index.rebinds("each") {
            return Err(index.refuse("`each` is a loop variable here; rename that first"));
        }
        let operand = index.wrapper();
        let parent = operand.parent().unwrap_or(operand);
        let is_own_address = |node| Reference::of(node).filter(|reference| reference.address == self.address);
        let render_value = |(element, map): (_, Node<'m>)| {
            (element, Code::term(format!("{}[each.key]", Code::of(map).operand(Precedence::Term))))
        };
        let element = self.source.match_element(parent).map(|element| (element, self.source.render_each()));
        let render_attribute = |(element, steps)| (element, Code::term(format!("each.value{steps}")));
        let element = element
            .or_else(|| self.source.match_map_value(parent).map(render_value))
            .or_else(|| self.source.match_splat_element(parent).map(render_attribute));
        if let Some((element, code)) = element.filter(|_| parent.value() == operand) {
            // Later steps may have edits of their own, so they are not part of this one.
            match element.is_whole() {
                true => self.refactoring.add_edit(element.node.replace(&code)),
                false => self.replace_span(index, element.span(), &code.text),
            }
        } else if get_indexed(parent).is_some_and(|own| is_own_address(own.node).is_some_and(|it| it.head() == own)) {
            self.refactoring.add_edit(operand.replace(&Code::term("each.key")));
        } else if index.ancestors().any(|outer| outer.is_attribute("replace_triggered_by")) {
            return Err(index
                .refuse("`replace_triggered_by` cannot compute an index from `each.key`")
                .help("remove this entry, convert both resources, and add it again with `each.key`"));
        } else {
            let code = match self.check_collection_visible(index) {
                false => format!("index({}, each.key)", render_literal(&self.keys.keys)),
                true if !self.source.has_converted_keys => format!("index({}, each.key)", self.source.render_keys()),
                true => format!("index({}, each.value{})", self.source.render_keys(), self.source.render_key_step()),
            };
            self.replace_span(index, index.span(), &code);
        }
        Ok(())
    }

    fn convert_reference(&mut self, reference: Reference<'m>) -> Result<(), Error> {
        let node = reference.node;
        let is_moved_index = |step| get_constant_index(step).is_some_and(|index| index < self.keys.keys.len());
        // With another value of a variable, an index has another key. A computed key, however, makes a reference depend
        // on the whole module call, which is a cycle if the call depends on the reference.
        let is_dependency = node.ancestors().filter_map(Address::of).any(|it| self.dependencies.contains(&it));
        let keeps_constant_key = self.keys.is_constant || is_dependency || self.block.contains(node);
        match (reference.steps().next(), reference.address_context()) {
            (Some(step), Some(MovedFrom))
                if !step.is(Kind::GetAttr) && (is_moved_index(step) || get_constant_index(step).is_none()) =>
            {
                return Err(node
                    .refuse("this block moves an instance from an address that the new blocks need")
                    .help("delete it once it is applied everywhere"));
            }
            (step, Some(context)) if step.is_none() || context.is_state_address() => {}
            (Some(step), _)
                if step.is(Kind::Index) && self.block.contains(step) && is_symbol(step.value(), "count", "index") => {}
            (Some(step), Some(context)) => self.convert_address_key(step, context == ImportTo)?,
            (Some(step), None) if keeps_constant_key && is_moved_index(step) => self.convert_constant_key(step)?,
            (Some(step), None) if step.is(Kind::GetAttr) => {
                return Err(node.refuse(format!("this reads `{}` without an instance index", self.address)));
            }
            (Some(step), None) if !step.kind().is_splat() => self.convert_computed_key(step),
            (None, None) if node.is_length_argument() => {}
            (splat, _) => self.convert_to_ordered(reference, splat),
        }
        Ok(())
    }

    /// Converts the step after the address in a static context. Only an `import` block may compute the index.
    fn convert_address_key(&mut self, step: Node<'m>, is_import: bool) -> Result<(), Error> {
        match step.kind() {
            Kind::GetAttr => {}
            Kind::Index if is_import && self.is_index_of_collection(step) => {
                let code = Code::term(format!("each.value{}", self.source.render_key_step()));
                self.refactoring.add_edit(step.value().replace(&code));
            }
            Kind::Index if is_import && get_constant_index(step).is_none() => self.convert_computed_key(step),
            _ => self.convert_constant_key(step)?,
        }
        Ok(())
    }

    /// Whether `step`, in an `import` block, is `[each.key]`, and that block iterates over the collection itself or
    /// over the argument that a call passes for it.
    fn is_index_of_collection(&self, step: Node<'m>) -> bool {
        let is_eligible = is_symbol(step.value(), "each", "key")
            && self.source.kind == CollectionKind::List
            && !self.source.has_converted_keys;
        let Some(iterated) = step.top_level().get("for_each").filter(|_| is_eligible).map(Node::unwrapped) else {
            return false;
        };
        if step.file.id.directory() == self.module.path {
            return self.source.is_collection(iterated.into());
        }
        let find_argument = || {
            let variable = Reference::of(self.source.node)
                .filter(|it| it.address.kind == AddressKind::Variable && it.steps().next().is_none())?;
            let (caller, target) = (self.module.open(step.file.id.directory()), Reference::of(step.parent()?)?);
            let call = caller.declaration(target.address)?;
            let is_direct = caller.resolve_callee(call.node())?.path == self.module.path;
            call.find_arguments(variable.address.name).pop().filter(|_| is_direct)
        };
        find_argument().is_some_and(|argument| same_code(argument.value().unwrapped(), iterated))
    }

    fn convert_constant_key(&mut self, step: Node<'m>) -> Result<(), Error> {
        let key = get_constant_index(step).and_then(|index| self.keys.keys.get(index));
        let key =
            key.ok_or_else(|| step.refuse("only a constant index of an existing instance can become a key here"))?;
        self.refactoring.add_edit(step.replace_text(&format!("[{}]", quote(key))));
        Ok(())
    }

    /// The edits are insertions, so that those for a reference inside the index do not overlap them.
    fn convert_computed_key(&mut self, step: Node<'m>) {
        let (elements, key_step) = self.render_elements_at(step);
        if step.is(Kind::LegacyIndex) {
            return self.replace_span(step, step.span(), &format!("[{elements}[{}]{key_step}]", step.name()));
        }
        self.replace_span(step, Span::at(step.start() + 1), &format!("{elements}["));
        self.replace_span(step, Span::at(step.end() - 1), &format!("]{key_step}"));
    }

    /// Converts a splat, or a reference to all instances. A map iterates in key order, so the collection gives the order.
    fn convert_to_ordered(&mut self, reference: Reference<'m>, splat: Option<Node<'m>>) {
        let (node, address) = (reference.node, self.address);
        let applies_to_element = |step: &Node<'m>| {
            splat.is_some_and(|splat| splat.is(Kind::Splat)) || matches!(step.kind(), Kind::GetAttr | Kind::LegacyIndex)
        };
        let start = splat.unwrap_or(reference.name_step);
        let last = reference.steps().skip(1).take_while(applies_to_element).last().unwrap_or(start);
        let opening = if self.count.is_conditional() {
            // With no instances, the collection may be null or invalid, so it is read only for an instance.
            let (index, (elements, key_step)) = (self.choose_loop_variable(node, "i"), self.render_elements_at(node));
            self.uses_range = true;
            format!("[for {index} in range(length({address})) : {address}[{elements}[{index}]{key_step}]")
        } else {
            let key = self.choose_loop_variable(node, "key");
            format!("[for {key} in {} : {address}[{key}]", self.render_keys_at(node))
        };
        self.replace_span(node, Span::new(node.start(), start.end()), &opening);
        self.replace_span(node, Span::at(last.end()), "]");
    }

    /// Returns a variation of `preferred` that shadows no name in `node`, in the collection or around `node`.
    fn choose_loop_variable(&self, node: Node<'m>, preferred: &str) -> String {
        let name = if node.rebinds(preferred) { format!("instance_{preferred}") } else { preferred.to_owned() };
        self.source.node.unused_name(&node.unused_name(&name))
    }

    fn add_moves(&mut self) -> Result<(), Error> {
        let address = self.address;
        let render_move = |(index, key): (usize, &String)| {
            moves::render_moved_block(&format!("{address}[{index}]"), &format!("{address}[{}]", quote(key)))
        };
        let blocks: Vec<String> = self.keys.keys.iter().enumerate().map(render_move).collect();
        if !blocks.is_empty() {
            moves::ensure_moved_blocks_supported(&self.module, &mut self.refactoring)?;
            self.refactoring.add_edit(self.block.insert_after(&blocks.join("\n\n")));
        }
        Ok(())
    }
}
