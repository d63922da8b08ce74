//! Writes in an unfavorable environment. `src/vfs/write/tests.rs` injects faults into single renames.

use crate::sandbox::{Run, Sandbox};
use crate::{BROKEN, FIX_SPANNING, SPANNING, fixed_source, run_with_ulimit};

#[test]
fn full_disk_leaves_the_module_unmodified() {
    let sandbox = Sandbox::new(&SPANNING);
    sandbox.write("z.tf", &format!("{}{}", SPANNING[2].1, "# padding\n".repeat(2_000)));
    let mut expected = sandbox.files();
    sandbox.write("small/main.tf", BROKEN);
    expected.insert("small/main.tf".into(), fixed_source(BROKEN));
    run_with_ulimit(&sandbox, "-f 8", FIX_SPANNING).assert_error("write", "z.tf");
    assert_eq!(sandbox.files(), expected);
}

#[test]
fn journal_in_the_work_tree_is_not_trusted() {
    let sandbox = Sandbox::new(&[
        ("infra/main.tf", BROKEN),
        ("infra/.hclmend-journal", r#"["main.tf", "../scripts/deploy.sh"]"#),
        ("infra/.main.tf.hclmend-old", "old"),
        ("scripts/deploy.sh", "original"),
        ("scripts/.deploy.sh.hclmend-old", "original"),
        ("scripts/.deploy.sh.hclmend-new", "replaced"),
    ]);
    let mut expected = sandbox.files();
    expected.insert("infra/main.tf".into(), fixed_source(BROKEN));
    sandbox.run(&["fix", "infra/main.tf"]).assert_exit_code(0);
    assert_eq!(sandbox.files(), expected);
}

#[test]
fn write_needs_no_home_directory_and_no_git() {
    let sandbox = Sandbox::new(&[("main.tf", BROKEN)]);
    Run::of(sandbox.command(&["fix"]).env_clear().env("PATH", sandbox.path("")), "").assert_exit_code(0);
    assert_eq!(sandbox.files(), [("main.tf".to_owned(), fixed_source(BROKEN))].into());
}

#[test]
fn many_repositories_fit_in_the_file_descriptor_limit() {
    let (sandbox, names) = (Sandbox::new(&[]), Vec::from_iter((0..300).map(|index| format!("clone{index}"))));
    for name in &names {
        sandbox.write(&format!("{name}/.git/HEAD"), "");
        sandbox.write(&format!("{name}/main.tf"), BROKEN);
    }
    let arguments = Vec::from_iter(["fix", "--no-ignore"].into_iter().chain(names.iter().map(String::as_str)));
    run_with_ulimit(&sandbox, "-n 256", &arguments).assert_exit_code(0);
    assert_eq!(Vec::from_iter(sandbox.files().into_values()), vec![fixed_source(BROKEN); names.len()]);
}
