//! Reading a `hooks` object, from a JSON file or an agent's front matter. A bad entry costs that entry.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::dialect::Dialect;
use super::event::UNSUPPORTED;
use super::{Event, Hook, matcher};
use crate::diagnostic::{Code, Diagnostic, Position};
use crate::document::json::typed;
use crate::sys::{SYSTEM, System};
use crate::text::nearest;
use crate::workspace::normalize;

const DEFAULT_TIMEOUT_SEC: f64 = 30.0;
const ENTRY_LIMIT: usize = 1000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Written {
    r#type: Option<String>,
    linux: Option<String>,
    osx: Option<String>,
    bash: Option<String>,
    command: Option<String>,
    exec: Option<String>,
    args: Vec<String>,
    powershell: Option<String>,
    windows: Option<String>,
    cwd: Option<String>,
    env: BTreeMap<String, Value>,
    timeout_sec: Option<Value>,
    timeout: Option<Value>,
    matcher: Option<String>,
    hooks: Option<Vec<Value>>,
}

/// One entry under the name of its event, or why it does not run.
pub type Parsed = (String, Result<Hook, Diagnostic>);

pub struct Reader<'a> {
    pub path: &'a str,
    pub root: &'a Path,
    /// Finds a value by its keys below `hooks`.
    pub locate: &'a dyn Fn(&[String]) -> Position,
    pub entries: Vec<Parsed>,
    pub warnings: Vec<Diagnostic>,
}

impl Reader<'_> {
    pub fn read(&mut self, events: &Map<String, Value>) {
        for (key, entries) in events
            .iter()
            .filter(|(key, _)| !key.starts_with(['$', '_', '/']))
        {
            let at = [key.clone()];
            match Event::named(key) {
                Some(event) => {
                    if !Event::names().any(|name| name == key) {
                        let message = format!(
                            "Copilot CLI does not know the event as `{key}`, and never runs these hooks"
                        );
                        self.warnings.push(
                            self.flag(Code::HookJsonNotStrict, &at, message)
                                .suggest(Some(event.camel())),
                        );
                    }
                    self.read_list(event, entries, &at);
                }
                None if entries.as_array().is_some_and(Vec::is_empty) || self.is_full() => {}
                None if UNSUPPORTED
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(key)) =>
                {
                    self.entries.push((
                        key.clone(),
                        Err(self.flag(
                            Code::HookUnsupported,
                            &at,
                            format!("`{key}` hooks are not run in OpenCode"),
                        )),
                    ));
                }
                None => {
                    let unknown = self.flag(
                        Code::HookEventUnknown,
                        &at,
                        format!("`{key}` is not a hook event"),
                    );
                    self.entries.push((
                        key.clone(),
                        Err(unknown.suggest(nearest(key, Event::names()))),
                    ));
                }
            }
        }
        if self.is_full() {
            self.entries.push((
                String::new(),
                Err(self.flag(
                    Code::LimitExceeded,
                    &[],
                    "past the limit of 1,000 hooks in one file; the rest do not run",
                )),
            ));
        }
    }

    fn is_full(&self) -> bool {
        self.entries.len() > ENTRY_LIMIT
    }

    fn read_list(&mut self, event: Event, entries: &Value, at: &[String]) {
        let Some(list) = entries.as_array() else {
            self.warnings.push(
                self.flag(
                    Code::HookJsonNotStrict,
                    at,
                    "an event's hooks should be a list; Copilot CLI drops the whole file",
                )
                .help("wrap it in `[` and `]`"),
            );
            return self.read_entry(event, entries, None, at);
        };
        for (index, entry) in list.iter().enumerate() {
            self.read_entry(event, entry, None, &below(at, index));
        }
    }

    fn read_entry(
        &mut self,
        event: Event,
        entry: &Value,
        outer_matcher: Option<&str>,
        at: &[String],
    ) {
        if self.is_full() {
            return;
        }
        let written = typed::<Written>(entry)
            .and_then(|written| typed::<Map<String, Value>>(entry).map(|_| written));
        let parsed = match written {
            Ok(Written {
                hooks: Some(group),
                matcher,
                ..
            }) => {
                for (index, inner) in group.iter().enumerate() {
                    self.read_entry(
                        event,
                        inner,
                        matcher.as_deref().or(outer_matcher),
                        &below(&below(at, "hooks"), index),
                    );
                }
                return;
            }
            Ok(written) => self.hook(event, written, outer_matcher, at),
            Err(mismatch) => Err(self.flag(
                Code::HookEntryInvalid,
                &[at, &mismatch.path].concat(),
                format!("a `{}` hook does not run: {}", at[0], mismatch.message),
            )),
        };
        self.entries.push((event.camel().to_owned(), parsed));
    }

    fn hook(
        &mut self,
        event: Event,
        written: Written,
        outer_matcher: Option<&str>,
        at: &[String],
    ) -> Result<Hook, Diagnostic> {
        match written
            .r#type
            .as_ref()
            .map(|kind| kind.trim().to_lowercase())
            .as_deref()
        {
            _ if written.r#type.as_ref().is_none_or(|kind| kind == "command") => {}
            None | Some("command" | "") => {
                let message =
                    "Copilot CLI needs `type` to be exactly `command`, and drops the entry";
                self.warnings.push(
                    self.flag(Code::HookJsonNotStrict, &below(at, "type"), message)
                        .suggest(Some("command")),
                );
            }
            Some(kind @ ("http" | "prompt" | "agent")) => {
                return Err(self.flag(
                    Code::HookUnsupported,
                    &below(at, "type"),
                    format!("hooks of type `{kind}` are not run in OpenCode"),
                ));
            }
            Some(kind) => {
                return Err(self
                    .flag(
                        Code::HookEntryInvalid,
                        &below(at, "type"),
                        format!("`{kind}` is not a type of hook"),
                    )
                    .suggest(Some("command")));
            }
        }
        let (key, command) = self.command(&written, at)?;
        let uses_matcher = event.is_about_tool() || event.is_about_subagent();
        let matcher = written
            .matcher
            .as_deref()
            .or(outer_matcher)
            .filter(|matcher| uses_matcher && !matches!(matcher.trim(), "" | "*" | "**"));
        if let Some(Err(why)) = matcher.map(matcher::validate) {
            let owner = if written.matcher.is_some() {
                at
            } else {
                &at[..at.len() - 2]
            };
            return Err(self.flag(
                Code::HookMatcherInvalid,
                &below(owner, "matcher"),
                format!("the matcher is not valid, so the hook does not run: {why}"),
            ));
        }
        let pascal = at[0].starts_with(char::is_uppercase);
        if written.matcher.as_deref().is_some_and(|matcher| {
            matcher.is_empty() || (!pascal && uses_matcher && matcher.starts_with('*'))
        }) {
            let message = "Copilot CLI rejects this matcher, and drops the entry";
            self.warnings.push(
                self.flag(Code::HookJsonNotStrict, &below(at, "matcher"), message)
                    .help("remove `matcher` to match every tool"),
            );
        }
        Ok(Hook {
            event,
            pascal,
            agent: None,
            matcher: matcher.map(str::to_owned),
            command,
            cwd: normalize(&self.root.join(written.cwd.as_deref().unwrap_or(".")))
                .to_string_lossy()
                .into_owned(),
            env: self.env(&written, at),
            timeout_sec: self.timeout(&written, at),
            args: (key == "exec").then_some(written.args),
            dialect: Dialect::default(),
            position: (self.locate)(&below(at, key)),
        })
    }

    /// The command for this system, and its key.
    fn command(
        &self,
        written: &Written,
        at: &[String],
    ) -> Result<(&'static str, String), Diagnostic> {
        let (own, other) = if SYSTEM == System::MacOs {
            (("osx", &written.osx), &written.linux)
        } else {
            (("linux", &written.linux), &written.osx)
        };
        let candidates = [
            own,
            ("bash", &written.bash),
            ("command", &written.command),
            ("exec", &written.exec),
        ];
        let found = candidates.into_iter().find_map(|(key, command)| {
            Some((
                key,
                command
                    .clone()
                    .filter(|command| !command.trim().is_empty())?,
            ))
        });
        found.ok_or_else(|| {
            match other
                .as_ref()
                .or(written.powershell.as_ref())
                .or(written.windows.as_ref())
            {
                Some(_) => self.flag(
                    Code::HookNoUnixCommand,
                    at,
                    format!("a `{}` hook has a command only for another system", at[0]),
                ),
                None => self.flag(
                    Code::HookEntryInvalid,
                    at,
                    format!("a `{}` hook has no command", at[0]),
                ),
            }
        })
    }

    fn env(&mut self, written: &Written, at: &[String]) -> BTreeMap<String, String> {
        if let Some((name, _)) = written.env.iter().find(|(_, value)| !value.is_string()) {
            let message = format!("`env.{name}` is not a string, so Copilot CLI drops the entry");
            self.warnings.push(
                self.flag(
                    Code::HookJsonNotStrict,
                    &below(&below(at, "env"), name),
                    message,
                )
                .help("put it in quotes"),
            );
        }
        written
            .env
            .iter()
            .map(|(name, value)| {
                (
                    name.clone(),
                    value
                        .as_str()
                        .map_or_else(|| value.to_string(), str::to_owned),
                )
            })
            .collect()
    }

    /// A timeout that makes no sense is no reason to switch a guard off.
    fn timeout(&mut self, written: &Written, at: &[String]) -> f64 {
        let given = [
            ("timeoutSec", &written.timeout_sec),
            ("timeout", &written.timeout),
        ];
        let Some((key, value)) = given
            .into_iter()
            .find_map(|(key, value)| Some((key, value.as_ref()?)))
        else {
            return DEFAULT_TIMEOUT_SEC;
        };
        let seconds = value
            .as_f64()
            .or_else(|| value.as_str()?.trim().parse().ok())
            .filter(|seconds| *seconds > 0.0 && seconds.is_finite());
        if seconds.is_none() || !value.is_number() {
            let message =
                format!("`{key}` is not a positive number, so Copilot CLI drops the entry");
            self.warnings.push(
                self.flag(Code::HookJsonNotStrict, &below(at, key), message)
                    .help("give seconds as a number, without quotes"),
            );
        }
        seconds.unwrap_or(DEFAULT_TIMEOUT_SEC)
    }

    fn flag(&self, code: Code, at: &[String], message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.path, message).at((self.locate)(at))
    }
}

fn below(at: &[String], step: impl ToString) -> Vec<String> {
    [at, &[step.to_string()]].concat()
}
