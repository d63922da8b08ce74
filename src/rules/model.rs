//! The rules of a `*.codemod.hcl` file after loading: what each matches, and what it does.

use crate::syntax::{File, Node};
use globset::GlobMatcher;
use regex::Regex;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A node of a codemod file, which keeps that file alive.
#[derive(Clone)]
pub(super) struct NodePtr {
    file: Arc<File>,
    position: usize,
}

impl NodePtr {
    pub(super) fn new(file: &Arc<File>, node: Node<'_>) -> Self {
        Self { file: file.clone(), position: node.position() }
    }

    pub(super) fn node(&self) -> Node<'_> {
        self.file.root().expect("the file was parsed when the rule was loaded").at_position(self.position)
    }
}

pub(super) struct Rule {
    pub(super) matcher: Matcher,
    pub(super) action: Action,
    /// Run once each, in order, on the target before `action`.
    pub(super) nested: Vec<Rule>,
    pub(super) also_remove: Vec<String>,
    pub(super) split: Option<Box<Split>>,
    /// Whether a converted expression that may be null gets a guard.
    pub(super) keeps_null: bool,
    pub(super) settings: Settings,
    /// Set on the first match, for the coverage report of `hclmend test`.
    pub(super) has_matched: Arc<AtomicBool>,
}

/// The keys that a rule inherits from its scopes and its codemod.
#[derive(Clone, Default)]
pub(super) struct Settings {
    pub(super) message: Option<Arc<str>>,
    pub(super) help: Option<Arc<str>>,
    pub(super) url: Option<Arc<str>>,
    pub(super) is_safe: bool,
    /// A fix is unsafe unless each of these conditions folds to `false`.
    pub(super) unsafe_conditions: Vec<NodePtr>,
    pub(super) only_when_older: Option<bool>,
    /// The lowest starting major version that the rule applies to.
    pub(super) only_from: Option<u32>,
    /// `map` and `recase` leave an expression alone unless a constant that reaches it needs the change.
    pub(super) only_constants: bool,
    /// An enclosing rule removes its own match, so this rule never sees current code or its own output.
    pub(super) runs_once: bool,
}

pub(super) struct Matcher {
    /// Applied in order, starting at the file or, for a nested rule, at the enclosing rule's block.
    pub(super) scope: Vec<Selector>,
    /// The rule is in no scope, so `scope` selects every block.
    pub(super) is_unscoped: bool,
    pub(super) target: Target,
    pub(super) pattern: Option<NodePtr>,
    pub(super) constraints: Vec<CaptureConstraint>,
    pub(super) condition: Option<NodePtr>,
}

#[derive(Clone)]
pub(super) enum Selector {
    /// Top-level blocks of `block_type` whose first label matches.
    Declaration {
        block_type: &'static str,
        label: Segment,
    },
    /// Module calls whose `source` matches.
    ModuleSource(Segment),
    Path(Vec<Segment>),
    Condition(NodePtr),
}

#[derive(Clone)]
pub(super) enum Segment {
    AnyDepth,
    Any,
    Word(String),
    Words(Arc<[String]>),
    Glob(GlobMatcher),
}

pub(super) enum Target {
    Expression,
    Attribute(String),
    Block(String),
    /// The scope's block itself.
    Body,
    /// Code that reads an attribute of the scope's block.
    Read,
}

/// A `where` block.
#[derive(Clone)]
pub(super) struct CaptureConstraint {
    pub(super) capture: String,
    pub(super) regex: Regex,
    pub(super) must_match: bool,
}

pub(super) enum Action {
    /// Reports the target, with this text if the rule has no `message`.
    Report(Option<String>),
    /// Reports the target's absence.
    Require,
    /// Only `nested`, `also_remove` or `split` change anything.
    Keep,
    ReplaceExpression {
        template: NodePtr,
        rewrites_nested: bool,
    },
    Update {
        destination: Destination,
        conversion: Option<Conversion>,
    },
    Set(NodePtr),
    Default(NodePtr),
    Remove,
    RemoveIfEmpty,
    ToBlock {
        name: String,
    },
    ToObject {
        name: String,
    },
    ToList {
        name: String,
        element: Option<NodePtr>,
    },
    Flatten,
    /// Keeps a block only where its argument of this name is true, and removes that argument.
    EnabledBy(String),
    Sort(Vec<String>),
    ReplaceWith(NodePtr),
    Add(NodePtr),
    ChangeType {
        type_name: String,
        import_id: Option<NodePtr>,
    },
    UpdateReads(ReadRule),
}

pub(super) enum Destination {
    Same,
    Rename(String),
    /// Leaves `levels_up` blocks and enters `path`, whose last entry is the new name.
    Move {
        levels_up: usize,
        path: Vec<String>,
    },
}

pub(super) enum Conversion {
    /// The `replace` key.
    Replace(NodePtr),
    Invert,
    /// An object of constants.
    Map(NodePtr),
    Recase(Vec<String>),
    Wrap,
    Unwrap,
    Template(NodePtr),
    ReplaceRegex(Vec<(Regex, String)>),
    ParentId(Box<ParentId>),
    /// The inner conversion, applied to each element of a list.
    Elements(Box<Conversion>),
}

/// The `id_of` key and those that go with it.
pub(super) struct ParentId {
    pub(super) type_names: Vec<String>,
    pub(super) name_attribute: String,
    pub(super) id_attribute: String,
    pub(super) data_source: Option<NodePtr>,
}

pub(super) struct Split {
    pub(super) type_name: String,
    pub(super) arguments: Option<NodePtr>,
    pub(super) import_id: Option<NodePtr>,
    pub(super) is_import_required: bool,
    pub(super) condition: Option<NodePtr>,
    pub(super) for_each: Option<NodePtr>,
    /// Where the module already has such a resource for the parent, the target is removed instead of reported.
    pub(super) removes_if_exists: bool,
    /// Attributes whose reads move from the parent to the new resource.
    pub(super) moved_reads: Vec<String>,
    /// Run on the new resource's contents, after the rule's own action.
    pub(super) nested: Vec<Rule>,
}

/// How code that reads `path` of a resource must change.
#[derive(Clone)]
pub(super) struct ReadRule {
    /// Attribute names from the resource, without indexes.
    pub(super) path: Vec<String>,
    pub(super) path_change: PathChange,
    pub(super) value_change: ValueChange,
    pub(super) requires_index: bool,
    /// Reads inside resources and data sources of these types stay as they are.
    pub(super) excluded_types: Vec<String>,
    /// The coverage flag of the rule that this comes from.
    pub(super) has_matched: Arc<AtomicBool>,
}

#[derive(Clone, PartialEq)]
pub(super) enum PathChange {
    None,
    /// Replaces the last `count` names of the path, and the indexes between them, with `steps`.
    Replace {
        count: usize,
        steps: String,
    },
    /// Renames the last name and deletes the index after it.
    DropIndex {
        name: String,
    },
    /// Deletes the last name and the index after it.
    Flatten,
    Remove,
}

#[derive(Clone)]
pub(super) enum ValueChange {
    None,
    Invert,
    /// The attribute became a list of one element.
    Wrap,
    /// The attribute was a list of one element.
    Unwrap,
    Template(NodePtr),
    /// The old value cannot be computed from the new one.
    Unknown,
}

impl ReadRule {
    /// Whether this is a `read` rule with no action.
    pub(super) fn is_report(&self) -> bool {
        self.path_change == PathChange::None && matches!(self.value_change, ValueChange::Unknown)
    }
}

impl Matcher {
    /// Whether the scope's last segment is a plain word.
    pub(super) fn ends_in_word(&self) -> bool {
        let mut paths =
            self.scope.iter().filter_map(|it| if let Selector::Path(path) = it { path.last() } else { None });
        matches!(paths.next_back(), Some(Segment::Word(_)))
    }
}

impl Rule {
    pub(super) fn new(matcher: Matcher, action: Action, settings: Settings) -> Self {
        let has_matched = match &action {
            Action::UpdateReads(read) => read.has_matched.clone(),
            _ => Arc::default(),
        };
        Self {
            matcher,
            action,
            nested: Vec::new(),
            also_remove: Vec::new(),
            split: None,
            keeps_null: true,
            settings,
            has_matched,
        }
    }

    pub(super) fn is_only_when_older(&self) -> bool {
        self.settings.only_when_older.unwrap_or(matches!(self.action, Action::Default(_)) && !self.settings.runs_once)
    }

    /// Whether the rule matches because a name is absent.
    pub(super) fn acts_on_absence(&self) -> bool {
        matches!(self.action, Action::Set(_) | Action::Default(_) | Action::Add(_) | Action::Require)
    }

    /// Whether all blocks of the target's name in one body are a single match.
    pub(super) fn is_collective(&self) -> bool {
        let is_per_block = matches!(
            self.action,
            Action::Remove | Action::ToObject { .. } | Action::Update { destination: Destination::Rename(_), .. }
        );
        !is_per_block || !self.nested.is_empty() || !self.also_remove.is_empty() || self.split.is_some()
    }

    /// The name of the target attribute or block; empty for other targets.
    pub(super) fn target_name(&self) -> &str {
        match &self.matcher.target {
            Target::Attribute(name) | Target::Block(name) => name,
            Target::Expression | Target::Body | Target::Read => "",
        }
    }

    /// The name that the action gives the target in the same block, if that differs.
    pub(super) fn new_name(&self) -> Option<&str> {
        match &self.action {
            Action::Update { destination: Destination::Rename(name), .. }
            | Action::ToBlock { name }
            | Action::ToObject { name }
            | Action::ToList { name, .. } => Some(name.as_str()).filter(|name| *name != self.target_name()),
            _ => None,
        }
    }

    /// Whether the target no longer matches after the action, whatever its value.
    pub(super) fn consumes_target(&self) -> bool {
        match &self.action {
            _ if self.split.is_some() => true,
            Action::Update { destination, .. } => !matches!(destination, Destination::Same),
            Action::ReplaceWith(body) => {
                !body.node().structures().any(|member| super::members::get_name(member) == self.target_name())
            }
            Action::Remove
            | Action::ToBlock { .. }
            | Action::ToObject { .. }
            | Action::ToList { .. }
            | Action::Flatten
            | Action::ChangeType { .. } => true,
            _ => false,
        }
    }
}
