mod audit;
mod manifest;
mod manifest_keys;
mod stable_keys;

use super::kubectl::{self, Analyzer, ComputedRead, FixBuilder, Obstacle, Read};
use crate::change::Fix;
use crate::configs::Address;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::syntax::Node;
use foldhash::HashSet;
use manifest_keys::ManifestChecks;

pub(crate) fn codemod(page: &'static str) -> Codemod {
    let codemod = Codemod::new(Group::Repair, page, check).spanning_module().since(kubectl::SINCE);
    kubectl::TYPES.iter().fold(codemod, |codemod, source| codemod.with_trigger_literals(&[source]))
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    let (mut analyzer, mut checks, mut audited) =
        (Analyzer::new(*cx.module), ManifestChecks::default(), HashSet::default());
    for (block, address, for_each) in kubectl::find_repeated_blocks(cx.module, "for_each") {
        let reads = analyzer.find_computed_reads(for_each, true);
        if reads.is_empty()
            && let Some((source, reason)) = audit::find_stale_keys(for_each, &mut analyzer, &mut checks, &mut audited)
        {
            findings.at(for_each, format!("these keys no longer match what `{source}` reads")).try_fix(Err(reason));
        }
        let Some(source) = reads.iter().map(|read| read.source).find(|source| analyzer.may_defer_read(*source)) else {
            continue;
        };
        let finding = findings.at(for_each, format!("`for_each` depends on `{source}`, so the plan fails with `Invalid for_each argument` whenever that is read during apply"));
        match create_fix(block, address, for_each, &reads, &mut analyzer, &mut checks) {
            Ok(fix) => _ = finding.fix(fix),
            Err(obstacle) => analyzer.explain_obstacle(finding, source, obstacle),
        }
    }
}

/// `reads` are those that decide the keys of `for_each`, which is the argument of `block` at `address`.
fn create_fix<'m>(
    block: Node<'m>,
    address: Address<'m>,
    for_each: Node<'m>,
    reads: &[ComputedRead<'m>],
    analyzer: &mut Analyzer<'m>,
    checks: &mut ManifestChecks<'m>,
) -> Result<Fix, Obstacle> {
    for read in reads {
        analyzer.load_inputs(read.source)?;
    }
    analyzer.module.ensure_not_overridden(address, &[])?;
    let mut fix = FixBuilder::default();
    if stable_keys::replace_keys(block, address, for_each, analyzer, &mut fix)? {
        return Ok(fix.build());
    }
    for computed in reads {
        match Read::from_prefix(computed.node) {
            Some(read) if read.attribute == "documents" => fix.replace_documents(analyzer, &read)?,
            Some(read) if read.attribute == "manifests" && computed.is_map_result && read.code.is_whole() => {
                manifest_keys::replace_manifests(&read, analyzer, checks, &mut fix)?;
            }
            _ => {
                let location = computed.node.location();
                return Err(Obstacle::Derived(format!(
                    "the keys are derived at {location} in a way that cannot be computed from the files"
                )));
            }
        }
    }
    // If the data source has no instance, the other result has no type, and `[]` is not converted to a set.
    if let Some([_, yes, no]) = for_each.unwrapped().conditional()
        && reads.iter().any(|read| Read::from_prefix(read.node).is_some_and(|read| read.key.is_some()))
    {
        for (empty, set) in [(yes, no), (no, yes)] {
            if empty.text() == "[]" && set.is_call("toset") {
                fix.edits.push(empty.replace_text("toset([])"));
            }
        }
    }
    Ok(fix.build())
}
