//! All that the plugin registers. Through `opencode setup`, the first release's plugin also pins
//! hooks in its own memory, so there a change needs a restart.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::commands::{Command, commands};
use super::names::fits_command;
use super::native::{NativeAgent, native_agents};
use super::notices::notices;
use super::offers::{ToolOffer, offers};
use super::{UserConfig, taken_names};
use crate::diagnostic::Diagnostic;
use crate::hooks::{Event, PinnedHook};
use crate::project::{Kinds, Project};
use crate::skills::withheld_names;
use crate::sysprompt::Config;
use crate::tools::Host;
use crate::workspace::settings::AgentSettings;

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
    /// The names under which OpenCode has its own copy of a skill, which the model may not get.
    pub withheld_skills: Vec<String>,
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

pub fn setup(project: &Project, request: Request) -> Response {
    let (workspace, hooks) = (&project.workspace, project.hooks());
    let on_disk = Pinned {
        hooks: hooks.pinned(),
        settings: workspace.settings().agents(),
    };
    let has_changed = request
        .pinned
        .as_ref()
        .is_some_and(|pinned| *pinned != on_disk);
    let pinned = request.pinned.unwrap_or(on_disk);
    let mut response = register(project, request.host, request.taken, pinned);

    let restart = request.host.restart();
    if let Some(notice) = hooks.trust_notice_ending(workspace, &format!("then {restart}")) {
        response.notices.insert(0, notice);
    }
    let mut events = response.pinned.hooks.iter().map(|pinned| pinned.hook.event);
    let has_later_events =
        events.any(|event| matches!(event, Event::PermissionRequest | Event::Notification));
    if has_later_events || project.servers().active().next().is_some() {
        response.notices.push(outdated_plugin(
            "MCP servers, and `permissionRequest` and `notification` hooks,",
            request.host,
        ));
    }
    let settings = workspace.settings().for_session();
    let has_model_limits = Config::find(workspace, &mut Vec::new()).is_some_and(|config| {
        config
            .rules
            .iter()
            .any(|valid| !valid.rule.hide_tools.is_empty())
    });
    if settings.enforce_prompt_tools || settings.rules_before_write || has_model_limits {
        response.notices.push(outdated_plugin(
            "`enforcePromptTools`, `rulesBeforeWrite` and `hideTools`",
            request.host,
        ));
    }
    if has_changed {
        response.notices.push(format!(
            "Hooks or their settings have changed on disk. Those from the start still apply; to \
             use the new ones, {restart}."
        ));
    }
    response
}

pub fn outdated_plugin(what: &str, host: Host) -> String {
    format!(
        "{what} need a newer plugin file. Run `jumpseat install`, with `--project` if the project has the file, then {}.",
        host.restart()
    )
}

pub fn register(project: &Project, host: Host, taken: UserConfig, pinned: Pinned) -> Response {
    let user = taken.with_project(project);
    // Instructions are not registered: each model request reads them afresh.
    let Kinds {
        prompts,
        skills,
        agents,
        hooks: _,
        servers: _,
        instructions: _,
    } = project.kinds();

    let mut watch = Vec::new();
    for folders in [&prompts.folders, &skills.folders, &agents.folders] {
        for folder in folders {
            watch.push(folder.to_string_lossy().into_owned());
        }
    }

    let mut notices = notices(project);
    let natives = if pinned.settings.native_agents {
        notices.extend(taken_names::notices(project, &user, &pinned.hooks, host));
        native_agents(agents, &user, host)
    } else {
        Vec::new()
    };
    let mut commands = commands(prompts, skills, &user);
    commands.retain(|command| fits_command(&command.name, host));
    Response {
        commands,
        withheld_skills: withheld_names(&project.workspace, skills, host),
        tools: offers(
            project,
            &natives,
            host,
            project.workspace.settings().budgets().catalog,
        ),

        agents: natives,
        listeners: listeners(&pinned.hooks),
        pinned,
        mcp_servers: user.mcp_servers,
        watch,
        notices,
        diagnostics: project.diagnostics(),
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
