//! A hook as JSON. `hook list` and `inspect` show this form, and the plugin pins it and hands it
//! back, so its fields must stay as they are.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use super::action::{Action, Program, ShellLine, Syntax};
use super::dialect::Dialect;
use super::event::{Event, Spelling};
use super::evidence::Evidence;
use super::hook::Hook;
use super::matcher::Matcher;
use crate::diagnostic::Span;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WireHook {
    event: Event,
    /// Whether its event key is PascalCase.
    pascal: bool,
    /// The agent that must be active for it to run.
    agent: Option<String>,
    matcher: Option<String>,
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
    dialect: Dialect,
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
            command,
            shell,
            args,
            cwd: hook.cwd,
            env: hook.env,
            timeout_sec: hook.timeout_sec,
            dialect: hook.dialect,
            evidence: hook.evidence.lines,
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
            action,
            cwd: wire.cwd,
            env: wire.env,
            timeout_sec: wire.timeout_sec,
            dialect: wire.dialect,
            evidence: Evidence::default(),
            span: Span::default(),
        }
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
