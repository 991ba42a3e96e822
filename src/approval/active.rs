//! The hooks, rules, servers and settings that one session goes by. Its record stores them.

use serde::{Deserialize, Serialize};

use super::part::{Content, Part, PinnedServer, files_of_hook};
use crate::command::Scanner;
use crate::hooks::ActiveHook;
use crate::permissions::Rule;
use crate::project::Project;
use crate::text::{some_of, summary};
use crate::workspace::Workspace;
use crate::workspace::settings::{GuardFiles, SessionSettings};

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
}

impl Active {
    /// The waiting guards come last.
    pub fn hooks(&self) -> impl Iterator<Item = &ActiveHook> {
        let approved = self.parts.iter().flat_map(Part::hooks);
        approved.map(|pinned| &pinned.active).chain(&self.waiting)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.parts.iter().flat_map(Part::rules)
    }

    pub fn servers(&self) -> impl Iterator<Item = &PinnedServer> {
        self.parts.iter().flat_map(Part::servers)
    }

    pub fn guard_settings(&self) -> GuardFiles {
        Part::settings_in(&self.parts)
    }

    /// The hooks and servers of a migrated record have no files yet, and get those on disk.
    pub(super) fn with_files(&self, project: &Project) -> Self {
        let (workspace, mut scanner) = (&project.workspace, Scanner::default());
        let mut active = self.clone();
        for part in &mut active.parts {
            if part.hooks().iter().any(|pinned| pinned.files.is_none()) {
                part.pin_again(workspace, &mut scanner);
            }
            let Content::Servers(servers) = &mut part.content else {
                continue;
            };
            for pinned in servers.iter_mut().filter(|own| own.files.is_none()) {
                let mut loaded = project.servers().loaded();
                if let Some((_, same)) = loaded.find(|(_, own)| own.digest == pinned.digest) {
                    pinned.files =
                        PinnedServer::of(&pinned.name, same, workspace, &mut scanner).files;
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
        let mut scanner = Scanner::default();
        let mut hooks = Vec::new();
        for part in &self.parts {
            for pinned in part.hooks().iter().filter(|own| is_wanted(&own.active)) {
                let mut active = pinned.active.clone();
                if let Some(approved) = &pinned.files {
                    let found = files_of_hook(&active, &part.root, workspace, &mut scanner);
                    let mut changed = Vec::from_iter(approved.keys().chain(found.keys()));
                    changed.retain(|file| approved.get(*file) != found.get(*file));
                    active.hook.blocked = active.hook.blocked.or(cause_of(workspace, changed));
                }
                hooks.push(active);
            }
        }
        hooks.extend(self.waiting.iter().filter(|own| is_wanted(own)).cloned());
        hooks
    }
}

fn cause_of(workspace: &Workspace, mut changed: Vec<&String>) -> Option<String> {
    changed.sort();
    changed.dedup();
    let shown = Vec::from_iter(changed.iter().map(|file| workspace.path(file)));
    let names = some_of(&Vec::from_iter(shown.iter().map(|path| path.shown())));
    (!changed.is_empty()).then(|| {
        format!(
            "cannot run as it was approved, because of a change to {}. {WHAT_TO_DO}",
            summary(&names, 300)
        )
    })
}
