//! Which lines of a file a report must not quote, since it may end up in a CI log.

use crate::command::Secrets;
use crate::path::{FilePath, is_markdown};
use crate::text::is_hidden_character;

#[rustfmt::skip]
const COMMAND_KEYS: [&str; 8] = ["bash", "command", "powershell", "linux", "osx", "windows", "args", "url"];
const SERVER_KEYS: [&str; 3] = ["mcp-servers", "mcpServers", "mcpInputs"];

/// Whether the line at `index` may be part of an MCP server or an `env`, or holds a command's token or
/// a character that would act on a terminal. The file need not parse.
pub fn is_withheld(path: &FilePath, lines: &[&str], index: usize) -> bool {
    let Some(line) = lines.get(index) else {
        return true;
    };
    // In a header, a value ends with its indentation. In broken JSON nothing is sure to end it.
    let mut above = &lines[..=index];
    if is_markdown(path.full()) {
        let outermost = above
            .iter()
            .rposition(|own| own.starts_with(char::is_alphabetic));
        above = &above[outermost.unwrap_or(0)..];
    } else if path.file_name().to_lowercase().contains("mcp") {
        return true;
    }
    let opens_secrets =
        |own: &&str| SERVER_KEYS.iter().any(|key| own.contains(key)) || has_env_key(own);
    let is_hidden = |own: char| is_hidden_character(own) && own != '\t';
    above.iter().any(opens_secrets)
        || has_secret_in_command(line)
        || line.trim_end_matches(['\r', '\n']).contains(is_hidden)
}

fn has_env_key(line: &str) -> bool {
    let line = line.to_lowercase();
    let mut followers = line.split("env").skip(1);
    followers.any(|rest| {
        rest.trim_start()
            .starts_with(['"', '\'', '”', ':', '=', '{'])
    })
}

fn has_secret_in_command(line: &str) -> bool {
    if !COMMAND_KEYS.iter().any(|key| line.contains(key)) {
        return false;
    }
    let words = line.replace(['"', '\'', ',', '\\'], " ");
    Secrets::in_line(&words).mask(&words) != words
}
