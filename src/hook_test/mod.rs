//! Trying hooks without a session: one event in some clients, or the cases of `hook test`.

mod case;
mod files;
mod judge;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;

#[cfg(test)]
pub use case::WrittenCase;
pub use files::Suite;

use crate::diagnostic::{Client, Code, Diagnostic};
use crate::hooks::{DecisionKind, Dispatcher, Event, Mode, Request, Response};
use crate::opencode::UserConfig;
use crate::path::FilePath;
use crate::project::Project;

/// Tells `request` of the MCP servers that a session here would have.
pub fn add_servers(project: &Project, request: &mut Request) {
    let known = UserConfig::default().with_project(project).mcp_servers;
    request.mcp_servers.extend(known);
    request.mcp_plugins = project.servers().plugins();
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "HookTestResponse")]
pub struct Report {
    pub passed: usize,
    pub failed: usize,
    /// How many cases are only for other clients. They are not in `cases`.
    pub skipped: usize,
    pub cases: Vec<CaseReport>,
    /// What loading the hooks gave.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize, JsonSchema)]
pub struct CaseReport {
    pub name: String,
    pub path: FilePath,
    pub line: usize,
    /// In every client.
    pub passed: bool,
    pub clients: Vec<Attempt>,
}

/// One case in one client.
#[derive(Serialize, JsonSchema)]
pub struct Attempt {
    /// Why the case fails there.
    pub failure: Option<String>,
    #[serde(flatten)]
    pub tried: Tried,
}

/// One event in one client.
#[derive(Serialize, JsonSchema)]
pub struct Tried {
    pub client: Client,
    #[serde(flatten)]
    pub response: Response,
}

/// Fires the event in each of `clients`, with the hooks on disk.
pub fn try_event(
    project: &Project,
    event: Event,
    mut request: Request,
    clients: &[Client],
) -> Result<Vec<Tried>> {
    let active = project.hooks().active_hooks();
    let mut dispatcher = Dispatcher::new(
        &project.workspace,
        &active,
        &project.permissions().rules,
        request.mode(),
    );
    let mut all = try_in_each(project, &mut dispatcher, event, &mut request, clients)?;
    for tried in all
        .iter_mut()
        .filter(|tried| tried.client == Client::Opencode)
    {
        tried
            .response
            .diagnostics
            .extend(loading_diagnostics(project));
    }
    Ok(all)
}

pub fn test(project: &Project, suite: Suite, clients: &[Client]) -> Result<Report> {
    let active = project.hooks().active_hooks();
    let mut dispatcher = Dispatcher::new(
        &project.workspace,
        &active,
        &project.permissions().rules,
        Mode::Trace,
    );
    let mut cases = Vec::new();
    let mut skipped = 0;
    for mut case in suite.cases {
        let mut clients = clients.to_vec();
        clients.retain(|client| case.clients.is_empty() || case.clients.contains(client));
        if clients.is_empty() {
            skipped += 1;
            continue;
        }
        let mut attempts = Vec::new();
        for tried in try_in_each(
            project,
            &mut dispatcher,
            case.event,
            &mut case.request,
            &clients,
        )? {
            let failure = judge::failure(project, &case, &tried);
            attempts.push(Attempt { failure, tried });
        }
        cases.push(CaseReport {
            name: case.name,
            path: case.path,
            line: case.line,
            passed: attempts.iter().all(|attempt| attempt.failure.is_none()),
            clients: attempts,
        });
    }
    let passed = cases.iter().filter(|case| case.passed).count();
    Ok(Report {
        passed,
        failed: cases.len() - passed,
        skipped,
        cases,
        diagnostics: loading_diagnostics(project),
    })
}

fn try_in_each(
    project: &Project,
    dispatcher: &mut Dispatcher,
    event: Event,
    request: &mut Request,
    clients: &[Client],
) -> Result<Vec<Tried>> {
    // A hook knows its agent by file name, and the request may give any name that it answers to.
    let mut active = None;
    for name in [&mut request.agent, &mut request.loaded_agent]
        .into_iter()
        .flatten()
    {
        let (entry, agent) = project.agents().find(name)?;
        name.clone_from(&entry.name);
        active.get_or_insert(&agent.file);
    }
    let mut all = Vec::new();
    for &client in clients {
        let response = dispatcher.answer(event, request, client, active)?;
        all.push(Tried { client, response });
    }
    explain_other_losses(project, &mut all);
    Ok(all)
}

/// Where jumpseat's guard objects and another client allows, that client's run says why. This is for
/// the causes that it cannot see.
fn explain_other_losses(project: &Project, all: &mut [Tried]) {
    let own = all.iter().find(|tried| tried.client == Client::Opencode);
    let Some(run) = own.and_then(|own| own.response.runs.iter().find(|run| run.decided)) else {
        return;
    };
    let path = project.workspace.path_shown_as(&run.path);
    for Tried { client, response } in all {
        let is_explained = response.diagnostics.iter().any(|loss| loss.path == path);
        if response.decision == DecisionKind::Allow && !is_explained {
            let has_run = response.runs.iter().any(|run| run.path == path.shown());
            let what = if has_run {
                "sends this hook different input, which the hook allows; `--dry-run` shows both"
            } else {
                "runs no hook of this file for this event"
            };
            let message = format!("{} {what}", client.title());
            response
                .diagnostics
                .push(Diagnostic::new(Code::HookLost, &path, message));
        }
    }
}

fn loading_diagnostics(project: &Project) -> Vec<Diagnostic> {
    let settings = project.workspace.settings();
    [
        project.hooks().diagnostics.as_slice(),
        &project.permissions().diagnostics,
        &settings.diagnostics,
    ]
    .concat()
}
