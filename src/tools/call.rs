//! One tool call: how hooks see it, and how their changes go back into the caller's vocabulary.

use serde_json::{Map, Value, json};

use super::patch::{self, Action, Change};
use super::table::{Arg, CREATE, EDIT, INERT_ARGS, PATCH, SHELL, TASK, TOOLS, VIEW};
use super::{Host, Tool, mcp_prefix};
use crate::workspace::Workspace;

pub type Args = Map<String, Value>;

#[derive(Clone)]
pub struct Call<'a> {
    /// As the caller named it.
    pub name: &'a str,
    /// In the caller's vocabulary.
    pub args: Value,
    tool: Option<&'static Tool>,
    host: Option<Host>,
    mcp_servers: &'a [String],
    workspace: &'a Workspace,
}

/// What one run of a hook is shown: the call, or one file of a patch.
pub struct View {
    pub tool: Option<&'static Tool>,
    /// Copilot's name.
    pub name: String,
    /// Every name that a matcher is tried on.
    pub spellings: Vec<String>,
    /// Under Copilot's keys.
    pub args: Value,
    /// Under Copilot's, VS Code's and Claude's keys.
    pub input: Value,
    change: Option<Change>,
}

impl Arg {
    pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> {
        [self.copilot, self.opencode.0, self.opencode.1]
            .into_iter()
            .chain(self.aliases.iter().copied())
    }
}

impl<'a> Call<'a> {
    pub fn new(
        name: &'a str,
        args: Value,
        host: Option<Host>,
        mcp_servers: &'a [String],
        workspace: &'a Workspace,
    ) -> Self {
        // Older Copilot payloads hold the arguments as a JSON string.
        let decoded = args
            .as_str()
            .and_then(|text| serde_json::from_str::<Args>(text).ok());
        let args = decoded.map_or(args, Value::Object);
        let is_bare_patch = args
            .as_str()
            .is_some_and(|text| text.contains("*** Begin Patch"));
        let tool = if is_bare_patch {
            Some(&PATCH)
        } else {
            Tool::named(name)
        };
        Self {
            name,
            args,
            tool,
            host,
            mcp_servers,
            workspace,
        }
    }

    pub fn views(&self) -> Vec<View> {
        let Some(tool) = self.tool else {
            return vec![self.foreign_view()];
        };
        let Some(patch) = self.patch_text() else {
            return vec![self.view(tool, &self.args, self.host)];
        };
        let changes = patch::parse(patch);
        if changes.is_empty() {
            return vec![View {
                args: patch.into(),
                ..self.view(tool, &self.args, self.host)
            }];
        }
        changes
            .into_iter()
            .map(|change| self.change_view(change))
            .collect()
    }

    fn patch_text(&self) -> Option<&str> {
        self.tool.filter(|tool| tool.is(&PATCH))?;
        self.args.as_str().or_else(|| {
            self.args
                .get(key_in(&self.args, &PATCH.args[0], self.host)?)?
                .as_str()
        })
    }

    fn change_view(&self, change: Change) -> View {
        let (tool, args) = match change.action {
            Action::Add | Action::MoveTo => (
                &CREATE,
                json!({"path": change.path, "file_text": change.new}),
            ),
            Action::Update | Action::Delete => (
                &EDIT,
                json!({"path": change.path, "old_str": change.old, "new_str": change.new}),
            ),
        };
        let mut view = View {
            change: Some(change),
            ..self.view(tool, &args, None)
        };
        view.spellings.extend(PATCH.names().map(str::to_owned));
        view
    }

    /// A tool that is not in the table keeps its arguments. One from an MCP server gets Copilot's `server-tool`.
    fn foreign_view(&self) -> View {
        let owners = self
            .mcp_servers
            .iter()
            .filter_map(|server| Some((server, self.name.strip_prefix(&mcp_prefix(server))?)));
        let mut spellings = match owners.max_by_key(|(server, _)| server.len()) {
            Some((server, tool)) => {
                vec![
                    format!("{server}-{tool}"),
                    format!("{server}/{tool}"),
                    format!("mcp__{server}__{tool}"),
                    format!("mcp_{server}_{tool}"),
                ]
            }
            None => Vec::new(),
        };
        spellings.push(self.name.to_owned());
        View {
            tool: None,
            name: spellings[0].clone(),
            spellings,
            args: self.args.clone(),
            input: self.args.clone(),
            change: None,
        }
    }

    fn view(&self, tool: &'static Tool, given: &Value, host: Option<Host>) -> View {
        let (mut args, mut aliases) = (Args::new(), Args::new());
        for arg in tool.args {
            let Some(mut value) = key_in(given, arg, host).map(|key| given[key].clone()) else {
                continue;
            };
            if let Some(path) = value.as_str().filter(|_| arg.is_path) {
                value = self.workspace.absolute(path).to_string_lossy().into();
            }
            aliases.extend(
                arg.aliases
                    .iter()
                    .map(|alias| ((*alias).to_owned(), value.clone())),
            );
            args.insert(arg.copilot.to_owned(), value);
        }
        let unmapped = given
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| tool.arg_with_key(key).is_none());
        args.extend(unmapped.map(|(key, value)| (key.clone(), value.clone())));
        add_required_args(tool, &mut args);
        let input = args.clone().into_iter().chain(aliases).collect();
        let spellings = tool.names().map(str::to_owned).collect();
        View {
            tool: Some(tool),
            name: tool.copilot.to_owned(),
            spellings,
            args: args.into(),
            input,
            change: None,
        }
    }

    /// Applies the arguments that a hook gave for `view`. An error says what cannot be carried back.
    pub fn carry_back(&mut self, view: &View, given: &Args) -> Result<(), String> {
        let Some(tool) = view.tool else {
            self.args = given.clone().into();
            return Ok(());
        };
        let changes = changes(tool, &view.input, given)?;
        match &view.change {
            _ if changes.is_empty() => Ok(()),
            Some(change) => self.rewrite_patch(change, &changes),
            None => changes
                .into_iter()
                .try_for_each(|(key, value)| self.set(tool, key, value)),
        }
    }

    fn set(&mut self, tool: &Tool, key: &str, value: Option<&Value>) -> Result<(), String> {
        let cannot = || format!("OpenCode's `{}` has no argument like `{key}`", self.name);
        let speaks_opencode = self.host.is_some()
            || (self.name != tool.copilot
                && TOOLS
                    .iter()
                    .any(|t| [t.opencode.0, t.opencode.1].contains(&self.name)));
        let own_key = match tool.arg_with_key(key) {
            Some(arg) => key_in(&self.args, arg, self.host).unwrap_or(if speaks_opencode {
                arg.opencode.on(self.host.unwrap_or_default())
            } else {
                arg.copilot
            }),
            None if self.args.get(key).is_some() || tool.host_args.contains(&key) => key,
            None if INERT_ARGS.contains(&key) => return Ok(()),
            None if !speaks_opencode => key,
            None if key == "view_range" && tool.is(&VIEW) => {
                let (first, last) = value
                    .and_then(|range| range[0].as_i64().zip(range[1].as_i64()))
                    .ok_or_else(cannot)?;
                self.set(tool, "offset", Some(&first.into()))?;
                return self.set(
                    tool,
                    "limit",
                    (last >= first)
                        .then(|| last.saturating_sub(first).saturating_add(1).into())
                        .as_ref(),
                );
            }
            None => return Err(cannot()),
        };
        let value = match value {
            // Copilot's `paths` may be a list, and OpenCode takes one.
            Some(Value::Array(paths)) if key == "paths" && speaks_opencode => Some(
                paths
                    .first()
                    .filter(|_| paths.len() == 1)
                    .ok_or_else(cannot)?,
            ),
            other => other,
        };
        let error = cannot();
        let args = self.args.as_object_mut().ok_or(error)?;
        match value {
            Some(value) => args.insert(own_key.to_owned(), value.clone()),
            None => args.shift_remove(own_key),
        };
        Ok(())
    }

    fn rewrite_patch(
        &mut self,
        change: &Change,
        changes: &[(&str, Option<&Value>)],
    ) -> Result<(), String> {
        let cannot = || {
            format!(
                "that change to `{}` cannot be made inside a patch",
                change.path
            )
        };
        let (mut path, mut content) = (change.path.as_str(), None);
        for (key, value) in changes.iter().filter(|(key, _)| !INERT_ARGS.contains(key)) {
            match (*key, value.and_then(Value::as_str)) {
                ("path", Some(text)) => path = text,
                ("file_text", Some(text)) => content = Some(text),
                _ => return Err(cannot()),
            }
        }
        let patch = self
            .patch_text()
            .and_then(|patch| change.rewrite(patch, path, content))
            .ok_or_else(cannot)?;
        match key_in(&self.args, &PATCH.args[0], self.host) {
            Some(key) => self.args[key] = patch.into(),
            None => self.args = patch.into(),
        }
        Ok(())
    }
}

impl Tool {
    fn arg_with_key(&self, key: &str) -> Option<&'static Arg> {
        self.args
            .iter()
            .find(|arg| arg.keys().any(|known| known == key))
    }
}

/// The key under which `args` holds `arg`. The host's own comes first, since that is the one it will act on.
fn key_in(args: &Value, arg: &Arg, host: Option<Host>) -> Option<&'static str> {
    host.map(|host| arg.opencode.on(host))
        .into_iter()
        .chain(arg.keys())
        .find(|key| args.get(key).is_some())
}

/// Arguments that Copilot always sends, or sends in another shape.
fn add_required_args(tool: &Tool, args: &mut Args) {
    let number = |key: &str| args.get(key).and_then(Value::as_i64);
    let (key, value) = if tool.is(&SHELL) {
        ("description", "".into())
    } else if tool.is(&TASK) {
        ("name", args.get("description").cloned().unwrap_or_default())
    } else if tool.is(&VIEW) && number("offset").or(number("limit")).is_some() {
        let first = number("offset").unwrap_or(1).max(1);
        (
            "view_range",
            json!([
                first,
                number("limit").map_or(-1, |limit| first.saturating_add(limit) - 1)
            ]),
        )
    } else {
        return;
    };
    args.entry(key).or_insert(value);
}

/// How `given` differs from what the hook was shown. `None` removes an argument; keys that only one side has stay.
fn changes<'a>(
    tool: &Tool,
    shown: &Value,
    given: &'a Args,
) -> Result<Vec<(&'a str, Option<&'a Value>)>, String> {
    let mut changes = Vec::new();
    for arg in tool.args {
        let before = shown.get(arg.copilot);
        let spelled: Vec<&Value> = arg.keys().filter_map(|key| given.get(key)).collect();
        let mut changed = spelled
            .iter()
            .copied()
            .filter(|value| Some(*value) != before);
        match changed.next() {
            Some(value) if changed.all(|other| other == value) => {
                changes.push((arg.copilot, Some(value)))
            }
            Some(_) => {
                return Err(format!(
                    "it gave `{}` two different new values",
                    arg.copilot
                ));
            }
            None if spelled.is_empty()
                && before.is_some()
                && !INERT_ARGS.contains(&arg.copilot) =>
            {
                changes.push((arg.copilot, None))
            }
            None => {}
        }
    }
    let unmapped = given
        .iter()
        .filter(|(key, value)| tool.arg_with_key(key).is_none() && shown.get(key) != Some(value));
    changes.extend(unmapped.map(|(key, value)| (key.as_str(), Some(value))));
    Ok(changes)
}
