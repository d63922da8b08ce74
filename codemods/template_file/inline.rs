//! Turns an inline template into the string that it renders.

use crate::configs::Repetition;
use crate::diagnostics::NoFixReason;
use crate::syntax::{Code, Kind, Node, Precedence, is_identifier};
use crate::text::{Span, TextEdit, splice_within};
use std::collections::HashSet;

/// Returns the detached expression that `template` renders with the `vars` of `block`.
pub(super) fn render_template(template: Node<'_>, block: Node<'_>) -> Result<String, NoFixReason> {
    let (template, file) = (template.unwrapped(), template.file);
    let vars = block.get("vars").map(Node::unwrapped).or_else(|| block.blocks("vars").next());
    let mut edits = Vec::new();
    let mut used_names = HashSet::new();
    let literals: Vec<Node<'_>> = match template.kind() {
        Kind::String => vec![template],
        Kind::Template | Kind::Heredoc => template.children().filter(|part| part.is(Kind::Text)).collect(),
        _ => Vec::new(),
    };
    for literal in &literals {
        if literal.text().contains("%%{") || literal.text().contains("$$${") {
            return Err("the template has a directive or an escaped interpolation".into());
        }
        for (start, _) in literal.text().match_indices("$${") {
            let content = literal.text()[start + 3..].split_once('}').map(|(content, _)| content);
            let content = content.filter(|content| is_identifier(content.trim()));
            let content = content.ok_or("the template interpolates an expression that is not a plain name")?;
            used_names.insert(content.trim());
            let span = Span::new(literal.start() + start, Span::of(content, file.text()).end + 1);
            edits.push(substitute_variable(span, content.trim(), vars)?);
        }
    }
    let is_literal =
        template.is(Kind::String) || (!literals.is_empty() && literals.len() == template.children().count());
    let has_other_variables = vars.is_some_and(|vars| match vars.kind() {
        Kind::Object | Kind::Block => vars.children().filter_map(Node::key).any(|name| !used_names.contains(&*name)),
        _ => true,
    });
    if has_other_variables && !is_literal {
        return Err("the template is computed, so it may use any of `vars`".into());
    }
    let text = file.detach(&splice_within(file.text(), template.span(), &edits), template.start());
    // A string that only interpolates one value has that value's type.
    let is_one_variable = matches!(&edits[..], [edit] if edit.text.starts_with("${") && edit.span.range().len() + 2 == template.text().len());
    Ok(match template.kind() {
        Kind::Heredoc if Repetition::of(block).expression().is_some() => format!("({text}\n)"),
        Kind::String if is_one_variable => format!("tostring({})", &text[3..text.len() - 2]),
        Kind::String | Kind::Template | Kind::Heredoc => text,
        _ => format!("tostring({})", Code::of(template).operand(Precedence::Conditional)),
    })
}

/// Returns the edit that replaces `$${NAME}`, at `span`, with the value of `name` in `vars`.
fn substitute_variable(span: Span, name: &str, vars: Option<Node<'_>>) -> Result<TextEdit, NoFixReason> {
    let value =
        vars.and_then(|vars| vars.get(name)).ok_or_else(|| format!("`vars` has no literal entry for `{name}`"))?;
    let value = value.unwrapped();
    if value.text().contains('\n') {
        return Err(format!("the value of `{name}` spans several lines"));
    }
    // Leading white space would change what an indented heredoc strips, and the others are escapes or may form one.
    let plain_text = value.only(Kind::String).map(|string| &string.text()[1..string.text().len() - 1]);
    let plain_text =
        plain_text.filter(|text| text.starts_with(char::is_alphanumeric) && !text.contains(['\\', '$', '%']));
    Ok(value.file.edit(span, plain_text.map_or_else(|| format!("${{{}}}", value.text()), str::to_owned)))
}
