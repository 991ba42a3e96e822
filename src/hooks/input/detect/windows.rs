//! On Windows Copilot calls the shell `powershell`, and writes paths with `\`. A hook gets each of
//! those if its code knows it, and otherwise what the other systems have.

use super::NAME_KEYS;
use crate::command::search::has_word;
use crate::command::{Reach, TextFile};
use crate::hooks::input::format::InputFormat;
use crate::tools::POWERSHELL;

pub fn adapt(reach: &Reach, format: &mut InputFormat) {
    // Elsewhere in a command, such a word is the program or the path of the script.
    let is_code = |text: &&TextFile| {
        let mut keys = NAME_KEYS.iter().chain(&super::ARGS_KEYS);
        text.file.is_some() || keys.any(|key| has_word(&text.code, key))
    };
    let code: Vec<&TextFile> = reach.texts.iter().filter(is_code).collect();
    format.powershell =
        reach.has_any(&NAME_KEYS) && code.iter().any(|text| has_word(&text.code, POWERSHELL));
    format.backslashes = code.into_iter().any(may_match_backslashes);
}

/// Most languages write one as two. PowerShell and cmd do not, and neither does a list of paths.
fn may_match_backslashes(text: &TextFile) -> bool {
    let extension = text.file.as_ref().and_then(|file| file.extension());
    let has_no_escapes = ["ps1", "psm1", "cmd", "bat", "txt"]
        .iter()
        .any(|known| extension.is_some_and(|own| own.eq_ignore_ascii_case(known)));
    text.code
        .contains(if has_no_escapes { r"\" } else { r"\\" })
}
