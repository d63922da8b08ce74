//! Builds a fix that defines locals next to a data source, or reuses those that an earlier fix defined.

use super::inputs::Coverage;
use super::{Analyzer, Inputs};
use crate::change::Fix;
use crate::configs::{Address, AddressKind, Repetition};
use crate::syntax::pattern::same_code;
use crate::syntax::{File, Node, nested};
use crate::text::TextEdit;
use foldhash::{HashMap, HashSet};

#[derive(Default)]
pub(super) struct LocalNames<'m> {
    /// By data source and expression: the local's name, and whether the module already declares it.
    assigned: HashMap<(Address<'m>, String), (String, bool)>,
    reserved: HashSet<String>,
}

/// A local that has one value for each instance of a data source.
pub(crate) struct LocalSpec<'s> {
    /// What follows the data source's name in the local's name.
    pub(crate) suffix: &'s str,
    pub(crate) comment: &'s str,
    /// A local with one value for each instance, which this one is computed from; `None` for the data source itself.
    pub(crate) input: Option<&'s str>,
    /// Returns the value's code, given the code for one instance's input.
    pub(crate) render: &'s dyn Fn(&str) -> String,
}

#[derive(Default)]
pub(crate) struct FixBuilder<'m> {
    pub(crate) edits: Vec<TextEdit>,
    pub(crate) risks: Vec<String>,
    warning: Option<String>,
    /// The block of each data source, with the definitions to insert after it.
    definitions: Vec<(Node<'m>, Vec<String>)>,
}

impl<'m> FixBuilder<'m> {
    /// Adds the risks of computing a value from the files of `inputs`. With `needs_text`, the value depends on the
    /// text of the documents, and not only on their number.
    pub(crate) fn add_input_risks(&mut self, analyzer: &mut Analyzer<'m>, inputs: &Inputs<'m>, needs_text: bool) {
        const NO_MATCH: &str =
            "no file matches, so the new expression could not be compared with the provider's result";
        match &inputs.coverage {
            Coverage::Complete => {}
            Coverage::Partial(reason) => self.risks.push(reason.clone()),
            Coverage::NoMatch if needs_text || inputs.has_variables() => self.risks.push(NO_MATCH.into()),
            Coverage::NoMatch => self.warning = Some(NO_MATCH.into()),
        }
        self.risks.extend(analyzer.find_risks(inputs));
    }

    /// Returns the name of the local that `spec` describes, and defines it if the module does not.
    pub(crate) fn define_local(
        &mut self,
        analyzer: &mut Analyzer<'m>,
        inputs: &Inputs<'m>,
        spec: LocalSpec<'_>,
    ) -> String {
        let (collection, item) =
            spec.input.map_or((inputs.address.to_string(), "source"), |name| (format!("local.{name}"), "documents"));
        let code = match Repetition::of(inputs.block) {
            Repetition::One => (spec.render)(&collection),
            Repetition::Count(_) => format!("[\n\tfor {item} in {collection} : {}\n]", nested(&(spec.render)(item))),
            Repetition::ForEach(_) => {
                format!("{{\n\tfor key, {item} in {collection} : key => {}\n}}", nested(&(spec.render)(item)))
            }
        };
        let (name, is_declared) = analyzer.assign_local_name(inputs.address, spec.suffix, &code);
        if !is_declared {
            self.add_definition(inputs.block, format!("# {}\n{name} = {code}", spec.comment));
        }
        name
    }

    fn add_definition(&mut self, block: Node<'m>, definition: String) {
        match self.definitions.iter_mut().find(|(other, _)| *other == block) {
            Some((_, definitions)) if definitions.contains(&definition) => {}
            Some((_, definitions)) => definitions.push(definition),
            None => self.definitions.push((block, vec![definition])),
        }
    }

    /// Adds what `other` edits, defines and risks.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.edits.extend_from_slice(&other.edits);
        self.risks.extend_from_slice(&other.risks);
        self.warning = self.warning.take().or(other.warning.clone());
        for (block, definitions) in &other.definitions {
            definitions.iter().for_each(|definition| self.add_definition(*block, definition.clone()));
        }
    }

    /// Puts `comments` above the first new local. They are dropped if there is none.
    pub(crate) fn prepend_comments(&mut self, comments: &str) {
        if let Some((_, definitions)) = self.definitions.first_mut() {
            definitions[0].insert_str(0, comments);
        }
    }

    pub(crate) fn build(self) -> Fix {
        let insertions = self.definitions.iter().map(|(block, definitions)| {
            block.insert_after(&format!("locals {{{}\n}}", nested(&format!("\n{}", definitions.join("\n\n")))))
        });
        Fix { warning: self.warning, ..Fix::new(insertions.chain(self.edits)).with_risks(self.risks) }
    }
}

impl<'m> Analyzer<'m> {
    /// Returns the name for a local whose expression is `code`, and whether the module already has that local.
    fn assign_local_name(&mut self, source: Address<'m>, suffix: &str, code: &str) -> (String, bool) {
        let (module, LocalNames { assigned, reserved }) = (self.module, &mut self.local_names);
        let find_name = || {
            let (preferred, parsed) = (format!("{}_{suffix}", source.name), File::expression("", code));
            let mut candidates =
                std::iter::once(preferred.clone()).chain((2..).map(|number| format!("{preferred}_{number}")));
            let name =
                candidates.find_map(|name| match module.declaration(Address::untyped(AddressKind::Local, &name)) {
                    Some(local) => same_code(local.value()?, parsed.root().ok()?.value()).then_some((name, true)),
                    None => reserved.insert(name.clone()).then_some((name, false)),
                });
            name.expect("there are more numbers than locals")
        };
        assigned.entry((source, code.into())).or_insert_with(find_name).clone()
    }
}
