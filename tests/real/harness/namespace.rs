//! Runs a test in a network namespace whose only interface is loopback, so that no provider can reach another host.

use super::Output;
use std::process::Command;

/// Set in the child process that runs inside the namespace.
const INSIDE_VARIABLE: &str = "HCLMEND_TEST_IN_NAMESPACE";

/// Runs the current test again in a new namespace, where it calls `test`. Servers that `test` starts share the namespace.
pub(crate) fn run_in_loopback_namespace(test: impl FnOnce()) {
    if std::env::var_os(INSIDE_VARIABLE).is_some() {
        Output::of(Command::new("ip").args(["link", "set", "lo", "up"])).succeeds();
        return test();
    }
    // The test harness names each thread after its test.
    let thread = std::thread::current();
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--net"]).arg(std::env::current_exe().unwrap()).env(INSIDE_VARIABLE, "1");
    let output = Output::of(command.args(["--exact", thread.name().unwrap()]));
    assert!(output.succeeds().stdout.contains("1 passed"), "the test did not run in the namespace:\n{}", output.stdout);
}
