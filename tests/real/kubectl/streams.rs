//! Generates YAML streams that the provider accepts, with occasional unusual layouts.

use crate::harness::pick;
use fastrand::Rng;

pub(crate) struct Streams<'r> {
    pub(crate) rng: &'r mut Rng,
    /// Whether to write template markers, for the variables `word` and `flag`.
    pub(crate) is_template: bool,
    /// The provider rejects an object that occurs twice.
    pub(crate) objects: usize,
}

impl Streams<'_> {
    fn part(&mut self, ordinary: &[&'static str], unusual: &[&'static str]) -> &'static str {
        let choices = if self.rng.usize(..20) == 0 { unusual } else { ordinary };
        pick(self.rng, choices)
    }

    pub(crate) fn stream(&mut self) -> String {
        let mut stream = String::from(self.part(
            &["", "", "---\n", "# licence\n---\n", "\n", "# kind: Comment\n"],
            &["\u{feff}", "\u{feff}# note\n---\n", "--- # start\n", "---\n---\n", "\n\n---\n", "--- # kind\n---\n"],
        ));
        for number in 0..self.rng.usize(1..4) {
            if number > 0 {
                stream += self.part(
                    &[
                        "---\n",
                        "---\n",
                        "\n---\n\n",
                        "--- \n",
                        "--- # next\n",
                        "---\n---\n",
                        "---\n# kind: Gone\n---\n",
                    ],
                    &[
                        "-----\n",
                        "...\n---\n",
                        "--- kind of next\n",
                        "---\n{}\n---\n",
                        "---\nnull\n---\n",
                        "---\n  \n---\n",
                    ],
                );
            }
            stream += &self.document();
        }
        stream += self.part(
            &["", "", "---\n", "\n\n", "---", "# end\n"],
            &["--- # end", "...\n", "---\n# end", "--- \n", "--- "],
        );
        if self.is_template {
            // The provider rejects an end marker whose document a directive has removed.
            stream = stream.replace("...\n", "");
        }
        match self.rng.usize(..12) {
            0 => stream.replace('\n', "\r\n"),
            1 => stream.trim_end().into(),
            _ => stream,
        }
    }

    fn document(&mut self) -> String {
        self.objects += 1;
        let name = self.part(&["app-N", "system:app.N"], &["\"N\"", "'App N'", "app-N # note", "Nd", "é-N", "\"a/N\""]);
        let name = name.replace('N', &self.objects.to_string());
        let (version, kind) = pick(
            self.rng,
            &[
                ("v1", "ConfigMap"),
                ("v1", "Endpoints"),
                ("apps/v1", "Deployment"),
                ("a.io/v1", "Policy"),
                ("v2", "DNS"),
            ],
        );
        if self.rng.usize(..10) == 0 {
            let first = self.part(&[""], &[r##""note": "#1", "##]);
            let metadata = format!(r#"{{"name": "json-{}"}}"#, self.objects);
            return format!(
                "{{{first}\"apiVersion\": \"{version}\", \"kind\": \"{kind}\", \"metadata\": {metadata}}}\n"
            );
        }
        let namespace = self
            .part(&["", "  namespace: tools\n"], &["  namespace: \"\"\n", "  namespace:\n", "  namespace: \"no\"\n"]);
        let mut parts = [
            format!("apiVersion: {version}\n"),
            self.part(&["kind: K\n"], &["\"kind\": K\n", "kind:   'K' # note\n", "kind:\n  K\n"]).replace('K', kind),
            format!("metadata:\n  name: {name}\n{namespace}"),
            self.body().into(),
        ];
        if self.rng.usize(..4) == 0 {
            self.rng.shuffle(&mut parts);
        }
        let document = parts.concat();
        match self.rng.usize(..24) {
            0 if self.is_template => format!("%{{ if flag == \"on\" ~}}\n{document}%{{ endif ~}}\n"),
            1 if self.is_template => format!("%{{ if flag == \"off\" ~}}\n{document}%{{ endif ~}}\n"),
            2 if self.is_template => document.replace("app", "${word}"),
            _ => document,
        }
    }

    fn body(&mut self) -> &'static str {
        if self.is_template && self.rng.bool() {
            return self.part(
                &[
                    "data:\n  a: ${word}\n",
                    "data:\n  a: \"x-${upper(word)}\"\n",
                    "data:\n  a: $${HOME}\n",
                    "# ${word}\n",
                ],
                &[
                    "data: {a: ${word}}\n",
                    "data:\n  a: ${flag == \"on\" ? 1 : 2}\n",
                    "data:\n  a: \"${\"q\"}\"\n",
                    "data:\n%{ for n in [1, 2] ~}\n  k${n}: v\n%{ endfor ~}\n",
                    "${word}: 1\n",
                ],
            );
        }
        if self.rng.usize(..6) > 0 {
            return pick(
                self.rng,
                &[
                    "",
                    "data:\n  a: \"1\"\n",
                    "data:\n  inner.yaml: |\n    kind: Inner\n    ---\n    kind: Other\n",
                    "subjects:\n- kind: User\n  name: a\n- {}\n",
                    "spec: {ports: [80, http], on: true}\n",
                    "data:\n  9000: \"tools/app:80\"\n",
                ],
            );
        }
        // Values on which YAML libraries differ.
        pick(
            self.rng,
            &[
                "spec:\n  modes: [0644, 0o17, 08, 0x1F, 1_000, 0b11, +1, 1e3, 1., .5, 1:30]\n",
                "spec:\n  huge: [1e999, 99999999999999999999, 0xFFFFFFFFFFFFFFFFFF]\n",
                "spec:\n  odd: [-0x1F, -0b1, 0_, 1__0, +.5, -_1, ._1, 1e, 0x, -, +]\n",
                "spec:\n  at: [2001-12-14, 2001-13-45, 2001-12-14T21:59:43Z]\n",
                "spec:\n  op: =\n  none: ~\n  yes: no\n",
                "spec:\n  op: <<\n",
                "spec:\n  commit: 12e4567890123\n",
                "spec:\n  a: &a {x: 1}\n  b: *a\n  c:\n    <<: *a\n",
                "spec:\n  a: &a {x: 1}\n  b: &b {z: 1}\n  c:\n    <<: [*a, *b]\n",
                "spec:\n  a: &a 1\n  b: &a [2]\n  c: *a\n",
                "spec:\n  a: 1\n  a: 2\n",
                "spec:\n  a: !!str 1\n  b: !custom x\n",
                "spec:\n  text: \"tab\\t\\u00e9 e\u{301}\"\n  long: a\n    b\n",
                "spec:\n  1.5: a\n  2001-12-14: b\n  true: c\n",
            ],
        )
    }
}
