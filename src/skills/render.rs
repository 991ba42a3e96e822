//! A skill as text for the model.

use schemars::JsonSchema;
use serde::Serialize;

use super::Skill;
use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Refusal};
use crate::disk::Resolved;
use crate::sources::{SKILL_FILE, is_hidden};
use crate::sys::paths::with_slashes;
use crate::text::{escape_controls, heading};

const LISTED_FILES: usize = 100;
const LISTED_LEVELS: usize = 4;

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "SkillResponse")]
pub struct Shown {
    pub name: String,
    pub text: String,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn show(catalog: &Catalog<Skill>, name: &str) -> Result<Shown, Refusal> {
    let (entry, skill) = catalog.find(name)?;
    Ok(Shown {
        name: entry.name.clone(),
        text: text(skill, None),
        diagnostics: catalog.diagnostics_of(&entry.path),
    })
}

/// The loaded text. `typed` is what followed it as a slash command.
pub fn text(skill: &Skill, typed: Option<&str>) -> String {
    let source = &skill.file.source;
    let folder = source.path.folder();
    let title = format!("Skill: {}", source.name);
    let mut text = heading(&title, &[("Folder", with_slashes(folder))]);
    text += "\nRelative paths in this skill start at that folder.";

    let mut files = Vec::new();
    if let Ok(resolved) = source.root.fs.resolve(folder) {
        add_files(&resolved, "", &mut files);
    }
    if !files.is_empty() {
        text += " Its other files:";
    }
    for file in files.iter().take(LISTED_FILES) {
        text += &format!("\n- {}", escape_controls(file));
    }
    if files.len() > LISTED_FILES {
        text += "\n- and more";
    }

    text += "\n\n";
    let body = skill.file.body();
    match typed {
        Some(typed) if body.contains("$ARGUMENTS") => text += &body.replace("$ARGUMENTS", typed),
        Some(typed) if !typed.is_empty() => text += &format!("{body}\n\n{typed}"),
        _ => text += body,
    }
    text
}

/// Adds the paths of the files below `folder`, which has the path `prefix`, such as `lib/`. It stops
/// once there are more than are listed.
fn add_files(folder: &Resolved, prefix: &str, files: &mut Vec<String>) {
    if prefix.matches('/').count() >= LISTED_LEVELS {
        return;
    }
    for child in folder.list().unwrap_or_default() {
        if files.len() > LISTED_FILES {
            return;
        }
        let path = format!("{prefix}{}", child.name.display());
        if is_hidden(&child.name) || path == SKILL_FILE {
            continue;
        }
        match child.resolved {
            Some(resolved) if resolved.is_folder() => add_files(&resolved, &(path + "/"), files),
            _ => files.push(path),
        }
    }
}
