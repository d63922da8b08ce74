//! Inputs that grow along one axis, for each codemod and command. Ten times the input may cost twelve times the time.

use crate::trees::write_file;
use std::fmt::Write;
use std::path::Path;

pub(crate) struct Axis {
    pub(crate) name: &'static str,
    /// The size of the smaller input.
    pub(crate) size: usize,
    pub(crate) generate: fn(&Path, usize),
    pub(crate) commands: &'static [&'static str],
}

const CHECK: &str = "check --select all --format short";
const FIX: &str = "fix --select all --unsafe-fixes --dry-run";
const CODEMODS: &[&str] = &[CHECK, FIX];
const UPGRADE: &str = "upgrade --unsafe-fixes --no-moved --dry-run";

const MANIFEST: &str = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\n";

/// Returns `size` copies of `template`, with `#` replaced by the index and `^` by the next index.
fn repeat(size: usize, template: &str) -> String {
    let mut text = String::new();
    for index in 0..size {
        let _ = writeln!(text, "{}", template.replace('#', &index.to_string()).replace('^', &(index + 1).to_string()));
    }
    text
}

fn write_main(directory: &Path, text: &str) {
    write_file(&directory.join("main.tf"), text);
}

/// Writes `size` files from templates for their path and their text.
fn write_each(directory: &Path, size: usize, path: &str, template: &str) {
    for index in (0..size).map(|index| index.to_string()) {
        write_file(&directory.join(path.replace('#', &index)), &template.replace('#', &index));
    }
}

const RESOURCE: &str = r#"resource "null_resource" "r#" {
  count      = 2
  triggers   = { id = lookup(var.ids, "k#"), shared = "${terraform_data.shared.*.id[0]}" }
  depends_on = ["terraform_data.shared"]

  provisioner "local-exec" {
    command = "echo ${element(null_resource.r#.*.id, count.index)}"
  }
}
"#;

const SHARED: &str = "variable \"ids\" {}\n\nresource \"terraform_data\" \"shared\" {}\n\n";

const CHILD: &str = r#"variable "names" {
  type = list(string)
}

resource "terraform_data" "node" {
  count = length(var.names)
  input = var.names[count.index]
}

resource "null_resource" "step" {}

output "id" {
  value = null_resource.step.id
}
"#;

pub(crate) const AXES: &[Axis] = &[
    Axis {
        name: "findings in one block",
        size: 5_000,
        generate: |directory, size| {
            write_main(directory, &format!("module \"a\" {{\n{}}}\n", repeat(size, "  v# = \"${var.v#}\"")))
        },
        commands: &[
            CHECK,
            "check --select all",
            "check --select all --format json",
            FIX,
            "rewrite --dry-run var._X var._X[0]",
        ],
    },
    Axis {
        name: "findings on one line",
        size: 3_000,
        generate: |directory, size| {
            write_main(
                directory,
                &format!("output \"a\" {{ value = [{}] }}\n", repeat(size, "\"${var.é#}\",").replace('\n', " ")),
            )
        },
        commands: &["check --select all", "check --select all --format sarif", FIX],
    },
    Axis {
        name: "resources in one file",
        size: 500,
        generate: |directory, size| write_main(directory, &(SHARED.to_owned() + &repeat(size, RESOURCE))),
        commands: &[
            CHECK,
            FIX,
            UPGRADE,
            "rename --dry-run terraform_data.shared common",
            "add-count --dry-run terraform_data.shared true",
            "move-block --dry-run other.tf null_resource.*0",
            "extract-module --dry-run part null_resource.*0",
        ],
    },
    Axis {
        name: "files in one module",
        size: 300,
        generate: |directory, size| {
            write_main(directory, SHARED);
            write_each(directory, size, "r#.tf", RESOURCE);
        },
        commands: &[CHECK, FIX, UPGRADE, "extract-module --dry-run part null_resource.*"],
    },
    Axis {
        name: "child modules of one root",
        size: 200,
        generate: |directory, size| {
            write_main(directory, &repeat(size, "module \"m#\" {\n  source = \"./m#\"\n  names  = [\"a\"]\n}"));
            write_each(directory, size, "m#/main.tf", CHILD);
        },
        commands: &[CHECK, FIX, UPGRADE],
    },
    Axis {
        name: "callers of one module",
        size: 200,
        generate: |directory, size| {
            write_main(&directory.join("child"), CHILD);
            write_each(
                directory,
                size,
                "r#/main.tf",
                "module \"m\" {\n  source = \"../child\"\n  names  = [\"a\"]\n}\n\noutput \"id\" {\n  value = module.m.id\n}\n",
            );
        },
        commands: &[
            CHECK,
            FIX,
            "rename --dry-run var.names labels child",
            "rename --dry-run output.id key child",
            "count-to-for-each --dry-run --confirm terraform_data.node child",
        ],
    },
    Axis {
        name: "declarations in an inlined module",
        size: 300,
        generate: |directory, size| {
            write_main(
                &directory.join("child"),
                &repeat(
                    size,
                    "variable \"v#\" {\n  type = string\n}\nresource \"terraform_data\" \"r#\" {\n  input = var.v#\n}\noutput \"o#\" {\n  value = terraform_data.r#.id\n}",
                ),
            );
            write_main(
                directory,
                &format!(
                    "module \"m\" {{\n  source = \"./child\"\n{}}}\n{}",
                    repeat(size, "  v# = #"),
                    repeat(size, "output \"o#\" {\n  value = module.m.o#\n}")
                ),
            );
        },
        commands: &["inline-module --dry-run module.m"],
    },
    Axis {
        name: "unused variables and locals",
        size: 300,
        generate: |directory, size| {
            write_main(
                &directory.join("child"),
                &repeat(size, "variable \"v#\" {}\n\nlocals {\n  l# = var.v#\n}\n\noutput \"o#\" {\n  value = 1\n}\n"),
            );
            write_main(
                directory,
                &format!("module \"m\" {{\n  source = \"./child\"\n{}}}\n", repeat(size, "  v# = #")),
            );
        },
        commands: CODEMODS,
    },
    Axis {
        name: "a chain of locals",
        size: 500,
        generate: |directory, size| {
            write_file(&directory.join("a.yaml"), MANIFEST);
            let source = "data \"kubectl_path_documents\" \"a\" {\n  pattern = \"${path.module}/*.yaml\"\n}\n";
            let reader = "resource \"kubectl_manifest\" \"a\" {\n  count = local.l0\n}\n";
            write_main(
                directory,
                &format!(
                    "{source}{reader}locals {{\n{}  l{size} = length(data.kubectl_path_documents.a.documents)\n}}\n",
                    repeat(size, "  l# = local.l^")
                ),
            );
        },
        commands: CODEMODS,
    },
    Axis {
        name: "kubectl sites in one directory",
        size: 100,
        generate: |directory, size| {
            write_each(directory, size, "m#.yaml", MANIFEST);
            write_main(
                directory,
                &repeat(
                    size,
                    "data \"kubectl_path_documents\" \"d#\" {\n  pattern = \"${path.module}/m#.y*ml\"\n}\nresource \"kubectl_manifest\" \"r#\" {\n  count = length(data.kubectl_path_documents.d#.documents)\n}",
                ),
            );
        },
        commands: CODEMODS,
    },
    Axis {
        name: "resources on one data source",
        size: 200,
        generate: |directory, size| {
            write_file(&directory.join("a.yaml"), MANIFEST);
            let readers = "resource \"kubectl_manifest\" \"c#\" {\n  count = length(data.kubectl_path_documents.a.documents)\n}\nresource \"kubectl_manifest\" \"e#\" {\n  for_each = data.kubectl_path_documents.a.manifests\n}";
            write_main(
                directory,
                &format!(
                    "data \"kubectl_path_documents\" \"a\" {{\n  pattern = \"${{path.module}}/*.yaml\"\n}}\n{}",
                    repeat(size, readers)
                ),
            );
        },
        commands: CODEMODS,
    },
    Axis {
        name: "a chain of vApp entities",
        size: 200,
        generate: |directory, size| {
            write_main(directory, &repeat(size, "resource \"vsphere_vapp_entity\" \"e#\" {\n  container_id = \"a\"\n}"))
        },
        commands: CODEMODS,
    },
    Axis {
        name: "policy buckets, deployments and templates",
        size: 200,
        generate: |directory, size| {
            let buckets =
                repeat(size, "  policy_bucket {\n    moid        = \"#\"\n    object_type = \"p#.Policy\"\n  }");
            let others = "resource \"vra_deployment\" \"d#\" {\n  catalog_item_version = 1\n  inputs               = map(\"a\", data.template_file.t#.rendered)\n}\n\
                data \"template_file\" \"t#\" {\n  template = file(\"t.tpl\")\n}";
            write_main(
                directory,
                &format!("resource \"intersight_server_profile\" \"a\" {{\n{buckets}}}\n{}", repeat(size, others)),
            );
        },
        commands: CODEMODS,
    },
    Axis {
        name: "providers and aliases",
        size: 300,
        generate: |directory, size| {
            write_main(
                directory,
                &repeat(
                    size,
                    "provider \"aws\" {\n  alias   = \"a#\"\n  version = \"~> 5.0\"\n}\nprovider \"p#\" {\n  version = \"1\"\n}",
                ),
            )
        },
        commands: &[CHECK, FIX, "rename --dry-run provider.aws.a0 first"],
    },
    Axis {
        name: "unknown suppression ids",
        size: 500,
        generate: |directory, size| {
            write_main(
                directory,
                &repeat(size, "// hclmend:ignore unknown-#\noutput \"o#\" {\n  value = \"${var.a}\"\n}"),
            )
        },
        commands: CODEMODS,
    },
    Axis {
        name: "matching user rules",
        size: 100,
        generate: |directory, size| {
            let rules = "codemod \"r#\" {\n  safety = \"safe\"\n  expression {\n    match   = old_#(_X)\n    replace = new(_X)\n  }\n  in \"resource.type_#.*\" {\n    attribute \"old\" { rename = \"new\" }\n  }\n}";
            write_file(&directory.join("rules.codemod.hcl"), &repeat(size, rules));
            write_main(directory, &repeat(size, "resource \"type_#\" \"a\" {\n  old = old_#(1)\n}"));
        },
        commands: &["check --codemods . --format short", "fix --codemods . --dry-run"],
    },
    Axis {
        name: "resources to upgrade",
        size: 100,
        generate: |directory, size| {
            let resources = "resource \"aws_s3_bucket\" \"b#\" {\n  bucket = \"b#\"\n  acl    = \"private\"\n}\nresource \"aws_eip\" \"e#\" {\n  vpc = true\n}\nresource \"kubernetes_namespace\" \"n#\" {\n  metadata {\n    name = \"n#\"\n  }\n}";
            write_main(
                directory,
                &format!("provider \"aws\" {{\n  version = \"~> 3.0\"\n}}\n{}", repeat(size, resources)),
            );
        },
        commands: &["upgrade --unsafe-fixes --dry-run"],
    },
    #[cfg(unix)]
    Axis {
        name: "symlinked files",
        size: 200,
        generate: |directory, size| {
            write_each(directory, size, "a/f#.tf", "output \"o#\" {\n  value = \"${path.module}\"\n}\n");
            std::fs::create_dir(directory.join("b")).unwrap();
            (0..size).for_each(|index| {
                std::os::unix::fs::symlink(format!("../a/f{index}.tf"), directory.join(format!("b/f{index}.tf")))
                    .unwrap()
            });
        },
        commands: CODEMODS,
    },
    Axis {
        name: "named files outside git",
        size: 200,
        generate: |directory, size| {
            write_each(directory, size, "modules/m#/main.tf", "output \"a\" {\n  value = \"${path.module}\"\n}\n")
        },
        commands: &["check --select all --format short FILES"],
    },
];
