//! One tool call, and how hooks see it.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::mcp::{McpNames, McpServers};
use super::patch::{self, Action, Change};
use super::paths::below_real_root;
use super::table::{CREATE, EDIT, PATCH, PATCH_TEXT, SHELL, TASK, VIEW};
use super::{Host, Tool, meanings};
use crate::sys::paths::with_slashes;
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
    mcp: Option<McpNames>,
    workspace: &'a Workspace,
}

/// What one run of a hook is shown: the call, or one file of a patch.
#[derive(Clone)]
pub struct View {
    pub tool: Option<&'static Tool>,
    pub mcp: Option<McpNames>,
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
    /// Where its path leads through symlinks.
    real_paths: Vec<PathBuf>,
    /// Its path as written, if that has another name for the project's root. Only rules see it.
    aliased_path: Option<PathBuf>,
}

impl<'a> Call<'a> {
    pub fn new(
        name: &'a str,
        mut args: Value,
        host: Option<Host>,
        mcp_servers: &McpServers,
        workspace: &'a Workspace,
    ) -> Self {
        // Older Copilot payloads hold the arguments as a JSON string.
        if let Value::String(text) = &args
            && let Ok(decoded) = serde_json::from_str(text)
        {
            args = Value::Object(decoded);
        }
        let mcp = McpNames::of(name, mcp_servers, host);
        let tool = match &args {
            _ if mcp.is_some() => None,
            Value::String(text) if text.contains("*** Begin Patch") => Some(&PATCH),
            _ => Tool::named(name),
        };
        Self {
            name,
            args,
            tool,
            host,
            mcp,
            workspace,
        }
    }

    /// One for each file of a patch, and otherwise the whole call.
    pub fn views(&self) -> Vec<View> {
        let changes = patch::parse(self.patch_text().unwrap_or_default());
        if changes.is_empty() {
            return vec![self.whole_view()];
        }
        changes
            .into_iter()
            .map(|change| self.change_view(change))
            .collect()
    }

    pub fn whole_view(&self) -> View {
        let Some(tool) = self.tool else {
            return self.foreign_view();
        };
        let Some(patch) = self.patch_text() else {
            return self.view(tool, &self.args, self.host);
        };
        let mut view = self.view(tool, &json!({PATCH_TEXT.copilot: patch}), None);
        view.args = patch.into();
        view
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
        if let Some(mcp) = &self.mcp {
            name.clone_from(&mcp.copilot);
            spellings = vec![name.clone(), mcp.claude.clone(), mcp.vscode.clone()];
            spellings.extend_from_slice(&mcp.other);
        }
        spellings.push(self.name.to_owned());
        View {
            tool: None,
            mcp: self.mcp.clone(),
            real_paths: Vec::new(),
            aliased_path: None,
            name,
            spellings,
            args: self.args.clone(),
            input: self.args.clone(),
            change: None,
        }
    }

    fn view(&self, tool: &'static Tool, given: &Value, host: Option<Host>) -> View {
        let mut args = Args::new();
        let mut aliases = Args::new();
        let mut real_paths = Vec::new();
        let mut aliased_path = None;
        for arg in tool.args {
            let Some(key) = arg.key_in(given, host) else {
                continue;
            };
            let value = match &given[key] {
                Value::String(path) if arg.is_path => {
                    real_paths = meanings(self.workspace, self.host, path);
                    let mut shown = real_paths.remove(0);
                    // Hooks know the root by its real name only, and would take this for a path outside.
                    if let Some(inside) = below_real_root(self.workspace, &shown) {
                        real_paths.retain(|real| *real != inside);
                        aliased_path = Some(std::mem::replace(&mut shown, inside));
                    }
                    with_slashes(&shown).into()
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
            mcp: None,
            real_paths,
            aliased_path,
            name: tool.copilot.to_owned(),
            spellings: tool.names().map(str::to_owned).collect(),
            args: args.into(),
            input: input.into(),
            change: None,
        }
    }
}

impl View {
    /// The keys under which it has a file's path, with Copilot's first.
    pub fn path_keys(&self) -> impl Iterator<Item = &'static str> {
        let mut args = self.tool.into_iter().flat_map(|tool| tool.args);
        let path = args.find(|arg| arg.is_path && self.args[arg.copilot].is_string());
        path.into_iter()
            .flat_map(|arg| [arg.copilot].into_iter().chain(arg.aliases.iter().copied()))
    }

    /// Its file or folder as it is written, and where that leads through symlinks.
    pub fn paths(&self) -> Vec<PathBuf> {
        let key = self.path_keys().next();
        let written = key.and_then(|key| self.args[key].as_str());
        let mut paths = Vec::from_iter(written.map(PathBuf::from));
        paths.extend_from_slice(&self.real_paths);
        paths.extend(self.aliased_path.clone());
        paths
    }

    /// Claude's names for its tool, the current one first.
    pub fn claude_names(&self) -> Vec<&str> {
        match (self.tool, &self.mcp) {
            (Some(tool), _) => tool.claude_names(),
            (None, Some(mcp)) => {
                let names = mcp.claude_plugin.iter().chain([&mcp.claude]);
                names.map(String::as_str).collect()
            }
            (None, None) => vec![&self.name],
        }
    }

    /// Its arguments as Claude Code alone has them.
    pub fn as_in_claude(&self) -> Value {
        let mut args = self.args.clone();
        for arg in self.tool.into_iter().flat_map(|tool| tool.args) {
            if let (Some(key), Some(args)) = (arg.aliases.last(), args.as_object_mut())
                && let Some(value) = args.shift_remove(arg.copilot)
            {
                args.insert((*key).to_owned(), value);
            }
        }
        args
    }

    /// The same call, with each other path that its own leads to.
    pub fn through_links(&self) -> Vec<Self> {
        self.real_paths
            .iter()
            .map(|real| self.with_path(&with_slashes(real)))
            .collect()
    }

    pub fn with_backslashes(&self) -> Self {
        let path = self
            .path_keys()
            .next()
            .and_then(|key| self.args[key].as_str());
        self.with_path(&path.unwrap_or_default().replace('/', "\\"))
    }

    fn with_path(&self, path: &str) -> Self {
        let mut view = self.clone();
        if let Some(key) = self.path_keys().next() {
            view.args[key] = json!(path);
        }
        for key in self.path_keys() {
            view.input[key] = json!(path);
        }
        view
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
