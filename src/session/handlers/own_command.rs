//! `opencode own-command`: one of jumpseat's slash commands, where the host lets it answer without
//! the model.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::opencode::UserConfig;
use crate::project::Project;
use crate::session::commands::inspect::{self, Audience, Seen};
use crate::session::commands::{self, Message, Outcome, approve};
use crate::session::state::Session;
use crate::session::{registration, servers};

#[derive(Deserialize, JsonSchema)]
pub struct OwnCommand {
    /// The command as it was typed, from the slash.
    text: String,
    #[serde(default)]
    taken: UserConfig,
    #[serde(default)]
    seen: Seen,
}

#[derive(Serialize, JsonSchema)]
pub struct CommandAnswer {
    /// For the user to read. Without one, the text is to be sent as a message.
    report: Option<String>,
}

pub fn own_command(
    project: &mut Project,
    session: &mut Session,
    input: OwnCommand,
) -> Result<CommandAnswer> {
    if let Some(report) = approve::run_if_typed(project, session, &input.text) {
        let report = Some(report.text(session, Audience::User));
        registration::refresh(project, session, &input.taken);
        servers::sync(project, session, &input.taken);
        return Ok(CommandAnswer { report });
    }
    let message = Message {
        text: &input.text,
        files: &[],
        agent: None,
        roster: &[],
        taken: &input.taken,
    };
    let report = match commands::run(project, session, message) {
        Outcome::Send(_) => None,
        Outcome::Inspect => Some(inspect::report(
            project,
            session,
            input.seen,
            Audience::User,
        )),
        Outcome::Report(text) | Outcome::Blocked(text) => Some(text),
    };
    Ok(CommandAnswer { report })
}
