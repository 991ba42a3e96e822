//! The two things in a hook's input that cannot be sent both ways, chosen from the text of its script.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
        let code: Vec<&str> = source
            .lines()
            .map(str::trim)
            .filter(|line| !line.starts_with('#') && !line.starts_with("//"))
            .collect();
        let code = code.join("\n");
        let pascal = TOOLS
            .iter()
            .map(|tool| tool.pascal)
            .filter(|name| name.starts_with(char::is_uppercase) && compares_with(&code, name));
        let vscode: Vec<&str> = TOOLS
            .iter()
            .flat_map(|tool| tool.vscode)
            .copied()
            .filter(|name| compares_with(&code, name))
            .collect();
        let named_tools: Vec<String> = pascal
            .chain(vscode.iter().copied())
            .map(str::to_owned)
            .collect();
        let is_vscode = !vscode.is_empty() && vscode.len() == named_tools.len();
        Self {
            tool_args: if decodes_tool_args(&code) {
                ArgsForm::String
            } else {
                ArgsForm::Object
            },
            tool_names: if is_vscode {
                ToolNames::Vscode
            } else {
                ToolNames::Copilot
            },
            vscode_tool_name: is_vscode
                && has_word(&code, "toolName")
                && !TOOLS.iter().any(|tool| compares_with(&code, tool.copilot)),
            named_tools,
        }
    }

    pub fn overridden(mut self, settings: HookSettings) -> Self {
        self.tool_args = settings.tool_args.unwrap_or(self.tool_args);
        if let Some(names) = settings.tool_names {
            let is_vscode = names == ToolNames::Vscode;
            self.named_tools
                .retain(|name| is_vscode && !name.starts_with(char::is_uppercase));
            self.vscode_tool_name &= is_vscode;
            self.tool_names = names;
        }
        self
    }

    /// The value of `tool_name`.
    pub fn name_of(&self, tool: &Tool) -> &'static str {
        let mut names = [tool.pascal].into_iter().chain(tool.vscode.iter().copied());
        let unnamed = tool
            .vscode
            .first()
            .copied()
            .filter(|_| self.tool_names == ToolNames::Vscode)
            .unwrap_or(tool.pascal);
        names
            .find(|name| self.named_tools.iter().any(|named| named == name))
            .unwrap_or(unnamed)
    }
}

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The text before and after each place where `word` stands whole.
fn around<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let sides = code
        .match_indices(word)
        .map(move |(at, _)| (&code[..at], &code[at + word.len()..]));
    sides.filter(|(before, after)| {
        !before.ends_with(is_word_part) && !after.starts_with(is_word_part)
    })
}

pub fn has_word(code: &str, word: &str) -> bool {
    around(code, word).next().is_some()
}

/// Whether `name` stands as a value: quoted, in a `case` or regex alternative, or after `=`. That tells it from
/// prose and from a call such as `fs.readFile(`.
fn compares_with(code: &str, name: &str) -> bool {
    around(code, name).any(|(before, after)| {
        let quoted =
            before.ends_with(['"', '\'', '`']) && after.starts_with(['"', '\'', '`', '\\']);
        let (left, right) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
        let alternative = right.starts_with([')', '|', '$', '*'])
            && (left.ends_with(['|', '(', '\n', '^', '*', ';', '"', '\'', '/'])
                || left.ends_with(" in"));
        let last_alternative = before.ends_with('|') && after.starts_with(['"', '\'', '/', ' ']);
        let tested = left.ends_with(['=', '~']) && right.starts_with(']');
        let unmistakable = name.contains("_in_")
            || name.contains("Terminal")
            || (name.contains('_') && !right.starts_with('('));
        quoted || alternative || last_alternative || tested || unmistakable
    })
}

/// Whether `toolArgs`, or a variable that holds it, is handed to a JSON decoder.
fn decodes_tool_args(code: &str) -> bool {
    const WINDOW: usize = 200;
    let assigned = around(code, "toolArgs")
        .filter(|(_, after)| !after.starts_with('.'))
        .filter_map(|(before, _)| {
            let statement = before
                [before.floor_char_boundary(before.len().saturating_sub(WINDOW))..]
                .rsplit(['\n', ';'])
                .next()?;
            let target = statement.split_once('=')?.0.split(':').next()?.trim_end();
            target
                .rsplit(|c| !is_word_part(c))
                .next()
                .filter(|name| !name.is_empty())
        });
    let holders: Vec<&str> = ["toolArgs"].into_iter().chain(assigned.take(16)).collect();
    let holds_args = |text: &str| {
        holders.iter().any(|holder| {
            around(text, holder).any(|(_, after)| {
                !after.starts_with('[')
                    && (!after.starts_with('.')
                        || after.starts_with(".trim")
                        || after.starts_with(".strip"))
            })
        })
    };
    let decoder_calls = ["JSON.parse", "json.loads", "decode_json", "json_decode"]
        .into_iter()
        .flat_map(|decoder| around(code, decoder));
    let mut operands =
        decoder_calls.map(|(_, after)| parenthesized(&after[..after.floor_char_boundary(WINDOW)]));
    let mut piped = ["fromjson", "ConvertFrom-Json"]
        .into_iter()
        .flat_map(|decoder| around(code, decoder))
        .map(|(before, after)| {
            let before = &before[before.floor_char_boundary(before.len().saturating_sub(WINDOW))..];
            // A jq program may span lines, so the pipeline starts on the line of the nearest `jq`.
            let line_start = before[..before.rfind("jq").unwrap_or(before.len())]
                .rfind('\n')
                .map_or(0, |newline| newline + 1);
            let pipeline = &before[line_start..];
            let here_string = after[..after.floor_char_boundary(WINDOW)]
                .lines()
                .next()
                .and_then(|line| line.split_once("<<<"))
                .map_or("", |(_, input)| input);
            [
                pipeline
                    .split_once("=$(")
                    .map_or(pipeline, |(_, value)| value),
                here_string,
            ]
        });
    operands.any(holds_args) || piped.any(|inputs| inputs.into_iter().any(holds_args))
}

/// What stands inside the parentheses that `text` starts with.
fn parenthesized(text: &str) -> &str {
    let mut depth = 0;
    let end = text.find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    });
    &text[..end.unwrap_or(text.len())]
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
