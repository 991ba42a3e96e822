//! A part's hooks, servers, rules or settings, each in words.

use super::disk::Disk;
use super::part::{Content, Part, ServerVersion};
use crate::hooks::{Hook, SET_VARIABLES};
use crate::sys::paths::with_slashes;
use crate::text::summary;
use crate::workspace::Workspace;

#[derive(Clone)]
pub struct Entry {
    /// What stays the same when it changes, such as a hook's event or a server's name.
    pub name: String,
    /// For the user who approves it. A command is not masked, since that could hide what would run.
    pub text: String,
    /// For a log that others read.
    pub public_text: String,
    /// It differs wherever the entry does.
    pub version: String,
    /// Whether it says that something is turned off.
    pub is_off: bool,
}

impl Entry {
    pub fn new(name: &str, value: impl std::fmt::Display) -> Self {
        let text = format!("{name}: {value}");
        Self {
            name: name.to_owned(),
            public_text: text.clone(),
            version: text.clone(),
            is_off: false,
            text,
        }
    }
}

impl Disk {
    pub fn entries_of(&self, workspace: &Workspace, part: Option<&Part>) -> Vec<Entry> {
        let mut entries = Vec::new();
        match part.map(|part| &part.content) {
            None => {}
            Some(Content::Settings(settings)) => {
                let json = serde_json::json!(settings);
                for (key, value) in json.as_object().into_iter().flatten() {
                    entries.push(Entry::new(key, value));
                }
            }
            Some(Content::Plugins(enabled)) => {
                for (id, is_on) in enabled {
                    entries.push(Entry {
                        is_off: !is_on,
                        ..Entry::new(id, is_on)
                    });
                }
            }
            Some(Content::Hooks(hooks)) => entries.extend(
                hooks
                    .iter()
                    .map(|own| hook_entry(workspace, &own.active.hook)),
            ),
            Some(Content::Rules(rules)) => {
                for rule in rules {
                    let entry = Entry::new(&rule.list.name(), &rule.rule);
                    // Two rules of one list are not versions of each other.
                    let name = entry.text.clone();
                    entries.push(Entry { name, ..entry });
                }
            }
            Some(Content::Servers(servers)) => {
                entries.extend(servers.iter().map(|server| self.server_entry(server)))
            }
        }
        entries
    }

    /// An earlier entry may have held a secret, so only its name was stored.
    fn server_entry(&self, server: &ServerVersion) -> Entry {
        let line = self.server_lines.get(&server.digest);
        let mut line = line.map_or("its earlier entry", |own| own).to_owned();
        if let Some(tools) = &server.offer.tools {
            line += &format!(" [tools: {}]", tools.join(", "));
        }
        if !server.offer.exclude_tools.is_empty() {
            line += &format!(" [without: {}]", server.offer.exclude_tools.join(", "));
        }
        let mut entry = Entry::new(&server.name, line);
        entry.version += &server.digest;
        entry
    }
}

fn hook_entry(workspace: &Workspace, hook: &Hook) -> Entry {
    let mut details = Vec::new();
    details.extend(hook.matcher.as_ref().map(|matcher| format!("on {matcher}")));
    details.extend(hook.condition.as_ref().map(|rule| format!("if {rule}")));
    details.extend(hook.is_async.then(|| "async".to_owned()));
    if hook.cwd != with_slashes(&workspace.root) {
        details.push(format!("in {}", workspace.path(&hook.cwd)));
    }
    if hook.timeout_sec != hook.profile().default_timeout(hook.event) {
        details.push(format!("{} s", hook.timeout_sec));
    }
    let details = details.join(", ");
    let mut label = hook.event.camel().to_owned();
    if !details.is_empty() {
        label += &format!(" ({})", summary(&details, 300));
    }
    let mut public_text = format!("{label}: {}", hook.masked_command());
    let mut variables = Vec::from_iter(hook.env.keys().map(String::as_str));
    variables.retain(|name| !is_set_for_hooks(name));
    if !variables.is_empty() {
        public_text += &format!(" [env: {}]", variables.join(", "));
    }
    let entry = Entry::new(&label, hook.command_and_env());
    Entry {
        name: hook.event.camel().to_owned(),
        public_text,
        version: details + &entry.text,
        ..entry
    }
}

fn is_set_for_hooks(variable: &str) -> bool {
    SET_VARIABLES.contains(&variable)
        || variable.ends_with("PLUGIN_ROOT")
        || variable.ends_with("PLUGIN_DATA")
}
