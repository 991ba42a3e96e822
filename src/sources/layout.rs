//! The table of layouts: which files below a root are of which kind.

use super::Kind;
use super::family::Family::{
    self, Added, BesideGithub, ClaudeHome, CopilotHome, Editor, EditorProfile, PluginPart, Policy,
    ProjectFolder,
};

pub const MAIN_INSTRUCTIONS: &str = "copilot-instructions.md";
pub const CLAUDE_COMMANDS: &str = ".claude/commands";
pub const SKILL_FILE: &str = "SKILL.md";

pub struct Layout {
    pub kind: Kind,
    /// The roots that have it.
    pub families: &'static [Family],
    /// The file or folder, below the root's own. Empty for the root's folder itself.
    pub path: &'static str,
    pub contents: Contents,
    pub sharing: Sharing,
}

/// How a file is written. The loader of its kind knows what each means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Markdown,
    /// Always on, whatever its header says.
    MainInstructions,
    /// Always on, and OpenCode's to send. Only its imports are ours.
    AgentsMd,
    ClaudeMd,
    GeminiMd,
    /// A file that an `@path` in an instruction names.
    Imported,
    ClaudeRule,
    ClaudeAgent,
    ClaudeCommand,
    /// In `.claude/skills` or `.agents/skills`, where OpenCode finds it too.
    SharedSkill,
    ChatMode,
    HookFile,
    /// Copilot CLI's settings, which may hold hooks.
    CopilotSettings,
    ClaudeSettings,
    /// `{"mcpServers": …}`.
    CopilotMcp,
    /// `{"servers": …, "inputs": …}`.
    EditorMcp,
}

impl Format {
    /// Whether it is an instruction that is always on, and whose header says nothing.
    pub fn is_plain_instructions(self) -> bool {
        self == Self::GeminiMd || self.has_imports()
    }

    pub fn has_imports(self) -> bool {
        matches!(
            self,
            Self::MainInstructions | Self::AgentsMd | Self::ClaudeMd | Self::Imported
        )
    }

    /// Whether it was written for another tool than Copilot, whose file of its name comes first.
    pub fn is_foreign(self) -> bool {
        use Format::*;
        matches!(
            self,
            AgentsMd
                | ClaudeMd
                | GeminiMd
                | Imported
                | ClaudeRule
                | ClaudeAgent
                | ClaudeCommand
                | SharedSkill
                | ClaudeSettings
        )
    }
}

pub enum Contents {
    OneFile(Format),
    /// The files with one of these endings.
    Files(&'static [Ending]),
    /// Each folder that holds a SKILL.md, named after that folder.
    SkillFolders(Format),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// The folder is for this kind alone, so a file that nearly fits is a mistake.
    Dedicated,
    Shared,
}

pub struct Ending {
    /// In any letter case, as Copilot CLI takes it.
    pub suffix: &'static str,
    pub format: Format,
    pub nesting: Nesting,
}

/// What becomes of a file in a subfolder.
#[derive(Clone, Copy, PartialEq)]
pub enum Nesting {
    NotLoaded,
    /// `sub/x.instructions.md` is named `x`.
    NamedByFile,
    /// `sub/x.agent.md` is named `sub--x`, as in Copilot CLI.
    NamedByPath,
}

const fn ending(suffix: &'static str, format: Format, nesting: Nesting) -> Ending {
    Ending {
        suffix,
        format,
        nesting,
    }
}

const INSTRUCTION: Ending = ending(".instructions.md", Format::Markdown, Nesting::NamedByFile);
const PROMPT: Ending = ending(".prompt.md", Format::Markdown, Nesting::NotLoaded);
const AGENT: Ending = ending(".agent.md", Format::Markdown, Nesting::NamedByPath);
const CHAT_MODE: Ending = ending(".chatmode.md", Format::ChatMode, Nesting::NamedByPath);
const PLAIN_MARKDOWN: Ending = ending(".md", Format::Markdown, Nesting::NotLoaded);
/// Copilot CLI takes any Markdown file below `agents/` that has a `description`.
const PLAIN_AGENT: Ending = ending(".md", Format::Markdown, Nesting::NamedByPath);
const HOOK: Ending = ending(".json", Format::HookFile, Nesting::NamedByFile);

const RULES: &[Ending] = &[
    ending(".instructions.md", Format::ClaudeRule, Nesting::NamedByFile),
    ending(".md", Format::ClaudeRule, Nesting::NamedByFile),
];
const CLAUDE_AGENTS: &[Ending] = &[
    ending(".agent.md", Format::ClaudeAgent, Nesting::NamedByFile),
    ending(".md", Format::ClaudeAgent, Nesting::NamedByFile),
];
const COMMANDS: &[Ending] = &[
    ending(".prompt.md", Format::ClaudeCommand, Nesting::NamedByFile),
    ending(".md", Format::ClaudeCommand, Nesting::NamedByFile),
];

const LIKE_CLAUDE: &[Family] = &[BesideGithub, ClaudeHome];
const LIKE_GITHUB: &[Family] = &[ProjectFolder, CopilotHome, Editor];
/// VS Code keeps prompts, instructions and agents in one folder, for each profile.
const VSCODE: &[Family] = &[Editor, EditorProfile];

const fn dedicated(
    kind: Kind,
    families: &'static [Family],
    path: &'static str,
    contents: Contents,
) -> Layout {
    Layout {
        kind,
        families,
        path,
        contents,
        sharing: Sharing::Dedicated,
    }
}

const fn shared(
    kind: Kind,
    families: &'static [Family],
    path: &'static str,
    contents: Contents,
) -> Layout {
    Layout {
        sharing: Sharing::Shared,
        ..dedicated(kind, families, path, contents)
    }
}

/// Within one root, an earlier row takes precedence.
#[rustfmt::skip]
pub static LAYOUTS: &[Layout] = {
    use Contents::{Files, OneFile, SkillFolders};
    use Format::*;
    use Kind::{Agent, Hook, Instruction, Mcp, Prompt, Skill};
    &[
        dedicated(Instruction, LIKE_GITHUB, MAIN_INSTRUCTIONS, OneFile(MainInstructions)),
        dedicated(Instruction, LIKE_GITHUB, "instructions", Files(&[INSTRUCTION])),
        shared(Instruction, VSCODE, "prompts", Files(&[INSTRUCTION])),
        shared(Instruction, &[Added], "", Files(&[INSTRUCTION])),
        shared(Instruction, &[BesideGithub], "AGENTS.md", OneFile(AgentsMd)),
        shared(Instruction, &[BesideGithub], "CLAUDE.md", OneFile(ClaudeMd)),
        shared(Instruction, &[BesideGithub], "CLAUDE.local.md", OneFile(ClaudeMd)),
        shared(Instruction, LIKE_CLAUDE, ".claude/CLAUDE.md", OneFile(ClaudeMd)),
        shared(Instruction, &[BesideGithub], "GEMINI.md", OneFile(GeminiMd)),
        dedicated(Instruction, LIKE_CLAUDE, ".claude/rules", Files(RULES)),

        dedicated(Prompt, &[ProjectFolder, CopilotHome], "prompts", Files(&[PROMPT])),
        shared(Prompt, VSCODE, "prompts", Files(&[PROMPT])),
        shared(Prompt, &[Added], "", Files(&[PROMPT])),
        dedicated(Prompt, LIKE_CLAUDE, CLAUDE_COMMANDS, Files(COMMANDS)),
        shared(Prompt, &[PluginPart], "", Files(COMMANDS)),

        dedicated(Skill, LIKE_GITHUB, "skills", SkillFolders(Markdown)),
        shared(Skill, LIKE_CLAUDE, ".agents/skills", SkillFolders(SharedSkill)),
        shared(Skill, LIKE_CLAUDE, ".claude/skills", SkillFolders(SharedSkill)),
        shared(Skill, &[Added, PluginPart], "", SkillFolders(Markdown)),

        dedicated(Agent, LIKE_GITHUB, "agents", Files(&[AGENT, CHAT_MODE, PLAIN_AGENT])),
        dedicated(Agent, LIKE_GITHUB, "chatmodes", Files(&[AGENT, CHAT_MODE])),
        shared(Agent, VSCODE, "prompts", Files(&[AGENT, CHAT_MODE])),
        shared(Agent, &[Added, PluginPart], "", Files(&[AGENT, CHAT_MODE, PLAIN_MARKDOWN])),
        dedicated(Agent, LIKE_CLAUDE, ".claude/agents", Files(CLAUDE_AGENTS)),

        dedicated(Hook, LIKE_GITHUB, "hooks", Files(&[HOOK])),
        dedicated(Hook, &[ProjectFolder], "copilot/settings.json", OneFile(CopilotSettings)),
        dedicated(Hook, &[ProjectFolder], "copilot/settings.local.json", OneFile(CopilotSettings)),
        dedicated(Hook, &[CopilotHome], "settings.json", OneFile(CopilotSettings)),
        dedicated(Hook, LIKE_CLAUDE, ".claude/settings.json", OneFile(ClaudeSettings)),
        dedicated(Hook, &[BesideGithub], ".claude/settings.local.json", OneFile(ClaudeSettings)),
        shared(Hook, &[Added, Policy], "", Files(&[HOOK])),
        shared(Hook, &[PluginPart], "", OneFile(HookFile)),

        dedicated(Mcp, &[BesideGithub], ".vscode/mcp.json", OneFile(EditorMcp)),
        dedicated(Mcp, &[BesideGithub], ".mcp.json", OneFile(CopilotMcp)),
        dedicated(Mcp, &[BesideGithub], ".github/mcp.json", OneFile(CopilotMcp)),
        dedicated(Mcp, &[CopilotHome], "mcp-config.json", OneFile(CopilotMcp)),
        dedicated(Mcp, VSCODE, "mcp.json", OneFile(EditorMcp)),
        shared(Mcp, &[PluginPart], "", OneFile(CopilotMcp)),
    ]
};

impl Layout {
    pub fn endings(&self) -> &'static [Ending] {
        match self.contents {
            Contents::Files(endings) => endings,
            Contents::OneFile(_) | Contents::SkillFolders(_) => &[],
        }
    }

    pub fn is_folder(&self) -> bool {
        !matches!(self.contents, Contents::OneFile(_))
    }
}

impl Kind {
    /// Its folders in `.github`, the usual one first.
    pub fn folders(self) -> Vec<&'static str> {
        self.github_layouts().map(|layout| layout.path).collect()
    }

    /// The suffix that a file in its usual folder should have.
    pub fn suffix(self) -> Option<&'static str> {
        Some(self.github_layouts().next()?.endings().first()?.suffix)
    }

    fn github_layouts(self) -> impl Iterator<Item = &'static Layout> {
        LAYOUTS.iter().filter(move |layout| {
            layout.kind == self && layout.is_folder() && layout.families.contains(&ProjectFolder)
        })
    }
}
