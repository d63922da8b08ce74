//! The calls that one directory makes, by the directory that each calls.

use super::directory::NodePtr;
use super::source_scope::{SourceValue, evaluate_path};
use super::{Module, terragrunt};
use crate::configs::{Dialect, FileKind};
use crate::diagnostics::{Error, Location};
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::token::{TokenKind, skip_trivia, tokens};
use crate::syntax::{File, Node};
use crate::vfs::resolve_directory;
use foldhash::HashMap;
use std::path::{Path, PathBuf};

pub(crate) fn is_local_source(source: &str) -> bool {
    source.split(['/', '\\']).next().is_some_and(|first| first == "." || first == "..")
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CallOrigin {
    /// `module` blocks.
    ModuleFiles,
    /// Stacks components and Terragrunt units.
    ExternalFiles,
}

/// The sources of `module` blocks, found without parsing. They may include calls that are commented out.
#[derive(Clone, Default, PartialEq)]
pub(super) struct CallHints {
    /// With forward slashes.
    pub(super) local_sources: Vec<String>,
    /// Whether a source is not a plain string.
    pub(super) needs_evaluation: bool,
}

impl CallHints {
    pub(super) fn of<'f>(files: impl IntoIterator<Item = &'f File>) -> Self {
        let mut hints = Self::default();
        for file in files {
            // The error for a file that is not UTF-8 holds its decodable text.
            let text = match file.known_error().map(|error| &error.location) {
                Some(Location::Span(source, _)) => &source.text,
                _ => file.text(),
            };
            find_word_suffixes(text, "module").for_each(|suffix| hints.add_block(suffix));
        }
        hints.local_sources.sort_unstable();
        hints.local_sources.dedup();
        hints
    }

    /// `suffix` is the text after the word `module`, which need not start a block.
    fn add_block(&mut self, suffix: &str) {
        /// Bounds the work for a block that is never closed.
        const MAX_TOKENS: usize = 1 << 16;
        let is_name = |character: char| character.is_alphanumeric() || matches!(character, '_' | '-');
        let after_label = suffix.trim_prefix('"').trim_start_matches(is_name).trim_prefix('"');
        let body = skip_trivia(after_label);
        if !body.starts_with('{') {
            return;
        }
        let mut depth = 0;
        for token in tokens(body).take(MAX_TOKENS) {
            depth += token.bracket_change();
            if depth == 0 {
                return;
            }
            if depth == 1
                && token.kind == TokenKind::Word
                && token.text(body) == "source"
                && let Some(value) = skip_trivia(&body[token.end()..]).strip_prefix('=')
            {
                return self.add_source(skip_trivia(value));
            }
        }
        self.needs_evaluation = true;
    }

    fn add_source(&mut self, value: &str) {
        let literal = value.strip_prefix('"').and_then(|quoted| quoted.split(['"', '\n']).next());
        match literal.filter(|literal| !literal.contains(['{', '\\'])) {
            Some(source) => self.local_sources.extend(is_local_source(source).then(|| source.to_owned())),
            None => self.needs_evaluation = true,
        }
    }
}

#[derive(Default)]
pub(super) struct CallTable {
    pub(super) by_callee: HashMap<PathBuf, Vec<NodePtr>>,
    pub(super) unresolved: Vec<UnresolvedCall>,
    /// For each directory that a file which does not parse appears to call, that file's error.
    pub(super) errors: HashMap<PathBuf, Error>,
}

/// A call whose source may be local, and is not fully known.
pub(super) struct UnresolvedCall {
    pub(super) node: NodePtr,
    /// A directory that contains the callee, if the known start of the source gives one.
    pub(super) ancestor: Option<PathBuf>,
    /// The path components that the source is known to end with.
    pub(super) suffix: PathBuf,
}

impl UnresolvedCall {
    pub(super) fn may_call(&self, callee: &Path) -> bool {
        self.ancestor.as_ref().is_none_or(|ancestor| callee.starts_with(ancestor)) && callee.ends_with(&self.suffix)
    }
}

impl<'m> Module<'m> {
    pub(super) fn call_table(&self, origin: CallOrigin) -> &'m CallTable {
        self.directory.call_tables[origin as usize].get_or_init(|| {
            // The table is shared, so it must not depend on the module graph or leave a gap in this snapshot.
            let mut snapshot = self.snapshot.fork();
            snapshot.is_resolving_sources = true;
            let (module, mut table) =
                (Module::new(&snapshot, self.directory, Dialect::Both), Box::<CallTable>::default());
            match origin {
                CallOrigin::ModuleFiles => table.add_module_blocks(module),
                CallOrigin::ExternalFiles => table.add_external_calls(module),
            }
            table
        })
    }

    /// Returns the module that the `module` block `call` of this module calls, if its source is known and local.
    pub(crate) fn resolve_callee(&self, call: Node<'m>) -> Option<Self> {
        let source = self.declaration(crate::configs::Address::of(call)?)?.get("source")?;
        let source = evaluate_path(*self, source).value.filter(|source| is_local_source(source))?;
        Some(self.open(&resolve_source(self.path, &source))).filter(|callee| callee.files().next().is_some())
    }
}

pub(super) fn resolve_source(base: &Path, source: &str) -> PathBuf {
    resolve_directory(&base.join(source.replace('\\', "/")))
}

impl CallTable {
    fn add_module_blocks(&mut self, module: Module<'_>) {
        for file in module.files() {
            let hints = CallHints::of([file]);
            if hints == CallHints::default() {
                continue;
            }
            match file.root() {
                Ok(root) => self.add_blocks(module, root.blocks("module")),
                Err(error) => self.errors.extend(
                    hints.local_sources.iter().map(|source| (resolve_source(module.path, source), error.clone())),
                ),
            }
        }
    }

    fn add_blocks<'m>(&mut self, module: Module<'m>, blocks: impl Iterator<Item = Node<'m>>) {
        for block in blocks {
            if let Some(source) = block.get("source") {
                self.add_call(module, block, evaluate_path(module, source), is_local_source);
            }
        }
    }

    fn add_external_calls(&mut self, module: Module<'_>) {
        for root in module.directory.files_of_kind(|kind| kind == FileKind::Stack).filter_map(|file| file.root().ok()) {
            self.add_blocks(module, root.blocks("component"));
        }
        if let Some(unit) = terragrunt::Unit::load(module) {
            self.add_call(module, unit.root(), unit.evaluate_source(), terragrunt::is_path);
        }
    }

    fn add_call(&mut self, module: Module<'_>, call: Node<'_>, source: SourceValue, is_local: fn(&str) -> bool) {
        let node = module.directory.create_pointer(call);
        if let Some(value) = source.value.filter(|value| is_local(value)) {
            self.by_callee.entry(resolve_source(module.path, &value)).or_default().push(node);
        }
        let Some((prefix, suffix)) = source.known_parts else { return };
        if !(is_local(&prefix) || matches!(prefix.as_str(), "" | ".")) {
            return;
        }
        let components = suffix.split('/').skip(1).filter(|component| !matches!(*component, "" | "."));
        let suffix: Vec<&str> = components.collect();
        self.unresolved.push(UnresolvedCall {
            node,
            ancestor: prefix.rsplit_once('/').map(|(directory, _)| resolve_source(module.path, directory)),
            suffix: suffix.rsplit(|component| *component == "..").next().unwrap_or_default().iter().collect(),
        });
    }
}
