//! Whether a file may be moved: it must load where it goes, and take no other file's place or name.

use std::collections::HashSet;

use super::subject::Subject;
use super::writable::is_in_project;
use crate::catalog::{Catalog, Item, Key};
use crate::check::inventory::{Inventory, Listed};
use crate::check::misplaced::stem_of;
use crate::diagnostic::Position;
use crate::document::links::links;
use crate::path::{FilePath, follow_links};
use crate::project::Project;
use crate::sources::{Kind, means_retired};
use crate::workspace::Purpose;

pub struct Moves<'a> {
    project: &'a Project,
    /// A project's agent replaces the user's own of that name, whose limits may be narrower.
    with_user: Project,
    inventory: &'a Inventory<'a>,
    /// What the moves so far have taken.
    places: HashSet<String>,
    names: HashSet<(Kind, String)>,
}

impl<'a> Moves<'a> {
    pub fn new(project: &'a Project, inventory: &'a Inventory<'a>) -> Self {
        let workspace = project.workspace.afresh();
        Self {
            project,
            with_user: Project::new(workspace.with_purpose(Purpose::CheckWithUser)),
            inventory,
            places: HashSet::new(),
            names: HashSet::new(),
        }
    }

    pub fn admit(&mut self, subject: &Subject, to: &FilePath) -> bool {
        let from = &subject.path;
        let is_as_deep = from.full().components().count() == to.full().components().count();
        let keeps_its_links =
            is_as_deep || links(subject.document.body(), Position::default()).is_empty();
        keeps_its_links
            && !is_put_aside(from)
            && !from.full().is_symlink()
            && is_free(to)
            && is_in_project(&self.project.workspace, &follow_links(to.full()))
            && self.loads_under_a_free_name(subject, to)
            && self.places.insert(to.shown().to_lowercase())
    }

    fn loads_under_a_free_name(&mut self, subject: &Subject, to: &FilePath) -> bool {
        let mut listed = self.inventory.paths.iter();
        let Some(&Listed { kind, project, .. }) = listed.find(|own| *own.path == subject.path)
        else {
            return true;
        };
        let header = &subject.document.header;
        let is_described = header.text("description").is_some();
        let own_name = match kind {
            Kind::Skill => to
                .folder()
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
            _ => stem_of(to.file_name()).into(),
        };
        let mut names = HashSet::from([own_name.into_owned()]);
        names.extend(header.text("name"));
        let loads = match kind {
            Kind::Skill => is_described && are_free(&names, project.skills(), subject),
            Kind::Prompt => are_free(&names, project.prompts(), subject),
            Kind::Agent => {
                is_described
                    && subject.is_clean
                    && !subject.runs_commands()
                    && are_free(&names, project.agents(), subject)
                    && are_free(&names, self.with_user.agents(), subject)
            }
            // Without patterns it would be always on, which only its proper ending shows to be meant.
            _ => {
                return header.has(Key::ApplyTo.name())
                    || subject.path.file_name().starts_with(to.file_name());
            }
        };
        loads
            && names
                .into_iter()
                .all(|name| self.names.insert((kind, name)))
    }
}

/// As `a.instructions.old.md` and `a copy.md` are.
fn is_put_aside(file: &FilePath) -> bool {
    file.file_name()
        .split(['.', '-', '_', ' '])
        .any(means_retired)
}

/// Nothing is there, and no file stands where a folder must be made.
fn is_free(place: &FilePath) -> bool {
    let mut folders = place.full().ancestors().skip(1);
    place.full().symlink_metadata().is_err()
        && folders.all(|folder| folder.is_dir() || folder.symlink_metadata().is_err())
}

fn are_free<T: Item>(names: &HashSet<String>, catalog: &Catalog<T>, subject: &Subject) -> bool {
    for (entry, item) in catalog.loaded() {
        let is_named =
            names.contains(&entry.name) || item.alias().is_some_and(|alias| names.contains(alias));
        if is_named && entry.path != subject.path {
            return false;
        }
    }
    true
}
