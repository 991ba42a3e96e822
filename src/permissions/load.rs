//! Reading the rules from Claude's and Copilot's settings files. A bad rule costs that rule.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{List, Rule, fault_in, managed, split_rules};
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::document::json::{JsonFile, Locator};
use crate::path::FilePath;
use crate::sources::by_setting;
use crate::text::{summary, typo_of};
use crate::workspace::{Scope, Workspace};

const RULE_LIMIT: usize = 1000;
const CLAUDES_LISTS: &[List] = &[List::Deny, List::Ask];
const COPILOTS_LISTS: &[List] = &[List::DeniedUrls];
const PROJECT_FILES: [(&str, &[List]); 4] = [
    (".claude/settings.json", CLAUDES_LISTS),
    (".claude/settings.local.json", CLAUDES_LISTS),
    (".github/copilot/settings.json", COPILOTS_LISTS),
    (".github/copilot/settings.local.json", COPILOTS_LISTS),
];

#[derive(Default)]
pub struct Permissions {
    pub rules: Vec<Rule>,
    pub diagnostics: Vec<Diagnostic>,
}

struct SettingsFile {
    folder: PathBuf,
    name: &'static str,
    scope: Scope,
    lists: &'static [List],
}

pub fn load(workspace: &Workspace) -> Permissions {
    let mut permissions = Permissions::default();
    let mut seen = Vec::new();
    for file in settings_files(workspace) {
        let fs = match file.scope {
            Scope::Project => workspace.project_fs(),
            _ => workspace.user_fs(),
        };
        let Some(path) = workspace.find_config(&fs, &file.folder, file.name, &mut Vec::new())
        else {
            continue;
        };
        let is_left_out =
            file.scope != Scope::Policy && by_setting(workspace, &path, file.scope).is_some();
        if is_left_out || seen.contains(&path) {
            continue;
        }
        match fs.read(path.full()) {
            Ok(text) => permissions.add_file(&file, &path, text.into_lf()),
            Err(error) => permissions.diagnostics.push(error.diagnostic(&path)),
        }
        seen.push(path);
    }
    permissions
}

fn settings_files(workspace: &Workspace) -> Vec<SettingsFile> {
    let mut files = Vec::new();
    let mut add = |folder: &Path, name, scope, lists| {
        files.push(SettingsFile {
            folder: folder.to_owned(),
            name,
            scope,
            lists,
        });
    };
    for folder in workspace.project_folders() {
        for (name, lists) in PROJECT_FILES {
            add(folder, name, Scope::Project, lists);
        }
    }
    if workspace.reads_user_files() {
        let env = &workspace.env;
        add(
            &env.home,
            ".claude/settings.json",
            Scope::User,
            CLAUDES_LISTS,
        );
        add(
            &env.copilot_home,
            "settings.json",
            Scope::User,
            COPILOTS_LISTS,
        );
        for folder in &env.managed_dirs {
            add(folder, managed::FILE_NAME, Scope::Policy, CLAUDES_LISTS);
        }
    }
    files
}

impl Permissions {
    fn add_file(&mut self, file: &SettingsFile, path: &FilePath, text: String) {
        let lower = text.to_lowercase();
        let may_have_rules = ["deny", "\"ask", "denied"]
            .iter()
            .any(|word| lower.contains(word));
        // The rest of a settings file is not ours to judge.
        if !may_have_rules && file.scope != Scope::Policy {
            return;
        }
        let json = match JsonFile::parse(text, path, Code::SettingsInvalid) {
            Ok(json) => json,
            Err(diagnostic) => {
                let help = "correct it; until then its rules do not apply";
                return self.diagnostics.push(diagnostic.help(help));
            }
        };
        if file.scope == Scope::Policy {
            self.diagnostics
                .extend(managed::unobeyed(path, &json.value));
        }
        if file.lists.contains(&List::Deny) && json.value["deny"].is_array() {
            let message = "`deny` is outside `permissions`, so its rules do not apply";
            let diagnostic = Diagnostic::new(Code::MisspeltKey, path, message);
            self.diagnostics
                .push(diagnostic.help("move it into `permissions`"));
        }
        for &list in file.lists {
            self.add_list(list, path, &json);
        }
    }

    fn add_list(&mut self, list: List, path: &FilePath, json: &JsonFile) {
        let mut warnings = Capped::new(&mut self.diagnostics);
        let mut warn = |code, keys: &[String], message: String, help: &str| {
            if !warnings.is_full() {
                let span = Locator::new(&json.text).span(keys);
                warnings.push(Diagnostic::new(code, path, message).at(span).help(help));
            }
        };
        let mut value = &json.value;
        let mut keys = Vec::new();
        for &key in list.keys() {
            let Some(written) = key_meant_as(value, key) else {
                return;
            };
            keys.push(written.to_owned());
            value = &value[written];
            if written != key {
                let message = format!("`{written}` is read as `{key}`, which only jumpseat does");
                warn(Code::MisspeltKey, &keys, message, &format!("write `{key}`"));
            }
        }
        let items = match value {
            Value::Array(items) => items.as_slice(),
            Value::Null => &[],
            single => std::slice::from_ref(single),
        };
        if items.len() > RULE_LIMIT {
            let message = "past the limit of 1,000 rules in one list; the rest do not apply";
            warn(
                Code::LimitExceeded,
                &keys,
                message.to_owned(),
                "use fewer, wider rules",
            );
        }
        for (index, item) in items.iter().take(RULE_LIMIT).enumerate() {
            let fault = match item.as_str() {
                None => Some("is not a string, and does not apply".to_owned()),
                Some(_) if list == List::DeniedUrls => None,
                Some(rule) => fault_in(rule),
            };
            if let Some(fault) = fault {
                let message = format!("the rule {} {fault}", summary(&item.to_string(), 100));
                let help = "write a rule such as \"Bash(git push:*)\"";
                let at = [keys.clone(), vec![index.to_string()]].concat();
                warn(Code::ValueInvalid, &at, message, help);
            }
            let rules = item.as_str().map(split_rules).unwrap_or_default();
            self.rules.extend(rules.into_iter().map(|rule| Rule {
                path: path.to_string(),
                list,
                rule: rule.to_owned(),
            }));
        }
    }
}

/// `key`, or else a misspelling of it that `object` has.
fn key_meant_as<'a>(object: &'a Value, key: &'a str) -> Option<&'a str> {
    let object = object.as_object()?;
    if object.contains_key(key) {
        return Some(key);
    }
    let mut written = object.keys().map(String::as_str);
    written
        .find(|written| typo_of(written, [key]).is_some() || (key, *written) == ("deny", "denied"))
}
