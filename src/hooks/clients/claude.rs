//! Claude Code, from its documentation and not from runs.

use super::profile::{ClientProfile, OwnValue, Vocabulary};
use crate::hooks::Event;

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
