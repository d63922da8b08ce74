//! Checks that `yamldecode()` of an unrendered document yields the same key as the provider.

use super::kubectl::template::has_markers;
use crate::text::BOM;
use foldhash::{HashMap, HashSet};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;
use yaml_rust2::{Yaml, YamlLoader};

/// Deeper than any manifest, and shallow enough for the YAML loader's recursion.
const MAX_DEPTH: usize = 200;

/// The most that the aliases of one document may expand to. Nested aliases grow exponentially.
const MAX_ALIAS_BYTES: usize = 4 << 20;

/// What each value adds to the expanded size, besides its text.
const BYTES_PER_VALUE: usize = 64;

/// The size and the depth of a value once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Extent {
    bytes: usize,
    depth: usize,
}

/// Enforces [`MAX_DEPTH`] and [`MAX_ALIAS_BYTES`] on a stream of events, without expanding any alias.
#[derive(Default)]
struct LimitChecker {
    /// The anchor id and the extent so far of each open collection.
    open: Vec<(usize, Extent)>,
    anchors: HashMap<usize, Extent>,
    alias_bytes: usize,
}

impl LimitChecker {
    fn add_event(&mut self, event: &Event) -> Result<(), String> {
        let (anchor, extent) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                self.open.push((*anchor, Extent { bytes: BYTES_PER_VALUE, depth: 1 }));
                return self.check_limits(0);
            }
            Event::SequenceEnd | Event::MappingEnd => self.open.pop().unwrap_or_default(),
            Event::Scalar(text, _, anchor, _) => (*anchor, Extent { bytes: BYTES_PER_VALUE + text.len(), depth: 0 }),
            Event::Alias(anchor) => {
                let extent = *self.anchors.get(anchor).ok_or("an alias refers to a value that contains it")?;
                self.alias_bytes += extent.bytes;
                (0, extent)
            }
            _ => return Ok(()),
        };
        self.anchors.insert(anchor, extent);
        if let Some((_, parent)) = self.open.last_mut() {
            *parent = Extent { bytes: parent.bytes + extent.bytes, depth: parent.depth.max(extent.depth + 1) };
        }
        self.check_limits(extent.depth)
    }

    fn check_limits(&self, value_depth: usize) -> Result<(), String> {
        if self.open.len() + value_depth > MAX_DEPTH {
            return Err(format!("a document is more than {MAX_DEPTH} levels deep"));
        }
        if self.alias_bytes > MAX_ALIAS_BYTES {
            return Err(format!(
                "the aliases of a document expand to more than the limit of {} MiB",
                MAX_ALIAS_BYTES >> 20
            ));
        }
        Ok(())
    }
}

pub(super) fn check_key(document: &str, is_template: bool) -> Result<(), String> {
    let document = document.trim_start_matches(BOM);
    let describe_error = |error: yaml_rust2::ScanError| {
        format!("yamldecode() would fail{}: {}", if is_template { " before rendering" } else { "" }, error.info())
    };
    let (mut parser, mut limits) = (Parser::new_from_str(document), LimitChecker::default());
    let mut ambiguous = HashSet::default();
    loop {
        let event = parser.next_token().map_err(describe_error)?.0;
        limits.add_event(&event)?;
        match event {
            Event::StreamEnd => break,
            Event::Scalar(.., Some(_)) | Event::SequenceStart(_, Some(_)) | Event::MappingStart(_, Some(_)) => {
                return Err("a value has a tag, which yamldecode() may reject".into());
            }
            Event::Scalar(value, ..) if value.eq_ignore_ascii_case(".nan") => {
                return Err("a value is NaN, which yamldecode() rejects".into());
            }
            Event::Scalar(value, TScalarStyle::Plain, ..) if is_overflowing_number(&value) => {
                return Err(format!("`{value}` is too large a number for yamldecode(); quote it"));
            }
            Event::Scalar(value, TScalarStyle::Plain, ..) if may_be_other_type(&value) => _ = ambiguous.insert(value),
            _ => {}
        }
    }
    let [object] = &YamlLoader::load_from_str(document).map_err(describe_error)?[..] else {
        return Err("a piece between separators is not one document".into());
    };
    if !has_plain_keys(object) {
        return Err("a key is null or not a scalar, or `<<` merges a list, which yamldecode() rejects".into());
    }
    let metadata = &object["metadata"];
    if [&object["<<"], &metadata["<<"], &metadata["selfLink"]].iter().any(|value| !value.is_badvalue()) {
        return Err("a document has a merged header or a `selfLink`".into());
    }
    let namespace = Some(("metadata.namespace", &metadata["namespace"]))
        .filter(|(_, value)| !value.is_badvalue() && !value.is_null());
    let header =
        [("apiVersion", &object["apiVersion"]), ("kind", &object["kind"]), ("metadata.name", &metadata["name"])];
    let keys = [object, metadata]
        .into_iter()
        .filter_map(Yaml::as_hash)
        .flat_map(|map| map.keys())
        .map(|key| ("a key of the header", key));
    for (field, value) in header.into_iter().chain(namespace).chain(keys) {
        match value.as_str() {
            Some(text) if is_template && has_markers(text) => {
                return Err(format!("{field} depends on a template variable, and so does the instance's key"));
            }
            Some(text) if !ambiguous.contains(text) && (!text.is_empty() || field == "metadata.namespace") => {}
            _ => return Err(format!("{field} is missing or may not be read as a string")),
        }
    }
    Ok(())
}

fn has_plain_keys(value: &Yaml) -> bool {
    match value {
        Yaml::Hash(map) => map.iter().all(|(key, value)| {
            let is_plain = match key.as_str() {
                Some("<<") => value.is_hash(),
                Some("Null" | "NULL") => false,
                _ => !matches!(key, Yaml::Null | Yaml::Hash(_) | Yaml::Array(_)),
            };
            is_plain && has_plain_keys(value)
        }),
        Yaml::Array(values) => values.iter().all(has_plain_keys),
        _ => true,
    }
}

/// More than 64 bits in hexadecimal or octal, or an exponent that overflows, as in a commit hash such as `12e4567890123`.
fn is_overflowing_number(text: &str) -> bool {
    let text = text.trim_start_matches(['+', '-']);
    let overflows = |prefix: &str, radix: u32| {
        let digits = text.strip_prefix(prefix).map(|digits| u64::from_str_radix(digits, radix));
        matches!(digits, Some(Err(error)) if *error.kind() == std::num::IntErrorKind::PosOverflow)
    };
    let has_long_exponent = text.split_once(['e', 'E']).is_some_and(|(_, exponent)| exponent.len() > 8);
    overflows("0x", 16) || overflows("0o", 8) || (has_long_exponent && text.parse::<f64>().is_ok())
}

/// The provider and Terraform read YAML 1.1, which has more booleans, numbers and dates than 1.2.
fn may_be_other_type(text: &str) -> bool {
    let is_numeric = text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
        && text.chars().all(|next| next.is_ascii_hexdigit() || "+-._: xXoOtTzZ".contains(next));
    is_numeric
        || ["y", "n", "yes", "no", "on", "off", "true", "false", "null", ".inf"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word))
}
