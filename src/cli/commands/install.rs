use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::args::{Install, Uninstall};
use crate::cli::io::Io;
use crate::cli::render::{PLAIN, Page, YELLOW};
use crate::diagnostic::Refusal;
use crate::opencode::install::{self, Installed};
use crate::path::FilePath;
use crate::project::Project;
use crate::workspace::{Workspace, trust};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "InstallResponse")]
pub struct Response {
    /// The plugin file.
    path: FilePath,
    /// False when there was nothing to remove.
    changed: bool,
    notices: Vec<String>,
}

pub fn install(io: &Io, args: &Install) -> Result<()> {
    let workspace = io.workspace()?;
    let response = if args.project {
        install_in_project(&workspace)?
    } else {
        install_globally(&Project::new(workspace))?
    };
    io.respond(&response, render_installed)
}

fn install_in_project(workspace: &Workspace) -> Result<Response> {
    // `--project` trusts the root, and the home folder holds every clone.
    if workspace.env.home.starts_with(&workspace.root) {
        let message =
            "your home folder is not a project; run this inside one, or leave out `--project`";
        return Err(Refusal::bad_request(message).into());
    }
    let file = install::project_file(workspace);
    install::install(&file, None)?;
    let mut notices = Vec::new();
    if trust::grant(&workspace.env, &workspace.root)? {
        notices.push("This project is now trusted, so its hooks will run.".to_owned());
    }
    Ok(Response {
        path: workspace.path(&file),
        changed: true,
        notices,
    })
}

fn install_globally(project: &Project) -> Result<Response> {
    let workspace = &project.workspace;
    let file = install::global_file(&workspace.env)?;
    let binary = std::env::current_exe().context("cannot tell where the jumpseat binary is")?;
    install::install(&file, Some(&binary))?;

    let mut notices = Vec::new();
    notices.extend(project.hooks().trust_notice(workspace));
    notices.extend(default_copy_notice(workspace));
    Ok(Response {
        path: workspace.path(&file),
        changed: true,
        notices,
    })
}

pub fn uninstall(io: &Io, args: &Uninstall) -> Result<()> {
    let workspace = io.workspace()?;
    let mut notices = Vec::new();
    let file = if args.project {
        install::project_file(&workspace)
    } else {
        notices.extend(default_copy_notice(&workspace));
        install::global_file(&workspace.env)?
    };
    let response = Response {
        path: workspace.path(&file),
        changed: install::uninstall(&file)?,
        notices,
    };
    io.respond(&response, render_uninstalled)
}

/// With `OPENCODE_CONFIG_DIR` set, neither command touches the copy in the default folder.
fn default_copy_notice(workspace: &Workspace) -> Option<String> {
    if !install::has_other_config_folder(&workspace.env) {
        return None;
    }
    let file = install::default_file(&workspace.env);
    let Installed::Ours { .. } = install::installed(&file) else {
        return None;
    };
    Some(format!(
        "{} remains, and OpenCode 1 loads it even with OPENCODE_CONFIG_DIR set. To remove it, \
         run: env -u OPENCODE_CONFIG_DIR jumpseat uninstall",
        workspace.path(&file)
    ))
}

fn render_installed(page: &mut Page, response: &Response) {
    let said = format!(
        "Installed {}. Start OpenCode, or restart it.",
        response.path
    );
    render(page, &said, &response.notices);
}

fn render_uninstalled(page: &mut Page, response: &Response) {
    let path = &response.path;
    let said = if response.changed {
        format!("Removed {path}. Restart OpenCode.")
    } else {
        format!("Nothing to remove: there is no {path}.")
    };
    render(page, &said, &response.notices);
}

fn render(page: &mut Page, said: &str, notices: &[String]) {
    page.line(0, &[(PLAIN, said)]);
    for notice in notices {
        page.line(0, &[(YELLOW, notice)]);
    }
}
