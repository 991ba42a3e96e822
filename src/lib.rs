//! The implementation of the `jumpseat` command.
//!
//! This library is internal and may change in any release. What is stable is the command line and
//! its JSON.
//!
//! The modules are layers, in the order of the table in `docs/architecture.md`. Only `cli` prints or
//! exits.

#![warn(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

mod agents;
mod approval;
mod catalog;
mod check;
pub mod cli;
mod command;
mod contain;
mod cost;
mod diagnostic;
mod diff;
mod disk;
mod doctor;
mod document;
mod git;
mod hook_test;
mod hooks;
mod inspect;
mod instructions;
mod mcp;
mod opencode;
mod path;
mod permissions;
mod project;
mod prompts;
mod secrets;
mod session;
mod size;
mod skills;
mod sources;
mod sys;
mod sysprompt;
mod text;
mod threads;
mod tools;
mod transcript;
mod workspace;

/// Property tests give the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
