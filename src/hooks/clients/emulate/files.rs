//! Which files a client loads for an event, and in what order.

use std::cmp::Ordering;

use serde_json::{Map, Value};

use super::entries::{Listener, Loss};
use crate::catalog::{Key, MarkdownFile};
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::{Bom, Text};
use crate::document::json::{JsonFile, Locator};
use crate::hooks::clients::profile::Rules;
use crate::hooks::config::{self, Locate, Rejection, strict_fault};
use crate::hooks::{Event, Spelling};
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
    let client = rules.client;
    let rank = |source: &Source| {
        let scope = source.root.scope;
        let is_later = (scope == Scope::Project) == (client.roots[0] == Family::CopilotHome);
        let format = client.formats.iter().position(|&it| it == source.format);
        (is_later, format, source.path.folder().to_owned())
    };
    let mut by_name = a.path.file_name().cmp(b.path.file_name());
    if client.runs_files_in_reverse && a.format == Format::HookFile {
        by_name = by_name.reverse();
    }
    rank(a).cmp(&rank(b)).then(by_name)
}

impl Loader<'_> {
    fn load_file(&mut self, source: &Source) {
        let text = match source.root.fs.read_resolved(&source.resolved) {
            Ok(text) => text,
            Err(error) => return self.lose(source, &format!("cannot read this file: {error}")),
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
        if let Some(events) = json["hooks"].as_object() {
            self.load_entries(source, events, &locate, &[event]);
        }
    }

    fn load_agent(&mut self, agent: &MarkdownFile) {
        let Some(Value::Object(events)) = agent.value(Key::Hooks) else {
            return;
        };
        if !self.rules.client.reads(Kind::Agent, &agent.source) {
            return self.lose(&agent.source, "does not load this agent");
        }
        let span = agent.document.header.span(Key::Hooks.name());
        let fired = self.rules.event.event;
        let is_fired =
            |event: &Event| *event == fired || event.row().for_agents_also == Some(fired);
        let wanted = Vec::from_iter(Event::all().filter(is_fired));
        self.load_entries(&agent.source, events, &|_| span, &wanted);
    }

    fn load_entries(
        &mut self,
        source: &Source,
        events: &Map<String, Value>,
        locate: Locate,
        wanted: &[Event],
    ) {
        let mut listeners = Vec::new();
        let mut losses = Vec::new();
        let parsed = config::parse(source, events, locate);
        let mut deviations = parsed.deviations.iter();
        if let Some(fatal) = deviations.find(|found| found.rejection == Rejection::File)
            && self.rules.client.is_strict
            && source.format == Format::HookFile
        {
            return self.lose(source, &format!("drops the whole file: {}", fatal.cause));
        }
        for entry in parsed.entries {
            let written = match entry {
                Ok(written) => written,
                Err(refused) => {
                    if wanted.iter().any(|event| event.camel() == refused.name) {
                        let Diagnostic { message, span, .. } = refused.diagnostic;
                        losses.push(Loss::of_bad_entry(&message, span));
                    }
                    continue;
                }
            };
            if wanted.contains(&written.event) {
                match self.rules.listener(self.workspace, source, &written) {
                    Ok(listener) => listeners.push(listener),
                    Err(loss) => losses.push(loss),
                }
            }
        }
        for Loss { what, span, .. } in &losses {
            let loss = self.rules.client.loss(&source.path, what);
            self.loaded.losses.push(loss.at(*span));
        }
        let is_settings = matches!(
            source.format,
            Format::ClaudeSettings | Format::CopilotSettings
        );
        if is_settings
            && self.rules.client.is_strict
            && source.root.scope == Scope::Project
            && losses.iter().any(|loss| loss.is_bad_entry)
        {
            return self.lose(
                source,
                "drops all of a settings file's hooks for one bad entry",
            );
        }
        // A camelCase key's hooks run first, wherever it stands.
        listeners.sort_by_key(|listener| listener.active.hook.spelling == Spelling::Pascal);
        self.loaded.listeners.extend(listeners);
    }

    fn is_read(&self, source: &Source) -> bool {
        let client = self.rules.client;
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
        client.reads(Kind::Hook, source)
            && is_at_root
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
        let parsed = JsonFile::parse(
            text.as_saved().to_owned(),
            &source.path,
            Code::HookFileInvalid,
        );
        let json = parsed.map_err(|diagnostic| diagnostic.message)?.value;
        if let Some((cause, _)) = strict_fault(text)
            && self.rules.client.is_strict
            && !is_users_settings
        {
            return Err(cause.to_owned());
        }
        if source.format == Format::HookFile && !json["hooks"].is_object() {
            return Err("it has no `hooks` object".to_owned());
        }
        // Of a repeated key, a client reads only the last.
        Ok(serde_json::from_str(text.as_saved()).unwrap_or(json))
    }

    fn lose(&mut self, source: &Source, what: &str) {
        let loss = self.rules.client.loss(&source.path, what);
        self.loaded.losses.push(loss);
    }
}
