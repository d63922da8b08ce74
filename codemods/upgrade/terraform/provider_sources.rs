//! `provider-source`: since 0.13, a provider outside the `hashicorp` namespace must be declared with its source.

use crate::change::{Fix, SourceChange};
use crate::codemods::upgrade::providers::{ProviderSources, Schemas, get_local_name};
use crate::configs::{FileKind, is_override};
use crate::rules::{Context, Findings};
use crate::semantic::Module;
use crate::syntax::{Kind, Node, is_identifier, nested, quote};
use crate::text::{FileId, Span};
use std::collections::BTreeMap;

const HASHICORP_PROVIDERS: &[&str] = &[
    "ad",
    "archive",
    "assert",
    "aws",
    "awscc",
    "azuread",
    "azurerm",
    "azurestack",
    "boundary",
    "cloudinit",
    "consul",
    "dns",
    "external",
    "google",
    "google-beta",
    "googleworkspace",
    "hcp",
    "hcs",
    "helm",
    "http",
    "kubernetes",
    "local",
    "nomad",
    "null",
    "opc",
    "oraclepaas",
    "random",
    "template",
    "tfe",
    "time",
    "tls",
    "vault",
    "vsphere",
];

/// The registry addresses of providers that Terraform 0.12 installed by name.
const COMMUNITY_SOURCES: &[&str] = &[
    "aliyun/alicloud",
    "auth0/auth0",
    "cloudflare/cloudflare",
    "community-terraform-providers/ignition",
    "cyrilgdn/postgresql",
    "cyrilgdn/rabbitmq",
    "datadog/datadog",
    "digitalocean/digitalocean",
    "dnsimple/dnsimple",
    "exoscale/exoscale",
    "fastly/fastly",
    "gitlabhq/gitlab",
    "grafana/grafana",
    "heroku/heroku",
    "hetznercloud/hcloud",
    "ibm-cloud/ibm",
    "integrations/github",
    "kreuzwerker/docker",
    "linode/linode",
    "mongodb/mongodbatlas",
    "newrelic/newrelic",
    "ns1-terraform/ns1",
    "okta/okta",
    "opsgenie/opsgenie",
    "oracle/oci",
    "ovh/ovh",
    "packethost/packet",
    "pagerduty/pagerduty",
    "pan-net/powerdns",
    "poseidon/ct",
    "poseidon/matchbox",
    "rancher/rancher2",
    "scaleway/scaleway",
    "spotinst/spotinst",
    "sumologic/sumologic",
    "terraform-provider-openstack/openstack",
    "vancluever/acme",
    "vmware/vcd",
    "vultr/vultr",
];

fn find_source(name: &str) -> Option<String> {
    let community = COMMUNITY_SOURCES.iter().find(|source| source.rsplit('/').next() == Some(name));
    community
        .map(|source| (*source).to_owned())
        .or_else(|| HASHICORP_PROVIDERS.contains(&name).then(|| format!("hashicorp/{name}")))
}

pub(super) fn check<'m>(cx: &Context<'_, 'm>, _: &Schemas<'_, 'm>, findings: &mut Findings) {
    let sources = ProviderSources::of(cx.module);
    let report_unknown = |location: Node<'m>, name: &str, findings: &mut Findings| {
        findings
            .at(location, format!("the provider `{name}` has no `source`, so Terraform looks for `hashicorp/{name}`"))
            .help("add its registry address to `required_providers`");
    };
    let mut declared_names = Vec::new();
    for entry in cx.module.required_providers().flat_map(Node::attributes) {
        declared_names.push(entry.name());
        match find_source(entry.name()) {
            _ if sources.has_source(entry.name()) || entry.name() == "terraform" => {}
            Some(source) => drop(
                findings
                    .at(entry, format!("the provider `{}` has no `source`", entry.name()))
                    .fix(add_source(entry.value(), &source)),
            ),
            None => report_unknown(entry, entry.name(), findings),
        }
    }
    // The first block of each provider that is neither declared nor implied.
    let mut undeclared: BTreeMap<&str, Node<'m>> = BTreeMap::new();
    for block in cx.top_level() {
        let is_implied =
            |name: &&str| *name == "terraform" || HASHICORP_PROVIDERS.contains(name) || declared_names.contains(name);
        if let Some(name) = get_local_name(block).filter(|name| !is_implied(name) && is_identifier(name)) {
            undeclared.entry(name).or_insert(block);
        }
    }
    let mut entries = String::new();
    let mut first_block = None;
    for (name, block) in undeclared {
        let Some(source) = find_source(name) else {
            report_unknown(block, name, findings);
            continue;
        };
        entries += &format!("\n{name} = {{\n\tsource = {}\n}}", quote(&source));
        first_block.get_or_insert(block);
    }
    if let Some(block) = first_block {
        findings
            .at(block, "a provider outside the `hashicorp` namespace needs a `source`")
            .fix(add_entries(cx.module, block, &entries));
    }
}

/// `requirement` is an object, or a version constraint in the form of 0.12.
fn add_source(requirement: Node<'_>, source: &str) -> Fix {
    let item = format!("source = {}", quote(source));
    match requirement.first_child().filter(|_| requirement.is(Kind::Object)) {
        Some(first) if requirement.is_multiline() => {
            let start = first.span_with_comments().start;
            requirement.file.edit(Span::at(start), requirement.file.attach(&format!("{item}\n"), start)).into()
        }
        _ if requirement.is(Kind::Object) => Fix::new(requirement.add_element(&item)),
        _ => requirement.replace_text(&format!("{{\n\t{item}\n\tversion = {}\n}}", requirement.text())).into(),
    }
}

/// Adds `entries` to the module's `required_providers` block, or to a new one in `versions.tf`.
fn add_entries<'m>(module: &Module<'m>, first_use: Node<'m>, entries: &str) -> Fix {
    let is_writable =
        |block: &Node<'m>| !is_override(block.file) && FileKind::of(block.file.name()) == FileKind::Native;
    if let Some(block) = module.required_providers().find(is_writable) {
        return block.add_attribute(entries.trim_start()).into();
    }
    let required_providers = format!("required_providers {{{}\n}}", nested(entries));
    if let Some(settings) =
        module.blocks("terraform").filter(is_writable).find(|block| block.entry("required_version").is_some())
    {
        return settings.add_section(&required_providers).into();
    }
    let settings = format!("terraform {{{}\n}}", nested(&format!("\n{required_providers}")));
    if module.directory.file("versions.tf").is_some() {
        return first_use.insert_before(&settings).into();
    }
    let mut change = SourceChange::default();
    change.create_file(FileId::new(&module.path.join("versions.tf")), &(settings + "\n"), first_use.file);
    change.into()
}
