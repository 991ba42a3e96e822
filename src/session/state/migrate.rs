//! Opening a record of version 1, which held hooks without their files and knew no approvals.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::record::start_hook_id;
use crate::hooks::{ActiveHook, Event};

/// The record as version 2 has it. Its hooks and servers get their files with its next review. What
/// was held back then differs from the disk, and is asked about.
pub fn from_version_1(mut record: Value) -> Option<Value> {
    let root = record.get("project")?.as_str()?.replace('\\', "/");
    let old = record.get("inForce")?;
    let mut parts = settings_parts(old.get("settings")?, &root);
    let mut started_hooks = Vec::new();
    for kind in ["hooks", "rules", "servers"] {
        let mut places: BTreeMap<&str, usize> = BTreeMap::new();
        for entry in old[kind].as_array().into_iter().flatten() {
            let path = entry["path"].as_str()?;
            let place = *places.entry(path).or_insert_with(|| {
                parts.push(part(path, &root, kind, json!([])));
                parts.len() - 1
            });
            parts[place][kind].as_array_mut()?.push(entry.clone());
            if let Ok(active) = serde_json::from_value::<ActiveHook>(entry.clone())
                && active.hook.event == Event::SessionStart
            {
                started_hooks.push(start_hook_id(&active));
            }
        }
    }
    record["inForce"] =
        json!({"trusted": old["trusted"], "settings": old["settings"], "parts": parts});
    record["startedHooks"] = started_hooks.into();
    record["version"] = 2.into();
    Some(record)
}

/// Version 1 did not say whose file had set a switch. They count as the user's.
fn settings_parts(settings: &Value, root: &str) -> Vec<Value> {
    let overrides = &settings["hooks"];
    let mut users = json!({
        "hooks": overrides["user"], "ignore": overrides["usersIgnore"], "claudeHome": overrides["claudeHome"],
    });
    for (key, default) in [
        ("protectHooks", true),
        ("log", true),
        ("nativeAgents", true),
        ("enforcePromptTools", false),
    ] {
        if settings[key] == !default {
            users[key] = (!default).into();
        }
    }
    let projects = json!({"hooks": overrides["project"], "ignore": overrides["projectsIgnore"]});
    let mut parts = Vec::new();
    for (path, mut own) in [
        ("~/.config/opencode/jumpseat.json", users),
        (".opencode/jumpseat.json", projects),
    ] {
        if let Value::Object(keys) = &mut own {
            keys.retain(|_, value| !value.is_null() && *value != json!({}));
        }
        if own != json!({}) {
            parts.push(part(path, root, "settings", own));
        }
    }
    parts
}

fn part(path: &str, root: &str, kind: &str, content: Value) -> Value {
    // Only the paths of a project's own files were shown as relative ones.
    let is_projects = !path.starts_with("~/") && Path::new(path).is_relative();
    let scope = if is_projects { "project" } else { "user" };
    json!({"path": path, "scope": scope, "root": root, kind: content})
}
