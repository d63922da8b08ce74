//! The trees that are timed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) const REFACTORABLE: &str = r#"variable "name" {}

resource "terraform_data" "node" {
  count = length(["a", "b"])
  input = "${var.name}-${count.index}"
}

module "child" {
  source = "./child"
}
"#;

/// Returns `count` codemods, each of which matches one of the most common arguments of the resources under `tree`.
pub(crate) fn create_user_codemods(tree: &Path, files: &[(PathBuf, u64)], count: usize) -> String {
    let mut frequencies: BTreeMap<(String, String), usize> = BTreeMap::new();
    for (path, _) in files {
        let Ok(body) = hcl_edit::parser::parse_body(&fs::read_to_string(tree.join(path)).unwrap_or_default()) else {
            continue;
        };
        for resource in body.get_blocks("resource").filter(|block| block.labels.len() == 2) {
            let names = resource.body.attributes().map(|attribute| attribute.key.to_string().trim().to_owned());
            for name in names.filter(|name| !["count", "for_each", "depends_on", "provider"].contains(&name.as_str())) {
                *frequencies.entry((resource.labels[0].as_str().into(), name)).or_default() += 1;
            }
        }
    }
    let mut arguments = Vec::from_iter(frequencies);
    arguments.sort_by_key(|(_, frequency)| std::cmp::Reverse(*frequency));
    let codemods = arguments.iter().take(count).enumerate().map(|(index, ((type_name, name), _))| {
        let target =
            format!("in \"resource.{type_name}.*\" {{\nattribute \"{name}\" {{ rename = \"new_{name}\" }}\n}}");
        let [before, after] =
            ["", "new_"].map(|prefix| format!(r#""resource \"{type_name}\" \"a\" {{ {prefix}{name} = 1 }}""#));
        format!("codemod \"team-{index}\" {{\n{target}\nexample {{\nbefore = {before}\nafter = {after}\n}}\n}}\n")
    });
    codemods.collect()
}

pub(crate) fn write_file(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Returns each copied file's path below `to`, and its size.
pub(crate) fn copy_terraform(from: &Path, to: &Path) -> Vec<(PathBuf, u64)> {
    let entries = walkdir::WalkDir::new(from).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| {
        entry.file_type().is_file()
            && entry.path().extension().is_some_and(|extension| extension == "tf" || extension == "tofu")
    });
    let copied = files.map(|entry| {
        let (relative, bytes) = (entry.path().strip_prefix(from).unwrap(), fs::read(entry.path()).unwrap());
        fs::create_dir_all(to.join(relative).parent().unwrap()).unwrap();
        if fs::read(to.join(relative)).ok().is_none_or(|present| present != bytes) {
            fs::write(to.join(relative), &bytes).unwrap();
        }
        (relative.to_owned(), bytes.len() as u64)
    });
    copied.collect()
}

pub(crate) fn find_largest_directory(files: &[(PathBuf, u64)]) -> PathBuf {
    let mut sizes: BTreeMap<PathBuf, u64> = BTreeMap::new();
    files.iter().for_each(|(path, size)| {
        *sizes.entry(path.parent().unwrap().components().take(1).collect()).or_default() += size
    });
    sizes.into_iter().max_by_key(|(_, size)| *size).unwrap().0
}
