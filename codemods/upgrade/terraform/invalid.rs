//! `invalid-configuration`: what current Terraform rejects whatever the provider, and 0.11 often did not check.

use crate::change::Fix;
use crate::codemods::upgrade::providers::Schemas;
use crate::configs::{Address, AddressKind, RESERVED_VARIABLE_NAMES, Reference, is_evaluated_on_destroy, is_override};
use crate::diagnostics::NoFixReason;
use crate::refactor;
use crate::rules::{Context, Findings};
use crate::semantic::{Module, is_local_source};
use crate::syntax::{Kind, Node, is_identifier, quote};
use std::collections::HashMap;

const TOP_LEVEL_BLOCKS: &[&str] = &[
    "action",
    "check",
    "data",
    "ephemeral",
    "import",
    "language",
    "locals",
    "module",
    "moved",
    "output",
    "provider",
    "removed",
    "resource",
    "symbols",
    "terraform",
    "variable",
];

const REMOVED_PROVISIONERS: [&str; 4] = ["chef", "habitat", "puppet", "salt-masterless"];

/// The address that each resource type gave to its provisioners in 0.11.
const DEFAULT_HOSTS: [(&str, &str); 6] = [
    ("aws_instance", "coalesce(self.public_ip, self.private_ip)"),
    ("aws_spot_instance_request", "coalesce(self.public_ip, self.private_ip)"),
    ("digitalocean_droplet", "self.ipv4_address"),
    (
        "google_compute_instance",
        "try(self.network_interface[0].access_config[0].nat_ip, self.network_interface[0].network_ip)",
    ),
    ("openstack_compute_instance_v2", "coalesce(self.access_ip_v4, self.access_ip_v6)"),
    ("vsphere_virtual_machine", "self.default_ip_address"),
];

pub(super) fn check<'m>(cx: &Context<'_, 'm>, schemas: &Schemas<'_, 'm>, findings: &mut Findings) {
    check_duplicates(cx.module, findings);
    for structure in cx.roots.iter().flat_map(|root| root.structures()) {
        if !structure.is(Kind::Block) || !TOP_LEVEL_BLOCKS.contains(&structure.name()) {
            findings.at(structure, format!("`{}` is not valid at the top level of a module", structure.name()));
        }
    }
    for block in cx.top_level() {
        check_name(block, cx.module, findings);
        match block.name() {
            "module" => check_module_call(block, cx.module, findings),
            "resource" => check_provisioners(block, findings),
            _ => {}
        }
    }
    for reference in cx.all(Kind::Traversal).filter_map(Reference::of).filter(|reference| !reference.is_state_address())
    {
        let is_object_key = reference
            .node
            .parent()
            .is_some_and(|item| item.is(Kind::Item) && item.first_child() == Some(reference.node));
        if is_object_key {
            let finding =
                findings.at(reference.node, "a key with a dot must be quoted, or in parentheses if it is a reference");
            if schemas.versions.is_written_for_0_11(cx.module.path) || !cx.module.is_declared(reference.address) {
                finding.fix(reference.node.replace_text(&quote(reference.node.text())));
            }
        } else {
            check_reference(reference, cx.module, findings);
        }
    }
}

fn check_duplicates(module: &Module<'_>, findings: &mut Findings) {
    let declarations = module.all_declarations().map(|(address, node)| (address.to_string(), node));
    let providers = module.blocks("provider").map(|block| {
        let alias = block.get("alias").and_then(Node::string).map_or_default(|alias| format!(".{alias}"));
        (format!("provider.{}{alias}", block.label(0)), block)
    });
    let mut first_nodes = HashMap::new();
    for (address, node) in declarations.chain(providers).filter(|(_, node)| !is_override(node.file)) {
        let first = *first_nodes.entry(address.clone()).or_insert(node);
        if first != node {
            findings.at(node, format!("`{address}` is already declared at {}", first.location()));
        }
    }
}

fn check_name(block: Node<'_>, module: &Module<'_>, findings: &mut Findings) {
    let Some(address) = Address::of(block) else { return };
    if !is_identifier(address.name) {
        let has_state = matches!(address.kind, AddressKind::Resource | AddressKind::Module);
        findings.at(block, format!("`{}` is not a valid name: it must be an identifier", address.name)).help(
            if has_state {
                "rename it, and run `terraform state mv` with Terraform 0.11"
            } else {
                "rename it and its uses"
            },
        );
    } else if address.kind == AddressKind::Variable && RESERVED_VARIABLE_NAMES.contains(&address.name) {
        findings
            .at(block, format!("`{}` is reserved in `module` blocks, so it cannot name a variable", address.name))
            .try_fix(rename_reserved_variable(address, module));
    }
}

fn rename_reserved_variable(variable: Address<'_>, module: &Module<'_>) -> Result<Fix, NoFixReason> {
    if matches!(variable.name, "source" | "providers") {
        return Err(format!("a caller's `{}` argument does not set this variable", variable.name));
    }
    let new_name = module.fresh_name(Address { name: &format!("{}_value", variable.name), ..variable });
    let renamed =
        refactor::rename(*module, &variable.to_string(), &new_name, false).map_err(|error| error.describe())?;
    Ok(Fix::from(renamed.change).with_risk(format!(
        "it renames the variable to `{new_name}`, which callers outside this repository must follow"
    )))
}

fn check_module_call<'m>(call: Node<'m>, module: &Module<'m>, findings: &mut Findings) {
    let has_local_source = call.get("source").and_then(Node::string).is_some_and(|source| is_local_source(&source));
    if let Some(version) = call.entry("version").filter(|_| has_local_source) {
        findings
            .at(version, "`version` is reserved for registry modules")
            .help("if it sets a variable, rename that variable");
    }
    let Some(callee) = find_callee(call, module) else { return };
    for argument in call.attributes().filter(|argument| !RESERVED_VARIABLE_NAMES.contains(&argument.name())) {
        if !callee.is_declared(Address::untyped(AddressKind::Variable, argument.name())) {
            findings.at(argument, format!("the called module has no variable `{}`", argument.name()));
        }
    }
    let Some(declaration) =
        Address::of(call).and_then(|address| module.declaration(address)).filter(|_| !is_override(call.file))
    else {
        return;
    };
    for variable in callee.blocks("variable").filter(|variable| variable.entry("default").is_none()) {
        let name = variable.label(0);
        let has_default = callee
            .declaration(Address::untyped(AddressKind::Variable, name))
            .is_some_and(|merged| merged.get("default").is_some());
        if !has_default && declaration.find_arguments(name).is_empty() {
            findings.at(call, format!("the called module requires the variable `{name}`"));
        }
    }
}

/// Returns the local module that `call` calls, if it exists and all of its files parse.
fn find_callee<'m>(call: Node<'m>, module: &Module<'m>) -> Option<Module<'m>> {
    module.resolve_callee(call).filter(|callee| callee.files().next().is_some() && is_complete(callee))
}

fn is_complete(module: &Module<'_>) -> bool {
    module.files().all(|file| file.root().is_ok())
}

fn check_provisioners(resource: Node<'_>, findings: &mut Findings) {
    let provisioners = || resource.blocks("provisioner");
    for provisioner in provisioners().filter(|provisioner| REMOVED_PROVISIONERS.contains(&provisioner.label(0))) {
        findings.at(provisioner, format!("the `{}` provisioner was removed in Terraform 0.15", provisioner.label(0)));
    }
    let has_host = |block: Node<'_>| block.blocks("connection").any(|connection| connection.entry("host").is_some());
    let remote = provisioners().filter(|provisioner| matches!(provisioner.label(0), "file" | "remote-exec"));
    let mut reported = Vec::new();
    for provisioner in remote.filter(|provisioner| !has_host(resource) && !has_host(*provisioner)) {
        let connection = resource.blocks("connection").chain(provisioner.blocks("connection")).next();
        let location = connection.unwrap_or(resource);
        if reported.contains(&location) {
            continue;
        }
        reported.push(location);
        let host = DEFAULT_HOSTS.iter().find(|(type_name, _)| *type_name == resource.label(0));
        let fix = host.map(|(_, host)| match connection {
            Some(connection) => connection.add_attribute(&format!("host = {host}")).into(),
            None => provisioner.insert_before(&format!("connection {{\n\thost = {host}\n}}")).into(),
        });
        findings
            .at(location, "a provisioner's connection needs `host`; providers no longer supply one")
            .try_fix(fix.ok_or_else(|| format!("the address attribute of `{}` is unknown", resource.label(0))));
    }
}

fn check_reference<'m>(reference: Reference<'m>, module: &Module<'m>, findings: &mut Findings) {
    let address = reference.address;
    // Inside `terraform`, names such as `key_provider.pbkdf2.main` have a namespace of their own.
    if reference.node.top_level().is_block("terraform")
        || reference.address_context().is_some_and(|_| reference.node.top_level().is_block("import"))
    {
        return;
    }
    let Some(declaration) = module.declaration(address) else {
        if is_complete(module) {
            findings.at(reference.head(), format!("`{address}` is not declared in this module"));
        }
        return;
    };
    if is_evaluated_on_destroy(reference.node) {
        findings
            .at(reference.head(), "a destroy-time provisioner may refer only to `self`, `count.index` and `each.key`")
            .help("store the value in the resource, as in `triggers`, and read it through `self`");
    }
    if address.kind == AddressKind::Module
        && reference.address_context().is_none()
        && let Some(output) = reference
            .steps()
            .nth(usize::from(declaration.repetition().expression().is_some()))
            .filter(|step| step.is(Kind::GetAttr))
        && let Some(callee) = find_callee(declaration.node(), module)
        && !callee.is_declared(Address::untyped(AddressKind::Output, output.name()))
    {
        findings.at(reference.node, format!("`{address}` has no output `{}`", output.name()));
    }
}
