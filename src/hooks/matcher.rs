//! A hook's `matcher`: a JavaScript regular expression for a whole name.

use std::fmt;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use regress::Regex;

const LENGTH_LIMIT: usize = 2048;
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

    /// An error says why it is not valid.
    pub fn validate(&self) -> Result<(), String> {
        if self.is_list_of_names() {
            return Ok(());
        }
        if self.pattern.len() > LENGTH_LIMIT {
            return Err(format!(
                "it is longer than the limit of {LENGTH_LIMIT} bytes"
            ));
        }
        Regex::new(&self.pattern).map_err(|error| error.to_string())?;
        Ok(())
    }

    /// Whether it matches any of `names`. One that is not valid matches, so that no guard is
    /// skipped by a fault.
    pub fn matches(&self, names: &[String]) -> Result<bool, TooSlow> {
        if self.is_list_of_names() {
            let mut listed = self.pattern.split('|').map(str::trim);
            return Ok(listed.any(|listed| names.iter().any(|name| name == listed)));
        }
        // A search cannot be interrupted, so a slow one is left behind on its thread.
        let whole = format!("^(?:{})$", self.pattern);
        let names = names.to_vec();
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || sender.send(search(&whole, &names)))
            .map_err(|_| TooSlow)?;
        receiver.recv_timeout(TIME_LIMIT).map_err(|_| TooSlow)
    }

    /// As in `bash | edit`.
    fn is_list_of_names(&self) -> bool {
        self.pattern
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-|/ ".contains(c))
    }
}

impl fmt::Display for Matcher {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.pattern)
    }
}

fn search(pattern: &str, names: &[String]) -> bool {
    let Ok(regex) = Regex::new(pattern) else {
        return true;
    };
    names.iter().any(|name| regex.find(name).is_some())
}
