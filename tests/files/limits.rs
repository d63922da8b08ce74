//! Each stated limit gives an error, and what is within the limits is fixed.

use crate::sandbox::{Run, Sandbox};
use crate::{BROKEN, fixed_source};

/// Where the system can cap memory, this runs in 512 MiB.
fn run_fix(sandbox: &Sandbox) -> Run {
    let args = ["fix", "--format", "short", "--jobs", "2"];
    #[cfg(target_os = "linux")]
    return crate::run_with_ulimit(sandbox, "-d 524288", &args);
    #[cfg(not(target_os = "linux"))]
    sandbox.run(&args)
}

#[track_caller]
fn assert_rejected(code: &str, limit: &str) {
    let text = format!("{BROKEN}{code}\n");
    let sandbox = Sandbox::new(&[("huge/main.tf", &text), ("small/main.tf", BROKEN)]);
    run_fix(&sandbox).assert_error("limit-exceeded", "huge/main.tf").assert_stderr_contains(limit);
    assert!(sandbox.read("huge/main.tf") == text);
    assert_eq!(sandbox.read("small/main.tf"), fixed_source(BROKEN));
}

#[track_caller]
fn assert_accepted(code: &str) {
    let text = format!("{code}\n{BROKEN}");
    let sandbox = Sandbox::new(&[("main.tf", &text)]);
    run_fix(&sandbox).assert_exit_code(0);
    assert!(sandbox.read("main.tf") == fixed_source(&text));
}

#[test]
fn file_size() {
    let remaining_bytes = (16 << 20) - BROKEN.len() - 1;
    assert_rejected(&"#".repeat(remaining_bytes + 1), "16 MiB");
    assert_accepted(&"#".repeat(remaining_bytes));
}

#[test]
fn nesting() {
    for (start, open, core, close) in [
        ("v = ", "(", "1", ")"),
        ("v = ", "[", "1", "]"),
        ("v = ", "{ k = ", "1", " }"),
        ("v = ", "\"${", "1", "}\""),
        ("v = ", "!", "on", ""),
        ("v = ", "on ? 1 : ", "2", ""),
        ("", "b {\n", "", "}\n"),
    ] {
        let nested = |depth| format!("{start}{}{core}{}", open.repeat(depth), close.repeat(depth));
        assert_accepted(&nested(64));
        assert_rejected(&nested(20_000), "64 nested levels");
    }
}

#[test]
fn chained_operators() {
    assert_accepted(&format!("v = 1{}", " + 1".repeat(128)));
    assert_rejected(&format!("v = 1{}", " + 1".repeat(20_000)), "128 chained");
}

#[test]
fn tokens_in_one_block() {
    assert_rejected(&format!("v = [{}]", "1,".repeat(1_000_000)), "2000000");
}

/// Quadratic time would make this take many minutes.
#[test]
fn an_object_with_very_many_keys() {
    assert_accepted(&format!("v = {{\n{}}}", (0..100_000).map(|key| format!("k{key}=1\n")).collect::<String>()));
}

/// Quadratic time would make this take many minutes.
#[test]
fn a_very_long_run_of_suppressions() {
    assert_accepted(&format!("{}v = 1", "# hclmend:ignore self-reference\n".repeat(50_000)));
}
