//! Symbolic links, and files that modules share through them.

use crate::sandbox::Sandbox;
use crate::{BROKEN, FIX_SPANNING, SPANNING, fixed_source};
use std::fs;
use std::path::Path;

fn create_symlink(sandbox: &Sandbox, name: &str, target: impl AsRef<Path>) {
    fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(target, sandbox.path(name)).unwrap();
}

#[test]
fn shared_file_is_fixed_once_and_its_symlinks_are_preserved() {
    for target in ["common/web.tf", "common/web.inc"] {
        let sandbox = Sandbox::new(&[(target, BROKEN)]);
        create_symlink(&sandbox, "dev/web.tf", format!("../{target}"));
        create_symlink(&sandbox, "prod/web.tf", "../dev/web.tf");
        let diff = sandbox
            .run(&["fix", "--dry-run"])
            .assert_exit_code(1)
            .assert_stdout_contains(&format!("+++ b/{target}"))
            .stdout;
        assert_eq!(diff.matches("+++ ").count(), 1);
        sandbox.run(&["fix"]).assert_exit_code(0).assert_stderr_contains("Fixed 1 finding in 1 file");
        assert_eq!(sandbox.files(), [(target.to_owned(), fixed_source(BROKEN))].into());
        assert!(sandbox.path("dev/web.tf").is_symlink() && sandbox.path("prod/web.tf").is_symlink());
    }
}

#[test]
fn shared_file_is_not_fixed_if_one_module_blocks_the_fix() {
    for paths in [".", "dev"] {
        let blocker = ("prod/more.tf.json", r#"{"output": {"id": {"value": "${null_resource.step.id}"}}}"#);
        let sandbox = Sandbox::new(&[("dev/main.tf", SPANNING[1].1), ("dev/a.tf", SPANNING[0].1), blocker]);
        create_symlink(&sandbox, "prod/main.tf", "../dev/main.tf");
        let before = sandbox.files();
        sandbox.run(&[FIX_SPANNING, &[paths]].concat()).assert_exit_code(1).assert_stdout_contains("no fix");
        assert_eq!(sandbox.files(), before);
    }
}

#[test]
fn shared_file_is_not_fixed_if_an_unselected_module_would_change() {
    let sandbox = Sandbox::new(&[("dev/main.tf", SPANNING[1].1), ("prod/a.tf", SPANNING[0].1)]);
    create_symlink(&sandbox, "prod/main.tf", "../dev/main.tf");
    let before = sandbox.files();
    sandbox.run(&[FIX_SPANNING, &["dev"]].concat()).assert_exit_code(1).assert_stdout_contains("no fix");
    assert_eq!(sandbox.files(), before);

    sandbox.run(FIX_SPANNING).assert_exit_code(0);
    assert!(sandbox.read("prod/a.tf").contains("terraform_data.step.id"));
}

#[test]
fn modules_that_share_a_file_are_written_together_or_not_at_all() {
    let sandbox = Sandbox::new(&[("dev/main.tf", SPANNING[1].1), ("prod/a.tf", SPANNING[0].1)]);
    create_symlink(&sandbox, "prod/main.tf", "../dev/main.tf");
    fs::set_permissions(sandbox.path("prod/a.tf"), std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    let before = sandbox.files();
    sandbox.run(FIX_SPANNING).assert_error("write", "prod/a.tf");
    assert_eq!(sandbox.files(), before);
}

#[test]
fn nothing_outside_the_given_paths_is_written() {
    let outside = Sandbox::new(&[("web.tf", BROKEN)]);
    let sandbox = Sandbox::new(&[("common/web.tf", BROKEN)]);
    create_symlink(&sandbox, "near/web.tf", "../common/web.tf");
    create_symlink(&sandbox, "far/web.tf", outside.path("web.tf"));
    create_symlink(&sandbox, "far/directory", outside.path(""));
    for args in [&["near"][..], &["near/web.tf"], &["far"], &["--exclude", "common/**"]] {
        sandbox.run(&[&["fix"], args].concat()).assert_exit_code(1).assert_stdout_contains("no fix");
    }
    assert_eq!([sandbox.read("common/web.tf"), outside.read("web.tf")], [BROKEN; 2]);
}

#[test]
fn symlink_loops_terminate() {
    let sandbox = Sandbox::new(&[("good/main.tf", BROKEN)]);
    create_symlink(&sandbox, "good/up", "..");
    create_symlink(&sandbox, "bad/ping.tf", "pong.tf");
    create_symlink(&sandbox, "bad/pong.tf", "ping.tf");
    create_symlink(&sandbox, "bad/dangling.tf", "nowhere.tf");
    sandbox.run(&["fix"]).assert_error("read", "ping.tf").assert_error("read", "dangling.tf");
    assert_eq!(sandbox.read("good/main.tf"), fixed_source(BROKEN));
}

#[test]
fn check_and_stdin_offer_no_fix_that_fix_would_refuse() {
    let first = "resource \"a_b\" \"c\" {\n  count = 1\n  connection { host = a_b.c[0].id }\n}\n";
    let sandbox =
        Sandbox::new(&[("one/main.tf", first), ("many/override.tf", "resource \"a_b\" \"c\" { count = 3 }\n")]);
    create_symlink(&sandbox, "many/main.tf", "../one/main.tf");
    sandbox.write(".git/HEAD", "");
    let report =
        sandbox.run(&["check", "--format", "json", "one"]).assert_exit_code(1).assert_stdout_contains("no fix").json();
    assert!(report["findings"][0]["fix"].is_null());
    assert_eq!(sandbox.pipe(&["fix", "--stdin-filename", "one/main.tf", "-"], first).assert_exit_code(1).stdout, first);

    fs::remove_file(sandbox.path("many/override.tf")).unwrap();
    sandbox.run(&["check", "one"]).assert_exit_code(1).assert_stderr_contains("1 fixable");
    sandbox
        .pipe(&["fix", "--stdin-filename", "many/main.tf", "-"], first)
        .assert_exit_code(0)
        .assert_stdout_contains("self.id");
}

#[test]
fn excluded_file_is_not_written_through_a_symlink() {
    for (name, text, flags) in [
        (".hclmend.hcl", "exclude = [\"common\"]\n", &[][..]),
        (".gitignore", "*.inc\n", &[]),
        ("README", "", &["--exclude", "common"]),
    ] {
        let sandbox = Sandbox::new(&[("common/web.inc", BROKEN), (name, text)]);
        create_symlink(&sandbox, "dev/web.tf", "../common/web.inc");
        sandbox.run(&[&["fix"], flags].concat()).assert_exit_code(1).assert_stdout_contains("no fix");
        assert_eq!(sandbox.read("common/web.inc"), BROKEN);
    }
}

#[test]
fn shared_file_prompts_once() {
    let sandbox = Sandbox::new(&[("common/web.tf", BROKEN)]);
    create_symlink(&sandbox, "dev/web.tf", "../common/web.tf");
    let stderr = sandbox.pipe(&["fix", "--interactive"], "y\n").assert_exit_code(0).stderr;
    assert_eq!(stderr.matches("Apply this fix").count(), 1);
    assert_eq!(sandbox.read("common/web.tf"), fixed_source(BROKEN));
}
