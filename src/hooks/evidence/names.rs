//! Whose names for the tools a script knows.

use super::clues::{
    around, first_word, has_word, is_word_part, rest_of_line, window_at_end, window_at_start,
};
use super::reach::Reach;
use super::text_file::{Language, TextFile};
use super::{Choice, Evidence, NAME_KEYS};
use crate::hooks::dialect::{CLAUDE_MCP, Form, VSCODE_MCP};
use crate::text::some_of;
use crate::tools::TOOLS;
use crate::workspace::settings::ToolNames;

/// Signs that a name is put in lower case before it is compared.
const CASE_FOLDING: [&str; 6] = ["lower", "Lower", "downcase", "casefold", ",,}", "A-Z"];

/// Parts of VS Code's names, by which a script may match several of them.
const FRAGMENTS: [&str; 4] = ["terminal", "replace_string", "insert_edit", "editfile"];

#[derive(Clone, Copy, PartialEq)]
enum Vocabulary {
    /// `Bash`.
    Pascal,
    /// `run_in_terminal`.
    Vscode,
    /// `bash`.
    Camel,
}

fn every_name() -> Vec<(Vocabulary, &'static str)> {
    let mut names = Vec::new();
    for tool in TOOLS {
        if tool.pascal != tool.copilot {
            names.push((Vocabulary::Pascal, tool.pascal));
        }
    }
    for tool in TOOLS {
        names.extend(tool.vscode.iter().map(|name| (Vocabulary::Vscode, *name)));
    }
    for tool in TOOLS {
        if tool.pascal != tool.copilot {
            names.push((Vocabulary::Camel, tool.copilot));
        }
    }
    names
}

pub fn find(reach: &Reach, evidence: &mut Evidence) -> Choice<Form> {
    let [reads_camel, reads_snake] = NAME_KEYS.map(|key| reach.has_any(&[key]));
    let named = named_tools(reach, evidence);
    let knows = |wanted| named.iter().any(|(vocabulary, _)| *vocabulary == wanted);
    let knows_camel = knows(Vocabulary::Camel);

    let mut form = Form::default();
    for &(vocabulary, name) in &named {
        // `toolName` has those already.
        if vocabulary != Vocabulary::Camel || reads_snake {
            form.named_tools.push(name.to_owned());
        }
    }
    if knows(Vocabulary::Vscode) && !knows(Vocabulary::Pascal) {
        form.tool_names = ToolNames::Vscode;
        form.vscode_tool_name = reads_camel && !knows_camel;
    }
    form.copilot_tool_name =
        reads_camel && reads_snake && knows_camel && !knows(Vocabulary::Pascal);
    form.named_tools
        .extend(mcp_prefix(reach).map(str::to_owned));

    let reads_a_name = reads_camel || reads_snake;
    if reads_a_name && named.is_empty() {
        let line = "it reads the tool's name, and compares it with none that is known";
        evidence.lines.push(line.to_owned());
    }
    let knows_its_names = knows(Vocabulary::Pascal)
        || knows(Vocabulary::Vscode)
        || (knows_camel && (reads_camel || reach.texts.iter().any(folds_case)));
    let mut doubt = unexplained_fragment(reach, &named);
    if reach.texts.iter().any(takes_either_key) {
        doubt = doubt.or_else(|| rival_spelling(reach, &named));
    }
    let is_settled = !reads_a_name || (knows_its_names && doubt.is_none());
    evidence
        .lines
        .extend(doubt.filter(|_| reads_a_name && knows_its_names));
    Choice {
        likeliest: form,
        is_settled,
    }
}

fn folds_case(text: &TextFile) -> bool {
    CASE_FOLDING.iter().any(|sign| text.code.contains(sign))
}

fn reads_a_name(text: &TextFile) -> bool {
    NAME_KEYS.iter().any(|key| has_word(&text.code, key))
}

/// As in `.tool_name // .toolName`.
fn takes_either_key(text: &TextFile) -> bool {
    around(&text.code, "tool_name").any(|(_, after)| {
        has_word(
            rest_of_line(after).split([';', '}']).next().unwrap_or(""),
            "toolName",
        )
    })
}

/// As in `"terminal" in name`, in a script that names no such tool in full.
fn unexplained_fragment(reach: &Reach, named: &[(Vocabulary, &str)]) -> Option<String> {
    for text in reach.texts.iter().filter(|text| reads_a_name(text)) {
        let written: Vec<&str> = text.written_lines().collect();
        let code = written.join("\n").to_lowercase();
        for fragment in FRAGMENTS {
            let is_explained = named
                .iter()
                .any(|(_, name)| name.to_lowercase().contains(fragment));
            if !is_explained && code.contains(fragment) {
                return Some(format!("{} may match names by `{fragment}`", text.name));
            }
        }
    }
    None
}

/// A script that takes either key and compares it with `bash` may name `Bash` only in a message.
/// Where the two stand in one list, either will do.
fn rival_spelling(reach: &Reach, named: &[(Vocabulary, &str)]) -> Option<String> {
    for tool in TOOLS {
        if !named.contains(&(Vocabulary::Camel, tool.copilot)) {
            continue;
        }
        let mut others = [tool.pascal].into_iter().chain(tool.vscode.iter().copied());
        let Some(sent) = others.find(|other| named.iter().any(|(_, name)| name == other)) else {
            continue;
        };
        let mut texts = reach.texts.iter();
        if !texts.any(|text| are_in_one_list(&text.code, tool.copilot, sent)) {
            return Some(format!("it names both {} and {sent}", tool.copilot));
        }
    }
    None
}

fn are_in_one_list(code: &str, name: &str, other: &str) -> bool {
    let ends_list = |c: char| !is_word_part(c) && !"\"',| \n-".contains(c);
    around(code, name).any(|(before, after)| {
        let earlier = window_at_end(before).rsplit(ends_list).next();
        let later = window_at_start(after).split(ends_list).next();
        [earlier, later]
            .into_iter()
            .flatten()
            .any(|list| has_word(list, other))
    })
}

/// Makes `form` hold only the names that a setting asks for.
pub fn keep_to(tool_names: ToolNames, form: &mut Form) {
    form.tool_names = tool_names;
    let is_vscodes =
        |name: &str| name == VSCODE_MCP || TOOLS.iter().any(|tool| tool.vscode.contains(&name));
    let wants_vscodes = tool_names == ToolNames::Vscode;
    form.named_tools
        .retain(|name| is_vscodes(name) == wants_vscodes);
    form.vscode_tool_name &= wants_vscodes;
    form.copilot_tool_name &= !wants_vscodes;
}

fn named_tools(reach: &Reach, evidence: &mut Evidence) -> Vec<(Vocabulary, &'static str)> {
    let candidates = every_name();
    let any_reads_a_name = reach.has_any(&NAME_KEYS);
    let mut named = Vec::new();
    for text in &reach.texts {
        // `Read` or `edit` in a file that has nothing to do with tools is just a word.
        let is_about_tools =
            reads_a_name(text) || (any_reads_a_name && text.language == Language::Data);
        let mut found = Vec::new();
        for &(vocabulary, name) in &candidates {
            let is_distinctive = vocabulary == Vocabulary::Vscode || name == "Bash";
            let counts = is_about_tools || is_distinctive;
            let is_folded = vocabulary == Vocabulary::Vscode && is_about_tools && folds_case(text);
            let is_named = || {
                compares_with(text, name)
                    || (is_folded && compares_with(text, &name.to_lowercase()))
            };
            if counts && !found.contains(&name) && is_named() {
                found.push(name);
                if !named.contains(&(vocabulary, name)) {
                    named.push((vocabulary, name));
                }
            }
        }
        if !found.is_empty() {
            let line = format!("{} names {}", text.name, some_of(&found));
            evidence.lines.push(line);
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
    use crate::tools::Tool;

    #[test]
    fn a_script_gets_the_name_that_it_compares_with() {
        #[rustfmt::skip]
        let cases = [
            ("[ \"$T\" = run_in_terminal ]", "bash", "run_in_terminal", true),
            ("if name == 'runTerminalCommand':", "bash", "runTerminalCommand", true),
            ("case $T in\n  editFiles|createFile) exit 2;;\nesac", "create", "createFile", true),
            ("echo Write denied; [[ $T == create_file ]]", "create", "create_file", true),
            ("if (['Bash', 'run_in_terminal'].includes(name))", "bash", "Bash", true),
            ("if name in ('Bash', 'create_file'):", "create", "create_file", true),
            ("if name == 'create_file':", "bash", "run_in_terminal", true),
            ("(d.toolName ?? '') === 'bash'", "view", "view", true),
            ("name.lower() in ('bash', 'write')", "create", "Write", true),
            ("/terminal/i.test(name) && spawn('bash')", "create", "Write", false),
            ("name == 'Bash' or 'replace_string' in name", "edit", "Edit", false),
            ("name.lower() in {'editfiles'}", "edit", "editFiles", true),
            ("name = d.tool_name or d.toolName; name == 'bash' and say('Shell (Bash) is off')", "bash", "Bash", false),
            ("name = d.tool_name or d.toolName; name in ('bash', 'Bash')", "bash", "Bash", true),
            ("fs.readFile(0); def read_file(path):", "view", "Read", false),
        ];
        for (code, tool, name, is_settled) in cases {
            let reach = Reach {
                texts: vec![TextFile::of_command(&format!("name = d.tool_name\n{code}"))],
                ..Reach::default()
            };
            let found = find(&reach, &mut Evidence::default());
            let given = found.likeliest.name_of_built_in(Tool::named(tool).unwrap());
            assert_eq!((given, found.is_settled), (name, is_settled), "{code}");
        }
    }
}
