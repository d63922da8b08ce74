//! A progress bar, shown on a terminal after a delay.

use super::console::Console;
use crate::driver::Observer;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

const DELAY: Duration = Duration::from_millis(500);

pub(crate) struct Progress(Option<Running>);

struct Running {
    bar: ProgressBar,
    /// Dropping it cancels the timer.
    cancel_sender: Sender<()>,
    timer: JoinHandle<()>,
}

impl Progress {
    pub(crate) fn new(console: &Console) -> Self {
        Self((console.stderr.is_terminal && !console.quiet).then(|| {
            let (bar, (cancel_sender, cancel_receiver)) = (ProgressBar::hidden(), mpsc::channel());
            let timer_bar = bar.clone();
            let timer = std::thread::spawn(move || {
                if cancel_receiver.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                    timer_bar.set_style(
                        ProgressStyle::with_template("{bar:40} {pos}/{len} modules").expect("the template is valid"),
                    );
                    timer_bar.set_draw_target(ProgressDrawTarget::stderr());
                    timer_bar.tick();
                }
            });
            Running { bar, cancel_sender, timer }
        }))
    }
}

impl Observer for Progress {
    fn begin(&self, modules: usize) {
        for running in self.0.iter() {
            running.bar.set_length(modules as u64);
            running.bar.set_position(0);
        }
    }

    fn finish_module(&self) {
        self.0.iter().for_each(|running| running.bar.inc(1))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Running { bar, cancel_sender, timer }) = self.0.take() {
            drop(cancel_sender);
            let _ = timer.join();
            bar.finish_and_clear();
        }
    }
}
