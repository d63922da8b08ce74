//! The child module that receives the extracted code.

use crate::configs::{Address, AddressKind};
use crate::diagnostics::{Error, ErrorKind};
use crate::refactor::blocks::ensure_movable;
use crate::refactor::lookup::validate_name;
use crate::semantic::Module;
use crate::syntax::Node;
use crate::vfs::{normalize, resolve_directory};
use std::path::Path;

pub(super) struct Destination<'m> {
    pub(super) name: String,
    /// It has no files if it is new.
    pub(super) module: Module<'m>,
    /// The `module` block, if it exists.
    pub(super) call: Option<Node<'m>>,
}

impl<'m> Destination<'m> {
    /// `source` is relative to `parent`, like the `source` of a `module` block.
    pub(super) fn resolve(parent: Module<'m>, name: &str, source: Option<&str>) -> Result<Self, Error> {
        let name = name.trim_prefix("module.").to_owned();
        validate_name(&name)?;
        let path =
            resolve_new_directory(&parent.path.join(source.map_or_else(|| format!("modules/{name}"), String::from)));
        let address = Address::untyped(AddressKind::Module, &name);
        let Some(declaration) = parent.declaration(address) else {
            let module = parent.open(&path);
            let display_path = parent.snapshot.workspace().vfs().display_path(&path);
            if module.files().next().is_some() || (path.exists() && !path.is_dir()) {
                return Err(Error::in_file(
                    ErrorKind::Refused,
                    display_path,
                    "this path is already a module or a file",
                )
                .help("pass another --source"));
            }
            if let Some(earlier) = parent
                .find_module_references(address)
                .into_iter()
                .find(|it| it.is_state_address() && it.steps().next().is_none())
            {
                return Err(earlier.node.refuse(format!(
                    "`{address}` is not available: this block shows that the state may hold another module there"
                )));
            }
            return Ok(Self { name, module, call: None });
        };
        ensure_movable(parent, declaration.nodes(), &format!("code into `{address}`"))?;
        let call = declaration.node();
        let module = parent
            .resolve_callee(call)
            .ok_or_else(|| call.refuse(format!("`{address}` exists, and its source is not a local module")))?;
        if source.is_some() && module.path != path {
            return Err(call.refuse(format!("`{address}` exists, and has another source than --source")));
        }
        if let Some(argument) = ["count", "for_each", "depends_on"].into_iter().find_map(|name| call.entry(name)) {
            return Err(
                argument.refuse(format!("the `{}` of `{address}` would apply to the moved code", argument.name()))
            );
        }
        if let Some(other) = module.callers().into_iter().find(|other| other.node != call) {
            return Err(other
                .node
                .get("source")
                .unwrap_or(other.node)
                .refuse(format!("this also calls the module of `{address}`, and would get the moved code too")));
        }
        if let Some(run) = module.find_tests([]).iter().find_map(|test| test.runs.first().copied()) {
            return Err(Error::at(
                ErrorKind::Refused,
                &run.file.source,
                run.name_span(),
                format!("this test runs the module of `{address}`, and would get the moved code too"),
            ));
        }
        Ok(Self { name, module, call: Some(call) })
    }
}

/// Resolves the symlinks in the part of `path` that exists.
fn resolve_new_directory(path: &Path) -> std::path::PathBuf {
    let path = normalize(path);
    let existing = path.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(&path);
    normalize(&resolve_directory(existing).join(path.trim_prefix(existing)))
}
