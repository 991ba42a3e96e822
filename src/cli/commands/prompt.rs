use anyhow::Result;

use super::{NameRequest, required_name, respond_with_list};
use crate::cli::args::{Format, Resolve};
use crate::cli::io::{Input, Io, print_bare, print_json, tell};
use crate::inspect;
use crate::opencode::UserConfig;
use crate::prompts::{self, Request, Typed};
use crate::sysprompt;

pub fn list(io: &Io) -> Result<()> {
    let (project, _) = io.request::<NameRequest>(Input::Stdin)?;
    let user = UserConfig::default().with_files(&project.workspace);
    let entries = inspect::prompt_entries(project.prompts(), &user);
    respond_with_list(io, &entries, &project.prompts().diagnostics)
}

pub fn resolve(io: &Io, args: Resolve) -> Result<()> {
    let (project, mut request) = io.request::<Request>(Input::unless_given(&args.args))?;
    request.name = required_name(args.name, request.name, "prompt resolve")?;
    request.file = args.file.or(request.file);
    if !args.args.is_empty() {
        request.args = Some(Typed::Words(args.args));
    }
    let resolved = prompts::resolve(
        &project.workspace,
        project.prompts(),
        &request,
        &sysprompt::always_sent(&project),
    )?;
    if io.format == Format::Json {
        return print_json(&resolved);
    }
    // Stdout is the bare prompt, ready to pipe.
    print_bare(&resolved.text)?;
    for diagnostic in &resolved.diagnostics {
        tell(&format!("jumpseat: {}", diagnostic.notice()));
    }
    if !resolved.missing.is_empty() {
        let missing = resolved.missing.join(", ");
        let how = if missing.starts_with('$') {
            "pass the values in order"
        } else {
            "pass each as NAME=VALUE"
        };
        tell(&format!("jumpseat: no value for {missing}; {how}"));
    }
    Ok(())
}
