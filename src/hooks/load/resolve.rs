//! Deciding, for a hook that has been parsed, whether and how it runs.

use super::{placement, users_scripts};
use crate::catalog::{Entry, Status};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::hooks::Hook;
use crate::hooks::input::detect::detect;
use crate::sources::Source;
use crate::sys::programs;
use crate::workspace::{Consent, Scope, Workspace};

/// An error says why it cannot run.
pub fn resolve(
    workspace: &Workspace,
    source: &Source,
    mut hook: Hook,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Entry<Hook>, Diagnostic> {
    let scope = source.root.scope;
    if !workspace.is_checked() {
        require_its_shell(source, &hook)?;
    }
    placement::place(workspace, source, &mut hook);
    if !matches!(scope, Scope::Project | Scope::Plugin) {
        users_scripts::find(workspace, source, &mut hook)?;
    }
    let settings = workspace.settings().for_hooks(&source.path, scope);
    let is_off = settings.enabled == Some(false);
    let mut blocking = None;
    if scope != Scope::Project && !is_off {
        blocking = hook.block_if_untrusted(workspace, &source.path);
    }
    let is_untrusted = scope == Scope::Project && !workspace.consent().is_given();
    let reads_scripts = workspace.consent() != Consent::Preview
        && blocking.is_none()
        && (!is_untrusted || workspace.reads_untrusted_scripts());
    if reads_scripts && hook.event.has_text_under_two_keys() {
        (hook.format, hook.origin.detection) = detect(workspace, &hook, settings);
    }
    let starts_outside = hook.starts_outside(workspace);
    let mut entry = Entry::new(source, hook);
    if is_off {
        entry.set_aside(Status::Skipped, "turned off in jumpseat.json");
    } else if let Some(diagnostic) = blocking {
        entry.set_aside(Status::Skipped, &diagnostic.message);
        diagnostics.push(diagnostic);
    } else if is_untrusted {
        let reason = "the project is not trusted; run `jumpseat trust`";
        entry.set_aside(Status::Untrusted, reason);
    } else if starts_outside {
        let reason =
            "it starts outside this project until you run `jumpseat trust`, and decides as usual";
        entry.reason = Some(reason.to_owned());
    }
    Ok(entry)
}

fn require_its_shell(source: &Source, hook: &Hook) -> Result<(), Diagnostic> {
    if !hook.action.runs_in_bash() || programs::bash().is_some() {
        return Ok(());
    }
    let message = format!(
        "a `{}` hook needs bash, and Git for Windows is not installed, so it is off",
        hook.event.camel()
    );
    let diagnostic = Diagnostic::new(Code::HookNoUnixCommand, &source.path, message);
    Err(diagnostic
        .at(hook.origin.span)
        .with_severity(Severity::Error)
        .help("install Git for Windows, or add a `powershell` command"))
}
