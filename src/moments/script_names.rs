//! The scripts that a hook seems to name, where its command is too free to resolve.

use std::path::{Component, Path, PathBuf};

use crate::hooks::Hook;
use crate::path::lowercase;

const EXTENSIONS: [&str; 14] = [
    "sh", "bash", "zsh", "py", "js", "mjs", "cjs", "ts", "rb", "pl", "ps1", "cmd", "bat", "jq",
];

/// How the path of each script ends, in lower case. For `bash "$(git rev-parse
/// --show-toplevel)/tools/a.sh"` that is `tools/a.sh`, and for `cd tools && ./a.sh` it is `a.sh`.
pub fn script_endings(hook: &Hook) -> Vec<PathBuf> {
    let mut texts = vec![hook.action.like_bash()];
    texts.extend(hook.env.values().cloned());
    let is_separator = |letter: char| letter.is_whitespace() || "\"'`;|&()<>{}=".contains(letter);
    let mut endings = Vec::new();
    for text in &texts {
        for word in text.split(is_separator) {
            let path = lowercase(Path::new(word));
            let extension = path.extension().unwrap_or_default();
            if EXTENSIONS.iter().any(|known| extension == *known) {
                endings.push(literal_ending(&path));
            }
        }
    }
    endings.retain(|ending| ending.file_name().is_some());
    endings
}

/// What follows the last `.`, `..`, `~` or variable.
fn literal_ending(path: &Path) -> PathBuf {
    let mut ending = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) if !name.to_string_lossy().contains(['$', '~']) => {
                ending.push(name);
            }
            _ => ending.clear(),
        }
    }
    ending
}
