//! Hooks: loading them, and running an event's.
//!
//! | Here | Job |
//! |---|---|
//! | `event`, `hook`, `action`, `matcher` | The table of events, and what a hook is |
//! | `config/` | The one parser of a `hooks` object, for the loader, `check` and `--as` |
//! | `clients/` | A profile of what hooks mean in each client, and `--as`, which emulates one |
//! | `load/` | From a parsed entry to a hook that can run: its folder, variables, trust and duplicates |
//! | `input/` | A hook's stdin, and detecting the format that it was written for |
//! | `run/` | Choosing an event's hooks, starting each once, and combining their answers |
//! | `script`, `status` | The files that a hook runs; which hooks are active, and why others cannot start |
//! | `untrusted` | Keeping the user's hooks from an untrusted project's code |
//! | `wire` | A hook as JSON, in reports and in a session's record |

mod action;
mod clients;
mod config;
mod event;
mod hook;
mod input;
mod load;
mod matcher;
mod run;
mod script;
mod status;
mod untrusted;
mod wire;

pub use clients::{Emulation, WrittenFor};
#[cfg(test)]
pub use config::file_schema;
pub use config::strict_fault;
pub use event::{Effect, Event, Spelling, Subject, is_unsupported_event};
pub use hook::{ActiveHook, Hook, SET_VARIABLES};
pub use input::{Fields, ToolResult, camel_case_fields};
pub use load::{add_agents_hooks, shadow_duplicates};
pub use matcher::Matcher;
pub use run::{
    Caller, Decision, DecisionKind, Dispatcher, Input, Mode, Objection, Objector, Request,
    Response, Run, could_match_tool,
};
pub use status::Hooks;
