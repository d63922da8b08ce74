//! How the provider splits a YAML stream into documents, and how the generated expressions do.

use crate::text::BOM;

const SEPARATOR: &str = "\n---";

/// Go's `bufio.MaxScanTokenSize`.
const DEFAULT_BUFFER_BYTES: usize = 64 * 1024;

/// Why the provider's scanner stops before the end of a stream. The provider ignores that error.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Truncation {
    /// The stream ends in a separator line that has text and no line break.
    UnterminatedSeparator,
    /// A piece and its separator line do not fit in the scanner's buffer.
    FullBuffer,
}

/// Returns the pieces between separator lines, and the index of the first that the provider drops.
fn split_pieces(stream: &str) -> (Vec<&str>, Option<(usize, Truncation)>) {
    // The provider grows its buffer only for a piece that is at least as long as the buffer so far.
    let grow = |capacity: usize, piece: &str| if piece.len() >= capacity { piece.len() + 100 } else { capacity };
    let capacity = stream.split(SEPARATOR).fold(DEFAULT_BUFFER_BYTES, grow);
    let (mut pieces, mut truncation, mut rest) = (Vec::new(), None, Some(stream));
    while let Some(text) = rest {
        let (piece, suffix) = text.split_once(SEPARATOR).unwrap_or((text, ""));
        rest = suffix.split_once('\n').map(|(_, next)| next);
        // The scanner needs one free byte to detect the end of the stream.
        let required_bytes = rest.map_or(text.len() + 1, |next| text.len() - next.len());
        let cause = match rest {
            _ if required_bytes > capacity => Some(Truncation::FullBuffer),
            None if !suffix.is_empty() => Some(Truncation::UnterminatedSeparator),
            _ => None,
        };
        truncation = truncation.or(cause.map(|cause| (pieces.len(), cause)));
        pieces.push(piece);
    }
    (pieces, truncation)
}

/// Returns the provider's documents, trimmed.
pub(crate) fn split_as_provider(stream: &str) -> Vec<&str> {
    let (pieces, truncation) = split_pieces(stream);
    let kept_count = truncation.map_or(pieces.len(), |(index, _)| index);
    pieces.into_iter().take(kept_count).map(str::trim).filter(|piece| has_content(piece)).collect()
}

/// Returns the non-blank lines of the first YAML document in `piece`, without their comments.
pub(super) fn list_content_lines(piece: &str) -> impl Iterator<Item = &str> {
    let lines = piece.trim_start_matches(BOM).split(['\n', '\r']).take_while(|line| !line.starts_with("..."));
    let uncommented =
        lines.map(|line| line.split('#').next().unwrap_or(line).trim_end()).filter(|line| !line.is_empty());
    uncommented
        .skip_while(|line| line.starts_with('%'))
        .map(|line| line.trim_prefix("---"))
        .filter(|line| !line.is_empty())
}

/// Whether `piece` parses to something other than null or an empty map.
fn has_content(piece: &str) -> bool {
    let start: String =
        list_content_lines(piece).flat_map(str::chars).filter(|character| !character.is_whitespace()).take(8).collect();
    !matches!(start.as_str(), "" | "{}" | "~" | "null" | "Null" | "NULL" | "!!null")
}

/// Equivalent to `can(regex("(?m)^[^#\\n]*kind", doc))`.
fn mentions_kind(piece: &str) -> bool {
    piece.split('\n').any(|line| line.split('#').next().is_some_and(|code| code.contains("kind")))
}

/// Returns the code that splits `text` at each separator.
pub(crate) fn render_split(text: &str) -> String {
    format!("split(\"\\n---\", {text})")
}

/// Returns the documents that the code of [`render_split`] yields.
pub(crate) fn split_at_separators(stream: &str) -> impl Iterator<Item = &str> {
    stream.split(SEPARATOR).filter(|piece| mentions_kind(piece))
}

pub(crate) fn count_documents(stream: &str) -> usize {
    split_at_separators(stream).count()
}

/// Returns the code that splits `text` and removes the rest of each separator line, as the provider does.
pub(super) fn render_exact_split(text: &str) -> String {
    format!("split(\"\\n---\\n\", replace({text}, \"/\\\\n---.*\\\\n?/\", \"\\n---\\n\"))")
}

/// Returns the trimmed documents that the code of [`render_exact_split`] yields.
pub(crate) fn split_documents(stream: &str) -> Vec<&str> {
    split_pieces(stream).0.into_iter().filter(|piece| mentions_kind(piece)).map(str::trim).collect()
}

/// Explains why the provider finds `expected` documents in the file `name`, and the generated expression `actual`.
pub(super) fn describe_mismatch(name: &str, stream: &str, expected: usize, actual: usize) -> String {
    let cause = match split_pieces(stream).1 {
        Some((_, Truncation::UnterminatedSeparator)) => {
            "the provider drops the document before a last `---` line that has text and no line break; end the file with a line break"
        }
        Some((_, Truncation::FullBuffer)) => {
            "the provider drops a document that exactly fills its buffer, and all later ones; add a comment of 100 bytes to that document"
        }
        None => "each document needs `kind` before any `#` on its line, and only a comment may follow `---`",
    };
    format!("in {name} the provider finds {expected} and the expression {actual}: {cause}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_document(length: usize) -> String {
        format!("kind: {}", "A".repeat(length - 6))
    }

    #[test]
    fn a_document_that_fills_the_buffer_is_dropped_with_all_later_ones() {
        let count = |length| split_as_provider(&format!("{}\n---\nkind: B\n", create_document(length))).len();
        assert_eq!([65_531, 65_532, 65_535, 65_536].map(count), [2, 0, 0, 2]);
    }

    #[test]
    fn the_buffer_grows_only_for_a_piece_that_exceeds_it() {
        let count = |length| {
            let stream = format!("{}\n---\n{}\n---\nkind: C\n", create_document(70_000), create_document(length));
            split_as_provider(&stream).len()
        };
        assert_eq!([70_095, 70_096, 70_098, 70_099].map(count), [3, 1, 1, 3]);
    }

    #[test]
    fn an_unterminated_separator_line_drops_the_last_document() {
        assert_eq!(split_as_provider("kind: A\n---\nkind: B\n--- # end"), ["kind: A"]);
        assert_eq!(split_as_provider("kind: A\n---\nkind: B\n---"), ["kind: A", "kind: B"]);
    }
}
