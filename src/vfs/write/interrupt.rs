//! Defers termination signals until no transaction is partly applied.

use crate::diagnostics::{Error, ErrorKind};
use signal_hook::consts::signal;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Installs the signal handlers, once in a process.
pub(super) fn defer_signals() -> Result<(), Error> {
    static RESULT: LazyLock<io::Result<()>> = LazyLock::new(|| {
        signal_hook::flag::register(signal::SIGINT, IS_INTERRUPTED.clone())?;
        signal_hook::flag::register(signal::SIGTERM, IS_INTERRUPTED.clone())?;
        #[cfg(unix)]
        signal_hook::flag::register(signal::SIGHUP, IS_INTERRUPTED.clone())?;
        // With a handler, exceeding the file size limit fails the `write` call instead of ending the process.
        #[cfg(unix)]
        signal_hook::flag::register(signal::SIGXFSZ, Arc::default())?;
        Ok(())
    });
    RESULT.as_ref().copied().map_err(|error| Error::new(ErrorKind::Write, format!("cannot handle signals: {error}")))
}

pub(crate) fn was_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
