//! All that differs between the clients that hooks are written for.

use crate::diagnostic::{Client, Code, Diagnostic};
use crate::hooks::{Event, Spelling, Subject};
use crate::path::FilePath;
use crate::sources::{Family, Format, Kind, Source};

/// What a hook means in one client.
pub struct ClientProfile {
    pub vocabulary: Vocabulary,
    /// Whether `if`, `async` and `shell` count.
    pub has_claudes_keys: bool,
    /// Of an entry that has both, the key that counts comes first.
    pub timeout_keys: [&'static str; 2],
    /// The default timeout.
    pub timeout_sec: f64,
    /// The default timeout of a hook that judges the user's message.
    pub prompt_timeout_sec: f64,
    /// Whether a regular expression must match the whole name.
    pub anchors_matchers: bool,
    /// The field that a matcher tests, on the events that have no tool, subagent or notification.
    pub matched_fields: &'static [(Event, &'static str)],
    pub own_values: &'static [OwnValue],
    /// On these events, stdout that is not JSON goes to the model.
    pub plain_text_is_context: &'static [Event],
    /// On these events, the reason of a block or of exit code 2 goes to the model, and the result stays.
    pub objection_is_context: &'static [Event],
    /// Whether `sessionStart` fires again, with the source `compact`.
    pub starts_again_after_compaction: bool,
    /// Whether `sessionStart` hooks get `CLAUDE_ENV_FILE`.
    pub has_env_file: bool,
    pub runs_plugin_hooks_in_project: bool,
}

/// A client's word for a value of one of Copilot's fields.
pub struct OwnValue {
    pub key: &'static str,
    copilots: &'static str,
    own: &'static str,
}

impl OwnValue {
    pub const fn new(key: &'static str, copilots: &'static str, own: &'static str) -> Self {
        Self { key, copilots, own }
    }
}

impl ClientProfile {
    pub fn default_timeout(&self, event: Event) -> f64 {
        match event {
            Event::UserPromptSubmitted => self.prompt_timeout_sec,
            _ => self.timeout_sec,
        }
    }

    pub fn matched_field(&self, event: Event) -> Option<&'static str> {
        let mut fields = self.matched_fields.iter();
        fields.find(|(own, _)| *own == event).map(|(_, key)| *key)
    }

    pub fn has_matcher(&self, event: Event) -> bool {
        event.row().subject != Subject::Session || self.matched_field(event).is_some()
    }

    pub fn own_value<'a>(&self, key: &str, copilots: &'a str) -> &'a str {
        let mut values = self.own_values.iter();
        let renamed = values.find(|value| value.key == key && value.copilots == copilots);
        renamed.map_or(copilots, |value| value.own)
    }
}

/// What `--as` and `check` need besides a profile: which files a client reads, and how strictly it
/// loads, runs and hears hooks.
pub struct Emulation {
    pub profile: &'static ClientProfile,
    pub client: Client,
    /// The formats that it reads, for each kind other than hooks.
    pub files: &'static [(Kind, &'static [Format])],
    /// The roots whose hooks it loads, in the order that they run.
    pub roots: &'static [Family],
    /// The formats of the files whose hooks it loads.
    pub formats: &'static [Format],
    /// Within one folder.
    pub runs_files_in_reverse: bool,
    /// Whether it drops a file or an entry that is not exactly to its schema.
    pub is_strict: bool,
    pub obeys_disable_all_hooks: bool,
    pub has_exec: bool,
    pub expands_home_in_cwd: bool,
    /// Whether an entry with a command only for another system fails, or is skipped.
    pub fails_without_command: bool,
    pub shell: Shell,
    /// Whether it leaves lines such as `{"type":"progress"}` out of a hook's output.
    pub skips_progress_lines: bool,
    /// Whether a `hookEventName` that names another event voids `hookSpecificOutput`.
    pub checks_event_name: bool,
    /// Whether a guard that fails denies the call.
    pub fails_closed: bool,
    /// Whether the reason of an exit code of 2 is stderr, or comes from the JSON on stdout.
    pub takes_reason_from_stderr: bool,
    /// Whether a later stop hook can take back an earlier one's block.
    pub last_stop_decision_wins: bool,
    pub events: &'static [EventRules],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shell {
    /// bash, with Copilot's variables. A script that starts the command needs no execute bit.
    CopilotsBash,
    /// bash, with `CLAUDE_PROJECT_DIR`.
    ClaudesBash,
    /// `sh`, with no variables added.
    PlainSh,
}

/// Whose names the input has.
#[derive(Clone, Copy, PartialEq)]
pub enum Vocabulary {
    /// Copilot's tools, with camelCase or snake_case fields as the event's key is spelt.
    Copilot,
    /// VS Code's tools, with snake_case fields.
    Vscode,
    /// Claude's tools, with snake_case fields.
    Claude,
}

pub struct EventRules {
    pub event: Event,
    /// The spellings of its key that the client knows.
    pub keys: &'static [Spelling],
    /// Whether a PascalCase key gets camelCase fields all the same.
    pub is_always_camel: bool,
    pub has_matcher: bool,
    /// The keys that it reads at the top of the answer.
    pub flat: &'static [&'static str],
    /// The keys that it reads in `hookSpecificOutput`, which win.
    pub nested: &'static [&'static str],
    /// The spellings under which it reads `nested`.
    pub nested_under: &'static [Spelling],
    pub exit_2_objects: bool,
}

/// The keys of an answer that end the turn or block the event.
pub const HALT_OR_BLOCK: &[&str] = &["continue", "stopReason", "decision", "reason"];
/// The keys that every client reads in a guard's `hookSpecificOutput`.
pub const GUARD_KEYS: &[&str] = &[
    "permissionDecision",
    "permissionDecisionReason",
    "updatedInput",
    "additionalContext",
];

pub const BOTH: &[Spelling] = &[Spelling::Camel, Spelling::Pascal];
pub const PASCAL: &[Spelling] = &[Spelling::Pascal];

impl EventRules {
    /// An event whose hooks can only watch.
    pub const fn of(event: Event) -> Self {
        Self {
            event,
            keys: BOTH,
            is_always_camel: false,
            has_matcher: false,
            flat: &[],
            nested: &[],
            nested_under: BOTH,
            exit_2_objects: false,
        }
    }

    pub fn nested_keys(&self, spelling: Spelling) -> &'static [&'static str] {
        if self.nested_under.contains(&spelling) {
            self.nested
        } else {
            &[]
        }
    }
}

/// How one client treats one event.
#[derive(Clone, Copy)]
pub struct Rules {
    pub client: &'static Emulation,
    pub event: &'static EventRules,
}

impl Emulation {
    /// `None` when the client has no such event.
    pub fn on(&'static self, event: Event) -> Option<Rules> {
        let event = self.events.iter().find(|rules| rules.event == event)?;
        Some(Rules {
            client: self,
            event,
        })
    }

    pub fn reads(&self, kind: Kind, source: &Source) -> bool {
        if let Some(plugin) = &source.root.plugin {
            return match self.client {
                Client::ClaudeCode => plugin.is_read_by_claude(source.path.full()),
                _ => self.roots.contains(&Family::PluginPart),
            };
        }
        if kind == Kind::Hook {
            return self.roots.contains(&source.root.family)
                && self.formats.contains(&source.format);
        }
        let mut rows = self.files.iter();
        let is_listed = rows.any(|(own, formats)| *own == kind && formats.contains(&source.format));
        // `.github/mcp.json` and `.agents/skills` have formats that Claude Code reads, but it does not look there.
        let mut steps = source.path.shown().split('/');
        let is_in_second_place = steps.any(|step| step == ".github" || step == ".agents");
        is_listed && !(self.client == Client::ClaudeCode && is_in_second_place)
    }

    /// `what` ends a sentence about the client.
    pub fn loss(&self, path: &FilePath, what: &str) -> Diagnostic {
        Diagnostic::new(
            Code::HookLost,
            path,
            format!("{} {what}", self.client.title()),
        )
    }
}
