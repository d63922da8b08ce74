//! `fileset-count` and `fileset-for-each` against the real kubectl provider.

pub(crate) mod api_server;
mod cluster;
mod differential;
mod shapes;
mod streams;

use crate::harness::Plan;
use std::collections::BTreeMap;
use std::net::TcpListener;
use std::sync::LazyLock;

/// The provider's configuration where there is no cluster. Its host is a loopback port that closes each connection.
fn get_offline_provider() -> &'static str {
    static PROVIDER: LazyLock<String> = LazyLock::new(|| {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::spawn(move || listener.incoming().for_each(drop));
        format!("provider \"kubectl\" {{\n  host             = \"http://{address}\"\n  load_config_file = false\n}}\n")
    });
    &PROVIDER
}

/// A call of the module at `source`. With `is_deferred`, its reads wait for `terraform_data.gate` to be created.
fn render_module_call(name: &str, source: &str, is_deferred: bool) -> String {
    let depends_on = if is_deferred { "  depends_on = [terraform_data.gate]\n" } else { "" };
    format!("module \"{name}\" {{\n  source = \"{source}\"\n{depends_on}}}\n")
}

const GATE: &str = "resource \"terraform_data\" \"gate\" {}\n";

fn render_config_map(name: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n  namespace: default\n")
}

/// The instance keys of each resource, by its address.
fn group_keys_by_resource(plan: &Plan) -> BTreeMap<String, Vec<String>> {
    let mut keys = BTreeMap::<String, Vec<String>>::new();
    for (resource, key) in plan.instances().keys().filter_map(|address| address.split_once('[')) {
        keys.entry(resource.into()).or_default().push(format!("[{key}"));
    }
    keys
}
