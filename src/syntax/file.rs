//! A file of HCL, parsed and tokenized when first asked.

use super::legacy;
use super::node::{Node, NodeData};
use super::parse::{Grammar, SyntaxError, parse};
use super::token::{Token, tokens};
use crate::diagnostics::{Error, ErrorKind};
use crate::text::{FileId, Source, Span, TextEdit};
use std::sync::{Arc, OnceLock};

pub(super) const LONE_RETURN: &str = "cannot parse: a carriage return alone does not end a line; use LF or CRLF";

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) id: FileId,
    pub(crate) source: Arc<Source>,
    name: String,
    grammar: Grammar,
    tree: OnceLock<Result<Vec<NodeData>, Failure>>,
    comments: OnceLock<Vec<Token>>,
    pub(super) indent_unit: OnceLock<String>,
    variant: OnceLock<Option<Box<File>>>,
}

#[derive(Debug)]
struct Failure {
    error: Error,
    is_legacy: bool,
}

impl File {
    pub(crate) fn new(id: FileId, source: Arc<Source>) -> Self {
        Self::with_grammar(id, source, Grammar::Body)
    }

    pub(crate) fn with_grammar(id: FileId, source: Arc<Source>, grammar: Grammar) -> Self {
        let name = source.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            id,
            source,
            name,
            grammar,
            tree: OnceLock::new(),
            comments: OnceLock::new(),
            indent_unit: OnceLock::new(),
            variant: OnceLock::new(),
        }
    }

    /// A file that is there but could not be read.
    pub(crate) fn unreadable(id: FileId, source: Arc<Source>, error: Error) -> Self {
        Self { tree: OnceLock::from(Err(Failure { error, is_legacy: false })), ..Self::new(id, source) }
    }

    /// An expression that stands alone, under a name for error messages.
    pub(crate) fn expression(name: &str, text: &str) -> Self {
        Self::with_grammar(FileId::default(), Source::new(name, text.trim()), Grammar::Expression)
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn root(&self) -> Result<Node<'_>, &Error> {
        match self.tree.get_or_init(|| parse(self.text(), self.grammar).map_err(|error| self.failure(error))) {
            Ok(nodes) => Ok(Node::root(self, nodes)),
            Err(failure) => Err(&failure.error),
        }
    }

    fn known_failure(&self) -> Option<&Failure> {
        self.tree.get()?.as_ref().err()
    }

    /// What has gone wrong with this file so far. It does not parse the file to find out.
    pub(crate) fn known_error(&self) -> Option<&Error> {
        self.known_failure().map(|failure| &failure.error)
    }

    pub(crate) fn is_known_legacy(&self) -> bool {
        self.known_failure().is_some_and(|failure| failure.is_legacy)
    }

    fn failure(&self, error: SyntaxError) -> Failure {
        let offset = (0..=error.offset.min(self.text().len()))
            .rfind(|&offset| self.text().is_char_boundary(offset))
            .unwrap_or(0);
        let create_error = |kind, message: String| Error::at(kind, &self.source, Span::at(offset), message);
        if self.text()[offset..].starts_with('\r') && !self.text()[offset..].starts_with("\r\n") {
            return Failure { error: create_error(ErrorKind::Syntax, LONE_RETURN.into()), is_legacy: false };
        }
        match self.name().ends_with(".tf").then(|| legacy::diagnose(self.text(), offset)).flatten() {
            Some((message, help)) => {
                Failure { error: create_error(ErrorKind::LegacySyntax, message).help(help), is_legacy: true }
            }
            None => {
                let (kind, message) = super::message::describe_error(&self.source, offset, &error.message);
                Failure { error: create_error(kind, format!("cannot parse: {message}")), is_legacy: false }
            }
        }
    }

    pub(crate) fn comments(&self) -> &[Token] {
        self.comments.get_or_init(|| tokens(self.text()).filter(|token| token.is_comment()).collect())
    }

    /// Returns a cached copy of this file with the text that `create` returns, which must have the same length.
    /// The copy has the same id and offsets, so an edit to one of its nodes applies to this file.
    pub(crate) fn get_or_create_variant(&self, create: impl FnOnce() -> Option<String>) -> Option<&Self> {
        let create = || Some(Box::new(Self::new(self.id.clone(), Source::new(&self.source.path, create()?))));
        self.variant.get_or_init(create).as_deref()
    }

    pub(crate) fn edit(&self, span: Span, text: impl Into<String>) -> TextEdit {
        TextEdit { file: self.id.clone(), span, text: text.into() }
    }
}
