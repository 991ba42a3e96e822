//! What OpenCode is told: registrations, limits, model names, and the plugin file itself.

pub mod install;
mod limits;
pub mod listing;
pub mod missing_servers;
mod models;
pub mod names;
pub mod native;
pub mod notices;
mod offers;
pub mod servers;
pub mod setup;
mod subagents;
mod taken_names;
mod user_config;
pub mod versions;

pub use limits::{Deny, Limits, ToolRule};
pub use models::{AvailableModel, choose_model};
pub use offers::{ToolName, ToolOffer, offers};
pub use user_config::{ListedPlugin, UserConfig};
