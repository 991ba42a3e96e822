//! Finding every hook, and settling for each whether and how it runs.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::Path;

use serde_json::{Map, Value};

use super::config::{Parsed, Reader};
use super::dialect::Dialect;
use super::{Event, Hook, PinnedHook, Subject};
use crate::catalog::{Catalog, Entry, Kind, Source, Status, discover, faulty};
use crate::diagnostic::{Code, Diagnostic, Position, Severity};
use crate::document::json::{JsonFile, Locator};
use crate::document::{Document, read};
use crate::text::{counted, typo_of};
use crate::workspace::{Scope, Workspace, normalize};

pub type Hooks = Catalog<Hook>;

/// With `only`, the hooks of the other events are passed over.
pub fn load(workspace: &Workspace, only: Option<Event>) -> Hooks {
    let discovery = discover(workspace, Kind::Hook);
    let mut hooks = Hooks {
        entries: Vec::new(),
        diagnostics: discovery.diagnostics,
        folders: discovery.folders,
    };
    let mut seen = HashSet::new();
    for source in discovery
        .sources
        .iter()
        .filter(|source| seen.insert(&source.real))
    {
        if let Err(problem) = source
            .obstacle
            .clone()
            .map_or_else(|| hooks.add_file(workspace, source, only), Err)
        {
            hooks
                .entries
                .push(faulty(source, problem, &mut hooks.diagnostics));
        }
    }
    for path in [".claude/settings.json", ".claude/settings.local.json"] {
        let file = workspace.root.join(path);
        let json = JsonFile::read(&file, path, Code::HookFileInvalid)
            .ok()
            .flatten()
            .filter(|_| workspace.may_follow(&file));
        if let Some(json) = json.filter(|json| {
            json.value["hooks"]
                .as_object()
                .is_some_and(|events| !events.is_empty())
        }) {
            let source = Source {
                name: "settings".to_owned(),
                real: file.clone(),
                file,
                path: path.to_owned(),
                scope: Scope::Project,
                obstacle: None,
            };
            let problem = Diagnostic::new(
                Code::HookUnsupported,
                path,
                "hooks in Claude's settings are not run in OpenCode",
            );
            hooks.entries.push(faulty(
                &source,
                problem.at(Locator::new(&json.text).position(&["hooks"])),
                &mut hooks.diagnostics,
            ));
        }
    }
    hooks
}

impl Hooks {
    fn add_file(
        &mut self,
        workspace: &Workspace,
        source: &Source,
        only: Option<Event>,
    ) -> Result<(), Diagnostic> {
        let text = read(&source.file).map_err(|error| error.diagnostic(&source.path))?;
        let JsonFile { mut value, text } =
            JsonFile::parse(text.content, &source.path, Code::HookFileInvalid)?;
        let locator = LazyCell::new(|| Locator::new(&text));
        let Some(events) = value.get_mut("hooks").and_then(Value::as_object_mut) else {
            return without_hooks(source, &value, &locator);
        };
        events.retain(|key, _| {
            Event::named(key)
                .zip(only)
                .is_none_or(|(event, only)| event == only)
        });
        let first = self.entries.len();
        let locate = |at: &[String]| locator.position(&[&["hooks".to_owned()], at].concat());
        self.add_events(workspace, source, events, &locate, None);
        if value["disableAllHooks"] == true {
            self.entries[first..].iter_mut().for_each(|entry| {
                entry.set_aside(Status::Skipped, "`disableAllHooks` is set in its file")
            });
        }
        Ok(())
    }

    /// Adds the hooks in an agent's front matter.
    pub fn add_agent<T>(&mut self, workspace: &Workspace, agent: &Entry<T>, document: &Document) {
        let Some(events) = document.header.value("hooks").and_then(Value::as_object) else {
            return;
        };
        let file = document.file.clone();
        let source = Source {
            name: agent.name.clone(),
            real: file.clone(),
            file,
            path: agent.path.clone(),
            scope: agent.scope,
            obstacle: None,
        };
        let locate = |at: &[String]| {
            document
                .header
                .position_in("hooks", at.first().map_or("hooks", String::as_str))
        };
        self.add_events(workspace, &source, events, &locate, Some(&agent.name));
    }

    fn add_events(
        &mut self,
        workspace: &Workspace,
        source: &Source,
        events: &Map<String, Value>,
        locate: &dyn Fn(&[String]) -> Position,
        agent: Option<&str>,
    ) {
        let mut reader = Reader::new(&source.path, &workspace.root, locate);
        reader.read(events);
        self.diagnostics.append(&mut reader.diagnostics);
        for Parsed { name, hook: parsed } in reader.entries {
            let settled = parsed.and_then(|hook| {
                settle(
                    workspace,
                    source,
                    Hook {
                        agent: agent.map(str::to_owned),
                        ..hook
                    },
                )
            });
            self.entries.push(Entry {
                name,
                ..settled.unwrap_or_else(|problem| faulty(source, problem, &mut self.diagnostics))
            });
        }
    }

    /// The hooks that run, in order.
    pub fn pinned(&self) -> Vec<PinnedHook> {
        self.active()
            .map(|(entry, hook)| PinnedHook {
                path: entry.path.clone(),
                hook: Hook {
                    position: Position::default(),
                    ..hook.clone()
                },
            })
            .collect()
    }

    pub fn waiting_for_trust(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.status == Status::Untrusted)
            .count()
    }

    pub fn trust_notice(&self, workspace: &Workspace) -> Option<String> {
        let (waiting, root) = (
            self.waiting_for_trust(),
            super::quote(&workspace.root.to_string_lossy()),
        );
        let hooks = counted(waiting, "hook");
        (waiting > 0).then(|| format!("This project is not trusted, so its {hooks} will not run, guards included. Run `jumpseat trust {root}`, then restart OpenCode."))
    }

    /// The problems that keep a hook from running.
    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|problem| {
            problem.severity == Severity::Error || problem.code == Code::HookUnsupported
        })
    }

    /// What the user is told at start: each reason why a hook is not running.
    pub fn notices(&self, workspace: &Workspace) -> Vec<String> {
        let mut notices: Vec<String> = self
            .trust_notice(workspace)
            .into_iter()
            .chain(self.faults().map(Diagnostic::notice))
            .collect();
        notices.dedup();
        notices
    }
}

/// Settings files and the data of scripts in subfolders need no `hooks`, unless they look as if they meant to have it.
fn without_hooks(source: &Source, value: &Value, locator: &Locator) -> Result<(), Diagnostic> {
    let invalid = |key: &str, message: String| {
        Err(
            Diagnostic::new(Code::HookFileInvalid, &source.path, message)
                .at(locator.position(&[key])),
        )
    };
    let keys = || value.as_object().into_iter().flat_map(Map::keys);
    if let Some(key) = keys().find(|key| Event::named(key).is_some()) {
        return invalid(key, format!("`{key}` must be inside a `hooks` object"));
    }
    match keys().find(|key| typo_of(key, ["hooks"]).is_some()) {
        Some(key) if key == "hooks" => invalid(
            key,
            "`hooks` must be an object with a list for each event".to_owned(),
        ),
        Some(key) => invalid(key, format!("`{key}` is not `hooks`")),
        None if source
            .file
            .parent()
            .is_some_and(|folder| folder.ends_with("hooks")) =>
        {
            invalid("", "it has no `hooks` object".to_owned())
        }
        None => Ok(()),
    }
}

fn settle(
    workspace: &Workspace,
    source: &Source,
    mut hook: Hook,
) -> Result<Entry<Hook>, Diagnostic> {
    let folder = source.file.parent().unwrap_or(Path::new("/"));
    let hook_dir = folder
        .ancestors()
        .find(|folder| folder.ends_with("hooks") && !workspace.root.starts_with(folder))
        .unwrap_or(folder);
    for (name, value) in [
        ("COPILOT_PROJECT_DIR", workspace.root.as_path()),
        ("CLAUDE_PROJECT_DIR", &workspace.root),
        ("COPILOT_HOOK_DIR", hook_dir),
    ] {
        hook.env
            .entry(name.to_owned())
            .or_insert_with(|| value.to_string_lossy().into_owned());
    }
    if source.scope != Scope::Project {
        find_user_scripts(workspace, folder, &mut hook).map_err(|message| {
            Diagnostic::new(Code::HookScriptMissing, &source.path, message)
                .at(hook.position)
                .help("put the script beside the hook file, or give its full path")
        })?;
    }
    let settings = workspace.settings().for_hooks(&source.path, source.scope);
    if hook.event.row().subject == Subject::Tool {
        hook.dialect = Dialect::of(&hook.source_text(workspace)).overridden(settings);
    }
    let (status, reason) = if settings.enabled == Some(false) {
        (Status::Skipped, Some("turned off in jumpseat.json"))
    } else if source.scope == Scope::Project && !workspace.is_trusted() {
        (
            Status::Untrusted,
            Some("the project is not trusted; run `jumpseat trust`"),
        )
    } else {
        (Status::Active, None)
    };
    Ok(Entry::new(
        source,
        status,
        reason.map(str::to_owned),
        Some(hook),
    ))
}

/// A user's hook runs in every project, so its `./check.sh` must not become a stranger's script of that name.
fn find_user_scripts(workspace: &Workspace, folder: &Path, hook: &mut Hook) -> Result<(), String> {
    for script in hook
        .scripts(&workspace.env.home)
        .into_iter()
        .filter(|script| !script.word.starts_with(['/', '~', '$']))
    {
        let beside = normalize(&folder.join(&script.word));
        let may_run_in_place =
            || workspace.is_trusted() || !script.file.starts_with(&workspace.root);
        if beside.is_file() {
            hook.action.relocate(&script.word, &beside);
        } else if !(script.file.is_file() && may_run_in_place()) {
            return Err(format!(
                "`{}` is neither beside the hook file nor in a trusted project, so the hook is skipped",
                script.word
            ));
        }
    }
    Ok(())
}
