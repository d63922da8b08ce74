//! Instantiates the attributes and blocks of `add`, `replace_with` and `data_source`.

use super::fold::Folder;
use super::term::Term;
use crate::diagnostics::NoFixReason;
use crate::rules::dynamic::DynamicBlock;
use crate::rules::members::{Member, get_name, join_members};
use crate::syntax::{Kind, Node};

/// Returns the members of `template`. With `nullable`, each is absent where that expression is null.
pub(in crate::rules) fn render_body(
    template: Node<'_>,
    folder: &Folder<'_, '_>,
    nullable: Option<&Term>,
) -> Result<Vec<Member>, NoFixReason> {
    let guard = |when_null: Term, value: Term| nullable.map_or(value.clone(), |term| term.guard(when_null, value));
    let mut members = Vec::new();
    for member in template.structures() {
        let name = get_name(member);
        if member.is(Kind::Attribute) {
            let value = guard(Term::null(), folder.fold(member.value())?);
            members.extend((!value.is_null()).then(|| Member::attribute(name, &value.code)));
            continue;
        }
        let dynamic = DynamicBlock::of(member)?;
        let (content, iterator) = dynamic.map_or((member, name), |dynamic| (dynamic.content, dynamic.iterator));
        let collection =
            dynamic.map_or(Ok(Term::list(vec![Term::number(1.0)])), |dynamic| folder.fold(dynamic.for_each))?;
        // Both branches of the guard need one type, and a block that reads the key iterates over a map.
        let is_map = content.text().contains(&format!("{iterator}.key"));
        let collection = guard(if is_map { Term::object(Vec::new()) } else { Term::list(Vec::new()) }, collection);
        let Some(entries) = collection.as_entries() else {
            let contents = join_members(&render_body(content, &folder.bind_loop_variable(iterator)?, None)?);

            members.push(Member::dynamic(name, &collection.code, iterator, &contents));
            continue;
        };
        for (key, value) in entries {
            let element = Term::object(vec![("key".into(), key), ("value".into(), value)]);
            let inner = if dynamic.is_some() { &folder.bind_value(iterator, element) } else { folder };
            members.push(Member::block(name, &join_members(&render_body(content, inner, None)?)));
        }
    }
    Ok(members)
}
