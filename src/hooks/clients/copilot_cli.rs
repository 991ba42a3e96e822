//! Copilot CLI 1.0.102, as it was seen to behave on Linux.

use super::ways::{EventWays, PASCAL, Shell, Vocabulary, Ways};
use crate::hooks::Event;
use crate::sources::{Family, Format};

pub static WAYS: Ways = Ways {
    title: "Copilot CLI",
    roots: &[
        Family::CopilotHome,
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
    timeout_keys: ["timeoutSec", "timeout"],
    expands_home_in_cwd: false,
    fails_without_command: true,
    shell: Shell::CopilotsBash,
    vocabulary: Vocabulary::Copilot,
    skips_progress_lines: true,
    checks_event_name: false,
    fails_closed: true,
    takes_reason_from_stderr: false,
    last_stop_decision_wins: true,
    events: &[
        EventWays {
            flat: &["additionalContext"],
            ..EventWays::of(Event::SessionStart)
        },
        EventWays {
            flat: &["decision", "reason", "modifiedPrompt", "additionalContext"],
            ..EventWays::of(Event::UserPromptSubmitted)
        },
        EventWays {
            has_matcher: true,
            flat: &[
                "permissionDecision",
                "permissionDecisionReason",
                "modifiedArgs",
                "additionalContext",
            ],
            nested: &[
                "permissionDecision",
                "permissionDecisionReason",
                "updatedInput",
                "additionalContext",
            ],
            nested_under: PASCAL,
            exit_2_objects: true,
            ..EventWays::of(Event::PreToolUse)
        },
        EventWays {
            has_matcher: true,
            flat: &["decision", "reason", "modifiedResult", "additionalContext"],
            ..EventWays::of(Event::PostToolUse)
        },
        EventWays {
            flat: &["additionalContext"],
            ..EventWays::of(Event::PostToolUseFailure)
        },
        EventWays {
            flat: &["decision", "reason"],
            ..EventWays::of(Event::AgentStop)
        },
        EventWays {
            is_always_camel: true,
            has_matcher: true,
            flat: &["additionalContext"],
            ..EventWays::of(Event::SubagentStart)
        },
        EventWays {
            flat: &["decision", "reason", "modifiedResponse"],
            ..EventWays::of(Event::SubagentStop)
        },
        EventWays::of(Event::PreCompact),
        EventWays::of(Event::ErrorOccurred),
        EventWays::of(Event::SessionEnd),
    ],
};
