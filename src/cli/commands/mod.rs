//! A thin file per subcommand: fill the request from the arguments, call the core, respond.

pub mod agent;
pub mod check;
pub mod completions;
pub mod context;
pub mod cost;
pub mod diff;
pub mod doctor;
pub mod hook;
pub mod hook_test;
pub mod inspect;
pub mod install;
pub mod instructions_for;
pub mod log;
pub mod mcp;
pub mod opencode;
pub mod prompt;
pub mod skill;
pub mod sysprompt;
pub mod trust;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::io::Io;
use super::render::Listed;
use crate::catalog::Entry;
use crate::diagnostic::{Diagnostic, Refusal};
use crate::tools::Host;

/// The request of `skill show`, `agent show` and the lists.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct NameRequest {
    name: String,
    /// Whose tool names to show.
    host: Host,
}

/// The argument wins over the field.
fn required_name(
    argument: Option<String>,
    field: String,
    command: &str,
) -> Result<String, Refusal> {
    let name = argument.unwrap_or(field);
    if name.is_empty() {
        let message = format!("a name is missing; run `jumpseat {command} NAME`");
        return Err(Refusal::bad_request(message));
    }
    Ok(name)
}

fn respond_with_list<T: Listed + Serialize>(
    io: &Io,
    entries: &[Entry<T>],
    diagnostics: &[Diagnostic],
) -> Result<()> {
    let response = json!({T::KEY: entries, "diagnostics": diagnostics});
    io.respond(&response, |page, _| {
        page.entries(entries);
        page.diagnostics(diagnostics);
    })
}
