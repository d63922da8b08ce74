//! Repairs the syntax that only Terraform 0.11 accepts, by token edits, so that the file can be parsed.
//!
//! A text is repaired only if all of it follows the 0.11 grammar. A typo in newer code is therefore left alone.

mod lexer;
mod outline;
mod structure;
#[cfg(test)]
mod tests;

use super::parse::{Grammar, parse};
use crate::text::Span;

/// A construct that Terraform 0.11 accepts and later versions reject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Construct {
    QuotedName,
    DottedName,
    DigitName,
    Comma,
    SharedLine,
    LineBreak,
    BlockInObject,
    DuplicateArgument,
    EscapedQuote,
    EscapeSequence,
    MultilineString,
    PercentBrace,
    HeredocDelimiter,
    ConsecutiveIndexes,
    Hexadecimal,
}

impl Construct {
    fn description(self) -> &'static str {
        match self {
            Self::QuotedName => "a quoted argument name",
            Self::DottedName => "a dotted argument name",
            Self::DigitName => "a name that starts with a digit",
            Self::Comma => "a comma between arguments or blocks",
            Self::SharedLine => "an argument or block that does not have its own line",
            Self::LineBreak => "a line break before `{`, `=` or a value",
            Self::BlockInObject => "a block inside an object",
            Self::DuplicateArgument => "an argument that is set twice",
            Self::EscapedQuote => "an escaped quote inside an interpolation",
            Self::EscapeSequence => "this escape sequence",
            Self::MultilineString => "a quoted string that spans lines",
            Self::PercentBrace => "an unescaped `%{`",
            Self::HeredocDelimiter => "a heredoc delimiter that does not have its own line",
            Self::ConsecutiveIndexes => "two indexes in a row, such as `.0.1`",
            Self::Hexadecimal => "a hexadecimal number",
        }
    }
}

/// The edits that turn a 0.11 file into one that parses.
#[derive(Debug, Default)]
pub(crate) struct Repair {
    /// Disjoint and in source order.
    pub(crate) edits: Vec<Edit>,
    /// The first construct that no edit can repair. If it is set, `edits` must not be applied.
    pub(crate) unsupported: Option<(Span, Construct)>,
    /// Whether an edit deletes a duplicate argument whose value may have had an effect.
    pub(crate) discards_value: bool,
}

#[derive(Debug)]
pub(crate) struct Edit {
    pub(crate) span: Span,
    pub(crate) text: String,
    pub(crate) construct: Construct,
}

/// Whether a string starts with an interpolation, which is typical of 0.11 code.
fn has_leading_interpolation(text: &str) -> bool {
    text.contains("\"${")
}

/// Returns the message and the help text for a syntax error at `offset`, if 0.11 accepts `text`.
pub(super) fn diagnose(text: &str, offset: usize) -> Option<(String, String)> {
    let repair = Repair::new(text)?;
    let constructs = repair.edits.iter().map(|edit| (edit.span, edit.construct)).chain(repair.unsupported);
    // Without another sign of 0.11, a duplicate argument is more likely a typo.
    if constructs.clone().all(|(_, construct)| construct == Construct::DuplicateArgument)
        && !has_leading_interpolation(text)
    {
        return None;
    }
    let (_, nearest) = constructs.min_by_key(|(span, _)| span.start.abs_diff(offset))?;
    let help = match repair.unsupported {
        None => "if the module is newer than that, correct this line by hand".to_owned(),
        Some((span, construct)) => {
            let line = text[..span.start].matches('\n').count() + 1;
            format!(
                "first correct line {line} by hand: it has {}, which has no automatic repair",
                construct.description()
            )
        }
    };
    Some((format!("only Terraform 0.11 accepts {}; run `hclmend upgrade` on this module", nearest.description()), help))
}

/// Whether Terraform 0.11 can parse `text`.
pub(crate) fn follows_grammar(text: &str) -> bool {
    lexer::tokenize(text, &mut Repair::default()).is_some_and(|tokens| outline::group_items(text, &tokens).is_some())
}

impl Repair {
    /// Returns `None` if `text` is not valid 0.11 syntax, needs no repair, or still fails to parse after it.
    pub(crate) fn new(text: &str) -> Option<Self> {
        let mut repair = Self::default();
        let tokens = lexer::tokenize(text, &mut repair)?;
        let items = outline::group_items(text, &tokens)?;
        structure::repair_file(text, &items, &mut repair);
        repair.sort_edits();
        let is_complete = || !repair.edits.is_empty() && parse(&repair.apply(text), Grammar::Body).is_ok();
        (repair.unsupported.is_some() || is_complete()).then_some(repair)
    }

    fn apply(&self, text: &str) -> String {
        let (mut repaired, mut copied_to) = (String::with_capacity(text.len()), 0);
        for edit in &self.edits {
            repaired.extend([&text[copied_to..edit.span.start], &edit.text]);
            copied_to = edit.span.end;
        }
        repaired + &text[copied_to..]
    }

    fn add_edit(&mut self, span: Span, text: impl Into<String>, construct: Construct) {
        self.edits.push(Edit { span, text: text.into(), construct });
    }

    fn mark_unsupported(&mut self, span: Span, construct: Construct) {
        self.unsupported.get_or_insert((span, construct));
    }

    /// Sorts the edits, drops those inside a deleted duplicate, and merges those that are adjacent.
    fn sort_edits(&mut self) {
        self.edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        self.edits.dedup_by(|edit, previous| {
            if edit.span.start == previous.span.end {
                previous.span.end = edit.span.end;
                previous.text.push_str(&edit.text);
                return true;
            }
            edit.span.start < previous.span.end
        });
    }
}
