//! How much of the report is shown as text.

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    /// One screen: the first problems, and a count for each kind.
    Summary,
    Only(Section),
    All,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Section {
    Problems,
    Instructions,
    Prompts,
    Skills,
    Agents,
    Hooks,
    #[value(alias = "servers")]
    Mcp,
    Unused,
}

impl View {
    /// From what follows `/copilot-inspect`.
    pub fn typed(args: &str) -> Option<Self> {
        match args.trim() {
            "" => Some(Self::Summary),
            "all" | "--all" => Some(Self::All),
            kind => Section::from_str(kind, true).ok().map(Self::Only),
        }
    }
}

impl Section {
    pub fn names() -> Vec<String> {
        let values = Self::value_variants()
            .iter()
            .flat_map(Self::to_possible_value);
        values.map(|value| value.get_name().to_owned()).collect()
    }
}
