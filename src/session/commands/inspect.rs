//! The reports of `/copilot-inspect`, `/copilot-context` and the tool `copilot_inspect`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::hooks::ActiveHook;
use crate::inspect::{self, HookRun, View};
use crate::project::Project;
use crate::session::state::log::{self, Outcome};
use crate::session::state::{LastRequest, Session};
use crate::session::steps::{Step, numbered};
use crate::session::{approvals, failures};
use crate::text::summary;

const REPORTED_RUNS: usize = 10;

/// What only the plugin has seen of a session, for the report.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Seen {
    /// The steps of the last model request.
    steps: Vec<Step>,
}

/// Who gets a report. The model is shown no command line, which can hold a token.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    User,
    Model,
}

#[derive(Clone, Copy)]
pub enum Wanted {
    Inspect(View),
    /// /copilot-inspect was given a word that it does not know.
    InspectUsage,
    Context,
}

impl Wanted {
    pub fn title(self) -> &'static str {
        match self {
            Self::Inspect(_) | Self::InspectUsage => "Copilot's files",
            Self::Context => "Context",
        }
    }

    pub fn text(
        self,
        project: &Project,
        session: &Session,
        seen: Seen,
        audience: Audience,
    ) -> String {
        match self {
            Self::Inspect(view) => report(project, session, seen, audience, view),
            Self::InspectUsage => format!(
                "/copilot-inspect takes `all`, or one of: {}.",
                inspect::Section::names().join(", ")
            ),
            Self::Context => match session.folder().and_then(LastRequest::read) {
                Some(last) => (session.frontend.render_context)(&last),
                None => "No turn of this session has ended yet. Send a message first.".to_owned(),
            },
        }
    }
}

fn report(
    project: &Project,
    session: &Session,
    seen: Seen,
    audience: Audience,
    view: View,
) -> String {
    let hooks = session
        .hooks()
        .filter(|active| active.hook.blocked.is_none());
    let about_session = inspect::Session {
        steps: numbered(seen.steps),
        agent: session.agent.copilot.clone(),
        loaded_agent: session.member.loaded_agent.clone(),
        hooks: hooks.map(|hook| described(hook, audience)).collect(),
        differences: approvals::differences(project, session),
        hook_runs: latest_runs(session, audience),
        failures: session
            .activity()
            .map(failures::problems)
            .unwrap_or_default(),
        ..inspect::Session::default()
    };
    let request = inspect::Request {
        host: session.host,
        session: Some(about_session),
    };
    let mut report = inspect::report(project, request);
    if audience == Audience::Model {
        for entry in &mut report.hooks {
            entry.item = None;
        }
    }
    (session.frontend.render_report)(&report, view)
}

/// `preToolUse: ./guard.sh (.github/hooks/guard.json)`
pub fn described(active: &ActiveHook, audience: Audience) -> String {
    let event = active.hook.event.camel();
    if audience == Audience::Model {
        return format!("{event} ({})", summary(&active.path, 200));
    }
    let command = summary(&active.hook.masked_command(), 200);
    format!("{event}: {command} ({})", summary(&active.path, 200))
}

/// The oldest run comes first.
fn latest_runs(session: &Session, audience: Audience) -> Vec<HookRun> {
    let Some(folder) = session.folder() else {
        return Vec::new();
    };
    let entries = log::read(folder).unwrap_or_default().entries;
    let mut runs = Vec::new();
    for entry in &entries[entries.len().saturating_sub(REPORTED_RUNS)..] {
        let decision = match entry.outcome() {
            Outcome::Allow => "ran",
            Outcome::Failed => "failed",
            Outcome::TimedOut => "timed out",
            Outcome::Ask | Outcome::Deny | Outcome::Block => entry.decision.name(),
        };
        runs.push(HookRun {
            event: entry.event.camel().to_owned(),
            command: match audience {
                Audience::User => entry.command.clone(),
                Audience::Model => entry.path.clone(),
            },
            exit_code: entry.exit_code,
            decision: decision.to_owned(),
        });
    }
    runs
}
