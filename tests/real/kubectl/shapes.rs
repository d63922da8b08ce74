//! Each way to write a `count` or a `for_each` fails under `depends_on`, and applies after its fix.

use super::{GATE, get_offline_provider, render_config_map, render_module_call};
use crate::harness::{Engine, Sandbox};
use serde_json::Value;

on_both_engines!(
    safe_fixes_repair_each_shape,
    the_rendering_fix_follows_the_variables,
    stable_keys_keep_moved_instances
);

struct Case {
    /// The type of the data source `D`, without `kubectl_`.
    source: &'static str,
    arguments: &'static str,
    /// The `count` or `for_each`.
    repeat: &'static str,
    /// The list or map that the instances take their values from.
    values: &'static str,
    /// More blocks, in which `NAME` is the case's own.
    more: &'static str,
    instances: usize,
    /// Terraform can plan some without reading the data source.
    fails_before: bool,
}

const COUNT: Case = Case {
    source: "path_documents",
    arguments: r#"pattern = "${path.module}/plain/*.yaml""#,
    repeat: "count = length(D.documents)",
    values: "D.documents",
    more: "",
    instances: 3,
    fails_before: true,
};
const MANIFESTS: Case = Case { repeat: "for_each = D.manifests", values: "D.manifests", ..COUNT };
const DOCUMENTS: Case = Case { repeat: "for_each = toset(D.documents)", ..COUNT };

const PATTERNS: [&str; 9] = [
    r#"pattern = "${path.module}/plain/*.yaml""#,
    r#"pattern = "${abspath(path.module)}/plain/*.yaml""#,
    r#"pattern = "${path.root}/app/plain/*.yaml""#,
    r#"pattern = "${path.cwd}/app/plain/*.yaml""#,
    r#"pattern = "app/plain/*.yaml""#,
    r#"pattern = "./app/plain/**.yaml""#,
    r#"pattern = "ROOT/app/plain/*.yaml""#,
    r#"pattern = "${local.directory}/*.yaml""#,
    r#"pattern = format("%s/plain/*.yaml", path.module)"#,
];

fn list_cases() -> Vec<Case> {
    const ON: &str = "count = var.on ? 1 : 0\npattern = \"${path.module}/plain/*.yaml\"";
    const OFF: &str = "count = var.on ? 0 : 1\npattern = \"${path.module}/plain/*.yaml\"";
    const VARS: &str = "pattern = \"${path.module}/vars/*.yaml\"\nvars = { value = terraform_data.late.id }";
    const FILE: &str = r#"content = file("${path.module}/plain/two.yaml")"#;
    const RENDERED: &str =
        r#"content = templatefile("${path.module}/vars/two.yaml", { value = terraform_data.late.id })"#;
    const TWIN: &str = "data \"kubectl_path_documents\" \"NAME_twin\" {\n\
        pattern = \"${path.module}/vars/*.yaml\"\nvars = { value = \"\" }\n}";
    let on = Case { arguments: ON, values: "D[0].documents", ..COUNT };
    let off = Case { arguments: OFF, values: "try(D[0].documents, [])", instances: 0, fails_before: false, ..COUNT };
    let file = Case { source: "file_documents", arguments: FILE, instances: 2, ..COUNT };

    let mut cases = vec![
        Case { repeat: "count = var.on ? length(D[0].documents) : 0", ..on },
        Case { repeat: "count = length(var.on ? D[0].documents : [])", ..on },
        Case { repeat: "count = try(length(D[0].documents), 0)", ..on },
        Case { repeat: "count = length(try(D[0].documents, []))", ..on },
        Case { repeat: "for_each = var.on ? D[0].manifests : {}", values: "D[0].manifests", ..on },
        Case { repeat: "for_each = try(toset(D[0].documents), [])", ..on },
        Case { repeat: "count = var.on ? 0 : length(D[0].documents)", ..off },
        Case { repeat: "count = try(length(D[0].documents), 0)", ..off },
        Case { repeat: "count = length(try(D[0].documents, []))", ..off },
        Case { repeat: "for_each = try(D[0].manifests, {})", ..off },
        Case { repeat: "for_each = var.on ? [] : toset(D[0].documents)", ..off },
        Case { repeat: "count = length(local.NAME)", more: "locals { NAME = D.documents }", ..COUNT },
        Case { repeat: "count = local.NAME", more: "locals { NAME = length(D.documents) }", ..COUNT },
        Case { repeat: "count = length(D.manifests)", ..COUNT },
        Case {
            repeat: "for_each = { for v in local.NAME : lower(\"${v.data.kind}/${v.data.metadata.name}\") => v.content }",
            more: "locals { NAME = [for v in D.documents : { data = yamldecode(v), content = v }] }",
            ..COUNT
        },
        Case { repeat: "for_each = var.on ? { for i, v in D.0.documents : i => v } : {}", ..on },
        Case { repeat: "for_each = merge(D.manifests, {})", ..MANIFESTS },
        Case { repeat: "count = length([for v in D.documents : v if yamldecode(v).kind != \"\"])", ..COUNT },
        Case {
            arguments: "for_each = toset([\"one\", \"two\"])\npattern = \"${path.module}/plain/two.yaml\"",
            repeat: "count = length(D[\"two\"].documents)",
            values: "D[\"two\"].documents",
            instances: 2,
            ..COUNT
        },
        Case { arguments: VARS, instances: 2, ..COUNT },
        Case { arguments: VARS, instances: 2, ..MANIFESTS },
        Case {
            arguments: VARS,
            repeat: "count = length(data.kubectl_path_documents.NAME_twin.documents)",
            more: TWIN,
            instances: 2,
            ..COUNT
        },
        Case {
            source: "filename_list",
            repeat: "count = length(D.matches)",
            values: "D.matches",
            instances: 2,
            ..COUNT
        },
        Case { arguments: RENDERED, ..file },
        Case { arguments: RENDERED, repeat: MANIFESTS.repeat, values: MANIFESTS.values, ..file },
        Case { repeat: MANIFESTS.repeat, values: MANIFESTS.values, ..file },
        Case { repeat: DOCUMENTS.repeat, ..file },
        file,
    ];
    for arguments in PATTERNS {
        cases.extend([COUNT, MANIFESTS, DOCUMENTS].map(|case| Case { arguments, ..case }));
    }
    cases
}

impl Case {
    fn configuration(&self, name: &str) -> String {
        let Self { source, arguments, repeat, values, more, .. } = self;
        let input =
            if repeat.starts_with("count") { format!("element({values}, count.index)") } else { "each.value".into() };
        let configuration = format!(
            r#"
data "kubectl_{source}" "NAME" {{
  {arguments}
}}
{more}
resource "terraform_data" "NAME" {{
  {repeat}
  input = {input}
}}
output "NAME" {{
  value = {{
    created = sort([for instance in terraform_data.NAME : instance.output])
    read = {read}
  }}
}}
"#,
            read = if self.instances == 0 { "[]".into() } else { format!("sort([for value in {values} : value])") }
        );
        configuration.replace('D', &format!("data.kubectl_{source}.NAME")).replace("NAME", name)
    }
}

/// A root that calls `app` twice: by a relative path, and by an absolute one, which makes `path.module` absolute.
fn create_root(engine: Engine) -> Sandbox {
    let sandbox = Sandbox::new(engine);
    let calls = render_module_call("relative", "./app", true)
        + &render_module_call("absolute", sandbox.path("app").to_str().unwrap(), true);
    let outputs = "output \"relative\" { value = module.relative }\noutput \"absolute\" { value = module.absolute }\n";
    sandbox.write("main.tf", [get_offline_provider(), GATE, &calls, outputs].concat());
    sandbox.write("app/path.tf", "output \"path\" { value = path.module }\n");
    sandbox
}

#[track_caller]
fn assert_each_value_created_once(outputs: &Value, name: &str, instances: usize, configuration: &str) {
    assert!(outputs["absolute"]["value"]["path"].as_str().unwrap().starts_with('/'));
    for call in ["relative", "absolute"] {
        let result = &outputs[call]["value"][name];
        assert_eq!(result["created"], result["read"], "in module.{call}:\n{configuration}");
        assert_eq!(result["created"].as_array().unwrap().len(), instances, "in module.{call}:\n{configuration}");
    }
}

fn safe_fixes_repair_each_shape(engine: Engine) {
    let (sandbox, cases) = (create_root(engine), list_cases());
    sandbox.write("app/plain/one.yaml", format!("# A heading\n---\n{}---\n", render_config_map("a")));
    sandbox.write("app/plain/two.yaml", format!("{}--- # next\n{}", render_config_map("b"), render_config_map("c")));
    sandbox.write(
        "app/vars/two.yaml",
        format!("{}data:\n  id: x${{value}}\n---\n{}", render_config_map("d"), render_config_map("e")),
    );
    sandbox.write(
        "app/shared.tf",
        "variable \"on\" { default = true }\nlocals { directory = \"${path.module}/plain\" }\n\
         resource \"terraform_data\" \"late\" {}\n",
    );
    let file = |number: usize| format!("app/case{number}.tf");
    for (number, case) in cases.iter().enumerate() {
        let configuration = case.configuration(&format!("case{number}"));
        sandbox.write(&file(number), configuration.replace("ROOT/", sandbox.path("").to_str().unwrap()));
    }

    let before = sandbox.init().run(&["plan"]);
    before.fails_with("Invalid count argument").fails_with("Invalid for_each argument");
    for (number, _) in cases.iter().enumerate().filter(|(_, case)| case.fails_before) {
        before.fails_with(&format!("on {} line", file(number)));
    }

    sandbox.hclmend(&["fix"]).succeeds();
    let outputs = sandbox.apply().outputs();
    for (number, case) in cases.iter().enumerate() {
        assert_each_value_created_once(
            &outputs,
            &format!("case{number}"),
            case.instances,
            &sandbox.read(&file(number)),
        );
    }
}

fn the_rendering_fix_follows_the_variables(engine: Engine) {
    let sandbox = create_root(engine);
    let optional = format!(
        "{}%{{ if extra == \"yes\" ~}}\n---\n{}%{{ endif ~}}\n",
        render_config_map("a"),
        render_config_map("b")
    );
    let repeated =
        format!("%{{ for name in split(\",\", names) ~}}\n---\n{}%{{ endfor ~}}\n", render_config_map("${name}"));
    sandbox.write("app/optional.yaml", optional).write("app/repeated.yaml", repeated);
    let cases = [
        Case {
            arguments: "pattern = \"${path.module}/optional.yaml\"\nvars = { extra = \"yes\" }",
            instances: 2,
            ..COUNT
        },
        Case {
            arguments: "pattern = \"${path.module}/optional.yaml\"\nvars = { extra = \"no\" }",
            instances: 1,
            ..COUNT
        },
        Case { arguments: "pattern = \"${path.module}/repeated.yaml\"\nvars = { names = \"p,q,r\" }", ..COUNT },
        Case {
            source: "file_documents",
            arguments: r#"content = templatefile("${path.module}/repeated.yaml", { names = "p,q,r" })"#,
            ..COUNT
        },
    ];
    let configuration: String =
        cases.iter().enumerate().map(|(number, case)| case.configuration(&format!("case{number}"))).collect();
    sandbox.write("app/main.tf", &configuration).init().run(&["plan"]).fails_with("Invalid count argument");

    sandbox.hclmend(&["fix"]).assert_exit_code(1);
    assert_eq!(sandbox.read("app/main.tf"), configuration);
    sandbox.hclmend(&["fix", "--unsafe-fixes"]).succeeds();
    let outputs = sandbox.apply().outputs();
    for (number, case) in cases.iter().enumerate() {
        assert_each_value_created_once(&outputs, &format!("case{number}"), case.instances, case.arguments);
    }
}

/// The finding names the addresses that the existing instances must move to, and the plan is empty after those moves.
fn stable_keys_keep_moved_instances(engine: Engine) {
    let (sandbox, data) = (Sandbox::new(engine), "data:\n  zones: [x${value}a]\n");
    let case = Case {
        arguments: "pattern = \"${path.module}/*.yaml\"\nvars = { value = terraform_data.gate.output }",
        ..DOCUMENTS
    };
    let write_root = |zone: &str| {
        let gate = format!("resource \"terraform_data\" \"gate\" {{ input = \"{zone}\" }}\n");
        sandbox.write("root.tf", [get_offline_provider(), &gate].concat());
    };
    sandbox
        .write("app.yaml", format!("{}{data}---\n{}{data}", render_config_map("a"), render_config_map("${value}-b")));
    write_root("west");
    sandbox.init().apply();
    sandbox.write("main.tf", case.configuration("app")).apply();
    let old_addresses = sandbox.run(&["state", "list", "terraform_data.app"]).stdout;

    let report = sandbox.hclmend(&["check", "--format", "json"]).stdout;
    sandbox.hclmend(&["fix", "--unsafe-fixes"]).succeeds();
    for (name, key) in [("name: a", "ConfigMap/a/default"), ("name: west-b", "ConfigMap/value-b/default")] {
        assert!(report.contains(key), "{report}");
        let old_address = old_addresses.lines().find(|address| address.contains(name)).unwrap();
        sandbox.run(&["state", "mv", old_address, &format!("terraform_data.app[\"{key}\"]")]).succeeds();
    }
    sandbox.plan().assert_no_changes();

    // The variable is now unknown at plan time.
    write_root("east");
    let outputs = sandbox.apply().outputs();
    assert_eq!(outputs["app"]["value"]["created"], outputs["app"]["value"]["read"]);
}
