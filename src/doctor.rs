//! `doctor`: why is nothing happening?

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::agents::all_hooks;
use crate::catalog::Catalog;
use crate::hooks::{Hooks, quote};
use crate::opencode::UserConfig;
use crate::opencode::install::{Installed, installed, plugin_file};
use crate::sys::process::Runner;
use crate::text::counted;
use crate::workspace::{Workspace, trust};

const NPM_PACKAGE: &str = "opencode-jumpseat";
const OLDER_PLUGINS: [&str; 2] = ["opencode-copilot-plugin", "opencode-sysprompt-override"];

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
    /// The command or step that mends it.
    pub fix: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "DoctorResponse")]
pub struct Report {
    pub checks: Vec<Check>,
}

fn fine(name: &'static str, message: impl Into<String>) -> Check {
    Check {
        name,
        status: Health::Ok,
        message: message.into(),
        fix: None,
    }
}

fn broken(name: &'static str, message: impl Into<String>, fix: impl Into<String>) -> Check {
    Check {
        name,
        status: Health::Error,
        message: message.into(),
        fix: Some(fix.into()),
    }
}

pub fn examine(workspace: &Workspace) -> Result<Report> {
    let user = UserConfig::default().with_files(workspace);
    let hooks = all_hooks(workspace, &Catalog::load(workspace));
    let from_npm = user
        .plugins
        .iter()
        .find(|(spec, _)| spec.contains(NPM_PACKAGE))
        .map(|(_, file)| file.as_path());
    let runner = Runner::new().context("cannot watch for signals")?;
    let mut checks = vec![opencode(&runner)];
    checks.extend(plugin(workspace, from_npm));
    checks.extend([
        binary(workspace, &runner, from_npm.is_some()),
        trust(workspace, &hooks),
    ]);
    checks.extend(hook_health(workspace, &hooks));
    checks.extend(older_plugins(workspace, &user));
    Ok(Report { checks })
}

/// The last word of `program --version`.
fn version_of(runner: &Runner, program: &Path) -> Option<String> {
    let finished = runner
        .run(
            Command::new(program).arg("--version"),
            &[],
            Duration::from_secs(20),
        )
        .ok()?;
    let version = String::from_utf8_lossy(&finished.stdout)
        .split_whitespace()
        .next_back()?
        .trim_start_matches('v')
        .to_owned();
    version
        .starts_with(|c: char| c.is_ascii_digit())
        .then_some(version)
}

fn opencode(runner: &Runner) -> Check {
    const FIX: &str = "npm install --global @opencode/cli";
    let Ok(program) = which::which("opencode") else {
        return broken("opencode", "`opencode` is not on PATH", FIX);
    };
    match version_of(runner, &program) {
        Some(version) if version.starts_with("1.") || version.starts_with("2.") => {
            fine("opencode", format!("OpenCode {version}"))
        }
        Some(version) => Check {
            status: Health::Warning,
            ..broken(
                "opencode",
                format!("OpenCode {version}; jumpseat is made for 1 and 2"),
                FIX,
            )
        },
        None => broken(
            "opencode",
            format!("{} does not give its version", program.display()),
            FIX,
        ),
    }
}

fn plugin(workspace: &Workspace, from_npm: Option<&Path>) -> Vec<Check> {
    let copy = |(in_project, command): (bool, &str)| {
        let file = plugin_file(workspace, in_project);
        let shown = workspace.show(&file);
        match installed(&file) {
            Installed::No => None,
            Installed::Ours {
                is_current: true, ..
            } => Some(fine("plugin", format!("{shown} is current"))),
            Installed::Ours { .. } => Some(broken(
                "plugin",
                format!("{shown} is from another version of jumpseat, or was edited"),
                command,
            )),
            Installed::Foreign => Some(broken(
                "plugin",
                format!("{shown} is not jumpseat's plugin"),
                format!("move it away, then run: {command}"),
            )),
        }
    };
    let mut checks: Vec<Check> = [
        (false, "jumpseat install"),
        (true, "jumpseat install --project"),
    ]
    .into_iter()
    .filter_map(copy)
    .collect();
    checks.extend(from_npm.map(|file| {
        fine(
            "plugin",
            format!("{NPM_PACKAGE} is named in {}", workspace.show(file)),
        )
    }));
    if checks.is_empty() {
        checks.push(broken(
            "plugin",
            "the plugin is not installed",
            "jumpseat install",
        ));
    }
    checks
}

/// Looks where the plugin does, in its order.
fn binary(workspace: &Workspace, runner: &Runner, from_npm: bool) -> Check {
    let env = &workspace.env;
    let recorded = match installed(&plugin_file(workspace, false)) {
        Installed::Ours {
            recorded_binary, ..
        } => recorded_binary,
        _ => None,
    };
    let found = match &env.jumpseat_bin {
        Some(named) if !named.is_file() => {
            return broken(
                "binary",
                format!(
                    "JUMPSEAT_BIN names {}, which does not exist",
                    named.display()
                ),
                "unset JUMPSEAT_BIN",
            );
        }
        Some(named) => Some(named.clone()),
        None if from_npm => return fine("binary", format!("it comes with {NPM_PACKAGE}")),
        None => [
            recorded,
            which::which("jumpseat").ok(),
            Some(env.home.join(".cargo/bin/jumpseat")),
        ]
        .into_iter()
        .flatten()
        .find(|file: &PathBuf| file.is_file()),
    };
    match found.map(|file| (version_of(runner, &file), workspace.show(&file))) {
        Some((Some(version), file)) if version == env!("CARGO_PKG_VERSION") => {
            fine("binary", format!("the plugin runs {file}"))
        }
        Some((_, file)) => broken(
            "binary",
            format!("the plugin runs {file}, which is not this version"),
            "jumpseat install",
        ),
        None => broken(
            "binary",
            "the plugin cannot find the jumpseat binary",
            "jumpseat install",
        ),
    }
}

fn trust(workspace: &Workspace, hooks: &Hooks) -> Check {
    let command = format!(
        "jumpseat trust {}",
        quote(&workspace.root.to_string_lossy())
    );
    match (trust::stored(&workspace.env), hooks.waiting_for_trust()) {
        (Err(problem), _) => broken(
            "trust",
            problem.to_string(),
            format!(
                "rm {} && {command}",
                quote(&trust::list_file(&workspace.env).to_string_lossy())
            ),
        ),
        _ if workspace.is_trusted() => fine("trust", "the project is trusted"),
        (_, 0) => fine(
            "trust",
            "the project is not trusted, and has no hooks that wait for it",
        ),
        (_, waiting) => broken(
            "trust",
            format!(
                "the project is not trusted, so its {} will not run",
                counted(waiting, "hook")
            ),
            command,
        ),
    }
}

fn hook_health(workspace: &Workspace, hooks: &Hooks) -> Vec<Check> {
    let mut checks = Vec::new();
    let mut needs: BTreeMap<String, &str> = BTreeMap::new();
    for (entry, hook) in hooks
        .entries
        .iter()
        .filter_map(|entry| Some((entry, entry.item.as_ref()?)))
    {
        needs.extend(
            hook.interpreters(&workspace.env.home)
                .into_iter()
                .map(|program| (program, entry.path.as_str())),
        );
        let missing = hook.missing_script(&workspace.env.home);
        checks.extend(missing.map(|script| {
            broken(
                "hooks",
                format!(
                    "{} runs `{}`, which does not exist",
                    entry.path, script.word
                ),
                "jumpseat check --user",
            )
        }));
    }
    let absent = needs
        .iter()
        .filter(|(program, _)| which::which(program).is_err());
    checks.extend(absent.map(|(program, path)| {
        broken(
            "hooks",
            format!("{path} needs `{program}`, which is not installed"),
            format!("install `{program}`, and put it on PATH"),
        )
    }));
    checks.extend(hooks.faults().map(|fault| {
        broken(
            "hooks",
            format!("{}: {}", fault.path, fault.message),
            "jumpseat check --user",
        )
    }));
    if checks.is_empty() {
        let programs: Vec<&str> = needs.keys().map(String::as_str).collect();
        checks.push(fine(
            "hooks",
            if programs.is_empty() {
                "there are none".to_owned()
            } else {
                format!("their interpreters are there: {}", programs.join(", "))
            },
        ));
    }
    checks
}

fn older_plugins(workspace: &Workspace, user: &UserConfig) -> Vec<Check> {
    let loaded = |(spec, place): &(String, PathBuf)| {
        let name = OLDER_PLUGINS
            .into_iter()
            .find(|name| spec.contains(name.trim_start_matches("opencode-")))?;
        let fix = if place.ends_with(spec) {
            format!("rm {}", quote(&place.to_string_lossy()))
        } else {
            format!(
                "remove \"{spec}\" from `plugin` in {}",
                workspace.show(place)
            )
        };
        Some(broken(
            "older-plugins",
            format!("{name} is still loaded, so its work is done twice"),
            fix,
        ))
    };
    let checks: Vec<Check> = user.plugins.iter().filter_map(loaded).collect();
    if checks.is_empty() {
        vec![fine("older-plugins", "neither is loaded")]
    } else {
        checks
    }
}
