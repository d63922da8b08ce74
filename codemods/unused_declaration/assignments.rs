//! What sets a variable: its callers' arguments, `.tfvars` entries and tests.

use crate::change::SourceChange;
use crate::configs::{Address, AddressKind};
use crate::diagnostics::NoFixReason;
use crate::semantic::{Call, CallKind, Module};
use crate::syntax::{Kind, Node};
use foldhash::HashMap;

pub(super) struct Assignments<'m> {
    calls: Vec<Call<'m>>,
    /// The attributes in variable files and in tests, by name.
    attributes: HashMap<&'m str, Vec<Node<'m>>>,
}

impl<'m> Assignments<'m> {
    pub(super) fn new(module: Module<'m>) -> Self {
        let mut bodies = Vec::new();
        for variables in module.variable_files() {
            // A file in a subdirectory that sets other variables may be another module's, or a backend's.
            let is_declared =
                |attribute: Node<'_>| module.is_declared(Address::untyped(AddressKind::Variable, attribute.name()));
            let is_backend = !variables.is_automatic()
                && variables.file.id.path().trim_prefix(module.path).to_string_lossy().contains("backend");
            let root = module.snapshot.parse(variables.file).filter(|_| !is_backend);
            bodies.extend(root.filter(|root| variables.is_in_working_directory || root.attributes().all(is_declared)));
        }
        for test in module.find_tests([]) {
            let shared = Some(test.root).filter(|root| root.blocks("run").count() == test.runs.len());
            bodies.extend(test.runs.iter().copied().chain(shared).flat_map(|block| block.blocks("variables")));
        }
        let mut attributes: HashMap<_, Vec<_>> = HashMap::default();
        bodies
            .into_iter()
            .flat_map(Node::attributes)
            .for_each(|attribute| attributes.entry(attribute.name()).or_default().push(attribute));
        Self { calls: module.callers(), attributes }
    }

    /// Adds the attributes that set the variable `name` to `attributes`, and the removal of object items to `change`.
    pub(super) fn remove(
        &self,
        name: &str,
        attributes: &mut Vec<Node<'m>>,
        change: &mut SourceChange,
    ) -> Result<(), NoFixReason> {
        attributes.extend(self.attributes.get(name).into_iter().flatten());
        for call in &self.calls {
            let arguments = match call.find_arguments(name) {
                Ok(arguments) => arguments,
                // Terraform ignores an environment variable that it does not declare, and Terragrunt passes inputs so.
                Err(_) if call.kind == CallKind::TerragruntUnit => continue,
                Err(inputs) => return Err(format!("the inputs at {} are computed, and may set it", inputs.location())),
            };
            for argument in arguments {
                match argument.parent().filter(|parent| parent.is(Kind::Object)) {
                    _ if !call.node.contains(argument) && call.kind == CallKind::TerragruntUnit => {
                        return Err(format!("{} sets it, and other modules may read that file", argument.location()));
                    }
                    Some(object) => change.extend(object.remove_elements(|item| item == argument)),
                    None => attributes.push(argument),
                }
            }
        }
        Ok(())
    }
}
