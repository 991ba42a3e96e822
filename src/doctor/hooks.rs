//! Whether the hooks can run: trust, scripts and interpreters.

use std::collections::BTreeMap;

use super::Check;
use crate::approval;
use crate::command::quote_path;
use crate::diagnostic::Code;
use crate::hooks::{Hook, Hooks, is_unsupported_event};
use crate::project::Project;
use crate::sys::paths::with_slashes;
use crate::text::counted;
use crate::workspace::{Workspace, trust};

const TRUST: &str = "trust";
const HOOKS: &str = "hooks";
const RUN_CHECK: &str = "jumpseat check --user";

pub fn check_trust(project: &Project) -> Check {
    let workspace = &project.workspace;
    let root = with_slashes(&workspace.root);
    let grant = format!("jumpseat trust {}", quote_path(&workspace.root));
    let holds_home = workspace.env.home.starts_with(&workspace.root);
    if let Err(error) = trust::stored(&workspace.env) {
        let list = trust::list_file(&workspace.env);
        let mut fix = format!("rm {}", quote_path(&list));
        if !holds_home {
            fix += &format!(" && {grant}");
        }
        return Check::error(TRUST, error.to_string(), fix);
    }
    if let Some(waiting) = approval::waiting_notice(workspace) {
        return Check::error(TRUST, waiting, grant);
    }
    if workspace.is_declined() {
        return Check::ok(
            TRUST,
            "the project is declined, so its hooks and MCP servers are off",
        );
    }
    if workspace.consent().is_given() {
        return Check::ok(TRUST, "the project is trusted");
    }
    let mut waiting = Vec::new();
    for (count, noun) in [
        (project.hooks().waiting_for_trust(), "hook"),
        (project.servers().waiting_for_trust(), "MCP server"),
    ] {
        waiting.extend((count > 0).then(|| counted(count, noun)));
    }
    if waiting.is_empty() {
        let message = "the project is not trusted, and has no hooks or servers that need approval";
        return Check::ok(TRUST, message);
    }
    let waiting = waiting.join(" and ");
    if holds_home {
        let message = format!(
            "{root} is not trusted, so its {waiting} will not run. Trusting it would trust every \
             project in your home folder, and all that you clone there later"
        );
        let fix = "move the hooks to ~/.copilot/hooks/, where they run in every project";
        return Check::error(TRUST, message, fix);
    }
    let message = format!("the project is not trusted, so its {waiting} will not run");
    Check::error(TRUST, message, grant)
}

pub fn check_programs(workspace: &Workspace, hooks: &Hooks) -> Vec<Check> {
    let mut checks = Vec::new();
    // Each interpreter, with a file that needs it.
    let mut interpreters: BTreeMap<String, (&str, &Hook)> = BTreeMap::new();
    for (entry, hook) in hooks.loaded() {
        let mut programs = hook.required_programs(workspace);
        programs.extend(hook.uses_jq(workspace).then(|| "jq".to_owned()));
        for program in programs {
            interpreters.insert(program, (entry.path.shown(), hook));
        }
        if let Some(script) = hook.missing_script(workspace) {
            let message = format!(
                "{} runs `{}`, which does not exist",
                entry.path, script.word
            );
            checks.push(Check::error(HOOKS, message, RUN_CHECK));
        }
    }
    for (program, (path, hook)) in &interpreters {
        if !hook.is_installed(program) {
            checks.push(Check::error(
                HOOKS,
                format!("{path} needs `{program}`, which is not installed"),
                format!("install `{program}`, and put it on PATH"),
            ));
        }
    }
    for diagnostic in hooks.blocking_diagnostics() {
        let message = format!("{}: {}", diagnostic.path, diagnostic.message);
        let is_for_another_client = hooks.entries.iter().any(|entry| {
            entry.reason.as_ref() == Some(&diagnostic.message) && is_unsupported_event(&entry.name)
        });
        if is_for_another_client {
            checks.push(Check::warning(HOOKS, message, &diagnostic.help));
        } else if diagnostic.code == Code::HookNoUnixCommand {
            checks.push(Check::error(HOOKS, message, &diagnostic.help));
        } else {
            checks.push(Check::error(HOOKS, message, RUN_CHECK));
        }
    }
    if !checks.is_empty() {
        return checks;
    }
    if interpreters.is_empty() {
        let said = if hooks.loaded().next().is_none() {
            "there are none"
        } else {
            "their programs were found"
        };
        return vec![Check::ok(HOOKS, said)];
    }
    let programs: Vec<String> = interpreters.into_keys().collect();
    let message = format!("their interpreters were found: {}", programs.join(", "));
    vec![Check::ok(HOOKS, message)]
}
