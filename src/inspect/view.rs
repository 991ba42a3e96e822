//! How much of the report is shown as text.

use clap::ValueEnum;

use crate::diagnostic::Refusal;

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
    pub fn typed(args: &str) -> Result<Self, Refusal> {
        match args.trim() {
            "" => Ok(Self::Summary),
            "all" | "--all" => Ok(Self::All),
            kind => Section::from_str(kind, true).map(Self::Only).map_err(|_| {
                let kinds = Section::names().join(", ");
                Refusal::bad_request(format!("/copilot-inspect takes `all`, or one of: {kinds}."))
            }),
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
