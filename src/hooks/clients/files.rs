//! Which files a client loads for an event, and in what order.

use std::cmp::Ordering;

use serde_json::Value;

use super::entries::{EntryReader, Listener};
use super::ways::Rules;
use crate::catalog::{Key, MarkdownFile};
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::{Bom, Text};
use crate::document::json::{JsonFile, Locator};
use crate::hooks::Event;
use crate::sources::{Family, Format, Found, Kind, Source, discover};
use crate::workspace::{Scope, Workspace};

#[derive(Default)]
pub struct Loaded {
    pub listeners: Vec<Listener>,
    /// Why the event's other hooks do not run.
    pub losses: Vec<Diagnostic>,
}

struct Loader<'a> {
    workspace: &'a Workspace,
    rules: Rules,
    loaded: Loaded,
    /// By a project's settings.
    are_all_disabled: bool,
}

pub fn load(workspace: &Workspace, rules: Rules, agent: Option<&MarkdownFile>) -> Loaded {
    let mut sources = Vec::new();
    for found in discover(workspace, Kind::Hook).found {
        if let Found::Source(source) = found {
            sources.push(source);
        }
    }
    sources.sort_by(|a, b| running_order(rules, a, b));
    let mut loader = Loader {
        workspace,
        rules,
        loaded: Loaded::default(),
        are_all_disabled: false,
    };
    for source in &sources {
        loader.load_file(source);
    }
    if let Some(agent) = agent {
        loader.load_agent(agent);
    }
    if loader.are_all_disabled {
        loader.loaded.listeners.clear();
    }
    loader.loaded
}

/// Yours or the project's first, then by format, and a folder's files before its subfolders'.
fn running_order(rules: Rules, a: &Source, b: &Source) -> Ordering {
    let ways = rules.client;
    let rank = |source: &Source| {
        let scope = source.root.scope;
        let is_later = (scope == Scope::Project) == (ways.roots[0] == Family::CopilotHome);
        let format = ways.formats.iter().position(|&it| it == source.format);
        (is_later, format, source.path.folder().to_owned())
    };
    let mut by_name = a.path.file_name().cmp(b.path.file_name());
    if ways.runs_files_in_reverse && a.format == Format::HookFile {
        by_name = by_name.reverse();
    }
    rank(a).cmp(&rank(b)).then(by_name)
}

impl Loader<'_> {
    fn load_file(&mut self, source: &Source) {
        let Ok(text) = source.resolved.read() else {
            return;
        };
        let event = self.rules.event.event;
        let lower = text.as_saved().to_lowercase();
        let words = [event.camel(), event.pascal(), "disableAllHooks"];
        if !words
            .iter()
            .any(|word| lower.contains(&word.to_lowercase()))
        {
            return;
        }
        if !self.is_read(source) {
            return self.lose(source, "does not load hooks from this file");
        }
        let json = match self.parse(source, &text) {
            Ok(json) => json,
            Err(cause) => return self.lose(source, &format!("drops the whole file: {cause}")),
        };
        let is_settings = source.format != Format::HookFile;
        let is_projects_settings = is_settings && source.root.scope == Scope::Project;
        if json["disableAllHooks"] == true
            && self.rules.client.obeys_disable_all_hooks
            && (is_projects_settings || !is_settings)
        {
            self.are_all_disabled |= is_projects_settings;
            return self.lose(source, "obeys the `disableAllHooks` in this file");
        }
        let locator = Locator::new(text.as_saved());
        let locate = |keys: &[String]| locator.span(&[&["hooks".to_owned()], keys].concat());
        let mut reader = EntryReader::new(self.workspace, self.rules, source, &locate);
        reader.read(&json["hooks"], event);
        if is_projects_settings && reader.has_bad_entry {
            reader.loaded.listeners.clear();
            self.lose(
                source,
                "drops all of a settings file's hooks for one bad entry",
            );
        }
        self.add(reader.loaded);
    }

    fn load_agent(&mut self, agent: &MarkdownFile) {
        let Some(events) = agent.value(Key::Hooks) else {
            return;
        };
        let span = agent.document.header.span(Key::Hooks.name());
        let locate = |_: &[String]| span;
        let mut reader = EntryReader::new(self.workspace, self.rules, &agent.source, &locate);
        let fired = self.rules.event.event;
        for event in Event::all() {
            if event == fired || event.row().for_agents_also == Some(fired) {
                reader.read(events, event);
            }
        }
        self.add(reader.loaded);
    }

    fn is_read(&self, source: &Source) -> bool {
        let ways = self.rules.client;
        let root = &source.root;
        let is_spelt_exactly = root.family != Family::ProjectFolder
            || source.format != Format::HookFile
            || source
                .path
                .full()
                .starts_with(self.workspace.root.join(".github/hooks"));
        let is_at_root = root
            .project_folder()
            .is_none_or(|folder| folder == self.workspace.root);
        ways.roots.contains(&root.family)
            && is_at_root
            && ways.formats.contains(&source.format)
            && is_spelt_exactly
            && source.path.file_name().ends_with(".json")
    }

    /// An error is the cause for which the file is dropped.
    fn parse(&self, source: &Source, text: &Text) -> Result<Value, String> {
        if text.bom() == Bom::Utf16 {
            return Err("it is saved as UTF-16".to_owned());
        }
        let is_users_settings =
            source.format != Format::HookFile && source.root.scope != Scope::Project;
        let saved = text.as_saved();
        let json = if self.rules.client.is_strict && !is_users_settings {
            if text.bom() != Bom::None {
                return Err("it starts with a byte order mark".to_owned());
            }
            serde_json::from_str(saved)
                .map_err(|error| format!("it is not strict JSON: {error}"))?
        } else {
            let parsed = JsonFile::parse(saved.to_owned(), &source.path, Code::HookFileInvalid);
            parsed.map_err(|diagnostic| diagnostic.message)?.value
        };
        if source.format == Format::HookFile {
            self.check_schema(&json)?;
        }
        Ok(json)
    }

    fn check_schema(&self, json: &Value) -> Result<(), String> {
        let Some(events) = json["hooks"].as_object() else {
            return Err("it has no `hooks` object".to_owned());
        };
        if !self.rules.client.is_strict {
            return Ok(());
        }
        if json.get("version").is_some_and(|version| *version != 1) {
            return Err("its `version` is not the number 1".to_owned());
        }
        for (key, entries) in events {
            if Event::names().any(|name| name == key) && !entries.is_array() {
                return Err(format!("`{key}` is not a list"));
            }
        }
        Ok(())
    }

    fn add(&mut self, more: Loaded) {
        self.loaded.listeners.extend(more.listeners);
        self.loaded.losses.extend(more.losses);
    }

    fn lose(&mut self, source: &Source, what: &str) {
        let loss = self.rules.client.loss(&source.path, what);
        self.loaded.losses.push(loss);
    }
}
