mod counter;
mod duplicate_data_source;
mod existing_count;

use super::kubectl::{self, Analyzer, FixBuilder, Obstacle, Read, Shape};
use crate::configs::Address;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::syntax::{Kind, Node};
use counter::Counter;
use foldhash::HashSet;

pub(crate) fn codemod(page: &'static str) -> Codemod {
    let codemod = Codemod::new(Group::Repair, page, check).spanning_module().since(kubectl::SINCE);
    kubectl::TYPES.iter().fold(codemod, |codemod, source| codemod.with_trigger_literals(&[source]))
}

/// An expression in a `count` that reads a data source, and its fix.
struct Site<'a> {
    node: Node<'a>,
    source: Address<'a>,
    message: String,
    fix: Result<FixBuilder<'a>, Obstacle>,
    /// The duplicate data sources that the fix stops reading.
    duplicates: Vec<Address<'a>>,
}

enum Classification<'a> {
    /// The node's operands may be sites.
    Other,
    /// Neither the node nor its operands need a fix.
    Correct,
    Site(Box<Site<'a>>),
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    let (mut analyzer, mut sites, mut visited) = (Analyzer::new(*cx.module), Vec::new(), HashSet::default());
    for (block, address, count) in kubectl::find_repeated_blocks(cx.module, "count") {
        kubectl::walk_expression(count, cx.module, &mut visited, |node| match classify(node, block, &mut analyzer) {
            Classification::Other => true,
            Classification::Correct => false,
            Classification::Site(site) => {
                let fix =
                    site.fix.and_then(|fix| Ok(cx.module.ensure_not_overridden(address, &["count"]).map(|()| fix)?));
                sites.push(Site { fix, ..*site });
                false
            }
        });
    }
    sites.sort_by_key(|site| (&site.node.file.id, site.node.start()));
    duplicate_data_source::remove_unused(&mut sites, cx.module);
    for Site { node, source, message, fix, .. } in sites {
        match fix {
            Ok(fix) => _ = findings.at(node, message).fix(fix.build()),
            Err(Obstacle::NotFiles(_) | Obstacle::Derived(_)) if !analyzer.may_defer_read(source) => {}
            Err(obstacle) => analyzer.explain_obstacle(findings.at(node, message), source, obstacle),
        }
    }
}

/// `node` is part of the `count` of `block`.
fn classify<'m>(node: Node<'m>, block: Node<'m>, analyzer: &mut Analyzer<'m>) -> Classification<'m> {
    let create_site = |source: Address<'m>, fix, duplicates| {
        let message = format!(
            "`count` depends on `{source}`, so the plan fails with `Invalid count argument` whenever that is read during apply"
        );
        Classification::Site(Box::new(Site { node, source, message, fix, duplicates }))
    };
    if let Some(source) = kubectl::find_computed_source(node) {
        // Only `length()` is fixed in advance; a derived count needs the text of every document.
        return match analyzer.may_defer_read(source) {
            true => create_site(source, replace_derived_read(node, source, analyzer), Vec::new()),
            false => Classification::Correct,
        };
    }
    let Some([argument]) = node.call("length") else { return Classification::Other };
    if let Some(classification) = existing_count::classify(node, argument, analyzer) {
        return classification;
    }
    // In a loop, a condition that is copied from a local could refer to a loop variable.
    let Some(shape) = Shape::of(argument, analyzer).filter(|_| !node.ancestors().any(|outer| outer.is(Kind::For)))
    else {
        return Classification::Other;
    };
    let mut counter = Counter::new(analyzer, Some(block));
    let code = counter.count_shape(&shape);
    let duplicates = std::mem::take(&mut counter.duplicates);
    create_site(shape.reads()[0].address, code.map(|code| counter.replace(node, &code)), duplicates)
}

fn replace_derived_read<'m>(
    node: Node<'m>,
    source: Address<'m>,
    analyzer: &mut Analyzer<'m>,
) -> Result<FixBuilder<'m>, Obstacle> {
    analyzer.load_inputs(source)?;
    let Some(read) = Read::from_prefix(node).filter(|read| read.attribute == "documents") else {
        return Err(Obstacle::Derived(
            "the count is derived from the data source in a way that cannot be computed from the files".into(),
        ));
    };
    let mut fix = FixBuilder::default();
    fix.replace_documents(analyzer, &read)?;
    Ok(fix)
}
