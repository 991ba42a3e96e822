//! Which of the loaded hooks run, and why the others do not.

use super::evidence::Evidence;
use super::{Hook, PinnedHook, quote_path};
use crate::catalog::{Catalog, Status};
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::text::counted;
use crate::workspace::Workspace;

pub type Hooks = Catalog<Hook>;

impl Hooks {
    /// The hooks that run, in order.
    pub fn pinned(&self) -> Vec<PinnedHook> {
        let mut pinned = Vec::new();
        for (entry, hook) in self.active() {
            let mut hook = hook.clone();
            hook.span = Span::default();
            hook.evidence = Evidence::default();
            let path = entry.path.to_string();
            pinned.push(PinnedHook { path, hook });
        }
        pinned
    }

    pub fn waiting_for_trust(&self) -> usize {
        let entries = self.entries.iter();
        entries
            .filter(|entry| entry.status == Status::Untrusted)
            .count()
    }

    pub fn trust_notice(&self, workspace: &Workspace) -> Option<String> {
        self.trust_notice_ending(workspace, "or type /copilot-trust in OpenCode")
    }

    /// `ending` follows the advice to run `jumpseat trust`.
    pub fn trust_notice_ending(&self, workspace: &Workspace, ending: &str) -> Option<String> {
        let waiting = self.waiting_for_trust();
        if waiting == 0 {
            return None;
        }
        let mut notice = format!(
            "This project is not trusted, so its {} will not run, guards included. Run \
             `jumpseat trust {}`, {ending}.",
            counted(waiting, "hook"),
            quote_path(&workspace.root)
        );
        if workspace.env.home.starts_with(&workspace.root) {
            notice += " That also trusts every project in your home folder, now and later.";
        }
        Some(notice)
    }

    /// The diagnostics that keep a hook from running.
    pub fn blocking_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| {
            diagnostic.severity == Severity::Error || diagnostic.code == Code::HookUnsupported
        })
    }
}
