//! Files that git ignores are updated where a refactoring needs it, and their contents are never printed.

use crate::sandbox::Sandbox;

const SECRET: &str = "correct-horse";

fn create_repository(variables: &str) -> Sandbox {
    Sandbox::new(&[
        (".gitignore", "*.tfvars\n"),
        ("main.tf", "variable \"user\" {}\n"),
        ("terraform.tfvars", variables),
    ])
}

#[test]
fn dry_run_names_an_ignored_file_without_its_contents() {
    let sandbox = create_repository(&format!("user = \"a\"\npassword = \"{SECRET}\"\n"));
    for format in ["human", "json"] {
        let run = sandbox.run(&["rename", "var.user", "login", "--dry-run", "--format", format]);
        let run = run.assert_exit_code(1).assert_stdout_contains("main.tf").assert_stderr_contains("terraform.tfvars");
        assert!(!run.stdout.contains(SECRET) && !run.stderr.contains(SECRET));
    }
    sandbox.run(&["rename", "var.user", "login"]).assert_exit_code(0);
    assert!(sandbox.read("terraform.tfvars").starts_with("login"));
}

#[test]
fn error_in_an_ignored_file_has_no_snippet() {
    let sandbox = create_repository(&format!("user = \"{SECRET}\" oops\n"));
    let run =
        sandbox.run(&["rename", "var.user", "login"]).assert_exit_code(2).assert_stderr_contains("terraform.tfvars");
    assert!(!run.stderr.contains(SECRET), "{}", run.stderr);
}

#[test]
fn tracked_caller_in_an_ignored_directory_is_updated() {
    let call = "module \"a\" {\n  source = \"../m\"\n  size   = 1\n}\n";
    let sandbox = Sandbox::new_repository(&[
        (".gitignore", "build/\n"),
        ("build/main.tf", call),
        ("m/main.tf", "variable \"size\" {}\n"),
    ]);
    sandbox.run_git(&["add", "--force", "."]);
    sandbox.run(&["rename", "var.size", "capacity", "m", "--dry-run"]).assert_stdout_contains("+  capacity = 1");
}
