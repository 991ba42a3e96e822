//! `sysprompt transform`: the per-model rules, then Copilot's instructions and the active agent.

mod config;
mod disk;
mod keys;
mod prompt;
mod protocol;
mod report;
mod rule;

pub use config::Config;
pub use protocol::{Applied, Model, Request, Response};
pub use rule::Mode;
#[cfg(test)]
pub use rule::{ConfigFile, Rule};

use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::instructions::Instruction;
use crate::tools::Host;
use crate::workspace::Workspace;
use crate::{agents, instructions};
use prompt::Prompt;

pub fn transform(workspace: &Workspace, request: &Request) -> Response {
    let mut response = Response::default();
    let config = Config::find(workspace, &mut response.diagnostics);
    for diagnostic in &response.diagnostics {
        response.notices.push(diagnostic.notice());
    }
    let prompt = match &config {
        Some(config) => apply_rules(workspace, config, request, &mut response),
        None => Prompt::new(&request.system, &[]),
    };
    let has_agents_md = prompt.has_dynamic;
    response.system.extend(prompt.into_elements());

    if request.is_chat() && !request.rules_only {
        // Once `replace` has dropped AGENTS.md, an instruction file that is the same file has to
        // be sent after all.
        let catalog = if has_agents_md {
            instructions::load(workspace)
        } else {
            Catalog::load(workspace)
        };
        add_instructions(workspace, catalog, &mut response);
        add_agent(workspace, request, &mut response);
    }
    if request.model.needs_one_system_message() && response.system.len() > 1 {
        response.system = vec![response.system.join("\n\n")];
    }
    response
}

/// The config and every error in it, whatever the model. Nothing is logged.
pub fn examine(workspace: &Workspace) -> (Option<Config>, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let Some(config) = Config::find(workspace, &mut diagnostics) else {
        return (None, diagnostics);
    };
    let mut failures = config.failures.clone();
    for valid in &config.rules {
        if let Err(failure) = config.prompt_of(workspace, valid) {
            failures.push(failure);
        }
    }
    diagnostics.extend(config.diagnostics(workspace, &failures));
    (Some(config), diagnostics)
}

/// Leaves the error blocks in `response.system`, ahead of all that a rule can replace.
fn apply_rules(
    workspace: &Workspace,
    config: &Config,
    request: &Request,
    response: &mut Response,
) -> Prompt {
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
    for valid in config.rules_for(&request.model) {
        let text = match config.prompt_of(workspace, valid) {
            Ok(text) => text,
            Err(failure) => {
                failures.push(failure);
                continue;
            }
        };
        // A title or a summary made without its own prompt would be useless.
        if valid.rule.mode == Mode::Replace && !request.is_chat() {
            continue;
        }
        prompt.apply(&valid.rule, text);
        response.applied.push(Applied {
            rule_index: valid.slot.index(),
            mode: valid.rule.mode,
            effect: valid.rule.effect(),
        });
    }

    response.config = Some(workspace.show(&config.file));
    response.reported = request.reported.clone();
    response.errors = config.report(
        workspace,
        &failures,
        &mut response.reported,
        &mut response.notices,
    );
    let diagnostics = config.diagnostics(workspace, &failures);
    response.diagnostics.extend(diagnostics);
    if !config.root.lenient {
        for failure in &failures {
            response.system.push(config.block(failure));
        }
    }
    prompt
}

fn add_instructions(
    workspace: &Workspace,
    mut catalog: Catalog<Instruction>,
    response: &mut Response,
) {
    response.diagnostics.append(&mut catalog.diagnostics);
    let always = instructions::system_text(workspace, &catalog, &mut response.diagnostics);
    response.system.extend(always.text);
    response.notices.extend(always.notices);
}

fn add_agent(workspace: &Workspace, request: &Request, response: &mut Response) {
    let Some(agent) = &request.agent else {
        return;
    };
    match agents::system_text(workspace, agent) {
        Ok(text) => response.system.push(text),
        Err(refusal) if request.host.is_some() => response.notices.push(refusal.message),
        // A caller other than the plugin may name one of OpenCode's own agents.
        Err(_) => {}
    }
}
