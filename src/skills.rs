//! Skills: a folder with SKILL.md, loaded on demand.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;
use walkdir::WalkDir;

use crate::catalog::{Catalog, Entry, Item, Kind, SKILL_FILE, Skip, Source, Status, alias_of};
use crate::diagnostic::{Code, Diagnostic, Refusal};
use crate::document::Document;
use crate::text::{escape_controls, heading};
use crate::workspace::Workspace;

const LISTED_FILES: usize = 100;

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    pub alias: Option<String>,
    pub description: Option<String>,
    pub argument_hint: Option<String>,
    /// Whether it is a slash command.
    pub user_invocable: bool,
    /// Whether the model is offered it.
    pub model_invocable: bool,
    #[serde(skip)]
    pub document: Document,
}

impl Item for Skill {
    const KIND: Kind = Kind::Skill;

    fn load(source: &Source, found: &mut Vec<Diagnostic>) -> Result<Self, Skip> {
        let document = source.open()?.with_header(found)?;
        let header = &document.header;
        let alias = alias_of(&document, source);
        if let Some(alias) = &alias {
            let message = format!(
                "`name` is `{alias}` but the folder is `{}`; Copilot CLI uses the first, VS Code the second",
                source.name
            );
            found.push(document.flag(Code::NameMismatch, "name", message));
        }
        Ok(Self {
            alias,
            description: header.text("description"),
            argument_hint: header.text("argument-hint"),
            user_invocable: header.flag("user-invocable").unwrap_or(true),
            model_invocable: !header.flag("disable-model-invocation").unwrap_or(false),
            document,
        })
    }

    fn document(&self) -> &Document {
        &self.document
    }

    fn alias(&self) -> Option<&str> {
        self.alias.as_deref()
    }
}

/// The skills, less those that OpenCode finds by itself.
pub fn load(workspace: &Workspace) -> Catalog<Skill> {
    let bases = workspace.project_folders().chain(
        workspace
            .reads_user_files()
            .then_some(workspace.env.home.as_path()),
    );
    let folders: Vec<_> = bases
        .flat_map(|base| [".claude/skills", ".agents/skills"].map(|name| base.join(name)))
        .filter(|folder| folder.is_dir())
        .collect();
    let mut catalog = Catalog::load(workspace);
    for entry in catalog
        .entries
        .iter_mut()
        .filter(|entry| entry.active().is_some())
    {
        if let Some(folder) = folders
            .iter()
            .find(|folder| folder.join(&entry.name).join(SKILL_FILE).is_file())
        {
            entry.set_aside(
                Status::Shadowed,
                format!("OpenCode already offers it from {}", workspace.show(folder)),
            );
        }
    }
    catalog
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "SkillResponse")]
pub struct Shown {
    pub name: String,
    pub text: String,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn show(workspace: &Workspace, name: &str) -> Result<Shown, Refusal> {
    let catalog = Catalog::<Skill>::load_for(workspace, name);
    let (entry, skill) = catalog.find(name)?;
    Ok(Shown {
        name: entry.name.clone(),
        text: text(entry, skill, None)?,
        diagnostics: catalog.diagnostics_of(&entry.path),
    })
}

/// The loaded text. `typed` is what followed it as a slash command.
pub fn text(
    entry: &Entry<Skill>,
    skill: &Skill,
    typed: Option<&str>,
) -> Result<String, Diagnostic> {
    let folder = skill.document.file.parent().unwrap_or(Path::new("/"));
    let heading = heading(
        &format!("Skill: {}", entry.name),
        &[("Folder", folder.display().to_string())],
    );
    let mut text = format!(
        "{heading}\nRelative paths in this skill start at that folder.{}\n\n",
        files_beside(folder)
    );
    let body = skill.document.body()?.text;
    text += &match typed {
        Some(typed) if body.contains("$ARGUMENTS") => body.replace("$ARGUMENTS", typed),
        Some(typed) if !typed.is_empty() => format!("{body}\n\n{typed}"),
        _ => body,
    };
    Ok(text)
}

fn files_beside(folder: &Path) -> String {
    let is_listed = |name: &str| !name.starts_with('.') && name != "node_modules";
    let walk = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(4)
        .sort_by_file_name()
        .into_iter();
    let files = walk
        .filter_entry(|entry| is_listed(&entry.file_name().to_string_lossy()))
        .flatten()
        .filter(|entry| !entry.file_type().is_dir());
    let names = files.filter_map(|entry| {
        Some(
            entry
                .path()
                .strip_prefix(folder)
                .ok()?
                .to_string_lossy()
                .into_owned(),
        )
    });
    let mut lines: Vec<String> = names
        .filter(|name| name != SKILL_FILE)
        .take(LISTED_FILES + 1)
        .map(|name| format!("\n- {}", escape_controls(&name)))
        .collect();
    if let Some(last) = lines.get_mut(LISTED_FILES) {
        "\n- and more".clone_into(last);
    }
    if lines.is_empty() {
        String::new()
    } else {
        format!(" Its other files:{}", lines.concat())
    }
}
