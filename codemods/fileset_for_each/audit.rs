//! Checks this codemod's own output against the current pattern and files.

use super::kubectl::{self, Analyzer, Obstacle};
use super::manifest_keys::ManifestChecks;
use super::stable_keys::{KEY_PART, compute_keys};
use crate::configs::Address;
use crate::diagnostics::NoFixReason;
use crate::syntax::pattern::{Pattern, same_code};
use crate::syntax::{File, Kind, Node};
use foldhash::HashSet;
use std::sync::LazyLock;

static GENERATED: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(r#"[for doc in split(_, _TEXT) : _ELEMENT if can(regex("(?m)^[^#\\n]*kind", doc))]"#)
});

/// What a generated local computes for each document.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Text,
    ApiPath,
    StableKey,
}

/// Returns the data source and the reason, if `for_each` reads a generated local that no longer matches its files.
/// The nodes in `visited` were audited for an earlier block.
pub(super) fn find_stale_keys<'m>(
    for_each: Node<'m>,
    analyzer: &mut Analyzer<'m>,
    checks: &mut ManifestChecks<'m>,
    visited: &mut HashSet<Node<'m>>,
) -> Option<(Address<'m>, NoFixReason)> {
    let (mut lists, mut has_api_path) = (Vec::new(), false);
    kubectl::walk_expression(for_each, &analyzer.module, visited, |node| {
        has_api_path |= node.is(Kind::String) && node.text() == "\"/api/v1\"";
        lists.extend(GENERATED.captures(node).and_then(|captures| Some((node, captures.node("_ELEMENT")?))));
        true
    });
    lists.into_iter().find_map(|(list, element_code)| {
        let element = match element_code.name() {
            "trimspace" if has_api_path => Element::ApiPath,
            "trimspace" => Element::Text,
            _ if element_code.all(Kind::String).any(|it| it.string().is_some_and(|it| it == KEY_PART)) => {
                Element::StableKey
            }
            _ => return None,
        };
        let definition = list.ancestors().find(|outer| outer.is(Kind::Attribute))?;
        let (source, instance) = kubectl::find_argument_read(definition)?;
        Some((source, audit_definition(definition, source, instance, element, analyzer, checks).err()?))
    })
}

fn audit_definition<'m>(
    definition: Node<'m>,
    source: Address<'m>,
    instance: &str,
    element: Element,
    analyzer: &mut Analyzer<'m>,
    checks: &mut ManifestChecks<'m>,
) -> Result<(), NoFixReason> {
    let inputs = analyzer.load_inputs(source).map_err(Obstacle::into_reason)?;
    let find_call = |name: &str| definition.all(Kind::Call).find(|call| call.name() == name);
    if let Some(files) = inputs.render_fileset(instance) {
        let expected = File::expression("", &files);
        if !find_call("fileset").zip(expected.root().ok()).is_some_and(|(call, root)| same_code(call, root.value())) {
            return Err(format!("the pattern's prefix has changed; the files are now `{files}`"));
        }
    }
    let template = inputs.files.files.iter().find(|file| file.template.is_some());
    match (element, template) {
        (Element::ApiPath, _) => checks.check(analyzer, &inputs),
        (Element::StableKey, _) => compute_keys(analyzer, &inputs).map(drop),
        (Element::Text, Some(file)) if find_call("file").is_some() => {
            Err(format!("{} is now a template, and the local does not render it", file.name))
        }
        (Element::Text, _) if inputs.files.find_dynamic_template().is_some() => Ok(()),
        (Element::Text, _) => inputs.files.check_documents(),
    }
}
