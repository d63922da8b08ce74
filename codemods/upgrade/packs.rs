//! Loads the packs that a run needs, as an ordered list of stages.

use super::{
    Assets, Component, SUMMARIES, State, TARGET_SCHEMA_ID, Versions, constraints, create_codemod, leftovers, terraform,
};
use crate::configs::Version;
use crate::diagnostics::Error;
use crate::rules::{self, Codemod, StateLookup, UpgradeOptions};
use crate::text::Source;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Every module completes a phase before any module starts the next one, because a fix in one module depends on the
/// syntax, the version constraints and the values of its callers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Syntax,
    Constraints,
    Language,
    Providers,
}

/// Codemods that run together to a fixed point.
pub(crate) struct Stage {
    pub(crate) phase: Phase,
    /// The stage runs only in modules where this component is upgraded; `None` runs it in all.
    pub(crate) component: Option<Component>,
    /// A name for `--ignore`, such as `aws-4`.
    pub(crate) pack_name: String,
    pub(crate) codemods: Vec<Arc<Codemod>>,
}

impl Stage {
    fn new(phase: Phase, component: Option<Component>, pack_name: &str, codemods: Vec<Codemod>) -> Self {
        Self { phase, component, pack_name: pack_name.into(), codemods: codemods.into_iter().map(Arc::new).collect() }
    }

    /// Returns the stage that makes files parse, which has to run before versions can be read.
    pub(crate) fn create_syntax_repair() -> Self {
        Self::new(Phase::Syntax, None, "terraform-1", vec![terraform::create_syntax_codemod()])
    }
}

pub(crate) struct Packs {
    pub(crate) stages: Vec<Stage>,
    options: Vec<(Component, Arc<UpgradeOptions>)>,
    was_language_rule_skipped: Arc<AtomicBool>,
}

impl Packs {
    /// Loads every pack up to each target. A rule that would also match current code checks the starting version itself.
    pub(crate) fn load(versions: &Arc<Versions>, state: Option<State>, no_moved: bool) -> Result<Self, Error> {
        let state = state.map(|state| Arc::new(state) as Arc<dyn StateLookup>);
        let mut provider_packs = Vec::new();
        for (component, target, _) in versions.targets().filter(|(component, ..)| *component != Component::Terraform) {
            for major in *component.pack_majors().start()..=target {
                let versions = versions.clone();
                let started_below =
                    move |module: &Path, major| versions.get_start(component, module).is_below(Version(major, 0, 0));
                let options = UpgradeOptions {
                    no_moved,
                    state: state.clone(),
                    start: Some(rules::StartingVersion { pack_major: major, is_below: Box::new(started_below) }),
                    ..UpgradeOptions::default()
                };
                provider_packs.push((component, major, Arc::new(options)));
            }
        }
        let provider_stages =
            provider_packs.par_iter().map(|(component, major, options)| load_pack(*component, *major, options));
        let provider_stages = provider_stages.collect::<Result<Vec<_>, _>>()?;

        let create_shared_stage = |phase, id, check: fn(&rules::Context<'_, '_>, &Versions, &mut rules::Findings)| {
            let versions = versions.clone();
            Stage::new(phase, None, id, vec![create_codemod(id, move |cx, findings| check(cx, &versions, findings))])
        };
        let create_terraform_stage =
            |phase, codemods| Stage::new(phase, Some(Component::Terraform), "terraform-1", codemods);
        let was_language_rule_skipped = Arc::new(AtomicBool::new(false));
        let modernize =
            crate::codemods::all().into_iter().filter(|codemod| codemod.group == rules::Group::Modernize).collect();
        let language_stages = terraform::create_language_stages(versions, was_language_rule_skipped.clone());
        let mut stages = vec![create_shared_stage(Phase::Constraints, "version-constraint", constraints::check)];
        stages.extend(language_stages.map(|codemods| create_terraform_stage(Phase::Language, codemods)));
        stages.push(Stage::new(Phase::Language, Some(Component::Terraform), "modernize", modernize));
        stages.extend(provider_stages);
        stages.push(create_terraform_stage(Phase::Providers, terraform::create_final_stage(versions)));
        stages.push(create_shared_stage(Phase::Providers, TARGET_SCHEMA_ID, leftovers::check));
        let options = provider_packs.into_iter().map(|(component, _, options)| (component, options)).collect();
        Ok(Self { stages, options, was_language_rule_skipped })
    }

    /// Returns the components with a rule that matched and was skipped, because the starting version is unknown.
    pub(crate) fn collect_skipped_components(&self) -> BTreeSet<Component> {
        let skipped =
            self.options.iter().filter(|(_, options)| options.skipped_for_unknown_version.load(Ordering::Relaxed));
        let terraform = self.was_language_rule_skipped.load(Ordering::Relaxed).then_some(Component::Terraform);
        skipped.map(|(component, _)| *component).chain(terraform).collect()
    }
}

fn load_pack(component: Component, major: u32, options: &Arc<UpgradeOptions>) -> Result<Stage, Error> {
    let directory = format!("{component}/{major}/");
    let mut codemods = Vec::new();
    for path in Assets::iter().filter(|path| path.starts_with(&directory)).collect::<BTreeSet<_>>() {
        let text = String::from_utf8_lossy(&Assets::get(&path).expect("the path was listed").data).into_owned();
        let loaded = rules::load_with_options(Source::new(format!("codemods/upgrade/{path}"), text), options)?;
        codemods.extend(loaded.into_iter().map(|loaded| loaded.codemod));
    }
    Ok(Stage::new(Phase::Providers, Some(component), &format!("{component}-{major}"), codemods))
}

/// Whether `id` names a pack, a codemod in a pack, or one of `upgrade`'s own codemods. No pack is loaded to find out:
/// the id of a pack's codemod starts with the pack's name.
pub(crate) fn is_upgrade_id(id: &str) -> bool {
    let has_pack_prefix = |component: Component| {
        let suffix = id.strip_prefix(component.name()).and_then(|suffix| suffix.strip_prefix('-'));
        let major = suffix.and_then(|suffix| suffix.split(['-', '/', '.']).next()?.parse().ok());
        major.is_some_and(|major| component.pack_majors().contains(&major))
    };
    SUMMARIES.iter().any(|(known, _)| *known == id) || Component::ALL.into_iter().any(has_pack_prefix)
}
