//! A session in OpenCode: what the plugin asks at each of its events, and what is kept between them.
//!
//! Each entry uses only those below it.
//!
//! | Entry | Job |
//! |---|---|
//! | `dispatch` | Opens the session, calls a handler, and builds the response |
//! | `handlers/` | One file for each subcommand of `jumpseat opencode` |
//! | `subscriptions` | Which events the plugin has to carry |
//! | `sidebar`, `failures` | What the TUIs and reports show of the session |
//! | `request_sizes`, `base_prompt` | What fills its requests |
//! | `registration`, `tool_texts` | The commands, agents and tools that OpenCode is given |
//! | `commands/` | Every slash command |
//! | `memory_tool/` | The tool `memory`, and its files |
//! | `servers`, `server_notices`, `server_failure` | When an MCP server starts, and why one does not |
//! | `startup`, `hooks`, `run_log` | Running the session's hooks, and logging them |
//! | `approvals` | Keeping the session to what is approved, and asking about the rest |
//! | `opencode1/` | What only OpenCode 1 needs |
//! | `policy/` | What jumpseat itself refuses or asks about |
//! | `steps` | The path-specific instructions that are due |
//! | `state/` | The `Session`, its record, and its files |
//! | `protocol/` | The types that several requests and responses share |

mod approvals;
mod base_prompt;
mod commands;
mod dispatch;
pub mod failures;
pub mod handlers;
mod hooks;
mod memory_tool;
mod opencode1;
mod policy;
mod protocol;
mod registration;
mod request_sizes;
mod run_log;
mod server_failure;
mod server_notices;
mod servers;
mod sidebar;
mod startup;
pub mod state;
mod steps;
mod subscriptions;
mod tool_texts;

#[cfg(test)]
pub use dispatch::Protocol;
pub use dispatch::{Handler, answer};
pub use protocol::{Request, check_version};
