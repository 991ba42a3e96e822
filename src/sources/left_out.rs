//! Files that are found, and that a setting or their owner keeps from being read.

use super::{Discovery, Found, Kind};
use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;
use crate::sources::Source;
use crate::sys::files::is_tamper_proof;
use crate::workspace::{Scope, Workspace};

pub fn set_aside(workspace: &Workspace, kind: Kind, discovery: &mut Discovery) {
    let mut kept = Vec::with_capacity(discovery.found.len());
    for found in std::mem::take(&mut discovery.found) {
        match found {
            Found::Source(source) => {
                kept.push(judged(workspace, kind, source, &mut discovery.diagnostics))
            }
            // What is wrong with such a file is of no interest either.
            Found::Refused {
                scope, diagnostic, ..
            } if by_setting(workspace, &diagnostic.path, scope).is_some() => {}
            other => kept.push(other),
        }
    }
    discovery.found = kept;
}

fn judged(
    workspace: &Workspace,
    kind: Kind,
    source: Source,
    diagnostics: &mut Vec<Diagnostic>,
) -> Found {
    let scope = source.root.scope;
    let metadata = || source.resolved.real().metadata();
    if scope == Scope::Policy && !metadata().is_ok_and(|metadata| is_tamper_proof(&metadata)) {
        let message = "other users can change this policy file, so its hooks do not run";
        let unsafe_file = Diagnostic::new(Code::FileUnreadable, &source.path, message);
        diagnostics.push(unsafe_file.help("make root its owner, with the mode 644"));
        return Found::LeftOut {
            source,
            reason: message.to_owned(),
        };
    }
    let mut reason = by_setting(workspace, &source.path, scope).map(str::to_owned);
    if kind == Kind::Skill {
        for file in &workspace.copilot_settings().files {
            if file.scope == Scope::User && file.keys.disabled_skills.contains(&source.name) {
                reason = Some(format!("`disabledSkills` in {} turns it off", file.path));
            }
        }
    }
    match reason {
        Some(reason) => Found::LeftOut { source, reason },
        None => Found::Source(source),
    }
}

/// Why jumpseat.json leaves a file out, if it does.
pub fn by_setting(workspace: &Workspace, path: &FilePath, scope: Scope) -> Option<&'static str> {
    let settings = workspace.settings();
    if settings.leaves_out(path, scope) {
        return Some("`ignore` in jumpseat.json leaves it out");
    }
    // A project may lie in that folder, as Claude's worktrees do.
    let claude_home = workspace.env.home.join(".claude");
    let is_claudes =
        path.full().starts_with(&claude_home) && !workspace.root.starts_with(&claude_home);
    if is_claudes && scope != Scope::Plugin && !settings.reads_claude_home() {
        return Some(
            "it was written for Claude; `\"claudeHome\": true` in your jumpseat.json loads it",
        );
    }
    None
}
