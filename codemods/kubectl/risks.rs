//! The ways in which the provider's result may differ from what the files on disk show.

use super::inputs::Content;
use super::template::{has_separator, is_escaping_call};
use super::{Analyzer, Inputs, follow_local, is_source};
use crate::configs::{Address, AddressKind, Reference, runs_on_destroy};
use crate::diagnostics::NoFixReason;
use crate::eval::Value;
use crate::semantic::Module;
use crate::syntax::{Kind, Node};
use foldhash::{HashMap, HashSet};

/// The types of resources and data sources that can write local files.
const WRITER_TYPES: [&str; 4] = ["local_file", "local_sensitive_file", "template_dir", "external"];
/// Functions whose result is the text of a file or a template.
const STREAM_FUNCTIONS: [&str; 5] = ["file", "templatefile", "templatestring", "base64decode", "textdecodebase64"];
/// The attributes in which providers return the text of a file, a template or a response.
const STREAM_ATTRIBUTES: [&str; 6] = ["content", "rendered", "body", "response_body", "manifest", "yaml_body"];

impl<'m> Analyzer<'m> {
    /// Returns the risks of reading the files of `inputs` at plan time, other than incomplete coverage.
    pub(super) fn find_risks(&mut self, inputs: &Inputs<'m>) -> Vec<String> {
        let mocks = self.mocks.get_or_init(|| self.find_mocks());
        let mock = mocks.get(&Some((inputs.address.type_name, inputs.address.name))).or(mocks.get(&None));
        let mock = mock.map(|mock| {
            format!("the test at {} mocks `{}`, and the fix reads the real files", mock.location(), inputs.address)
        });
        let writer =
            matches!(inputs.content, Content::Pattern { .. }).then(|| self.find_awaited_writer(inputs.block)).flatten();
        let writer = writer.map(|writer| {
            format!("the provider reads the files after {}, which may change them during apply", writer.location())
        });
        mock.into_iter().chain(writer).collect()
    }

    /// Returns each `override_data` block by the type and name of its target, and a `mock_provider` block by `None`.
    fn find_mocks(&self) -> HashMap<Option<(&'m str, &'m str)>, Node<'m>> {
        let (mut mocks, mut visited) = (HashMap::default(), HashSet::default());
        let modules = std::iter::once(self.module).chain(self.transitive_calls().iter().map(|call| call.caller));
        for module in modules.filter(|module| visited.insert(module.path)) {
            let tests = module.find_tests(["mock_provider"]).into_iter().chain(module.find_tests(["override_data"]));
            for block in tests.flat_map(|test| test.root.all(Kind::Block)) {
                if block.name() == "mock_provider" && is_kubectl_provider(block.label(0), &module) {
                    mocks.insert(None, block);
                }
                let steps =
                    block.get("target").filter(|_| block.name() == "override_data").into_iter().flat_map(Node::steps);
                if let [.., type_name, name] =
                    Vec::from_iter(steps.filter(|step| step.is(Kind::GetAttr)).map(Node::name))[..]
                {
                    mocks.insert(Some((type_name, name)), block);
                }
            }
        }
        mocks
    }

    /// Returns a block that can write files, and that the data source `block` or a call of its module waits for.
    fn find_awaited_writer(&mut self, block: Node<'m>) -> Option<Node<'m>> {
        if self.caller_writer.is_none() {
            let attributes = self.caller_depends_on().to_vec();
            self.caller_writer = Some(attributes.into_iter().find_map(|attribute| self.find_writer(attribute)));
        }
        self.find_writer(block).or(self.caller_writer.flatten())
    }

    fn find_writer(&mut self, start: Node<'m>) -> Option<Node<'m>> {
        let own_module = self.module;
        let expand = |node: Node<'m>| {
            let module = own_module.open(node.file.id.directory());
            let runs_command =
                |provisioner: Node<'m>| provisioner.label(0) == "local-exec" && !runs_on_destroy(provisioner);
            if Address::of(node).is_some_and(|it| WRITER_TYPES.contains(&it.type_name))
                || node.blocks("provisioner").any(runs_command)
            {
                return (vec![node], Vec::new());
            }
            let mut successors: Vec<_> =
                Reference::within(node).flat_map(|it| module.declaration_nodes(it.address)).collect();
            if let Some(callee) = node.is_block("module").then(|| module.resolve_callee(node)).flatten() {
                successors.extend(callee.blocks("resource").chain(callee.blocks("module")));
            }
            (Vec::new(), successors)
        };
        self.writers.collect(start, expand).first().copied()
    }

    /// Returns why the number of documents may depend on the templates' variables, if it may.
    /// Fails if counting the unrendered files disagrees with the provider for another reason.
    pub(crate) fn check_count(&mut self, inputs: &Inputs<'m>) -> Result<Option<String>, NoFixReason> {
        if let Some(file) = inputs.files.check_count()? {
            return Ok(Some(format!("the number of documents in {} depends on the template's variables", file.name)));
        }
        for (name, &file_index) in &inputs.files.raw_variables {
            for &map in &inputs.variable_maps {
                let map = self.module.resolve_alias(map)?;
                let has_constant_keys = map.is(Kind::Object) && map.children().all(|item| item.key().is_some());
                let Some(value) = (if has_constant_keys { map.get(name) } else { Some(map) }) else { continue };
                if self.may_hold_separator(value)? {
                    let file_name = &inputs.files.files[file_index].name;
                    return Ok(Some(format!("the value of `{name}` may add a document separator to {file_name}")));
                }
            }
        }
        Ok(None)
    }

    /// A value that is not statically known counts as one line, unless it is built from a file, a template, a
    /// response body or a string with a separator.
    fn may_hold_separator(&mut self, expression: Node<'m>) -> Result<bool, NoFixReason> {
        let values = self.evaluate_in_instances(expression)?;
        if values.iter().any(contains_separator) {
            return Ok(true);
        }
        let own_module = self.module;
        let expand = |node: Node<'m>| {
            let (module, reference) = (own_module.open(node.file.id.directory()), Reference::of(node));
            let is_stream = match node.kind() {
                Kind::String | Kind::Text => node.text().contains("---"),
                Kind::Call => STREAM_FUNCTIONS.contains(&node.name()),
                _ => reference.is_some_and(|it| {
                    is_source(it.address)
                        || (it.address.kind.has_type()
                            && it.attribute().is_some_and(|step| STREAM_ATTRIBUTES.contains(&step.name())))
                }),
            };
            // The result of decoding a file is its values, not its text.
            let is_opaque = is_escaping_call(node) || node.is_call("yamldecode") || node.is_call("jsondecode");
            let mut successors: Vec<_> = node.children().filter(|_| !is_opaque).collect();
            successors.extend(follow_local(node, &module).map(|(value, _)| value));
            if let Some(variable) = reference.map(|it| it.address).filter(|it| it.kind == AddressKind::Variable) {
                successors.extend(
                    module
                        .module_calls()
                        .iter()
                        .flat_map(|call| call.find_arguments(variable.name).unwrap_or_default()),
                );
            }
            (Vec::from_iter(is_stream.then_some(node)), successors)
        };
        Ok(!values.iter().all(Value::is_wholly_known) && !self.stream_sources.collect(expression, expand).is_empty())
    }
}

/// Whether any known text in `value`, or in a value that it may have, has a document separator.
fn contains_separator(value: &Value) -> bool {
    value.possible_values().iter().flat_map(Value::string_parts).any(|part| {
        let entries = part.as_mapping().into_iter().flat_map(|entries| entries.values());
        part.as_str().is_some_and(has_separator)
            || part.as_sequence().into_iter().flatten().chain(entries).any(contains_separator)
    })
}

fn is_kubectl_provider(local_name: &str, module: &Module<'_>) -> bool {
    let source = module.required_providers().find_map(|block| block.get(local_name)?.get("source")?.string());
    source.as_deref().unwrap_or(local_name).rsplit('/').next() == Some("kubectl")
}
