//! What the tests share. Starting Terraform is the cost, so put many cases in one plan.

mod namespace;
mod output;
mod plan;
mod sandbox;
mod seeds;
mod tools;

pub(crate) use namespace::run_in_loopback_namespace;
pub(crate) use output::Output;
pub(crate) use plan::Plan;
pub(crate) use sandbox::Sandbox;
pub(crate) use seeds::{pick, seeded};
pub(crate) use tools::{Engine, find_installed, isolated, tool};

/// Runs each of these functions of an [`Engine`] as two tests, one on Terraform and one on OpenTofu.
macro_rules! on_both_engines {
    ($($test:ident),+ $(,)?) => {
        mod terraform {
            $(#[test] fn $test() { super::$test($crate::harness::Engine::Terraform) })+
        }
        mod opentofu {
            $(#[test] fn $test() { super::$test($crate::harness::Engine::OpenTofu) })+
        }
    };
}
