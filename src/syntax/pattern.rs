//! Matches expressions against patterns written in plain HCL.
//!
//! `_NAME` captures an expression or a name, `_` matches without capturing, and `__REST` captures
//! a run of elements or arguments. Spacing, comments and parentheses are ignored.

use super::file::File;
use super::fragment::Fragment;
use super::node::{Kind, Node};

#[derive(Clone)]
pub(crate) enum Capture<'a> {
    One(Fragment<'a>),
    /// A run of the elements of `list`, which may be empty.
    Run {
        list: Node<'a>,
        elements: Vec<Node<'a>>,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Captures<'p, 'a>(Vec<(&'p str, Capture<'a>)>);

impl<'a> Captures<'_, 'a> {
    pub(crate) fn get(&self, name: &str) -> Option<&Capture<'a>> {
        self.0.iter().find(|(own, _)| *own == name).map(|(_, capture)| capture)
    }

    pub(crate) fn node(&self, name: &str) -> Option<Node<'a>> {
        match self.get(name)? {
            Capture::One(fragment) => Some(fragment.node),
            Capture::Run { .. } => None,
        }
    }
}

/// The placeholder that this node of a pattern is, if it is one.
pub(crate) fn placeholder<'p>(node: Node<'p>) -> Option<&'p str> {
    let is_name = matches!(node.kind(), Kind::Variable | Kind::Binding | Kind::GetAttr)
        || (node.is(Kind::Name) && node.parent()?.is(Kind::Item));
    let name = is_name.then(|| node.name()).filter(|name| name.starts_with('_'))?;
    name.bytes().all(|byte| byte == b'_' || byte.is_ascii_uppercase() || byte.is_ascii_digit()).then_some(name)
}

pub(crate) fn is_run(node: Node<'_>) -> bool {
    placeholder(node).is_some_and(|name| name.starts_with("__"))
}

/// A pattern that is part of the program.
pub(crate) struct Pattern(File);

impl Pattern {
    pub(crate) fn new(text: &str) -> Self {
        Self(File::expression("pattern", text))
    }

    pub(crate) fn captures<'a>(&self, code: Node<'a>) -> Option<Captures<'_, 'a>> {
        captures(self.0.root().expect("a built-in pattern parses").value(), code.into())
    }
}

pub(crate) fn captures<'p, 'a>(pattern: Node<'p>, code: Fragment<'a>) -> Option<Captures<'p, 'a>> {
    let mut matcher = Matcher { captures: Captures::default(), is_pattern: true };
    matcher.matches(pattern.into(), code).then_some(matcher.captures)
}

/// Whether two expressions are the same but for spacing, comments and parentheses.
pub(crate) fn same_code<'a, 'b>(left: impl Into<Fragment<'a>>, right: impl Into<Fragment<'b>>) -> bool {
    Matcher { captures: Captures::default(), is_pattern: false }.matches(left.into(), right.into())
}

struct Matcher<'p, 'a> {
    captures: Captures<'p, 'a>,
    is_pattern: bool,
}

pub(crate) fn without_parens(code: Fragment<'_>) -> Fragment<'_> {
    if code.node.is(Kind::Parens) { without_parens(code.node.value().into()) } else { code }
}

impl<'p, 'a> Matcher<'p, 'a> {
    fn placeholder(&self, node: Node<'p>) -> Option<&'p str> {
        placeholder(node).filter(|_| self.is_pattern)
    }

    fn matches(&mut self, pattern: Fragment<'p>, code: Fragment<'a>) -> bool {
        let pattern = without_parens(pattern);
        let expected = pattern.node;
        if let Some(name) = self.placeholder(expected) {
            let fits = match expected.kind() {
                Kind::Variable => code.node.kind().is_expression(),
                Kind::Name => true,
                kind => code.node.is(kind),
            };
            return fits && self.bind(name, Capture::One(code));
        }
        let code = without_parens(code);
        let found = code.node;
        match expected.kind() {
            kind if kind != found.kind() => false,
            Kind::Variable => {
                expected.text() == found.text()
                    && (!self.is_pattern || expected.rebinds(expected.text()) || !found.rebinds(found.text()))
            }
            Kind::String => expected.text() == found.text() || expected.string() == found.string(),
            Kind::Keyword | Kind::Number | Kind::Name | Kind::Binding | Kind::Operator | Kind::Text => {
                expected.text() == found.text()
            }
            Kind::GetAttr | Kind::LegacyIndex => expected.name() == found.name(),
            Kind::Traversal => self.traversal(pattern, code),
            Kind::Tuple | Kind::Call => self.list(expected, found),
            Kind::Object => self.object(expected, found),
            Kind::Heredoc if expected.text().starts_with("<<-") != found.text().starts_with("<<-") => false,
            Kind::For if expected.text().starts_with('{') != found.text().starts_with('{') => false,
            Kind::Interpolation | Kind::IfDirective | Kind::ForDirective
                if strip_markers(expected) != strip_markers(found) =>
            {
                false
            }
            _ => self.pairwise(expected.children(), found.children()),
        }
    }

    fn pairwise(
        &mut self,
        expected: impl Iterator<Item = Node<'p>>,
        mut found: impl Iterator<Item = Node<'a>>,
    ) -> bool {
        { expected }.all(|expected| found.next().is_some_and(|found| self.matches(expected.into(), found.into())))
            && found.next().is_none()
    }

    /// A placeholder at the start of a traversal takes the steps that the pattern does not name.
    fn traversal(&mut self, pattern: Fragment<'p>, code: Fragment<'a>) -> bool {
        let Some(extra) = code.children().count().checked_sub(pattern.children().count()) else { return false };
        if extra == 0 {
            return self.pairwise(pattern.children(), code.children());
        }
        let (Some(start), Some(last)) = (pattern.children().next(), code.children().nth(extra)) else { return false };
        let head = Fragment::through(last);
        self.placeholder(start).is_some()
            && self.pairwise(pattern.children().skip(1), code.children().skip(extra + 1))
            && code.prefixes().any(|prefix| prefix == head)
            && self.matches(start.into(), head)
    }

    fn list(&mut self, pattern: Node<'p>, list: Node<'a>) -> bool {
        let Some(before) = pattern.children().position(|child| self.is_pattern && is_run(child)) else {
            return self.pairwise(pattern.children(), list.children());
        };
        let Some(length) = (list.children().count() + 1).checked_sub(pattern.children().count()) else { return false };
        let name = pattern.child(before).map_or_default(Node::text);
        // In `f(_A, __REST...)`, what is expanded must be part of the run.
        let ends_in_expansion = pattern.child(before + 1).is_some_and(|next| next.is(Kind::Ellipsis));
        pattern.has_ellipsis() == list.has_ellipsis()
            && (length > 0 || !ends_in_expansion)
            && self.pairwise(pattern.children().take(before), list.children().take(before))
            && self.pairwise(pattern.children().skip(before + 1), list.children().skip(before + length))
            && self.bind(name, Capture::Run { list, elements: list.children().skip(before).take(length).collect() })
    }

    /// Items with constant keys match in any order.
    fn object(&mut self, pattern: Node<'p>, object: Node<'a>) -> bool {
        let keys: Option<Vec<_>> = pattern
            .children()
            .map(|item| item.key().filter(|_| item.first_child().and_then(placeholder).is_none()))
            .collect();
        match keys.filter(|_| self.is_pattern) {
            Some(keys) => {
                keys.len() == object.children().count()
                    && keys.iter().zip(pattern.children()).all(|(key, item)| {
                        object.get(key).is_some_and(|value| self.matches(item.value().into(), value.into()))
                    })
            }
            None => self.pairwise(pattern.children(), object.children()),
        }
    }

    fn bind(&mut self, name: &'p str, capture: Capture<'a>) -> bool {
        match (self.captures.get(name), &capture) {
            _ if name.trim_matches('_').is_empty() => true,
            (None, _) => {
                self.captures.0.push((name, capture));
                true
            }
            (Some(Capture::One(first)), Capture::One(again))
                if first.node.kind().is_expression() && again.node.kind().is_expression() =>
            {
                same_code(*first, *again)
            }
            (Some(Capture::One(first)), Capture::One(again)) => {
                !first.node.name().is_empty() && first.node.name() == again.node.name()
            }
            (Some(Capture::Run { elements: first, .. }), Capture::Run { elements: again, .. }) => {
                first.len() == again.len() && first.iter().zip(again).all(|(first, again)| same_code(*first, *again))
            }
            _ => false,
        }
    }
}

/// Which of this template element's own braces have a `~`. One that is alone has no text to strip.
fn strip_markers(element: Node<'_>) -> Vec<bool> {
    if element.is(Kind::Interpolation) && element.parent().is_some_and(|template| template.child(1).is_none()) {
        return vec![false; 2];
    }
    let starts = std::iter::once(element.start()).chain(element.children().map(Node::end));
    let ends = element.children().map(Node::start).chain([element.end()]);
    let own = Vec::from_iter(starts.zip(ends).filter_map(|(start, end)| element.file.text().get(start..end))).join(" ");
    let braces = own.match_indices(['{', '}']);
    braces
        .map(|(at, brace)| if brace == "{" { own[at..].starts_with("{~") } else { own[..at].ends_with('~') })
        .collect()
}
