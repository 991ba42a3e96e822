//! Claude Code, from its documentation and not from runs.

use super::profile::{
    ClientProfile, Emulation, EventRules, GUARD_KEYS, HALT_OR_BLOCK, OwnValue, PASCAL, Shell,
    Vocabulary,
};
use crate::diagnostic::Client;
use crate::hooks::Event;
use crate::sources::{Family, Format, Kind};

pub static PROFILE: ClientProfile = ClientProfile {
    vocabulary: Vocabulary::Claude,
    has_claudes_keys: true,
    timeout_keys: ["timeout", "timeoutSec"],
    timeout_sec: 600.0,
    prompt_timeout_sec: 30.0,
    anchors_matchers: false,
    matched_fields: &[
        (Event::SessionStart, "source"),
        (Event::PreCompact, "trigger"),
        (Event::SessionEnd, "reason"),
    ],
    own_values: &[
        OwnValue::new("source", "new", "startup"),
        OwnValue::new("reason", "user_exit", "prompt_input_exit"),
        OwnValue::new("reason", "complete", "other"),
    ],
    plain_text_is_context: &[Event::SessionStart, Event::UserPromptSubmitted],
    objection_is_context: &[Event::PostToolUse, Event::PostToolUseFailure],
    starts_again_after_compaction: true,
    has_env_file: true,
    runs_plugin_hooks_in_project: true,
};

const CONTEXT: &[&str] = &["additionalContext"];

#[rustfmt::skip]
const FILES: &[(Kind, &[Format])] = {
    use Format::*;
    &[
        (Kind::Instruction, &[ClaudeMd, ClaudeRule, Imported]),
        (Kind::Prompt, &[ClaudeCommand]),
        (Kind::Skill, &[SharedSkill]),
        (Kind::Agent, &[ClaudeAgent]),
        (Kind::Mcp, &[CopilotMcp]),
    ]
};

pub static EMULATION: Emulation = Emulation {
    profile: &PROFILE,
    client: Client::ClaudeCode,
    files: FILES,
    roots: &[Family::BesideGithub, Family::ClaudeHome, Family::PluginPart],
    formats: &[Format::ClaudeSettings],
    runs_files_in_reverse: false,
    is_strict: false,
    obeys_disable_all_hooks: true,
    has_exec: false,
    expands_home_in_cwd: false,
    fails_without_command: false,
    shell: Shell::ClaudesBash,
    skips_progress_lines: false,
    checks_event_name: true,
    fails_closed: false,
    takes_reason_from_stderr: true,
    last_stop_decision_wins: false,
    events: &[
        EventRules {
            nested: CONTEXT,
            ..watching(Event::SessionStart)
        },
        EventRules {
            has_matcher: false,
            nested: CONTEXT,
            ..blocking(Event::UserPromptSubmitted)
        },
        EventRules {
            nested: GUARD_KEYS,
            ..blocking(Event::PreToolUse)
        },
        EventRules {
            nested: &["additionalContext", "updatedToolOutput"],
            ..blocking(Event::PostToolUse)
        },
        EventRules {
            nested: CONTEXT,
            ..blocking(Event::PostToolUseFailure)
        },
        EventRules {
            has_matcher: false,
            ..blocking(Event::AgentStop)
        },
        EventRules {
            nested: CONTEXT,
            ..watching(Event::SubagentStart)
        },
        blocking(Event::SubagentStop),
        watching(Event::PreCompact),
        watching(Event::SessionEnd),
    ],
};

const fn watching(event: Event) -> EventRules {
    EventRules {
        keys: PASCAL,
        has_matcher: true,
        ..EventRules::of(event)
    }
}

const fn blocking(event: Event) -> EventRules {
    EventRules {
        flat: HALT_OR_BLOCK,
        exit_2_objects: true,
        ..watching(event)
    }
}
