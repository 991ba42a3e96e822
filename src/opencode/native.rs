//! Copilot agents as OpenCode's own agents.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::UserConfig;
use super::limits::{Deny, Limits, tool_denies, tools_to_name};
use super::listing::described;
use super::names::{agent_name, fits_alias};
use super::subagents::Startable;
use crate::agents::Agent;
use crate::catalog::{Catalog, Entry, command_name};
use crate::text::summary;
use crate::tools::{GENERAL, GENERAL_PURPOSE, Host, TASK};

const BUILT_IN_SUBAGENTS: [&str; 2] = [GENERAL, "explore"];
const BUILT_IN_PRIMARY: [&str; 5] = ["build", "plan", "compaction", "title", "summary"];

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NativeAgent {
    /// Its name in OpenCode.
    pub name: String,
    /// The Copilot agent. It differs from `name` in the hidden entry that lets `--agent` take a
    /// display name, and where the host cannot take the file's name.
    pub agent: String,
    /// Its `name:`, or else the same as `agent`.
    pub display_name: String,
    pub description: String,
    pub mode: Mode,
    pub hidden: bool,
    /// It sets `disable-model-invocation`, so only an agent that lists it in `agents` may start it.
    pub needs_coordinator: bool,
    /// Permission rules that hide what it may not use. There are no allows, which would beat the user's own rules.
    pub denies: Vec<Deny>,
    pub limits: Limits,
    #[serde(skip)]
    pub tools_to_name: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Primary,
    Subagent,
    All,
}

impl Mode {
    /// `None` when nobody may start it.
    fn of(agent: &Agent, has_coordinator: bool) -> Option<Self> {
        let is_subagent = agent.model_invocable || has_coordinator;
        if agent.user_invocable && is_subagent {
            Some(Self::All)
        } else if agent.user_invocable {
            Some(Self::Primary)
        } else if is_subagent {
            Some(Self::Subagent)
        } else {
            None
        }
    }
}

/// A Copilot agent that becomes a native one.
struct Eligible<'a> {
    /// Its name in OpenCode.
    name: String,
    entry: &'a Entry<Agent>,
    agent: &'a Agent,
    mode: Mode,
}

impl Eligible<'_> {
    fn needs_coordinator(&self) -> bool {
        !self.agent.model_invocable && self.mode != Mode::Primary
    }
}

/// Who already has this name in OpenCode.
pub fn clash(name: &str, user: &UserConfig) -> Option<&'static str> {
    let is_same = |taken: &str| taken.eq_ignore_ascii_case(name);
    if built_in_names().any(is_same) {
        Some("OpenCode's built-in agent")
    } else if user.has_agent(name) {
        Some("your own OpenCode agent")
    } else {
        None
    }
}

/// Every name that has a `clash`, in lower case.
fn taken_names(user: &UserConfig) -> HashSet<String> {
    let mut taken: HashSet<String> = built_in_names().map(str::to_owned).collect();
    taken.extend(user.agents.iter().map(|name| name.to_ascii_lowercase()));
    taken
}

fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN_PRIMARY.into_iter().chain(BUILT_IN_SUBAGENTS)
}

/// The agents under their file names, then the hidden entries for their other names.
pub fn native_agents(agents: &Catalog<Agent>, user: &UserConfig, host: Host) -> Vec<NativeAgent> {
    let taken = taken_names(user);
    let coordinated = coordinated(agents);
    let mut eligible = Vec::new();
    for (entry, agent) in agents.active() {
        let name = agent_name(&entry.name, host);
        if let Some(mode) = Mode::of(agent, coordinated.contains(entry.name.as_str()))
            && !taken.contains(&entry.name.to_ascii_lowercase())
            && !taken.contains(&name.to_ascii_lowercase())
        {
            eligible.push(Eligible {
                name,
                entry,
                agent,
                mode,
            });
        }
    }
    let startable = startable(&eligible, user);
    let mut registered: HashSet<&str> = eligible.iter().map(|one| &*one.entry.name).collect();
    registered.extend(eligible.iter().map(|one| &*one.name));

    let mut natives = Vec::new();
    let mut aliases = Vec::new();
    for one in &eligible {
        let native = native_agent(one, agents, &startable, &user.mcp_servers, host);
        // A renamed agent keeps its file's name as a hidden one, where that does no harm.
        if one.name != one.entry.name && fits_alias(&one.entry.name, host) {
            aliases.push(hidden_entry(&one.entry.name, &native));
        }
        if let Some(alias) = one.agent.alias.as_deref()
            && fits_alias(alias, host)
            && !taken.contains(&alias.to_ascii_lowercase())
            && !registered.contains(alias)
        {
            registered.insert(alias);
            aliases.push(hidden_entry(alias, &native));
        }
        natives.push(native);
    }
    registered.extend(agents.names_of_skipped_files());
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for bare in agents.active().filter_map(|(_, agent)| agent.bare_name()) {
        *uses.entry(bare).or_default() += 1;
    }
    for (one, native) in eligible.iter().zip(&natives) {
        if let Some(bare) = one.agent.bare_name()
            && uses[bare] == 1
            && fits_alias(bare, host)
            && !taken.contains(&bare.to_ascii_lowercase())
            && registered.insert(bare)
        {
            aliases.push(hidden_entry(bare, native));
        }
    }
    natives.extend(aliases);
    let denies = coordinator_denies(&natives, host);
    for native in &mut natives {
        // Otherwise they are hidden already.
        if native.limits.subagents.is_none() && native.limits.allows_tool(TASK.opencode.on(host)) {
            native.denies.extend_from_slice(&denies);
        }
    }
    natives
}

/// The agents that another lists in `agents`.
fn coordinated(agents: &Catalog<Agent>) -> HashSet<&str> {
    let mut names = HashSet::new();
    for (_, agent) in agents.active() {
        for written in agent.agents.iter().flatten() {
            if let Some((entry, other)) = agents.get(written)
                && agent.may_coordinate(other)
            {
                names.insert(entry.name.as_str());
            }
        }
    }
    names
}

/// The rules that hide each agent that needs a coordinator. A name with a wildcard in it would hide
/// others too, and is left to the check before each call.
pub fn coordinator_denies(natives: &[NativeAgent], host: Host) -> Vec<Deny> {
    let mut denies = Vec::new();
    for native in natives {
        if native.needs_coordinator && !native.name.contains(['*', '?']) {
            denies.push(Deny {
                action: TASK.opencode.on(host).to_owned(),
                resource: native.name.clone(),
            });
        }
    }
    denies
}

fn hidden_entry(name: &str, native: &NativeAgent) -> NativeAgent {
    NativeAgent {
        name: name.to_owned(),
        mode: Mode::Primary,
        hidden: true,
        needs_coordinator: false,
        ..native.clone()
    }
}

fn startable<'a>(eligible: &'a [Eligible], user: &'a UserConfig) -> Startable<'a> {
    let mut names = Vec::new();
    for one in eligible {
        if one.mode != Mode::Primary {
            names.push(one.name.as_str());
        }
    }
    names.extend(BUILT_IN_SUBAGENTS);
    names.extend(user.agents.iter().map(String::as_str));
    // With no Copilot agent under it, an overlay is an agent by itself.
    for overlay in &user.overlays {
        if !eligible.iter().any(|one| one.name == *overlay) {
            names.push(overlay);
        }
    }
    Startable::new(&names)
}

fn native_agent(
    eligible: &Eligible,
    agents: &Catalog<Agent>,
    startable: &Startable,
    mcp_servers: &[String],
    host: Host,
) -> NativeAgent {
    let Eligible { entry, agent, .. } = eligible;
    let grant = agent.grant(mcp_servers);
    let refusal = format!(
        "The agent `{}` is limited by `tools` and `agents` in {}. Work within them, or ask \
         the user to switch agents.",
        entry.name, entry.path
    );
    let mut limits = Limits::of(grant.as_ref(), mcp_servers, host, refusal);
    limits.has_memory = agent.has_memory(mcp_servers);
    let mut denies = Vec::new();
    if let Some(grant) = &grant {
        denies = tool_denies(grant, mcp_servers, host);
    }
    if let Some(written) = &agent.agents {
        let mut allowed = Vec::new();
        for name in written {
            if agents
                .get(name)
                .is_none_or(|(_, other)| agent.may_coordinate(other))
            {
                allowed.push(opencode_name(name, agents, startable, host));
            }
        }
        for resource in startable.patterns_for_all_but(&allowed) {
            let action = TASK.opencode.on(host).to_owned();
            denies.push(Deny { action, resource });
        }
        limits.subagents = Some(allowed);
    }
    let display_name = agent.alias.as_ref().unwrap_or(&entry.name);
    let mut description = described(&agent.description, agent.argument_hint.as_deref());
    // Both pickers list an agent by its id, and a coordinator's text calls it by its `name:`.
    if !command_name(display_name).eq_ignore_ascii_case(&command_name(&entry.name)) {
        description = format!("{}: {description}", summary(display_name, 60));
    }
    NativeAgent {
        name: eligible.name.clone(),
        agent: entry.name.clone(),
        display_name: display_name.clone(),
        description,
        mode: eligible.mode,
        hidden: false,
        needs_coordinator: eligible.needs_coordinator(),
        denies,
        limits,
        tools_to_name: tools_to_name(grant.as_ref(), host),
    }
}

/// What OpenCode calls an item of `agents`. An unknown name stays as written, since another plugin
/// may register it.
fn opencode_name(
    written: &str,
    agents: &Catalog<Agent>,
    startable: &Startable,
    host: Host,
) -> String {
    match agents.get(written) {
        Some((entry, _)) => agent_name(&entry.name, host),
        None if written.eq_ignore_ascii_case(GENERAL_PURPOSE) => GENERAL.to_owned(),
        None => startable.spelling_of(written).unwrap_or(written).to_owned(),
    }
}
