//! `inspect`: every file that was found, what became of it, and why.

mod problems;
mod view;

pub use problems::{Problem, server_problems};
pub use view::{Section, View};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::agents::{Access, Agent};
use crate::approval;
use crate::catalog::{Catalog, Entry, command_name};
use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::Hook;
use crate::instructions::{self, AgentsMd, Instruction, Sent, Step, touched_paths};
use crate::mcp::Server;
use crate::opencode::notices::outside_notice;
use crate::opencode::{self, UserConfig, names, native};
use crate::path::FilePath;
use crate::permissions::Rule;
use crate::project::{Kinds, Project};
use crate::prompts::Prompt;
use crate::skills::Skill;
use crate::sources::unused::{self, Unused};
use crate::sys::paths::with_slashes;
use crate::sysprompt;
use crate::tools::Host;
use crate::workspace::trust;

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
    /// The active hooks, one line each.
    pub hooks: Vec<String>,
    /// How the disk differs from what the session holds, one line each.
    pub differences: Vec<String>,
    pub hook_runs: Vec<HookRun>,
    pub notices: Vec<String>,
    #[serde(skip)]
    pub failures: Vec<Problem>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct HookRun {
    pub event: String,
    pub command: String,
    pub exit_code: Option<i32>,
    pub decision: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "InspectResponse")]
pub struct Report<'a> {
    pub root: String,
    pub trusted: bool,
    /// `null` when there is no config.
    pub sysprompt: Option<Rules>,
    pub instructions: Vec<Entry<&'a Instruction>>,
    pub prompts: Vec<Entry<&'a Prompt>>,
    pub skills: Vec<Entry<&'a Skill>>,
    pub agents: Vec<Entry<AgentOnHost<'a>>>,
    pub hooks: Vec<Entry<&'a Hook>>,
    pub permission_rules: &'a [Rule],
    pub mcp_servers: Vec<Entry<&'a Server>>,
    /// What a Copilot client reads, and is of no kind that loads here.
    pub unused: Vec<Unused>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<Session>,
    /// What OpenCode tells the user about trust and budgets.
    pub notices: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// For the text.
    #[serde(skip)]
    pub problems: Vec<Problem>,
}

#[derive(Serialize, JsonSchema)]
pub struct Rules {
    pub path: FilePath,
    /// How many are valid, `default` included.
    pub rules: usize,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Agent")]
pub struct AgentOnHost<'a> {
    #[serde(flatten)]
    pub agent: &'a Agent,
    #[serde(flatten)]
    pub access: Access,
}

pub fn report(project: &Project, request: Request) -> Report<'_> {
    let workspace = &project.workspace;
    let Kinds {
        instructions,
        prompts,
        skills,
        agents,
        hooks,
        servers,
    } = project.kinds();
    let user = UserConfig::default().with_project(project);
    let tree = project.tree();
    let system = instructions::system_text(
        workspace,
        instructions,
        AgentsMd::Sent,
        Sent::default(),
        workspace.settings().budgets(),
    );

    let mut notices = Vec::from_iter(hooks.trust_notice(workspace));
    notices.extend(servers.trust_notice(workspace));
    notices.extend(outside_notice(project));
    if request.session.is_none() {
        notices.extend(approval::waiting_notice(workspace));
    }
    notices.extend(system.notices);

    let mut diagnostics = project.diagnostics();
    diagnostics.extend_from_slice(&tree.instructions.diagnostics);
    diagnostics.extend(tree.files.past_limit(workspace));
    diagnostics.extend(hooks.guards_that_cannot_start(workspace));
    let mut instructions = instruction_entries(instructions, &system.over_budget);
    instructions.extend(entries(&tree.instructions));
    let config = sysprompt::examine(workspace, &mut diagnostics);
    if let Err(error) = trust::stored(&workspace.env) {
        let list = workspace.path(trust::list_file(&workspace.env));
        diagnostics.push(Diagnostic::new(
            Code::SettingsInvalid,
            &list,
            error.to_string(),
        ));
    }

    let mut session = request.session;
    if let Some(session) = &mut session {
        complete(session, project);
    }
    // Only the first few may be shown, so what concerns approval and the session comes first.
    let mut problems = Vec::from_iter(notices.iter().map(|own| Problem::of_notice(own)));
    problems.extend(session.iter().flat_map(Session::problems));
    problems.extend(problems::of_files(
        project,
        &diagnostics,
        &user,
        request.host,
    ));
    Report {
        problems,
        root: with_slashes(&workspace.root),
        trusted: workspace.consent().is_given(),
        permission_rules: &project.permissions().rules,
        sysprompt: config.map(|config| Rules {
            rules: config.rules.len(),
            path: config.path,
        }),
        instructions,
        prompts: prompt_entries(prompts, &user),
        skills: skill_entries(skills, prompts, &user),
        agents: agent_entries(agents, &user, request.host),
        hooks: entries(hooks),
        mcp_servers: opencode::servers::startable(project, &user, request.host),
        unused: unused::find(workspace, &tree.files, &tree.sub_projects),
        session,
        notices,
        diagnostics,
    }
}

impl Session {
    fn problems(&self) -> Vec<Problem> {
        let next_step = "`jumpseat trust --diff` shows a change, and /copilot-trust approves it";
        let differences = self.differences.iter().cloned();
        let differences = differences.map(|cause| Problem::warning(cause, next_step));
        differences.chain(self.failures.clone()).collect()
    }
}

fn complete(session: &mut Session, project: &Project) {
    let touched = touched_paths(&project.workspace, &session.steps);
    session.touched_files.extend(touched.into_iter().flatten());
    session.active_instructions.clear();
    for (entry, instruction) in project
        .instructions()
        .active()
        .chain(project.tree().instructions.active())
    {
        let mut touched = session.touched_files.iter();
        if instruction.always || touched.any(|path| instruction.applies_to(path)) {
            session.active_instructions.push(entry.path.to_string());
        }
    }
}

/// As they were loaded. The functions below add what OpenCode makes of them.
fn entries<T>(catalog: &Catalog<T>) -> Vec<Entry<&T>> {
    let loaded = catalog.entries.iter();
    loaded
        .map(|entry| entry.showing(entry.item.as_ref()))
        .collect()
}

fn instruction_entries<'a>(
    instructions: &'a Catalog<Instruction>,
    over_budget: &[FilePath],
) -> Vec<Entry<&'a Instruction>> {
    let mut entries = entries(instructions);
    for entry in &mut entries {
        if over_budget.contains(&entry.path) {
            entry.reason =
                Some("over `budgets.always`, so the model gets only its name".to_owned());
        }
    }
    entries
}

pub fn prompt_entries<'a>(
    prompts: &'a Catalog<Prompt>,
    user: &UserConfig,
) -> Vec<Entry<&'a Prompt>> {
    let mut entries = entries(prompts);
    for entry in &mut entries {
        if entry.active().is_some() {
            let other_way = format!("/copilot-prompt {}", entry.name);
            entry.reason = command_clash(&entry.name, &other_way, user);
        }
    }
    entries
}

pub fn skill_entries<'a>(
    skills: &'a Catalog<Skill>,
    prompts: &Catalog<Prompt>,
    user: &UserConfig,
) -> Vec<Entry<&'a Skill>> {
    let mut entries = entries(skills);
    for entry in &mut entries {
        if !entry.active().is_some_and(|skill| skill.user_invocable) {
            continue;
        }
        let prompt = prompts.get(&entry.name);
        if let Some(clash) = command_clash(&entry.name, "copilot_skill", user) {
            entry.reason = Some(clash);
        } else if prompt.is_some_and(|(own, prompt)| {
            own.name == entry.name && !prompt.file.source.format.is_foreign()
        }) {
            entry.reason = Some("its slash command runs the prompt of the same name".to_owned());
        }
    }
    entries
}

pub fn agent_entries<'a>(
    agents: &'a Catalog<Agent>,
    user: &UserConfig,
    host: Host,
) -> Vec<Entry<AgentOnHost<'a>>> {
    let mut entries = Vec::new();
    for loaded in &agents.entries {
        let mut entry = loaded.showing(loaded.item.as_ref().map(|agent| AgentOnHost {
            agent,
            access: agent.access(host, &user.mcp_servers),
        }));
        if let Some(agent) = loaded.active() {
            entry.reason = match native::clash(&entry.name, user) {
                Some(owner) => Some(format!(
                    "{owner} keeps this name; use this one through copilot_agent"
                )),
                None => names::agent_note(&entry.name, agent.alias.as_deref()),
            };
        }
        entries.push(entry);
    }
    entries
}

fn command_clash(name: &str, other_way: &str, user: &UserConfig) -> Option<String> {
    let command = command_name(name);
    if !names::fits_command(&command, Host::Opencode1) {
        return Some(format!(
            "OpenCode 1 cannot list /{command}; use this one through {other_way}"
        ));
    }
    if !user.commands.contains(&command) {
        return None;
    }
    Some(format!(
        "/{command} is your own OpenCode command; use this one through {other_way}"
    ))
}
