//! An agent as text for the model.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Access, Agent};
use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Refusal};
use crate::text::{Tag, heading, one_line};
use crate::tools::Host;

const AGENT: Tag = Tag("copilot_agent");

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "AgentResponse")]
pub struct Shown {
    pub name: String,
    pub text: String,
    #[serde(flatten)]
    pub access: Access,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn show(
    catalog: &Catalog<Agent>,
    name: &str,
    host: Host,
    mcp_servers: &[String],
) -> Result<Shown, Refusal> {
    let (entry, agent) = catalog.find(name)?;
    let access = agent.access(host, mcp_servers);
    Ok(Shown {
        name: entry.name.clone(),
        text: loaded_text(agent, &access),
        access,
        diagnostics: catalog.diagnostics_of(&entry.path),
    })
}

/// For an agent that is loaded into a conversation, where its limits are notes and not enforced.
pub fn loaded_text(agent: &Agent, access: &Access) -> String {
    let mut model = agent.models.join(", ");
    if !model.is_empty() {
        model += " (a preference; OpenCode's model picker decides)";
    }
    let unmatched = access.unmatched_tools.join(", ");
    let written_tools = if access.is_narrowed {
        "only those below, since the limits of the current agent still apply".to_owned()
    } else {
        listed(agent.tools.as_deref())
    };
    let notes = [
        ("Description", agent.description.clone()),
        ("Source", agent.file.path().to_string()),
        ("Tools", written_tools),
        ("OpenCode tools", listed(access.opencode_tools.as_deref())),
        ("No counterpart in OpenCode", unmatched),
        ("Subagents", listed(agent.agents.as_deref())),
        ("Model", model),
    ];
    let name = agent.alias.as_ref().unwrap_or(&agent.file.source.name);
    let heading = heading(&format!("Agent: {name}"), &notes);
    format!("{heading}\n\n{}", body(agent))
}

/// Empty where there is no limit, which leaves the note out.
fn listed(limit: Option<&[String]>) -> String {
    match limit {
        None => String::new(),
        Some([]) => "none".to_owned(),
        Some(names) => names.join(", "),
    }
}

/// What a native agent adds to the system prompt.
pub fn system_text(agent: &Agent) -> String {
    let source = &agent.file.source;
    let attributes = [
        ("name", source.name.as_str()),
        ("path", source.path.shown()),
    ];
    format!(
        "Act as this agent.\n{}",
        AGENT.wrap(&attributes, &body(agent))
    )
}

fn body(agent: &Agent) -> String {
    let mut text = agent.body.clone();
    if !agent.handoffs.is_empty() {
        text += "\n\n## Suggested Next Steps\n";
    }
    for handoff in &agent.handoffs {
        let mut step = format!("{} (agent `{}`)", handoff.label(), handoff.agent);
        if let Some(prompt) = &handoff.prompt {
            step += &format!(": {prompt}");
        }
        text += &format!("\n- {}", one_line(&step));
    }
    text
}
