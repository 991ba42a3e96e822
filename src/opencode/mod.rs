//! What OpenCode is told: registrations, limits, model names, and the plugin file itself.

pub mod commands;
pub mod config_file;
pub mod handoffs;
pub mod install;
pub mod invocation;
mod limits;
mod listing;
pub mod message;
mod models;
pub mod names;
pub mod native;
pub mod notices;
mod offers;
pub mod servers;
pub mod setup;
mod subagents;
mod taken_names;
pub mod tools;
mod user_config;

pub use limits::{Deny, Limits, ToolRule};
pub use models::AvailableModel;
pub use offers::{ToolOffer, offers};
pub use user_config::{ListedPlugin, UserConfig};
