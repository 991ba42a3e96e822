//! The kinds of file that are looked for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Instruction,
    Prompt,
    Skill,
    Agent,
    Hook,
    Mcp,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Instruction => "instruction",
            Self::Prompt => "prompt",
            Self::Skill => "skill",
            Self::Agent => "agent",
            Self::Hook => "hook",
            Self::Mcp => "MCP server",
        }
    }

    /// Whether only the first of two files with one name is used.
    pub fn shadows_by_name(self) -> bool {
        match self {
            Self::Prompt | Self::Skill | Self::Agent => true,
            Self::Instruction | Self::Hook | Self::Mcp => false,
        }
    }
}
