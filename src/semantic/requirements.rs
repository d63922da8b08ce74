//! Which versions of Terraform and of a provider a module may be run with.

use super::Module;
use super::index::create_word_filter;
use crate::configs::{Constraint, Version, get_shadowed_name, is_override};
use crate::syntax::{Kind, Node};

/// Whether the versions that a module allows have a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Support {
    /// No allowed version has it.
    Absent,
    /// The oldest allowed version lacks it, or a constraint is not a constant.
    Partial,
    /// This includes a module with no constraint, which is assumed to run on a current version.
    Full,
}

/// Compares the intersection of the `constraints` expressions that are in effect with `required`.
fn compute_support(constraints: &[Node<'_>], parse: fn(&str) -> Option<Constraint>, required: &Constraint) -> Support {
    let is_overridden = constraints.iter().any(|value| is_override(value.file));
    let effective = constraints.iter().filter(|value| is_override(value.file) == is_overridden);
    let parsed: Vec<Option<Constraint>> = effective
        .map(|value| parse(&value.string().or_else(|| Some(value.only(Kind::Number)?.text().into()))?))
        .collect();
    let allowed = parsed.iter().flatten().fold(Constraint::default(), |all, next| all.and(next));
    match allowed.oldest() {
        _ if parsed.is_empty() => Support::Full,
        _ if allowed.and(required).oldest().is_none() => Support::Absent,
        Some(oldest) if required.allows(oldest) && parsed.iter().all(Option::is_some) => Support::Full,
        _ => Support::Partial,
    }
}

/// Whether two provider sources are equal, each with or without its registry and namespace.
fn is_same_provider(left: &str, right: &str) -> bool {
    left.rsplit('/').zip(right.rsplit('/')).take(2).all(|(left, right)| left.eq_ignore_ascii_case(right))
}

impl<'m> Module<'m> {
    /// Returns the `terraform` blocks that require a version or a provider.
    fn find_settings(&self) -> impl Iterator<Item = Node<'m>> + use<'m> {
        let (directory, index) = (self.directory, self.directory.index(self.dialect));
        let (blocks, failed_file) = index.settings.get_or_init(|| {
            let may_match = create_word_filter(["required_", "terraform"]);
            let (mut blocks, mut failed_file) = (Vec::new(), None);
            for &file_index in index.files.iter().filter(|&&file_index| may_match(directory.file_at(file_index))) {
                match directory.file_at(file_index).root() {
                    Ok(root) => blocks.extend(root.blocks("terraform").map(|block| directory.create_pointer(block))),
                    Err(_) => failed_file = Some(file_index),
                }
            }
            (blocks, failed_file)
        });
        failed_file.iter().for_each(|&file_index| _ = self.snapshot.parse(directory.file_at(file_index)));
        blocks.iter().map(move |&pointer| directory.resolve_pointer(pointer))
    }

    /// Returns whether this module, and for a recent feature its callers, run on Terraform `since` or later.
    pub(crate) fn check_terraform_version(&self, since: Version) -> Support {
        let check = |module: &Module<'_>| module.terraform_support(&Constraint::at_least(since));
        if since > Version::WIDELY_AVAILABLE { self.check_with_callers(check) } else { check(self) }
    }

    /// Returns the result of `check` for this module, or `Absent` if that is its result for any transitive caller.
    pub(crate) fn check_with_callers(&self, check: impl Fn(&Module<'m>) -> Support) -> Support {
        let support = check(self);
        if support == Support::Absent
            || self.transitive_calls().iter().any(|call| check(&call.caller) == Support::Absent)
        {
            return Support::Absent;
        }
        support
    }

    pub(crate) fn terraform_support(&self, required: &Constraint) -> Support {
        let supports = self.split_by_dialect().into_iter().map(|module| {
            let constraints: Vec<_> =
                module.find_settings().filter_map(|block| block.get("required_version")).collect();
            compute_support(&constraints, Constraint::parse_required_version, required)
        });
        supports.min().unwrap_or(Support::Full)
    }

    /// Whether this module has a file that only OpenTofu reads, or a lock file that OpenTofu wrote.
    pub(crate) fn uses_opentofu(&self) -> bool {
        self.files().any(|file| get_shadowed_name(file.name()).is_some())
            || self.directory.file(LOCK_FILE).is_some_and(|lock| lock.text().contains("registry.opentofu.org"))
    }

    pub(crate) fn required_providers(&self) -> impl Iterator<Item = Node<'m>> + use<'m> {
        self.find_settings().flat_map(|block| block.blocks("required_providers"))
    }

    /// Checks the provider `source` against `required`, by its version in the lock file and by its constraints.
    pub(crate) fn provider_support(&self, source: &str, required: &Constraint) -> Support {
        let supports = self
            .split_by_dialect()
            .into_iter()
            .map(|module| compute_support(&module.find_provider_constraints(source), Constraint::parse, required));
        let constrained = supports.min().unwrap_or(Support::Full);
        match self.find_locked_version(source) {
            Some(locked) if required.allows(locked) && constrained != Support::Absent => Support::Full,
            Some(_) => Support::Absent,
            None => constrained,
        }
    }

    /// Returns the version constraint expressions of the provider `source`.
    pub(crate) fn find_provider_constraints(&self, source: &str) -> Vec<Node<'m>> {
        let (mut constraints, mut local_names) = (Vec::new(), vec![source.rsplit('/').next().unwrap_or(source)]);
        for entry in self.required_providers().flat_map(Node::attributes) {
            let requirement = entry.value();
            if is_same_provider(
                &requirement.get("source").and_then(Node::string).unwrap_or(entry.name().into()),
                source,
            ) {
                local_names.push(entry.name());
                constraints.extend(if requirement.is(Kind::Object) {
                    requirement.get("version")
                } else {
                    Some(requirement)
                });
            }
        }
        let configurations =
            self.parse_files_containing(["version", "provider"]).flat_map(|root| root.blocks("provider"));
        constraints.extend(
            configurations
                .filter(|block| local_names.contains(&block.label(0)))
                .filter_map(|block| block.get("version")),
        );
        constraints
    }

    pub(crate) fn find_locked_version(&self, source: &str) -> Option<Version> {
        let root = self.snapshot.parse(self.directory.file(LOCK_FILE)?)?;
        let entry = root.blocks("provider").find(|entry| is_same_provider(entry.label(0), source))?;
        Version::parse(&entry.get("version")?.string()?)
    }
}

const LOCK_FILE: &str = ".terraform.lock.hcl";
