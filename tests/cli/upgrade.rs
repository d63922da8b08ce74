//! `upgrade`: its arguments, the starting version, the state file and the summary. Rewrites are in tests/cases/upgrade.

use crate::sandbox::Sandbox;
use serde_json::json;

const OLD_LOCALS: &str = "locals {\n  mode = 0644\n  name = \"${local.mode}\"\n}\n";

const SECRET: &str = r#"resource "kubernetes_secret" "token" {
  metadata {
    generate_name = "token-"
  }
}
"#;

fn format_requirement(provider: &str, constraint: &str) -> String {
    let entry = format!("{provider} = {{ source = \"hashicorp/{provider}\", version = \"{constraint}\" }}");
    format!("terraform {{\n  required_providers {{\n    {entry}\n  }}\n}}\n")
}

fn format_state(name: &str) -> String {
    let metadata = json!([{ "name": "token-x7k2p", "namespace": "web" }]);
    let attributes = json!({ "id": "web/token-x7k2p", "metadata": metadata, "data": { "password": "hunter2" } });
    let resource = json!({ "mode": "managed", "type": "kubernetes_secret", "name": name, "instances": [{ "attributes": attributes }] });
    json!({ "version": 4, "resources": [resource] }).to_string()
}

#[test]
fn bad_input_is_an_error_and_nothing_is_written() {
    let sandbox = Sandbox::new(&[
        ("legacy/main.tf", "locals { a = 1, b = \"${local.a}\" }\n"),
        ("current/main.tf", &format_requirement("aws", "~> 6.0")),
        ("prod/main.tf", SECRET),
        ("staging/main.tf", SECRET),
        ("text.tfstate", "hunter2"),
        ("plan.json", "{\"format_version\": \"1.0\"}"),
        ("other.tfstate", &format_state("other")),
        ("ambiguous.tfstate", &format_state("token")),
    ]);
    let original = sandbox.files();
    for (arguments, kind, subject) in [
        ("--to oci=5", "usage", "`oci`"),
        ("--to aws", "usage", "NAME=MAJOR"),
        ("--to aws=2", "usage", "aws 2"),
        ("--to azurerm=5", "usage", "azurerm 5"),
        ("--to aws=5 --to aws=6", "usage", "`aws`"),
        ("--from aws=old", "usage", "`old`"),
        ("--from google=8", "usage", "downgrade"),
        ("--from aws=5 --to aws=4", "usage", "downgrade"),
        ("--to terraform=1 --to aws=5", "usage", "downgrade"),
        ("--ignore aws-9", "usage", "`aws-9`"),
        ("-", "usage", "stdin"),
        ("--state absent.tfstate", "read", "absent.tfstate"),
        ("--state text.tfstate", "usage", "text.tfstate"),
        ("--state plan.json", "usage", "plan.json"),
        ("--state other.tfstate", "usage", "other.tfstate"),
        ("--state ambiguous.tfstate", "usage", "staging"),
    ] {
        let run = sandbox.run(&Vec::from_iter(["upgrade"].into_iter().chain(arguments.split(' '))));
        assert!(!run.assert_error(kind, subject).stderr.contains("hunter2"), "{arguments}");
        assert_eq!(sandbox.files(), original, "{arguments}");
    }
}

#[test]
fn only_ids_leave_the_state_and_a_second_run_accepts_it() {
    let sandbox = Sandbox::new(&[("main.tf", SECRET), ("pulled.json", &format_state("token"))]);
    sandbox.run(&["upgrade", "--unsafe-fixes"]).assert_exit_code(1);
    assert_eq!(sandbox.read("main.tf"), SECRET, "without an ID the type must not change");

    let arguments = ["upgrade", "--unsafe-fixes", "--state", "pulled.json"];
    let run = sandbox.run(&arguments).assert_exit_code(0).assert_stderr_contains("Delete upgrade_state.tf");
    assert!(sandbox.read("upgrade_state.tf").contains("\"web/token-x7k2p\""));
    assert!(
        ![run.stdout, run.stderr, sandbox.read("main.tf"), sandbox.read("upgrade_state.tf")]
            .concat()
            .contains("hunter2")
    );
    let upgraded = sandbox.files();
    sandbox.run(&arguments).assert_exit_code(0);
    assert_eq!(sandbox.files(), upgraded);
}

#[test]
fn the_starting_version_comes_from_the_flag_the_lock_file_or_a_caller() {
    let lock = "provider \"registry.terraform.io/hashicorp/aws\" {\n  version = \"4.67.0\"\n}\n";
    let call = "module \"child\" {\n  source = \"./child\"\n}\n";
    let summarize = |root_file: (&str, &str), flags: &[&str]| {
        let sandbox =
            Sandbox::new(&[("main.tf", call), root_file, ("child/main.tf", "resource \"aws_vpc\" \"main\" {}\n")]);
        let stderr = sandbox.run(&[&["upgrade", "child"], flags].concat()).assert_exit_code(0).stderr;
        stderr.lines().find(|line| line.starts_with("aws:")).unwrap().to_owned()
    };
    assert_eq!(summarize(("versions.tf", &format_requirement("aws", "~> 3.5")), &[]), "aws: 3 to 6");
    assert_eq!(
        summarize(("versions.tf", &format_requirement("aws", ">= 3.5")), &[]),
        "aws: to 6, from an unknown version"
    );
    assert_eq!(summarize((".terraform.lock.hcl", lock), &[]), "aws: 4 to 6");
    assert_eq!(summarize((".terraform.lock.hcl", lock), &["--from", "aws=2"]), "aws: 2 to 6");
}

#[test]
fn a_rule_that_also_matches_current_code_needs_the_starting_version() {
    let sandbox = Sandbox::new(&[("main.tf", OLD_LOCALS)]);
    sandbox.run(&["upgrade", "--dry-run"]).assert_exit_code(1).assert_stderr_contains("pass --from terraform=0.11");
    let stderr = sandbox.run(&["upgrade", "--from", "terraform=0.11"]).assert_exit_code(0).stderr;
    assert!(!stderr.contains("--from"), "{stderr}");
    assert_eq!(sandbox.read("main.tf"), "locals {\n  mode = 420\n  name = local.mode\n}\n");
}

#[test]
fn a_provider_past_its_newest_pack_is_left_alone() {
    let text = format_requirement("azurerm", "~> 5.0") + "\nresource \"azurerm_future\" \"a\" {}\n";
    let sandbox = Sandbox::new(&[("main.tf", &text)]);
    sandbox.run(&["upgrade"]).assert_exit_code(0);
    assert_eq!(sandbox.read("main.tf"), text);
}

#[test]
fn findings_have_the_guide_of_the_version_that_made_the_change() {
    let sandbox = Sandbox::new(&[("main.tf", "resource \"aws_db_security_group\" \"a\" {}\n")]);
    let report = sandbox.run(&["upgrade", "--ignore", "aws-5", "--format", "json"]).assert_exit_code(1).json();
    assert!(report["findings"][0]["help"].as_str().unwrap().ends_with("/guides/version-5-upgrade"), "{report}");
}

#[test]
fn the_config_and_suppression_comments_accept_upgrade_ids() {
    let text = "locals {\n  a = \"${1}\" # hclmend:ignore target-schema\n}\n";
    let sandbox =
        Sandbox::new(&[("main.tf", text), (".hclmend.hcl", "ignore = [\"interpolation-only\", \"aws-4\"]\n")]);
    sandbox.run(&["check"]).assert_exit_code(0);
    sandbox.run(&["upgrade"]).assert_exit_code(0);
    assert_eq!(sandbox.read("main.tf"), text);
}

#[cfg(unix)]
#[test]
fn a_file_shared_through_symlinks_passes_through_every_phase() {
    let shared =
        "terraform { required_version = \"~> 0.11\" }\n\nvariable \"a\" { type = \"string\", default = \"\" }\n";
    let sandbox = Sandbox::new(&[("shared.tf", shared), ("prod/main.tf", ""), ("staging/main.tf", "")]);
    for link in ["prod/shared.tf", "staging/shared.tf"] {
        std::os::unix::fs::symlink("../shared.tf", sandbox.path(link)).unwrap();
    }
    sandbox.run(&["upgrade"]).assert_exit_code(0);
    assert!(sandbox.path("prod/shared.tf").is_symlink());
    let expected =
        "terraform { required_version = \"~> 1.0\" }\n\nvariable \"a\" {\n  type    = string\n  default = \"\"\n}\n";
    assert_eq!(sandbox.read("shared.tf"), expected);
}
