//! What changes when code moves to another module: state addresses, relative sources and `path.module`.

use super::Refactoring;
use super::moves::render_moved_block;
use crate::configs::is_symbol;
use crate::diagnostics::Error;
use crate::semantic::{Module, is_local_source};
use crate::syntax::{Fragment, Kind, Node, quote};
use crate::text::TextEdit;
use crate::vfs::normalize;
use foldhash::HashMap;
use std::path::{Component, Path};

/// The `moved` blocks of a module, by the text of their addresses.
pub(super) struct MoveHistory<'m> {
    by_source: HashMap<String, Node<'m>>,
    by_target: HashMap<String, Node<'m>>,
    /// The blocks that a new move reverses, which the caller must delete.
    pub(super) reversed: Vec<Node<'m>>,
}

fn get_address_text(block: Node<'_>, name: &str) -> Option<String> {
    Some(block.get(name)?.text().trim_prefix("resource.").split_whitespace().collect())
}

impl<'m> MoveHistory<'m> {
    pub(super) fn new(module: Module<'m>) -> Self {
        let index =
            |name| module.blocks("moved").filter_map(|block| Some((get_address_text(block, name)?, block))).collect();
        Self { by_source: index("from"), by_target: index("to"), reversed: Vec::new() }
    }

    /// Returns the `moved` block from `from` to `to`, and keeps the existing blocks free of cycles and ambiguity.
    pub(super) fn record_move(&mut self, from: &str, to: &str, refactoring: &mut Refactoring) -> Result<String, Error> {
        if let Some(&earlier) = self.by_source.get(to) {
            if get_address_text(earlier, "to").as_deref() != Some(from) {
                return Err(earlier
                    .refuse(format!(
                        "`{to}` is not available: this block shows that the state may hold another object there"
                    ))
                    .help("delete the block once it is applied everywhere"));
            }
            self.reversed.push(earlier);
            // Terraform allows one move into an address, so the move that led to `to` now leads to `from`.
            let target = self.by_target.get(to).and_then(|block| block.get("to"));
            target.into_iter().for_each(|target| refactoring.add_edit(target.replace_text(from)));
        } else if let Some(earlier) = self.by_target.get(to) {
            return Err(earlier
                .refuse(format!("this block already moves an object to `{to}`"))
                .help("delete the block once it is applied everywhere"));
        }
        Ok(render_moved_block(from, to))
    }
}

/// Returns the path from the directory `from` to `to`, as a local module source.
pub(super) fn compute_relative_source(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(left, right)| left == right).count();
    let upward = from.components().skip(shared).map(|_| Component::ParentDir);
    let parts: Vec<_> =
        upward.chain(to.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy()).collect();
    match parts.first().map(AsRef::as_ref) {
        Some("..") if parts.len() == 1 => "../".into(),
        Some("..") => parts.join("/"),
        _ => format!("./{}", parts.join("/")),
    }
}

/// Returns the edit that keeps the `source` of the `module` block `call` valid when it moves from `from` to `to`.
pub(super) fn relocate_source(
    call: Node<'_>,
    [from, to]: [&Path; 2],
    notes: &mut Vec<String>,
) -> Result<Option<TextEdit>, Error> {
    let Some(source) = call.get("source") else { return Ok(None) };
    let text = source.string().ok_or_else(|| source.refuse("cannot move a module call whose `source` is computed"))?;
    if !is_local_source(&text) {
        notes.push(format!("the `path.module` of `module.{}` contains its address, so the plan changes any argument that is set from it", call.label(0)));
        return Ok(None);
    }
    Ok(Some(source.replace_text(&quote(&compute_relative_source(to, &normalize(&from.join(text.replace('\\', "/"))))))))
}

/// Returns each `path.module` in `code`.
pub(super) fn find_module_paths(code: Node<'_>) -> impl Iterator<Item = Fragment<'_>> {
    let symbols = code.free_uses("path").filter_map(|root| root.next_sibling().filter(|step| step.is(Kind::GetAttr)));
    symbols.map(Fragment::through).filter(|symbol| is_symbol(*symbol, "path", "module"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relative_source_starts_with_a_dot() {
        let compute = |from, to| compute_relative_source(Path::new(from), Path::new(to));
        assert_eq!(compute("/r", "/r/modules/a"), "./modules/a");
        assert_eq!(compute("/r/modules/a", "/r/modules/b"), "../b");
        assert_eq!(compute("/r/a", "/r"), "../");
    }
}
