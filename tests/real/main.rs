//! Tests of the built binary against real Terraform, OpenTofu, the kubectl provider and a Kubernetes API server.
//! Run them with `.ci/real`, which installs those first.

#[macro_use]
mod harness;

mod count_to_for_each;
mod evaluator;
mod formatting;
mod generated;
mod hoist_provisioner;
mod kubectl;
mod modernize;
mod refactor;
mod self_reference;
mod upgrade;
