//! `opencode setup`: all that the plugin registers and pins.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::UserConfig;
use super::commands::{Command, commands};
use super::native::{NativeAgent, native_agents};
use super::tools::{ToolOffer, offers};
use crate::agents::{Agent, all_hooks};
use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Severity};
use crate::hooks::{Event, PinnedHook};
use crate::prompts::Prompt;
use crate::text::{counted, some_of};
use crate::tools::Host;
use crate::workspace::Workspace;
use crate::workspace::settings::AgentSettings;
use crate::{instructions, skills};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "SetupRequest")]
pub struct Request {
    pub host: Host,
    /// Names that the host knows of, besides those in its files.
    pub taken: UserConfig,
    /// On a refresh, from the first response. They are handed back unchanged.
    pub pinned: Option<Pinned>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pinned {
    pub hooks: Vec<PinnedHook>,
    pub settings: AgentSettings,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "SetupResponse")]
pub struct Response {
    pub commands: Vec<Command>,
    pub agents: Vec<NativeAgent>,
    pub tools: Vec<ToolOffer>,
    #[serde(flatten)]
    pub pinned: Pinned,
    /// When `hook run` has something to run.
    pub listeners: Vec<Listener>,
    pub mcp_servers: Vec<String>,
    /// Folders whose change calls for a refresh.
    pub watch: Vec<String>,
    /// What the user should be told.
    pub notices: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Listener {
    pub event: Event,
    /// Only while this agent is active.
    pub agent: Option<String>,
}

pub fn setup(workspace: &Workspace, request: Request) -> Response {
    let user = request.taken.with_files(workspace);
    let (prompts, skills, agents) = (
        Catalog::<Prompt>::load(workspace),
        skills::load(workspace),
        Catalog::<Agent>::load(workspace),
    );
    let hooks = all_hooks(workspace, &agents);
    let settings = workspace.settings();

    let mut notices = hooks.notices(workspace);
    notices.extend(settings.diagnostics.iter().map(Diagnostic::notice));
    let current = Pinned {
        hooks: hooks.pinned(),
        settings: settings.agents(),
    };
    if request
        .pinned
        .as_ref()
        .is_some_and(|pinned| *pinned != current)
    {
        notices.push("Hooks or their settings have changed on disk. Those from the start still apply; restart OpenCode to use the new ones.".to_owned());
    }
    let pinned = request.pinned.unwrap_or(current);
    let listeners = pinned.hooks.iter().flat_map(|PinnedHook { hook, .. }| {
        hook.events().map(|event| Listener {
            event,
            agent: hook.agent.clone(),
        })
    });
    let natives = if pinned.settings.native_agents {
        native_agents(&agents, &user, request.host)
    } else {
        Vec::new()
    };

    let of_files = [
        instructions::load(workspace).diagnostics.as_slice(),
        &prompts.diagnostics,
        &skills.diagnostics,
        &agents.diagnostics,
    ]
    .concat();
    notices.extend(faulty_files_notice(&of_files));
    Response {
        commands: commands(&prompts, &skills, &user),
        tools: offers(&prompts, &skills, &agents, &natives),
        agents: natives,
        listeners: BTreeSet::from_iter(listeners).into_iter().collect(),
        pinned,
        mcp_servers: user.mcp_servers,
        watch: [prompts.folders, skills.folders, agents.folders]
            .iter()
            .flatten()
            .map(|folder| folder.to_string_lossy().into_owned())
            .collect(),
        notices,
        diagnostics: [
            of_files.as_slice(),
            &hooks.diagnostics,
            &settings.diagnostics,
        ]
        .concat(),
    }
}

fn faulty_files_notice(diagnostics: &[Diagnostic]) -> Option<String> {
    let mut paths: Vec<&str> = diagnostics
        .iter()
        .filter(|found| found.severity == Severity::Error)
        .map(|found| found.path.as_str())
        .collect();
    paths.dedup();
    (!paths.is_empty()).then(|| {
        format!(
            "{} did not load in full: {}. /copilot-inspect says why.",
            counted(paths.len(), "Copilot file"),
            some_of(&paths)
        )
    })
}
