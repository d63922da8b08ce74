//! Quoted templates, heredocs and template files.

use super::Failure;
use super::evaluator::{Evaluation, Evaluator, create_limit_value, resolve_outcome, sum_sizes};
use super::operators::select_branch;
use super::types::Type;
use super::value::{BYTES_PER_UNIT, Marks, Value};
use crate::syntax::{Kind, Node};
use crate::text::BOM;
use std::collections::BTreeMap;

const AMBIGUOUS_ESCAPE: Failure = Failure::Unknown("this template's escape sequences are not evaluated");

/// The text of a template's `Text` nodes, after escapes, strip markers and the indentation of `<<-` are processed.
pub(crate) struct TemplateLiterals(BTreeMap<usize, String>);

/// A line of a heredoc or a file, or all of a quoted literal. A strip marker affects only the adjacent segment.
struct Segment {
    /// The start offset of the `Text` node.
    offset: usize,
    text: String,
    /// Whether an interpolation or a directive directly precedes this segment.
    follows_sequence: bool,
}

impl TemplateLiterals {
    /// Decodes the literals of a `Template`, a `Heredoc` or the root of a template file. Returns `None` if an escape
    /// sequence is invalid or ambiguous.
    pub(crate) fn decode(template: Node<'_>) -> Option<Self> {
        let mut nodes = Vec::new();
        collect_text_nodes(template, &mut nodes);
        let (source, mut segments) = (template.file.text(), Vec::new());
        let mut previous_end = template.first_child().map_or(0, Node::start);
        for node in nodes {
            if has_ambiguous_escape(node.text()) {
                return None;
            }
            let mut lines: Vec<String> = if template.is(Kind::Template) {
                vec![node.quoted_text()?.into()]
            } else {
                let text = if node.start() == 0 { node.text().trim_prefix(BOM) } else { node.text() };
                text.split_inclusive('\n').map(|line| line.replace("$${", "${").replace("%%{", "%{")).collect()
            };
            let follows_sequence = std::mem::replace(&mut previous_end, node.end()) != node.start();
            if let Some(first) =
                lines.first_mut().filter(|_| follows_sequence && source[..node.start()].ends_with("~}"))
            {
                *first = first.trim_start().to_owned();
            }
            if let Some(last) =
                lines.last_mut().filter(|_| matches!(source.get(node.end()..node.end() + 3), Some("${~" | "%{~")))
            {
                last.truncate(last.trim_end().len());
            }
            for (index, text) in lines.into_iter().enumerate() {
                segments.push(Segment { offset: node.start(), text, follows_sequence: follows_sequence && index == 0 });
            }
        }
        if template.is(Kind::Heredoc) && template.text().starts_with("<<-") {
            remove_indentation(&mut segments);
        }
        let mut literals: BTreeMap<usize, String> = BTreeMap::new();
        for segment in segments {
            *literals.entry(segment.offset).or_default() += &segment.text;
        }
        Some(Self(literals))
    }

    /// Returns the text of the `Text` node `node`.
    pub(crate) fn get(&self, node: Node<'_>) -> &str {
        self.0.get(&node.start()).map_or_default(String::as_str)
    }
}

/// Terraform's scanner and hcl-edit divide a run of markers before a brace differently.
fn has_ambiguous_escape(text: &str) -> bool {
    text.contains("$$${") || text.contains("%%%{")
}

fn collect_text_nodes<'a>(parent: Node<'a>, nodes: &mut Vec<Node<'a>>) {
    for child in parent.children() {
        match child.kind() {
            Kind::Text => nodes.push(child),
            Kind::IfDirective | Kind::ForDirective | Kind::Branch => collect_text_nodes(child, nodes),
            _ => {}
        }
    }
}

/// Removes the smallest indentation of the lines that are not blank from each of them.
fn remove_indentation(segments: &mut [Segment]) {
    let (mut indentation, mut indented, mut is_line_start) = (usize::MAX, Vec::new(), true);
    for segment in segments {
        let (content, ends_line) = (segment.text.trim_start(), segment.text.ends_with('\n'));
        if is_line_start && segment.follows_sequence {
            return;
        }
        if is_line_start && !(content.is_empty() && ends_line) {
            indentation = indentation.min(segment.text.chars().take_while(|it| it.is_whitespace()).count());
            indented.push(&mut segment.text);
        }
        is_line_start = ends_line;
    }
    for text in indented {
        *text = text.chars().skip(indentation).collect();
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn evaluate_template(&mut self, node: Node<'a>) -> Evaluation {
        if let Some(only) =
            node.first_child().filter(|first| first.is(Kind::Interpolation) && first.next_sibling().is_none())
        {
            return self.evaluate(only.value());
        }
        if !self.add_work(node.text().len() / BYTES_PER_UNIT) {
            return Ok(create_limit_value(node));
        }
        if node.is(Kind::String) {
            let text = node.string().filter(|_| !has_ambiguous_escape(node.text()));
            return resolve_outcome(text.map(|text| Value::from(&*text)).ok_or(AMBIGUOUS_ESCAPE), node, &[], || {
                Type::String
            });
        }
        let literals = TemplateLiterals::decode(node);
        let rendered = self.render_elements(node, literals.as_ref().unwrap_or(&TemplateLiterals(BTreeMap::new())));
        match literals {
            Some(_) => rendered,
            None => resolve_outcome(Err(AMBIGUOUS_ESCAPE), node, &Vec::from_iter(rendered), || Type::String),
        }
    }

    fn render_elements(&mut self, parent: Node<'a>, literals: &TemplateLiterals) -> Evaluation {
        let mut parts = Vec::new();
        for element in parent.children() {
            parts.push(match element.kind() {
                Kind::Text => Value::from(literals.get(element)),
                Kind::Interpolation => self.evaluate_as(element.value(), &Type::String)?,
                Kind::IfDirective => self.render_if(element, literals)?,
                _ => self.render_for(element, literals)?,
            });
        }
        self.concatenate(parent, &parts)
    }

    fn concatenate(&mut self, node: Node<'a>, parts: &[Value]) -> Evaluation {
        self.apply(node, parts, sum_sizes(parts), &|_| Type::String, &Value::concatenate)
    }

    fn render_if(&mut self, directive: Node<'a>, literals: &TemplateLiterals) -> Evaluation {
        let condition = self.evaluate_as(directive.first_child().unwrap_or(directive), &Type::Bool)?;
        let results = [1, 2].map(|index| match directive.child(index) {
            Some(branch) => self.render_elements(branch, literals),
            None => Ok(Value::from("")),
        });
        let marks = Marks::union(results.iter().flatten().map(Value::marks));
        Ok(select_branch(&condition, results)?.with_marks(marks))
    }

    fn render_for(&mut self, directive: Node<'a>, literals: &TemplateLiterals) -> Evaluation {
        let collection = self.evaluate(directive.operands().next().unwrap_or(directive))?;
        let mut parts = Vec::new();
        let is_complete = self.for_each_element(directive, &collection, &mut |this| {
            this.render_elements(directive.value(), literals).map(|part| parts.push(part))
        })?;
        if !is_complete {
            parts.push(create_limit_value(directive));
        } else if !collection.is_unknown() {
            return Ok(self.concatenate(directive, &parts)?.with_marks(collection.marks()));
        }
        parts.insert(0, collection);
        resolve_outcome(Err(Failure::UNKNOWN_OPERAND), directive, &parts, || Type::String)
    }
}
