//! `inspect`: every file that was found, what became of it, and why.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::agents::{Agent, all_hooks};
use crate::catalog::{Catalog, Entry, Kind, command_name};
use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::Hook;
use crate::instructions::{self, Instruction, Step, touched_paths};
use crate::opencode::{UserConfig, native};
use crate::prompts::Prompt;
use crate::skills::{self, Skill};
use crate::sysprompt;
use crate::tools::Host;
use crate::workspace::{Workspace, trust};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "InspectRequest")]
pub struct Request {
    /// Whose tool names to show.
    pub host: Host,
    pub session: Option<Session>,
}

/// What the plugin knows about one session.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Session {
    /// As for `instructions-for`.
    #[serde(skip_serializing)]
    pub steps: Vec<Step>,
    /// Filled in from `steps`.
    pub touched_files: Vec<String>,
    /// Filled in from `touchedFiles`.
    pub active_instructions: Vec<String>,
    pub agent: Option<String>,
    pub loaded_agent: Option<String>,
    pub hook_runs: Vec<HookRun>,
    pub notices: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct HookRun {
    pub event: String,
    pub command: String,
    pub exit_code: Option<i32>,
    pub decision: String,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "InspectResponse")]
pub struct Report {
    pub root: String,
    pub trusted: bool,
    /// `null` when there is no config.
    pub sysprompt: Option<Rules>,
    pub instructions: Vec<Entry<Instruction>>,
    pub prompts: Vec<Entry<Prompt>>,
    pub skills: Vec<Entry<Skill>>,
    pub agents: Vec<Entry<Agent>>,
    pub hooks: Vec<Entry<Hook>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<Session>,
    /// What OpenCode tells the user about trust and budgets.
    pub notices: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize, JsonSchema)]
pub struct Rules {
    pub path: String,
    /// How many are valid, `default` included.
    pub rules: usize,
}

pub fn report(workspace: &Workspace, request: Request) -> Report {
    let user = UserConfig::default().with_files(workspace);
    let mut instructions = instructions::load(workspace);
    let prompts = prompts(workspace, &user);
    let skills = skills(workspace, &prompts, &user);
    let agents = agents(workspace, &user, request.host);
    let hooks = all_hooks(workspace, &agents);
    let (config, mut diagnostics) = sysprompt::examine(workspace);
    let system = instructions::system_text(workspace, &instructions, &mut diagnostics);
    annotate(&mut instructions, |entry| {
        system
            .over_budget
            .contains(&entry.path)
            .then(|| "past `budgets.always`, so only named to the model".to_owned())
    });
    if let Err(problem) = trust::stored(&workspace.env) {
        diagnostics.push(Diagnostic::new(
            Code::SettingsInvalid,
            &workspace.show(&trust::list_file(&workspace.env)),
            problem.to_string(),
        ));
    }
    let all = [
        &instructions.diagnostics,
        &prompts.diagnostics,
        &skills.diagnostics,
        &agents.diagnostics,
        &hooks.diagnostics,
        &workspace.settings().diagnostics,
        &diagnostics,
    ];
    Report {
        root: workspace.root.to_string_lossy().into_owned(),
        trusted: workspace.is_trusted(),
        sysprompt: config.map(|config| Rules {
            path: workspace.show(&config.file),
            rules: config.rules.len(),
        }),
        session: request
            .session
            .map(|session| completed(workspace, session, &instructions)),
        notices: hooks
            .trust_notice(workspace)
            .into_iter()
            .chain(system.notices)
            .collect(),
        diagnostics: all.into_iter().flatten().cloned().collect(),
        instructions: instructions.entries,
        prompts: prompts.entries,
        skills: skills.entries,
        agents: agents.entries,
        hooks: hooks.entries,
    }
}

fn completed(
    workspace: &Workspace,
    mut session: Session,
    instructions: &Catalog<Instruction>,
) -> Session {
    session.touched_files.extend(
        touched_paths(workspace, &session.steps)
            .into_iter()
            .flatten(),
    );
    let is_active = |instruction: &Instruction| {
        instruction.always
            || session
                .touched_files
                .iter()
                .any(|path| instruction.applies_to(path))
    };
    session.active_instructions = instructions
        .active()
        .filter(|(_, instruction)| is_active(instruction))
        .map(|(entry, _)| entry.path.clone())
        .collect();
    session
}

/// Gives active entries the reason why a part of them does not work.
fn annotate<T>(catalog: &mut Catalog<T>, reason: impl Fn(&Entry<T>) -> Option<String>) {
    catalog
        .entries
        .iter_mut()
        .filter(|entry| entry.active().is_some())
        .for_each(|entry| entry.reason = reason(entry));
}

fn command_clash(name: &str, kind: Kind, user: &UserConfig) -> Option<String> {
    let command = command_name(name);
    let other_way = if kind == Kind::Prompt {
        format!("/copilot-prompt {name}")
    } else {
        "copilot_skill".to_owned()
    };
    user.commands
        .contains(&command)
        .then(|| format!("/{command} is your own OpenCode command; {other_way} reaches this one"))
}

pub fn prompts(workspace: &Workspace, user: &UserConfig) -> Catalog<Prompt> {
    let mut prompts = Catalog::load(workspace);
    annotate(&mut prompts, |entry| {
        command_clash(&entry.name, Kind::Prompt, user)
    });
    prompts
}

pub fn skills(
    workspace: &Workspace,
    prompts: &Catalog<Prompt>,
    user: &UserConfig,
) -> Catalog<Skill> {
    let mut skills = skills::load(workspace);
    let is_prompt = |name: &str| prompts.active().any(|(entry, _)| entry.name == name);
    annotate(&mut skills, |entry| {
        entry.active().filter(|skill| skill.user_invocable)?;
        command_clash(&entry.name, Kind::Skill, user).or_else(|| {
            is_prompt(&entry.name)
                .then(|| "its slash command runs the prompt of the same name".to_owned())
        })
    });
    skills
}

pub fn agents(workspace: &Workspace, user: &UserConfig, host: Host) -> Catalog<Agent> {
    let mut agents = Catalog::<Agent>::load(workspace);
    for agent in agents
        .entries
        .iter_mut()
        .filter_map(|entry| entry.item.as_mut())
    {
        agent.access = agent.access(host, &user.mcp_servers);
    }
    annotate(&mut agents, |entry| {
        native::clash(&entry.name, user)
            .map(|owner| format!("{owner} keeps this name; copilot_agent reaches this one"))
    });
    agents
}
