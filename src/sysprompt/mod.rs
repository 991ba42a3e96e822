//! `sysprompt transform`: the per-model rules, then Copilot's instructions and the active agent.

mod base;
mod config;
mod effects;
mod failure;
mod keys;
mod markers;
mod model;
mod prompt;
mod protocol;
mod report;
mod rule;
mod sections;

use std::collections::HashSet;
use std::path::PathBuf;

pub use base::BasePrompt;
pub use config::Config;
pub use effects::Effects;
pub use model::Model;
pub use protocol::{Applied, Kind, Request, Response};
#[cfg(test)]
pub use rule::{ConfigFile, Rule};
pub use rule::{Mode, Target};

use crate::diagnostic::{Capped, Code, Diagnostic, Severity};
use crate::document::json::Locator;
use crate::instructions::AgentsMd;
use crate::project::Project;
use crate::size::Item;
use crate::sources::Format;
use crate::tools::Host;
use crate::workspace::Workspace;
use crate::{agents, instructions};
use prompt::{Piece, Prompt};
use sections::Topic;

pub fn transform(project: &Project, request: &Request) -> Response {
    let workspace = &project.workspace;
    let mut response = Response::default();
    let config = Config::find(workspace, &mut response.diagnostics);
    for diagnostic in &response.diagnostics {
        response.notices.push(diagnostic.notice());
    }
    let prompt = match &config {
        Some(config) => apply_rules(project, config, request, &mut response),
        None => Prompt::new(&request.system, &[]),
    };
    let agents_md = if prompt.has_dynamic {
        AgentsMd::Sent
    } else {
        AgentsMd::Dropped
    };
    response.parts.extend(prompt.sizes(workspace));
    response.system.extend(prompt.into_elements());

    if request.is_chat() && !request.rules_only {
        add_instructions(project, agents_md, &mut response);
        add_agent(project, request, &mut response);
    }
    if request.model.needs_one_system_message() && response.system.len() > 1 {
        response.system = vec![response.system.join("\n\n")];
    }
    response
}

/// The real files that every request's system prompt holds, whichever rule applies.
pub fn always_sent(project: &Project) -> HashSet<PathBuf> {
    let (workspace, catalog) = (&project.workspace, project.instructions());
    let mut budgets = workspace.settings().budgets();
    let mut agents_md = AgentsMd::Sent;
    for valid in Config::find(workspace, &mut Vec::new())
        .into_iter()
        .flat_map(|config| config.rules)
    {
        if let Some(always) = valid.rule.budgets.and_then(|budgets| budgets.always) {
            budgets.always = budgets.always.min(always);
        }
        if valid.rule.drops_everything() {
            agents_md = AgentsMd::Dropped;
        }
    }
    let mut sent =
        instructions::system_text(workspace, catalog, agents_md, Default::default(), budgets)
            .included;
    for (_, instruction) in catalog.loaded() {
        if agents_md == AgentsMd::Sent && instruction.file.source.format == Format::AgentsMd {
            sent.push(instruction);
        }
    }
    sent.iter()
        .map(|instruction| instruction.file.source.resolved.real().to_owned())
        .collect()
}

/// The config and every error in it, whatever the model. Nothing is logged.
pub fn examine(workspace: &Workspace, diagnostics: &mut Vec<Diagnostic>) -> Option<Config> {
    let config = Config::find(workspace, diagnostics)?;
    let mut failures = config.failures.clone();
    for valid in &config.rules {
        if let Err(failure) = config.prompt_of(workspace, valid, diagnostics) {
            failures.push(failure);
        }
    }
    diagnostics.extend(config.diagnostics(&failures));
    report_dropped_context(&config, diagnostics);
    Some(config)
}

fn report_dropped_context(config: &Config, diagnostics: &mut Vec<Diagnostic>) {
    let locator = Locator::new(&config.text);
    let mut capped = Capped::new(diagnostics);
    for valid in config
        .rules
        .iter()
        .filter(|own| own.rule.drops_everything())
    {
        if capped.is_full() {
            return;
        }
        let message = format!(
            "{} also drops AGENTS.md, the working directory and OpenCode's list of skills",
            valid.slot
        );
        let mut diagnostic = Diagnostic::new(Code::RuleDropsContext, &config.path, message);
        if valid.rule.drops_on_purpose() {
            let help = "to keep them, set `preserveDynamic` to true";
            diagnostic = diagnostic.with_severity(Severity::Note).help(help);
        }
        capped.push(diagnostic.at(locator.span(&valid.slot.path())));
    }
}

/// Leaves the error blocks in `response.system`, ahead of all that a rule can replace.
fn apply_rules(
    project: &Project,
    config: &Config,
    request: &Request,
    response: &mut Response,
) -> Prompt {
    let workspace = &project.workspace;
    let mut prompt = if request.host == Some(Host::Opencode2) {
        // OpenCode 2 gives the base prompt an element of its own.
        Prompt::new(&request.system, &[])
    } else {
        let markers = [
            config.root.dynamic_boundary_marker.as_str(),
            config.root.dynamic_fallback_marker.as_str(),
        ];
        Prompt::new(&request.system, &markers)
    };

    let mut failures = config.failures.clone();
    let mut warnings = Vec::new();
    let target = Target {
        model: &request.model,
        agent_names: &agent_names(project, request.agent.as_deref(), &request.agent_names),
    };
    response.effects = Effects::in_config(config, workspace, &target);
    response.hide_tools.clone_from(&response.effects.hide_tools);
    // These lists are of no use without their tools.
    for (tool, topic) in [("skill", Topic::Skills), ("execute", Topic::CodeMode)] {
        if response
            .effects
            .hides(tool, request.host.unwrap_or_default())
        {
            prompt.remove(topic);
        }
    }
    for valid in config.rules_for(&target) {
        let Some(mode) = valid.rule.mode else {
            continue;
        };
        let text = match config.prompt_of(workspace, valid, &mut warnings) {
            Ok(text) => text,
            Err(failure) => {
                failures.push(failure);
                continue;
            }
        };
        // A title or a summary made without its own prompt would be useless.
        if mode == Mode::Replace && !request.is_chat() {
            continue;
        }
        let rule = Some(config.name_of(valid));
        prompt.apply(&valid.rule, mode, Piece { text, rule });
        response.applied.push(Applied {
            rule_index: valid.slot.index(),
            mode,
            effect: valid.rule.effect(mode),
        });
    }

    response
        .notices
        .extend(warnings.iter().map(Diagnostic::notice));
    response.diagnostics.extend(warnings);
    response.config = Some(config.path.clone());
    response.reported = request.reported.clone();
    response.errors = config.report(
        workspace,
        &failures,
        &mut response.reported,
        &mut response.notices,
    );
    let diagnostics = config.diagnostics(&failures);
    response.diagnostics.extend(diagnostics);
    if !config.root.lenient {
        for failure in &failures {
            let block = config.block(failure);
            response
                .parts
                .push(Item::of_text("errors of rules", &block));
            response.system.push(block);
        }
    }
    prompt
}

/// `others`, and each name of `agent`, which may be a Copilot agent.
pub fn agent_names(project: &Project, agent: Option<&str>, others: &[String]) -> Vec<String> {
    let mut names = others.to_vec();
    names.extend(agent.map(str::to_owned));
    if let Some((entry, found)) = agent.and_then(|name| project.agents().get(name)) {
        names.push(entry.name.clone());
        names.extend(found.alias.clone());
    }
    names
}

fn add_instructions(project: &Project, agents_md: AgentsMd, response: &mut Response) {
    let catalog = project.instructions();
    response.diagnostics.extend_from_slice(&catalog.diagnostics);
    let always = instructions::system_text(
        &project.workspace,
        catalog,
        agents_md,
        instructions::Sent::in_prompt(&response.system),
        response.effects.budgets_in(&project.workspace),
    );
    response.parts.extend(always.sizes());
    let paths = always.included.iter().map(|own| own.file.path().clone());
    response.always_on = paths.collect();
    response.system.extend(always.text);
    response.notices.extend(always.notices);
}

fn add_agent(project: &Project, request: &Request, response: &mut Response) {
    let Some(agent) = &request.agent else {
        return;
    };
    match project.agents().find(agent) {
        Ok((entry, agent)) => {
            let text = agents::system_text(agent);
            response.parts.push(Item::of_text(&entry.path, &text));
            response.system.push(text);
        }
        Err(refusal) if request.host.is_some() => response.notices.push(refusal.message),
        // A caller other than the plugin may name one of OpenCode's own agents.
        Err(_) => {}
    }
}
