//! What a row of the table of tools holds, and how its names and keys are looked up.

use serde_json::Value;

use super::Host;

/// What an agent's `tools` can grant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ability {
    Read,
    Search,
    Edit,
    Shell,
    Fetch,
    WebSearch,
    Delegate,
    Todo,
    Ask,
    Skills,
}

#[derive(Debug)]
pub struct Tool {
    /// Copilot CLI's name under a camelCase event.
    pub copilot: &'static str,
    /// Copilot CLI's name under a PascalCase event, which is Claude's.
    pub pascal: &'static str,
    /// The current name first.
    pub vscode: &'static [&'static str],
    /// Further names that a matcher or a person may use.
    pub other: &'static [&'static str],
    pub opencode: PerHost,
    pub ability: Ability,
    pub args: &'static [Arg],
    /// Arguments that only OpenCode has. They pass through.
    pub host_args: &'static [&'static str],
}

#[derive(Debug)]
pub struct Arg {
    pub copilot: &'static str,
    pub opencode: PerHost,
    /// VS Code's key, and then Claude's.
    pub aliases: &'static [&'static str],
    pub is_path: bool,
    pub is_file_text: bool,
}

/// A name in OpenCode 1 and in OpenCode 2. Empty where that version has none.
#[derive(Clone, Copy, Debug)]
pub struct PerHost {
    pub v1: &'static str,
    pub v2: &'static str,
}

impl PerHost {
    pub fn on(self, host: Host) -> &'static str {
        match host {
            Host::Opencode1 => self.v1,
            Host::Opencode2 => self.v2,
        }
    }
}

impl Tool {
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        [
            self.copilot,
            self.pascal,
            self.opencode.v1,
            self.opencode.v2,
        ]
        .into_iter()
        .chain(self.vscode.iter().copied())
        .chain(self.other.iter().copied())
        .filter(|name| !name.is_empty())
    }

    /// Claude's names for it, the current one first.
    pub fn claude_names(&self) -> Vec<&'static str> {
        let mut names = vec![self.pascal];
        names.extend(self.other);
        names.retain(|name| name.starts_with(char::is_uppercase));
        if names.is_empty() {
            names.push(self.pascal);
        }
        names
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        self.copilot == other.copilot
    }

    /// By its key in any vocabulary.
    pub fn arg_with_key(&self, key: &str) -> Option<&'static Arg> {
        self.args
            .iter()
            .find(|arg| arg.keys().any(|known| known == key))
    }
}

impl Arg {
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        [self.copilot, self.opencode.v1, self.opencode.v2]
            .into_iter()
            .chain(self.aliases.iter().copied())
    }

    /// The key under which `args` holds it. The host's own comes first, since that is the one the
    /// host will act on.
    pub(super) fn key_in(&self, args: &Value, host: Option<Host>) -> Option<&'static str> {
        if let Some(host) = host {
            let key = self.opencode.on(host);
            if args.get(key).is_some() {
                return Some(key);
            }
        }
        self.keys().find(|key| args.get(key).is_some())
    }
}
