//! The binary, end to end.

mod adoption;
mod commands;
mod config;
mod docs;
mod evaluation;
mod formats;
mod rewrite;
mod sandbox;
mod selection;
mod stdin;
#[cfg(unix)]
mod terminal;
mod upgrade;
mod upgrade_coverage;
mod user_codemods;
