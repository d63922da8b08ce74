//! The files that the value of a path or a pattern names, according to the evaluator.

use super::Analyzer;
use super::files::Glob;
use crate::diagnostics::NoFixReason;
use crate::eval::{Marks, PathSymbol, Value};
use crate::syntax::Node;
use std::path::Path;

/// The placeholder for an unknown part of a path.
const UNKNOWN: char = '\0';

/// What a path is relative to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Base {
    Symbol(PathSymbol),
    Relative,
    Absolute,
    Unknown,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct PathValue {
    base: Base,
    /// What follows the base and its slash.
    rest: String,
}

impl PathValue {
    /// Returns each path that `value` may be.
    pub(super) fn list(value: &Value) -> Vec<Self> {
        value.possible_values().iter().filter(|value| !value.is_null()).map(Self::from_value).collect()
    }

    fn from_value(value: &Value) -> Self {
        let symbol = value.string_parts()[0].as_path_symbol();
        let parts = value.string_parts().iter().skip(usize::from(symbol.is_some()));
        let text: String = parts.map(|part| part.to_text().unwrap_or(UNKNOWN.into())).collect();
        let (base, rest) = match (symbol, text.strip_prefix('/')) {
            (Some(symbol), Some(rest)) => (Base::Symbol(symbol), rest),
            (None, Some(rest)) => (Base::Absolute, rest),
            (None, None) if !text.starts_with(UNKNOWN) => (Base::Relative, &*text),
            _ => (Base::Unknown, &*text),
        };
        Self { base, rest: rest.to_owned() }
    }

    pub(super) fn is_known(&self) -> bool {
        self.base != Base::Unknown && !self.rest.contains(UNKNOWN)
    }

    /// Fails for a pattern that Go's `filepath.Glob`, which the provider calls, and `fileset` interpret differently.
    fn check_pattern(&self) -> Result<(), NoFixReason> {
        let segments = || self.rest.split('/').filter(|segment| !matches!(*segment, "" | "."));
        let difference = match &self.rest {
            rest if rest.contains(['{', '}']) => "braces are literal to the provider, and alternatives to fileset()",
            rest if rest.contains('\\') => "the provider and fileset() interpret a backslash differently",
            rest if rest.contains("[!") => {
                "`[!…]` is a literal `!` to the provider, and may be a negation to fileset()"
            }
            rest if rest.ends_with('/') || rest.is_empty() => "the pattern names a directory, not files",
            rest if self.base == Base::Relative && rest.starts_with('~') => {
                "`~` is literal to the provider, and the home directory to file()"
            }
            rest if self.base == Base::Relative && rest.get(1..2) == Some(":") => "the pattern names a Windows drive",
            _ if segments().skip_while(|segment| *segment == "..").any(|segment| segment == "..") => {
                "the provider and fileset() may resolve a `..` in the middle of a pattern differently"
            }
            _ => return Ok(()),
        };
        Err(difference.into())
    }
}

pub(super) struct ResolvedPath {
    /// The base that the path has for every caller.
    pub(super) base: Base,
    /// `**` is `*` to the provider, and any depth to `fileset`.
    pub(super) has_double_star: bool,
    pub(super) globs: Vec<Glob>,
    /// Why the path may also name files that `globs` do not match.
    pub(super) uncertainty: Option<String>,
}

impl ResolvedPath {
    fn add(&mut self, path: &PathValue, directories: &[&Path], is_pattern: bool) -> Result<(), NoFixReason> {
        if is_pattern {
            path.check_pattern()?;
        }
        self.has_double_star |= path.rest.contains("**");
        let root = [Path::new("/")];
        let directories = if path.base == Base::Absolute { &root[..] } else { directories };
        let directories = directories.iter().filter(|_| path.is_known());
        self.globs.extend(directories.map(|&directory| Glob {
            directory: directory.into(),
            path: path.rest.clone(),
            is_pattern,
        }));
        Ok(())
    }
}

fn ensure_unmarked(value: &Value) -> Result<(), NoFixReason> {
    match value.deep_marks() {
        Marks::NONE => Ok(()),
        _ => Err("the data source's argument is sensitive, so a value that is computed from it would be sensitive too"
            .into()),
    }
}

impl<'m> Analyzer<'m> {
    pub(super) fn resolve_path(&self, expression: Node<'m>, is_pattern: bool) -> Result<ResolvedPath, NoFixReason> {
        let value = self.module.evaluate(expression).map_err(|error| error.describe())?;
        ensure_unmarked(&value)?;
        let paths = PathValue::list(&value);
        let base = paths.first().map(|path| path.base).filter(|base| paths.iter().all(|path| path.base == *base));
        let mut resolved = ResolvedPath {
            base: base.unwrap_or(Base::Unknown),
            has_double_star: false,
            globs: Vec::new(),
            uncertainty: None,
        };
        let module_directory = [self.module.path];
        for path in &paths {
            let directories = match path.base {
                Base::Symbol(PathSymbol { name: "module", .. }) => &module_directory[..],
                _ => self.working_directories(),
            };
            resolved.add(path, directories, is_pattern)?;
        }
        let is_known = paths.iter().all(PathValue::is_known);
        if is_known && paths.len() == 1 {
            return Ok(resolved);
        }
        // abspath() names the same files as its argument, and its result depends on the working directory.
        let expression = self.module.resolve_alias(expression)?.call("abspath").map_or(expression, |[inner]| inner);
        for instance in self.instances() {
            // The expression may be invalid in an instance where the data source has `count = 0`.
            let value = instance.evaluate(expression).unwrap_or(value.clone());
            ensure_unmarked(&value)?;
            if is_known {
                continue;
            }
            let (paths, root) = (PathValue::list(&value), instance.get_call_path().0);
            paths.iter().try_for_each(|path| resolved.add(path, &[root], is_pattern))?;
            let cause = match instance.find_replaceable_default(expression) {
                _ if !paths.iter().all(PathValue::is_known) => {
                    Some(value.cause().map_or("it is not a string".into(), |cause| cause.error().message.clone()))
                }
                Some(variable) => Some(format!("`var.{}` may be set to another value", variable.label(0))),
                None => None,
            };
            resolved.uncertainty = resolved.uncertainty.or(cause);
        }
        resolved.globs.sort();
        resolved.globs.dedup();
        Ok(resolved)
    }

    /// Fails if `expression` is sensitive or ephemeral for any caller.
    pub(super) fn ensure_not_sensitive(&self, expression: Node<'m>) -> Result<(), NoFixReason> {
        self.evaluate_in_instances(expression)?.iter().try_for_each(ensure_unmarked)
    }
}
