//! The hooks, servers, rules or settings of one file. A part is approved as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::command::{Command, CommandKind, Dependencies, Place, Scanner};
use crate::hooks::ActiveHook;
use crate::mcp::{Offer, Server};
use crate::permissions::Rule;
use crate::sys::paths::with_slashes;
use crate::text::{fingerprint, sha256_hex};
use crate::workspace::settings::{GuardFiles, GuardSettings};
use crate::workspace::{Scope, Workspace};

/// The SHA-256 of each file that a command depends on, by its full path.
pub type Files = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    /// The file, as it is shown.
    pub path: String,
    pub scope: Scope,
    /// The root of the project that it was read in.
    pub root: String,
    /// The sub-project that holds the file, relative to `root`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sub_project: String,
    #[serde(flatten)]
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Content {
    Settings(GuardSettings),
    /// A project's `enabledPlugins`.
    Plugins(BTreeMap<String, bool>),
    Hooks(Vec<HookVersion>),
    Rules(Vec<Rule>),
    Servers(Vec<ServerVersion>),
}

/// What a part is a version of: the name of its kind, and its file.
pub type Key<'a> = (&'static str, &'a str);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HookVersion {
    #[serde(flatten)]
    pub active: ActiveHook,
    /// `None` in a record of version 1, until its first review.
    pub files: Option<Files>,
}

/// It holds no secret, and is not enough to start the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerVersion {
    pub name: String,
    /// SHA-256, of all that is written for it.
    pub digest: String,
    #[serde(flatten)]
    pub offer: Offer,
    /// `None` in a record of version 1, until its first review.
    pub files: Option<Files>,
}

impl Part {
    pub fn key(&self) -> Key<'_> {
        let kind = match self.content {
            Content::Settings(_) => "settings",
            Content::Plugins(_) => "enabled plugins",
            Content::Hooks(_) => "hooks",
            Content::Rules(_) => "permission rules",
            Content::Servers(_) => "MCP servers",
        };
        (kind, &self.path)
    }

    pub fn find<'a>(parts: &'a [Self], key: Key) -> Option<&'a Self> {
        parts.iter().find(|part| part.key() == key)
    }

    pub fn hooks(&self) -> &[HookVersion] {
        match &self.content {
            Content::Hooks(hooks) => hooks,
            _ => &[],
        }
    }

    pub fn servers(&self) -> &[ServerVersion] {
        match &self.content {
            Content::Servers(servers) => servers,
            _ => &[],
        }
    }

    pub fn rules(&self) -> &[Rule] {
        match &self.content {
            Content::Rules(rules) => rules,
            _ => &[],
        }
    }

    /// Those of all its hooks or servers.
    pub fn files(&self) -> Files {
        let of_hooks = self.hooks().iter().map(|hook| &hook.files);
        let of_servers = self.servers().iter().map(|server| &server.files);
        let all = of_hooks.chain(of_servers).flatten();
        all.flat_map(Files::clone).collect()
    }

    /// Those of its files that are in the project.
    pub fn files_in_project(&self) -> Files {
        let mut files = self.files();
        files.retain(|file, _| Path::new(file).starts_with(&self.root));
        files
    }

    /// Whether it is the user's, and is as it is only because the project at `root` is trusted.
    pub fn depends_on_project(&self, root: &str) -> bool {
        let runs_its_code = !self.files_in_project().is_empty();
        self.root == root
            && self.scope != Scope::Project
            && (self.scope == Scope::Plugin || runs_its_code)
    }

    /// Takes `outputs` out of its hooks' files.
    pub fn drop_files(&mut self, outputs: &[String]) {
        if let Content::Hooks(hooks) = &mut self.content {
            for files in hooks.iter_mut().flat_map(|hook| &mut hook.files) {
                files.retain(|file, _| !outputs.contains(file));
            }
        }
    }

    /// The files that one of its hooks depends on now.
    pub fn files_now(
        &self,
        active: &ActiveHook,
        workspace: &Workspace,
        scanner: &mut Scanner,
    ) -> Files {
        files_of_hook(active, &self.root, workspace, scanner)
    }

    /// A hash of its content, which is the same in every checkout of the project. A hook's input
    /// format is left out, since it follows from the hook's files and from the settings.
    pub fn version(&self) -> String {
        let mut content = self.content.clone();
        if let Content::Hooks(hooks) = &mut content {
            for entry in hooks {
                entry.active.hook.format = Default::default();
            }
        }
        let json = serde_json::to_string(&(self.key(), content)).unwrap_or_default();
        sha256_hex(with_root(&json, &self.root, "{project}"))
    }

    /// The same part, as it would be read in a checkout at `root`.
    pub fn moved_to(&self, root: &str) -> Self {
        let json = serde_json::to_string(self).unwrap_or_default();
        serde_json::from_str(&with_root(&json, &self.root, root)).unwrap_or_else(|_| self.clone())
    }

    /// Whether a session that starts where `workspace` does loads it.
    pub fn is_in_view(&self, workspace: &Workspace) -> bool {
        let folder = workspace.root.join(&self.sub_project);
        workspace.start.starts_with(folder)
    }

    /// Gives each hook the files that it has now.
    pub fn refresh_files(&mut self, workspace: &Workspace, scanner: &mut Scanner) {
        if let Content::Hooks(hooks) = &mut self.content {
            for entry in hooks {
                entry.files = Some(files_of_hook(&entry.active, &self.root, workspace, scanner));
            }
        }
    }

    /// The settings among `parts` that apply: the user's, and those of the nearest sub-project.
    pub fn settings_in(parts: &[Self]) -> GuardFiles {
        let mut settings = GuardFiles::default();
        let mut depth = 0;
        for part in parts {
            let Content::Settings(own) = &part.content else {
                continue;
            };
            if part.scope != Scope::Project {
                settings.user = own.clone();
            } else if part.sub_project.len() >= depth {
                depth = part.sub_project.len();
                settings.project = own.clone();
            }
        }
        settings
    }
}

impl ServerVersion {
    pub fn of(name: &str, server: &Server, workspace: &Workspace, scanner: &mut Scanner) -> Self {
        let mut files = Files::new();
        if let Some(local) = &server.command {
            files = with_full_paths(scanner.dependencies(&Command {
                line: &local.line,
                kind: CommandKind::CodeOnly,
                place: &workspace.place(&local.cwd, &local.variables),
                own_file: &local.own_file,
            }));
        }
        Self {
            name: name.to_owned(),
            digest: server.digest.clone(),
            offer: server.offer.clone(),
            files: Some(files),
        }
    }

    /// A hash of all that decides what its process runs.
    pub fn version(&self) -> String {
        let digests = self.files.iter().flat_map(Files::values);
        fingerprint((&self.digest, Vec::from_iter(digests)))
    }
}

/// `root` is that of the project that the hook was read in.
pub fn files_of_hook(
    active: &ActiveHook,
    root: &str,
    workspace: &Workspace,
    scanner: &mut Scanner,
) -> Files {
    let (hook, root) = (&active.hook, Path::new(root));
    let kind = if hook.is_guard() {
        CommandKind::Guard
    } else if hook.is_async {
        // What it writes cannot be seen, since nobody waits for it.
        CommandKind::CodeOnly
    } else {
        CommandKind::OtherHook
    };
    with_full_paths(scanner.dependencies(&Command {
        line: &hook.action.like_bash(),
        kind,
        place: &Place {
            root,
            ..workspace.place(hook.cwd.as_ref(), &hook.env)
        },
        own_file: &root.join(workspace.env.with_home(&active.path)),
    }))
}

/// The files that only one of the two has, or that have another digest in each.
pub fn differing_files(old: &Files, new: &Files) -> BTreeSet<String> {
    let all = old.keys().chain(new.keys());
    all.filter(|file| old.get(*file) != new.get(*file))
        .cloned()
        .collect()
}

pub fn with_full_paths(dependencies: Dependencies) -> Files {
    let all = dependencies.into_iter();
    all.map(|(file, digest)| (with_slashes(&file), digest))
        .collect()
}

/// Replaces the path `from` in the strings of `json`, but not where it only starts another name.
fn with_root(json: &str, from: &str, to: &str) -> String {
    let escaped = |path: &str| {
        let quoted = serde_json::json!(path).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    };
    let (from, to) = (escaped(from), escaped(to));
    let mut replaced = json.to_owned();
    for end in ["/", "\""] {
        replaced = replaced.replace(&format!("{from}{end}"), &format!("\0{end}"));
    }
    replaced.replace('\0', &to)
}
