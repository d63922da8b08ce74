//! Apply, refactor, and the plan changes nothing.

use crate::harness::{Engine, Sandbox};

on_both_engines!(each_kind_of_rename, renaming_back_and_on, count_to_for_each, tests_still_pass);

const ROOT: &str = r#"
variable "prefix" { type = string }

locals { names = ["zoe", "amy", "mia"] }

resource "terraform_data" "user" {
  count = length(local.names)
  input = "${var.prefix}-${local.names[count.index]}-${count.index}"

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${count.index}"
  }
}

resource "terraform_data" "summary" {
  input = <<-EOT
    %{for user in terraform_data.user}${user.output} %{endfor}${data.null_data_source.facts.outputs.first}
  EOT

  depends_on = [terraform_data.user, module.team]

  lifecycle { replace_triggered_by = [terraform_data.user[0]] }
}

data "null_data_source" "facts" {
  inputs = { first = local.names[0] }
}

module "team" {
  source = "./team"
  count  = var.prefix != "" ? length(["web", "db"]) : 0
  label  = element(["web", "db"], count.index)
  zones  = ["west", "east"]
  owner  = terraform_data.user[count.index].output
}

check "first" {
  assert {
    condition     = terraform_data.user.0.input != ""
    error_message = "${var.prefix} has no user"
  }
}

output "all" {
  value = {
    ordered = terraform_data.user[*].output
    legacy  = terraform_data.user.*.output[1]
    wrapped = element(terraform_data.user, 4).output
    teams   = module.team[*].servers
    first   = module.team[0].servers[1]
    looped  = [for team in module.team : team.servers]
    summary = terraform_data.summary.output
  }
}
"#;

const TEAM: &str = r#"
variable "label" {}
variable "owner" {}
variable "zones" { type = list(string) }

resource "terraform_data" "server" {
  count = length(var.zones)
  input = "${var.label}/${var.zones[count.index]}/${var.owner}"
}

variable "spares" {
  type    = list(string)
  default = null
}

resource "terraform_data" "spare" { count = var.spares != null ? length(var.spares) : 0 }

output "servers" { value = terraform_data.server[*].output }
output "spares" { value = terraform_data.spare[*].id }
"#;

fn applied(engine: Engine) -> Sandbox {
    let sandbox = Sandbox::new(engine);
    sandbox.write("main.tf", ROOT).write("team/main.tf", TEAM).write("terraform.tfvars", "prefix = \"p\"\n");
    sandbox.init().apply();
    sandbox
}

fn refactor(sandbox: &Sandbox, commands: &[&str]) {
    commands.iter().for_each(|command| _ = sandbox.hclmend(&command.split(' ').collect::<Vec<_>>()).succeeds());
}

fn assert_empty_plan(sandbox: &Sandbox) {
    let plan = sandbox.init().plan();
    plan.assert_no_changes();
    assert_eq!(plan.0["output_changes"]["all"]["actions"][0], "no-op");
}

fn each_kind_of_rename(engine: Engine) {
    let sandbox = applied(engine);
    refactor(
        &sandbox,
        &[
            "rename terraform_data.user terraform_data.member",
            "rename data.null_data_source.facts data.null_data_source.known",
            "rename module.team module.squad",
            "rename local.names local.members",
            "rename var.prefix var.stem",
            "rename var.label var.title team",
            "rename output.servers output.machines team",
            "rename terraform_data.server terraform_data.machine team",
        ],
    );
    assert_empty_plan(&sandbox);

    let before = sandbox.outputs();
    refactor(&sandbox, &["rename output.all output.everything"]);
    assert_eq!(sandbox.apply().outputs()["everything"], before["all"]);
}

fn renaming_back_and_on(engine: Engine) {
    let sandbox = applied(engine);
    refactor(
        &sandbox,
        &["rename terraform_data.user b", "rename terraform_data.b c", "rename module.team b", "rename module.b team"],
    );
    assert_empty_plan(&sandbox);
    sandbox.apply();
    refactor(&sandbox, &["rename terraform_data.c b", "rename terraform_data.b user"]);
    assert_empty_plan(&sandbox);
}

fn count_to_for_each(engine: Engine) {
    let sandbox = applied(engine);
    // Renames before and after, with no apply between, make chains of both kinds of move.
    refactor(
        &sandbox,
        &[
            "rename terraform_data.user terraform_data.member",
            "count-to-for-each terraform_data.member",
            "count-to-for-each module.team",
            "count-to-for-each terraform_data.server team --confirm",
            "count-to-for-each terraform_data.spare team --values a",
            "rename terraform_data.member terraform_data.user",
            "rename module.team module.squad",
            "rename terraform_data.server terraform_data.machine team",
        ],
    );
    assert!(!sandbox.read("main.tf").contains("count"));
    assert_empty_plan(&sandbox);
}

fn tests_still_pass(engine: Engine) {
    let test = r#"
variables { prefix = "t" }

run "first" {
  assert {
    condition     = terraform_data.user[1].output == "${var.prefix}-amy-1" && length(module.team[0].servers) == 2
    error_message = "wrong"
  }
}

run "team" {
  module { source = "./team" }

  variables {
    label = run.first.all.legacy
    owner = "o"
    zones = ["z"]
  }

  assert {
    condition     = output.servers == ["${var.label}/z/o"]
    error_message = "wrong"
  }
}
"#;
    let sandbox = Sandbox::new(engine);
    sandbox.write("main.tf", ROOT).write("team/main.tf", TEAM).write("tests/all.tftest.hcl", test);
    refactor(
        &sandbox,
        &[
            "count-to-for-each terraform_data.user",
            "rename terraform_data.user member",
            "rename var.prefix stem",
            "rename output.all everything",
            "rename var.label title team",
            "rename output.servers machines team",
        ],
    );
    sandbox.init().run(&["test"]).succeeds();
}
