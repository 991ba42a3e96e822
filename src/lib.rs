//! The implementation of the `jumpseat` command.
//!
//! This library is internal and may change in any release. What is stable is the command line and its JSON.
//!
//! Each module imports only from those declared after it, and only `cli` prints or exits.

#![warn(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

pub mod cli;

mod check;
mod doctor;

mod inspect;

mod opencode;

mod sysprompt;

mod agents;
mod instructions;
mod prompts;
mod skills;

mod hooks;

mod catalog;
mod tools;

mod workspace;

mod document;

mod diagnostic;
mod sys;
mod text;
mod threads;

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
