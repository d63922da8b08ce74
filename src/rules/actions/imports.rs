//! The `import` and `removed` blocks of `upgrade_state.tf`.

use super::split::InstanceSet;
use super::{Effects, Rewriter};
use crate::change::SourceChange;
use crate::configs::{Address, Version};
use crate::diagnostics::NoFixReason;
use crate::eval::{self, Marks};
use crate::rules::StateInstance;
use crate::rules::members::{Member, format_block, join_members};
use crate::rules::model::Split;
use crate::rules::template::{Binding, Folder, Nullability, Term, replace_symbols, rewrite_code};
use crate::semantic::{CallKind, Module, Support};
use crate::syntax::{Code, File, Node, Precedence, quote};
use crate::text::FileId;
use foldhash::HashMap;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) const STATE_FILE_NAME: &str = "upgrade_state.tf";

const STATE_FILE_HEADER: &str = "\
# Written by `hclmend upgrade`. These blocks move existing objects to their new addresses in the state.
# Delete this file once every workspace has applied it.";

/// The first version with `removed`, and with `for_each` in `import`.
const MIN_TERRAFORM_VERSION: Version = Version(1, 7, 0);

/// The number of call paths can be exponential in the number of modules.
const MAX_CALL_PATHS: usize = 4096;

/// Blocks for the `upgrade_state.tf` of one root module.
pub(in crate::rules) struct StateBlocks {
    root_directory: PathBuf,
    text: String,
}

impl StateBlocks {
    /// Adds `blocks` to `change`. `style` is a node of the file whose layout a new file gets.
    pub(in crate::rules) fn write(
        blocks: &[Self],
        module: &Module<'_>,
        style: Node<'_>,
        change: &mut SourceChange,
    ) -> Result<(), NoFixReason> {
        let mut by_root = BTreeMap::<_, Vec<&str>>::new();
        blocks.iter().for_each(|blocks| by_root.entry(&blocks.root_directory).or_default().push(&blocks.text));
        for (root_directory, texts) in by_root {
            let (id, text) = (FileId::new(&root_directory.join(STATE_FILE_NAME)), texts.join("\n\n"));
            let Some(file) = module.snapshot.file(&id) else {
                change.create_file(id, &format!("{STATE_FILE_HEADER}\n\n{text}\n"), style.file);
                continue;
            };
            let root = file.root().map_err(|error| error.describe())?;
            change.add_edit(
                Some(root.last_started_by(root.end()).top_level())
                    .filter(|last| *last != root)
                    .map_or_else(|| root.add_section(&text), |last| last.insert_after(&text)),
            );
        }
        Ok(())
    }
}

pub(super) struct SplitImport<'a, 'm> {
    pub(super) parent: Node<'a>,
    pub(super) new_address: Address<'a>,
    pub(super) instances: &'a InstanceSet,
    pub(super) presence: &'a Term,
    pub(super) folder: Folder<'a, 'm>,
    pub(super) split: &'a Split,
}

/// An import whose blocks depend on the root module.
struct ImportRequest<'a, 'm> {
    /// The resource whose attributes give the ID.
    source: Address<'a>,
    target: Address<'a>,
    instances: &'a InstanceSet,
    /// Whether an instance of `source` has an instance of `target`.
    presence: &'a Term,
    /// `None` for the source's own `id`.
    template: Option<Node<'a>>,
    /// Binds `_RESOURCE` to the configuration of `source`.
    folder: Folder<'a, 'm>,
    /// The ID as an expression for the root module, if that is preferable to the state's.
    root_id: Option<Term>,
    /// The root modules that already import the object, from an earlier pack.
    importing_roots: &'a [&'a Path],
}

/// A root module, and the `module` blocks that lead from it to the module that is being changed.
pub(super) struct CallPath<'m> {
    root: Module<'m>,
    /// `root` has no callers, and nothing shows that Terraform is run in it.
    may_be_library: bool,
    calls: Vec<Node<'m>>,
}

impl CallPath<'_> {
    /// Returns `address` as seen from the root module, without instance keys.
    fn qualify(&self, address: Address<'_>) -> String {
        String::from_iter(self.calls.iter().map(|call| format!("module.{}.", call.label(0)))) + &address.to_string()
    }
}

impl<'m> Rewriter<'_, 'm> {
    pub(super) fn import_split_resource(
        self,
        import: &SplitImport<'_, 'm>,
        target_name: &str,
        effects: &mut Effects,
    ) -> Result<(), NoFixReason> {
        let Some(source) = Address::of(import.parent).filter(|_| !self.options.no_moved) else { return Ok(()) };
        if import.split.import_id.as_ref().is_some_and(|template| template.node().text() == "null") {
            effects.risks.push(format!("`{}` cannot be imported, so it is created", import.new_address));
            return Ok(());
        }
        let parent = format!("{source}{}", InstanceSet::of(import.parent).get_index_step());
        // The parent's own attributes are known at plan time in every workspace, except the one that it loses.
        let resolve = |path: &[&str]| {
            let configured = import.folder.read_argument(import.parent, path)?;
            let is_usable = path[0] == target_name || configured.as_string().is_some();
            let attribute = Code::term(format!("{parent}.{}", path.join("[0].")));
            Ok(if is_usable { configured } else { Term::opaque(attribute, Nullability::Never) })
        };
        let template = import.split.import_id.as_ref().map(|template| template.node());
        let root_id = fold_id(template, &import.folder.clone().bind("_RESOURCE", Binding::Resolver(Rc::new(resolve))))?;
        let request = ImportRequest {
            source,
            target: import.new_address,
            instances: import.instances,
            presence: import.presence,
            template,
            folder: import.folder.clone(),
            root_id: Some(root_id),
            importing_roots: &[],
        };
        match self.format_state_blocks(&request, false, &mut effects.risks) {
            Ok(blocks) => effects.state_blocks.extend(blocks),
            Err(reason) if import.split.is_import_required => return Err(reason),
            Err(reason) => {
                effects.risks.push(format!("`{}` is created instead of imported, since {reason}", import.new_address))
            }
        }
        Ok(())
    }

    pub(super) fn import_retyped_resource(
        self,
        block: Node<'_>,
        target: Address<'_>,
        template: Option<Node<'_>>,
        importing_roots: &[&Path],
        effects: &mut Effects,
    ) -> Result<(), NoFixReason> {
        let Some(source) = Address::of(block).filter(|_| !self.options.no_moved) else { return Ok(()) };
        let request = ImportRequest {
            source,
            target,
            instances: &InstanceSet::of(block),
            presence: &Term::boolean(true),
            template,
            folder: Folder::new(self.module, block),
            root_id: None,
            importing_roots,
        };
        effects.state_blocks.extend(self.format_state_blocks(&request, true, &mut effects.risks)?);
        Ok(())
    }

    fn format_state_blocks(
        self,
        request: &ImportRequest<'_, 'm>,
        removes_source: bool,
        risks: &mut Vec<String>,
    ) -> Result<Vec<StateBlocks>, NoFixReason> {
        let mut all = Vec::new();
        for path in self.cache.call_paths.get_or_init(|| self.find_call_paths()).as_ref()? {
            if path.may_be_library && self.find_state_instances(path, request.source).is_none() {
                return Err(format!(
                    "no root module in the repository reaches `{}`; pass --no-moved to change only the code",
                    path.qualify(request.source)
                ));
            }
            let mut blocks = self.format_imports(request, path, risks).map_err(|reason| {
                format!(
                    "no import ID is known for `{}`: {reason}; pass --state, or --no-moved if it was never applied",
                    path.qualify(request.source)
                )
            })?;
            if removes_source {
                let from = Member::attribute("from", &Code::term(path.qualify(request.source)));
                blocks.insert(
                    0,
                    format_block("removed", &join_members(&[from, Member::block("lifecycle", "destroy = false")])),
                );
            }
            all.extend(blocks.into_iter().map(|text| StateBlocks { root_directory: path.root.path.to_owned(), text }));
        }
        Ok(all)
    }

    fn find_state_instances(self, path: &CallPath<'_>, address: Address<'_>) -> Option<Vec<StateInstance>> {
        self.options.state.as_ref()?.find_instances(path.root.path, &path.qualify(address))
    }

    fn find_call_paths(self) -> Result<Vec<CallPath<'m>>, NoFixReason> {
        let (mut complete, mut pending) =
            (Vec::new(), vec![CallPath { may_be_library: false, root: *self.module, calls: Vec::new() }]);
        for _ in 0..MAX_CALL_PATHS {
            let Some(path) = pending.pop() else { return Ok(complete) };
            let callers = path.root.callers();
            if let Some(component) = callers.iter().find(|call| call.kind == CallKind::Component) {
                return Err(format!("the Stacks component at {} has its own state", component.node.location()));
            }
            let (calls, units): (Vec<_>, Vec<_>) = callers.into_iter().partition(|call| call.kind == CallKind::Module);
            if let (Some(unit), false) = (units.first(), calls.is_empty()) {
                return Err(format!(
                    "{} uses as a root a module that others call, where `import` is invalid",
                    unit.node.location()
                ));
            }
            pending.extend(calls.iter().rev().map(|call| CallPath {
                may_be_library: false,
                root: call.caller,
                calls: [&[call.node], &path.calls[..]].concat(),
            }));
            if !calls.is_empty() {
                continue;
            }
            if path.root.check_terraform_version(MIN_TERRAFORM_VERSION) == Support::Absent {
                return Err(format!(
                    "`import` and `removed` need Terraform {MIN_TERRAFORM_VERSION}, which `required_version` rules out"
                ));
            }
            complete.push(CallPath { may_be_library: units.is_empty() && !is_root_module(path.root), ..path });
        }
        Err(format!("more than {MAX_CALL_PATHS} call paths lead to this module"))
    }

    fn format_imports(
        self,
        request: &ImportRequest<'_, 'm>,
        path: &CallPath<'m>,
        risks: &mut Vec<String>,
    ) -> Result<Vec<String>, NoFixReason> {
        let get_configured_id = || {
            let id = fold_id(request.template, &request.folder)?;
            if id.is_null() { Err(NoFixReason::from("the configuration does not determine it")) } else { Ok(id) }
        };
        match (self.find_state_instances(path, request.source), &request.root_id) {
            _ if request.importing_roots.contains(&path.root.path) => Ok(Vec::new()),
            (Some(instances), _) if instances.is_empty() => Ok(Vec::new()),
            (_, Some(id)) if path.calls.is_empty() && !id.is_null() => Ok(vec![format_root_import(request, id)?]),
            (Some(instances), _) => self.format_state_imports(request, path, instances, risks),
            (None, _) if path.calls.is_empty() => Ok(vec![format_root_import(request, &get_configured_id()?)?]),
            (None, _) => {
                let instances = self.evaluate_instances(request, path, &get_configured_id()?.code, risks)?;
                let format_instance = |EvaluatedInstance { module_prefix, key, id }| {
                    format_import(None, &format!("{module_prefix}{}{key}", request.target), &Term::string(id).code)
                };
                Ok(instances.into_iter().map(format_instance).collect())
            }
        }
    }

    /// Returns one `import` block with a constant ID for each instance that the state has.
    fn format_state_imports(
        self,
        request: &ImportRequest<'_, 'm>,
        path: &CallPath<'m>,
        mut instances: Vec<StateInstance>,
        risks: &mut Vec<String>,
    ) -> Result<Vec<String>, NoFixReason> {
        if request.presence.as_condition() != Some(true) {
            // The new resource may have other keys than its parent, such as `[0]` for none, or `["0"]` for `[0]`.
            let present = self.evaluate_instances(request, path, &Term::string("").code, risks)?;
            let by_key: HashMap<_, _> =
                present.iter().map(|it| ((&*it.module_prefix, it.key.replace('"', "")), &it.key)).collect();
            instances.retain_mut(|instance| {
                let key = if instance.key.is_empty() { "[0]".to_owned() } else { instance.key.replace('"', "") };
                let new_key = by_key.get(&(&*instance.module_prefix, key)).map(|key| (*key).clone());
                new_key.map(|key| instance.key = key).is_some()
            });
        }
        let format_instance = |instance: &StateInstance| {
            let resolve = |names: &[&str]| Ok(read_state_attribute(&instance.attributes, names));
            let folder = request.folder.clone().bind("_RESOURCE", Binding::Resolver(Rc::new(resolve)));
            let id = fold_id(request.template, &folder)?;
            id.as_string().filter(|id| !id.is_empty()).ok_or("the state does not determine it")?;
            Ok(format_import(None, &format!("{}{}{}", instance.module_prefix, request.target, instance.key), &id.code))
        };
        instances.iter().map(format_instance).collect()
    }

    /// Evaluates `id` for each instance of the new resource, in each module instance on `path`.
    fn evaluate_instances(
        self,
        request: &ImportRequest<'_, 'm>,
        path: &CallPath<'m>,
        id: &Code,
        risks: &mut Vec<String>,
    ) -> Result<Vec<EvaluatedInstance>, NoFixReason> {
        let file = File::expression("import_id", &format_key_id_pairs(request.instances, id)?);
        let expression = file.root().map_err(|error| error.describe())?.value();
        let mut by_variable_file = BTreeMap::<_, Vec<_>>::new();
        for instance in self.cache.get_instances(self.module) {
            let (root_directory, calls) = instance.get_call_path();
            if root_directory != path.root.path || !calls.iter().map(|(call, _)| call).eq(&path.calls) {
                continue;
            }
            let mut module_prefix = String::new();
            for (call, key) in calls {
                let key = key.map_or(Some(String::new()), |key| format_key(&key));
                let key = key.ok_or_else(|| format!("the instances of `module.{}` are not constant", call.label(0)))?;
                module_prefix += &format!("module.{}{key}.", call.label(0));
            }
            let (pairs, root_default) = instance.evaluate_detached(expression);
            risks.extend(
                root_default.map(|variable| format!("the imports assume the default of `var.{}`", variable.label(0))),
            );
            let pairs = pairs.ok().filter(|pairs| pairs.deep_marks() == Marks::NONE);
            let read_pair = |pair: &eval::Value| {
                let [key, id] = pair.as_sequence()? else { return None };
                let key = if key.is_null() { String::new() } else { format_key(key)? };
                Some(EvaluatedInstance { module_prefix: module_prefix.clone(), key, id: id.to_text()? })
            };
            let evaluated =
                pairs.and_then(|pairs| pairs.as_sequence()?.iter().map(read_pair).collect::<Option<Vec<_>>>());
            let evaluated = evaluated.ok_or("the instances or their IDs are not constant in the configuration")?;
            by_variable_file
                .entry(instance.variable_file().map(|variables| &variables.file.id))
                .or_default()
                .extend(evaluated);
        }
        if by_variable_file.is_empty() {
            risks.push(format!(
                "`{}` has no instance with the configured values, so nothing is imported",
                path.qualify(request.source)
            ));
        }
        let mut results = by_variable_file.into_values();
        let first = results.next().unwrap_or_default();
        if results.any(|other| other != first) { Err("it differs between variable files".into()) } else { Ok(first) }
    }
}

#[derive(PartialEq)]
struct EvaluatedInstance {
    /// As in [`StateInstance`].
    module_prefix: String,
    key: String,
    id: String,
}

/// Returns an expression for the list of `[KEY, ID]` of all `instances`. The key is null without repetition.
fn format_key_id_pairs(instances: &InstanceSet, id: &Code) -> Result<String, NoFixReason> {
    let (key, value) = (Code::term("hclmend_key"), Code::term("hclmend_value"));
    let symbols = [("count", "index", &value), ("each", "key", &key), ("each", "value", &value)];
    let id = rewrite_code(id, |root| Ok(replace_symbols(root, &symbols)))?.operand(Precedence::Conditional);
    let collection = match instances {
        InstanceSet::One => return Ok(format!("[[null, {id}]]")),
        InstanceSet::Count(count) => format!("range({})", count.text),
        InstanceSet::ForEach(collection) => collection.operand(Precedence::Or),
    };
    Ok(format!("[for {0}, {1} in {collection} : [{0}, {id}]]", key.text, value.text))
}

/// Returns the index step for an instance key, or `None` if the key is unknown.
fn format_key(key: &eval::Value) -> Option<String> {
    Some(format!("[{}]", key.as_str().map(quote).or_else(|| key.to_text())?))
}

/// Whether Terraform is run in `module`, which has no callers. A library has variables, and nothing that sets them.
fn is_root_module(module: Module<'_>) -> bool {
    let has_variable_file =
        module.directory.files_of_kind(|kind| kind == crate::configs::FileKind::Variables).next().is_some();
    module.has_root_settings() || has_variable_file || module.blocks("variable").next().is_none()
}

fn fold_id(template: Option<Node<'_>>, folder: &Folder<'_, '_>) -> Result<Term, NoFixReason> {
    let default = File::expression("import_id", "_RESOURCE.id");
    folder.fold(template.unwrap_or(default.root().map_err(|error| error.describe())?.value()))
}

fn read_state_attribute(attributes: &Value, path: &[&str]) -> Term {
    let get_field = |object: &Value, name: &str| match object {
        Value::Array(blocks) if let [only] = &blocks[..] => only[name].clone(),
        _ => object[name].clone(),
    };
    let Some((first, rest)) = path.split_first() else { return Term::null() };
    match rest.iter().fold(get_field(attributes, first), |value, name| get_field(&value, name)) {
        Value::String(text) => Term::string(text),
        primitive @ (Value::Bool(_) | Value::Number(_)) => Term::string(primitive.to_string()),
        _ => Term::null(),
    }
}

/// Returns one `import` block for all instances, with `id` written in terms of `count.index` or `each`.
fn format_root_import(request: &ImportRequest<'_, '_>, id: &Term) -> Result<String, NoFixReason> {
    let index = Code::term("each.value");
    let id = rewrite_code(&id.code, |root| Ok(replace_symbols(root, &[("count", "index", &index)])))?;
    let (for_each, key) = match request.instances {
        InstanceSet::One => (None, ""),
        // OpenTofu does not accept a list here.
        InstanceSet::Count(count) => {
            (Some(Code::term(format!("{{ for index in range({}) : index => index }}", count.text))), "[each.value]")
        }
        InstanceSet::ForEach(collection) => (Some(collection.clone()), "[each.key]"),
    };
    Ok(format_import(for_each.as_ref(), &format!("{}{key}", request.target), &id))
}

fn format_import(for_each: Option<&Code>, address: &str, id: &Code) -> String {
    let for_each = for_each.map_or_default(|collection| Member::attribute("for_each", collection).text + "\n\n");
    format_block("import", &format!("{for_each}to = {address}\n{}", Member::attribute("id", id).text))
}
