//! Matching a shell command against the text of a `Bash(...)` rule.

use wildmatch::WildMatchPattern;

use crate::text::one_line;

/// `?` is plain text in a rule.
pub type Wildcards = WildMatchPattern<'*', '\0'>;

pub struct CommandPattern {
    text: String,
    /// Each way in which the text may be meant.
    readings: Vec<Wildcards>,
}

impl CommandPattern {
    pub fn new(specifier: &str) -> Self {
        let text = one_line(&specifier.replace(":*", " *"));
        // In `deploy:*` the colon may be part of a name, and in `if=:*` no space is meant.
        let mut readings = vec![text.clone(), specifier.to_owned()];
        if let Some(start) = text.strip_suffix(" *") {
            readings.push(start.to_owned());
            if start.ends_with(['=', '/']) {
                readings.push(format!("{start}*"));
            }
        }
        // A command's words have lost their quotes, and a pipeline has a space around each `|`.
        readings.push(one_line(&text.replace(['"', '\''], "").replace('|', " | ")));
        Self {
            readings: readings.iter().map(|text| Wildcards::new(text)).collect(),
            text,
        }
    }

    pub fn matches(&self, command: &str) -> bool {
        self.readings.iter().any(|reading| reading.matches(command))
    }

    /// Whether it has an operator or an assignment, and so is about more than one command's words.
    pub fn is_compound(&self) -> bool {
        self.text.contains(['|', '&', ';', '<', '>', '='])
    }

    /// Whether a variable or a substitution could make it match, as in `git $ACTION`.
    pub fn may_match(&self, command: &str) -> bool {
        let literal_start = command.split_once(['$', '`']).map(|(start, _)| start);
        literal_start.is_some_and(|start| self.text.starts_with(start))
    }
}
