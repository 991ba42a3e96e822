use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::args::Trust;
use crate::cli::io::Io;
use crate::cli::render::{DIM, PLAIN, YELLOW};
use crate::workspace::trust::{self, Origin, TrustedFolder};
use crate::workspace::{normalize, real_folder};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TrustResponse")]
pub struct Response {
    /// Whether the stored list changed.
    changed: bool,
    /// With `--list`, every trusted folder; otherwise those that now hold the given one.
    folders: Vec<TrustedFolder>,
}

pub fn run(io: &Io, args: &Trust) -> Result<()> {
    let workspace = io.workspace()?;
    let env = &workspace.env;
    if args.list {
        trust::stored(env)?;
        return io.respond(
            &Response {
                changed: false,
                folders: trust::folders(env),
            },
            |page, response| {
                response.folders.iter().for_each(|folder| {
                    page.line(
                        0,
                        &[
                            (PLAIN, &folder.path.to_string_lossy()),
                            (DIM, origin(folder)),
                        ],
                    )
                });
                if response.folders.is_empty() {
                    page.line(0, &[(PLAIN, "No folder is trusted.")]);
                }
            },
        );
    }
    let given = args
        .dir
        .as_ref()
        .map_or_else(|| workspace.root.clone(), |dir| workspace.start.join(dir));
    // A folder that has been deleted can still be revoked.
    let folder = real_folder(&given).or_else(|missing| {
        if args.revoke {
            Ok(normalize(&given))
        } else {
            Err(missing)
        }
    })?;
    let changed = if args.revoke {
        trust::revoke(env, &folder)?
    } else {
        trust::grant(env, &folder)?
    };
    let folders = trust::folders(env)
        .into_iter()
        .filter(|trusted| trusted.holds(&folder))
        .collect();
    io.respond(&Response { changed, folders }, |page, response| {
        let said = match (args.revoke, changed) {
            (false, true) => "is trusted. Restart OpenCode to run its hooks.",
            (false, false) => "is already trusted.",
            (true, true) => "is off the trust list. Restart OpenCode to stop its hooks.",
            (true, false) => "is not on the trust list.",
        };
        page.line(0, &[(PLAIN, &format!("{} {said}", folder.display()))]);
        for other in response.folders.iter().filter(|_| args.revoke) {
            page.line(
                0,
                &[(
                    YELLOW,
                    &format!(
                        "It is still trusted through {}{}.",
                        other.path.display(),
                        origin(other)
                    ),
                )],
            );
        }
    })
}

fn origin(folder: &TrustedFolder) -> &'static str {
    match folder.origin {
        Origin::Jumpseat => "",
        Origin::Copilot => " (Copilot CLI's trustedFolders)",
        Origin::Environment => " (JUMPSEAT_TRUST)",
    }
}
