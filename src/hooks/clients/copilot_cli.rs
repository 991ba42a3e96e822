//! Copilot CLI 1.0.102, as it was seen to behave on Linux.

use super::profile::{ClientProfile, Emulation, EventRules, GUARD_KEYS, PASCAL, Shell, Vocabulary};
use crate::diagnostic::Client;
use crate::hooks::Event;
use crate::sources::{Family, Format, Kind};

pub static PROFILE: ClientProfile = ClientProfile {
    vocabulary: Vocabulary::Copilot,
    has_claudes_keys: false,
    timeout_keys: ["timeoutSec", "timeout"],
    timeout_sec: 30.0,
    prompt_timeout_sec: 30.0,
    anchors_matchers: true,
    matched_fields: &[(Event::PreCompact, "trigger")],
    own_values: &[],
    plain_text_is_context: &[],
    objection_is_context: &[Event::PostToolUseFailure],
    starts_again_after_compaction: false,
    has_env_file: false,
    runs_plugin_hooks_in_project: false,
};

#[rustfmt::skip]
const FILES: &[(Kind, &[Format])] = {
    use Format::*;
    &[
        (Kind::Instruction, &[Markdown, MainInstructions, AgentsMd, ClaudeMd, GeminiMd, ClaudeRule, Imported]),
        // It offers these as skills.
        (Kind::Prompt, &[ClaudeCommand]),
        (Kind::Skill, &[Markdown, SharedSkill]),
        (Kind::Agent, &[Markdown, ClaudeAgent]),
        (Kind::Mcp, &[CopilotMcp]),
    ]
};

pub static EMULATION: Emulation = Emulation {
    profile: &PROFILE,
    client: Client::CopilotCli,
    files: FILES,
    roots: &[
        Family::CopilotHome,
        Family::Registry,
        Family::Policy,
        Family::ProjectFolder,
        Family::BesideGithub,
        Family::PluginPart,
    ],
    formats: &[
        Format::HookFile,
        Format::ClaudeSettings,
        Format::CopilotSettings,
    ],
    runs_files_in_reverse: true,
    is_strict: true,
    obeys_disable_all_hooks: true,
    has_exec: true,
    expands_home_in_cwd: false,
    fails_without_command: true,
    shell: Shell::CopilotsBash,
    skips_progress_lines: true,
    checks_event_name: false,
    fails_closed: true,
    takes_reason_from_stderr: false,
    last_stop_decision_wins: true,
    events: &[
        EventRules {
            flat: &["additionalContext"],
            ..EventRules::of(Event::SessionStart)
        },
        EventRules {
            flat: &["decision", "reason", "modifiedPrompt", "additionalContext"],
            ..EventRules::of(Event::UserPromptSubmitted)
        },
        EventRules {
            has_matcher: true,
            flat: &[
                "permissionDecision",
                "permissionDecisionReason",
                "modifiedArgs",
                "additionalContext",
            ],
            nested: GUARD_KEYS,
            nested_under: PASCAL,
            exit_2_objects: true,
            ..EventRules::of(Event::PreToolUse)
        },
        EventRules {
            has_matcher: true,
            flat: &["decision", "reason", "modifiedResult", "additionalContext"],
            ..EventRules::of(Event::PostToolUse)
        },
        EventRules {
            flat: &["additionalContext"],
            ..EventRules::of(Event::PostToolUseFailure)
        },
        EventRules {
            flat: &["decision", "reason"],
            ..EventRules::of(Event::AgentStop)
        },
        EventRules {
            is_always_camel: true,
            has_matcher: true,
            flat: &["additionalContext"],
            ..EventRules::of(Event::SubagentStart)
        },
        EventRules {
            flat: &["decision", "reason", "modifiedResponse"],
            ..EventRules::of(Event::SubagentStop)
        },
        EventRules::of(Event::PreCompact),
        EventRules::of(Event::ErrorOccurred),
        EventRules::of(Event::SessionEnd),
    ],
};
