//! `list` and `explain`.

use crate::cli::Status;
use crate::cli::args::CatalogArgs;
use crate::cli::console::Console;
use crate::diagnostics::{Error, ErrorKind};
use crate::engine::{SUPPRESSION_HELP, SUPPRESSION_ID};
use crate::output::{printable, printable_lines};
use crate::settings::{Flags, Resolver, Settings};
use crate::vfs::Vfs;
use std::sync::Arc;

fn resolve_settings(vfs: &Vfs, args: CatalogArgs) -> Result<Arc<Settings>, Error> {
    let flags = Flags { codemods: args.codemods, config: args.config, ..Flags::default() };
    Resolver::new(vfs, &flags)?.for_directory(&vfs.directory)
}

pub(in crate::cli) fn list(vfs: &Vfs, args: CatalogArgs, console: &Console) -> Result<Status, Error> {
    let catalog = &resolve_settings(vfs, args)?.catalog;
    let width = catalog.ids().map(str::len).max().unwrap_or(0);
    let format_row = |id: &str, group: &str, default: &str, summary: &str| {
        format!("{id:width$}  {group:9}  {default:7}  {}\n", printable(summary))
    };
    let rows = catalog.codemods.iter().map(|codemod| {
        format_row(
            &codemod.id,
            codemod.group.name(),
            if codemod.group.is_default() { "on" } else { "off" },
            codemod.summary(),
        )
    });
    console.stdout.print(&(format_row("ID", "GROUP", "DEFAULT", "SUMMARY") + &rows.collect::<String>()))?;
    Ok(Status::Clean)
}

pub(in crate::cli) fn explain(vfs: &Vfs, id: &str, args: CatalogArgs, console: &Console) -> Result<Status, Error> {
    let settings = resolve_settings(vfs, args)?;
    let page = if id == SUPPRESSION_ID {
        SUPPRESSION_HELP
    } else {
        &settings.catalog.get(id, |message| Error::new(ErrorKind::Usage, message))?.page
    };
    console.stdout.print(&(printable_lines(page) + "\n"))?;
    Ok(Status::Clean)
}
