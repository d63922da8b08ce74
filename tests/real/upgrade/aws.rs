//! What aws 2.30 applied against moto plans on the current provider with nothing but imports.

use crate::harness::{Engine, Sandbox, find_installed, isolated, run_in_loopback_namespace};
use serde_json::Value;
use std::fs::{self, File};
use std::process::Child;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// The AWS mock, on the port that the fixture's `endpoints` name.
struct MotoServer {
    process: Child,
    log_directory: TempDir,
}

impl MotoServer {
    fn start() -> Self {
        let log_directory = TempDir::new().unwrap();
        let log = File::create(log_directory.path().join("moto.log")).unwrap();
        let mut command = isolated(&find_installed("moto/bin/moto_server"));
        command.args(["-H", "127.0.0.1", "-p", "5000"]);
        let process = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        let mut server = Self { process, log_directory };
        server.wait_until_listening();
        server
    }

    fn wait_until_listening(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(180);
        loop {
            let log = fs::read_to_string(self.log_directory.path().join("moto.log")).unwrap();
            if log.contains("Running on") {
                return;
            }
            let has_exited = self.process.try_wait().unwrap().is_some();
            assert!(!has_exited && Instant::now() < deadline, "moto did not start:\n{log}");
            std::thread::sleep(Duration::from_millis(250));
        }
    }
}

impl Drop for MotoServer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn list_imported_addresses(plan: &Value) -> Vec<&str> {
    let changes = plan["resource_changes"].as_array().unwrap().iter();
    let imports = changes.filter(|resource| resource["change"]["importing"].is_object());
    let mut addresses = Vec::from_iter(imports.map(|resource| resource["address"].as_str().unwrap()));
    addresses.sort_unstable();
    addresses
}

#[test]
fn plan_after_safe_fixes_has_only_imports() {
    run_in_loopback_namespace(assert_plan_has_only_imports);
}

fn assert_plan_has_only_imports() {
    let _moto = MotoServer::start();
    let sandbox = Sandbox::new(Engine::Terraform);
    sandbox.write("main.tf", include_str!("fixtures/aws/main.tf"));
    sandbox.write("compute.tf", include_str!("fixtures/aws/compute.tf"));
    sandbox.write("archive/main.tf", include_str!("fixtures/aws/archive/main.tf"));
    sandbox.init_with_plugins("old-providers/plugins").apply();

    sandbox.hclmend(&["upgrade", "--state", "terraform.tfstate"]).succeeds();
    // Requests to S3 Control go to a subdomain for the account, which only a proxy can route to moto.
    sandbox.write("proxy_override.tf", "provider \"aws\" {\n  http_proxy = \"http://127.0.0.1:5000\"\n}\n");
    let plan = sandbox.init_with_plugins("providers/plugins").plan();

    plan.assert_no_changes();
    for (name, change) in plan.0["output_changes"].as_object().unwrap() {
        assert_eq!(change["before"], change["after"], "output `{name}`");
    }
    let expected_addresses = [
        "aws_api_gateway_stage.live",
        "aws_s3_bucket_accelerate_configuration.site",
        "aws_s3_bucket_acl.logs",
        "aws_s3_bucket_cors_configuration.site",
        "aws_s3_bucket_lifecycle_configuration.logs",
        "aws_s3_bucket_logging.site",
        "aws_s3_bucket_policy.site",
        "aws_s3_bucket_server_side_encryption_configuration.shard[0]",
        "aws_s3_bucket_server_side_encryption_configuration.shard[1]",
        "aws_s3_bucket_server_side_encryption_configuration.shard[2]",
        "aws_s3_bucket_versioning.shard[\"1\"]",
        "aws_s3_bucket_versioning.shard[\"2\"]",
        "aws_s3_bucket_website_configuration.site",
        "module.archive[\"encrypted\"].aws_s3_bucket_server_side_encryption_configuration.this[0]",
        "module.archive[\"encrypted\"].aws_s3_bucket_versioning.this",
        "module.archive[\"plain\"].aws_s3_bucket_versioning.this",
    ];
    assert_eq!(list_imported_addresses(&plan.0), expected_addresses);
}
