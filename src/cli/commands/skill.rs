use anyhow::Result;

use super::{NameRequest, required_name, respond_with_list};
use crate::catalog::Catalog;
use crate::cli::args::Named;
use crate::cli::io::Io;
use crate::opencode::UserConfig;
use crate::{inspect, skills};

pub fn list(io: &Io) -> Result<()> {
    let (workspace, _) = io.request::<NameRequest>(false)?;
    respond_with_list(
        io,
        &inspect::skills(
            &workspace,
            &Catalog::load(&workspace),
            &UserConfig::default().with_files(&workspace),
        ),
    )
}

pub fn show(io: &Io, args: Named) -> Result<()> {
    let (workspace, request) = io.request::<NameRequest>(false)?;
    io.respond(
        &skills::show(
            &workspace,
            &required_name(args.name, request.name, "skill show")?,
        )?,
        |page, shown| {
            page.markdown(&shown.text);
            page.problems(&shown.diagnostics);
        },
    )
}
