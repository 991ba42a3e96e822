//! `cost`: what the config adds to a model's requests.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use crate::diagnostic::Severity;
use crate::instructions::{self, AgentsMd, Sent, Step, Touched};
use crate::opencode::native::{Mode, native_agents};
use crate::opencode::{ToolName, UserConfig, offers};
use crate::project::Project;
use crate::size::{Item, METHOD, Sum, bytes_in_json, largest_first};
use crate::sysprompt::{self, Config, Effects, Model, Target};
use crate::text::some_of;
use crate::tools::{Host, TASK};
use crate::workspace::Budgets;
use crate::{agents, prompts};

const DEFAULT_AGENT: &str = "build";

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "CostResponse")]
pub struct Report {
    pub every_request: Sum,
    /// With paths: what touching them adds to that request and to each later one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touching: Option<Sum>,
    /// Each path-specific rule, once a matching file is touched.
    pub rules: Vec<Item>,
    /// Each prompt with its linked files and its agent's body, once it is run.
    pub prompts: Vec<Item>,
    /// How the figures are made.
    pub method: &'static str,
    /// What they leave out.
    pub notices: Vec<String>,
}

/// What the rules for one model change.
struct Rules {
    prompts: Vec<Item>,
    effects: Effects,
    agents_md: AgentsMd,
}

pub fn report(project: &Project, paths: &[String], model: &Model, host: Host) -> Report {
    let mut notices = Vec::new();
    let mut rules = rules_for(project, model, &mut notices);
    let mut items = std::mem::take(&mut rules.prompts);
    items.extend(system_items(project, &rules, &mut notices));
    items.extend(tool_items(project, &rules, host));
    if project.servers().loaded().next().is_some() {
        notices.push(
            "The tools of MCP servers are not counted: only a running server can list them."
                .to_owned(),
        );
    }
    let mut faults = project.diagnostics();
    sysprompt::examine(&project.workspace, &mut faults);
    let mut broken: Vec<&str> = faults
        .iter()
        .filter(|fault| fault.severity == Severity::Error)
        .map(|fault| fault.path.shown())
        .collect();
    broken.dedup();
    if !broken.is_empty() {
        notices.push(format!(
            "Config that fails to load is not counted: {}. Run `jumpseat check`.",
            some_of(&broken)
        ));
    }
    let budgets = rules.effects.budgets_in(&project.workspace);
    let touching = (!paths.is_empty()).then(|| touching(project, paths, budgets, &mut notices));
    Report {
        every_request: Sum::of(items),
        touching,
        rules: largest_first(path_specific_items(project)),
        prompts: largest_first(prompt_items(project)),
        method: METHOD,
        notices,
    }
}

fn rules_for(project: &Project, model: &Model, notices: &mut Vec<String>) -> Rules {
    let workspace = &project.workspace;
    let target = Target {
        model,
        agent_names: &[DEFAULT_AGENT.to_owned()],
    };
    let mut rules = Rules {
        prompts: Vec::new(),
        effects: Effects::of(workspace, &target),
        agents_md: AgentsMd::Sent,
    };
    let Some(config) = Config::find(workspace, &mut Vec::new()) else {
        return rules;
    };
    let mut takes_away = !rules.effects.hide_tools.is_empty() || rules.effects.shortens_tools;
    for valid in config.rules_for(&target) {
        let rule = &valid.rule;
        if rule.drops_everything() {
            rules.prompts.clear();
            rules.agents_md = AgentsMd::Dropped;
        }
        let text = config
            .prompt_of(workspace, valid, &mut Vec::new())
            .unwrap_or_default();
        rules
            .prompts
            .push(Item::of_text(config.name_of(valid), &text));
        takes_away |= rule.mode == Some(sysprompt::Mode::Replace);
    }
    if takes_away {
        notices.push(
            "Text that a rule removes from OpenCode's own prompt and tools is not subtracted."
                .to_owned(),
        );
    }
    rules
}

fn system_items(project: &Project, rules: &Rules, notices: &mut Vec<String>) -> Vec<Item> {
    let system = instructions::system_text(
        &project.workspace,
        project.instructions(),
        rules.agents_md,
        Sent::default(),
        rules.effects.budgets_in(&project.workspace),
    );
    notices.extend_from_slice(&system.notices);
    system.sizes()
}

fn tool_items(project: &Project, rules: &Rules, host: Host) -> Vec<Item> {
    let is_offered = |tool: &str| !rules.effects.hides(tool, host);
    let mut natives = Vec::new();
    if project.workspace.settings().agents().native_agents {
        natives = native_agents(
            project.agents(),
            &UserConfig::default().with_files(&project.workspace),
            host,
        );
    }
    let mut items = Vec::new();
    if is_offered(TASK.opencode.on(host)) {
        let mut listed = 0;
        for native in natives
            .iter()
            .filter(|native| native.mode != Mode::Primary && !native.needs_coordinator)
        {
            listed += bytes_in_json(&format!("- {}: {}\n", native.name, native.description));
        }
        items.push(Item::new("the list of subagents", listed));
    }
    if is_offered("skill") {
        items.push(Item::new(
            "the skills that OpenCode lists itself",
            native_skill_bytes(project, host),
        ));
    }
    for offer in offers(project, &natives, host, &rules.effects) {
        let name = match offer.name {
            ToolName::Skill => "the list of skills",
            ToolName::Agent => "the list of agents",
            ToolName::Prompt => "the list of prompts",
            ToolName::Inspect => "the tool copilot_inspect",
            ToolName::Memory => "the tool memory",
        };
        if is_offered(&offer.name.id()) {
            items.push(Item::new(
                name,
                json!({"type": "function", "function": offer})
                    .to_string()
                    .len(),
            ));
        }
    }
    items
}

/// Their names and descriptions, without the markup that OpenCode puts around them.
fn native_skill_bytes(project: &Project, host: Host) -> usize {
    let mut bytes = 0;
    for (entry, skill) in project.skills().active() {
        if skill.is_offered_by(host) {
            bytes += bytes_in_json(&entry.name)
                + bytes_in_json(skill.description.as_deref().unwrap_or_default());
        }
    }
    bytes
}

fn touching(
    project: &Project,
    paths: &[String],
    budgets: Budgets,
    notices: &mut Vec<String>,
) -> Sum {
    let (workspace, catalog) = (&project.workspace, project.instructions());
    let mut steps = Vec::new();
    for path in paths {
        if workspace.in_project(path).is_none() {
            notices.push(format!(
                "{path} is outside the project, where no rule applies."
            ));
        } else if workspace.absolute(path).is_dir() {
            notices.push(format!("{path} is a folder, and patterns match files."));
        }
        steps.push(Step {
            paths: vec![path.clone()],
            ..Step::default()
        });
    }
    let request = instructions::Request {
        steps: Some(steps),
        budget: Some(budgets.delivery),
        ..Default::default()
    };
    let touched = Touched::by(workspace, &request);
    let response = instructions::lookup(workspace, catalog, &request, &touched);
    notices.extend(response.notices);
    let deliveries = response.deliveries.unwrap_or_default();
    Sum::of(deliveries.iter().flat_map(|own| own.sizes()).collect())
}

fn path_specific_items(project: &Project) -> Vec<Item> {
    let mut items = Vec::new();
    for (_, instruction) in project
        .instructions()
        .active()
        .chain(project.tree().instructions.active())
    {
        if !instruction.always {
            items.push(instruction.size());
        }
    }
    items
}

fn prompt_items(project: &Project) -> Vec<Item> {
    let in_system_prompt = sysprompt::always_sent(project);
    let mut items = Vec::new();
    for (entry, prompt) in project.prompts().active() {
        let request = prompts::Request {
            name: entry.name.clone(),
            ..Default::default()
        };
        if let Ok(resolved) = prompts::resolve(
            &project.workspace,
            project.prompts(),
            &request,
            &in_system_prompt,
        ) {
            let mut text = resolved.text;
            let agent = prompt
                .agent
                .as_ref()
                .and_then(|name| project.agents().get(name));
            text.extend(agent.map(|(_, agent)| agents::system_text(agent)));
            items.push(Item::of_text(&entry.path, &text));
        }
    }
    items
}
