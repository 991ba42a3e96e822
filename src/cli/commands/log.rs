use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::args::Log;
use crate::cli::io::Io;
use crate::cli::render::Page;
use crate::command::quote;
use crate::session::state::history::StoredSession;
use crate::session::state::log::{self, Entry, Outcome};
use crate::sys::paths::with_slashes;
use crate::text::{counted, iso_time, some_of};
use crate::workspace::Workspace;

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "LogResponse")]
pub struct Response {
    /// Whose runs these are. `null` with `--list`, or when the project has no session.
    pub session: Option<String>,
    /// The oldest first.
    pub runs: Vec<LoggedRun>,
    /// With `--list`, the latest first.
    pub sessions: Vec<ListedSession>,
    pub notices: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct LoggedRun {
    #[serde(flatten)]
    pub entry: Entry,
    pub outcome: Outcome,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListedSession {
    pub id: String,
    /// In UTC.
    pub last_used: String,
    /// How many hook runs its log has, with those of its subagents.
    pub runs: usize,
    /// How many of them denied or blocked.
    pub denied: usize,
}

pub fn run(io: &Io, args: &Log) -> Result<()> {
    let workspace = io.workspace()?;
    let sessions = StoredSession::all(&workspace.env);
    let mut reader = Reader {
        workspace: &workspace,
        only_denied: args.denied,
        response: Response::default(),
    };
    if args.list {
        reader.list(&sessions);
    } else if let Some(id) = &args.session {
        reader.show(StoredSession::find(&sessions, id)?, id)?;
    } else {
        reader.show_latest(&sessions)?;
    }
    io.respond(&reader.response, Page::log)
}

struct Reader<'a> {
    workspace: &'a Workspace,
    only_denied: bool,
    response: Response,
}

impl Reader<'_> {
    fn list(&mut self, sessions: &[StoredSession]) {
        let mut has_session = false;
        for session in sessions {
            if !session.is_of(&self.workspace.root) {
                self.pass_over(session);
                continue;
            }
            has_session = true;
            let entries = self.entries(session).unwrap_or_else(|error| {
                self.tell(format!("{error:#}"));
                Vec::new()
            });
            let denied = entries.iter().filter(|entry| entry.is_denial()).count();
            if denied > 0 || !self.only_denied {
                self.response.sessions.push(ListedSession {
                    id: session.id.clone(),
                    last_used: iso_time(session.last_used),
                    runs: entries.len(),
                    denied,
                });
            }
        }
        if !has_session {
            self.tell_of_no_session();
        } else if self.response.sessions.is_empty() {
            self.tell("No session of this project has logged a denial or a block.");
        }
    }

    fn show_latest(&mut self, sessions: &[StoredSession]) -> Result<()> {
        for session in sessions {
            if session.is_of(&self.workspace.root) {
                return self.show(session, &session.id);
            }
            self.pass_over(session);
        }
        self.tell_of_no_session();
        Ok(())
    }

    /// `id` is the session's own, which takes in its subagents, or that of one subagent.
    fn show(&mut self, session: &StoredSession, id: &str) -> Result<()> {
        self.response.session = Some(id.to_owned());
        if let Some(notice) = session.record_notice(self.workspace) {
            self.tell(notice);
        }
        let mut entries = self.entries(session)?;
        if id != session.id {
            entries.retain(|entry| entry.session == id);
        }
        let logged = entries.len();
        if self.only_denied {
            entries.retain(Entry::is_denial);
        }
        // Calls that run at once are written as they end.
        entries.sort_by(|first, second| first.time.cmp(&second.time));
        for entry in entries {
            let outcome = entry.outcome();
            self.response.runs.push(LoggedRun { entry, outcome });
        }

        if self.response.runs.is_empty() && !is_log_off(session) {
            self.tell_of_no_runs(logged);
        }
        Ok(())
    }

    /// Also tells of what the log lacks.
    fn entries(&mut self, session: &StoredSession) -> Result<Vec<Entry>> {
        let file = self.workspace.path(session.folder.log_file());
        let log = log::read(&session.folder)
            .with_context(|| format!("cannot read {file}; check its permissions"))?;
        if !log.damaged_lines.is_empty() {
            let numbers: Vec<String> = log.damaged_lines.iter().map(usize::to_string).collect();
            let numbers: Vec<&str> = numbers.iter().map(String::as_str).collect();
            self.tell(format!(
                "{file} has {}, not shown here (line {}). Open the file to see what is left.",
                counted(numbers.len(), "damaged line"),
                some_of(&numbers)
            ));
        }
        if is_log_off(session) {
            self.tell(format!(
                "The log is off in session {}. To turn it on, remove `\"log\": false` from \
                 jumpseat.json.",
                session.id
            ));
        }
        Ok(log.entries)
    }

    /// A session whose record cannot be read may be this project's.
    fn pass_over(&mut self, session: &StoredSession) {
        if let Some(notice) = session.record_notice(self.workspace) {
            let id = quote(&session.id);
            self.tell(format!(
                "{notice} `jumpseat log --session {id}` shows its log."
            ));
        }
    }

    fn tell_of_no_session(&mut self) {
        self.tell(format!(
            "{} has no session on record. Send a message in OpenCode there; if you have, run \
             `jumpseat doctor`.",
            with_slashes(&self.workspace.root)
        ));
    }

    /// `logged` counts the runs that `--denied` left out.
    fn tell_of_no_runs(&mut self, logged: usize) {
        if logged == 0 {
            self.tell(
                "No hook run is logged in this session. `jumpseat hook list` shows the hooks, and \
                 `jumpseat log --list` the other sessions.",
            );
        } else {
            self.tell(format!(
                "Nothing was denied or blocked in {}. Leave out `--denied` to see all.",
                counted(logged, "hook run")
            ));
        }
    }

    fn tell(&mut self, notice: impl Into<String>) {
        self.response.notices.push(notice.into());
    }
}

fn is_log_off(session: &StoredSession) -> bool {
    let record = session.record();
    record.is_some_and(|record| !record.active.settings.log)
}
