//! Generates expressions, type constraints, and values for those constraints.

use crate::harness::pick;
use fastrand::Rng;

/// The name, declaration body and value of each variable whose value only Terraform receives.
pub(super) const HIDDEN_VARIABLES: &[(&str, &str, &str)] = &[
    ("yes", "type = bool", "true"),
    ("no", "type = bool", "false"),
    ("text", "type = string", r#""a,b""#),
    ("secret", "type = string\n  sensitive = true", r#""b""#),
    ("absent", "type = string", "null"),
    ("one", "type = number", "1"),
    ("names", "type = list(string)", r#"["b", "a"]"#),
    ("unique", "type = set(string)", r#"["b", "a"]"#),
    ("tags", "type = map(string)", r#"{ a = "x", b = "1" }"#),
    ("rows", "type = list(object({ a = string, b = any }))", r#"[{ a = "y", b = 2 }]"#),
    ("any_text", "", r#""1""#),
    ("any_number", "", "2"),
    ("any_null", "", "null"),
    ("any_tuple", "", r#"[1, "a"]"#),
    ("any_object", "", "{ a = 1, c = [] }"),
];

/// Productions for each nonterminal. In a production, `@S` is a string, `@N` a number, `@B` a bool, `@L` a sequence,
/// `@M` a mapping, `@T` template text, `@A` any of the first five, `@K` a key, and `@V` a variable of a `for`.
/// Each nonterminal has its leaves first, then the productions that recurse.
#[rustfmt::skip]
const GRAMMAR: &[(char, &[&str], &[&str])] = &[
    ('S', &[
        r#""""#, r#""a""#, r#""b""#, r#""B""#, r#""1""#, r#""10""#, r#""2.50""#, r#""true""#, r#""a,b,,a""#,
        r#"" a b\n""#, r#""../a//b.c/""#, r#""/x/../y""#, "\"e\u{301}\"", "\"\u{e9}\u{df}\"", r#""$${a}\"\\""#,
        "var.text", "var.secret", "var.any_text", "var.absent",
    ], &[
        r#""@T""#, r#""@T@T""#, "(<<E\n@T\n@T\nE\n)", "(<<-E\n    @T\n\n  @T\n   \n   @T\n  E\n)", "tostring(@A)",
        "join(@S, @L)", r#"join("-", @L, @L)"#, "lower(@S)", "upper(@S)", "trimspace(@S)", "chomp(@S)", "trim(@S, @S)",
        "trimprefix(@S, @S)", "trimsuffix(@S, @S)", "replace(@S, @S, @S)", "substr(@S, @N, @N)", "basename(@S)",
        "dirname(@S)", r#"abspath("/${@S}")"#, r#"replace(@S, "/[a-c,]+|\\d/", "_")"#,
        r#"replace(@S, "/(\\w)(,?)/", "$2$${1}x")"#, r#"replace(@S, "/b*/", "-")"#, r#"regex("[ab]+", @S)"#,
        r#"format("%s-%d%%", @S, @N)"#, r#"format("%03d|%-3s|%4s", @N, @S, @S)"#, r#"format("%[2]v%[1]v", @A, @N)"#,
        r#"format("%s", @A, @A)"#, "coalesce(@S, @S)", r#"cidrsubnet("10.1.2.3/16", 3, @N)"#, "md5(@S)",
    ]),
    ('N', &["0", "1", "1", "2", "2", "3", "10", "-1", "-2", "0.5", "0.1", "1.50", "1e3", "123456789012", "var.one", "var.any_number"], &[
        "length(@L)", "length(@M)", "length(@S)", "(@N + @N)", "(@N - @N)", "(@N * @N)", "(@N / 4)", "(@N / 3)",
        "(@N % 2)", "(@N % -1.5)", "-(@N)", "@N + @N * @N", "min(@N, @N)", "max(@L...)", "abs(@N)", "ceil(@N)",
        "floor(@N)", "signum(@N)", "sum(@L)", "index(@L, @A)", "tonumber(@S)",
    ]),
    ('B', &["true", "false", "var.yes", "var.no"], &[
        "!(@B)", "(@B && @B)", "(@B || @B)", "(@A == @A)", "(@L == @L)", "(@S != @S)", "(@A != null)", "(@N < @N)",
        "(@N >= @N)", "can(@A)", "contains(@L, @S)", "contains(@L, @A)", "alltrue([@B, @B])", "anytrue([@B, @A])",
        "startswith(@S, @S)", "endswith(@S, @S)", "strcontains(@S, @S)", "tobool(@A)",
    ]),
    ('L', &[
        "[]", r#"["b", "a"]"#, r#"["b", "a", "b"]"#, "[10, 9]", r#"[1, "a", true]"#, r#"["a", null, ""]"#,
        r#"tolist(["c", "a"])"#, r#"toset(["c", "a"])"#, r#"[{ a = "y" }, { a = "x" }]"#, "[[2], [1, 3]]",
        "var.names", "var.unique", "var.rows", "var.any_tuple",
    ], &[
        "[@A]", "[@S, @S]", "[@N, @N, @N]", "[@A, @A]", "[@M, @M]", "[@L, @L]", "tolist(@L)", "toset(@L)", "toset(@L)",
        "concat(@L, @L)", "concat(@L...)", "distinct(@L)", "sort(@L)", "reverse(@L)", "flatten(@L)", "compact(@L)",
        "keys(@M)", "values(@M)", "split(@S, @S)", r#"split(",", @S)"#, "slice(@L, 0, 1)", "slice(@L, @N, @N)",
        "range(@N % 5)", "range(@N, 3, @N)", "chunklist(@L, @N)", "coalescelist(@L, @L)", "setunion(@L, @L)",
        "setintersection(@L, @L)", "setsubtract(@L, @L)", "setproduct(@L, @L)", r#"formatlist("%s:%s", @L, @A)"#,
        r#"regexall("(a)|(b)", @S)"#, r#"regexall("(?P<a>\\w)", @S)"#, "[for k, v in @L : [k, v]]", "[for k, v in @M : @V]",
        "[for k, v in @L : @V if @V != @A]", "[for v in @L : try(v.a, @A) if @B]", "(@A)[*]", "(@L)[*].a",
        "(@L).*.a[0]", "(@L)[*][0]",
    ]),
    ('M', &[
        "{}", r#"{ b = "x", a = "y" }"#, "{ a = 1, c = true }", r#"tomap({ a = 1, "1" = 2 })"#, "{ a = null, b = [] }",
        r#"jsondecode("{\"a\": [1, null], \"b\": {}}")"#, "var.tags", "var.any_object",
    ], &[
        "{ a = @A }", "{ a = @S, b = @S }", "{ a = @A, b = @A }", "{ b = @L, c = @L }", "{ a = @M, b = @M }",
        "{ (@S) = @A, @K = @A }", "tomap(@M)", "merge(@M, @M)", "merge(@M, null)", "merge(@L...)", "zipmap(@L, @L)",
        "{ for k, v in @L : v => k }", "{ for k, v in @L : @S => @V... }", "{ for k, v in @M : k => @V if @B }",
    ]),
    ('T', &["a", " ", " b ", "$${x}", "%%{x}", "$a%b"], &[
        "${@S}", "${@N}", "${@A}", " ${~@S} ", " ${@S~} ", "%{if @B} @T%{else}@T %{endif}", " %{~if @B~} @T %{~endif~} ",
        "%{for k, v in @L}${k}=${v} %{endfor}", "%{for v in @M~} @T%{endfor~}",
    ]),
    ('K', &["a", "b", r#""1""#, "null", "2"], &[]),
    ('V', &["k", "v", "v"], &[]),
];

/// Productions for a value of any type, in which `@@` is the type that is expected.
#[rustfmt::skip]
const GENERIC: &[&str] = &[
    "(@B ? @@ : @@)", "(@B ? @@ : @@)", "(@B ? @@ : @A)", "(@B ? null : @@)", "try(@@, @@)", "sensitive(@@)",
    "nonsensitive(sensitive(@@))", "[@@, @@][@N]", "{ a = @@, b = @A }[@S]", "(@M).a", "(@L).0", "element([@@, @@], @N)",
    "element(@L, @N)", r#"lookup(@M, "a", @@)"#, "lookup(@M, @S)", "one(@L)", "coalesce(null, @@, @@)", r#""${@@}""#,
];

pub(super) fn generate_expression(rng: &mut Rng) -> String {
    let depth = rng.usize(1..=3);
    generate_nonterminal(rng, 'A', depth)
}

fn generate_nonterminal(rng: &mut Rng, mut nonterminal: char, depth: usize) -> String {
    let is_expression = "SNBLMA".contains(nonterminal);
    // One operand in 25 has an arbitrary type, to cover conversions and errors.
    if nonterminal == 'A' || (is_expression && rng.usize(..25) == 0) {
        if depth == 0 && rng.usize(..8) == 0 {
            return pick(rng, &["null", "null", "var.any_null"]).to_owned();
        }
        nonterminal = pick(rng, &['S', 'S', 'N', 'B', 'L', 'L', 'M']);
    }
    let &(_, leaves, productions) = GRAMMAR.iter().find(|rule| rule.0 == nonterminal).unwrap();
    if depth == 0 || productions.is_empty() {
        // Most leaves are constants, so that most results are known.
        let first = pick(rng, leaves);
        return if first.starts_with("var.") { pick(rng, leaves) } else { first }.to_owned();
    }
    let productions = if is_expression && rng.usize(..4) == 0 { GENERIC } else { productions };
    let production = pick(rng, productions).replace("@@", &format!("@{nonterminal}"));
    let mut parts = production.split('@');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let child_depth = if rng.bool() { depth - 1 } else { rng.usize(..depth) };
        text += &generate_nonterminal(rng, part.chars().next().unwrap(), child_depth);
        text += &part[1..];
    }
    text
}

pub(super) enum Constraint {
    Simple(&'static str),
    Collection(&'static str, Box<Self>),
    Tuple(Vec<Self>),
    /// Each attribute's name, type, and the arguments of `optional` after the type, if it is optional.
    Object(Vec<(&'static str, Self, Option<String>)>),
}

impl Constraint {
    pub(super) fn generate(rng: &mut Rng, depth: usize) -> Self {
        match if depth == 0 { 0 } else { rng.usize(..8) } {
            0 => Self::Simple(pick(rng, &["string", "string", "number", "bool", "any"])),
            1..=4 => Self::Collection(pick(rng, &["list", "set", "map"]), Box::new(Self::generate(rng, depth - 1))),
            5 => Self::Tuple((0..rng.usize(..3)).map(|_| Self::generate(rng, depth - 1)).collect()),
            _ => Self::Object(Vec::from(["a", "b"].map(|name| {
                let ty = Self::generate(rng, depth - 1);
                let default = format!(", {}", ty.generate_value(rng, false));
                (name, ty, [None, Some(String::new()), Some(default)].into_iter().nth(rng.usize(..3)).unwrap())
            }))),
        }
    }

    pub(super) fn to_source(&self) -> String {
        match self {
            Self::Simple(name) => (*name).to_owned(),
            Self::Collection(kind, element) => format!("{kind}({})", element.to_source()),
            Self::Tuple(elements) => format!("tuple([{}])", join(elements.iter().map(Self::to_source))),
            Self::Object(attributes) => {
                let items = attributes.iter().map(|(name, ty, optional)| match optional {
                    Some(rest) => format!("{name} = optional({}{rest})", ty.to_source()),
                    None => format!("{name} = {}", ty.to_source()),
                });
                format!("object({{ {} }})", join(items))
            }
        }
    }

    /// Returns a literal that converts to this constraint, or that may not if `may_be_invalid` is set.
    pub(super) fn generate_value(&self, rng: &mut Rng, may_be_invalid: bool) -> String {
        if rng.usize(..10) == 0 {
            return pick(rng, if may_be_invalid { &["null", "null", "null", "[]", "{}", r#""x""#] } else { &["null"] })
                .to_owned();
        }
        let count = rng.usize(..if may_be_invalid { 4 } else { 2 });
        match self {
            Self::Simple("number") => pick(rng, &["9", "10", r#""010""#, "1.50"]).to_owned(),
            Self::Simple("bool") => pick(rng, &["true", "false", r#""true""#, r#""0""#]).to_owned(),
            Self::Simple(_) => pick(rng, &[r#""b""#, r#""a""#, r#""A b""#, "10", "9", "true"]).to_owned(),
            Self::Collection("map", element) => {
                let items = ["y", "x", "a"][..count]
                    .iter()
                    .map(|key| format!("{key} = {}", element.generate_value(rng, may_be_invalid)));
                format!("{{ {} }}", join(items))
            }
            Self::Collection(_, element) => {
                format!("[{}]", join((0..count).map(|_| element.generate_value(rng, may_be_invalid))))
            }
            Self::Tuple(elements) => {
                format!("[{}]", join(elements.iter().map(|it| it.generate_value(rng, may_be_invalid))))
            }
            Self::Object(attributes) => {
                let mut items = vec!["extra = 1".to_owned(); usize::from(count == 1)];
                for (name, ty, optional) in attributes {
                    if optional.is_none() || rng.bool() {
                        items.push(format!("{name} = {}", ty.generate_value(rng, may_be_invalid)));
                    }
                }
                format!("{{ {} }}", items.join(", "))
            }
        }
    }
}

fn join(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
