//! The files whose text jumpseat never puts in a request, whatever imports them or links to them.

use std::cell::OnceCell;
use std::path::Path;

use serde_json::json;
use wildmatch::WildMatch;

use crate::path::{follow_links, is_markdown, is_within, lowercase};
use crate::permissions::{self, List, Rule};
use crate::sources::{is_git_ignored, is_hidden};
use crate::sys::paths::with_slashes;
use crate::tools::{Call, McpServers};
use crate::workspace::Workspace;
use crate::workspace::opencode_config::{self, ReadRule};

/// At the end of a `.env` file's name, these say that it holds no real values.
const EXAMPLE_WORDS: [&str; 4] = ["example", "sample", "template", "dist"];
const KEY_SUFFIXES: [&str; 8] = ["pem", "key", "p8", "p12", "pfx", "ppk", "jks", "keystore"];
const SSH_KEYS: [&str; 4] = ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
const PASSWORD_FILES: [&str; 5] = [".npmrc", ".netrc", ".pgpass", ".pypirc", ".git-credentials"];

/// Below a hidden folder of the home, these hold what was written for a model.
const FOLDERS_FOR_MODELS: [&str; 6] = [
    "prompts",
    "skills",
    "agents",
    "instructions",
    "commands",
    "installed-plugins",
];

pub struct Secrets<'a> {
    workspace: &'a Workspace,
    deny_rules: OnceCell<Vec<Rule>>,
    /// A list for each of OpenCode's config files.
    opencode_rules: OnceCell<Vec<Vec<ReadRule>>>,
}

impl<'a> Secrets<'a> {
    pub fn of(workspace: &'a Workspace) -> Self {
        Self {
            workspace,
            deny_rules: OnceCell::new(),
            opencode_rules: OnceCell::new(),
        }
    }

    /// Why a file is withheld, as the middle of a sentence about it. `real` is where `named` leads.
    pub fn why_withheld(&self, named: &Path, real: &Path) -> Option<&'static str> {
        for file in [named, real] {
            let name = lowercase(Path::new(file.file_name().unwrap_or_default()));
            let name = name.to_string_lossy();
            if is_env_file(&name) {
                return Some("is a .env file");
            }
            if is_key_file(&name) {
                return Some("is a key file");
            }
        }
        if is_within(real, &follow_links(&self.workspace.env.inputs_folder())) {
            return Some("holds the inputs of MCP servers");
        }
        if self.is_denied(named) || [named, real].iter().any(|own| self.opencode_denies(own)) {
            return Some("is covered by a deny rule");
        }
        // People keep notes of their own, such as CLAUDE.local.md, out of git.
        if is_markdown(real) {
            return None;
        }
        if self.is_hidden_in_home(real) {
            return Some("is a hidden file of your home folder");
        }
        is_git_ignored(self.workspace, real).then_some("is kept out of git")
    }

    /// Such as `~/.aws/credentials`.
    fn is_hidden_in_home(&self, real: &Path) -> bool {
        let Ok(in_home) = real.strip_prefix(follow_links(&self.workspace.env.home)) else {
            return false;
        };
        !real.starts_with(&self.workspace.root)
            && in_home.iter().next().is_some_and(is_hidden)
            && !in_home
                .iter()
                .any(|name| FOLDERS_FOR_MODELS.iter().any(|own| name == *own))
    }

    fn is_denied(&self, file: &Path) -> bool {
        let workspace = self.workspace;
        let rules = self.deny_rules.get_or_init(|| deny_rules(workspace));
        let args = json!({"path": file.to_string_lossy()});
        let read = Call::new("view", args, None, &McpServers::default(), workspace);
        !permissions::matching(workspace, rules, &read.whole_view()).is_empty()
    }

    /// Each config is judged alone, so a project's cannot lift the user's rule.
    fn opencode_denies(&self, file: &Path) -> bool {
        let workspace = self.workspace;
        let lists = self.opencode_rules.get_or_init(|| {
            let configs = opencode_config::load(workspace);
            Vec::from_iter(configs.iter().map(|(config, _)| config.read_rules()))
        });
        let spellings = [with_slashes(file), workspace.path(file).to_string()];
        let matches = |rule: &&ReadRule| {
            let pattern = WildMatch::new(&rule.pattern);
            spellings.iter().any(|path| pattern.matches(path))
        };
        let mut last_matches = lists.iter().filter_map(|rules| rules.iter().rfind(matches));
        last_matches.any(|rule| rule.denies)
    }
}

/// Those on disk, and those that a session keeps though their file is broken or has lost them.
fn deny_rules(workspace: &Workspace) -> Vec<Rule> {
    let mut rules = permissions::load(workspace).rules;
    rules.retain(|rule| rule.list == List::Deny);
    for approved in &workspace.approved_deny_rules {
        rules.push(Rule {
            path: approved.file.clone(),
            list: List::Deny,
            rule: approved.text.clone(),
        });
    }
    rules
}

fn is_env_file(name: &str) -> bool {
    let last_word = name.trim_end_matches(".env").rsplit(['.', '-', '_']).next();
    let is_example = last_word.is_some_and(|word| EXAMPLE_WORDS.contains(&word));
    (name.starts_with(".env") || name.ends_with(".env")) && !is_example
}

fn is_key_file(name: &str) -> bool {
    match name.rsplit_once('.') {
        Some((_, suffix)) => KEY_SUFFIXES.contains(&suffix) || PASSWORD_FILES.contains(&name),
        None => SSH_KEYS.iter().any(|key| name.starts_with(key)),
    }
}
