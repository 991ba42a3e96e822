//! An `envFile`, as VS Code reads it: `export NAME="a b" # note`. No `$` is expanded.

pub fn assignments(text: &str) -> Vec<(String, String)> {
    let mut assignments = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        if let Some((name, _)) = first_line(rest).split_once('=')
            && !name.starts_with('#')
        {
            let (value, after) = value_at(rest[name.len() + 1..].trim_start_matches([' ', '\t']));
            assignments.push((name.trim_start_matches("export ").trim().to_owned(), value));
            rest = after;
        }
        rest = rest[first_line(rest).len()..].trim_start();
    }
    assignments
}

/// The value that `text` starts with, and what follows. In quotes it may take several lines.
fn value_at(text: &str) -> (String, &str) {
    if let Some(inner) = text.strip_prefix('\'')
        && let Some((value, after)) = inner.split_once('\'')
    {
        return (value.to_owned(), after);
    }
    if let Some(inner) = text.strip_prefix('"') {
        for (end, _) in inner.match_indices('"') {
            if !inner[..end].ends_with('\\') {
                return (
                    inner[..end].replace("\\n", "\n").replace("\\\"", "\""),
                    &inner[end + 1..],
                );
            }
        }
    }
    let line = first_line(text);
    let value = line.split(" #").next().unwrap_or(line);
    (value.trim_end().to_owned(), text)
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or(text)
}
