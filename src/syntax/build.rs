//! Edits that add and remove attributes, blocks and elements. New code is passed in detached.

use super::code::is_identifier;
use super::indent::nested;
use super::node::{Kind, Node};
use super::token::skip_trivia;
use crate::diagnostics::NoFixReason;
use crate::text::{Span, TextEdit, splice_within};
use std::collections::HashSet;

impl<'a> Node<'a> {
    pub(crate) fn replace_text(self, code: &str) -> TextEdit {
        self.file.edit(self.span(), self.file.attach(code, self.start()))
    }

    pub(crate) fn rename(self, name: &str) -> TextEdit {
        self.file.edit(self.name_span(), name)
    }

    /// Like [`Self::rename`], for a name that may also be a quoted string.
    pub(crate) fn rename_key(self, name: &str) -> TextEdit {
        if self.is(Kind::String) { self.replace_text(&super::quote(name)) } else { self.rename(name) }
    }

    /// Adds `code` at the end of this node's last line, indented as this node is.
    pub(crate) fn insert_at_line_end(self, code: &str) -> TextEdit {
        let end = self.file.source.line_end(self.file.past_comments(self.end()));
        self.file.edit(Span::at(end), self.file.attach(code, self.start()))
    }

    /// Adds a sibling below this block, after a blank line.
    pub(crate) fn insert_after(self, code: &str) -> TextEdit {
        self.insert_at_line_end(&format!("\n\n{code}"))
    }

    /// Adds a sibling above this block and its comments, before a blank line.
    pub(crate) fn insert_before(self, code: &str) -> TextEdit {
        let start = self.span_with_comments().start;
        self.file.edit(Span::at(start), self.file.attach(&format!("{code}\n\n"), start))
    }

    /// From a block's `{` to its `}`, or the whole of any other node.
    pub(crate) fn brackets(self) -> Span {
        let header = self.children().take_while(|child| matches!(child.kind(), Kind::Name | Kind::Label)).last();
        let after = header.map_or(self.text(), |header| skip_trivia(&self.file.text()[header.end()..self.end()]));
        Span::new(self.end() - after.len(), self.end())
    }

    /// What is between this node's brackets.
    pub(crate) fn inside(self) -> Span {
        Span::new(self.brackets().start + 1, self.end() - 1)
    }

    /// Whether this block, object or list has its content below its opening bracket.
    pub(crate) fn is_multiline(self) -> bool {
        self.file.ends_line(self.file.past_comments(self.inside().start))
    }

    /// Adds an attribute to this block or file, after the attributes at its top.
    pub(crate) fn add_attribute(self, code: &str) -> TextEdit {
        match self.structures().take_while(|structure| structure.is(Kind::Attribute)).last() {
            Some(last) if self.is(Kind::File) || self.is_multiline() => last.insert_at_line_end(&format!("\n{code}")),
            None if self.structures().next().is_some() => self.structures().next().unwrap_or(self).insert_before(code),
            _ => self.append(code, "\n"),
        }
    }

    /// Adds an attribute or a block to the end of this block, after a blank line.
    pub(crate) fn add_section(self, code: &str) -> TextEdit {
        self.append(code, "\n\n")
    }

    fn append(self, code: &str, separator: &str) -> TextEdit {
        let file = self.file;
        if self.is(Kind::File) {
            let lead = if file.starts_line(self.end()) { "" } else { "\n" };
            return file.edit(Span::at(self.end()), file.attach(&format!("{lead}{code}\n"), self.end()));
        }
        let inside = self.inside();
        let content = &file.text()[inside.range()];
        if !self.is_multiline() {
            let old = file.detach(content.trim(), self.start());
            let lines = if old.is_empty() { format!("\n{code}") } else { format!("\n{old}{separator}{code}") };
            // The edit includes the braces, so that it is never merged with another insertion into `{}`.
            return file.edit(self.brackets(), file.attach(&format!("{{{}\n}}", nested(&lines)), self.start()));
        }
        let mut added = match self.structures().last() {
            Some(last) => file.attach(&format!("{separator}{code}"), last.start()),
            None => file.attach(&nested(&format!("\n{code}")), self.start()),
        };
        let content_end = inside.start + content.trim_end().len();
        if file.ends_line(content_end) {
            return file.edit(Span::at(file.source.line_end(content_end)), added);
        }
        // The `}` shares its line with a comment.
        added.extend([file.newline_at(content_end), file.indentation_at(self.start())]);
        file.edit(Span::new(content_end, inside.end), added)
    }

    /// Renders this object as a block `name`, keeping the comments and blank lines of a multi-line object.
    pub(crate) fn render_as_block(self, name: &str) -> Result<String, NoFixReason> {
        let file = self.file;
        let has_own_lines =
            self.children().all(|item| file.starts_line(item.start())) && file.starts_line(self.end() - 1);
        let (mut names, mut edits, mut lines) = (HashSet::new(), Vec::new(), String::new());
        for item in self.children() {
            let key = item.key().filter(|key| is_identifier(key) && names.insert(key.clone()));
            let key = key.ok_or("a key of this object is repeated, or is not a valid argument name")?;
            lines += &format!("\n{key} = {}", item.value().detached());
            edits.push(file.edit(Span::new(item.start(), item.value().start()), format!("{key} = ")));
            edits.extend(item.comma_after().map(|comma| file.edit(Span::new(comma, comma + 1), "")));
        }
        Ok(match has_own_lines {
            _ if lines.is_empty() && file.comments_in(self.span()).is_empty() => format!("{name} {{}}"),
            true => format!("{name} {}", file.detach(&splice_within(file.text(), self.span(), &edits), self.start())),
            false => format!("{name} {{{}\n}}", nested(&lines)),
        })
    }

    /// Adds an element to this list, or an item to this object, laid out as the others are.
    pub(crate) fn add_element(self, code: &str) -> Vec<TextEdit> {
        let file = self.file;
        let Some(last) = self.children().last() else {
            let inside = self.inside();
            return vec![match (self.is_multiline(), self.is(Kind::Tuple)) {
                (false, true) => file.edit(Span::at(inside.start), code),
                (false, false) => file.edit(Span::at(inside.start), format!(" {code} ")),
                (true, is_list) => {
                    let line = nested(&format!("\n{code}{}", if is_list { "," } else { "" }));
                    let end = file.source.line_end(file.past_comments(inside.start));
                    file.edit(Span::at(end), file.attach(&line, self.start()))
                }
            }];
        };
        let comma = last.comma_after();
        let end = file.past_comments(comma.map_or(last.end(), |comma| comma + 1));
        if !file.starts_line(last.start()) || !file.ends_line(end) {
            return vec![file.edit(Span::at(last.end()), format!(", {code}"))];
        }
        let line = file.attach(&format!("\n{code}{}", if comma.is_some() { "," } else { "" }), last.start());
        let separator = (comma.is_none() && self.is(Kind::Tuple)).then(|| file.edit(Span::at(last.end()), ","));
        separator.into_iter().chain([file.edit(Span::at(file.source.line_end(end)), line)]).collect()
    }

    /// Where the comma after this element is, if it has one.
    pub(crate) fn comma_after(self) -> Option<usize> {
        let after = skip_trivia(&self.file.text()[self.end()..]);
        after.starts_with(',').then(|| self.file.text().len() - after.len())
    }

    /// Removes those elements of this list that `should_remove`, with their commas.
    pub(crate) fn remove_elements(self, should_remove: impl Fn(Node<'a>) -> bool) -> Vec<TextEdit> {
        let (file, last_kept) = (self.file, self.children().filter(|element| !should_remove(*element)).last());
        let removal = |element: Node<'a>| {
            let own = Span::new(element.start(), element.comma_after().map_or(element.end(), |comma| comma + 1));
            match (element.next_sibling(), last_kept) {
                _ if file.starts_line(own.start) && file.ends_line(file.past_comments(own.end)) => {
                    Span::new(file.source.line_start(own.start), file.source.next_line(file.past_comments(own.end)))
                }
                (_, Some(kept))
                    if kept.end() < own.start
                        && !file.text()[kept.end()..own.start].contains('\n')
                        && element.next_sibling().is_none() =>
                {
                    Span::new(kept.end(), element.end())
                }
                (Some(next), _) if !file.text()[own.end..next.start()].contains('\n') => {
                    Span::new(own.start, next.start())
                }
                _ => Span::new(file.text()[..own.start].trim_end_matches([' ', '\t']).len(), own.end),
            }
        };
        self.children()
            .filter(|element| should_remove(*element))
            .map(|element| file.edit(removal(element), ""))
            .collect()
    }

    /// Removes this attribute or block, with the comment that trails it.
    pub(crate) fn remove(self) -> TextEdit {
        self.remove_span(Span::new(self.start(), self.file.past_comments(self.end())))
    }

    /// Removes `span`, which starts with this attribute or block or its comments, and ends with a
    /// sibling. A blank line that would be left with nothing to separate goes too.
    pub(crate) fn remove_span(self, span: Span) -> TextEdit {
        let (file, source) = (self.file, &self.file.source);
        if let Some(block) = self.parent().filter(|parent| parent.is(Kind::Block) && !parent.is_multiline()) {
            return file.edit(block.inside(), "");
        }
        if !file.starts_line(span.start) {
            return file.edit(Span::new(file.text()[..span.start].trim_end().len(), span.end), "");
        }
        let (mut start, mut end) = (source.line_start(span.start), source.next_line(span.end));
        let at_top = start == source.line_start(0);
        let previous = if at_top { start } else { source.line_start(start - 1) };
        let (above, below) = (file.text()[previous..start].trim(), file.text()[end..source.next_line(end)].trim());
        let is_last = end == file.text().len() || below.starts_with('}');
        if is_last && above.is_empty() {
            start = previous;
        } else if !is_last && below.is_empty() && (above.is_empty() || above.ends_with('{')) {
            end = source.next_line(end);
        }
        if !file.text()[..end].ends_with('\n') && start > source.line_start(0) {
            start = source.line_end(source.line_start(start - 1));
        }
        file.edit(Span::new(start, end), "")
    }
}
