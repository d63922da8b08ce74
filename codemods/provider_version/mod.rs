use crate::change::Fix;
use crate::configs::{Constraint, Version, is_json, is_override};
use crate::diagnostics::NoFixReason;
use crate::rules::{Codemod, Context, Findings, Group};
use crate::semantic::Module;
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::token::tokens;
use crate::syntax::{File, Kind, Node, is_identifier, nested, quote};
use crate::text::{Span, TextEdit};
use foldhash::{HashMap, HashSet};

pub(crate) fn codemod(page: &'static str) -> Codemod {
    Codemod::new(Group::Modernize, page, check)
        .with_trigger_literals(&["provider", "version"])
        .with_prescan(may_have_version)
        .since(Version(0, 12, 26))
}

/// Whether `text` may have the token `version` inside a `provider` block.
fn may_have_version(text: &str) -> bool {
    find_word_suffixes(text, "provider")
        .filter(|after| after.starts_with(|first: char| first == '"' || first.is_alphabetic()))
        .any(|block| {
            let (mut depth, mut is_open) = (0, false);
            let inside = tokens(block).take_while(|token| {
                depth += token.bracket_change();
                is_open |= depth > 0;
                depth > 0 || (!is_open && token.text(block).trim() != "")
            });
            inside.enumerate().any(|(index, token)| index > 4096 || token.text(block) == "version")
        })
}

fn check(cx: &Context<'_, '_>, findings: &mut Findings) {
    let mut requirements = None;
    for (provider, version) in cx.blocks("provider").filter_map(|provider| Some((provider, provider.entry("version")?)))
    {
        let requirements = requirements.get_or_insert_with(|| Requirements::load(cx.module));
        findings
            .at(version, "a version in a `provider` block is deprecated; it belongs in `required_providers`")
            .try_fix(requirements.move_version(provider, version));
    }
}

/// A term of a constraint, and whether it names a pre-release.
type TermKey = (Option<Constraint>, bool);

fn get_term_key(term: &str) -> TermKey {
    (Constraint::parse(term), term.contains('-'))
}

/// What a module requires of one provider.
#[derive(Default)]
struct Requirement<'m> {
    /// The attribute of `required_providers`.
    entry: Option<Node<'m>>,
    entry_terms: HashSet<TermKey>,
    /// The constraints of its `provider` blocks. The first fix takes them all, so that the others do not conflict.
    pending: Vec<String>,
    override_file: Option<&'m File>,
}

struct Requirements<'m> {
    by_name: HashMap<&'m str, Requirement<'m>>,
    required_providers: Option<Node<'m>>,
    /// The `terraform` block with `required_version`. One with a backend is often generated for each environment.
    settings: Option<Node<'m>>,
    /// Every fix inserts a new `terraform` block before this one, so that such fixes conflict.
    first_provider: Option<Node<'m>>,
    no_fix_reason: Option<NoFixReason>,
}

impl<'m> Requirements<'m> {
    fn load(module: &Module<'m>) -> Self {
        let (mut by_name, mut first_provider) = (HashMap::<_, Requirement<'m>>::default(), None);
        for entry in module.required_providers().flat_map(Node::attributes) {
            let requirement = by_name.entry(entry.name()).or_default();
            requirement.override_file = requirement.override_file.or(Some(entry.file).filter(|file| is_override(file)));
            requirement.entry = Some(entry);
            let constraint = entry.value().get("version").unwrap_or(entry.value()).string();
            requirement.entry_terms = constraint.iter().flat_map(|text| text.split(',')).map(get_term_key).collect();
        }
        for provider in module.blocks("provider") {
            let Some(version) = provider.get("version") else { continue };
            let requirement = by_name.entry(provider.label(0)).or_default();
            if is_override(provider.file) {
                requirement.override_file = Some(provider.file);
            } else {
                first_provider.get_or_insert(provider);
                requirement.pending.extend(parse_constraint(version));
            }
        }
        let required_providers = module.required_providers().find(|block| !is_override(block.file));
        let settings = module
            .parse_files_containing(["required_version"])
            .flat_map(|root| root.blocks("terraform"))
            .find(|block| !is_override(block.file) && block.entry("required_version").is_some());
        let no_fix_reason = match module.required_providers().find(|block| is_json(block.file)) {
            Some(block) => Some(describe_other_requirements(block.file)),
            None if required_providers.is_none() => module.find_generated_mention("required_providers").map(|code| {
                format!(
                    "Terragrunt adds `required_providers` to this module at {}; put the version there",
                    code.location()
                )
            }),
            None => None,
        };
        Self { by_name, required_providers, settings, first_provider, no_fix_reason }
    }

    /// Returns the fix that moves the attribute `version` of the block `provider`.
    fn move_version(&mut self, provider: Node<'m>, version: Node<'m>) -> Result<Fix, NoFixReason> {
        let name = provider.label(0);
        let own_constraint = parse_constraint(version.value())
            .filter(|_| is_identifier(name))
            .ok_or("the version is not a quoted constraint")?;
        let requirement = self.by_name.entry(name).or_default();
        if let Some(reason) = requirement.override_file.map(describe_other_requirements).or(self.no_fix_reason.clone())
        {
            return Err(reason);
        }
        let (pending, mut seen) = (std::mem::take(&mut requirement.pending), HashSet::default());
        let terms = std::iter::once(&own_constraint).chain(&pending).flat_map(|text| text.split(',')).map(str::trim);
        let is_new =
            |term: &&str| !requirement.entry_terms.contains(&get_term_key(term)) && seen.insert(get_term_key(term));
        let new_terms: Vec<&str> = terms.filter(is_new).collect();
        if let Some(entry) = requirement.entry {
            let added = append_terms(entry.value(), &new_terms)?;
            return Ok(Fix::new(added.into_iter().chain([remove_keeping_comment(version)])));
        }
        let is_own_only = new_terms.len() <= own_constraint.split(',').count();
        let constraint = if is_own_only { version.value().text().to_owned() } else { quote(&new_terms.join(", ")) };
        let span = version.span_with_comments();
        let leading_comments = version.file.detached(Span::new(span.start, version.start()));
        let line = format!("{leading_comments}version = {constraint}{}", version.trailing_comment());
        let wrap = |header: &str, body: &str| format!("{header} {{{}\n}}", nested(&format!("\n{body}")));
        let entry = wrap(&format!("{name} ="), &line);
        let added = match (self.required_providers, self.settings) {
            (Some(block), _) => block.add_attribute(&entry),
            (_, Some(settings)) => settings.add_section(&wrap("required_providers", &entry)),
            _ => self
                .first_provider
                .unwrap_or(provider)
                .insert_before(&wrap("terraform", &wrap("required_providers", &entry))),
        };
        Ok(Fix::new([added, version.remove_span(span)]))
    }
}

fn parse_constraint(version: Node<'_>) -> Option<String> {
    version.string().filter(|text| Constraint::parse(text).is_some()).map(String::from)
}

fn describe_other_requirements(file: &File) -> NoFixReason {
    format!("{} also has provider requirements; merge them manually", file.name())
}

/// Adds `terms` to the constraint in `requirement`, which is the value of an entry in `required_providers`.
fn append_terms(requirement: Node<'_>, terms: &[&str]) -> Result<Vec<TextEdit>, NoFixReason> {
    if terms.is_empty() {
        return Ok(Vec::new());
    }
    let existing = match requirement.only(Kind::Object).map(|object| object.get("version")) {
        Some(None) => return Ok(requirement.add_element(&format!("version = {}", quote(&terms.join(", "))))),
        Some(Some(version)) => version,
        None => requirement,
    };
    let text = existing.string().ok_or("the entry in `required_providers` is not a quoted constraint")?;
    let all_terms = Some(text.trim()).filter(|text| !text.is_empty()).into_iter().chain(terms.iter().copied());
    Ok(vec![existing.replace_text(&quote(&Vec::from_iter(all_terms).join(", ")))])
}

/// Removes the attribute `version`, and leaves its trailing comment in the block.
fn remove_keeping_comment(version: Node<'_>) -> TextEdit {
    match version.trailing_comment() {
        "" => version.remove(),
        comment => version
            .file
            .edit(Span::new(version.start(), version.end() + comment.len() - comment.trim_start().len()), ""),
    }
}
