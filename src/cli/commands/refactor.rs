//! The refactoring commands. Each passes its result to [`report_result`].

use crate::cli::Status;
use crate::cli::args::{
    AddCountArgs, CountToForEachArgs, ExtractModuleArgs, InlineModuleArgs, MoveBlockArgs, RefactorFormat,
    RefactorOutputArgs, RenameArgs,
};
use crate::cli::console::Console;
use crate::diagnostics::{Error, ErrorKind};
use crate::driver::{RefactorRequest, Refactored};
use crate::output::{counted, diff, printable, write_refactoring};
use crate::refactor::{self, Values};
use crate::vfs::{FileChange, Vfs};

pub(in crate::cli) fn rename(vfs: &Vfs, args: &RenameArgs, console: &Console) -> Result<Status, Error> {
    let request = RefactorRequest { vfs, directory: &args.directory, writes: !args.write.dry_run };
    let result = request.run(|module| refactor::rename(module, &args.old, &args.new, !args.no_moved));
    report_result(result, args.write, console)
}

pub(in crate::cli) fn count_to_for_each(
    vfs: &Vfs,
    args: &CountToForEachArgs,
    console: &Console,
) -> Result<Status, Error> {
    let values = args
        .values
        .as_deref()
        .map_or(Ok(if args.confirm { Values::Confirmed } else { Values::Unconfirmed }), Values::parse);
    let request = RefactorRequest { vfs, directory: &args.directory, writes: !args.write.dry_run };
    let result = values.and_then(|values| {
        request.run(|module| refactor::count_to_for_each(module, &args.address, &values, args.key.as_deref()))
    });
    report_result(result, args.write, console)
}

pub(in crate::cli) fn extract_module(vfs: &Vfs, args: &ExtractModuleArgs, console: &Console) -> Result<Status, Error> {
    let request = RefactorRequest { vfs, directory: &args.directory, writes: !args.write.dry_run };
    let result =
        request.run(|module| refactor::extract_module(module, &args.name, &args.addresses, args.source.as_deref()));
    report_result(result, args.write, console)
}

pub(in crate::cli) fn inline_module(vfs: &Vfs, args: &InlineModuleArgs, console: &Console) -> Result<Status, Error> {
    let request = RefactorRequest { vfs, directory: &args.directory, writes: !args.write.dry_run };
    report_result(request.run(|module| refactor::inline_module(module, &args.address)), args.write, console)
}

pub(in crate::cli) fn add_count(vfs: &Vfs, args: &AddCountArgs, console: &Console) -> Result<Status, Error> {
    let request = RefactorRequest { vfs, directory: &args.directory, writes: !args.write.dry_run };
    report_result(
        request.run(|module| refactor::add_count(module, &args.address, &args.condition)),
        args.write,
        console,
    )
}

pub(in crate::cli) fn move_block(vfs: &Vfs, args: &MoveBlockArgs, console: &Console) -> Result<Status, Error> {
    let request = RefactorRequest { vfs, directory: &args.directory, writes: !args.write.dry_run };
    let result = request.run(|module| {
        // FILE is relative to the module or to the current directory.
        let parent = args.file.parent().unwrap_or(&args.file);
        let is_in_module = [module.path, &vfs.directory]
            .iter()
            .any(|base| crate::vfs::resolve_directory(&base.join(parent)) == module.path);
        match args.file.file_name().and_then(|name| name.to_str()).filter(|_| is_in_module) {
            Some(name) => refactor::move_blocks(module, name, &args.addresses),
            None => Err(Error::in_file(ErrorKind::Usage, &args.file, "FILE must be in the module's own directory")
                .help("use extract-module to move code to another module")),
        }
    });
    report_result(result, args.write, console)
}

/// Prints the diff of a dry run, and the changed files or the error in `args.format`.
fn report_result(
    result: Result<Refactored, Error>,
    args: RefactorOutputArgs,
    console: &Console,
) -> Result<Status, Error> {
    // In a dry run, stdout contains only the patch.
    let document_stream = if args.dry_run { console.stderr } else { console.stdout };
    let Refactored { mut changes, notes } = match result {
        Err(error) if args.format == RefactorFormat::Json => {
            document_stream.write(|out| write_refactoring(&[], &[], Some(&error), out))?;
            return Ok(Status::Error);
        }
        result => result?,
    };
    changes.sort_by(|left, right| left.display_path().cmp(right.display_path()));
    if args.dry_run {
        console.stdout.write(|out| diff::write(&changes, console.stdout.diff_style(), out))?;
    }
    match args.format {
        RefactorFormat::Json => document_stream.write(|out| write_refactoring(&changes, &notes, None, out))?,
        RefactorFormat::Human => {
            console.summarize(&format_summary(&changes, args.dry_run))?;
            console
                .stderr
                .print(&String::from_iter(notes.iter().map(|note| format!("note: {}\n", printable(note)))))?;
        }
    }
    Ok(if args.dry_run && !changes.is_empty() { Status::Findings } else { Status::Clean })
}

fn format_summary(changes: &[FileChange], is_dry_run: bool) -> String {
    let mut text = String::new();
    for change in changes {
        let suffix = match change.action() {
            "modify" => String::new(),
            action => format!(" ({action}d)"),
        };
        text += &format!("  {}{suffix}\n", printable(&change.display_path().to_string_lossy()));
    }
    let verb = if is_dry_run { "Would change" } else { "Changed" };
    format!("{text}{verb} {}.\n", counted(changes.len(), "file", "files"))
}
