//! On generated files and patterns, a safe fix plans the instances that the provider's own result did.

use super::streams::Streams;
use super::{GATE, get_offline_provider, group_keys_by_resource, render_config_map, render_module_call};
use crate::harness::{Engine, Sandbox, pick, seeded};
use fastrand::Rng;

on_both_engines!(
    counts_match_provider,
    manifest_keys_match_provider,
    document_keys_match_provider,
    derived_keys_match_provider
);

const CASES: usize = 150;

fn counts_match_provider(engine: Engine) {
    compare_instances(engine, "count = length(D.documents)");
}

fn manifest_keys_match_provider(engine: Engine) {
    compare_instances(engine, "for_each = D.manifests");
}

fn document_keys_match_provider(engine: Engine) {
    compare_instances(engine, "for_each = toset(D.documents)");
}

fn derived_keys_match_provider(engine: Engine) {
    compare_instances(engine, "for_each = { for index, text in D.documents : \"${index}-${md5(text)}\" => text }");
}

/// At these lengths the provider's scanner drops a document, or its buffer just holds it.
#[test]
fn documents_near_the_buffer_size_match_provider() {
    let sandbox = Sandbox::new(Engine::Terraform);
    let lengths = 65_530..=65_537;
    for length in lengths.clone() {
        let first = format!("{}#", render_config_map("a"));
        let padding = "x".repeat(length - first.len());
        sandbox.write(&format!("{length}.yaml"), format!("{first}{padding}\n---\n{}", render_config_map("b")));
        let source = format!("data \"kubectl_path_documents\" \"n{length}\" {{ pattern = \"{length}.yaml\" }}");
        let count = format!("count = length(data.kubectl_path_documents.n{length}.documents)");
        sandbox.write(
            &format!("{length}.tf"),
            format!("{source}\nresource \"terraform_data\" \"n{length}\" {{ {count} }}\n"),
        );
    }
    let expected = group_keys_by_resource(&sandbox.write("main.tf", get_offline_provider()).init().plan());
    sandbox.hclmend(&["fix"]).assert_exit_code(1);
    for length in lengths {
        let is_fixed = sandbox.read(&format!("{length}.tf")).contains("fileset(");
        assert_eq!(is_fixed, expected.contains_key(&format!("terraform_data.n{length}")), "at {length} bytes");
    }
}

fn compare_instances(engine: Engine, repeat: &str) {
    let (sandbox, mut rng) = (Sandbox::new(engine), seeded());
    // Each engine gets other inputs.
    let mut rng = if engine == Engine::Terraform { rng } else { rng.fork() };
    let root = |is_deferred| [get_offline_provider(), GATE, &render_module_call("app", "./app", is_deferred)].concat();
    let cases: Vec<Case> =
        (0..CASES).map(|number| Case::write(format!("case{number}"), repeat, &sandbox, &mut rng)).collect();
    let expected = group_keys_by_resource(&sandbox.write("main.tf", root(false)).init().plan());

    let report = sandbox.write("main.tf", root(true)).hclmend(&["fix", "--format", "short"]);
    let (declined, fixed): (Vec<&Case>, Vec<&Case>) =
        cases.iter().partition(|case| sandbox.read(&case.file) == case.configuration);
    for case in declined {
        assert!(
            report.stdout.contains(&format!("{}:", case.file)),
            "neither fixed nor reported: {}\n{report}",
            case.inputs
        );
        std::fs::remove_file(sandbox.path(&case.file)).unwrap();
    }
    sandbox.hclmend(&["check"]).succeeds();

    let actual = group_keys_by_resource(&sandbox.plan());
    for case in &fixed {
        let address = format!("module.app.terraform_data.{}", case.name);
        assert_eq!(expected.get(&address), actual.get(&address), "{}{}", case.inputs, sandbox.read(&case.file));
    }
    println!("{} of {CASES} fixed, with {} instances", fixed.len(), actual.values().flatten().count());
    assert!(fixed.len() > CASES / 2 && actual.len() > fixed.len() * 3 / 4, "{report}");
}

struct Case {
    name: String,
    file: String,
    configuration: String,
    /// The YAML, for a failure's message.
    inputs: String,
}

impl Case {
    fn write(name: String, repeat: &str, sandbox: &Sandbox, rng: &mut Rng) -> Self {
        let is_template = rng.usize(..5) == 0;
        let (source, arguments) = generate_source(&name, is_template, sandbox, rng);
        let mut names = vec!["a.yaml"];
        names.extend(["b.yaml", ".c.yaml", "d e.yml", "sub/f.yaml"].into_iter().filter(|_| rng.usize(..4) == 0));
        let (mut streams, mut inputs) = (Streams { rng, is_template, objects: 0 }, String::new());
        for file in names {
            let stream = streams.stream();
            inputs += &format!("{name}/{file}: {stream:?}\n");
            sandbox.write(&format!("app/{name}/{file}"), stream);
        }
        let repeat = repeat.replace('D', &format!("data.{source}.{name}"));
        let configuration = format!(
            "data \"{source}\" \"{name}\" {{\n  {arguments}\n}}\n\nresource \"terraform_data\" \"{name}\" {{\n  {repeat}\n}}\n"
        );
        let file = format!("app/{name}.tf");
        sandbox.write(&file, &configuration);
        Self { name, file, configuration, inputs }
    }
}

/// The type and the arguments of a data source for the files in `app/DIRECTORY`.
fn generate_source(directory: &str, is_template: bool, sandbox: &Sandbox, rng: &mut Rng) -> (&'static str, String) {
    const VARS: &str = r#"{ word = "app", flag = "on" }"#;
    let absolute = sandbox.path("app");
    let bases = ["${path.module}", "${path.module}/.", "${path.module}/../app", "${path.root}/app", "app", "./app/"];
    let base = if rng.usize(..8) == 0 { absolute.to_str().unwrap() } else { pick(rng, &bases) };
    if rng.usize(..5) == 0 {
        let path = format!("\"{base}/{directory}/a.yaml\"");
        let content = if is_template { format!("templatefile({path}, {VARS})") } else { format!("file({path})") };
        return ("kubectl_file_documents", format!("content = {content}"));
    }
    let globs: &[&str] = match rng.usize(..8) {
        0 => &["{a,b}.yaml", "[!b].yaml", "**/*.yaml", "*/*.yaml", "sub/../a.yaml", "\\\\a.yaml", "*.YAML"],
        _ => &["*.yaml", "*.yaml", "*.y*ml", "a.yaml", "?.yaml", "[a-b].yaml", "[^b]*.yaml", "**.yaml", "*.*"],
    };
    let templating = match (is_template, rng.bool()) {
        (true, _) => format!("vars = {VARS}"),
        (false, disabled) => format!("disable_template = {disabled}"),
    };
    ("kubectl_path_documents", format!("pattern = \"{base}/{directory}/{}\"\n  {templating}", pick(rng, globs)))
}
