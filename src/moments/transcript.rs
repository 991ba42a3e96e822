//! Giving an event's hooks the session's transcript.

use super::Context;
use crate::hooks::Fields;
use crate::transcript::{self, Origin, Transcript};

impl Context {
    /// Without a transcript the hooks still run, and lack the field.
    pub(super) fn add_transcript(&mut self, fields: &mut Fields) {
        let written = match &self.session.transcript {
            None => return,
            Some(Transcript::Failure(cause)) => Err(format!("could not be fetched ({cause})")),
            Some(Transcript::Conversations(conversations)) => {
                let origin = Origin {
                    workspace: &self.project.workspace,
                    host: Some(self.host),
                    mcp_servers: &self.memory.directory.known_servers(),
                    root_id: &self.session.root_id,
                    session_id: &self.session.id,
                };
                transcript::write(&origin, conversations)
                    .map_err(|error| format!("could not be written ({error})"))
            }
        };
        match written {
            Ok(file) => fields.set_transcript(&file),
            Err(what) => self.notices.push(format!(
                "Hooks ran without `transcriptPath`, because the session's transcript {what}."
            )),
        }
    }
}
