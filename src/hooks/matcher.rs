//! A hook's `matcher`: a list of names, or a JavaScript regular expression.

use std::fmt;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use regress::Regex;

use super::clients::ClientProfile;

const LENGTH_LIMIT: usize = 2048;
/// A list of names needs no compiling, but each hook of a group holds a copy.
const LIST_LENGTH_LIMIT: usize = 16 << 10;
const TIME_LIMIT: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq)]
pub struct Matcher {
    pattern: String,
}

/// The expression backtracks too much to tell.
pub struct TooSlow;

impl Matcher {
    pub fn new(pattern: String) -> Self {
        Self { pattern }
    }

    pub fn is_list(&self) -> bool {
        is_list_of_names(&self.pattern)
    }

    /// Whether it matches the whole of any of `names`. One that is not valid matches, so that no
    /// guard is skipped by a fault.
    pub fn matches(&self, names: &[String]) -> Result<bool, TooSlow> {
        if self.is_list() {
            let mut listed = self.pattern.split(['|', ',']).map(str::trim);
            return Ok(listed.any(|listed| names.iter().any(|name| name == listed)));
        }
        search_in_time(format!("^(?:{})$", self.pattern), names.to_vec())
    }

    /// As a client with `profile` means it. `own_name` is that client's, and `names` are every
    /// client's for the same thing.
    pub fn matches_in(
        &self,
        profile: &ClientProfile,
        own_name: &str,
        names: &[String],
    ) -> Result<bool, TooSlow> {
        let own = vec![own_name.to_owned()];
        // `(?!view).*` must not match through the name `Read`.
        let excludes = ["(?!", "(?<!", "[^"]
            .iter()
            .any(|mark| self.pattern.contains(mark));
        if !self.is_list() && !profile.anchors_matchers {
            // Claude's names have capitals, so `^(bash|shell)$` is written for another client.
            let is_for_others = !excludes && !self.pattern.contains(char::is_uppercase);
            Ok(search_in_time(self.pattern.clone(), own)?
                || (is_for_others && self.matches(names)?))
        } else if excludes {
            self.matches(&own)
        } else {
            self.matches(names)
        }
    }
}

/// A search cannot be interrupted, so a slow one is left behind on its thread.
fn search_in_time(pattern: String, names: Vec<String>) -> Result<bool, TooSlow> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new()
        .spawn(move || sender.send(search(&pattern, &names)))
        .map_err(|_| TooSlow)?;
    receiver.recv_timeout(TIME_LIMIT).map_err(|_| TooSlow)
}

pub fn matches_everything(pattern: &str) -> bool {
    matches!(pattern.trim(), "" | "*" | "**")
}

impl fmt::Display for Matcher {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.pattern)
    }
}

/// An error says why `pattern` is not valid.
pub fn validate(pattern: &str) -> Result<(), String> {
    if pattern.len() <= LIST_LENGTH_LIMIT && is_list_of_names(pattern) {
        return Ok(());
    }
    if pattern.len() > LENGTH_LIMIT {
        return Err(format!(
            "it is longer than the limit of {LENGTH_LIMIT} bytes"
        ));
    }
    Regex::new(pattern).map_err(|error| error.to_string())?;
    Ok(())
}

/// Whether validating `pattern` takes compiling it.
pub fn is_compiled(pattern: &str) -> bool {
    pattern.len() <= LENGTH_LIMIT && !is_list_of_names(pattern)
}

/// As in `bash | edit`, or Claude's `Edit, Write`.
pub fn is_list_of_names(pattern: &str) -> bool {
    pattern
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_-|/, ".contains(c))
}

fn search(pattern: &str, names: &[String]) -> bool {
    let Ok(regex) = Regex::new(pattern) else {
        return true;
    };
    names.iter().any(|name| regex.find(name).is_some())
}
