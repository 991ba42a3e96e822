//! Which lines of a file a report must not quote, since it may end up in a CI log.

use crate::command::Secrets;
use crate::path::{FilePath, is_markdown};
use crate::text::is_hidden_character;

#[rustfmt::skip]
const COMMAND_KEYS: [&str; 8] = ["bash", "command", "powershell", "linux", "osx", "windows", "args", "url"];
const SERVER_KEYS: [&str; 3] = ["mcp-servers", "mcpServers", "mcpInputs"];

/// For each of a file's first `lines`, whether it may be part of an MCP server or an `env`, or
/// holds a command's token or a character that would act on a terminal. The file need not parse.
pub fn withheld_lines(path: &FilePath, lines: &[&str]) -> Vec<bool> {
    let name = path.file_name().to_lowercase();
    let has_header = is_markdown(path.full());
    let mut is_secret = name.contains("mcp") && !has_header;
    let mut withheld = Vec::new();
    for line in lines {
        // In a header, a value ends with its indentation. In broken JSON nothing is sure to end it.
        if has_header && line.starts_with(char::is_alphabetic) {
            is_secret = false;
        }
        is_secret |= SERVER_KEYS.iter().any(|key| line.contains(key)) || has_env_key(line);
        let is_hidden = |own: char| is_hidden_character(own) && own != '\t';
        withheld.push(
            is_secret
                || has_secret_in_command(line)
                || line.trim_end_matches(['\r', '\n']).contains(is_hidden),
        );
    }
    withheld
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
