//! Whose names for the tools a script knows.

use super::NAME_KEYS;
use crate::command::search::{around, first_word, has_word, is_word_part};
use crate::command::{Language, Reach, TextFile};
use crate::hooks::input::detection::Detection;
use crate::hooks::input::format::{CLAUDE_MCP, InputFormat, VSCODE_MCP};
use crate::text::some_of;
use crate::tools::TOOLS;
use crate::workspace::settings::ToolNames;

/// Signs that a name is put in lower case before it is compared.
const CASE_FOLDING: [&str; 6] = ["lower", "Lower", "downcase", "casefold", ",,}", "A-Z"];

#[derive(Clone, Copy, PartialEq)]
enum NameKind {
    /// `Bash`.
    Pascal,
    /// `run_in_terminal`.
    Vscode,
    /// `bash`.
    Camel,
}

fn every_name() -> Vec<(NameKind, &'static str)> {
    let mut names = Vec::new();
    for tool in TOOLS {
        if tool.pascal != tool.copilot {
            names.push((NameKind::Pascal, tool.pascal));
        }
    }
    for tool in TOOLS {
        names.extend(tool.vscode.iter().map(|name| (NameKind::Vscode, *name)));
    }
    for tool in TOOLS {
        if tool.pascal != tool.copilot {
            names.push((NameKind::Camel, tool.copilot));
        }
    }
    names
}

pub fn find(reach: &Reach, detection: &mut Detection) -> InputFormat {
    let [reads_camel, reads_snake] = NAME_KEYS.map(|key| reach.has_any(&[key]));
    let named = named_tools(reach, detection);
    let knows = |wanted| named.iter().any(|(kind, _)| *kind == wanted);
    let knows_camel = knows(NameKind::Camel);

    let mut format = InputFormat::default();
    for &(kind, name) in &named {
        // `toolName` has those already.
        if kind != NameKind::Camel || reads_snake {
            format.named_tools.push(name.to_owned());
        }
    }
    if knows(NameKind::Vscode) && !knows(NameKind::Pascal) {
        format.tool_names = ToolNames::Vscode;
        format.vscode_tool_name = reads_camel && !knows_camel;
    }
    format.copilot_tool_name =
        reads_camel && reads_snake && knows_camel && !knows(NameKind::Pascal);
    format
        .named_tools
        .extend(mcp_prefix(reach).map(str::to_owned));

    if (reads_camel || reads_snake) && format.named_tools.is_empty() && named.is_empty() {
        let line = "it reads the tool's name, but does not compare it with any known tool name";
        detection.lines.push(line.to_owned());
        detection.has_unknown_names = true;
    }
    format
}

fn folds_case(text: &TextFile) -> bool {
    CASE_FOLDING.iter().any(|sign| text.code.contains(sign))
}

fn reads_a_name(text: &TextFile) -> bool {
    NAME_KEYS.iter().any(|key| has_word(&text.code, key))
}

/// Makes `format` hold only the names that a setting asks for.
pub fn restrict_to(tool_names: ToolNames, format: &mut InputFormat) {
    format.tool_names = tool_names;
    let is_vscodes =
        |name: &str| name == VSCODE_MCP || TOOLS.iter().any(|tool| tool.vscode.contains(&name));
    let wants_vscodes = tool_names == ToolNames::Vscode;
    format
        .named_tools
        .retain(|name| is_vscodes(name) == wants_vscodes);
    format.vscode_tool_name &= wants_vscodes;
    format.copilot_tool_name &= !wants_vscodes;
}

fn named_tools(reach: &Reach, detection: &mut Detection) -> Vec<(NameKind, &'static str)> {
    let candidates = every_name();
    let any_reads_a_name = reach.has_any(&NAME_KEYS);
    let mut named = Vec::new();
    for text in &reach.texts {
        // `Read` or `edit` in a file that has nothing to do with tools is just a word.
        let is_about_tools =
            reads_a_name(text) || (any_reads_a_name && text.language == Language::Data);
        let mut found = Vec::new();
        for &(kind, name) in &candidates {
            let is_distinctive = kind == NameKind::Vscode || name == "Bash";
            let counts = is_about_tools || is_distinctive;
            let is_folded = kind == NameKind::Vscode && is_about_tools && folds_case(text);
            let is_named = || {
                compares_with(text, name)
                    || (is_folded && compares_with(text, &name.to_lowercase()))
            };
            if counts && !found.contains(&name) && is_named() {
                found.push(name);
                if !named.contains(&(kind, name)) {
                    named.push((kind, name));
                }
            }
        }
        if !found.is_empty() {
            let line = format!("{} names {}", text.name, some_of(&found));
            detection.lines.push(line);
        }
    }
    named
}

/// Whether `name` stands as a value: quoted, in a `case` or regex alternative, after `=`, or alone
/// in a list of data. That tells it from prose and from a call such as `fs.readFile(`.
fn compares_with(text: &TextFile, name: &str) -> bool {
    around(&text.code, name).any(|(before, after)| {
        let quoted =
            before.ends_with(['"', '\'', '`']) && after.starts_with(['"', '\'', '`', '\\']);
        let (left, right) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
        let alternative = right.starts_with([')', '|', '$', '*'])
            && (left.ends_with(['|', '(', '\n', '^', '*', ';', '"', '\'', '/'])
                || left.ends_with(" in"));
        let last_alternative = before.ends_with('|') && after.starts_with(['"', '\'', '/', ' ']);
        let tested = left.ends_with(['=', '~']) && right.starts_with([']', '|', '&']);
        let listed = text.language == Language::Data
            && (left.is_empty() || left.ends_with(['\n', '-', ':', '=', '[', ',']))
            && (right.is_empty() || right.starts_with(['\n', '\t', ':', ']', ',', '|']));
        let unmistakable = name.contains("_in_")
            || name.contains("Terminal")
            || (name.contains('_') && !right.starts_with('('));
        quoted || alternative || last_alternative || tested || listed || unmistakable
    })
}

/// How the script's names of MCP tools start, if it has any.
fn mcp_prefix(reach: &Reach) -> Option<&'static str> {
    for prefix in [CLAUDE_MCP, VSCODE_MCP] {
        for text in &reach.texts {
            for (at, _) in text.code.match_indices(prefix) {
                let rest = text.code[at..].trim_start_matches(is_word_part);
                let starts_a_value = text.code[..at].ends_with(['"', '\'', '^', '/', '|', '(']);
                let is_a_pattern = rest.starts_with([')', '|', '*', '-']) || rest.starts_with(" ]");
                if starts_a_value || is_a_pattern || text.language == Language::Data {
                    return Some(prefix);
                }
            }
        }
    }
    // As in `name.endswith("__delete_file")` and `name.split("__")`, but not `"__main__"`.
    for text in reach.texts.iter().filter(|text| reads_a_name(text)) {
        for after_quote in text
            .written_lines()
            .flat_map(|line| line.split(['"', '\'']).skip(1))
        {
            let word = first_word(after_quote);
            if word == "__" || (word.starts_with("__") && !word.ends_with("__")) {
                return Some(CLAUDE_MCP);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hooks::WrittenFor;
    use crate::tools::Tool;

    #[test]
    fn a_script_gets_the_name_that_it_compares_with() {
        #[rustfmt::skip]
        let cases = [
            ("[ \"$T\" = run_in_terminal ]", "bash", "run_in_terminal"),
            ("if name == 'runTerminalCommand':", "bash", "runTerminalCommand"),
            ("case $T in\n  editFiles|createFile) exit 2;;\nesac", "create", "createFile"),
            ("echo Write denied; [[ $T == create_file ]]", "create", "create_file"),
            ("if (['Bash', 'run_in_terminal'].includes(name))", "bash", "Bash"),
            ("if name in ('Bash', 'create_file'):", "create", "create_file"),
            ("if name == 'create_file':", "bash", "run_in_terminal"),
            ("(d.toolName ?? '') === 'bash'", "view", "view"),
            ("name.lower() in ('bash', 'write')", "create", "Write"),
            ("/terminal/i.test(name) && spawn('bash')", "create", "Write"),
            ("name == 'Bash' or 'replace_string' in name", "edit", "Edit"),
            ("name.lower() in {'editfiles'}", "edit", "editFiles"),
            ("name = d.tool_name or d.toolName; name == 'bash' and say('Shell (Bash) is off')", "bash", "Bash"),
            ("name = d.tool_name or d.toolName; name in ('bash', 'Bash')", "bash", "Bash"),
            ("fs.readFile(0); def read_file(path):", "view", "Read"),
        ];
        for (code, tool, name) in cases {
            let reach = Reach {
                texts: vec![TextFile::of_command(&format!("name = d.tool_name\n{code}"))],
                ..Reach::default()
            };
            let found = find(&reach, &mut Detection::default());
            let given = found.name_of_built_in(Tool::named(tool).unwrap(), WrittenFor::Copilot);
            assert_eq!(given, name, "{code}");
        }
    }
}
