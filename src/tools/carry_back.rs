//! How the arguments that a hook changed go back into the caller's vocabulary.

use serde_json::Value;

use super::call::{Args, Call, View};
use super::patch::Change;
use super::table::{INERT_ARGS, PATCH_TEXT, TOOLS, VIEW};
use super::tool::{Arg, Tool};

/// One argument that a hook changed.
struct ArgEdit<'a> {
    /// Copilot's key, for an argument that is in the table.
    key: &'a str,
    /// `None` removes the argument.
    value: Option<&'a Value>,
}

impl Call<'_> {
    /// Applies the arguments that a hook gave for `view`. An error says what cannot be carried
    /// back.
    pub fn carry_back(&mut self, view: &View, given: &Args) -> Result<(), String> {
        let Some(tool) = view.tool else {
            self.args = given.clone().into();
            return Ok(());
        };
        // A hook that hands its input back has not changed what only VS Code's tools have.
        let mut given = given.clone();
        for name in tool.vscode {
            for (key, shown) in view.vscodes_own_args(name) {
                if given.get(&key) == Some(&shown) && view.input.get(&key).is_none() {
                    given.shift_remove(&key);
                }
            }
        }
        let edits = edits(tool, &view.input, &given)?;
        if edits.is_empty() {
            return Ok(());
        }
        if let Some(change) = &view.change {
            return self.rewrite_patch(change, &edits);
        }
        for edit in &edits {
            self.apply(tool, edit)?;
        }
        Ok(())
    }

    fn apply(&mut self, tool: &Tool, edit: &ArgEdit) -> Result<(), String> {
        let ArgEdit { key, mut value } = *edit;
        let speaks_opencode = self.speaks_opencode(tool);
        let own_key = if let Some(arg) = tool.arg_with_key(key) {
            self.own_key(tool, arg)
        } else if self.args.get(key).is_some() || tool.host_args.contains(&key) {
            key
        } else if INERT_ARGS.contains(&key) {
            return Ok(());
        } else if !speaks_opencode {
            key
        } else if key == "view_range" && tool.is(&VIEW) {
            return self.apply_view_range(tool, edit);
        } else {
            return Err(self.no_argument_like(key));
        };

        // Copilot's `paths` may be a list, and OpenCode takes one.
        if key == "paths"
            && speaks_opencode
            && let Some(Value::Array(paths)) = value
        {
            let [path] = paths.as_slice() else {
                return Err(self.no_argument_like(key));
            };
            value = Some(path);
        }

        let Value::Object(args) = &mut self.args else {
            return Err(self.no_argument_like(key));
        };
        match value {
            Some(value) => args.insert(own_key.to_owned(), value.clone()),
            None => args.shift_remove(own_key),
        };
        Ok(())
    }

    /// `[10, 14]` gives an `offset` of 10 and a `limit` of 5. `[10, -1]` removes the limit.
    fn apply_view_range(&mut self, tool: &Tool, edit: &ArgEdit) -> Result<(), String> {
        let range = edit.value.unwrap_or(&Value::Null);
        let (Some(first), Some(last)) = (range[0].as_i64(), range[1].as_i64()) else {
            return Err(self.no_argument_like(edit.key));
        };
        let offset = Value::from(first);
        let count = Value::from(last.saturating_sub(first).saturating_add(1));
        let limit = if last >= first { Some(&count) } else { None };
        self.apply(
            tool,
            &ArgEdit {
                key: "offset",
                value: Some(&offset),
            },
        )?;
        self.apply(
            tool,
            &ArgEdit {
                key: "limit",
                value: limit,
            },
        )
    }

    /// A request that names no host is judged by the name of its tool.
    fn speaks_opencode(&self, tool: &Tool) -> bool {
        if self.host.is_some() {
            return true;
        }
        self.name != tool.copilot
            && TOOLS
                .iter()
                .any(|known| self.name == known.opencode.v1 || self.name == known.opencode.v2)
    }

    /// The key under which the call holds `arg`, or would hold it.
    fn own_key(&self, tool: &Tool, arg: &Arg) -> &'static str {
        if let Some(key) = arg.key_in(&self.args, self.host) {
            key
        } else if self.speaks_opencode(tool) {
            arg.opencode.on(self.host.unwrap_or_default())
        } else {
            arg.copilot
        }
    }

    fn no_argument_like(&self, key: &str) -> String {
        format!("OpenCode's `{}` has no argument like `{key}`", self.name)
    }

    fn rewrite_patch(&mut self, change: &Change, edits: &[ArgEdit]) -> Result<(), String> {
        let Some(patch) = self.edited_patch(change, edits) else {
            let path = &change.path;
            return Err(format!(
                "that change to `{path}` cannot be made inside a patch"
            ));
        };
        match PATCH_TEXT.key_in(&self.args, self.host) {
            Some(key) => self.args[key] = patch.into(),
            None => self.args = patch.into(),
        }
        Ok(())
    }

    /// Only a file's path and a new file's text can be changed.
    fn edited_patch(&self, change: &Change, edits: &[ArgEdit]) -> Option<String> {
        let mut path = change.path.as_str();
        let mut content = None;
        for edit in edits {
            if INERT_ARGS.contains(&edit.key) {
                continue;
            }
            let text = edit.value?.as_str()?;
            match edit.key {
                "path" => path = text,
                "file_text" => content = Some(text),
                _ => return None,
            }
        }
        change.rewrite(self.patch_text()?, path, content)
    }
}

/// How `given` differs from what the hook was shown. An argument that is not in the table stays
/// when the hook leaves it out.
fn edits<'a>(tool: &Tool, shown: &Value, given: &'a Args) -> Result<Vec<ArgEdit<'a>>, String> {
    let mut edits = Vec::new();
    for arg in tool.args {
        if let Some(edit) = edit_of(arg, shown.get(arg.copilot), given)? {
            edits.push(edit);
        }
    }
    for (key, value) in given {
        if tool.arg_with_key(key).is_none() && shown.get(key) != Some(value) {
            edits.push(ArgEdit {
                key,
                value: Some(value),
            });
        }
    }
    Ok(edits)
}

/// A hook is shown an argument under several keys, and may change only one of them:
/// `{"path": "old", "file_path": "new"}` changes the path to `new`.
fn edit_of<'a>(
    arg: &Arg,
    shown: Option<&Value>,
    given: &'a Args,
) -> Result<Option<ArgEdit<'a>>, String> {
    let key = arg.copilot;
    let mut is_given = false;
    let mut new_value = None;
    for spelling in arg.keys() {
        let Some(value) = given.get(spelling) else {
            continue;
        };
        is_given = true;
        if Some(value) == shown {
            continue;
        }
        match new_value {
            None => new_value = Some(value),
            Some(earlier) if earlier == value => {}
            Some(_) => return Err(format!("it gave `{key}` two different new values")),
        }
    }
    let is_removed = shown.is_some() && !is_given && !INERT_ARGS.contains(&key);
    if new_value.is_none() && !is_removed {
        return Ok(None);
    }
    Ok(Some(ArgEdit {
        key,
        value: new_value,
    }))
}
