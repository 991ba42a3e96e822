//! Every file that `check` goes through.

use crate::catalog::{Catalog, MarkdownFile, MarkdownItem};
use crate::path::FilePath;
use crate::project::{Kinds, Project};
use crate::sources::Kind;

#[derive(Default)]
pub struct Inventory<'a> {
    /// The project, and then its sub-projects and published plugins.
    pub projects: Vec<&'a Project>,
    /// Every file that a loader came across.
    pub paths: Vec<Listed<'a>>,
    /// Shadowed files count too: they work elsewhere, or will once they are renamed.
    pub markdown: Vec<(Kind, &'a MarkdownFile)>,
}

pub struct Listed<'a> {
    /// What it was taken for.
    pub kind: Kind,
    pub path: &'a FilePath,
    pub project: &'a Project,
}

impl<'a> Inventory<'a> {
    pub fn of(project: &'a Project, subtrees: &'a [Project]) -> Self {
        let mut inventory = Self::default();
        inventory.add(project);
        inventory.add_markdown(project, &project.tree().instructions);
        for subtree in subtrees {
            inventory.add(subtree);
        }
        inventory
    }

    fn add(&mut self, project: &'a Project) {
        let Kinds {
            instructions,
            prompts,
            skills,
            agents,
            hooks,
            servers,
        } = project.kinds();
        self.projects.push(project);
        self.add_markdown(project, instructions);
        self.add_markdown(project, prompts);
        self.add_markdown(project, skills);
        self.add_markdown(project, agents);
        for entry in &hooks.entries {
            self.add_path(project, Kind::Hook, &entry.path);
        }
        for entry in &servers.entries {
            self.add_path(project, Kind::Mcp, &entry.path);
        }
    }

    fn add_markdown<T: MarkdownItem>(&mut self, project: &'a Project, catalog: &'a Catalog<T>) {
        for entry in &catalog.entries {
            self.add_path(project, T::KIND, &entry.path);
            if let Some(item) = &entry.item {
                self.markdown.push((T::KIND, item.file()));
            }
        }
    }

    fn add_path(&mut self, project: &'a Project, kind: Kind, path: &'a FilePath) {
        self.paths.push(Listed {
            kind,
            path,
            project,
        });
    }
}
