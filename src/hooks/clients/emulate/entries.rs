//! What a client makes of a parsed entry.

use crate::diagnostic::{Code, Span};
use crate::hooks::action::{Action, ShellLine, Syntax};
use crate::hooks::clients::profile::{Rules, Shell};
use crate::hooks::config::{Rejection, WrittenHook};
use crate::hooks::hook::SET_VARIABLES;
use crate::hooks::load::placement;
use crate::hooks::{ActiveHook, Hook, Spelling};
use crate::path::normalize;
use crate::sources::{Format, Source};
use crate::sys::paths::with_slashes;
use crate::workspace::Workspace;

/// Stands for the command of an entry that has none for this system.
const NO_COMMAND: &str = "echo 'it has a command only for another system' >&2; exit 1";

pub struct Listener {
    /// As the client reads it.
    pub active: ActiveHook,
    /// As jumpseat reads it.
    pub meant: Option<ActiveHook>,
}

/// Why a client does not run an entry.
pub struct Loss {
    /// The end of a sentence about the client.
    pub what: String,
    pub span: Span,
    /// Whether the client takes it for a mistake.
    pub is_bad_entry: bool,
}

impl Rules {
    pub(super) fn listener(
        self,
        workspace: &Workspace,
        source: &Source,
        written: &WrittenHook,
    ) -> Result<Listener, Loss> {
        self.check_accepted(written)?;
        let skipped = |cause: &str| Loss::of_bad_entry(cause, written.span());
        let mut hook = written.hook_in(self.client.profile, self.action(written).map_err(skipped)?);
        hook.event = self.event.event;
        if self.event.has_matcher {
            let pattern = written.pattern().unwrap_or(".");
            let invalid = || skipped(&format!("`{pattern}` is not a valid matcher"));
            hook.matcher = written.valid_matcher().map_err(|_| invalid())?;
            // A group's matcher is as strict as an entry's own.
            let is_star = hook.spelling == Spelling::Camel && pattern.starts_with('*');
            if self.client.is_strict && (pattern.is_empty() || is_star) {
                return Err(invalid());
            }
        }
        self.place(workspace, source, &mut hook);
        let pin = |hook| ActiveHook {
            path: source.path.to_string(),
            hook,
        };
        Ok(Listener {
            active: pin(hook),
            meant: written.hook().ok().map(pin),
        })
    }

    fn check_accepted(self, written: &WrittenHook) -> Result<(), Loss> {
        let ignored = |what: String| Loss {
            what,
            span: written.span(),
            is_bad_entry: false,
        };
        for deviation in &written.deviations {
            match deviation.rejection {
                Rejection::Key => {
                    return Err(ignored(format!("skips these hooks: {}", deviation.cause)));
                }
                Rejection::StrictEntry if !self.client.is_strict => {}
                _ => return Err(Loss::of_bad_entry(&deviation.cause, deviation.span)),
            }
        }
        if !self.event.keys.contains(&written.spelling()) {
            let key = written.event.camel();
            return Err(ignored(format!("does not know the event as `{key}`")));
        }
        if written.entry.hooks.is_some() {
            return Err(ignored(
                "ignores a command at the same level as `hooks`".to_owned(),
            ));
        }
        let kind = written.entry.meant_type();
        match written.check_type() {
            Ok(()) => Ok(()),
            Err(refusal)
                if refusal.code == Code::HookUnsupported
                    && ["http", "prompt"].contains(&&*kind) =>
            {
                Err(ignored(format!(
                    "may run this `{kind}` hook, which jumpseat cannot try"
                )))
            }
            Err(_) => Err(Loss::of_bad_entry(
                "its `type` is not `command`",
                written.span(),
            )),
        }
    }

    /// An error is the cause for which the entry is skipped.
    fn action(self, written: &WrittenHook) -> Result<Action, &'static str> {
        let (client, entry) = (self.client, &written.entry);
        if let Some((_, shell)) = entry.shell_line(client.profile) {
            return Ok(Action::Shell(shell));
        }
        match entry.program() {
            Some(program) if client.has_exec => Ok(Action::Program(program)),
            Some(_) => Err("it does not know `exec`"),
            None if client.fails_without_command && entry.has_command_for_another_system() => {
                Ok(Action::Shell(ShellLine {
                    syntax: Syntax::Bash,
                    line: NO_COMMAND.to_owned(),
                }))
            }
            None => Err("it has no command for this system"),
        }
    }

    /// Sets the hook's folder and variables. Only a plugin's `cwd` and `env` are filled in.
    fn place(self, workspace: &Workspace, source: &Source, hook: &mut Hook) {
        if let Some(plugin) = &source.root.plugin {
            return placement::in_plugin(workspace, source, plugin, hook);
        }
        let folder = match hook.cwd.strip_prefix('~') {
            Some(rest) if self.client.expands_home_in_cwd => {
                workspace.env.home.join(rest.trim_start_matches('/'))
            }
            _ => workspace.root.join(&hook.cwd),
        };
        hook.cwd = with_slashes(&normalize(&folder));
        if self.client.shell != Shell::PlainSh {
            let variables = placement::project_variables(workspace, source, &workspace.root);
            hook.env
                .extend(variables.map(|(name, value)| (name.to_owned(), value)));
            if source.format == Format::ClaudeSettings {
                hook.env.remove(SET_VARIABLES[2]);
            }
        }
    }
}

impl Loss {
    pub fn of_bad_entry(cause: &str, span: Span) -> Self {
        Self {
            what: format!("skips this entry: {cause}"),
            span,
            is_bad_entry: true,
        }
    }
}
