//! `hclmend rename provider.NAME.OLD NEW`.

use super::Refactoring;
use super::lookup::validate_name;
use super::providers::{ProviderRef, find_provider_references};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::Module;
use crate::syntax::{Node, quote};
use crate::text::Span;

/// Returns the `alias` values of the blocks at `root` that configure `provider`.
fn find_alias_values<'m>(root: Node<'m>, provider: ProviderRef<'_>) -> impl Iterator<Item = Node<'m>> {
    let blocks = root
        .structures()
        .filter(move |block| matches!(block.name(), "provider" | "mock_provider") && block.label(0) == provider.name);
    blocks.filter_map(|block| block.get("alias")).filter(move |alias| alias.string().as_deref() == provider.alias)
}

fn find_uses<'m>(root: Node<'m>, provider: ProviderRef<'_>) -> impl Iterator<Item = Node<'m>> {
    find_provider_references(root).filter(move |node| ProviderRef::parse(*node) == provider)
}

/// Returns the keys of the `providers` map of `call` that pass a configuration as `provider`.
fn find_keys<'m>(call: Node<'m>, provider: ProviderRef<'_>) -> impl Iterator<Item = Node<'m>> {
    let keys = call.get("providers").into_iter().flat_map(Node::children).filter_map(Node::first_child);
    keys.filter(move |key| ProviderRef::parse(*key) == provider)
}

pub(super) fn rename_provider_alias(module: Module<'_>, old: &str, new: &str) -> Result<Refactoring, Error> {
    let ["provider", name, old_alias] = old.split('.').collect::<Vec<_>>()[..] else {
        return Err(Error::new(ErrorKind::Usage, format!("`{old}` is not a provider alias"))
            .help("write it as provider.NAME.ALIAS"));
    };
    let new_alias = new.trim_prefix("provider.").trim_prefix(&format!("{name}."));
    validate_name(new_alias)?;
    let [old, new] = [old_alias, new_alias].map(|alias| ProviderRef { name, alias: Some(alias) });
    let roots: Vec<Node<'_>> = module.parse_files_containing([]).collect();
    let tests = module.find_tests([]);
    let find_all = |provider| {
        let mut nodes = Vec::new();
        for root in roots.iter().copied().chain(tests.iter().map(|test| test.root)) {
            nodes.extend(find_alias_values(root, provider).chain(find_uses(root, provider)));
        }
        let calls = module
            .callers()
            .into_iter()
            .flat_map(|call| call.declaration().map_or(vec![call.node], |it| it.nodes().to_vec()));
        nodes.extend(
            calls.chain(tests.iter().flat_map(|test| test.runs.clone())).flat_map(|call| find_keys(call, provider)),
        );
        nodes
    };
    if let Some(existing) = find_all(new).first() {
        return Err(existing.refuse(format!("`provider.{new}` is already in use")));
    }
    let nodes = find_all(old);
    if !nodes.iter().any(|node| roots.iter().any(|root| root.contains(*node))) {
        return Err(Error::new(ErrorKind::Refused, format!("this module does not declare `provider.{old}`")));
    }
    if let Some(code) = module.find_generated_code().into_iter().find(|code| code.text().contains(old_alias)) {
        return Err(code.refuse(format!("this code, which Terragrunt adds to the module, mentions `{old_alias}`")));
    }
    for test in tests.iter().filter(|test| find_alias_values(test.root, old).next().is_some()) {
        // A run with no `providers` gets the file's configurations by name.
        if let Some(run) =
            test.root.blocks("run").find(|run| !test.runs.contains(run) && run.get("providers").is_none())
        {
            return Err(run
                .refuse(format!("this run gives `provider.{old}` to another module"))
                .help("set `providers` in this run first"));
        }
    }
    let mut refactoring = Refactoring::default();
    for node in nodes {
        refactoring.add_edit(match node.parent().is_some_and(|attribute| attribute.is_attribute("alias")) {
            true => node.replace_text(&quote(new_alias)),
            false => node
                .file
                .edit(Span::of(ProviderRef::parse(node).alias.unwrap_or(node.text()), node.file.text()), new_alias),
        });
    }
    refactoring.notes.push(format!(
        "apply this change before you remove a resource that uses `{new}`: until then the state names `{old}`"
    ));
    Ok(refactoring)
}
