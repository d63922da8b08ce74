//! What `hclmend upgrade` tells the rules of one pack.

use super::model::Rule;
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// One instance of a managed resource in a state file.
#[derive(Clone)]
pub(crate) struct StateInstance {
    /// The module instance with its keys and a trailing dot, such as `module.a["x"].`; empty for the root.
    pub(crate) module_prefix: String,
    /// The instance key as an index step, such as `[0]` or `["a"]`; empty without `count` or `for_each`.
    pub(crate) key: String,
    /// The instance's `attributes` object. Only the attributes that an `import_id` names are read.
    pub(crate) attributes: Value,
}

pub(crate) trait StateLookup: Send + Sync {
    /// Returns the instances of `address`, which has no instance keys: `module.a.aws_s3_bucket.b`.
    /// Returns `None` if the state does not belong to the root module at `root_directory`.
    fn find_instances(&self, root_directory: &Path, address: &str) -> Option<Vec<StateInstance>>;
}

type MajorPredicate = dyn Fn(&Path, u32) -> Option<bool> + Send + Sync;

pub(crate) struct StartingVersion {
    pub(crate) pack_major: u32,
    /// Whether the module in a directory started below a major version; `None` if that is unknown.
    pub(crate) is_below: Box<MajorPredicate>,
}

/// The default is for commands other than `upgrade`, which run every rule and have no state.
#[derive(Default)]
pub(crate) struct UpgradeOptions {
    /// `--no-moved`: write no `removed` or `import` blocks, and require no IDs.
    pub(crate) no_moved: bool,
    pub(crate) state: Option<Arc<dyn StateLookup>>,
    pub(crate) start: Option<StartingVersion>,
    /// Set when a rule matched and was skipped because the starting version is unknown.
    pub(crate) skipped_for_unknown_version: AtomicBool,
}

impl UpgradeOptions {
    /// Returns whether a match of `rule` in `module_directory` applies to the starting version.
    /// With `may_be_current`, the match is treated as one of an `only_when_older` rule.
    pub(super) fn admit_match(&self, rule: &Rule, may_be_current: bool, module_directory: &Path) -> bool {
        let Some(start) = &self.start else { return true };
        let is_below = |major| (start.is_below)(module_directory, major);
        let is_older =
            if may_be_current || rule.is_only_when_older() { is_below(start.pack_major) } else { Some(true) };
        let is_too_old = rule.settings.only_from.map_or(Some(false), is_below);
        if is_older.is_none() || is_too_old.is_none() {
            self.skipped_for_unknown_version.store(true, Ordering::Relaxed);
        }
        is_older == Some(true) && is_too_old == Some(false)
    }
}
