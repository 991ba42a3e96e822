//! Whether a hook's `matcher` and `if` take a call or an event.

use crate::hooks::matcher::TooSlow;
use crate::hooks::{ActiveHook, Event, Fields, Hook, Spelling, Subject, WrittenFor};
use crate::permissions;
use crate::tools::{Tool, View};
use crate::workspace::Workspace;

/// The `source` of a `sessionStart` that follows a compaction.
const COMPACT: &str = "compact";

pub fn takes_call(
    workspace: &Workspace,
    active: &ActiveHook,
    view: &View,
) -> Result<bool, TooSlow> {
    let hook = &active.hook;
    let mut condition = hook.condition.iter();
    if !condition.all(|rule| permissions::meets_condition(workspace, &active.path, rule, view)) {
        return Ok(false);
    }
    let own_name = match hook.spelling {
        Spelling::Camel => hook.format.camel_name_of(view, hook.written_for),
        Spelling::Pascal => hook.format.name_of(view, hook.written_for),
    };
    takes_names(hook, own_name, &view.spellings)
}

/// For an event that is not about a tool.
pub fn takes_event(hook: &Hook, event: Event, fields: &Fields) -> Result<bool, TooSlow> {
    let text_of = |key: &str| fields.other.get(key).and_then(|value| value.as_str());
    if event == Event::SessionStart
        && text_of("source") == Some(COMPACT)
        && !hook.follows_compaction()
    {
        return Ok(false);
    }
    let mut names = Vec::new();
    match event.row().subject {
        Subject::Subagent => names = fields.subagent_names(),
        Subject::Notification => names.extend(text_of("notification_type").map(str::to_owned)),
        // Claude's profile has every such field, and `except` may hold Claude's values.
        Subject::Session | Subject::Tool => {
            let claude = WrittenFor::Claude.profile();
            if let Some(key) = claude.matched_field(event)
                && let Some(value) = text_of(key)
            {
                names = vec![claude.own_value(key, value).to_owned(), value.to_owned()];
            }
        }
    }
    takes_names(hook, names.first().map_or("", String::as_str), &names)
}

/// `own_name` is the one among `names` that the hook's own client has.
fn takes_names(hook: &Hook, own_name: &str, names: &[String]) -> Result<bool, TooSlow> {
    if let Some(except) = &hook.except
        && except.matches(names)?
    {
        return Ok(false);
    }
    match &hook.matcher {
        Some(matcher) => matcher.matches_in(hook.profile(), own_name, names),
        None => Ok(true),
    }
}

/// Whether any of `hooks` could run on `event` for a call of OpenCode's tool `tool_name`, with any
/// arguments, agent and MCP servers. When in doubt, it could.
pub fn could_match_tool<'a>(
    hooks: impl IntoIterator<Item = &'a ActiveHook>,
    event: Event,
    tool_name: &str,
) -> bool {
    // A patch goes by what it does to each file, and an unknown tool by the MCP server that has it.
    let tool = Tool::named(tool_name).filter(|tool| tool.copilot != "apply_patch");
    let mut listeners = hooks
        .into_iter()
        .filter(|active| active.hook.listens_to(event));
    listeners.any(|ActiveHook { hook, .. }| {
        let Some(tool) = tool else {
            return true;
        };
        let names: Vec<String> = tool.names().map(str::to_owned).collect();
        let pascal_name = hook.format.name_of_built_in(tool, hook.written_for);
        let mut own_names = vec![pascal_name];
        if hook.spelling == Spelling::Camel {
            own_names.push(tool.copilot);
            own_names.extend(tool.other);
        }
        let mut own_names = own_names.into_iter();
        own_names.any(|own| takes_names(hook, own, &names).unwrap_or(true))
    })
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
            let active = json!({
                "path": "h.json", "event": "preToolUse", "pascal": false, "agent": "reviewer",
                "matcher": matcher, "command": "true", "cwd": "/", "env": {}, "timeoutSec": 1,
            });
            let hooks: [ActiveHook; 1] = [serde_json::from_value(active).unwrap()];
            let could_match = could_match_tool(&hooks, Event::PreToolUse, tool);
            assert_eq!(could_match, expected, "{matcher:?} {tool}");
            assert!(!could_match_tool(&hooks, Event::PostToolUse, tool));
        }
    }
}
