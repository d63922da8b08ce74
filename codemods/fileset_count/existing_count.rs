//! Counts that are already computed from the files: a widely copied workaround, and this codemod's own output.

use super::counter::{Counter, describe_rendering, render_count};
use super::kubectl::{self, Analyzer, FILENAME_LIST, FixBuilder, Obstacle, PATH_DOCUMENTS, Read, stream};
use super::{Classification, Site};
use crate::configs::Address;
use crate::syntax::pattern::{Pattern, same_code};
use crate::syntax::{Code, File, Node};
use foldhash::HashSet;
use std::sync::LazyLock;

static WORKAROUND: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r#"[for _F in fileset(".", _PATTERN) : split(_SEPARATOR, file(_F))]"#));
static GENERATED_DOCUMENTS: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r#"[for doc in split("\n---", _) : doc if can(regex("(?m)^[^#\\n]*kind", doc))]"#));
static GENERATED_FILES: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new("flatten([for f in fileset(_, _) : _DOCUMENTS])"));

/// `node` is `length(argument)`. Returns `None` if it is neither the workaround nor generated code.
pub(super) fn classify<'m>(
    node: Node<'m>,
    argument: Node<'m>,
    analyzer: &mut Analyzer<'m>,
) -> Option<Classification<'m>> {
    let (source, instance) = kubectl::find_argument_read(argument)?;
    let create_site = |message: String, fix| {
        Classification::Site(Box::new(Site { node, source, message, fix, duplicates: Vec::new() }))
    };
    if let Some(workaround) = Workaround::parse(argument).filter(|_| source.type_name == PATH_DOCUMENTS) {
        let message = "this count splits the files at bare `---` lines, so it is wrong for common YAML layouts and for an absolute pattern";
        return Some(create_site(message.into(), workaround.replace(node, analyzer)));
    }
    let documents =
        GENERATED_FILES.captures(argument).and_then(|captures| captures.node("_DOCUMENTS")).unwrap_or(argument);
    let is_generated = GENERATED_DOCUMENTS.captures(documents).is_some()
        || (source.type_name == FILENAME_LIST && argument.is_call("fileset"));
    is_generated.then(|| match audit(node, source, instance, analyzer).transpose() {
        Some(fix) => create_site(
            format!("this count no longer matches what `{source}` reads, so documents would be dropped or repeated"),
            fix,
        ),
        None => Classification::Correct,
    })
}

/// Returns the fix that regenerates the count `node` in place; `None` if it still matches `source` and its files.
fn audit<'m>(
    node: Node<'m>,
    source: Address<'m>,
    instance: &str,
    analyzer: &mut Analyzer<'m>,
) -> Result<Option<FixBuilder<'m>>, Obstacle> {
    let inputs = analyzer.load_inputs(source)?;
    let variability = analyzer.check_count(&inputs)?;
    let rendering_risk = variability.map(|cause| describe_rendering(&inputs, &cause)).transpose()?;
    let matches = |renders_templates| {
        let expected = File::expression("", &render_count(&inputs, instance, renders_templates));
        expected.root().is_ok_and(|root| same_code(root.value(), node))
    };
    // A count that renders the templates is also correct if they do not need it.
    if matches(true) || (rendering_risk.is_none() && matches(false)) {
        return Ok(None);
    }
    let mut fix = FixBuilder::default();
    fix.edits.push(node.replace(&Code::term(render_count(&inputs, instance, rendering_risk.is_some()))));
    fix.add_input_risks(analyzer, &inputs, false);
    fix.risks.extend(rendering_risk.into_iter().chain(["the count may change, and with it the instances".into()]));
    Ok(Some(fix))
}

struct Workaround<'m> {
    pattern: Read<'m>,
    separator: String,
    /// `toset()` around the lists of pieces counts equal files once; around the flattened list, equal pieces.
    merges_files: bool,
    merges_pieces: bool,
}

impl<'m> Workaround<'m> {
    fn parse(argument: Node<'m>) -> Option<Self> {
        let strip_call = |node: Node<'m>, function: &str| {
            node.unwrapped().call(function).map_or((node, false), |[inner]| (inner, true))
        };
        let (flattened, merges_pieces) = strip_call(argument, "toset");
        let [lists] = flattened.unwrapped().call("flatten")?;
        let (lists, merges_files) = strip_call(lists, "toset");
        let captures = WORKAROUND.captures(lists)?;
        Some(Self {
            pattern: Read::of(captures.node("_PATTERN")?.unwrapped())?,
            separator: captures.node("_SEPARATOR")?.string().filter(|separator| separator.contains("---"))?.into(),
            merges_files,
            merges_pieces,
        })
    }

    fn replace(&self, node: Node<'m>, analyzer: &mut Analyzer<'m>) -> Result<FixBuilder<'m>, Obstacle> {
        let inputs = analyzer.load_inputs(self.pattern.address)?;
        let (files, mut counter) = (&inputs.files.files, Counter::new(analyzer, None));
        let code = counter.count_read(&self.pattern)?;
        let (mut seen_files, mut seen_pieces) = (HashSet::default(), HashSet::default());
        let counted = files.iter().filter(|file| seen_files.insert(&file.text) || !self.merges_files);
        let pieces = counted
            .flat_map(|file| file.text.split(&self.separator))
            .filter(|piece| seen_pieces.insert(*piece) || !self.merges_pieces);
        let old_count = if inputs.has_absolute_pattern() { 0 } else { pieces.count() };
        let new_count: usize = files.iter().map(|file| stream::count_documents(&file.text)).sum();
        if files.is_empty() {
            counter.fix.risks.push("no file matches, so the old count could not be compared with the new one".into());
        } else if old_count != new_count {
            counter.fix.risks.push(format!("it changes the count from {old_count} to {new_count}, the provider's number; removing an instance deletes its object, even if another instance also manages it"));
        }
        Ok(counter.replace(node, &code))
    }
}
