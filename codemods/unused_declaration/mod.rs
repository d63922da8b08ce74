mod assignments;

use crate::change::{Fix, SourceChange};
use crate::configs::{Address, AddressKind, FileKind, Reference};
use crate::diagnostics::NoFixReason;
use crate::refactor::delete_declarations;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::semantic::{CallKind, Module};
use crate::syntax::Node;
use assignments::Assignments;
use foldhash::{HashMap, HashSet};
use std::cell::LazyCell;

pub(crate) fn codemod(page: &'static str) -> Codemod {
    let codemod = Codemod::new(Group::Cleanup, page, check).isolated();
    ["locals", "variable", "data"].iter().fold(codemod, |codemod, keyword| codemod.with_trigger_literals(&[keyword]))
}

/// How many times the module's files read each address, outside that address's own declaration.
struct ReadCounts<'m>(HashMap<Address<'m>, usize>);

impl<'m> ReadCounts<'m> {
    fn new(module: &Module<'m>) -> Self {
        let mut counts = HashMap::default();
        for reference in module.all_references().filter(|reference| is_candidate_kind(reference.address)) {
            if reference.address.kind == AddressKind::Local
                || Address::of(reference.node.top_level()) != Some(reference.address)
            {
                *counts.entry(reference.address).or_default() += 1;
            }
        }
        Self(counts)
    }
}

fn is_candidate_kind(address: Address<'_>) -> bool {
    matches!(address.kind, AddressKind::Local | AddressKind::Variable | AddressKind::Data)
}

/// A data source with a condition is an assertion, whether or not it is read.
fn is_assertion(node: Node<'_>) -> bool {
    node.is_block("data")
        && (node != node.top_level()
            || node
                .blocks("lifecycle")
                .any(|lifecycle| lifecycle.structures().any(|it| it.name().ends_with("condition"))))
}

fn check<'m>(cx: &Context<'_, 'm>, findings: &mut Findings) {
    let (module, counts) = (*cx.module, ReadCounts::new(cx.module));
    let declarations = cx.roots.iter().flat_map(|root| crate::configs::find_declarations(*root));
    let mut unread: Vec<_> = declarations
        .filter(|(address, node)| {
            is_candidate_kind(*address) && !counts.0.contains_key(address) && !is_assertion(*node)
        })
        .collect();
    if unread.is_empty() || is_terragrunt_fragment(module) {
        return;
    }
    let external_reads = find_external_reads(module);
    let generated_code = module.find_generated_code();
    let is_read_elsewhere = |address: Address<'_>| {
        external_reads.contains(&address.to_string())
            || generated_code.iter().any(|code| code.text().contains(&address.to_string()))
    };
    let mut reported = HashSet::default();
    unread.retain(|(address, _)| !is_read_elsewhere(*address) && reported.insert(*address));
    let (assignments, is_fragment) =
        (LazyCell::new(|| Assignments::new(module)), LazyCell::new(|| has_undeclared_reference(module, &counts)));
    for (address, node) in unread {
        let create_fix = || -> Result<Fix, NoFixReason> {
            let mut nodes = collect_exclusive_locals(module, address, &counts, &is_read_elsewhere);
            let mut change = SourceChange::default();
            if address.kind == AddressKind::Variable {
                assignments.remove(address.name, &mut nodes, &mut change)?;
            }
            delete_declarations(&nodes, None, &mut change);
            Ok(Fix::from(change).with_risks(match address.kind {
                AddressKind::Variable => Some("a caller in another repository, or a `-var` flag, may still set it"),
                AddressKind::Data => Some("reading it may be a check that the object exists"),
                _ => is_fragment
                    .then_some("the module has undeclared references, so other code may be added to it before it runs"),
            }))
        };
        findings.at(node, format!("`{address}` is declared and never read")).try_fix(create_fix());
    }
}

/// Returns the declarations of `address` and of the locals that only it reads, directly or through each other.
fn collect_exclusive_locals<'m>(
    module: Module<'m>,
    address: Address<'m>,
    counts: &ReadCounts<'m>,
    is_read_elsewhere: &dyn Fn(Address<'_>) -> bool,
) -> Vec<Node<'m>> {
    let (mut nodes, mut removed_reads) = (module.declaration_nodes(address), HashMap::<_, usize>::default());
    let mut next_index = 0;
    while let Some(&node) = nodes.get(next_index) {
        for local in
            Reference::within(node).map(|reference| reference.address).filter(|it| it.kind == AddressKind::Local)
        {
            let count = removed_reads.entry(local).or_default();
            *count += 1;
            if counts.0.get(&local) == Some(count) && !is_read_elsewhere(local) {
                nodes.extend(module.declaration_nodes(local));
            }
        }
        next_index += 1;
    }
    nodes
}

/// Returns the addresses that the module's tests, and Terraform files of an unknown type, refer to.
fn find_external_reads(module: Module<'_>) -> HashSet<String> {
    let unrecognized = module
        .directory
        .files_of_kind(|kind| kind == FileKind::Unrecognized)
        .filter_map(|file| module.snapshot.parse(file));
    let roots = module.find_tests([]).into_iter().map(|test| test.root).chain(unrecognized);
    let is_data_source = |(address, _): &(Address<'_>, _)| address.kind == AddressKind::Data;
    let mut addresses: HashSet<String> =
        roots.flat_map(Reference::within).map(|reference| reference.address.to_string()).collect();
    // A caller's test may override a data source.
    let data_sources = module.all_declarations().filter(is_data_source).map(|(address, _)| address);
    addresses.extend(
        data_sources
            .filter(|address| {
                module.find_module_references(*address).is_empty() && !module.find_outer_references(*address).is_empty()
            })
            .map(|address| address.to_string()),
    );
    addresses
}

/// Terragrunt copies the files beside a unit into the module that its `source` names.
fn is_terragrunt_fragment(module: Module<'_>) -> bool {
    module.directory.files_of_kind(|kind| kind == FileKind::TerragruntUnit).next().is_some()
        && !module.callers().iter().any(|call| call.kind == CallKind::TerragruntUnit && call.caller.path == module.path)
}

fn has_undeclared_reference(module: Module<'_>, counts: &ReadCounts<'_>) -> bool {
    counts.0.keys().any(|address| !module.is_declared(*address))
}
