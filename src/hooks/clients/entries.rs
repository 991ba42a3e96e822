//! What a client makes of the entries under an event's key.

use std::collections::BTreeMap;

use serde_json::Value;

use super::files::Loaded;
use super::ways::{Rules, Shell};
use crate::diagnostic::Span;
use crate::document::typed::typed;
use crate::hooks::action::{Action, ShellLine, Syntax};
use crate::hooks::config::{DEFAULT_TIMEOUT_SEC, ENTRY_LIMIT, RawEntry};
use crate::hooks::dialect::Dialect;
use crate::hooks::evidence::Evidence;
use crate::hooks::settle::{SET_VARIABLES, add_variables};
use crate::hooks::{Event, Hook, PinnedHook, Spelling, matcher};
use crate::path::normalize;
use crate::sources::{Format, Source};
use crate::sys::paths::with_slashes;
use crate::workspace::Workspace;

/// Stands for the command of an entry that has none for this system.
const NO_COMMAND: &str = "echo 'it has a command only for another system' >&2; exit 1";

pub struct Listener {
    pub pinned: PinnedHook,
    /// `None` when it runs for every name.
    pub matcher: Option<String>,
}

pub struct EntryReader<'a> {
    workspace: &'a Workspace,
    rules: Rules,
    source: &'a Source,
    /// Finds a value by its keys below `hooks`.
    locate: &'a dyn Fn(&[String]) -> Span,
    pub loaded: Loaded,
    pub has_bad_entry: bool,
}

impl<'a> EntryReader<'a> {
    pub fn new(
        workspace: &'a Workspace,
        rules: Rules,
        source: &'a Source,
        locate: &'a dyn Fn(&[String]) -> Span,
    ) -> Self {
        Self {
            workspace,
            rules,
            source,
            locate,
            loaded: Loaded::default(),
            has_bad_entry: false,
        }
    }

    /// Reads what the `hooks` object has for `event`.
    pub fn read(&mut self, events: &Value, event: Event) {
        let mut lists = Vec::from_iter(events.as_object().into_iter().flatten());
        // A camelCase key's hooks run first, wherever it stands.
        lists.sort_by_key(|(key, _)| Spelling::of(key) == Spelling::Pascal);
        for (key, entries) in lists {
            if Event::named(key) != Some(event) {
                continue;
            }
            let at = [key.clone()];
            let is_exact = key == event.camel() || key == event.pascal();
            if !is_exact || !self.rules.event.keys.contains(&Spelling::of(key)) {
                self.lose(&at, &format!("does not know the event as `{key}`"));
            } else if let Value::Array(entries) = entries {
                self.read_list(entries, None, &at);
            } else {
                self.lose(&at, &format!("skips `{key}`, which is not a list"));
            }
        }
    }

    fn read_list(&mut self, entries: &[Value], group_matcher: Option<&str>, at: &[String]) {
        for (index, entry) in entries.iter().enumerate() {
            if self.loaded.listeners.len() + self.loaded.losses.len() > ENTRY_LIMIT {
                return;
            }
            let at = [at, &[index.to_string()]].concat();
            if let Err(cause) = self.read_entry(entry, group_matcher, &at) {
                self.has_bad_entry = true;
                self.lose(&at, &format!("skips this entry: {cause}"));
            }
        }
    }

    /// An error is the cause for which it is skipped.
    fn read_entry(
        &mut self,
        entry: &Value,
        group_matcher: Option<&str>,
        at: &[String],
    ) -> Result<(), String> {
        let written: RawEntry = typed(entry).map_err(|mismatch| mismatch.message)?;
        let pattern = written.matcher.as_deref().or(group_matcher);
        if let Some(group) = entry["hooks"].as_array() {
            self.read_list(group, pattern, &[at, &["hooks".to_owned()]].concat());
            return Ok(());
        }
        match written.r#type.as_deref() {
            None | Some("command") => {}
            Some(other @ ("http" | "prompt")) => {
                let what = format!("may run this `{other}` hook, which jumpseat cannot try");
                self.lose(at, &what);
                return Ok(());
            }
            Some(_) => return Err("its `type` is not `command`".to_owned()),
        }
        if self.rules.client.is_strict {
            check_strictly(entry, &written)?;
        }
        let spelling = Spelling::of(&at[0]);
        let matcher = self.matcher(pattern, spelling)?;
        let hook = self.hook(entry, &written, spelling, at)?;
        let path = self.source.path.to_string();
        self.loaded.listeners.push(Listener {
            pinned: PinnedHook { path, hook },
            matcher,
        });
        Ok(())
    }

    fn matcher(&self, pattern: Option<&str>, spelling: Spelling) -> Result<Option<String>, String> {
        let Some(pattern) = pattern.filter(|_| self.rules.event.has_matcher) else {
            return Ok(None);
        };
        if spelling == Spelling::Pascal && matches!(pattern, "*" | "**") {
            return Ok(None);
        }
        if pattern.is_empty() || matcher::validate(pattern).is_err() {
            return Err(format!("`{pattern}` is not a valid matcher"));
        }
        Ok(Some(pattern.to_owned()))
    }

    fn hook(
        &self,
        entry: &Value,
        written: &RawEntry,
        spelling: Spelling,
        at: &[String],
    ) -> Result<Hook, String> {
        let ways = self.rules.client;
        let mut timeouts = ways.timeout_keys.iter();
        let timeout_sec = timeouts.find_map(|key| entry[key].as_f64());
        let mut env = BTreeMap::new();
        for (name, value) in &written.env {
            env.extend(value.as_str().map(|text| (name.clone(), text.to_owned())));
        }
        let mut hook = Hook {
            event: self.rules.event.event,
            spelling,
            agent: None,
            matcher: None,
            action: self.action(written)?,
            cwd: self.cwd(written.cwd.as_deref().unwrap_or(".")),
            env,
            timeout_sec: timeout_sec.unwrap_or(DEFAULT_TIMEOUT_SEC),
            dialect: Dialect::default(),
            evidence: Evidence::default(),
            span: (self.locate)(at),
        };
        if ways.shell == Shell::CopilotsBash {
            hook.env
                .retain(|name, _| !SET_VARIABLES.contains(&name.as_str()));
            add_variables(self.workspace, self.source.path.folder(), &mut hook);
            if self.source.format == Format::ClaudeSettings {
                hook.env.remove("COPILOT_HOOK_DIR");
            }
        }
        Ok(hook)
    }

    fn action(&self, written: &RawEntry) -> Result<Action, String> {
        let ways = self.rules.client;
        if let Some((_, shell)) = written.shell_line() {
            return Ok(Action::Shell(shell));
        }
        match written.program() {
            Some(program) if ways.has_exec => Ok(Action::Program(program)),
            Some(_) => Err("it does not know `exec`".to_owned()),
            None if ways.fails_without_command && written.has_command_for_another_system() => {
                let line = NO_COMMAND.to_owned();
                Ok(Action::Shell(ShellLine {
                    syntax: Syntax::Bash,
                    line,
                }))
            }
            None => Err("it has no command for this system".to_owned()),
        }
    }

    fn cwd(&self, written: &str) -> String {
        let folder = match written.strip_prefix('~') {
            Some(rest) if self.rules.client.expands_home_in_cwd => {
                self.workspace.env.home.join(rest.trim_start_matches('/'))
            }
            _ => self.workspace.root.join(written),
        };
        with_slashes(&normalize(&folder))
    }

    fn lose(&mut self, at: &[String], what: &str) {
        let loss = self.rules.client.loss(&self.source.path, what);
        self.loaded.losses.push(loss.at((self.locate)(at)));
    }
}

fn check_strictly(entry: &Value, written: &RawEntry) -> Result<(), &'static str> {
    let optional = ["cwd", "env", "timeoutSec", "timeout"];
    if optional
        .iter()
        .any(|key| entry.get(key).is_some_and(Value::is_null))
    {
        return Err("one of its keys is null");
    }
    for timeout in written.timeout_sec.iter().chain(&written.timeout) {
        if timeout.as_f64().is_none_or(|seconds| seconds <= 0.0) {
            return Err("its timeout is not a positive number");
        }
    }
    if written.env.values().any(|value| !value.is_string()) {
        return Err("a value in its `env` is not a string");
    }
    if written.shell_line().is_some() && written.program().is_some() {
        return Err("it has both `exec` and a shell command");
    }
    if written.matcher.as_deref() == Some("") {
        return Err("its matcher is empty");
    }
    Ok(())
}
