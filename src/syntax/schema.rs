//! Validates hclmend's own HCL formats, with located errors.

use super::file::{File, LONE_RETURN};
use super::node::{Kind, Node};
use super::token::{Token, TokenKind};
use crate::diagnostics::{Error, ErrorKind};
use crate::text::Span;

/// The label count of a block type that takes any positive number of labels.
pub(crate) const ONE_OR_MORE_LABELS: usize = usize::MAX;

impl File {
    /// Refuses what a lone carriage return would hide in a comment.
    pub(crate) fn strict_root(&self) -> Result<Node<'_>, Error> {
        let is_line = |comment: &&Token| comment.kind == TokenKind::LineComment;
        match self.comments().iter().filter(is_line).find(|comment| comment.text(self.text()).trim_end().contains('\r'))
        {
            Some(comment) => {
                Err(Error::at(ErrorKind::InvalidConfig, &self.source, Span::at(comment.start()), LONE_RETURN))
            }
            None => self.root().map_err(Error::clone),
        }
    }
}

impl<'a> Node<'a> {
    /// Refuses attributes and blocks other than these. Each block type comes with its number of labels.
    pub(crate) fn allow_only(self, attributes: &[&str], blocks: &[(&str, usize)]) -> Result<(), Error> {
        for structure in self.structures() {
            let name = structure.name();
            let error = |message: String| {
                Error::at(ErrorKind::InvalidConfig, &structure.file.source, structure.name_span(), message)
            };
            let labels = blocks.iter().find(|(block, _)| *block == name).map(|(_, labels)| *labels);
            match (structure.is(Kind::Block), attributes.contains(&name), labels) {
                (false, true, _) => {}
                (true, _, Some(ONE_OR_MORE_LABELS)) if structure.labels().next().is_some() => {}
                (true, _, Some(ONE_OR_MORE_LABELS)) => return Err(error(format!("`{name}` takes at least 1 label"))),
                (true, _, Some(labels)) if structure.labels().count() == labels => {}
                (true, _, Some(labels)) => {
                    return Err(error(format!("`{name}` takes {labels} label{}", if labels == 1 { "" } else { "s" })));
                }
                (true, true, None) => {
                    return Err(error(format!("`{name}` is a key, not a block: write `{name} = …`")));
                }
                (false, false, Some(_)) => return Err(error(format!("`{name}` is a block: write it without `=`"))),
                (_, false, None) => {
                    let known = attributes.iter().copied().chain(blocks.iter().map(|(block, _)| *block));
                    return Err(error(format!("unknown key `{name}`")).with_suggestion(name, known));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn require(self, name: &str) -> Result<Node<'a>, Error> {
        self.get(name).ok_or_else(|| {
            Error::at(
                ErrorKind::InvalidConfig,
                &self.file.source,
                self.name_span(),
                format!("`{}` needs `{name}`", self.name()),
            )
        })
    }

    /// A quoted string or a heredoc, with nothing to interpolate.
    pub(crate) fn expect_string(self) -> Result<String, Error> {
        let string = self.string().map(String::from).or_else(|| self.heredoc_text());
        string.ok_or_else(|| self.config_error("expected a string").help("write `$${` for a literal `${`"))
    }

    /// Each string of a list, with its node.
    pub(crate) fn expect_strings(self) -> Result<Vec<(String, Node<'a>)>, Error> {
        let list = self.only(Kind::Tuple).ok_or_else(|| self.config_error("expected a list of strings"))?;
        list.children().map(|element| Ok((element.expect_string()?, element))).collect()
    }

    pub(crate) fn expect_globs(self) -> Result<crate::vfs::Globs, Error> {
        let (patterns, nodes): (Vec<_>, Vec<_>) = self.expect_strings()?.into_iter().unzip();
        crate::vfs::Globs::new(&patterns).map_err(|(index, message)| nodes[index].config_error(message))
    }

    pub(crate) fn expect_boolean(self) -> Result<bool, Error> {
        self.boolean().ok_or_else(|| self.config_error("expected `true` or `false`"))
    }

    /// The value of a heredoc with nothing to interpolate.
    pub(crate) fn heredoc_text(self) -> Option<String> {
        self.only(Kind::Heredoc).filter(|heredoc| heredoc.children().all(|child| child.is(Kind::Text)))?;
        let lines: Vec<&str> = self.text().split_inclusive('\n').collect();
        let lines = &lines[1..lines.len() - 1];
        let indents =
            lines.iter().filter(|line| !line.trim().is_empty()).map(|line| super::indent::leading_space(line).len());
        let indent = indents.min().filter(|_| self.text().starts_with("<<-")).unwrap_or(0);
        let text: String =
            lines.iter().map(|line| if line.trim().is_empty() { line } else { &line[indent..] }).collect();
        Some(text.replace("$${", "${").replace("%%{", "%{"))
    }
}
