//! Agent files: loading them, and the text that makes the model act as one.

mod render;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

#[cfg(test)]
pub use render::Shown;
pub use render::{loaded_text, show, system_text};

use crate::catalog::{CHAT_MODE_SUFFIX, Catalog, Item, Kind, Skip, Source, alias_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, Unreadable};
use crate::hooks::{self, Hooks};
use crate::tools::{Grant, Host};
use crate::workspace::Workspace;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Agent {
    pub alias: Option<String>,
    pub description: String,
    pub argument_hint: Option<String>,
    /// As written. `null` is every tool.
    pub tools: Option<Vec<String>>,
    /// The subagents it may start. `null` is all.
    pub agents: Option<Vec<String>>,
    pub models: Vec<String>,
    /// Whether the user can pick it.
    pub user_invocable: bool,
    /// Whether the model can start it.
    pub model_invocable: bool,
    #[serde(flatten)]
    pub access: Access,
    #[serde(skip)]
    pub handoffs: Vec<Handoff>,
    #[serde(skip)]
    pub document: Document,
}

/// What an agent's `tools` come to in OpenCode.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Access {
    /// `null` is every tool.
    pub opencode_tools: Option<Vec<String>>,
    /// The names in `tools` that grant nothing.
    pub unmatched_tools: Vec<String>,
}

#[derive(Debug)]
pub struct Handoff {
    pub label: Option<String>,
    pub agent: String,
    pub prompt: Option<String>,
}

impl Item for Agent {
    const KIND: Kind = Kind::Agent;

    fn load(source: &Source, found: &mut Vec<Diagnostic>) -> Result<Self, Skip> {
        let document = source.open()?.with_header(found)?;
        let header = &document.header;
        if header.text("target").as_deref() == Some("github-copilot") {
            return Err(Skip::Intended(
                "`target: github-copilot` is for the cloud agent only",
            ));
        }
        let description = header.text("description").ok_or_else(|| {
            document.flag(
                Code::AgentDescriptionMissing,
                "description",
                "an agent needs a `description`, and this one has none",
            )
        })?;
        let unreadable =
            |key, written| document.flag_unreadable(Code::ToolsUnreadable, key, written);
        let tools = header
            .limiting_list("tools")
            .map_err(|written| unreadable("tools", written))?;
        let agents = header
            .limiting_list("agents")
            .map_err(|written| unreadable("agents", written))?;
        if header
            .limiting("hooks")
            .map_err(|written| unreadable("hooks", written))?
            .is_some_and(|hooks| !hooks.is_object() && !hooks.is_null())
        {
            return Err(unreadable(
                "hooks",
                Unreadable {
                    key: "hooks".to_owned(),
                },
            )
            .into());
        }
        found.extend(warnings(&document));
        Ok(Self {
            alias: alias_of(&document, source),
            description,
            argument_hint: header.text("argument-hint"),
            tools,
            agents: agents.filter(|names| !names.iter().any(|name| name == "*")),
            models: header.list("model"),
            user_invocable: header
                .flag("user-invocable")
                .or(header.flag("infer"))
                .unwrap_or(true),
            model_invocable: !header.flag("disable-model-invocation").unwrap_or(false),
            access: Access::default(),
            handoffs: header
                .value("handoffs")
                .and_then(Value::as_array)
                .into_iter()
                .flatten()
                .filter_map(handoff)
                .collect(),
            document,
        })
    }

    fn document(&self) -> &Document {
        &self.document
    }

    fn alias(&self) -> Option<&str> {
        self.alias.as_deref()
    }
}

fn handoff(value: &Value) -> Option<Handoff> {
    let text = |key: &str| value.get(key)?.as_str().map(str::to_owned);
    Some(Handoff {
        label: text("label"),
        agent: text("agent").or(value.as_str().map(str::to_owned))?,
        prompt: text("prompt"),
    })
}

fn warnings(document: &Document) -> impl Iterator<Item = Diagnostic> {
    let has = |key: &str| document.header.value(key).is_some();
    let infer = has("infer").then(|| {
        let message = "`infer` is retired: jumpseat reads it as `user-invocable`, while Copilot now reads `infer: false` as `disable-model-invocation: true`";
        let help = "write `user-invocable: false` for a subagent only, `disable-model-invocation: true` for one that only the user picks, or neither";
        document.flag(Code::DeprecatedKey, "infer", message).help(help)
    });
    let servers = has("mcp-servers").then(|| {
        document
            .flag(
                Code::UnsupportedKey,
                "mcp-servers",
                "`mcp-servers` is ignored in OpenCode",
            )
            .help("add the servers under `mcp` in opencode.json")
    });
    let legacy = document.path.ends_with(CHAT_MODE_SUFFIX).then(|| {
        Diagnostic::new(
            Code::LegacyChatMode,
            &document.path,
            "chat modes have been replaced by agents",
        )
    });
    [infer, servers, legacy].into_iter().flatten()
}

impl Agent {
    /// `None` when it may use every tool.
    pub fn grant(&self, mcp_servers: &[String]) -> Option<Grant> {
        Grant::of(self.tools.as_ref()?, mcp_servers)
    }

    pub fn access(&self, host: Host, mcp_servers: &[String]) -> Access {
        let access = |grant: Grant| Access {
            opencode_tools: Some(grant.opencode_tools(host)),
            unmatched_tools: grant.unmatched,
        };
        self.grant(mcp_servers).map(access).unwrap_or_default()
    }
}

/// The hooks of every scope, then those in the front matter of `agents`.
pub fn all_hooks(workspace: &Workspace, agents: &Catalog<Agent>) -> Hooks {
    let mut all = hooks::load(workspace, None);
    for (entry, agent) in agents.active() {
        all.add_agent(workspace, entry, &agent.document);
    }
    all
}
