//! `opencode start`: reading a directory's files, at first and again for each message.

use std::collections::HashMap;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::agent::{Memo, RosterEntry};
use super::controls::Control;
use super::{Context, Moment};

use crate::hooks::Event;
use crate::opencode::commands::Command;
use crate::opencode::native::NativeAgent;
use crate::opencode::setup::Pinned;
use crate::opencode::{Deny, ToolOffer, UserConfig, handoffs, notices, setup};
use crate::text::{fingerprint, summary};
use crate::tools::{FileTool, Host, file_tools};
use crate::workspace::Purpose;

#[derive(Deserialize, JsonSchema)]
pub struct Start {
    /// Names that the host knows of, besides those in its files.
    #[serde(default)]
    taken: UserConfig,
    /// Why the same call has just failed. Only the user's own files are then read.
    failure: Option<String>,
}

/// What holds for a whole directory.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Registration {
    commands: Vec<Command>,
    agents: Vec<RegisteredAgent>,
    tools: Vec<ToolOffer>,
    /// Folders whose change calls for another `start`.
    watch: Vec<String>,
    /// The calls that make a step of a model request.
    file_tools: Vec<FileTool>,
    /// Whether a message is to come with the user's models.
    wants_models: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct RegisteredAgent {
    entry: RosterEntry,
    description: String,
    /// Permission rules that hide what it may not use.
    denies: Vec<Deny>,
    /// Granted tools that the host withholds unless the agent has a rule for them. The user's own rule is the one to give it.
    #[serde(default, rename = "toolsToName", skip_serializing_if = "Vec::is_empty")]
    tools_to_name: Vec<&'static str>,
    /// Handed back while this is the session's agent.
    #[schemars(with = "Value")]
    memo: Memo,
}

/// An agent as it is on disk.
pub struct FoundAgent {
    pub entry: RosterEntry,
    pub memo: Memo,
}

impl Moment for Start {
    type Output = ();

    fn purpose(&self) -> Purpose {
        purpose_after(self.failure.as_deref())
    }

    fn answer(self, context: &mut Context) -> Result<()> {
        note_failure(context, self.failure.as_deref());
        // A later start is for a change on disk, which reaches a server only through a session.
        let is_first = context.memory.directory.registration.is_empty();
        refresh(context, &self.taken);
        if is_first {
            context.update_servers(&self.taken);
        }
        Ok(())
    }
}

/// When the same call has just failed, the project's files are left unread.
pub fn purpose_after(failure: Option<&str>) -> Purpose {
    match failure {
        Some(_) => Purpose::UserOnly,
        None => Purpose::SetUp,
    }
}

/// Sets the registration if it has changed. While the project cannot be read, an earlier one stays
/// as it was, and there are no agents to return.
pub fn refresh(context: &mut Context, taken: &UserConfig) -> Option<Vec<FoundAgent>> {
    let project = context.project.clone();
    let workspace = &project.workspace;
    let earlier = context.memory.directory.settings.clone();
    if earlier.is_some() && !workspace.reads_project_files() {
        return None;
    }
    let settings = match context.record() {
        Some(record) => record.in_force.settings.agents.clone(),
        None => earlier.unwrap_or_else(|| workspace.settings().agents()),
    };
    let hooks = Vec::new();
    let setup = setup::register(
        &project,
        context.host,
        taken.clone(),
        Pinned { hooks, settings },
    );
    context
        .notices
        .extend(project.hooks().trust_notice(workspace));
    context.notices.extend(project.servers().trust_notice());
    context.notices.extend(setup.notices);
    // Reading these takes time, so it is done for a session's first message alone.
    if context.record().is_some() && !context.has_started() {
        context
            .notices
            .extend(notices::about_opencodes_skills(workspace));
    }
    if context.plugin_revision == 0 && context.any_agent_listens(Event::Notification) {
        context
            .notices
            .push(setup::outdated_plugin("`notification` hooks", context.host));
    }

    if context.plugin_revision == 0 && context.wants_rules_first() {
        context
            .notices
            .push(setup::outdated_plugin("Rules before a write", context.host));
    }
    let directory = &mut context.memory.directory;
    if directory.is_user_only && context.host == Host::Opencode1 {
        context.notices.push(format!(
            "This project's files could not be read at the start. They apply now, but for its \
             commands and agents to appear, {}.",
            context.host.restart()
        ));
    }
    directory.is_user_only = !workspace.reads_project_files();
    directory.mcp_servers = setup.mcp_servers;
    directory.mcp_plugins.extend(project.servers().plugins());
    // One whose removal is held back still runs, and guards must still know its tools' names.
    for name in directory.servers.keys() {
        if !directory.mcp_servers.contains(name) {
            directory.mcp_servers.push(name.clone());
        }
    }
    directory.withheld_skills = setup.withheld_skills;
    let mut registration = Registration {
        commands: setup.commands,
        agents: registered(setup.agents),
        tools: setup.tools,
        watch: setup.watch,
        file_tools: file_tools(),
        wants_models: setup.pinned.settings.use_models,
    };
    Control::add_to(&mut registration.commands);
    handoffs::add_command(&mut registration.commands);
    directory.settings = Some(setup.pinned.settings);

    let mut agents = Vec::new();
    for agent in &registration.agents {
        let (entry, memo) = (agent.entry.clone(), agent.memo.clone());
        agents.push(FoundAgent { entry, memo });
    }
    let print = fingerprint(json!(registration).to_string());
    if directory.registration != print {
        directory.registration = print;
        context.registration = Some(registration);
    }
    Some(agents)
}

pub fn note_failure(context: &mut Context, failure: Option<&str>) {
    let Some(failure) = failure else {
        return;
    };
    let effect = if context.record().is_some_and(|record| !record.is_user_only) {
        "This session keeps the hooks that it had"
    } else {
        "Your own hooks apply, and the project's do not"
    };
    context.notices.push(format!(
        "This project's Copilot files could not be read: {}. {effect}. Run `jumpseat check`.",
        summary(failure, 400)
    ));
}

fn registered(natives: Vec<NativeAgent>) -> Vec<RegisteredAgent> {
    let mut display_names = HashMap::new();
    for native in &natives {
        if native.hidden && native.name != native.agent {
            display_names.insert(native.agent.clone(), native.name.clone());
        }
    }
    let mut agents = Vec::new();
    for native in natives {
        let display_name = display_names.get(&native.agent).unwrap_or(&native.agent);
        agents.push(RegisteredAgent {
            memo: Memo {
                agent: native.agent.clone(),
                display_name: display_name.clone(),
                description: native.description.clone(),
                limits: native.limits,
            },
            entry: RosterEntry {
                name: native.name,
                agent: native.agent,
                mode: native.mode,
                hidden: native.hidden,
            },
            description: native.description,
            denies: native.denies,
            tools_to_name: native.tools_to_name,
        });
    }
    agents
}
