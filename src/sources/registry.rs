//! Policy hooks in the Windows registry. Each value is read as a hook file would be.

use std::sync::Arc;

use super::{Family, Format, Found, Root, Source};
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::{Drafts, Resolved};
use crate::path::FilePath;
use crate::sys::paths::registry_policies;
use crate::workspace::{Scope, Workspace};

pub fn policies(workspace: &Workspace) -> Vec<Found> {
    let mut found = Vec::new();
    for (key, text) in registry_policies() {
        let path = FilePath::shown_in_full(key);
        let name = path.file_name().to_owned();
        let Some(text) = text else {
            let message = "this registry key cannot be read, so its policy hooks do not run";
            let diagnostic = Diagnostic::new(Code::FileUnreadable, &path, message);
            found.push(Found::Refused {
                name,
                scope: Scope::Policy,
                diagnostic: diagnostic
                    .help("let users read the key, and make each `Policy` value a REG_SZ"),
            });
            continue;
        };
        let drafts = Drafts::from([(path.full().to_owned(), text)]);
        let root = Root {
            family: Family::Registry,
            folder: path.folder().to_owned(),
            scope: Scope::Policy,
            fs: workspace.user_fs().with_drafts(Arc::new(drafts)),
            plugin: None,
        };
        found.push(Found::Source(Source {
            name,
            resolved: Resolved::of_draft(path.full()),
            path,
            format: Format::HookFile,
            root: Arc::new(root),
        }));
    }
    found
}
