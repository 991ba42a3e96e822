//! `opencode setup`: all that the plugin registers and pins.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::UserConfig;
use super::commands::{Command, commands};
use super::native::{NativeAgent, native_agents};
use super::offers::{ToolOffer, offers};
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

const PINNED_CHANGED: &str = "Hooks or their settings have changed on disk. Those from the start \
    still apply; restart OpenCode to use the new ones.";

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
    let instructions = instructions::load(workspace);
    let prompts = Catalog::<Prompt>::load(workspace);
    let skills = skills::load(workspace);
    let agents = Catalog::<Agent>::load(workspace);
    let hooks = all_hooks(workspace, &agents);
    let settings = workspace.settings();

    let mut notices = hooks.notices(workspace);
    notices.extend(settings.diagnostics.iter().map(Diagnostic::notice));

    let on_disk = Pinned {
        hooks: hooks.pinned(),
        settings: settings.agents(),
    };
    if let Some(pinned) = &request.pinned
        && *pinned != on_disk
    {
        notices.push(PINNED_CHANGED.to_owned());
    }
    let pinned = request.pinned.unwrap_or(on_disk);

    let mut diagnostics = Vec::new();
    diagnostics.extend_from_slice(&instructions.diagnostics);
    diagnostics.extend_from_slice(&prompts.diagnostics);
    diagnostics.extend_from_slice(&skills.diagnostics);
    diagnostics.extend_from_slice(&agents.diagnostics);
    // Hooks and settings have notices of their own, so this one leaves them out.
    notices.extend(unloaded_files_notice(&diagnostics));
    diagnostics.extend_from_slice(&hooks.diagnostics);
    diagnostics.extend_from_slice(&settings.diagnostics);

    let mut watch = Vec::new();
    for folders in [&prompts.folders, &skills.folders, &agents.folders] {
        for folder in folders {
            watch.push(folder.to_string_lossy().into_owned());
        }
    }

    let natives = if pinned.settings.native_agents {
        native_agents(&agents, &user, request.host)
    } else {
        Vec::new()
    };
    Response {
        commands: commands(&prompts, &skills, &user),
        tools: offers(&prompts, &skills, &agents, &natives),
        agents: natives,
        listeners: listeners(&pinned.hooks),
        pinned,
        mcp_servers: user.mcp_servers,
        watch,
        notices,
        diagnostics,
    }
}

fn listeners(hooks: &[PinnedHook]) -> Vec<Listener> {
    let mut listeners = BTreeSet::new();
    for pinned in hooks {
        for event in pinned.hook.events() {
            listeners.insert(Listener {
                event,
                agent: pinned.hook.agent.clone(),
            });
        }
    }
    listeners.into_iter().collect()
}

fn unloaded_files_notice(diagnostics: &[Diagnostic]) -> Option<String> {
    let mut paths: Vec<&str> = diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.severity == Severity::Error)
        .map(|diagnostic| diagnostic.path.as_str())
        .collect();
    paths.dedup();
    if paths.is_empty() {
        return None;
    }
    Some(format!(
        "{} did not load in full: {}. /copilot-inspect says why.",
        counted(paths.len(), "Copilot file"),
        some_of(&paths)
    ))
}
