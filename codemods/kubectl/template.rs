//! How the variables of a YAML template can change its documents.

use super::stream::{list_content_lines, split_as_provider};
use crate::diagnostics::NoFixReason;
use crate::eval::{TemplateLiterals, evaluate_constant};
use crate::syntax::{File, Grammar, Kind, Node};
use crate::text::{BOM, Source};
use foldhash::HashMap;

/// The placeholder for an interpolated value that is not a constant.
const VALUE: &str = "\u{1}";

/// The template is rendered twice for each directive.
const MAX_DIRECTIVES: usize = 200;

/// Functions whose result has no line that starts with `---`, whatever their arguments.
const ESCAPING_FUNCTIONS: [&str; 14] = [
    "base64encode",
    "base64gzip",
    "base64sha256",
    "base64sha512",
    "can",
    "indent",
    "jsonencode",
    "length",
    "md5",
    "sha1",
    "sha256",
    "sha512",
    "urlencode",
    "yamlencode",
];

pub(crate) fn has_markers(text: &str) -> bool {
    text.contains("${") || text.contains("%{")
}

pub(super) fn has_separator(text: &str) -> bool {
    text.starts_with("---") || text.contains("\n---")
}

pub(super) fn is_escaping_call(node: Node<'_>) -> bool {
    node.is(Kind::Call) && ESCAPING_FUNCTIONS.contains(&node.name())
}

pub(crate) struct Template {
    /// The provider's number of documents if no value has a separator; `None` if even then it depends on the values.
    pub(super) document_count: Option<usize>,
    /// The variables whose text can reach the result unescaped.
    pub(super) raw_variables: Vec<String>,
    /// Whether it has no interpolation and no directive.
    pub(super) is_literal: bool,
    pub(crate) has_directives: bool,
}

impl Template {
    pub(super) fn analyze(name: &str, text: &str) -> Result<Self, NoFixReason> {
        let file =
            File::with_grammar(Default::default(), Source::new(name, text.trim_start_matches(BOM)), Grammar::Template);
        let root = file.root().map_err(|error| {
            format!(
                "{name} is not a valid template ({}); set `disable_template` if it is not meant as one",
                error.message
            )
        })?;
        let directives: Vec<Node<'_>> =
            root.descendants().filter(|node| matches!(node.kind(), Kind::IfDirective | Kind::ForDirective)).collect();
        let is_raw = |variable: &Node<'_>| {
            let mut edges = std::iter::once(*variable).chain(variable.ancestors()).zip(variable.ancestors());
            let is_condition = |inner, outer: Node<'_>| {
                matches!(outer.kind(), Kind::IfDirective | Kind::Conditional)
                    && outer.first_child().map(Node::span) == Some(inner)
            };
            !variable.rebinds(variable.text())
                && !edges.any(|(inner, outer)| is_escaping_call(outer) || is_condition(inner.span(), outer))
        };
        Ok(Self {
            document_count: count_documents(root, &directives),
            raw_variables: root.all(Kind::Variable).filter(is_raw).map(|variable| variable.text().into()).collect(),
            is_literal: root.children().all(|element| element.is(Kind::Text)),
            has_directives: !directives.is_empty(),
        })
    }
}

fn count_documents<'t>(root: Node<'t>, directives: &[Node<'t>]) -> Option<usize> {
    let encloses_separator = |directive: &Node<'_>| directive.all(Kind::Text).any(|text| has_separator(text.text()));
    if directives.len() > MAX_DIRECTIVES || directives.iter().any(encloses_separator) {
        return None;
    }
    // The evaluator does not decode `$$${`. An escape cannot add or remove a separator, so the source text is used then.
    let literals = TemplateLiterals::decode(root);
    let evaluate_element = |element: Node<'t>| match element.kind() {
        Kind::Text => {
            Some((element, literals.as_ref().map_or(element.text(), |literals| literals.get(element)).to_owned()))
        }
        Kind::Interpolation => Some((element, evaluate_interpolation(element))),
        _ => None,
    };
    let texts: HashMap<Node<'t>, String> = root.descendants().filter_map(evaluate_element).collect();
    // The variants are: every directive taken, none taken, and each one differing from the rest.
    let exceptions = std::iter::once(None).chain(directives.iter().copied().map(Some));
    let mut counts = exceptions.flat_map(|exception| [true, false].map(|default| (exception, default))).map(
        |(exception, default)| {
            let mut rendered = String::new();
            render_variant(root, &texts, &|directive| default != (Some(directive) == exception), &mut rendered);
            let documents = split_as_provider(&rendered);
            (!documents.iter().any(|document| may_hold_documents(document))).then_some(documents.len())
        },
    );
    let first = counts.next().flatten();
    first.filter(|_| counts.all(|count| count == first))
}

fn evaluate_interpolation(interpolation: Node<'_>) -> String {
    let has_dashes =
        |literal: Node<'_>| matches!(literal.kind(), Kind::String | Kind::Text) && literal.text().contains("---");
    match evaluate_constant(interpolation.value()).ok().and_then(|value| value.to_text()) {
        Some(constant) => constant,
        None if interpolation.descendants().any(has_dashes) => format!("\n{VALUE}\n"),
        None => VALUE.into(),
    }
}

/// A value in the first column that is not a key, or one that is a document's only content, may be whole documents.
/// A value before `kind` may comment that line out.
fn may_hold_documents(document: &str) -> bool {
    list_content_lines(document).any(|line| line.starts_with(VALUE) && (!line.contains(':') || line.contains("kind")))
        || list_content_lines(document).all(|line| line.replace(VALUE, "").trim().is_empty())
}

fn render_variant<'t>(
    template: Node<'t>,
    texts: &HashMap<Node<'t>, String>,
    is_taken: &dyn Fn(Node<'t>) -> bool,
    output: &mut String,
) {
    for element in template.children() {
        let mut branches = element.children().filter(|child| child.is(Kind::Branch));
        if let Some(text) = texts.get(&element) {
            output.push_str(text);
        } else if let Some(branch) = branches.nth(usize::from(!is_taken(element))) {
            render_variant(branch, texts, is_taken, output);
        }
    }
}
