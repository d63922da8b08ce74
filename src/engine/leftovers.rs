//! Checks that a removed address no longer occurs as a token sequence, in any block type.
//!
//! This is independent of `find_references`, so a construct that Terraform adds later causes a refusal and not a
//! dangling reference.

use crate::configs::{Address, AddressKind, FileKind, Reference, StaticContext, static_context};
use crate::diagnostics::{Error, ErrorKind};
use crate::semantic::Module;
use crate::syntax::token::{TokenKind, tokens};
use crate::syntax::{Kind, Node};
use crate::text::Span;
use foldhash::HashMap;
use std::collections::BTreeSet;
use std::path::Path;

/// Each removed address by the words that spell it.
type Spellings<'a> = HashMap<Vec<&'a str>, Address<'a>>;

pub(super) fn ensure_no_leftovers<'m>(module: Module<'m>, removed: &[Address<'m>]) -> Result<(), Error> {
    if removed.is_empty() {
        return Ok(());
    }
    let get_words = |address: Address<'m>| {
        let prefix = (address.kind != AddressKind::Resource).then(|| address.kind.prefix());
        prefix.into_iter().chain(address.kind.has_type().then_some(address.type_name)).chain([address.name]).collect()
    };
    let spellings: Spellings<'m> = removed.iter().map(|&address| (get_words(address), address)).collect();
    search_module(module, &spellings)?;
    for code in module.find_generated_code() {
        if let Some(address) = removed.iter().find(|address| code.text().contains(&address.to_string())) {
            return Err(code.refuse(format!("this code, which Terragrunt adds to the module, refers to `{address}`")));
        }
    }
    for variable in removed.iter().filter(|address| address.kind == AddressKind::Variable) {
        if let Some(argument) = module.callers().iter().find_map(|call| call.find_arguments(variable.name).ok()?.pop())
        {
            return Err(argument.refuse(format!("this would still set `{variable}`, which is no longer declared")));
        }
    }
    let visible = spellings.into_iter().filter_map(|(words, address)| match address.kind {
        AddressKind::Local | AddressKind::Variable => None,
        AddressKind::Output => Some((vec![address.name], address)),
        _ => Some((words, address)),
    });
    search_callers(module, &visible.collect(), &mut vec![module.path])
}

fn search_callers<'m>(
    module: Module<'m>,
    spellings: &Spellings<'m>,
    call_stack: &mut Vec<&'m Path>,
) -> Result<(), Error> {
    if spellings.is_empty() {
        return Ok(());
    }
    let calls = module.module_calls();
    for calls in calls.chunk_by(|left, right| left.caller.path == right.caller.path) {
        let caller = calls[0].caller;
        if call_stack.contains(&caller.path) {
            continue;
        }
        let prefixed = calls.iter().flat_map(|call| {
            spellings.iter().map(|(words, address)| ([&["module", call.node.label(0)], &words[..]].concat(), *address))
        });
        let mut prefixed: Spellings<'m> = prefixed.collect();
        search_module(caller, &prefixed)?;
        // An output is visible to the direct caller only.
        prefixed.retain(|_, address| address.kind != AddressKind::Output);
        call_stack.push(caller.path);
        search_callers(caller, &prefixed, call_stack)?;
        call_stack.pop();
    }
    Ok(())
}

fn search_module<'m>(module: Module<'m>, spellings: &Spellings<'m>) -> Result<(), Error> {
    /// With more names than this, searching each file for each name costs more than tokenizing it.
    const MAX_SEARCHED_NAMES: usize = 8;
    let names: BTreeSet<&str> = spellings.values().map(|address| address.name).collect();
    let may_match = |text: &str| {
        names.len() > MAX_SEARCHED_NAMES || text.is_empty() || names.iter().any(|name| text.contains(name))
    };
    let unrecognized = module.directory.files_of_kind(|kind| kind == FileKind::Unrecognized);
    for file in module.files().chain(unrecognized).filter(|file| may_match(file.text())) {
        for (span, address) in find_spellings(file.text(), spellings) {
            let Some(root) = module.snapshot.parse(file) else { break };
            ensure_exempt(module, root, span, address)?;
        }
        if file.text().is_empty() {
            module.snapshot.parse(file);
        }
    }
    let word = if names.len() == 1 { names.first().copied().unwrap_or_default() } else { "" };
    for test in module.find_tests([word]) {
        let (root, scopes) = (test.root, Vec::from_iter(test.module_scopes()));
        for (span, address) in find_spellings(root.file.text(), spellings) {
            let node = root.last_started_by(span.start);
            // Outside an assertion, `var.NAME` is the test's own variable.
            let is_ours =
                address.kind != AddressKind::Variable || node.ancestors().any(|outer| outer.is_block("assert"));
            if is_ours && scopes.contains(&node.top_level()) {
                ensure_exempt(module, root, span, address)?;
            }
        }
    }
    Ok(())
}

/// Fails unless the words at `span` mean something other than `address`, or describe the state.
fn ensure_exempt(module: Module<'_>, root: Node<'_>, span: Span, address: Address<'_>) -> Result<(), Error> {
    let node = root.last_started_by(span.start);
    // With `for_each`, the word after `module.NAME.` is an instance key and not an output.
    let is_instance_key = || {
        let call = node
            .parent()
            .and_then(Reference::of)
            .filter(|call| call.steps().next().is_some_and(|step| step.is(Kind::GetAttr)));
        call.and_then(|call| module.declaration(call.address)).is_some_and(|call| call.attribute("for_each").is_some())
    };
    let is_exempt = match (static_context(node), node.kind()) {
        (Some(context), Kind::String) => !context.is_address() || context.is_state_address(),
        (Some(StaticContext::ImportTo), _) => false,
        (Some(context), _) => context.is_state_address() || !context.allows_references(),
        (None, Kind::Variable) => {
            node.rebinds(node.text()) || (address.kind == AddressKind::Output && is_instance_key())
        }
        (None, _) => true,
    };
    if is_exempt {
        return Ok(());
    }
    Err(Error::at(
        ErrorKind::Refused,
        &root.file.source,
        span,
        format!("this would still refer to `{address}`, which is no longer declared"),
    ))
}

/// Returns each chain of dotted words in `text`, or in one of its strings, that starts with one of `spellings`.
fn find_spellings<'a>(text: &'a str, spellings: &Spellings<'a>) -> Vec<(Span, Address<'a>)> {
    let max_length = spellings.keys().map(Vec::len).max().unwrap_or(0);
    let mut found = Vec::new();
    let mut look_up = |words: &[&'a str]| {
        let key = words.strip_prefix(&["resource"]).unwrap_or(words);
        found.extend(
            spellings.get(key).filter(|_| key.len() <= max_length).map(|address| (Span::of(words[0], text), *address)),
        );
    };
    // An instance key does not end a chain, so each bracket depth has its own.
    let (mut chain, mut outer_chains, mut follows_dot) = (Vec::new(), Vec::new(), false);
    for token in tokens(text).filter(|token| !token.is_comment() && token.kind != TokenKind::Newline) {
        match (token.kind, token.text(text)) {
            (TokenKind::Word, word) => {
                if !follows_dot {
                    chain.clear();
                }
                // After `f().`, the chain is of attributes.
                if !follows_dot || !chain.is_empty() {
                    chain.push(word);
                    look_up(&chain[..chain.len().min(max_length + 2)]);
                }
            }
            (TokenKind::QuotedText, content) if content.len() < 256 => {
                let words: Vec<&str> = content.split(['.', '[']).take(max_length + 1).collect();
                (2..=words.len()).for_each(|length| look_up(&words[..length]));
            }
            (TokenKind::Open, bracket) => {
                let suspended = std::mem::take(&mut chain);
                outer_chains.push(if bracket == "[" { suspended } else { Vec::new() });
            }
            (TokenKind::Close, _) => chain = outer_chains.pop().unwrap_or_default(),
            (_, "." | "*") | (TokenKind::Number, _) => {}
            _ => chain.clear(),
        }
        follows_dot = token.text(text) == ".";
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_is_matched_from_its_start_and_through_instance_keys() {
        let address = Address::parse("t.n").unwrap();
        let count = |words: &[&'static str], text| {
            find_spellings(text, &Spellings::from_iter([(words.to_vec(), address)])).len()
        };
        assert_eq!(count(&["t", "n"], "a = [t.n.id, resource.t.n, \"${t . n}\", \"t.n\"]"), 4);
        assert_eq!(count(&["t", "n"], "a = [data.t.n, f().t.n, t.n2] # t.n"), 0);
        assert_eq!(count(&["module", "m", "t", "n"], "to = module.m[var.key].t.n[0]"), 1);
    }
}
