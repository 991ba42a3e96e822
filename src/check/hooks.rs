//! Hooks that cannot start, or that a Copilot client drops or feeds differently.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::diagnostic::{Code, Diagnostic, Position, Span};
use crate::disk::Bom;
use crate::document::json::Locator;
use crate::hooks::{Hook, Power, Spelling, Subject};
use crate::path::FilePath;
use crate::project::Project;
use crate::workspace::settings::ToolNames;
use crate::workspace::{Scope, Workspace};

pub fn check(project: &Project, diagnostics: &mut Vec<Diagnostic>) {
    let workspace = &project.workspace;
    let mut strict_files = BTreeSet::new();
    for (entry, hook) in project.hooks().loaded() {
        let diagnostic = cannot_start(workspace, &entry.path, hook)
            .or_else(|| single_runtime(&entry.path, hook));
        if let Some(diagnostic) = diagnostic {
            diagnostics.push(diagnostic.at(hook.span));
        }
        // The user's settings.json is the one file in which Copilot CLI allows comments.
        let is_user_settings =
            entry.scope != Scope::Project && entry.path.file_name() == "settings.json";
        if hook.agent.is_none() && !is_user_settings && entry.scope != Scope::Plugin {
            strict_files.insert(&entry.path);
        }
    }
    for path in strict_files {
        diagnostics.extend(dropped_by_copilot(workspace, path));
    }
}

/// Only what is inside the project can be judged the same on every machine.
fn cannot_start(workspace: &Workspace, path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    let is_judged = |file: &Path| file.starts_with(&workspace.root) || workspace.reads_user_files();
    let effect = match hook.event.row().power {
        Power::Deny { .. } => ", so each call that it guards is denied",
        Power::Observe | Power::Block { .. } | Power::Continue => "",
    };
    let cwd = Path::new(&hook.cwd);
    if is_judged(cwd) && !hook.has_cwd() {
        let message = format!("its `cwd`, {}, does not exist{effect}", workspace.path(cwd));
        return Some(Diagnostic::new(Code::HookCwdMissing, path, message));
    }
    let script = hook.missing_script(&workspace.env.home)?;
    if !is_judged(&script.file) {
        return None;
    }
    let message = format!("`{}` does not exist{effect}", script.word);
    Some(Diagnostic::new(Code::HookScriptMissing, path, message))
}

fn single_runtime(path: &FilePath, hook: &Hook) -> Option<Diagnostic> {
    if hook.event.row().subject != Subject::Tool {
        return None;
    }
    let reads_camel = hook.evidence.reads_any(&["toolName", "toolArgs"]);
    let reads_snake = hook.evidence.reads_any(&["tool_name", "tool_input"]);
    let message = if hook.evidence.takes_only_a_string {
        "the script takes `toolArgs` only as a JSON string, and current Copilot CLI sends an object"
    } else if hook.dialect.likeliest.tool_names == ToolNames::Vscode && !reads_camel {
        "the script knows only VS Code's tool names, which Copilot CLI never sends"
    } else if reads_snake && !reads_camel && hook.spelling == Spelling::Camel {
        "the script reads `tool_name` or `tool_input`, which Copilot CLI does not send under a camelCase event"
    } else if reads_camel && !reads_snake && hook.spelling == Spelling::Pascal {
        "the script reads `toolName` or `toolArgs`, which neither Copilot CLI nor VS Code sends under a PascalCase event"
    } else {
        return None;
    };
    Some(Diagnostic::new(Code::HookSingleRuntime, path, message))
}

fn dropped_by_copilot(workspace: &Workspace, path: &FilePath) -> Option<Diagnostic> {
    let text = workspace.user_door().read(path.full()).ok()?;
    let dropped = |cause: &str, span: Span| {
        let message = format!("{cause}, so Copilot CLI drops the whole file");
        Diagnostic::new(Code::HookJsonNotStrict, path, message).at(span)
    };
    if text.bom() != Bom::None {
        return Some(dropped("it starts with a byte order mark", Span::default()));
    }
    let text = text.into_lf();
    let json: Value = match serde_json::from_str(&text) {
        Ok(json) => json,
        Err(error) => {
            let position = Position {
                line: error.line().max(1),
                column: error.column().max(1),
            };
            return Some(dropped(
                "it has a comment or a trailing comma",
                position.into(),
            ));
        }
    };
    if json.get("version").is_some_and(|version| *version != 1) {
        let span = Locator::new(&text).span(&["version"]);
        return Some(dropped("its `version` is not the number 1", span));
    }
    None
}
