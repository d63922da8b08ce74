//! `hclmend rename`.

use super::lookup::{ensure_sources_not_overridden, find_declaration, parse_address, validate_name};
use super::{Refactoring, moves, outputs, variables};
use crate::configs::{Address, AddressKind, RESERVED_VARIABLE_NAMES};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::Module;

/// `new` is an address, or only its name.
fn parse_new_address<'t>(old: Address<'t>, new: &'t str) -> Result<Address<'t>, Error> {
    let new = if new.contains('.') { parse_address(new)? } else { Address { name: new, ..old } };
    validate_name(new.name)?;
    let message = match new {
        _ if new.kind != old.kind => {
            format!("`{old}` and `{new}` are different kinds of address; only the name can change")
        }
        _ if new.type_name != old.type_name => {
            format!("a rename cannot change the type from `{}` to `{}`", old.type_name, new.type_name)
        }
        Address { kind: AddressKind::Variable, name, .. } if RESERVED_VARIABLE_NAMES.contains(&name) => {
            format!("`{name}` is reserved, and cannot name a variable")
        }
        _ => return Ok(new),
    };
    Err(Error::new(ErrorKind::Usage, message))
}

pub(crate) fn rename(module: Module<'_>, old: &str, new: &str, writes_moved_block: bool) -> Result<Refactoring, Error> {
    if old.starts_with("provider.") {
        return super::provider_alias::rename_provider_alias(module, old, new);
    }
    let old = parse_address(old)?;
    let new = parse_new_address(old, new)?;
    let declaration = find_declaration(module, old)?;
    if let Some(existing) = module.declaration(new).map(|existing| existing.node()) {
        return Err(Error::at(
            ErrorKind::Refused,
            &existing.file.source,
            existing.name_span(),
            format!("`{new}` is already declared"),
        ));
    }
    let mut refactoring = Refactoring::default();
    let names: Vec<_> = declaration.nodes().iter().map(|node| node.labels().last().unwrap_or(*node)).collect();
    names.iter().for_each(|name| refactoring.rename(*name, new.name));
    for reference in module.find_references(old).into_iter().filter(|reference| !moves::is_in_moved_block(*reference)) {
        refactoring.rename(reference.name_step, new.name);
    }
    if old.kind != AddressKind::Local {
        ensure_sources_not_overridden(module)?;
    }
    match old.kind {
        AddressKind::Variable => variables::rename_assignments(module, old, new.name, &mut refactoring)?,
        AddressKind::Output => outputs::rename_reads(module, names[0].name(), new.name, &mut refactoring)?,
        AddressKind::Local | AddressKind::Ephemeral | AddressKind::Action | AddressKind::List => {}
        AddressKind::Resource | AddressKind::Module | AddressKind::Data => {
            moves::update_moved_blocks(module, declaration.nodes(), [old, new], writes_moved_block, &mut refactoring)?;
        }
    }
    Ok(refactoring)
}
