//! One hook, with all that running it takes. Nothing here is read from its file again, which is
//! what lets a session hold it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::clients::{ClientProfile, Vocabulary, WrittenFor};
use super::event::{Event, Spelling};
use super::input::detection::Detection;
use super::input::format::InputFormat;
use super::matcher::Matcher;
use crate::command::{Secrets, quote};
use crate::diagnostic::Span;
use crate::workspace::settings::ToolNames;

/// The variables that every hook gets.
pub const SET_VARIABLES: [&str; 3] = [
    "COPILOT_PROJECT_DIR",
    "CLAUDE_PROJECT_DIR",
    "COPILOT_HOOK_DIR",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Hook {
    pub event: Event,
    pub spelling: Spelling,
    pub written_for: WrittenFor,
    /// The agent that must be active for it to run.
    pub agent: Option<String>,
    /// `None` matches everything.
    pub matcher: Option<Matcher>,
    /// The names for which a duplicate of this hook runs instead.
    pub except: Option<Matcher>,
    /// Claude's `if`: a permission rule that the call must match.
    pub condition: Option<String>,
    /// Whether it runs in the background, and decides nothing.
    pub is_async: bool,
    pub action: Action,
    pub cwd: String,
    /// Added to the environment.
    pub env: BTreeMap<String, String>,
    pub timeout_sec: f64,
    pub format: InputFormat,
    /// Why it may not run, as the end of a sentence about it. A blocked guard refuses each call that
    /// it would check, and any other hook is skipped.
    pub blocked: Option<String>,
    pub origin: Origin,
}

/// What only the loader knows. A session does not keep it, so reformatting a file changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// The event's key, as it is written.
    pub key: String,
    /// The command or program, before any variable is filled in.
    pub written: String,
    /// Where the command is written.
    pub span: Span,
    /// Whether it has Claude's `"shell": "powershell"`.
    pub asks_for_powershell: bool,
    pub detection: Detection,
}

/// A hook that is to run, with the file that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ActiveHook {
    pub path: String,
    #[serde(flatten)]
    pub hook: Hook,
}

impl ActiveHook {
    /// Whether it runs on `event`, while these agents are active.
    pub fn runs_for(&self, event: Event, active_agents: &[String]) -> bool {
        let hook = &self.hook;
        let agent = hook.agent.as_ref();
        agent.is_none_or(|agent| active_agents.contains(agent))
            && hook.listens_to(event)
            && (hook.blocked.is_none() || hook.is_guard())
    }
}

impl Hook {
    pub fn profile(&self) -> &'static ClientProfile {
        self.written_for.profile()
    }

    /// Whose keys it reads. Only its code tells a hook for VS Code from one for Copilot CLI.
    pub fn vocabulary(&self) -> Vocabulary {
        match self.format.tool_names {
            ToolNames::Vscode => Vocabulary::Vscode,
            ToolNames::Copilot => self.profile().vocabulary,
        }
    }

    /// The events that fire it.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let mut events = vec![self.event];
        if self.agent.is_some() {
            events.extend(self.event.row().for_agents_also);
        }
        events.into_iter()
    }

    pub fn listens_to(&self, event: Event) -> bool {
        self.events().any(|own| own == event)
    }

    /// Whether it can deny a tool call.
    pub fn is_guard(&self) -> bool {
        self.event.can_deny() && !self.is_async
    }

    /// Whether it is a `sessionStart` hook that fires again after a compaction.
    pub fn follows_compaction(&self) -> bool {
        self.event == Event::SessionStart && self.profile().starts_again_after_compaction
    }

    /// The command, and a line for each variable of its own `env`.
    pub fn command_and_env(&self) -> String {
        let mut text = self.action.like_bash();
        for (name, value) in &self.env {
            if !SET_VARIABLES.contains(&name.as_str()) {
                text += &format!("\n{name}={}", quote(value));
            }
        }
        text
    }

    /// `text`, without the tokens and passwords that the command or `env` holds.
    pub fn masked(&self, text: &str) -> String {
        Secrets::in_line(&self.command_and_env()).mask(text)
    }

    /// The command, for the user's screen and the log. The model is never shown it.
    pub fn masked_command(&self) -> String {
        self.masked(&self.action.to_string())
    }
}
