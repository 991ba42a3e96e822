//! A skill as text for the model.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::Skill;
use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Refusal};
use crate::disk::Resolved;
use crate::prompts::{Body, Dialect, Values, resolve_body};
use crate::sources::{SKILL_FILE, is_hidden};
use crate::sys::paths::with_slashes;
use crate::text::{escape_controls, heading};
use crate::workspace::Workspace;

const LISTED_FILES: usize = 100;
const LISTED_LEVELS: usize = 4;

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "SkillResponse")]
pub struct Shown {
    pub name: String,
    pub text: String,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn show(workspace: &Workspace, catalog: &Catalog<Skill>, name: &str) -> Result<Shown, Refusal> {
    let (entry, skill) = catalog.find(name)?;
    let values = Values {
        typed: None,
        attachment: None,
        in_system_prompt: &HashSet::new(),
    };
    let body = text(workspace, skill, values);
    Ok(Shown {
        name: entry.name.clone(),
        text: body.text,
        diagnostics: [catalog.diagnostics_of(&entry.path), body.diagnostics].concat(),
    })
}

/// The resolved body, under a heading and a list of the skill's files.
pub fn text(workspace: &Workspace, skill: &Skill, values: Values) -> Body {
    let dialect = if skill.model_invocable {
        Dialect::Skill
    } else {
        Dialect::ManualSkill
    };
    let mut body = resolve_body(workspace, &skill.file, dialect, values);
    body.text = format!("{}\n\n{}", introduction(skill), body.text);
    body
}

fn introduction(skill: &Skill) -> String {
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
