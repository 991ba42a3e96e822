//! What jumpseat itself refuses or asks about, besides hooks and permission rules.
//!
//! | File | Subject |
//! |---|---|
//! | `agent_limits` | An agent's `tools` and `agents` |
//! | `turn_limits` | How long a prompt's `tools` apply |
//! | `mcp_access` | The MCP tools that a session gets |
//! | `skills` | OpenCode's own copy of a skill that the model may not use |
//! | `moves` | A move to a folder without the plugin |
//! | `rules_before_write` | The setting `rulesBeforeWrite` |
//! | `protection`, `protected_files` | The setting `protectHooks`, and the files that it covers |

pub mod agent_limits;
pub mod mcp_access;
pub mod moves;
mod protected_files;
pub mod protection;
pub mod rules_before_write;
pub mod skills;
pub mod turn_limits;
