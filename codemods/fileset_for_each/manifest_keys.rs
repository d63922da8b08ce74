//! Computes the keys of `D.manifests`, which are the API paths of the objects, from the unrendered files.

use super::kubectl::{Analyzer, FixBuilder, Inputs, LocalSpec, Obstacle, Read, stream};
use super::manifest;
use crate::configs::Address;
use crate::diagnostics::NoFixReason;
use crate::syntax::{Code, Precedence, nested};
use foldhash::HashMap;

const API_PATH: &str = r#"join("/", compact([
	m.apiVersion == "v1" ? "/api/v1" : "/apis/${m.apiVersion}",
	try(m.metadata.namespace == "" ? "" : "namespaces/${m.metadata.namespace}", ""),
	"${lower(m.kind)}${substr(m.kind, -1, 1) == "s" ? "es" : "s"}",
	m.metadata.name,
]))"#;

#[derive(Default)]
pub(super) struct ManifestChecks<'m>(HashMap<Address<'m>, Result<(), NoFixReason>>);

impl<'m> ManifestChecks<'m> {
    /// Fails unless [`API_PATH`] yields the provider's key for every document of `inputs`.
    pub(super) fn check(&mut self, analyzer: &mut Analyzer<'m>, inputs: &Inputs<'m>) -> Result<(), NoFixReason> {
        self.0.entry(inputs.address).or_insert_with(|| check_files(analyzer, inputs)).clone()
    }
}

fn check_files<'m>(analyzer: &mut Analyzer<'m>, inputs: &Inputs<'m>) -> Result<(), NoFixReason> {
    inputs.files.check_documents()?;
    for file in &inputs.files.files {
        if file.template.as_ref().is_some_and(|template| template.has_directives) {
            return Err(format!(
                "{} has template directives, so it cannot be decoded before it is rendered",
                file.name
            ));
        }
        for document in stream::split_documents(&file.text) {
            manifest::check_key(document, file.template.is_some())
                .map_err(|reason| format!("in {}, {reason}", file.name))?;
        }
    }
    if inputs.files.find_dynamic_template().is_some() {
        analyzer.check_count(inputs)?.map_or(Ok(()), Err)
    } else {
        Ok(())
    }
}

/// Replaces `read`, which reads `manifests`, with a map that has the same entries and whose keys are known.
pub(super) fn replace_manifests<'m>(
    read: &Read<'m>,
    analyzer: &mut Analyzer<'m>,
    checks: &mut ManifestChecks<'m>,
    fix: &mut FixBuilder<'m>,
) -> Result<(), Obstacle> {
    let inputs = analyzer.load_inputs(read.address)?;
    checks.check(analyzer, &inputs)?;
    fix.add_input_risks(analyzer, &inputs, true);
    let documents = fix.define_raw_documents(analyzer, &inputs);
    let spec = LocalSpec {
        suffix: "manifest_keys",
        comment: "The keys of the data source's `manifests`: the API path of each object.",
        input: Some(&documents),
        render: &|documents| {
            format!("toset([\n\tfor m in [for doc in {documents} : yamldecode(doc)] : {}\n])", nested(API_PATH))
        },
    };
    let mut keys = read.index_local(&fix.define_local(analyzer, &inputs, spec)).text;
    // The result of try() is unknown if any value in it is, so only the keys may be inside it.
    let mut replaced = read.code.node;
    if let Some(call) = replaced.ancestors().find(|outer| outer.is_call("try")) {
        if !call
            .call("try")
            .is_some_and(|[first, fallback]| first.unwrapped() == replaced && fallback.is_empty_collection())
        {
            return Err(Obstacle::Derived("try() makes the keys unknown while any value is; use a conditional".into()));
        }
        (replaced, keys) = (call, format!("try({keys}, [])"));
    }
    let (key, manifests) = (replaced.unused_name("key"), Code::of(read.code).operand(Precedence::Term));
    fix.edits.push(replaced.replace(&Code::term(format!("{{ for {key} in {keys} : {key} => {manifests}[{key}] }}"))));
    Ok(())
}
