//! VS Code's local agent, from its source and docs and not from runs. Its Copilot sessions behave
//! as the CLI does.

use super::ways::{EventWays, PASCAL, Shell, Vocabulary, Ways};
use crate::hooks::Event;
use crate::sources::{Family, Format};

const HALT: &[&str] = &["continue", "stopReason"];
const HALT_OR_BLOCK: &[&str] = &["continue", "stopReason", "decision", "reason"];

pub static WAYS: Ways = Ways {
    title: "VS Code",
    roots: &[Family::ProjectFolder, Family::Added, Family::CopilotHome],
    formats: &[Format::HookFile],
    runs_files_in_reverse: false,
    is_strict: false,
    obeys_disable_all_hooks: false,
    has_exec: false,
    timeout_keys: ["timeout", "timeoutSec"],
    expands_home_in_cwd: true,
    fails_without_command: false,
    shell: Shell::PlainSh,
    vocabulary: Vocabulary::Vscode,
    skips_progress_lines: false,
    checks_event_name: true,
    fails_closed: false,
    takes_reason_from_stderr: true,
    last_stop_decision_wins: false,
    events: &[
        EventWays {
            nested: &["additionalContext"],
            ..EventWays::of(Event::SessionStart)
        },
        EventWays {
            flat: HALT,
            nested: &["additionalContext"],
            exit_2_objects: true,
            ..EventWays::of(Event::UserPromptSubmitted)
        },
        EventWays {
            flat: HALT,
            nested: &[
                "permissionDecision",
                "permissionDecisionReason",
                "updatedInput",
                "additionalContext",
            ],
            exit_2_objects: true,
            ..EventWays::of(Event::PreToolUse)
        },
        EventWays {
            flat: HALT_OR_BLOCK,
            nested: &["additionalContext"],
            exit_2_objects: true,
            ..EventWays::of(Event::PostToolUse)
        },
        EventWays {
            nested: &["decision", "reason"],
            exit_2_objects: true,
            ..EventWays::of(Event::AgentStop)
        },
        EventWays {
            keys: PASCAL,
            nested: &["additionalContext"],
            ..EventWays::of(Event::SubagentStart)
        },
        EventWays {
            flat: &["decision", "reason"],
            exit_2_objects: true,
            ..EventWays::of(Event::SubagentStop)
        },
        EventWays {
            keys: PASCAL,
            ..EventWays::of(Event::PreCompact)
        },
    ],
};
