use crate::change::Fix;
use crate::configs::Version;
use crate::diagnostics::NoFixReason;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::token::{TokenKind, tokens};
use crate::syntax::{File, Kind, Node};

const ARGUMENTS: [&str; 6] = ["depends_on", "ignore_changes", "provider", "providers", "when", "on_failure"];

pub(crate) fn codemod(page: &'static str) -> Codemod {
    let codemod =
        Codemod::new(Group::Modernize, page, check).with_prescan(may_have_quoted_name).since(Version(0, 12, 0));
    ARGUMENTS.iter().fold(codemod, |codemod, argument| codemod.with_trigger_literals(&[argument]))
}

/// Whether one of the arguments has a quote in its value, outside any index.
fn may_have_quoted_name(text: &str) -> bool {
    let mut values = ARGUMENTS
        .iter()
        .flat_map(|argument| find_word_suffixes(text, argument))
        .filter_map(|after| after.strip_prefix('='));
    values.any(|value| {
        let mut depth = 0;
        let value =
            tokens(value).take(4096).map(|token| (token.kind, token.bracket_change())).map_while(|(kind, change)| {
                depth += change;
                (depth > 0 || !matches!(kind, TokenKind::Newline | TokenKind::Close)).then_some((kind, depth))
            });
        value.enumerate().any(|(index, (kind, depth))| index == 4095 || (kind == TokenKind::Quote && depth <= 1))
    })
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    for block in cx.top_level() {
        let own: &[&str] = match block.name() {
            "resource" | "data" => &["depends_on", "provider"],
            "module" => &["depends_on", "providers"],
            "output" => &["depends_on"],
            _ => continue,
        };
        let inner = |name: &'static str, arguments: &'static [&str]| {
            block
                .blocks(name)
                .filter(|_| block.name() == "resource")
                .flat_map(move |inner| arguments.iter().filter_map(move |argument| inner.entry(argument)))
        };
        let attributes = own
            .iter()
            .filter_map(|argument| block.entry(argument))
            .chain(inner("lifecycle", &["ignore_changes"]))
            .chain(inner("provisioner", &["when", "on_failure"]));
        for attribute in attributes {
            let value = attribute.value();
            let entries: Vec<Node<'_>> = match value.kind() {
                Kind::Tuple => value.children().collect(),
                Kind::Object => value.children().flat_map(Node::children).collect(),
                _ => vec![value],
            };
            for quoted in entries.into_iter().filter(|entry| entry.is(Kind::String)) {
                findings
                    .at(
                        quoted,
                        format!("`{}` takes bare names; the quotes are Terraform 0.11 syntax", attribute.name()),
                    )
                    .try_fix(remove_quotes(quoted, attribute));
            }
        }
    }
}

fn remove_quotes(quoted: Node<'_>, attribute: Node<'_>) -> Result<Fix, NoFixReason> {
    let text = quoted.string().unwrap_or_default();
    if text == "*" && attribute.name() == "ignore_changes" {
        let list = attribute.value();
        return if list.child(1).is_none() {
            Ok(list.replace_text("all").into())
        } else {
            Err("the list has \"*\" and other names; replace it with `all`".into())
        };
    }
    let parsed = File::expression("", &text);
    let is_static_step = |step: Node<'_>| {
        matches!(step.kind(), Kind::GetAttr | Kind::LegacyIndex)
            || (step.is(Kind::Index) && matches!(step.value().kind(), Kind::Number | Kind::String))
    };
    // Terraform accepts a keyword as the root of a static traversal, as in `provider = null.other`.
    let is_name = |name: Node<'_>| {
        let root = name.only(Kind::Traversal).and_then(Node::first_child).unwrap_or(name);
        matches!(root.kind(), Kind::Variable | Kind::Keyword) && name.steps().all(is_static_step)
    };
    if parsed.root().is_ok_and(|root| is_name(root.value())) {
        Ok(quoted.replace_text(text.trim()).into())
    } else {
        Err(format!("{} is not a name that can be written bare; use an index such as `tags[\"a/b\"]`", quoted.text()))
    }
}
