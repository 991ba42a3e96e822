//! The real binary, in a throwaway home.

#![allow(clippy::disallowed_methods)]

mod agents;
mod approvals;
mod architecture;
mod check;
mod check_in_ci;
mod claude_hooks;
mod clients;
mod commands;
mod commands_and_skills;
mod conventions;
mod cost;
mod discovery;
mod docs;
mod fix;
mod fix_safety;
mod fuzzed;
mod generated_projects;
mod guards;
mod handlers;
mod handoffs;
mod hook_input;
mod hook_process;
mod hook_runs;
mod hook_test;
mod hooks;
mod install;
mod instructions;
mod limits;
mod loading;
mod log;
mod mcp;
mod noise;
mod permissions;
mod plugins;
mod prompts;
mod protect;
mod record;
mod release;
mod release_comparison;
mod reports;
mod revisions;
mod rows;
mod sandbox;
mod secrets;
mod session;
mod session_faults;
mod sources;
mod sysprompt;
mod system;
mod transcript;
mod trust;
mod turns;
#[cfg(unix)]
mod untrusted_tools;
#[cfg(windows)]
mod windows;
mod workflows;
mod worktrees;
