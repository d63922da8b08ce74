//! `upgrade`.

use super::fix::Invocation;
use crate::cli::Status;
use crate::cli::args::UpgradeArgs;
use crate::cli::console::Console;
use crate::codemods::upgrade::{State, VersionArguments};
use crate::diagnostics::{Error, ErrorKind};
use crate::driver::{UpgradeRequest, run_upgrade};
use crate::output::upgrade_summary;
use crate::settings::Flags;
use crate::vfs::Vfs;
use std::path::Path;

pub(in crate::cli) fn upgrade(vfs: Vfs, args: UpgradeArgs, console: &Console) -> Result<Status, Error> {
    if args.files.stdin_filename.is_some() || args.files.paths.iter().any(|path| path.as_os_str() == "-") {
        return Err(Error::new(
            ErrorKind::Usage,
            "`upgrade` changes whole modules, so it cannot read a file from stdin",
        ));
    }
    let flags = Flags { ignore: args.ignore, config: args.config, ..Flags::default() };
    let invocation = Invocation {
        format: args.format,
        writes: true,
        dry_run: args.write.dry_run,
        unsafe_fixes: args.unsafe_fixes,
        interactive: args.interactive,
        ..Invocation::checking(args.files, flags)
    };
    invocation.execute_with(vfs, console, |request, mode| {
        let upgrade = UpgradeRequest {
            versions: VersionArguments::parse(&args.to, &args.from)?,
            state: args.state.as_deref().map(read_state).transpose()?,
            no_moved: args.no_moved,
        };
        let (report, versions) = run_upgrade(request, upgrade)?;
        let summary = upgrade_summary::render(&report, &versions, mode, args.unsafe_fixes);
        Ok((report, summary))
    })
}

fn read_state(path: &Path) -> Result<State, Error> {
    let bytes =
        std::fs::read(path).map_err(|error| Error::in_file(ErrorKind::Read, path, format!("cannot read: {error}")))?;
    State::parse(&bytes, path)
}
