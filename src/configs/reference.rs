//! A traversal that refers to a declaration.

use super::{Address, StaticContext, is_json, static_context};
use crate::syntax::prescan::find_word_suffixes;
use crate::syntax::{File, Fragment, Kind, Node};

#[derive(Clone, Copy)]
pub(crate) struct Reference<'a> {
    pub(crate) address: Address<'a>,
    /// The whole traversal, with any steps after the address.
    pub(crate) node: Node<'a>,
    /// The step that holds the address's name.
    pub(crate) name_step: Node<'a>,
}

impl<'a> Reference<'a> {
    pub(crate) fn of(node: Node<'a>) -> Option<Self> {
        let root = node.only(Kind::Traversal)?.first_child()?.only(Kind::Variable)?;
        let names = node.steps().take_while(|step| step.is(Kind::GetAttr));
        let (address, words) = Address::from_words(std::iter::once(root).chain(names).map(Node::name))?;
        let is_reference =
            !root.rebinds(root.text()) && static_context(node).is_none_or(StaticContext::allows_references);
        is_reference.then_some(Self { address, node, name_step: node.child(words - 1)? })
    }

    /// Every reference at or below `node`.
    pub(crate) fn within(node: Node<'a>) -> impl Iterator<Item = Self> {
        node.all(Kind::Traversal).filter_map(Self::of)
    }

    /// The part of the traversal that is the address.
    pub(crate) fn head(self) -> Fragment<'a> {
        Fragment::through(self.name_step)
    }

    /// The steps after the address.
    pub(crate) fn steps(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.head().later_steps()
    }

    /// The first attribute that is read, after any instance key or splat.
    pub(crate) fn attribute(self) -> Option<Node<'a>> {
        self.steps().take(2).find(|step| step.is(Kind::GetAttr))
    }

    /// Returns the argument whose value contains this reference.
    pub(crate) fn attribute_node(self) -> Option<Node<'a>> {
        self.node.ancestors().find(|outer| outer.is(Kind::Attribute))
    }

    /// Returns the static context, if this reference is an address there and not a value.
    pub(crate) fn address_context(self) -> Option<StaticContext> {
        static_context(self.node).filter(|context| context.is_address())
    }

    /// Whether this is in a `moved` or `removed` block, where it describes the state.
    pub(crate) fn is_state_address(self) -> bool {
        self.address_context().is_some_and(StaticContext::is_state_address)
    }
}

/// Returns the references that `file` has in quotes, as in `depends_on = ["aws_instance.web"]`.
///
/// Their nodes belong to a variant of `file` in which the quotes are spaces.
pub(crate) fn find_quoted_references(file: &File) -> impl Iterator<Item = Reference<'_>> {
    let variant = file.get_or_create_variant(|| unquote_addresses(file)).and_then(|variant| variant.root().ok());
    let was_quoted = |reference: &Reference<'_>| {
        reference.address_context().is_some() && file.text()[..reference.node.start()].ends_with('"')
    };
    variant.into_iter().flat_map(Reference::within).filter(was_quoted)
}

fn unquote_addresses(file: &File) -> Option<String> {
    // JSON translation has unquoted these already.
    if is_json(file)
        || !["depends_on", "replace_triggered_by"]
            .iter()
            .any(|name| find_word_suffixes(file.text(), name).next().is_some())
    {
        return None;
    }
    let mut unquoted: Option<Vec<u8>> = None;
    for string in file.root().ok()?.all(Kind::String) {
        if !string.parent().is_some_and(|list| list.is(Kind::Tuple))
            || !static_context(string).is_some_and(StaticContext::is_address)
        {
            continue;
        }
        // An escape can only be in an instance key, which is dropped with all that follows it.
        let content = &string.text()[1..string.text().len() - 1];
        let kept = content.find("[\\").map_or(content, |index| &content[..index]);
        if File::expression("", kept).root().is_ok_and(|root| root.value().is(Kind::Traversal)) {
            let bytes = &mut unquoted.get_or_insert_with(|| file.text().into())[string.span().range()];
            bytes[0] = b' ';
            bytes[1 + kept.len()..].fill(b' ');
        }
    }
    String::from_utf8(unquoted?).ok()
}

/// Whether `node` is exactly `root.attribute`, such as `count.index`, with Terraform's own meaning.
pub(crate) fn is_symbol<'a>(code: impl Into<Fragment<'a>>, root: &str, attribute: &str) -> bool {
    let code: Fragment<'_> = code.into();
    let code = if code.is_whole() { code.node.unwrapped().into() } else { code };
    let mut parts = code.children();
    code.node.is(Kind::Traversal)
        && parts.next().is_some_and(|first| first.is(Kind::Variable) && first.text() == root && !first.rebinds(root))
        && parts.next().is_some_and(|step| step.is(Kind::GetAttr) && step.name() == attribute)
        && parts.next().is_none()
}
