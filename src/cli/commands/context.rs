use anyhow::Result;

use crate::cli::args::Context;
use crate::cli::io::Io;
use crate::cli::render::Page;
use crate::diagnostic::Refusal;
use crate::session::state::LastRequest;
use crate::session::state::history::StoredSession;

pub fn run(io: &Io, args: &Context) -> Result<()> {
    let workspace = io.workspace()?;
    let sessions = StoredSession::all(&workspace.env);
    let last = match &args.session {
        Some(id) => LastRequest::read(&StoredSession::find(&sessions, id)?.folder),
        None => {
            let mut of_project = sessions.iter().filter(|own| own.is_of(&workspace.root));
            of_project.find_map(|session| LastRequest::read(&session.folder))
        }
    };
    let last = last.ok_or_else(|| Refusal {
        code: "not-seen",
        message: "no request is on record; send a message in OpenCode, and let its turn end. If \
                  you have, run `jumpseat doctor`"
            .to_owned(),
    })?;
    io.respond(&last, Page::context)
}
