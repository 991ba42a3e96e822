use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;

use crate::approval::{self, Trigger};
use crate::cli::args::Trust;
use crate::cli::io::Io;
use crate::cli::render::{DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::command::Secrets;
use crate::path::{normalize, slashed};
use crate::project::Project;
use crate::sys::paths::with_slashes;
use crate::workspace::trust::{self, Origin, TrustedFolder};
use crate::workspace::worktree::in_main_checkout;
use crate::workspace::{Env, Purpose, Workspace, real_folder};

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "TrustResponse")]
pub struct Response {
    /// Whether the stored list changed.
    changed: bool,
    /// With `--list`, every trusted folder; otherwise those that now hold the given one.
    folders: Vec<TrustedFolder>,
    /// When the folder is in a linked worktree and has its main checkout's trust: the same folder there.
    #[serde(skip_serializing_if = "Option::is_none")]
    main_checkout: Option<PathBuf>,
    /// With `--list` or `--deny`, the projects that are declined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    declined: Vec<PathBuf>,
    /// The project's hooks, MCP servers, rules and settings that are now approved, as lines of text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    approved: Vec<String>,
    /// With `--diff`, what waits for approval or was declined, as lines of text.
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<Vec<String>>,
}

pub fn run(io: &Io, args: &Trust) -> Result<()> {
    let workspace = io.workspace()?;
    if args.list {
        return list(io, &workspace.env, &workspace.root);
    }
    let given = match &args.dir {
        Some(dir) => workspace.start.join(dir),
        None => workspace.root.clone(),
    };
    if args.diff {
        diff(io, project_at(&workspace.env, &given)?)
    } else if args.deny {
        deny(io, &project_at(&workspace.env, &given)?.workspace)
    } else if args.revoke {
        revoke(io, &workspace.env, &given)
    } else {
        grant(io, &workspace.env, &given)
    }
}

fn project_at(env: &Env, folder: &Path) -> Result<Project> {
    let workspace = Workspace::open(env.clone(), Some(folder))?;
    Ok(Project::new(workspace.with_purpose(Purpose::SetUp)))
}

fn diff(io: &Io, mut project: Project) -> Result<()> {
    let review = approval::review(&mut project, Trigger::Diff);
    let workspace = &project.workspace;
    let changes = [&review.pending[..], &review.declined].concat();
    let mut lines = review.lines_for(workspace, &changes);
    // Without a terminal, the reader may be a model or a CI log.
    if !std::io::stdout().is_terminal() {
        for line in &mut lines {
            *line = Secrets::in_line(line).mask(line);
        }
    }
    let response = Response {
        folders: folders_holding(&workspace.env, &workspace.root),
        diff: Some(lines),
        ..Response::default()
    };
    io.respond(&response, |page, response| {
        for line in response.diff.iter().flatten() {
            let style = match line.chars().next() {
                Some('+') => GREEN,
                Some('-') => RED,
                _ => PLAIN,
            };
            page.line(0, &[(style, line)]);
        }
        for notice in &review.notices {
            page.line(0, &[(YELLOW, notice)]);
        }
        let said = if workspace.is_declined() && changes.is_empty() {
            "This project is declined, so its hooks and servers are off. `jumpseat trust --revoke` undoes that, and this command then shows them."
        } else if changes.is_empty() {
            "Nothing is waiting for approval."
        } else {
            "`jumpseat trust` approves this."
        };
        page.line(0, &[(PLAIN, said)]);
    })
}

fn deny(io: &Io, workspace: &Workspace) -> Result<()> {
    let (env, root) = (&workspace.env, &workspace.root);
    let response = Response {
        changed: trust::decline(env, root)?,
        declined: trust::declined(env),
        ..Response::default()
    };
    io.respond(&response, |page, _| {
        let said = format!(
            "{} is declined. OpenCode works there without its hooks and MCP servers, from your next \
             message. `jumpseat trust` turns them on.",
            with_slashes(root)
        );
        page.line(0, &[(PLAIN, &said)]);
    })
}

fn list(io: &Io, env: &Env, project: &Path) -> Result<()> {
    // A damaged list is an error here, where `folders` would pass over it.
    trust::stored(env)?;
    let response = Response {
        folders: trust::folders(env),
        main_checkout: trusted_main_checkout(env, project),
        declined: trust::declined(env),
        ..Response::default()
    };
    io.respond(&response, |page, response| {
        render_list(page, response);
        render_worktree(page, response, project);
    })
}

fn grant(io: &Io, env: &Env, given: &Path) -> Result<()> {
    let folder = real_folder(given)?;
    let changed = trust::grant(env, &folder)?;
    let mut project = project_at(env, &folder)?;
    // A folder inside a project does not make the project trusted.
    let is_approved = project.workspace.consent().is_given();
    let response = Response {
        changed,
        folders: folders_holding(env, &folder),
        main_checkout: trusted_main_checkout(env, &folder),
        approved: if is_approved {
            approval::approve_all(&mut project, None)?
        } else {
            Vec::new()
        },
        ..Response::default()
    };
    io.respond(&response, |page, response| {
        render_granted(page, response, &folder);
        render_worktree(page, response, &folder);
        if real_folder(&env.home).is_ok_and(|home| home.starts_with(&folder)) {
            let warning = "That covers your home folder: every clone and download below it is now \
                           trusted, and runs its hooks. To undo it, run the same command with --revoke.";
            page.line(0, &[(YELLOW, warning)]);
        }
    })
}

fn revoke(io: &Io, env: &Env, given: &Path) -> Result<()> {
    // A folder that has been deleted can still be revoked.
    let folder = real_folder(given).unwrap_or_else(|_| normalize(given));
    let response = Response {
        changed: trust::revoke(env, &folder)?,
        folders: folders_holding(env, &folder),
        main_checkout: trusted_main_checkout(env, &folder),
        ..Response::default()
    };
    // A project that is still trusted would be approved anew, with all that waits.
    if response.folders.is_empty() && in_main_checkout(&folder).is_none() {
        approval::forget(env, &folder)?;
    }
    io.respond(&response, |page, response| {
        render_revoked(page, response, &folder);
        render_worktree(page, response, &folder);
    })
}

fn folders_holding(env: &Env, folder: &Path) -> Vec<TrustedFolder> {
    let mut folders = trust::folders(env);
    folders.retain(|trusted| trusted.holds(folder));
    folders
}

fn trusted_main_checkout(env: &Env, folder: &Path) -> Option<PathBuf> {
    in_main_checkout(folder)
        .filter(|main| trust::is_trusted(env, main))
        .as_deref()
        .map(slashed)
}

fn render_worktree(page: &mut Page, response: &Response, folder: &Path) {
    if let Some(main) = &response.main_checkout {
        let (folder, main) = (with_slashes(folder), with_slashes(main));
        let said =
            format!("{folder} is in a linked worktree, and shares the trust setting of {main}.");
        page.line(0, &[(PLAIN, &said)]);
    }
}

fn render_list(page: &mut Page, response: &Response) {
    if response.folders.is_empty() {
        page.line(0, &[(PLAIN, "No folder is trusted.")]);
    }
    for folder in &response.folders {
        let path = with_slashes(&folder.path);
        page.line(0, &[(PLAIN, &path), (DIM, origin(folder))]);
    }
    for folder in &response.declined {
        page.line(0, &[(PLAIN, &with_slashes(folder)), (DIM, " (declined)")]);
    }
}

fn render_granted(page: &mut Page, response: &Response, folder: &Path) {
    let said = if response.changed {
        "is trusted"
    } else {
        "is already trusted"
    };
    let more = if response.approved.is_empty() {
        ""
    } else {
        " These are approved as they are on disk:"
    };
    page.line(
        0,
        &[(PLAIN, &format!("{} {said}.{more}", with_slashes(folder)))],
    );
    for line in &response.approved {
        page.line(2, &[(PLAIN, line)]);
    }
}

fn render_revoked(page: &mut Page, response: &Response, folder: &Path) {
    let said = if response.changed && !response.folders.is_empty() {
        "is off the trust list."
    } else if response.changed {
        "is off the trust list. From your next message OpenCode asks about it again, and until then its guards refuse their calls."
    } else {
        "is not on the trust list."
    };
    page.line(0, &[(PLAIN, &format!("{} {said}", with_slashes(folder)))]);
    for other in &response.folders {
        let path = with_slashes(&other.path);
        let warning = format!("It is still trusted through {path}{}.", origin(other));
        page.line(0, &[(YELLOW, &warning)]);
    }
}

fn origin(folder: &TrustedFolder) -> &'static str {
    match folder.origin {
        Origin::Jumpseat => "",
        Origin::Copilot => " (Copilot CLI's trustedFolders)",
        Origin::Environment => " (JUMPSEAT_TRUST)",
    }
}
