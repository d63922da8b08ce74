use super::scope::EmptyScope;
use super::*;
use crate::configs::Reference;
use crate::diagnostics::{Error, ErrorKind};
use crate::syntax::File;

/// Gives each variable a fixed unknown value.
struct TestScope;

impl<'a> Scope<'a> for TestScope {
    fn resolve_reference(&self, reference: Reference<'a>) -> Value {
        let create_unknown = |ty| Value::unknown(&ty, Cause::new(reference.node, "test input", Availability::Plan));
        match &*reference.address.to_string() {
            "var.flag" => create_unknown(Type::Bool),
            "var.text" => create_unknown(Type::String),
            "var.names" => create_unknown(Type::list(Type::String)),
            "var.untyped" => create_unknown(Type::Any),
            "var.secret" => create_unknown(Type::String).with_marks(Marks::SENSITIVE),
            _ => Value::unknown_reference(reference),
        }
    }
}

fn evaluate_text(text: &str) -> Result<Value, Error> {
    let file = File::expression("test", &format!("({text}\n)"));
    evaluate(file.root().unwrap(), &TestScope)
}

#[track_caller]
fn assert_literals(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(evaluate_text(text).unwrap().to_string(), *expected, "{text}");
    }
}

#[test]
fn conversion_sorts_sets_and_unifies_results() {
    assert_literals(&[
        (r#"toset(["b", "a", 10, "b"])"#, r#"["10", "a", "b"]"#),
        ("toset([10, 9, null])", "[9, 10, null]"),
        (r#"true ? 1 : "a""#, r#""1""#),
        (r#"true ? ["b", "a"] : toset(["c"])"#, r#"["a", "b"]"#),
        (r#"["a"] == tolist(["a"])"#, "false"),
        ("\"e\u{301}\" == \"\u{e9}\"", "true"),
        (
            r#"convert([{}], list(object({ a = optional(string, 1), b = optional(bool) })))"#,
            r#"[{ a = "1", b = null }]"#,
        ),
    ]);
}

#[test]
fn inexact_numbers_are_unknown() {
    assert_literals(&[
        ("7 / 2 + 0.25", "3.75"),
        ("- 1.50e1", "-15"),
        ("0.1 < 0.2", "true"),
        ("0.1 + 0.2", "(unknown)"),
        ("1 / 3", "(unknown)"),
        ("1 / 0", "(unknown)"),
        ("0 * -1", "(unknown)"),
        ("1e40", "(unknown)"),
    ]);
}

#[test]
fn templates_apply_strip_markers_and_indentation() {
    assert_literals(&[
        (r#""a ${~ 1 ~} b $${c}""#, r#""a1b $${c}""#),
        (r#""%{ for i, v in ["a", "b"] }%{ if i > 0 },%{ endif }${v}%{ endfor }""#, r#""a,b""#),
        ("<<-E\n    a\n\n      ${1}\n    E", r#""a\n\n  1\n""#),
        ("<<-E\n  a\n${1}\n  E", r#""  a\n1\n""#),
        (r#""${[1]}""#, "[1]"),
    ]);
}

#[test]
fn an_unknown_operand_affects_only_what_depends_on_it() {
    assert_literals(&[
        (r#"[for v in [{ a = "x", b = t.n.id }] : v.a]"#, r#"["x"]"#),
        ("length([t.n.id, 1])", "2"),
        ("length(toset([t.n.id, 1]))", "(unknown)"),
        ("false && var.flag", "false"),
        (r#"true ? "a" : var.untyped"#, r#""a""#),
        // The other result may be a string or a set.
        ("true ? 1 : var.untyped", "(unknown)"),
        (r#"true ? ["b", "a"] : var.untyped"#, "(unknown)"),
        ("try([var.untyped.a, 1][1], 2)", "(unknown)"),
        ("try({}.a, 2)", "2"),
    ]);
}

#[test]
fn errors_are_distinct_from_unknown_values() {
    for text in ["[][0]", "{}.a", r#"1 + "a""#, "var.names.a", "range(2000)", "var.flag ? [] : 1", "length(null)"] {
        assert_eq!(evaluate_text(text).unwrap_err().kind, ErrorKind::InvalidExpression, "{text}");
    }
}

#[test]
fn unknown_values_have_a_type_and_an_availability() {
    for (text, ty, availability) in [
        ("concat(var.names, var.names)", "list(string)", Availability::Plan),
        (r#"{ a = file("a"), b = [var.flag] }"#, "object({ a = string, b = tuple([bool]) })", Availability::Plan),
        (r#""${var.text}-${t.n.id}""#, "string", Availability::Apply),
        ("[for name in var.names : t.n[name].id]", "any", Availability::Apply),
        (r#"length(var.flag ? ["a"] : [])"#, "number", Availability::Plan),
        // The type of a conditional depends on whether the read fails.
        ("length(var.flag ? [t.n.id] : [])", "number", Availability::Apply),
        ("try(var.names[0], null)", "string", Availability::Plan),
        ("data.t.n.id", "any", Availability::Undetermined),
    ] {
        let value = evaluate_text(text).unwrap();
        assert_eq!((&*value.infer_type().to_string(), value.availability()), (ty, availability), "{text}");
    }
}

#[test]
fn unknown_values_have_possible_values_and_string_parts() {
    let count = evaluate_text("(var.flag ? 1 : 0) * (var.untyped ? 1 : 0)").unwrap();
    assert_eq!(count.possible_values(), [Value::from(1), Value::from(0)]);
    assert_eq!(evaluate_text(r#""git::a?ref=${var.text}""#).unwrap().known_prefix(), "git::a?ref=");
    assert_eq!(evaluate_text(r#"var.flag ? "./a" : "./b""#).unwrap().known_prefix(), "./");
    let path = evaluate_text(r#"format("%s/%s/*.yaml", abspath(path.module), var.text)"#).unwrap();
    let parts = path.string_parts();
    assert_eq!(parts[0].as_path_symbol(), Some(PathSymbol { name: "module", is_absolute: true }));
    assert_eq!(parts.iter().map(Value::as_str).collect::<Vec<_>>(), [None, Some("/"), None, Some("/*.yaml")]);
}

#[test]
fn marks_propagate_through_known_and_unknown_values() {
    for (text, is_sensitive, contains_sensitive) in [
        ("md5(var.secret)", true, true),
        ("merge({ a = var.secret }, {})", false, true),
        ("keys({ a = var.secret })", false, false),
        (r#"toset([sensitive("a")])"#, true, true),
        ("nonsensitive(upper(var.secret))", false, false),
        ("nonsensitive([for name in var.names : var.secret])", false, true),
    ] {
        let value = evaluate_text(text).unwrap();
        assert_eq!(
            (value.marks().is_sensitive, value.deep_marks().is_sensitive),
            (is_sensitive, contains_sensitive),
            "{text}"
        );
    }
}

#[test]
fn exponential_growth_is_unknown() {
    for doubled in ["[v, v]", r#""${v}${v}""#, "(true ? null : [v, v])"] {
        let file = File::expression("test", doubled);
        let mut value = Value::from("abcdefgh");
        let mut has_exceeded_limit = false;
        for _ in 0..24 {
            value = Evaluator::new(&EmptyScope).with_variable("v", value).evaluate(file.root().unwrap()).unwrap();
            has_exceeded_limit |= !value.is_wholly_known() || !value.ty().is_exact();
            if has_exceeded_limit {
                break;
            }
        }
        assert!(has_exceeded_limit, "{doubled}");
    }
    assert_literals(&[("setproduct(range(1000), range(1000), range(1000))", "(unknown)")]);
}
