//! An `envFile`, as VS Code reads it: `export NAME="a b" # note` or `NAME: value`. No `$` is expanded.

const QUOTES: [char; 3] = ['"', '\'', '`'];

pub fn assignments(text: &str) -> Vec<(String, String)> {
    let lines: Vec<&str> = text.lines().collect();
    let mut assignments = Vec::new();
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        next += 1;
        let line = without_comment(line.trim());
        let line = line.strip_prefix("export ").unwrap_or(line);
        let Some((name, value)) = line.split_once(['=', ':']) else {
            continue;
        };
        let mut value = value.trim().to_owned();
        if let Some(more) = continuation(&value, &lines[next..]) {
            next += more.len();
            value = format!("{value}\n{}", more.join("\n"));
        }
        if !name.trim().is_empty() {
            assignments.push((name.trim().to_owned(), unquoted(&value)));
        }
    }
    assignments
}

/// The further lines of a value such as a PEM key, which VS Code cannot read. The next quote must
/// end its line, so that a forgotten one does not swallow the assignments below.
fn continuation<'a>(value: &str, below: &[&'a str]) -> Option<Vec<&'a str>> {
    let quote = value.chars().next().filter(|c| QUOTES.contains(c))?;
    if value[1..].contains(quote) {
        return None;
    }
    let last = below.iter().position(|line| line.contains(quote))?;
    let (end, after) = below[last].split_at(below[last].find(quote)? + 1);
    let after = after.trim_start();
    (after.is_empty() || after.starts_with('#')).then(|| [&below[..last], &[end]].concat())
}

fn without_comment(line: &str) -> &str {
    let mut open = None;
    for (at, character) in line.char_indices() {
        match open {
            None if character == '#' => return &line[..at],
            None if QUOTES.contains(&character) => open = Some(character),
            Some(quote) if character == quote && !line[..at].ends_with('\\') => open = None,
            _ => {}
        }
    }
    line
}

fn unquoted(value: &str) -> String {
    for quote in QUOTES {
        let inner = value.strip_prefix(quote);
        match inner.and_then(|inner| inner.strip_suffix(quote)) {
            Some(inner) if quote == '"' => return inner.replace("\\n", "\n").replace("\\r", "\r"),
            Some(inner) => return inner.to_owned(),
            None => {}
        }
    }
    value.to_owned()
}
