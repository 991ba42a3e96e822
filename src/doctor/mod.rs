//! `doctor`: why is nothing happening?

mod binary;
mod check;
mod hooks;
mod host;
mod other_plugins;
mod plugin;
mod servers;
mod state;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::opencode::UserConfig;
use crate::project::Project;
use crate::sys::process::Runner;
pub use check::{Check, Health};
use host::OpenCode;
use plugin::Plugins;

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "DoctorResponse")]
pub struct Report {
    pub checks: Vec<Check>,
}

pub fn examine(project: &Project) -> Result<Report> {
    let workspace = &project.workspace;
    let hooks = project.hooks();
    let user = UserConfig::default().with_files(workspace);

    let runner = Runner::shared().context("cannot watch for signals")?;
    let opencode = OpenCode::find(runner);
    let plugins = Plugins::find(workspace, user.plugins.clone(), opencode.host());

    let mut checks = vec![opencode.check()];
    checks.extend(plugins.check_copies(workspace));
    checks.push(binary::check(workspace, runner, &plugins));
    checks.push(hooks::check_trust(project));
    checks.extend(hooks::check_programs(workspace, hooks));
    checks.extend(servers::check(project, &user, opencode.host()));
    checks.extend(state::check_latest_session(workspace));
    checks.extend(other_plugins::check(project, &user.plugins));
    checks.extend(state::check(workspace));
    Ok(Report { checks })
}
