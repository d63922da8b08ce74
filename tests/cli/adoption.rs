//! `--add-ignores`, `--since`, `per_path_ignores` and `extend_safe_fixes`.

use crate::sandbox::{BROKEN, Sandbox};

const CONFIG: (&str, &str) = (".hclmend.hcl", "select = [\"repair\", \"modernize\", \"unused-suppression\"]\n");

const UNSUPPRESSED: &str = r#"locals {
  a    = var.a.0
  long = "${lookup(var.b.0, var.c.0)}"

  b = var.b.0 # a note

  c = [
    var.c.0, /* inline */
    var.c[1],
  ]

  # tflint-ignore: some_rule
  d = <<EOT
${var.d.0} ${lookup(var.d, "k")}
EOT

  e = "a ${join(var.e.0,
  [])}"

  f = var.f.*.id.0 # hclmend:ignore legacy-splat a reason
}
"#;

const SUPPRESSED: &str = r#"locals {
  a    = var.a.0                       # hclmend:ignore legacy-index
  long = "${lookup(var.b.0, var.c.0)}" # hclmend:ignore interpolation-only,lookup-to-index,legacy-index

  b = var.b.0 # a note # hclmend:ignore legacy-index

  c = [
    var.c.0, /* inline */ # hclmend:ignore legacy-index
    var.c[1],
  ]

  # hclmend:ignore lookup-to-index
  # hclmend:ignore legacy-index
  # tflint-ignore: some_rule
  d = <<EOT
${var.d.0} ${lookup(var.d, "k")}
EOT

  # hclmend:ignore legacy-index
  e = "a ${join(var.e.0,
  [])}"

  f = var.f.*.id.0 # hclmend:ignore legacy-splat,legacy-index a reason
}
"#;

#[test]
fn add_ignores_suppresses_each_finding_in_any_encoding() {
    let encodings: [fn(&str) -> String; 3] =
        [str::to_owned, |text| format!("\u{feff}{}", text.replace('\n', "\r\n")), |text| text.trim_end().into()];
    for encode in encodings {
        let sandbox = Sandbox::new(&[CONFIG, ("main.tf", &encode(UNSUPPRESSED))]);
        sandbox
            .run(&["check", "--add-ignores", "--dry-run"])
            .assert_exit_code(1)
            .assert_stdout_contains("+++ b/main.tf");
        assert_eq!(sandbox.read("main.tf"), encode(UNSUPPRESSED));
        for arguments in [&["check", "--add-ignores"][..], &["check", "--add-ignores"], &["check"], &["fix"]] {
            sandbox.run(arguments).assert_exit_code(0);
            assert_eq!(sandbox.read("main.tf"), encode(SUPPRESSED));
        }
    }
}

#[test]
fn add_ignores_covers_findings_with_no_safe_fix_and_not_later_ones() {
    let text = "terraform {\n  required_version = \"~> 1.0.0\"\n}\n\nresource \"null_resource\" \"a\" {\n}\n";
    let sandbox = Sandbox::new(&[CONFIG, ("main.tf", text)]);
    sandbox.run(&["check", "--add-ignores"]).assert_exit_code(0);
    sandbox.run(&["check"]).assert_exit_code(0);
    sandbox.write("main.tf", &format!("{}resource \"null_resource\" \"b\" {{}}\n", sandbox.read("main.tf")));
    assert_eq!(sandbox.list_finding_fields("line", ""), "7");
}

#[test]
fn add_ignores_leaves_findings_about_suppression_comments() {
    let text = "a = 1 # hclmend:ignore legacy-index\n\nb = 1 # hclmend:ignore no-such-id\n";
    let sandbox = Sandbox::new(&[CONFIG, ("main.tf", text)]);
    sandbox.run(&["check", "--add-ignores"]).assert_exit_code(1);
    assert_eq!(sandbox.read("main.tf"), text);
}

/// Returns a repository on the branch `feature`. `main` has advanced since, and fixed `a`.
fn create_branched_repository() -> Sandbox {
    let padding = "# padding\n".repeat(10);
    let sandbox = Sandbox::new_repository(&[
        CONFIG,
        ("infra/main.tf", "a = l.0\nb = l.1\n"),
        ("infra/old name.tf", &format!("r = l.0\n{padding}")),
        ("untouched/main.tf", "u = l.0\nbroken = ]\n"),
    ]);
    sandbox.run_git(&["branch", "feature"]);
    sandbox.write("infra/main.tf", "a = l[0]\nb = l.1\n");
    sandbox.commit_all();
    sandbox.run_git(&["switch", "feature"]);
    sandbox.write("infra/main.tf", "c = l.2\na = l.0\nb = l.1\n");
    sandbox.run_git(&["mv", "infra/old name.tf", "infra/größe.tf"]);
    sandbox.commit_all();
    sandbox
}

#[test]
fn since_reports_and_fixes_committed_uncommitted_and_untracked_lines() {
    let sandbox = create_branched_repository();
    sandbox.write("infra/main.tf", "c = l.2\r\na = l.0\r\nb = l.1\r\nd = l.3\r\n");
    sandbox.write("new/main.tf", "n = l.0\n");
    assert_eq!(sandbox.list_finding_fields("path", "--since main"), "infra/main.tf infra/main.tf new/main.tf");
    assert_eq!(sandbox.list_finding_fields("line", "--since main infra"), "1 4");
    assert_eq!(sandbox.list_finding_fields("line", "--since HEAD infra/main.tf"), "4");
    sandbox.run(&["fix", "--since", "main"]).assert_exit_code(0);
    assert_eq!(sandbox.read("infra/main.tf"), "c = l[2]\r\na = l.0\r\nb = l.1\r\nd = l[3]\r\n");
    assert_eq!(sandbox.read("new/main.tf"), "n = l[0]\n");
}

#[test]
fn since_tracks_lines_across_iterations_and_compares_stdin() {
    let sandbox = Sandbox::new_repository(&[CONFIG, ("main.tf", "old = l.0\n")]);
    let text = "x = \"${lookup(\n  l.0,\n  k\n)}\"\n\nold = l.0\n";
    let run = sandbox.pipe(&["fix", "--since", "HEAD", "--stdin-filename", "main.tf", "-"], text);
    assert_eq!(run.assert_exit_code(0).stdout, "x = l[0][k]\n\nold = l.0\n");
}

#[test]
fn since_requires_a_repository_and_a_known_revision() {
    let sandbox = Sandbox::new_repository(&[("main.tf", BROKEN)]);
    for revision in ["--since=missing", "--since=--all", "--since="] {
        sandbox.run(&["fix", revision]).assert_error("usage", "--since");
    }
    std::fs::remove_dir_all(sandbox.path(".git")).unwrap();
    sandbox.run(&["fix", "--since", "HEAD"]).assert_error("usage", "--since");
    assert_eq!(sandbox.read("main.tf"), BROKEN);
}

#[test]
fn since_works_in_a_shallow_clone_or_gives_the_command_that_makes_it_work() {
    let origin = create_branched_repository();
    let url = format!("file://{}", origin.path("").display());
    for flags in
        [["--depth=1", "--single-branch"], ["--depth=1", "--no-single-branch"], ["--depth=2", "--no-single-branch"]]
    {
        let clone = Sandbox::new(&[]);
        std::fs::remove_dir(clone.path(".git")).unwrap();
        clone.run_git(&["clone", flags[0], flags[1], &url, "."]);
        if flags[0] == "--depth=1" {
            let stderr = clone.run(&["check", "--since", "origin/main"]).assert_error("usage", "`git fetch").stderr;
            let command = stderr.split("`git ").nth(1).unwrap().split('`').next().unwrap();
            clone.run_git(&Vec::from_iter(command.split(' ')));
        }
        assert_eq!(clone.list_finding_fields("line", "--since origin/main"), "1");
    }
}

#[test]
fn per_path_ignores_turns_codemods_off_by_glob() {
    let config = "per_path_ignores = {\n  \"legacy/**\" = [\"modernize\"]\n  \"generated.tf\" = [\"all\"]\n}\n";
    let text = format!("{BROKEN}a = l.0\n");
    let sandbox = Sandbox::new(&[
        (".hclmend.hcl", config),
        ("legacy/a/.hclmend.hcl", "extend = \"../../.hclmend.hcl\"\n"),
        ("legacy/a/main.tf", &text),
        ("new/main.tf", &text),
        ("other/generated.tf", &format!("{text}# hclmend:ignore no-such-id\n")),
    ]);
    for (path, expected) in [("legacy", "self-reference"), ("new", "self-reference legacy-index"), ("other", "")] {
        assert_eq!(sandbox.list_finding_fields("codemod", &format!("--select repair,modernize {path}")), expected);
    }
}

#[test]
fn fix_does_not_edit_a_file_in_which_its_codemod_is_turned_off() {
    let sandbox = Sandbox::new(&[
        (".hclmend.hcl", "per_path_ignores = { \"outputs.tf\" = [\"null-resource\"] }\n"),
        ("main.tf", "resource \"null_resource\" \"a\" {}\n"),
        ("outputs.tf", "output \"a\" {\n  value = null_resource.a.id\n}\n"),
    ]);
    let expected = sandbox.files();
    sandbox.run(&["fix", "--select", "null-resource", "--unsafe-fixes"]).assert_exit_code(1);
    assert_eq!(sandbox.files(), expected);
}

#[test]
fn extend_safe_fixes_applies_the_unsafe_fixes_of_the_listed_codemods_only() {
    let config = "select = [\"modernize\"]\nextend_safe_fixes = [\"null-resource\"]\n";
    let text = "resource \"null_resource\" \"a\" {}\n\nlocals {\n  a = lookup(var.m, /* why */ 1)\n}\n";
    let sandbox = Sandbox::new(&[(".hclmend.hcl", config), ("main.tf", text)]);
    sandbox.run(&["check", "--format", "short"]).assert_stdout_contains("null-resource [*]");
    sandbox.run(&["fix"]).assert_exit_code(1);
    assert!(sandbox.read("main.tf").contains("resource \"terraform_data\""));
    assert_eq!(sandbox.list_finding_fields("codemod", ""), "lookup-to-index");
}
