//! Claude's ways to limit an agent. Copilot ignores them, and so gives such an agent every tool.

use serde_json::Value;

use crate::catalog::{Key, MarkdownFile};
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::text::typo_of;
use crate::tools::{Meaning, built_in_names, meaning};

const PLAN: &str = "plan";
const PERMISSION_MODES: [&str; 7] = [
    "default",
    "acceptEdits",
    "auto",
    "dontAsk",
    "bypassPermissions",
    "manual",
    PLAN,
];
/// All that can change something. A subagent could do it for the planner.
const NOT_FOR_PLANNING: [&str; 3] = ["Edit", "Bash", "Agent"];

/// What `disallowedTools` and `permissionMode` take away.
pub fn disallowed_tools(
    file: &MarkdownFile,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<String>, Diagnostic> {
    let mut names = Vec::new();
    if !file.value(Key::DisallowedTools).is_some_and(Value::is_null) {
        let listed = file.limiting_list(Key::DisallowedTools, Code::ToolsUnreadable)?;
        for item in rejoined(listed.unwrap_or_default()) {
            // `Bash Edit` is two names, and `Bash(git push)` is one.
            let (before, arguments) = item.split_at(item.find('(').unwrap_or(item.len()));
            names.extend(before.split_whitespace().map(str::to_owned));
            if let Some(last) = names.last_mut() {
                *last += arguments;
            }
        }
    }
    let mut capped = Capped::new(diagnostics);
    for name in &mut names {
        let may_be_a_servers = name.contains(['/', '_', '-']);
        let whole = name.split('(').next().unwrap_or(name);
        if meaning(whole, &[]) != Meaning::Unknown {
            continue;
        }
        if let Some(meant) = typo_of(whole, built_in_names()) {
            let message = format!("`{name}` is not a tool, and is read as `{meant}`");
            let typo =
                file.diagnostic_at_item(Key::DisallowedTools, name, Code::ValueInvalid, message);
            capped.push(typo.correct_to(name, meant));
            meant.clone_into(name);
        } else if !may_be_a_servers {
            let message = format!(
                "`{name}` is not a built-in tool, and limits nothing unless an MCP server has that name"
            );
            capped.push(file.diagnostic_at_item(
                Key::DisallowedTools,
                name,
                Code::ValueInvalid,
                message,
            ));
        }
    }
    let modes = file.choices(Key::PermissionMode, &PERMISSION_MODES, diagnostics)?;
    if modes.iter().any(|mode| mode == PLAN) {
        names.extend(NOT_FOR_PLANNING.map(str::to_owned));
        // Nothing says which of a server's tools only read, so they have to be named.
        let grants_all = file.list(Key::Tools).iter().any(|name| name == "*");
        if file.value(Key::Tools).is_none() || grants_all {
            names.push("mcp__*".to_owned());
        }
    }
    Ok(names)
}

/// Puts together what a comma inside parentheses has split, so that `Agent(a, edit, b)` does not
/// grant `edit`.
pub fn rejoined(items: Vec<String>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    let mut is_open = false;
    for item in items {
        let ends_open = item.rfind('(') > item.rfind(')') || (is_open && !item.contains(')'));
        match names.last_mut() {
            Some(last) if is_open => *last += &format!(", {item}"),
            _ => names.push(item),
        }
        is_open = ends_open;
    }
    names
}
