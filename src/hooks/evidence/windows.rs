//! On Windows Copilot calls the shell `powershell`, and writes paths with `\`. A hook may have been
//! written for that, or for the other systems.

use super::NAME_KEYS;
use super::clues::has_word;
use super::reach::Reach;
use super::text_file::TextFile;
use crate::hooks::action::Action;
use crate::hooks::dialect::{Dialect, Form};
use crate::tools::{POWERSHELL, Tool};

/// Only a guard is run in more than one form.
pub fn add_forms(reach: &Reach, action: &Action, is_guard: bool, dialect: &mut Dialect) {
    let shells_names: Vec<&str> = Tool::named(POWERSHELL)
        .into_iter()
        .flat_map(Tool::names)
        .collect();
    // In the command, such a word is rather the program that runs the script.
    let is_named = |name: &str| {
        reach
            .texts
            .iter()
            .any(|text| has_word(&text.code, name) && (text.file.is_some() || reads_input(text)))
    };
    let knows_powershell = reach.has_any(&NAME_KEYS) && is_named(POWERSHELL);
    let knows_another = shells_names
        .iter()
        .any(|name| *name != POWERSHELL && is_named(name));
    let is_unseen = reach.unseen.is_some();

    let mut other = Form {
        powershell: true,
        ..dialect.likeliest.clone()
    };
    if knows_powershell && !knows_another {
        std::mem::swap(&mut other, &mut dialect.likeliest);
    }
    if !is_guard {
        return;
    }
    if knows_powershell || is_unseen {
        dialect.other_forms.push(other);
    }
    let is_inline =
        action.command().contains(r"\") && action.command().contains("ConvertFrom-Json");
    if is_unseen || is_inline || reach.texts.iter().any(may_match_backslashes) {
        dialect.other_forms.push(Form {
            backslashes: true,
            ..dialect.likeliest.clone()
        });
    }
}

fn reads_input(text: &TextFile) -> bool {
    NAME_KEYS.iter().any(|key| has_word(&text.code, key))
}

/// Most languages write one as two. PowerShell and cmd do not, and neither does a list of paths.
fn may_match_backslashes(text: &TextFile) -> bool {
    let extension = text
        .file
        .as_ref()
        .and_then(|file| file.extension())
        .unwrap_or_default();
    let has_no_escapes = ["ps1", "psm1", "cmd", "bat", "txt"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known));
    text.code
        .contains(if has_no_escapes { r"\" } else { r"\\" })
}
