//! The version that each module starts from, and the one that it is upgraded to.

use super::Component;
use super::component::TERRAFORM_0_12;
use super::providers::{ProviderSources, get_local_name};
use crate::configs::{Constraint, Version, is_json, is_override};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::Module;
use crate::syntax::{Kind, Node, legacy};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// The versions that a module may have been using. The default is "unknown".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct VersionRange {
    pub(crate) lowest: Version,
    /// Inclusive; `None` if there is no upper bound.
    pub(crate) highest: Option<Version>,
}

impl VersionRange {
    fn exactly(version: Version) -> Self {
        Self { lowest: version, highest: Some(version) }
    }

    /// Returns the versions in both ranges, or `self` if there are none.
    fn intersect(self, other: Self) -> Self {
        let both = Self {
            lowest: self.lowest.max(other.lowest),
            highest: self.highest.into_iter().chain(other.highest).min(),
        };
        if both.highest.is_some_and(|highest| highest < both.lowest) { self } else { both }
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        Self {
            lowest: self.lowest.min(other.lowest),
            highest: self.highest.zip(other.highest).map(|(left, right)| left.max(right)),
        }
    }

    /// Returns `None` if the range has versions on both sides of `version`.
    pub(super) fn is_below(self, version: Version) -> Option<bool> {
        if self.lowest >= version {
            return Some(false);
        }
        self.highest.is_some_and(|highest| highest < version).then_some(true)
    }
}

/// Returns the expressions that constrain the version of `component` in `module`, overridden ones included.
pub(super) fn find_constraints<'m>(module: &Module<'m>, component: Component) -> Vec<Node<'m>> {
    if component == Component::Terraform {
        return module.blocks("terraform").filter_map(|block| block.get("required_version")).collect();
    }
    component.provider_sources().iter().flat_map(|source| module.find_provider_constraints(source)).collect()
}

pub(super) fn get_constraint_text(constraint: Node<'_>) -> Option<String> {
    constraint.string().map(String::from).or_else(|| Some(constraint.only(Kind::Number)?.text().to_owned()))
}

/// What one module's own files say about versions.
#[derive(Default)]
pub(crate) struct ModuleEvidence {
    /// From a lock file or `.terraform-version`.
    pinned: HashMap<Component, Version>,
    constrained: HashMap<Component, VersionRange>,
    used_components: BTreeSet<Component>,
    /// Components whose name this module gives to a provider from another namespace.
    foreign_components: BTreeSet<Component>,
    callers: Vec<PathBuf>,
    has_legacy_style: bool,
}

/// How a module's files were written before their syntax was repaired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SyntaxAge {
    #[default]
    Current,
    /// Every file follows the 0.11 grammar, and at least one string only interpolates a value.
    LegacyStyle,
    /// A file has syntax that only 0.11 accepts.
    LegacyOnly,
}

impl SyntaxAge {
    pub(crate) fn of(module: &Module<'_>) -> Self {
        let files = || module.files().filter(|file| !is_json(file));
        if !files().all(|file| legacy::follows_grammar(file.text())) {
            return Self::Current;
        }
        if files().any(|file| file.root().is_err() && file.is_known_legacy()) {
            return Self::LegacyOnly;
        }
        let mut templates = files().filter_map(|file| file.root().ok()).flat_map(|root| root.all(Kind::Template));
        if templates.any(|template| template.unwrapped() != template) { Self::LegacyStyle } else { Self::Current }
    }
}

impl ModuleEvidence {
    pub(crate) fn collect(module: &Module<'_>, syntax_age: SyntaxAge) -> Self {
        let mut evidence = Self { has_legacy_style: syntax_age != SyntaxAge::Current, ..Self::default() };
        let sources = ProviderSources::of(module);
        let required = module.required_providers().flat_map(Node::attributes).map(Node::name);
        let blocks = module.parse_files_containing([]).flat_map(Node::structures);
        for local_name in blocks.filter_map(get_local_name).chain(required) {
            match sources.resolve(local_name) {
                Some(name) => evidence.used_components.extend(Component::from_provider(name)),
                None => evidence.foreign_components.extend(Component::from_provider(local_name)),
            }
        }
        evidence.used_components.insert(Component::Terraform);
        for component in Component::ALL {
            let locked = component.provider_sources().iter().find_map(|source| module.find_locked_version(source));
            evidence.pinned.extend(locked.map(|version| (component, version)));
            evidence.constrained.insert(component, intersect_constraints(&find_constraints(module, component)));
        }
        let version_file =
            module.directory.file(".terraform-version").and_then(|file| Version::parse(file.text().trim()));
        let legacy_only = (syntax_age == SyntaxAge::LegacyOnly).then_some(Version(0, 11, 0));
        evidence.pinned.extend(version_file.or(legacy_only).map(|version| (Component::Terraform, version)));
        evidence.callers = module.module_calls().iter().map(|call| call.caller.path.to_owned()).collect();
        evidence.callers.dedup();
        evidence
    }

    pub(crate) fn callers(&self) -> &[PathBuf] {
        &self.callers
    }
}

fn intersect_constraints(constraints: &[Node<'_>]) -> VersionRange {
    let is_overridden = constraints.iter().any(|constraint| is_override(constraint.file));
    let effective = constraints.iter().filter(|constraint| is_override(constraint.file) == is_overridden);
    let parsed = effective.filter_map(|constraint| Constraint::parse(&get_constraint_text(*constraint)?));
    let allowed = parsed.fold(Constraint::default(), |all, next| all.and(&next));
    allowed.oldest().map_or_default(|lowest| VersionRange { lowest, highest: allowed.newest() })
}

#[derive(Clone, Default)]
struct ModuleVersions {
    starts: HashMap<Component, VersionRange>,
    foreign_components: BTreeSet<Component>,
    has_legacy_style: bool,
}

/// The `--to` and `--from` arguments.
#[derive(Clone, Default)]
pub(crate) struct VersionArguments {
    targets: BTreeMap<Component, u32>,
    starts: BTreeMap<Component, Version>,
}

impl VersionArguments {
    pub(crate) fn parse(targets: &[String], starts: &[String]) -> Result<Self, Error> {
        fn collect_unique<T>(
            flag: &str,
            arguments: &[String],
            parse: fn(&str) -> Result<(Component, T), Error>,
        ) -> Result<BTreeMap<Component, T>, Error> {
            let mut values = BTreeMap::new();
            for argument in arguments {
                let (component, value) = parse(argument)?;
                if values.insert(component, value).is_some() {
                    return Err(Error::new(ErrorKind::Usage, format!("{flag} names `{component}` more than once")));
                }
            }
            Ok(values)
        }
        let targets = collect_unique("--to", targets, Component::parse_target)?;
        let starts = collect_unique("--from", starts, Component::parse_start)?;
        for (component, target) in &targets {
            if let Some(start) = starts.get(component).filter(|start| start.0 > *target) {
                let message = format!("--to {component}={target} is a downgrade from --from {component}={}", start.0);
                return Err(Error::new(ErrorKind::Usage, message));
            }
        }
        Ok(Self { targets, starts })
    }

    pub(crate) fn includes(&self, component: Component) -> bool {
        self.targets.is_empty() || self.targets.contains_key(&component)
    }
}

pub(crate) struct Versions {
    targets: BTreeMap<Component, u32>,
    modules: HashMap<PathBuf, ModuleVersions>,
    /// For each target, the hull of the starting versions that are known in the modules that use it.
    known_starts: BTreeMap<Component, VersionRange>,
}

impl Versions {
    /// `evidence` covers the `selected` modules and their transitive callers. Fails if a target is a downgrade.
    pub(crate) fn resolve(
        arguments: &VersionArguments,
        selected: &[PathBuf],
        evidence: &HashMap<PathBuf, ModuleEvidence>,
        display_path: impl Fn(&Path) -> PathBuf,
    ) -> Result<Self, Error> {
        let mut versions =
            Self { targets: arguments.targets.clone(), modules: HashMap::new(), known_starts: BTreeMap::new() };
        for path in selected {
            versions.resolve_module(path, arguments, evidence);
            for &component in evidence[path].used_components.iter().filter(|component| arguments.includes(**component))
            {
                let start = versions.get_start(component, path);
                if let Some(target) = arguments.targets.get(&component).filter(|target| start.lowest.0 > **target) {
                    let message = format!(
                        "--to {component}={target} is a downgrade: this module uses {component} {} or later",
                        start.lowest
                    );
                    return Err(Error::in_file(ErrorKind::Usage, display_path(path), message));
                }
                if start.lowest.0 > component.newest_major() {
                    continue;
                }
                versions.targets.entry(component).or_insert(component.newest_major());
                let is_legacy = component == Component::Terraform && versions.is_written_for_0_11(path);
                let start = if is_legacy { VersionRange::exactly(Version(0, 11, 0)) } else { start };
                if start.highest.is_some() {
                    versions
                        .known_starts
                        .entry(component)
                        .and_modify(|known| *known = known.hull(start))
                        .or_insert(start);
                }
            }
        }
        Ok(versions)
    }

    /// Resolves the callers of `path` first. An entry is reserved beforehand, so that a cycle of calls terminates.
    fn resolve_module(
        &mut self,
        path: &Path,
        arguments: &VersionArguments,
        evidence: &HashMap<PathBuf, ModuleEvidence>,
    ) {
        if self.modules.contains_key(path) {
            return;
        }
        self.modules.insert(path.to_owned(), ModuleVersions::default());
        let own = &evidence[path];
        own.callers.iter().for_each(|caller| self.resolve_module(caller, arguments, evidence));
        let resolve_start = |component: Component| {
            if let Some(version) = arguments.starts.get(&component).or(own.pinned.get(&component)) {
                return VersionRange::exactly(*version);
            }
            let inherited =
                own.callers.iter().map(|caller| self.get_start(component, caller)).reduce(VersionRange::hull);
            own.constrained[&component].intersect(inherited.unwrap_or_default())
        };
        let resolved = ModuleVersions {
            starts: Component::ALL.map(|component| (component, resolve_start(component))).into(),
            foreign_components: own.foreign_components.clone(),
            has_legacy_style: own.has_legacy_style,
        };
        self.modules.insert(path.to_owned(), resolved);
    }

    /// Returns each component that is upgraded, its target major version, and its starting versions if any is known.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (Component, u32, Option<VersionRange>)> {
        self.targets.iter().map(|(component, major)| (*component, *major, self.known_starts.get(component).copied()))
    }

    /// Returns the major version that `component` is upgraded to in `module`; `None` if it is left alone there.
    pub(crate) fn get_target(&self, component: Component, module: &Path) -> Option<u32> {
        let is_foreign =
            self.modules.get(module).is_some_and(|versions| versions.foreign_components.contains(&component));
        let target = self.targets.get(&component).copied();
        target.filter(|target| !is_foreign && self.get_start(component, module).lowest.0 <= *target)
    }

    pub(super) fn get_start(&self, component: Component, module: &Path) -> VersionRange {
        self.modules.get(module).and_then(|versions| versions.starts.get(&component)).copied().unwrap_or_default()
    }

    /// Whether `module` ran on Terraform 0.11; `None` if that is unknown.
    pub(super) fn ran_on_0_11(&self, module: &Path) -> Option<bool> {
        self.get_start(Component::Terraform, module).is_below(TERRAFORM_0_12)
    }

    /// Whether `module` ran on Terraform 0.11, or may have and is written entirely in its style.
    pub(super) fn is_written_for_0_11(&self, module: &Path) -> bool {
        self.ran_on_0_11(module)
            .unwrap_or_else(|| self.modules.get(module).is_some_and(|versions| versions.has_legacy_style))
    }
}
