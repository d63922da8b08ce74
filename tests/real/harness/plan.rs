//! A saved plan, as `show -json` gives it.

use serde_json::Value;
use std::collections::BTreeMap;

pub(crate) struct Plan(pub Value);

impl Plan {
    /// The arguments that each managed instance will have, by address. Unknown ones are left out.
    pub(crate) fn instances(&self) -> BTreeMap<&str, &Value> {
        let kept = self.resources().filter(|resource| !resource["change"]["after"].is_null());
        kept.map(|resource| (resource["address"].as_str().unwrap(), &resource["change"]["after"])).collect()
    }

    /// `ADDRESS: ACTIONS` for each managed instance that would be touched. A move alone touches nothing.
    pub(crate) fn changes(&self) -> Vec<String> {
        let touched = self.resources().filter(|resource| resource["change"]["actions"][0] != "no-op");
        touched
            .map(|resource| format!("{}: {}", resource["address"].as_str().unwrap(), resource["change"]["actions"]))
            .collect()
    }

    #[track_caller]
    pub(crate) fn assert_no_changes(&self) {
        assert!(!self.instances().is_empty(), "the plan holds no resources");
        assert_eq!(self.changes(), [""; 0]);
    }

    fn resources(&self) -> impl Iterator<Item = &Value> {
        self.0["resource_changes"].as_array().into_iter().flatten().filter(|resource| resource["mode"] == "managed")
    }
}
