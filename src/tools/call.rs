//! One tool call, and how hooks see it.

use serde_json::{Map, Value, json};

use super::patch::{self, Action, Change};
use super::table::{CREATE, EDIT, PATCH, PATCH_TEXT, SHELL, TASK, VIEW};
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
    pub(super) host: Option<Host>,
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
    /// The part of a patch that it shows.
    pub(super) change: Option<Change>,
}

impl<'a> Call<'a> {
    pub fn new(
        name: &'a str,
        mut args: Value,
        host: Option<Host>,
        mcp_servers: &'a [String],
        workspace: &'a Workspace,
    ) -> Self {
        // Older Copilot payloads hold the arguments as a JSON string.
        if let Value::String(text) = &args
            && let Ok(decoded) = serde_json::from_str(text)
        {
            args = Value::Object(decoded);
        }
        let tool = match &args {
            Value::String(text) if text.contains("*** Begin Patch") => Some(&PATCH),
            _ => Tool::named(name),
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
            let mut view = self.view(tool, &self.args, self.host);
            view.args = patch.into();
            return vec![view];
        }
        changes
            .into_iter()
            .map(|change| self.change_view(change))
            .collect()
    }

    pub(super) fn patch_text(&self) -> Option<&str> {
        if !self.tool?.is(&PATCH) {
            return None;
        }
        match PATCH_TEXT.key_in(&self.args, self.host) {
            Some(key) => self.args[key].as_str(),
            None => self.args.as_str(),
        }
    }

    /// Shows one file of a patch as a call of `create` or `edit`.
    fn change_view(&self, change: Change) -> View {
        let mut view = match change.action {
            Action::Add | Action::MoveTo => {
                let args = json!({"path": change.path, "file_text": change.new});
                self.view(&CREATE, &args, None)
            }
            Action::Update | Action::Delete => {
                let args =
                    json!({"path": change.path, "old_str": change.old, "new_str": change.new});
                self.view(&EDIT, &args, None)
            }
        };
        view.spellings.extend(PATCH.names().map(str::to_owned));
        view.change = Some(change);
        view
    }

    /// A tool that is not in the table keeps its arguments. One from an MCP server gets Copilot's
    /// name for it: `github_get_issue` becomes `github-get_issue`.
    fn foreign_view(&self) -> View {
        let mut name = self.name.to_owned();
        let mut spellings = Vec::new();
        if let Some(server) = self.mcp_server()
            && let Some(tool) = self.name.strip_prefix(&mcp_prefix(server))
        {
            name = format!("{server}-{tool}");
            spellings = vec![
                name.clone(),
                format!("{server}/{tool}"),
                format!("mcp__{server}__{tool}"),
                format!("mcp_{server}_{tool}"),
            ];
        }
        spellings.push(self.name.to_owned());
        View {
            tool: None,
            name,
            spellings,
            args: self.args.clone(),
            input: self.args.clone(),
            change: None,
        }
    }

    /// Of the servers `git` and `git_hub`, the longer owns `git_hub_search`.
    fn mcp_server(&self) -> Option<&String> {
        self.mcp_servers
            .iter()
            .filter(|server| self.name.starts_with(&mcp_prefix(server)))
            .max_by_key(|server| server.len())
    }

    fn view(&self, tool: &'static Tool, given: &Value, host: Option<Host>) -> View {
        let mut args = Args::new();
        let mut aliases = Args::new();
        for arg in tool.args {
            let Some(key) = arg.key_in(given, host) else {
                continue;
            };
            let value = match &given[key] {
                Value::String(path) if arg.is_path => {
                    self.workspace.absolute(path).to_string_lossy().into()
                }
                value => value.clone(),
            };
            for &alias in arg.aliases {
                aliases.insert(alias.to_owned(), value.clone());
            }
            args.insert(arg.copilot.to_owned(), value);
        }
        if let Value::Object(given) = given {
            for (key, value) in given {
                if tool.arg_with_key(key).is_none() {
                    args.insert(key.clone(), value.clone());
                }
            }
        }
        add_required_args(tool, &mut args);

        let mut input = args.clone();
        input.extend(aliases);
        View {
            tool: Some(tool),
            name: tool.copilot.to_owned(),
            spellings: tool.names().map(str::to_owned).collect(),
            args: args.into(),
            input: input.into(),
            change: None,
        }
    }
}

/// Arguments that Copilot always sends, or sends in another shape.
fn add_required_args(tool: &Tool, args: &mut Args) {
    if tool.is(&SHELL) {
        args.entry("description").or_insert("".into());
    } else if tool.is(&TASK) {
        let description = args.get("description").cloned().unwrap_or_default();
        args.entry("name").or_insert(description);
    } else if tool.is(&VIEW)
        && let Some(range) = view_range(args)
    {
        args.entry("view_range").or_insert(range);
    }
}

/// `{"offset": 10, "limit": 5}` gives `[10, 14]`. A last line of -1 is the end of the file.
fn view_range(args: &Args) -> Option<Value> {
    let offset = args.get("offset").and_then(Value::as_i64);
    let limit = args.get("limit").and_then(Value::as_i64);
    if offset.is_none() && limit.is_none() {
        return None;
    }
    let first = offset.unwrap_or(1).max(1);
    let last = match limit {
        Some(limit) => first.saturating_add(limit) - 1,
        None => -1,
    };
    Some(json!([first, last]))
}
