//! Skills: a folder with SKILL.md, loaded on demand.

mod duplicate;
mod render;

use schemars::JsonSchema;
use serde::Serialize;

pub use duplicate::{Duplicate, ignored_keys_of_opencodes, load, withheld_names};
#[cfg(test)]
pub use render::Shown;
pub use render::{show, text};

use crate::catalog::{Entry, Item, Key, MarkdownFile, MarkdownItem, ignored_claude_keys};
use crate::diagnostic::{Code, Diagnostic};
use crate::sources::{Kind, Source};
use crate::workspace::Workspace;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    pub alias: Option<String>,
    pub description: Option<String>,
    pub argument_hint: Option<String>,
    /// Whether it is a slash command.
    pub user_invocable: bool,
    /// Whether the model is offered it.
    pub model_invocable: bool,
    #[serde(skip)]
    pub duplicate: Option<Duplicate>,
    #[serde(skip)]
    pub file: MarkdownFile,
}

impl Item for Skill {
    const KIND: Kind = Kind::Skill;

    fn load(
        source: &Source,
        _workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry<Self>>, Diagnostic> {
        let file = MarkdownFile::read(source, diagnostics)?;
        diagnostics.extend(ignored_claude_keys(file.path(), &file.document.header));
        let alias = file.alias();
        if let Some(alias) = alias.as_ref().filter(|_| source.root.plugin.is_none()) {
            let message = format!(
                "`name` is `{alias}` but the folder is `{}`; Copilot CLI uses the first, VS Code \
                 the second",
                source.name
            );
            diagnostics.push(file.diagnostic_at(Key::Name, Code::NameMismatch, message));
        }
        let user_invocable = file.switch(Key::UserInvocable, false, diagnostics);
        let model_is_barred = file.switch(Key::DisableModelInvocation, true, diagnostics);
        let skill = Self {
            alias,
            description: file.text(Key::Description),
            argument_hint: file.text(Key::ArgumentHint),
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
}

impl MarkdownItem for Skill {
    fn file(&self) -> &MarkdownFile {
        &self.file
    }
}
