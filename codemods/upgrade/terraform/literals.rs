//! `legacy-literal`: code that is valid in 0.11 and now, with different values.

use super::types::get_operator;
use crate::change::Fix;
use crate::configs::{AddressKind, Reference};
use crate::rules::{Context, Findings};
use crate::semantic::Module;
use crate::syntax::{Code, Kind, Node};
use crate::text::Span;

/// Reports each site. The caller decides whether the module is known to have run on 0.11.
pub(super) fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    for node in cx.roots.iter().flat_map(|root| root.descendants()) {
        match node.kind() {
            // 0.11 did not interpolate in a variable's declaration.
            Kind::String | Kind::Text if !node.top_level().is_block("variable") => check_dollar_signs(node, findings),
            Kind::Number => check_octal(node, findings),
            Kind::Binary if get_operator(node) == "/" => check_division(node, findings),
            Kind::Interpolation => check_bool_variable(node, cx.module, findings),
            _ => {}
        }
    }
}

fn check_dollar_signs(node: Node<'_>, findings: &mut Findings) {
    let text = node.file.text();
    for run in node.text().split(|character| character != '$').filter(|run| run.len() > 1) {
        let span = Span::of(run, text);
        match (run.len(), text[span.end..].starts_with('{')) {
            (2, true) => {}
            (2, false) => {
                findings
                    .at_span(node.file, span, "Terraform 0.11 read `$$` as `$`; now only `$${` is an escape")
                    .fix(node.file.edit(span, "$"));
            }
            _ => {
                findings
                    .at_span(node.file, span, "Terraform 0.11 read each `$$` as `$`; now only `$${` is an escape")
                    .help("remove one `$` of each pair; before an interpolation, write `${\"$\"}`");
            }
        }
    }
}

fn check_octal(number: Node<'_>, findings: &mut Findings) {
    let is_interpolated = number.ancestors().any(|outer| outer.is(Kind::Interpolation));
    if let Some(digits) = number.text().strip_prefix('0')
        && let Ok(value) = u64::from_str_radix(digits, 8)
        && digits.parse() != Ok(value)
        && !is_interpolated
    {
        findings
            .at(number, "Terraform 0.11 read a number with a leading zero as octal")
            .fix(number.replace_text(&value.to_string()));
    }
}

/// Only a division inside an interpolation can be 0.11 code.
fn check_division(division: Node<'_>, findings: &mut Findings) {
    let has_float = division.all(Kind::Number).any(|number| number.text().contains('.'));
    let is_rounded = division.wrapper().parent().is_some_and(|call| call.is_call("floor"));
    if !has_float && !is_rounded && division.ancestors().any(|outer| outer.is(Kind::Interpolation)) {
        findings
            .at(division, "Terraform 0.11 truncated the quotient of two integers")
            .fix(division.replace(&Code::term(format!("floor({})", division.detached()))));
    }
}

/// 0.11 stored `true` in a variable as "1", which shows where the variable is part of a longer string.
fn check_bool_variable<'m>(interpolation: Node<'m>, module: &Module<'m>, findings: &mut Findings) {
    let operand = interpolation.value();
    if operand.wrapper() == operand
        && let Some(variable) = Reference::of(operand).filter(|variable| variable.address.kind == AddressKind::Variable)
        && let Some(declaration) = module.declaration(variable.address)
        && declaration.get("default").is_some_and(|default| matches!(default.text(), "true" | "false"))
    {
        let fix = Fix::from(operand.replace_text(&format!("{} ? 1 : 0", operand.text())));
        findings
            .at(operand, "Terraform 0.11 wrote a bool variable as `1` or `0`; now it is `true` or `false`")
            .fix(fix.with_risk("a value that was given as the string \"true\" was written as `true`"));
    }
}
