//! The `expression` target.

use super::Edits;
use crate::configs::is_type_constraint;
use crate::diagnostics::NoFixReason;
use crate::rules::constraints::{self, is_state_address};
use crate::rules::model::{Action, Rule};
use crate::rules::template::{Renderer, is_keyword_key};
use crate::syntax::pattern::{Captures, placeholder, same_code};
use crate::syntax::{Code, Fragment, Kind, Node};
use crate::text::{TextEdit, splice_within};

impl Rule {
    /// Returns each match below `body`, with its edits unless the rule only reports.
    pub(super) fn find_expressions<'a>(&self, body: Node<'a>) -> Vec<(Fragment<'a>, Option<Edits>)> {
        let mut matches = Vec::new();
        let Some(pattern) = &self.matcher.pattern else { return matches };
        let replaces = matches!(self.action, Action::ReplaceExpression { .. });
        let rewrites_nested = matches!(self.action, Action::ReplaceExpression { rewrites_nested: true, .. });
        let expected =
            std::iter::successors(Some(pattern.node()), |outer| outer.only(Kind::Parens).map(Node::value)).last();
        let kind = expected
            .filter(|expected| expected.is(Kind::Traversal) || placeholder(*expected).is_none())
            .map(Node::kind);
        let mut rewritten_to = 0;
        for node in body.descendants().filter(|node| kind.map_or(node.kind().is_expression(), |kind| node.is(kind))) {
            if node.start() < rewritten_to {
                continue;
            }
            let Some((location, captures)) = self.find_longest_match(node.into()) else { continue };
            let edit = replaces.then(|| self.create_edit(location, &captures));
            match edit {
                Some(Ok(edit)) if edit.text == node.text() => continue,
                Some(Ok(_)) if rewrites_nested => rewritten_to = node.end(),
                _ => {}
            }
            matches.push((location, edit.map(|edit| edit.map(|edit| vec![edit]))));
        }
        matches
    }

    /// The pattern matched against `code`, or against the longest traversal that it starts with.
    fn find_longest_match<'s, 'a>(&'s self, code: Fragment<'a>) -> Option<(Fragment<'a>, Captures<'s, 'a>)> {
        let matched = |location: Fragment<'a>| Some((location, self.matcher.match_pattern(location)?));
        let found = matched(code).or_else(|| code.prefixes().filter_map(matched).last())?;
        (!is_type_constraint(code.node) && !is_state_address(code.node) && !is_keyword_key(code.node)).then_some(found)
    }

    /// Replaces the whole traversal that `location` starts.
    fn create_edit(&self, location: Fragment<'_>, captures: &Captures<'_, '_>) -> Result<TextEdit, NoFixReason> {
        let code = self.rewrite_through(location, captures, location.node.into())?;
        constraints::check_replacement_context(location.node, &code).map(|()| location.node.replace(&code))
    }

    /// The replacement for `location`, followed by the remaining steps of `whole`.
    fn rewrite_through<'a>(
        &self,
        location: Fragment<'a>,
        captures: &Captures<'_, 'a>,
        whole: Fragment<'a>,
    ) -> Result<Code, NoFixReason> {
        let Action::ReplaceExpression { template, rewrites_nested } = &self.action else {
            return Ok(Code::of(whole));
        };
        let inner = |code: Fragment<'a>| match rewrites_nested {
            // A pattern that is only a placeholder captures its own match.
            true if !same_code(code, location) => self.rewrite_all(code),
            _ => Ok(Code::of(code)),
        };
        let code = Renderer { captures, location: location.node, inner: &inner }.render(template.node())?;
        if !rewrites_nested {
            return Ok(location.followed(code));
        }
        let later = crate::text::Span::new(location.span().end, whole.span().end);
        if later.range().is_empty() {
            return Ok(code);
        }
        let edits = self.collect_nested_edits(whole.children().filter(|step| step.start() >= later.start))?;
        if edits.is_empty() && whole.is_whole() {
            return Ok(location.followed(code));
        }
        let tail = location.node.file.detach(&splice_within(location.node.file.text(), later, &edits), later.start);
        Ok(Code { text: code.operand(crate::syntax::Precedence::Term) + &tail, precedence: whole.precedence() })
    }

    /// `code` with each match in it rewritten once.
    fn rewrite_all(&self, code: Fragment<'_>) -> Result<Code, NoFixReason> {
        if let Some((location, captures)) = self.find_longest_match(code).filter(|_| code.node.kind().is_expression()) {
            return self.rewrite_through(location, &captures, code);
        }
        let (file, edits) = (code.node.file, self.collect_nested_edits(code.children())?);
        Ok(Code {
            text: file.detach(&splice_within(file.text(), code.span(), &edits), code.span().start),
            precedence: code.precedence(),
        })
    }

    fn collect_nested_edits<'a>(&self, nodes: impl Iterator<Item = Node<'a>>) -> Result<Vec<TextEdit>, NoFixReason> {
        let mut edits: Vec<TextEdit> = Vec::new();
        for node in
            nodes.flat_map(Node::descendants).filter(|node| node.kind().is_expression() && !node.is(Kind::Parens))
        {
            if edits.last().is_none_or(|last| last.span.end <= node.start())
                && let Some((location, captures)) = self.find_longest_match(node.into())
            {
                edits.push(self.create_edit(location, &captures)?);
            }
        }
        Ok(edits)
    }
}
