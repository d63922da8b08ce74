//! Which codemods run, and on which files.

use crate::sandbox::{BROKEN, Run, Sandbox, fixed_source};

#[test]
fn flags_override_the_config_and_an_id_overrides_its_group() {
    let code = format!("{BROKEN}a = lookup(m, k)\nb = c.0\n");
    let ignoring = "select = [\"all\"]\nignore = [\"legacy-index\"]\n";
    for (config, args, ids) in [
        ("", "", "self-reference"),
        ("", "--select modernize", "lookup-to-index legacy-index"),
        ("", "--select legacy-index,repair", "self-reference legacy-index"),
        ("", "--select legacy-index --select repair", "self-reference legacy-index"),
        ("", "--extend-select legacy-index", "self-reference legacy-index"),
        ("", "--select all --ignore repair,legacy-index", "lookup-to-index"),
        ("", "--select legacy-index --ignore modernize", "legacy-index"),
        ("", "--select legacy-index --ignore legacy-index", ""),
        ("select = []", "", ""),
        (ignoring, "", "self-reference lookup-to-index"),
        (ignoring, "--select legacy-index", "legacy-index"),
        (ignoring, "--extend-select legacy-index", "self-reference lookup-to-index legacy-index"),
        (ignoring, "--ignore repair", "lookup-to-index"),
    ] {
        let sandbox = Sandbox::new(&[("main.tf", &code), (".hclmend.hcl", config)]);
        assert_eq!(sandbox.list_finding_fields("codemod", args), ids, "{config} {args}");
    }
}

#[test]
fn ignore_rules_and_globs_select_the_files() {
    let sandbox = Sandbox::new(&[(".gitignore", "built/\n"), (".hclmend.hcl", "exclude = [\"vendor/**\"]\n")]);
    let skipped = [".terraform/m.tf", ".terragrunt-cache/m.tf", ".git/m.tf", "job.hcl", "vendor/x/m.tf"];
    for name in ["a.tf", "built/m.tf", "env/b.tofu", "env/deep/m.tf"].into_iter().chain(skipped) {
        sandbox.write(name, BROKEN);
    }
    for (args, paths) in [
        ("", "a.tf env/b.tofu env/deep/m.tf"),
        ("--no-ignore", "a.tf built/m.tf env/b.tofu env/deep/m.tf"),
        ("env env/deep env/b.tofu", "env/b.tofu env/deep/m.tf"),
        ("--exclude deep", "a.tf env/b.tofu"),
        ("--exclude env/*.tofu --exclude ./a.tf", "env/deep/m.tf"),
        ("--include *.tofu", "env/b.tofu"),
        ("--exclude ./m.tf", "a.tf env/b.tofu env/deep/m.tf"),
        ("--exclude deep,{a,z}.tf", "env/b.tofu"),
        ("--include env --exclude *.tofu", "env/deep/m.tf"),
        ("built/m.tf job.hcl", "built/m.tf"),
        ("--exclude a.tf a.tf vendor/x/m.tf", ""),
    ] {
        assert_eq!(sandbox.list_finding_fields("path", args), paths, "{args}");
    }
}

#[test]
fn exclude_accepts_the_prefix_of_a_path_argument() {
    let sandbox = Sandbox::new(&[("repo/main.tf", BROKEN), ("repo/vendor/main.tf", BROKEN), ("elsewhere/.keep", "")]);
    let absolute = sandbox.path("repo").to_string_lossy().into_owned();
    for repo in ["../repo", &absolute] {
        let mut command = sandbox.command(&["check", repo, "--exclude", &format!("{repo}/vendor")]);
        Run::of(command.current_dir(sandbox.path("elsewhere")), "")
            .assert_exit_code(1)
            .assert_stderr_contains("1 finding in 1 file");
    }
    sandbox.run(&["check", "--exclude", "../vendor"]).assert_error("usage", "../vendor");
}

#[test]
fn only_named_files_are_written() {
    let sibling = BROKEN.replace("\"a\"", "\"b\"").replace(".a[", ".b[");
    let sandbox = Sandbox::new(&[("my module/a b.tf", BROKEN), ("my module/sibling.tf", &sibling)]);
    sandbox.run(&["fix", "my module/a b.tf"]).assert_exit_code(0);
    assert_eq!(sandbox.read("my module/a b.tf"), fixed_source());
    assert_eq!(sandbox.read("my module/sibling.tf"), sibling);
}

#[test]
fn a_nested_config_is_read_unless_its_files_are_excluded() {
    let sandbox = Sandbox::new(&[("sub/main.tf", BROKEN), ("sub/.hclmend.hcl", "select = []\n")]);
    sandbox.write(".hclmend.hcl", "exclude = [\"*.hcl\"]\n");
    assert_eq!(sandbox.list_finding_fields("path", ""), "");
    sandbox.write("sub/.hclmend.hcl", "# saved with bare returns\rselect = []\r");
    sandbox.run(&["check"]).assert_error("invalid-config", "sub/.hclmend.hcl");
    assert_eq!(sandbox.list_finding_fields("path", "--exclude sub"), "");
    sandbox.write(".hclmend.hcl", "exclude = [\"sub/**/*.tf\"]\n");
    assert_eq!(sandbox.list_finding_fields("path", ""), "");
}
