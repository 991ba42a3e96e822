//! Where files come from. A table of layouts, crossed with the roots of a workspace, gives the
//! places to look in, and walking those gives sources.

pub mod claude_variables;
mod discover;
mod editor_locations;
mod family;
mod files;
mod found;
mod kind;
mod layout;
mod left_out;
mod naming;
mod overlap;
pub mod plugins;
mod registry;
mod root;
pub mod unused;

use std::sync::Arc;

pub use discover::{discover, discover_nested};
pub use family::Family;
pub use files::{Files, is_git_ignored};
pub use found::{Discovery, Found};
pub use kind::Kind;
pub use layout::{Format, MAIN_INSTRUCTIONS, SKILL_FILE};
pub use left_out::{by_setting, disabled_skill};
pub use naming::{claimed_kind, is_hidden, is_hook_test, is_taken_for_misnamed, means_retired};
pub use root::{Root, marked_folders, nested_folders};

use crate::diagnostic::{Code, Diagnostic};
use crate::disk::{Resolved, Text};
use crate::path::FilePath;

/// A file that a layout names, and that its root's `ScopedFs` has let through.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub path: FilePath,
    pub format: Format,
    pub root: Arc<Root>,
    pub resolved: Resolved,
}

impl Source {
    /// Claude's name for a plugin's command or skill, or for a command in a subfolder.
    pub fn qualified_name(&self) -> Option<String> {
        let mut parts = Vec::from_iter(self.root.plugin.as_ref().map(|plugin| plugin.name.clone()));
        if self.format == Format::ClaudeCommand {
            let place = match self.root.plugin {
                Some(_) => self.root.folder.clone(),
                None => self.root.folder.join(layout::CLAUDE_COMMANDS),
            };
            for folder in self.path.folder().strip_prefix(place).into_iter().flatten() {
                parts.push(folder.to_string_lossy().into_owned());
            }
        }
        // A name that two plugins have starts with its plugin's already.
        let own = self.name.rsplit(':').next()?;
        (!parts.is_empty()).then(|| format!("{}:{own}", parts.join(":")))
    }

    /// An error means that the file cannot be used. What leaves it usable goes to `diagnostics`.
    pub fn read(&self, diagnostics: &mut Vec<Diagnostic>) -> Result<Text, Diagnostic> {
        let text = self
            .root
            .fs
            .read_resolved(&self.resolved)
            .map_err(|error| error.diagnostic(&self.path))?;
        // No header would be seen in it, and so none of its restrictions.
        let first_line = text.as_saved().lines().next().unwrap_or_default();
        if first_line.contains('\0') {
            let message = "it is not UTF-8 text: it holds NUL bytes, as UTF-16 without a byte order \
                           mark does, so it is skipped";
            let unreadable = Diagnostic::new(Code::FileUnreadable, &self.path, message);
            return Err(unreadable.help(Code::FileEncoding.help()));
        }
        diagnostics.extend(text.encoding_diagnostic(&self.path));
        Ok(text)
    }
}
