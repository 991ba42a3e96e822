use anyhow::Result;

use super::{NameRequest, required_name, respond_with_list};
use crate::cli::args::Named;
use crate::cli::io::{Input, Io};
use crate::opencode::UserConfig;
use crate::{agents, inspect};

pub fn list(io: &Io) -> Result<()> {
    let (project, request) = io.request::<NameRequest>(Input::Stdin)?;
    let user = UserConfig::default().with_project(&project);
    let entries = inspect::agent_entries(project.agents(), &user, request.host);
    respond_with_list(io, &entries, &project.agents().diagnostics)
}

pub fn show(io: &Io, args: Named) -> Result<()> {
    let (project, request) = io.request::<NameRequest>(Input::Stdin)?;
    let name = required_name(args.name, request.name, "agent show")?;
    let user = UserConfig::default().with_project(&project);
    let shown = agents::show(project.agents(), &name, request.host, &user.mcp_servers)?;
    io.respond(&shown, |page, shown| {
        page.markdown(&shown.text);
        page.diagnostics(&shown.diagnostics);
    })
}
