//! Names in `tools` that are a typo away from a built-in tool.

use std::collections::HashMap;

use super::Inventory;
use crate::catalog::Key;
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::text::typo_of;
use crate::tools::{Meaning, SETS, built_in_names, meaning};

/// VS Code once had these, and passes over them. Each is a typo away from a name of today.
#[rustfmt::skip]
const RETIRED: [&str; 8] = [
    "runSubagent2", "test_failure", "run_tests", "github_repo", "get_task_output",
    "install_extension", "open_simple_browser", "get_project_setup_info",
];

/// One-word names of tools that only another client has.
#[rustfmt::skip]
pub const OF_OTHER_CLIENTS: &[&str] = &[
    "LS", "powershell", "PowerShell", "execute", "NotebookEdit", "NotebookRead", "EnterPlanMode",
    "ExitPlanMode", "BashOutput", "KillShell", "KillBash", "SlashCommand", "TaskCreate", "TaskUpdate",
    "TaskGet", "TaskList", "TaskOutput", "TaskStop", "TodoRead", "ToolSearch", "SendMessage", "LSP",
    "TeamCreate", "TeamDelete", "EnterWorktree", "ExitWorktree", "CronCreate", "CronDelete", "CronList",
    "Monitor", "ListMcpResourcesTool", "ReadMcpResourceTool", "sql", "deleteFile", "pushToGitHub",
];

pub fn check(inventory: &Inventory, diagnostics: &mut Vec<Diagnostic>) {
    // A few hundred names make up thousands of mentions.
    let mut meant_tools: HashMap<String, Option<String>> = HashMap::new();
    for &(kind, file) in &inventory.markdown {
        let Some(key) = Key::of(kind).find(|key| key.name() == Key::Tools.name()) else {
            continue;
        };
        let mut capped = Capped::new(diagnostics);
        for name in file.list(key) {
            if capped.is_full() {
                break;
            }
            let meant = meant_tools
                .entry(name.clone())
                .or_insert_with(|| meant_tool(&name));
            if let Some(meant) = meant {
                let message = format!("`{name}` is not a tool, and grants nothing");
                let diagnostic = file.diagnostic_at_item(key, &name, Code::ToolMisspelt, message);
                capped.push(diagnostic.suggest(Some(meant)));
            }
        }
    }
}

/// `search/codebase` for `search/codbase`. Any other unknown name may be an MCP server's or an
/// editor extension's.
fn meant_tool(name: &str) -> Option<String> {
    let is_retired = RETIRED.contains(&name.rsplit('/').next()?);
    if is_retired || OF_OTHER_CLIENTS.contains(&name) || meaning(name, &[]) != Meaning::Unknown {
        return None;
    }
    let Some((set, tool)) = name.split_once('/') else {
        return typo_of(name, built_in_names()).map(str::to_owned);
    };
    let set = typo_of(set, SETS.iter().copied())?;
    let tool = typo_of(tool, built_in_names())?;
    Some(format!("{set}/{tool}"))
}
