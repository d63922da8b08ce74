//! Makes modules that Terraform parses and that codemods fire on, with odd spacing and a comment
//! wherever one is legal. Each comment holds a mark of its own, such as `«7»`.
//!
//! The forms below are words with spaces between them, and each space becomes a random gap.
//! `;` ends a line, `@` is any expression, `@term` one that needs no parentheses, `@value` one that
//! may be a heredoc, and `@bucket` an object type. `¤` is a number that keeps names apart, and `␣`
//! a space inside a word.

use fastrand::Rng;

const BLOCKS: &[&str] = &[
    "locals { ; a¤ = @value ; longer_name¤ = @value ; }",
    "locals { one_line¤ = @term }",
    "output o¤ { ; value = @value ; }",
    r#"variable "v¤" { ; type = "list" ; description = "größe␣日本" ; }"#,
    r#"variable "empty¤" { }"#,
    r#"resource "terraform_data" "n¤" { ; count = 2 ; input = @value ; provisioner "local-exec" { ;
        command = element ( terraform_data . n¤ . * . id , count . index ) ; } ; }"#,
    r#"resource terraform_data n¤ { ; count = 2 ; provisioner "local-exec" { ;
        command = "echo␣${ terraform_data . n¤ [ count . index ] . id }" ;
        environment = { ; ( terraform_data . n¤ [ count . index ] . id ) = @ ; } ; } ; }"#,
    r#"resource "terraform_data" "n¤" { ; count = 2 ; provisioner "local-exec" { ;
        command = join ( "," , terraform_data . n¤ [ * ] . id ) ; } ; }"#,
    r#"resource "intersight_server_profile" "p¤" { ;
        policy_bucket { ; moid = var . first¤ ; object_type = @bucket ; } ;
        policy_bucket { ; object_type = @bucket ; moid = var . second¤ ; } ;
        name = @value ;
        policy_bucket { ; moid = var . third¤ ; object_type = @bucket ; } ; }"#,
    r#"resource "intersight_server_profile" "p¤" { ; policy_bucket = [
        { moid = var . first¤ , object_type = @bucket } , ;
        { ; moid = var . second¤ ; object_type = @bucket ; } , ;
        { object_type = @bucket , moid = var . third¤ } ; ] ; }"#,
    r#"data "kubectl_path_documents" "d¤" { ; pattern = "${ path . module }/manifests/*.yaml" ; } ;
        resource "kubectl_manifest" "m¤" { ;
        count = var . on ? length ( data . kubectl_path_documents . d¤ . documents ) : 0 ;
        yaml_body = element ( data . kubectl_path_documents . d¤ . documents , count . index ) ; }"#,
    r#"resource "null_resource" "r¤" { ; triggers = { k = @ } ; } ;
        output "r¤" { value = null_resource . r¤ . triggers . k }"#,
    r#"resource "terraform_data" "a¤" { } ; resource "terraform_data" "b¤" { ;
        input = terraform_data . a¤ . id ; depends_on = [ "terraform_data.a¤" , ] ;
        lifecycle { ignore_changes = [ "input" ] } ; }"#,
    r#"provider "p¤" { ; version = "~>␣1.0" ; region = @value ; }"#,
    r#"data "template_file" "t¤" { ; template = file ( "t.tpl" ) ; vars = { k = var . k } ; } ;
        output "t¤" { ; value = data . template_file . t¤ . rendered ; }"#,
    r#"resource "vra_deployment" "d¤" { ; catalog_item_version = @term ; }"#,
    r#"resource "vsphere_vapp_entity" "a¤" { ; container_id = var . c¤ ; } ;
        resource "vsphere_vapp_entity" "b¤" { ; container_id = var . c¤ ; }"#,
];

const LEAVES: &[&str] = &[
    "var . x",
    "local . größe",
    "var . list . 0",
    "var . list . * . id",
    "var . list [ * ] . id",
    "12",
    "1.5e3",
    "true",
    "null",
    "[ ]",
    "{ }",
    r#""""#,
    r##""#␣not␣//␣a␣/*␣comment""##,
    r#""$${escaped}␣%%{too}␣\"␣\\""#,
];

const TERMS: &[&str] = &[
    "( @ )",
    "[ @ , @ ]",
    "[ @ , ]",
    "{ k = @ , k : @ }",
    r#"{ ; a = @ ; ( @ ) = @ ; "${ var . key }" = @ , ; }"#,
    r#""${ @ }""#,
    r#""a${~ @ ~}b""#,
    r#""%{ if @ }a%{ else }b%{ endif }""#,
    r#""%{ for v in @ }${ v }%{ endfor }""#,
    "[ for v in @term : @ if @ ]",
    "{ for k , v in @term : k => @term ... }",
    "var . map [ @ ]",
    "lookup ( @ , @ )",
    "list ( @ , @ )",
    r#"map ( "k" , @ )"#,
    "max ( @term ... )",
    "provider::p::f ( @ )",
];

const OPERATIONS: &[&str] =
    &["@term + @term * @term", "@term / @term - @term", "@term == @term && ! @term", "- @term", "@term ? @ : @"];

const HEREDOCS: &[&str] = &[
    "<<EOT\nEOT\n",
    "<<EOT\nEOT is not the end\n# nor is this a comment\nEOT\n",
    "<<-EOT\n    a ${var.list.0} \"b\"\n\n      $${c}\n  EOT\n",
];

const BUCKETS: &[&str] = &[r#""bios.Policy""#, r#""kvm.Policy""#, r#""ntp.Policy""#, r#""sol.Policy""#];

/// The text of one `.tf` file.
pub(crate) fn module(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut writer = Writer {
        text: if rng.u8(..10) == 0 { "\u{feff}" } else { "" }.to_owned(),
        line_endings: [&["\n"][..], &["\n"], &["\r\n"], &["\n", "\r\n"]][rng.usize(..4)],
        comment_percent: [2, 8, 30][rng.usize(..3)],
        rng,
        breaks_are_free: Vec::new(),
        comments: 0,
    };
    for number in 0..writer.rng.usize(2..6) {
        let form = writer.pick(BLOCKS).replace('¤', &number.to_string());
        writer.form(&form, 3);
        writer.end_line();
    }
    let kept = if writer.rng.u8(..4) == 0 { writer.text.trim_end().len() } else { writer.text.len() };
    writer.text[..kept].to_owned()
}

struct Writer {
    rng: Rng,
    text: String,
    line_endings: &'static [&'static str],
    comment_percent: u8,
    /// For each open bracket, whether a line break inside it is plain white space.
    breaks_are_free: Vec<bool>,
    comments: usize,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn form(&mut self, form: &str, depth: usize) {
        let mut words = form.split_ascii_whitespace().peekable();
        while let Some(word) = words.next() {
            let choices = match word {
                ";" => {
                    self.end_line();
                    continue;
                }
                "@value" if self.rng.u8(..6) == 0 => {
                    let heredoc = self.pick(HEREDOCS).replace('\n', self.pick(self.line_endings));
                    self.gap(true, false);
                    self.text += &heredoc;
                    continue;
                }
                "@bucket" => BUCKETS,
                "@" | "@value" if depth > 0 && self.rng.u8(..4) == 0 => OPERATIONS,
                "@" | "@value" | "@term" if depth > 0 && self.rng.bool() => TERMS,
                "@" | "@value" | "@term" => LEAVES,
                _ => {
                    self.word(word, words.peek() == Some(&"for"));
                    continue;
                }
            };
            let inner = self.pick(choices);
            self.form(inner, depth.saturating_sub(1));
        }
    }

    fn word(&mut self, word: &str, precedes_for: bool) {
        let is_punctuation = |next: char| "()[]{},=".contains(next);
        let is_step = word == "." || (self.text.ends_with('.') && !self.text.ends_with("..."));
        // Terraform wants the three parts of `[*]` on one line.
        let in_splat = (word == "*" && self.text.ends_with('[')) || (word == "]" && self.text.ends_with('*'));
        // The prefilter does not look past a line comment for the second half of `.*` or `.0`.
        let in_legacy_step = self.text.ends_with('.') && matches!(word, "*" | "0");
        let may_touch = is_step || word.starts_with(is_punctuation) || self.text.ends_with(is_punctuation);
        self.gap(may_touch, !in_splat && !in_legacy_step);
        self.text += &word.replace('␣', " ");
        if word.starts_with([')', ']', '}', '~']) {
            self.breaks_are_free.pop();
        }
        if word.ends_with(['(', '[', '{', '~']) {
            self.breaks_are_free.push(word != "{" || precedes_for);
        }
    }

    fn gap(&mut self, may_be_empty: bool, may_break: bool) {
        if self.wants_comment() {
            self.comment(&[" /* « */", " /*«*/ ", " /** « # // **/", " /* «\n */"]);
        }
        if may_break && self.breaks_are_free.last() == Some(&true) && self.rng.u8(..8) == 0 {
            self.end_line();
        }
        let spaces = ["", "", "", " ", " ", " ", "  ", "\t"];
        let space = self.pick(&spaces[if may_be_empty { 0 } else { 3 }..]);
        self.text += space;
    }

    fn end_line(&mut self) {
        loop {
            if self.wants_comment() || self.wants_comment() {
                self.comment(&[" # «", "#«", " // « \"${", " /* « */", "\t# « */ ü"]);
            }
            let (space, ending) = (self.pick(&["", "", "", " "]), self.pick(self.line_endings));
            self.text.extend([space, ending]);
            if self.rng.u8(..4) > 0 {
                return;
            }
        }
    }

    fn wants_comment(&mut self) -> bool {
        self.rng.u8(..100) < self.comment_percent
    }

    fn comment(&mut self, forms: &[&'static str]) {
        self.comments += 1;
        let comment = self.pick(forms).replace('«', &format!("«{}»", self.comments));
        let ending = self.pick(self.line_endings);
        self.text += &comment.replace('\n', ending);
    }
}
