//! Config that jumpseat does not act on, and that a reviewer must still see: hooks that OpenCode does
//! not run on this system, and settings for other clients and for `check`. No loader keeps these, so
//! this file reads their JSON itself.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::difference::{self, Difference, Kind};
use crate::approval::{Entry, Files, with_full_paths};
use crate::catalog::MarkdownFile;
use crate::command::{Command, CommandKind, Scanner, Secrets};
use crate::document::json::as_list;
use crate::document::links::shell_commands;
use crate::hooks::SET_VARIABLES;
use crate::path::{FilePath, normalize};
use crate::project::Project;
use crate::sources::{self, Format, Found, Source, discover};
use crate::sys::paths::with_slashes;
use crate::workspace::read_json;

#[rustfmt::skip]
const ACTION_KEYS: [&str; 9] = ["command", "bash", "powershell", "linux", "osx", "windows", "exec", "url", "prompt"];
/// The other keys of Claude's settings that hold a command.
#[rustfmt::skip]
const CLAUDES_COMMANDS: [&str; 6] = [
    "/statusLine/command", "/fileSuggestion/command", "/apiKeyHelper", "/awsAuthRefresh",
    "/awsCredentialExport", "/otelHeadersHelper",
];
#[rustfmt::skip]
const CLAUDES_PERMISSIONS: [&str; 4] = [
    "/permissions/allow", "/permissions/defaultMode", "/permissions/additionalDirectories",
    "/enableAllProjectMcpServers",
];

pub struct Item {
    kind: Kind,
    pub path: String,
    entry: Entry,
    pub files: Files,
}

struct Finder<'a> {
    project: &'a Project,
    items: Vec<Item>,
}

pub fn find(project: &Project) -> Vec<Item> {
    let workspace = &project.workspace;
    let json_of = |path: &FilePath| {
        let file = read_json(&workspace.project_fs(), path, &mut Vec::new());
        file.ok()
            .flatten()
            .map(|file| file.value)
            .unwrap_or_default()
    };
    let items = Vec::new();
    let mut finder = Finder { project, items };
    for file in discover(workspace, sources::Kind::Hook).found {
        if let Found::Source(source) | Found::LeftOut { source, .. } = file {
            let json = json_of(&source.path);
            if json["disableAllHooks"] == true {
                finder.add(
                    Kind::Setting,
                    &source.path,
                    Entry::new("disableAllHooks", true),
                );
            } else {
                finder.add_hooks(&source, &json["hooks"]);
            }
            for (name, place) in json["extraKnownMarketplaces"]
                .as_object()
                .into_iter()
                .flatten()
            {
                let entry =
                    masked_entry(&format!("marketplace {name}"), &place["source"].to_string());
                finder.add(Kind::Plugin, &source.path, entry);
            }
            if source.format == Format::ClaudeSettings {
                finder.add_claudes_settings(&source, &json);
            }
        }
    }
    let mut headers: Vec<&MarkdownFile> = Vec::new();
    headers.extend(project.agents().loaded().map(|(_, agent)| &agent.file));
    headers.extend(project.skills().loaded().map(|(_, skill)| &skill.file));
    headers.extend(project.prompts().loaded().map(|(_, prompt)| &prompt.file));
    for file in headers {
        if let Some(hooks) = file.document.header.value("hooks") {
            finder.add_hooks(&file.source, hooks);
        }
        if file.body().contains("!`") || file.body().contains("```!") {
            for line in shell_commands(file.body()) {
                finder.add_command(&file.source, "a command in its text", &line, &Value::Null);
            }
        }
    }
    for file in &workspace.settings().on_disk {
        for (key, value) in json_of(&file.path)["check"]
            .as_object()
            .into_iter()
            .flatten()
        {
            finder.add(
                Kind::Setting,
                &file.path,
                Entry::new(&format!("check.{key}"), value),
            );
        }
    }
    if workspace.subtree.is_none() {
        for file in &project.tree().plugins.files {
            finder.add_plugin_parts(file, &json_of(file));
        }
    }
    finder.items
}

impl Finder<'_> {
    fn add(&mut self, kind: Kind, path: &FilePath, entry: Entry) {
        let (path, files) = (path.to_string(), Files::new());
        self.items.push(Item {
            kind,
            path,
            entry,
            files,
        });
    }

    /// What a manifest or a marketplace's entries define, and jumpseat does not load from there.
    fn add_plugin_parts(&mut self, file: &FilePath, json: &Value) {
        let mut parts = vec![(json, "lspServers")];
        for offered in as_list(&json["plugins"]) {
            parts.extend(["hooks", "mcpServers", "lspServers"].map(|key| (offered, key)));
            // An object names another repository.
            parts.extend(offered["source"].is_object().then_some((offered, "source")));
        }
        for (plugin, key) in parts {
            if let Some(value) = plugin.get(key) {
                let name = format!(
                    "{key} of {}",
                    plugin["name"].as_str().unwrap_or("the plugin")
                );
                let mut entry = Entry::new(&name, "see the file");
                entry.version += &value.to_string();
                self.add(Kind::Plugin, file, entry);
            }
        }
    }

    fn add_claudes_settings(&mut self, source: &Source, json: &Value) {
        let name_of = |pointer: &str| pointer[1..].replace('/', ".");
        for pointer in CLAUDES_COMMANDS {
            if let Some(line) = json.pointer(pointer).and_then(Value::as_str) {
                self.add_command(source, &name_of(pointer), line, &Value::Null);
            }
        }
        for pointer in CLAUDES_PERMISSIONS {
            for value in json.pointer(pointer).into_iter().flat_map(as_list) {
                let text = value
                    .as_str()
                    .map_or_else(|| value.to_string(), str::to_owned);
                let mut entry = masked_entry(&name_of(pointer), &text);
                entry.name.clone_from(&entry.text);
                self.add(Kind::Rule, &source.path, entry);
            }
        }
        for (name, value) in json["env"].as_object().into_iter().flatten() {
            let mut entry = Entry::new(&format!("env.{name}"), "***");
            entry.version += &value.to_string();
            self.add(Kind::Setting, &source.path, entry);
        }
    }

    fn add_hooks(&mut self, source: &Source, hooks: &Value) {
        for (event, entries) in hooks.as_object().into_iter().flatten() {
            self.add_entries(source, event, entries, &Value::Null);
        }
    }

    /// `matcher` is that of the group around `entries`.
    fn add_entries(&mut self, source: &Source, event: &str, entries: &Value, matcher: &Value) {
        for entry in as_list(entries) {
            let Some(mut options) = entry.as_object().cloned() else {
                continue;
            };
            options.retain(|key, _| !ACTION_KEYS.contains(&key.as_str()));
            options.entry("matcher").or_insert(matcher.clone());
            options.sort_keys();
            let options = Value::Object(options);
            let args = as_list(&entry["args"]).iter().filter_map(Value::as_str);
            for key in ACTION_KEYS {
                let Some(action) = entry[key]
                    .as_str()
                    .filter(|own| !self.is_run(source, event, own))
                else {
                    continue;
                };
                let line = Vec::from_iter([action].into_iter().chain(args.clone())).join(" ");
                let label = format!("{event} ({key}; not run by OpenCode here)");
                self.add_command(source, &label, &line, &options);
            }
            self.add_entries(source, event, &entry["hooks"], &options["matcher"]);
        }
    }

    fn is_run(&self, source: &Source, event: &str, action: &str) -> bool {
        self.project.hooks().active().any(|(entry, hook)| {
            entry.path == source.path && hook.origin.key == event && hook.origin.written == action
        })
    }

    /// `options` are the other keys of a hook's entry, such as `cwd` and `env`.
    fn add_command(&mut self, source: &Source, label: &str, line: &str, options: &Value) {
        let workspace = &self.project.workspace;
        let mut variables = BTreeMap::new();
        for name in SET_VARIABLES {
            variables.insert(name.to_owned(), with_slashes(&workspace.root));
        }
        for (name, value) in source.root.plugin.iter().flat_map(|own| own.variables()) {
            variables.insert(name.to_owned(), value);
        }
        let cwd = normalize(&workspace.start.join(options["cwd"].as_str().unwrap_or(".")));
        let dependencies = Scanner::without(&[]).dependencies(&Command {
            line: &line.replace('\\', "/"),
            kind: CommandKind::CodeOnly,
            place: &workspace.place(&cwd, &variables),
            own_file: source.path.full(),
        });
        let mut entry = masked_entry(label, line);
        entry.version += &options.to_string();
        self.items.push(Item {
            kind: Kind::Hook,
            path: source.path.to_string(),
            entry,
            files: with_full_paths(dependencies),
        });
    }
}

fn masked_entry(name: &str, line: &str) -> Entry {
    let entry = Entry::new(name, line);
    Entry {
        public_text: Secrets::in_line(line).mask(&entry.text),
        ..entry
    }
}

pub fn differences(old: &[Item], new: &[Item]) -> Vec<Difference> {
    let places = BTreeSet::from_iter(old.iter().chain(new).map(|own| (own.kind, &own.path)));
    let mut found = Vec::new();
    for (kind, path) in places {
        let [before, after] = [old, new].map(|items| {
            let there = items
                .iter()
                .filter(|own| own.kind == kind && own.path == *path);
            // Each sub-project reads the root's settings again.
            let by_version = BTreeMap::from_iter(there.map(|own| (&own.entry.version, &own.entry)));
            by_version.into_values().cloned().collect()
        });
        found.extend(difference::differences(kind, path, before, after));
    }
    found
}
