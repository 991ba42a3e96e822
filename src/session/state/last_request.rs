//! The sizes of a session's latest request, which `context` shows. None of its text is stored.

use std::io;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::folder::SessionFolder;
use crate::disk::{read_state, write_state};
use crate::size::Sum;

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ContextResponse")]
pub struct LastRequest {
    pub session: String,
    /// `PROVIDER/ID`.
    pub model: String,
    #[serde(flatten)]
    pub sum: Sum,
    /// How the figures are made.
    pub method: String,
    /// What they leave out.
    pub notices: Vec<String>,
}

impl LastRequest {
    /// `None` until a turn of the session has ended.
    pub fn read(folder: &SessionFolder) -> Option<Self> {
        serde_json::from_slice(&read_state(&folder.last_request_file()).ok()?).ok()
    }

    pub fn write(&self, folder: &SessionFolder) -> io::Result<()> {
        write_state(&folder.last_request_file(), &serde_json::to_vec(self)?)
    }
}
