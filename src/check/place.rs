//! Files that the loaders never come across, and names that two files share.

use std::collections::HashMap;

use super::Project;
use super::files::Files;
use crate::catalog::{Catalog, Item, Kind, MAIN_INSTRUCTIONS, Placement, SKILL_FILE};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::typo_of;

pub fn check(project: &Project, files: &Files, found: &mut Vec<Diagnostic>) {
    let known = project.paths();
    found.extend(
        files
            .paths
            .iter()
            .filter(|path| !known.contains(path.as_str()))
            .filter_map(|path| stray(path)),
    );
    alias_clashes(&project.prompts, found);
    alias_clashes(&project.skills, found);
    alias_clashes(&project.agents, found);
    let prompts: HashMap<&str, &str> = project
        .prompts
        .active()
        .map(|(entry, _)| (entry.name.as_str(), entry.path.as_str()))
        .collect();
    for (entry, skill) in project
        .skills
        .active()
        .filter(|(_, skill)| skill.user_invocable)
    {
        let message = |prompt| format!("/{} runs the prompt {prompt}, not this skill", entry.name);
        found.extend(prompts.get(entry.name.as_str()).map(|prompt| {
            skill
                .document
                .flag(Code::NameClash, "name", message(prompt))
        }));
    }
}

/// A file just beside the place where it would load. Deeper down, such a file is more likely a template.
fn stray(path: &str) -> Option<Diagnostic> {
    let steps: Vec<&str> = path.split('/').collect();
    let misplaced = |placement| match placement {
        Placement::Misplaced(code, message, help) => {
            Some(Diagnostic::new(code, path, message).help(help))
        }
        _ => None,
    };
    let unread = |code, help: &str| {
        Some(
            Diagnostic::new(
                code,
                path,
                "Copilot reads its main instructions only from .github/copilot-instructions.md",
            )
            .help(help),
        )
    };
    match steps[..] {
        [MAIN_INSTRUCTIONS] => unread(Code::WrongFolder, "move it into `.github/`"),
        [".github", name]
            if name != MAIN_INSTRUCTIONS
                && typo_of(&name.replace("t.i", "t-i"), [MAIN_INSTRUCTIONS]).is_some() =>
        {
            unread(Code::WrongSuffix, "rename it to `copilot-instructions.md`")
        }
        [".github", "hooks.json"] | [".github", "hook", _] if path.ends_with(".json") => {
            misplaced(Kind::Hook.belongs_elsewhere())
        }
        [".github", folder, _, SKILL_FILE]
            if folder != "skills" && typo_of(folder, ["skills"]).is_some() =>
        {
            misplaced(Kind::Skill.belongs_elsewhere())
        }
        [".github", name] => misplaced(Kind::claimed_by(name)?.0.belongs_elsewhere()),
        [".github", folder, name] => {
            let (kind, _) = Kind::claimed_by(name)?;
            typo_of(folder, kind.folders().iter().copied())
                .filter(|meant| *meant != folder)
                .and_then(|_| misplaced(kind.belongs_elsewhere()))
        }
        _ => None,
    }
}

fn alias_clashes<T: Item>(catalog: &Catalog<T>, found: &mut Vec<Diagnostic>) {
    let mut owners: HashMap<&str, &str> = catalog
        .active()
        .map(|(entry, _)| (entry.name.as_str(), entry.path.as_str()))
        .collect();
    for (entry, item) in catalog.active() {
        let Some(alias) = item.alias() else { continue };
        let owner = *owners.entry(alias).or_insert(&entry.path);
        if owner != entry.path {
            found.push(item.document().flag(
                Code::NameClash,
                "name",
                format!("`{alias}` is also the name of {owner}, which it reaches instead"),
            ));
        }
    }
}
