//! The provider schema index. `schemas/generate.py` writes it and documents its format.

use super::Assets;
use crate::configs::Version;
use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

/// One provider's schemas, merged over its major versions.
pub(super) struct Index {
    pub(super) name: String,
    /// The release that each major version was generated from, oldest first.
    releases: Vec<Version>,
    bodies: Vec<Body>,
}

/// One line of the index, parsed on first use.
struct Body {
    line: &'static str,
    /// Sorted by name, then by major version.
    members: OnceLock<Vec<Member>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Primitive,
    List,
    Set,
    Map,
    Object,
    Dynamic,
}

/// An attribute, a block type or a resource type, as it is in a range of major versions.
#[derive(Clone, Copy)]
pub(super) struct Member {
    index: &'static Index,
    pub(super) name: &'static str,
    flags: &'static str,
    pub(super) first_major: u32,
    pub(super) last_major: u32,
    body: Option<usize>,
}

impl Index {
    /// Returns the index of the provider `hashicorp/NAME`, which is decompressed on the first call.
    pub(super) fn load(name: &str) -> Option<&'static Self> {
        static INDEXES: LazyLock<HashMap<String, OnceLock<Index>>> =
            LazyLock::new(|| Assets::iter().map(|path| (path.into_owned(), OnceLock::new())).collect());
        let path = format!("schemas/{name}.txt.gz");
        Some(INDEXES.get(&path)?.get_or_init(|| {
            let compressed = Assets::get(&path).expect("the path was listed").data;
            let text = std::io::read_to_string(flate2::read::GzDecoder::new(&*compressed));
            Self::parse(name, text.expect("the index is gzipped text").leak())
        }))
    }

    fn parse(name: &str, text: &'static str) -> Self {
        let mut lines = text.lines();
        Self {
            name: name.to_owned(),
            releases: lines.next().unwrap_or_default().split(' ').filter_map(Version::parse).collect(),
            bodies: lines.map(|line| Body { line, members: OnceLock::new() }).collect(),
        }
    }

    /// Returns the indexed release of `major`, or the newest one if that version is not indexed.
    pub(super) fn release(&self, major: u32) -> Version {
        self.releases.iter().copied().find(|release| release.0 == major).unwrap_or(self.newest_release())
    }

    /// Returns the indexed major version that is nearest to `major`.
    pub(super) fn clamp_major(&self, major: u32) -> u32 {
        major.clamp(self.releases[0].0, self.newest_release().0)
    }

    pub(super) fn newest_release(&self) -> Version {
        *self.releases.last().expect("the first line lists a release")
    }

    /// Returns the member whose children are `provider`, `resource` and `data`.
    pub(super) fn root(&'static self) -> Member {
        let body = Some(self.bodies.len() - 1);
        Member { index: self, name: "", flags: "Ob", first_major: 0, last_major: u32::MAX, body }
    }

    fn parse_member(&'static self, entry: &'static str) -> Option<Member> {
        let mut fields = entry.split(':');
        let (name, flags, (first, last)) = (fields.next()?, fields.next()?, fields.next()?.split_once('-')?);
        let body = fields.next().map(str::parse).transpose().ok()?;
        Some(Member {
            index: self,
            name,
            flags,
            first_major: first.parse().ok()?,
            last_major: last.parse().ok()?,
            body,
        })
    }
}

impl Member {
    fn all_children(self) -> &'static [Self] {
        let Some(body) = self.body.map(|number| &self.index.bodies[number]) else { return &[] };
        let parse_entry = |entry| self.index.parse_member(entry).expect("the index is well formed");
        body.members.get_or_init(|| body.line.split(' ').map(parse_entry).collect())
    }

    /// Returns the children that exist in `major`.
    pub(super) fn children(self, major: u32) -> impl Iterator<Item = Self> {
        self.all_children().iter().copied().filter(move |child| child.exists_in(major))
    }

    /// Returns the child `name` in every major version that has it, oldest first.
    pub(super) fn find_versions(self, name: &str) -> &'static [Self] {
        let children = self.all_children();
        &children
            [children.partition_point(|child| child.name < name)..children.partition_point(|child| child.name <= name)]
    }

    /// Returns the child `name` in `major`. One that the next major version introduces counts too, since a
    /// release of `major` that is newer than the indexed one may have it.
    pub(super) fn find_child(self, name: &str, major: u32) -> Option<Self> {
        let versions = self.find_versions(name);
        let introduced_next = versions.first().filter(|child| child.first_major == major + 1);
        versions.iter().find(|child| child.exists_in(major)).or(introduced_next).copied()
    }

    /// Returns [`Self::find_child`], or else the last version of the child before its removal.
    pub(super) fn find_child_or_removed(self, name: &str, major: u32) -> Option<Self> {
        let removed = || self.find_versions(name).iter().rfind(|child| child.last_major < major).copied();
        self.find_child(name, major).or_else(removed)
    }

    pub(super) fn exists_in(self, major: u32) -> bool {
        (self.first_major..=self.last_major).contains(&major)
    }

    pub(super) fn shape(self) -> Shape {
        match self.flags.as_bytes()[0] {
            b'P' => Shape::Primitive,
            b'L' => Shape::List,
            b'S' => Shape::Set,
            b'M' => Shape::Map,
            b'O' => Shape::Object,
            _ => Shape::Dynamic,
        }
    }

    pub(super) fn is_sequence(self) -> bool {
        matches!(self.shape(), Shape::List | Shape::Set)
    }

    /// Whether the value is an object with known attributes, or a collection of such objects.
    pub(super) fn has_children(self) -> bool {
        self.body.is_some()
    }

    pub(super) fn accepts_attribute(self) -> bool {
        self.flags.contains('a')
    }

    pub(super) fn accepts_block(self) -> bool {
        self.flags.contains('b')
    }

    pub(super) fn is_computed_only(self) -> bool {
        !self.accepts_attribute() && !self.accepts_block()
    }

    pub(super) fn is_required(self) -> bool {
        self.flags.contains('r')
    }

    pub(super) fn has_primitive_elements(self) -> bool {
        self.flags.contains('p')
    }

    pub(super) fn is_single_block(self) -> bool {
        self.flags.contains('1')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find_path(provider: &str, path: &str, major: u32) -> Option<Member> {
        path.split('.').try_fold(Index::load(provider)?.root(), |member, name| member.find_child(name, major))
    }

    #[test]
    fn members_differ_by_major_version() {
        assert!(find_path("helm", "resource.helm_release.set", 2).is_some_and(Member::accepts_block));
        assert!(find_path("helm", "resource.helm_release.set", 3).is_some_and(|set| !set.accepts_block()));
        assert!(find_path("aws", "resource.aws_db_instance.name", 4).is_some());
        assert!(find_path("aws", "resource.aws_db_instance.name", 5).is_none());
        assert!(find_path("aws", "resource.aws_vpc.arn", 6).is_some_and(Member::is_computed_only));
    }

    #[test]
    fn every_body_of_every_index_is_well_formed_and_sorted() {
        let mut total_bytes = 0;
        for path in Assets::iter() {
            let Some(name) = path.strip_circumfix("schemas/", ".txt.gz") else { continue };
            total_bytes += Assets::get(&path).unwrap().data.len();
            let index = Index::load(name).unwrap();
            for number in 0..index.bodies.len() {
                let children = Member { body: Some(number), ..index.root() }.all_children();
                assert!(children.is_sorted_by_key(|child| (child.name, child.first_major)), "{name}: body {number}");
            }
        }
        assert!((1..2_000_000).contains(&total_bytes), "the index has {total_bytes} bytes");
    }
}
