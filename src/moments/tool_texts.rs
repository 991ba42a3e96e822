//! The descriptions of our tools for a model whose rule sets `budgets.catalog`.

use std::collections::BTreeMap;

use super::Context;
use crate::opencode::native::native_agents;
use crate::opencode::tools::ToolName;
use crate::opencode::{UserConfig, offers};
use crate::workspace::Budgets;

/// In place of those in the registration.
pub type ToolTexts = BTreeMap<ToolName, String>;

impl Context {
    pub(super) fn tool_texts(&self, budgets: Option<Budgets>) -> ToolTexts {
        let project = &self.project;
        let Some(budgets) =
            budgets.filter(|own| own.catalog != project.workspace.settings().budgets().catalog)
        else {
            return ToolTexts::new();
        };
        let mut natives = Vec::new();
        if self
            .record()
            .is_some_and(|record| record.in_force.settings.agents.native_agents)
        {
            natives = native_agents(
                project.agents(),
                &UserConfig::default().with_files(&project.workspace),
                self.host,
            );
        }
        let offers = offers(project, &natives, self.host, budgets.catalog);
        offers
            .into_iter()
            .map(|offer| (offer.name, offer.description))
            .collect()
    }
}
