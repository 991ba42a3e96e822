//! What `detect` found in a hook's code.

/// Why a hook gets the input that it does, for reports.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Detection {
    /// A sentence for each finding. They quote nothing but names of files, programs and tools.
    pub lines: Vec<String>,
    /// Whether its code fails on `toolArgs` as an object.
    pub takes_only_a_string: bool,
    /// Whether it reads the tool's name, and compares it with none that is known.
    pub has_unknown_names: bool,
}
