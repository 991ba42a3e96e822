//! Skills: a folder with SKILL.md, loaded on demand.

mod duplicate;
mod render;

use schemars::JsonSchema;
use serde::Serialize;

pub use duplicate::{Duplicate, withheld_names};
#[cfg(test)]
pub use render::Shown;
pub use render::{show, text};

use crate::catalog::{
    Catalog, Entry, Item, Key, MarkdownFile, MarkdownItem, Status, ignored_claude_keys,
};
use crate::diagnostic::{Client, Code, Diagnostic};
use crate::sources::{Kind, Source, disabled_skill};
use crate::workspace::Workspace;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    pub alias: Option<String>,
    pub description: Option<String>,
    pub argument_hint: Option<String>,
    /// The agent that it runs under as a slash command.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// Whether it is a slash command.
    pub user_invocable: bool,
    /// Whether the model is offered it.
    pub model_invocable: bool,
    #[serde(skip)]
    pub duplicate: Option<Duplicate>,
    #[serde(skip)]
    pub file: MarkdownFile,
}

pub fn load(workspace: &Workspace) -> Catalog<Skill> {
    let mut catalog = Catalog::load(workspace);
    duplicate::mark_all(workspace, &mut catalog);
    catalog
}

impl Item for Skill {
    const KIND: Kind = Kind::Skill;

    fn load(
        source: &Source,
        workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry<Self>>, Diagnostic> {
        let file = MarkdownFile::read(source, diagnostics)?;
        // Copilot CLI turns a skill off by the `name` in its header.
        if let Some(reason) = file
            .alias()
            .and_then(|name| disabled_skill(workspace, &name))
        {
            return Ok(vec![Entry::left_out(source, Status::Skipped, reason)]);
        }
        diagnostics.extend(ignored_claude_keys(file.path(), &file.document.header));
        let alias = file.alias();
        if let Some(alias) = alias.as_ref().filter(|_| source.root.plugin.is_none()) {
            let message = format!(
                "`name` is `{alias}` but the folder is `{}`; Copilot CLI uses the first, VS Code \
                 the second",
                source.name
            );
            let mismatch = file.diagnostic_at(Key::Name, Code::NameMismatch, message);
            diagnostics.push(mismatch.only_in(&Client::COPILOTS));
        }
        let user_invocable = file.switch(Key::UserInvocable, false, diagnostics);
        let model_is_barred = file.switch(Key::DisableModelInvocation, true, diagnostics);
        let skill = Self {
            alias,
            description: file.text(Key::Description),
            argument_hint: file.text(Key::ArgumentHint),
            agent: file.text_as_meant(Key::Agent, diagnostics),
            user_invocable: user_invocable.unwrap_or(true),
            model_invocable: !model_is_barred.unwrap_or(false),
            duplicate: None,
            file,
        };
        Ok(vec![Entry::new(source, skill)])
    }

    fn alias(&self) -> Option<&str> {
        self.alias.as_deref()
    }

    fn qualified_name(&self) -> Option<String> {
        self.file.source.qualified_name()
    }
}

impl MarkdownItem for Skill {
    fn file(&self) -> &MarkdownFile {
        &self.file
    }
}
