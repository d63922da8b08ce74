//! Runs a command several times, and keeps the median.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wait4::Wait4;

/// A command runs for about this long in all, within these numbers of runs, after one that warms the cache.
const TIME_EACH: Duration = Duration::from_secs(1);
const RUNS: std::ops::RangeInclusive<usize> = 3..=200;

#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub(crate) seconds: f64,
    peak_bytes: u64,
}

impl fmt::Display for Timing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = usize::from(self.seconds < 0.02);
        write!(out, "{:.digits$} ms, {} MiB", self.seconds * 1e3, self.peak_bytes >> 20)
    }
}

pub(crate) struct Bench {
    pub(crate) binary: PathBuf,
    pub(crate) configs: PathBuf,
}

pub(crate) fn create_peer_command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("CHECKPOINT_DISABLE", "1");
    command
}

impl Bench {
    pub(crate) fn hclmend(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(arguments.split(' '));
        command
    }

    pub(crate) fn ast_grep_on(&self, config: &str, flags: &[&str]) -> Command {
        let mut command = create_peer_command("ast-grep");
        command.args(["scan", "--report-style", "short", "-c"]).arg(self.configs.join(config)).args(flags);
        command
    }

    pub(crate) fn ast_grep(&self, config: &str, flags: &[&str]) -> Command {
        let mut command = self.ast_grep_on(config, flags);
        command.arg(".");
        command
    }

    pub(crate) fn own(&self, directory: &Path, arguments: &str) -> Timing {
        let [timing] = time([(directory, &mut self.hclmend(arguments))]);
        timing
    }
}

/// Times each command in its directory. They take turns, so that a change in the machine's speed reaches all.
pub(crate) fn time<const N: usize>(commands: [(&Path, &mut Command); N]) -> [Timing; N] {
    time_after(|| {}, commands)
}

pub(crate) fn time_after<const N: usize>(prepare: impl Fn(), mut commands: [(&Path, &mut Command); N]) -> [Timing; N] {
    for (directory, command) in &mut commands {
        // A run that fails at once would look fast, so the first may fail only over files of the tree.
        prepare();
        command.current_dir(directory).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let first = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let errors = String::from_utf8_lossy(&first.stderr);
        assert!(
            matches!(first.status.code(), Some(0 | 1)) || (errors.contains(".tf") && !errors.contains("[refused]")),
            "{command:?} failed: {errors}"
        );
    }
    let (mut rounds, start) = (Vec::new(), Instant::now());
    while rounds.len() < *RUNS.start() || (rounds.len() < *RUNS.end() && start.elapsed() < TIME_EACH * N as u32) {
        rounds.push(commands.each_mut().map(|(_, command)| {
            prepare();
            let start = Instant::now();
            let usage = command.stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
            Timing { seconds: start.elapsed().as_secs_f64(), peak_bytes: usage.rusage.maxrss }
        }));
    }
    std::array::from_fn(|index| {
        let mut runs: Vec<Timing> = rounds.iter().map(|round| round[index]).collect();
        runs.sort_by(|left, right| left.seconds.total_cmp(&right.seconds));
        Timing { peak_bytes: runs.iter().map(|run| run.peak_bytes).max().unwrap(), ..runs[runs.len() / 2] }
    })
}
