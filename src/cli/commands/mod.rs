//! One file for each family of commands.

pub(super) mod describe;
#[cfg(feature = "real-tests")]
pub(super) mod evaluate;
pub(super) mod examples;
pub(super) mod fix;
pub(super) mod refactor;
pub(super) mod upgrade;
