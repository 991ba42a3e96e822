//! Hook files and MCP files that jumpseat reads, and Copilot CLI drops whole.

use std::collections::HashSet;

use serde_json::Value;

use super::Inventory;
use super::clients::Sources;
use crate::diagnostic::{Client, Code, Diagnostic, Edit, Fix, Position, Span};
use crate::disk::Bom;
use crate::document::json::{Locator, trailing_commas};
use crate::hooks::strict_fault;
use crate::sources::{Format, Kind, Source};
use crate::workspace::Scope;

/// A file with more is left as it is.
const COMMA_LIMIT: usize = 1_000;

pub fn check(inventory: &Inventory, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) {
    let mut loaded = HashSet::new();
    for project in &inventory.projects {
        loaded.extend(project.hooks().loaded().map(|(entry, _)| &entry.path));
        loaded.extend(project.servers().loaded().map(|(entry, _)| &entry.path));
    }
    for (kind, code) in [
        (Kind::Hook, Code::HookJsonNotStrict),
        (Kind::Mcp, Code::McpJsonNotStrict),
    ] {
        for source in sources.of_kind(kind) {
            // The user's settings.json is the one file in which Copilot CLI allows comments.
            let scope = source.root.scope;
            let is_users_settings =
                scope != Scope::Project && source.path.file_name() == "settings.json";
            if loaded.contains(&source.path) && !is_users_settings && scope != Scope::Plugin {
                diagnostics.extend(dropped(source, code));
            }
        }
    }
}

fn dropped(source: &Source, code: Code) -> Option<Diagnostic> {
    let text = source.read(&mut Vec::new()).ok()?;
    let Some((cause, span)) = strict_fault(&text) else {
        return empty_group_matcher(source, text.as_saved());
    };
    let is_about_version =
        serde_json::from_str::<Value>(text.as_saved()).is_ok() && text.bom() == Bom::None;
    if is_about_version && code == Code::McpJsonNotStrict {
        return None;
    }
    let message = format!("{cause}, so Copilot CLI drops the whole file");
    let bom = text.bom();
    let dropped = Diagnostic {
        fix: made_strict(&text.into_lf(), bom),
        ..Diagnostic::new(code, &source.path, message).at(span)
    };
    Some(dropped.only_in(&[Client::CopilotCli]))
}

/// The loader lets an empty matcher pass, since that is Claude's usual way to match everything.
fn empty_group_matcher(source: &Source, text: &str) -> Option<Diagnostic> {
    let json: Value = serde_json::from_str(text).ok()?;
    for (event, groups) in json["hooks"].as_object()? {
        let mut groups = groups.as_array().into_iter().flatten();
        let Some(index) = groups.position(|own| own["matcher"] == "" && own["hooks"].is_array())
        else {
            continue;
        };
        let lost = match source.format {
            Format::HookFile => "the hooks of that group",
            _ => "every hook of this file",
        };
        let message = format!("a `matcher` is empty, so Copilot CLI drops {lost}");
        let span = Locator::new(text).span(&["hooks", event, &index.to_string(), "matcher"]);
        let dropped = Diagnostic::new(Code::HookJsonNotStrict, &source.path, message).at(span);
        let help = "remove `matcher` to match everything";
        return Some(dropped.help(help).only_in(&[Client::CopilotCli]));
    }
    None
}

/// `None` if a comment would be lost, or neither a comma nor a byte order mark is the cause.
fn made_strict(text: &str, bom: Bom) -> Option<Box<Fix>> {
    let mut edits = Vec::new();
    if bom != Bom::None {
        edits.push(Edit {
            removes_bom: true,
            ..Edit::new(Span::default(), "", "")
        });
    }
    let commas = trailing_commas(text).filter(|commas| commas.len() <= COMMA_LIMIT)?;
    let (mut position, mut passed) = (Position::default(), 0);
    for offset in commas {
        position = position.after(&text[passed..offset]);
        passed = offset;
        edits.push(Edit::new(Span::covering(position, ","), ",", ""));
    }
    (!edits.is_empty()).then(|| Box::new(Fix::Edits(edits)))
}
