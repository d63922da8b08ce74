//! What a codemod is: what it needs, what it sees, and where it reports.

use crate::change::Finding;
use crate::configs::Version;
use crate::semantic::Module;
use crate::syntax::{File, Fragment, Kind, Node};
use crate::text::Span;
use crate::vfs::Globs;
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Repair,
    Modernize,
    Cleanup,
    User,
}

impl Group {
    /// Whether its codemods run when nothing is selected.
    pub(crate) fn is_default(self) -> bool {
        matches!(self, Self::Repair | Self::User)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Repair => "repair",
            Self::Modernize => "modernize",
            Self::Cleanup => "cleanup",
            Self::User => "user",
        }
    }
}

/// The type of a key in a codemod's `options` block.
#[derive(Clone, Copy)]
pub(crate) enum OptionType {
    Strings,
    OneOf(&'static [&'static str]),
}

pub(crate) type Options = HashMap<String, Vec<String>>;

type Prescan = dyn Fn(&str) -> bool + Send + Sync;
type Check = dyn Fn(&Context<'_, '_>, &mut Findings) + Send + Sync;

pub(crate) struct Codemod {
    pub(crate) id: Arc<str>,
    pub(crate) group: Group,
    /// Markdown: the id as a heading, a line of summary, and the rest.
    pub(crate) page: Cow<'static, str>,
    /// A file is parsed only if it holds all the literals of one of these.
    pub(crate) triggers: Vec<Vec<String>>,
    /// A closer look at the text of a triggered file, for triggers that are common.
    pub(crate) prescan: Option<Box<Prescan>>,
    /// A trigger in any file, checked or not, runs it. It gets no roots, and queries the module.
    pub(crate) spans_module: bool,
    /// Its fixes move or rename code that other fixes may copy, so they get passes of their own.
    pub(crate) is_isolated: bool,
    /// Its output is not checked again.
    pub(crate) runs_once: bool,
    /// The oldest Terraform that has what its fixes write.
    pub(crate) since: Option<Version>,
    /// Replaces `since` in a module that is written for OpenTofu, if the version differs there.
    pub(crate) since_opentofu: Option<Version>,
    /// The files that it applies to, in place of `.tf` and `.tofu`.
    pub(crate) files: Option<Globs>,
    pub(crate) options: &'static [(&'static str, OptionType)],
    pub(crate) check: Box<Check>,
}

impl Codemod {
    pub(crate) fn new(
        group: Group,
        page: impl Into<Cow<'static, str>>,
        check: impl Fn(&Context<'_, '_>, &mut Findings) + Send + Sync + 'static,
    ) -> Self {
        let page = page.into();
        Self {
            id: page.lines().next().unwrap_or_default().trim_start_matches("# ").into(),
            group,
            page,
            triggers: Vec::new(),
            prescan: None,
            spans_module: false,
            is_isolated: false,
            runs_once: false,
            since: None,
            since_opentofu: None,
            files: None,
            options: &[],
            check: Box::new(check),
        }
    }

    /// Adds a trigger: a file that contains all of `literals`.
    pub(crate) fn with_trigger_literals(mut self, literals: &[&str]) -> Self {
        self.triggers.push(literals.iter().map(|literal| (*literal).to_owned()).collect());
        self
    }

    pub(crate) fn with_prescan(self, prescan: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        Self { prescan: Some(Box::new(prescan)), ..self }
    }
    pub(crate) fn spanning_module(self) -> Self {
        Self { spans_module: true, ..self }
    }
    pub(crate) fn isolated(self) -> Self {
        Self { is_isolated: true, ..self }
    }
    pub(crate) fn since(self, version: Version) -> Self {
        Self { since: Some(version), ..self }
    }
    pub(crate) fn with_options(self, options: &'static [(&'static str, OptionType)]) -> Self {
        Self { options, ..self }
    }

    pub(crate) fn summary(&self) -> &str {
        self.page.lines().nth(2).unwrap_or_default()
    }
}

pub(crate) struct Context<'c, 'm> {
    pub(crate) module: &'c Module<'m>,
    /// The files to check, parsed.
    pub(crate) roots: Vec<Node<'m>>,
    pub(crate) options: &'c Options,
}

impl<'m> Context<'_, 'm> {
    /// The top-level blocks of the files to check.
    pub(crate) fn top_level(&self) -> impl Iterator<Item = Node<'m>> {
        self.roots.iter().flat_map(|root| root.children()).filter(|node| node.is(Kind::Block))
    }

    pub(crate) fn blocks(&self, name: &str) -> impl Iterator<Item = Node<'m>> {
        self.top_level().filter(move |block| block.name() == name)
    }

    pub(crate) fn resources(&self, type_name: &str) -> impl Iterator<Item = Node<'m>> {
        self.blocks("resource").filter(move |block| block.label(0) == type_name)
    }

    pub(crate) fn all(&self, kind: Kind) -> impl Iterator<Item = Node<'m>> {
        self.roots.iter().flat_map(move |root| root.all(kind))
    }

    /// An option's strings; none when it is not set.
    pub(crate) fn option(&self, name: &str) -> &[String] {
        self.options.get(name).map_or_default(Vec::as_slice)
    }
}

pub(crate) struct Findings {
    codemod: Arc<str>,
    pub(crate) list: Vec<Finding>,
}

impl Findings {
    pub(crate) fn new(codemod: Arc<str>) -> Self {
        Self { codemod, list: Vec::new() }
    }

    /// Reports an expression or an attribute, or the header of a block.
    pub(crate) fn at<'a>(&mut self, location: impl Into<Fragment<'a>>, message: impl Into<String>) -> &mut Finding {
        let location: Fragment<'_> = location.into();
        let node = location.node;
        let header = node
            .only(Kind::Block)
            .map(|block| Span::new(block.start(), block.labels().last().map_or(block.name_span().end, Node::end)));
        self.at_span(node.file, header.unwrap_or(location.span()), message)
    }

    pub(crate) fn at_span(&mut self, file: &File, span: Span, message: impl Into<String>) -> &mut Finding {
        self.list.push(Finding {
            codemod: self.codemod.clone(),
            file: file.id.clone(),
            span,
            message: message.into(),
            help_text: None,
            fix_status: None,
        });
        self.list.last_mut().expect("one was just added")
    }
}
