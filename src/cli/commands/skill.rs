use anyhow::Result;

use super::{NameRequest, required_name, respond_with_list};
use crate::cli::args::Named;
use crate::cli::io::{Input, Io};
use crate::opencode::UserConfig;
use crate::{inspect, skills};

pub fn list(io: &Io) -> Result<()> {
    let (project, _) = io.request::<NameRequest>(Input::Stdin)?;
    let user = UserConfig::default().with_files(&project.workspace);
    let entries = inspect::skill_entries(project.skills(), project.prompts(), &user);
    respond_with_list(io, &entries, &project.skills().diagnostics)
}

pub fn show(io: &Io, args: Named) -> Result<()> {
    let (project, request) = io.request::<NameRequest>(Input::Stdin)?;
    let name = required_name(args.name, request.name, "skill show")?;
    let shown = skills::show(&project.workspace, project.skills(), &name)?;
    io.respond(&shown, |page, shown| {
        page.markdown(&shown.text);
        page.diagnostics(&shown.diagnostics);
    })
}
