//! `hclmend rewrite`, and through it the patterns that user codemods share.

use crate::sandbox::{Run, Sandbox};

fn run_rewrite(pattern: &str, replacement: &str, code: &str) -> Run {
    let args = ["rewrite", "--stdin-filename", "main.tf", pattern, replacement, "-"];
    Sandbox::new(&[]).pipe(&args, &format!("x = {code}\n"))
}

/// Each row is a pattern, its replacement, and an expression before and after.
fn assert_rewrites(rows: &[[&str; 4]]) {
    for [pattern, replacement, before, after] in rows {
        assert_eq!(
            run_rewrite(pattern, replacement, before).assert_exit_code(0).stdout,
            format!("x = {after}\n"),
            "{pattern}"
        );
    }
}

#[test]
fn similar_expressions_do_not_match() {
    for [pattern, code] in [
        ["var.a", "[var.ab, \"var.a\", b.var.a, [for var in xs : var.a]]"],
        ["f(_X)", "[f(xs...), f(1, 2), g::f(1)]"],
        ["f(_X, _X)", "f(a, b)"],
        ["f(_X, __REST...)", "f(xs...)"],
        ["_X.id", "[a[*].id, a.*.id]"],
        ["a.*.b", "a.*.b.c"],
        ["{ a = _X }", "[{ (a) = 1 }, { a = 1, b = 2 }]"],
        ["null", "{ null = 1 }"],
        ["\"a ${~_X}\"", "[\"a ${b~}\", \"a ${b}\"]"],
        ["\"%{if _C} a %{~endif}\"", "\"%{if c~} a %{endif}\""],
    ] {
        assert_rewrites(&[[pattern, "changed", code, code]]);
    }
}

#[test]
fn each_match_is_rewritten_once() {
    assert_rewrites(&[
        ["f(_X)", "f([_X])", "f(f(1)).a[f(2)]", "f([f([1])]).a[f([2])]"],
        ["var.a", "var.a.b", "var.a.c[var.a]", "var.a.b.c[var.a.b]"],
        ["_A + _B", "_B + _A", "1 + 2 + 3", "3 + (2 + 1)"],
        ["_M._K", "_M[_K]", "m.a.b", "m[\"a\"][\"b\"]"],
        ["_X", "[_X]", "a.b + 1", "[a.b + 1]"],
    ]);
}

#[test]
fn replacement_preserves_the_semantics_of_captures() {
    assert_rewrites(&[
        ["f(_X)", "_X", "f(a + b) * f(c * d) - f(e * g)", "(a + b) * (c * d) - e * g"],
        ["f(_X)", "_X", "{ f(a) = f(c ? d : e) }", "{ (a) = c ? d : e }"],
        ["f(_X)", "_X[0]", "f(a[*].b)", "(a[*].b)[0]"],
        ["var.a", "var.b[*].c", "var.a[0]", "(var.b[*].c)[0]"],
        ["a.b", "a.0", "a.b.1", "a.0[1]"],
        ["f(_X)", "g(_X)", "<<E\n${f(1)} f(2)\nE", "<<E\n${g(1)} f(2)\nE"],
        ["f(_X)", "g(_X, 1)", "f(<<E\n a\nE\n)", "g(<<E\n a\nE\n, 1)"],
        ["{ _K = _V }", "f(_K, _V)", "[{ a = 1 }, { null = 2 }]", "[f(\"a\", 1), f(\"null\", 2)]"],
        ["_M._K", "{ _K = _M }", "m.for", "{ \"for\" = m }"],
        ["[for _V in _L : _V._A]", "_L[*]._A", "[for v in xs : v.id]", "xs[*].id"],
        ["[for _V in _L : _E]", "{ for _V in _L : _V => _E }", "[for v in xs : v.a]", "{ for v in xs : v => v.a }"],
        ["\"%{if _C} a %{~endif}\"", "_C", "\"%{ if c } a %{~ endif }\"", "c"],
    ]);
}

#[test]
fn variadic_captures_keep_their_comments_and_may_be_empty() {
    let joined = |before, after| ["f([__A], [__B])", "[__A, __B]", before, after];
    assert_rewrites(&[
        joined("f([], [])", "[]"),
        joined("f([1], [])", "[1]"),
        joined("f([], [\n  2,\n])", "[2]"),
        joined("f([1], [\n  2, # two\n])", "[1, 2, # two\n]"),
        joined("f([1, 2], [3])", "[1, 2, 3]"),
        ["f([__A], [__B])", "[0, __A, __B]", "f([], [])", "[0]"],
        ["f([__A], [__B])", "[__A, __B, 0]", "f([], [])", "[0]"],
        ["f(__ALL)", "g(__ALL)", "f(\n  1, # one\n  2,\n)", "g(\n  1, # one\n  2,\n)"],
        ["f(__ALL...)", "g(0, __ALL...)", "f(1, xs...)", "g(0, 1, xs...)"],
    ]);
}

#[test]
fn rewrite_that_would_change_semantics_is_not_applied() {
    for [pattern, replacement, code, reason] in [
        ["f(_X)", "[for v in l : _X]", "f(v)", "would hide `v`"],
        ["f(_X)", "var.a", "[for var in l : f(1)]", "`var` is a loop variable here"],
        ["[for _V in _L : _E]", "[for w in _L : _E]", "[for v in l : v.id]", "use `v` outside the loop"],
        ["[for _V in _L : _E]", "_E", "[for v in l : v.id]", "use `v` outside the loop"],
        ["[for _V in _L : _]", "f(_V)", "[for v in l : 1]", "use `v` outside the loop"],
        ["[for _V in _L : _E]", "[for _V in _L : var.a]", "[for var in l : 1]", "`var` is a loop variable here"],
        ["[for _V in _L : _E]", "[for _V in _L : f(_L)]", "[for v in v : 1]", "would hide `v`"],
        ["_M[_K]", "_M._K", "m[\"a b\"]", "is not a name"],
        ["f(__ALL)", "g(1, __ALL...)", "f()", "nothing to expand"],
        ["f(_X)", "g(_X)", "f(/* why */ 1)", "`hclmend rewrite --unsafe-fixes`"],
    ] {
        assert_eq!(
            run_rewrite(pattern, replacement, code).assert_exit_code(1).assert_stderr_contains(reason).stdout,
            format!("x = {code}\n")
        );
    }
}

#[test]
fn invalid_pattern_is_reported_with_its_location() {
    for [pattern, replacement, location] in [
        ["f($A)", "1", "PATTERN:1:3"],
        ["f(_A)", "g(_B)", "REPLACEMENT:1:3"],
        ["f(_)", "g(_)", "REPLACEMENT:1:3"],
        ["f(_list)", "_list", "PATTERN:1:3"],
        ["_F(1)", "2", "PATTERN:1:1"],
        ["f(__A, __B)", "1", "PATTERN:1:8"],
        ["f(__A)", "1 + __A", "REPLACEMENT:1:5"],
        ["{ a = 1, a = 1 }", "1", "PATTERN:1:3"],
    ] {
        run_rewrite(pattern, replacement, "f(1)")
            .assert_error(if pattern.contains('$') { "syntax" } else { "invalid-config" }, location);
    }
}

#[test]
fn rewrite_respects_file_kinds_exclusions_and_suppressions() {
    let suppressed = "x = f(1) # hclmend:ignore rewrite\n";
    let sandbox = Sandbox::new(&[(".hclmend.hcl", "exclude = [\"vendor\"]\n"), ("kept.tf", suppressed)]);
    ["main.tf", "vendor/main.tf", "job.hcl"].iter().for_each(|name| sandbox.write(name, "x = f(1)\n"));
    let mut files = sandbox.files();
    sandbox
        .run(&["rewrite", "--dry-run", "f(_X)", "-_X"])
        .assert_exit_code(1)
        .assert_stdout_contains("-x = f(1)\n+x = -1\n");
    assert_eq!(sandbox.files(), files);
    sandbox.run(&["rewrite", "f(_X)", "-_X"]).assert_exit_code(0);
    files.insert("main.tf".into(), "x = -1\n".into());
    assert_eq!(sandbox.files(), files);
}

#[test]
fn replacement_is_formatted_only_in_a_formatted_file() {
    assert_rewrites(&[
        ["f(_A, _B)", "g( _B,{k=_A},- 1 )", "f(1, 2)", "g(2, { k = 1 }, -1)"],
        ["f(_A)", "\"a ${ _A }  b\"", "f(c)", "\"a ${c}  b\""],
        ["f(_A, _B)", "g(_B,_A)", "[f(1, 2),3]", "[g(2,1),3]"],
    ]);
}
