//! What a file's name means to Terraform, OpenTofu and Terragrunt.

use crate::syntax::File;

/// Every kind but `Native`, `Lock` and `Other` may also be in JSON syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// `.tf` or `.tofu`.
    Native,
    /// `.tf.json` or `.tofu.json`.
    Json,
    /// `.tfquery.hcl`, which shares its module's variables and locals.
    Query,
    /// `.tftest.hcl`, `.tofutest.hcl` or `.tfmock.hcl`.
    Test,
    /// `.tfvars`.
    Variables,
    /// `.tfcomponent.hcl`, or the older `.tfstack.hcl`.
    Stack,
    /// `terragrunt.hcl`.
    TerragruntUnit,
    Lock,
    /// Any other `.tf*.hcl`: a file type that may refer to the module, and that hclmend does not model.
    Unrecognized,
    Other,
}

impl FileKind {
    pub(crate) fn of(name: &str) -> Self {
        let without_json = name.strip_suffix(".json");
        let Some((stem, extension)) = without_json.unwrap_or(name).rsplit_once('.') else { return Self::Other };
        let extension = match (extension, without_json) {
            ("hcl", _) if stem == "terragrunt" => return Self::TerragruntUnit,
            ("hcl", None) if stem == ".terraform.lock" => return Self::Lock,
            // Terraform loads a hidden `.auto.tfvars`, and skips every other hidden file.
            ("tfvars", _) => return Self::Variables,
            _ if name.starts_with('.') => return Self::Other,
            ("tf" | "tofu", None) => return Self::Native,
            ("tf" | "tofu", Some(_)) => return Self::Json,
            ("hcl", None) => stem.rsplit_once('.').map_or_default(|(_, extension)| extension),
            (extension, Some(_)) => extension,
            _ => return Self::Other,
        };
        match extension {
            "tfquery" => Self::Query,
            "tftest" | "tofutest" | "tfmock" => Self::Test,
            "tfcomponent" | "tfstack" => Self::Stack,
            // These have a namespace of their own.
            "tfdeploy" | "tfbackend" | "tflint" | "tfpolicy" => Self::Other,
            _ if without_json.is_none() && extension.starts_with("tf") => Self::Unrecognized,
            _ => Self::Other,
        }
    }

    /// Whether a file of this kind makes its directory a module.
    pub(crate) fn is_module_file(self) -> bool {
        matches!(self, Self::Native | Self::Json)
    }
}

/// Whether `file` is in JSON syntax. hclmend reads such a file and never writes it.
pub(crate) fn is_json(file: &File) -> bool {
    file.name().ends_with(".json")
}

pub(crate) fn is_override(file: &File) -> bool {
    let stem = file.name().trim_suffix(".json").rsplit_once('.').map_or_default(|(stem, _)| stem);
    stem == "override" || stem.ends_with("_override")
}

/// Which tool's view of a directory a module is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// Ignores `.tofu` files.
    Terraform,
    /// Reads `x.tofu` instead of `x.tf`.
    OpenTofu,
    /// Every file, for changes that must apply to both tools.
    Both,
}

/// Returns the name of the `.tf` file that the `.tofu` file `name` replaces; `None` for any other file.
pub(crate) fn get_shadowed_name(name: &str) -> Option<String> {
    let json = name.strip_suffix(".tofu.json").map(|stem| format!("{stem}.tf.json"));
    json.or_else(|| name.strip_suffix(".tofu").map(|stem| format!("{stem}.tf")))
}

#[cfg(test)]
mod tests {
    use super::FileKind::{self, *};

    #[test]
    fn names_are_classified() {
        let cases = [
            ("main.tf", Native),
            ("main.tofu.json", Json),
            (".main.tf", Other),
            ("a.tftest.hcl", Test),
            ("a.tfmock.json", Test),
            ("a.tfquery.hcl", Query),
            (".auto.tfvars", Variables),
            ("prod.tfvars.json", Variables),
            ("terragrunt.hcl.json", TerragruntUnit),
            (".terraform.lock.hcl", Lock),
            ("a.tfmigrate.hcl", Unrecognized),
            ("tfquery.hcl", Other),
            ("package.json", Other),
        ];
        for (name, expected) in cases {
            assert_eq!(FileKind::of(name), expected, "{name}");
        }
    }
}
