//! An agent as text for the model.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Access, Agent, Handoff};
use crate::catalog::{Catalog, Entry};
use crate::diagnostic::{Diagnostic, Refusal};
use crate::text::{Tag, heading, one_line};
use crate::tools::Host;
use crate::workspace::Workspace;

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
    workspace: &Workspace,
    name: &str,
    host: Host,
    mcp_servers: &[String],
) -> Result<Shown, Refusal> {
    let catalog = Catalog::<Agent>::load_for(workspace, name);
    let (entry, agent) = catalog.find(name)?;
    let access = agent.access(host, mcp_servers);
    Ok(Shown {
        name: entry.name.clone(),
        text: loaded_text(entry, agent, &access)?,
        access,
        diagnostics: catalog.diagnostics_of(&entry.path),
    })
}

/// For an agent that is loaded into a conversation, where its limits are notes and not enforced.
pub fn loaded_text(
    entry: &Entry<Agent>,
    agent: &Agent,
    access: &Access,
) -> Result<String, Diagnostic> {
    let listed = |names: &Option<Vec<String>>| match names.as_deref() {
        Some([]) => "none".to_owned(),
        names => names.unwrap_or_default().join(", "),
    };
    let model = (!agent.models.is_empty()).then(|| {
        format!(
            "{} (a preference; OpenCode's model picker decides)",
            agent.models.join(", ")
        )
    });
    let notes = [
        ("Description", agent.description.clone()),
        ("Source", entry.path.clone()),
        ("Tools", listed(&agent.tools)),
        ("OpenCode tools", listed(&access.opencode_tools)),
        (
            "No counterpart in OpenCode",
            access.unmatched_tools.join(", "),
        ),
        ("Subagents", listed(&agent.agents)),
        ("Model", model.unwrap_or_default()),
    ];
    Ok(format!(
        "{}\n\n{}",
        heading(
            &format!("Agent: {}", agent.alias.as_ref().unwrap_or(&entry.name)),
            &notes
        ),
        body(agent)?
    ))
}

/// What a native agent adds to the system prompt.
pub fn system_text(workspace: &Workspace, name: &str) -> Result<String, Refusal> {
    let catalog = Catalog::<Agent>::load_for(workspace, name);
    let (entry, agent) = catalog.find(name)?;
    Ok(format!(
        "Act as this agent.\n{}",
        AGENT.wrap(
            &[("name", &entry.name), ("path", &entry.path)],
            &body(agent)?
        )
    ))
}

fn body(agent: &Agent) -> Result<String, Diagnostic> {
    let step = |Handoff {
                    label,
                    agent,
                    prompt,
                }: &Handoff| {
        let prompt = prompt
            .as_ref()
            .map(|prompt| format!(": {prompt}"))
            .unwrap_or_default();
        format!(
            "\n- {}",
            one_line(&format!(
                "{} (agent `{agent}`){prompt}",
                label.as_ref().unwrap_or(agent)
            ))
        )
    };
    let steps: String = agent.handoffs.iter().map(step).collect();
    let body = agent.document.body()?.text;
    Ok(if steps.is_empty() {
        body
    } else {
        format!("{body}\n\n## Suggested Next Steps\n{steps}")
    })
}
