//! Reads and decodes files.

use crate::diagnostics::{Error, ErrorKind};
use crate::text::{Source, Span};
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const MAX_FILE_BYTES: u64 = 16 * 1024 * 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EntryKind {
    File,
    Directory,
    /// A special file or a dangling symlink.
    Other,
}

/// File access, with the base directory of path arguments and display paths.
#[derive(Clone)]
pub(crate) struct Vfs {
    pub(crate) directory: PathBuf,
    /// Whether `directory` is the current one. Files are then opened by relative path, which resolves faster.
    is_current: bool,
    /// Text that is read instead of the file on disk, by canonical path.
    unwritten_files: Arc<HashMap<PathBuf, Arc<Source>>>,
}

impl Vfs {
    pub(crate) fn at(directory: &Path) -> Result<Self, Error> {
        let is_current = directory == Path::new(".");
        let directory = directory
            .canonicalize()
            .map_err(|error| Error::new(ErrorKind::Read, format!("cannot use the current directory: {error}")))?;
        Ok(Self { directory, is_current, unwritten_files: Arc::default() })
    }

    /// Returns a view in which each of these existing files, and each symlink to one, has the given text.
    pub(crate) fn with_unwritten_files(&self, files: HashMap<PathBuf, Arc<Source>>) -> Self {
        Self { unwritten_files: Arc::new(files), ..self.clone() }
    }

    /// Returns the absolute `path` relative to `directory`, if it is below it.
    pub(crate) fn display_path(&self, path: &Path) -> PathBuf {
        // Comparing text is quicker than comparing components, and this is done for every file.
        let relative_path = path
            .to_str()
            .zip(self.directory.to_str())
            .and_then(|(path, directory)| path.strip_prefix(directory)?.strip_prefix(std::path::MAIN_SEPARATOR));
        relative_path.map_or_else(|| path.trim_prefix(&self.directory), Path::new).to_owned()
    }

    /// Returns the sorted names in the directory at the absolute `path`; none if it cannot be listed.
    pub(crate) fn list_names(&self, path: &Path) -> Vec<String> {
        let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.sort_unstable();
        names
    }

    /// Returns the kind of the entry at the absolute `path`, following symlinks; `None` if there is no entry.
    pub(crate) fn get_entry_kind(&self, path: &Path) -> Option<EntryKind> {
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => Some(EntryKind::File),
            Ok(metadata) if metadata.is_dir() => Some(EntryKind::Directory),
            _ => path.symlink_metadata().ok().map(|_| EntryKind::Other),
        }
    }

    /// Reads the file at the absolute `path`.
    pub(crate) fn read(&self, path: &Path) -> Result<Arc<Source>, Error> {
        let display_path = self.display_path(path);
        if !self.unwritten_files.is_empty()
            && let Some(source) = path.canonicalize().ok().and_then(|target| self.unwritten_files.get(&target))
        {
            return Ok(Source::new(display_path, &source.text));
        }
        read_source(if self.is_current { &display_path } else { path }, &display_path)
    }
}

pub(crate) fn read_source(path: &Path, display_path: &Path) -> Result<Arc<Source>, Error> {
    let file = std::fs::File::open(path).map_err(|error| match path.read_link() {
        Ok(target) => Error::in_file(
            ErrorKind::Read,
            display_path,
            format!("cannot read through its symlink to {}: {error}", target.display()),
        ),
        Err(_) => create_read_error(display_path, &error),
    })?;
    decode(read_limited(file, display_path)?, display_path)
}

/// Stops one byte past the limit.
pub(crate) fn read_limited(reader: impl Read, display_path: &Path) -> Result<Vec<u8>, Error> {
    /// Fits most files, and costs less than a `stat` call for each.
    const INITIAL_CAPACITY: usize = 8 * 1024;
    let mut bytes = Vec::with_capacity(INITIAL_CAPACITY);
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| create_read_error(display_path, &error))?;
    Ok(bytes)
}

pub(crate) fn decode(mut bytes: Vec<u8>, display_path: &Path) -> Result<Arc<Source>, Error> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let message = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(
            Error::in_file(ErrorKind::LimitExceeded, display_path, message).help("split it, or skip it with --exclude")
        );
    }
    bytes.shrink_to_fit();
    String::from_utf8(bytes).map(|text| Source::new(display_path, text)).map_err(|error| {
        let lossy_source = Source::new(display_path, String::from_utf8_lossy(error.as_bytes()));
        Error::at(
            ErrorKind::Encoding,
            &lossy_source,
            Span::at(error.utf8_error().valid_up_to()),
            "the file is not valid UTF-8",
        )
        .help("hclmend reads only UTF-8; convert the file, or skip it with --exclude")
    })
}

fn create_read_error(display_path: &Path, error: &io::Error) -> Error {
    Error::in_file(ErrorKind::Read, display_path, format!("cannot read: {error}"))
}
