//! `opencode start`: reading a directory's files, at first and again for each message.

use std::collections::HashMap;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::agent::{Memo, RosterEntry};
use super::needs::{self, Needs};
use super::{Context, Moment};
use crate::hooks::{Event, PinnedHook};
use crate::opencode::commands::Command;
use crate::opencode::native::NativeAgent;
use crate::opencode::{Deny, ToolOffer, UserConfig, setup};
use crate::text::{fingerprint, summary};
use crate::tools::{FileTool, Host, file_tools};
use crate::workspace::Purpose;

/// A timer in JavaScript cannot wait much longer.
const LONGEST_WAIT_SEC: f64 = 1_000_000.0;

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
    /// The longest that the hooks of a message can take. With 0 there are none.
    message_hook_seconds: f64,
    /// For a session that has had no answer yet, unless its agent is one of `agents`.
    needs: Needs,
}

#[derive(Serialize, JsonSchema)]
pub struct RegisteredAgent {
    entry: RosterEntry,
    description: String,
    /// Permission rules that hide what it may not use.
    denies: Vec<Deny>,
    /// Handed back while this is the session's agent.
    #[schemars(with = "Value")]
    memo: Memo,
}

/// The agents as they are on disk.
pub struct Agents {
    pub roster: Vec<RosterEntry>,
    /// Of the session's own agent.
    pub memo: Option<Memo>,
}

impl Moment for Start {
    type Output = ();

    fn purpose(&self) -> Purpose {
        purpose_after(self.failure.as_deref())
    }

    fn answer(self, context: &mut Context) -> Result<()> {
        refresh(context, &self.taken, self.failure.as_deref());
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

/// Pins the hooks the first time, and sets the registration if it has changed. After a `failure`,
/// a directory that has been read before stays as it was, and there are no agents to return.
pub fn refresh(context: &mut Context, taken: &UserConfig, failure: Option<&str>) -> Option<Agents> {
    if let Some(failure) = failure {
        context.notices.push(failure_notice(context, failure));
        if context.memory.directory.pinned.is_some() {
            return None;
        }
    }
    let setup = load_and_pin(context, taken);
    let directory = &mut context.memory.directory;
    directory.is_user_only = failure.is_some();
    directory.mcp_servers = setup.mcp_servers;
    directory.has_agents |= !setup.agents.is_empty();
    directory.withheld_skills = setup.withheld_skills;
    let wants_models = setup.pinned.settings.use_models;
    directory.pinned = Some(setup.pinned);
    context.notices.extend(setup.notices);

    let registration = Registration {
        commands: setup.commands,
        agents: registered(setup.agents),
        tools: setup.tools,
        watch: setup.watch,
        file_tools: file_tools(),
        wants_models,
        message_hook_seconds: message_hook_seconds(context.pinned_hooks()),
        needs: needs::by_default(context),
    };
    let mut agents = Agents {
        roster: Vec::new(),
        memo: None,
    };
    for agent in &registration.agents {
        agents.roster.push(agent.entry.clone());
        if Some(&agent.entry.name) == context.agent.name.as_ref() {
            agents.memo = Some(agent.memo.clone());
        }
    }
    let print = fingerprint(json!(registration).to_string());
    if context.memory.directory.registration != print {
        context.memory.directory.registration = print;
        context.registration = Some(registration);
    }
    Some(agents)
}

fn load_and_pin(context: &mut Context, taken: &UserConfig) -> setup::Response {
    let mut request = setup::Request {
        host: context.host,
        taken: taken.clone(),
        pinned: context.memory.directory.pinned.take(),
    };
    if !context.memory.directory.is_user_only {
        return setup::setup(context.project, request);
    }
    // The project can be read at last. Its hooks join the user's, which stay as they were pinned.
    let users = request.pinned.take();
    let mut setup = setup::setup(context.project, request);
    for hook in users.into_iter().flat_map(|pinned| pinned.hooks) {
        if !setup.pinned.hooks.contains(&hook) {
            setup.pinned.hooks.push(hook);
        }
    }
    if context.host == Host::Opencode1 {
        let notice = "This project's files could not be read at the start. They apply now, but \
                      its commands and agents appear only when OpenCode is restarted.";
        setup.notices.push(notice.to_owned());
    }
    setup
}

fn failure_notice(context: &Context, failure: &str) -> String {
    let directory = &context.memory.directory;
    let effect = if directory.pinned.is_some() && !directory.is_user_only {
        "The hooks from the start still apply"
    } else {
        "Your own hooks apply, and the project's do not"
    };
    format!(
        "This project's Copilot files could not be read: {}. {effect}. Run `jumpseat check`.",
        summary(failure, 400)
    )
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
        });
    }
    agents
}

fn message_hook_seconds(hooks: &[PinnedHook]) -> f64 {
    const EVENTS: [Event; 3] = [
        Event::SessionStart,
        Event::UserPromptSubmitted,
        Event::SubagentStart,
    ];
    let mut seconds = 0.0;
    for pinned in hooks {
        if EVENTS.contains(&pinned.hook.event) {
            // Ending a hook that has timed out takes a moment too.
            seconds += pinned.hook.timeout_sec + 1.0;
        }
    }
    LONGEST_WAIT_SEC.min(seconds)
}
