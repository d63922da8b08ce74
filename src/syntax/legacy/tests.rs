use super::{Construct, Repair};

fn repair_text(text: &str) -> Option<String> {
    Repair::new(text).filter(|repair| repair.unsupported.is_none()).map(|repair| repair.apply(text))
}

#[test]
fn repairs_each_construct_with_any_line_ending() {
    let cases = [
        ("module \"m\"\n{\n}\n", "module \"m\" {\n}\n"),
        ("b {\n  size =\n    3, # three\n}\n", "b {\n  size = 3 # three\n}\n"),
        ("\"b\" {\n  \"name\" = 1\n}\n", "b {\n  name = 1\n}\n"),
        (
            "b {\n  tags {\n    a.b = 1\n    \"c/d\" = 2\n  }\n}\n",
            "b {\n  tags = {\n    \"a.b\" = 1\n    \"c/d\" = 2\n  }\n}\n",
        ),
        ("b { from = 1, to = 2 }\n", "b {\n  from = 1\n  to = 2\n}\n"),
        ("b { from = 1, }\n", "b { from = 1 }\n"),
        ("b {\n\tx = 1\n\tc { d { e = 1 } }\n}\n", "b {\n\tx = 1\n\tc {\n\t\td { e = 1 }\n\t}\n}\n"),
        ("m = { a = 1 b { c = 2 } }\n", "m = { a = 1, b = { c = 2 } }\n"),
        ("b {\n  a = \"\\x41\"\n  c = 2\n  a = \"\\x41\"\n}\n", "b {\n  a = \"\\u0041\"\n  c = 2\n}\n"),
        ("b {\n  env = { a = 1 }\n  env = { a = 1 }\n}\n", "b {\n  env { a = 1 }\n  env { a = 1 }\n}\n"),
        ("a = \"${join(\\\",\\\\n\\\", x.y)}\"\n", "a = \"${join(\",\\n\", x.y)}\"\n"),
        ("a = \"${sha1(\"\n  ${x.y}\n\")}\"\n", "a = \"${sha1(\"\\n  ${x.y}\\n\")}\"\n"),
        ("a = \"curl -w %{http_code} $${x} \\033\"\n", "a = \"curl -w %%{http_code} $${x} \\u001b\"\n"),
        ("a = <<EOF\ntextEOF\n", "a = chomp(<<EOF\ntext\nEOF\n)\n"),
        ("a = \"${var.grid.0.1} ${x.y.tags.2fa}\"\n", "a = \"${var.grid.0[1]} ${x.y.tags[\"2fa\"]}\"\n"),
        ("mask = -0xFF\n", "mask = -255\n"),
    ];
    for (before, after) in cases {
        assert_eq!(repair_text(before).as_deref(), Some(after), "{before}");
        assert_eq!(repair_text(&format!("\u{feff}{before}")), Some(format!("\u{feff}{after}")), "{before}");
        assert_eq!(repair_text(&before.replace('\n', "\r\n")), Some(after.replace('\n', "\r\n")), "{before}");
        assert_eq!(repair_text(after), None, "{after}");
    }
}

#[test]
fn keeps_the_last_of_two_different_values() {
    let text = "b {\n  a = 1\n  a = 2\n}\n";
    assert_eq!(repair_text(text).as_deref(), Some("b {\n  a = 2\n}\n"));
    assert!(Repair::new(text).is_some_and(|repair| repair.discards_value));
}

#[test]
fn reports_constructs_that_have_no_repair() {
    for (text, expected) in [
        ("id = \"${aws_eip.2nd.id}\"\n", Construct::DigitName),
        ("b {\n  a = [1]\n  a = [2]\n}\n", Construct::DuplicateArgument),
        ("b {\n  count = 1\n  count = 2\n}\n", Construct::DuplicateArgument),
        ("locals {\n  a.b = 1\n}\n", Construct::DottedName),
        ("b # comment\n{\n}\n", Construct::LineBreak),
    ] {
        let unsupported = Repair::new(text).and_then(|repair| repair.unsupported);
        assert_eq!(unsupported.map(|(_, construct)| construct), Some(expected), "{text}");
    }
}

#[test]
fn leaves_newer_code_with_a_typo_alone() {
    for text in
        ["b {\n  a = var.x,\n}\n", "b {\n  a = \"%{if x}y%{endif}\",\n}\n", "a = [1,,2]\n", "b {\n", "a = \"\\q\"\n"]
    {
        assert!(Repair::new(text).is_none(), "{text}");
    }
}

#[test]
fn rejects_excessive_nesting() {
    assert!(Repair::new(&format!("a = {}", "[".repeat(100_000))).is_none());
    assert!(Repair::new(&format!("a = {}", "\"${".repeat(100_000))).is_none());
}
