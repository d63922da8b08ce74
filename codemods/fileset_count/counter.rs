//! Builds the local that counts a data source's documents from its files, and the expression that reads it.

use super::duplicate_data_source::find_original;
use super::kubectl::{Analyzer, FILENAME_LIST, FixBuilder, Inputs, LocalSpec, Obstacle, Read, Shape, stream};
use crate::configs::Address;
use crate::diagnostics::NoFixReason;
use crate::syntax::{Code, Node, Precedence};

pub(super) struct Counter<'c, 'm> {
    analyzer: &'c mut Analyzer<'m>,
    /// The block whose `count` this is, if a duplicate data source should be replaced by the one that it reads.
    block: Option<Node<'m>>,
    pub(super) fix: FixBuilder<'m>,
    pub(super) duplicates: Vec<Address<'m>>,
}

impl<'c, 'm> Counter<'c, 'm> {
    pub(super) fn new(analyzer: &'c mut Analyzer<'m>, block: Option<Node<'m>>) -> Self {
        Self { analyzer, block, fix: FixBuilder::default(), duplicates: Vec::new() }
    }

    pub(super) fn replace(mut self, node: Node<'m>, code: &Code) -> FixBuilder<'m> {
        self.fix.edits.push(node.replace(code));
        self.fix
    }

    /// Returns the code for `length(shape)`.
    pub(super) fn count_shape(&mut self, shape: &Shape<'m>) -> Result<Code, Obstacle> {
        let mut join_counts = |parts: &[Shape<'m>], precedence: Precedence, separator: &str| {
            let counts = parts.iter().map(|part| Ok(self.count_shape(part)?.operand(precedence)));
            Ok::<_, Obstacle>(counts.collect::<Result<Vec<String>, Obstacle>>()?.join(separator))
        };
        Ok(match shape {
            Shape::Empty => Code::term("0"),
            Shape::Try(parts) => Code::term(format!("try({})", join_counts(parts, Precedence::Conditional, ", ")?)),
            Shape::Concat(parts) => {
                Code { text: join_counts(parts, Precedence::Sum, " + ")?, precedence: Precedence::Sum }
            }
            Shape::Conditional(condition, branches) => {
                let (condition, results) =
                    (Code::of(*condition).operand(Precedence::Or), join_counts(&branches[..], Precedence::Or, " : ")?);
                Code { text: format!("{condition} ? {results}"), precedence: Precedence::Conditional }
            }
            // The provider rejects duplicate documents, so the set of one data source's has the same length.
            Shape::Set(inner) if matches!(&**inner, Shape::Read(read) if read.attribute == "documents") => {
                self.count_shape(inner)?
            }
            Shape::Set(_) => {
                return Err(Obstacle::Derived("the size of this set cannot be computed from the files".into()));
            }
            Shape::Read(read) => self.count_read(read)?,
        })
    }

    pub(super) fn count_read(&mut self, read: &Read<'m>) -> Result<Code, Obstacle> {
        let original = self.block.and_then(|block| find_original(read.address, block, self.analyzer));
        let inputs = self.analyzer.load_inputs(original.unwrap_or(read.address))?;
        let variability = self.analyzer.check_count(&inputs)?;
        if let Some(cause) = &variability {
            if original.is_some() {
                let reason = format!(
                    "{cause}, so a duplicate with other values may already count wrongly; put each optional document in its own file"
                );
                return Err(reason.into());
            }
            self.fix.risks.push(describe_rendering(&inputs, cause)?);
        }
        self.duplicates.extend(original.map(|_| read.address));
        self.fix.add_input_risks(self.analyzer, &inputs, false);
        let spec = LocalSpec {
            suffix: if read.address.type_name == FILENAME_LIST { "file_count" } else { "document_count" },
            comment: "The data source may be read only during apply, so `count` is computed here, at plan time.",
            input: None,
            render: &|instance| render_count(&inputs, instance, variability.is_some()),
        };
        Ok(read.index_local(&self.fix.define_local(self.analyzer, &inputs, spec)))
    }
}

/// Returns the risk of a count that must render the templates because of `cause`. Fails if it cannot render them.
pub(super) fn describe_rendering(inputs: &Inputs<'_>, cause: &str) -> Result<String, NoFixReason> {
    inputs.ensure_renderable().map_err(|reason| format!("{cause}, and {reason}"))?;
    Ok(format!("{cause}, so the count renders the template, and fails while a variable is unknown or sensitive"))
}

/// Returns the expression that counts the documents of `instance`, which is the code for one instance of `inputs`.
pub(super) fn render_count(inputs: &Inputs<'_>, instance: &str, renders_templates: bool) -> String {
    let text = if renders_templates { inputs.render_final_text(instance) } else { inputs.render_raw_text(instance) };
    let list = match inputs.render_fileset(instance) {
        Some(files) if inputs.address.type_name == FILENAME_LIST => files,
        _ => inputs.render_list(instance, &stream::render_split(&text), "doc"),
    };
    format!("length({list})")
}
