//! The assignments of a renamed variable: in callers, `.tfvars` files and tests.

use super::Refactoring;
use crate::configs::{Address, AddressKind, Reference};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::{Call, CallKind, Module, Test, VariableFile};
use crate::syntax::Node;

pub(super) fn rename_assignments(
    module: Module<'_>,
    old: Address<'_>,
    new: &str,
    refactoring: &mut Refactoring,
) -> Result<(), Error> {
    for call in module.callers() {
        rename_call_argument(call, old.name, new, refactoring)?;
    }
    rename_in_variable_files(module, old.name, new, refactoring)?;
    for test in module.find_tests([]) {
        rename_in_test(module, test, old, new, refactoring)?;
    }
    let name = old.name;
    refactoring.notes.push(format!(
        "not updated: `TF_VAR_{name}` settings, `-var {name}=…` flags, `-var-file` files elsewhere, and variables of that name in CI or HCP Terraform"
    ));
    refactoring.notes.push(format!(
        "not updated: callers outside this repository, or with a `source` that is not local, which pass `{name}`"
    ));
    Ok(())
}

fn create_collision_error(assignment: Node<'_>, new: &str) -> Error {
    assignment.refuse(format!("`{new}` is already set here, and would become the variable's value"))
}

fn rename_call_argument(call: Call<'_>, old: &str, new: &str, refactoring: &mut Refactoring) -> Result<(), Error> {
    let arguments = call.find_arguments(old).map_err(|inputs| {
        inputs
            .refuse(format!("these inputs are computed, and may set `{old}`"))
            .help(format!("set `{old}` in an object literal of the unit's own `inputs` first"))
    })?;
    if let Some(existing) = call.find_arguments(new).unwrap_or_default().pop() {
        return Err(create_collision_error(existing, new));
    }
    for argument in arguments {
        // An included file that does not choose the module may serve other modules too.
        let sets_source = |root: Node<'_>| root.blocks("terraform").any(|block| block.entry("source").is_some());
        let is_shared = call.kind == CallKind::TerragruntUnit
            && !call.node.contains(argument)
            && (sets_source(call.node) || !argument.file.root().is_ok_and(sets_source));
        if is_shared {
            return Err(argument
                .refuse(format!("this included file sets `{old}`, and other modules may read it"))
                .help("set it in each unit's own `inputs` first"));
        }
        refactoring.add_edit(argument.first_child().unwrap_or(argument).rename_key(new));
    }
    Ok(())
}

fn rename_attribute(body: Node<'_>, old: &str, new: &str, refactoring: &mut Refactoring) -> Result<(), Error> {
    if let Some(existing) = body.entry(new) {
        return Err(create_collision_error(existing, new));
    }
    body.entry(old).into_iter().for_each(|attribute| refactoring.rename(attribute, new));
    Ok(())
}

fn rename_in_variable_files(
    module: Module<'_>,
    old: &str,
    new: &str,
    refactoring: &mut Refactoring,
) -> Result<(), Error> {
    let add_note = |variables: VariableFile<'_>, reason: &str, refactoring: &mut Refactoring| {
        let file = variables.file;
        if file.text().contains(old) && file.root().map_or(true, |root| root.entry(old).is_some()) {
            refactoring.notes.push(format!("not updated: {} sets `{old}`, but {reason}", file.source.path.display()));
        }
    };
    let has_backend = || module.blocks("terraform").any(|settings| settings.blocks("backend").next().is_some());
    for variables in module.variable_files() {
        let file = variables.file;
        if !file.text().contains(old) && !file.text().contains(new) && file.known_error().is_none() {
            continue;
        }
        let relative_path = file.id.path().trim_prefix(module.path);
        if !variables.is_automatic() && relative_path.to_string_lossy().contains("backend") && has_backend() {
            add_note(variables, "may be for `-backend-config`", refactoring);
            continue;
        }
        let Some(root) = module.snapshot.parse(file) else { continue };
        // In a subdirectory, a file that sets other variables may be another module's.
        let is_declared =
            |attribute: Node<'_>| module.is_declared(Address::untyped(AddressKind::Variable, attribute.name()));
        if variables.is_in_working_directory || root.attributes().all(is_declared) {
            rename_attribute(root, old, new, refactoring)?;
        } else {
            add_note(variables, "also sets variables that this module lacks", refactoring);
        }
    }
    for variables in module.unowned_variable_files() {
        add_note(variables, "is not in this module's directory", refactoring);
    }
    Ok(())
}

/// A test's top-level `variables`, and the files that Terraform loads automatically, apply to every run's module.
fn rename_in_test(
    module: Module<'_>,
    test: Test<'_>,
    old: Address<'_>,
    new: &str,
    refactoring: &mut Refactoring,
) -> Result<(), Error> {
    let Test { root, ref runs, working_directory } = test;
    let sets_variable = |block: Node<'_>| block.blocks("variables").any(|values| values.entry(old.name).is_some());
    let is_loaded = module.list_variable_files(working_directory, true).any(|variables| {
        variables.is_automatic() && variables.file.root().is_ok_and(|values| values.entry(old.name).is_some())
    });
    let is_renamed = sets_variable(root) || (is_loaded && working_directory == module.path);
    let loses_value = |run: &Node<'_>| match runs.contains(run) {
        true => is_loaded && !is_renamed,
        false => is_renamed && test.resolve_run(*run).is_none_or(|path| module.open(&path).is_declared(old)),
    };
    if let Some(run) = root.blocks("run").filter(|run| !sets_variable(*run)).find(loses_value) {
        let message = format!("the module of this run shares the value of `{}` with another module", old.name);
        return Err(Error::at(ErrorKind::Refused, &root.file.source, run.name_span(), message)
            .help("set it in each run's own `variables` first"));
    }
    for values in std::iter::once(root).chain(runs.iter().copied()).flat_map(|block| block.blocks("variables")) {
        rename_attribute(values, old.name, new, refactoring)?;
    }
    let declarations = root.blocks("variable").filter(|declaration| declaration.label(0) == old.name);
    declarations.flat_map(Node::labels).for_each(|label| refactoring.rename(label, new));
    for scope in root.structures() {
        // Another module's run takes its values from the file's variables, and asserts on its own.
        let is_foreign = scope.is_block("run") && !runs.contains(&scope);
        let is_ours = |reference: &Reference<'_>| {
            !is_foreign
                || reference.node.ancestors().any(|outer| outer.is_block("variables"))
                || (sets_variable(root) && !sets_variable(scope))
        };
        let references = Reference::within(scope).filter(|reference| reference.address == old && is_ours(reference));
        references.for_each(|reference| refactoring.rename(reference.name_step, new));
    }
    Ok(())
}
