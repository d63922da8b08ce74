//! The attributes and blocks of a body, with `dynamic` blocks under the name that they generate.

use crate::diagnostics::NoFixReason;
use crate::syntax::{Code, Kind, Node, nested};
use crate::text::{Span, TextEdit};

pub(super) fn is_dynamic(block: Node<'_>) -> bool {
    block.is_block("dynamic") && block.labels().count() == 1
}

pub(super) fn get_name(member: Node<'_>) -> &str {
    if is_dynamic(member) { member.label(0) } else { member.name() }
}

/// Returns the static and `dynamic` blocks called `name` in `body`.
pub(super) fn find_blocks<'a>(body: Node<'a>, name: &str) -> Vec<Node<'a>> {
    body.children().filter(|member| member.is(Kind::Block) && get_name(*member) == name).collect()
}

/// Returns the block that holds the arguments of `block`: the `content` of a `dynamic` block.
pub(super) fn get_content(block: Node<'_>) -> Node<'_> {
    block.blocks("content").next().filter(|_| is_dynamic(block)).unwrap_or(block)
}

/// The inverse of [`get_content`].
pub(super) fn get_owner(content: Node<'_>) -> Node<'_> {
    content.parent().filter(|parent| is_dynamic(*parent)).unwrap_or(content)
}

/// Returns the names of the nested blocks from the top-level block down to `body`.
pub(super) fn get_path(body: Node<'_>) -> Vec<String> {
    let top = body.top_level();
    let blocks = std::iter::once(body).chain(body.ancestors()).take_while(|block| *block != top);
    let mut path: Vec<String> =
        blocks.filter(|block| !is_dynamic(*block)).map(|block| get_name(get_owner(block)).to_owned()).collect();
    path.reverse();
    path
}

pub(super) fn has_member(body: Node<'_>, name: &str) -> bool {
    body.structures().any(|member| get_name(member) == name)
}

pub(super) fn ensure_absent(body: Node<'_>, name: &str) -> Result<(), NoFixReason> {
    if has_member(body, name) { Err(format!("`{name}` is already set here")) } else { Ok(()) }
}

/// Removes `members`, which are siblings in source order, and with `takes_comments` the comments above them.
pub(super) fn remove_members(members: &[Node<'_>], takes_comments: bool) -> Vec<TextEdit> {
    let get_span = |member: Node<'_>| {
        let span = member.span_with_comments();
        Span::new(if takes_comments { span.start } else { member.start() }, span.end)
    };
    // Adjacent members are one removal, so that the blank lines around them are judged once.
    let runs = members.chunk_by(|above, below| {
        above.file.text().get(get_span(*above).end..get_span(*below).start).is_some_and(|gap| gap.trim().is_empty())
    });
    runs.map(|run| run[0].remove_span(Span::new(get_span(run[0]).start, get_span(run[run.len() - 1]).end))).collect()
}

/// An attribute or a block as detached text.
#[derive(Clone)]
pub(super) struct Member {
    pub(super) name: String,
    pub(super) is_block: bool,
    pub(super) text: String,
}

impl Member {
    pub(super) fn attribute(name: &str, value: &Code) -> Self {
        let is_heredoc = value.text.starts_with("<<") && value.ends_in_heredoc();
        let value = if is_heredoc { value.text.clone() } else { value.line_value() };
        Self { name: name.to_owned(), is_block: false, text: format!("{name} = {value}") }
    }

    pub(super) fn block(name: &str, contents: &str) -> Self {
        Self { name: name.to_owned(), is_block: true, text: format_block(name, contents) }
    }

    /// A `dynamic` block called `name` whose iterator is called `iterator`.
    pub(super) fn dynamic(name: &str, for_each: &Code, iterator: &str, contents: &str) -> Self {
        let iterator = if iterator == name { String::new() } else { format!("\niterator = {iterator}") };
        let arguments = Self::attribute("for_each", for_each).text + &iterator;
        let contents = format!("{arguments}\n\n{}", format_block("content", contents));
        Self { name: name.to_owned(), is_block: true, text: format_block(&format!("dynamic \"{name}\""), &contents) }
    }

    /// `member` as it is written, with its comments.
    pub(super) fn of(member: Node<'_>) -> Self {
        let text = member.file.detached(member.span_with_comments());
        Self { name: get_name(member).to_owned(), is_block: member.is(Kind::Block), text }
    }

    pub(super) fn with_comments_of(mut self, original: Node<'_>) -> Self {
        self.text = add_comments(&self.text, original);
        self
    }
}

/// Returns `text` with the comments that are above `original` and after it on its line.
pub(super) fn add_comments(text: &str, original: Node<'_>) -> String {
    let above = original.comments_above().iter().map(|comment| comment.text(original.file.text()).trim_end());
    let above: String = above.map(|comment| format!("{comment}\n")).collect();
    format!("{above}{text}{}", original.trailing_comment().trim_end())
}

pub(super) fn format_block(header: &str, contents: &str) -> String {
    if contents.is_empty() { format!("{header} {{}}") } else { format!("{header} {{\n\t{}\n}}", nested(contents)) }
}

/// Joins `members`, with a blank line on each side of a block.
pub(super) fn join_members(members: &[Member]) -> String {
    let runs = members.chunk_by(|above, below| !above.is_block && !below.is_block);
    Vec::from_iter(runs.map(|run| Vec::from_iter(run.iter().map(|member| member.text.as_str())).join("\n")))
        .join("\n\n")
}

/// Returns the detached text between the braces of `block`, comments included.
pub(super) fn get_contents(block: Node<'_>) -> String {
    let contents = block.file.text()[block.inside().range()].trim();
    let anchor = block.structures().next().map_or(block.start(), Node::start);
    block.file.detach(contents, anchor)
}

/// Fails if `members` cannot be added to `body` once `replaced` are removed from it.
pub(super) fn ensure_no_conflict(body: Node<'_>, members: &[Member], replaced: &[Node<'_>]) -> Result<(), NoFixReason> {
    for existing in body.structures().filter(|existing| !replaced.contains(existing)) {
        let conflicts =
            |member: &&Member| member.name == get_name(existing) && !(member.is_block && existing.is(Kind::Block));
        if let Some(member) = members.iter().find(conflicts) {
            return Err(format!("`{}` is already set here", member.name));
        }
    }
    Ok(())
}
