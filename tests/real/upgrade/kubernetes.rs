//! State that an old kubernetes provider applied to a real API server survives the upgrade to versioned types.
//!
//! The server has no controllers or nodes, so the fixtures use no resource that waits for one.

use crate::harness::{Engine, Sandbox, run_in_loopback_namespace};
use crate::kubectl::api_server::ApiServer;
use std::collections::BTreeSet;
use std::fs;

/// The addresses in a plan, by what happens to them. An imported instance may also be updated.
#[derive(Debug, Default, PartialEq, Eq)]
struct PlannedActions {
    imported: BTreeSet<String>,
    forgotten: BTreeSet<String>,
    updated: BTreeSet<String>,
}

/// Panics if the plan creates, replaces or destroys an instance.
fn plan_actions(sandbox: &Sandbox) -> PlannedActions {
    let (plan, mut actions) = (sandbox.plan(), PlannedActions::default());
    for resource in plan.0["resource_changes"].as_array().unwrap() {
        let (address, change) = (resource["address"].as_str().unwrap().to_owned(), &resource["change"]);
        if change["importing"].is_object() {
            actions.imported.insert(address.clone());
        }
        match change["actions"].to_string().as_str() {
            r#"["no-op"]"# => {}
            r#"["forget"]"# => _ = actions.forgotten.insert(address),
            r#"["update"]"# => _ = actions.updated.insert(address),
            other => panic!("unexpected actions {other} for {address}: {change:#}"),
        }
    }
    actions
}

/// Returns the managed instances in the state.
fn list_instances(sandbox: &Sandbox) -> BTreeSet<String> {
    let output = sandbox.run(&["state", "list"]);
    output.succeeds().stdout.lines().filter(|address| !address.starts_with("data.")).map(String::from).collect()
}

/// Asserts that the plan replaces each address of `old_instances` by an import, and updates only `expected_updates`.
fn assert_migration(sandbox: &Sandbox, old_instances: &BTreeSet<String>, expected_updates: &[&str]) {
    let actions = plan_actions(sandbox);
    assert_eq!(&actions.forgotten, old_instances);
    assert_eq!(actions.imported.len(), old_instances.len(), "{actions:#?}");
    assert_eq!(Vec::from_iter(actions.updated), expected_updates);
}

#[test]
fn version_1_state_plans_only_imports_and_forgets() {
    run_in_loopback_namespace(|| {
        let (server, sandbox) = (ApiServer::start(), Sandbox::new(Engine::Terraform));
        let provider =
            format!("provider \"kubernetes\" {{\n{}load_config_file = false\n}}\n", server.provider_arguments());
        sandbox.write("provider.tf", provider).write("main.tf", include_str!("fixtures/kubernetes_1.tf"));
        let old_instances = list_instances(sandbox.init_with_plugins("kubernetes-1/plugins").apply());

        // The starting version comes from the lock file.
        sandbox.hclmend(&["upgrade"]).succeeds();
        assert_migration(sandbox.init_with_plugins("providers/plugins"), &old_instances, &[]);
    });
}

#[test]
fn version_2_state_plans_only_imports_and_forgets() {
    run_in_loopback_namespace(|| {
        let (server, sandbox) = (ApiServer::start(), Sandbox::new(Engine::Terraform));
        sandbox.write("provider.tf", format!("provider \"kubernetes\" {{\n{}}}\n", server.provider_arguments()));
        sandbox.write("main.tf", include_str!("fixtures/kubernetes_2.tf"));
        sandbox.write("team/main.tf", include_str!("fixtures/kubernetes_2_team.tf"));
        let old_instances = list_instances(sandbox.init_with_plugins("kubernetes-2/plugins").apply());
        let (unsafe_instances, safe_instances) =
            old_instances.into_iter().partition(|address| address.ends_with(".updated"));
        let outputs = sandbox.outputs();

        sandbox.write("../state.json", &sandbox.run(&["state", "pull"]).succeeds().stdout);
        sandbox.hclmend(&["upgrade", "--state", "../state.json"]).assert_exit_code(1);
        assert_migration(sandbox.init_with_plugins("providers/plugins"), &safe_instances, &[]);
        assert_eq!(sandbox.apply().outputs(), outputs);
        fs::remove_file(sandbox.path("upgrade_state.tf")).unwrap();

        // These fixes are unsafe because the import does not restore one of the arguments.
        sandbox.hclmend(&["upgrade", "--unsafe-fixes"]).succeeds();
        let expected_updates = [
            "kubernetes_config_map_v1.updated",
            "kubernetes_persistent_volume_claim_v1.updated",
            "kubernetes_secret_v1.updated",
        ];
        assert_migration(&sandbox, &unsafe_instances, &expected_updates);
        assert_eq!(plan_actions(sandbox.apply()), PlannedActions::default());
    });
}
