//! Generated repositories: after an apply, every command leaves the plan empty, or refuses and writes nothing.
//!
//! `HCLMEND_SEEDS=FIRST..END` chooses the seeds. Each repository is a child of one batch root, because starting
//! Terraform is the main cost; the root passes it the text of its `terraform.tfvars`.

mod repository;

use crate::harness::{Engine, Sandbox, pick};
use fastrand::Rng;
use regex::Regex;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

const SEEDS_PER_BATCH: usize = 12;

const COMMANDS: [&str; 7] =
    ["rename", "count-to-for-each", "add-count", "move-block", "extract-module", "inline-module", "fix"];

/// Returns the address and the text of each declaration of the module in `directory`.
fn list_declarations(directory: &Path) -> Vec<(String, String)> {
    static BLOCK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?ms)^(\w+)(?: "terraform_data")?(?: "(\w+)")? \{$(.*?)^\}"#).unwrap());
    static LOCAL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^  (\w+) +=").unwrap());
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let mut declarations = Vec::new();
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "tf") && !path.ends_with("override.tf")) {
        for block in BLOCK.captures_iter(&fs::read_to_string(path).unwrap()) {
            match &block[1] {
                "locals" => declarations.extend(
                    LOCAL.captures_iter(&block[3]).map(|local| (format!("local.{}", &local[1]), String::new())),
                ),
                "resource" => declarations.push((format!("terraform_data.{}", &block[2]), block[3].into())),
                "variable" => declarations.push((format!("var.{}", &block[2]), block[3].into())),
                kind @ ("module" | "output") => declarations.push((format!("{kind}.{}", &block[2]), block[3].into())),
                _ => {}
            }
        }
    }
    declarations.sort();
    declarations
}

/// Returns the arguments for `command` on the module at `directory`; `None` if it has nothing to apply to.
fn choose_arguments(rng: &mut Rng, command: &str, repository: &Path, directory: &str) -> Option<Vec<String>> {
    let declarations = list_declarations(&repository.join(directory));
    let select = |is_eligible: &dyn Fn(&str, &str) -> bool| {
        Vec::from_iter(
            declarations
                .iter()
                .filter(|(address, body)| is_eligible(address, body))
                .map(|(address, _)| address.as_str()),
        )
    };
    let is_block = |address: &str| address.starts_with("terraform_data.") || address.starts_with("module.");
    let is_single = |body: &str| !body.contains("\n  count ") && !body.contains("\n  for_each ");
    let arguments = match command {
        // Renaming a root output changes the plan's outputs.
        "rename" => vec![
            rng.choice(select(&|address, _| directory != "." || !address.starts_with("output.")))?,
            "renamed",
            directory,
        ],
        // A module that the root does not call has no applied values to confirm.
        "count-to-for-each" if !is_called_from_root(repository, directory) => return None,
        "count-to-for-each" => vec![
            rng.choice(select(&|_, body| body.contains("= length(") && body.contains("count.index]")))?,
            directory,
            "--confirm",
        ],
        "add-count" => {
            let condition = select(&|address, body| address.starts_with("var.") && body.contains("default = true"))
                .pop()
                .unwrap_or("true");
            vec![rng.choice(select(&|address, body| is_block(address) && is_single(body)))?, condition, directory]
        }
        "move-block" => {
            vec!["moved.tf", rng.choice(select(&|_, _| true))?, pick(rng, &["output.*", "var.*"]), "--dir", directory]
        }
        "extract-module" => {
            let blocks = select(&|address, _| is_block(address));
            let count = rng.usize(1..=blocks.len().max(1));
            [
                vec!["extracted", "--dir", directory],
                Some(rng.choose_multiple(blocks, count)).filter(|it| !it.is_empty())?,
            ]
            .concat()
        }
        "inline-module" => {
            vec![rng.choice(select(&|address, body| address.starts_with("module.") && is_single(body)))?, directory]
        }
        _ => vec!["--select", "all"],
    };
    Some([command].into_iter().chain(arguments).map(String::from).collect())
}

/// Whether `directory` is the root module, or a module that the root calls directly or through `modules/middle`.
fn is_called_from_root(repository: &Path, directory: &str) -> bool {
    let Some(name) = directory.strip_prefix("modules") else { return true };
    read_tree(repository).iter().any(|(path, text)| {
        let is_in_middle = path.starts_with(repository.join("modules/middle"));
        String::from_utf8_lossy(text).contains(&format!("{name}\""))
            && (!is_in_middle || (name != "/middle" && is_called_from_root(repository, "modules/middle")))
    })
}

fn read_tree(root: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap()))
        .collect()
}

fn write_batch_root(sandbox: &Sandbox, seeds: &[u64]) {
    let calls = seeds.iter().map(|seed| {
        let arguments = sandbox.read(&format!("seed{seed}/terraform.tfvars"));
        format!("module \"seed{seed}\" {{\nsource = \"./seed{seed}\"\n{arguments}}}\noutput \"seed{seed}\" {{\nvalue = module.seed{seed}\nsensitive = true\n}}\n")
    });
    sandbox.write("main.tf", String::from_iter(calls)).init();
}

/// For each command, how often it ran and how often it refused.
type Counts = BTreeMap<&'static str, (usize, usize)>;

fn check_batch(seeds: &[u64], counts: &mut Counts) {
    let (sandbox, mut log) = (Sandbox::new(Engine::Terraform), String::new());
    let mut generators: Vec<Rng> = seeds.iter().map(|seed| Rng::with_seed(*seed)).collect();
    for (seed, rng) in seeds.iter().zip(&mut generators) {
        repository::generate_repository(rng)
            .iter()
            .for_each(|(path, text)| _ = sandbox.write(&format!("seed{seed}/{path}"), text));
        fs::create_dir(sandbox.path(&format!("seed{seed}/.git"))).unwrap();
    }
    write_batch_root(&sandbox, seeds);
    sandbox.apply();
    for (seed, rng) in seeds.iter().zip(&mut generators) {
        let (repository, mut commands) = (sandbox.path(&format!("seed{seed}")), COMMANDS);
        rng.shuffle(&mut commands);
        for command in commands {
            let mut directories = [".", "modules/middle", "modules/leaf"];
            rng.shuffle(&mut directories);
            let Some(arguments) =
                directories.iter().find_map(|directory| choose_arguments(rng, command, &repository, directory))
            else {
                continue;
            };
            let before = read_tree(&repository);
            let output = sandbox.create_hclmend_command().args(&arguments).current_dir(&repository).output().unwrap();
            let (stderr, is_refused) = (String::from_utf8_lossy(&output.stderr), output.status.code() == Some(2));
            log += &format!("seed{seed}: {}\n", arguments.join(" "));
            assert!(matches!(output.status.code(), Some(0..=2)), "{log}{stderr}");
            if is_refused {
                assert!(stderr.contains("[refused]") && before == read_tree(&repository), "{log}{stderr}");
                println!("seed{seed}: {}: {}", arguments.join(" "), stderr.trim().lines().next().unwrap());
            }
            let (run_count, refusal_count) = counts.entry(command).or_default();
            (*run_count, *refusal_count) = (*run_count + 1, *refusal_count + usize::from(is_refused));
        }
    }
    let result = std::panic::catch_unwind(|| {
        write_batch_root(&sandbox, seeds);
        let plan = sandbox.plan();
        plan.assert_no_changes();
        let outputs = plan.0["output_changes"].as_object().unwrap();
        assert_eq!(
            Vec::from_iter(outputs.iter().filter(|(_, change)| change["actions"][0] != "no-op").map(|(name, _)| name)),
            [""; 0]
        );
    });
    if result.is_err() {
        let path = sandbox.path("");
        std::mem::forget(sandbox);
        panic!("the plan is not empty; the files are in {}\n{log}", path.display());
    }
}

#[test]
fn every_command_leaves_the_plan_empty_or_refuses() {
    let range = std::env::var("HCLMEND_SEEDS").unwrap_or_else(|_| "0..48".into());
    let (first, end) = range.split_once("..").expect("HCLMEND_SEEDS is FIRST..END");
    let (seeds, mut counts) = (Vec::from_iter(first.parse().unwrap()..end.parse::<u64>().unwrap()), Counts::new());
    seeds.chunks(SEEDS_PER_BATCH).for_each(|batch| check_batch(batch, &mut counts));
    println!("runs and refusals: {counts:?}");
    for command in COMMANDS {
        let (run_count, refusal_count) = counts[command];
        assert!(refusal_count * 3 <= run_count, "{command} refused {refusal_count} of {run_count} runs");
    }
}
