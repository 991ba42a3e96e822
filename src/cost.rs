//! `cost`: what the config adds to a model's requests.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use crate::diagnostic::Severity;
use crate::instructions::{self, AgentsMd, Sent, Step, Touched};
use crate::opencode::native::{Mode, native_agents};
use crate::opencode::{ToolName, ToolRule, UserConfig, offers};
use crate::project::Project;
use crate::prompts;
use crate::sysprompt::{self, Config, Model};
use crate::text::some_of;
use crate::tools::{Host, TASK};
use crate::workspace::Budgets;

const BYTES_IN_A_TOKEN: usize = 4;
const METHOD: &str = "Bytes are those of the request's JSON. Tokens are estimated as bytes / 4; a model's own \
    count differs, most for code and for languages other than English.";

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
    /// Each prompt with its linked files, once it is run.
    pub prompts: Vec<Item>,
    /// How the figures are made.
    pub method: &'static str,
    /// What they leave out.
    pub notices: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Sum {
    #[serde(flatten)]
    pub size: Size,
    /// The largest first.
    pub items: Vec<Item>,
}

#[derive(Serialize, JsonSchema)]
pub struct Item {
    /// A file's path, or what else it is.
    pub name: String,
    #[serde(flatten)]
    pub size: Size,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Size {
    pub bytes: usize,
    pub tokens: usize,
}

/// What the rules for one model change.
struct Rules {
    prompts: Vec<Item>,
    hidden_tools: Vec<ToolRule>,
    budgets: Budgets,
    agents_md: AgentsMd,
}

impl Size {
    fn of(bytes: usize) -> Self {
        Self {
            bytes,
            tokens: bytes.div_ceil(BYTES_IN_A_TOKEN),
        }
    }
}

impl Item {
    fn new(name: impl ToString, bytes: usize) -> Self {
        Self {
            name: name.to_string(),
            size: Size::of(bytes),
        }
    }
}

impl Sum {
    fn of(items: Vec<Item>) -> Self {
        Self {
            size: Size::of(bytes_of(&items)),
            items: largest_first(items),
        }
    }
}

fn bytes_of(items: &[Item]) -> usize {
    items.iter().map(|item| item.size.bytes).sum()
}

fn largest_first(mut items: Vec<Item>) -> Vec<Item> {
    items.retain(|item| item.size.bytes > 0);
    items.sort_by_key(|item| std::cmp::Reverse(item.size.bytes));
    items
}

fn as_json(text: &str) -> usize {
    json!(text).to_string().len() - r#""""#.len()
}

pub fn report(project: &Project, paths: &[String], model: &Model, host: Host) -> Report {
    let mut notices = Vec::new();
    let mut rules = rules_for(project, model, host, &mut notices);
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
            "What does not load is not counted: {}. Run `jumpseat check`.",
            some_of(&broken)
        ));
    }
    let touching =
        (!paths.is_empty()).then(|| touching(project, paths, rules.budgets, &mut notices));
    Report {
        every_request: Sum::of(items),
        touching,
        rules: largest_first(path_specific_items(project)),
        prompts: largest_first(prompt_items(project)),
        method: METHOD,
        notices,
    }
}

fn rules_for(project: &Project, model: &Model, host: Host, notices: &mut Vec<String>) -> Rules {
    let workspace = &project.workspace;
    let mut rules = Rules {
        prompts: Vec::new(),
        hidden_tools: Vec::new(),
        budgets: workspace.settings().budgets(),
        agents_md: AgentsMd::Sent,
    };
    let Some(config) = Config::find(workspace, &mut Vec::new()) else {
        return rules;
    };
    rules.budgets = config
        .budgets_for(workspace, model)
        .unwrap_or(rules.budgets);
    let mut takes_away = false;
    for valid in config.rules_for(model) {
        let rule = &valid.rule;
        if rule.drops_everything() {
            rules.prompts.clear();
            rules.agents_md = AgentsMd::Dropped;
        }
        let text = config
            .prompt_of(workspace, valid, &mut Vec::new())
            .unwrap_or_default();
        rules.prompts.push(Item::new(
            format!("{}, {}", config.path, valid.slot),
            as_json(&text),
        ));
        rules
            .hidden_tools
            .extend(ToolRule::hiding(&rule.hide_tools, host));
        takes_away |= rule.mode == Some(sysprompt::Mode::Replace) || !rule.hide_tools.is_empty();
    }
    if takes_away {
        notices.push(
            "What a rule takes out of OpenCode's own prompt and tools is not subtracted."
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
        rules.budgets,
    );
    notices.extend(system.notices);
    let text = system.text.unwrap_or_default();
    let mut items = vec![Item::new(
        "the list of patterns",
        as_json(&text[text.len() - system.index_size..]),
    )];
    for instruction in system.included {
        items.push(Item::new(
            instruction.file.path(),
            as_json(&instruction.as_sent()),
        ));
    }
    items.push(Item::new(
        "the text around the instructions",
        as_json(&text) - bytes_of(&items),
    ));
    items
}

fn tool_items(project: &Project, rules: &Rules, host: Host) -> Vec<Item> {
    let is_offered = |tool: &str| ToolRule::verdict(&rules.hidden_tools, tool).is_none();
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
            listed += as_json(&format!("- {}: {}\n", native.name, native.description));
        }
        items.push(Item::new("the list of subagents", listed));
    }
    if is_offered("skill") {
        items.push(Item::new(
            "the skills that OpenCode lists itself",
            native_skill_bytes(project, host),
        ));
    }
    for offer in offers(project, &natives, host, rules.budgets.catalog) {
        let name = match offer.name {
            ToolName::Skill => "the list of skills",
            ToolName::Agent => "the list of agents",
            ToolName::Prompt => "the list of prompts",
            ToolName::Inspect => "the tool copilot_inspect",
            ToolName::Memory => "the tool memory",
        };
        if is_offered(json!(offer.name).as_str().unwrap_or_default()) {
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
            bytes +=
                as_json(&entry.name) + as_json(skill.description.as_deref().unwrap_or_default());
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
    let (mut items, mut whole) = (Vec::new(), 0);
    for delivery in response.deliveries.unwrap_or_default() {
        whole += as_json(&delivery.text);
        for (path, text) in delivery.files {
            items.push(Item::new(path, as_json(&text)));
        }
    }
    items.push(Item::new(
        "the text around the instructions",
        whole - bytes_of(&items),
    ));
    Sum::of(items)
}

fn path_specific_items(project: &Project) -> Vec<Item> {
    let mut items = Vec::new();
    for (entry, instruction) in project
        .instructions()
        .active()
        .chain(project.tree().instructions.active())
    {
        if !instruction.always {
            items.push(Item::new(&entry.path, as_json(&instruction.as_sent())));
        }
    }
    items
}

fn prompt_items(project: &Project) -> Vec<Item> {
    let in_system_prompt = sysprompt::always_sent(project);
    let mut items = Vec::new();
    for (entry, _) in project.prompts().active() {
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
            items.push(Item::new(&entry.path, as_json(&resolved.text)));
        }
    }
    items
}
