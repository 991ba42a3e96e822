//! What OpenCode is told: registrations, limits, model names, and the plugin file itself.

pub mod commands;
pub mod install;
pub mod message;
mod models;
pub mod native;
pub mod setup;
pub mod tools;
mod user_config;

pub use user_config::UserConfig;
