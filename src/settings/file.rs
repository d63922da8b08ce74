//! Reads `.hclmend.hcl`, and the files that it extends.

use super::catalog::{Catalog, codemod_files};
use crate::codemods::upgrade::is_upgrade_id;
use crate::diagnostics::Error;
use crate::rules::{Codemod, OptionType, Options};
use crate::syntax::{File, Kind, Node};
use crate::vfs::{Globs, Vfs, read_source};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const KEYS: &[&str] = &["extend", "select", "ignore", "exclude", "per_path_ignores", "extend_safe_fixes", "codemods"];

/// One config file.
pub(super) struct Config {
    /// The base of its relative paths and globs.
    pub(super) directory: PathBuf,
    pub(super) select: Option<Vec<String>>,
    pub(super) ignore: Vec<String>,
    pub(super) exclude: Globs,
    /// Each glob, with the codemod ids and group names that it turns off.
    pub(super) per_path_ignores: Vec<(Globs, Vec<String>)>,
    pub(super) extend_safe_fixes: Vec<String>,
    pub(super) options: HashMap<String, Options>,
}

/// Returns the config at `path`, preceded by those that it extends, and loads their codemods into `catalog`.
pub(super) fn read_config_chain(vfs: &Vfs, path: &Path, catalog: &mut Catalog) -> Result<Vec<Config>, Error> {
    let mut files: Vec<(PathBuf, File)> = Vec::new();
    let mut next_path = Some(path.to_owned());
    while let Some(path) = next_path.take() {
        let file = File::new(Default::default(), read_source(&path, &vfs.display_path(&path))?);
        let root = file.strict_root()?;
        root.allow_only(KEYS, &[("options", 1)])?;
        if let Some(node) = root.get("extend") {
            let relative_path = node.expect_string()?;
            let base_path = resolve_parent_symlinks(&path.with_file_name(&relative_path));
            if !base_path.is_file() {
                return Err(node.config_error(format!("cannot extend `{relative_path}`: it is not a file")));
            }
            if base_path == path || files.iter().any(|(visited_path, _)| *visited_path == base_path) {
                return Err(node.config_error(format!("cannot extend `{relative_path}`: the configs form a cycle")));
            }
            next_path = Some(base_path);
        }
        files.push((path, file));
    }
    files.iter().rev().map(|(path, file)| read_config(vfs, path, file.strict_root()?, catalog)).collect()
}

/// A config that is a symlink keeps its own directory as the base of its paths.
pub(super) fn resolve_parent_symlinks(path: &Path) -> PathBuf {
    let resolved = path.parent().and_then(|parent| Some(parent.canonicalize().ok()?.join(path.file_name()?)));
    resolved.unwrap_or_else(|| path.to_owned())
}

fn read_config(vfs: &Vfs, path: &Path, root: Node<'_>, catalog: &mut Catalog) -> Result<Config, Error> {
    let directory = path.parent().unwrap_or(path).to_owned();
    for (relative_path, node) in root.get("codemods").map_or(Ok(Vec::new()), Node::expect_strings)? {
        let files = codemod_files(vfs, &directory.join(&relative_path))
            .map_err(|error| node.config_error(format!("{relative_path}: {}", error.message)))?;
        catalog.load(vfs, &files)?;
    }
    let mut options = HashMap::new();
    for block in root.blocks("options") {
        let label = block.labels().next().unwrap_or(block);
        let codemod = catalog.get(label.name(), |message| label.config_error(message))?;
        if options.insert(label.name().to_owned(), read_options(block, codemod)?).is_some() {
            return Err(label.config_error(format!("duplicate `options` block for `{}`", label.name())));
        }
    }
    let read_key = |key| root.get(key).map(|list| read_selectors(list, catalog, key != "select")).transpose();
    Ok(Config {
        directory,
        select: read_key("select")?,
        ignore: read_key("ignore")?.unwrap_or_default(),
        exclude: root.get("exclude").map(Node::expect_globs).transpose()?.unwrap_or_default(),
        per_path_ignores: root
            .get("per_path_ignores")
            .map_or(Ok(Vec::new()), |it| read_per_path_ignores(it, catalog))?,
        extend_safe_fixes: read_key("extend_safe_fixes")?.unwrap_or_default(),
        options,
    })
}

fn read_per_path_ignores(value: Node<'_>, catalog: &Catalog) -> Result<Vec<(Globs, Vec<String>)>, Error> {
    let object = value.only(Kind::Object).ok_or_else(|| {
        value.config_error("expected an object").help(r#"write `per_path_ignores = { "legacy/**" = ["modernize"] }`"#)
    })?;
    let mut entries = Vec::new();
    for item in object.children() {
        let pattern = item.key().ok_or_else(|| item.config_error("expected a quoted glob as the key"))?;
        let globs = Globs::new(&[pattern]).map_err(|(_, message)| item.config_error(message))?;
        entries.push((globs, read_selectors(item.value(), catalog, true)?));
    }
    Ok(entries)
}

/// Reads a list of codemod ids and group names.
fn read_selectors(list: Node<'_>, catalog: &Catalog, allows_upgrade_ids: bool) -> Result<Vec<String>, Error> {
    let mut selectors = Vec::new();
    for (selector, node) in list.expect_strings()? {
        if !(allows_upgrade_ids && is_upgrade_id(&selector)) {
            catalog.check_selector(&selector, |message| node.config_error(message))?;
        }
        selectors.push(selector);
    }
    Ok(selectors)
}

fn read_options(block: Node<'_>, codemod: &Codemod) -> Result<Options, Error> {
    block.allow_only(&codemod.options.iter().map(|(name, _)| *name).collect::<Vec<_>>(), &[])?;
    let given = codemod.options.iter().filter_map(|(name, kind)| Some((*name, *kind, block.get(name)?)));
    let options = given.map(|(name, kind, value)| {
        let strings = match kind {
            OptionType::Strings => value.expect_strings()?.into_iter().map(|(string, _)| string).collect(),
            OptionType::OneOf(choices) => match value.expect_string()? {
                choice if choices.contains(&choice.as_str()) => vec![choice],
                other => {
                    return Err(value
                        .config_error(format!("`{name}` cannot be \"{other}\""))
                        .with_suggestion(&other, choices.iter().copied()));
                }
            },
        };
        Ok((name.to_owned(), strings))
    });
    options.collect()
}
