//! The local that has the same value as a data source's `documents`, and is known at plan time.

use super::inputs::{Content, Coverage};
use super::{Analyzer, FixBuilder, Inputs, LocalSpec, Obstacle, Read, stream};
use crate::eval::{Availability, Value};

impl<'m> Inputs<'m> {
    /// Returns the code for the list of documents, given the code for the `text` of a file.
    fn render_documents(&self, instance: &str, text: &str) -> String {
        format!("tolist({})", self.render_list(instance, &stream::render_exact_split(text), "trimspace(doc)"))
    }

    /// Whether the documents may depend on template variables.
    pub(crate) fn may_have_dynamic_documents(&self) -> bool {
        self.files.find_dynamic_template().is_some()
            || (self.has_variables() && !matches!(self.coverage, Coverage::Complete))
    }
}

impl<'m> FixBuilder<'m> {
    /// Defines the local that holds the documents of `inputs` before template rendering, and returns its name.
    pub(crate) fn define_raw_documents(&mut self, analyzer: &mut Analyzer<'m>, inputs: &Inputs<'m>) -> String {
        // Rendering removes a byte order mark, and file() keeps it.
        let has_dropped_bom = inputs.files.has_dropped_bom();
        self.define_documents(analyzer, inputs, &|instance| match inputs.render_raw_text(instance) {
            text if has_dropped_bom => format!("trimprefix({text}, \"\\ufeff\")"),
            text => text,
        })
    }

    fn define_documents(
        &mut self,
        analyzer: &mut Analyzer<'m>,
        inputs: &Inputs<'m>,
        render_text: &dyn Fn(&str) -> String,
    ) -> String {
        let spec = LocalSpec {
            suffix: "documents",
            comment: "The data source may be read only during apply, so its documents are also split here, at plan time.",
            input: None,
            render: &|instance| inputs.render_documents(instance, &render_text(instance)),
        };
        self.define_local(analyzer, inputs, spec)
    }

    /// Replaces `read`, which reads `documents`, with a local that has the same value.
    pub(crate) fn replace_documents(&mut self, analyzer: &mut Analyzer<'m>, read: &Read<'m>) -> Result<(), Obstacle> {
        let inputs = analyzer.load_inputs(read.address)?;
        if read.code.node.rebinds("local") {
            return Err(Obstacle::Other("a loop variable is named `local`; rename it first".into()));
        }
        let name = if inputs.may_have_dynamic_documents() {
            ensure_known_variables(analyzer, &inputs)?;
            inputs.files.check_count()?;
            self.risks.push("Terraform renders the templates, with its own functions, and fails while a variable is unknown or sensitive".into());
            self.define_documents(analyzer, &inputs, &|instance| inputs.render_final_text(instance))
        } else {
            inputs.files.check_documents()?;
            if let (Content::Template { .. }, None) = (inputs.content, read.key) {
                self.risks
                    .push(format!("the result would no longer depend on `{}` and on its dependencies", read.address));
            }
            match inputs.render_path().filter(|_| inputs.files.files.iter().any(|file| file.template.is_some())) {
                // The templates have only escapes, such as `$${`.
                Some(path) => self.define_documents(analyzer, &inputs, &|_| format!("templatefile({path}, {{}})")),
                None => self.define_raw_documents(analyzer, &inputs),
            }
        };
        self.add_input_risks(analyzer, &inputs, true);
        self.edits.push(read.code.replace(read.index_local(&name)));
        Ok(())
    }
}

/// Fails if Terraform cannot render the templates of `inputs` at plan time into text that is valid as a key.
fn ensure_known_variables<'m>(analyzer: &Analyzer<'m>, inputs: &Inputs<'m>) -> Result<(), Obstacle> {
    let subject = match inputs.files.find_dynamic_template() {
        Some(file) => format!("{} is a template", file.name),
        None => {
            return Err(Obstacle::Derived(format!("`{}` renders templates that could not be found", inputs.address)));
        }
    };
    inputs.ensure_renderable().map_err(|reason| Obstacle::Derived(format!("{subject}, and {reason}")))?;
    for &map in &inputs.variable_maps {
        analyzer.ensure_not_sensitive(map).map_err(Obstacle::Derived)?;
        let values = analyzer.evaluate_in_instances(map)?;
        if let Some(cause) =
            values.iter().filter_map(Value::cause).find(|cause| cause.availability() == Availability::Apply)
        {
            return Err(Obstacle::Derived(format!("{subject}, and {}", cause.error().message)));
        }
    }
    Ok(())
}
