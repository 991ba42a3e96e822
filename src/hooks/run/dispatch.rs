//! Firing an event: choosing its hooks, and running them as its row of the table says.

use std::io;

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

use super::chain::Chain;
use super::launch::Launcher;
use super::{Request, Response, env_file, guard, notify};
use crate::catalog::MarkdownFile;
use crate::hooks::clients::emulate;
use crate::hooks::{Client, Event, Fields, PinnedHook, Power, Subject};
use crate::permissions::Rule;
use crate::sys::process::Runner;
use crate::tools::{Call, Host, McpServers};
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
    pub mcp_servers: McpServers,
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
    rules: &'a [Rule],
    mode: Mode,
    /// Made when the first event has a hook to run, and never in a dry run.
    runner: Option<Runner>,
}

impl<'a> Dispatcher<'a> {
    pub fn new(
        workspace: &'a Workspace,
        hooks: &'a [PinnedHook],
        rules: &'a [Rule],
        mode: Mode,
    ) -> Self {
        Self {
            workspace,
            hooks,
            rules,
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
        let rules = if event == Event::PreToolUse {
            self.rules
        } else {
            &[]
        };
        if hooks.is_empty() && rules.is_empty() {
            return Ok(Response::default());
        }
        if !hooks.is_empty() {
            self.start_runner()?;
        }
        fields.complete(event, caller.continuations);
        // Each hook is shown the call in its own format, so the call leaves the shared fields.
        let tool_name = fields.tool_name.take().unwrap_or_default();
        let tool_args = fields.tool_args.take().unwrap_or_default();
        let mut chain = Chain::new(self.workspace, event, fields, caller, self.launcher());
        if event == Event::SessionStart {
            return Ok(self.start_session(chain, &hooks));
        }
        if event.row().subject != Subject::Tool {
            notify::notify(&mut chain, &hooks, &[None]);
            return Ok(chain.finish());
        }
        let servers = &caller.mcp_servers;
        let call = Call::new(&tool_name, tool_args, caller.host, servers, self.workspace);
        if let Power::Deny { prefix } = event.row().power {
            guard::judge(&mut chain, &hooks, rules, call, prefix);
        } else {
            let views = Vec::from_iter(call.views().into_iter().map(Some));
            notify::notify(&mut chain, &hooks, &views);
        }
        Ok(chain.finish())
    }

    /// Runs `sessionStart` hooks, with a `CLAUDE_ENV_FILE` for those that expect one.
    fn start_session(&self, chain: Chain, hooks: &[&PinnedHook]) -> Response {
        let wants_file = hooks
            .iter()
            .any(|pinned| pinned.hook.profile().has_env_file);
        let file: Option<io::Result<TempPath>> =
            wants_file.then(|| NamedTempFile::new().map(NamedTempFile::into_temp_path));
        let mut chain = chain;
        chain.env_file = file.as_ref().and_then(|file| file.as_deref().ok());
        notify::notify(&mut chain, hooks, &[None]);
        let mut response = chain.finish();
        if let (Some(file), Some(runner)) = (file, &self.runner) {
            match file.and_then(|file| env_file::evaluate(runner, &file, &self.workspace.root)) {
                Ok(env) => response.env = env,
                Err(error) => response.notices.push(format!(
                    "Shell calls do not get the variables in {}: {error}.",
                    env_file::VARIABLE
                )),
            }
        }
        response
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
        let mut response = match client.emulation() {
            None => self.fire(input)?,
            Some(emulation) => {
                self.start_runner()?;
                emulate::fire(
                    self.workspace,
                    emulation,
                    self.rules,
                    self.launcher(),
                    input,
                    agent,
                )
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
