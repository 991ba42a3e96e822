//! Texts that OpenCode puts into its system prompt.

/// Where OpenCode 1's base prompt ends.
pub const BOUNDARY_MARKER: &str = "\nYou are powered by the model named";
pub const FALLBACK_MARKER: &str = "\n<env>";
