//! The terraform pack keeps the values that Terraform 0.11 computes.

use crate::harness::{Engine, Sandbox};
use serde_json::Value;

const ROOT: &str = r#"terraform {
  required_version = "~> 0.11.0"
}

variable "enabled" { default = true }
variable "replicas" { default = 3 }
variable "flag" { default = 1 }
variable "zones" { type = "list", default = ["a", "b"] }

variable "sizes" {
  default {
    small.cpu = 1
    "large/cpu" = 8,
  }
}

locals {
  "mode" = 0644
  mask   = 0xFF

  script = <<EOF
echo $$HOME %{http_code} ${var.replicas}EOF
}

module "child"
{
  source = "./child"
  name   = "first"
  name   = "second"
  names  = ["${var.zones}", "c"]

  labels {
    team = "web"
  }
}

output "numbers" { value = "${local.mode} ${local.mask} ${var.replicas / 2} ${2 * var.enabled} ${var.sizes["small.cpu"]}" }
output "strings" { value = "${module.child.name} ${local.script} \x41 $${kept} ${terraform.env}" }
output "conditions" { value = "${var.flag ? "on" : "off"} ${var.replicas == "3" ? "equal" : "different"}" }
output "flattened" { value = ["${module.child.names}", "${split(",", "d,e")}"] }
output "team" { value = "${module.child.team}" }

output "joined" {
  value = "${join("
", list("x", "y"))}"
}
"#;

const CHILD: &str = r#"variable "name" {}
variable "names" { type = "list" }
variable "labels" { type = "map" }

output "name" { value = "${var.name}" }
output "names" { value = ["${var.names}"] }
output "team" { value = "${lookup(var.labels, "team")}" }
"#;

fn create_sandbox(engine: Engine) -> Sandbox {
    let sandbox = Sandbox::new(engine);
    sandbox.write("main.tf", ROOT).write("child/main.tf", CHILD);
    sandbox
}

fn compute_outputs(sandbox: &Sandbox) -> Vec<(String, Value)> {
    sandbox.run(&["get"]).succeeds();
    let outputs = sandbox.apply().outputs();
    outputs.as_object().unwrap().iter().map(|(name, output)| (name.clone(), output["value"].clone())).collect()
}

#[test]
fn outputs_equal_those_of_terraform_0_11() {
    let expected = compute_outputs(&create_sandbox(Engine::Terraform011));
    assert_eq!(expected.len(), 6);
    let sandbox = create_sandbox(Engine::Terraform);
    sandbox.hclmend(&["upgrade", "--unsafe-fixes"]).succeeds();
    assert_eq!(compute_outputs(&sandbox), expected, "{}", sandbox.read("main.tf"));
}
