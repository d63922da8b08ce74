//! Generates a repository of `terraform_data` modules from a seed.

use crate::harness::pick;
use fastrand::Rng;
use std::collections::BTreeMap;

/// Each variable's name, declaration body, and the arguments that a caller may pass. `STRING` is any string expression.
const VARIABLES: [(&str, &str, &[&str]); 8] = [
    ("label", "type = string", &["STRING", "7", "true"]),
    (
        "names",
        "type = list(string)\n  default = [\"a\", \"b\"]",
        &["[\"a\", \"b\"]", "toset([\"b\", \"a\"])", "[\"a\"]"],
    ),
    ("zones", "type = set(string)\n  default = [\"y\", \"x\"]", &["[\"y\", \"x\", \"x\"]", "[2, 1]", "[]"]),
    ("tags", "type = map(string)\n  default = {}", &["{ k = STRING }", "{ n = 1 }", "{}"]),
    ("size", "type = number\n  default = 2\n  nullable = false", &["null", "\"3\"", "1"]),
    ("secret", "default = \"s\"\n  sensitive = true", &["STRING"]),
    (
        "options",
        "type = object({ port = optional(number, 80), host = optional(string) })\n  default = {}",
        &["{ host = STRING }", "{ port = \"8\" }"],
    ),
    ("note", "type = string\n  default = null", &["null", "STRING"]),
];

struct ModuleBuilder<'r> {
    rng: &'r mut Rng,
    /// Expressions that are valid so far, and whose values are strings.
    strings: Vec<String>,
    /// The same, of any type.
    values: Vec<String>,
    dependencies: Vec<String>,
    blocks: Vec<String>,
}

/// Returns the text of each file by its relative path.
pub(super) fn generate_repository(rng: &mut Rng) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    let modules: [(&str, &[&str]); 3] =
        [("modules/leaf/", &[]), ("modules/middle/", &["../leaf"]), ("", &["./modules/middle", "./modules/leaf"])];
    for (directory, sources) in modules {
        let strings =
            ["\"text\"", "var.label", "tostring(var.size)", "lookup(var.tags, \"k\", \"none\")", "path.module"]
                .map(String::from)
                .into();
        let values = VARIABLES
            .iter()
            .map(|(name, ..)| format!("var.{name}"))
            .chain(["var.options.port".into(), "\"${var.label}\"".into()])
            .collect();
        let mut builder = ModuleBuilder { rng, strings, values, dependencies: Vec::new(), blocks: Vec::new() };
        builder.add_resource("first");
        for (index, source) in sources.iter().enumerate() {
            if builder.rng.u8(..3) > 0 {
                builder.add_call(&format!("child{index}"), source);
            }
        }
        for name in ["second", "third"] {
            builder.add_local(&format!("{name}_input"));
            builder.add_resource(name);
        }
        let (id, value) = (builder.strings[builder.strings.len() - 1].clone(), builder.pick_value());
        let outputs = format!("output \"id\" {{\n  value = {id}\n}}\n\noutput \"value\" {{\n  value = {value}\n}}\n");
        let variables = VARIABLES.iter().map(|(name, body, _)| format!("variable \"{name}\" {{\n  {body}\n}}\n\n"));
        let variables = String::from_iter(variables) + "variable \"enabled\" {\n  default = true\n}\n";
        let main = builder.blocks.join("\n\n") + "\n";
        if rng.u8(..8) == 0 {
            files.insert(format!("{directory}override.tf"), "variable \"size\" {\n  default = 5\n}\n".into());
        }
        for (name, text) in [("main.tf", main), ("variables.tf", variables), ("outputs.tf", outputs)] {
            files.insert(format!("{directory}{name}"), text);
        }
    }
    files.insert(
        "terraform.tfvars".into(),
        format!("label = \"root\"\nzones = {}\n", pick(rng, &["[\"q\", \"p\"]", "[]"])),
    );
    let test = "run \"plan\" {\n  variables {\n    label = \"test\"\n  }\n  assert {\n    condition = output.id != var.label\n    error_message = \"equal\"\n  }\n}\n";
    files.insert("modules/leaf/tests/main.tftest.hcl".into(), test.into());
    files
}

impl ModuleBuilder<'_> {
    fn pick_string(&mut self) -> String {
        self.strings[self.rng.usize(..self.strings.len())].clone()
    }

    /// Prefers recent expressions, so that blocks read each other.
    fn pick_value(&mut self) -> String {
        let pool = if self.rng.bool() { &self.values } else { &self.strings };
        pool[self.rng.usize(..pool.len()).max(self.rng.usize(..pool.len()))].clone()
    }

    fn render_depends_on(&mut self) -> String {
        match self.rng.choice(&self.dependencies).filter(|_| self.rng.u8(..4) == 0) {
            Some(dependency) => format!("\n  depends_on = [{dependency}]"),
            None => String::new(),
        }
    }

    fn add_local(&mut self, name: &str) {
        let (string, value) = (self.pick_string(), self.pick_value());
        self.blocks
            .push(format!("locals {{\n  {name} = \"${{{string}}}-x\"\n  {name}_object = {{ inner = {value} }}\n}}"));
        self.strings.push(format!("local.{name}"));
        self.values.extend([format!("local.{name}_object"), format!("lookup(local.{name}_object, \"inner\")")]);
    }

    fn add_resource(&mut self, name: &str) {
        let address = format!("terraform_data.{name}");
        let (repetition, key, strings, values): (_, _, &[&str], &[&str]) = match self.rng.u8(..5) {
            0 => (
                "count = length(var.names)",
                "var.names[count.index]",
                &["@[0].id", "join(\",\", @.*.id)"],
                &["@[*].id", "length(@)"],
            ),
            1 => (
                "count = var.size > 2 ? 1 : 0",
                "count.index",
                &["try(@[0].id, \"\")", "(var.size > 2 ? @[0].id : \"\")"],
                &["one(@[*].output)"],
            ),
            2 => (
                "for_each = var.zones",
                "each.key",
                &["try(@[\"x\"].id, \"\")"],
                &["{ for key, it in @ : key => it.id }", "keys(@)"],
            ),
            _ => ("", "0", &["@.id"], &["@.output", "@[*].id"]),
        };
        let (input, trigger, depends_on) = (self.pick_value(), self.pick_value(), self.render_depends_on());
        self.blocks.push(format!(
            "# About {name}.\nresource \"terraform_data\" \"{name}\" {{\n  {repetition}\n  input = {input}\n  triggers_replace = [{key}, {trigger}]{depends_on}\n}}"
        ));
        self.add_readers(&address, strings, values);
    }

    fn add_call(&mut self, name: &str, source: &str) {
        let (repetition, strings, values): (_, &[&str], &[&str]) = match self.rng.u8(..4) {
            0 => ("\n  for_each = toset([\"k\"])", &["@[\"k\"].id"], &["values(@)[*].value"]),
            _ => ("", &["@.id"], &["@.value"]),
        };
        let mut arguments = String::new();
        for (variable, _, choices) in VARIABLES {
            if variable == "label" || self.rng.u8(..3) == 0 {
                let string = self.pick_string();
                let value = if self.rng.u8(..4) == 0 {
                    format!("var.{variable}")
                } else {
                    pick(self.rng, choices).replace("STRING", &string)
                };
                arguments += &format!("\n  {variable} = {value}");
            }
        }
        let depends_on = self.render_depends_on();
        self.blocks
            .push(format!("module \"{name}\" {{\n  source = \"{source}\"{repetition}{arguments}{depends_on}\n}}"));
        self.add_readers(&format!("module.{name}"), strings, values);
    }

    fn add_readers(&mut self, address: &str, strings: &[&str], values: &[&str]) {
        self.strings.extend(strings.iter().map(|template| template.replace('@', address)));
        self.values.extend(values.iter().map(|template| template.replace('@', address)));
        self.dependencies.push(address.into());
    }
}
