//! The values that helm 1 and helm 2 plan are those that the current provider plans after the upgrade.

use crate::harness::{Engine, Plan, Sandbox};
use serde_json::Value;
use std::collections::BTreeSet;

const HELM_1: &str = r#"provider "helm" {
  kubernetes {
    host             = "http://127.0.0.1:1"
    load_config_file = false
  }
}

resource "helm_release" "web" {
  name  = "web"
  chart = "./chart"

  set {
    name  = "replicas"
    value = 2
  }

  set_string {
    name  = "tag"
    value = "0123"
  }

  dynamic "set_string" {
    for_each = { first = 1, second = true }

    content {
      name  = set_string.key
      value = set_string.value
    }
  }
}
"#;

const HELM_2: &str = r#"provider "helm" {
  kubernetes {
    host = "http://127.0.0.1:1"

    exec {
      api_version = "client.authentication.k8s.io/v1"
      command     = "true"
    }
  }
}

locals {
  settings = { "image.tag" = "v1", "image.pull" = "Always" }
}

resource "helm_release" "web" {
  count = 2

  name  = "web-${count.index}"
  chart = "./chart"

  dynamic "set" {
    for_each = local.settings
    iterator = setting

    content {
      name  = setting.key
      value = setting.value
      type  = "string"
    }
  }

  set {
    name  = "replicas"
    value = count.index
  }

  dynamic "set" {
    for_each = count.index == 0 ? toset(["primary"]) : []

    content {
      name  = set.key
      value = true
    }
  }

  set_list {
    name  = "hosts"
    value = ["b.example.com", "a.example.com"]
  }

  set_sensitive {
    name  = "password"
    value = "example"
  }

  postrender {
    binary_path = "cat"
    args        = ["-"]
  }
}
"#;

/// Returns one line for each value that a release sets. The order of `set` is left out, since helm 2 has none.
fn list_planned_values(plan: &Plan) -> BTreeSet<String> {
    let mut values = BTreeSet::new();
    for (address, release) in plan.instances() {
        for argument in ["set", "set_string", "set_list", "set_sensitive"] {
            for entry in release[argument].as_array().into_iter().flatten() {
                let is_string = argument == "set_string" || entry["type"] == "string";
                let argument = argument.trim_end_matches("_string");
                values.insert(format!("{address} {argument} {} {} string={is_string}", entry["name"], entry["value"]));
            }
        }
        // A list of at most one object before helm 3.
        let postrender =
            if release["postrender"].is_array() { &release["postrender"][0] } else { &release["postrender"] };
        if *postrender != Value::Null {
            values.insert(format!("{address} postrender {postrender}"));
        }
    }
    values
}

fn assert_planned_values_survive(source: &str, old_plugins: &str, arguments: &[&str], expected_count: usize) {
    let sandbox = Sandbox::new(Engine::Providers);
    sandbox.write("main.tf", source).write("chart/Chart.yaml", "apiVersion: v2\nname: web\nversion: 1.0.0\n");
    let expected = list_planned_values(&sandbox.init_with_plugins(old_plugins).plan());
    assert_eq!(expected.len(), expected_count, "{expected:#?}");

    sandbox.hclmend(arguments).succeeds();
    let actual = list_planned_values(&sandbox.init_with_plugins("providers/plugins").plan());
    assert_eq!(actual, expected, "{}", sandbox.read("main.tf"));
}

#[test]
fn planned_values_of_helm_1_survive() {
    assert_planned_values_survive(HELM_1, "old-providers/plugins", &["upgrade", "--unsafe-fixes"], 4);
}

#[test]
fn planned_values_of_helm_2_survive() {
    assert_planned_values_survive(HELM_2, "helm-2/plugins", &["upgrade"], 13);
}
