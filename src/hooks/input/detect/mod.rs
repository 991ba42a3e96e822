//! Detecting the input that a hook was written for, from the text of all that it can reach.
//!
//! No language is parsed. A hook gets what its own client would send, unless its code plainly asks for
//! something else.

mod args;
mod names;
mod windows;

use super::detection::Detection;
use super::format::InputFormat;
use crate::command::Reach;
use crate::hooks::{Hook, Subject};
use crate::sys::{SYSTEM, System};
use crate::tools::TOOLS;
use crate::workspace::Workspace;
use crate::workspace::settings::HookSettings;

pub const ARGS_KEYS: [&str; 3] = ["toolArgs", "tool_input", "toolInput"];
pub const NAME_KEYS: [&str; 2] = ["toolName", "tool_name"];
pub const RESULT_KEYS: [&str; 3] = ["toolResult", "tool_result", "tool_response"];
/// The other fields that hold a text of any length, in both spellings.
pub const TEXT_KEYS: [[&str; 2]; 2] = [
    ["initialPrompt", "initial_prompt"],
    ["response", "last_assistant_message"],
];

pub fn detect(
    workspace: &Workspace,
    hook: &Hook,
    settings: HookSettings,
) -> (InputFormat, Detection) {
    let reach = hook.reach(workspace);
    workspace.count_script_bytes(reach.texts.iter().map(|text| text.code.len()).sum());
    let mut detection = Detection::default();
    let mut format = InputFormat::default();
    if hook.event.row().subject != Subject::Tool {
        format.named_keys = named_keys(&reach);
        return (format, detection);
    }
    format = names::find(&reach, &mut detection);
    format.tool_args = args::find(&reach, &mut detection);
    format.named_keys = named_keys(&reach);
    if SYSTEM == System::Windows && !hook.action.runs_in_bash() {
        windows::adapt(&reach, &mut format);
    }
    detection.lines.extend(reach.unread.clone());
    if reach.has_any(&["transcript_path", "transcriptPath"]) {
        let line = "it reads the transcript, which this event does not have here";
        detection.lines.push(line.to_owned());
    }

    if let Some(tool_args) = settings.tool_args {
        format.tool_args = tool_args;
        detection.lines.push("jumpseat.json sets `toolArgs`".into());
    }
    if let Some(tool_names) = settings.tool_names {
        names::restrict_to(tool_names, &mut format);
        detection.has_unknown_names = false;
        detection
            .lines
            .push("jumpseat.json sets `toolNames`".into());
    }
    (format, detection)
}

/// The keys of the input that the hook's files name. They show which copies of a long text it needs,
/// and which client it was written for.
fn named_keys(reach: &Reach) -> Vec<String> {
    let mut keys = [
        ARGS_KEYS.as_slice(),
        &NAME_KEYS,
        &RESULT_KEYS,
        TEXT_KEYS.as_flattened(),
    ]
    .concat();
    for arg in TOOLS.iter().flat_map(|tool| tool.args) {
        if arg.is_file_text || arg.is_path {
            keys.push(arg.copilot);
            keys.extend(arg.aliases);
        }
    }
    keys.sort_unstable();
    keys.dedup();
    keys.retain(|key| reach.has_any(&[key]));
    keys.into_iter().map(str::to_owned).collect()
}
