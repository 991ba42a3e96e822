//! A hook's `matcher`: a JavaScript regular expression for a whole name.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use regress::Regex;

const LENGTH_LIMIT: usize = 2048;
const TIME_LIMIT: Duration = Duration::from_millis(500);

/// The expression backtracks too much to tell.
pub struct TooSlow;

fn is_list_of_names(matcher: &str) -> bool {
    matcher
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_-|/ ".contains(c))
}

pub fn validate(matcher: &str) -> Result<(), String> {
    if is_list_of_names(matcher) {
        return Ok(());
    }
    if matcher.len() > LENGTH_LIMIT {
        return Err(format!(
            "it is longer than the limit of {LENGTH_LIMIT} bytes"
        ));
    }
    Regex::new(matcher)
        .map(drop)
        .map_err(|error| error.to_string())
}

pub fn matches(matcher: &str, names: &[String]) -> Result<bool, TooSlow> {
    if is_list_of_names(matcher) {
        return Ok(matcher
            .split('|')
            .any(|listed| names.iter().any(|name| name == listed.trim())));
    }
    // A search cannot be interrupted, so a slow one is left behind on its thread.
    let (whole, names) = (format!("^(?:{matcher})$"), names.to_vec());
    let (sender, receiver) = mpsc::channel();
    let search = move || {
        sender.send(Regex::new(&whole).map_or(true, |regex| {
            names.iter().any(|name| regex.find(name).is_some())
        }))
    };
    thread::Builder::new().spawn(search).map_err(|_| TooSlow)?;
    receiver.recv_timeout(TIME_LIMIT).map_err(|_| TooSlow)
}
