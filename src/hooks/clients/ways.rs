//! All that differs between Copilot's clients.

use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::{Event, Spelling};
use crate::path::FilePath;
use crate::sources::{Family, Format};

pub struct Ways {
    pub title: &'static str,
    /// The roots whose hooks it loads, in the order that they run.
    pub roots: &'static [Family],
    pub formats: &'static [Format],
    /// Within one folder.
    pub runs_files_in_reverse: bool,
    /// Whether it drops a file or an entry that is not exactly to its schema.
    pub is_strict: bool,
    pub obeys_disable_all_hooks: bool,
    pub has_exec: bool,
    /// Of an entry that has both, the key that counts comes first.
    pub timeout_keys: [&'static str; 2],
    pub expands_home_in_cwd: bool,
    /// Whether an entry with a command only for another system fails, or is skipped.
    pub fails_without_command: bool,
    pub shell: Shell,
    pub vocabulary: Vocabulary,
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
    pub events: &'static [EventWays],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shell {
    /// bash, with Copilot's variables. A script that starts the command needs no execute bit.
    CopilotsBash,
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
}

pub struct EventWays {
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

pub const BOTH: &[Spelling] = &[Spelling::Camel, Spelling::Pascal];
pub const PASCAL: &[Spelling] = &[Spelling::Pascal];

impl EventWays {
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

/// One client's ways with one event.
#[derive(Clone, Copy)]
pub struct Rules {
    pub client: &'static Ways,
    pub event: &'static EventWays,
}

impl Ways {
    /// `None` when the client has no such event.
    pub fn on(&'static self, event: Event) -> Option<Rules> {
        let event = self.events.iter().find(|ways| ways.event == event)?;
        Some(Rules {
            client: self,
            event,
        })
    }

    /// `what` ends a sentence about the client.
    pub fn loss(&self, path: &FilePath, what: &str) -> Diagnostic {
        Diagnostic::new(Code::HookLost, path, format!("{} {what}", self.title))
    }
}
