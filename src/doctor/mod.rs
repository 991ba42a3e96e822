//! `doctor`: why is nothing happening?

mod binary;
mod hooks;
mod host;
mod plugin;
mod state;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::opencode::UserConfig;
use crate::project::{Kinds, Project};
use crate::sys::process::Runner;
use host::OpenCode;
use plugin::Plugins;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    Ok,
    Warning,
    Error,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Check {
    pub name: &'static str,
    pub status: Health,
    pub message: String,
    /// The command or step that fixes it.
    pub fix: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "DoctorResponse")]
pub struct Report {
    pub checks: Vec<Check>,
}

impl Check {
    fn ok(name: &'static str, message: impl Into<String>) -> Self {
        Self {
            name,
            status: Health::Ok,
            message: message.into(),
            fix: None,
        }
    }

    fn warning(name: &'static str, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            status: Health::Warning,
            ..Self::error(name, message, fix)
        }
    }

    fn error(name: &'static str, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            name,
            status: Health::Error,
            message: message.into(),
            fix: Some(fix.into()),
        }
    }
}

pub fn examine(project: &Project) -> Result<Report> {
    let workspace = &project.workspace;
    // Only hooks need something of the machine. `check` and `inspect` speak for the other kinds.
    let Kinds {
        hooks,
        instructions: _,
        prompts: _,
        skills: _,
        agents: _,
        servers: _,
    } = project.kinds();
    let user = UserConfig::default().with_files(workspace);

    let runner = Runner::shared().context("cannot watch for signals")?;
    let opencode = OpenCode::find(runner);
    let plugins = Plugins::find(workspace, user.plugins, opencode.host());

    let mut checks = vec![opencode.check()];
    checks.extend(plugins.check_copies(workspace));
    checks.push(binary::check(workspace, runner, &plugins));
    checks.push(hooks::check_trust(workspace, hooks));
    checks.extend(hooks::check_programs(workspace, hooks));
    checks.extend(plugins.check_older(workspace));
    checks.extend(state::check(workspace));
    Ok(Report { checks })
}
