//! Reading HCL as Terraform does.
//!
//! Each test in `gaps` also asserts that hcl-edit still gets its input wrong. When one fails after
//! an upgrade, the matching part of `src/syntax/mask.rs` or `src/syntax/lower.rs` can go.

use crate::syntax::{File, Kind};
use crate::text::Source;

fn file(text: &str) -> File {
    File::new(Default::default(), Source::new("main.tf", text))
}

/// The text of each node of one kind.
#[track_caller]
fn all(kind: Kind, text: &str) -> Vec<String> {
    file(text).root().unwrap().all(kind).map(|node| node.text().to_owned()).collect()
}

/// The line and the message of the error.
#[track_caller]
fn get_parse_error(text: &str) -> (usize, String) {
    let error = file(text).root().map(drop).expect_err(text).clone();
    let crate::diagnostics::Location::Span(source, span) = error.location else { panic!("the error has no place") };
    (source.position(span.start).line, error.message)
}

mod gaps {
    use super::*;
    use hcl_edit::parser::parse_body;

    /// `text` is valid, and its nodes of `kind` are `expected`.
    #[track_caller]
    fn upstream_refuses(text: &str, kind: Kind, expected: &[&str]) {
        assert!(parse_body(text).is_err(), "hcl-edit now reads this");
        assert_eq!(all(kind, text), expected);
    }

    /// `text` is not valid.
    #[track_caller]
    fn upstream_accepts(text: &str, message: &str) {
        assert!(parse_body(text).is_ok(), "hcl-edit now refuses this");
        assert!(get_parse_error(text).1.contains(message), "{:?}", get_parse_error(text));
    }

    #[test]
    fn byte_order_mark() {
        upstream_refuses("\u{feff}size = 3\n", Kind::Attribute, &["size = 3"]);
    }

    #[test]
    fn repeated_object_key() {
        upstream_refuses("tags = { env = 1, env: 2 }\n", Kind::Item, &["env = 1", "env: 2"]);
    }

    #[test]
    fn crlf_after_for() {
        upstream_refuses("ids = [for\r\n  id in all : id]\r\n", Kind::Binding, &["id"]);
    }

    #[test]
    fn empty_heredoc_consumes_following_code() {
        let text = "first = <<T\nT\nsecond = 2\nthird = <<T\ntext\nT\n";
        assert_eq!(parse_body(text).unwrap().len(), 1, "hcl-edit now reads this");
        assert_eq!(all(Kind::Name, text), ["first", "second", "third"]);
    }

    #[test]
    fn unusual_white_space_beside_a_heredoc_delimiter() {
        for close in ["\u{a0}\u{a0}T", "\u{b}T", "T\u{3000}", "T\u{c} "] {
            let text = format!("first = <<T\ntext\n{close}\nsecond = 2\nthird = <<T\ntext\nT\n");
            assert_eq!(parse_body(&text).unwrap().len(), 1, "hcl-edit now reads this");
            assert_eq!(all(Kind::Name, &text), ["first", "second", "third"]);
        }
    }

    #[test]
    fn visitor_skips_the_collection_of_a_for_directive() {
        struct Variables(Vec<String>);
        impl hcl_edit::visit::Visit for Variables {
            fn visit_expr(&mut self, expression: &hcl_edit::expr::Expression) {
                self.0.extend(expression.as_variable().map(|name| name.as_str().to_owned()));
                hcl_edit::visit::visit_expr(self, expression);
            }
        }
        let (text, mut seen) = ("s = \"%{ for host in hosts }${host}%{ endfor }\"\n", Variables(Vec::new()));
        hcl_edit::visit::Visit::visit_body(&mut seen, &parse_body(text).unwrap());
        assert_eq!(seen.0, ["host"], "hcl-edit now visits it");
        assert_eq!(all(Kind::Variable, text), ["hosts", "host"]);
    }

    #[test]
    fn exponent_straight_after_the_point() {
        let upstream = hcl_edit::parser::parse_expr("2.e6").unwrap();
        assert!(upstream.is_traversal(), "hcl-edit now reads this");
        assert_eq!(all(Kind::Number, "big = [2.e6, 2.E+6]\n"), ["2.e6", "2.E+6"]);
    }

    #[test]
    fn number_beyond_a_float() {
        upstream_refuses("big = 2e400\n", Kind::Number, &["2e400"]);
    }

    #[test]
    fn legacy_index_with_a_leading_zero() {
        upstream_refuses("third = ids.02\n", Kind::LegacyIndex, &[".02"]);
    }

    #[test]
    fn carriage_return_inside_a_comment() {
        upstream_refuses("# old\rMac\nsize = 3\n", Kind::Attribute, &["size = 3"]);
    }

    #[test]
    fn quoted_string_over_two_lines() {
        upstream_accepts("s = \"one\ntwo\"\n", "cannot span lines");
    }

    #[test]
    fn two_legacy_indexes() {
        upstream_accepts("cell = grid.1.2\n", "two legacy indexes");
    }
}

/// A byte order mark sends a text through the mask, which must not change how it is read.
#[test]
fn line_breaks_are_read_alike_with_and_without_the_mask() {
    let cases: [(&str, Kind, &[&str]); _] = [
        ("ids = [for id in on\n  ? all\n  : none : id]\n", Kind::Conditional, &["on\n  ? all\n  : none"]),
        ("ok = { for n in ns : n =>\n  up &&\n  ready\n}\n", Kind::Binary, &["up &&\n  ready"]),
        ("off = (!\n  on)\n", Kind::Unary, &["!\n  on"]),
        ("s = <<T\n%{ if up &&\n  ready }go%{ endif }\nT\n", Kind::Binary, &["up &&\n  ready"]),
        ("m = {\n  n = abs(2)\n  -5 = 0\n}\n", Kind::Item, &["n = abs(2)", "-5 = 0"]),
        ("s = <<END\ngo\nEND of story\nEND\n", Kind::Text, &["go\nEND of story\n"]),
        ("m = {\na = <<T\n\"\\\nT\nb = 2\n}\n", Kind::Item, &["a = <<T\n\"\\\nT", "b = 2"]),
        ("l = [<<-T\n  ${a} $${b}\n  T\n]\n", Kind::Text, &["  ", " $${b}\n"]),
        ("s = <<A\n${f(<<B\nin\nB\n)}\nA\n", Kind::Text, &["in\n", "\n"]),
    ];
    for mark in ["", "\u{feff}"] {
        for (text, kind, expected) in cases {
            assert_eq!(all(kind, &format!("{mark}{text}")), expected);
        }
        for text in ["n = abs(2)\n+ 3\n", "s = <<T\nopen\n", "s = <<T\nT"] {
            assert!(get_parse_error(&format!("{mark}{text}")).1.starts_with("cannot parse"), "{text}");
        }
    }
}

/// What follows an error must not change how it is told.
const MORE: &str = "\noutput \"later\" {\n  value = { id = \"id\" }\n}\n";

#[test]
fn legacy_syntax_errors_name_the_construct_and_the_command() {
    for (text, line, construct) in [
        ("module \"m\"\n{\n}", 1, "a line break before `{`"),
        ("module \"m\" {\n  size = 3,\n}", 2, "a comma between"),
        ("tags {\n  \"Name\" = \"web\"\n}", 2, "a quoted argument name"),
        ("tags { \"Name\" = \"web\" }", 1, "a quoted argument name"),
        ("labels {\n  app.tier = \"web\"\n}", 2, "a dotted argument name"),
        ("rule { from = 1 to = 2 }", 1, "does not have its own line"),
        ("id = \"${aws_eip.2nd.id}\"", 1, "starts with a digit"),
        ("key = \"${file(\\\"id.pub\\\")}\"", 1, "an escaped quote"),
        ("mask = 0xFF", 1, "hexadecimal"),
        ("env = [{\n  value_from {\n    key = \"k\"\n  }\n}]", 2, "a block inside an object"),
    ] {
        for text in [format!("{text}\n"), format!("{text}{MORE}"), format!("{text}{MORE}").replace('\n', "\r\n")] {
            let (found, message) = get_parse_error(&text);
            assert!(message.contains(construct) && message.contains("`hclmend upgrade`"), "{text}{message}");
            assert_eq!(found, line, "{text}");
        }
    }
}

#[test]
fn a_typo_is_not_reported_as_legacy_syntax() {
    for text in ["size = \n", "size = 1\nsize = 2\n", "list = [1,,2]\n", "block {\n", "s = \"\\q\"\n"] {
        assert!(get_parse_error(text).1.starts_with("cannot parse"), "{text}");
    }
}

#[test]
fn lines_that_end_in_a_carriage_return_alone_are_named() {
    for text in ["size = 3\rname = 4\r", "locals {\r  size = 3\r}\r"] {
        assert!(get_parse_error(text).1.contains("use LF or CRLF"), "{:?}", get_parse_error(text));
    }
}

#[test]
fn an_error_far_into_a_large_file_has_its_own_line() {
    let text = format!("{}locals {{\n  size = = 3\n}}\n{MORE}", MORE.repeat(4_000));
    assert_eq!(get_parse_error(&text).0, 4 * 4_000 + 2);
}
