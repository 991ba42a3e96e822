//! What a TUI shows of a session, in its sidebar and its footer.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct Sidebar {
    /// Empty when there is nothing to show.
    pub lines: Vec<SidebarLine>,
    pub footer: Option<SidebarLine>,
}

#[derive(Serialize, JsonSchema)]
pub struct SidebarLine {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Title,
    Heading,
    Plain,
    Warning,
}
