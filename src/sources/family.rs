//! The families of roots. Each layout says which of them have it.

/// Roots that are laid out alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// Each folder from the start directory up to the project root. Its layouts are in `.github`.
    ProjectFolder,
    /// The same folders, for what is not in `.github`.
    BesideGithub,
    /// The home folder, for `~/.claude` and `~/.agents`.
    ClaudeHome,
    /// A file or folder that a plugin has for one kind.
    PluginPart,
    Policy,
    /// A key of the Windows registry with policy hooks. No layout has it.
    Registry,
    /// `~/.copilot`.
    CopilotHome,
    /// VS Code's `User` folder.
    Editor,
    EditorProfile,
    /// What a setting or a variable adds for one kind. It may be a single file.
    Added,
}
