//! What the matching rules change besides the prompt's text: tools and budgets.

use std::collections::BTreeMap;

use wildmatch::WildMatch;

use super::config::Config;
use super::rule::{Target, ToolDescriptions};
use crate::tools::{Host, Tool};
use crate::workspace::{Budgets, Workspace};

#[derive(Debug, Default, PartialEq)]
pub struct Effects {
    /// As the rules have them.
    pub hide_tools: Vec<String>,
    /// `None` unless a rule sets any.
    pub budgets: Option<Budgets>,
    pub shortens_tools: bool,
    /// By the name that the rules use for each tool.
    pub descriptions: BTreeMap<String, String>,
}

impl Effects {
    pub fn of(workspace: &Workspace, target: &Target) -> Self {
        let config = Config::find(workspace, &mut Vec::new());
        config.map_or_else(Self::default, |config| {
            Self::in_config(&config, workspace, target)
        })
    }

    pub(super) fn in_config(config: &Config, workspace: &Workspace, target: &Target) -> Self {
        let mut effects = Self::default();
        for valid in config.rules_for(target) {
            let rule = &valid.rule;
            effects.hide_tools.extend_from_slice(&rule.hide_tools);
            if let Some(overrides) = rule.budgets {
                effects.budgets = Some(effects.budgets_in(workspace).with(overrides));
            }
            match &rule.tool_descriptions {
                Some(ToolDescriptions::Short(_)) => effects.shortens_tools = true,
                Some(ToolDescriptions::Texts(texts)) => effects.descriptions.extend(texts.clone()),
                None => {}
            }
        }
        effects
    }

    /// The rules' budgets, or else those of the settings.
    pub fn budgets_in(&self, workspace: &Workspace) -> Budgets {
        self.budgets
            .unwrap_or_else(|| workspace.settings().budgets())
    }

    /// Globs of the host's names for the tools to hide.
    pub fn hidden_on(&self, host: Host) -> Vec<&str> {
        let names = self.hide_tools.iter();
        names.flat_map(|name| spellings(name, host)).collect()
    }

    pub fn hides(&self, tool: &str, host: Host) -> bool {
        let mut patterns = self.hidden_on(host).into_iter();
        patterns.any(|pattern| WildMatch::new(pattern).matches(tool))
    }

    /// The descriptions that the rules write out, by the host's name for each tool.
    pub fn descriptions_on(&self, host: Host) -> BTreeMap<String, String> {
        let mut descriptions = BTreeMap::new();
        for (written, text) in &self.descriptions {
            for name in spellings(written, host) {
                descriptions.insert(name.to_owned(), text.clone());
            }
        }
        descriptions
    }
}

/// Any client's name for a tool will do, so `bash` also means OpenCode 2's `shell`.
fn spellings(written: &str, host: Host) -> Vec<&str> {
    let mut names = vec![written];
    names.extend(Tool::named(written).map(|tool| tool.opencode.on(host)));
    names.dedup();
    names
}
