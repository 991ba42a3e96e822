//! Files that are found, and that a setting or their owner keeps from being read.

use super::{Discovery, Family, Format, Found, Kind};
use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;
use crate::sources::Source;
use crate::sys::files::{TAMPER_PROOF_ADVICE, is_tamper_proof};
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
    if source.root.family == Family::Policy && !is_tamper_proof(source.path.full()) {
        let message = "other users can change this policy file, so its hooks do not run";
        let unsafe_file = Diagnostic::new(Code::FileUnreadable, &source.path, message);
        diagnostics.push(unsafe_file.help(TAMPER_PROOF_ADVICE));
        return Found::LeftOut {
            source,
            reason: message.to_owned(),
        };
    }
    let mut reason = by_setting(workspace, &source.path, scope)
        .or_else(|| by_variable(workspace, &source))
        .map(str::to_owned);
    if kind == Kind::Skill {
        reason = reason.or_else(|| disabled_skill(workspace, &source.name));
    }
    match reason {
        Some(reason) => Found::LeftOut { source, reason },
        None => Found::Source(source),
    }
}

/// Why the skill `name` is off, if it is.
pub fn disabled_skill(workspace: &Workspace, name: &str) -> Option<String> {
    let mut files = workspace.heeded_copilot_settings();
    let file = files.find(|file| file.keys.disabled_skills.iter().any(|off| off == name))?;
    Some(format!("`disabledSkills` in {} turns it off", file.path))
}

/// OpenCode's switches for Claude's files. They never turn off a hook, a rule or an agent's limits.
fn by_variable(workspace: &Workspace, source: &Source) -> Option<&'static str> {
    let env = &workspace.env;
    let is_claudes = match source.format {
        Format::SharedSkill => source
            .path
            .full()
            .starts_with(source.root.folder.join(".claude")),
        Format::ClaudeCommand => source.root.plugin.is_none(),
        Format::ClaudeMd | Format::ClaudeRule => true,
        _ => false,
    };
    if is_claudes && env.disables_claude {
        return Some("OPENCODE_DISABLE_CLAUDE_CODE is set");
    }
    let is_off = is_claudes && source.format == Format::SharedSkill && env.disables_claude_skills;
    is_off.then_some("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS is set")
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
    // OpenCode loads these whatever we do.
    let is_skill = path.full().starts_with(claude_home.join("skills"));
    if is_claudes && !is_skill && scope != Scope::Plugin && !settings.reads_claude_home() {
        return Some(
            "it was written for Claude; `\"claudeHome\": true` in your jumpseat.json loads it",
        );
    }
    None
}
