//! Firing an event: choosing its hooks, and running them as its row of the table says.

use std::io;

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

use super::caller::{Caller, Input, Mode};
use super::chain::Chain;
use super::launch::Launcher;
use super::{Request, Response, env_file, guard, notify};
use crate::catalog::MarkdownFile;
use crate::diagnostic::Client;
use crate::hooks::clients::emulate;
use crate::hooks::{ActiveHook, Effect, Emulation, Event, Subject};
use crate::permissions::Rule;
use crate::sys::process::Runner;
use crate::tools::Call;
use crate::workspace::Workspace;

pub struct Dispatcher<'a> {
    workspace: &'a Workspace,
    hooks: &'a [ActiveHook],
    rules: &'a [Rule],
    mode: Mode,
}

impl<'a> Dispatcher<'a> {
    pub fn new(
        workspace: &'a Workspace,
        hooks: &'a [ActiveHook],
        rules: &'a [Rule],
        mode: Mode,
    ) -> Self {
        Self {
            workspace,
            hooks,
            rules,
            mode,
        }
    }

    /// Runs the hooks that listen to the event and, for an agent's hooks, whose agent is active.
    pub fn fire(&self, input: Input) -> Result<Response> {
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
        let launcher = self.launcher(!hooks.is_empty())?;
        fields.complete(event, caller.continuations);
        // Each hook is shown the call in its own format, so the call leaves the shared fields.
        let tool_name = fields.tool_name.take().unwrap_or_default();
        let tool_args = fields.tool_args.take().unwrap_or_default();
        let mut chain = Chain::new(self.workspace, event, fields, caller, launcher);
        if event == Event::SessionStart {
            return Ok(self.start_session(chain, &hooks, launcher));
        }
        if event.row().subject != Subject::Tool {
            notify::notify(&mut chain, &hooks, &[None]);
            return Ok(chain.finish());
        }
        let servers = &caller.mcp_servers;
        let call = Call::new(&tool_name, tool_args, caller.host, servers, self.workspace);
        if let Effect::Deny { prefix } = event.row().effect {
            guard::judge(&mut chain, &hooks, rules, call, prefix);
        } else {
            let views = Vec::from_iter(call.views().into_iter().map(Some));
            notify::notify(&mut chain, &hooks, &views);
        }
        Ok(chain.finish())
    }

    /// Runs `sessionStart` hooks, with a `CLAUDE_ENV_FILE` for those that expect one.
    fn start_session(&self, chain: Chain, hooks: &[&ActiveHook], launcher: Launcher) -> Response {
        let wants_file = hooks
            .iter()
            .any(|active| active.hook.profile().has_env_file);
        let file: Option<io::Result<TempPath>> =
            wants_file.then(|| NamedTempFile::new().map(NamedTempFile::into_temp_path));
        let mut chain = chain;
        chain.env_file = file.as_ref().and_then(|file| file.as_deref().ok());
        notify::notify(&mut chain, hooks, &[None]);
        let mut response = chain.finish();
        if let (Some(file), Some(runner)) = (file, launcher.runner) {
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
        &self,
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
        let mut response = match Emulation::of(client) {
            None => self.fire(input)?,
            Some(emulation) => emulate::fire(
                self.workspace,
                emulation,
                self.rules,
                self.launcher(true)?,
                input,
                agent,
            ),
        };
        response.notices.append(&mut notices);
        Ok(response)
    }

    fn launcher(&self, has_hooks: bool) -> Result<Launcher<'static>> {
        let runner = (has_hooks && self.mode != Mode::DryRun).then(Runner::shared);
        Ok(Launcher {
            runner: runner.transpose().context("cannot watch for signals")?,
            keeps_stdin: self.mode != Mode::Run,
        })
    }

    fn listeners(&self, event: Event, caller: &Caller) -> Vec<&'a ActiveHook> {
        let mut listeners = Vec::new();
        for active in self.hooks {
            if active.runs_for(event, &caller.active_agents) {
                listeners.push(active);
            }
        }
        listeners
    }
}
