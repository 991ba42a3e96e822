//! The two things in a hook's input that cannot be sent both ways, chosen from the text of its
//! script.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clues::{compares_with, decodes_tool_args, has_word};
use crate::tools::{TOOLS, Tool};
use crate::workspace::settings::{ArgsForm, HookSettings, ToolNames};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Dialect {
    pub tool_args: ArgsForm,
    pub tool_names: ToolNames,
    /// The tool names that the script compares with. VS Code has had several for one tool.
    pub named_tools: Vec<String>,
    /// Whether the script reads `toolName` and knows only VS Code's names.
    pub vscode_tool_name: bool,
}

impl Dialect {
    pub fn of(source: &str) -> Self {
        let code = without_comments(source);
        let mut dialect = Self::default();
        if decodes_tool_args(&code) {
            dialect.tool_args = ArgsForm::String;
        }
        for tool in TOOLS {
            if tool.pascal.starts_with(char::is_uppercase) && compares_with(&code, tool.pascal) {
                dialect.named_tools.push(tool.pascal.to_owned());
            }
        }
        let knows_pascal_names = !dialect.named_tools.is_empty();
        for &name in TOOLS.iter().flat_map(|tool| tool.vscode) {
            if compares_with(&code, name) {
                dialect.named_tools.push(name.to_owned());
            }
        }
        if !knows_pascal_names && !dialect.named_tools.is_empty() {
            dialect.tool_names = ToolNames::Vscode;
            dialect.vscode_tool_name = has_word(&code, "toolName")
                && !TOOLS.iter().any(|tool| compares_with(&code, tool.copilot));
        }
        dialect
    }

    pub fn overridden(mut self, settings: HookSettings) -> Self {
        self.tool_args = settings.tool_args.unwrap_or(self.tool_args);
        self.tool_names = settings.tool_names.unwrap_or(self.tool_names);
        match settings.tool_names {
            Some(ToolNames::Vscode) => {
                self.named_tools
                    .retain(|name| !name.starts_with(char::is_uppercase));
            }
            Some(ToolNames::Copilot) => {
                self.named_tools.clear();
                self.vscode_tool_name = false;
            }
            None => {}
        }
        self
    }

    /// The value of `tool_name`.
    pub fn name_of(&self, tool: &Tool) -> &'static str {
        for &name in [tool.pascal].iter().chain(tool.vscode) {
            if self.named_tools.iter().any(|named| named == name) {
                return name;
            }
        }
        match self.tool_names {
            ToolNames::Vscode => tool.vscode.first().copied().unwrap_or(tool.pascal),
            ToolNames::Copilot => tool.pascal,
        }
    }
}

fn without_comments(source: &str) -> String {
    let lines: Vec<&str> = source
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with('#') && !line.starts_with("//"))
        .collect();
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_decoding_tool_args_asks_for_a_string() {
        let cases = [
            ("jq -r '.toolArgs | fromjson | .command'", true),
            ("jq -r '\n  .toolArgs\n  | fromjson\n  | .path'", true),
            (
                "ARGS=$(jq .toolArgs)\nP=$(echo \"$ARGS\" | jq -r 'fromjson | .path')",
                true,
            ),
            (
                "ARGS=$(jq .toolArgs)\njq -r 'fromjson | .path' <<< \"$ARGS\"",
                true,
            ),
            ("const args = JSON.parse(input.toolArgs || '{}')", true),
            (
                "const { toolArgs } = JSON.parse(raw); const args = JSON.parse(toolArgs)",
                true,
            ),
            ("args = json.loads(json.load(sys.stdin)['toolArgs'])", true),
            (
                "raw: str = data.get('toolArgs', '{}')\nargs = json.loads(raw)",
                true,
            ),
            ("jq -r .toolArgs.path", false),
            ("jq -R 'fromjson | .toolArgs.path'", false),
            (
                "const path = JSON.parse(readFileSync(0, 'utf8')).toolArgs.path",
                false,
            ),
            (
                "const input = JSON.parse(raw);\nconst args = input.toolArgs;",
                false,
            ),
            ("args = json.loads(sys.stdin.read())['toolArgs']", false),
            ("# old: .toolArgs | fromjson\njq -r .toolArgs.path", false),
        ];
        for (source, is_string) in cases {
            assert_eq!(
                Dialect::of(source).tool_args == ArgsForm::String,
                is_string,
                "{source}"
            );
        }
    }

    #[test]
    fn a_script_gets_the_name_that_it_compares_with() {
        let cases = [
            ("[ \"$T\" = run_in_terminal ]", "bash", "run_in_terminal"),
            (
                "if name == 'runTerminalCommand':",
                "bash",
                "runTerminalCommand",
            ),
            (
                "case $T in\n  editFiles|createFile) exit 2;;\nesac",
                "create",
                "createFile",
            ),
            (
                "# Write guard\necho Write denied; [[ $T == create_file ]]",
                "create",
                "create_file",
            ),
            (
                "if (['Bash', 'run_in_terminal'].includes(name))",
                "bash",
                "Bash",
            ),
            (
                "if name in ('Bash', 'create_file'):",
                "create",
                "create_file",
            ),
            ("if name == 'create_file':", "bash", "run_in_terminal"),
            ("fs.readFile(0); def read_file(path):", "view", "Read"),
            ("cat > seen.json", "create", "Write"),
        ];
        for (source, tool, name) in cases {
            assert_eq!(
                Dialect::of(source).name_of(Tool::named(tool).unwrap()),
                name,
                "{source}"
            );
        }
    }
}
