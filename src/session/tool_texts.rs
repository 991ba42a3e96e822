//! The descriptions of tools under the system-prompt rules that apply.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::state::Session;
use crate::opencode::native::native_agents;
use crate::opencode::{ToolName, UserConfig, offers};
use crate::project::Project;
use crate::sysprompt::Effects;

/// About two sentences.
const SHORT_LENGTH: usize = 160;
/// The descriptions of these are lists, which `budgets.catalog` cuts.
const LISTING_TOOLS: [ToolName; 3] = [ToolName::Skill, ToolName::Agent, ToolName::Prompt];

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ToolTexts {
    /// These descriptions replace the tools' own.
    #[serde(default)]
    tool_texts: BTreeMap<String, String>,
    /// How to cut the other descriptions, which only the plugin sees.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    short_tools: Option<Shortening>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Shortening {
    /// The first sentence stays, and those after it that end within this many characters.
    max_length: usize,
    except: Vec<String>,
}

impl ToolTexts {
    pub fn of(project: &Project, session: &Session, effects: &Effects) -> Self {
        let mut tool_texts = our_lists(project, session, effects);
        tool_texts.extend(effects.descriptions_on(session.host));
        let short_tools = effects.shortens_tools.then(|| Shortening {
            max_length: SHORT_LENGTH,
            except: LISTING_TOOLS.map(ToolName::id).into(),
        });
        Self {
            tool_texts,
            short_tools,
        }
    }
}

/// Empty unless a rule changes what our tools list.
fn our_lists(project: &Project, session: &Session, effects: &Effects) -> BTreeMap<String, String> {
    let workspace = &project.workspace;
    let has_other_budget = effects
        .budgets
        .is_some_and(|own| own.catalog != workspace.settings().budgets().catalog);
    if !has_other_budget && !effects.hides("skill", session.host) {
        return BTreeMap::new();
    }
    let mut natives = Vec::new();
    if session.has_setting(|settings| settings.agents.native_agents) {
        let user = UserConfig::default().with_files(workspace);
        natives = native_agents(project.agents(), &user, session.host);
    }
    let offers = offers(project, &natives, session.host, effects).into_iter();
    offers
        .map(|offer| (offer.name.id(), offer.description))
        .collect()
}
