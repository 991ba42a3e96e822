//! VS Code's local agent, from its source and docs and not from runs. Its Copilot sessions behave
//! as the CLI does.

use super::copilot_cli;
use super::profile::{
    ClientProfile, Emulation, EventRules, GUARD_KEYS, HALT_OR_BLOCK, PASCAL, Shell, Vocabulary,
};
use crate::diagnostic::Client;
use crate::hooks::Event;
use crate::sources::{Family, Format, Kind};

const HALT: &[&str] = &["continue", "stopReason"];

static PROFILE: ClientProfile = ClientProfile {
    vocabulary: Vocabulary::Vscode,
    timeout_keys: ["timeout", "timeoutSec"],
    ..copilot_cli::PROFILE
};

#[rustfmt::skip]
const FILES: &[(Kind, &[Format])] = {
    use Format::*;
    &[
        (Kind::Instruction, &[Markdown, MainInstructions, AgentsMd, ClaudeMd, ClaudeRule]),
        (Kind::Prompt, &[Markdown]),
        (Kind::Skill, &[Markdown, SharedSkill]),
        (Kind::Agent, &[Markdown, ChatMode, ClaudeAgent]),
        (Kind::Mcp, &[EditorMcp, CopilotMcp]),
    ]
};

pub static EMULATION: Emulation = Emulation {
    profile: &PROFILE,
    client: Client::Vscode,
    files: FILES,
    roots: &[Family::ProjectFolder, Family::Added, Family::CopilotHome],
    formats: &[Format::HookFile],
    runs_files_in_reverse: false,
    is_strict: false,
    obeys_disable_all_hooks: false,
    has_exec: false,
    expands_home_in_cwd: true,
    fails_without_command: false,
    shell: Shell::PlainSh,
    skips_progress_lines: false,
    checks_event_name: true,
    fails_closed: false,
    takes_reason_from_stderr: true,
    last_stop_decision_wins: false,
    events: &[
        EventRules {
            nested: &["additionalContext"],
            ..EventRules::of(Event::SessionStart)
        },
        EventRules {
            flat: HALT,
            nested: &["additionalContext"],
            exit_2_objects: true,
            ..EventRules::of(Event::UserPromptSubmitted)
        },
        EventRules {
            flat: HALT,
            nested: GUARD_KEYS,
            exit_2_objects: true,
            ..EventRules::of(Event::PreToolUse)
        },
        EventRules {
            flat: HALT_OR_BLOCK,
            nested: &["additionalContext"],
            exit_2_objects: true,
            ..EventRules::of(Event::PostToolUse)
        },
        EventRules {
            nested: &["decision", "reason"],
            exit_2_objects: true,
            ..EventRules::of(Event::AgentStop)
        },
        EventRules {
            keys: PASCAL,
            nested: &["additionalContext"],
            ..EventRules::of(Event::SubagentStart)
        },
        EventRules {
            flat: &["decision", "reason"],
            exit_2_objects: true,
            ..EventRules::of(Event::SubagentStop)
        },
        EventRules {
            keys: PASCAL,
            ..EventRules::of(Event::PreCompact)
        },
    ],
};
