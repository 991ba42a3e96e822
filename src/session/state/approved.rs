//! The trust, settings and hooks that a session goes by, and how the disk differs from them.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::hooks::ActiveHook;
use crate::mcp::ApprovedServer;
use crate::permissions::Rule;
use crate::project::Project;
use crate::text::summary;
use crate::workspace::settings::SessionSettings;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approved {
    pub trusted: bool,
    pub settings: SessionSettings,
    /// In the order in which they run.
    pub hooks: Vec<ActiveHook>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub servers: Vec<ApprovedServer>,
}

/// What is applied, or held back, as a whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    Trust,
    Settings,
    /// Those of one file.
    Hooks(String),
    /// The permission rules of one file.
    Rules(String),
    /// The MCP servers of one file.
    Servers(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub part: Part,
    pub how: How,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum How {
    Added,
    Removed,
    Altered,
}

impl How {
    fn between<T>(active: &[T], found: &[T]) -> Self {
        if active.is_empty() {
            Self::Added
        } else if found.is_empty() {
            Self::Removed
        } else {
            Self::Altered
        }
    }
}

impl Approved {
    pub fn read(project: &Project) -> Self {
        Self {
            trusted: project.workspace.consent().is_given(),
            settings: project.workspace.settings().for_session(),
            hooks: project.hooks().active_hooks(),
            rules: project.permissions().rules.clone(),
            servers: project.servers().approved(),
        }
    }

    /// How `disk` differs.
    pub fn changes(&self, disk: &Self) -> Vec<Change> {
        let mut changes = Vec::from_iter(Change::of_trust(self.trusted, disk.trusted));
        if self.settings != disk.settings {
            changes.push(Change::OF_SETTINGS);
        }
        for file in files_of(&[disk, self]) {
            let (active, found) = (self.hooks_of(file), disk.hooks_of(file));
            if !are_same(&active, &found) {
                let how = How::between(&active, &found);
                changes.push(Change {
                    part: Part::Hooks(file.to_owned()),
                    how,
                });
            }
        }
        let rules = disk.rules.iter().chain(&self.rules);
        for file in BTreeSet::from_iter(rules.map(|rule| &rule.path)) {
            let (active, found) = (self.rules_of(file), disk.rules_of(file));
            if active != found {
                changes.push(Change {
                    part: Part::Rules(file.clone()),
                    how: How::between(&active, &found),
                });
            }
        }
        let servers = disk.servers.iter().chain(&self.servers);
        let files: BTreeSet<&String> = servers.map(|server| &server.path).collect();
        for file in files {
            let (active, found) = (self.servers_of(file), disk.servers_of(file));
            if active != found {
                let how = How::between(&active, &found);
                changes.push(Change {
                    part: Part::Servers(file.clone()),
                    how,
                });
            }
        }
        changes
    }

    /// Takes `part` from `disk`, and leaves the rest.
    pub fn apply(&mut self, part: &Part, disk: &Self) {
        match part {
            Part::Trust => self.trusted = disk.trusted,
            Part::Settings => self.settings = disk.settings.clone(),
            Part::Hooks(changed) => {
                let mut hooks = Vec::new();
                for file in files_of(&[disk, self]) {
                    let source = if file == changed { disk } else { &*self };
                    hooks.extend(source.hooks_of(file).into_iter().cloned());
                }
                self.hooks = hooks;
            }
            Part::Rules(file) => {
                self.rules.retain(|rule| rule.path != *file);
                self.rules.extend(disk.rules_of(file).into_iter().cloned());
            }
            Part::Servers(file) => {
                self.servers.retain(|server| server.path != *file);
                self.servers
                    .extend(disk.servers_of(file).into_iter().cloned());
            }
        }
    }

    /// Gives each hook that has not changed the form of input that its scripts now call for.
    pub fn refresh_forms(&mut self, disk: &Self) {
        for active in &mut self.hooks {
            if let Some(found) = disk.hooks.iter().find(|found| found.is_same_as(active)) {
                active.clone_from(found);
            }
        }
    }

    pub fn rules_of(&self, file: &str) -> Vec<&Rule> {
        self.rules.iter().filter(|rule| rule.path == file).collect()
    }

    fn servers_of(&self, file: &str) -> Vec<&ApprovedServer> {
        self.servers
            .iter()
            .filter(|server| server.path == file)
            .collect()
    }

    pub fn hooks_of(&self, file: &str) -> Vec<&ActiveHook> {
        self.hooks.iter().filter(|hook| hook.path == file).collect()
    }
}

fn are_same(active: &[&ActiveHook], found: &[&ActiveHook]) -> bool {
    active.len() == found.len()
        && active
            .iter()
            .zip(found)
            .all(|(active, found)| active.is_same_as(found))
}

/// Each file once, in order.
fn files_of<'a>(states: &[&'a Approved]) -> Vec<&'a str> {
    let mut files = Vec::new();
    for state in states {
        for hook in &state.hooks {
            if !files.contains(&hook.path.as_str()) {
                files.push(hook.path.as_str());
            }
        }
    }
    files
}

impl Part {
    /// Only the paths of a project's own files are shown as relative ones.
    pub fn is_projects(&self) -> bool {
        match self {
            Self::Hooks(file) | Self::Rules(file) | Self::Servers(file) => {
                !file.starts_with("~/") && Path::new(file).is_relative()
            }
            Self::Trust | Self::Settings => false,
        }
    }
}

impl Change {
    pub const OF_SETTINGS: Self = Self {
        part: Part::Settings,
        how: How::Altered,
    };

    pub fn of_trust(active: bool, on_disk: bool) -> Option<Self> {
        if active == on_disk {
            return None;
        }
        let how = if on_disk { How::Added } else { How::Removed };
        let part = Part::Trust;
        Some(Self { part, how })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.how {
            How::Added => "added",
            How::Removed => "removed",
            How::Altered => "changed",
        };
        match &self.part {
            Part::Trust if self.how == How::Added => write!(formatter, "the project was trusted"),
            Part::Trust => write!(formatter, "the project's trust was revoked"),
            Part::Settings => write!(formatter, "the settings in jumpseat.json changed"),
            Part::Servers(file) => write!(
                formatter,
                "the MCP servers of {} were {verb}",
                summary(file, 200)
            ),
            Part::Rules(file) => {
                write!(
                    formatter,
                    "the permission rules of {} were {verb}",
                    summary(file, 200)
                )
            }
            Part::Hooks(file) => {
                write!(formatter, "the hooks of {} were {verb}", summary(file, 200))
            }
        }
    }
}
