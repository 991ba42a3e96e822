use anyhow::Result;

use super::{NameRequest, required_name, respond_with_list};
use crate::cli::args::{Format, Resolve};
use crate::cli::io::{Io, print_bare, print_json, tell};
use crate::inspect;
use crate::opencode::UserConfig;
use crate::prompts::{self, Request, Typed};

pub fn list(io: &Io) -> Result<()> {
    let (workspace, _) = io.request::<NameRequest>(false)?;
    respond_with_list(
        io,
        &inspect::prompts(&workspace, &UserConfig::default().with_files(&workspace)),
    )
}

pub fn resolve(io: &Io, args: Resolve) -> Result<()> {
    let (workspace, request) = io.request::<Request>(!args.args.is_empty())?;
    let request = Request {
        name: required_name(args.name, request.name, "prompt resolve")?,
        args: if args.args.is_empty() {
            request.args
        } else {
            Some(Typed::Words(args.args))
        },
        file: args.file.or(request.file),
    };
    let resolved = prompts::resolve(&workspace, &request)?;
    if io.format == Format::Json {
        return print_json(&resolved);
    }
    // Stdout is the bare prompt, ready to pipe.
    print_bare(&resolved.text)?;
    resolved
        .diagnostics
        .iter()
        .for_each(|found| tell(&format!("jumpseat: {}", found.notice())));
    if !resolved.missing.is_empty() {
        tell(&format!(
            "jumpseat: no value for {}; pass each as NAME=VALUE",
            resolved.missing.join(", ")
        ));
    }
    Ok(())
}
