//! hclmend refactors Terraform and OpenTofu code, leaving every other byte as it was.
//!
//! ARCHITECTURE.md describes the layers, and `tests/layers.rs` enforces their order.

mod change;
mod cli;
#[path = "../codemods/mod.rs"]
mod codemods;
mod configs;
mod diagnostics;
mod driver;
mod engine;
mod eval;
mod output;
mod refactor;
mod rules;
mod semantic;
mod settings;
mod syntax;
mod text;
mod vfs;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
