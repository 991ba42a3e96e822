use anyhow::Result;

use crate::cli::Outcome;
use crate::cli::args::Cost;
use crate::cli::io::{Io, tell};
use crate::cli::render::Page;
use crate::cost;
use crate::project::Project;
use crate::sysprompt::Model;
use crate::workspace::Purpose;

pub fn run(io: &Io, args: &Cost) -> Result<Outcome> {
    let model = match &args.model {
        Some(name) => Model::named(name)?,
        None => Model::default(),
    };
    // As `check` does, it heeds the project's settings in a CI job that trusts nothing.
    let project = Project::new(io.workspace()?.with_purpose(Purpose::CheckWithUser));
    let report = cost::report(&project, &args.paths, &model, args.host.unwrap_or_default());
    io.respond(&report, Page::cost_report)?;
    let tokens = report.every_request.size.tokens;
    if let Some(max) = args.max
        && tokens > max
    {
        tell(&format!(
            "jumpseat: every request costs about {tokens} tokens, which is over --max {max}"
        ));
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::Done)
}
