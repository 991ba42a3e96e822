//! `hook list` and `hook run`.

use std::path::Path;

use anyhow::Result;
use serde_json::{Map, Value};

use super::{NameRequest, respond_with_list};
use crate::agents::{Agent, all_hooks};
use crate::catalog::Catalog;
use crate::cli::Outcome;
use crate::cli::args::HookRun;
use crate::cli::io::{Io, RawRequest, tell};
use crate::diagnostic::Refusal;
use crate::hooks::{self, Event, Hooks, Request, Subject};
use crate::workspace::Workspace;

pub fn list(io: &Io) -> Result<()> {
    let (workspace, _) = io.request::<NameRequest>(false)?;
    respond_with_list(io, &all_hooks(&workspace, &Catalog::load(&workspace)))
}

pub fn run(io: &Io, args: HookRun) -> Result<Outcome> {
    let event = Event::named(&args.event).ok_or_else(|| {
        Refusal::unknown_name(
            "event",
            &args.event,
            Event::names(),
            "`jumpseat hook run --help` lists them",
        )
    })?;
    let mut raw = io.raw_request(args.tool.is_some() || !args.args.is_empty())?;
    fill(&mut raw, event, &args)?;
    let (workspace, mut request) = io.open::<Request>(raw)?;
    request.dry_run |= args.dry_run;
    request.agent = args.agent.or(request.agent);
    // Typing the command is consent. The plugin, which names its host, gives none.
    let workspace = if request.host.is_none() {
        workspace.with_consent()
    } else {
        workspace
    };
    let response = match request.hooks.take() {
        Some(pinned) => hooks::run(&workspace, event, &pinned, &request)?,
        None => {
            let mut loaded = load(&workspace, event, &mut request)?;
            let mut response = hooks::run(&workspace, event, &loaded.pinned(), &request)?;
            response.diagnostics.append(&mut loaded.diagnostics);
            response
                .diagnostics
                .extend(workspace.settings().diagnostics.clone());
            response
        }
    };
    io.respond(&response, |page, response| {
        page.hook_runs(event, response, request.mode())
    })?;
    if let Some(expected) = args.expect
        && expected != response.decision
    {
        tell(&format!(
            "jumpseat: expected {}, but the decision is {}",
            expected.name(),
            response.decision.name()
        ));
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::Done)
}

/// Makes a request of what stdin held, which may be a recorded payload, and `--tool` and `--arg`.
fn fill(RawRequest(fields): &mut RawRequest, event: Event, args: &HookRun) -> Result<(), Refusal> {
    hooks::camel_case_fields(fields);
    // A recorded payload names a folder on the machine where it was recorded.
    if fields.contains_key("timestamp")
        && let Some(Value::String(cwd)) = fields.get("cwd")
        && !Path::new(cwd).is_dir()
    {
        fields.shift_remove("cwd");
    }
    if let Some(tool) = &args.tool {
        fields.insert("toolName".to_owned(), tool.as_str().into());
    }
    let pairs = parse_pairs(&args.args)?;
    if event.row().subject != Subject::Tool {
        fields.extend(pairs);
    } else if !pairs.is_empty() {
        fields.insert("toolArgs".to_owned(), pairs.into());
    }
    Ok(())
}

fn parse_pairs(args: &[String]) -> Result<Map<String, Value>, Refusal> {
    let mut pairs = Map::new();
    for arg in args {
        let Some((key, value)) = arg.split_once('=') else {
            let message = format!("`--arg {arg}` has no value; write `--arg KEY=VALUE`");
            return Err(Refusal::bad_request(message));
        };
        pairs.insert(key.to_owned(), value.into());
    }
    Ok(pairs)
}

/// Reads an agent's file only when that agent is asked for, and settles its name.
fn load(workspace: &Workspace, event: Event, request: &mut Request) -> Result<Hooks, Refusal> {
    let mut hooks = hooks::load(workspace, Some(event));
    if request.agent == request.loaded_agent {
        request.loaded_agent = None;
    }
    for name in [&mut request.agent, &mut request.loaded_agent]
        .into_iter()
        .flatten()
    {
        let agents = Catalog::<Agent>::load_for(workspace, name);
        let (entry, agent) = agents.find(name)?;
        hooks.add_agent(workspace, entry, &agent.document);
        name.clone_from(&entry.name);
    }
    Ok(hooks)
}
