//! `.hclmend.hcl`.

use crate::sandbox::{BROKEN, Run, Sandbox};

const EMPTY_SELECTION: &str = "select = []\n";

#[test]
fn files_of_format_version_1_keep_their_meaning() {
    let sandbox = Sandbox::copy_of("tests/cli/version_1");
    sandbox.run(&["test"]).assert_exit_code(0).assert_stdout_contains("3 passed, 0 failed");

    sandbox.write("main.tf", "a = lookup(m, b.0)\nresource \"aws_eip\" \"a\" {\n  managed = false\n}\n");
    sandbox.write("servers.tf", &Sandbox::copy_of("testdata/example").read("servers.tf"));
    sandbox.write("live/terragrunt.hcl", "a = get_env(\"TEAM_A\", 1)\n");
    sandbox.write("vendor/main.tf", BROKEN);
    assert_eq!(sandbox.list_finding_fields("codemod", ""), "team/env lookup-to-index team/upgrade");
    sandbox.run(&["fix"]).assert_exit_code(1).assert_stderr_contains("1 unsafe fix available");
    sandbox.run(&["explain", "team/upgrade"]).assert_exit_code(0).assert_stdout_contains("See the upgrade guide.");
}

#[test]
fn nearest_config_in_the_repository_applies() {
    let sandbox = Sandbox::new(&[
        (".hclmend.hcl", EMPTY_SELECTION),
        ("inherits/deep/main.tf", BROKEN),
        ("own/.hclmend.hcl", ""),
        ("own/deep/main.tf", BROKEN),
        ("repository/.git/HEAD", ""),
        ("repository/main.tf", BROKEN),
        ("other.hcl", ""),
    ]);
    assert_eq!(sandbox.list_finding_fields("path", ""), "own/deep/main.tf repository/main.tf");
    assert_eq!(sandbox.list_finding_fields("path", "--config other.hcl inherits"), "inherits/deep/main.tf");
    assert_eq!(sandbox.list_finding_fields("path", "--config .hclmend.hcl"), "");
    Run::of(sandbox.command(&["check"]).current_dir(sandbox.path("inherits/deep")), "").assert_exit_code(0);
}

#[test]
fn config_paths_are_relative_to_the_config() {
    let sandbox = Sandbox::new(&[
        ("infra/.hclmend.hcl", "exclude = [\"env/old\"]\ncodemods = [\"../tools\"]\n"),
        ("tools/a.codemod.hcl", "codemod \"no-f\" {\n  expression { match = f(_) }\n}\n"),
        ("infra/env/old/main.tf", "a = f(1)\n"),
        ("infra/env/old/.hclmend.hcl", "not read"),
        ("infra/env/new/main.tf", "a = f(1)\n"),
        ("outside/main.tf", "a = f(1)\n"),
    ]);
    assert_eq!(sandbox.list_finding_fields("path", "--select no-f"), "infra/env/new/main.tf");
    let mut command = sandbox.command(&["check", "--format", "short"]);
    let run = Run::of(command.current_dir(sandbox.path("infra/env")), "").assert_exit_code(1);
    assert_eq!(run.stdout, "new/main.tf:1:5: no-f matches `f(_)`\n");
}

#[test]
fn invalid_config_is_reported_with_its_location_and_nothing_is_written() {
    for (config, position) in [
        ("selct = []", "1:1"),
        ("select = \"all\"", "1:10"),
        ("select = [all]", "1:11"),
        ("\nignore = [\"all\", \"repiar\"]", "2:18"),
        ("exclude = [\"a\", \"[b\"]", "1:17"),
        ("codemods = [\"absent\"]", "1:13"),
        ("per_path_ignores = []", "1:20"),
        ("per_path_ignores = { \"[\" = [] }", "1:22"),
        ("per_path_ignores = { a = [\"b\"] }", "1:27"),
        ("extend_safe_fixes = [\"b\"]", "1:22"),
        ("options = {}", "1:1"),
        ("options \"sort-policy-bucket\" {}", "1:9"),
        ("options \"sort-policy-buckets\" { ordr = [] }", "1:33"),
        ("options \"vra-version-guard\" { guard = \"ignore\" }", "1:39"),
        ("options \"self-reference\" {}\noptions \"self-reference\" {}", "2:9"),
        ("select = [,]", "1:11"),
    ] {
        let sandbox = Sandbox::new(&[("a/main.tf", BROKEN), ("z/main.tf", BROKEN), ("z/.hclmend.hcl", config)]);
        sandbox.run(&["fix", "--format", "short"]).assert_error(
            if config.contains("[,]") { "syntax" } else { "invalid-config" },
            &format!("z/.hclmend.hcl:{position}:"),
        );
        assert_eq!(sandbox.read("a/main.tf"), BROKEN);
    }
}

#[test]
fn extend_inherits_a_config_whose_paths_stay_relative_to_it() {
    let base = "select = [\"modernize\"]\nexclude = [\"team/old\"]\ncodemods = [\"tools\"]\n";
    let code = "a = lookup(m, k)\nb = c.0\nd = f(1)\n";
    for (config, expected) in [
        ("", "lookup-to-index legacy-index no-f"),
        ("ignore = [\"legacy-index\", \"no-f\"]", "lookup-to-index"),
        ("select = [\"legacy-index\"]", "legacy-index no-f"),
        ("exclude = [\"main.tf\"]", ""),
    ] {
        let sandbox = Sandbox::new(&[
            ("base.hcl", base),
            (".hclmend.hcl", "extend = \"base.hcl\"\n"),
            ("tools/a.codemod.hcl", "codemod \"no-f\" {\n  expression { match = f(_) }\n}\n"),
            ("team/.hclmend.hcl", &format!("extend = \"../.hclmend.hcl\"\n{config}\n")),
            ("team/main.tf", code),
            ("team/old/main.tf", code),
        ]);
        assert_eq!(sandbox.list_finding_fields("codemod", ""), expected, "{config}");
    }
}

#[test]
fn extend_rejects_a_cycle_and_a_missing_file() {
    for (base, location) in [
        ("extend = \"x/../.hclmend.hcl\"", "base.hcl:1:10"),
        ("extend = \"missing.hcl\"", "base.hcl:1:10"),
        ("x = 1", "base.hcl:1:1"),
    ] {
        let sandbox =
            Sandbox::new(&[(".hclmend.hcl", "extend = \"base.hcl\""), ("base.hcl", base), ("x/main.tf", BROKEN)]);
        sandbox.run(&["fix"]).assert_error("invalid-config", location);
        assert_eq!(sandbox.read("x/main.tf"), BROKEN);
    }
}
