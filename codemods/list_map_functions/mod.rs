use crate::change::Fix;
use crate::configs::{Version, is_type_constraint};
use crate::diagnostics::NoFixReason;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::token::{skip_trivia, tokens};
use crate::syntax::{Code, Kind, Node, nested};
use crate::text::Span;

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Modernize, page, check)
        .with_trigger_literals(&["list"])
        .with_trigger_literals(&["map"])
        .with_prescan(may_have_call)
        .since(Version(0, 12, 0))
}

/// Most occurrences are type constraints, whose first argument is a type.
fn may_have_call(text: &str) -> bool {
    const TYPES: [&str; 9] = ["string", "number", "bool", "any", "object", "tuple", "set", "list", "map"];
    let mut arguments = ["list", "map"]
        .iter()
        .flat_map(|name| find_word_suffixes(text, name))
        .filter_map(|after| after.strip_prefix('('))
        .map(skip_trivia);
    arguments.any(|arguments| {
        tokens(arguments).next().is_none_or(|first| {
            !TYPES.contains(&first.text(arguments)) || !skip_trivia(&arguments[first.end()..]).starts_with(['(', ')'])
        })
    })
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    // A call whose argument is a type is a type constraint in a context that `static_context` does not list.
    let is_type = |call: Node<'_>| {
        call.child(2).is_none()
            && call.child(1).is_some_and(|only| {
                matches!(only.text(), "string" | "number" | "bool" | "any") && !only.rebinds(only.text())
            })
    };
    for call in cx
        .all(Kind::Call)
        .filter(|call| matches!(call.name(), "list" | "map") && !is_type_constraint(*call) && !is_type(*call))
    {
        let code = match call.name() {
            _ if call.has_ellipsis() => Err("its arguments are expanded from a list with `...`".into()),
            "list" => Ok(format!("tolist([{}])", call.file.detached(call.inside()))),
            _ => convert_to_object(call).map(|object| format!("tomap({object})")),
        };
        findings
            .at(call, format!("{}() was removed in Terraform 0.15", call.name()))
            .try_fix(code.map(|code| Fix::from(call.replace(&Code::term(code)))));
    }
}

fn convert_to_object(call: Node<'_>) -> Result<String, NoFixReason> {
    let (file, arguments) = (call.file, call.operands().collect::<Vec<_>>());
    let keys: Vec<_> = arguments.iter().step_by(2).filter_map(|key| key.string()).collect();
    if arguments.len() % 2 == 1 || keys.iter().collect::<std::collections::HashSet<_>>().len() < keys.len() {
        return Err("map() fails on an odd number of arguments or a repeated key".into());
    }
    let item = |pair: &[Node<'_>]| format!("{} = {}", Code::of(pair[0]).key(), Code::of(pair[1]).line_value());
    let inside = call.inside();
    let has_own_lines = file.text()[inside.range()].contains('\n') && (arguments.len() > 2 || call.is_multiline());
    if !has_own_lines
        && file
            .comments_in(inside)
            .iter()
            .all(|comment| arguments.iter().any(|argument| argument.span().contains(comment.span())))
    {
        let items: Vec<String> = arguments.chunks(2).map(item).collect();
        return Ok(if items.is_empty() { "{}".into() } else { format!("{{ {} }}", items.join(", ")) });
    }
    // A comment stays at the end of the item before it, or keeps a line of its own.
    let comments = |from: usize, to: usize, own_line: bool| -> String {
        let each = file.comments_in(Span::new(from, to)).iter();
        each.map(|comment| {
            format!(
                "{}{}",
                if own_line || file.starts_line(comment.start()) { "\n" } else { " " },
                comment.text(file.text())
            )
        })
        .collect()
    };
    let (mut lines, mut copied_to) = (String::new(), inside.start);
    for pair in arguments.chunks(2) {
        lines += &(comments(copied_to, pair[0].start(), false)
            + &comments(pair[0].end(), pair[1].start(), true)
            + "\n"
            + &item(pair));
        copied_to = pair[1].end();
    }
    Ok(format!("{{{}\n}}", nested(&(lines + &comments(copied_to, inside.end, false)))))
}
