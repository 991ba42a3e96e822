use anyhow::Result;

use super::{NameRequest, required_name, respond_with_list};
use crate::cli::args::Named;
use crate::cli::io::Io;
use crate::opencode::UserConfig;
use crate::{agents, inspect};

pub fn list(io: &Io) -> Result<()> {
    let (workspace, request) = io.request::<NameRequest>(false)?;
    respond_with_list(
        io,
        &inspect::agents(
            &workspace,
            &UserConfig::default().with_files(&workspace),
            request.host,
        ),
    )
}

pub fn show(io: &Io, args: Named) -> Result<()> {
    let (workspace, request) = io.request::<NameRequest>(false)?;
    let name = required_name(args.name, request.name, "agent show")?;
    let shown = agents::show(
        &workspace,
        &name,
        request.host,
        &UserConfig::default().with_files(&workspace).mcp_servers,
    )?;
    io.respond(&shown, |page, shown| {
        page.markdown(&shown.text);
        page.problems(&shown.diagnostics);
    })
}
