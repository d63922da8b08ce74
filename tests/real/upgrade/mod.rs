//! `hclmend upgrade` against real Terraform versions and real providers.

mod aws;
mod examples;
mod helm;
mod kubernetes;
mod language;
