//! A grammar of legacy expressions. It is typed, so that most of them evaluate.

use crate::harness::{Engine, pick};
use fastrand::Rng;

/// What the expressions refer to.
pub(crate) const LOCALS: &str = r#"
locals {
  n     = 2
  yes   = true
  key   = "a"
  words = tolist(["p", "q", "r"])
  sizes = tomap({ a = 1, b = 2, 0 = 3 })
  grid  = [[1, 2], [3, 4]]
  node  = { name = "x", ports = [1, 2], nics = [{ ip = "x0" }, { ip = "x1" }], tags = { a = "xa" } }
  nodes = [local.node, { name = "y", ports = [3, 4], nics = [{ ip = "y0" }, { ip = "y1" }], tags = { a = "ya" } }]
}
"#;

/// In a form, `§` and a letter represent an expression: a Number, String, Bool, List, Map, Objects or Any.
fn get_forms(sort: char) -> (&'static [&'static str], &'static [&'static str]) {
    match sort {
        'N' => (
            &["1", "3", "local.n", "local.grid.0[1]", "local.grid[1].0", "local.node.ports.1", "local.sizes.0"],
            &[
                "§N + §N",
                "§N - §N",
                "§N * §N",
                "-§N",
                "(§N) % 3",
                "(§B ? §N : §N)",
                r#""${§B ? §N : §N}""#,
                "length(§L)",
                "lookup(local.sizes, §K)",
                "lookup(§B ? local.sizes : { a = 7, b = 8 }, §K)",
                "§O.*.ports[0][1]",
                "§O.*.ports.0[1]",
                "§O.*.ports[1].0",
            ],
        ),
        'S' => (
            &[r#""s""#, "local.key", "local.words.1", "local.nodes.1.nics.0.ip", r#""$${local.key}""#],
            &[
                r#""<${§S}>""#,
                r#""${§N}${§S}""#,
                r#""%{if §B}${§S}%{endif}""#,
                r#""%{for v in §L}${"${jsonencode(v)}"}%{endfor}""#,
                "upper(§S)",
                "jsonencode(§A)",
                "§O.*.name[1]",
                "§O.*.nics[0].1.ip",
                "§O.*.nics.0.ip[1]",
                r#"§O.*.tags[0]["a"]"#,
                r#"lookup(§O.*.tags[0], "a")"#,
                r#"lookup(lookup(local.node, "tags"), "a")"#,
                "element(§O.*.name, 1)",
                "(<<EOT\n${§S}\nEOT\n)",
            ],
        ),
        'K' => (&[r#""a""#, r#""b""#, "local.key"], &[r#""${§B ? "a" : "b"}""#, "lower(§K)"]),
        'B' => (
            &["true", "false", "local.yes"],
            &["§B && §B", "§B || §B", "!§B", "(§N < §N)", r#""${§N >= §N}""#, r#""${§S == §S}""#, "(§L != §L)"],
        ),
        'O' => (&["local.nodes"], &["tolist(§O)", "reverse(§O)", "[for o in §O : o]", "(§B ? §O : §O)", "§O.*[*]"]),
        'L' => (
            &["local.words", "local.grid.0", "local.node.*.name", "local.nodes.*"],
            &[
                "§O.*.name",
                "§O.*.nics.0.ip",
                "§O.*.ports[0]",
                "§O.*.ports.1",
                "§O.*.nics[0].*.ip",
                "§O[*].nics.*.ip",
                "§O[*].nics.*.ip[0]",
                "§O[*].nics.0.ip",
                "§O.*.nics[*]",
                "§O.*.nics[*][0].ip",
                "[for v in §L : \"${v}\" if §B]",
                "[§A, §A]",
                "list(§S, §S)",
                "list(§N, §S, §B)",
                "list(§N, null)",
                "list(null, §S)",
                "list(null)",
                "list(§L, §L)",
                "list(§M, §M)",
                "list(§A)",
                "list(\n§A,\n§A,\n)",
                "list(§L...)",
            ],
        ),
        'M' => (
            &["local.sizes", "local.node.tags", "{}"],
            &[
                "{ \"${§S}\" = §A }",
                "{ \"${§N}\" = \"${\n§N +\n§N\n}\" }",
                "{\nk = \"${§B\n? §S\n: §S}\"\n}",
                "{ for v in local.words : \"${v}\" => §A }",
                "map(§S, §A)",
                "map(§N, §S)",
                r#"map("for", §N, "null", §S)"#,
                r#"map("x", §N, §K, null)"#,
                r#"map("x", null)"#,
                r#"map("x", §L, "y z", §L)"#,
                r#"map("x", §M, "1", §M)"#,
                "map(\n§K, §A,\n\"z\", §A\n)",
                "map()",
            ],
        ),
        _ => (&["null", "§N", "§S"], &["§N", "§S", "§B", "§L", "§M", "§L", "§M"]),
    }
}

pub(crate) fn generate(rng: &mut Rng, engine: Engine) -> String {
    let depth = rng.usize(2..5);
    expression('A', depth, rng, engine)
}

fn expression(sort: char, depth: usize, rng: &mut Rng, engine: Engine) -> String {
    let (leaves, branches) = get_forms(sort);
    let exists = |form: &&str| engine == Engine::Legacy || !(form.starts_with("list(") || form.starts_with("map("));
    let choices: Vec<&str> = if depth == 0 { leaves } else { branches }.iter().copied().filter(exists).collect();
    let mut parts = pick(rng, &choices).split('§');
    let mut code = parts.next().unwrap().to_owned();
    for part in parts {
        let depth = depth.saturating_sub(rng.usize(1..3));
        code += &expression(part.chars().next().unwrap(), depth, rng, engine);
        code += &part[1..];
    }
    match rng.usize(..8) {
        0 | 1 => format!("\"${{{code}}}\""),
        2 => format!("\"${{ {code} }}\""),
        _ => code,
    }
}
