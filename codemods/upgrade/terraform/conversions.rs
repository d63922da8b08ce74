//! `implicit-conversion`: 0.11 converted between bools, numbers and strings wherever an operator needed it.

use super::types::{ValueKind, get_operator, infer_kind, is_arithmetic};
use crate::change::Fix;
use crate::codemods::upgrade::providers::Schemas;
use crate::rules::{Context, Findings};
use crate::syntax::{Code, Kind, Node, Precedence, quote};

pub(super) fn check<'m>(cx: &Context<'_, 'm>, schemas: &Schemas<'_, 'm>, findings: &mut Findings) {
    let counts = cx
        .top_level()
        .filter(|block| matches!(block.name(), "resource" | "data" | "module"))
        .filter_map(|block| block.get("count"));
    counts.for_each(|count| require_number(count, schemas, findings));
    let is_legacy = schemas.versions.is_written_for_0_11(cx.module.path);
    for node in cx.roots.iter().flat_map(|root| root.descendants()) {
        match get_operator(node) {
            "==" | "!=" if is_legacy => check_equality(node, schemas, findings),
            "&&" | "||" => node.operands().for_each(|operand| require_bool(operand, schemas, findings)),
            operator if is_arithmetic(node) || matches!(operator, "<" | "<=" | ">" | ">=") => {
                node.operands().for_each(|operand| require_number(operand, schemas, findings));
            }
            _ if node.is(Kind::Conditional) || (node.is(Kind::Unary) && node.text().starts_with('!')) => {
                node.operands().take(1).for_each(|operand| require_bool(operand, schemas, findings));
            }
            _ => {}
        }
    }
}

fn require_number<'m>(operand: Node<'m>, schemas: &Schemas<'_, 'm>, findings: &mut Findings) {
    if infer_kind(operand, schemas) != ValueKind::Bool {
        return;
    }
    let code = match operand.boolean() {
        Some(value) => Code::term(u8::from(value).to_string()),
        None => Code {
            text: format!("{} ? 1 : 0", Code::of(operand.unwrapped()).operand(Precedence::Or)),
            precedence: Precedence::Conditional,
        },
    };
    findings
        .at(operand, "a number is required here, and a bool is no longer converted to one")
        .fix(operand.replace(&code));
}

fn require_bool<'m>(operand: Node<'m>, schemas: &Schemas<'_, 'm>, findings: &mut Findings) {
    if infer_kind(operand, schemas) != ValueKind::Number {
        return;
    }
    // Unlike `!= 0`, this also converts a number that was given as a string.
    let text = format!("{} > 0", Code::of(operand.unwrapped()).operand(Precedence::Sum));
    let code = Code { text, precedence: Precedence::Comparison };
    findings
        .at(operand, "a bool is required here, and a number is no longer converted to one")
        .fix(operand.replace(&code));
}

/// Values of different types are never equal now. The fix gives the literal operand the type of the other one.
fn check_equality<'m>(comparison: Node<'m>, schemas: &Schemas<'_, 'm>, findings: &mut Findings) {
    let operands: Vec<Node<'m>> = comparison.operands().collect();
    let is_literal = |operand: Node<'_>| matches!(operand.kind(), Kind::Keyword | Kind::Number | Kind::String);
    let (other, literal) = match operands[..] {
        [other, literal] | [literal, other] if is_literal(literal) && !is_literal(other) => (other, literal),
        _ => return,
    };
    let text = literal.text().trim_matches('"');
    let converted = match (infer_kind(other, schemas), infer_kind(literal, schemas), text) {
        (ValueKind::String, ValueKind::Bool | ValueKind::Number, _) => quote(text),
        (ValueKind::Number, ValueKind::String, _) if literal.number().is_some() => text.to_owned(),
        (ValueKind::Bool, ValueKind::Number | ValueKind::String, "1" | "true") => "true".into(),
        (ValueKind::Bool, ValueKind::Number | ValueKind::String, "0" | "false") => "false".into(),
        _ => return,
    };
    let fix = Fix::from(literal.replace_text(&converted))
        .with_risk("the type of the other operand is inferred, and 0.11 stored `true` in a variable as \"1\"");
    findings.at(comparison, "values of different types are never equal; Terraform 0.11 converted them first").fix(fix);
}
