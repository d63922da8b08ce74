//! Fills a replacement with what its pattern captured.

use crate::diagnostics::NoFixReason;
use crate::syntax::pattern::{Capture, Captures, placeholder};
use crate::syntax::{Code, Fragment, Kind, Node, Precedence, is_identifier, quote};
use crate::text::{Span, TextEdit, splice_within};
use std::borrow::Cow;

pub(in crate::rules) struct Renderer<'r, 'p, 'a> {
    pub(crate) captures: &'r Captures<'p, 'a>,
    /// The node that the result replaces.
    pub(crate) location: Node<'a>,
    /// Returns the code for a captured expression.
    pub(crate) inner: &'r dyn Fn(Fragment<'a>) -> Result<Code, NoFixReason>,
}

impl<'a> Renderer<'_, '_, 'a> {
    pub(crate) fn render(&self, template: Node<'_>) -> Result<Code, NoFixReason> {
        template.all(Kind::Variable).try_for_each(|variable| self.check_names(variable))?;
        if let Some(Capture::One(code)) = self.get_capture(template) {
            return self.render_capture(*code);
        }
        let mut edits = Vec::new();
        for slot in template.descendants() {
            match self.get_capture(slot) {
                Some(Capture::One(code)) => edits.push(self.fill_placeholder(slot, *code)?),
                Some(Capture::Run { list, elements }) => edits.extend(self.fill_run(slot, *list, elements)?),
                None => {}
            }
        }
        let text = splice_within(template.file.text(), template.span(), &edits);
        Ok(Code { text: template.file.detach(&text, template.start()), precedence: template.precedence() })
    }

    fn get_capture(&self, node: Node<'_>) -> Option<&Capture<'a>> {
        self.captures.get(placeholder(node)?)
    }

    /// A captured name, put where an expression goes, is that name as a string.
    fn render_capture(&self, code: Fragment<'a>) -> Result<Code, NoFixReason> {
        let name = match code.node.kind() {
            Kind::Name | Kind::GetAttr => code.node.name(),
            _ if is_keyword_key(code.node) => code.text(),
            _ => return (self.inner)(code),
        };
        Ok(Code { text: quote(name), precedence: Precedence::Enclosed })
    }

    /// Each name that `slot` puts in the result must mean there what it meant where it was written.
    fn check_names(&self, slot: Node<'_>) -> Result<(), NoFixReason> {
        match self.get_capture(slot) {
            Some(Capture::One(code)) if code.node.is(Kind::Binding) => self.check_moved(slot, code.text(), true),
            Some(Capture::One(code)) => self.check_captured(slot, *code),
            Some(Capture::Run { elements, .. }) => {
                elements.iter().try_for_each(|element| self.check_captured(slot, (*element).into()))
            }
            None => {
                let (name, original_binder) = (slot.text(), slot.binder_of(slot.text()));
                if self.find_binding_loop(slot, name) != original_binder
                    || (original_binder.is_none() && self.location.rebinds(name))
                {
                    Err(format!("`{name}` is a loop variable here, so the replacement would mean something else"))
                } else {
                    Ok(())
                }
            }
        }
    }

    fn check_captured(&self, slot: Node<'_>, code: Fragment<'a>) -> Result<(), NoFixReason> {
        let mut variables = code.node.all(Kind::Variable).filter(|variable| variable.end() <= code.span().end);
        variables.try_for_each(|variable| match variable.binder_of(variable.text()) {
            Some(binder) if code.node.contains(binder) => Ok(()),
            binder => {
                self.check_moved(slot, variable.text(), binder.is_some_and(|binder| self.location.contains(binder)))
            }
        })
    }

    /// The replacement must have a loop over `name` around `slot` exactly if the match had one.
    fn check_moved(&self, slot: Node<'_>, name: &str, had_loop: bool) -> Result<(), NoFixReason> {
        match (had_loop, self.find_binding_loop(slot, name)) {
            (false, Some(_)) => Err(format!("the replacement's loop variable would hide `{name}`")),
            (true, None) => Err(format!("the replacement would use `{name}` outside the loop that defines it")),
            _ => Ok(()),
        }
    }

    /// The `for` of the replacement that binds `name` at `slot`, once its placeholders are filled.
    fn find_binding_loop<'t>(&self, slot: Node<'t>, name: &str) -> Option<Node<'t>> {
        let is_named = |binding: Node<'_>| match self.get_capture(binding) {
            Some(Capture::One(code)) => get_name(code.node) == name,
            _ => binding.text() == name,
        };
        slot.ancestors().find(|&outer| {
            let mut bindings = outer.children().filter(|child| child.is(Kind::Binding));
            bindings.any(|binding| is_named(binding) && slot.binder_of(binding.text()) == Some(outer))
        })
    }

    fn fill_placeholder(&self, slot: Node<'_>, code: Fragment<'a>) -> Result<TextEdit, NoFixReason> {
        let name = get_name(code.node);
        let is_name = matches!(code.node.kind(), Kind::Name | Kind::GetAttr | Kind::Binding);
        match slot.kind() {
            Kind::Variable => Ok(slot.replace(&self.render_capture(code)?)),
            // `{ for = …` would start a `for` expression.
            Kind::Name if !is_name || name == "for" => Ok(slot.replace(&self.render_capture(code)?)),
            _ if (is_name || code.node.is(Kind::String)) && is_identifier(&name) => Ok(slot.rename(&name)),
            _ => Err(format!("`{}` is not a name, and the replacement needs one there", code.text())),
        }
    }

    fn is_empty_run(&self, slot: Node<'_>) -> bool {
        matches!(self.get_capture(slot), Some(Capture::Run { elements, .. }) if elements.is_empty())
    }

    /// Removes an empty run and one comma, never the comma that an adjacent empty run removes.
    fn drop_run(&self, slot: Node<'_>, target: Node<'_>) -> Result<Option<TextEdit>, NoFixReason> {
        if slot.next_sibling().is_some_and(|next| next.is(Kind::Ellipsis)) {
            return Err(format!("`{}` is empty, so `...` would have nothing to expand", slot.text()));
        }
        let last_kept = target.operands().filter(|operand| !self.is_empty_run(*operand)).last();
        let previous = target.operands().take_while(|operand| *operand != slot).last();
        let span = match (last_kept, previous, slot.next_sibling()) {
            (Some(kept), _, Some(next)) if kept.start() > slot.start() => Span::new(slot.start(), next.start()),
            (Some(_), Some(previous), _) => Span::new(previous.end(), slot.end()),
            (_, None, _) => target.inside(),
            (None, Some(_), _) => return Ok(None),
        };
        Ok(Some(slot.file.edit(span, "")))
    }

    /// At an end of both lists, a run keeps the line breaks and comments between it and the bracket.
    fn fill_run(&self, slot: Node<'_>, list: Node<'a>, elements: &[Node<'a>]) -> Result<Option<TextEdit>, NoFixReason> {
        let target = slot.parent().expect("a run stands in a list");
        let previous = target.operands().take_while(|operand| *operand != slot).last();
        let (Some(first), Some(last)) = (elements.first(), elements.last()) else {
            return self.drop_run(slot, target);
        };
        let is_flush = !target.is_multiline() && slot.comma_after().is_none_or(|_| slot.next_sibling().is_some());
        let opens = is_flush && previous.is_none() && list.operands().next() == Some(*first);
        // A run that starts on a line of its own stays on it.
        let commas = list
            .operands()
            .take_while(|operand| operand != first)
            .last()
            .and_then(Node::comma_after)
            .zip(previous.filter(|previous| !self.is_empty_run(*previous)).and_then(Node::comma_after));
        let (from, slot_from) = match commas.filter(|_| is_flush && list.file.starts_line(first.start())) {
            Some((own, slots)) => (own + 1, slots + 1),
            None => (if opens { list.inside().start } else { first.start() }, slot.start()),
        };
        // A run that is joined to the previous line takes its closing bracket with it.
        let is_joined = from == first.start() && list.file.starts_line(from);
        let has_comments = !list.file.comments_in(Span::new(from, list.end())).is_empty();
        let is_last = slot.next_sibling().is_none() && last.next_sibling().is_none();
        let closes = is_flush && is_last && (!is_joined || has_comments);
        let span = Span::new(from, if closes { list.inside().end } else { last.end() });
        let mut edits = Vec::new();
        for element in elements {
            let code = (self.inner)((*element).into())?;
            edits.extend(
                (code.text != element.detached() || (element == last && !closes)).then(|| element.replace(&code)),
            );
        }
        let text = list.file.detach(&splice_within(list.file.text(), span, &edits), list.start());
        let text =
            if Code::of(*last).ends_in_heredoc() && !closes && !text.ends_with('\n') { text + "\n" } else { text };
        Ok(Some(slot.file.edit(Span::new(slot_from, slot.end()), slot.file.attach(&text, slot.start()))))
    }
}

fn get_name(code: Node<'_>) -> Cow<'_, str> {
    code.string().unwrap_or(code.name().into())
}

/// In `{ null = 1 }` the key is the string "null".
pub(in crate::rules) fn is_keyword_key(node: Node<'_>) -> bool {
    node.is(Kind::Keyword) && node.parent().is_some_and(|item| item.is(Kind::Item) && item.first_child() == Some(node))
}
