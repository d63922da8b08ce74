//! Rekeys `toset(D.documents)` over templates, whose keys are the rendered documents, by each object's kind and name.

use super::kubectl::{Analyzer, FixBuilder, Inputs, LocalSpec, Obstacle, Shape, stream};
use crate::configs::{Address, is_symbol};
use crate::diagnostics::NoFixReason;
use crate::syntax::{Code, Fragment, Kind, Node, Precedence, quote};
use foldhash::HashSet;
use regex::bytes::{Regex, RegexBuilder};
use std::sync::LazyLock;

/// Captures each part of a key, in a document from which the template's `$`, `{` and `}` are removed.
pub(super) const KEY_PART: &str = r"(?m)^(?:kind|  namespace|  name):\W*([\w.:-]+)";

const MAX_LISTED_INSTANCES: usize = 50;

/// Returns whether `for_each`, the argument of `block` at `address`, is such a set. If so, adds its edits to `fix`.
pub(super) fn replace_keys<'m>(
    block: Node<'m>,
    address: Address<'m>,
    for_each: Node<'m>,
    analyzer: &mut Analyzer<'m>,
    fix: &mut FixBuilder<'m>,
) -> Result<bool, Obstacle> {
    let Some(shape) = Shape::of(for_each, analyzer) else { return Ok(false) };
    let [read] = shape.reads()[..] else { return Ok(false) };
    let inputs = analyzer.load_inputs(read.address)?;
    if read.attribute != "documents" || !inputs.may_have_dynamic_documents() {
        return Ok(false);
    }
    let keys = compute_keys(analyzer, &inputs).map_err(Obstacle::Derived)?;
    let key_code = format!("join(\"/\", flatten(regexall({}, replace(doc, \"/[{{}}$]/\", \"\"))))", quote(KEY_PART));
    let spec = LocalSpec {
        suffix: "document_keys",
        comment: "The rendered documents may be unknown until apply, so each is keyed by its kind and name in the template.",
        input: None,
        render: &|instance| {
            inputs.render_list(instance, &stream::render_split(&inputs.render_raw_text(instance)), &key_code)
        },
    };
    let key_list = render_key_list(&shape, &read.index_local(&fix.define_local(analyzer, &inputs, spec)));
    let (key_list, documents) = (key_list.operand(Precedence::Or), Code::of(read.code).operand(Precedence::Term));
    fix.edits.push(for_each.replace(&Code::term(format!("{{ for i, key in {key_list} : key => {documents}[i] }}"))));
    // In a set, `each.key` is the document.
    for each in block.free_uses("each") {
        match each.next_sibling().filter(|step| step.is(Kind::GetAttr)) {
            Some(step) if is_symbol(Fragment::through(step), "each", "key") => fix.edits.push(step.rename("value")),
            Some(_) => {}
            None => return Err(Obstacle::Other("`each` is used other than as `each.key` or `each.value`".into())),
        }
    }
    fix.risks.push(describe_moves(address, &keys));
    fix.add_input_risks(analyzer, &inputs, true);
    Ok(true)
}

/// Returns the key of each document of `inputs`, in order. Fails unless there is one distinct key for each.
pub(super) fn compute_keys<'m>(analyzer: &mut Analyzer<'m>, inputs: &Inputs<'m>) -> Result<Vec<String>, NoFixReason> {
    static PART: LazyLock<Regex> =
        LazyLock::new(|| RegexBuilder::new(KEY_PART).unicode(false).build().expect("the pattern is valid"));
    analyzer.check_count(inputs)?.map_or(Ok(()), Err)?;
    let (mut keys, mut seen) = (Vec::new(), HashSet::default());
    for file in &inputs.files.files {
        for document in stream::split_at_separators(&file.text) {
            let text = document.replace(['{', '}', '$'], "");
            let parts =
                PART.captures_iter(text.as_bytes()).map(|captures| String::from_utf8_lossy(&captures[1]).into_owned());
            let key = Vec::from_iter(parts).join("/");
            if key.is_empty() || !seen.insert(key.clone()) {
                return Err(format!(
                    "a document in {} has no unique `kind` and `metadata.name` to use as its key",
                    file.name
                ));
            }
            keys.push(key);
        }
    }
    Ok(keys)
}

/// Returns `shape` as a list, with `keys` substituted for the data source's documents.
fn render_key_list(shape: &Shape<'_>, keys: &Code) -> Code {
    let render_all = |parts: &[Shape<'_>], precedence| {
        Vec::from_iter(parts.iter().map(|part| render_key_list(part, keys).operand(precedence)))
    };
    match shape {
        Shape::Read(_) => keys.clone(),
        Shape::Empty => Code::term("[]"),
        Shape::Set(inner) => render_key_list(inner, keys),
        Shape::Try(parts) => Code::term(format!("try({})", render_all(parts, Precedence::Conditional).join(", "))),
        Shape::Concat(parts) => {
            Code::term(format!("concat({})", render_all(parts, Precedence::Conditional).join(", ")))
        }
        Shape::Conditional(condition, branches) => {
            let (condition, results) =
                (Code::of(*condition).operand(Precedence::Or), render_all(&branches[..], Precedence::Or).join(" : "));
            Code { text: format!("{condition} ? {results}"), precedence: Precedence::Conditional }
        }
    }
}

fn describe_moves(address: Address<'_>, keys: &[String]) -> String {
    let listed = keys.iter().take(MAX_LISTED_INSTANCES).map(|key| format!("`{address}[{}]`", quote(key)));
    let rest = keys.len().checked_sub(MAX_LISTED_INSTANCES + 1).map(|count| format!("and {} more", count + 1));
    let targets = if keys.is_empty() { "its new key".into() } else { Vec::from_iter(listed.chain(rest)).join(", ") };
    format!(
        "the instance keys change, which deletes and recreates the objects unless `terraform state mv` first moves each existing instance to {targets}"
    )
}
