//! Each module of the crate depends only on the modules before it in ARCHITECTURE.md's table.

use std::fs;
use std::path::Path;

/// Returns the first column of the table under "Layers", from the lowest layer to the highest.
fn read_layers(root: &Path) -> Vec<String> {
    let page = fs::read_to_string(root.join("ARCHITECTURE.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Layers")).unwrap();
    section.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once("/`")?.0.to_owned())).collect()
}

#[test]
fn no_layer_depends_on_a_later_layer() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let layers = read_layers(root);
    let crate_path = regex::Regex::new(r"crate::(\w+|\{)").unwrap();
    let mut violations = Vec::new();
    let modules = fs::read_dir(root.join("src")).unwrap().map(|entry| entry.unwrap().path());
    for directory in modules.filter(|path| !path.ends_with("main.rs")).chain([root.join("codemods")]) {
        let index = layers.iter().position(|layer| directory.ends_with(layer));
        let allowed = &layers[..=index.unwrap_or_else(|| panic!("{} is not in the table", directory.display()))];
        let files = walkdir::WalkDir::new(&directory).into_iter().map(|entry| entry.unwrap().into_path());
        for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
            for found in crate_path.captures_iter(&fs::read_to_string(&path).unwrap()) {
                if !allowed.iter().any(|layer| *layer == found[1]) {
                    violations.push(format!("{} uses {}", path.display(), &found[0]));
                }
            }
        }
    }
    assert!(violations.is_empty(), "{}", violations.join("\n"));
}
