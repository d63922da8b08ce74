//! Turns the addresses on the command line into declarations.

use crate::configs::{Address, Declaration, is_override};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::Module;
use crate::syntax::is_identifier;

pub(super) fn parse_address(text: &str) -> Result<Address<'_>, Error> {
    let address = Address::parse(text).ok_or_else(|| {
        Error::new(ErrorKind::Usage, format!("`{text}` is not an address"))
            .help("an address is TYPE.NAME, data.TYPE.NAME, module.NAME, local.NAME, var.NAME or output.NAME")
    })?;
    validate_name(address.name).map(|()| address)
}

pub(super) fn validate_name(name: &str) -> Result<(), Error> {
    if is_identifier(name) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Usage, format!("`{name}` is not a valid name"))
        .help("a name starts with a letter or `_`, followed by letters, digits, `_` and `-`; an instance key is not part of it"))
}

pub(super) fn find_declaration<'m>(module: Module<'m>, address: Address<'_>) -> Result<Declaration<'m>, Error> {
    module.declaration(address).ok_or_else(|| {
        let known: Vec<String> = module.all_declarations().map(|(known, _)| known.to_string()).collect();
        Error::new(ErrorKind::Refused, format!("this module does not declare `{address}`"))
            .with_suggestion(&address.to_string(), known.iter().map(String::as_str))
    })
}

/// Fails if a call of `module` has another `source` with or without its override file, which is often not committed.
pub(super) fn ensure_sources_not_overridden(module: Module<'_>) -> Result<(), Error> {
    for declaration in module.module_calls().iter().filter_map(|call| call.declaration()) {
        let sources: Vec<_> = declaration.nodes().iter().filter_map(|block| block.get("source")).collect();
        if let Some(source) =
            sources.iter().find(|source| is_override(source.file) && source.text() != sources[0].text())
        {
            let message = format!(
                "this gives `module.{}` another `source`, so it calls two modules",
                declaration.node().label(0)
            );
            return Err(source.refuse(message).help("move the override file away first"));
        }
    }
    Ok(())
}
