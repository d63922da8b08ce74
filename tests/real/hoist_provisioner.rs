use crate::harness::{Engine, Sandbox};

on_both_engines!(fixes_cycle_with_terraform_data, fixes_cycle_with_null_resource);

const COUNTED: &str = r#"
variable "generation" { default = 1 }

resource "terraform_data" "counted" {
  count            = 2
  input            = "c${count.index}"
  triggers_replace = count.index == 0 ? var.generation : 0

  provisioner "local-exec" {
    command = "echo before >> ${element(terraform_data.counted.*.input, count.index)}.log"
  }

  provisioner "local-exec" {
    command = "echo ${join(",", terraform_data.counted.*.output)} >> ${self.input}.log"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo gone >> ${self.input}.log"
  }

  provisioner "local-exec" {
    command = "echo after >> ${terraform_data.counted[count.index].input}.log"
  }
}
"#;

const THROUGH_A_LOCAL: &str = r#"
locals { peers = join(",", [for peer in terraform_data.keyed : peer.output]) }

resource "terraform_data" "keyed" {
  for_each = { a = "ka", b = "kb" }
  input    = each.value

  provisioner "local-exec" {
    command = "echo ${each.key}:${local.peers} >> ${self.input}.log"
  }
}
"#;

fn fixes_cycle_with_terraform_data(engine: Engine) {
    fixes_cycle(engine, ">= 1.4", "terraform_data");
}

fn fixes_cycle_with_null_resource(engine: Engine) {
    fixes_cycle(engine, ">= 1.0", "null_resource");
}

fn fixes_cycle(engine: Engine, versions: &str, new_type: &str) {
    let sandbox = Sandbox::new(engine);
    sandbox.write("main.tf", format!("terraform {{\n  required_version = \"{versions}\"\n}}\n{COUNTED}"));
    sandbox.run(&["plan"]).fails_with("Error: Cycle").fails_with("terraform_data.counted[");
    sandbox.write("keyed.tf", THROUGH_A_LOCAL).run(&["plan"]).fails_with("Error: Cycle").fails_with("local.peers");

    sandbox.hclmend(&["fix", "--unsafe-fixes"]).succeeds();
    assert!(sandbox.read("main.tf").contains(&format!("resource \"{new_type}\" \"counted_provisioner\"")));
    sandbox.init().apply();
    let first_run = "before\nc0,c1\nafter\n";
    let logs = || ["c0", "c1", "ka", "kb"].map(|name| sandbox.read(&format!("{name}.log")));
    assert_eq!(logs(), [first_run, first_run, "a:ka,kb\n", "b:ka,kb\n"]);

    // An instance that is replaced is provisioned again, and no other is.
    sandbox.write("terraform.tfvars", "generation = 2\n").apply();
    assert_eq!(logs(), [&format!("{first_run}gone\n{first_run}"), first_run, "a:ka,kb\n", "b:ka,kb\n"]);
}
