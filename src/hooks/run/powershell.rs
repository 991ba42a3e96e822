//! Running a line in PowerShell, so that its input, output and exit code pass as they do through bash.

use std::collections::BTreeMap;

use crate::sys::programs;

const OPTIONS: [&str; 5] = [
    "-NoLogo",
    "-NoProfile",
    "-NonInteractive",
    "-ExecutionPolicy",
    "Bypass",
];
/// The default is a legacy code page. A locked-down PowerShell refuses this, and the hook still runs.
const USE_UTF8: &str = "try { $OutputEncoding = [Console]::InputEncoding = [Console]::OutputEncoding = \
    [Text.UTF8Encoding]::new($false) } catch {}";
/// `-Command` alone turns every failure into 1, and a guard denies with 2.
const PASS_ON_EXIT_CODE: &str =
    "if (-not $?) { if ($LASTEXITCODE) { exit $LASTEXITCODE }; exit 1 }";
const CONSOLE_READS: [&str; 3] = [
    "console]::in.",
    "console]::openstandardinput",
    "console]::read",
];
/// Pipes stdin to what follows.
const FEEDER: &str = "[Console]::In.ReadToEnd() |";
/// PowerShell takes each of these for a single quote.
const QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// The arguments that run `line`, with `starter` before it. It may name `variables` as bash would.
pub fn arguments(
    starter: Option<&String>,
    line: &str,
    variables: &BTreeMap<String, String>,
) -> Vec<String> {
    let line = &with_whole_paths(line);
    let mut statements = vec![USE_UTF8.to_owned()];
    for name in variables.keys() {
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_plain
            && (line.contains(&format!("${name}")) || line.contains(&format!("${{{name}}}")))
        {
            statements.push(format!("${name} = $env:{name}"));
        }
    }
    let call = match starter {
        // A program takes the script as its argument.
        Some(program) if program != FEEDER => line.trim().trim_start_matches('&').to_owned(),
        _ => as_a_call(line.trim()),
    };
    let starter = starter.map(|word| called(word)).unwrap_or_default();
    statements.push(format!("{starter} {call}"));
    statements.push(PASS_ON_EXIT_CODE.to_owned());
    let mut arguments = Vec::from(OPTIONS.map(str::to_owned));
    arguments.extend(["-Command".to_owned(), statements.join("\n")]);
    arguments
}

/// By its bare name, `bash` may be WSL's.
fn called(starter: &str) -> String {
    match starter {
        "bash" | "sh" => format!(
            "& {}",
            quote(&programs::locate(starter, ".".as_ref()).to_string_lossy())
        ),
        _ => starter.to_owned(),
    }
}

/// Bash joins `"$DIR"/guard.py` into one word, and PowerShell does not. This gives `"$DIR/guard.py"`.
fn with_whole_paths(line: &str) -> String {
    let mut words = Vec::new();
    for word in line.split(' ') {
        words.push(match word.split_once("\"/") {
            Some((variable, rest))
                if variable.starts_with("\"$") && !rest.contains(['"', ';', '|', ')']) =>
            {
                format!("{variable}/{rest}\"")
            }
            _ => word.to_owned(),
        });
    }
    words.join(" ")
}

/// PowerShell would print `"./my guard.ps1"` and succeed, and takes `$DIR/guard.ps1` for a division.
fn as_a_call(line: &str) -> String {
    let is_script = |word: &str| {
        [".ps1", ".exe", ".cmd", ".bat"]
            .iter()
            .any(|end| word.to_lowercase().ends_with(end))
    };
    if let Some(mark) = line
        .chars()
        .next()
        .filter(|mark| ['"', '\''].contains(mark))
    {
        let quoted = line[1..].split(mark).next().unwrap_or_default();
        return if is_script(quoted) {
            format!("& {line}")
        } else {
            line.to_owned()
        };
    }
    match line.split_whitespace().next() {
        Some(first) if first.starts_with('$') && is_script(first) && !first.contains('=') => {
            format!("& \"{first}\"{}", &line[first.len()..])
        }
        _ => line.to_owned(),
    }
}

/// The words to put before a script, to run it with no line around it.
pub fn file_runner() -> Vec<String> {
    let mut words = vec![programs::powershell().to_string_lossy().into_owned()];
    words.extend(OPTIONS.map(str::to_owned));
    words.push("-File".to_owned());
    words
}

/// What must stand before a script with this text, for it to get its input. One that reads `$input`
/// has only what is piped to it, and one that reads the console only what is not.
pub fn feeder_for(script: &str) -> Vec<String> {
    let script = script.to_lowercase();
    let reads_the_pipe = script
        .split("$input")
        .skip(1)
        .any(|after| !after.starts_with(|c: char| c.is_alphanumeric() || c == '_'));
    let reads_the_console = CONSOLE_READS.iter().any(|read| script.contains(read));
    if reads_the_pipe && !reads_the_console {
        return vec![FEEDER.to_owned()];
    }
    Vec::new()
}

pub fn quote(word: &str) -> String {
    let mut quoted = String::from("'");
    for letter in word.chars() {
        if QUOTES.contains(&letter) {
            quoted.push(letter);
        }
        quoted.push(letter);
    }
    quoted + "'"
}

/// Near enough to bash for finding the files that it names.
pub fn like_bash(line: &str) -> String {
    line.replace('\\', "/")
        .replace("$env:", "$")
        .replace("${env:", "${")
}
