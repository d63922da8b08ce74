//! Finds the programs that `.ci/tools` installs. A missing one fails the test.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Terraform,
    OpenTofu,
    /// Terraform 0.12.31, for code that 1.x refuses. It is given no providers.
    Legacy,
    /// Terraform 0.11.14, with no providers.
    Terraform011,
    /// Terraform with the current cloud providers, in a network namespace that has no route out.
    Providers,
}

impl Engine {
    pub(super) fn command(self) -> Command {
        match self {
            Self::Terraform => tool("terraform"),
            Self::OpenTofu => tool("tofu"),
            Self::Legacy => isolated(&find_installed("legacy/bin/terraform")),
            Self::Terraform011 => isolated(&find_installed("v011/bin/terraform")),
            Self::Providers => {
                let mut command = isolated(Path::new("unshare"));
                command.args(["--map-root-user", "--net"]).arg(find_installed("current/bin/terraform"));
                command
            }
        }
    }

    pub(super) fn find_plugin_directory(self) -> PathBuf {
        if self == Self::Providers { find_installed("providers/plugins") } else { plugins() }
    }
}

pub(crate) fn tool(name: &str) -> Command {
    isolated(&find_installed(&format!("current/bin/{name}")))
}

pub(crate) fn plugins() -> PathBuf {
    find_installed("current/plugins")
}

/// Inherits only `PATH`, so that no kubeconfig, proxy or `TF_*` setting of the developer's takes part.
pub(crate) fn isolated(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default()).stdin(Stdio::null());
    command
}

pub(crate) fn find_installed(relative: &str) -> PathBuf {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tools");
    let path = std::env::var_os("HCLMEND_TOOLS").map_or_else(default, PathBuf::from).join(relative);
    assert!(path.exists(), "{} is missing; run .ci/tools, or the whole suite with .ci/real", path.display());
    std::path::absolute(path).unwrap()
}
