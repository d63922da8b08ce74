use super::legacy_splat;
use crate::change::Fix;
use crate::configs::Version;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::syntax::Kind;
use crate::syntax::prescan::has_step;

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Modernize, page, check)
        .with_trigger_literals(&["."])
        .with_prescan(|text| has_step(text, |first| first.is_ascii_digit()))
        .since(Version(0, 12, 0))
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    for traversal in cx.all(Kind::Traversal) {
        let mut splat = None;
        for step in traversal.steps() {
            match step.kind() {
                Kind::LegacySplat => splat = Some(step),
                Kind::Index | Kind::Splat => splat = None,
                Kind::LegacyIndex => {
                    // A bracket would end the scope of a legacy splat, so that has to change too.
                    let edit = splat.map_or_else(
                        || Ok(step.replace_text(&format!("[{}]", step.name()))),
                        |splat| legacy_splat::rewrite_splat(splat, true, cx.module),
                    );
                    findings
                        .at(step, format!("`.{0}` is the legacy form of `[{0}]`", step.name()))
                        .try_fix(edit.map(Fix::from));
                }
                _ => {}
            }
        }
    }
}
