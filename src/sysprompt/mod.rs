//! `sysprompt transform`: the per-model rules, then Copilot's instructions and the active agent.

mod config;
mod prompt;
mod report;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[cfg(test)]
pub use config::ConfigFile;
use config::Side;
pub use config::{Config, Mode, Rule};
use prompt::Prompt;
use report::{Failure, RuleError};

use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::tools::Host;
use crate::workspace::Workspace;
use crate::{agents, instructions};

/// Where OpenCode 1's base prompt ends. Its title and compaction prompts have neither.
const DYNAMIC_MARKERS: [&str; 2] = ["\nYou are powered by the model named", "\n<env>"];

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "SyspromptRequest")]
pub struct Request {
    pub model: Model,
    pub system: Vec<String>,
    /// The active Copilot agent.
    pub agent: Option<String>,
    /// Default: `chat`. For OpenCode 1, which does not say, it is told from `system`.
    pub kind: Option<Kind>,
    pub host: Option<Host>,
    pub rules_only: bool,
    /// From the last response.
    pub reported: Vec<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Model {
    #[serde(rename = "providerID")]
    pub provider_id: String,
    #[serde(alias = "modelID")]
    pub id: String,
    pub api: Option<Api>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Api {
    pub npm: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Chat,
    Title,
    Compaction,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "SyspromptResponse")]
pub struct Response {
    pub system: Vec<String>,
    /// The config that was found.
    pub config: Option<String>,
    pub applied: Vec<Applied>,
    pub errors: Vec<RuleError>,
    /// Hand this back, so that an error is logged and printed once.
    pub reported: Vec<String>,
    /// What the user should be told.
    pub notices: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Applied {
    /// `null` for `default`.
    pub rule_index: Option<usize>,
    pub mode: Mode,
    /// What it did, in words.
    pub effect: &'static str,
}

pub fn transform(workspace: &Workspace, request: &Request) -> Response {
    let mut response = Response::default();
    let config = Config::find(workspace, &mut response.diagnostics);
    response
        .notices
        .extend(response.diagnostics.iter().map(Diagnostic::notice));
    let is_chat = request.is_chat();
    let prompt = match &config {
        Some(config) => apply_rules(workspace, config, request, &mut response),
        None => Prompt::new(&request.system, &[]),
    };
    let has_agents_md = prompt.has_dynamic;
    response.system.extend(prompt.into_elements());
    if is_chat && !request.rules_only {
        add_copilot_text(workspace, request, has_agents_md, &mut response);
    }
    // Strict chat templates, such as Qwen's on vLLM, reject a second system message.
    if request
        .model
        .api
        .as_ref()
        .and_then(|api| api.npm.as_deref())
        == Some("@ai-sdk/openai-compatible")
        && response.system.len() > 1
    {
        response.system = vec![response.system.join("\n\n")];
    }
    response
}

impl Request {
    fn is_chat(&self) -> bool {
        let has_marker = || {
            self.system.iter().any(|text| {
                DYNAMIC_MARKERS
                    .iter()
                    .any(|marker| text.contains(marker.trim_start()))
            })
        };
        self.kind.map_or_else(
            || self.host != Some(Host::Opencode1) || has_marker(),
            |kind| kind == Kind::Chat,
        )
    }
}

/// Leaves the error blocks in `response.system`, ahead of all that a rule can replace.
fn apply_rules(
    workspace: &Workspace,
    config: &Config,
    request: &Request,
    response: &mut Response,
) -> Prompt {
    let markers = [
        config.root.dynamic_boundary_marker.as_str(),
        &config.root.dynamic_fallback_marker,
    ];
    // OpenCode 2 gives the base prompt an element of its own.
    let mut prompt = Prompt::new(
        &request.system,
        if request.host == Some(Host::Opencode2) {
            &[]
        } else {
            &markers
        },
    );
    let mut failures: Vec<Failure> = config.failures.clone();
    let any_matches = config
        .rules
        .iter()
        .any(|(index, rule)| index.is_some() && rule.matches(&request.model));
    let chosen = config.rules.iter().filter(|(index, rule)| {
        if index.is_some() {
            rule.matches(&request.model)
        } else {
            !any_matches
        }
    });
    for (index, rule) in chosen {
        match config.prompt_of(workspace, *index, rule) {
            // A title or a summary made without its own prompt would be useless.
            Ok(_) if rule.mode == Mode::Replace && !request.is_chat() => {}
            Ok(text) => {
                prompt.apply(rule, text);
                response.applied.push(Applied {
                    rule_index: *index,
                    mode: rule.mode,
                    effect: effect(rule),
                });
            }
            Err(failure) => failures.push(failure),
        }
    }
    response.config = Some(workspace.show(&config.file));
    response.reported.clone_from(&request.reported);
    response.errors = config.report(
        workspace,
        &failures,
        &mut response.reported,
        &mut response.notices,
    );
    response
        .diagnostics
        .extend(config.diagnostics(workspace, &failures));
    if !config.root.lenient {
        response
            .system
            .extend(failures.iter().map(|failure| config.block(failure)));
    }
    prompt
}

fn effect(rule: &Rule) -> &'static str {
    match rule.mode {
        Mode::Append if rule.position == Some(Side::Start) => "appended at the start",
        Mode::Append => "appended at the end",
        Mode::Replace if rule.preserve_dynamic => "replaced the base prompt",
        Mode::Replace => "replaced everything",
    }
}

fn add_copilot_text(
    workspace: &Workspace,
    request: &Request,
    has_agents_md: bool,
    response: &mut Response,
) {
    // Once `replace` has dropped AGENTS.md, an instruction file that is the same file has to be sent after all.
    let mut catalog = if has_agents_md {
        instructions::load(workspace)
    } else {
        Catalog::load(workspace)
    };
    response.diagnostics.append(&mut catalog.diagnostics);
    let always = instructions::system_text(workspace, &catalog, &mut response.diagnostics);
    response.system.extend(always.text);
    response.notices.extend(always.notices);
    match request
        .agent
        .as_ref()
        .map(|agent| agents::system_text(workspace, agent))
    {
        Some(Ok(text)) => response.system.push(text),
        // The name may be one of OpenCode's own agents.
        Some(Err(refusal)) if request.host.is_some() => response.notices.push(refusal.message),
        _ => {}
    }
}

/// The config and every error in it, whatever the model. Nothing is logged.
pub fn examine(workspace: &Workspace) -> (Option<Config>, Vec<Diagnostic>) {
    let mut found = Vec::new();
    let config = Config::find(workspace, &mut found);
    if let Some(config) = &config {
        let unreadable = config
            .rules
            .iter()
            .filter_map(|(index, rule)| config.prompt_of(workspace, *index, rule).err());
        found.extend(
            config.diagnostics(
                workspace,
                &config
                    .failures
                    .iter()
                    .cloned()
                    .chain(unreadable)
                    .collect::<Vec<_>>(),
            ),
        );
    }
    (config, found)
}
