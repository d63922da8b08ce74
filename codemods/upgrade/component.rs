//! What can be upgraded: Terraform and the providers that have packs.

use super::schema::Index;
use crate::configs::Version;
use crate::diagnostics::{Error, ErrorKind};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Component {
    Terraform,
    Aws,
    Azurerm,
    Google,
    Helm,
    Kubernetes,
}

/// The last Terraform release with the old language is below this one.
pub(super) const TERRAFORM_0_12: Version = Version(0, 12, 0);
const TESTED_TERRAFORM: Version = Version(1, 15, 5);

impl Component {
    /// In the order in which the packs run.
    pub(crate) const ALL: [Self; 6] =
        [Self::Terraform, Self::Aws, Self::Azurerm, Self::Google, Self::Helm, Self::Kubernetes];

    pub(crate) fn name(self) -> &'static str {
        ["terraform", "aws", "azurerm", "google", "helm", "kubernetes"][self as usize]
    }

    /// Returns the component of the provider `hashicorp/NAME`.
    pub(super) fn from_provider(name: &str) -> Option<Self> {
        let name = if name == "google-beta" { "google" } else { name };
        Self::ALL[1..].iter().copied().find(|component| component.name() == name)
    }

    /// Returns the sources of the providers that share this component's versions.
    pub(super) fn provider_sources(self) -> Vec<String> {
        match self {
            Self::Terraform => Vec::new(),
            Self::Google => vec!["hashicorp/google".into(), "hashicorp/google-beta".into()],
            _ => vec![format!("hashicorp/{self}")],
        }
    }

    /// Returns the major versions that have a pack. Each pack upgrades from the version before it.
    pub(crate) fn pack_majors(self) -> std::ops::RangeInclusive<u32> {
        match self {
            Self::Terraform => 1..=1,
            Self::Aws => 3..=6,
            Self::Azurerm => 2..=4,
            Self::Google => 3..=7,
            Self::Helm | Self::Kubernetes => 2..=3,
        }
    }

    pub(crate) fn newest_major(self) -> u32 {
        *self.pack_majors().end()
    }

    /// Returns the release of `major` that an exact constraint is raised to.
    pub(super) fn get_release(self, major: u32) -> Version {
        Index::load(self.name()).map_or(TESTED_TERRAFORM, |index| index.release(major))
    }

    /// Returns the address of the vendor's upgrade guide for `major`.
    pub(crate) fn get_guide_url(self, major: u32) -> String {
        let page = match (self, major) {
            (Self::Terraform, _) => {
                return "https://developer.hashicorp.com/terraform/language/v1.1.x/upgrade-guides/0-12".into();
            }
            (Self::Aws, _) => format!("version-{major}-upgrade"),
            (Self::Azurerm, _) => format!("{major}.0-upgrade-guide"),
            (Self::Google, _) => format!("version_{major}_upgrade"),
            (Self::Helm | Self::Kubernetes, _) => format!("v{major}-upgrade-guide"),
        };
        format!("https://registry.terraform.io/providers/hashicorp/{self}/latest/docs/guides/{page}")
    }

    /// Splits the `NAME=VERSION` value of `flag`.
    fn parse_argument<'a>(flag: &str, argument: &'a str) -> Result<(Self, &'a str), Error> {
        let (name, version) = argument.split_once('=').ok_or_else(|| {
            Error::new(ErrorKind::Usage, format!("{flag} {argument}: expected NAME=MAJOR, such as aws=5"))
        })?;
        let component = Self::ALL.into_iter().find(|component| component.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::new(ErrorKind::Usage, format!("{flag} {argument}: there is no upgrade pack for `{name}`"))
                .help(format!("expected one of: {names}"))
        })?;
        Ok((component, version))
    }

    pub(super) fn parse_target(argument: &str) -> Result<(Self, u32), Error> {
        let (component, version) = Self::parse_argument("--to", argument)?;
        let major = version.parse().ok().filter(|major| component.pack_majors().contains(major)).ok_or_else(|| {
            let majors: Vec<String> = component.pack_majors().map(|major| major.to_string()).collect();
            Error::new(ErrorKind::Usage, format!("--to {argument}: there is no upgrade pack for {component} {version}"))
                .help(format!("the major versions of {component} with a pack are: {}", majors.join(", ")))
        })?;
        Ok((component, major))
    }

    /// `terraform=0` means 0.11, and `terraform=0.13` names a later one.
    pub(super) fn parse_start(argument: &str) -> Result<(Self, Version), Error> {
        let (component, text) = Self::parse_argument("--from", argument)?;
        let version = Version::parse(if component == Self::Terraform && text == "0" { "0.11" } else { text });
        let version = version.ok_or_else(|| {
            Error::new(ErrorKind::Usage, format!("--from {argument}: `{text}` is not a version, such as 3 or 3.74"))
        })?;
        if version.0 > component.newest_major() {
            let message = format!(
                "--from {argument}: the newest pack is {component} {}, and a downgrade is not supported",
                component.newest_major()
            );
            return Err(Error::new(ErrorKind::Usage, message));
        }
        Ok((component, version))
    }
}

impl fmt::Display for Component {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
