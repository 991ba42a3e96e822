//! The arguments of VS Code's tools, where they are more than another key for one of Copilot's.

use serde_json::{Value, json};

use super::{Args, View};

/// Moves the arguments that only VS Code has, such as `files`, to Copilot's keys.
pub fn take_vscodes_args(args: &mut Args) {
    for (vscodes, copilots) in [("files", "path"), ("urls", "url"), ("code", "new_str")] {
        let value = match args.get(vscodes) {
            Some(Value::Array(items)) if items.len() == 1 => items[0].clone(),
            Some(text @ Value::String(_)) => text.clone(),
            _ => continue,
        };
        args.shift_remove(vscodes);
        args.entry(copilots).or_insert(value);
    }
}

impl View {
    /// The arguments of VS Code's tool `name` that Copilot's tool lacks.
    pub fn vscodes_own_args(&self, name: &str) -> Args {
        let given = |key: &str| self.args[key].clone();
        let own = match name {
            "editFiles" => json!({"files": [given("path")]}),
            "insert_edit_into_file" => json!({"code": given("new_str")}),
            "multi_replace_string_in_file" => json!({"replacements": [{
                "filePath": given("path"),
                "oldString": given("old_str"),
                "newString": given("new_str"),
            }]}),
            "fetch_webpage" => json!({"urls": [given("url")]}),
            "read_file" | "readFile" => {
                let range = given("view_range");
                json!({"startLine": range[0], "endLine": range[1]})
            }
            "run_in_terminal" | "runInTerminal" => json!({
                "explanation": given("description"),
                "isBackground": given("background") == true,
            }),
            _ => json!({}),
        };
        let mut own: Args = serde_json::from_value(own).unwrap_or_default();
        own.retain(|_, value| !value.is_null());
        own
    }

    /// Its name and arguments as VS Code alone has them.
    pub fn as_in_vscode(&self) -> (&str, Value) {
        let Some(tool) = self.tool else {
            let name = self.mcp.as_ref().map_or(&self.name, |mcp| &mcp.vscode);
            return (name, self.args.clone());
        };
        let name = tool.vscode.first().copied().unwrap_or(tool.copilot);
        let mut args = Args::new();
        for arg in tool.args {
            if let Some(value) = self.input.get(arg.copilot) {
                let key = arg.aliases.first().copied().unwrap_or(arg.copilot);
                args.insert(key.to_owned(), value.clone());
            }
        }
        args.extend(self.vscodes_own_args(name));
        (name, args.into())
    }
}
