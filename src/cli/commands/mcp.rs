use anyhow::Result;

use super::{NameRequest, respond_with_list};
use crate::cli::io::{Input, Io};
use crate::opencode::{UserConfig, servers};

pub fn list(io: &Io) -> Result<()> {
    let (project, request) = io.request::<NameRequest>(Input::Stdin)?;
    let user = UserConfig::default().with_files(&project.workspace);
    let entries = servers::entries(project.servers(), &user, request.host);
    respond_with_list(io, &entries, &project.servers().diagnostics)
}
