//! The inputs of a data source: the current text of its files, and the code that reads them at plan time.

use super::deferral::find_depends_on;
use super::files::{FileSet, FileUse};
use super::path::{Base, PathValue, ResolvedPath};
use super::{Analyzer, FILE_DOCUMENTS, FILENAME_LIST, KUSTOMIZE_DOCUMENTS};
use crate::configs::{Address, Reference, Repetition};
use crate::diagnostics::NoFixReason;
use crate::eval::PathSymbol;
use crate::semantic::Module;
use crate::syntax::pattern::same_code;
use crate::syntax::{Code, Kind, Node, Precedence, nested};
use std::rc::Rc;

/// Why a site has no fix. The first two are reported only if Terraform may defer the read.
#[derive(Clone)]
pub(crate) enum Obstacle {
    /// The documents do not come from files that can be read at plan time.
    NotFiles(NoFixReason),
    /// The instances are derived from the documents in a way that the files do not determine.
    Derived(NoFixReason),
    Other(NoFixReason),
}

impl From<NoFixReason> for Obstacle {
    fn from(reason: NoFixReason) -> Self {
        Self::Other(reason)
    }
}

impl Obstacle {
    pub(crate) fn into_reason(self) -> NoFixReason {
        let (Self::NotFiles(reason) | Self::Derived(reason) | Self::Other(reason)) = self;
        reason
    }
}

#[derive(Clone, Copy)]
pub(super) enum Content<'m> {
    /// The files that the `pattern` attribute matches.
    Pattern { base: Base, has_double_star: bool },
    /// The `content` attribute, which is known at plan time.
    Attribute,
    /// A call of templatefile(), whose result may be unknown or sensitive.
    Template { path: Node<'m> },
}

/// Whether the files that were read are all those that the provider will read.
pub(crate) enum Coverage {
    Complete,
    NoMatch,
    /// Holds the reason.
    Partial(String),
}

pub(crate) struct Inputs<'m> {
    pub(crate) address: Address<'m>,
    pub(super) block: Node<'m>,
    pub(super) content: Content<'m>,
    pub(crate) files: Rc<FileSet>,
    pub(crate) coverage: Coverage,
    /// The expressions that give the templates their variables.
    pub(super) variable_maps: Vec<Node<'m>>,
}

impl<'m> Analyzer<'m> {
    pub(crate) fn load_inputs(&mut self, source: Address<'m>) -> Result<Rc<Inputs<'m>>, Obstacle> {
        if let Some(result) = self.inputs.get(&source) {
            return result.clone();
        }
        let result = self.compute_inputs(source).map(Rc::new);
        self.inputs.entry(source).or_insert(result).clone()
    }

    pub(crate) fn find_block(&self, source: Address<'m>) -> Result<Node<'m>, NoFixReason> {
        self.module.ensure_not_overridden(source, &[])?;
        let declaration =
            self.module.declaration(source).ok_or_else(|| format!("`{source}` is not declared in this module"))?;
        Ok(declaration.node())
    }

    fn compute_inputs(&mut self, address: Address<'m>) -> Result<Inputs<'m>, Obstacle> {
        let block = self.find_block(address)?;
        let get_argument = |name: &str| block.get(name).ok_or_else(|| format!("`{address}` has no `{name}`"));
        let mut inputs = Inputs {
            address,
            block,
            content: Content::Attribute,
            files: Rc::default(),
            coverage: Coverage::Complete,
            variable_maps: Vec::new(),
        };
        match address.type_name {
            KUSTOMIZE_DOCUMENTS => return Err(Obstacle::NotFiles("the documents are built by kustomize".into())),
            FILE_DOCUMENTS => self.load_content(&mut inputs, self.module.resolve_alias(get_argument("content")?)?)?,
            _ => self.load_pattern(&mut inputs, get_argument("pattern")?)?,
        }
        Ok(inputs)
    }

    fn load_pattern(&mut self, inputs: &mut Inputs<'m>, pattern: Node<'m>) -> Result<(), NoFixReason> {
        let path = self.resolve_path(pattern, true)?;
        inputs.content = Content::Pattern { base: path.base, has_double_star: path.has_double_star };
        let flag = inputs
            .block
            .get("disable_template")
            .map(|flag| self.module.evaluate(flag))
            .transpose()
            .map_err(|error| error.describe())?;
        let file_use = match &flag {
            _ if inputs.address.type_name == FILENAME_LIST => FileUse::NameOnly,
            Some(flag) if flag.to_text().is_some_and(|flag| flag == "true") => FileUse::Text,
            _ => FileUse::Template,
        };
        if file_use == FileUse::Template {
            inputs.variable_maps.extend(["vars", "sensitive_vars"].iter().filter_map(|name| inputs.block.get(name)));
        }
        self.load_files(inputs, path, file_use)?;
        if flag.is_some_and(|flag| flag.is_unknown()) && inputs.files.files.iter().any(|file| file.template.is_some()) {
            inputs.coverage =
                Coverage::Partial("`disable_template` is not a constant, so the files may not be rendered".into());
        }
        if let Coverage::NoMatch = inputs.coverage
            && let Some(depends_on) =
                find_depends_on(inputs.block).or_else(|| self.caller_depends_on().first().copied())
        {
            let location = depends_on.location();
            inputs.coverage = Coverage::Partial(format!(
                "no file matches, and the `depends_on` at {location} may wait for the files to be created"
            ));
        }
        Ok(())
    }

    fn load_content(&mut self, inputs: &mut Inputs<'m>, content: Node<'m>) -> Result<(), Obstacle> {
        let (path, file_use) = match (content.call("file"), content.call("templatefile")) {
            (Some([path]), _) => (path, FileUse::Text),
            (_, Some([path, _])) if ["count", "each"].iter().any(|name| path.free_uses(name).next().is_some()) => {
                return Err(Obstacle::Other("the template's path differs between the data source's instances".into()));
            }
            (_, Some([path, variables])) => {
                (inputs.content, inputs.variable_maps) = (Content::Template { path }, vec![variables]);
                (path, FileUse::Template)
            }
            _ if let Ok(value) = self.module.evaluate(content)
                && let Some(text) = value.as_str() =>
            {
                inputs.files = Rc::new(FileSet::from_content(text));
                return Ok(self.ensure_not_sensitive(content)?);
            }
            _ => {
                let origin = self.describe_origin(content, inputs.block);
                return Err(Obstacle::NotFiles(format!(
                    "the content comes from {origin}, not from a file that can be read at plan time"
                )));
            }
        };
        let path = self.resolve_path(path, false)?;
        Ok(self.load_files(inputs, path, file_use)?)
    }

    fn load_files(
        &mut self,
        inputs: &mut Inputs<'m>,
        path: ResolvedPath,
        file_use: FileUse,
    ) -> Result<(), NoFixReason> {
        inputs.files = self.files.load(&self.module, path.globs, file_use)?;
        inputs.coverage = match path.uncertainty {
            Some(cause) => Coverage::Partial(format!("the path may name files that were not checked, because {cause}")),
            None if inputs.files.match_count == 0 => Coverage::NoMatch,
            None => Coverage::Complete,
        };
        Ok(())
    }

    fn describe_origin(&mut self, content: Node<'m>, block: Node<'m>) -> String {
        let collection = Repetition::of(block).expression().filter(|_| content.free_uses("each").next().is_some());
        let origin = std::iter::once(content).chain(collection).find_map(|node| self.find_origin(node));
        match (origin, content.kind(), Reference::of(content)) {
            (Some(origin), ..) => format!("`{origin}`"),
            (_, Kind::Call, _) => format!("{}()", content.name()),
            (.., Some(reference)) => format!("`{}`", reference.address),
            _ => "an expression".into(),
        }
    }
}

/// Each `instance` parameter is the code for one instance of the data source.
impl<'m> Inputs<'m> {
    /// Whether two data sources read the same files in the same way, whatever their `vars`.
    pub(crate) fn have_same_files(blocks: [Node<'m>; 2], module: &Module<'m>) -> bool {
        let compare = |name: &str, is_equal: &dyn Fn([Node<'m>; 2]) -> bool| match blocks.map(|block| block.get(name)) {
            [Some(left), Some(right)] => is_equal([left, right]),
            [left, right] => left == right,
        };
        let is_same_code = |[left, right]: [Node<'m>; 2]| same_code(left, right);
        let is_same_path = |paths: [Node<'m>; 2]| {
            let values = || paths.map(|path| module.evaluate(path).map_or_default(|value| PathValue::list(&value)));
            is_same_code(paths)
                || matches!(values(), [left, right] if left == right && matches!(&left[..], [only] if only.is_known()))
        };
        let is_same_template = |contents: [Node<'m>; 2]| match contents
            .map(|content| module.resolve_alias(content).ok()?.call::<2>("templatefile"))
        {
            [Some([left, _]), Some([right, _])] => is_same_path([left, right]),
            _ => false,
        };
        blocks[0].label(0) == blocks[1].label(0)
            && compare("pattern", &is_same_path)
            && compare("content", &is_same_template)
            && compare("disable_template", &is_same_code)
    }

    pub(crate) fn has_variables(&self) -> bool {
        !self.variable_maps.is_empty()
    }

    /// Whether `path.module` or the working directory is made absolute, so that `fileset(".", pattern)` is empty.
    pub(crate) fn has_absolute_pattern(&self) -> bool {
        let Content::Pattern { base, .. } = self.content else { return false };
        matches!(
            base,
            Base::Absolute
                | Base::Unknown
                | Base::Symbol(PathSymbol { is_absolute: true, .. } | PathSymbol { name: "cwd", .. })
        )
    }

    /// Returns the call of `fileset` that `f` ranges over, if there is a pattern.
    pub(crate) fn render_fileset(&self, instance: &str) -> Option<String> {
        let Content::Pattern { base, has_double_star } = self.content else { return None };
        let pattern = format!("{instance}.pattern");
        let pattern = if has_double_star { format!("replace({pattern}, \"/[*]+/\", \"*\")") } else { pattern };
        Some(match base {
            // `fileset(".", p)` is empty if `p` is absolute, as `path.module` can be.
            Base::Symbol(symbol) => {
                format!("fileset({0}, trimprefix({pattern}, \"${{{0}}}/\"))", render_symbol(symbol))
            }
            Base::Relative => format!("fileset(\".\", {pattern})"),
            Base::Absolute => format!("fileset(\"/\", {pattern})"),
            Base::Unknown => format!("fileset(\"/\", abspath({pattern}))"),
        })
    }

    /// Returns the code for the path of `f`, or of the one template.
    pub(super) fn render_path(&self) -> Option<String> {
        Some(match self.content {
            Content::Pattern { base: Base::Symbol(symbol), .. } => format!("\"${{{}}}/${{f}}\"", render_symbol(symbol)),
            Content::Pattern { base: Base::Relative, .. } => "f".into(),
            Content::Pattern { .. } => "\"/${f}\"".into(),
            Content::Template { path } => Code::of(path).operand(Precedence::Conditional),
            Content::Attribute => return None,
        })
    }

    /// Returns the code for the text before template rendering.
    pub(crate) fn render_raw_text(&self, instance: &str) -> String {
        self.render_path().map_or_else(|| format!("{instance}.content"), |path| format!("file({path})"))
    }

    /// Returns the code for the text after template rendering.
    pub(crate) fn render_final_text(&self, instance: &str) -> String {
        let (Content::Pattern { .. }, Some(path)) = (self.content, self.render_path()) else {
            return format!("{instance}.content");
        };
        format!("templatefile({path}, {})", self.block.get("vars").map_or("{}".into(), |_| format!("{instance}.vars")))
    }

    /// Fails if [`Self::render_final_text`] cannot include every variable.
    pub(crate) fn ensure_renderable(&self) -> Result<(), NoFixReason> {
        match self.block.get("sensitive_vars") {
            Some(_) => Err("rendering it with `sensitive_vars` would make the result sensitive".into()),
            None => Ok(()),
        }
    }

    /// Returns a list that has `element` for each `doc` of `pieces` that is a document, for all of the files.
    pub(crate) fn render_list(&self, instance: &str, pieces: &str, element: &str) -> String {
        let list =
            format!("[\n\tfor doc in {} : {element}\n\tif can(regex(\"(?m)^[^#\\\\n]*kind\", doc))\n]", nested(pieces));
        match self.render_fileset(instance) {
            Some(files) => format!("flatten([\n\tfor f in {} : {}\n])", nested(&files), nested(&list)),
            None => list,
        }
    }
}

fn render_symbol(PathSymbol { name, is_absolute }: PathSymbol) -> String {
    if is_absolute { format!("abspath(path.{name})") } else { format!("path.{name}") }
}
