//! The steps of a conversation that name a file, and the path-specific instructions due after each.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::state::Session;
use crate::instructions;
use crate::project::Project;
use crate::text::fingerprint;

/// The start of the error of a write that `rulesBeforeWrite` has deferred.
const DEFERRED: &str = "Not written yet";

/// A call of one of the `fileTools`, or a message's attachments.
#[derive(Default, Deserialize, JsonSchema)]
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
    /// The `path` of each `<referenced_file>` that it holds, as the tag has it.
    #[serde(default)]
    referenced: Vec<String>,
    /// The start of its error, if it failed.
    error: Option<String>,
}

/// The steps that touched their files or brought their instructions, each with its place in the list as its id.
pub fn numbered(steps: Vec<Step>) -> Vec<instructions::Step> {
    let mut numbered = Vec::new();
    for (index, step) in steps.into_iter().enumerate() {
        if step
            .error
            .as_deref()
            .is_some_and(|error| !error.contains(DEFERRED))
        {
            continue;
        }
        numbered.push(instructions::Step {
            id: index.into(),
            tool: step.tool,
            args: json!(step.args),
            paths: step.paths,
            sent: step.sent,
            referenced: step.referenced,
        });
    }
    numbered
}

impl Step {
    pub fn touching(paths: Vec<String>) -> Self {
        Self {
            paths,
            ..Self::default()
        }
    }
}

/// What is due after each step, by its place in `steps`. A write that was deferred gets
/// nothing: its error holds its instructions or, if they have changed, it counts for nothing.
pub fn deliveries(
    project: &Project,
    session: &mut Session,
    steps: Vec<Step>,
) -> Vec<instructions::Delivery> {
    let errors: Vec<Option<String>> = steps.iter().map(|step| step.error.clone()).collect();
    let error_of =
        |delivery: &instructions::Delivery| errors.get(delivery.id.as_u64()? as usize)?.as_ref();
    let mut request = instructions::Request {
        steps: Some(numbered(steps)),
        budget: session
            .memory
            .session
            .budgets
            .map(|budgets| budgets.delivery),
        ..instructions::Request::default()
    };
    loop {
        let touched = instructions::Touched::by(&project.workspace, &request);
        let response = instructions::lookup(
            &project.workspace,
            project.instructions(),
            &request,
            &touched,
        );
        let mut deliveries = response.deliveries.unwrap_or_default();
        let is_outdated = |delivery: &&instructions::Delivery| {
            error_of(delivery).is_some_and(|error| !error.contains(&deferral_mark(&delivery.text)))
        };
        if let Some(outdated) = deliveries.iter().find(is_outdated)
            && let Some(steps) = &mut request.steps
        {
            steps.retain(|step| step.id != outdated.id);
            continue;
        }
        session.notify_each_once(response.notices);
        session.update_activity(|activity| {
            for file in deliveries.iter().flat_map(|delivery| &delivery.files) {
                if !activity.applied.contains(&file.name) {
                    activity.applied.push(file.name.clone());
                }
            }
        });
        deliveries.retain(|delivery| error_of(delivery).is_none());
        return deliveries;
    }
}

/// The start of the error that holds these instructions. They may have changed on disk since.
pub fn deferral_mark(instructions: &str) -> String {
    format!("{DEFERRED} ({})", &fingerprint(instructions)[..6])
}
