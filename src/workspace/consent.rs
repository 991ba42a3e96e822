//! What the user has allowed a project.

/// Whether the project may run commands and lead to files outside itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Consent {
    Trusted,
    /// Typing `hook run` or `hook test` is consent for that run.
    ForThisRun,
    /// The files are read as if the project were trusted, to show what would run. Nothing is run.
    Preview,
    Withheld,
}

impl Consent {
    pub fn is_given(self) -> bool {
        self != Self::Withheld
    }
}
