//! The hooks, rules, servers and settings that one session goes by. Its record stores them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::part::{Content, Part, ServerVersion, differing_files};
use crate::command::Scanner;
use crate::hooks::ActiveHook;
use crate::permissions::Rule;
use crate::project::Project;
use crate::text::{some_of, summary};
use crate::workspace::settings::{GuardFiles, SessionSettings};
use crate::workspace::{Scope, Workspace};

/// Ends a refusal, which the model reads.
pub const WHAT_TO_DO: &str = "Tell the user to review it with `jumpseat trust --diff`, and to \
    approve it by typing /copilot-trust or running `jumpseat trust` themselves";

/// Why a guard of an undecided project is blocked.
pub fn not_trusted() -> String {
    format!(
        "is not approved, since this project is not trusted. {WHAT_TO_DO}. After `jumpseat trust \
         --deny` the project works without its hooks"
    )
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Active {
    pub trusted: bool,
    /// The user's latest yes that this takes in.
    pub approval: Option<String>,
    pub settings: SessionSettings,
    /// In the order in which their hooks run.
    pub parts: Vec<Part>,
    /// The guards that wait for approval. They are blocked, and so refuse their calls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<ActiveHook>,
    /// The full paths of the files that hooks write themselves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<String>,
}

impl Active {
    /// The waiting guards come last.
    pub fn hooks(&self) -> impl Iterator<Item = &ActiveHook> {
        let approved = self.parts.iter().flat_map(Part::hooks);
        approved.map(|entry| &entry.active).chain(&self.waiting)
    }

    /// Whether `hook` is the user's, an administrator's or a plugin's.
    pub fn runs_in_every_project(&self, hook: &ActiveHook) -> bool {
        let mut parts = self.parts.iter();
        parts.any(|part| part.path == hook.path && part.scope != Scope::Project)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.parts.iter().flat_map(Part::rules)
    }

    pub fn servers(&self) -> impl Iterator<Item = &ServerVersion> {
        self.parts.iter().flat_map(Part::servers)
    }

    pub fn guard_settings(&self) -> GuardFiles {
        Part::settings_in(&self.parts)
    }

    /// Without the files that have turned out to be `outputs`. The hooks and servers of a migrated record
    /// have no files yet, and get those on disk.
    pub(super) fn updated(&self, project: &Project, outputs: &[String]) -> Self {
        let (workspace, mut scanner) = (&project.workspace, Scanner::without(outputs));
        let mut active = self.clone();
        for part in &mut active.parts {
            part.drop_files(outputs);
            if part.hooks().iter().any(|entry| entry.files.is_none()) {
                part.refresh_files(workspace, &mut scanner);
            }
            let Content::Servers(servers) = &mut part.content else {
                continue;
            };
            for entry in servers.iter_mut().filter(|own| own.files.is_none()) {
                let mut loaded = project.servers().loaded();
                if let Some((_, same)) = loaded.find(|(_, own)| own.digest == entry.digest) {
                    entry.files =
                        ServerVersion::of(&entry.name, same, workspace, &mut scanner).files;
                }
            }
        }
        active
    }

    /// The hooks that `is_wanted` picks. One whose files are no longer as approved is blocked.
    pub fn verified_hooks(
        &self,
        workspace: &Workspace,
        is_wanted: impl Fn(&ActiveHook) -> bool,
    ) -> Vec<ActiveHook> {
        let mut scanner = Scanner::without(&self.outputs);
        let mut hooks = Vec::new();
        for part in &self.parts {
            for entry in part.hooks().iter().filter(|own| is_wanted(&own.active)) {
                let mut active = entry.active.clone();
                if let Some(approved) = &entry.files {
                    let found = part.files_now(&active, workspace, &mut scanner);
                    let changed = differing_files(approved, &found);
                    active.hook.blocked = active.hook.blocked.or(cause_of(workspace, changed));
                }
                hooks.push(active);
            }
        }
        hooks.extend(self.waiting.iter().filter(|own| is_wanted(own)).cloned());
        hooks
    }
}

fn cause_of(workspace: &Workspace, changed: BTreeSet<String>) -> Option<String> {
    let shown = Vec::from_iter(changed.iter().map(|file| workspace.path(file)));
    let names = some_of(&Vec::from_iter(shown.iter().map(|path| path.shown())));
    (!changed.is_empty()).then(|| {
        format!(
            "cannot run as it was approved, because of a change to {}. {WHAT_TO_DO}",
            summary(&names, 300)
        )
    })
}
