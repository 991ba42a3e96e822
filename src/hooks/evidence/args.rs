//! Whether a script takes `toolArgs` as an object or as a string of JSON.

use super::clues::{
    around, first_word, has_word, is_word_part, last_word, rest_of_line, start_of_line,
    window_at_end, window_at_start,
};
use super::reach::Reach;
use super::{Choice, Evidence};
use crate::workspace::settings::ArgsForm;

const KEY: &str = "toolArgs";
const VARIABLE_LIMIT: usize = 16;
/// Decoders that take their input in parentheses.
const CALLED_DECODERS: [&str; 5] = [
    "JSON.parse",
    "json.loads",
    "decode_json",
    "json_decode",
    "from_json",
];
/// Decoders that take their input from a pipe.
const PIPED_DECODERS: [&str; 2] = ["fromjson", "ConvertFrom-Json"];
/// These make a text of either form.
const ENCODERS: [&str; 5] = ["stringify", "dumps", "str", "tostring", "tojson"];
#[rustfmt::skip]
const TEXT_FUNCTIONS: [&str; 20] = [
    "includes", "indexOf", "match", "search", "findall", "test", "contains", "startsWith",
    "startswith", "trim", "strip", "split", "replace", "lower", "toLowerCase", "ascii_downcase",
    "find", "exec", "slice", "length",
];

/// What one file does with `toolArgs`. Of two things that it does, the earlier one here tells more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    /// It tests for a string, and so takes one.
    TestsForString,
    DecodesAndIndexes,
    Decodes,
    SearchesAsText,
    /// It hands it to a function that could do anything.
    PassesOn,
    Indexes,
    Encodes,
    Mentions,
}

impl Use {
    /// The form that it suggests, whether it leaves no doubt, and its words in `hook list`.
    fn meaning(self) -> (ArgsForm, bool, &'static str) {
        use ArgsForm::{Object, String};
        match self {
            Self::TestsForString => (String, true, "takes `toolArgs` as a string"),
            Self::DecodesAndIndexes => (String, false, "reads `toolArgs` in both ways"),
            Self::Decodes => (String, true, "decodes `toolArgs`"),
            Self::SearchesAsText => (String, false, "seems to search `toolArgs` as text"),
            Self::Indexes => (Object, true, "reads the members of `toolArgs`"),
            Self::Encodes => (Object, true, "takes `toolArgs` in either form"),
            Self::PassesOn | Self::Mentions => {
                (Object, false, "reads `toolArgs`, and does not show how")
            }
        }
    }
}

pub fn find(reach: &Reach, evidence: &mut Evidence) -> Choice<ArgsForm> {
    let mut uses = Vec::new();
    for text in &reach.texts {
        if let Some(found) = use_in(&text.code) {
            let (_, _, words) = found.meaning();
            evidence.lines.push(format!("{} {words}", text.name));
            evidence.takes_only_a_string |= found == Use::Decodes && !tests_types(&text.code);
            uses.push(found);
        }
    }
    let likeliest = match uses.iter().min() {
        Some(telling) => telling.meaning().0,
        None => ArgsForm::default(),
    };
    let is_settled = uses.iter().all(|&found| {
        let (form, is_certain, _) = found.meaning();
        is_certain && (form == likeliest || found == Use::Encodes)
    });
    Choice {
        likeliest,
        is_settled,
    }
}

fn tests_types(code: &str) -> bool {
    let tests = ["typeof", "isinstance", "type", "ref"];
    tests.iter().any(|test| has_word(code, test))
}

fn use_in(code: &str) -> Option<Use> {
    // As in `grep '\\"command\\"'`, on the whole input.
    let expects_escapes = code.contains(r#"\\"command"#) || code.contains(r#"\\"path"#);
    if !has_word(code, KEY) {
        return expects_escapes.then_some(Use::SearchesAsText);
    }
    let holders = holders(code);
    let mut uses = Vec::new();
    for holder in &holders {
        for (before, after) in around(code, holder) {
            uses.push(match use_at(before, after) {
                Use::PassesOn if is_indexed_by_callee(code, before) => Use::Indexes,
                other => other,
            });
        }
    }
    if expects_escapes {
        uses.push(Use::SearchesAsText);
    }
    if is_decoded(code, &holders) || is_decoded_by_own_function(code, &holders) {
        let is_also_indexed = around(code, KEY).any(|(before, after)| has_member(before, after));
        uses.push(if is_also_indexed && !tests_types(code) {
            Use::DecodesAndIndexes
        } else {
            Use::Decodes
        });
    }
    uses.into_iter().min()
}

/// What is done at one place with `toolArgs`, or with a variable that holds it.
fn use_at(before: &str, after: &str) -> Use {
    let (lead, rest) = (start_of_line(before), rest_of_line(after));
    // As in `const {toolArgs: {command}} = input`.
    let is_destructured = next_step(before, after).starts_with(":{");
    if has_member(before, after) || is_destructured {
        return Use::Indexes;
    }
    if lead.trim_end_matches(is_path_part).ends_with(" in ") && !lead.contains("for ") {
        return Use::SearchesAsText;
    }
    let callee = callee(lead);
    let method = first_word(next_step(before, after).trim_start_matches('.')).to_owned();
    let is_after_typeof = lead.trim_end_matches(is_path_part).ends_with("typeof ");
    if is_after_typeof || callee == Some("isinstance") {
        let tested = first_word(rest.trim_start_matches(|c| !is_word_part(c)));
        return match tested {
            "string" | "str" => Use::TestsForString,
            _ => Use::Mentions,
        };
    }
    let is_called_with =
        |names: &[&str]| names.contains(&method.as_str()) || names.contains(&callee.unwrap_or(""));
    if is_called_with(&TEXT_FUNCTIONS) {
        return Use::SearchesAsText;
    }
    // A second jq gets JSON in either form.
    let goes_to_jq = rest.contains("| jq") || (lead.contains("jq ") && lead.contains("<<<"));
    if is_called_with(&ENCODERS) || goes_to_jq {
        return Use::Encodes;
    }
    match callee {
        Some(_) => Use::PassesOn,
        None => Use::Mentions,
    }
}

fn is_path_part(character: char) -> bool {
    is_word_part(character) || matches!(character, '.' | '?')
}

/// What follows the value, without spaces: `.get("path")` for `d.get("toolArgs", {}).get("path")`.
fn next_step(before: &str, after: &str) -> String {
    let spaceless = rest_of_line(after).replace(' ', "");
    let mut rest = spaceless.trim_start_matches(['"', '\'']);
    if before.trim_end_matches(['"', '\'']).ends_with("get(") {
        rest = rest.split_once(')').map_or(rest, |(_, closed)| closed);
    }
    for filler in ["]", "}", "or{})", "||{})", "??{})", "//{})", "?", "->", "|"] {
        rest = rest.strip_prefix(filler).unwrap_or(rest);
    }
    rest.to_owned()
}

fn has_member(before: &str, after: &str) -> bool {
    let step = next_step(before, after);
    match step.strip_prefix('.') {
        Some(member) => !member.is_empty() && !TEXT_FUNCTIONS.contains(&first_word(member)),
        None => step.starts_with(['[', '{']),
    }
}

/// The function in whose parentheses a line ends: `parse` for `a = parse(input.get("`.
fn callee(line: &str) -> Option<&str> {
    let mut depth = 0_usize;
    for (at, character) in line.char_indices().rev() {
        match character {
            ')' => depth += 1,
            '(' if depth > 0 => depth -= 1,
            '(' => match last_word(&line[..at]) {
                "" | "get" | "if" => {}
                name => return Some(name),
            },
            ';' => break,
            _ => {}
        }
    }
    None
}

/// `toolArgs` itself, and the variables that it is assigned to.
fn holders(code: &str) -> Vec<&str> {
    let mut holders = vec![KEY];
    for (before, after) in around(code, KEY) {
        if holders.len() > VARIABLE_LIMIT {
            break;
        }
        if !has_member(before, after)
            && let Some(variable) = assigned_variable(window_at_end(before))
            && !holders.contains(&variable)
        {
            holders.push(variable);
        }
    }
    holders
}

/// `raw`, for code that ends in `const raw: string = input.`.
fn assigned_variable(code: &str) -> Option<&str> {
    let statement = code.rsplit(['\n', ';']).next()?;
    let (target, _) = statement.split_once('=')?;
    let name = last_word(target.split(':').next()?.trim_end());
    if name.is_empty() { None } else { Some(name) }
}

/// As in `raw = data["toolArgs"]; args = json.loads(raw)`.
fn is_decoded(code: &str, holders: &[&str]) -> bool {
    decoder_inputs(code)
        .iter()
        .any(|input| holders.iter().any(|holder| uses_whole(input, holder)))
}

/// As in `def parse(text): return json.loads(text)` and `parse(data["toolArgs"])`.
fn is_decoded_by_own_function(code: &str, holders: &[&str]) -> bool {
    let mut functions = Vec::new();
    for holder in holders {
        for (before, after) in around(code, holder) {
            if functions.len() < VARIABLE_LIMIT && !has_member(before, after) {
                functions.extend(callee(start_of_line(before)));
            }
        }
    }
    for function in functions {
        for (parameter, body) in definitions(code, function) {
            if is_decoded(body, &[parameter]) {
                return true;
            }
        }
    }
    false
}

/// Whether the function that is called at the end of `before` reads a member of its parameter.
fn is_indexed_by_callee(code: &str, before: &str) -> bool {
    let Some(function) = callee(start_of_line(before)) else {
        return false;
    };
    for (parameter, body) in definitions(code, function) {
        // A call, such as `check(d.toolArgs)`, is no definition.
        let is_definition = around(body, parameter)
            .next()
            .is_some_and(|(_, after)| after.starts_with([')', ',', ':']));
        let mut later = around(body, parameter).skip(1);
        if is_definition && later.any(|(before, after)| has_member(before, after)) {
            return true;
        }
    }
    false
}

/// The first parameter and the text that follow each mention of `function`.
fn definitions<'a>(code: &'a str, function: &'a str) -> Vec<(&'a str, &'a str)> {
    let mut definitions = Vec::new();
    for (_, after) in around(code, function).take(VARIABLE_LIMIT) {
        let body = window_at_start(after);
        let parameter = first_word(body.trim_start_matches([' ', '=', '(']));
        if !parameter.is_empty() {
            definitions.push((parameter, body));
        }
    }
    definitions
}

/// Whether `code` uses the variable itself, and not only one of its members.
fn uses_whole(code: &str, variable: &str) -> bool {
    around(code, variable).any(|(_, after)| {
        let is_trimmed = after.starts_with(".trim") || after.starts_with(".strip");
        is_trimmed || !after.starts_with(['[', '.'])
    })
}

/// Each piece of `code` that feeds a JSON decoder.
fn decoder_inputs(code: &str) -> Vec<&str> {
    let mut inputs = Vec::new();
    for decoder in CALLED_DECODERS {
        for (_, after) in around(code, decoder) {
            let input = parenthesized(window_at_start(after));
            // Decoding what was just encoded only makes a copy.
            if !has_word(input, "stringify") && !has_word(input, "dumps") {
                inputs.push(input);
            }
        }
    }
    for decoder in PIPED_DECODERS {
        for (before, after) in around(code, decoder) {
            inputs.push(pipeline_at_end(window_at_end(before)));
            inputs.extend(rest_of_line(after).split("<<<").nth(1));
        }
    }
    inputs
}

/// `echo "$ARGS" | jq '`, for code that ends in `P=$(echo "$ARGS" | jq '`.
fn pipeline_at_end(code: &str) -> &str {
    // A jq program may span lines, so the pipeline starts on the line of the nearest `jq`.
    let jq = code.rfind("jq").unwrap_or(code.len());
    let line_start = code[..jq].rfind('\n').map_or(0, |newline| newline + 1);
    let pipeline = &code[line_start..];
    match pipeline.split_once("=$(") {
        Some((_, value)) => value,
        None => pipeline,
    }
}

/// What stands inside the parentheses that `code` starts with.
fn parenthesized(code: &str) -> &str {
    let mut depth = 0;
    for (at, character) in code.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return &code[..at];
        }
    }
    code
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Use::*;
    use super::*;

    #[test]
    fn each_way_to_take_the_arguments_is_told_apart() {
        #[rustfmt::skip]
        let cases = [
            ("jq -r '.toolArgs | fromjson | .command'", Decodes),
            ("jq -r '\n  .toolArgs\n  | fromjson\n  | .path'", Decodes),
            ("A=$(jq .toolArgs)\nP=$(echo \"$A\" | jq -r 'fromjson | .path')", Decodes),
            ("A=$(jq .toolArgs)\njq -r 'fromjson | .path' <<< \"$A\"", Decodes),
            ("const args = JSON.parse(input.toolArgs || '{}')", Decodes),
            ("const { toolArgs } = JSON.parse(raw); const args = JSON.parse(toolArgs)", Decodes),
            ("JSON.parse(input.toolArgs).command", Decodes),
            ("args = json.loads(json.load(sys.stdin)['toolArgs'])", Decodes),
            ("raw: str = data.get('toolArgs', '{}')\nargs = json.loads(raw)", Decodes),
            ("def read(text):\n  return json.loads(text)\na = read(d.get('toolArgs'))", Decodes),
            ("if (typeof e.toolArgs !== 'string') deny()", TestsForString),
            ("a = d['toolArgs']\nif isinstance(a, str): a = load(a)", TestsForString),
            ("jq '.toolArgs.path'\njq '.toolArgs | fromjson'", DecodesAndIndexes),
            ("/rm -rf/.test(d.toolArgs)", SearchesAsText),
            ("d.get('toolArgs', '').lower()", SearchesAsText),
            ("jq -e '.toolArgs | test(\"rm\")'", SearchesAsText),
            ("jq -r .toolArgs.path", Indexes),
            ("jq -R 'fromjson | .toolArgs.path'", Indexes),
            ("const path = JSON.parse(readFileSync(0, 'utf8')).toolArgs.path", Indexes),
            ("c = (d.get('toolArgs') or {}).get('command')\nisinstance(c, str)", Indexes),
            ("const args = input.toolArgs;\nargs?.command", Indexes),
            ("$call->{toolArgs}->{command}", Indexes),
            ("A=$(jq -r .toolArgs)\necho \"$A\" | jq -r .command", Encodes),
            ("JSON.stringify(input.toolArgs)", Encodes),
            ("JSON.parse(JSON.stringify(input.toolArgs))", Encodes),
            ("const a = imported(input.toolArgs); a.command", PassesOn),
            ("imported(input['toolArgs'])['command']", PassesOn),
            ("args = json.loads(sys.stdin.read())['toolArgs']", Mentions),
            ("'rm' in d['toolArgs']", Mentions),
            ("a = d['toolArgs']\nprint(str(a))\nif 'rm' in a: deny()", SearchesAsText),
            ("d.toolArgs.length > 0", SearchesAsText),
            ("const { toolArgs: { command } } = input", Indexes),
            ("const check = (a) => { a.command }\ncheck(d.toolArgs)", Indexes),
        ];
        for (code, expected) in cases {
            assert_eq!(use_in(code), Some(expected), "{code}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_code_that_names_the_key_has_a_use(before in "[a-cé (){}=;.'\n]{0,300}", after in "[a-cé (){}=;.'\n]{0,300}") {
            let code = format!("{before} toolArgs {after}");
            prop_assert!(use_in(&code).is_some());
        }
    }
}
