//! Whether a hook takes `toolArgs` as a string of JSON, as older versions of Copilot CLI sent it.
//!
//! It does only if its code parses that very value: directly, through a variable or through a helper
//! function. In any doubt it gets an object.

use crate::command::Reach;
use crate::command::search::{
    around, first_word, has_word, is_word_part, last_word, rest_of_line, start_of_line,
    window_at_end, window_at_start,
};
use crate::hooks::input::detection::Detection;
use crate::workspace::settings::ArgsForm;

const KEY: &str = "toolArgs";
/// How many places of one word are looked at.
const PLACE_LIMIT: usize = 32;
/// These take their input in parentheses, or after a space.
#[rustfmt::skip]
const CALLED_PARSERS: [&str; 6] = [
    "JSON.parse", "loads", "decode_json", "json_decode", "from_json", "ConvertFrom-Json",
];
/// These take their input from a pipe.
const PIPED_PARSERS: [&str; 2] = ["fromjson", "ConvertFrom-Json"];

#[rustfmt::skip]
const STRING_MEMBERS: [&str; 5] = ["trim", "strip", "length", "startsWith", "startswith"];

/// What code does with a value at one place.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Parses,
    ReadsMember,
    Other,
}

pub fn find(reach: &Reach, detection: &mut Detection) -> ArgsForm {
    let codes: Vec<&str> = reach.texts.iter().map(|text| text.code.as_str()).collect();
    let Some(parser) = parsing_text(&codes).map(|place| &reach.texts[place]) else {
        return ArgsForm::Object;
    };
    detection
        .lines
        .push(format!("{} parses `toolArgs` as JSON", parser.name));
    let type_tests = ["typeof", "isinstance", "type", "ref"];
    detection.takes_only_a_string = !type_tests.iter().any(|test| has_word(&parser.code, test));
    ArgsForm::String
}

/// The place of the first code that parses `toolArgs`. `None` if any code reads a member of it.
fn parsing_text(codes: &[&str]) -> Option<usize> {
    let mut parser = None;
    for (place, code) in codes.iter().enumerate() {
        for (before, after) in around(code, KEY).take(PLACE_LIMIT) {
            let used = match (use_at(before, after, codes), assigned_variable(before)) {
                (Use::Other, Some(variable)) => first_use(variable, after, codes),
                (used, _) => used,
            };
            match used {
                Use::ReadsMember => return None,
                Use::Parses => parser = parser.or(Some(place)),
                Use::Other => {}
            }
        }
    }
    parser
}

/// Whichever comes first in `code`: parsing the variable, or reading a member of it.
fn first_use(variable: &str, code: &str, helpers: &[&str]) -> Use {
    for (before, after) in around(code, variable).take(PLACE_LIMIT) {
        let is_a_member = before.ends_with(['.', '"', '\'']);
        let used = use_at(before, after, helpers);
        if used != Use::Other && !is_a_member {
            return used;
        }
    }
    Use::Other
}

/// `helpers` is the code in which a function that gets the value may be defined.
fn use_at(before: &str, after: &str, helpers: &[&str]) -> Use {
    let next = next_step(before, after);
    let member = next.strip_prefix('.').map(first_word);
    if member.is_some_and(|name| !STRING_MEMBERS.contains(&name)) || next.starts_with(['[', '{']) {
        return Use::ReadsMember;
    }
    let mut lead = before_expression(before);
    // The call may open on the line before.
    if lead.trim().is_empty() {
        let earlier_lines = before.rsplit_once('\n').map_or("", |(earlier, _)| earlier);
        lead = Some(earlier_lines.trim_end())
            .filter(|lines| lines.ends_with('('))
            .unwrap_or(lead);
    }
    let callee = lead.trim_end_matches(['(', ' ']);
    let is_parsed = CALLED_PARSERS.iter().any(|parser| callee.ends_with(parser))
        || PIPED_PARSERS.iter().any(|parser| next.starts_with(parser))
        || is_fed_to_fromjson(before, after)
        || (lead.ends_with('(') && is_a_parser(last_word(callee), helpers));
    if is_parsed { Use::Parses } else { Use::Other }
}

/// What follows the value, without spaces, closing brackets and a default: `.get("path")` for
/// `d.get("toolArgs", {}).get("path")`, and `fromjson` for `(.toolArgs // "{}") | fromjson`.
fn next_step(before: &str, after: &str) -> String {
    let joined = window_at_start(after)
        .replace("\n|", "|")
        .replace("|\n", "|");
    let spaceless = rest_of_line(&joined).replace([' ', '\\'], "");
    let mut rest = spaceless.trim_start_matches(['"', '\'']);
    if before.trim_end_matches(['"', '\'']).ends_with("get(") {
        rest = rest.split_once(')').map_or(rest, |(_, closed)| closed);
    }
    #[rustfmt::skip]
    let fillers = [
        "]", "}", "?", "or{})", "||{})", "??{})", "//{})", "//{}", "//\"{}\")", "//\"{}\"", "//empty",
        "?", "->", "|", "(", "try",
    ];
    for filler in fillers {
        rest = rest.strip_prefix(filler).unwrap_or(rest);
    }
    rest.to_owned()
}

/// The code before the expression that the value ends: `x = ` for `x = read(stdin).get("`.
fn before_expression(before: &str) -> &str {
    let line = start_of_line(before).trim_end_matches(['"', '\'', '\\']);
    let line = line.strip_suffix("get(").unwrap_or(line);
    let mut depth = 0;
    for (at, character) in line.char_indices().rev() {
        match character {
            ')' => depth += 1,
            '(' if depth > 0 => depth -= 1,
            _ if depth > 0 || is_word_part(character) || "$.?[]{->".contains(character) => {}
            _ => return &line[..at + character.len_utf8()],
        }
    }
    ""
}

/// `raw`, for `const raw: string = input.` and for `raw=$(jq -r '.`.
fn assigned_variable(before: &str) -> Option<&str> {
    let target = match start_of_line(before).split_once("=$(") {
        Some((target, _)) => target,
        None => before_expression(before)
            .trim_end_matches(['(', ' '])
            .strip_suffix('=')?,
    };
    let statement = target.rsplit([';', '{', ',']).next()?;
    // The first is for a variable with a type, and the second for `try: raw =`.
    let untyped = statement.rsplit_once(": ").map(|(name, _)| name);
    let name = untyped
        .filter(|name| !["try", "else"].contains(name))
        .unwrap_or(statement);
    Some(last_word(name.trim_end())).filter(|name| !name.is_empty())
}

/// As in `echo "$ARGS" | jq 'fromjson | .path'` and `jq fromjson <<< "$ARGS"`.
fn is_fed_to_fromjson(before: &str, after: &str) -> bool {
    let lead = start_of_line(before);
    let jq_call = if lead.trim_end_matches(['"', '$', '{', ' ']).ends_with("<<<") {
        lead.rsplit_once("jq ").map(|(_, call)| call)
    } else {
        let piped = rest_of_line(after).trim_start_matches(['"', '\'', '}', ' ', '|']);
        piped.strip_prefix("jq ")
    };
    let mut words = jq_call.unwrap_or_default().split_whitespace();
    // With `-R`, jq takes any JSON for a string.
    let program = words.find(|word| !word.starts_with('-') || word.contains('R'));
    program.is_some_and(|word| {
        word.trim_start_matches(['\'', '"', '('])
            .starts_with("fromjson")
    })
}

/// Whether `codes` define `function`, and it parses its first parameter.
fn is_a_parser(function: &str, codes: &[&str]) -> bool {
    for code in codes.iter().filter(|_| !function.is_empty()) {
        for (before, after) in around(code, function).take(PLACE_LIMIT) {
            let keyword = last_word(window_at_end(before).trim_end());
            let is_definition = ["def", "function", "const", "let", "var"].contains(&keyword);
            let signature = window_at_start(after).trim_start_matches([' ', '=']);
            let signature = signature
                .trim_start_matches("function")
                .trim_start_matches([' ', '(', '$']);
            let parameter = first_word(signature);
            if !is_definition || parameter.is_empty() {
                continue;
            }
            let mut body = &signature[parameter.len()..];
            for next_definition in ["\ndef ", "function "] {
                body = body.split(next_definition).next().unwrap_or(body);
            }
            if first_use(parameter, body, &[]) == Use::Parses {
                return true;
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::command::{Language, TextFile};

    fn takes_a_string(file: &str, code: &str) -> bool {
        let text = TextFile::new(file, code, Language::Code, Some(file.as_ref()));
        parsing_text(&[&text.code]).is_some()
    }

    #[test]
    fn code_that_parses_that_very_value_gets_a_string() {
        #[rustfmt::skip]
        let cases = [
            ("g.sh", "jq -r '.toolArgs | fromjson | .command'"),
            ("g.sh", "jq -r '\n  .toolArgs\n  | fromjson\n  | .path'"),
            ("g.sh", "jq -r '(.toolArgs // \"{}\") | fromjson | .path'"),
            ("g.sh", "jq -r '.toolArgs' | jq -r 'fromjson | .path'"),
            ("g.sh", "A=$(jq .toolArgs)\nP=$(echo \"$A\" | jq -r 'fromjson | .path')"),
            ("g.sh", "A=$(jq .toolArgs)\njq -r 'fromjson | .path' <<< \"$A\""),
            ("g.js", "const args = JSON.parse(input.toolArgs || '{}')"),
            ("g.js", "const { toolArgs } = JSON.parse(raw); const args = JSON.parse(toolArgs)"),
            ("g.js", "JSON.parse(input.toolArgs).command"),
            ("g.js", "function J(e,t){try{return JSON.parse(e)}catch{}}let r=J(e.toolArgs,n)"),
            ("g.js", "const safe = (s) => JSON.parse(s.trim())\nsafe(d?.toolArgs)"),
            ("g.py", "args = json.loads(json.load(sys.stdin)['toolArgs'])"),
            ("g.py", "raw: str = data.get('toolArgs', '{}')\nargs = json.loads(raw)"),
            ("g.py", "def read(text):\n  return json.loads(text)\na = read(d.get('toolArgs'))"),
            ("g.py", "from json import loads\na = loads(\n    d['toolArgs']\n)"),
            ("g.js", "if (d.toolArgs.length) a = JSON.parse(d.toolArgs)"),
            ("g.pl", "my $args = decode_json($in->{toolArgs} // '{}');"),
            ("g.ps1", "$a = $call.toolArgs | ConvertFrom-Json"),
        ];
        for (file, code) in cases {
            assert!(takes_a_string(file, code), "{code}");
        }
    }

    #[test]
    fn any_other_code_gets_an_object() {
        #[rustfmt::skip]
        let cases = [
            ("g.sh", "jq -R 'fromjson | .toolArgs.path'"),
            ("g.sh", "jq '.toolArgs.path // (.toolArgs | fromjson | .path)'"),
            ("g.sh", "A=$(jq -c .toolArgs)\necho \"$A\" | jq -R 'fromjson | .path'"),
            ("g.sh", "A=$(jq -c .toolArgs)\npython3 -c \"json.loads('''$A''')\""),
            ("g.sh", "jq -e '.toolArgs | test(\"rm\")' # not .toolArgs | fromjson"),
            ("g.js", "JSON.parse(readFileSync(0, 'utf8')).toolArgs.path"),
            ("g.js", "JSON.parse(JSON.stringify(input.toolArgs))"),
            ("g.js", "const s = JSON.stringify(d.toolArgs); JSON.parse(s)"),
            ("g.js", "if (typeof e.toolArgs !== 'string') deny()"),
            ("g.js", "/*\nJSON.parse(d.toolArgs)\n*/\ncheck(d.toolArgs) // JSON.parse(d.toolArgs)"),
            ("g.js", "JSON.parse(d.toolArgs.body)"),
            ("g.py", "def f():\n  '''\n  json.loads(d['toolArgs'])\n  '''\n  return d['toolArgs']"),
            ("g.py", "d = json.loads(d)\nd = d['toolArgs']\nprint(d)"),
            ("g.py", "a = d['toolArgs']\nif isinstance(a, str): a = {}"),
            ("g.py", "a = d['toolArgs']\nc = a.get('file_text')\na = c\njson.loads(a)"),
            ("g.py", "def of(a):\n  return str(a)\ndef read(a):\n  json.loads(a)\nof(d['toolArgs'])"),
        ];
        for (file, code) in cases {
            assert!(!takes_a_string(file, code), "{code}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn code_with_no_parser_gets_an_object(before in "[a-cé (){}=;.'\n]{0,300}", after in "[a-cé (){}=;.'\n]{0,300}") {
            let code = format!("{before} toolArgs {after}");
            prop_assert!(!takes_a_string("g.py", &code));
        }
    }
}
