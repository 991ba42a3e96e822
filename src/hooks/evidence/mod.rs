//! Choosing a hook's input from the text of all that it can reach.
//!
//! No language is parsed, so a clue can be missed or mistaken. The rules therefore lean one way:
//! what is in doubt is left open. That costs a guard further runs, where a wrong guess would turn it
//! off.

mod args;
mod clues;
mod finder;
mod names;
mod reach;
mod recipes;
mod text_file;
mod windows;
pub mod words;

use super::dialect::{Dialect, Form};
use super::{Hook, Power};
use crate::sys::{SYSTEM, System};
use crate::tools::TOOLS;
use crate::workspace::Workspace;
use crate::workspace::settings::{ArgsForm, HookSettings, ToolNames};
use reach::Reach;

pub const ARGS_KEYS: [&str; 3] = ["toolArgs", "tool_input", "toolInput"];
pub const NAME_KEYS: [&str; 2] = ["toolName", "tool_name"];
pub const RESULT_KEYS: [&str; 3] = ["toolResult", "tool_result", "tool_response"];

/// Why a hook gets the input that it does. It is shown, and not pinned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// A sentence for each clue. They quote nothing but names of files, programs and tools.
    pub lines: Vec<String>,
    /// Whether its code fails on `toolArgs` as an object.
    pub takes_only_a_string: bool,
    named_keys: Vec<String>,
}

impl Evidence {
    /// Whether the code that was seen names any of these keys of the input.
    pub fn reads_any(&self, keys: &[&str]) -> bool {
        self.named_keys
            .iter()
            .any(|key| keys.contains(&key.as_str()))
    }
}

/// What the evidence says about one of the two choices.
struct Choice<T> {
    likeliest: T,
    is_settled: bool,
}

pub fn examine(workspace: &Workspace, hook: &Hook, settings: HookSettings) -> (Dialect, Evidence) {
    let reach = Reach::of(workspace, hook);
    let mut evidence = Evidence::default();
    let mut args = args::find(&reach, &mut evidence);
    let mut names = names::find(&reach, &mut evidence);

    // Code that takes the arguments apart itself seldom passes the whole call on to a module or tool.
    let may_pass_on = reach.has_own_program || !reach.has_any(&ARGS_KEYS);
    let unseen = reach.unseen.as_ref().filter(|_| may_pass_on);
    evidence.named_keys = named_keys(&reach);
    if let Some(unseen) = unseen {
        evidence.lines.push(unseen.clone());
        args.is_settled = false;
        names.is_settled = false;
    } else if evidence.lines.is_empty() {
        let line = "it reads neither the tool's name nor `toolArgs`";
        evidence.lines.push(line.to_owned());
    }
    apply_settings(settings, &mut args, &mut names, &mut evidence);

    let mut dialect = Dialect {
        likeliest: Form {
            tool_args: args.likeliest,
            ..names.likeliest.clone()
        },
        other_forms: Vec::new(),
        named_keys: unseen.is_none().then(|| evidence.named_keys.clone()),
    };
    let is_guard = matches!(hook.event.row().power, Power::Deny { .. });
    if is_guard && !(args.is_settled && names.is_settled) {
        let mut texts = reach.texts.iter();
        if reach.unseen.is_some() || texts.any(|text| clues::may_object(&text.code)) {
            dialect.other_forms = other_forms(&dialect, &args, &names);
        } else {
            let line = "nothing in it denies, asks or exits with 2";
            evidence.lines.push(line.to_owned());
        }
    }
    if SYSTEM == System::Windows {
        windows::add_forms(&reach, &hook.action, is_guard, &mut dialect);
    }
    (dialect, evidence)
}

fn apply_settings(
    settings: HookSettings,
    args: &mut Choice<ArgsForm>,
    names: &mut Choice<Form>,
    evidence: &mut Evidence,
) {
    if let Some(form) = settings.tool_args {
        args.likeliest = form;
        args.is_settled = true;
        evidence.lines.push("jumpseat.json sets `toolArgs`".into());
    }
    if let Some(tool_names) = settings.tool_names {
        names::keep_to(tool_names, &mut names.likeliest);
        names.is_settled = true;
        evidence.lines.push("jumpseat.json sets `toolNames`".into());
    }
}

/// The keys of the input that the hook's files name. They show which copies of a long text it needs,
/// and which client it was written for.
fn named_keys(reach: &Reach) -> Vec<String> {
    let mut keys = [ARGS_KEYS.as_slice(), &NAME_KEYS, &RESULT_KEYS].concat();
    for arg in TOOLS.iter().flat_map(|tool| tool.args) {
        if arg.is_file_text {
            keys.push(arg.copilot);
            keys.extend(arg.aliases);
        }
    }
    keys.retain(|key| reach.has_any(&[key]));
    keys.into_iter().map(str::to_owned).collect()
}

/// The forms that clients send. A choice that is settled stays as it is in each.
fn other_forms(dialect: &Dialect, args: &Choice<ArgsForm>, names: &Choice<Form>) -> Vec<Form> {
    let likeliest = &dialect.likeliest;
    let reads_one_name = dialect.names_key("toolName") != dialect.names_key("tool_name");
    let reads_only_camel = reads_one_name && dialect.names_key("toolName");
    let pascal = Form::default();
    let camel = Form {
        copilot_tool_name: !reads_one_name,
        ..Form::default()
    };
    let vscode = Form {
        tool_names: ToolNames::Vscode,
        vscode_tool_name: reads_only_camel,
        ..Form::default()
    };
    let older_camel = Form {
        tool_args: ArgsForm::String,
        ..camel.clone()
    };
    let mut forms = Vec::new();
    for sent in [pascal, camel, older_camel, vscode] {
        let args_from = if args.is_settled { likeliest } else { &sent };
        let names_from = if names.is_settled { likeliest } else { &sent };
        let form = Form {
            tool_args: args_from.tool_args,
            ..names_from.clone()
        };
        if form != *likeliest && !forms.contains(&form) {
            forms.push(form);
        }
    }
    forms
}
