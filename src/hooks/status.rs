//! Which of the loaded hooks run, and why the others do not.

use std::path::PathBuf;

use super::hook::Origin;
use super::{ActiveHook, Hook};
use crate::catalog::{Catalog, Entry, Status};
use crate::command::quote_path;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::path::FilePath;
use crate::text::{counted, summary};
use crate::workspace::Workspace;

pub type Hooks = Catalog<Hook>;

impl Hooks {
    /// The hooks that run and the guards that are blocked, in order.
    pub fn active_hooks(&self) -> Vec<ActiveHook> {
        let entries = self.active_entries().into_iter();
        entries.map(|(_, active)| active).collect()
    }

    pub fn active_entries(&self) -> Vec<(&Entry<Hook>, ActiveHook)> {
        let mut active = Vec::new();
        for (entry, hook) in self.loaded() {
            if entry.status != Status::Active && !(hook.blocked.is_some() && hook.is_guard()) {
                continue;
            }
            let mut hook = hook.clone();
            hook.origin = Origin::default();
            let path = entry.path.to_string();
            active.push((entry, ActiveHook { path, hook }));
        }
        active
    }

    pub fn waiting_for_trust(&self) -> usize {
        let entries = self.entries.iter();
        entries
            .filter(|entry| entry.status == Status::Untrusted)
            .count()
    }

    pub fn trust_notice(&self, workspace: &Workspace) -> Option<String> {
        let waiting = self.waiting_for_trust();
        if waiting == 0 || workspace.is_declined() {
            return None;
        }
        let mut notice = format!(
            "This project is not trusted, so its {} will not run, and the calls that its guards would \
             check are refused. `jumpseat trust --diff` shows the hooks, and `jumpseat trust --deny` \
             works without them. To approve them, run `jumpseat trust {}`, or type /copilot-trust \
             in OpenCode.",
            counted(waiting, "hook"),
            quote_path(&workspace.root)
        );
        if workspace.env.home.starts_with(&workspace.root) {
            notice += " That also trusts every project in your home folder, now and later.";
        }
        Some(notice)
    }

    /// For each active guard that cannot start, why not. Such a guard denies every call that it matches.
    pub fn guards_that_cannot_start(&self, workspace: &Workspace) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for (entry, hook) in self.active().filter(|(_, hook)| hook.is_guard()) {
            let missing = hook.missing_file(workspace, &entry.path);
            let missing = missing.map(|(_, diagnostic)| diagnostic);
            diagnostics.extend(missing.or_else(|| hook.missing_program(workspace, &entry.path)));
        }
        diagnostics
    }

    /// The diagnostics that keep a hook from running.
    pub fn blocking_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| {
            diagnostic.severity == Severity::Error || diagnostic.code == Code::HookUnsupported
        })
    }
}

impl Hook {
    /// The `cwd` or script that it cannot start without, and a diagnostic for its file at `path`.
    pub fn missing_file(
        &self,
        workspace: &Workspace,
        path: &FilePath,
    ) -> Option<(PathBuf, Diagnostic)> {
        let (code, file, subject) = if self.has_cwd() {
            let script = self.missing_script(workspace)?;
            let subject = format!("`{}`", summary(&script.word, 200));
            (Code::HookScriptMissing, script.path, subject)
        } else {
            let subject = format!("its `cwd`, {},", workspace.path(&self.cwd));
            (Code::HookCwdMissing, self.cwd.clone().into(), subject)
        };
        Some((
            file,
            self.cannot_start(code, path, &format!("{subject} does not exist")),
        ))
    }

    fn missing_program(&self, workspace: &Workspace, path: &FilePath) -> Option<Diagnostic> {
        let mut programs = self.required_programs(workspace).into_iter();
        let program = summary(&programs.find(|program| !self.is_installed(program))?, 100);
        let cause = format!("`{program}` is not installed");
        let diagnostic = self.cannot_start(Code::HookScriptMissing, path, &cause);
        Some(diagnostic.help(format!("install `{program}`, and put it on PATH")))
    }

    fn cannot_start(&self, code: Code, path: &FilePath, cause: &str) -> Diagnostic {
        let effect = if self.is_guard() {
            ", so each call that it guards is denied"
        } else {
            ""
        };
        Diagnostic::new(code, path, format!("{cause}{effect}")).at(self.origin.span)
    }
}
