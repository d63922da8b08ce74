use crate::harness::{Engine, Sandbox};

on_both_engines!(an_applied_configuration_plans_no_change);

const CONFIGURATION: &str = r#"
variable "names" {
  type    = map(string)
  default = { a = "x", b = "y" }
}
variable "sizes" {
  type    = map(number)
  default = { a = 1.5 }
}
variable "absent" {
  type    = map(string)
  default = null
}
variable "nothing" {
  type    = string
  default = null
}

resource "null_resource" "bare" {}
resource "null_resource" "empty" { triggers = {} }
resource "null_resource" "unset" { triggers = null }
resource "null_resource" "strings" { triggers = { a = "x", b = "n-${var.sizes.a}", c = upper("x") } }
resource "null_resource" "numbers" { triggers = { whole = 1, part = 0.5, flag = true, wrapped = "${var.sizes.a}" } }
resource "null_resource" "nulls" { triggers = { a = "x", literal = null, variable = var.nothing } }
resource "null_resource" "only_null" { triggers = { variable = var.nothing } }
resource "null_resource" "string_map" { triggers = var.names }
resource "null_resource" "number_map" { triggers = var.sizes }
resource "null_resource" "absent_map" { triggers = var.absent }
resource "null_resource" "merged" { triggers = merge(var.names, { n = 2 }) }
resource "null_resource" "chosen" { triggers = var.nothing == null ? { n = 1 } : null }
resource "null_resource" "picked" { triggers = one([var.absent]) }
resource "null_resource" "chained" { triggers = { id = null_resource.bare.id, n = null_resource.numbers.triggers.whole } }
resource "null_resource" "copied" { triggers = null_resource.numbers.triggers }

resource "null_resource" "counted" {
  count    = 2
  triggers = { index = count.index }

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.triggers.index}"
  }
}

resource "null_resource" "keyed" {
  for_each = var.sizes
  triggers = { size = each.value }
}

resource "null_resource" "ignoring" {
  triggers = { at = timestamp(), n = 1 }

  lifecycle {
    ignore_changes = [triggers["at"]]
  }
}

output "read" {
  value = [null_resource.bare.id, null_resource.counted[*].triggers.index, null_resource.keyed["a"].triggers["size"]]
}
"#;

fn an_applied_configuration_plans_no_change(engine: Engine) {
    let sandbox = Sandbox::new(engine);
    let before = sandbox.write("main.tf", CONFIGURATION).init().apply().outputs();
    sandbox.hclmend(&["fix", "--select", "null-resource", "--unsafe-fixes"]).succeeds();
    assert!(!sandbox.read("main.tf").contains("resource \"null_resource\""));
    sandbox.plan().assert_no_changes();
    assert_eq!(before, sandbox.apply().outputs());
    sandbox.plan().assert_no_changes();
}
