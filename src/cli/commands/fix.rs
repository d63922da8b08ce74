//! `check`, `fix` and `rewrite`.

use crate::cli::Status;
use crate::cli::args::{CheckArgs, FileArgs, FixArgs, RewriteArgs};
use crate::cli::console::Console;
use crate::cli::interactive::Prompt;
use crate::cli::progress::Progress;
use crate::diagnostics::{Error, ErrorKind};
use crate::driver::{Mode, Observer, Report, Request, Targets, run};
use crate::output::{Format, RenderOptions, diff, summary};
use crate::rules;
use crate::settings::Flags;
use crate::vfs;
use crate::vfs::{Globs, Vfs};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) struct Invocation {
    pub(super) files: FileArgs,
    pub(super) flags: Flags,
    pub(super) since: Option<String>,
    pub(super) format: Format,
    pub(super) writes: bool,
    pub(super) dry_run: bool,
    pub(super) unsafe_fixes: bool,
    pub(super) interactive: bool,
    pub(super) fails_on_change: bool,
}

impl From<CheckArgs> for Invocation {
    fn from(args: CheckArgs) -> Self {
        let trim_ids =
            |ids: Vec<String>| ids.iter().map(|id| id.trim().to_owned()).filter(|id| !id.is_empty()).collect();
        let flags = Flags {
            select: args.select.map(trim_ids),
            extend_select: trim_ids(args.extend_select),
            ignore: trim_ids(args.ignore),
            codemods: args.catalog.codemods,
            config: args.catalog.config,
            no_prefilter: args.no_prefilter,
            ..Flags::default()
        };
        Self {
            since: args.since,
            format: args.format,
            unsafe_fixes: args.unsafe_fixes,
            ..Self::checking(args.files, flags)
        }
    }
}

pub(in crate::cli) fn check(vfs: Vfs, args: CheckArgs, console: &Console) -> Result<Status, Error> {
    Invocation::from(args).execute(vfs, console)
}

pub(in crate::cli) fn add_ignores(
    vfs: Vfs,
    args: CheckArgs,
    dry_run: bool,
    console: &Console,
) -> Result<Status, Error> {
    let mut invocation = Invocation { writes: true, dry_run, ..args.into() };
    invocation.flags.add_ignores = true;
    invocation.execute(vfs, console)
}

pub(in crate::cli) fn fix(vfs: Vfs, args: FixArgs, console: &Console) -> Result<Status, Error> {
    Invocation {
        writes: true,
        dry_run: args.write.dry_run,
        interactive: args.interactive,
        fails_on_change: args.exit_non_zero_on_fix,
        ..args.check.into()
    }
    .execute(vfs, console)
}

pub(in crate::cli) fn rewrite(vfs: Vfs, args: RewriteArgs, console: &Console) -> Result<Status, Error> {
    let flags = Flags {
        only: Some(Arc::new(rules::one_off(&args.pattern, &args.replacement)?)),
        config: args.config,
        ..Flags::default()
    };
    Invocation {
        writes: true,
        dry_run: args.write.dry_run,
        unsafe_fixes: args.unsafe_fixes,
        ..Invocation::checking(args.files, flags)
    }
    .execute(vfs, console)
}

/// A comma separates globs, except in `{a,b}`.
fn split_globs(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == ',' && depth == 0
    })
}

/// Globs are relative to the current directory or to a path argument, so that prefix is removed from `pattern`.
fn strip_base_directory<'b>(pattern: &str, mut bases: impl Iterator<Item = &'b PathBuf>) -> String {
    let path = Path::new(pattern);
    let relative_path = bases.find_map(|base| path.strip_prefix(base).ok());
    match relative_path.filter(|_| path.is_absolute() || path.starts_with("..")) {
        Some(suffix) if suffix.is_empty() => "**".into(),
        Some(suffix) => format!("./{}", suffix.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")),
        None => pattern.into(),
    }
}

impl Invocation {
    pub(super) fn checking(files: FileArgs, flags: Flags) -> Self {
        Self {
            files,
            flags,
            since: None,
            format: Format::Human,
            writes: false,
            dry_run: false,
            unsafe_fixes: false,
            interactive: false,
            fails_on_change: false,
        }
    }

    /// Keeps what it reads from stdin in `input`.
    fn create_targets(&self, vfs: &Vfs, input: &mut Option<Vec<u8>>) -> Result<Targets, Error> {
        let files = &self.files;
        let globs = |flag: &str, patterns: &[String]| {
            let bases = || std::iter::once(&vfs.directory).chain(&files.paths);
            let patterns: Vec<String> = patterns
                .iter()
                .flat_map(|list| split_globs(list))
                .map(|pattern| strip_base_directory(pattern, bases()))
                .collect();
            Globs::new(&patterns).map_err(|(_, message)| Error::new(ErrorKind::Usage, format!("{flag}: {message}")))
        };
        let targets = Targets {
            include: globs("--include", &files.include)?,
            exclude: globs("--exclude", &files.exclude)?,
            no_ignore: files.no_ignore,
            since: self.since.clone(),
            ..Targets::default()
        };
        let reads_stdin = files.paths.iter().any(|path| path.as_os_str() == "-");
        match &files.stdin_filename {
            None if !reads_stdin => Ok(Targets { paths: files.paths.clone(), ..targets }),
            None => Err(Error::new(
                ErrorKind::Usage,
                "`-` needs --stdin-filename, which identifies the file and its module",
            )),
            Some(_) if files.paths.len() > 1 || !(reads_stdin || files.paths[0].as_os_str() == ".") => {
                Err(Error::new(ErrorKind::Usage, "--stdin-filename takes `-` as the only path"))
            }
            Some(name) => {
                let bytes = input.insert(vfs::read_limited(std::io::stdin().lock(), name)?);
                Ok(Targets { stdin: Some(vfs::decode(bytes.clone(), name)?), ..targets })
            }
        }
    }

    fn execute(self, vfs: Vfs, console: &Console) -> Result<Status, Error> {
        self.execute_with(vfs, console, |request, summary_mode| {
            let report = run(request)?;
            let summary = match request.flags.add_ignores {
                true => summary::render_suppressions(&report, summary_mode),
                false => summary::render(&report, summary_mode, request.unsafe_fixes, "fix"),
            };
            Ok((report, summary))
        })
    }

    /// `run_command` takes the request and the mode that its summary describes, and returns the report and that summary.
    pub(super) fn execute_with(
        self,
        vfs: Vfs,
        console: &Console,
        run_command: impl FnOnce(&Request<'_>, Mode) -> Result<(Report, String), Error>,
    ) -> Result<Status, Error> {
        let stdin_mode = self.files.stdin_filename.is_some();
        let mode = match (self.writes, self.dry_run || stdin_mode) {
            (false, _) => Mode::Check,
            (true, true) => Mode::Preview,
            (true, false) => Mode::Write,
        };
        let (mut input, current_directory) = (None, &vfs.directory.clone());
        let result = self.create_targets(&vfs, &mut input).and_then(|targets| {
            let observer: Box<dyn Observer> =
                if self.interactive { Box::new(Prompt::new(console)) } else { Box::new(Progress::new(console)) };
            let request = Request {
                vfs,
                targets,
                flags: self.flags.clone(),
                mode,
                unsafe_fixes: self.unsafe_fixes,
                complete_fixes: self.format.is_document(),
                observer: &*observer,
            };
            run_command(&request, if stdin_mode && self.writes && !self.dry_run { Mode::Write } else { mode })
        });
        let (report, summary) =
            result.unwrap_or_else(|error| (Report { errors: vec![error], ..Report::default() }, String::new()));

        if self.dry_run {
            console.stdout.write(|out| diff::write(&report.changes, console.stdout.diff_style(), out))?;
        } else if let (Mode::Preview, Some(input)) = (mode, &input) {
            // An editor replaces its buffer with the output, so rejected input is also printed in full.
            let text = report
                .changes
                .first()
                .and_then(|change| change.after.as_ref())
                .map_or(&input[..], |after| after.text.as_bytes());
            let rest = std::io::stdin().take(if input.len() as u64 > vfs::MAX_FILE_BYTES { u64::MAX } else { 0 });
            console.stdout.write(|out| std::io::copy(&mut text.chain(rest), out).map(drop))?;
        }
        let findings = if mode == Mode::Preview { console.stderr } else { console.stdout };
        let options = RenderOptions { color: findings.color, unsafe_fixes: self.unsafe_fixes, current_directory };
        findings.write(|out| self.format.write_findings(&report, &options, out))?;
        // A document on stderr stays parseable only if it is alone there.
        if !(self.format.is_document() && mode == Mode::Preview) {
            console.stderr.write(|out| self.format.write_errors(&report, console.stderr.color, out))?;
            console.summarize(&summary)?;
        }
        let status = self.get_status(&report);
        if status == Status::Interrupted {
            console.stderr.print("Interrupted. No change is partly applied; run the command again to finish.\n")?;
        }
        // The process is about to end, and freeing a large report is slow.
        std::mem::forget(report);
        Ok(status)
    }

    fn get_status(&self, report: &Report) -> Status {
        if vfs::was_interrupted() {
            Status::Interrupted
        } else if !report.errors.is_empty() {
            Status::Error
        } else if !report.diagnostics.is_empty()
            || (!report.changes.is_empty() && (self.dry_run || self.fails_on_change))
        {
            Status::Findings
        } else {
            Status::Clean
        }
    }
}
