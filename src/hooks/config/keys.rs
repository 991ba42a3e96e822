//! Keys of an entry that would otherwise do nothing in silence.

use super::Location;
use super::raw_entry::RawEntry;
use crate::diagnostic::{Code, Diagnostic};
use crate::hooks::action::Action;
use crate::hooks::clients::ClientProfile;
use crate::permissions;

/// Each key that only Claude has, what happens without it, and what to do instead.
#[rustfmt::skip]
const CLAUDES_KEYS: [(&str, &str, &str); 4] = [
    ("if", "the hook runs for every call that its matcher matches", "test the arguments in the hook itself"),
    ("async", "the hook does not run in the background", "end the command with `>/dev/null 2>&1 &`"),
    ("asyncRewake", "the hook does not run in the background", "remove it"),
    ("shell", "it does not choose the shell", "use the `bash` and `powershell` keys"),
];

/// At most `limit` of them.
pub(super) fn warnings(
    entry: &RawEntry,
    profile: &ClientProfile,
    at: &Location,
    limit: usize,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut warn = |code, key: &str, message: String, help: &str| {
        if warnings.len() < limit {
            warnings.push(at.below(key).diagnostic(code, message).help(help));
        }
    };
    for typo in entry.typos() {
        let message = format!("`{}` is not a key of a hook, and does nothing", typo.key);
        let help = format!("did you mean `{}`?", typo.meant);
        warn(Code::MisspeltKey, typo.key, message, &help);
    }
    if profile.has_claudes_keys {
        if let Some(fault) = entry
            .condition()
            .and_then(|rule| permissions::fault_in(&rule))
        {
            let help = "write one rule, such as `Bash(git push *)`";
            warn(
                Code::ValueInvalid,
                "if",
                format!("the rule in `if` {fault}"),
                help,
            );
        }
        if entry.has("asyncRewake") {
            let message =
                "the hook runs in the background, but its exit code 2 does not wake the model";
            let help = "remove `asyncRewake` to run the hook in the foreground";
            warn(
                Code::UnsupportedKey,
                "asyncRewake",
                message.to_owned(),
                help,
            );
        }
    } else {
        for (key, effect, help) in CLAUDES_KEYS.into_iter().filter(|(key, ..)| entry.has(key)) {
            let message = format!("`{key}` works only in Claude's files, so {effect}");
            warn(Code::UnsupportedKey, key, message, help);
        }
        if let Some((key, Action::Shell(_))) = entry.action(profile)
            && !entry.args.is_empty()
        {
            let message = format!("jumpseat passes `args` to `{key}`, and Copilot does not");
            let help = format!("write the arguments into `{key}`");
            warn(Code::ValueInvalid, "args", message, &help);
        }
    }
    if entry.hooks.is_some() && entry.is_hook() {
        let message = "the entry has both a command and `hooks`, and jumpseat runs both";
        warn(
            Code::ValueInvalid,
            "hooks",
            message.to_owned(),
            "move the command into `hooks`",
        );
    } else if entry.hooks.is_some() {
        for (key, is_given) in [
            ("cwd", entry.cwd.is_some()),
            ("env", !entry.env.is_empty()),
            ("timeoutSec", entry.timeout_under("timeoutSec").is_some()),
            ("timeout", entry.timeout_under("timeout").is_some()),
            ("if", profile.has_claudes_keys && entry.has("if")),
            ("async", profile.has_claudes_keys && entry.has("async")),
        ] {
            if is_given {
                let message = format!("`{key}` does not apply to the entries in `hooks`");
                warn(
                    Code::ValueInvalid,
                    key,
                    message,
                    "move it into each of them",
                );
            }
        }
    }
    warnings
}
