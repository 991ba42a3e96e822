//! The descriptions of our tools for a model whose rule sets `budgets.catalog`.

use std::collections::BTreeMap;

use super::state::Session;
use crate::opencode::native::native_agents;
use crate::opencode::{ToolName, UserConfig, offers};
use crate::project::Project;
use crate::workspace::Budgets;

/// These descriptions replace the registration's.
pub type ToolTexts = BTreeMap<ToolName, String>;

pub fn tool_texts(project: &Project, session: &Session, budgets: Option<Budgets>) -> ToolTexts {
    let Some(budgets) =
        budgets.filter(|own| own.catalog != project.workspace.settings().budgets().catalog)
    else {
        return ToolTexts::new();
    };
    let mut natives = Vec::new();
    if session.has_setting(|settings| settings.agents.native_agents) {
        natives = native_agents(
            project.agents(),
            &UserConfig::default().with_files(&project.workspace),
            session.host,
        );
    }
    let offers = offers(project, &natives, session.host, budgets.catalog);
    offers
        .into_iter()
        .map(|offer| (offer.name, offer.description))
        .collect()
}
