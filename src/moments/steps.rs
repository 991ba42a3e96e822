//! What the plugin sends of a transcript: only what names a file.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::Context;
use super::rules_first::was_turned_back;
use crate::instructions;

/// A call of one of the `fileTools`, or a message's attachments.
#[derive(Deserialize, JsonSchema)]
pub struct Step {
    #[serde(default)]
    tool: String,
    /// The one argument that names files.
    #[serde(default)]
    args: BTreeMap<String, String>,
    #[serde(default)]
    paths: Vec<String>,
    /// The instruction files that OpenCode itself has added to its result.
    #[serde(default)]
    sent: Vec<String>,
    /// The start of its error, if it failed.
    pub error: Option<String>,
}

/// Those that touched their files or brought their instructions, each with its place in the list as its id.
pub fn numbered(steps: Vec<Step>) -> Vec<instructions::Step> {
    let mut numbered = Vec::new();
    for (index, step) in steps.into_iter().enumerate() {
        if step
            .error
            .as_deref()
            .is_some_and(|error| !was_turned_back(error))
        {
            continue;
        }
        numbered.push(instructions::Step {
            id: index.into(),
            tool: step.tool,
            args: json!(step.args),
            paths: step.paths,
            sent: step.sent,
        });
    }
    numbered
}

impl Context {
    pub(super) fn deliveries(
        &mut self,
        steps: Vec<instructions::Step>,
    ) -> Vec<instructions::Delivery> {
        let request = instructions::Request {
            steps: Some(steps),
            budget: self.memory.session.budgets.map(|budgets| budgets.delivery),
            ..instructions::Request::default()
        };
        let project = &self.project;
        let touched = instructions::Touched::by(&project.workspace, &request);
        let response = instructions::lookup(
            &project.workspace,
            project.instructions(),
            &request,
            &touched,
        );
        self.notices.extend(response.notices);
        response.deliveries.unwrap_or_default()
    }
}
