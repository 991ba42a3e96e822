use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::agents::all_hooks;
use crate::catalog::Catalog;
use crate::cli::args::{Install, Uninstall};
use crate::cli::io::Io;
use crate::cli::render::{PLAIN, YELLOW};
use crate::diagnostic::Refusal;
use crate::opencode::install::{self, plugin_file};
use crate::workspace::trust;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "InstallResponse")]
pub struct Response {
    /// The plugin file.
    path: String,
    /// False when there was nothing to remove.
    changed: bool,
    notices: Vec<String>,
}

pub fn install(io: &Io, args: &Install) -> Result<()> {
    let workspace = io.workspace()?;
    // `--project` trusts the root, and the home folder holds every clone.
    if args.project && workspace.env.home.starts_with(&workspace.root) {
        Err(Refusal::bad_request(
            "your home folder is not a project; run this inside one, or leave out `--project`",
        ))?;
    }
    let file = plugin_file(&workspace, args.project);
    let binary = (!args.project)
        .then(std::env::current_exe)
        .transpose()
        .context("cannot tell where the jumpseat binary is")?;
    install::install(&file, binary.as_deref())?;
    let notice = match args.project {
        true => trust::grant(&workspace.env, &workspace.root)?
            .then(|| "This project is now trusted, so its hooks will run.".to_owned()),
        false => all_hooks(&workspace, &Catalog::load(&workspace)).trust_notice(&workspace),
    };
    io.respond(
        &Response {
            path: workspace.show(&file),
            changed: true,
            notices: notice.into_iter().collect(),
        },
        |page, response| {
            page.line(
                0,
                &[(
                    PLAIN,
                    &format!(
                        "Installed {}. Start OpenCode, or restart it.",
                        response.path
                    ),
                )],
            );
            response
                .notices
                .iter()
                .for_each(|notice| page.line(0, &[(YELLOW, notice)]));
        },
    )
}

pub fn uninstall(io: &Io, args: &Uninstall) -> Result<()> {
    let workspace = io.workspace()?;
    let file = plugin_file(&workspace, args.project);
    io.respond(
        &Response {
            path: workspace.show(&file),
            changed: install::uninstall(&file)?,
            notices: Vec::new(),
        },
        |page, response| {
            let path = &response.path;
            let said = if response.changed {
                format!("Removed {path}. Restart OpenCode.")
            } else {
                format!("Nothing to remove: there is no {path}.")
            };
            page.line(0, &[(PLAIN, &said)]);
        },
    )
}
