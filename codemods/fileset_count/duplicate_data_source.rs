//! The workaround of counting from a second data source that has placeholder `vars`.

use super::Site;
use super::kubectl::{Analyzer, FixBuilder, Inputs};
use crate::configs::{Address, Repetition};
use crate::semantic::Module;
use crate::syntax::Node;
use crate::syntax::pattern::same_code;
use foldhash::HashSet;
use std::collections::BTreeMap;

/// Returns the data source that `block` takes its documents from, if `counted` is only a duplicate of it.
pub(super) fn find_original<'m>(
    counted: Address<'m>,
    block: Node<'m>,
    analyzer: &mut Analyzer<'m>,
) -> Option<Address<'m>> {
    let arguments = block.structures().filter(|part| !part.is_attribute("count") && !part.is_attribute("depends_on"));
    let sources: Vec<Address<'m>> = arguments.flat_map(|argument| analyzer.find_sources(argument)).collect();
    let duplicate = analyzer.find_block(counted).ok().filter(|_| !sources.contains(&counted))?;
    sources.into_iter().find(|source| {
        let Ok(original) = analyzer.find_block(*source) else { return false };
        let has_same_instances = match (Repetition::of(duplicate).expression(), Repetition::of(original).expression()) {
            (Some(left), Some(right)) => same_code(left, right),
            (left, right) => left == right,
        };
        has_same_instances && Inputs::have_same_files([duplicate, original], &analyzer.module)
    })
}

/// If the fixes of several `sites` together leave a duplicate unused, the first one applies them all and removes it.
pub(super) fn remove_unused<'m>(sites: &mut [Site<'m>], module: &Module<'m>) {
    let mut groups: BTreeMap<Address<'m>, Vec<(Node<'m>, &mut FixBuilder<'m>)>> = BTreeMap::new();
    for site in sites {
        if let (&[duplicate], Ok(fix)) = (&site.duplicates[..], &mut site.fix) {
            groups.entry(duplicate).or_default().push((site.node, fix));
        }
    }
    for (duplicate, mut group) in groups {
        let replaced: HashSet<Node<'m>> = group.iter().map(|(node, _)| *node).collect();
        let is_unused = module
            .find_references(duplicate)
            .iter()
            .all(|it| it.node.ancestors().any(|outer| replaced.contains(&outer)));
        let block = module.declaration(duplicate).filter(|_| is_unused).map(|declaration| declaration.node());
        let (Some(block), [(_, first), others @ ..]) = (block, &mut group[..]) else { continue };
        others.iter().for_each(|(_, fix)| first.merge(fix));
        // The leading comment explains the workaround, which the local replaces.
        let comments =
            block.comments_above().iter().map(|comment| format!("{}\n", comment.text(block.file.text()).trim_end()));
        first.prepend_comments(&comments.collect::<String>());
        first.edits.push(block.remove_span(block.span_with_comments()));
    }
}
