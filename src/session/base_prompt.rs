//! Keeping OpenCode's base prompt for `sysprompt base`.

use super::state::Session;
use crate::opencode::UserConfig;
use crate::project::Project;
use crate::sysprompt::{BasePrompt, Model};
use crate::text::fingerprint;

/// OpenCode's other agents have prompts of their own.
const AGENTS_WITH_THE_BASE: [&str; 2] = ["build", "plan"];

/// `system` is the prompt of a request in the conversation, before any rule.
pub fn save(project: &Project, session: &mut Session, model: &Model, system: &[String]) {
    let Some(agent) = &session.agent.name else {
        return;
    };
    let has_base =
        session.agent.copilot.is_some() || AGENTS_WITH_THE_BASE.contains(&agent.as_str());
    let Some(base) = BasePrompt::in_request(model, system, session.host).filter(|_| has_base)
    else {
        return;
    };
    let print = fingerprint((&base, agent));
    if session.memory.directory.base_prompt == print {
        return;
    }
    // OpenCode's config can give even `build` a prompt of the project's.
    let user = UserConfig::default().with_files(&project.workspace);
    if user.has_agent(agent) || base.save(&project.workspace.env).is_ok() {
        session.memory.directory.base_prompt = print;
    }
}
