//! Standard output and standard error.

use super::Status;
use crate::diagnostics::{Error, ErrorKind};
use crate::output::diff::DiffStyle;
use crate::output::render_error;
use anstream::AutoStream;
use clap::ColorChoice;
use std::io::{self, BufWriter, IsTerminal, Write};

pub(crate) struct Console {
    pub(crate) stdout: Stream,
    pub(crate) stderr: Stream,
    pub(crate) quiet: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Stream {
    is_stderr: bool,
    pub(crate) is_terminal: bool,
    pub(crate) color: bool,
    /// The environment may force color on a pipe, but only `--color always` adds it to a patch.
    colors_patch: bool,
}

impl Console {
    pub(crate) fn new(choice: ColorChoice, quiet: bool) -> Self {
        let color = |detected: anstream::ColorChoice| {
            choice == ColorChoice::Always || (choice == ColorChoice::Auto && detected != anstream::ColorChoice::Never)
        };
        Self {
            stdout: Stream {
                is_stderr: false,
                is_terminal: io::stdout().is_terminal(),
                colors_patch: choice == ColorChoice::Always,
                color: color(AutoStream::choice(&io::stdout())),
            },
            stderr: Stream {
                is_stderr: true,
                is_terminal: io::stderr().is_terminal(),
                colors_patch: choice == ColorChoice::Always,
                color: color(AutoStream::choice(&io::stderr())),
            },
            quiet,
        }
    }

    /// Prints `text` on stderr, unless `--quiet` is set.
    pub(crate) fn summarize(&self, text: &str) -> Result<(), Error> {
        if self.quiet { Ok(()) } else { self.stderr.print(text) }
    }

    pub(crate) fn fail(&self, error: &Error) -> Status {
        // If stderr is closed, the exit status still reports the error.
        let _ = self.stderr.print(&render_error(error, self.stderr.color));
        Status::Error
    }
}

impl Stream {
    pub(crate) fn print(self, text: &str) -> Result<(), Error> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    /// A broken pipe, such as after `head` exits, is not an error.
    pub(crate) fn write(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let raw: Box<dyn Write> = match (self.is_stderr, self.color) {
            (false, false) => Box::new(io::stdout()),
            (true, false) => Box::new(io::stderr()),
            (false, true) => Box::new(AutoStream::always(io::stdout())),
            (true, true) => Box::new(AutoStream::always(io::stderr())),
        };
        let mut out = BufWriter::with_capacity(1 << 16, raw);
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new(ErrorKind::Write, format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn diff_style(self) -> DiffStyle {
        match (self.color, self.is_terminal) {
            (true, _) if self.is_terminal || self.colors_patch => DiffStyle::Colored,
            (_, true) => DiffStyle::Plain,
            (_, false) => DiffStyle::Patch,
        }
    }
}
