use std::path::Path;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::args::{Install, Uninstall};
use crate::cli::io::Io;
use crate::cli::render::{PLAIN, Page, YELLOW};
use crate::command::quote_path;
use crate::diagnostic::Refusal;
use crate::opencode::install::{self, Contents, Installed, TuiHalf};
use crate::path::FilePath;
use crate::project::Project;
use crate::tools::Host;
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
    let file = if args.project {
        install::project_file(&workspace)
    } else {
        install::global_file(&workspace.env)?
    };
    let before = install::installed(&file);
    let outdated = outdated_copy_notices(&workspace, &file);
    let tui_half = TuiHalf::beside(&file);
    tui_half.refuse_foreign_file()?;
    let mut response = if args.project {
        install_in_project(&workspace, &file)?
    } else {
        install_globally(&Project::new(workspace), &file)?
    };
    if let Installed::Ours {
        contents: Contents::BundledPlugin,
        ..
    } = before
    {
        let notice = "The file held the plugin of an older jumpseat. It now loads the plugin from \
                      the binary, so later upgrades need no `jumpseat install`.";
        response.notices.push(notice.to_owned());
    }
    response.notices.extend(outdated);
    let tui = tui_half.install()?;
    response.notices.extend(tui.notices);
    let path = &response.path;
    let said = if install::installed(&file) == before && !tui.changed {
        format!("{path} is already current.")
    } else {
        format!(
            "Installed {path}, and its TUI plugin with an entry in tui.json. {}",
            when_it_applies()
        )
    };
    io.respond(&response, |page, response| {
        render(page, &said, &response.notices)
    })
}

/// Only the first copy that OpenCode loads acts, so an old one elsewhere can keep `file` from working.
fn outdated_copy_notices(workspace: &Workspace, file: &Path) -> Vec<String> {
    let copies = [
        (
            install::global_file(&workspace.env).ok(),
            "jumpseat install",
        ),
        (
            Some(install::project_file(workspace)),
            "jumpseat install --project",
        ),
    ];
    let mut notices = Vec::new();
    for (copy, command) in copies {
        if let Some(copy) = copy.filter(|copy| copy != file)
            && let Installed::Ours {
                contents: Contents::BundledPlugin,
                ..
            } = install::installed(&copy)
        {
            notices.push(format!(
                "{} is still the plugin of an older jumpseat, and may leave every guard off. To \
                 replace it, run: {command}",
                workspace.path(copy)
            ));
        }
    }
    notices
}

fn install_in_project(workspace: &Workspace, file: &Path) -> Result<Response> {
    // `--project` trusts the root, and the home folder holds every clone.
    if workspace.env.home.starts_with(&workspace.root) {
        let message =
            "your home folder is not a project; run this inside one, or leave out `--project`";
        return Err(Refusal::bad_request(message).into());
    }
    install::install(file, None)?;
    let mut notices = Vec::new();
    if trust::grant(&workspace.env, &workspace.root)? {
        notices.push("This project is now trusted, so its hooks will run.".to_owned());
    }
    Ok(Response {
        path: workspace.path(file),
        changed: true,
        notices,
    })
}

fn install_globally(project: &Project, file: &Path) -> Result<Response> {
    let workspace = &project.workspace;
    let binary = std::env::current_exe().context("cannot tell where the jumpseat binary is")?;
    install::install(file, Some(&binary))?;

    let mut notices = Vec::new();
    notices.extend(project.hooks().trust_notice(workspace));
    notices.extend(default_copy_notice(workspace));
    Ok(Response {
        path: workspace.path(file),
        changed: true,
        notices,
    })
}

pub fn uninstall(io: &Io, args: &Uninstall) -> Result<()> {
    let workspace = io.workspace()?;
    let mut notices = Vec::new();
    let file = if args.project {
        notices.extend(remaining_trust_notice(&workspace));
        install::project_file(&workspace)
    } else {
        notices.extend(default_copy_notice(&workspace));
        install::global_file(&workspace.env)?
    };
    // The TUI plugin imports the plugin file, so it goes first.
    let tui = TuiHalf::beside(&file).uninstall()?;
    notices.extend(tui.notices);
    let response = Response {
        path: workspace.path(&file),
        changed: install::uninstall(&file)? || tui.changed,
        notices,
    };
    io.respond(&response, render_uninstalled)
}

/// The user may have given the trust for its own sake, so it is theirs to take back.
fn remaining_trust_notice(workspace: &Workspace) -> Option<String> {
    let trusted = trust::stored(&workspace.env).ok()?;
    if !trusted.contains(&workspace.root) {
        return None;
    }
    Some(format!(
        "This project is still trusted: the trust that `install --project` gives remains. To take \
         it back, run: jumpseat trust --revoke {}",
        quote_path(&workspace.root)
    ))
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

/// OpenCode 2 watches its plugin folders. OpenCode 1 reads them only at its start.
fn when_it_applies() -> String {
    let restart = Host::Opencode1.restart();
    format!("OpenCode 2 notices that by itself. If OpenCode 1 is running, {restart}.")
}

fn render_uninstalled(page: &mut Page, response: &Response) {
    let path = &response.path;
    let said = if response.changed {
        format!("Removed {path}. {}", when_it_applies())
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
