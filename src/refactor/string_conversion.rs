//! Spells out the conversions to string that a provider's schema used to make.

use crate::syntax::{Code, Kind, Node, Precedence};
use crate::text::{TextEdit, splice_within};

/// Functions whose result is always a string.
const STRING_FUNCTIONS: &[&str] = &[
    "base64decode",
    "base64encode",
    "base64sha256",
    "basename",
    "chomp",
    "dirname",
    "file",
    "filebase64",
    "filebase64sha256",
    "filemd5",
    "filesha1",
    "filesha256",
    "format",
    "indent",
    "join",
    "jsonencode",
    "lower",
    "md5",
    "replace",
    "sha1",
    "sha256",
    "sha512",
    "substr",
    "timestamp",
    "tostring",
    "trimspace",
    "upper",
    "uuid",
    "yamlencode",
];

/// The edit that makes `value` a string, unless it is one already.
pub(crate) fn as_string(value: Node<'_>) -> Option<TextEdit> {
    let inner = value.unwrapped();
    let is_string = matches!(inner.kind(), Kind::String | Kind::Template | Kind::Heredoc)
        || (inner.is(Kind::Call) && STRING_FUNCTIONS.contains(&inner.name()));
    (!is_string)
        .then(|| value.replace(&Code::term(format!("tostring({})", Code::of(value).operand(Precedence::Conditional)))))
}

/// `map` as an object whose every value is a string. Terraform 0.11 code may have a block for it.
pub(crate) fn as_string_object(map: Node<'_>) -> Code {
    if matches!(map.kind(), Kind::Object | Kind::Block) {
        let items = map.children().filter(|item| matches!(item.kind(), Kind::Item | Kind::Attribute));
        let edits: Vec<TextEdit> = items.filter_map(|item| as_string(item.value())).collect();
        return Code::term(map.file.detach(&splice_within(map.file.text(), map.brackets(), &edits), map.start()));
    }
    let collection = Code::of(map).operand(Precedence::Or);
    Code::term(format!("{{ for key, value in {collection} : key => tostring(value) }}"))
}
