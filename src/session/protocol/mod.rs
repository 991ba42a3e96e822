//! The types that several of the plugin's requests and responses share. A handler's own input and
//! output are in its file.
//!
//! These are documented, so fields may be added, and are optional in a request.

mod prompt_box;
mod registration;
mod request;
mod sidebar;
mod tool_call;

pub use prompt_box::{PickOption, PromptOffer};
pub use registration::{
    AgentMemo, Command, RegisteredAgent, Registration, RosterEntry, ServerChange,
};
#[cfg(test)]
pub use request::VERSION;
pub use request::{Memories, Request, SessionFacts, check_version};
pub use sidebar::{Sidebar, SidebarLine, Tone};
pub use tool_call::ToolCall;
