//! The semantic model: modules, their callers, references, dependencies and versions.
//!
//! A query that needs code it cannot analyze returns what it found and records a *gap* in its [`Snapshot`].
//! The engine turns a gap into a withheld fix or a refusal, so callers of these queries do not check for one.

mod attribute_reads;
mod call_table;
mod callers;
mod cycles;
mod dependencies;
mod directory;
mod index;
mod inputs;
mod instance;
mod module;
mod module_graph;
mod overlay;
mod references;
mod repetition;
mod requirements;
mod resolver;
mod source_scope;
mod terragrunt;
mod test_files;
mod traversal;
mod variable_files;
mod workspace;

pub(crate) use attribute_reads::{AttributeReads, PathStep};
pub(crate) use call_table::is_local_source;
pub(crate) use callers::{Call, CallKind};
pub(crate) use cycles::find_new_cycle;
pub(crate) use dependencies::TransitiveSearch;
pub(crate) use directory::Directory;
pub(crate) use instance::ModuleInstance;
pub(crate) use module::Module;
pub(crate) use overlay::Overlay;
pub(crate) use requirements::Support;
pub(crate) use test_files::Test;
pub(crate) use traversal::{StaticRole, check_static_traversal, get_static_role, is_guarded, render_static_steps};
pub(crate) use variable_files::VariableFile;
pub(crate) use workspace::{Snapshot, Workspace};
