//! MCP servers in Copilot's files. OpenCode runs them; this module only reads them.
//!
//! A [`Launch`] holds secrets. It is not `Serialize` or `Debug`, so no report or record can show one.

mod env_file;
mod launch;
mod load;
mod placeholders;
mod program;
mod status;
mod stored_inputs;
mod untrusted;
mod written;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use launch::{Connection, Launch, LocalCommand, SignIn};
pub use load::load;
pub use status::Servers;
pub use stored_inputs::StoredInput;

use crate::diagnostic::Span;
use crate::workspace::Scope;

#[derive(Serialize, JsonSchema)]
pub struct Server {
    pub transport: Transport,
    /// Its program without the arguments, or its address without the path, as written.
    pub target: String,
    #[serde(flatten)]
    pub offer: Offer,
    /// The plugin that brings it.
    #[serde(skip)]
    pub plugin: Option<String>,
    /// `None` unless it may start.
    #[serde(skip)]
    pub launch: Option<Launch>,
    /// Whether it is skipped on purpose.
    #[serde(skip)]
    pub is_off: bool,
    /// Whether it is skipped for a variable, which OpenCode sees only once it has restarted.
    #[serde(skip)]
    pub lacks_variable: bool,
    /// The inputs that it names, by id, each with any description.
    #[serde(skip)]
    inputs: BTreeMap<String, Option<String>>,
    #[serde(skip)]
    scope_of_inputs: Scope,
    /// Whether a later server of its name is then off too.
    #[serde(skip)]
    keeps_its_name: bool,
    /// Of all that is written for it, which may hold a secret.
    #[serde(skip)]
    pub digest: String,
    /// For the files that it runs. `None` for a remote server.
    #[serde(skip)]
    pub command: Option<LocalCommand>,
    /// The entry as it is written, for the user to approve. What looks like a secret is masked, and
    /// for `diff` every value of `env` and `headers`.
    #[serde(skip)]
    pub line: String,
    /// The key under which a secret is written into its file, if one is.
    #[serde(skip)]
    pub written_secret: Option<String>,
    #[serde(skip)]
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Transport {
    Stdio,
    Http,
    Sse,
}

/// Who gets which of a server's tools.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    /// The only agent that gets any.
    pub agent: Option<String>,
    /// `null` is every tool.
    pub tools: Option<Vec<String>>,
    pub exclude_tools: Vec<String>,
}

impl Transport {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stdio => "stdio",
            Self::Http => "http",
            Self::Sse => "sse",
        }
    }
}
