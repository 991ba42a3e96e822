//! `protectHooks`: the user is asked before the model's tools change a file that guards depend on.

use std::path::PathBuf;

use serde_json::Value;

use super::protected_files::ProtectedFiles;
use crate::hooks::{Objection, Objector};
use crate::project::Project;
use crate::session::state::Session;
use crate::sources::{Kind, Places};
use crate::text::{fingerprint, summary};
use crate::tools::{Ability, Host, Tool, meanings, touched_files};
use crate::workspace::Workspace;

/// The question for the user, if a call with `args` changes a protected file.
pub fn question(
    project: &Project,
    session: &Session,
    tool: &str,
    args: &Value,
) -> Option<Objection> {
    if !session.has_setting(|settings| settings.protect_hooks)
        || !Tool::has_ability(tool, Ability::Edit)
    {
        return None;
    }
    let files = protected_targets(project, session, tool, args);
    let reason = format!("this changes {}", summary(&files.join("; "), 400));
    (!files.is_empty()).then(|| {
        let mut args = args.clone();
        args.sort_all_objects();
        Objection {
            from: Objector::Protection(fingerprint((&files, args))),
            reason,
        }
    })
}

/// Each protected file of the call, as `PATH, WHAT IT IS`.
fn protected_targets(
    project: &Project,
    session: &Session,
    tool: &str,
    args: &Value,
) -> Vec<String> {
    let workspace = &project.workspace;
    let mut targets = Vec::new();
    for written in written_paths(tool, args, session.host) {
        targets.push(meanings(workspace, Some(session.host), &written));
    }
    let protected = ProtectedFiles::of(workspace, session.hooks());
    let agent_places = Places::of(workspace, Kind::Agent);
    let mut descriptions = Vec::new();
    for meanings in &targets {
        // The real file first, so that it is the one that is named.
        for file in meanings.iter().rev() {
            let mut role = protected.role_of(file);
            if role.is_none()
                && agent_places.hold(file)
                && involves_hooks(workspace, args, &targets)
            {
                role = Some("an agent with hooks");
            }
            if let Some(role) = role {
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

/// Whether a `hooks` key stands in the call's text or in one of its files, before the call or after.
/// A patch can move any of its files to the agents.
fn involves_hooks(workspace: &Workspace, args: &Value, targets: &[Vec<PathBuf>]) -> bool {
    let values = args.as_object().into_iter().flat_map(|args| args.values());
    if values.filter_map(Value::as_str).any(has_hooks_key) {
        return true;
    }
    for file in targets.iter().flatten() {
        let Ok(text) = workspace.user_fs().read(file) else {
            continue;
        };
        let text = text.into_lf();
        if has_hooks_key(&text) {
            return true;
        }
        if let (Some(old), Some(new)) = (args["oldString"].as_str(), args["newString"].as_str())
            && !old.is_empty()
            && has_hooks_key(&text.replace(old, new))
        {
            return true;
        }
    }
    false
}

/// `hooks:`, or `"Hooks" :`.
fn has_hooks_key(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut after_the_word = text.split("hooks").skip(1);
    after_the_word.any(|rest| {
        rest.trim_start_matches(['"', '\'', ' ', '\t'])
            .starts_with(':')
    })
}
