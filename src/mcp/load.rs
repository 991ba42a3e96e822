//! From an MCP file, or an agent's header, to entries of the catalog. A bad server costs that server.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::placeholders::{Skip, input_ids, lone_variable};
use super::stored_inputs::scope_of_inputs;
use super::untrusted::why_outside;
use super::written::{Input, Names, Written, correct_keys};
use super::{Launch, LocalCommand, Offer, Server, Servers, Transport};
use crate::catalog::{Catalog, Entry, Item, Key, MarkdownFile, Status};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::json::{JsonFile, Locator};
use crate::document::typed::typed;
use crate::sources::{Format, Kind, Source};
use crate::text::sha256_hex;
use crate::workspace::{Scope, Workspace};

const SERVER_LIMIT: usize = 100;
const KEYS: [&str; 2] = ["mcpServers", "servers"];

/// Those of the MCP files, then those in the headers of `agents`.
pub fn load<'a>(workspace: &Workspace, agents: impl Iterator<Item = &'a MarkdownFile>) -> Servers {
    let mut servers = Catalog::load(workspace);
    for agent in agents {
        add_agents_servers(workspace, agent, &mut servers);
    }
    servers.resolve_name_clashes();
    servers
}

impl Item for Server {
    const KIND: Kind = Kind::Mcp;

    fn load(
        source: &Source,
        workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry<Self>>, Diagnostic> {
        let text = source.read(diagnostics)?.into_lf();
        let json = JsonFile::parse(text, &source.path, Code::McpInvalid)?;
        json.report_repeated_keys(&source.path, diagnostics);
        let locator = Locator::new(&json.text);
        let invalid = |key: &str, message: String| {
            Diagnostic::new(Code::McpInvalid, &source.path, message).at(locator.span(&[key]))
        };
        let inputs = json.value["inputs"].as_array().into_iter().flatten();
        let reader = Reader {
            workspace,
            source,
            agent: None,
            inputs: inputs.filter_map(|input| typed(input).ok()).collect(),
        };
        let usual_key = if source.format == Format::EditorMcp {
            "servers"
        } else {
            "mcpServers"
        };
        let mut entries = Vec::new();
        for key in KEYS {
            let Some(value) = json.value.get(key) else {
                continue;
            };
            let servers = value.as_object().ok_or_else(|| {
                invalid(
                    key,
                    format!("`{key}` must be an object, with a name for each server"),
                )
            })?;
            if key != usual_key {
                let message = format!(
                    "`{key}` is read as `{usual_key}`, which Copilot does not do in this file"
                );
                let misspelt = Diagnostic::new(Code::MisspeltKey, &source.path, message);
                diagnostics.push(misspelt.at(locator.span(&[key])).suggest(Some(usual_key)));
            }
            entries.extend(reader.entries(
                servers,
                &|name| locator.span(&[key, name]),
                diagnostics,
            ));
        }
        if json.value.is_null() || KEYS.iter().any(|key| json.value.get(key).is_some()) {
            return Ok(entries);
        }
        // Claude's plugins write the servers at the top.
        let is_server = |value: &Value| value.get("command").or(value.get("url")).is_some();
        match json.value.as_object() {
            Some(top) if top.values().all(is_server) => {
                Ok(reader.entries(top, &|name| locator.span(&[name]), diagnostics))
            }
            _ => Err(invalid(
                usual_key,
                format!("it has no `{usual_key}` object"),
            )),
        }
    }
}

fn add_agents_servers(workspace: &Workspace, agent: &MarkdownFile, servers: &mut Servers) {
    let header = &agent.document.header;
    let Some(key) = [Key::McpServers.name(), Key::ClaudesServers.name()]
        .into_iter()
        .find(|key| header.has(key))
    else {
        return;
    };
    let mut written = Map::new();
    match header.value(key) {
        Some(Value::Object(named)) => written.clone_from(named),
        // Claude has a list, in which a bare name is that of a server which the agent has anyway.
        Some(Value::Array(items)) => written.extend(
            items
                .iter()
                .filter_map(Value::as_object)
                .flat_map(Map::clone),
        ),
        Some(Value::Null) => {}
        _ => {
            let message = format!(
                "`{key}` is not valid YAML with a name for each server, so none of them starts"
            );
            servers.diagnostics.push(
                Diagnostic::new(Code::McpInvalid, agent.path(), message).at(header.span(key)),
            );
        }
    }
    let reader = Reader {
        workspace,
        source: &agent.source,
        agent: Some(&agent.source.name),
        inputs: Vec::new(),
    };
    let entries = reader.entries(
        &written,
        &|name| header.span_of_item(key, name),
        &mut servers.diagnostics,
    );
    servers.entries.extend(entries);
}

struct Reader<'a> {
    workspace: &'a Workspace,
    source: &'a Source,
    agent: Option<&'a str>,
    inputs: Vec<Input>,
}

impl Reader<'_> {
    fn entries(
        &self,
        servers: &Map<String, Value>,
        locate: &dyn Fn(&str) -> Span,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Entry<Server>> {
        if servers.len() > SERVER_LIMIT {
            let message = "past the limit of 100 MCP servers in one file; the rest do not start";
            diagnostics.push(Diagnostic::new(
                Code::LimitExceeded,
                &self.source.path,
                message,
            ));
        }
        let mut entries = Vec::new();
        // JSON has no comments, so people write keys such as `_note` and `//`.
        let is_comment =
            |name: &str, value: &Value| name.starts_with(['$', '_', '/']) && !value.is_object();
        for (name, value) in servers
            .iter()
            .filter(|(name, value)| !is_comment(name, value))
            .take(SERVER_LIMIT)
        {
            let mut value = value.clone();
            for remark in value.as_object_mut().map(correct_keys).unwrap_or_default() {
                let message = format!("in the MCP server `{name}`, {remark}");
                diagnostics.push(
                    Diagnostic::new(Code::ValueInvalid, &self.source.path, message)
                        .help("correct the key")
                        .at(locate(name)),
                );
            }
            match self.entry(name, &value, locate(name), diagnostics) {
                Ok(entry) => entries.push(entry),
                Err(diagnostic) => {
                    entries.push(Entry::faulty(
                        name.clone(),
                        self.source.root.scope,
                        &diagnostic,
                    ));
                    diagnostics.push(diagnostic);
                }
            }
        }
        entries
    }

    fn entry(
        &self,
        name: &str,
        value: &Value,
        span: Span,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Entry<Server>, Diagnostic> {
        let refuse = |code, cause: &str| {
            let message = format!("the MCP server `{name}` does not start: {cause}");
            Diagnostic::new(code, &self.source.path, message).at(span)
        };
        if name.trim().is_empty() || !value.is_object() {
            return Err(refuse(
                Code::McpInvalid,
                "it needs a name, and an object under it",
            ));
        }
        let written: Written = typed(value).map_err(|mismatch| {
            refuse(Code::McpInvalid, &mismatch.message).help("correct that value")
        })?;
        if written.is_web_socket() {
            return Err(refuse(
                Code::McpUnsupported,
                "OpenCode has no WebSocket transport",
            ));
        }
        let (transport, target) = written
            .transport()
            .map_err(|cause| refuse(Code::McpInvalid, cause))?;
        if written.sandbox_enabled && !written.is_off() {
            let unconfined = refuse(
                Code::McpUnsupported,
                "OpenCode cannot sandbox it, as `sandboxEnabled` asks",
            );
            return Err(
                unconfined.help("to run it without a sandbox, add it under `mcp` in opencode.json")
            );
        }
        if !written.is_off() {
            diagnostics.extend(self.warnings(name, &written, span));
        }
        let tools = written.tools.as_ref().map(Names::list);
        let mut server = Server {
            transport,
            target,
            offer: Offer {
                agent: self.agent.map(str::to_owned),
                tools: tools.filter(|tools| !tools.iter().any(|tool| tool == "*")),
                exclude_tools: written.exclude_tools.iter().flat_map(Names::list).collect(),
            },
            plugin: self
                .source
                .root
                .plugin
                .as_ref()
                .map(|plugin| plugin.name.clone()),
            launch: None,
            is_off: false,
            lacks_variable: false,
            inputs: self.inputs_of(value),
            scope_of_inputs: scope_of_inputs(self.source),
            keeps_its_name: false,
            digest: String::new(),
            command: None,
            line: written.masked_line(self.workspace.is_checked()),
            written_secret: written.written_secret(),
            span,
        };
        let mut verdict = (Status::Active, None);
        let is_untrusted =
            self.source.root.scope == Scope::Project && !self.workspace.consent().is_given();
        if let Some(reason) = self.why_off(name, &written) {
            server.is_off = true;
            server.keeps_its_name = !is_untrusted && self.agent.is_none();
            verdict = (Status::Skipped, Some(reason));
        } else if is_untrusted {
            verdict = (
                Status::Untrusted,
                Some("the project is not trusted; run `jumpseat trust`".to_owned()),
            );
        } else {
            if transport == Transport::Stdio {
                server.command =
                    LocalCommand::of(self.workspace, self.source, &written, &self.inputs);
            }
            server.digest = self.digest(value, server.command.as_ref());
            match Launch::of(
                self.workspace,
                self.source,
                &written,
                transport,
                &self.inputs,
            ) {
                Ok(launch) => {
                    verdict.1 = launch.outside_because_of.as_deref().map(why_outside);
                    server.launch = Some(launch);
                }
                Err(skip) => {
                    server.lacks_variable = matches!(skip, Skip::Variable(_));
                    verdict = (Status::Skipped, Some(skip.reason()));
                }
            }
        }
        let (status, reason) = verdict;
        Ok(Entry {
            name: name.to_owned(),
            status,
            reason,
            ..Entry::new(self.source, server)
        })
    }

    /// About what is written and will not do what it seems to.
    fn warnings(&self, name: &str, written: &Written, span: Span) -> Vec<Diagnostic> {
        let warning = |code, remark: &str, help: &str| {
            let message = format!("in the MCP server `{name}`, {remark}");
            Diagnostic::new(code, &self.source.path, message)
                .help(help)
                .at(span)
        };
        let mut warnings = Vec::new();
        for remark in written.ignored_values() {
            warnings.push(warning(Code::ValueInvalid, remark, "correct that value"));
        }
        if written.headers_helper.is_some() {
            let remark = "`headersHelper` is not run, so its headers are not sent";
            let help = "write them under `headers`, with `${input:ID}` for a secret";
            warnings.push(warning(Code::McpUnsupported, remark, help));
        }
        if self.source.format == Format::EditorMcp
            && written
                .values()
                .any(|value| lone_variable(&value).is_some())
        {
            let remark = "a value such as `$NAME` is passed on as written, as in VS Code";
            warnings.push(warning(Code::ValueInvalid, remark, "write `${env:NAME}`"));
        }
        warnings
    }

    fn inputs_of(&self, value: &Value) -> BTreeMap<String, Option<String>> {
        let mut inputs = BTreeMap::new();
        for id in input_ids(&value.to_string()) {
            let declared = self.inputs.iter().find(|input| input.id == id);
            inputs.insert(id.to_owned(), declared.and_then(Input::description));
        }
        inputs
    }

    fn why_off(&self, name: &str, written: &Written) -> Option<String> {
        if written.is_off() {
            return Some("turned off in its file".to_owned());
        }
        let mut files = self.workspace.heeded_copilot_settings();
        let file = files.find(|file| file.keys.disables_server(name))?;
        Some(format!(
            "turned off by `disabledMcpServers` in {}",
            file.path
        ))
    }

    /// Without the tools, so that two agents can share a server and each have its own.
    fn digest(&self, value: &Value, command: Option<&LocalCommand>) -> String {
        let mut written = value.clone();
        if let Some(keys) = written.as_object_mut() {
            keys.retain(|key, _| key != "tools" && key != "excludeTools");
        }
        written.sort_all_objects();
        let defaults: Vec<_> = self
            .inputs
            .iter()
            .map(|input| input.default.as_ref().map(|value| value.text()))
            .collect();
        let env_text = command.map_or("", |command| &command.env_text);
        let whole = serde_json::json!([written, env_text, defaults]).to_string();
        sha256_hex(whole)
    }
}
