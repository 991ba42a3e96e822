//! A hook as JSON. `hook list` and `inspect` show this form, and a session's record
//! stores it, so its fields must stay as they are.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Not;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::action::{Action, Program, ShellLine, Syntax};
use super::clients::WrittenFor;
use super::event::{Event, Spelling};
use super::hook::{Hook, Origin};
use super::input::format::InputFormat;
use super::matcher::Matcher;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct WireHook {
    event: Event,
    /// Whether its event key is PascalCase.
    pascal: bool,
    /// The agent that must be active for it to run.
    agent: Option<String>,
    /// Whose meaning it has.
    #[serde(default, skip_serializing_if = "WrittenFor::is_copilot")]
    written_for: WrittenFor,
    matcher: Option<String>,
    /// The names for which a duplicate of this hook runs instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    except: Option<String>,
    /// A permission rule that the call must match.
    #[serde(default, rename = "if", skip_serializing_if = "Option::is_none")]
    condition: Option<String>,
    /// Whether it runs in the background, and decides nothing.
    #[serde(default, rename = "async", skip_serializing_if = "Not::not")]
    is_async: bool,
    /// Run by `shell`; or with `args`, the program itself.
    command: String,
    #[serde(default, skip_serializing_if = "Syntax::is_bash")]
    shell: Syntax,
    args: Option<Vec<String>>,
    cwd: String,
    /// Added to the environment.
    env: BTreeMap<String, String>,
    timeout_sec: f64,
    #[serde(flatten)]
    format: InputFormat,
    /// Why it may not run. A blocked guard refuses each call that it would check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    blocked: Option<String>,
    /// Why it gets that input. Only in reports.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    evidence: Vec<String>,
}

impl From<Hook> for WireHook {
    fn from(hook: Hook) -> Self {
        let (command, shell, args) = match hook.action {
            Action::Shell(shell) => (shell.line, shell.syntax, None),
            Action::Program(program) => (program.name, Syntax::default(), Some(program.args)),
        };
        Self {
            event: hook.event,
            pascal: hook.spelling == Spelling::Pascal,
            agent: hook.agent,
            matcher: hook.matcher.map(|matcher| matcher.to_string()),
            written_for: hook.written_for,
            except: hook.except.map(|except| except.to_string()),
            condition: hook.condition,
            is_async: hook.is_async,
            command,
            shell,
            args,
            cwd: hook.cwd,
            env: hook.env,
            timeout_sec: hook.timeout_sec,
            format: hook.format,
            blocked: hook.blocked,
            evidence: hook.origin.detection.lines,
        }
    }
}

impl From<WireHook> for Hook {
    fn from(wire: WireHook) -> Self {
        let action = match wire.args {
            Some(args) => Action::Program(Program {
                name: wire.command,
                args,
            }),
            None => Action::Shell(ShellLine {
                syntax: wire.shell,
                line: wire.command,
            }),
        };
        let spelling = if wire.pascal {
            Spelling::Pascal
        } else {
            Spelling::Camel
        };
        Self {
            event: wire.event,
            spelling,
            agent: wire.agent,
            matcher: wire.matcher.map(Matcher::new),
            written_for: wire.written_for,
            except: wire.except.map(Matcher::new),
            condition: wire.condition,
            is_async: wire.is_async,
            action,
            cwd: wire.cwd,
            env: wire.env,
            timeout_sec: wire.timeout_sec,
            format: wire.format,
            blocked: wire.blocked,
            origin: Origin::default(),
        }
    }
}

impl Serialize for Hook {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WireHook::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Hook {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        WireHook::deserialize(deserializer).map(Self::from)
    }
}

impl JsonSchema for Hook {
    fn schema_name() -> Cow<'static, str> {
        "Hook".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        WireHook::json_schema(generator)
    }
}
