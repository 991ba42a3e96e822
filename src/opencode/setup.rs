//! The agents and tools that OpenCode is given for a project, and the notices about its files.

use super::native::{NativeAgent, native_agents};
use super::notices::notices;
use super::offers::{ToolOffer, memory_offer, offers};
use super::user_config::UserConfig;
use super::{missing_servers, taken_names};
use crate::project::{Kinds, Project};
use crate::skills::withheld_names;
use crate::sysprompt::Effects;
use crate::tools::Host;
use crate::workspace::settings::AgentSettings;

pub struct Setup {
    pub agents: Vec<NativeAgent>,
    pub tools: Vec<ToolOffer>,
    /// The names under which OpenCode has its own copy of a skill, which the model may not get.
    pub withheld_skills: Vec<String>,
    /// Folders whose change calls for a refresh.
    pub watch: Vec<String>,
    pub notices: Vec<String>,
}

impl Setup {
    pub fn of(project: &Project, host: Host, user: &UserConfig, settings: &AgentSettings) -> Self {
        let workspace = &project.workspace;
        // Instructions are not registered: each model request reads them afresh.
        let Kinds {
            prompts,
            skills,
            agents,
            hooks,
            servers,
            instructions: _,
        } = project.kinds();

        let mut watch = Vec::new();
        for folders in [&prompts.folders, &skills.folders, &agents.folders] {
            for folder in folders {
                watch.push(folder.to_string_lossy().into_owned());
            }
        }

        let mut all_notices = Vec::from_iter(hooks.trust_notice(workspace));
        all_notices.extend(servers.trust_notice(workspace));
        all_notices.extend(notices(project));
        all_notices.extend(missing_servers::notices(project, user));
        let mut natives = Vec::new();
        if settings.native_agents {
            all_notices.extend(taken_names::notices(project, user, host));
            natives = native_agents(agents, user, host);
        }
        let mut tools = offers(project, &natives, host, &Effects::default());
        if natives.iter().any(|native| native.limits.has_memory) {
            tools.push(memory_offer());
        }
        Self {
            tools,
            agents: natives,
            withheld_skills: withheld_names(workspace, skills, host),
            watch,
            notices: all_notices,
        }
    }
}
