//! Instantiates the expressions and bodies that a rule writes.

mod body;
mod fold;
mod functions;
mod nullability;
mod replacement;
mod term;

pub(super) use body::render_body;
pub(super) use fold::{Binding, Folder};
pub(super) use nullability::Nullability;
pub(super) use replacement::{Renderer, is_keyword_key};
pub(super) use term::{Shape, Term};

use crate::configs::is_symbol;
use crate::diagnostics::NoFixReason;
use crate::syntax::{Code, File, Fragment, Kind, Node, Precedence};
use crate::text::{TextEdit, splice_within};

/// Returns the expression `node` with `edits` applied, which must be disjoint.
pub(super) fn splice_code(node: Node<'_>, mut edits: Vec<TextEdit>) -> Code {
    edits.sort_by_key(|edit| edit.span);
    let text = splice_within(node.file.text(), node.span(), &edits);
    Code { text: node.file.detach(&text, node.start()), precedence: node.precedence() }
}

/// Parses `code`, and returns it with the edits that `get_edits` returns for its root.
pub(super) fn rewrite_code(
    code: &Code,
    get_edits: impl FnOnce(Node<'_>) -> Result<Vec<TextEdit>, NoFixReason>,
) -> Result<Code, NoFixReason> {
    // The parentheses allow line breaks and a heredoc anywhere in `code`.
    let file = File::expression("generated code", &format!("({}\n)", code.text));
    let root = file.root().map_err(|error| error.message.clone())?.value().value();
    let edits = get_edits(root)?;
    if edits.is_empty() {
        return Ok(code.clone());
    }
    let text = splice_code(root, edits).text;
    let reparsed = File::expression("generated code", &format!("({text}\n)"));
    let precedence = reparsed.root().map_err(|error| error.message.clone())?.value().value().precedence();
    Ok(Code { text, precedence })
}

/// Replaces `prefix` with `code`. The later steps are not part of the edit, so other edits may change their keys.
pub(super) fn replace_prefix(prefix: Fragment<'_>, code: &Code) -> TextEdit {
    if prefix.is_whole() {
        return prefix.node.replace(code);
    }
    let start = prefix.span().start;
    prefix.node.file.edit(prefix.span(), prefix.node.file.attach(&code.operand(Precedence::Term), start))
}

/// Returns the edits that replace each `ROOT.ATTRIBUTE` of `symbols`, such as `each.key`, at or below `node`.
pub(super) fn replace_symbols(node: Node<'_>, symbols: &[(&str, &str, &Code)]) -> Vec<TextEdit> {
    let mut edits = Vec::new();
    for prefix in node.all(Kind::Traversal).filter_map(|traversal| traversal.child(1)).map(Fragment::through) {
        let found = symbols.iter().find(|(root, attribute, _)| is_symbol(prefix, root, attribute));
        edits.extend(found.map(|(.., code)| replace_prefix(prefix, code)));
    }
    edits
}
