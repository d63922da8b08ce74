//! Repairs what is between 0.11 tokens: keys, separators, line breaks and duplicate arguments.

use super::lexer::TokenKind;
use super::outline::{Content, Item, Value};
use super::{Construct, Repair};
use crate::syntax::indent::leading_space;
use crate::syntax::is_identifier;
use crate::syntax::token::{self, tokens};
use crate::text::Span;
use std::collections::HashMap;

/// Arguments of which 0.11 keeps the first duplicate. Of all others it keeps the last.
const META_ARGUMENTS: [&str; 4] = ["count", "provider", "source", "alias"];

/// What an item of a body becomes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Block,
    Attribute,
    Deleted,
}

struct Repairer<'a> {
    text: &'a str,
    newline: &'static str,
    indent_unit: &'a str,
    /// If not, the file may be newer code with a typo.
    is_typical_of_0_11: bool,
    repair: &'a mut Repair,
}

pub(super) fn repair_file(text: &str, items: &[Item], repair: &mut Repair) {
    let is_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    let indented = text.lines().find(|line| line.starts_with([' ', '\t']) && line.contains('='));
    let mut repairer = Repairer {
        text,
        newline: if is_crlf { "\r\n" } else { "\n" },
        indent_unit: indented.map_or("  ", leading_space),
        is_typical_of_0_11: super::has_leading_interpolation(text),
        repair,
    };
    repairer.repair_body(items, None, "");
}

impl Repairer<'_> {
    fn has_line_break(&self, start: usize, end: usize) -> bool {
        tokens(&self.text[start..end]).any(|token| token.kind == token::TokenKind::Newline)
    }

    /// Returns the spaces and tabs directly before `offset`.
    fn find_space_before(&self, offset: usize) -> Span {
        Span::new(self.text[..offset].trim_end_matches([' ', '\t']).len(), offset)
    }

    fn break_line_before(&mut self, offset: usize, indentation: &str) {
        let line_break = format!("{}{indentation}", self.newline);
        self.repair.add_edit(self.find_space_before(offset), line_break, Construct::SharedLine);
    }

    /// Whether `item` can be a block: it has a body, and every key in it is an identifier.
    fn is_valid_block(&self, item: &Item) -> bool {
        matches!(&item.value.content, Content::Object(items) if items.iter().all(|item| is_identifier(item.name(self.text))))
    }

    fn assign_roles(&mut self, items: &[Item]) -> Vec<Role> {
        let mut roles = Vec::with_capacity(items.len());
        // For each argument name, the index of the item that is kept so far.
        let mut kept_indexes: HashMap<&str, usize> = HashMap::new();
        for (index, item) in items.iter().enumerate() {
            let name = item.name(self.text);
            let is_map = item.labels.is_empty() && name != "locals" && !self.is_valid_block(item);
            if item.equals.is_none() && !is_map {
                roles.push(Role::Block);
                continue;
            }
            roles.push(Role::Attribute);
            let Some(earlier_index) = kept_indexes.insert(name, index) else { continue };
            let earlier = &items[earlier_index];
            let is_equal = self.text[earlier.value.span.range()] == self.text[item.value.span.range()];
            match (&earlier.value.content, &item.value.content) {
                // 0.11 reads repeated objects as repeated blocks.
                _ if self.is_valid_block(earlier) && self.is_valid_block(item) => {
                    (roles[earlier_index], roles[index]) = (Role::Block, Role::Block);
                }
                _ if is_equal && !matches!(item.value.content, Content::List(_)) => {
                    roles[index] = Role::Deleted;
                    kept_indexes.insert(name, earlier_index);
                }
                (Content::Scalar, Content::Scalar) if !META_ARGUMENTS.contains(&name) => {
                    roles[earlier_index] = Role::Deleted;
                    self.repair.discards_value |= !self.is_typical_of_0_11;
                }
                // 0.11 concatenates the two lists.
                (Content::List(_), Content::List(_)) if is_equal => {
                    roles[earlier_index] = Role::Deleted;
                    self.repair.discards_value = true;
                }
                _ => self.repair.mark_unsupported(item.key.span, Construct::DuplicateArgument),
            }
        }
        roles
    }

    /// Repairs the items of a block whose body is `braces` and whose header has `indentation`, or those of the file.
    fn repair_body(&mut self, items: &[Item], braces: Option<Span>, indentation: &str) {
        let roles = self.assign_roles(items);
        let is_one_line_block = matches!((items, braces), ([item], Some(braces))
            if roles == [Role::Attribute]
                && !self.text[item.value.span.range()].starts_with("<<")
                && !self.has_line_break(braces.start + 1, item.key.span.start)
                && !self.has_line_break(item.end(), braces.end - 1));
        let default_indentation = braces.map_or_default(|_| format!("{indentation}{}", self.indent_unit));
        let mut previous_end = braces.map(|braces| braces.start + 1);
        for (item, role) in items.iter().zip(roles) {
            let start = item.key.span.start;
            let starts_line = previous_end.is_none_or(|end| self.has_line_break(end, start));
            previous_end = Some(item.end());
            if role == Role::Deleted {
                self.delete_item(item, starts_line);
                continue;
            }
            if !starts_line && !is_one_line_block {
                self.break_line_before(start, &default_indentation);
            }
            if let Some(comma) = item.comma {
                self.repair.add_edit(comma, "", Construct::Comma);
            }
            let own_indentation = &self.text[self.find_space_before(start).range()];
            self.repair_body_item(item, role, if starts_line { own_indentation } else { &default_indentation });
        }
        if let (Some(braces), Some(last)) = (braces, items.last())
            && !is_one_line_block
            && !self.has_line_break(last.end(), braces.end - 1)
        {
            self.break_line_before(braces.end - 1, indentation);
        }
    }

    fn delete_item(&mut self, item: &Item, starts_line: bool) {
        let start = self.find_space_before(item.key.span.start).start;
        let rest = self.text[item.end()..].trim_start_matches([' ', '\t']);
        let span = match rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')) {
            Some(next_line) if starts_line && self.text[..start].ends_with('\n') => {
                Span::new(start, self.text.len() - next_line.len())
            }
            _ => Span::new(item.key.span.start, item.end()),
        };
        self.repair.add_edit(span, "", Construct::DuplicateArgument);
    }

    fn repair_body_item(&mut self, item: &Item, role: Role, indentation: &str) {
        let name = item.name(self.text);
        match item.key.kind {
            TokenKind::String if is_identifier(name) => {
                self.repair.add_edit(item.key.span, name, Construct::QuotedName);
            }
            TokenKind::String => self.repair.mark_unsupported(item.key.span, Construct::QuotedName),
            _ if name.contains('.') => self.repair.mark_unsupported(item.key.span, Construct::DottedName),
            _ => {}
        }
        match &item.value.content {
            Content::Object(items) if role == Role::Block => {
                if item.equals.is_some() {
                    self.replace_gap(item.key.span.end, item.value.span.start, " ", Construct::DuplicateArgument);
                } else {
                    self.join_header_lines(item);
                }
                self.repair_body(items, Some(item.value.span), indentation);
            }
            Content::Object(items) if item.equals.is_none() => {
                let is_dotted =
                    items.iter().any(|item| item.key.kind == TokenKind::Name && item.name(self.text).contains('.'));
                self.insert_equals(item, if is_dotted { Construct::DottedName } else { Construct::QuotedName });
                self.repair_value(&item.value);
            }
            _ => {
                self.join_header_lines(item);
                self.repair_value(&item.value);
            }
        }
    }

    /// Replaces the text between two tokens, unless it has a comment.
    fn replace_gap(&mut self, start: usize, end: usize, text: &str, construct: Construct) {
        if tokens(&self.text[start..end]).any(token::Token::is_comment) {
            self.repair.mark_unsupported(Span::new(start, end), construct);
        } else {
            self.repair.add_edit(Span::new(start, end), text, construct);
        }
    }

    fn insert_equals(&mut self, item: &Item, construct: Construct) {
        self.replace_gap(item.key.span.end, item.value.span.start, " = ", construct);
    }

    /// Puts the key, the labels, `=` and the start of the value on one line.
    fn join_header_lines(&mut self, item: &Item) {
        let mut previous_end = item.key.span.end;
        for span in item.labels.iter().chain(&item.equals).chain([&item.value.span]) {
            if self.has_line_break(previous_end, span.start) {
                self.replace_gap(previous_end, span.start, " ", Construct::LineBreak);
            }
            previous_end = span.end;
        }
    }

    fn repair_value(&mut self, value: &Value) {
        match &value.content {
            Content::Scalar => {}
            Content::List(elements) => elements.iter().for_each(|element| self.repair_value(element)),
            Content::Object(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.repair_object_item(item, items.get(index + 1));
                }
            }
        }
    }

    fn repair_object_item(&mut self, item: &Item, next: Option<&Item>) {
        let name = item.name(self.text);
        if item.key.kind == TokenKind::Name && name.contains('.') {
            self.repair.add_edit(item.key.span, format!("\"{name}\""), Construct::DottedName);
        }
        match item.equals {
            Some(_) => self.join_header_lines(item),
            None if item.labels.is_empty() => self.insert_equals(item, Construct::BlockInObject),
            None => self.repair.mark_unsupported(item.key.span, Construct::BlockInObject),
        }
        self.repair_value(&item.value);
        let end = item.value.span.end;
        match (item.comma, next) {
            (Some(comma), _) if self.has_line_break(end, comma.start) => {
                self.repair.add_edit(comma, "", Construct::Comma);
            }
            (None, Some(next)) if !self.has_line_break(end, next.key.span.start) => {
                self.repair.add_edit(Span::at(end), ",", Construct::SharedLine);
            }
            _ => {}
        }
    }
}
