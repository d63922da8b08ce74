use crate::harness::{Engine, Sandbox};
use serde_json::json;

on_both_engines!(fixes_cycle, preserves_valid_configuration);

/// A resource whose provisioner appends `lookup` to `NAME.log`. In `lookup`, `R` is its own address.
fn render_resource(name: &str, repeat: &str, id: &str, lookup: &str) -> String {
    let lookup = lookup.replace('R', &format!("terraform_data.{name}"));
    format!(
        r#"
resource "terraform_data" "{name}" {{
  {repeat}
  input = {{ ip = "ip-${{{id}}}", nics = [{{ ip = "ip-${{{id}}}" }}, {{ ip = "other" }}] }}

  provisioner "local-exec" {{
    command = "echo ${{{id}}}=${{{lookup}}} >> {name}.log"
  }}
}}
"#
    )
}

fn read_log(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let mut lines: Vec<String> = sandbox.read(&format!("{name}.log")).lines().map(String::from).collect();
    lines.sort();
    lines
}

fn fixes_cycle(engine: Engine) {
    let counted = [
        "element(R.*.input.ip, count.index)",
        "element(R.*.input.nics.0.ip, count.index)",
        "element(R[*].input.nics[0].ip, count.index)",
        r#"element(R.*.input, count.index)["ip"]"#,
        "element(R, count.index).input.ip",
        r#"element(R.*.input.ip, "${count.index}")"#,
        "R.*.input.ip[count.index]",
        "R.*.input.nics[count.index][0].ip",
        "(R[*].input.ip)[count.index]",
        "R[count.index].input.ip",
    ];
    let forms = counted.iter().map(|lookup| ("count = 2", "count.index", *lookup)).chain([
        (r#"for_each = { 0 = "a", 1 = "b" }"#, "each.key", "R[each.key].input.ip"),
        (r#"for_each = toset(["0", "1"])"#, "each.key", "R[each.value].input.ip"),
    ]);
    let sandbox = Sandbox::new(engine);
    let mut names = Vec::new();
    for (number, (repeat, id, lookup)) in forms.enumerate() {
        let name = format!("form{number}");
        sandbox.write(&format!("{name}.tf"), render_resource(&name, repeat, id, lookup));
        names.push(name);
    }

    let before = sandbox.run(&["plan"]);
    for name in &names {
        before.fails_with("Error: Cycle").fails_with(&format!("terraform_data.{name}["));
    }
    sandbox.hclmend(&["fix"]).succeeds();
    sandbox.apply();
    for name in &names {
        assert_eq!(read_log(&sandbox, name), ["0=ip-0", "1=ip-1"], "{}", sandbox.read(&format!("{name}.tf")));
    }
}

fn preserves_valid_configuration(engine: Engine) {
    let configuration = [
        render_resource("single", "", "0", "R.input.ip"),
        render_resource("optional", "count = var.on ? 1 : 0", "0", "R[0].input.ip"),
        render_resource("first", "count = 2", "count.index", "R[0].input.ip"),
        "variable \"on\" { default = true }\n".into(),
        "output \"nodes\" { value = length(terraform_data.first) }\n".into(),
    ];
    let [old, new] = [(); 2].map(|()| Sandbox::new(engine));
    for sandbox in [&old, &new] {
        sandbox.write("main.tf", configuration.concat());
    }
    new.hclmend(&["fix"]).succeeds();
    assert_eq!(new.read("main.tf").matches("self.input.ip").count(), 2);

    old.init().apply();
    assert_eq!(new.apply().outputs()["nodes"]["value"], json!(2));
    for name in ["single", "optional", "first"] {
        assert_eq!(read_log(&old, name), read_log(&new, name));
    }
    old.write("main.tf", new.read("main.tf")).plan().assert_no_changes();
}
