//! Actions that set, rename or convert one attribute.

use super::conversion::Converter;
use super::{Edits, Effects, Rewriter, insertion};
use crate::diagnostics::NoFixReason;
use crate::rules::constraints;
use crate::rules::members::{Member, ensure_absent};
use crate::rules::model::{Conversion, Destination, Rule};
use crate::rules::template::{Nullability, Renderer, Shape, Term};
use crate::semantic::Module;
use crate::syntax::pattern::same_code;
use crate::syntax::{Code, File, Node};

impl Rewriter<'_, '_> {
    pub(super) fn update_attribute(
        self,
        rule: &Rule,
        attribute: Node<'_>,
        destination: &Destination,
        conversion: Option<&Conversion>,
        effects: &mut Effects,
    ) -> Edits {
        let (body, value) = (attribute.parent().unwrap_or(attribute), attribute.value());
        let converted = match conversion {
            None => None,
            Some(Conversion::Replace(template)) => {
                Some(Term::opaque(render_replacement(rule, template.node(), value)?, Nullability::Possible))
            }
            Some(conversion) => {
                let is_in_place =
                    matches!(destination, Destination::Same) && !rule.settings.runs_once && rule.split.is_none();
                let folder = self.create_folder(rule, body, attribute);
                let (keeps_null, only_constants) = (rule.keeps_null, rule.settings.only_constants);
                Converter { folder, cache: self.cache, attribute, keeps_null, is_in_place, only_constants }
                    .convert(conversion, value, effects)?
            }
        };
        let converted = converted.filter(|converted| !is_same_code(&converted.code, value));
        if converted.as_ref().is_some_and(Term::is_null) {
            return Ok(vec![attribute.remove()]);
        }
        let new_value = converted.as_ref().map(|converted| &converted.code);
        let replacement = new_value.map(|code| value.replace(code));
        match destination {
            Destination::Same => {
                new_value.iter().try_for_each(|code| constraints::check_replacement_context(value, code))?;
                Ok(Vec::from_iter(replacement))
            }
            Destination::Rename(name) => {
                ensure_absent(body, name)?;
                constraints::check_new_attribute(body, name, new_value.unwrap_or(&Code::of(value)))?;
                Ok(std::iter::once(attribute.rename(name)).chain(replacement).collect())
            }
            Destination::Move { levels_up, path } => {
                let value = converted.unwrap_or_else(|| Term::of(value, self.module));
                insertion::move_attribute(attribute, value, *levels_up, path, effects)
            }
        }
    }
}

/// Returns `template` with the captures of the rule's pattern in `location`, unfolded.
fn render_replacement(rule: &Rule, template: Node<'_>, location: Node<'_>) -> Result<Code, NoFixReason> {
    let captures = rule.matcher.match_pattern(location.into()).unwrap_or_default();
    Renderer { captures: &captures, location, inner: &|code| Ok(Code::of(code)) }.render(template)
}

fn is_same_code(code: &Code, value: Node<'_>) -> bool {
    code.text == value.detached()
        || File::expression("", &code.line_value()).root().is_ok_and(|root| same_code(root.value(), value))
}

pub(super) fn set_attribute(rule: &Rule, body: Node<'_>, template: Node<'_>, effects: &mut Effects) -> Edits {
    let name = rule.target_name();
    let Some(value) = body.get(name) else {
        ensure_absent(body, name)?;
        return create_attribute(body, name, &render_replacement(rule, template, body)?, effects);
    };
    let code = render_replacement(rule, template, value)?;
    if is_same_code(&code, value) {
        return Ok(Vec::new());
    }
    constraints::check_replacement_context(value, &code)?;
    Ok(vec![value.replace(&code)])
}

fn create_attribute(body: Node<'_>, name: &str, code: &Code, effects: &mut Effects) -> Edits {
    constraints::check_new_attribute(body, name, code)?;
    effects.claim(body, name, false);
    Ok(vec![body.add_attribute(&Member::attribute(name, code).text)])
}

pub(super) fn pin_default(
    rule: &Rule,
    body: Node<'_>,
    default: &Term,
    module: &Module<'_>,
    effects: &mut Effects,
) -> Edits {
    let name = rule.target_name();
    if default.is_null() {
        return Ok(Vec::new());
    }
    let Some(node) = body.get(name) else { return create_attribute(body, name, &default.code, effects) };
    let value = Term::of(node, module);
    // The rules after a nested `default` rely on a value that is never null.
    let threshold = if rule.settings.runs_once { Nullability::Possible } else { Nullability::Likely };
    if value.nullability() < threshold || default.nullability() != Nullability::Never {
        return Ok(Vec::new());
    }
    // `coalesce` also skips an empty string, which a boolean or a number cannot be.
    let pinned = match default.shape {
        Shape::Bool(_) | Shape::Number(_) if !value.is_null() => {
            Term::call("coalesce", &[&value, default], Nullability::Never)
        }
        _ => value.guard(default.clone(), value.clone()),
    };
    Ok(vec![node.replace(&pinned.code)])
}
