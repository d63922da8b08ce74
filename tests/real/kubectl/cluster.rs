//! The fixes against a Kubernetes API server that holds the objects.

use super::api_server::ApiServer;
use super::{GATE, render_config_map, render_module_call};
use crate::harness::{Engine, Sandbox};

on_both_engines!(an_applied_module_plans_no_change, a_module_that_could_not_plan_applies_in_one_run);

const MODULE: &str = r#"
data "kubectl_path_documents" "counted" {
  pattern = "${path.module}/counted/*.yaml"
  vars    = { owner = "platform" }
}

resource "kubectl_manifest" "counted" {
  count     = length(data.kubectl_path_documents.counted.documents)
  yaml_body = element(data.kubectl_path_documents.counted.documents, count.index)
}

data "kubectl_path_documents" "by_path" {
  pattern = "${path.module}/by_path.yaml"
  vars    = { owner = "platform" }
}

resource "kubectl_manifest" "by_path" {
  for_each  = data.kubectl_path_documents.by_path.manifests
  yaml_body = each.value
}

data "kubectl_file_documents" "by_text" {
  content = file("${path.module}/by_text.yaml")
}

resource "kubectl_manifest" "by_text" {
  for_each  = toset(data.kubectl_file_documents.by_text.documents)
  yaml_body = each.value
}
"#;

const CONFIG_MAPS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

fn create_project(engine: Engine, server: &ApiServer, is_deferred: bool) -> Sandbox {
    let [a, b, c, d, e, f] = CONFIG_MAPS.map(render_config_map);
    let owned = "data:\n  owner: ${owner}\n";
    let role = "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: reader\n";
    let sandbox = Sandbox::new(engine);
    sandbox
        .write("main.tf", [&server.provider(), GATE, &render_module_call("app", "./app", is_deferred)].concat())
        .write("app/main.tf", MODULE)
        .write("app/counted/1.yaml", format!("# A heading\n---\n{a}{owned}--- # next\n{b}---\n"))
        .write("app/counted/2.yaml", c.replace('\n', "\r\n"))
        .write("app/by_path.yaml", format!("{d}{owned}---\n# kind: Gone\n---\n{role}"))
        .write("app/by_text.yaml", format!("---\n{e}\n---\n\n{f}"))
        .init();
    sandbox
}

fn an_applied_module_plans_no_change(engine: Engine) {
    let server = ApiServer::start();
    let sandbox = create_project(engine, &server, false);
    sandbox.apply().hclmend(&["fix"]).succeeds();
    assert_eq!(sandbox.read("app/main.tf").matches("for doc in split(").count(), 3);
    let plan = sandbox.plan();
    plan.assert_no_changes();
    assert_eq!(plan.instances().keys().filter(|address| address.contains("kubectl_manifest")).count(), 7);
}

fn a_module_that_could_not_plan_applies_in_one_run(engine: Engine) {
    let server = ApiServer::start();
    let sandbox = create_project(engine, &server, true);
    sandbox.run(&["plan"]).fails_with("Invalid count argument").fails_with("Invalid for_each argument");
    sandbox.hclmend(&["fix"]).succeeds();
    sandbox.apply().plan().assert_no_changes();

    let stored = server.get("/api/v1/namespaces/default/configmaps").succeeds().json();
    let items = stored["items"].as_array().unwrap();
    assert_eq!(items.iter().map(|item| &item["metadata"]["name"]).collect::<Vec<_>>(), CONFIG_MAPS);
    assert_eq!(items[3]["data"]["owner"], "platform");
    server.get("/apis/rbac.authorization.k8s.io/v1/clusterroles/reader").succeeds();
}
