//! The commands. This is the only layer that prints.

mod args;
mod commands;
mod console;
mod interactive;

mod progress;

use crate::diagnostics::{Error, ErrorKind};
use crate::vfs::Vfs;
use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use commands::{describe, examples, fix, refactor, upgrade};
use console::Console;
use std::io::Write;
use std::process::ExitCode;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Clean = 0,
    Findings = 1,
    Error = 2,
    Interrupted = 130,
}

pub(crate) fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.color, cli.quiet);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(cli.jobs.map_or(0, |jobs| jobs.get().min(256)))
        .stack_size(crate::vfs::STACK_BYTES)
        .build();
    let result = pool
        .map_err(|error| Error::new(ErrorKind::Usage, format!("cannot start threads: {error}")))
        .and_then(|pool| pool.install(|| dispatch(cli.command, &console)));
    ExitCode::from(result.unwrap_or_else(|error| console.fail(&error)) as u8)
}

fn dispatch(command: Command, console: &Console) -> Result<Status, Error> {
    let vfs = Vfs::at(".".as_ref())?;
    match command {
        Command::Check { fix: true, .. } | Command::Check { dry_run: true, add_ignores: false, .. } => {
            Err(Error::new(ErrorKind::Usage, "`check` does not apply fixes")
                .help("run `hclmend fix` to apply the fixes, or `hclmend fix --dry-run` for a diff"))
        }
        Command::Check { args, add_ignores: true, dry_run, .. } => fix::add_ignores(vfs, args, dry_run, console),
        Command::Check { args, .. } => fix::check(vfs, args, console),
        Command::Fix(args) => fix::fix(vfs, args, console),
        Command::Upgrade(args) => upgrade::upgrade(vfs, args, console),
        Command::Rewrite(args) => fix::rewrite(vfs, args, console),
        Command::Rename(args) => refactor::rename(&vfs, &args, console),
        Command::CountToForEach(args) => refactor::count_to_for_each(&vfs, &args, console),
        Command::ExtractModule(args) => refactor::extract_module(&vfs, &args, console),
        Command::InlineModule(args) => refactor::inline_module(&vfs, &args, console),
        Command::AddCount(args) => refactor::add_count(&vfs, &args, console),
        Command::MoveBlock(args) => refactor::move_block(&vfs, &args, console),
        Command::List(args) => describe::list(&vfs, args, console),
        Command::Explain { id, catalog } => describe::explain(&vfs, &id, catalog, console),
        Command::Test(args) => examples::test(&vfs, &args, console),
        Command::Completions { shell } => {
            // clap_complete panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hclmend", &mut script);
            console.stdout.write(|out| out.write_all(&script)).map(|()| Status::Clean)
        }
        #[cfg(feature = "real-tests")]
        Command::Evaluate { directory } => commands::evaluate::print_locals(&vfs, &directory, console),
        Command::Man => console.stdout.write(write_manual).map(|()| Status::Clean),
    }
}

/// One page, with a section for each command.
fn write_manual(out: &mut dyn Write) -> std::io::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for subcommand in command.get_subcommands() {
        let (section, mut roff) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
        section.render_description_section(&mut roff)?;
        section.render_synopsis_section(&mut roff)?;
        section.render_options_section(&mut roff)?;
        write!(
            out,
            ".SH \"HCLMEND {}\"\n{}",
            subcommand.get_name().to_uppercase(),
            String::from_utf8_lossy(&roff).replace(".SH ", ".SS ")
        )?;
    }
    page.render_extra_section(out)
}
