//! What a client shows a hook: its stdin, the name that its matcher is tried on, and its process.

use std::process::Command;

use serde_json::{Value, json};

use crate::hooks::action::Action;
use crate::hooks::clients::profile::{Rules, Shell, Vocabulary};
use crate::hooks::hook::SET_VARIABLES;
use crate::hooks::input::detect::detect;
use crate::hooks::input::payload::{
    SPELLINGS, add_claudes_fields, given_fields, timestamp, use_own_values,
};
use crate::hooks::matcher::{Matcher, is_list_of_names};
use crate::hooks::run::launch::{Process, argv, copilots_command};
use crate::hooks::{Fields, Hook, Spelling};
use crate::sys::process::AfterExit;
use crate::sys::{SYSTEM, System};
use crate::tools::{POWERSHELL, View};
use crate::workspace::Workspace;
use crate::workspace::settings::HookSettings;

/// Copilot CLI renames these even for an event whose other fields stay in camelCase.
const SNAKE_UNDER_ANY_PASCAL_KEY: [&str; 3] = ["agentId", "agentType", "parentAgentId"];

/// A tool call, in one client's words.
pub struct ShownCall {
    pub view: View,
    pub args: Value,
}

impl Rules {
    pub fn show(self, view: View) -> ShownCall {
        let args = match self.client.profile.vocabulary {
            Vocabulary::Vscode => view.as_in_vscode().1,
            Vocabulary::Claude => view.as_in_claude(),
            Vocabulary::Copilot => view.args.clone(),
        };
        ShownCall { view, args }
    }

    /// Whether the input's fields are in snake_case.
    fn is_snake(self, hook: &Hook) -> bool {
        self.client.profile.vocabulary == Vocabulary::Vscode
            || (hook.spelling == Spelling::Pascal && !self.event.is_always_camel)
    }

    pub fn tool_name<'a>(self, hook: &Hook, view: &'a View) -> &'a str {
        match (self.client.profile.vocabulary, view.tool) {
            (Vocabulary::Vscode, _) => view.as_in_vscode().0,
            (Vocabulary::Claude, _) => view.claude_names()[0],
            (_, Some(tool)) if self.is_snake(hook) => tool.pascal,
            (_, Some(tool)) if tool.other.contains(&POWERSHELL) => POWERSHELL,
            (_, _) => &view.name,
        }
    }

    /// Under a PascalCase key a plain list may hold either of a tool's names.
    pub fn matches_tool(self, hook: &Hook, pattern: &str, view: &View) -> bool {
        if self.client.profile.vocabulary == Vocabulary::Claude {
            let names = Vec::from_iter(view.claude_names().into_iter().map(str::to_owned));
            let matcher = Matcher::new(pattern.to_owned());
            let is_match = matcher.matches_in(self.client.profile, &names[0], &names);
            return is_match.unwrap_or(true);
        }
        let mut names = vec![self.tool_name(hook, view).to_owned()];
        if hook.spelling == Spelling::Pascal && is_list_of_names(pattern) {
            names.push(view.name.clone());
            if view.name == "task" {
                names.push("Task".to_owned());
            }
        }
        matches_any(pattern, &names)
    }

    pub fn stdin(
        self,
        workspace: &Workspace,
        hook: &Hook,
        fields: &Fields,
        call: Option<&ShownCall>,
    ) -> String {
        let mut payload = given_fields(workspace, fields);
        if let Some(call) = call {
            payload["toolName"] = json!(self.tool_name(hook, &call.view));
            payload["toolArgs"] = call.args.clone();
        }
        if self.is_snake(hook) {
            self.make_snake(&mut payload, fields);
            payload["timestamp"] = timestamp(Spelling::Pascal);
        } else {
            payload["timestamp"] = timestamp(Spelling::Camel);
        }
        if hook.spelling == Spelling::Pascal {
            rename_to_snake(&mut payload, |camel| {
                SNAKE_UNDER_ANY_PASCAL_KEY.contains(&camel)
            });
        }
        if self.client.profile.vocabulary == Vocabulary::Claude {
            use_own_values(&mut payload, self.client.profile);
            add_claudes_fields(&mut payload, call.map(|call| &call.view));
        }
        payload.to_string()
    }

    fn make_snake(self, payload: &mut Value, fields: &Fields) {
        let is_copilots = self.client.profile.vocabulary == Vocabulary::Copilot;
        payload["hook_event_name"] = json!(self.event.event.pascal());
        if !is_copilots && payload.get("toolName").is_some() {
            payload["toolUseId"] = json!("call");
        }
        rename_to_snake(payload, |_| true);
        if let Some(fields) = payload.as_object_mut() {
            fields.shift_remove("tool_result");
        }
        match &fields.tool_result {
            Some(result) if !is_copilots => {
                payload["tool_response"] = json!(result.text_result_for_llm)
            }
            Some(result) => payload["tool_result"] = result.in_snake_case(),
            None => {}
        }
    }

    pub fn process(self, workspace: &Workspace, hook: &Hook) -> Process {
        let command = match self.client.shell {
            Shell::CopilotsBash => {
                let line = hook.action.command().trim_start();
                let is_literal = !line.starts_with(['$', '"', '~']);
                let is_a_line = matches!(hook.action, Action::Shell(_));
                let starter = hook.starter(workspace);
                let starter =
                    starter.filter(|starter| is_literal && is_a_line && starter.offset == 0);
                copilots_command(workspace, hook, &argv(hook, starter))
            }
            Shell::ClaudesBash => copilots_command(workspace, hook, &argv(hook, None)),
            // VS Code's is PowerShell there too.
            Shell::PlainSh if SYSTEM == System::Windows => Process::of(workspace, hook).command,
            Shell::PlainSh => {
                let mut command = Command::new("sh");
                command.args(["-c", hook.action.command()]);
                command.current_dir(&hook.cwd).envs(&hook.env);
                command
            }
        };
        Process {
            command,
            after_exit: AfterExit::UntilClosed,
        }
    }

    /// How the input differs from the one that the hook's code looks for, as the end of a sentence
    /// about the client.
    pub fn misfit(self, workspace: &Workspace, hook: &Hook, call: &ShownCall) -> Option<String> {
        let view = &call.view;
        let (format, detection) = detect(workspace, hook, HookSettings::default());
        let reads = |keys: [&str; 2]| format.names_any(&keys);
        let (camel, snake) = (["toolName", "toolArgs"], ["tool_name", "tool_input"]);
        let (sent, other) = if self.is_snake(hook) {
            (snake, camel)
        } else {
            (camel, snake)
        };
        if reads(other) && !reads(sent) {
            let [sent, other] = [sent, other].map(|keys| keys.join("` and `"));
            return Some(format!("sends `{sent}` here, and the hook reads `{other}`"));
        }
        if detection.takes_only_a_string && !self.is_snake(hook) {
            return Some(
                "sends `toolArgs` as an object, and the hook decodes it as a string".to_owned(),
            );
        }
        let name = self.tool_name(hook, view);
        let expected = format.name_of(view, hook.written_for);
        let is_known = |name| format.names_tool(name) || view.mcp.is_some();
        if is_known(expected) && expected != name && !format.names_tool(name) {
            return Some(format!(
                "calls the tool `{name}`, and the hook knows it as `{expected}`"
            ));
        }
        for arg in view.tool.into_iter().flat_map(|tool| tool.args) {
            let sent = arg.keys().find(|key| call.args.get(key).is_some());
            let read = arg.aliases.iter().find(|key| format.names_key(key));
            if let (Some(sent), Some(read)) = (sent, read)
                && sent != *read
            {
                return Some(format!("sends `{sent}`, and the hook reads `{read}`"));
            }
        }
        let mut variables = SET_VARIABLES
            .iter()
            .filter(|name| !hook.env.contains_key(**name));
        let reach = hook.reach(workspace);
        let unset = variables.find(|name| reach.has_any(&[name]))?;
        Some(format!("does not set `{unset}`, which the hook reads"))
    }
}

fn rename_to_snake(payload: &mut Value, is_renamed: impl Fn(&str) -> bool) {
    let Some(fields) = payload.as_object_mut() else {
        return;
    };
    for (camel, snake) in SPELLINGS {
        if is_renamed(camel)
            && let Some(value) = fields.shift_remove(camel)
        {
            fields.insert(snake.to_owned(), value);
        }
    }
}

/// As a regular expression for a whole name, in which a space counts.
pub fn matches_any(pattern: &str, names: &[String]) -> bool {
    let matcher = Matcher::new(format!("(?:{pattern})"));
    matcher.matches(names).unwrap_or(true)
}
