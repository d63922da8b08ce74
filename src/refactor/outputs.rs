//! The reads of a renamed output: in callers, tests, Stacks and Terragrunt dependencies.

use super::Refactoring;
use crate::diagnostics::Error;
use crate::semantic::Module;
use crate::syntax::{Kind, Node};

pub(super) fn rename_reads<'m>(
    module: Module<'m>,
    old: &'m str,
    new: &str,
    refactoring: &mut Refactoring,
) -> Result<(), Error> {
    let mut found = module.find_output_reads(old);
    // `override_module { target = module.NAME, outputs = { … } }` in a test.
    for target in module.find_outer_call_references().into_iter().map(|reference| reference.name_step) {
        let mut later_steps = std::iter::successors(target.next_sibling(), |step| step.next_sibling());
        let block = target.ancestors().find(|outer| outer.is_block("override_module"));
        match block.filter(|_| later_steps.all(|step| !step.is(Kind::GetAttr))).and_then(|block| block.get("outputs")) {
            Some(outputs) if outputs.is(Kind::Object) => {
                found.reads.extend(outputs.entry(old).and_then(Node::first_child))
            }
            outputs => found.escapes.extend(outputs),
        }
    }
    if let Some(escape) = found.escapes.first() {
        return Err(escape
            .refuse(format!("the whole module object is used here, so not every read of `{old}` can be found"))
            .help("read the outputs by name here first"));
    }
    found.reads.into_iter().for_each(|read| refactoring.add_edit(read.rename_key(new)));
    refactoring
        .notes
        .push(format!("not updated: reads of `{old}` through `terraform_remote_state` or `terraform output`"));
    refactoring.notes.push(format!(
        "not updated: callers outside this repository, or with a `source` that is not local, which read `{old}`"
    ));
    Ok(())
}
