//! From a hook file, or an agent's header, to entries of the catalog.
//!
//! `resolve` decides whether a parsed hook runs. For that, `placement` gives it a folder and variables,
//! and `users_scripts` keeps the user's hooks from an untrusted project's code. `duplicates` comes last.

mod duplicates;
pub(super) mod placement;
mod resolve;
mod users_scripts;

use std::cell::LazyCell;

use serde_json::{Map, Value};

use super::config::{self, Locate, Refused};
use super::{Event, Hook, Hooks};
use crate::catalog::{Entry, Item, Key, MarkdownFile, Status};
use crate::contain::contain;
use crate::diagnostic::{Capped, Code, Diagnostic, Span};
use crate::document::json::{JsonFile, Locator};
use crate::sources::{Format, Kind, Source};
use crate::text::typo_of;
use crate::workspace::Workspace;
pub use duplicates::shadow_duplicates;
use resolve::resolve;

const HOOKS: &str = "hooks";

impl Item for Hook {
    const KIND: Kind = Kind::Hook;

    fn load(
        source: &Source,
        workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry<Self>>, Diagnostic> {
        let text = source.read(diagnostics)?.into_lf();
        let is_claudes = source.format == Format::ClaudeSettings;
        // The rest of Claude's settings is not ours to judge.
        if is_claudes && !text.to_lowercase().contains(HOOKS) {
            return Ok(Vec::new());
        }
        let json = JsonFile::parse(text, &source.path, Code::HookFileInvalid)?;
        // Copilot's settings have many other keys, which are not ours to judge.
        if source.format == Format::HookFile || json.value.get(HOOKS).is_some() {
            json.report_repeated_keys(&source.path, diagnostics);
        }
        let locator = LazyCell::new(|| Locator::new(&json.text));
        let mut strays = stray_keys(source, &json.value, |key| locator.span(&[key]));
        let objects = hooks_objects(&json.value);
        if objects.is_empty() && !strays.is_empty() {
            return Err(strays.swap_remove(0));
        }
        if objects.is_empty() && is_in_hooks_folder(source) {
            let message = "it has no `hooks` object";
            return Err(Diagnostic::new(
                Code::HookFileInvalid,
                &source.path,
                message,
            ));
        }
        diagnostics.extend(strays);

        let mut entries = Vec::new();
        for (key, events) in objects {
            if key != HOOKS {
                let message = format!("`{key}` is read as `hooks`, which Copilot does not do");
                let diagnostic = Diagnostic::new(Code::MisspeltKey, &source.path, message);
                diagnostics.push(diagnostic.at(locator.span(&[key])).suggest(Some(HOOKS)));
            }
            let object = HooksObject {
                source,
                events,
                locate: &|keys| locator.span(&[&[key.to_owned()], keys].concat()),
                agent: None,
            };
            entries.extend(object.entries(workspace, diagnostics));
        }
        if json.value["disableAllHooks"] == true {
            for entry in &mut entries {
                entry.set_aside(Status::Skipped, "`disableAllHooks` is set in its file");
            }
        }
        Ok(entries)
    }
}

/// Adds the hooks in an agent's header.
pub fn add_agents_hooks(hooks: &mut Hooks, workspace: &Workspace, agent: &MarkdownFile) {
    let Some(Value::Object(events)) = agent.value(Key::Hooks) else {
        return;
    };
    let header = &agent.document.header;
    let object = HooksObject {
        source: &agent.source,
        events,
        locate: &|keys| header.span_of_item(HOOKS, keys.first().map_or(HOOKS, String::as_str)),
        agent: Some(&agent.source.name),
    };
    match contain(agent.path(), || {
        object.entries(workspace, &mut hooks.diagnostics)
    }) {
        Ok(entries) => hooks.entries.extend(entries),
        Err(diagnostic) => hooks.diagnostics.push(diagnostic),
    }
}

/// A `hooks` object, and where it stands.
struct HooksObject<'a> {
    source: &'a Source,
    events: &'a Map<String, Value>,
    locate: Locate<'a>,
    agent: Option<&'a str>,
}

impl HooksObject<'_> {
    fn entries(
        &self,
        workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<Entry<Hook>> {
        let parsed = config::parse(self.source, self.events, self.locate);
        diagnostics.extend(parsed.warnings);
        let mut entries = Vec::new();
        for entry in parsed.entries {
            let (name, hook) = match entry {
                Ok(written) => (written.event.camel().to_owned(), written.hook()),
                Err(Refused { name, diagnostic }) => (name, Err(diagnostic)),
            };
            let resolved = hook.and_then(|mut hook| {
                hook.agent = self.agent.map(str::to_owned);
                resolve(workspace, self.source, hook, diagnostics)
            });
            match resolved {
                Ok(entry) => entries.push(Entry { name, ..entry }),
                Err(diagnostic) => {
                    entries.push(Entry::faulty(name, self.source.root.scope, &diagnostic));
                    diagnostics.push(diagnostic);
                }
            }
        }
        entries
    }
}

/// The objects under `hooks`, in any letter case, each with its key.
fn hooks_objects(json: &Value) -> Vec<(&str, &Map<String, Value>)> {
    let mut objects = Vec::new();
    for (key, value) in json.as_object().into_iter().flatten() {
        if key.eq_ignore_ascii_case(HOOKS)
            && let Value::Object(events) = value
        {
            objects.push((key.as_str(), events));
        }
    }
    objects
}

/// The top-level keys that seem meant to hold hooks, and hold none that run.
fn stray_keys(source: &Source, json: &Value, locate: impl Fn(&str) -> Span) -> Vec<Diagnostic> {
    let Value::Object(keys) = json else {
        return Vec::new();
    };
    let mut diagnostics = Vec::new();
    let mut capped = Capped::new(&mut diagnostics);
    for (key, value) in keys {
        let message = if capped.is_full() || (key.eq_ignore_ascii_case(HOOKS) && value.is_object())
        {
            continue;
        } else if key == HOOKS {
            "`hooks` must be an object with a list for each event".to_owned()
        } else if Event::named(key).is_some() {
            format!("`{key}` must be inside a `hooks` object")
        } else if typo_of(key, [HOOKS]).is_some() {
            format!("`{key}` is not `hooks`")
        } else {
            continue;
        };
        capped.push(Diagnostic::new(Code::HookFileInvalid, &source.path, message).at(locate(key)));
    }
    diagnostics
}

/// Settings files, and the data of scripts in subfolders, need no `hooks`.
fn is_in_hooks_folder(source: &Source) -> bool {
    let folder = source.path.folder().file_name().unwrap_or_default();
    source.format == Format::HookFile && folder.eq_ignore_ascii_case(HOOKS)
}
