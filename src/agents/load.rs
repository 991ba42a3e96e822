//! Reading an agent file.

use serde_json::Value;

use super::{Agent, Handoff, claude};
use crate::catalog::{Entry, Item, Key, MarkdownFile, MarkdownItem, Safeguard, Status};
use crate::diagnostic::{Capped, Client, Code, Diagnostic, Severity};
use crate::sources::{Format, Kind, Source, claimed_kind, claude_variables};
use crate::workspace::Workspace;

const CLOUD_TARGET: &str = "github-copilot";
const TARGETS: [&str; 2] = ["vscode", CLOUD_TARGET];
/// A key of Claude's commands and of skills, in lower case and without `-` or `_`.
const FOREIGN_LIMIT: &str = "allowedtools";
const OPENCODES_LIMIT: &str = "permission";

impl Item for Agent {
    const KIND: Kind = Kind::Agent;

    fn load(
        source: &Source,
        workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry<Self>>, Diagnostic> {
        let earlier_diagnostics = diagnostics.len();
        let file = MarkdownFile::read(source, diagnostics)?;
        if is_supporting_document(&file) {
            diagnostics.truncate(earlier_diagnostics);
            return Ok(Vec::new());
        }
        if file.choices(Key::Target, &TARGETS, diagnostics)? == [CLOUD_TARGET] {
            let reason = "`target: github-copilot` is for the cloud agent only";
            return Ok(vec![Entry::left_out(source, Status::Skipped, reason)]);
        }
        let Some(description) = file.text(Key::Description) else {
            let message = "an agent needs a `description`, and this one has none";
            return Err(file.missing_description(Code::AgentDescriptionMissing, message));
        };
        require_clear_limits(&file)?;
        check_singular_agent(&file, diagnostics)?;
        report_foreign_limits(&file, diagnostics);
        let tools = file
            .limiting_list(Key::Tools, Code::ToolsUnreadable)?
            .map(claude::rejoined);
        let disallowed_tools = claude::disallowed_tools(&file, diagnostics)?;
        let mut models = file.list(Key::Model);
        models.retain(|model| model != "inherit");
        let mut agents = file.limiting_list(Key::Agents, Code::ToolsUnreadable)?;
        if agents.iter().flatten().any(|name| name == "*") {
            agents = None;
        }
        report_what_does_not_carry_over(&file, diagnostics);
        let user_invocable = file.switch(Key::UserInvocable, false, diagnostics);
        let infer = file.switch(Key::Infer, false, diagnostics);
        let model_is_barred = file.switch(Key::DisableModelInvocation, true, diagnostics);
        let agent = Self {
            alias: file.alias(),
            description,
            argument_hint: file.text(Key::ArgumentHint),
            tools,
            disallowed_tools,
            agents,
            models,
            user_invocable: user_invocable.unwrap_or(true),
            // Copilot CLI and VS Code disagree on which key wins, so either one bars the model.
            model_invocable: model_is_barred != Some(true) && infer != Some(false),
            handoffs: handoffs(&file),
            body: claude_variables::fill(workspace, source, file.body()),
            file,
        };
        Ok(vec![Entry::new(source, agent)])
    }

    fn alias(&self) -> Option<&str> {
        self.alias.as_deref()
    }

    /// Claude knows an agent by its `name:`, so its subfolders may repeat a file's name.
    fn take_own_name(&mut self, name: &str) -> bool {
        name.clone_into(&mut self.file.source.name);
        true
    }

    fn safeguard(&self) -> Option<Safeguard> {
        if self.file.value(Key::Hooks).is_some_and(Value::is_object) {
            Some(Safeguard::Hooks)
        } else if self.has_limits() {
            Some(Safeguard::Limits)
        } else {
            None
        }
    }
}

impl MarkdownItem for Agent {
    fn file(&self) -> &MarkdownFile {
        &self.file
    }
}

/// Whether `file` is a plain `.md` file in a subfolder, with no `description`. Teams keep the documents
/// that their agents link to in such subfolders.
fn is_supporting_document(file: &MarkdownFile) -> bool {
    let (name, file_name) = (&file.source.name, file.path().file_name());
    let is_nested = name.contains("--") && !file_name.starts_with(name);
    is_nested && claimed_kind(file_name).is_none() && file.text(Key::Description).is_none()
}

/// An agent must not run with a part of its limits or guards missing.
fn require_clear_limits(file: &MarkdownFile) -> Result<(), Diagnostic> {
    for key in [Key::Tools, Key::DisallowedTools, Key::Agents, Key::Hooks] {
        let name = key.name();
        if file.document.header.is_contradicted(name) {
            let message = format!(
                "`{name}`, or a key in it, has two different values, so the file is skipped"
            );
            let diagnostic = file.diagnostic_at(key, Code::ToolsUnreadable, message);
            return Err(diagnostic.help("merge the two"));
        }
    }
    match file.limit(Key::Hooks, Code::ToolsUnreadable)? {
        None | Some(Value::Null | Value::Object(_)) => Ok(()),
        Some(_) => Err(file.unreadable(Key::Hooks, Code::ToolsUnreadable)),
    }
}

/// `agent` is a prompt's key. With a list it can only mean `agents`. With a name it is more often
/// left over from a prompt, as `agent: agent` always is.
fn check_singular_agent(
    file: &MarkdownFile,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let agents = Key::Agents.name();
    if file.document.header.has(agents) {
        return Ok(());
    }
    match file.value(Key::Agent) {
        Some(Value::Array(_)) => {
            let message = "`agent` looks like a typo for `agents`, so the file is skipped";
            let diagnostic = file.diagnostic_at(Key::Agent, Code::ToolsUnreadable, message);
            return Err(diagnostic.correct_to(Key::Agent.name(), agents));
        }
        Some(Value::String(name)) if name != "agent" => {
            let message = "`agent` is a prompt's key, and limits nothing in an agent";
            let mut diagnostic = file.diagnostic_at(Key::Agent, Code::MisspeltKey, message);
            // Chat modes never had subagents to limit.
            if file.source.format == Format::ChatMode {
                diagnostic.severity = Severity::Note;
            }
            diagnostics.push(diagnostic.help("remove it, or list its subagents under `agents`"));
        }
        _ => {}
    }
    Ok(())
}

fn report_foreign_limits(file: &MarkdownFile, diagnostics: &mut Vec<Diagnostic>) {
    let header = &file.document.header;
    let mut capped = Capped::new(diagnostics);
    for key in header.keys() {
        let letters = key.replace(['-', '_'], "").to_lowercase();
        if (letters == FOREIGN_LIMIT || key == OPENCODES_LIMIT) && !capped.is_full() {
            let message = format!("`{key}` is not a key of a Copilot agent, and limits nothing");
            let mut diagnostic =
                Diagnostic::new(Code::MisspeltKey, file.path(), message).at(header.span(key));
            if letters == FOREIGN_LIMIT
                && !header.has(Key::Tools.name())
                && header.list(key).is_some()
            {
                diagnostic = diagnostic.replacing(key, Key::Tools.name());
            }
            capped.push(diagnostic.help("list what the agent may use under `tools`"));
        }
    }
}

fn report_what_does_not_carry_over(file: &MarkdownFile, diagnostics: &mut Vec<Diagnostic>) {
    if file.value(Key::Infer).is_some() {
        let message = "`infer` is retired";
        let help =
            "write `disable-model-invocation: true` for `infer: false`, and remove `infer: true`";
        let diagnostic = file.diagnostic_at(Key::Infer, Code::DeprecatedKey, message);
        diagnostics.push(diagnostic.help(help));
    }

    if !file.list(Key::Skills).is_empty() {
        let message = "`skills` are not loaded with the agent; the model loads one when it fits";
        let diagnostic = file.diagnostic_at(Key::Skills, Code::UnsupportedKey, message);
        diagnostics.push(
            diagnostic
                .with_severity(Severity::Note)
                .help("name them in the agent's text"),
        );
    }
    if file.source.format == Format::ChatMode {
        let message = "chat modes have been replaced by agents";
        let legacy = Diagnostic::new(Code::LegacyChatMode, file.path(), message);
        diagnostics.push(legacy.only_in(&Client::COPILOTS));
    }
}

/// Each is `{label, agent, prompt}`, or an agent's name alone.
fn handoffs(file: &MarkdownFile) -> Vec<Handoff> {
    let Some(Value::Array(written)) = file.value(Key::Handoffs) else {
        return Vec::new();
    };
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let mut handoffs = Vec::new();
    for handoff in written {
        if let Some(agent) = text(&handoff["agent"]).or(text(handoff)) {
            handoffs.push(Handoff {
                label: text(&handoff["label"]),
                agent,
                prompt: text(&handoff["prompt"]),
                model: text(&handoff["model"]),
                send: handoff["send"] == true || handoff["send"] == "true",
            });
        }
    }
    handoffs
}
