//! Firing an event: choosing its hooks, and running them as its row of the table says.

use anyhow::{Context, Result};

use super::chain::Chain;
use super::launch::Launcher;
use super::matcher::TooSlow;
use super::{
    Client, Event, Fields, PinnedHook, Power, Request, Response, Subject, clients, guard, notify,
};
use crate::catalog::MarkdownFile;
use crate::sys::process::Runner;
use crate::tools::{Call, Host, Tool};
use crate::workspace::Workspace;

/// One event, as it happened.
pub struct Input<'a> {
    pub event: Event,
    /// What the event always has and this lacks is filled in.
    pub fields: Fields,
    pub caller: &'a Caller,
}

/// The session that an event comes from.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    /// `None` when a person runs the hooks by hand.
    pub host: Option<Host>,
    /// The agents whose own hooks run.
    pub active_agents: Vec<String>,
    pub mcp_servers: Vec<String>,
    /// The `asks` of earlier responses that the user has answered.
    pub confirmed: Vec<String>,
    /// How many times stop hooks have continued this turn.
    pub continuations: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Run,
    /// Also records what each hook was given.
    Trace,
    /// Records what each hook would be given, and starts none.
    DryRun,
}

/// Fires any number of events. A process has one, since its `Runner` owns the signal handlers.
pub struct Dispatcher<'a> {
    workspace: &'a Workspace,
    hooks: &'a [PinnedHook],
    mode: Mode,
    /// Made when the first event has a hook to run, and never in a dry run.
    runner: Option<Runner>,
}

impl<'a> Dispatcher<'a> {
    pub fn new(workspace: &'a Workspace, hooks: &'a [PinnedHook], mode: Mode) -> Self {
        Self {
            workspace,
            hooks,
            mode,
            runner: None,
        }
    }

    /// Runs the hooks that listen to the event and, for an agent's hooks, whose agent is active.
    pub fn fire(&mut self, input: Input) -> Result<Response> {
        let Input {
            event,
            mut fields,
            caller,
        } = input;
        let hooks = self.listeners(event, caller);
        if hooks.is_empty() {
            return Ok(Response::default());
        }
        self.start_runner()?;

        fields.complete(event, caller.continuations);
        // Each hook is shown the call in its own dialect, so the call leaves the shared fields.
        let tool_name = fields.tool_name.take().unwrap_or_default();
        let tool_args = fields.tool_args.take().unwrap_or_default();
        let mut chain = Chain::new(self.workspace, event, fields, caller, self.launcher());
        let row = event.row();
        match row.subject {
            Subject::Session => notify::about_names(&mut chain, &hooks, &[]),
            Subject::Subagent => {
                let names = chain.fields.subagent_names();
                notify::about_names(&mut chain, &hooks, &names);
            }
            Subject::Notification => {
                let kind = chain
                    .fields
                    .other
                    .get("notification_type")
                    .and_then(|kind| kind.as_str());
                let names = Vec::from_iter(kind.map(str::to_owned));
                notify::about_names(&mut chain, &hooks, &names);
            }
            Subject::Tool => {
                let servers = &caller.mcp_servers;
                let call = Call::new(&tool_name, tool_args, caller.host, servers, self.workspace);
                if let Power::Deny { prefix } = row.power {
                    guard::judge(&mut chain, &hooks, call, prefix);
                } else {
                    notify::about_call(&mut chain, &hooks, &call);
                }
            }
        }
        Ok(chain.finish())
    }

    /// Fires a `hook run` request's event as `client` would. `agent` is the request's, for a client
    /// that loads its hooks anew.
    pub fn answer(
        &mut self,
        event: Event,
        request: &Request,
        client: Client,
        agent: Option<&MarkdownFile>,
    ) -> Result<Response> {
        let caller = &request.caller();
        let mut fields = request.fields.clone();
        let mut notices = Vec::new();
        let may_have_listener =
            client != Client::Opencode || !self.listeners(event, caller).is_empty();
        // A host's session is real, and a sample would pass for its transcript.
        let wants_sample = request.host.is_none() && event.has_transcript() && may_have_listener;
        if wants_sample && let Err(error) = fields.complete_transcript(self.workspace) {
            notices.push(format!(
                "Hooks ran without `transcriptPath`, because a sample could not be written ({error})."
            ));
        }
        let input = Input {
            event,
            fields,
            caller,
        };
        let mut response = match client.ways() {
            None => self.fire(input)?,
            Some(ways) => {
                self.start_runner()?;
                clients::fire(self.workspace, ways, self.launcher(), input, agent)
            }
        };
        response.notices.append(&mut notices);
        Ok(response)
    }

    fn start_runner(&mut self) -> Result<()> {
        if self.mode != Mode::DryRun && self.runner.is_none() {
            self.runner = Some(Runner::new().context("cannot watch for signals")?);
        }
        Ok(())
    }

    fn launcher(&self) -> Launcher<'_> {
        Launcher {
            runner: self.runner.as_ref(),
            keeps_stdin: self.mode != Mode::Run,
        }
    }

    fn listeners(&self, event: Event, caller: &Caller) -> Vec<&'a PinnedHook> {
        let mut listeners = Vec::new();
        for pinned in self.hooks {
            if pinned.runs_for(event, &caller.active_agents) {
                listeners.push(pinned);
            }
        }
        listeners
    }
}

/// Whether any of `hooks` could run on `event` for a call of OpenCode's tool `tool_name`, with any
/// arguments, agent and MCP servers. When in doubt, it could.
pub fn could_match_tool<'a>(
    hooks: impl IntoIterator<Item = &'a PinnedHook>,
    event: Event,
    tool_name: &str,
) -> bool {
    let spellings = fixed_spellings(tool_name);
    for PinnedHook { hook, .. } in hooks {
        if !hook.listens_to(event) {
            continue;
        }
        let (Some(matcher), Some(spellings)) = (&hook.matcher, &spellings) else {
            return true;
        };
        if let Ok(true) | Err(TooSlow) = matcher.matches(spellings) {
            return true;
        }
    }
    false
}

/// The names that a matcher is tried on. `None` when the tool's name alone does not tell: a patch
/// goes by what it does to each file, and an unknown tool by the MCP server that has it.
fn fixed_spellings(tool_name: &str) -> Option<Vec<String>> {
    let tool = Tool::named(tool_name)?;
    if tool.copilot == "apply_patch" {
        return None;
    }
    Some(tool.names().map(str::to_owned).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_tool_is_ruled_out_only_when_no_call_of_it_can_match() {
        let cases = [
            (None, "read", true),
            (Some("Bash"), "shell", true),
            (Some("run_in_.*"), "bash", true),
            (Some("bash"), "read", false),
            (Some("Write|Edit.*"), "shell", false),
            (Some("create"), "patch", true),
            (Some("create"), "apply_patch", true),
            (Some("mcp__db__query"), "db_query", true),
            (Some("(((.*)*)*)*!"), "edit", true),
        ];
        for (matcher, tool, expected) in cases {
            let pinned = json!({
                "path": "h.json", "event": "preToolUse", "pascal": false, "agent": "reviewer",
                "matcher": matcher, "command": "true", "cwd": "/", "env": {}, "timeoutSec": 1,
            });
            let hooks: [PinnedHook; 1] = [serde_json::from_value(pinned).unwrap()];
            let could_match = could_match_tool(&hooks, Event::PreToolUse, tool);
            assert_eq!(could_match, expected, "{matcher:?} {tool}");
            assert!(!could_match_tool(&hooks, Event::PostToolUse, tool));
        }
    }
}
