//! The message of a rule that has no `message` key.

use super::model::{Action, Conversion, Destination, NodePtr, PathChange, Rule, Target, ValueChange};

impl Rule {
    /// Returns the message of a finding. A generated one starts with `subject`, the type that the rule matched.
    pub(super) fn describe(&self, subject: Option<&str>) -> String {
        if let Some(message) =
            self.settings.message.as_ref().filter(|_| !matches!(self.action, Action::Report(Some(_))))
        {
            return message.to_string();
        }
        subject.map_or_default(|subject| format!("{subject}: ")) + &self.describe_action()
    }

    fn describe_action(&self) -> String {
        let name = self.target_name();
        if let Some(split) = &self.split {
            return format!("`{name}` is now the resource {}", split.type_name);
        }
        match &self.action {
            Action::Report(Some(message)) => message.clone(),
            _ if let (Target::Expression, Some(pattern)) = (&self.matcher.target, &self.matcher.pattern) => {
                format!("matches `{}`", format_inline(pattern))
            }
            Action::Report(None) | Action::ReplaceExpression { .. } => format!("`{name}` needs a manual change"),
            Action::Require => format!("`{name}` is required"),
            Action::Keep if name.is_empty() => "the arguments have changed".into(),
            Action::Keep => format!("the contents of `{name}` have changed"),
            Action::Update { destination, conversion } => {
                let detail = conversion.as_ref().map(describe_conversion);
                let new_name = match destination {
                    Destination::Same => return format!("`{name}` now takes {}", detail.unwrap_or("another value")),
                    Destination::Rename(new_name) => new_name.clone(),
                    Destination::Move { path, .. } => path.join("."),
                };
                let verb = if matches!(destination, Destination::Move { .. }) { "has moved to" } else { "is now" };
                format!(
                    "`{name}` {verb} `{new_name}`{}",
                    detail.map_or_default(|detail| format!(", which takes {detail}"))
                )
            }
            Action::Set(value) => format!("`{name}` must be {}", format_inline(value)),
            Action::Default(value) => format!("`{name}` no longer defaults to {}", format_inline(value)),
            Action::Remove | Action::RemoveIfEmpty => format!("`{name}` was removed"),
            Action::ToBlock { name: new_name } => format!("`{name}` is now the block `{new_name}`"),
            Action::ToObject { name: new_name } => format!("the `{name}` block is now the object `{new_name}`"),
            Action::ToList { name: new_name, .. } => format!("`{name}` blocks are now the list `{new_name}`"),
            Action::Flatten => format!("the contents of `{name}` have moved to the enclosing block"),
            Action::EnabledBy(flag) => format!("`{name}.{flag}` was removed; the block is enabled where it is present"),
            Action::Sort(keys) => format!("`{name}` blocks are not sorted by {}", keys.join(", ")),
            Action::ReplaceWith(body) => format!("`{name}` is now written as {}", list_members(body.node())),
            Action::Add(body) => format!("{} must be set", list_members(body.node())),
            Action::ChangeType { type_name, .. } => format!("this type is now {type_name}"),
            Action::UpdateReads(read) => {
                let path = read.path.join(".");
                match (&read.path_change, &read.value_change) {
                    (PathChange::Replace { steps, .. }, _) => format!("`{path}` is now read as `{steps}`"),
                    (PathChange::DropIndex { .. }, _) => format!("`{path}` is now an object, not a list"),
                    (_, ValueChange::Template(_)) => format!("the value of `{path}` has changed"),
                    _ => format!("reads of `{path}` need a manual change"),
                }
            }
        }
    }
}

fn format_inline(code: &NodePtr) -> String {
    Vec::from_iter(code.node().text().split_whitespace()).join(" ")
}

fn list_members(body: crate::syntax::Node<'_>) -> String {
    let mut names = Vec::from_iter(body.structures().map(|member| format!("`{}`", super::members::get_name(member))));
    names.dedup();
    names.join(" and ")
}

fn describe_conversion(conversion: &Conversion) -> &'static str {
    match conversion {
        Conversion::Invert => "the opposite value",
        Conversion::Recase(_) => "case-sensitive values",
        Conversion::Wrap => "a list",
        Conversion::Unwrap => "a single value",
        Conversion::ParentId(_) => "an ID",
        Conversion::Elements(inner) => describe_conversion(inner),
        Conversion::Replace(_) | Conversion::Map(_) | Conversion::Template(_) | Conversion::ReplaceRegex(_) => {
            "different values"
        }
    }
}
