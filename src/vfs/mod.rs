//! Listing, reading and writing files.

mod changed_lines;
mod git;
mod gitignore;
mod globs;
mod path;
mod read;
mod repository;
mod walk;
mod write;

pub(crate) use changed_lines::ChangedLines;
pub(crate) use git::repository_root;
pub(crate) use gitignore::is_ignored;
pub(crate) use globs::Globs;
pub(crate) use path::normalize;
pub(crate) use read::{EntryKind, MAX_FILE_BYTES, Vfs, decode, read_limited, read_source};
pub(crate) use repository::{Repository, STACK_BYTES, resolve_directory, run_isolated};
pub(crate) use walk::{Entry, Listing, is_listed, list, walk, walk_repository};
pub(crate) use write::{FileChange, WriteSession, was_interrupted};
