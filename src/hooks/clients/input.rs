//! What a client shows a hook: its stdin, the name that its matcher is tried on, and its process.

use std::process::Command;

use serde_json::{Value, json};

use super::ways::{Rules, Shell, Vocabulary};
use crate::hooks::action::Action;
use crate::hooks::launch::{Process, argv, copilots_command, needed_interpreter};
use crate::hooks::matcher::{Matcher, is_list_of_names};
use crate::hooks::payload::{TWINS, given_fields, timestamp};
use crate::hooks::{Fields, Hook, Spelling, evidence};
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
        let args = match self.client.vocabulary {
            Vocabulary::Copilot => view.args.clone(),
            Vocabulary::Vscode => view.as_in_vscode().1,
        };
        ShownCall { view, args }
    }

    /// Whether the input's fields are in snake_case.
    fn is_snake(self, hook: &Hook) -> bool {
        self.client.vocabulary == Vocabulary::Vscode
            || (hook.spelling == Spelling::Pascal && !self.event.is_always_camel)
    }

    pub fn tool_name<'a>(self, hook: &Hook, view: &'a View) -> &'a str {
        match (self.client.vocabulary, view.tool) {
            (Vocabulary::Vscode, _) => view.as_in_vscode().0,
            (Vocabulary::Copilot, Some(tool)) if self.is_snake(hook) => tool.pascal,
            (Vocabulary::Copilot, Some(tool)) if tool.other.contains(&POWERSHELL) => POWERSHELL,
            (Vocabulary::Copilot, _) => &view.name,
        }
    }

    /// Under a PascalCase key a plain list may hold either of a tool's names.
    pub fn matches_tool(self, hook: &Hook, pattern: &str, view: &View) -> bool {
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
        payload.to_string()
    }

    fn make_snake(self, payload: &mut Value, fields: &Fields) {
        let is_vscodes = self.client.vocabulary == Vocabulary::Vscode;
        payload["hook_event_name"] = json!(self.event.event.pascal());
        if is_vscodes && payload.get("toolName").is_some() {
            payload["toolUseId"] = json!("call");
        }
        rename_to_snake(payload, |_| true);
        if let Some(fields) = payload.as_object_mut() {
            fields.shift_remove("tool_result");
        }
        match &fields.tool_result {
            Some(result) if is_vscodes => {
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
                let mut interpreter = Vec::new();
                if is_literal && matches!(hook.action, Action::Shell(_)) {
                    interpreter = needed_interpreter(hook, workspace);
                }
                copilots_command(workspace, hook, &argv(hook, interpreter))
            }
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
    pub fn misfit(self, workspace: &Workspace, hook: &Hook, view: &View) -> Option<String> {
        let (dialect, evidence) = evidence::examine(workspace, hook, HookSettings::default());
        let reads = |keys: [&str; 2]| evidence.reads_any(&keys);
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
        if evidence.takes_only_a_string && !self.is_snake(hook) {
            return Some(
                "sends `toolArgs` as an object, and the hook decodes it as a string".to_owned(),
            );
        }
        let name = self.tool_name(hook, view);
        let form = &dialect.likeliest;
        let expected = form.name_of(view);
        if form.names_tool(expected) && !form.names_tool(name) {
            return Some(format!(
                "calls the tool `{name}`, and the hook knows it as `{expected}`"
            ));
        }
        None
    }
}

fn rename_to_snake(payload: &mut Value, is_renamed: impl Fn(&str) -> bool) {
    let Some(fields) = payload.as_object_mut() else {
        return;
    };
    for (camel, snake) in TWINS {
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
