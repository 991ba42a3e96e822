//! Hooks that look for another input than a Copilot client sends.

use crate::check::clients::Sources;
use crate::diagnostic::{Client, Code, Diagnostic};
use crate::hooks::{Hook, Spelling, Subject};
use crate::path::FilePath;
use crate::tools::{TOOLS, Tool};
use crate::workspace::Workspace;
use crate::workspace::settings::ToolNames;

/// A guard whose code has none of these words only logs, and denies nothing.
const SIGNS_OF_DENYING: [&str; 6] = ["deny", "\"ask\"", "'ask'", "exit 2", "exit(2)", "exit 1"];

pub fn mismatch(
    workspace: &Workspace,
    sources: &Sources,
    path: &FilePath,
    hook: &Hook,
) -> Option<Diagnostic> {
    if hook.event.row().subject != Subject::Tool {
        return None;
    }
    let in_cli = fault_in_cli(hook)?;
    let in_vscode = if sources.is_read_by(Client::Vscode, path) {
        fault_in_vscode(hook)
    } else {
        Some("VS Code does not load this file".to_owned())
    };
    let may_deny = || {
        let source = hook.source_text(workspace);
        SIGNS_OF_DENYING.iter().any(|sign| source.contains(sign))
    };
    if let Some(in_vscode) = in_vscode.filter(|_| hook.is_guard() && may_deny()) {
        let message =
            format!("this guard cannot deny a call in any Copilot client: {in_cli}; {in_vscode}");
        return Some(
            Diagnostic::new(Code::HookCannotDeny, path, message).only_in(&Client::COPILOTS),
        );
    }
    Some(Diagnostic::new(Code::HookSingleRuntime, path, in_cli).only_in(&[Client::CopilotCli]))
}

fn reads_camel_case(hook: &Hook) -> bool {
    hook.format.names_any(&["toolName", "toolArgs"])
}

fn reads_snake_case(hook: &Hook) -> bool {
    hook.format.names_any(&["tool_name", "tool_input"])
}

fn fault_in_cli(hook: &Hook) -> Option<&'static str> {
    let (reads_camel, reads_snake) = (reads_camel_case(hook), reads_snake_case(hook));
    let is_clis = |name: &String| {
        name != "apply_patch"
            && TOOLS
                .iter()
                .any(|tool| tool.copilot == name || tool.pascal == name)
    };
    let knows_only_vscode =
        hook.format.tool_names == ToolNames::Vscode && !hook.format.named_tools.iter().any(is_clis);
    Some(if hook.origin.detection.takes_only_a_string {
        "the script takes `toolArgs` only as a JSON string, and current Copilot CLI sends an object"
    } else if knows_only_vscode && !reads_camel {
        "the script knows only VS Code's tool names, which Copilot CLI never sends"
    } else if reads_snake && !reads_camel && hook.spelling == Spelling::Camel {
        "the script reads `tool_name` or `tool_input`, which Copilot CLI does not send under a camelCase event"
    } else if reads_camel && !reads_snake && hook.spelling == Spelling::Pascal {
        "the script reads `toolName` or `toolArgs`, which Copilot CLI does not send under a PascalCase event"
    } else {
        return None;
    })
}

fn fault_in_vscode(hook: &Hook) -> Option<String> {
    if reads_camel_case(hook) && !reads_snake_case(hook) {
        return Some("VS Code sends only `tool_name` and `tool_input`".to_owned());
    }
    let mut fault = None;
    for name in &hook.format.named_tools {
        let tool = Tool::named(name)?;
        let sent = tool.vscode.first()?;
        // Its docs also have names such as `runTerminalCommand`, which it never sends.
        if name == sent || (name.contains('_') && tool.vscode.contains(&name.as_str())) {
            return None;
        }
        fault.get_or_insert(format!("VS Code calls the tool `{sent}`, not `{name}`"));
    }
    fault
}
