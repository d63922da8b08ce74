//! The `_PROVIDER` placeholder: the provider block that configures a resource or data source.

use super::Rewriter;
use crate::rules::template::{Binding, Folder, Term};
use crate::syntax::Node;
use std::rc::Rc;

impl<'r, 'm> Rewriter<'r, 'm> {
    /// Binds `_PROVIDER` for the top-level block of `body`. Its arguments are `null` unless exactly one block in the module matches.
    pub(super) fn bind_provider<'a>(self, folder: Folder<'a, 'm>, body: Node<'a>) -> Folder<'a, 'm>
    where
        'r: 'a,
    {
        let resolve = move |path: &[&str]| match self.find_provider_block(body.top_level()) {
            Some(block) => Folder::new(self.module, block).read_argument(block, path),
            None => Ok(Term::null()),
        };
        folder.bind("_PROVIDER", Binding::Resolver(Rc::new(resolve)))
    }

    fn find_provider_block(self, resource: Node<'_>) -> Option<Node<'m>> {
        let address = match resource.get("provider") {
            Some(provider) => provider.text().trim_matches('"'),
            None => resource.label(0).split('_').next()?,
        };
        let (name, alias) = address.split_once('.').map_or((address, None), |(name, alias)| (name, Some(alias)));
        let blocks = self.cache.provider_blocks.get_or_init(|| self.module.blocks("provider").collect());
        let mut matching = blocks
            .iter()
            .filter(|block| block.label(0) == name && block.get("alias").and_then(Node::string).as_deref() == alias);
        matching.next().copied().filter(|_| matching.next().is_none())
    }
}
