use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::{NameRequest, respond_with_list};
use crate::cli::args::SetInput;
use crate::cli::io::{Input, Io};
use crate::cli::render::{PLAIN, Page, YELLOW};
use crate::mcp::StoredInput;
use crate::opencode::{UserConfig, servers};
use crate::project::Project;
use crate::workspace::Scope;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SetInputResponse")]
pub struct Response {
    id: String,
    /// The project whose servers get the value. `null` for the user's own servers.
    project: Option<String>,
    /// Those that use the input now.
    servers: Vec<String>,
    /// Whether the stored value changed.
    changed: bool,
}

pub fn list(io: &Io) -> Result<()> {
    let (project, request) = io.request::<NameRequest>(Input::Stdin)?;
    let user = UserConfig::default().with_files(&project.workspace);
    let entries = servers::entries(project.servers(), &user, request.host);
    respond_with_list(io, &entries, &project.servers().diagnostics)
}

pub fn set_input(io: &Io, args: &SetInput) -> Result<()> {
    let project = Project::new(io.workspace()?);
    let use_in = |scope| project.servers().use_of_input(&args.id, scope);
    let is_only_users =
        use_in(Scope::Project).servers.is_empty() && !use_in(Scope::User).servers.is_empty();
    // A project's file may just be broken, so a guess must not replace or remove the wrong value.
    let at_risk = if args.remove {
        Scope::Project
    } else {
        Scope::User
    };
    let may_guess =
        !StoredInput::of(&project.workspace, at_risk, &args.id).is_set(&project.workspace.env)?;
    let scope = if args.user || (is_only_users && may_guess) {
        Scope::User
    } else {
        Scope::Project
    };
    let usage = use_in(scope);
    let input = StoredInput::of(&project.workspace, scope, &args.id);
    let value = if args.remove {
        None
    } else {
        let label = usage.description.as_ref().unwrap_or(&args.id);
        Some(io.secret(&format!("{label}, for {}", receivers(&input.project)))?)
    };
    let response = Response {
        changed: input.set(&project.workspace.env, value)?,
        id: input.id,
        project: input.project,
        servers: usage.servers,
    };
    io.respond(&response, |page, response| {
        render(page, response, args.remove)
    })
}

fn render(page: &mut Page, response: &Response, is_removal: bool) {
    let done = match (is_removal, response.changed) {
        (false, _) => "is stored",
        (true, true) => "is removed",
        (true, false) => "had no stored value",
    };
    let (id, receivers) = (&response.id, receivers(&response.project));
    page.line(0, &[(PLAIN, &format!("`{id}` {done} for {receivers}."))]);
    if is_removal {
        return;
    }
    if response.servers.is_empty() {
        let doubt = "None of them uses that input; `jumpseat mcp list` shows which inputs they are missing. Your own servers need `--user`.";
        page.line(0, &[(YELLOW, doubt)]);
    } else {
        let names = response.servers.join(", ");
        let next = format!("These use it: {names}.");
        page.line(0, &[(PLAIN, &next)]);
    }
}

fn receivers(project: &Option<String>) -> String {
    match project {
        Some(root) => format!("the MCP servers of {root}"),
        None => "your own MCP servers".to_owned(),
    }
}
