//! `hook list` and `hook run`.

use std::path::Path;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::opencode::outdated_plugin;
use super::{NameRequest, respond_with_list};

use crate::cli::Outcome;
use crate::cli::args::HookRun;
use crate::cli::io::{Input, Io, RawRequest, tell};
use crate::cli::render::HookWithInput;
use crate::diagnostic::Client;
use crate::diagnostic::Refusal;
use crate::hook_test::{self, Tried};
use crate::hooks::{self, DecisionKind, Event, Request, Subject};
use crate::project::Project;
use crate::text::typo_of;
use crate::tools::{TOOLS, Tool};
use crate::workspace::Purpose;

pub fn list(io: &Io) -> Result<()> {
    let (project, _) = io.request::<NameRequest>(Input::Stdin)?;
    let hooks = project.hooks();
    let mut diagnostics = hooks.diagnostics.clone();
    diagnostics.extend(hooks.guards_that_cannot_start(&project.workspace));
    let mut entries = Vec::new();
    for entry in &hooks.entries {
        entries.push(entry.showing(entry.item.as_ref().map(HookWithInput)));
    }
    respond_with_list(io, &entries, &diagnostics)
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
    let mut raw = io.raw_request(Input::unless_given(args.tool.iter().chain(&args.args)))?;
    if raw.0.contains_key("confirmed") {
        return Err(outdated_plugin("`confirmed` of `hook run`").into());
    }
    fill(&mut raw, event, &args)?;
    let (workspace, mut request) = io.open::<Request>(raw)?;
    request.dry_run |= args.dry_run;
    request.agent = args.agent.or(request.agent);
    let clients = args.clients.list();
    if clients != [Client::Opencode] && request.host.is_some() {
        let message = "`--as` reads the hooks on disk as that client does; leave out `host`";
        return Err(Refusal::bad_request(message).into());
    }
    // A program names its host, and a person does not.
    let purpose = match request.host {
        Some(_) => Purpose::Ordinary,
        None => Purpose::RunHooksByHand,
    };
    let project = Project::new(workspace.with_purpose(purpose));
    if request.host.is_none() {
        hook_test::add_servers(&project, &mut request);
        request.respell_mcp_tool();
    }
    let mode = request.mode();
    let all = hook_test::try_event(&project, event, request, clients)?;
    if let [only] = all.as_slice() {
        io.respond(&only.response, |page, response| {
            page.hook_runs(event, response, mode)
        })?;
    } else {
        io.respond(&json!({"clients": all}), |page, _| {
            page.hook_runs_by_client(event, &all, mode)
        })?;
    }
    Ok(args
        .expect
        .map_or(Outcome::Done, |expected| compare(expected, &all)))
}

fn compare(expected: DecisionKind, all: &[Tried]) -> Outcome {
    let mut outcome = Outcome::Done;
    for Tried { client, response } in all {
        if response.decision == expected {
            continue;
        }
        let place = match all.len() {
            1 => String::new(),
            _ => format!(" in {}", client.title()),
        };
        let (expected, got) = (expected.name(), response.decision.name());
        tell(&format!(
            "jumpseat: expected {expected}, but the decision{place} is {got}"
        ));
        outcome = Outcome::Failed;
    }
    outcome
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
        if Tool::named(tool).is_none()
            && let Some(meant) = typo_of(tool, TOOLS.iter().flat_map(|tool| tool.names()))
        {
            tell(&format!(
                "jumpseat: `{tool}` is not a built-in tool; did you mean `{meant}`?"
            ));
        }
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
