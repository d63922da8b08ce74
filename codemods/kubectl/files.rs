//! Finds and reads the YAML files of a data source, and compares how the provider and a fix split them.

use super::stream;
use super::template::{self, Template};
use crate::diagnostics::NoFixReason;
use crate::semantic::Module;
use crate::text::BOM;
use crate::vfs::{EntryKind, Vfs, normalize};
use foldhash::HashMap;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Glob {
    pub(super) directory: PathBuf,
    pub(super) path: String,
    /// Whether `path` may have wildcards.
    pub(super) is_pattern: bool,
}

/// How a data source processes the files that it matches.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum FileUse {
    NameOnly,
    #[default]
    Text,
    Template,
}

pub(crate) struct YamlFile {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Set if the provider renders the file and it has a template sequence or an escape.
    pub(crate) template: Option<Template>,
}

#[derive(Default)]
pub(crate) struct FileSet {
    pub(crate) files: Vec<YamlFile>,
    pub(super) match_count: usize,
    /// The variables that a template interpolates without escaping line breaks, each with the index of such a file.
    pub(super) raw_variables: BTreeMap<String, usize>,
    /// Whether the provider renders the files, which removes a byte order mark.
    is_rendered: bool,
    count_check: OnceCell<Result<Option<usize>, NoFixReason>>,
    documents_check: OnceCell<Result<(), NoFixReason>>,
}

impl FileSet {
    pub(super) fn from_content(text: &str) -> Self {
        let file = YamlFile { name: "the content".into(), text: text.into(), template: None };
        Self { files: vec![file], match_count: 1, ..Self::default() }
    }

    /// Returns the first file whose number of documents depends on a directive or on the position of an interpolation.
    /// Fails if the count expression and the provider disagree on any other file.
    pub(super) fn check_count(&self) -> Result<Option<&YamlFile>, NoFixReason> {
        let check = || {
            let mut variable_index = None;
            for (index, file) in self.files.iter().enumerate() {
                let expected = match &file.template {
                    Some(template) => template.document_count,
                    None => Some(stream::split_as_provider(&file.text).len()),
                };
                match (expected, stream::count_documents(&file.text)) {
                    (None, _) => variable_index = variable_index.or(Some(index)),
                    (Some(expected), actual) if expected != actual => {
                        return Err(stream::describe_mismatch(&file.name, &file.text, expected, actual));
                    }
                    _ => {}
                }
            }
            Ok(variable_index)
        };
        Ok(self.count_check.get_or_init(check).clone()?.map(|index| &self.files[index]))
    }

    /// Fails unless the documents expression and the provider split each file into the same documents.
    pub(crate) fn check_documents(&self) -> Result<(), NoFixReason> {
        let check_file = |file: &YamlFile| {
            let text = if self.is_rendered { file.text.trim_prefix(BOM) } else { &file.text };
            let (expected, actual) = (stream::split_as_provider(text), stream::split_documents(text));
            if expected == actual {
                Ok(())
            } else {
                Err(stream::describe_mismatch(&file.name, text, expected.len(), actual.len()))
            }
        };
        self.documents_check.get_or_init(|| self.files.iter().try_for_each(check_file)).clone()
    }

    /// Returns the first template whose text depends on its variables.
    pub(crate) fn find_dynamic_template(&self) -> Option<&YamlFile> {
        self.files.iter().find(|file| file.template.as_ref().is_some_and(|template| !template.is_literal))
    }

    pub(super) fn has_dropped_bom(&self) -> bool {
        self.is_rendered && self.files.iter().any(|file| file.text.starts_with(BOM))
    }
}

#[derive(Default)]
pub(super) struct FileCache {
    /// The sorted entry names of each directory.
    listings: HashMap<PathBuf, Vec<String>>,
    file_sets: HashMap<(Vec<Glob>, FileUse), Result<Rc<FileSet>, NoFixReason>>,
}

impl FileCache {
    pub(super) fn load(
        &mut self,
        module: &Module<'_>,
        globs: Vec<Glob>,
        file_use: FileUse,
    ) -> Result<Rc<FileSet>, NoFixReason> {
        let key = (globs, file_use);
        if let Some(result) = self.file_sets.get(&key) {
            return result.clone();
        }
        let result = self.read_files(module, &key.0, file_use).map(Rc::new);
        self.file_sets.entry(key).or_insert(result).clone()
    }

    fn read_files(&mut self, module: &Module<'_>, globs: &[Glob], file_use: FileUse) -> Result<FileSet, NoFixReason> {
        let (vfs, mut paths) = (module.snapshot.workspace().vfs(), BTreeSet::new());
        for glob in globs {
            paths.extend(self.expand_glob(vfs, glob)?);
        }
        let mut set = FileSet { is_rendered: file_use == FileUse::Template, ..FileSet::default() };
        for path in paths {
            let relative = path.strip_prefix(module.path).ok().map(Path::as_os_str);
            let name = relative.or(path.file_name()).unwrap_or_default().to_string_lossy().into_owned();
            match vfs.get_entry_kind(&path) {
                None => continue,
                Some(EntryKind::File) => set.match_count += 1,
                Some(EntryKind::Directory) => {
                    return Err(format!(
                        "the path matches the directory {name}, which the provider includes and fileset() does not"
                    ));
                }
                Some(EntryKind::Other) => return Err(format!("{name} is not a regular file")),
            }
            if file_use == FileUse::NameOnly {
                continue;
            }
            let text = vfs.read(&path).map_err(|error| format!("{name}: {}", error.message))?.text.clone();
            let template = (set.is_rendered && template::has_markers(&text))
                .then(|| Template::analyze(&name, &text))
                .transpose()?;
            for variable in template.iter().flat_map(|template| &template.raw_variables) {
                set.raw_variables.entry(variable.clone()).or_insert(set.files.len());
            }
            set.files.push(YamlFile { name, text, template });
        }
        Ok(set)
    }

    /// Returns the paths that `glob` may name. Those whose last segment has no wildcard may not exist.
    fn expand_glob(&mut self, vfs: &Vfs, glob: &Glob) -> Result<Vec<PathBuf>, NoFixReason> {
        let mut paths = vec![glob.directory.clone()];
        for segment in glob.path.split('/').filter(|segment| !segment.is_empty()) {
            let Some(prefix_length) = segment.find(['*', '?', '[']).filter(|_| glob.is_pattern) else {
                paths = paths.iter().map(|path| normalize(&path.join(segment))).collect();
                continue;
            };
            let mut characters: Vec<char> = segment.chars().collect();
            characters.dedup_by(|left, right| (*left, *right) == ('*', '*'));
            let matcher = globset::Glob::new(&String::from_iter(characters))
                .map_err(|error| format!("the pattern is not a valid glob: {}", error.kind()))?
                .compile_matcher();
            let prefix = &segment[..prefix_length];
            for directory in std::mem::take(&mut paths) {
                let names = self.listings.entry(directory.clone()).or_insert_with(|| vfs.list_names(&directory));
                let candidates = names[names.partition_point(|name| name.as_str() < prefix)..].iter();
                let matches =
                    candidates.take_while(|name| name.starts_with(prefix)).filter(|name| matcher.is_match(name));
                paths.extend(matches.map(|name| directory.join(name)));
            }
        }
        Ok(paths)
    }
}
