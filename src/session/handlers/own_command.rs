//! `opencode own-command`: one of jumpseat's slash commands, where the host lets it answer without
//! the model.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::opencode::UserConfig;
use crate::project::Project;
use crate::session::commands::inspect::{Audience, Seen};
use crate::session::commands::{self, Message, Outcome, approve};
use crate::session::protocol::RosterEntry;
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
    /// With it, a handoff that sends nothing can switch the agent here.
    #[serde(default)]
    roster: Vec<RosterEntry>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct CommandAnswer {
    /// For the user to read. Without one, the text is to be sent as a message.
    report: Option<String>,
    /// The agent to switch to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    agent: Option<String>,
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
        return Ok(CommandAnswer {
            report,
            agent: None,
        });
    }
    commands::offer_pick_list(project, session, &input.text);
    let message = Message {
        text: &input.text,
        files: &[],
        agent: None,
        roster: &input.roster,
        taken: &input.taken,
    };
    let report = match commands::run(project, session, message) {
        Outcome::Send(expansion) => {
            let (Some(draft), Some(agent)) = (&expansion.draft, &expansion.agent) else {
                return Ok(CommandAnswer::default());
            };
            session.switch_agent(&input.roster, agent);
            let report = Some(commands::offer_draft(session, &expansion, draft));
            return Ok(CommandAnswer {
                report,
                agent: expansion.agent,
            });
        }
        Outcome::Show(wanted) => Some(wanted.text(project, session, input.seen, Audience::User)),
        Outcome::Report(text) | Outcome::Blocked(text) => Some(text),
    };
    Ok(CommandAnswer {
        report,
        agent: None,
    })
}
