//! Each form of `count-to-for-each` leaves the plan empty, and every output unchanged.

use crate::harness::{Engine, Sandbox};

on_both_engines!(every_form_leaves_the_plan_empty, imports_in_a_caller_follow);

const VARIABLES: &str = r#"
variable "enabled" { default = true }
variable "disabled" { default = false }
variable "csv" { default = "b,a" }
variable "repeated" { default = ["b", "a", "b"] }
variable "ports" { default = [443, 80] }
variable "mixed" { default = [{ name = "b", size = 1 }, { name = "a", tags = ["x"] }] }
variable "absent" { default = null }
variable "cidrs" { default = { b = "x", a = 1 } }

variable "zones" {
  type    = set(string)
  default = ["b", "a"]
}

variable "users" {
  type    = list(object({ name = string, id = number, admin = optional(bool, false) }))
  default = [{ name = "zoe", id = 10 }, { name = "adam", id = 9, admin = true }]
}

variable "user_set" {
  type    = set(object({ name = string, id = number }))
  default = [{ name = "adam", id = 9 }, { name = "zoe", id = 10 }]
}

resource "terraform_data" "seed" {}

locals {
  hosts      = split(",", var.csv)
  host_count = length(local.hosts)
  multiplier = var.enabled ? 1 : 0
  peers      = [{ name = "b", id = terraform_data.seed.id }, { name = "a", id = sensitive("x") }]
}
"#;

/// The count, an expression for the element, and the `--key`.
const FORMS: &[(&str, &str, Option<&str>)] = &[
    (r#"length(split(",", var.csv))"#, r#"element(split(",", var.csv), count.index)"#, None),
    ("length(distinct(var.repeated))", "distinct(var.repeated)[count.index]", None),
    ("var.enabled ? local.host_count : 0", "local.hosts[count.index]", None),
    ("local.multiplier * length(local.hosts)", "local.hosts[count.index]", None),
    ("length(keys(var.cidrs))", "element(values(var.cidrs), count.index)", None),
    ("var.enabled ? length(var.cidrs) : 0", "[keys(var.cidrs)[count.index], values(var.cidrs)[count.index]]", None),
    ("length(var.zones)", "tolist(var.zones)[count.index]", None),
    ("var.enabled ? length(var.ports) : 0", "var.ports[count.index]", None),
    ("var.enabled ? length(var.users) : 0", "var.users[count.index].admin", Some("name")),
    ("length(var.users)", "[var.users[count.index], element(var.users[*].name, count.index)]", Some("id")),
    ("length(var.user_set)", "tolist(var.user_set)[count.index].id", Some("name")),
    ("var.enabled ? length(var.mixed) : 0", "var.mixed[count.index]", Some("name")),
    ("length(local.peers)", "local.peers[count.index].name", Some("name")),
];

fn every_form_leaves_the_plan_empty(engine: Engine) {
    let mut module = VARIABLES.to_owned();
    let disabled = ("var.disabled ? length(var.absent) : 0", "var.absent[count.index]", None);
    for (index, (count, element, _)) in FORMS.iter().chain([&disabled]).enumerate() {
        let address = format!("terraform_data.r{index}");
        module += &format!(
            "resource \"terraform_data\" \"r{index}\" {{\n  count = {count}\n  triggers_replace = [{element}, count.index]\n}}\n\
             output \"o{index}\" {{ value = [{address}[*].id, try({address}[1].id, null)] }}\n"
        );
    }
    let sandbox = Sandbox::new(engine);
    sandbox.write("main.tf", module).apply();
    for (index, (.., key)) in FORMS.iter().enumerate() {
        let address = format!("terraform_data.r{index}");
        let key_arguments = key.iter().flat_map(|key| ["--key", key]);
        let arguments: Vec<&str> =
            ["count-to-for-each", &address, "--confirm"].into_iter().chain(key_arguments).collect();
        sandbox.hclmend(&arguments).succeeds();
    }
    sandbox.hclmend(&["count-to-for-each", &format!("terraform_data.r{}", FORMS.len()), "--values", "a"]).succeeds();
    let plan = sandbox.plan();
    plan.assert_no_changes();
    assert!(plan.instances().keys().all(|address| address.ends_with("\"]") || address.ends_with("seed")));
    for (name, change) in plan.0["output_changes"].as_object().unwrap() {
        assert_eq!(change["actions"][0], "no-op", "{name}");
    }
}

fn imports_in_a_caller_follow(engine: Engine) {
    let call = |name: &str| format!("module \"{name}\" {{\n  source = \"./child\"\n  ids = local.ids\n}}\n");
    let import = |name: &str, collection: &str| {
        format!(
            "import {{\n  for_each = {collection}\n  to = module.{name}.terraform_data.address[each.key]\n  id = each.value\n}}\n"
        )
    };
    let blocks = [call("same"), call("other"), import("same", "local.ids"), import("other", r#"["i-2", "i-1"]"#)];
    let sandbox = Sandbox::new(engine);
    sandbox.write("main.tf", format!("locals {{ ids = [\"i-2\", \"i-1\"] }}\n{}", blocks.concat()));
    let child = "variable \"ids\" { type = list(string) }\nresource \"terraform_data\" \"address\" { count = length(var.ids) }\n";
    sandbox.write("child/main.tf", child).init();
    sandbox.hclmend(&["count-to-for-each", "terraform_data.address", "child", "--confirm"]).succeeds();
    let plan = sandbox.plan();
    let changes = plan.0["resource_changes"].as_array().unwrap();
    assert_eq!(changes.len(), 4);
    for change in changes {
        assert_eq!(change["change"]["importing"]["id"], change["index"], "{change}");
    }
}
