//! Telling users that an agent of their own has lost its name, and with it its guards.

use super::UserConfig;
use super::names::agent_name;
use crate::diagnostic::NOTICE_PART_LIMIT;
use crate::project::Project;
use crate::text::summary;
use crate::tools::Host;
use crate::workspace::{Scope, Workspace};

pub fn notices(project: &Project, user: &UserConfig, host: Host) -> Vec<String> {
    let mut notices = Vec::new();
    for entry in &project.agents().entries {
        let Some(agent) = &entry.item else {
            continue;
        };
        let mut hooks = project.hooks().active();
        let has_hooks = hooks.any(|(_, hook)| hook.agent.as_ref() == Some(&entry.name));
        let is_guarded = has_hooks || agent.has_limits();
        if entry.scope == Scope::Project || !is_guarded {
            continue;
        }
        let mut names = vec![entry.name.clone(), agent_name(&entry.name, host)];
        names.extend(agent.alias.clone());
        for name in names {
            if let Some(taker) = taker(&name, user, &project.workspace) {
                notices.push(format!(
                    "{} takes the name `{}` from your agent in {}. Your agent's limits and hooks \
                     do not apply under that name.",
                    summary(&taker, NOTICE_PART_LIMIT),
                    summary(&name, NOTICE_PART_LIMIT),
                    entry.path
                ));
                break;
            }
        }
    }
    notices
}

/// What has taken `name`, unless only the user's own files have.
fn taker(name: &str, user: &UserConfig, workspace: &Workspace) -> Option<String> {
    let mut is_users_choice = false;
    for claim in &user.claims {
        if !claim.name.eq_ignore_ascii_case(name) {
            continue;
        }
        let is_global = claim.place.starts_with(&workspace.env.opencode_config);
        if claim.place.starts_with(&workspace.root) && !is_global {
            return Some(workspace.path(&claim.place).to_string());
        }
        is_users_choice = true;
    }
    // Only the host knows of a name that comes from a header, a variable or another plugin.
    if user.has_agent(name) && !is_users_choice {
        return Some("An OpenCode agent".to_owned());
    }
    None
}
