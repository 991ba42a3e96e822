//! What the text of a script, in any language, shows about the input that it expects.

/// How many bytes to either side of a word are searched, which keeps the whole search linear.
const WINDOW: usize = 200;
const VARIABLE_LIMIT: usize = 16;
/// Decoders that take their input in parentheses.
const CALLED_DECODERS: [&str; 4] = ["JSON.parse", "json.loads", "decode_json", "json_decode"];
/// Decoders that take their input from a pipe.
const PIPED_DECODERS: [&str; 2] = ["fromjson", "ConvertFrom-Json"];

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

/// Whether `name` stands as a value: quoted, in a `case` or regex alternative, or after `=`. That
/// tells it from prose and from a call such as `fs.readFile(`.
pub fn compares_with(code: &str, name: &str) -> bool {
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

/// Whether `toolArgs`, or a variable that holds it, is handed to a JSON decoder, as in
/// `raw = data["toolArgs"]; args = json.loads(raw)`.
pub fn decodes_tool_args(code: &str) -> bool {
    let holders = holders_of_tool_args(code);
    decoder_inputs(code)
        .iter()
        .any(|input| holders.iter().any(|holder| uses_whole(input, holder)))
}

/// `toolArgs` itself, and the variables that it is assigned to.
fn holders_of_tool_args(code: &str) -> Vec<&str> {
    let mut holders = vec!["toolArgs"];
    for (before, after) in around(code, "toolArgs") {
        if holders.len() > VARIABLE_LIMIT {
            break;
        }
        if !after.starts_with('.') {
            holders.extend(assigned_variable(window_at_end(before)));
        }
    }
    holders
}

/// `raw`, for code that ends in `const raw: string = input.`.
fn assigned_variable(code: &str) -> Option<&str> {
    let statement = code.rsplit(['\n', ';']).next()?;
    let (target, _) = statement.split_once('=')?;
    let untyped = target.split(':').next()?.trim_end();
    let name = untyped.rsplit(|c| !is_word_part(c)).next()?;
    if name.is_empty() { None } else { Some(name) }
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
            inputs.push(parenthesized(window_at_start(after)));
        }
    }
    for decoder in PIPED_DECODERS {
        for (before, after) in around(code, decoder) {
            inputs.push(pipeline_at_end(window_at_end(before)));
            inputs.extend(here_string(window_at_start(after)));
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

/// What follows `<<<` on the first line.
fn here_string(code: &str) -> Option<&str> {
    let (_, input) = code.lines().next()?.split_once("<<<")?;
    Some(input)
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

fn window_at_start(code: &str) -> &str {
    &code[..code.floor_char_boundary(WINDOW)]
}

fn window_at_end(code: &str) -> &str {
    &code[code.floor_char_boundary(code.len().saturating_sub(WINDOW))..]
}
