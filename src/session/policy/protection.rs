//! `protectHooks`: the user is asked before the model changes what approvals cannot cover. That is
//! jumpseat's own stores, settings and plugin files.

use serde_json::Value;

use super::protected_files::ProtectedFiles;
use crate::command::Subcommands;
use crate::hooks::{Objection, Objector};
use crate::project::Project;
use crate::session::state::Session;
use crate::text::{fingerprint, summary};
use crate::tools::{Ability, Host, Tool, meanings, touched_files};

/// The question for the user, if a call with `args` changes a protected file or approves something.
pub fn question(
    project: &Project,
    session: &Session,
    tool: &str,
    args: &Value,
) -> Option<Objection> {
    if !session.has_setting(|settings| settings.protect_hooks) {
        return None;
    }
    let mut targets = Vec::new();
    if Tool::has_ability(tool, Ability::Edit) {
        targets = protected_targets(project, session.host, tool, args);
    } else if Tool::has_ability(tool, Ability::Shell)
        && args["command"].as_str().is_some_and(decides_trust)
    {
        targets.push("which hooks and MCP servers are approved".to_owned());
    }
    let reason = format!("this changes {}", summary(&targets.join("; "), 400));
    (!targets.is_empty()).then(|| {
        let mut args = args.clone();
        args.sort_all_objects();
        Objection {
            from: Objector::Protection(fingerprint((&targets, args))),
            reason,
        }
    })
}

/// Whether a shell line plainly does what only the user should: `jumpseat trust`, installing or
/// removing the plugin, storing a server's input, or sending one of the user's slash commands.
fn decides_trust(line: &str) -> bool {
    for command in Subcommands::of(line).all {
        let has = |word: &str| command.args.iter().any(|arg| arg == word);
        let mentions = |word: &str| command.args.iter().any(|arg| arg.contains(word));
        let only_reads = ["--list", "--diff", "--help", "-h", "help"]
            .into_iter()
            .any(has);
        // Without the version that `npx` takes.
        let name = command.program.split('@').next().unwrap_or_default();
        let decides = match name.trim_start_matches("opencode-") {
            "jumpseat" => [
                "trust",
                "install",
                "uninstall",
                "set-input",
                "answer",
                "own-command",
            ]
            .into_iter()
            .any(has),
            "opencode" => ["copilot-trust", "copilot-reload", "copilot-allow"]
                .into_iter()
                .any(mentions),
            _ => false,
        };
        if decides && !only_reads {
            return true;
        }
    }
    line.contains("JUMPSEAT_TRUST=") && line.contains("opencode")
}

/// Each protected file of the call, as `PATH, WHAT IT IS`.
fn protected_targets(project: &Project, host: Host, tool: &str, args: &Value) -> Vec<String> {
    let workspace = &project.workspace;
    let protected = ProtectedFiles::of(workspace);
    let mut descriptions = Vec::new();
    for written in written_paths(tool, args, host) {
        // The real file first, so that it is the one that is named.
        for file in meanings(workspace, Some(host), &written).iter().rev() {
            if let Some(role) = protected.role_of(file) {
                descriptions.push(format!("{}, {role}", workspace.path(file)));
                break;
            }
        }
    }
    descriptions.dedup();
    descriptions
}

/// A harmless path under another host's key must not hide the one that this host acts on.
fn written_paths(tool: &str, args: &Value, host: Host) -> Vec<String> {
    let mut paths = touched_files(tool, args);
    if let Some(first) = Tool::named(tool).and_then(|tool| tool.args.first()) {
        paths.extend(touched_files(tool, &args[first.opencode.on(host)]));
    }
    paths.sort();
    paths.dedup();
    paths
}
