//! The one table of arguments that Terraform does not evaluate as ordinary expressions.

use super::FileKind;
use crate::syntax::{Kind, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StaticContext {
    /// `list(string)` is a type here, not a call.
    TypeConstraint,
    /// Evaluated with no variables and no functions.
    Constant,
    /// Evaluated during `init`. Recent Terraform and OpenTofu allow variables and locals; older ones need a constant.
    EarlyEvaluated,
    /// A bare word, or a list of them.
    Keyword,
    /// A provider configuration's address, or a list of them.
    Provider,
    /// An object whose keys and values are provider addresses.
    ProviderMap,
    /// `ignore_changes`: paths into the resource itself.
    AttributePaths,
    DependsOn,
    ReplaceTriggeredBy,
    /// The `actions` of an `action_trigger`.
    Actions,
    MovedFrom,
    MovedTo,
    RemovedFrom,
    ImportTo,
    /// An address in a test: an override's `target`, `expect_failures` or `plan_options`.
    TestTarget,
}

impl StaticContext {
    /// Looks up the argument `name` of the top-level block `top`, or of its nested block `nested`.
    pub(super) fn look_up(top: &str, nested: Option<&str>, name: &str) -> Option<Self> {
        Some(match (top, nested, name) {
            ("locals" | "variables", ..) | ("run", Some("variables"), _) | ("module", Some("_"), _) => return None,
            ("variable" | "output", None, "type") => Self::TypeConstraint,
            ("terraform", None, "experiments" | "language") | ("language", None, _) => Self::Keyword,
            ("terraform", None, _)
            | ("language", ..)
            | ("variable", None, _)
            | ("output", None, "description" | "sensitive" | "ephemeral" | "deprecated")
            | ("module", None, "ignore_nested_deprecations")
            | ("provider", None, "alias" | "version")
            | (_, Some("lifecycle"), "create_before_destroy" | "destroy") => Self::Constant,
            ("terraform", Some(_), _)
            | ("module", None, "source" | "version")
            | (_, Some("lifecycle"), "prevent_destroy") => Self::EarlyEvaluated,
            ("run", None, "command")
            | ("run", Some("plan_options"), "mode")
            | (_, Some("provisioner"), "when" | "on_failure")
            | (_, Some("action_trigger"), "events" | "on_failure")
            | (_, Some("dynamic"), "iterator") => Self::Keyword,
            ("resource" | "data" | "ephemeral" | "action" | "list" | "import", None, "provider")
            | ("check", Some("data"), "provider") => Self::Provider,
            ("module" | "run", None, "providers") => Self::ProviderMap,
            (_, Some("lifecycle"), "ignore_changes") => Self::AttributePaths,
            (_, Some("lifecycle"), "replace_triggered_by") => Self::ReplaceTriggeredBy,
            (_, None, "depends_on") | ("check", Some("data"), "depends_on") => Self::DependsOn,
            (_, Some("action_trigger"), "actions") => Self::Actions,
            ("moved", None, "from") => Self::MovedFrom,
            ("moved", None, "to") => Self::MovedTo,
            ("removed", None, "from") => Self::RemovedFrom,
            ("import", None, "to") => Self::ImportTo,
            ("run", None, "expect_failures") | ("run", Some("plan_options"), "target" | "replace") => Self::TestTarget,
            (_, _, "target")
                if nested.unwrap_or(top).starts_with("override_") && !matches!(top, "resource" | "data") =>
            {
                Self::TestTarget
            }
            _ => return None,
        })
    }

    /// Returns the context of the argument `name` in the block `body`, whether or not it is set.
    pub(crate) fn of_argument(body: Node<'_>, name: &str) -> Option<Self> {
        let top = body.only(Kind::Block)?.top_level();
        let context = Self::look_up(top.name(), (body != top).then(|| body.name()), name)?;
        let kind = FileKind::of(body.file.name());
        (kind.is_module_file() || matches!(kind, FileKind::Test | FileKind::Query)).then_some(context)
    }

    /// Whether a traversal here is the address of an object in the module, as opposed to its value.
    pub(crate) fn is_address(self) -> bool {
        self.is_state_address()
            || matches!(
                self,
                Self::DependsOn | Self::ReplaceTriggeredBy | Self::Actions | Self::ImportTo | Self::TestTarget
            )
    }

    /// Whether an address here describes the state, so that the module need not declare it.
    pub(crate) fn is_state_address(self) -> bool {
        matches!(self, Self::MovedFrom | Self::MovedTo | Self::RemovedFrom)
    }

    /// Whether a traversal here may refer to a declaration of the module.
    pub(crate) fn allows_references(self) -> bool {
        self.is_address() || matches!(self, Self::Constant | Self::EarlyEvaluated)
    }
}

/// Returns how Terraform reads the expression `node`; `None` if it evaluates it normally.
pub(crate) fn static_context(node: Node<'_>) -> Option<StaticContext> {
    let (mut inner, mut is_key, mut is_alias_list) = (node, false, false);
    for outer in node.ancestors() {
        match outer.kind() {
            Kind::Index => is_key = true,
            Kind::Item => is_alias_list |= outer.first_child().is_some_and(|key| key.name() == "configuration_aliases"),
            Kind::Call if outer.name() == "convert" && outer.child(2) == Some(inner) => {
                return Some(StaticContext::TypeConstraint);
            }
            Kind::Attribute => {
                return match StaticContext::of_argument(outer.parent()?, outer.name())? {
                    StaticContext::EarlyEvaluated if is_alias_list => Some(StaticContext::Provider),
                    context @ (StaticContext::Constant
                    | StaticContext::EarlyEvaluated
                    | StaticContext::TypeConstraint) => Some(context),
                    // An instance key inside an address is a value.
                    context => (!is_key).then_some(context),
                };
            }
            _ => {}
        }
        inner = outer;
    }
    None
}

pub(crate) fn is_type_constraint(node: Node<'_>) -> bool {
    static_context(node) == Some(StaticContext::TypeConstraint)
}
