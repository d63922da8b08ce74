//! Terraform's version constraints.

use std::fmt;

/// Major, minor and patch. A pre-release counts as its release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Version(pub(crate) u32, pub(crate) u32, pub(crate) u32);

impl Version {
    /// What Terraform had by this version is taken for granted, unless the module itself rules it out.
    pub(crate) const WIDELY_AVAILABLE: Self = Self(0, 13, 0);

    pub(crate) fn parse(text: &str) -> Option<Self> {
        Self::with_precision(text).map(|(version, _)| version)
    }

    /// The version, and how many of its numbers were written.
    fn with_precision(text: &str) -> Option<(Self, usize)> {
        let release = text.trim_prefix('v').split(['-', '+']).next()?;
        // Below the maximum, so that a next version exists.
        let number = |digits: &str| digits.parse().ok().filter(|number| *number < u32::MAX - 1);
        match release.split('.').map(number).collect::<Option<Vec<u32>>>()?[..] {
            [major] => Some((Self(major, 0, 0), 1)),
            [major, minor] => Some((Self(major, minor, 0), 2)),
            [major, minor, patch] => Some((Self(major, minor, patch), 3)),
            _ => None,
        }
    }

    fn next(self) -> Self {
        Self(self.0, self.1, self.2.saturating_add(1))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.2 {
            0 => write!(out, "{}.{}", self.0, self.1),
            patch => write!(out, "{}.{}.{patch}", self.0, self.1),
        }
    }
}

/// A set of versions. The default holds them all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    from: Version,
    below: Option<Version>,
    except: Vec<Version>,
}

impl Constraint {
    pub(crate) fn at_least(from: Version) -> Self {
        Self { from, ..Self::default() }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        text.split(',').try_fold(Self::default(), |all, term| Some(all.and(&Self::parse_term(term.trim())?)))
    }

    /// Parses a `required_version`, where `~> 1` has no upper bound, unlike in a provider constraint.
    pub(crate) fn parse_required_version(text: &str) -> Option<Self> {
        text.split(',').map(str::trim).try_fold(Self::default(), |all, term| {
            let parsed = Self::parse_term(term)?;
            let is_unbounded = term.starts_with("~>") && !term.contains('.');
            Some(all.and(&if is_unbounded { Self::at_least(parsed.from) } else { parsed }))
        })
    }

    fn parse_term(term: &str) -> Option<Self> {
        let operand = term.trim_start_matches(['<', '>', '=', '!', '~']);
        let (version, precision) = Version::with_precision(operand.trim_start())?;
        let between = |from, below| Self { from, below: Some(below), except: Vec::new() };
        Some(match &term[..term.len() - operand.len()] {
            "" | "=" => between(version, version.next()),
            "!=" => Self { except: vec![version], ..Self::default() },
            ">" => Self::at_least(version.next()),
            ">=" => Self::at_least(version),
            "<" => between(Version::default(), version),
            "<=" => between(Version::default(), version.next()),
            "~>" if precision == 3 => between(version, Version(version.0, version.1 + 1, 0)),
            "~>" => between(version, Version(version.0 + 1, 0, 0)),
            _ => return None,
        })
    }

    /// The versions in both.
    pub(crate) fn and(&self, other: &Self) -> Self {
        Self {
            from: self.from.max(other.from),
            below: self.below.into_iter().chain(other.below).min(),
            except: [&self.except[..], &other.except].concat(),
        }
    }

    pub(crate) fn oldest(&self) -> Option<Version> {
        let mut candidates =
            std::iter::successors(Some(self.from), |version| Some(version.next())).take(self.except.len() + 1);
        candidates.find(|version| !self.except.contains(version)).filter(|oldest| self.allows(*oldest))
    }

    /// Returns the upper bound, inclusive; `None` if there is none. An open number is `u32::MAX`.
    pub(crate) fn newest(&self) -> Option<Version> {
        Some(match self.below? {
            Version(major, 0, 0) => Version(major.saturating_sub(1), u32::MAX, u32::MAX),
            Version(major, minor, 0) => Version(major, minor - 1, u32::MAX),
            Version(major, minor, patch) => Version(major, minor, patch - 1),
        })
    }

    pub(crate) fn allows(&self, version: Version) -> bool {
        self.from <= version && self.below.is_none_or(|below| version < below) && !self.except.contains(&version)
    }
}
