//! The hooks that OpenCode does not run on this system, such as a `powershell` command or one of
//! Claude's own events. Approval has no use for them, but they run on a colleague's machine.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::difference::{self, Difference, Kind};
use crate::approval::{Entry, Files};
use crate::catalog::MarkdownFile;
use crate::command::{Command, CommandKind, Scanner, Secrets};
use crate::hooks::SET_VARIABLES;
use crate::project::Project;
use crate::sources::{self, Found, Source, discover};
use crate::sys::paths::with_slashes;
use crate::workspace::read_json;

const ACTION_KEYS: [&str; 8] = [
    "command",
    "bash",
    "powershell",
    "linux",
    "osx",
    "windows",
    "exec",
    "url",
];

pub struct OtherHook {
    path: String,
    /// Its event and its key, as in `preToolUse, powershell`.
    label: String,
    action: String,
    pub files: Files,
}

pub fn find(project: &Project) -> Vec<OtherHook> {
    let workspace = &project.workspace;
    let mut found = Vec::new();
    for file in discover(workspace, sources::Kind::Hook).found {
        if let Found::Source(source) | Found::LeftOut { source, .. } = file
            && let Ok(Some(json)) = read_json(&source.root.fs, &source.path, &mut Vec::new())
        {
            found.extend(in_object(project, &source, &json.value["hooks"]));
        }
    }
    let mut headers: Vec<&MarkdownFile> = Vec::new();
    headers.extend(project.agents().loaded().map(|(_, agent)| &agent.file));
    headers.extend(project.skills().loaded().map(|(_, skill)| &skill.file));
    headers.extend(project.prompts().loaded().map(|(_, prompt)| &prompt.file));
    for file in headers {
        if let Some(hooks) = file.document.header.value("hooks") {
            found.extend(in_object(project, &file.source, hooks));
        }
    }
    found
}

fn in_object(project: &Project, source: &Source, hooks: &Value) -> Vec<OtherHook> {
    let mut found = Vec::new();
    for (event, entries) in hooks.as_object().into_iter().flatten() {
        let mut actions = Vec::new();
        add_actions(entries, &mut actions);
        for (key, action) in actions {
            let is_loaded = project.hooks().active().any(|(entry, hook)| {
                entry.path == source.path
                    && hook.origin.key == *event
                    && hook.origin.written.starts_with(action)
            });
            if !is_loaded {
                found.push(OtherHook {
                    path: source.path.to_string(),
                    label: format!("{event} ({key}; not run by OpenCode here)"),
                    action: action.to_owned(),
                    files: files_of(project, source, action),
                });
            }
        }
    }
    found
}

/// `entries` is a list, an entry, or a group with `hooks` of its own.
fn add_actions<'a>(entries: &'a Value, actions: &mut Vec<(&'static str, &'a str)>) {
    for entry in entries
        .as_array()
        .map_or(std::slice::from_ref(entries), Vec::as_slice)
    {
        for key in ACTION_KEYS {
            actions.extend(entry[key].as_str().map(|action| (key, action)));
        }
        if let Some(group) = entry.get("hooks") {
            add_actions(group, actions);
        }
    }
}

fn files_of(project: &Project, source: &Source, line: &str) -> Files {
    let workspace = &project.workspace;
    let mut variables = BTreeMap::new();
    for name in SET_VARIABLES {
        variables.insert(name.to_owned(), with_slashes(&workspace.root));
    }
    for (name, value) in source.root.plugin.iter().flat_map(|own| own.variables()) {
        variables.insert(name.to_owned(), value);
    }
    let dependencies = Scanner::without(&[]).dependencies(&Command {
        line: &line.replace('\\', "/"),
        kind: CommandKind::CodeOnly,
        place: &workspace.place(&workspace.start, &variables),
        own_file: source.path.full(),
    });
    let all = dependencies.into_iter();
    all.map(|(file, digest)| (with_slashes(&file), digest))
        .collect()
}

pub fn differences(old: &[OtherHook], new: &[OtherHook]) -> Vec<Difference> {
    let paths = BTreeSet::from_iter(old.iter().chain(new).map(|hook| &hook.path));
    let mut found = Vec::new();
    for path in paths {
        let [before, after] = [old, new].map(|hooks| {
            let of_file = hooks.iter().filter(|hook| hook.path == *path);
            of_file.map(OtherHook::entry).collect()
        });
        found.extend(difference::differences(Kind::Hook, path, before, after));
    }
    found
}

impl OtherHook {
    fn entry(&self) -> Entry {
        let entry = Entry::new(&self.label, &self.action);
        Entry {
            public_text: Secrets::in_line(&self.action).mask(&entry.text),
            ..entry
        }
    }
}
