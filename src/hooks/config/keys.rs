//! Keys of an entry that would otherwise do nothing in silence.

use super::raw_entry::RawEntry;
use super::{ENTRY_LIMIT, Keys, Reader};
use crate::diagnostic::Code;
use crate::hooks::action::Action;

impl Reader<'_> {
    pub(super) fn check_keys(&mut self, written: &RawEntry, at: &Keys) {
        for slip in written.slips() {
            let message = format!("`{}` is not a key of a hook, and does nothing", slip.key);
            let help = format!("did you mean `{}`?", slip.meant);
            self.warn(Code::MisspeltKey, &at.below(slip.key), message, &help);
        }
        if let Some((key, Action::Shell(_))) = written.action()
            && !written.args.is_empty()
        {
            let message = format!("jumpseat passes `args` to `{key}`, and Copilot does not");
            let help = format!("write the arguments into `{key}`");
            self.warn(Code::ValueInvalid, &at.below("args"), message, &help);
        }
        if written.has_condition() {
            let message =
                "`if` is Claude's alone, so the hook runs for every call that its matcher takes";
            self.warn(
                Code::UnsupportedKey,
                &at.below("if"),
                message,
                "test the arguments in the hook itself",
            );
        }
        if written.hooks.is_some() {
            self.check_group_keys(written, at);
        }
    }

    fn check_group_keys(&mut self, written: &RawEntry, at: &Keys) {
        if written.is_hook() {
            let message = "the entry has both a command and `hooks`, and jumpseat runs both";
            let help = "move the command into `hooks`";
            self.warn(Code::ValueInvalid, &at.below("hooks"), message, help);
            return;
        }
        for (key, is_given) in [
            ("cwd", written.cwd.is_some()),
            ("env", !written.env.is_empty()),
            ("timeoutSec", written.timeout_sec.is_some()),
            ("timeout", written.timeout.is_some()),
        ] {
            if is_given {
                let message = format!("`{key}` does not reach the entries in `hooks`");
                let help = "move it into each of them";
                self.warn(Code::ValueInvalid, &at.below(key), message, help);
            }
        }
    }

    /// The limit on entries does not bound their keys, so these diagnostics have their own.
    fn warn(&mut self, code: Code, at: &Keys, message: impl Into<String>, help: &str) {
        if self.diagnostics.len() < ENTRY_LIMIT {
            let diagnostic = self.diagnostic(code, at, message).help(help);
            self.diagnostics.push(diagnostic);
        }
    }
}
