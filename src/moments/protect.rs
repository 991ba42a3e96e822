//! `protectHooks`: the user is asked before the model's tools change a file that guards depend on.

use std::path::PathBuf;

use serde_json::Value;

use super::Context;
use super::protected_files::ProtectedFiles;
use crate::record::Question;
use crate::sources::{Kind, Places};
use crate::text::{fingerprint, summary};
use crate::tools::{Ability, Host, Tool, meanings, touched_files};
use crate::workspace::Workspace;

pub fn changes_files(tool: &str) -> bool {
    Tool::named(tool).is_some_and(|tool| tool.ability == Ability::Edit)
}

impl Context {
    pub(super) fn protects_hooks(&self) -> bool {
        self.record()
            .is_some_and(|record| record.in_force.settings.protect_hooks)
    }

    /// What to ask about a call that will run with `args`, together with what hooks ask.
    pub(super) fn ask_about(
        &mut self,
        tool: &str,
        args: &Value,
        hooks_ask: Option<String>,
    ) -> Option<String> {
        if !self.protects_hooks() || !changes_files(tool) {
            return hooks_ask;
        }
        let files = self.protected_targets(tool, args);
        if files.is_empty() {
            return hooks_ask;
        }
        let reason = format!("this changes {}", summary(&files.join("; "), 400));
        if self.host != Host::Opencode1 {
            return match hooks_ask {
                Some(hooks_ask) => Some(format!("{reason}; {hooks_ask}")),
                None => Some(reason),
            };
        }

        let mut args = args.clone();
        args.sort_all_objects();
        let tokens = [fingerprint((tool, args.to_string(), &files))];
        // An answer is kept until the call can run.
        if hooks_ask.is_none() && self.update(|record| record.spend(&tokens)) {
            return None;
        }
        let [token] = tokens;
        self.update(|record| {
            record.questions.entry(token).or_insert(Question::Asked);
        });
        let rest = hooks_ask.as_deref().unwrap_or(
            "The call did not run. Ask the user whether to go ahead, and wait for the answer. \
             Only if they agree, repeat the call with exactly the same arguments.",
        );
        Some(format!(
            "jumpseat needs the user's confirmation: {reason}.\n{rest}"
        ))
    }

    /// Each as `PATH, WHAT IT IS`.
    fn protected_targets(&self, tool: &str, args: &Value) -> Vec<String> {
        let workspace = &self.project.workspace;
        let mut targets = Vec::new();
        for written in written_paths(tool, args, self.host) {
            targets.push(meanings(workspace, Some(self.host), &written));
        }
        let protected = ProtectedFiles::of(workspace, self.hooks_in_force());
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
        let Ok(text) = workspace.user_door().read(file) else {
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
