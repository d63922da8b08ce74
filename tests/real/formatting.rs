//! Terraform parses what we write from generated modules, and finds a formatted file still formatted.

#[path = "../../src/driver/properties/generate.rs"]
mod generate;

use crate::harness::{Engine, Sandbox};

const MODULES: u64 = 300;

fn generated() -> Sandbox {
    let sandbox = Sandbox::new(Engine::Terraform);
    (0..MODULES).for_each(|seed| _ = sandbox.write(&format!("m{seed}/main.tf"), generate::module(seed)));
    sandbox
}

fn fix_all(sandbox: &Sandbox) {
    let texts = || (0..MODULES).map(|seed| sandbox.read(&format!("m{seed}/main.tf"))).collect::<Vec<_>>();
    let before = texts();
    let report = sandbox.hclmend(&["fix", "--select", "all", "--unsafe-fixes", "--format", "json"]).json();
    assert_eq!(report["errors"], serde_json::json!([]));
    assert!(before.iter().zip(texts()).filter(|(old, new)| *old != new).count() as u64 > MODULES / 2);
}

#[test]
fn terraform_parses_every_output() {
    let sandbox = generated();
    fix_all(&sandbox);
    sandbox.run(&["fmt", "-recursive", "-write=false"]).succeeds();
}

#[test]
fn formatted_files_stay_formatted() {
    let sandbox = generated();
    sandbox.run(&["fmt", "-recursive"]).succeeds();
    // `terraform fmt` breaks a few of these files itself, and takes a second pass to settle on others.
    let errors = sandbox.run(&["fmt", "-recursive"]).stderr;
    let broken: Vec<u64> = (0..MODULES).filter(|seed| errors.contains(&format!("on m{seed}/main.tf"))).collect();
    assert!((broken.len() as u64) < MODULES / 20, "{errors}");
    broken.iter().for_each(|seed| _ = sandbox.write(&format!("m{seed}/main.tf"), ""));
    sandbox.run(&["fmt", "-recursive"]).succeeds();
    sandbox.run(&["fmt", "-recursive", "-check"]).succeeds();
    fix_all(&sandbox);
    sandbox.run(&["fmt", "-recursive", "-check", "-diff"]).succeeds();
}
