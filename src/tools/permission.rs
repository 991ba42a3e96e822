//! A call as Copilot CLI's `permissionRequest` shows it.

use super::{Ability, Tool, View};

/// Whether Copilot asks for permission before a call of this tool. It does for any MCP tool too.
pub fn needs_permission(tool: &Tool) -> bool {
    matches!(tool.ability, Ability::Shell | Ability::Edit)
}

impl View {
    /// Every write is an `edit` with a `diff`, and an MCP tool is `server/tool`. `None` for a call
    /// that needs no permission.
    pub fn into_permission_request(mut self) -> Option<Self> {
        if let Some(mcp) = &self.mcp {
            self.name.clone_from(&mcp.with_slash);
            return Some(self);
        }
        let tool = self.tool.filter(|tool| needs_permission(tool))?;
        if tool.ability == Ability::Edit && self.input.is_object() {
            let mut diff = String::new();
            for (key, sign) in [("old_str", '-'), ("new_str", '+'), ("file_text", '+')] {
                for line in self.args[key].as_str().unwrap_or_default().lines() {
                    diff += &format!("{sign}{line}\n");
                }
            }
            self.input["diff"] = diff.into();
            self.name = "edit".to_owned();
            self.spellings.extend(["edit", "Edit"].map(str::to_owned));
        }
        Some(self)
    }
}
